//! `Contact` and `Hit`: the results of overlap tests, sweeps and raycasts.

use carom::{Cell, Handle};
use pyo3::PyVisit;
use pyo3::prelude::*;

use crate::error::{Result, Traversal};
use crate::read::Any;
use crate::record;
use crate::shape::Tile;
use crate::state::{Body, State};
use crate::vec2::Vec2Out;

/// How two shapes overlap. Moving the first by `normal * depth` parts them.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Contact(pub carom::Contact);

#[pymethods]
impl Contact {
    /// The unit vector from the second shape toward the first.
    #[getter]
    fn normal(&self) -> Vec2Out {
        Vec2Out(self.0.normal)
    }

    /// How far the first must move.
    #[getter]
    fn depth(&self) -> f64 {
        self.0.depth
    }

    /// A point in the overlap.
    #[getter]
    fn point(&self) -> Vec2Out {
        Vec2Out(self.0.point)
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        record::repr(slf, &["normal", "depth", "point"])
    }
}

/// Where a move or a ray first meets something.
#[pyclass(frozen, get_all, module = "carom")]
pub struct Hit {
    /// How much of the move is made before the hit, from 0 to 1.
    fraction: f64,
    /// The unit vector from the thing hit toward the mover.
    pub normal: Vec2Out,
    /// Where they touch.
    pub point: Vec2Out,
    /// Whether they overlapped before the move. The normal then points the way out.
    started_inside: bool,
    /// The body that was hit; `None` for a bare shape.
    body: Option<Py<Body>>,
    /// The `(column, row)` that was hit, in a tile map; else `None`.
    cell: Option<Cell>,
    /// The `Tile` that was in that cell.
    tile: Option<Tile>,
}

impl Hit {
    /// What `==` compares: where the hit is, whatever tile was there.
    const COMPARED: &[&str] = &["fraction", "normal", "point", "started_inside", "body", "cell"];

    pub fn new<B>(hit: &carom::Hit<B>, body: Option<Py<Body>>, tile: Option<&carom::Tile>) -> Self {
        let &carom::Hit { fraction, normal, point, started_inside, cell, .. } = hit;
        Self {
            fraction,
            normal: Vec2Out(normal),
            point: Vec2Out(point),
            started_inside,
            body,
            cell,
            tile: tile.cloned().map(Tile),
        }
    }

    /// A hit on an argument, which may be a body.
    pub fn on_shape(hit: &carom::Hit, target: &Any, placed: &carom::Placed) -> Self {
        let body = target.cast_exact::<Body>().ok().map(|body| body.clone().unbind());
        Self::new(hit, body, hit.cell.and_then(|cell| placed.tile(cell)))
    }
}

impl State {
    #[inline]
    pub fn hit(&self, py: Python, hit: &carom::Hit<Handle>) -> Result<Hit> {
        Ok(Hit::new(hit, Some(self.body(py, hit.body)?), hit.tile(&self.core)))
    }
}

#[pymethods]
impl Hit {
    fn __eq__(slf: &Bound<Self>, other: &Bound<Self>) -> PyResult<bool> {
        record::equal(slf, other, Self::COMPARED)
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        record::repr(slf, &[Self::COMPARED, &["tile"]].concat())
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        visit.call(&self.body)
    }
}
