//! Whether two shapes overlap.

use super::obstacles::{Mover, Obstacles};
use super::seam::is_buried;
use super::separation::separation_within;
use crate::math::{EPSILON, STOP, Vec2};
use crate::shape::{AsShape, Convex, Placed};

/// Whether the shortest push that parts `a` and `b` is longer than [`EPSILON`]. Touching is not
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
#[inline(always)]
pub fn overlaps(a: &impl AsShape, b: &impl AsShape) -> bool {
    let (a, b) = (a.placed(), b.placed());
    match (a.as_convex(), b.as_convex()) {
        (Some(a), Some(b)) => pieces_overlap(&a, &b),
        _ => wholes_overlap(&a, &b),
    }
}

#[inline(always)]
pub(super) fn pieces_overlap(a: &Convex, b: &Convex) -> bool {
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

#[inline(always)]
fn wholes_overlap(a: &Placed, b: &Placed) -> bool {
    let masks = a.as_mask().zip(b.as_mask());
    let by_words =
        masks.and_then(|(first, second)| first.overlaps_in_words(&a.pose, second, &b.pose));
    by_words.unwrap_or_else(|| overlap_by_pieces(a, b))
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

pub(super) fn overlaps_a_piece(mover: &Mover, position: Vec2, obstacles: &dyn Obstacles) -> bool {
    let mut found = false;
    mover.visit_pairs((position, Vec2::ZERO), 0.0, obstacles, |part, _, piece| {
        found |= pieces_overlap(&part.translated(position), &piece.convex);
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
