//! The data of `World` and `Body`, which refer to each other. Their Python methods are in `world/`.
//!
//! While the state is locked, no Python object is made or dropped: either can start a finalizer, which
//! may call the world again. Cloning a reference is safe.

use std::fmt::Display;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};

use carom::{BodyRef, Handle};
use carom_bindings::BodyTable;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::{Error, Result};
use crate::read::{self, Any};
use crate::release::release;

/// A set of bodies. Every query sees every earlier change at once: there is no update call.
///
/// Naming a layer creates it, up to 64. With a list of `layers`, the world refuses every other name
/// but "default", which catches typing errors.
#[pyclass(frozen, weakref, module = "carom")]
pub struct World {
    pub state: Mutex<State>,
}

impl World {
    /// The lock is never held while Python runs, so nothing waits for it.
    #[inline]
    pub fn lock(&self) -> Result<MutexGuard<'_, State>> {
        match self.state.try_lock() {
            Ok(state) => Ok(state),
            Err(TryLockError::Poisoned(state)) => Ok(state.into_inner()),
            Err(TryLockError::WouldBlock) => {
                Err(PyRuntimeError::new_err("the world is busy").into())
            }
        }
    }

    /// The handles of some living bodies of this world. Read them after all other arguments, whose
    /// reading could remove one.
    pub fn handles(&self, bodies: &Any, name: &str) -> Result<Vec<Handle>> {
        self.read_bodies(bodies, name, |body, name| body.handle_in(self, name))
    }

    /// The handles of those that are alive, for a query's `ignore`.
    pub fn living_handles(&self, bodies: &Any, name: &str) -> Result<Vec<Handle>> {
        let handles = self.read_bodies(bodies, name, |body, name| {
            let is_skipped = !body.is_alive() && std::ptr::eq(body.owner(), self);
            (!is_skipped).then(|| body.handle_in(self, name)).transpose()
        })?;
        Ok(handles.into_iter().flatten().collect())
    }

    fn read_bodies<T>(
        &self,
        bodies: &Any,
        name: &str,
        convert: impl Fn(&Body, &dyn Display) -> Result<T>,
    ) -> Result<Vec<T>> {
        if let Ok(body) = bodies.cast_exact::<Body>() {
            return Ok(vec![convert(body.get(), &name)?]);
        }
        if !bodies.is_exact_instance_of::<PyList>() {
            let all = read::each(bodies, name, "a body or several", |body, _| Ok(body))?;
            return self.read_bodies(PyList::new(bodies.py(), all)?.as_any(), name, convert);
        }
        read::each(bodies, name, "a list", |body, name| {
            convert(read::instance::<Body>(&body, name)?.get(), &name)
        })
    }
}

/// The core's world, and the one Python object for each of its bodies.
#[derive(Default)]
pub struct State {
    pub core: carom::World,
    pub table: BodyTable<Py<Body>>,
}

impl State {
    /// The object for a handle of a living body, or of one removed in this frame.
    #[inline]
    pub fn find(&self, py: Python, handle: Handle) -> Option<Py<Body>> {
        self.table.get(handle).map(|body| body.clone_ref(py))
    }

    /// The object for a handle that the core has just given.
    #[inline]
    pub fn body(&self, py: Python, handle: Handle) -> Result<Py<Body>> {
        self.find(py, handle).ok_or_else(|| Error::dead("a body of the result"))
    }

    /// The living body with this [`Handle::to_bits`].
    pub fn with_id(&self, py: Python, id: u64) -> Option<Py<Body>> {
        self.table.with_id(&self.core, id).map(|body| body.clone_ref(py))
    }

    pub fn bodies(&self, py: Python, handles: &[Handle]) -> Result<Vec<Py<Body>>> {
        handles.iter().map(|&handle| self.body(py, handle)).collect()
    }

    pub fn optional_body(&self, py: Python, handle: Option<Handle>) -> Result<Option<Py<Body>>> {
        handle.map(|handle| self.body(py, handle)).transpose()
    }

    /// Makes a dead or unregistered `body` the object for `handle`, whose slot has none.
    pub fn register(&mut self, py: Python, body: &Py<Body>, handle: Handle) {
        body.get().mark_alive(handle);
        self.table.insert(handle, body.clone_ref(py));
    }

    /// Removes a body of this world, unless it is dead. The caller holds a reference to it.
    pub fn remove(&mut self, body: &Body) -> Result {
        let Some(handle) = body.handle().filter(|_| body.is_alive()) else { return Ok(()) };
        body.mark_dead(self.core.body(handle)?.layer_name());
        self.table.remove(&mut self.core, handle)?;
        Ok(())
    }

    pub fn objects(&self) -> impl Iterator<Item = &Py<Body>> {
        self.table.iter().chain(self.table.iter_removed()).map(|(_, body)| body)
    }
}

/// A shape placed in a `World`. One body is always the same object.
///
/// A removed body is dead. It still compares, hashes and gives its `data` and `layer`; any other use
/// raises `ValueError`.
#[pyclass(frozen, weakref, module = "carom")]
pub struct Body {
    /// The core gives the same handle out again after a restore, so it cannot say who is alive.
    is_alive: AtomicBool,
    handle: OnceLock<Handle>,
    pub world: Py<World>,
    pub retained: Mutex<Retained>,
}

/// What a body keeps after its death.
pub struct Retained {
    pub data: Option<Py<PyAny>>,
    pub last_layer: Box<str>,
}

impl Drop for Retained {
    fn drop(&mut self) {
        release(self.data.take());
    }
}

impl Body {
    /// An object for [`State::register`], made before the world is locked.
    pub fn unregistered(world: &Bound<World>, data: Option<Py<PyAny>>) -> PyResult<Py<Self>> {
        let retained = Mutex::new(Retained { data, last_layer: Box::default() });
        let (is_alive, handle) = (AtomicBool::new(false), OnceLock::new());
        Py::new(world.py(), Self { is_alive, handle, world: world.clone().unbind(), retained })
    }

    pub fn mark_alive(&self, handle: Handle) {
        self.handle.get_or_init(|| handle);
        self.is_alive.store(true, Relaxed);
    }

    pub fn mark_dead(&self, layer: &str) {
        self.retained().last_layer = layer.into();
        self.is_alive.store(false, Relaxed);
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.is_alive.load(Relaxed)
    }

    #[inline]
    pub fn owner(&self) -> &World {
        self.world.get()
    }

    /// Its handle, alive or dead.
    #[inline]
    pub fn handle(&self) -> Option<Handle> {
        self.handle.get().copied()
    }

    /// Its handle, or an error that calls it `name` if it is dead or not `world`'s.
    #[inline]
    pub fn handle_in(&self, world: &World, name: impl Display) -> Result<Handle> {
        match self.handle() {
            _ if !std::ptr::eq(self.owner(), world) => {
                Err(Error::value(format_args!("{name} belongs to another world")))
            }
            Some(handle) if self.is_alive() => Ok(handle),
            _ => Err(self.dead_error(&name)),
        }
    }

    #[cold]
    fn dead_error(&self, name: &dyn Display) -> Error {
        let layer = self.retained().last_layer.clone();
        Error::value(format_args!("{name} is dead: it has been removed from layer {layer:?}"))
    }

    /// Another body, which must be of the same world.
    pub fn other_handle(&self, other: &Any, name: &str) -> Result<Handle> {
        read::instance::<Self>(other, name)?.get().handle_in(self.owner(), name)
    }

    /// Calls `use_it` with the locked world, if this body is alive.
    #[inline]
    pub fn with<T>(&self, use_it: impl FnOnce(&mut State, Handle) -> Result<T>) -> Result<T> {
        let handle = self.handle_in(self.owner(), "the body")?;
        use_it(&mut *self.owner().lock()?, handle)
    }

    /// Makes one call to the core about this body.
    #[inline]
    pub fn call<T>(
        &self,
        call: impl FnOnce(&mut carom::World, Handle) -> carom::Result<T>,
    ) -> Result<T> {
        self.with(|state, handle| Ok(call(&mut state.core, handle)?))
    }

    #[inline]
    pub fn inspect<T>(&self, read: impl FnOnce(BodyRef<()>) -> T) -> Result<T> {
        self.call(|core, handle| core.body(handle).map(read))
    }

    pub fn retained(&self) -> MutexGuard<'_, Retained> {
        self.retained.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn swap_data(&self, data: Option<Py<PyAny>>) -> Option<Py<PyAny>> {
        std::mem::replace(&mut self.retained().data, data)
    }
}
