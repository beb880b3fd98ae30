//! The results of moves.

use carom::{Cell, Handle, Vec2};
use pyo3::PyVisit;
use pyo3::prelude::*;
use smallvec::SmallVec;

use crate::error::{Result, Traversal};
use crate::hit::Hit;
use crate::read::{self, Any};
use crate::record;
use crate::state::{Body, State};
use crate::vec2::Vec2Out;

/// What happened in a move.
#[pyclass(frozen, module = "carom")]
pub struct Move {
    made: carom::Move,
    /// The bodies in its hits and its floor, and last those that it pushed.
    bodies: SmallVec<[Py<Body>; 3]>,
    /// The tiles in those, as they were before the game could clear their cells.
    tiles: SmallVec<[(Handle, Option<Cell>, carom::Tile); 2]>,
}

impl Move {
    #[inline]
    pub fn new(py: Python, made: carom::Move, state: &State) -> Result<Self> {
        let (mut bodies, mut tiles) = (SmallVec::new(), SmallVec::new());
        for hit in made.hits().iter().chain(made.floor()) {
            bodies.push(state.body(py, hit.body)?);
            tiles.extend(hit.tile(&state.core).map(|tile| (hit.body, hit.cell, tile.clone())));
        }
        for &actor in made.pushed() {
            bodies.push(state.body(py, actor)?);
        }
        Ok(Self { made, tiles, bodies })
    }

    fn hit(&self, py: Python, hit: &carom::Hit<Handle>) -> Hit {
        let body = self.bodies.iter().find(|body| body.get().handle() == Some(hit.body));
        let tile = self.tiles.iter().find(|it| (it.0, it.1) == (hit.body, hit.cell));
        Hit::new(hit, body.map(|body| body.clone_ref(py)), tile.map(|it| &it.2))
    }
}

#[pymethods]
impl Move {
    /// Where the body ended.
    #[getter]
    fn position(&self) -> Vec2Out {
        Vec2Out(self.made.position())
    }

    /// What the move met, in order. Each fraction is of the whole move.
    #[getter]
    fn hits(&self, py: Python) -> Vec<Hit> {
        self.made.hits().iter().map(|hit| self.hit(py, hit)).collect()
    }

    /// What was left of the move when something stopped it.
    #[getter]
    fn remainder(&self) -> Vec2Out {
        Vec2Out(self.made.remainder())
    }

    /// How far the body was carried between its own last move and this one: what a jump from a lift
    /// keeps.
    #[getter]
    fn carried(&self) -> Vec2Out {
        Vec2Out(self.made.carried())
    }

    /// The actors that the move pushed, directly or through others.
    #[getter]
    fn pushed(&self, py: Python) -> Vec<Py<Body>> {
        let first = self.bodies.len() - self.made.pushed().len();
        self.bodies[first..].iter().map(|body| body.clone_ref(py)).collect()
    }

    /// Whether the body began inside a blocker.
    #[getter]
    fn started_inside(&self) -> bool {
        self.made.started_inside()
    }

    /// Whether it began inside and found no way out, and so stayed where it was.
    #[getter]
    fn stuck(&self) -> bool {
        self.made.stuck()
    }

    /// Whether the move was not asked to go up, and ended on a floor or wedged between steep slopes.
    #[getter]
    fn on_floor(&self) -> bool {
        self.made.on_floor()
    }

    /// Whether the move hit a wall.
    #[getter]
    fn on_wall(&self) -> bool {
        self.made.on_wall()
    }

    /// Whether the move hit a ceiling.
    #[getter]
    fn on_ceiling(&self) -> bool {
        self.made.on_ceiling()
    }

    /// The hit on the floor that the body stands on, or `None`.
    #[getter]
    fn floor(&self, py: Python) -> Option<Hit> {
        self.made.floor().map(|hit| self.hit(py, hit))
    }

    /// The last hit on a wall, or `None`.
    #[getter]
    fn wall(&self, py: Python) -> Option<Hit> {
        self.made.wall().map(|hit| self.hit(py, hit))
    }

    /// The last hit on a ceiling, or `None`.
    #[getter]
    fn ceiling(&self, py: Python) -> Option<Hit> {
        self.made.ceiling().map(|hit| self.hit(py, hit))
    }

    /// What the surfaces leave of `velocity`: clipped, or after a bounce reflected.
    fn adjust(&self, velocity: &Any) -> Result<Vec2Out> {
        Ok(Vec2Out(self.made.adjust(read::vector(velocity, "velocity")?)))
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        record::repr(slf, &["position", "on_floor", "on_wall", "on_ceiling", "stuck", "hits"])
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        self.bodies.iter().try_for_each(|body| visit.call(body))
    }
}

/// What a solid's move did to the actors about it.
#[pyclass(frozen, module = "carom")]
pub struct Carry {
    position: Vec2,
    crushed: Vec<Crush>,
    pushed: Vec<Push>,
}

impl Carry {
    pub fn new(py: Python, carry: carom::Carry, state: &State) -> Result<Self> {
        let crushed = carry.crushed.iter().map(|crush| {
            let (actor, against) = (state.body(py, crush.actor)?, state.body(py, crush.against)?);
            Ok(Crush { actor, against, depth: crush.depth })
        });
        let pushed =
            carry.pushed.iter().map(|&push| Ok(Push { actor: state.body(py, push.actor)?, push }));
        Ok(Self {
            position: carry.position,
            crushed: crushed.collect::<Result<_>>()?,
            pushed: pushed.collect::<Result<_>>()?,
        })
    }
}

#[pymethods]
impl Carry {
    /// Where the solid ended.
    #[getter]
    fn position(&self) -> Vec2Out {
        Vec2Out(self.position)
    }

    /// A `Crush` for each actor that could not give way.
    #[getter]
    fn crushed(&self, py: Python) -> Vec<Crush> {
        let copy = |Crush { actor, against, depth }: &Crush| Crush {
            actor: actor.clone_ref(py),
            against: against.clone_ref(py),
            depth: *depth,
        };
        self.crushed.iter().map(copy).collect()
    }

    /// A `Push` for each actor that it pushed, directly or through others.
    #[getter]
    fn pushed(&self, py: Python) -> Vec<Push> {
        self.pushed.iter().map(|it| Push { actor: it.actor.clone_ref(py), push: it.push }).collect()
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        record::repr(slf, &["position", "crushed", "pushed"])
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        self.crushed.iter().try_for_each(|crush| crush.__traverse__(visit))?;
        self.pushed.iter().try_for_each(|push| push.__traverse__(visit))
    }
}

/// An actor that a moving surface pushed.
#[pyclass(frozen, module = "carom")]
pub struct Push {
    /// The actor.
    #[pyo3(get)]
    actor: Py<Body>,
    push: carom::Push,
}

#[pymethods]
impl Push {
    /// The unit vector from the surface toward the actor.
    #[getter]
    fn normal(&self) -> Vec2Out {
        Vec2Out(self.push.normal)
    }

    /// The velocity of the surface there, in distance a move.
    #[getter]
    fn velocity(&self) -> Vec2Out {
        Vec2Out(self.push.velocity)
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        record::repr(slf, &["actor", "normal", "velocity"])
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        visit.call(&self.actor)
    }
}

/// An actor caught between a moving solid and another blocker, with which it stays flush.
#[pyclass(frozen, get_all, module = "carom")]
pub struct Crush {
    /// The actor.
    actor: Py<Body>,
    /// The other blocker.
    against: Py<Body>,
    /// How far the solid has gone into the actor.
    depth: f64,
}

#[pymethods]
impl Crush {
    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        record::repr(slf, &["actor", "against", "depth"])
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        visit.call(&self.actor).and_then(|()| visit.call(&self.against))
    }
}

/// Two bodies that meet while several move at once.
#[pyclass(frozen, get_all, module = "carom")]
pub struct Impact {
    /// One of the moving bodies.
    a: Py<Body>,
    /// Another of them, or a blocker of `a` that stands still.
    b: Py<Body>,
    /// How much of their moves the bodies make before it.
    fraction: f64,
    /// The unit vector from `b` toward `a`.
    normal: Vec2Out,
    /// Where they touch.
    point: Vec2Out,
}

impl Impact {
    pub fn new(py: Python, impact: carom::Impact, state: &State) -> Result<Self> {
        let (a, b) = (state.body(py, impact.a)?, state.body(py, impact.b)?);
        let (normal, point) = (Vec2Out(impact.normal), Vec2Out(impact.point));
        Ok(Self { a, b, fraction: impact.fraction, normal, point })
    }
}

#[pymethods]
impl Impact {
    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        record::repr(slf, &["a", "b", "fraction", "normal", "point"])
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        visit.call(&self.a).and_then(|()| visit.call(&self.b))
    }
}
