//! One-way platforms: which hits count as meeting the front face from outside.

use std::f64::consts::FRAC_1_SQRT_2;

use super::convex_results::{Cast, Feature};
use super::minkowski::Hull;
use super::obstacles::{Mover, Obstacles};
use super::separation::separation_within;
use super::support::{support, touch_point};
use crate::math::{EPSILON, STOP, Vec2};
use crate::shape::{Convex, Piece};

/// Whether a face with this normal belongs to the front of a piece that is `facing`.
#[inline]
pub(super) fn is_front(normal: Vec2, facing: Vec2) -> bool {
    normal.dot(facing) > 1e-6
}

/// The hit, if `part` meets the front of the one-way `piece` from outside.
pub(super) fn admit(
    mut found: Cast,
    (part, delta): (&Convex, Vec2),
    (piece, facing): (&Convex, Vec2),
    obstacles: &dyn Obstacles,
) -> Option<Cast> {
    match found.feature {
        Feature::Inside => return None,
        Feature::Corner(other) if !is_front(other, facing) => found.feature = Feature::Face,
        Feature::Corner(other) if !is_front(found.normal, facing) => {
            found = Cast { normal: other, feature: Feature::Face, ..found };
        }
        // At a joint, rounding alone decides which face is crossed last. Judge the more level one.
        Feature::Corner(other) if other.dot(facing) > found.normal.dot(facing) => {
            found = Cast { normal: other, feature: Feature::Corner(found.normal), ..found };
        }
        _ => {}
    }
    if !is_front(found.normal, facing) {
        return None;
    }
    let arrived = part.translated(delta * found.fraction);
    let point = touch_point(&arrived, piece, found.normal);
    let met = support(piece, found.normal, point);
    if met.is_round || met.to - met.from > EPSILON {
        return is_blocking_face(found.normal, piece, facing).then_some(found);
    }
    // The mover meets a corner. A round one does so from the side as well, and when it is halfway
    // through the piece next door.
    let began_above = support(part, -facing, point).reach <= EPSILON;
    ((began_above || is_on_top(found.normal, facing))
        && !is_passing_through(&arrived, point, obstacles))
    .then_some(found)
}

/// Whether a one-way `piece` blocks where it has this normal.
pub(crate) fn is_blocking_face(normal: Vec2, piece: &Convex, facing: Vec2) -> bool {
    // The square end of a tilted plank looks a little upward, but is not its front.
    is_front(normal, facing)
        && (is_on_top(normal, facing) || is_round_or_foremost(normal, piece, facing))
}

fn is_on_top(normal: Vec2, facing: Vec2) -> bool {
    normal.dot(facing) >= FRAC_1_SQRT_2 - 1e-6
}

/// Whether `piece` is round, or has no face that looks more along `facing` than `normal` does.
fn is_round_or_foremost(normal: Vec2, piece: &Convex, facing: Vec2) -> bool {
    let mut buffer = Default::default();
    let hull = Hull::of(piece, &mut buffer);
    let local = hull.pose.rotation.inverse().apply(facing);
    hull.radius > 0.0
        || hull.vertices.iter().all(|vertex| vertex.normal.dot(local) <= normal.dot(facing) + 1e-6)
}

/// Whether `part` overlaps a one-way piece that reaches to `point`.
fn is_passing_through(part: &Convex, point: Vec2, obstacles: &dyn Obstacles) -> bool {
    let mut is_passing = false;
    Mover::point().visit_pairs((point, Vec2::ZERO), 0.0, obstacles, |_, _, other: &Piece| {
        is_passing |= other.one_way.is_some()
            && separation_within(&Convex::point(point), &other.convex, EPSILON).is_some()
            && separation_within(part, &other.convex, -EPSILON).is_some();
        if is_passing { STOP } else { 1.0 }
    });
    is_passing
}
