//! The properties of `Body`.

use carom::{BodyKind, BodyRef, Handle, Layers, Vec2};
use pyo3::PyVisit;
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};

use crate::error::{Error, Result, Traversal, describe};
use crate::read::{self, Any, LayerNames, Solids};
use crate::shape::shape_like::ShapeLike;
use crate::shape::{ShapeOut, Tile};
use crate::state::{Body, World};
use crate::vec2::Vec2Out;

impl Body {
    /// One of its sets of layers, as Python shows it.
    pub(super) fn layer_tuple<'py>(
        &self,
        py: Python<'py>,
        read: impl FnOnce(BodyRef<()>) -> Layers,
    ) -> Result<Bound<'py, PyTuple>> {
        let (has_solids, names) = self.call(|core, handle| {
            let chosen = read(core.body(handle)?);
            let layers = core.layers().filter(|(layer, _)| chosen.contains(*layer));
            Ok((chosen.has_solids(), layers.map(|(_, name)| name.to_owned()).collect::<Vec<_>>()))
        })?;
        let solids = has_solids.then_some(Solids::object(py)?.clone().into_any());
        let names = names.iter().map(|name| PyString::new(py, name).into_any());
        Ok(PyTuple::new(py, solids.into_iter().chain(names).collect::<Vec<_>>())?)
    }

    pub(super) fn read_shape<'a>(&self, shape: &'a Any) -> Result<ShapeLike<'a>> {
        ShapeLike::read_for(self.owner(), shape, "shape")
    }
}

#[pymethods]
impl Body {
    /// Where its shape's (0, 0) is. Setting it is a teleport.
    #[getter]
    fn position(&self) -> Result<Vec2Out> {
        self.inspect(|body| Vec2Out(body.position()))
    }

    #[setter]
    fn set_position(&self, position: &Any) -> Result {
        let position = read::pair(position, "position")?;
        self.call(|core, handle| core.set_position(handle, position))
    }

    /// Its turn about its position, in radians. A turn is not swept.
    #[getter]
    fn angle(&self) -> Result<f64> {
        self.inspect(|body| body.angle())
    }

    #[setter]
    fn set_angle(&self, angle: &Any) -> Result {
        let angle = read::number(angle, "angle")?;
        self.call(|core, handle| core.set_angle(handle, angle))
    }

    /// Its shape, in its own coordinates. `fits` tells beforehand whether another has room.
    #[getter]
    fn shape(&self) -> Result<ShapeOut> {
        self.inspect(|body| ShapeOut(body.shape().clone()))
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
            true => self.inspect(|body| PyString::new(py, body.layer_name())),
            false => Ok(PyString::new(py, &self.retained().last_layer)),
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
        self.layer_tuple(py, |body| body.blocked_by())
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
    fn one_way(&self) -> Result<Option<Vec2Out>> {
        self.inspect(|body| body.one_way().map(Vec2Out))
    }

    #[setter]
    fn set_one_way(&self, one_way: Option<&Any>) -> Result {
        let facing = one_way.map(read_one_way).transpose()?;
        self.call(|core, handle| core.set_one_way(handle, facing))
    }

    /// How hard it is for `World.separate` to move: more than 0, and `math.inf` for not at all.
    #[getter]
    fn mass(&self) -> Result<f64> {
        self.inspect(|body| body.mass())
    }

    #[setter]
    fn set_mass(&self, mass: &Any) -> Result {
        let mass = read::number(mass, "mass")?;
        self.call(|core, handle| core.set_mass(handle, mass))
    }

    /// Whether anything finds it or is blocked by it.
    #[getter]
    fn enabled(&self) -> Result<bool> {
        self.inspect(|body| body.enabled())
    }

    #[setter]
    fn set_enabled(&self, enabled: &Any) -> Result {
        let enabled = enabled.is_truthy()?;
        self.call(|core, handle| core.set_enabled(handle, enabled))
    }

    /// The game's own object for this body, such as its sprite.
    #[getter]
    pub fn data(&self, py: Python) -> Option<Py<PyAny>> {
        self.retained().data.as_ref().map(|data| data.clone_ref(py))
    }

    #[setter]
    fn set_data(&self, data: Option<Py<PyAny>>) -> Result {
        self.handle_in(self.owner(), "the body")?;
        drop(self.swap_data(data));
        Ok(())
    }

    /// Its bounds in the world, as a `Rect`.
    #[getter]
    fn bounds(&self) -> Result<ShapeOut> {
        self.inspect(|body| ShapeOut::of(body.bounds()))
    }

    /// "plain", "solid" or "actor".
    #[getter]
    fn kind(&self) -> Result<&'static str> {
        self.inspect(|body| match body.kind() {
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
        self.owner().lock()?.remove(self)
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
        let place =
            self.inspect(|body| format!("at {}", body.position())).unwrap_or("(dead)".into());
        // The game's own repr may well print this body in turn.
        let data = self.data(py).map(|data| data.into_bound(py));
        let data = data.filter(|data| data.is_instance_of::<PyString>());
        let data = data.map_or_else(String::new, |data| format!(" {}", describe(&data)));
        Ok(format!("<Body{data} on {layer} {place}>"))
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        visit.call(&self.world)?;
        self.retained.try_lock().map_or(Ok(()), |retained| visit.call(&retained.data))
    }

    fn __clear__(&self) {
        drop(self.swap_data(None));
    }
}

/// A flag is a natural mistake here, so its error shows what to write.
pub(super) fn read_one_way(value: &Any) -> Result<Vec2> {
    if value.is_instance_of::<PyInt>() {
        let wanted = "the direction that the body faces, such as (0, -1) for a platform, or None";
        return Err(Error::wrong_type("one_way", wanted, value));
    }
    read::vector(value, "one_way")
}
