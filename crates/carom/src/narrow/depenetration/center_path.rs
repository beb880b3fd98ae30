//! Keeps depenetration from coming out beyond a wall: the mover's centre must enter no obstacle.

use crate::math::{EPSILON, Vec2, max};
use crate::narrow::first_hit::{CastOptions, first_hit};
use crate::narrow::obstacles::{Mover, Obstacles};
use crate::narrow::overlap::overlaps_any;
use crate::narrow::separation::separation_within;
use crate::narrow::support::support;
use crate::narrow::time_of_impact::cast;
use crate::shape::Convex;

/// The straight line from where the mover's centre was to where a translation would leave it.
pub(super) struct CenterPath<'p, 'a> {
    obstacles: &'p dyn Obstacles<'a>,
    from: Vec2,
    starts_inside: bool,
    center: Vec2,
}

impl<'p, 'a> CenterPath<'p, 'a> {
    /// `former` is where the centre was before a change of shape or angle caused the overlap.
    pub fn new(center: Vec2, former: Option<Vec2>, obstacles: &'p dyn Obstacles<'a>) -> Self {
        let is_inside = |point| overlaps_any(&Mover::point(), point, obstacles);
        let from = former.filter(|&former| !is_inside(former)).unwrap_or(center);
        Self { obstacles, from, starts_inside: is_inside(from), center }
    }

    /// Whether the line for `push` enters no obstacle, once it has left those that it starts in.
    pub fn is_clear(&self, push: Vec2) -> bool {
        let way = self.center + push - self.from;
        let Some(direction) = way.normalized() else { return true };
        let inside =
            if self.starts_inside { self.length_inside(direction, way.length()) } else { 0.0 };
        let rest = direction * max(way.length() - inside, 0.0);
        let start = self.from + direction * inside;
        first_hit(&Mover::point(), (start, rest), self.obstacles, CastOptions::MOVE)
            .is_none_or(|found| -rest.dot(found.hit.normal) * (1.0 - found.hit.fraction) <= EPSILON)
    }

    /// How far the line runs inside the obstacles, seams included, or at least `limit`.
    fn length_inside(&self, direction: Vec2, limit: f64) -> f64 {
        let mut length = 0.0;
        while length < limit {
            let center = self.from + direction * length;
            let mut stride = 0.0;
            Mover::point().visit_pairs((center, Vec2::ZERO), 0.0, self.obstacles, |_, _, piece| {
                if separation_within(&Convex::point(center), &piece.convex, EPSILON).is_some() {
                    // A probe with a radius is inside a piece even on its seam with the next.
                    let probe = Convex::Circle { center, radius: 2.0 * EPSILON };
                    stride = max(stride, exit_distance(&probe, &piece.convex, direction));
                }
                1.0
            });
            if stride == 0.0 {
                break;
            }
            // Far from the origin, rounding can swallow a stride.
            length += max(stride, max(EPSILON, center.longer_side() * 1e-15));
        }
        length
    }
}

/// How far along `direction` the part is clear of the obstacle for good.
pub(super) fn exit_distance(part: &Convex, obstacle: &Convex, direction: Vec2) -> f64 {
    let origin = obstacle.bounds().min;
    let past = support(obstacle, direction, origin).reach + support(part, -direction, origin).reach;
    let back = cast(&part.translated(direction * past), direction * -past, obstacle);
    back.map_or(past, |found| past * (1.0 - found.fraction))
}
