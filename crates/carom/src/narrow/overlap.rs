//! The intersection test for two shapes of any kind.

use super::convex_overlap::{convex_overlap, overlaps_a_piece};
use super::internal_edges::is_buried;
use super::obstacles::{Mover, Obstacles};
use crate::math::Vec2;
use crate::shape::{AsShape, Placed};

/// Whether the shortest push that parts `a` and `b` is longer than [`EPSILON`](crate::EPSILON). Touching is not
/// overlapping.
///
/// ```
/// use carom::{Circle, Rect, overlaps};
///
/// let floor = Rect::new(0.0, 20.0, 40.0, 10.0)?;
/// assert!(overlaps(&Circle::new(20.0, 17.0, 5.0)?, &floor));
/// assert!(!overlaps(&Circle::new(20.0, 15.0, 5.0)?, &floor));
/// # Ok::<(), carom::Error>(())
/// ```
#[doc(alias("intersects", "intersection_test", "collides"))]
#[inline(always)]
pub fn overlaps(a: &impl AsShape, b: &impl AsShape) -> bool {
    let (a, b) = (a.placed(), b.placed());
    match (a.as_convex(), b.as_convex()) {
        (Some(a), Some(b)) => convex_overlap(&a, &b),
        _ => compound_overlap(&a, &b),
    }
}

fn compound_overlap(a: &Placed, b: &Placed) -> bool {
    let masks = a.as_mask().zip(b.as_mask());
    let bitwise = masks.and_then(|(first, second)| first.bitwise_overlap(&a.pose, second, &b.pose));
    bitwise.unwrap_or_else(|| overlap_by_pieces(a, b))
}

fn overlap_by_pieces(a: &Placed, b: &Placed) -> bool {
    let (small, large) = if is_simpler(a, b) { (a, b) } else { (b, a) };
    overlaps_any(&Mover::new(small), small.pose.position, large)
}

/// Whether `a` makes the better mover: it is one piece, or else the smaller.
pub(super) fn is_simpler(a: &Placed, b: &Placed) -> bool {
    let extent = |shape: &Placed| shape.local_bounds().size().longer_side();
    a.as_convex().is_some() || (b.as_convex().is_none() && extent(a) <= extent(b))
}

/// Whether `mover` at `position` overlaps the obstacles, taken as one shape.
pub(crate) fn overlaps_any(mover: &Mover, position: Vec2, obstacles: &dyn Obstacles) -> bool {
    overlaps_a_piece(mover, position, obstacles) || is_buried(mover, position, obstacles)
}
