//! One actor's velocity: the nearest to a preferred one that satisfies some half-plane constraints.
//!
//! In two dimensions that is the preferred velocity, its projection on one boundary, or the crossing
//! of two. There are few constraints, so all of those are tried.

use crate::math::Vec2;
use crate::movement::{SlopeLimit, Surface, along};

/// A wedge that would eject an actor faster than this, against the root's speed, crushes it.
pub(super) const MAX_SPEED_RATIO: f64 = 4.0;

/// A surface that an actor touches, and must not enter.
#[derive(Clone, Copy)]
pub(super) struct HalfPlane {
    pub normal: Vec2,
    /// The surface's speed along its normal.
    pub speed: f64,
}

/// Whether `velocity` enters no plane. `scale` is the root's speed.
pub(super) fn is_allowed(velocity: Vec2, planes: &[HalfPlane], scale: f64) -> bool {
    let stays_out = |plane: &HalfPlane| velocity.dot(plane.normal) >= plane.speed - 1e-12 * scale;
    velocity.length() <= MAX_SPEED_RATIO * scale && planes.iter().all(stays_out)
}

/// The allowed velocity that is nearest to `preferred`, if there is one.
pub(super) fn nearest_allowed(
    preferred: Vec2,
    planes: &[HalfPlane],
    slope: Option<SlopeLimit>,
    scale: f64,
) -> Option<Vec2> {
    let allows = |velocity: &Vec2| is_allowed(*velocity, planes, scale);
    if allows(&preferred) {
        return Some(preferred);
    }
    // A floor that rises under a rider lifts it straight up, as gravity never moves it sideways.
    let lifted = |plane: &HalfPlane| {
        let slope = slope.filter(|slope| slope.surface(plane.normal) == Surface::Floor)?;
        let shortfall = plane.speed - preferred.dot(plane.normal);
        (plane.speed != 0.0 && shortfall > 0.0)
            .then(|| preferred + slope.up * (shortfall / plane.normal.dot(slope.up)))
    };
    if let Some(velocity) = planes.iter().filter_map(lifted).find(allows) {
        return Some(velocity);
    }
    let on_one =
        planes.iter().map(|plane| along(preferred, plane.normal) + plane.normal * plane.speed);
    let on_two = planes.iter().enumerate().flat_map(|(index, a)| {
        planes[..index].iter().map(move |b| {
            (a.normal * b.speed - b.normal * a.speed).perp() / a.normal.cross(b.normal)
        })
    });
    let distance = |velocity: &Vec2| (*velocity - preferred).length();
    on_one.chain(on_two).filter(allows).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// `velocity` without the slant into touched surfaces that rounding gives it, which would hit them
/// again.
pub(super) fn straighten(
    velocity: Vec2,
    mut normals: impl Iterator<Item = Vec2>,
    scale: f64,
) -> Vec2 {
    let rounding = 1e-11 * scale;
    if velocity.longer_side() <= rounding {
        return Vec2::ZERO;
    }
    let grazed = normals.find(|normal| velocity.dot(*normal).abs() <= rounding);
    grazed.map_or(velocity, |normal| along(velocity, normal))
}
