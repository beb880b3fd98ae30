//! Support mapping: the vertex or edge of a convex piece that lies furthest in a direction.
//!
//! A contact point is the middle of where two such features overlap.

use super::minkowski::Hull;
use crate::math::{Aabb, EPSILON, Pose, Vec2, max, min};
use crate::shape::Convex;

/// The part of a piece that reaches furthest in a direction: a corner or a flat edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    /// How far it reaches along the direction.
    pub reach: f64,
    /// Where it begins and ends along `direction.perp()`.
    pub from: f64,
    pub to: f64,
    pub is_round: bool,
}

/// The support of `convex` along a unit `direction`, measured from `origin` to keep precision.
#[inline]
pub(super) fn support(convex: &Convex, direction: Vec2, origin: Vec2) -> Support {
    // A box is the Minkowski sum of its two sides, and supports add.
    let (core, radius) = match *convex {
        Convex::Box(bounds) => {
            let (Aabb { min, max }, Vec2 { x, y }) = (bounds.translated(-origin), direction);
            let across = of_segment([min.x * x, max.x * x], [min.x * -y, max.x * -y]);
            let down = of_segment([min.y * y, max.y * y], [min.y * x, max.y * x]);
            ([0, 1, 2].map(|at| across[at] + down[at]), 0.0)
        }
        Convex::Circle { center, radius } => {
            let along = direction.cross(center - origin);
            ([direction.dot(center - origin), along, along], radius)
        }
        Convex::Capsule { a, b, radius } => {
            let ends = [a - origin, b - origin];
            (
                of_segment(
                    ends.map(|end| direction.dot(end)),
                    ends.map(|end| direction.cross(end)),
                ),
                radius,
            )
        }
        // A contact normal is usually that of one of the polygon's own edges.
        Convex::Hull { vertices, pose, radius } if pose.rotation.is_identity() => {
            let Some(at) = vertices.iter().position(|vertex| vertex.normal == direction) else {
                return support_of_hull(convex, direction, origin);
            };
            let [start, end] = [&vertices[at], vertices.get(at + 1).unwrap_or(&vertices[0])]
                .map(|vertex| vertex.point + (pose.position - origin));
            ([direction.dot(start), direction.cross(start), direction.cross(end)], radius)
        }
        _ => return support_of_hull(convex, direction, origin),
    };
    let [reach, from, to] = core;
    Support { reach: reach + radius, from, to, is_round: radius > 0.0 }
}

/// The `reach`, `from` and `to` of a segment, given how far its ends lie along and across a direction.
#[inline]
fn of_segment([a, b]: [f64; 2], [a_across, b_across]: [f64; 2]) -> [f64; 3] {
    let first = if a >= b - EPSILON { a_across } else { b_across };
    let second = if b >= a - EPSILON { b_across } else { a_across };
    [max(a, b), min(first, second), max(first, second)]
}

pub(super) fn support_of_hull(convex: &Convex, direction: Vec2, origin: Vec2) -> Support {
    let mut buffer = Default::default();
    let hull = Hull::of(convex, &mut buffer);
    let local = hull.pose.rotation.inverse().apply(direction);
    let offset = hull.pose.position - origin;
    let points = || hull.vertices.iter().map(|vertex| vertex.point);
    let reach = points().fold(f64::NEG_INFINITY, |reach, point| max(reach, point.dot(local)));
    let (mut from, mut to) = (f64::INFINITY, f64::NEG_INFINITY);
    for point in points() {
        let (along, is_near) = (local.cross(point), point.dot(local) >= reach - EPSILON);
        let penalty = std::hint::select_unpredictable(is_near, 0_u64, f64::INFINITY.to_bits());
        (from, to) =
            (min(from, along + f64::from_bits(penalty)), max(to, along - f64::from_bits(penalty)));
    }
    let shift = direction.cross(offset);
    Support {
        reach: reach + offset.dot(direction) + hull.radius,
        from: from + shift,
        to: to + shift,
        is_round: hull.radius > 0.0,
    }
}

/// The middle of where `a` meets `b` across `normal`, on the surface of `b`.
#[inline]
pub(super) fn touch_point(a: &Convex, b: &Convex, normal: Vec2) -> Vec2 {
    touch_point_at(a, Pose::UNMOVED.position, b, normal)
}

/// [`touch_point`] with `a` shifted to `position`.
#[cfg_attr(not(carom_small), inline(always))]
pub(super) fn touch_point_at(a: &Convex, position: Vec2, b: &Convex, normal: Vec2) -> Vec2 {
    let of_circle = |center: Vec2, radius: f64| match b {
        Convex::Box(b) if radius > EPSILON => b.nearest_point(center + position),
        _ => center + position - normal * radius,
    };
    match (a, b) {
        (_, &Convex::Circle { center, radius }) => center + normal * radius,
        (Convex::Box(a), Convex::Box(b)) => {
            b.nearest_point(a.translated(position).intersection(b).center())
        }
        (&Convex::Circle { center, radius }, _) => of_circle(center, radius),
        (&Convex::Capsule { a, b, radius }, _) if (b - a).dot(normal).abs() > EPSILON => {
            of_circle(if (b - a).dot(normal) < 0.0 { b } else { a }, radius)
        }
        (Convex::Box(a), _)
            if min(a.size().x * normal.x.abs(), a.size().y * normal.y.abs()) > EPSILON =>
        {
            let x = if normal.x < 0.0 { a.max.x } else { a.min.x };
            Vec2::new(x, if normal.y < 0.0 { a.max.y } else { a.min.y }) + position
        }
        _ => touch_point_of_hulls(&a.translated(position), b, normal),
    }
}

pub(super) fn touch_point_of_hulls(a: &Convex, b: &Convex, normal: Vec2) -> Vec2 {
    let origin = anchor(b);
    let (on_a, on_b) = (support(a, -normal, origin), support(b, normal, origin));
    let along = (max(-on_a.to, on_b.from) + min(-on_a.from, on_b.to)) * 0.5;
    origin + normal * on_b.reach + normal.perp() * along
}

/// Some point near the piece.
fn anchor(convex: &Convex) -> Vec2 {
    match *convex {
        Convex::Box(bounds) => bounds.min,
        Convex::Circle { center: point, .. } | Convex::Capsule { a: point, .. } => point,
        Convex::TurnedBox { pose, .. } | Convex::Hull { pose, .. } => pose.position,
    }
}
