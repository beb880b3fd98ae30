//! World queries: overlap, point, nearest, raycast, sweep and pairs.

use carom::query::{OneWay, Query, Sweep};
use carom::{Handle, Layers, Motion, Vec2};
use pyo3::prelude::*;

use crate::error::{Error, Result};
use crate::hit::Hit;
use crate::read::{self, Any, LayerNames, named, vector};
use crate::shape::shape_like::ShapeLike;
use crate::state::{Body, State, World};

/// The `layers` and `ignore` of a query.
pub(super) struct Filter<'a> {
    layers: Layers,
    ignored: &'a [Handle],
}

impl<'a> Filter<'a> {
    #[inline]
    pub fn apply<Q>(&self, query: Query<'a, Q>) -> Query<'a, Q> {
        query.layers(self.layers).ignore(self.ignored)
    }
}

impl World {
    /// Reads a query's `layers` and `ignore`, and then queries the locked world.
    #[inline]
    pub(super) fn query<T>(
        &self,
        (layers, ignore): (Option<&Any>, Option<&Any>),
        query: impl FnOnce(&State, Filter) -> Result<T>,
    ) -> Result<T> {
        self.query_layers((LayerNames::read_optional(layers, "layers")?, ignore), query)
    }

    /// As [`query`](Self::query), for layers that have been read.
    #[inline]
    pub(super) fn query_layers<T>(
        &self,
        (layers, ignore): (Option<LayerNames>, Option<&Any>),
        query: impl FnOnce(&State, Filter) -> Result<T>,
    ) -> Result<T> {
        let ignored =
            ignore.map_or(Ok(Vec::new()), |bodies| self.living_handles(bodies, "ignore"))?;
        let state = self.lock()?;
        let layers = LayerNames::find_or_all(&layers, &state.core)?;
        query(&state, Filter { layers, ignored: &ignored })
    }
}

impl State {
    fn first_hit(&self, py: Python, query: Query<Sweep>) -> Result<Option<Hit>> {
        query.first().map(|hit| self.hit(py, &hit)).transpose()
    }

    fn all_hits(&self, py: Python, query: Query<Sweep>) -> Result<Vec<Hit>> {
        query.all().iter().map(|hit| self.hit(py, hit)).collect()
    }
}

fn read_within(within: Option<&Any>) -> Result<f64> {
    match within.map_or(Ok(f64::INFINITY), |within| read::number(within, "within"))? {
        distance if distance >= 0.0 => Ok(distance),
        distance => Err(Error::value(format_args!("within must be 0 or more, but is {distance}"))),
    }
}

#[pymethods]
impl World {
    /// The bodies that overlap `shape`.
    ///
    /// In every query, `layers` is a name, `SOLIDS` or several of those, and `ignore` is a body or
    /// several.
    #[pyo3(signature = (shape, layers = None, ignore = None))]
    fn overlapping(
        &self,
        shape: &Any,
        layers: Option<&Any>,
        ignore: Option<&Any>,
    ) -> Result<Vec<Py<Body>>> {
        let (py, shape) = (shape.py(), ShapeLike::read_for(self, shape, "shape")?);
        let shape = shape.placed()?;
        self.query((layers, ignore), |state, filter| {
            state.bodies(py, &filter.apply(state.core.overlapping(&shape)).all())
        })
    }

    /// The bodies that contain `point`.
    #[pyo3(signature = (point, layers = None, ignore = None))]
    fn at_point(
        &self,
        point: &Any,
        layers: Option<&Any>,
        ignore: Option<&Any>,
    ) -> Result<Vec<Py<Body>>> {
        let (py, point) = (point.py(), vector(point, "point")?);
        self.query((layers, ignore), |state, filter| {
            state.bodies(py, &filter.apply(state.core.at_point(point)).all())
        })
    }

    /// The body whose shape is nearest to `point`, and no further than `within`; or `None`.
    #[pyo3(signature = (point, layers = None, ignore = None, within = None))]
    fn nearest(
        &self,
        point: &Any,
        layers: Option<&Any>,
        ignore: Option<&Any>,
        within: Option<&Any>,
    ) -> Result<Option<Py<Body>>> {
        let (py, point, within) = (point.py(), vector(point, "point")?, read_within(within)?);
        self.query((layers, ignore), |state, filter| {
            state.optional_body(py, filter.apply(state.core.nearest(point)).within(within).first())
        })
    }

    /// Every body no further than `within` from `point`, from near to far.
    #[pyo3(signature = (point, layers = None, ignore = None, within = None))]
    fn nearest_all(
        &self,
        point: &Any,
        layers: Option<&Any>,
        ignore: Option<&Any>,
        within: Option<&Any>,
    ) -> Result<Vec<Py<Body>>> {
        let (py, point, within) = (point.py(), vector(point, "point")?, read_within(within)?);
        self.query((layers, ignore), |state, filter| {
            state.bodies(py, &filter.apply(state.core.nearest(point)).within(within).all())
        })
    }

    /// The first hit of the ray from `origin` to `origin + delta`, or `None`.
    ///
    /// For rays and sweeps, `one_way` says how one-way solids count: `"solid"` as ordinary shapes,
    /// `"facing"` as for a move, and `"skip"` not at all.
    #[pyo3(
        signature = (origin, delta, layers = None, ignore = None, one_way = OneWay::Solid),
        text_signature = "($self, origin, delta, layers=None, ignore=None, one_way='solid')"
    )]
    fn raycast(
        &self,
        origin: &Any,
        delta: &Any,
        layers: Option<&Any>,
        ignore: Option<&Any>,
        #[pyo3(from_py_with = named::one_way)] one_way: OneWay,
    ) -> Result<Option<Hit>> {
        let (py, origin, delta) = (origin.py(), vector(origin, "origin")?, vector(delta, "delta")?);
        self.query((layers, ignore), |state, filter| {
            state.first_hit(py, filter.apply(state.core.raycast(origin, delta).one_way(one_way)))
        })
    }

    /// The ray's first hit on each body, from near to far.
    #[pyo3(
        signature = (origin, delta, layers = None, ignore = None, one_way = OneWay::Solid),
        text_signature = "($self, origin, delta, layers=None, ignore=None, one_way='solid')"
    )]
    fn raycast_all(
        &self,
        origin: &Any,
        delta: &Any,
        layers: Option<&Any>,
        ignore: Option<&Any>,
        #[pyo3(from_py_with = named::one_way)] one_way: OneWay,
    ) -> Result<Vec<Hit>> {
        let (py, origin, delta) = (origin.py(), vector(origin, "origin")?, vector(delta, "delta")?);
        self.query((layers, ignore), |state, filter| {
            state.all_hits(py, filter.apply(state.core.raycast(origin, delta).one_way(one_way)))
        })
    }

    /// The first hit if `shape` moved by `delta`, or `None`.
    ///
    /// It also turns by `turn` radians about `pivot`, which is in its own coordinates.
    #[pyo3(
        signature = (
            shape, delta, layers = None, ignore = None, one_way = OneWay::Solid, turn = 0.0,
            pivot = Vec2::ZERO
        ),
        text_signature = "($self, shape, delta, layers=None, ignore=None, one_way='solid', \
            turn=0, pivot=(0, 0))"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn sweep(
        &self,
        shape: &Any,
        delta: &Any,
        layers: Option<&Any>,
        ignore: Option<&Any>,
        #[pyo3(from_py_with = named::one_way)] one_way: OneWay,
        #[pyo3(from_py_with = named::turn)] turn: f64,
        #[pyo3(from_py_with = named::pivot)] pivot: Vec2,
    ) -> Result<Option<Hit>> {
        let (py, shape) = (shape.py(), ShapeLike::read_for(self, shape, "shape")?);
        let (shape, delta) =
            (shape.placed()?, Motion::new(vector(delta, "delta")?, turn).checked()?);
        self.query((layers, ignore), |state, filter| {
            state.first_hit(
                py,
                filter.apply(state.core.sweep(&shape, delta).pivot(pivot).one_way(one_way)),
            )
        })
    }

    /// The moving shape's first hit on each body, from near to far.
    #[pyo3(
        signature = (
            shape, delta, layers = None, ignore = None, one_way = OneWay::Solid, turn = 0.0,
            pivot = Vec2::ZERO
        ),
        text_signature = "($self, shape, delta, layers=None, ignore=None, one_way='solid', \
            turn=0, pivot=(0, 0))"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn sweep_all(
        &self,
        shape: &Any,
        delta: &Any,
        layers: Option<&Any>,
        ignore: Option<&Any>,
        #[pyo3(from_py_with = named::one_way)] one_way: OneWay,
        #[pyo3(from_py_with = named::turn)] turn: f64,
        #[pyo3(from_py_with = named::pivot)] pivot: Vec2,
    ) -> Result<Vec<Hit>> {
        let (py, shape) = (shape.py(), ShapeLike::read_for(self, shape, "shape")?);
        let (shape, delta) =
            (shape.placed()?, Motion::new(vector(delta, "delta")?, turn).checked()?);
        self.query((layers, ignore), |state, filter| {
            state.all_hits(
                py,
                filter.apply(state.core.sweep(&shape, delta).pivot(pivot).one_way(one_way)),
            )
        })
    }

    /// Each pair of overlapping bodies, once: all of them, those within layers `a`, or those with
    /// the first on `a` and the second on `b`. Raises `MemoryError` if they do not fit in memory.
    #[pyo3(signature = (a = None, b = None))]
    fn pairs(
        &self,
        py: Python,
        a: Option<&Any>,
        b: Option<&Any>,
    ) -> Result<Vec<(Py<Body>, Py<Body>)>> {
        let (a, b) = (LayerNames::read_optional(a, "a")?, LayerNames::read_optional(b, "b")?);
        let state = self.lock()?;
        let first = LayerNames::find_or_all(&a, &state.core)?;
        let second = b.as_ref().map_or(Ok(first), |b| b.find(&state.core))?;
        let mut pairs = Vec::new();
        state.core.pairs().between(first, second).try_fill_with(&mut pairs, |a, b| (a, b))?;
        pairs.into_iter().map(|(a, b)| Ok((state.body(py, a)?, state.body(py, b)?))).collect()
    }

    /// Builds the spatial indexes of the bodies now on `layers`, or of the solids, and keeps them.
    ///
    /// Call it after loading a large level, so that no later query stalls a frame to build them.
    #[pyo3(signature = (layers = None))]
    fn build_index(&self, layers: Option<&Any>) -> Result {
        let layers = LayerNames::read_optional(layers, "layers")?;
        let mut state = self.lock()?;
        let layers = layers.map_or(Ok(carom::SOLIDS), |layers| layers.find(&state.core))?;
        state.core.build_index(layers);
        Ok(())
    }
}

#[pymethods]
impl Body {
    /// The other bodies that it overlaps.
    #[pyo3(signature = (layers = None, ignore = None))]
    fn overlapping(
        &self,
        py: Python,
        layers: Option<&Any>,
        ignore: Option<&Any>,
    ) -> Result<Vec<Py<Body>>> {
        self.owner().query((layers, ignore), |state, filter| {
            let body = state.core.body(self.handle_in(self.owner(), "the body")?)?;
            state.bodies(py, &filter.apply(body.overlapping()).all())
        })
    }

    /// Whether it would be clear of its blockers with `shape` for its own: may it stand up?
    fn fits(&self, shape: &Any) -> Result<bool> {
        let shape = self.read_shape(shape)?;
        let shape = shape.placed()?;
        self.call(|core, handle| core.fits(handle, &shape))
    }

    /// What it would hit first if it moved by `delta`, or `None`. Nothing moves.
    fn probe(&self, delta: &Any) -> Result<Option<Hit>> {
        let (py, delta) = (delta.py(), vector(delta, "delta")?);
        self.with(|state, handle| {
            state.core.probe(handle, delta)?.map(|hit| state.hit(py, &hit)).transpose()
        })
    }
}
