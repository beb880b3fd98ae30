//! Bodies that push, carry and ignore each other.

use carom::Until;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::move_results::Carry;
use crate::error::Result;
use crate::read::{Any, LayerNames, named, vector};
use crate::state::{Body, World};
use crate::vec2::Vec2Out;

#[pymethods]
impl Body {
    /// The layers whose actors its own moves push, as far as they give way. They also block it.
    #[getter]
    fn pushes<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyTuple>> {
        self.layer_tuple(py, |body| body.pushes())
    }

    #[setter]
    fn set_pushes(&self, pushes: Option<&Any>) -> Result {
        let names = LayerNames::read_optional(pushes, "pushes")?.unwrap_or_default();
        self.with(|state, handle| {
            let layers = names.create(&mut state.core)?;
            Ok(state.core.set_pushes(handle, layers)?)
        })
    }

    /// Whether its own moves take its riders along.
    #[getter]
    fn carries(&self) -> Result<bool> {
        self.inspect(|body| body.carries())
    }

    #[setter]
    fn set_carries(&self, carries: &Any) -> Result {
        let carries = carries.is_truthy()?;
        self.call(|core, handle| core.set_carries(handle, carries))
    }

    /// Its position in whole pixels, for drawing. A rider or an attached body keeps one offset from
    /// the `pixel_position` of what moves it, so it does not jitter.
    #[getter]
    fn pixel_position(&self) -> Result<Vec2Out> {
        self.inspect(|body| Vec2Out(body.pixel_position()))
    }

    /// Makes it and `other` not exist for each other: in moves, carrying, `separate`, pairs, events
    /// and strikes.
    ///
    /// That lasts until `unignore`, or with `until_clear` until a move or a frame ends with the two
    /// not overlapping.
    #[pyo3(signature = (other, until_clear = false))]
    fn ignore(&self, other: &Any, #[pyo3(from_py_with = named::flag)] until_clear: bool) -> Result {
        let other = self.other_handle(other, "other")?;
        let until = if until_clear { Until::Clear } else { Until::Unignored };
        self.call(|core, handle| core.ignore(handle, other, until))
    }

    /// Ends an `ignore`, and returns whether there was one.
    fn unignore(&self, other: &Any) -> Result<bool> {
        let other = self.other_handle(other, "other")?;
        self.call(|core, handle| core.unignore(handle, other))
    }

    /// The bodies that it ignores.
    #[getter]
    fn ignored(&self, py: Python) -> Result<Vec<Py<Self>>> {
        self.with(|state, handle| {
            state.core.body(handle)?.ignored().map(|other| state.body(py, other)).collect()
        })
    }
}

#[pymethods]
impl World {
    /// Moves several solids as one, such as a cart or a cage. They carry and push as one solid would.
    ///
    /// They also turn by `turn` radians, about the first one's position.
    #[pyo3(signature = (solids, delta, turn = 0.0))]
    fn move_and_carry(
        &self,
        solids: &Any,
        delta: &Any,
        #[pyo3(from_py_with = named::turn)] turn: f64,
    ) -> Result<Carry> {
        let (py, delta) = (delta.py(), carom::Motion::new(vector(delta, "delta")?, turn));
        let solids = self.handles(solids, "solids")?;
        let mut state = self.lock()?;
        Carry::new(py, state.core.move_and_carry_many(&solids, delta)?, &state)
    }
}
