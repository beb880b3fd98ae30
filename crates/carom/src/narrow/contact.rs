//! How two overlapping shapes part.

use super::escape::shortest_way_out;
use super::obstacles::Mover;
use super::overlap::{is_simpler, overlaps};
use super::separation::separation_within;
use super::support::touch_point;
use crate::math::{EPSILON, Vec2};
use crate::shape::{AsShape, Convex, Placed};

/// How two shapes overlap. Moving the first by `normal * depth` parts them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The unit vector from the second shape toward the first.
    pub normal: Vec2,
    /// How far the first must move.
    pub depth: f64,
    /// A point in the overlap.
    pub point: Vec2,
}

/// How `a` and `b` overlap, or `None` if they do not.
///
/// For two convex shapes the push is the shortest. So it is for others, unless one lies so deep in
/// the other that dozens of pieces stand in the way; then it is the shortest of 16 directions.
/// Between two masks at one angle it is the shortest up to 12 pixels, and nearly so beyond.
///
/// ```
/// use carom::{Circle, Rect, Vec2, contact};
///
/// let found = contact(&Circle::new(20.0, 17.0, 5.0)?, &Rect::new(0.0, 20.0, 40.0, 10.0)?).unwrap();
/// assert_eq!((found.normal, found.depth), (Vec2::UP, 2.0));
/// # Ok::<(), carom::Error>(())
/// ```
#[inline(always)]
pub fn contact(a: &impl AsShape, b: &impl AsShape) -> Option<Contact> {
    let (a, b) = (a.placed(), b.placed());
    match (a.as_convex(), b.as_convex()) {
        (Some(a), Some(b)) => of_pieces(&a, &b),
        _ if !overlaps(&a, &b) => None,
        _ if is_simpler(&a, &b) => of_wholes(&a, &b),
        _ => of_wholes(&b, &a).map(|found| Contact { normal: -found.normal, ..found }),
    }
}

#[inline(always)]
pub(super) fn of_pieces(a: &Convex, b: &Convex) -> Option<Contact> {
    let found = separation_within(a, b, -EPSILON).filter(|found| found.distance < -EPSILON)?;
    let (normal, depth) = (found.normal, -found.distance);
    let point = match (a, b) {
        (Convex::Box(a), Convex::Box(b)) => a.intersection(b).center(),
        _ => {
            let midway =
                touch_point(&a.translated(normal * depth), b, normal) - normal * (depth * 0.5);
            pull_into(pull_into(midway, b), a)
        }
    };
    Some(Contact { normal, depth, point })
}

/// The point of `convex` that is nearest to `point`.
#[inline(always)]
fn pull_into(point: Vec2, convex: &Convex) -> Vec2 {
    if let Convex::Hull { vertices, pose, radius } = convex {
        let local = pose.to_local(point);
        if vertices.iter().all(|vertex| vertex.normal.dot(local - vertex.point) <= *radius) {
            return point;
        }
    }
    match separation_within(&Convex::point(point), convex, f64::INFINITY) {
        Some(found) if found.distance > 0.0 => point - found.normal * found.distance,
        _ => point,
    }
}

fn of_wholes(a: &Placed, b: &Placed) -> Option<Contact> {
    let masks = a.as_mask().zip(b.as_mask());
    let by_words = masks.and_then(|(first, second)| first.push_in_words(&a.pose, second, &b.pose));
    let (push, point) =
        by_words.or_else(|| shortest_way_out(&Mover::new(a), a.pose.position, b))?;
    Some(Contact { normal: push.normalized()?, depth: push.length(), point })
}
