//! Time of impact (a shape cast) of two convex pieces under translation.
//!
//! `a` moving by `delta` hits `b` where a ray from the origin along `delta` enters their Minkowski
//! difference. For a sharp difference that is Cyrus-Beck clipping: the last face that the ray crosses
//! on its way in. A rounded one adds a circle at each vertex. AABBs and circles have shorter forms.

use std::ops::ControlFlow;

use super::convex_results::{Cast, Feature};
use super::minkowski::{Face, MinkowskiDifference};
use super::sat::{self, SatResult};
use super::separation::of_difference;
use super::tolerances::{CORNER_REACH, NOISE, SAME_FACE, SLOP, parallel_limit};
use crate::math::{Aabb, EPSILON, Vec2, clamp, max, min};
use crate::shape::Convex;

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
        _ => cast_hulls(a, delta, b),
    }
}

/// A face that the move approaches.
#[derive(Clone, Copy)]
struct Approach {
    gap: f64,
    /// How much of the gap the whole move closes.
    closing: f64,
    normal: Vec2,
}

impl Approach {
    const NONE: Self = Self { gap: f64::NEG_INFINITY, closing: 0.0, normal: Vec2::UP };

    /// Whether this face is a separating axis for the whole move.
    #[inline(always)]
    fn separates(&self, parallel: f64) -> bool {
        let leaves = (self.closing <= parallel) & (self.gap - max(self.closing, 0.0) >= -EPSILON);
        leaves | ((self.closing > 0.0) & (self.gap - self.closing > NOISE))
    }

    /// The fraction at which the move crosses this face or, if it starts behind it, the negative gap.
    #[inline(always)]
    fn entry(&self) -> f64 {
        if self.closing <= 0.0 {
            f64::NEG_INFINITY
        } else if self.gap > 0.0 {
            self.gap / self.closing
        } else {
            self.gap
        }
    }

    /// Whether a hit on this face at `fraction` is, within tolerance, on the `other` face too.
    #[inline(always)]
    fn shares_corner(&self, other: &Self, fraction: f64) -> bool {
        (other.closing > 0.0)
            & (other.gap - other.closing * fraction >= -CORNER_REACH)
            & (other.normal.dot(self.normal) < SAME_FACE)
    }

    /// The hit on the last face to be crossed, given the one before it.
    #[cfg_attr(not(carom_small), inline(always))]
    fn into_cast(self, entry: f64, runner_up: &Self) -> Cast {
        if entry < -EPSILON {
            return Cast::INSIDE;
        }
        let fraction = clamp(entry, 0.0, 1.0);
        let at_corner = self.shares_corner(runner_up, fraction);
        let other_normal = runner_up.normal.without_negative_zero();
        Cast {
            fraction,
            normal: self.normal.without_negative_zero(),
            feature: if at_corner { Feature::Corner(other_normal) } else { Feature::Face },
            sunk: max(-self.gap, 0.0),
        }
    }
}

/// [`cast`] for two AABBs, by the slab method.
#[cfg_attr(not(carom_small), inline(always))]
pub(crate) fn cast_boxes(a: &Aabb, delta: Vec2, b: &Aabb) -> Option<Cast> {
    // Measuring along the move picks the front faces with no branch to mispredict.
    let sign = Vec2::new(1_f64.copysign(delta.x), 1_f64.copysign(delta.y));
    let ahead = |offset: Vec2| Vec2::new(offset.x * sign.x, offset.y * sign.y);
    let (near, far) = (ahead(b.min - a.max), ahead(b.max - a.min));
    let (front, back) = (near.min(far), -near.max(far));
    let x = Approach { gap: front.x, closing: delta.x.abs(), normal: Vec2::new(-sign.x, 0.0) };
    let y = Approach { gap: front.y, closing: delta.y.abs(), normal: Vec2::new(0.0, -sign.y) };
    let parallel = parallel_limit(delta);
    // How far the two outermost corners lie on either side of the move's line, times its length.
    let clearance =
        min(-back.y * x.closing - front.x * y.closing, -back.x * y.closing - front.y * x.closing);
    let crosses = clearance * clearance.abs() > SLOP * SLOP * delta.dot(delta);
    let is_inside = max(front.x, front.y) < -EPSILON;
    let is_separated =
        (max(back.x, back.y) >= -EPSILON) | x.separates(parallel) | y.separates(parallel);
    if is_separated | !(crosses | is_inside) {
        return None;
    } else if is_inside {
        return Some(Cast::INSIDE);
    }
    let (entry_x, entry_y) = (x.entry(), y.entry());
    Some(if entry_x > entry_y { x.into_cast(entry_x, &y) } else { y.into_cast(entry_y, &x) })
}

/// A ray from the origin against a circle.
#[inline(always)]
fn cast_at_circle(center: Vec2, radius: f64, delta: Vec2) -> Option<Cast> {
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
#[inline(always)]
fn enter_circle(center: Vec2, radius: f64, direction: Vec2) -> Option<(f64, Vec2)> {
    let side = direction.cross(center);
    let half_chord_square = (radius - side) * (radius + side);
    (half_chord_square > 0.0).then(|| {
        let half_chord = half_chord_square.sqrt();
        let normal = -(direction * half_chord + direction.perp() * side) / radius;
        (center.dot(direction) - half_chord, normal)
    })
}

/// The hit of a move that begins on a rounded surface.
#[inline(always)]
fn touching(normal: Vec2, sunk: f64, feature: Feature, delta: Vec2) -> Option<Cast> {
    let presses = -normal.dot(delta) > parallel_limit(delta);
    presses.then_some(Cast { fraction: 0.0, normal, feature, sunk: max(sunk, 0.0) })
}

/// The hit of a move whose line meets a rounded surface at `fraction`, which may be beyond its end.
#[inline(always)]
fn arriving(fraction: f64, normal: Vec2, feature: Feature, delta: Vec2) -> Option<Cast> {
    ((1.0 - fraction) * normal.dot(delta) <= NOISE).then(|| Cast {
        fraction: clamp(fraction, 0.0, 1.0),
        normal: normal.without_negative_zero(),
        feature,
        sunk: 0.0,
    })
}

fn cast_hulls(a: &Convex, delta: Vec2, b: &Convex) -> Option<Cast> {
    match sat::cast(a, delta, b, false) {
        SatResult::Unsupported => cast_at_difference(a, delta, b),
        SatResult::Separated => None,
        SatResult::Hit(found, _) => Some(found),
    }
}

#[inline(never)]
pub(super) fn cast_at_difference(a: &Convex, delta: Vec2, b: &Convex) -> Option<Cast> {
    MinkowskiDifference::with(a, b, |difference| match difference.single_vertex() {
        Some(center) => cast_at_circle(center, difference.radius, delta),
        None if difference.radius > 0.0 => cast_at_rounded(difference, delta),
        None => cast_at_sharp(difference, delta),
    })
}

/// Visits each face with its approach, unless the move is found to miss. Gives whether the move's
/// line passes through the difference.
#[inline(always)]
fn scan(
    difference: &MinkowskiDifference,
    delta: Vec2,
    mut visit: impl FnMut(&Face, Approach),
) -> Option<bool> {
    let parallel = parallel_limit(delta);
    let (mut left, mut right) = (f64::NEG_INFINITY, f64::NEG_INFINITY);
    let flow = difference.try_faces(|face| {
        let gap = face.gap() - difference.radius;
        let approach = Approach { gap, closing: -face.normal.dot(delta), normal: face.normal };
        if approach.separates(parallel) {
            return ControlFlow::Break(());
        }
        let side = delta.cross(face.start);
        (left, right) = (max(left, -side), max(right, side));
        visit(face, approach);
        ControlFlow::Continue(())
    });
    flow.continue_value()?;
    Some(min(left, right) > (SLOP - difference.radius) * delta.length())
}

#[inline(always)]
fn cast_at_sharp(difference: &MinkowskiDifference, delta: Vec2) -> Option<Cast> {
    let none = (f64::NEG_INFINITY, Approach::NONE);
    let (mut last, mut runner_up) = (none, none);
    let crosses = scan(difference, delta, |_, approach| {
        let entry = approach.entry();
        // Two hulls with parallel edges give one face in two parts.
        let is_same_face = approach.normal.dot(last.1.normal) >= SAME_FACE;
        if entry > last.0 {
            runner_up = if is_same_face { runner_up } else { last };
            last = (entry, approach);
        } else if entry > runner_up.0 && !is_same_face {
            runner_up = (entry, approach);
        }
    })?;
    let found = last.1.into_cast(last.0, &runner_up.1);
    (crosses || found.feature == Feature::Inside).then_some(found)
}

fn cast_at_rounded(difference: &MinkowskiDifference, delta: Vec2) -> Option<Cast> {
    let radius = difference.radius;
    let length = delta.length();
    let direction = if length > 0.0 { delta / length } else { Vec2::ZERO };
    let mut on_face: Option<(f64, Vec2)> = None;
    let mut on_arc = (f64::INFINITY, Vec2::UP);
    let crosses = scan(difference, delta, |face, approach| {
        if approach.closing <= 0.0 {
            return cast_at_corner(&mut on_arc, face.start, radius, direction);
        }
        let (start, end) = (face.start + face.normal * radius, face.end + face.normal * radius);
        if direction.cross(start) >= -NOISE && direction.cross(end) <= NOISE {
            // A move almost along the face can cross its line well before it comes to the face.
            let abreast = min(direction.dot(start), direction.dot(end));
            let crossing = approach.gap / approach.closing;
            let fraction =
                if abreast > crossing * length + NOISE { abreast / length } else { crossing };
            if on_face.is_none_or(|(latest, _)| fraction > latest) {
                on_face = Some((fraction, face.normal));
            }
        }
        cast_at_corner(&mut on_arc, face.start, radius, direction);
    })?;
    let (fraction, normal, feature) = match on_face {
        Some((fraction, normal)) => (fraction, normal, Feature::Face),
        None => (on_arc.0 / length, on_arc.1, Feature::Arc),
    };
    if fraction > 0.0 && fraction.is_finite() {
        return if crosses { arriving(fraction, normal, feature, delta) } else { None };
    }
    let start = of_difference(difference, NOISE).filter(|start| start.distance <= NOISE)?;
    if start.distance < -EPSILON {
        return Some(Cast::INSIDE);
    }
    let mut feature = Feature::Arc;
    difference.faces(|face| {
        if face.normal == start.normal && face.overshoot().0 <= NOISE {
            feature = Feature::Face;
        }
    });
    if crosses { touching(start.normal, -start.distance, feature, delta) } else { None }
}

#[inline(always)]
fn cast_at_corner(first: &mut (f64, Vec2), corner: Vec2, radius: f64, direction: Vec2) {
    if let Some(entry) = enter_circle(corner, radius, direction).filter(|entry| entry.0 < first.0) {
        *first = entry;
    }
}
