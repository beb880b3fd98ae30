//! A body, and its properties.

use std::fmt::Display;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use carom::{BodyKind, BodyRef, Handle};
use pyo3::PyVisit;
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::{State, World};
use crate::error::{Error, Result, Traversal, describe};
use crate::read::{self, Any, LayerNames, Solids};
use crate::shape::{ShapeOut, Tile};
use crate::shape_like::ShapeLike;
use crate::vec2::Out;

/// A shape placed in a `World`. One body is always the same object.
///
/// A removed body is dead. It still compares, hashes and gives its `data` and `layer`; any other use
/// raises `ValueError`.
#[pyclass(frozen, weakref, module = "carom")]
pub struct Body {
    /// The core gives the same handle out again after a restore, so it cannot say who is alive.
    is_alive: AtomicBool,
    handle: OnceLock<Handle>,
    world: Py<World>,
    kept: Mutex<Kept>,
}

/// What a body keeps after its death.
struct Kept {
    data: Option<Py<PyAny>>,
    last_layer: Box<str>,
}

impl Body {
    /// An object for [`State::enrol`], made before the world is locked.
    pub fn unborn(world: &Bound<World>, data: Option<Py<PyAny>>) -> PyResult<Py<Self>> {
        let kept = Mutex::new(Kept { data, last_layer: Box::default() });
        let (is_alive, handle) = (AtomicBool::new(false), OnceLock::new());
        Py::new(world.py(), Self { is_alive, handle, world: world.clone().unbind(), kept })
    }

    pub(super) fn bring_to_life(&self, handle: Handle) {
        self.handle.get_or_init(|| handle);
        self.is_alive.store(true, Relaxed);
    }

    pub(super) fn mark_dead(&self, layer: &str) {
        self.kept().last_layer = layer.into();
        self.is_alive.store(false, Relaxed);
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.is_alive.load(Relaxed)
    }

    #[inline]
    pub fn home(&self) -> &World {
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
            _ if !std::ptr::eq(self.home(), world) => {
                Err(Error::value(format_args!("{name} belongs to another world")))
            }
            Some(handle) if self.is_alive() => Ok(handle),
            _ => Err(Error::dead(name)),
        }
    }

    /// Another body, which must be of the same world.
    pub(super) fn fellow(&self, other: &Any, name: &str) -> Result<Handle> {
        read::instance::<Self>(other, name)?.get().handle_in(self.home(), name)
    }

    pub(super) fn read_shape<'a>(&self, shape: &'a Any) -> Result<ShapeLike<'a>> {
        ShapeLike::read_for(self.home(), shape, "shape")
    }

    /// Calls `use_it` with the locked world, if this body is alive.
    #[inline]
    pub(super) fn with<T>(
        &self,
        use_it: impl FnOnce(&mut State, Handle) -> Result<T>,
    ) -> Result<T> {
        let handle = self.handle_in(self.home(), "the body")?;
        use_it(&mut *self.home().lock()?, handle)
    }

    /// Makes one call to the core about this body.
    #[inline]
    pub(super) fn call<T>(
        &self,
        call: impl FnOnce(&mut carom::World, Handle) -> carom::Result<T>,
    ) -> Result<T> {
        self.with(|state, handle| Ok(call(&mut state.core, handle)?))
    }

    #[inline]
    pub fn look<T>(&self, look: impl FnOnce(BodyRef<()>) -> T) -> Result<T> {
        self.call(|core, handle| core.body(handle).map(look))
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn swap_data(&self, data: Option<Py<PyAny>>) -> Option<Py<PyAny>> {
        std::mem::replace(&mut self.kept().data, data)
    }
}

#[pymethods]
impl Body {
    /// Where its shape's (0, 0) is. Setting it is a teleport.
    #[getter]
    fn position(&self) -> Result<Out> {
        self.look(|body| Out(body.position()))
    }

    #[setter]
    fn set_position(&self, position: &Any) -> Result {
        let position = read::pair(position, "position")?;
        self.call(|core, handle| core.set_position(handle, position))
    }

    /// Its turn about its position, in radians. A turn is not swept.
    #[getter]
    fn angle(&self) -> Result<f64> {
        self.look(|body| body.angle())
    }

    #[setter]
    fn set_angle(&self, angle: &Any) -> Result {
        let angle = read::number(angle, "angle")?;
        self.call(|core, handle| core.set_angle(handle, angle))
    }

    /// Its shape, in its own coordinates. `fits` tells beforehand whether another has room.
    #[getter]
    fn shape(&self) -> Result<ShapeOut> {
        self.look(|body| ShapeOut(body.shape().clone()))
    }

    #[setter]
    fn set_shape(&self, shape: &Any) -> Result {
        let shape = self.read_shape(shape)?.into_shape()?;
        self.call(|core, handle| core.set_shape(handle, shape))
    }

    /// The name of its layer.
    #[getter]
    fn layer<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyString>> {
        // The collector does not track strings, so making one starts no finalizer.
        match self.is_alive() {
            true => self.look(|body| PyString::new(py, body.layer_name())),
            false => Ok(PyString::new(py, &self.kept().last_layer)),
        }
    }

    #[setter]
    fn set_layer(&self, layer: &Any) -> Result {
        let layer = read::text(layer, "layer")?;
        self.call(|core, handle| core.set_layer(handle, &*layer))
    }

    /// What blocks its moves: any mix of `SOLIDS` and layers.
    #[getter]
    fn blocked_by<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyTuple>> {
        let (has_solids, names) = self.call(|core, handle| {
            let blockers = core.body(handle)?.blocked_by();
            let layers = core.layers().filter(|(layer, _)| blockers.contains(*layer));
            Ok((blockers.has_solids(), layers.map(|(_, name)| name.to_owned()).collect::<Vec<_>>()))
        })?;
        let solids = has_solids.then_some(Solids::object(py)?.clone().into_any());
        let names = names.iter().map(|name| PyString::new(py, name).into_any());
        Ok(PyTuple::new(py, solids.into_iter().chain(names).collect::<Vec<_>>())?)
    }

    #[setter]
    fn set_blocked_by(&self, blocked_by: &Any) -> Result {
        let blockers = LayerNames::read_blockers(blocked_by)?;
        self.with(|state, handle| {
            let layers = blockers.create(&mut state.core)?;
            Ok(state.core.set_blocked_by(handle, layers)?)
        })
    }

    /// The direction that it faces if it blocks from one side only; else `None`.
    #[getter]
    fn one_way(&self) -> Result<Option<Out>> {
        self.look(|body| body.one_way().map(Out))
    }

    #[setter]
    fn set_one_way(&self, one_way: Option<&Any>) -> Result {
        let facing = one_way.map(|facing| read::vector(facing, "one_way")).transpose()?;
        self.call(|core, handle| core.set_one_way(handle, facing))
    }

    /// Whether anything finds it or is blocked by it.
    #[getter]
    fn enabled(&self) -> Result<bool> {
        self.look(|body| body.enabled())
    }

    #[setter]
    fn set_enabled(&self, enabled: &Any) -> Result {
        let enabled = enabled.is_truthy()?;
        self.call(|core, handle| core.set_enabled(handle, enabled))
    }

    /// The game's own object for this body, such as its sprite.
    #[getter]
    pub fn data(&self, py: Python) -> Option<Py<PyAny>> {
        self.kept().data.as_ref().map(|data| data.clone_ref(py))
    }

    #[setter]
    fn set_data(&self, data: Option<Py<PyAny>>) -> Result {
        self.handle_in(self.home(), "the body")?;
        drop(self.swap_data(data));
        Ok(())
    }

    /// Its bounds in the world, as a `Rect`.
    #[getter]
    fn bounds(&self) -> Result<ShapeOut> {
        self.look(|body| ShapeOut::of(body.bounds()))
    }

    /// "plain", "solid" or "actor".
    #[getter]
    fn kind(&self) -> Result<&'static str> {
        self.look(|body| match body.kind() {
            BodyKind::Solid => "solid",
            BodyKind::Actor => "actor",
            _ => "plain",
        })
    }

    /// Whether it is still in its world.
    #[getter]
    fn alive(&self) -> bool {
        self.is_alive()
    }

    /// A number that is the same in every process that made the same calls. See `World.get`.
    #[getter]
    pub fn id(&self) -> u64 {
        self.handle().map_or(u64::MAX, Handle::to_bits)
    }

    /// The world that it was added to.
    #[getter]
    fn world(&self, py: Python) -> Py<World> {
        self.world.clone_ref(py)
    }

    /// Takes it out of its world. Doing so again does nothing.
    pub fn remove(&self) -> Result {
        self.home().lock()?.remove(self)
    }

    /// Puts a `Tile` in `(column, row)` of a body that is a tile map. `None` empties the cell.
    #[pyo3(name = "set_tile")]
    fn put_tile(&self, cell: &Any, tile: &Any) -> Result {
        let (cell, tile) = (read::cell(cell, "cell")?, Tile::read(tile, "tile")?);
        self.call(|core, handle| core.set_tile(handle, cell, tile.as_ref()))
    }

    /// Clears the pixels of a mask body that are in `shape`, and returns how many changed.
    fn erase(&self, shape: &Any) -> Result<u64> {
        let shape = self.read_shape(shape)?;
        let shape = shape.placed()?;
        self.call(|core, handle| core.erase(handle, &shape))
    }

    /// Sets the pixels of a mask body that are in `shape`, and returns how many changed.
    fn fill(&self, shape: &Any) -> Result<u64> {
        let shape = self.read_shape(shape)?;
        let shape = shape.placed()?;
        self.call(|core, handle| core.fill(handle, &shape))
    }

    /// Unlike an address, this gives a set of bodies the same order in every run.
    fn __hash__(&self) -> u64 {
        self.id()
    }

    fn __richcmp__(&self, other: &Self, operator: CompareOp) -> bool {
        let rank = |body: &Self| (body.handle(), std::ptr::from_ref(body));
        operator.matches(rank(self).cmp(&rank(other)))
    }

    fn __repr__(&self, py: Python) -> Result<String> {
        let layer = self.layer(py)?.repr()?;
        let place = self.look(|body| format!("at {}", body.position())).unwrap_or("(dead)".into());
        // The game's own repr may well print this body in turn.
        let data = self.data(py).map(|data| data.into_bound(py));
        let data = data.filter(|data| data.is_instance_of::<PyString>());
        let data = data.map_or_else(String::new, |data| format!(" {}", describe(&data)));
        Ok(format!("<Body{data} on {layer} {place}>"))
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        visit.call(&self.world)?;
        self.kept.try_lock().map_or(Ok(()), |kept| visit.call(&kept.data))
    }

    fn __clear__(&self) {
        drop(self.swap_data(None));
    }
}
