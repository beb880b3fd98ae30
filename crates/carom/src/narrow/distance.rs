//! The gap between two shapes.

use super::obstacles::Mover;
use super::overlap::is_simpler;
use super::separation::{separation, separation_within};
use crate::math::{STOP, Vec2, max};
use crate::shape::{AsShape, Placed};

/// The length of the gap between `a` and `b`: 0 when they touch or overlap, and infinite when one is
/// an empty tile map or mask.
///
/// ```
/// use carom::{Circle, distance};
///
/// assert_eq!(distance(&Circle::new(0.0, 0.0, 1.0)?, &Circle::new(3.0, 4.0, 1.0)?), 3.0);
/// # Ok::<(), carom::Error>(())
/// ```
#[inline]
pub fn distance(a: &impl AsShape, b: &impl AsShape) -> f64 {
    let (a, b) = (a.placed(), b.placed());
    let gap = match (a.as_convex(), b.as_convex()) {
        (Some(a), Some(b)) => separation(&a, &b).distance,
        _ if is_simpler(&a, &b) => between_wholes(&a, &b),
        _ => between_wholes(&b, &a),
    };
    max(gap, 0.0)
}

/// Searches ever further from `small` until the nearest piece found must be the nearest of all.
fn between_wholes(small: &Placed, large: &Placed) -> f64 {
    let (mover, position) = (Mover::new(small), small.pose.position);
    let (near, far) = (small.world_bounds(), large.world_bounds());
    let least = near.distance_to(&far);
    let most = near.union(&far).size().length();
    let mut extra = max(most / 4096.0, 1e-3);
    let mut nearest = f64::INFINITY;
    loop {
        let radius = crate::math::min(least + extra, nearest);
        mover.visit_pairs((position, Vec2::ZERO), radius, large, |part, _, piece| {
            let part = part.translated(position);
            if let Some(found) = separation_within(&part, &piece.convex, nearest) {
                nearest = found.distance;
            }
            if nearest <= 0.0 { STOP } else { 1.0 }
        });
        if nearest <= radius || radius >= most {
            return nearest;
        }
        extra *= 2.0;
    }
}
