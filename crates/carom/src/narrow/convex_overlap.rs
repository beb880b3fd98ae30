//! Intersection tests on convex pieces, each taken alone, with no regard for internal edges.

use super::obstacles::{Mover, Obstacles};
use super::separation::separation_within;
use crate::math::{EPSILON, STOP, Vec2};
use crate::shape::Convex;

#[cfg_attr(not(carom_small), inline(always))]
pub(crate) fn convex_overlap(a: &Convex, b: &Convex) -> bool {
    let is_within = |offset: Vec2, radius: f64| {
        let core = radius - EPSILON;
        (core > 0.0) & (offset.dot(offset) < core * core)
    };
    match (*a, *b) {
        (Convex::Box(a), Convex::Box(b)) => a.depth_in(&b) > EPSILON,
        (Convex::Circle { center, radius }, Convex::Circle { center: other, radius: more }) => {
            is_within(other - center, radius + more)
        }
        (Convex::Box(bounds), Convex::Circle { center, radius })
        | (Convex::Circle { center, radius }, Convex::Box(bounds))
            if radius > EPSILON =>
        {
            is_within(bounds.nearest_point(center) - center, radius)
        }
        _ => separation_within(a, b, -EPSILON).is_some_and(|found| found.distance < -EPSILON),
    }
}

#[inline]
pub(super) fn overlaps_a_piece(mover: &Mover, position: Vec2, obstacles: &dyn Obstacles) -> bool {
    let mut found = false;
    mover.visit_pairs((position, Vec2::ZERO), 0.0, obstacles, |part, _, piece| {
        found |= convex_overlap(&part.translated(position), &piece.convex);
        if found { STOP } else { 1.0 }
    });
    found
}

/// Whether `mover` at `position` touches or overlaps the obstacles.
pub(crate) fn touches(mover: &Mover, position: Vec2, obstacles: &dyn Obstacles) -> bool {
    let mut found = false;
    mover.visit_pairs((position, Vec2::ZERO), 0.0, obstacles, |part, _, piece| {
        found |=
            separation_within(&part.translated(position), &piece.convex, 2.0 * EPSILON).is_some();
        if found { STOP } else { 1.0 }
    });
    found
}
