//! Queries for sight and free space.

use std::f64::consts::TAU;

use carom::query::OneWay;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::Result;
use crate::read::{self, Any, LayerNames, named, vector};
use crate::shape::ShapeOut;
use crate::shape::shape_like::{ShapeLike, rect};
use crate::state::World;
use crate::vec2::Vec2Out;

fn solids() -> Option<LayerNames> {
    Some(LayerNames::only_solids())
}

#[pymethods]
impl World {
    /// A list of the fraction of each ray's first hit, with infinity for a miss. Given an array of
    /// `n` floats as `out`, it fills and returns that.
    #[pyo3(
        signature = (origins, deltas, layers = None, out = None, ignore = None, one_way = OneWay::Solid),
        text_signature = "($self, origins, deltas, layers=None, out=None, ignore=None, one_way='solid')"
    )]
    fn raycast_many<'py>(
        &self,
        origins: &Any<'py>,
        deltas: &Any,
        layers: Option<&Any>,
        out: Option<Any<'py>>,
        ignore: Option<&Any>,
        #[pyo3(from_py_with = named::one_way)] one_way: OneWay,
    ) -> Result<Any<'py>> {
        let py = origins.py();
        let (origins, deltas) =
            (read::vectors(origins, "origins")?, read::vectors(deltas, "deltas")?);
        let fractions = self.query((layers, ignore), |state, filter| {
            Ok(filter
                .apply(state.core.raycast_many(&origins, &deltas)?)
                .one_way(one_way)
                .fractions())
        })?;
        match out {
            Some(out) => read::write_numbers(&fractions, &out, "out").map(|()| out),
            None => Ok(PyList::new(py, fractions)?.into_any()),
        }
    }

    /// The outline of all that `eye` sees within `radius`, and within a field of view of `fov`
    /// radians about the angle `direction`. It is empty for an eye inside a blocker.
    #[pyo3(
        signature = (
            eye, radius, direction = 0.0, fov = TAU, layers = solids(), ignore = None,
            one_way = OneWay::Skip,
        ),
        text_signature = "($self, eye, radius, direction=0.0, fov=..., layers=..., ignore=None, one_way='skip')"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn visibility(
        &self,
        eye: &Any,
        radius: &Any,
        #[pyo3(from_py_with = named::direction)] direction: f64,
        #[pyo3(from_py_with = named::fov)] fov: f64,
        #[pyo3(from_py_with = named::layers)] layers: Option<LayerNames>,
        ignore: Option<&Any>,
        #[pyo3(from_py_with = named::one_way)] one_way: OneWay,
    ) -> Result<Vec<Vec2Out>> {
        let (eye, radius) = (vector(eye, "eye")?, read::number(radius, "radius")?);
        self.query_layers((layers, ignore), |state, filter| {
            let sight = filter.apply(state.core.visibility(eye, radius)?).cone(direction, fov)?;
            Ok(sight.one_way(one_way).outline().into_iter().map(Vec2Out).collect())
        })
    }

    /// The position nearest to `near` at which `shape` overlaps nothing on `layers`, or `None` if
    /// there is none `within` that distance.
    #[pyo3(signature = (shape, near, within = f64::INFINITY, layers = solids(), ignore = None))]
    fn free_spot(
        &self,
        shape: &Any,
        near: &Any,
        #[pyo3(from_py_with = named::within)] within: f64,
        #[pyo3(from_py_with = named::layers)] layers: Option<LayerNames>,
        ignore: Option<&Any>,
    ) -> Result<Option<Vec2Out>> {
        let (shape, near) = (ShapeLike::read_for(self, shape, "shape")?, vector(near, "near")?);
        let shape = shape.placed()?;
        self.query_layers((layers, ignore), |state, filter| {
            Ok(filter
                .apply(state.core.free_spot(&shape, near)?)
                .within(within)?
                .first()
                .map(Vec2Out))
        })
    }

    /// A mask with a pixel for each cell of a grid over `area`. It is set where `shape`, placed at
    /// the cell's middle, or else the cell itself, overlaps something on `layers`.
    #[pyo3(signature = (area, cell_size, shape = None, layers = solids(), ignore = None))]
    fn occupancy(
        &self,
        area: &Any,
        cell_size: &Any,
        shape: Option<&Any>,
        #[pyo3(from_py_with = named::layers)] layers: Option<LayerNames>,
        ignore: Option<&Any>,
    ) -> Result<ShapeOut> {
        let (area, cell_size) = (rect(area, "area")?, read::size(cell_size, "cell_size")?);
        let shape = shape.map(|shape| ShapeLike::read_for(self, shape, "shape")).transpose()?;
        let shape = shape.as_ref().map(ShapeLike::placed).transpose()?;
        self.query_layers((layers, ignore), |state, filter| {
            let grid = filter.apply(state.core.occupancy(area, cell_size)?);
            Ok(ShapeOut::of(shape.as_ref().map_or(grid, |shape| grid.shape(shape)).mask()))
        })
    }
}
