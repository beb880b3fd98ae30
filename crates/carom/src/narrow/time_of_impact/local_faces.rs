//! The part of a Minkowski difference that lies near a small region, and rays against it.
//!
//! The faces come from merging the two hulls' edges in order of angle (rotating calipers). One that the
//! whole region lies behind cannot stop a ray within it, so usually only one or two are kept.

use smallvec::SmallVec;

use super::approach::{ApproachedFace, Undecided, is_crossed};
use super::circle::cast_at_vertex;
use crate::math::{Aabb, EPSILON, Vec2, max, min};
use crate::narrow::convex_results::{Cast, Feature};
use crate::narrow::minkowski::Face;
use crate::narrow::tolerances::{CORNER_REACH, NOISE, parallel_limit};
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
    /// Adds the nearby faces of `piece`, shifted by `offset`, minus `mover`. Returns `false` if one
    /// separates the region from that difference inflated by `radius`.
    #[inline]
    pub fn add_faces(
        &self,
        (piece, offset): (&[Vertex], Vec2),
        mover: &[Vertex],
        radius: f64,
        faces: &mut FaceList,
    ) -> bool {
        // A single vertex has no edges.
        let edge_count = |hull: &[Vertex]| if hull.len() > 1 { hull.len() } else { 0 };
        let after = |hull: &[Vertex], at: usize| if at + 1 < hull.len() { at + 1 } else { 0 };
        let (mut piece_left, mut mover_left) = (edge_count(piece), edge_count(mover));
        let (mut i, mut j) = (0, support_index(mover, -piece[0].normal));
        let mut start = piece[0].point + offset - mover[j].point;
        while piece_left + mover_left > 0 {
            let (own, other) = (piece[i].normal, mover[j].normal);
            let turn = other.cross(own);
            // Parallel edges of the two hulls make one face.
            let takes_piece = piece_left > 0 && (mover_left == 0 || turn >= 0.0);
            let takes_mover = mover_left > 0 && (!takes_piece || turn == 0.0);
            let normal = if takes_piece { own } else { -other };
            if takes_piece {
                (i, piece_left) = (after(piece, i), piece_left - 1);
            }
            if takes_mover {
                (j, mover_left) = (after(mover, j), mover_left - 1);
            }
            let end = piece[i].point + offset - mover[j].point;
            let gap = normal.dot(self.center - start);
            let spread =
                normal.x.abs() * self.half_size.x + normal.y.abs() * self.half_size.y + FACE_MARGIN;
            if gap > -spread {
                if gap - radius > spread {
                    return false;
                }
                faces.push(Face { start, end, normal });
            }
            start = end;
        }
        true
    }

    /// [`add_faces`](Self::add_faces) for a mover that is the box `core`, whose support vertices and
    /// faces need no search. `bounds` are those of the shifted `piece`, which has an area.
    #[inline]
    pub fn add_faces_for_box(
        &self,
        (piece, offset, bounds): (&[Vertex], Vec2, &Aabb),
        core: &Aabb,
        radius: f64,
        faces: &mut FaceList,
    ) -> bool {
        let (center, half_core) = (self.center + core.center() - offset, core.size() * 0.5);
        let face = |start: Vec2, end: Vec2, normal: Vec2| {
            // Along an axis, the box has a whole side against the edge: one corner for each end.
            let corner = |toward: Vec2| {
                let x = if normal.x == 0.0 { toward.x } else { normal.x };
                let y = if normal.y == 0.0 { toward.y } else { normal.y };
                Vec2::new(
                    if x > 0.0 { core.min.x } else { core.max.x },
                    if y > 0.0 { core.min.y } else { core.max.y },
                )
            };
            let along = normal.perp();
            Face {
                start: start + offset - corner(-along),
                end: end + offset - corner(along),
                normal,
            }
        };
        for (at, &Vertex { point, normal }) in piece.iter().enumerate() {
            let unsigned = Vec2::new(normal.x.abs(), normal.y.abs());
            let gap = normal.dot(center - point) - unsigned.dot(half_core);
            let spread = unsigned.dot(self.half_size) + FACE_MARGIN;
            if gap > -spread {
                if gap - radius > spread {
                    return false;
                }
                faces.push(face(point, piece.get(at + 1).unwrap_or(&piece[0]).point, normal));
            }
        }
        let difference = bounds.minkowski_difference(core).translated(-self.center);
        let (before, after) = (difference.min + self.half_size, self.half_size - difference.max);
        let mut add_side = |normal: Vec2, gap: f64, length: f64| {
            if gap > -FACE_MARGIN && length > 0.0 {
                let vertex = &piece[support_index(piece, normal)];
                if vertex.normal != normal {
                    faces.push(face(vertex.point, vertex.point, normal));
                }
            }
        };
        add_side(Vec2::UP, before.y, half_core.x);
        add_side(Vec2::LEFT, before.x, half_core.y);
        add_side(Vec2::DOWN, after.y, half_core.x);
        add_side(Vec2::RIGHT, after.x, half_core.y);
        true
    }
}

/// The vertex that lies furthest along `direction`. If an edge faces that way, it is its first.
#[inline]
fn support_index(hull: &[Vertex], direction: Vec2) -> usize {
    let mut before = hull[hull.len() - 1].normal.cross(direction);
    for (at, Vertex { normal, .. }) in hull.iter().enumerate() {
        let turn = normal.cross(direction);
        if (before > 0.0 && turn < 0.0) || (turn == 0.0 && normal.dot(direction) > 0.0) {
            return at;
        }
        before = turn;
    }
    0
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
#[inline(never)]
pub(super) fn cast_at_faces(
    faces: &[Face],
    radius: f64,
    from: Vec2,
    delta: Vec2,
) -> Result<Option<Cast>, Undecided> {
    let approach = |face: &Face| ApproachedFace {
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
            if hit.gap + radius <= 0.0 {
                return Err(Undecided);
            }
            // A tangent misses if it passes every vertex, and so sinks into no face.
            return cast_at_vertex(vertex, radius, delta).or_else(|undecided| {
                let sides = faces
                    .iter()
                    .flat_map(|face| [face.start, face.end])
                    .map(|end| delta.cross(end - from));
                let (left, right) = sides.fold((f64::MIN, f64::MIN), |(left, right), side| {
                    (max(left, side), max(right, -side))
                });
                if is_crossed(min(left, right), radius, delta) { Err(undecided) } else { Ok(None) }
            });
        }
    }
    if entry < -EPSILON {
        return Ok(Some(Cast::INSIDE));
    }
    let is_at_corner = |other: &Face| {
        !std::ptr::eq(other, last) && {
            let ApproachedFace { gap, closing, .. } = approach(other);
            gap - closing * fraction >= -CORNER_REACH
        }
    };
    // The line passes deep enough if this face alone reaches far enough to both sides of it.
    let clearance = min(delta.cross(start), -delta.cross(end));
    if !is_crossed(clearance, radius, delta)
        || hit.closing <= parallel
        || (radius == 0.0 && faces.iter().any(is_at_corner))
    {
        return Err(Undecided);
    }
    let (normal, sunk) = (hit.normal.without_negative_zero(), max(-entry, 0.0));
    Ok(Some(Cast { fraction: min(fraction, 1.0), normal, feature: Feature::Face, sunk }))
}
