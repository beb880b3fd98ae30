//! The cast of any two convex pieces, over every face of their Minkowski difference.

use std::ops::ControlFlow;

use super::approach::ApproachedFace;
use super::circle::{arriving, cast_at_circle, enter_circle, touching};
use crate::math::{EPSILON, Vec2, max, min};
use crate::narrow::convex_results::{Cast, Feature};
use crate::narrow::minkowski::{Face, MinkowskiDifference};
use crate::narrow::separation::of_difference;
use crate::narrow::tolerances::{NOISE, SAME_FACE, SLOP, parallel_limit};
use crate::shape::Convex;

#[inline(never)]
pub(in crate::narrow) fn cast_at_difference(a: &Convex, delta: Vec2, b: &Convex) -> Option<Cast> {
    MinkowskiDifference::with(a, b, |difference| match difference.single_vertex() {
        Some(center) => cast_at_circle(center, difference.radius, delta),
        None if difference.radius > 0.0 => cast_at_rounded(difference, delta),
        None => cast_at_sharp(difference, delta),
    })
}

/// Visits each face with its approach, unless the move is found to miss. Gives whether the move's
/// line passes through the difference.
#[inline]
fn scan(
    difference: &MinkowskiDifference,
    delta: Vec2,
    mut visit: impl FnMut(&Face, ApproachedFace),
) -> Option<bool> {
    let parallel = parallel_limit(delta);
    let (mut left, mut right) = (f64::NEG_INFINITY, f64::NEG_INFINITY);
    let flow = difference.try_faces(|face| {
        let gap = face.gap() - difference.radius;
        let approach =
            ApproachedFace { gap, closing: -face.normal.dot(delta), normal: face.normal };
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

#[inline]
fn cast_at_sharp(difference: &MinkowskiDifference, delta: Vec2) -> Option<Cast> {
    let none = (f64::NEG_INFINITY, ApproachedFace::NONE);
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

#[inline]
fn cast_at_corner(first: &mut (f64, Vec2), corner: Vec2, radius: f64, direction: Vec2) {
    if let Some(entry) = enter_circle(corner, radius, direction).filter(|entry| entry.0 < first.0) {
        *first = entry;
    }
}
