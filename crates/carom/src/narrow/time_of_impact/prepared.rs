//! Configuration-space obstacles: a mover and a piece, prepared for many casts within a small region.
//!
//! One move casts the same shape against the same few pieces several times. So the Minkowski
//! difference of each pair is built once, and only its faces that come near the region are kept:
//! usually one or two. Each cast then clips a ray against those.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::aabb::{cast_at_rounded_box, cast_boxes};
use super::approach::{Approach, Undecided};
use super::circle::cast_at_vertex;
use crate::math::{Aabb, EPSILON, Vec2, max, min};
use crate::narrow::convex_results::{Cast, Feature};
use crate::narrow::minkowski::{Face, MinkowskiDifference};
use crate::narrow::tolerances::{CORNER_REACH, NOISE, SLOP, parallel_limit};
use crate::shape::Convex;

/// A face further than this from every position in the region decides no cast.
const FACE_MARGIN: f64 = 16.0 * EPSILON;
/// Between faces whose normals have a greater dot product, rounding could pick the wrong one.
const NEARLY_PARALLEL: f64 = 1.0 - 1e-7;

/// The kept faces of all the pieces around one mover, relative to its origin.
pub(crate) type FaceList = SmallVec<[Face; 16]>;

/// How casts against one piece are answered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Prepared {
    /// The mover cannot reach it from within the region.
    OutOfReach,
    /// It and the mover are AABBs.
    Boxes,
    /// It is an AABB, and the mover a circle or an axis-aligned capsule.
    RoundedBox,
    /// By this range of the [`FaceList`], inflated by `radius`.
    Faces { first: u16, end: u16, radius: f64 },
    /// By the general cast.
    Unprepared,
}

/// A convex mover with an area, whose position stays within a region.
pub(crate) struct PreparedMover<'a> {
    /// At (0, 0).
    pub convex: Convex<'a>,
    /// How an AABB is answered, and for that the mover as a box and a radius.
    against_box: Prepared,
    core: Aabb,
    radius: f64,
    /// Whole numbers near the region. Faces are relative to them, which keeps their precision.
    origin: Vec2,
    /// The region, relative to `origin`.
    center: Vec2,
    half_size: Vec2,
}

impl<'a> PreparedMover<'a> {
    #[inline]
    pub fn new(convex: Convex<'a>) -> Self {
        let (against_box, (core, radius)) = match (convex, convex.as_rounded_box()) {
            (Convex::Box(core), _) => (Prepared::Boxes, (core, 0.0)),
            (_, Some(rounded)) if rounded.1 > EPSILON => (Prepared::RoundedBox, rounded),
            _ => (Prepared::Unprepared, Default::default()),
        };
        Self {
            convex,
            against_box,
            core,
            radius,
            origin: Vec2::ZERO,
            center: Vec2::ZERO,
            half_size: Vec2::ZERO,
        }
    }

    /// Sets the region, before any piece is prepared.
    #[inline]
    pub fn confine_to(&mut self, positions: &Aabb) {
        // Adding this rounds a coordinate to a whole number.
        const ROUNDER: Vec2 = Vec2::new((3_u64 << 51) as f64, (3_u64 << 51) as f64);
        self.origin = positions.center() + ROUNDER - ROUNDER;
        (self.center, self.half_size) = (positions.center() - self.origin, positions.size() * 0.5);
    }

    /// Prepares `piece`, and adds its faces to `faces`.
    #[inline]
    pub fn prepare(&self, piece: &Convex, faces: &mut FaceList) -> Prepared {
        match piece {
            Convex::Box(_) if self.against_box != Prepared::Unprepared => self.against_box,
            _ => self.prepare_faces(piece, faces),
        }
    }

    fn prepare_faces(&self, piece: &Convex, faces: &mut FaceList) -> Prepared {
        let first = faces.len();
        let local = piece.translated(-self.origin);
        let (flow, radius) = MinkowskiDifference::with(&self.convex, &local, |difference| {
            let flow = difference.try_faces(|face| {
                let Vec2 { x, y } = face.normal;
                let spread = x.abs() * self.half_size.x + y.abs() * self.half_size.y + FACE_MARGIN;
                let gap = face.normal.dot(self.center - face.start);
                if gap - difference.radius > spread {
                    return ControlFlow::Break(());
                }
                // Parallel edges of the two hulls give one face in two parts.
                if gap > -spread {
                    match faces[first..].last_mut() {
                        Some(last) if last.normal == face.normal => last.end = face.end,
                        _ => faces.push(*face),
                    }
                }
                ControlFlow::Continue(())
            });
            (flow, difference.radius)
        });
        let kept = &faces[first..];
        let is_distinct = |a: &Face, b: &Face| a.normal.dot(b.normal) < NEARLY_PARALLEL;
        let are_distinct = match kept {
            [] => false,
            [_] => true,
            [head, .., tail] => {
                is_distinct(head, tail)
                    && kept.windows(2).all(|pair| is_distinct(&pair[0], &pair[1]))
            }
        };
        let is_usable = are_distinct && (radius == 0.0 || radius > EPSILON);
        if flow.is_continue()
            && is_usable
            && let Ok(end) = u16::try_from(faces.len())
        {
            return Prepared::Faces { first: first as u16, end, radius };
        }
        faces.truncate(first);
        if flow.is_break() { Prepared::OutOfReach } else { Prepared::Unprepared }
    }

    /// The time of impact on a prepared piece that has these `bounds`.
    #[inline]
    pub fn cast(
        &self,
        (from, delta): (Vec2, Vec2),
        (prepared, bounds): (&Prepared, &Aabb),
        faces: &[Face],
    ) -> Result<Option<Cast>, Undecided> {
        match *prepared {
            Prepared::OutOfReach => Ok(None),
            Prepared::Boxes => Ok(cast_boxes(&self.core.translated(from), delta, bounds)),
            Prepared::RoundedBox => {
                let core = bounds.minkowski_difference(&self.core.translated(from));
                cast_at_rounded_box(&core, self.radius, delta)
            }
            Prepared::Faces { first, end, radius } => {
                cast_at_faces(&faces[first.into()..end.into()], radius, from - self.origin, delta)
            }
            Prepared::Unprepared => Err(Undecided),
        }
    }

    /// Whether the mover at `position` is certain not to overlap a prepared piece.
    #[inline]
    pub fn is_clear(
        &self,
        position: Vec2,
        (prepared, bounds): (&Prepared, &Aabb),
        faces: &[Face],
    ) -> bool {
        let is_beyond =
            |offset: Vec2, radius: f64| offset.dot(offset) >= (radius - SLOP) * (radius - SLOP);
        match *prepared {
            Prepared::OutOfReach => true,
            Prepared::Boxes => self.core.translated(position).depth_in(bounds) <= EPSILON,
            Prepared::RoundedBox => {
                let core = bounds.minkowski_difference(&self.core.translated(position));
                is_beyond(core.nearest_point(Vec2::ZERO), self.radius)
            }
            Prepared::Faces { first, end, radius } => {
                let (faces, point) = (&faces[first.into()..end.into()], position - self.origin);
                let gap = |face: &Face| face.normal.dot(point - face.start);
                let (face, gap) = greatest(faces, gap);
                gap - radius >= -SLOP || {
                    let (beyond, vertex) = face.translated(-point).overshoot();
                    (radius > 0.0) & (gap > 0.0) & (beyond > 0.0) & is_beyond(vertex, radius)
                }
            }
            Prepared::Unprepared => false,
        }
    }
}

/// The face with the greatest `key`, and that key. There is at least one face.
#[inline]
fn greatest(faces: &[Face], mut key: impl FnMut(&Face) -> f64) -> (&Face, f64) {
    let mut best = (&faces[0], f64::NEG_INFINITY);
    for face in faces {
        let key = key(face);
        best = (std::hint::select_unpredictable(key > best.1, face, best.0), max(key, best.1));
    }
    best
}

/// A ray against the faces of a difference that are near it.
#[inline]
fn cast_at_faces(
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
    let (parallel, mut is_separated) = (parallel_limit(delta), false);
    let (last, entry) = greatest(faces, |face| {
        let approach = approach(face);
        is_separated |= approach.separates(parallel);
        min(approach.gap, 0.0) + max(approach.gap, 0.0) / max(approach.closing, f64::MIN_POSITIVE)
    });
    if is_separated {
        return Ok(None);
    } else if entry > 1.0 + NOISE {
        return Err(Undecided);
    }
    let (fraction, face, hit) = (max(entry, 0.0), last.translated(-from), approach(last));
    if radius > 0.0 {
        let along = face.normal.perp();
        let before = (face.start - delta * fraction).dot(along);
        if max(before, (delta * fraction - face.end).dot(along)) > NOISE && hit.gap + radius > 0.0 {
            return cast_at_vertex(if before > 0.0 { face.start } else { face.end }, radius, delta);
        }
    }
    if entry < -EPSILON {
        return Ok(Some(Cast::INSIDE));
    }
    let is_at_corner = |other: &Face| {
        let Approach { gap, closing, .. } = approach(other);
        !std::ptr::eq(other, last) & (gap - closing * fraction >= -CORNER_REACH)
    };
    // The line passes deep enough if this face alone reaches far enough to both sides of it.
    let (clearance, least) = (min(delta.cross(face.start), -delta.cross(face.end)), SLOP - radius);
    let is_crossed = clearance * clearance.abs() > least * least.abs() * delta.dot(delta);
    if !is_crossed | (hit.closing <= parallel) || (radius == 0.0 && faces.iter().any(is_at_corner))
    {
        return Err(Undecided);
    }
    let (normal, sunk) = (hit.normal.without_negative_zero(), max(-entry, 0.0));
    Ok(Some(Cast { fraction: min(fraction, 1.0), normal, feature: Feature::Face, sunk }))
}
