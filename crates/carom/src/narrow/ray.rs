//! Ray cast against many pieces, for the usual ray: one that hits a single piece squarely.
//!
//! Such a ray needs only the least time of impact. One that starts in a piece, runs along an edge,
//! or hits a vertex or two pieces at once is left to [`first_hit`](super::first_hit), which knows
//! about internal edges. Where both answer, they give the same bits.

use super::convex_results::{Cast, Feature};
use super::flush_hit::FlushHit;
use super::hit::Hit;
use super::internal_edges::{Graze, is_within_one_face};
use super::time_of_impact::{Undecided, cast};
use crate::math::{Aabb, EPSILON, STOP, SweptAabb, Vec2, min};
use crate::shape::{Cell, Convex};

/// Within this of a piece, a ray may be stopped by a seam, or hit two pieces together.
const NEAR: f64 = 64.0 * EPSILON;

/// The nearest hit of a ray so far.
pub(crate) struct RayCast<'a> {
    from: Vec2,
    delta: Vec2,
    /// [`NEAR`] as a fraction of the ray.
    together: f64,
    /// The greatest fraction that could still change the result; [`STOP`] once it is undecided.
    pub reach: f64,
    best: Option<(Cast, Convex<'a>, (u32, Option<Cell>))>,
}

impl<'a> RayCast<'a> {
    #[inline]
    pub fn new(from: Vec2, delta: Vec2) -> Self {
        Self { from, delta, together: NEAR / delta.longer_side(), reach: 1.0, best: None }
    }

    /// Casts the ray at one more piece, and returns the new [`reach`](Self::reach).
    #[cfg_attr(not(carom_small), inline(always))]
    pub fn offer(&mut self, convex: &Convex<'a>, body: u32, cell: Option<Cell>) -> f64 {
        let Self { from, delta, together, reach, .. } = *self;
        match cast(&Convex::point(Vec2::ZERO + from), delta, convex) {
            Some(found) if found.fraction > reach => {}
            Some(found) => {
                let is_square = match (found.feature, convex) {
                    (Feature::Arc, _) | (Feature::Face, Convex::Box(_)) => true,
                    (Feature::Face, _) => is_within_one_face(convex, from + delta * found.fraction),
                    _ => false,
                };
                let is_nearest =
                    |(other, ..): &(Cast, _, _)| other.fraction > found.fraction + together;
                let is_clear = is_square
                    && found.fraction > together
                    && self.best.as_ref().is_none_or(is_nearest);
                self.reach = if is_clear { min(found.fraction + together, 1.0) } else { STOP };
                self.best = Some((found, *convex, (body, cell)));
            }
            None if self.may_graze(convex) => self.reach = STOP,
            None => {}
        }
        self.reach
    }

    #[inline]
    fn may_graze(&self, convex: &Convex<'a>) -> bool {
        let Self { from, delta, .. } = *self;
        let wide = SweptAabb { start: Aabb::at(from).inflated(NEAR), delta };
        let grazes = |direction| {
            Graze::find(&Convex::point(Vec2::ZERO), (from, direction), 0, &(*convex).into())
        };
        wide.span_in(&convex.bounds()).is_some_and(|(first, _)| first <= self.reach)
            && delta.normalized().is_none_or(|direction| grazes(direction).is_some())
    }

    /// Whether the ray's line is well clear of the circle that has these bounds.
    #[inline]
    pub fn passes_circle(&self, bounds: &Aabb) -> bool {
        let Self { from, delta, .. } = *self;
        let rounding =
            1e-12 * (bounds.min.longer_side() + bounds.max.longer_side() + from.longer_side());
        let (side, clear) =
            (delta.cross(bounds.center() - from), bounds.size().x * 0.5 + NEAR + rounding);
        side * side > clear * clear * delta.dot(delta)
    }

    #[inline]
    pub fn finish(&self) -> Result<Option<Hit<u32>>, Undecided> {
        if self.reach == STOP {
            return Err(Undecided);
        }
        Ok(self.best.as_ref().map(|(found, convex, name)| {
            let position = FlushHit::position(
                found,
                (self.from, self.delta),
                &Convex::point(Vec2::ZERO),
                convex,
            );
            let Cast { fraction, normal, .. } = *found;
            let (point, (body, cell)) = (Vec2::ZERO + position, *name);
            Hit { fraction, normal, point, started_inside: false, body, cell }
        }))
    }
}
