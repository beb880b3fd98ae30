//! Signed distance of two convex pieces: the gap between them, or minus the penetration depth.
//!
//! It is the distance from the origin to the boundary of their Minkowski difference. Pairs of AABBs
//! and circles have shorter forms.

use std::ops::ControlFlow;

use super::NOISE;
use super::convex_results::Separation;
use super::minkowski::MinkowskiDifference;
use super::sat::{self, SatResult};
use crate::math::{Aabb, Vec2};
use crate::shape::Convex;

impl Separation {
    #[inline]
    fn rounded(self, radius: f64) -> Self {
        Self { distance: self.distance - radius, normal: self.normal.without_negative_zero() }
    }

    /// Of a point that lies at `offset` from another.
    #[inline]
    fn of_offset(offset: Vec2) -> Self {
        let distance = offset.length();
        // Below this the squares lose their precision, and any direction serves.
        let normal = if distance > 1e-150 { offset / distance } else { Vec2::UP };
        Self { distance, normal }
    }
}

/// The separation of two pieces, unless they are found to be further apart than `within`.
#[cfg_attr(not(carom_small), inline(always))]
pub(crate) fn separation_within(a: &Convex, b: &Convex, within: f64) -> Option<Separation> {
    match (core_box(a), core_box(b)) {
        (Some((a, a_radius)), Some((b, b_radius))) if a_radius > 0.0 && b_radius > 0.0 => {
            Some(Separation::of_offset(a.min - b.min).rounded(a_radius + b_radius))
        }
        (Some((a, a_radius)), Some((b, b_radius))) => {
            let radius = a_radius + b_radius;
            (-a.depth_in(&b) <= within + radius).then(|| of_boxes(&a, &b).rounded(radius))
        }
        _ => of_hulls(a, b, within),
    }
    .filter(|found| found.distance <= within)
}

#[inline(always)]
pub(crate) fn separation(a: &Convex, b: &Convex) -> Separation {
    let unknown = Separation { distance: f64::INFINITY, normal: Vec2::UP };
    separation_within(a, b, f64::INFINITY).unwrap_or(unknown)
}

/// A box or a circle as a box and a radius.
#[inline]
fn core_box(convex: &Convex) -> Option<(Aabb, f64)> {
    match *convex {
        Convex::Box(bounds) => Some((bounds, 0.0)),
        Convex::Circle { center, radius } => Some((Aabb::at(center), radius)),
        _ => None,
    }
}

#[inline]
fn of_boxes(a: &Aabb, b: &Aabb) -> Separation {
    let (before, after) = (b.min - a.max, a.min - b.max);
    let gap = before.max(after);
    let sign = |before: f64, after: f64| if before >= after { -1.0 } else { 1.0 };
    let side = Vec2::new(sign(before.x, after.x), sign(before.y, after.y));
    if gap.x > 0.0 && gap.y > 0.0 {
        Separation::of_offset(Vec2::new(gap.x * side.x, gap.y * side.y))
    } else if gap.x > gap.y {
        Separation { distance: gap.x, normal: Vec2::new(side.x, 0.0) }
    } else {
        Separation { distance: gap.y, normal: Vec2::new(0.0, side.y) }
    }
}

fn of_hulls(a: &Convex, b: &Convex, within: f64) -> Option<Separation> {
    if within <= 0.0 {
        match sat::separate(a, b, within, false) {
            SatResult::Unsupported => {}
            SatResult::Separated => return None,
            SatResult::Hit(found, _) => return Some(found),
        }
    }
    MinkowskiDifference::with(a, b, |difference| of_difference(difference, within))
}

#[inline]
pub(super) fn of_difference(difference: &MinkowskiDifference, within: f64) -> Option<Separation> {
    if let Some(corner) = difference.single_vertex() {
        return Some(Separation::of_offset(-corner).rounded(difference.radius));
    }
    let reach = within + difference.radius;
    let mut shallowest = Separation { distance: f64::NEG_INFINITY, normal: Vec2::UP };
    let (mut nearest, mut nearest_square) = (None, f64::INFINITY);
    let flow = difference.try_faces(|face| {
        let gap = face.gap();
        if gap > reach {
            return ControlFlow::Break(());
        }
        if gap > shallowest.distance {
            shallowest = Separation { distance: gap, normal: face.normal };
        }
        if gap >= -NOISE {
            let beyond = face.overshoot().0;
            let square = gap * gap + beyond * beyond;
            if square < nearest_square {
                (nearest, nearest_square) = (Some(*face), square);
            }
        }
        ControlFlow::Continue(())
    });
    flow.continue_value()?;
    let found = nearest.map_or(shallowest, |face| match face.overshoot() {
        (beyond, corner) if beyond > NOISE => Separation::of_offset(-corner),
        _ => Separation { distance: face.gap(), normal: face.normal },
    });
    Some(found.rounded(difference.radius))
}
