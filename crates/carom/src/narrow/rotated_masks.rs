//! The minimum translation vector (MTV) of two large masks at different angles.
//!
//! Depenetration over hundreds of rotated pieces takes milliseconds. So one mask is resampled into
//! the other's grid, where a bitwise search finds a push that is slightly too long. An exact cast
//! back along it then takes out the slack.

use super::convex_contact::convex_contact;
use super::first_hit::{CastOptions, first_hit};
use super::obstacles::{Filtered, Mover};
use super::tolerances::SEARCH_MARGIN;
use crate::math::{Aabb, STOP, SweptAabb, Vec2, min};
use crate::shape::{AsShape, Piece, Placed};

/// Masks with fewer pixels have few enough pieces for exact depenetration.
const MIN_PIXELS: u64 = 128;
/// Resampling, and a search in whole pixels, add no more than this to a push.
const MAX_SLACK: f64 = 3.0;

/// The push that takes `a` out of `b`, and a point in both, if they are large masks that overlap.
pub(super) fn rotated_mask_penetration(a: &Placed, b: &Placed) -> Option<(Vec2, Vec2)> {
    let (first, second) = a.as_mask().zip(b.as_mask())?;
    if first.count().min(second.count()) < MIN_PIXELS {
        return None;
    }
    let (push, middle, (cover, cover_pose)) =
        first.resampled_penetration(&a.pose, second, &b.pose)?;
    let (mover, position) = (Mover::new(a), a.pose.position);
    let back = push * -min(MAX_SLACK / push.length(), 1.0);
    // Few pieces are near the pushed mask, and the resampled one is quick to say which.
    let cover = cover.placed().with_pose(cover_pose.translated(push));
    let is_near = |_, piece: &Piece| {
        let way = SweptAabb { start: piece.convex.bounds(), delta: -back }.bounds();
        cover.visit_pieces(&SweptAabb::still(way.inflated(SEARCH_MARGIN)), &mut |_| STOP) == STOP
    };
    let stop = first_hit(&mover, (position + push, back), &Filtered(b, is_near), CastOptions::MOVE);
    let push = push + back * stop.map_or(1.0, |stop| stop.hit.fraction);
    let near_middle = Aabb::at(middle).inflated(MAX_SLACK);
    let point =
        common_point(a, b, &near_middle).or_else(|| common_point(a, b, &a.world_bounds()))?;
    Some((push, point))
}

/// A point in two overlapping pieces that both meet `region`.
fn common_point(a: &Placed, b: &Placed, region: &Aabb) -> Option<Vec2> {
    let mut point = None;
    b.visit_pieces(&SweptAabb::still(*region), &mut |piece| {
        let shared = SweptAabb::still(piece.convex.bounds().intersection(region));
        a.visit_pieces(&shared, &mut |part| {
            point = convex_contact(&part.convex, &piece.convex).map(|contact| contact.point);
            if point.is_some() { STOP } else { 1.0 }
        })
    });
    point
}
