//! The contact of two convex pieces: the minimum translation vector (MTV), and a point in both.

use super::convex_overlap::convex_overlap;
use super::convex_results::Separation;
use super::sat::{self, SatResult};
use super::separation::{separation, separation_within};
use super::support::touch_point;
use crate::math::{EPSILON, Vec2, max, min};
use crate::shape::Convex;

/// How two shapes overlap. Moving the first by `normal * depth` parts them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("manifold", "penetration", "MTV"))]
pub struct Contact {
    /// The unit vector from the second shape toward the first.
    pub normal: Vec2,
    /// How far the first must move.
    pub depth: f64,
    /// A point in the overlap.
    pub point: Vec2,
}

#[cfg_attr(not(carom_small), inline(always))]
pub(super) fn convex_contact(a: &Convex, b: &Convex) -> Option<Contact> {
    let is_simple = |convex: &Convex| matches!(convex, Convex::Box(_) | Convex::Circle { .. });
    if !(is_simple(a) && is_simple(b)) {
        return of_hulls(a, b);
    }
    if !convex_overlap(a, b) {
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
    let (found, point) = match sat::separate(a, b, -EPSILON, true) {
        SatResult::Unsupported => (separation_within(a, b, -EPSILON)?, None),
        SatResult::Separated => return None,
        SatResult::Hit(found, point) => (found, point),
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
#[inline]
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
