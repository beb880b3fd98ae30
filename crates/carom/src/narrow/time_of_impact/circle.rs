//! A ray against a circle: the cast of two round ends, or of one and a vertex.

use super::approach::Undecided;
use crate::math::{EPSILON, Vec2, clamp, max};
use crate::narrow::convex_results::{Cast, Feature};
use crate::narrow::tolerances::{NOISE, SLOP, parallel_limit};

/// A ray from the origin against a circle.
#[inline(always)]
pub(super) fn cast_at_circle(center: Vec2, radius: f64, delta: Vec2) -> Option<Cast> {
    let (core, square) = (radius - EPSILON, center.dot(center));
    if core > 0.0 && square < core * core {
        return Some(Cast::INSIDE);
    }
    let (side, length_square) = (delta.cross(center), delta.dot(delta));
    let clear = max(radius - SLOP, 0.0);
    if (center.dot(delta) <= 0.0) | (side * side >= clear * clear * length_square) {
        return None;
    }
    if square <= radius * radius {
        let normal = (-center).normalized()?;
        return touching(normal, radius - square.sqrt(), Feature::Arc, delta);
    }
    let length = length_square.sqrt();
    let (distance, normal) = enter_circle(center, radius, delta / length)?;
    arriving(distance / length, normal, Feature::Arc, delta)
}

/// How far along the unit `direction` a line through the origin enters a circle, and the normal there.
#[inline]
pub(super) fn enter_circle(center: Vec2, radius: f64, direction: Vec2) -> Option<(f64, Vec2)> {
    let side = direction.cross(center);
    let half_chord_square = (radius - side) * (radius + side);
    (half_chord_square > 0.0).then(|| {
        let half_chord = half_chord_square.sqrt();
        let normal = -(direction * half_chord + direction.perp() * side) / radius;
        (center.dot(direction) - half_chord, normal)
    })
}

/// The hit of a move that begins on a rounded surface.
#[inline]
pub(super) fn touching(normal: Vec2, sunk: f64, feature: Feature, delta: Vec2) -> Option<Cast> {
    let presses = -normal.dot(delta) > parallel_limit(delta);
    presses.then_some(Cast { fraction: 0.0, normal, feature, sunk: max(sunk, 0.0) })
}

/// The hit of a move whose line meets a rounded surface at `fraction`, which may be beyond its end.
#[inline]
pub(super) fn arriving(fraction: f64, normal: Vec2, feature: Feature, delta: Vec2) -> Option<Cast> {
    ((1.0 - fraction) * normal.dot(delta) <= NOISE).then(|| Cast {
        fraction: clamp(fraction, 0.0, 1.0),
        normal: normal.without_negative_zero(),
        feature,
        sunk: 0.0,
    })
}

/// A ray that comes to a rounded difference beside its vertex `center`. It hits the arc there or
/// misses altogether, unless it is a tangent: that may still sink into the face beyond.
#[inline]
pub(super) fn cast_at_vertex(
    center: Vec2,
    radius: f64,
    delta: Vec2,
) -> Result<Option<Cast>, Undecided> {
    let found = cast_at_circle(center, radius, delta);
    let (side, length_square) = (delta.cross(center), delta.dot(delta));
    let (inner, outer) = (radius - SLOP, radius + NOISE);
    let is_tangent = (center.dot(delta) > 0.0)
        & (side * side >= inner * inner * length_square)
        & (side * side <= outer * outer * length_square);
    if is_tangent & found.is_none() { Err(Undecided) } else { Ok(found) }
}
