//! The part of a Minkowski difference that lies near a small region, and rays against it.
//!
//! As in the separating-axis test (SAT), each edge of either hull gives a face, placed by the other
//! hull's support vertex. A face that the whole region lies behind cannot stop a ray within it, so
//! usually only one or two are kept.

use smallvec::SmallVec;

use super::approach::{Approach, Undecided};
use super::circle::cast_at_vertex;
use crate::math::{EPSILON, Vec2, max, min};
use crate::narrow::convex_results::{Cast, Feature};
use crate::narrow::minkowski::Face;
use crate::narrow::tolerances::{CORNER_REACH, NOISE, SLOP, parallel_limit};
use crate::shape::Vertex;

/// A face further than this from every position in the region decides no cast.
const FACE_MARGIN: f64 = 16.0 * EPSILON;
/// Between faces whose normals have a greater dot product, rounding could pick the wrong one.
const NEARLY_PARALLEL: f64 = 1.0 - 1e-7;

/// The kept faces of all the pieces around one mover.
pub(crate) type FaceList = SmallVec<[Face; 16]>;

/// A box of positions.
#[derive(Clone, Copy, Default)]
pub(super) struct Region {
    pub center: Vec2,
    pub half_size: Vec2,
}

impl Region {
    /// Adds the nearby faces of the Minkowski sum of two hulls, of which `piece` is shifted by
    /// `offset`. Returns `false` if a face separates the region from the sum inflated by `radius`.
    #[inline]
    pub fn add_faces(
        &self,
        (piece, offset): (&[Vertex], Vec2),
        mover: &[Vertex],
        radius: f64,
        faces: &mut FaceList,
    ) -> bool {
        let center = self.center - offset;
        for (own, other, is_piece) in [(piece, mover, true), (mover, piece, false)] {
            // A single vertex has no edges.
            let edges = if own.len() > 1 { own } else { &[] };
            for (at, &Vertex { point, normal }) in edges.iter().enumerate() {
                let along = |vertex: &Vertex| vertex.point.dot(normal);
                let reach =
                    other.iter().fold(f64::NEG_INFINITY, |reach, vertex| max(along(vertex), reach));
                let gap = normal.dot(center - point) - reach;
                let spread = normal.x.abs() * self.half_size.x
                    + normal.y.abs() * self.half_size.y
                    + FACE_MARGIN;
                if gap <= -spread {
                    continue;
                } else if gap - radius > spread {
                    return false;
                }
                // Parallel edges of the two hulls make one face.
                let ends = match other.iter().position(|vertex| vertex.normal == normal) {
                    Some(_) if !is_piece => continue,
                    Some(edge) => [other[edge].point, next_point(other, edge)],
                    None => {
                        [other
                            .iter()
                            .find(|vertex| along(vertex) == reach)
                            .unwrap_or(&other[0])
                            .point; 2]
                    }
                };
                let own_ends = [point, next_point(own, at)];
                let (of_piece, of_mover) =
                    if is_piece { (own_ends, ends) } else { (ends, own_ends) };
                let [start, end] = [0, 1].map(|end| of_piece[end] + offset + of_mover[end]);
                faces.push(Face { start, end, normal });
            }
        }
        true
    }
}

#[inline]
fn next_point(hull: &[Vertex], at: usize) -> Vec2 {
    hull.get(at + 1).unwrap_or(&hull[0]).point
}

/// Whether there are faces, and they differ enough for [`cast_at_faces`] to tell them apart.
#[inline]
pub(super) fn are_distinct(faces: &[Face]) -> bool {
    let differs = |(at, face): (usize, &Face)| {
        faces[..at].iter().all(|earlier| earlier.normal.dot(face.normal) < NEARLY_PARALLEL)
    };
    !faces.is_empty() && faces.iter().enumerate().skip(1).all(differs)
}

/// A lower bound on the distance from `point` to the sum that has these faces, without its radius.
/// It is exact unless the point is inside the sum, or `is_round` is false and a vertex is nearest.
#[inline]
pub(super) fn distance_to_faces(faces: &[Face], point: Vec2, is_round: bool) -> f64 {
    let (mut nearest, mut gap) = (&faces[0], f64::NEG_INFINITY);
    for face in faces {
        let own = face.normal.dot(point - face.start);
        (nearest, gap) = (std::hint::select_unpredictable(own > gap, face, nearest), max(own, gap));
    }
    if !is_round || gap <= 0.0 {
        return gap;
    }
    let beyond = nearest.translated(-point).overshoot().0;
    (gap * gap + beyond * beyond).sqrt()
}

/// A ray against the nearby faces of a sum that is inflated by `radius`.
///
/// The ray enters the sharp polygon around it by the last face that it crosses. It does so either
/// abreast of that face, which it then hits, or beside a vertex.
#[inline]
pub(super) fn cast_at_faces(
    faces: &[Face],
    radius: f64,
    from: Vec2,
    delta: Vec2,
) -> Result<Option<Cast>, Undecided> {
    let approach = |face: &Face| Approach {
        gap: face.normal.dot(from - face.start) - radius,
        closing: -face.normal.dot(delta),
        normal: face.normal,
    };
    let parallel = parallel_limit(delta);
    let (mut last, mut entry) = (&faces[0], f64::NEG_INFINITY);
    for face in faces {
        let own = approach(face);
        if own.separates(parallel) {
            return Ok(None);
        }
        let own = min(own.gap, 0.0) + max(own.gap, 0.0) / max(own.closing, f64::MIN_POSITIVE);
        (last, entry) = (std::hint::select_unpredictable(own > entry, face, last), max(own, entry));
    }
    if entry > 1.0 + NOISE {
        return Err(Undecided);
    }
    let (fraction, hit) = (max(entry, 0.0), approach(last));
    let (start, end) = (last.start - from, last.end - from);
    if radius > 0.0 {
        let arrival = hit.normal.cross(delta) * fraction;
        let before = hit.normal.cross(start) - arrival;
        if max(before, arrival - hit.normal.cross(end)) > NOISE {
            let vertex = if before > 0.0 { start } else { end };
            let is_outside_core = hit.gap + radius > 0.0;
            return if is_outside_core {
                cast_at_vertex(vertex, radius, delta)
            } else {
                Err(Undecided)
            };
        }
    }
    if entry < -EPSILON {
        return Ok(Some(Cast::INSIDE));
    }
    let is_at_corner = |other: &Face| {
        !std::ptr::eq(other, last) && {
            let Approach { gap, closing, .. } = approach(other);
            gap - closing * fraction >= -CORNER_REACH
        }
    };
    // The line passes deep enough if this face alone reaches far enough to both sides of it.
    let (clearance, least) = (min(delta.cross(start), -delta.cross(end)), SLOP - radius);
    let is_crossed = clearance * clearance.abs() > least * least.abs() * delta.dot(delta);
    if !is_crossed || hit.closing <= parallel || (radius == 0.0 && faces.iter().any(is_at_corner)) {
        return Err(Undecided);
    }
    let (normal, sunk) = (hit.normal.without_negative_zero(), max(-entry, 0.0));
    Ok(Some(Cast { fraction: min(fraction, 1.0), normal, feature: Feature::Face, sunk }))
}
