//! How two overlapping shapes part.

use super::depenetration::minimum_translation;
use super::obstacles::Mover;
use super::overlap::{is_simpler, overlaps};
use super::piece_overlap::pieces_overlap;
use super::separation::{Separation, separation, separation_within};
use super::small_hulls::{self, Verdict};
use super::support::touch_point;
use crate::math::{EPSILON, Vec2, max, min};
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

#[cfg_attr(not(carom_small), inline(always))]
pub(super) fn of_pieces(a: &Convex, b: &Convex) -> Option<Contact> {
    let is_simple = |convex: &Convex| matches!(convex, Convex::Box(_) | Convex::Circle { .. });
    if !(is_simple(a) && is_simple(b)) {
        return of_hulls(a, b);
    }
    if !pieces_overlap(a, b) {
        return None;
    }
    let Separation { normal, distance } = separation(a, b);

    let point = match (*a, *b) {
        (Convex::Circle { radius: other, .. }, Convex::Circle { center, radius }) => {
            // The middle of what the two cover of the line through their centres.
            let near = radius + distance;
            center + normal * ((max(near, -radius) + min(near + 2.0 * other, radius)) * 0.5)
        }
        (Convex::Box(bounds), Convex::Circle { center, .. })
        | (Convex::Circle { center, .. }, Convex::Box(bounds)) => bounds.nearest_point(center),
        _ => a.bounds().intersection(&b.bounds()).center(),
    };
    Some(Contact { normal, depth: -distance, point })
}

fn of_hulls(a: &Convex, b: &Convex) -> Option<Contact> {
    let (found, point) = match small_hulls::separate(a, b, -EPSILON, true) {
        Verdict::Unsure => (separation_within(a, b, -EPSILON)?, None),
        Verdict::Apart => return None,
        Verdict::Met(found, point) => (found, point),
    };
    let (normal, depth) = (found.normal, -found.distance);
    let point = point.unwrap_or_else(|| point_in_both(a, b, normal, depth));
    (depth > EPSILON).then_some(Contact { normal, depth, point })
}

#[inline(never)]
fn point_in_both(a: &Convex, b: &Convex, normal: Vec2, depth: f64) -> Vec2 {
    let midway = touch_point(&a.translated(normal * depth), b, normal) - normal * (depth * 0.5);
    pull_into(pull_into(midway, b), a)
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
        by_words.or_else(|| minimum_translation(&Mover::new(a), a.pose.position, b))?;
    Some(Contact { normal: push.normalized()?, depth: push.length(), point })
}
