//! Time of impact (a shape cast) of two convex pieces under translation.
//!
//! `a` moving by `delta` hits `b` where a ray from the origin along `delta` enters their Minkowski
//! difference. For a sharp difference that is Cyrus-Beck clipping: the last face that the ray crosses
//! on its way in. A rounded one adds a circle at each vertex. AABBs and circles have shorter forms.

mod aabb;
mod approach;
mod circle;
mod general;
mod local_faces;
mod prepared;

use aabb::{cast_at_rounded_box, cast_boxes};
pub(crate) use approach::Undecided;
use circle::cast_at_circle;
pub(super) use general::cast_at_difference;
pub(crate) use local_faces::FaceList;
pub(crate) use prepared::{PreparedMover, PreparedPiece};

use super::convex_results::Cast;
use super::sat::{self, SatResult};
use crate::math::{EPSILON, Pose, Vec2, max, min};
use crate::shape::{Convex, Vertex};

/// The time of impact of `a`, moving by `delta`, on `b`.
#[cfg_attr(not(carom_small), inline(always))]
pub(crate) fn cast(a: &Convex, delta: Vec2, b: &Convex) -> Option<Cast> {
    match (a, b) {
        (Convex::Box(a), Convex::Box(b)) => cast_boxes(a, delta, b),
        (&Convex::Circle { center, radius }, &Convex::Circle { center: other, radius: more }) => {
            cast_at_circle(other - center, radius + more, delta)
        }
        (Convex::Box(a), &Convex::Circle { center, radius }) if a.min == a.max => {
            cast_at_circle(center - a.min, radius, delta)
        }
        (Convex::Box(a), Convex::Hull { vertices, pose, radius })
            if a.min == a.max && passes_hull(a.min, delta, (vertices, pose, *radius)) =>
        {
            None
        }
        _ => cast_hulls(a, delta, b),
    }
}

/// Whether the line of a ray is clear of a hull, which is cheap to see and true of most near a ray.
fn passes_hull(from: Vec2, delta: Vec2, (vertices, pose, radius): (&[Vertex], &Pose, f64)) -> bool {
    let (from, delta) = (pose.to_local(from), pose.rotation.inverse().apply(delta));
    let sides = vertices.iter().map(|vertex| delta.cross(vertex.point - from));
    let (left, right) = sides
        .fold((f64::MIN, f64::MIN), |(left, right), side| (max(left, side), max(right, -side)));
    min(left, right) < -radius * (delta.x.abs() + delta.y.abs())
}

fn cast_hulls(a: &Convex, delta: Vec2, b: &Convex) -> Option<Cast> {
    if let (Some((a, a_radius)), Some((b, b_radius))) = (a.as_rounded_box(), b.as_rounded_box())
        && a_radius + b_radius > EPSILON
        && let Ok(found) =
            cast_at_rounded_box(&b.minkowski_difference(&a), a_radius + b_radius, delta)
    {
        return found;
    }
    match sat::cast(a, delta, b, false) {
        SatResult::Unsupported => cast_at_difference(a, delta, b),
        SatResult::Separated => None,
        SatResult::Hit(found, _) => Some(found),
    }
}
