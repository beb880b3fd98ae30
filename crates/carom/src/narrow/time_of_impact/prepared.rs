//! Configuration-space obstacles: a mover and a piece, prepared for many casts within a small region.
//!
//! One move casts the same shape against the same few pieces several times, so what those casts
//! share is worked out once: which closed form applies, or which faces of the Minkowski difference.

use smallvec::SmallVec;

use super::aabb::{cast_at_rounded_box, cast_boxes};
use super::approach::Undecided;
use super::local_faces::{FaceList, Region, are_distinct, cast_at_faces, distance_to_faces};
use crate::math::{Aabb, EPSILON, Pose, Vec2, max, min};
use crate::narrow::convex_results::Cast;
use crate::narrow::minkowski::{Face, Hull};
use crate::shape::{Convex, Vertex};

/// How casts against one piece are answered.
#[derive(Clone, Copy, Debug)]
enum CastMethod {
    /// It and the mover are AABBs.
    Boxes,
    /// It is an AABB, and the mover a circle or an axis-aligned capsule.
    RoundedBox,
    /// By this range of the [`FaceList`], inflated by `radius`.
    Faces {
        first: u16,
        end: u16,
        radius: f64,
    },
    General,
}

/// A piece as one mover meets it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PreparedPiece {
    pub bounds: Aabb,
    /// At the mover's start, the signed distance is at least this. It is infinite for a piece that
    /// cannot be reached from within the region.
    pub distance: f64,
    method: CastMethod,
}

impl PreparedPiece {
    /// A piece of which only the bounds are known, seen from a mover with the bounds `mover`.
    #[inline]
    pub fn by_bounds(bounds: Aabb, mover: &Aabb) -> Self {
        Self { bounds, distance: -mover.depth_in(&bounds), method: CastMethod::General }
    }
}

/// A convex mover with an area, whose position stays within a region.
pub(crate) struct PreparedMover<'s, 'a> {
    /// At (0, 0).
    pub convex: &'s Convex<'a>,
    /// How an AABB is answered.
    against_box: CastMethod,
    /// The mover as a box and a radius, or its bounds if it is no such shape.
    core: Aabb,
    radius: f64,
    start: Vec2,
    /// Whole numbers near the start. Faces are relative to them, which keeps their precision.
    origin: Vec2,
    region: Region,
}

impl<'s, 'a> PreparedMover<'s, 'a> {
    #[inline]
    pub fn new(convex: &'s Convex<'a>, start: Vec2, positions: &Aabb) -> Self {
        // Adding this rounds a coordinate to a whole number.
        const ROUNDER: Vec2 = Vec2::new((3_u64 << 51) as f64, (3_u64 << 51) as f64);
        let (against_box, (core, radius)) = match (convex, convex.as_rounded_box()) {
            (Convex::Box(core), _) => (CastMethod::Boxes, (*core, 0.0)),
            (_, Some(rounded)) if rounded.1 > EPSILON => (CastMethod::RoundedBox, rounded),
            _ => (CastMethod::General, (convex.bounds(), 0.0)),
        };
        let origin = start + ROUNDER - ROUNDER;
        let region =
            Region { center: positions.center() - origin, half_size: positions.size() * 0.5 };
        Self { convex, against_box, core, radius, start, origin, region }
    }

    /// Prepares a `piece` that has these `bounds`, and adds its faces to `faces`. Returns `None` if
    /// only the general cast will do.
    #[inline]
    pub fn prepare(
        &self,
        piece: &Convex,
        bounds: Aabb,
        faces: &mut FaceList,
    ) -> Option<PreparedPiece> {
        let gap = || {
            let core = bounds.minkowski_difference(&self.core.translated(self.start));
            core.min.max(-core.max)
        };
        let (method, distance) = match (piece, self.against_box) {
            (Convex::Box(_), CastMethod::Boxes) => (CastMethod::Boxes, max(gap().x, gap().y)),
            (Convex::Box(_), CastMethod::RoundedBox) => {
                (CastMethod::RoundedBox, gap().max(Vec2::ZERO).length() - self.radius)
            }
            // The general cast has a closed form for a circle too.
            (&Convex::Circle { center, radius }, CastMethod::Boxes | CastMethod::RoundedBox)
                if radius > EPSILON =>
            {
                let offset = self.core.translated(self.start).nearest_point(center) - center;
                (CastMethod::General, offset.length() - radius - self.radius)
            }
            _ => self.prepare_faces(piece, &bounds, faces)?,
        };
        Some(PreparedPiece { bounds, distance, method })
    }

    #[inline(never)]
    fn prepare_faces(
        &self,
        piece: &Convex,
        bounds: &Aabb,
        faces: &mut FaceList,
    ) -> Option<(CastMethod, f64)> {
        let first = faces.len();
        let (is_in_reach, radius) = match (piece, self.against_box) {
            (
                &Convex::Hull { vertices, pose, radius: 0.0 },
                CastMethod::Boxes | CastMethod::RoundedBox,
            ) if pose.rotation.is_identity() => {
                let piece =
                    (vertices, pose.position - self.origin, &bounds.translated(-self.origin));
                (self.region.add_faces_for_box(piece, &self.core, self.radius, faces), self.radius)
            }
            (Convex::Box(core), _) if min(core.size().x, core.size().y) > EPSILON => {
                self.add_faces_of_box(core, faces).unwrap_or_else(|| self.merge_hulls(piece, faces))
            }
            _ => self.merge_hulls(piece, faces),
        };
        let kept = &faces[first..];
        if is_in_reach
            && are_distinct(kept)
            && (radius == 0.0 || radius > EPSILON)
            && let Ok(end) = u16::try_from(faces.len())
        {
            let distance = distance_to_faces(kept, self.start - self.origin, radius > 0.0) - radius;
            return Some((CastMethod::Faces { first: first as u16, end, radius }, distance));
        }
        faces.truncate(first);
        (!is_in_reach).then_some((CastMethod::General, f64::INFINITY))
    }

    /// Adds the faces for a piece that is a box, if the mover is an unrotated, sharp polygon. They are
    /// the mirror image of those with the roles swapped.
    #[inline]
    fn add_faces_of_box(&self, piece: &Aabb, faces: &mut FaceList) -> Option<(bool, f64)> {
        let &Convex::Hull { vertices, pose, radius: 0.0 } = self.convex else { return None };
        if !pose.rotation.is_identity() {
            return None;
        }
        let (mirrored, first) =
            (Region { center: -self.region.center, ..self.region }, faces.len());
        let (own, core) = ((vertices, pose.position, &self.core), piece.translated(-self.origin));
        let is_in_reach = mirrored.add_faces_for_box(own, &core, 0.0, faces);
        for face in &mut faces[first..] {
            *face = Face { start: -face.start, end: -face.end, normal: -face.normal };
        }
        Some((is_in_reach, 0.0))
    }

    /// Adds the faces for any two hulls. Returns whether the piece is in reach, and the radius.
    #[inline(never)]
    fn merge_hulls(&self, piece: &Convex, faces: &mut FaceList) -> (bool, f64) {
        let (mut own_buffer, mut piece_buffer) = (SmallVec::new(), SmallVec::new());
        let (own, piece) = (
            unrotated_hull(self.convex, &mut own_buffer),
            unrotated_hull(piece, &mut piece_buffer),
        );
        let (offset, radius) =
            (piece.pose.position - self.origin - own.pose.position, own.radius + piece.radius);
        (self.region.add_faces((piece.vertices, offset), own.vertices, radius, faces), radius)
    }

    /// Out of line, like the other methods, so that a loop over pieces does not set up for all three.
    #[inline(never)]
    fn cast_box(&self, from: Vec2, delta: Vec2, bounds: &Aabb) -> Result<Option<Cast>, Undecided> {
        Ok(cast_boxes(&self.core.translated(from), delta, bounds))
    }

    #[inline(never)]
    fn cast_rounded_box(
        &self,
        from: Vec2,
        delta: Vec2,
        bounds: &Aabb,
    ) -> Result<Option<Cast>, Undecided> {
        let core = bounds.minkowski_difference(&self.core.translated(from));
        cast_at_rounded_box(&core, self.radius, delta)
    }

    /// The time of impact on a prepared piece, from a position in the region. A hit outside the
    /// region may be false, and one may be missed there.
    #[inline(always)]
    pub fn cast(
        &self,
        (from, delta): (Vec2, Vec2),
        piece: &PreparedPiece,
        faces: &[Face],
    ) -> Result<Option<Cast>, Undecided> {
        match piece.method {
            CastMethod::Boxes => self.cast_box(from, delta, &piece.bounds),
            CastMethod::RoundedBox => self.cast_rounded_box(from, delta, &piece.bounds),
            CastMethod::Faces { first, end, radius } => {
                cast_at_faces(&faces[first.into()..end.into()], radius, from - self.origin, delta)
            }
            CastMethod::General => Err(Undecided),
        }
    }
}

/// The hull of a piece with its rotation applied to the vertices, which `buffer` holds if need be.
#[inline(always)]
fn unrotated_hull<'b>(convex: &Convex<'b>, buffer: &'b mut SmallVec<[Vertex; 4]>) -> Hull<'b> {
    let (vertices, pose, radius) = match *convex {
        Convex::Hull { vertices, pose, radius } if pose.rotation.is_identity() => {
            return Hull { vertices, pose, radius };
        }
        Convex::Hull { vertices, pose, radius } => {
            buffer.extend_from_slice(vertices);
            (&mut buffer[..], pose, radius)
        }
        _ => {
            let mut corners = Default::default();
            let Hull { vertices, pose, radius } = Hull::of(convex, &mut corners);
            let count = vertices.len();
            *buffer = SmallVec::from_buf_and_len(corners, count);
            (&mut buffer[..], pose, radius)
        }
    };
    if !pose.rotation.is_identity() {
        vertices.iter_mut().for_each(|vertex| *vertex = vertex.rotated(pose.rotation));
    }
    Hull { vertices, pose: Pose::at(pose.position), radius }
}
