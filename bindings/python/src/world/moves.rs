//! Swept moves.

use carom::{Bounce, Handle, Motion, Slide, Vec2, Walk};
use pyo3::prelude::*;

use super::move_results::{Carry, Impact, Move};
use crate::error::Result;
use crate::read::{self, Any, LayerNames, named, vector};
use crate::state::{Body, World};

impl Body {
    #[inline]
    fn make_move(
        &self,
        delta: &Any,
        how: impl FnOnce(&mut carom::World, Handle, Vec2) -> carom::Result<carom::Move>,
    ) -> Result<Move> {
        let (py, delta) = (delta.py(), Vec2::from(read::pair(delta, "delta")?));
        self.with(|state, handle| Move::new(py, how(&mut state.core, handle, delta)?, state))
    }
}

#[pymethods]
impl Body {
    /// Moves by `delta` until the first hit. What is left is the move's `remainder`.
    ///
    /// Every move is swept against `blocked_by`, so nothing tunnels, and ends flush.
    fn move_and_stop(&self, delta: &Any) -> Result<Move> {
        self.make_move(delta, |core, handle, delta| core.move_and_stop(handle, delta))
    }

    /// Moves by `delta`, and on along the surfaces that it meets: the move of a top-down game.
    ///
    /// A blocked move may shift `corner_nudge` sideways to clear a corner.
    #[pyo3(signature = (delta, corner_nudge = 0.0))]
    fn move_and_slide(
        &self,
        delta: &Any,
        #[pyo3(from_py_with = named::corner_nudge)] corner_nudge: f64,
    ) -> Result<Move> {
        let slide = Slide::new().corner_nudge(corner_nudge);
        self.make_move(delta, |core, handle, delta| core.move_and_slide(handle, delta, slide))
    }

    /// The slide of a platformer. A surface within `max_slope_degrees` of `up` is a floor.
    ///
    /// A body on a floor follows it down by `snap_distance`, and climbs ledges of `step_height`. A
    /// jump may shift `corner_nudge` sideways. `drop_through` ignores one-way solids. With
    /// `constant_speed`, the sideways part of `delta` is its length along the floor.
    #[pyo3(
        signature = (
            delta, up = Vec2::UP, max_slope_degrees = Walk::DEFAULT_MAX_SLOPE_DEGREES,
            snap_distance = 0.0, step_height = 0.0, corner_nudge = 0.0, drop_through = false,
            constant_speed = false
        ),
        text_signature = "($self, delta, up=(0, -1), max_slope_degrees=45, snap_distance=0, \
            step_height=0, corner_nudge=0, drop_through=False, constant_speed=False)"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn move_and_walk(
        &self,
        delta: &Any,
        #[pyo3(from_py_with = named::up)] up: Vec2,
        #[pyo3(from_py_with = named::max_slope_degrees)] max_slope_degrees: f64,
        #[pyo3(from_py_with = named::snap_distance)] snap_distance: f64,
        #[pyo3(from_py_with = named::step_height)] step_height: f64,
        #[pyo3(from_py_with = named::corner_nudge)] corner_nudge: f64,
        #[pyo3(from_py_with = named::flag)] drop_through: bool,
        #[pyo3(from_py_with = named::flag)] constant_speed: bool,
    ) -> Result<Move> {
        let walk =
            Walk::new().up(up).max_slope_degrees(max_slope_degrees).drop_through(drop_through);
        let walk =
            walk.snap_distance(snap_distance).step_height(step_height).corner_nudge(corner_nudge);
        let walk = walk.constant_speed(constant_speed);
        self.make_move(delta, |core, handle, delta| core.move_and_walk(handle, delta, walk))
    }

    /// Moves by `delta`, and reflects what is left at each hit. `restitution` 1 loses no speed.
    ///
    /// A bounce that would leave a surface slower than `rest_speed` slides along it instead.
    #[pyo3(signature = (delta, restitution = 1.0, rest_speed = 0.0))]
    fn move_and_bounce(
        &self,
        delta: &Any,
        #[pyo3(from_py_with = named::restitution)] restitution: f64,
        #[pyo3(from_py_with = named::rest_speed)] rest_speed: f64,
    ) -> Result<Move> {
        let bounce = Bounce::new().restitution(restitution).rest_speed(rest_speed);
        self.make_move(delta, |core, handle, delta| {
            core.move_and_bounce_with(handle, delta, bounce)
        })
    }

    /// Moves a solid, which nothing blocks. It carries its riders and pushes the actors in its way.
    ///
    /// It also turns by `turn` radians, about its own (0, 0). Riders stay upright.
    #[pyo3(signature = (delta, turn = 0.0))]
    fn move_and_carry(
        &self,
        delta: &Any,
        #[pyo3(from_py_with = named::turn)] turn: f64,
    ) -> Result<Carry> {
        let (py, delta) = (delta.py(), Motion::new(vector(delta, "delta")?, turn));
        self.with(|state, handle| Carry::new(py, state.core.move_and_carry(handle, delta)?, state))
    }

    /// Makes an actor ride a solid or an actor that it touches, as in a wall grab. `None` ends the
    /// ride.
    fn ride(&self, solid: Option<&Any>) -> Result {
        let solid = solid.map(|solid| self.other_handle(solid, "solid")).transpose()?;
        self.call(|core, handle| core.ride(handle, solid))
    }

    /// The solid or actor that it rides, or `None`.
    #[getter]
    fn riding(&self, py: Python) -> Result<Option<Py<Self>>> {
        self.with(|state, handle| state.optional_body(py, state.core.body(handle)?.riding()))
    }

    /// Makes it follow `parent` at its present offset, along the same swept paths.
    ///
    /// With `turns` it also swings and turns with its parent.
    #[pyo3(signature = (parent, turns = false))]
    fn attach(&self, parent: &Any, #[pyo3(from_py_with = named::flag)] turns: bool) -> Result {
        let parent = self.other_handle(parent, "parent")?;
        let attach = if turns { carom::World::attach_turning } else { carom::World::attach };
        self.call(|core, handle| attach(core, handle, parent))
    }

    /// Lets it go its own way again.
    fn detach(&self) -> Result {
        self.call(|core, handle| core.detach(handle))
    }

    /// The body that it is attached to, or `None`.
    #[getter]
    fn parent(&self, py: Python) -> Result<Option<Py<Self>>> {
        self.with(|state, handle| state.optional_body(py, state.core.body(handle)?.parent()))
    }
}

impl World {
    fn read_moves(&self, bodies: &Any, deltas: &Any) -> Result<(Vec<Handle>, Vec<Vec2>)> {
        let deltas = read::vectors(deltas, "deltas")?;
        Ok((self.handles(bodies, "bodies")?, deltas))
    }
}

#[pymethods]
impl World {
    /// Slides each body by its row of `deltas`, an `(n, 2)` array or a sequence of pairs.
    fn move_many(&self, bodies: &Any, deltas: &Any) -> Result {
        let (handles, deltas) = self.read_moves(bodies, deltas)?;
        Ok(self.lock()?.core.move_many(&handles, &deltas)?)
    }

    /// Pushes the overlapping bodies on `layers` apart, never into their blockers.
    ///
    /// Each overlap is split by inverse `mass`. At `strength` 1 a lone pair parts at once. Returns the
    /// number of pairs that overlapped. A pile with too many pairs raises `MemoryError`.
    #[pyo3(signature = (layers = None, strength = 1.0))]
    fn separate(
        &self,
        layers: Option<&Any>,
        #[pyo3(from_py_with = named::strength)] strength: f64,
    ) -> Result<usize> {
        let layers = LayerNames::read_optional(layers, "layers")?;
        let core = &mut self.lock()?.core;
        Ok(core.separate(LayerNames::find_or_all(&layers, core)?, strength)?)
    }

    /// The first impact if all `bodies` moved by their `deltas` at once, or `None`. Nothing moves.
    fn first_impact(&self, bodies: &Any, deltas: &Any) -> Result<Option<Impact>> {
        let (handles, deltas) = self.read_moves(bodies, deltas)?;
        let state = self.lock()?;
        let impact = state.core.first_impact(&handles, &deltas)?;
        impact.map(|impact| Impact::new(bodies.py(), impact, &state)).transpose()
    }

    /// Moves all `bodies` at once, as far as their `first_impact`, and returns it.
    fn move_to_impact(&self, bodies: &Any, deltas: &Any) -> Result<Option<Impact>> {
        let (handles, deltas) = self.read_moves(bodies, deltas)?;
        let mut state = self.lock()?;
        let impact = state.core.move_to_impact(&handles, &deltas)?;
        impact.map(|impact| Impact::new(bodies.py(), impact, &state)).transpose()
    }
}
