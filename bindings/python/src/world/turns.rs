//! Swept turns.

use carom::Handle;
use pyo3::PyVisit;
use pyo3::prelude::*;

use crate::error::{Result, Traversal};
use crate::hit::Hit;
use crate::read::{Any, named};
use crate::record;
use crate::state::Body;
use crate::vec2::Vec2Out;

/// What happened in a swept turn.
#[pyclass(frozen, module = "carom")]
pub struct Turn {
    made: carom::Turn,
    /// The body of each hit, and its tile as it was before the game could clear the cell.
    met: Vec<(Py<Body>, Option<carom::Tile>)>,
}

#[pymethods]
impl Turn {
    /// The angle at which the body ended.
    #[getter]
    fn angle(&self) -> f64 {
        self.made.angle()
    }

    /// Where the body ended.
    #[getter]
    fn position(&self) -> Vec2Out {
        Vec2Out(self.made.position())
    }

    /// The angle that was left when something stopped the turn.
    #[getter]
    fn remainder(&self) -> f64 {
        self.made.remainder()
    }

    /// What the turn met, in order. Each fraction is of the whole turn.
    #[getter]
    fn hits(&self, py: Python) -> Vec<Hit> {
        let hits = self.made.hits().iter().zip(&self.met);
        hits.map(|(hit, (body, tile))| Hit::new(hit, Some(body.clone_ref(py)), tile.as_ref()))
            .collect()
    }

    /// Whether the body began inside a blocker.
    #[getter]
    fn started_inside(&self) -> bool {
        self.made.started_inside()
    }

    /// Whether it began inside and found no way out, and so did not turn.
    #[getter]
    fn stuck(&self) -> bool {
        self.made.stuck()
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        record::repr(slf, &["angle", "position", "remainder", "stuck", "hits"])
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        self.met.iter().try_for_each(|(body, _)| visit.call(body))
    }
}

impl Body {
    fn make_turn(
        &self,
        angle: &Any,
        how: fn(&mut carom::World, Handle, f64) -> carom::Result<carom::Turn>,
    ) -> Result<Turn> {
        let (py, angle) = (angle.py(), named::angle(angle)?);
        self.with(|state, handle| {
            let made = how(&mut state.core, handle, angle)?;
            let met = (made.hits().iter())
                .map(|hit| Ok((state.body(py, hit.body)?, hit.tile(&state.core).cloned())));
            Ok(Turn { met: met.collect::<Result<_>>()?, made })
        })
    }
}

#[pymethods]
impl Body {
    /// Turns by `angle` radians about its own (0, 0), until the first hit. The turn is swept against
    /// `blocked_by`, and may be of up to 64 revolutions.
    fn turn_and_stop(&self, angle: &Any) -> Result<Turn> {
        self.make_turn(angle, carom::World::turn_and_stop)
    }

    /// Turns by `angle`, shifts away from what it meets, and stops only where it has no room.
    fn turn_and_slide(&self, angle: &Any) -> Result<Turn> {
        self.make_turn(angle, carom::World::turn_and_slide)
    }
}
