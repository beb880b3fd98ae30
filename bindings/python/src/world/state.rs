//! A world of the core, and the one Python object for each of its bodies.
//!
//! While the state is locked, no Python object is made or dropped: either can start a finalizer, which
//! may call the world again. Cloning a reference is safe.

use std::collections::BTreeMap;

use carom::Handle;
use pyo3::prelude::*;

use super::Body;
use crate::error::{Error, Result};
use crate::hit::Hit;

#[derive(Default)]
pub struct State {
    pub core: carom::World,
    /// The living bodies, by [`Handle::index`].
    pub living: Vec<Option<Py<Body>>>,
    /// Bodies removed in this frame, which its events may still name.
    pub departed: BTreeMap<Handle, Py<Body>>,
}

impl State {
    /// The object for a handle of a living body, or of one removed in this frame.
    #[inline]
    pub fn find(&self, py: Python, handle: Handle) -> Option<Py<Body>> {
        let living = self.living.get(handle.index()).and_then(Option::as_ref);
        let body = living.filter(|body| body.get().handle() == Some(handle));
        body.or_else(|| self.departed.get(&handle)).map(|body| body.clone_ref(py))
    }

    /// The object for a handle that the core has just given.
    #[inline]
    pub fn body(&self, py: Python, handle: Handle) -> Result<Py<Body>> {
        self.find(py, handle).ok_or_else(|| Error::dead(format_args!("{handle:?}")))
    }

    /// The living body with this [`Handle::to_bits`].
    pub fn with_id(&self, py: Python, id: u64) -> Option<Py<Body>> {
        self.find(py, self.core.get(self.core.handle_from_bits(id))?.handle())
    }

    pub fn bodies(&self, py: Python, handles: &[Handle]) -> Result<Vec<Py<Body>>> {
        handles.iter().map(|&handle| self.body(py, handle)).collect()
    }

    pub fn optional_body(&self, py: Python, handle: Option<Handle>) -> Result<Option<Py<Body>>> {
        handle.map(|handle| self.body(py, handle)).transpose()
    }

    #[inline]
    pub fn hit(&self, py: Python, hit: &carom::Hit<Handle>) -> Result<Hit> {
        Ok(Hit::new(hit, Some(self.body(py, hit.body)?)))
    }

    /// Makes a dead or unborn `body` the object for `handle`, whose slot has none.
    pub fn enrol(&mut self, py: Python, body: &Py<Body>, handle: Handle) {
        if self.living.len() <= handle.index() {
            self.living.resize_with(handle.index() + 1, || None);
        }
        body.get().bring_to_life(handle);
        self.living[handle.index()] = Some(body.clone_ref(py));
    }

    /// Removes a body of this world, unless it is dead. The caller holds a reference to it.
    pub fn remove(&mut self, body: &Body) -> Result {
        let Some(handle) = body.handle().filter(|_| body.is_alive()) else { return Ok(()) };
        let is_watched = self.core.is_watching();
        body.mark_dead(self.core.body(handle)?.layer_name());
        self.core.remove(handle)?;
        if let Some(object) = self.living[handle.index()].take().filter(|_| is_watched) {
            self.departed.insert(handle, object);
        }
        Ok(())
    }

    pub fn objects(&self) -> impl Iterator<Item = &Py<Body>> {
        self.living.iter().flatten().chain(self.departed.values())
    }
}
