//! The distance between two shapes of any kind.

use super::SEARCH_MARGIN;
use super::obstacles::Mover;
use super::overlap::is_simpler;
use super::separation::{separation, separation_within};
use crate::math::{Aabb, STOP, SweptAabb, Vec2, max};
use crate::shape::{AsShape, Convex, Placed};

/// Beyond this gap, too many pairs of pieces are about as near as each other to try them all.
const NEAR: f64 = 16.0;
/// How many neighbouring pieces are ruled out together.
const GROUP: usize = 16;

/// The length of the gap between `a` and `b`: 0 when they touch or overlap, and infinite when one is
/// an empty tile map or mask.
///
/// ```
/// use carom::{Circle, distance};
///
/// assert_eq!(distance(&Circle::new(0.0, 0.0, 1.0)?, &Circle::new(3.0, 4.0, 1.0)?), 3.0);
/// # Ok::<(), carom::Error>(())
/// ```
#[doc(alias("gap", "separation"))]
#[inline]
pub fn distance(a: &impl AsShape, b: &impl AsShape) -> f64 {
    let (a, b) = (a.placed(), b.placed());
    let gap = match (a.as_convex(), b.as_convex()) {
        (Some(a), Some(b)) => separation(&a, &b).distance,
        _ if is_simpler(&a, &b) => compound_distance(&a, &b),
        _ => compound_distance(&b, &a),
    };
    max(gap, 0.0)
}

/// Doubles the search radius around `small` until it holds the nearest piece found.
fn compound_distance(small: &Placed, large: &Placed) -> f64 {
    let (mover, position) = (Mover::new(small), small.pose.position);
    let (near, far) = (small.world_bounds(), large.world_bounds());
    let least = near.distance_to(&far);
    let most = near.union(&far).size().length();
    let mut extra = max(most / 4096.0, 1e-3);
    let (mut nearest, mut parts) = (f64::INFINITY, None);
    loop {
        let radius = crate::math::min(least + extra, nearest);
        if radius > NEAR && small.as_convex().is_none() {
            let parts = parts.get_or_insert_with(|| gather(small, &near));
            nearest = between_lists(
                parts,
                &gather(large, &near.inflated(radius + SEARCH_MARGIN)),
                nearest,
            );
        } else {
            mover.visit_pairs((position, Vec2::ZERO), radius, large, |part, _, piece| {
                let part = part.translated(position);
                if let Some(found) = separation_within(&part, &piece.convex, nearest) {
                    nearest = found.distance;
                }
                if nearest <= 0.0 { STOP } else { 1.0 }
            });
        }
        if nearest <= radius || radius >= most {
            return nearest;
        }
        extra *= 2.0;
    }
}

/// The pieces in `region`, in groups of neighbours, each with its bounds.
fn gather<'a>(shape: &Placed<'a>, region: &Aabb) -> Vec<(Aabb, Vec<Convex<'a>>)> {
    let mut pieces = Vec::new();
    shape.visit_pieces(&SweptAabb::still(*region), &mut |piece| {
        pieces.push(piece.convex);
        1.0
    });
    let bounds =
        |group: &[Convex]| group.iter().fold(Aabb::EMPTY, |all, piece| all.union(&piece.bounds()));
    pieces.chunks(GROUP).map(|group| (bounds(group), group.to_vec())).collect()
}

/// The least of `nearest` and the gaps between the pieces of `a` and those of `b`.
fn between_lists(a: &[(Aabb, Vec<Convex>)], b: &[(Aabb, Vec<Convex>)], mut nearest: f64) -> f64 {
    let pairs = a.iter().flat_map(|a| b.iter().map(move |b| (a.0.distance_to(&b.0), a, b)));
    // The likeliest pair goes first, and rules out most of the others.
    let likeliest = pairs.clone().min_by(|a, b| a.0.total_cmp(&b.0));
    for (least, (_, parts), (bounds, pieces)) in likeliest.into_iter().chain(pairs) {
        if least >= nearest {
            continue;
        }
        for part in parts {
            if part.bounds().distance_to(bounds) < nearest {
                for piece in pieces {
                    nearest = separation_within(part, piece, nearest)
                        .map_or(nearest, |found| found.distance);
                }
            }
        }
    }
    nearest
}
