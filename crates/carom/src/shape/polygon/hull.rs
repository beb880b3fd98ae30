//! The exact orientation predicate, and convex hulls by Andrew's monotone chain.

use std::cmp::Ordering;

use crate::math::{Aabb, EPSILON, Vec2, clamp, min};
use crate::shape::ROUNDING;

/// Positive when `a`, `b`, `c` turn clockwise on the screen, and 0 only when they are in line.
#[inline]
pub(in crate::shape) fn side(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let [a, b, c] = [a, b, c].map(|Vec2 { x, y }| robust::Coord { x, y });
    robust::orient2d(a, b, c)
}

pub(in crate::shape) fn distance_to_segment(point: Vec2, a: Vec2, b: Vec2) -> f64 {
    let (along, offset) = (b - a, point - a);
    let squared = along.dot(along);
    let fraction = if squared > 0.0 { clamp(offset.dot(along) / squared, 0.0, 1.0) } else { 0.0 };
    (offset - along * fraction).length()
}

/// Each point of a ring with the next.
pub(in crate::shape) fn edges(ring: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Left to right, then top to bottom.
pub(super) fn order(a: &Vec2, b: &Vec2) -> Ordering {
    (a.x, a.y).partial_cmp(&(b.x, b.y)).unwrap_or(Ordering::Equal)
}

/// How far rounding may have moved any of these points.
pub(super) fn rounding_of(points: &[Vec2]) -> f64 {
    let bounds = Aabb::around(points.iter().copied());
    ROUNDING * bounds.max.max(-bounds.min).longer_side()
}

/// The corners of the convex hull, clockwise on the screen, with no three in line.
pub(in crate::shape) fn convex_hull(points: &[Vec2]) -> Vec<Vec2> {
    let mut sorted = points.to_vec();
    sorted.sort_by(order);
    sorted.dedup();
    if sorted.len() < 3 {
        return sorted;
    }
    let mut hull = Vec::with_capacity(sorted.len() + 1);
    for _half in 0..2 {
        let floor = hull.len();
        for &point in &sorted {
            while matches!(hull[floor..], [.., a, b] if side(a, b, point) <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        sorted.reverse();
    }
    hull
}

/// The hull of an outline that follows it once round, to within rounding. One that only rounding
/// gives a width is a segment.
pub(super) fn of_convex_outline(points: &[Vec2]) -> Option<Vec<Vec2>> {
    let hull = convex_hull(points);
    if hull.len() < 3 {
        return Some(hull);
    }
    let (count, tolerance) = (points.len(), rounding_of(points));
    let furthest = |from: Vec2| {
        let gap = |point: &&Vec2| (**point - from).longer_side();
        *hull.iter().max_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(&from)
    };
    let a = furthest(hull[0]);
    let (b, width) = (furthest(a), min(tolerance, EPSILON / 4.0));
    if hull.iter().all(|&point| distance_to_segment(point, a, b) <= width) {
        return Some(vec![a, b]);
    }
    let start = points.iter().position(|point| *point == hull[0])?;
    let follows = |stride: usize| {
        let (mut index, mut corner) = (start, 0);
        for _ in 0..count {
            index = (index + stride) % count;
            let (from, to) = (hull[corner % hull.len()], hull[(corner + 1) % hull.len()]);
            if points[index] == to {
                corner += 1;
            } else if distance_to_segment(points[index], from, to) > tolerance {
                return false;
            }
        }
        corner == hull.len()
    };
    (follows(1) || follows(count - 1)).then_some(hull)
}
