//! The visibility polygon: all that an eye sees, for light, fog of war and vision cones.
//!
//! `edges` takes the edges that face the eye from the pieces within the radius, `envelope` finds the
//! nearest in each direction, and `outline` joins those up. The cost depends only on what is in range.

mod edges;
mod envelope;
mod outline;

use std::f64::consts::TAU;

use super::merge_boxes::merged_pieces;
use super::{OneWay, Query};
use crate::error::{Error, Result};
use crate::math::{Aabb, Vec2, check};
use crate::narrow::{Mover, SEARCH_MARGIN, first_hit};
use crate::shape::Piece;
use crate::store::{SOLIDS, Store};
use edges::Occluders;
use outline::OutlineBuilder;

/// The kind of [`World::visibility`](crate::World::visibility).
#[derive(Clone, Copy)]
pub struct Visibility {
    eye: Vec2,
    radius: f64,
    direction: Vec2,
    fov: f64,
}

impl Visibility {
    /// The largest radius: as far as [`EPSILON`](crate::EPSILON) is kept.
    const MAX_RADIUS: f64 = 1e8;

    fn new(eye: Vec2, radius: f64) -> Result<Self> {
        let (eye, radius) =
            (eye.checked("eye")?, check::between("radius", radius, 0.0, Self::MAX_RADIUS)?);
        Ok(Self { eye, radius, direction: Vec2::RIGHT, fov: TAU })
    }

    /// The first and last directions of a field of view that is less than a whole turn.
    fn sides(&self) -> Option<[Vec2; 2]> {
        let is_cone = self.fov < TAU - 1e-9;
        is_cone.then(|| [-0.5, 0.5].map(|side| self.direction.rotated(side * self.fov)))
    }

    /// The AABB of the field of view.
    fn region(&self) -> Aabb {
        let least_cos = libm::cos(self.fov / 2.0) - 1e-9;
        let axes = [Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT, Vec2::UP];
        let seen = axes.into_iter().filter(|axis| axis.dot(self.direction) >= least_cos);
        let extremes = seen.chain(self.sides().into_iter().flatten()).chain([Vec2::ZERO]);
        Aabb::around(extremes.map(|it| self.eye + it * self.radius)).inflated(SEARCH_MARGIN)
    }
}

impl<'w> Query<'w, Visibility> {
    pub(crate) fn visibility(store: &'w Store, eye: Vec2, radius: f64) -> Result<Self> {
        let query = Self::new(store, Visibility::new(eye, radius)?, true);
        Ok(query.layers(SOLIDS).one_way(OneWay::Skip))
    }

    /// Narrows sight to a cone that is `fov` radians wide, about the angle `direction`.
    #[doc(alias("fov", "field_of_view", "vision_cone"))]
    pub fn cone(mut self, direction: f64, fov: f64) -> Result<Self> {
        self.kind.direction = Vec2::RIGHT.rotated(check::coordinate("direction", direction)?);
        // A whole turn in `f32` is a little more than one in `f64`.
        if check::length("fov", fov)? > TAU + 1e-6 {
            return Err(Error::invalid(format_args!(
                "fov must be in radians, from 0 to a whole turn, but is {fov:?}"
            )));
        }
        self.kind.fov = fov;
        Ok(self)
    }

    /// Says how one-way solids count. They are skipped by default.
    pub fn one_way(self, one_way: OneWay) -> Self {
        Self { one_way, ..self }
    }

    /// The corners of all that is seen, clockwise on the screen. A cone's begin with the eye.
    ///
    /// An eye inside a blocker gives none, and a field of view of 0 the two ends of a ray.
    pub fn outline(self) -> Vec<Vec2> {
        let mut outline = Vec::new();
        self.fill(&mut outline);
        outline
    }

    /// Replaces the contents of `outline` with the [`outline`](Self::outline).
    pub fn fill(self, outline: &mut Vec<Vec2>) {
        outline.clear();
        let Visibility { eye, radius, direction, fov } = self.kind;
        let obstacles = self.obstacles();
        let pieces = merged_pieces(&obstacles, &self.kind.region());
        let mut occluders = Occluders::new(eye, radius, pieces.len());
        if let Some([first, last]) = self.kind.sides() {
            // In two halves, since the sides of a very narrow cone are the same direction.
            occluders.envelope.add_blind_cone(last, -direction);
            occluders.envelope.add_blind_cone(-direction, first);
        }
        for piece in pieces {
            let one_way = piece.one_way.filter(|_| self.one_way == OneWay::Facing);
            occluders.add(&Piece { one_way, ..piece });
        }
        OutlineBuilder { eye, radius, edges: &occluders.edges }
            .trace(&occluders.envelope.solve(), outline);
        if outline.is_empty() && fov < 1e-3 {
            let (ray, options) = ((eye, direction * radius), self.one_way.cast_options());
            match first_hit(&Mover::point(), ray, &obstacles, options).map(|found| found.hit) {
                Some(hit) if hit.started_inside => {}
                hit => outline.extend([eye, hit.map_or(eye + ray.1, |hit| hit.point)]),
            }
        }
    }
}
