//! Point-in-shape tests.
//!
//! A point on a straight edge is tested as if it lay infinitesimally to the right, and still less
//! down, like a rasteriser's top-left rule. `view` rotates the coordinates in use into the world's.

use super::polygon::{distance_to_segment, side};
use super::{Convex, Vertex};
use crate::math::{Aabb, Rotation, Vec2};

#[inline]
pub(super) fn in_convex(convex: &Convex<'_>, point: Vec2, view: Rotation) -> bool {
    match *convex {
        Convex::Box(bounds) => in_box(&bounds, point, view),
        Convex::TurnedBox { local, pose } => {
            in_box(&local, pose.to_local(point), pose.rotation.then(view))
        }
        Convex::Circle { center, radius } => (point - center).length() <= radius,
        Convex::Capsule { a, b, radius } => in_capsule(a, b, radius, point),
        Convex::Hull { vertices, pose, radius } => {
            in_hull(vertices, radius, pose.to_local(point), pose.rotation.then(view))
        }
    }
}

/// Whether a point on an edge with this outward normal is inside.
#[inline]
fn holds_edge(normal: Vec2, view: Rotation) -> bool {
    let normal = view.apply(normal);
    normal.x < 0.0 || (normal.x == 0.0 && normal.y < 0.0)
}

#[inline]
fn in_box(bounds: &Aabb, point: Vec2, view: Rotation) -> bool {
    let within =
        |inner: f64, edge: f64, normal| inner < edge || (inner == edge && holds_edge(normal, view));
    within(bounds.min.x, point.x, Vec2::LEFT)
        && within(point.x, bounds.max.x, Vec2::RIGHT)
        && within(bounds.min.y, point.y, Vec2::UP)
        && within(point.y, bounds.max.y, Vec2::DOWN)
}

fn in_capsule(a: Vec2, b: Vec2, radius: f64, point: Vec2) -> bool {
    distance_to_segment(point, a, b) <= radius
        || (Aabb::spanning(a, b).meets(&Aabb::at(point)) && side(a, b, point) == 0.0)
}

fn in_hull(vertices: &[Vertex], radius: f64, point: Vec2, view: Rotation) -> bool {
    let mut edges = vertices.iter().zip(vertices.iter().cycle().skip(1));
    let in_core = edges.clone().all(|(from, to)| {
        let side = side(from.point, to.point, point);
        side > 0.0 || (side == 0.0 && holds_edge(from.normal, view))
    });
    in_core
        || (radius > 0.0 && edges.any(|(from, to)| in_capsule(from.point, to.point, radius, point)))
}
