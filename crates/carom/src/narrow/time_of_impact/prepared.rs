//! Configuration-space obstacles: a mover and a piece, prepared for many casts within a small region.
//!
//! One move casts the same shape against the same few pieces several times, so what those casts
//! share is worked out once: which closed form applies, or which faces of the Minkowski difference.

use smallvec::SmallVec;

use super::aabb::{cast_at_rounded_box, cast_boxes};
use super::approach::Undecided;
use super::local_faces::{FaceList, Region, are_distinct, cast_at_faces, distance_to_faces};
use crate::math::{Aabb, EPSILON, Vec2, max};
use crate::narrow::convex_results::Cast;
use crate::narrow::minkowski::{Face, Hull};
use crate::shape::{Convex, Vertex};

/// Finding the faces takes a step for each pair of vertices. Beyond this many the general cast,
/// which is linear, costs less.
const MAX_VERTEX_PAIRS: usize = 256;

/// How casts against one piece are answered.
#[derive(Clone, Copy, Debug)]
enum Method {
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
pub(crate) struct Prepared {
    pub bounds: Aabb,
    /// At the mover's start, the signed distance is at least this. It is infinite for a piece that
    /// cannot be reached from within the region.
    pub distance: f64,
    method: Method,
}

impl Prepared {
    /// A piece of which only the bounds are known, seen from a mover with the bounds `mover`.
    #[inline]
    pub fn by_bounds(bounds: Aabb, mover: &Aabb) -> Self {
        Self { bounds, distance: -mover.depth_in(&bounds), method: Method::General }
    }
}

/// A convex mover with an area, whose position stays within a region.
pub(crate) struct PreparedMover<'s, 'a> {
    /// At (0, 0).
    pub convex: &'s Convex<'a>,
    /// How an AABB is answered, and for that the mover as a box and a radius.
    against_box: Method,
    core: Aabb,
    radius: f64,
    /// The hull mirrored through (0, 0), once it has been needed.
    mirrored: SmallVec<[Vertex; 8]>,
    start: Vec2,
    /// Whole numbers near the start. Faces are relative to them, which keeps their precision.
    origin: Vec2,
    region: Region,
}

impl<'s, 'a> PreparedMover<'s, 'a> {
    #[inline(always)]
    pub fn new(convex: &'s Convex<'a>, start: Vec2, positions: &Aabb) -> Self {
        // Adding this rounds a coordinate to a whole number.
        const ROUNDER: Vec2 = Vec2::new((3_u64 << 51) as f64, (3_u64 << 51) as f64);
        let (against_box, (core, radius)) = match (convex, convex.as_rounded_box()) {
            (Convex::Box(core), _) => (Method::Boxes, (*core, 0.0)),
            (_, Some(rounded)) if rounded.1 > EPSILON => (Method::RoundedBox, rounded),
            _ => (Method::General, Default::default()),
        };
        let origin = start + ROUNDER - ROUNDER;
        let region =
            Region { center: positions.center() - origin, half_size: positions.size() * 0.5 };
        Self { convex, against_box, core, radius, mirrored: SmallVec::new(), start, origin, region }
    }

    /// Prepares a `piece` that has these `bounds`, and adds its faces to `faces`. Returns `None` if
    /// only the general cast will do.
    #[inline]
    pub fn prepare(
        &mut self,
        piece: &Convex,
        bounds: Aabb,
        faces: &mut FaceList,
    ) -> Option<Prepared> {
        let core = bounds.minkowski_difference(&self.core.translated(self.start));
        let gap = core.min.max(-core.max);
        let distance = match (piece, self.against_box) {
            (Convex::Box(_), Method::Boxes) => max(gap.x, gap.y),
            (Convex::Box(_), Method::RoundedBox) => gap.max(Vec2::ZERO).length() - self.radius,
            _ => {
                let (method, distance) = self.prepare_faces(piece, faces)?;
                return Some(Prepared { bounds, distance, method });
            }
        };
        Some(Prepared { bounds, distance, method: self.against_box })
    }

    #[inline(never)]
    fn prepare_faces(&mut self, piece: &Convex, faces: &mut FaceList) -> Option<(Method, f64)> {
        if self.mirrored.is_empty() {
            self.mirror();
        }
        let (mut buffer, turned): (_, SmallVec<[Vertex; 8]>);
        let hull = if let Convex::Hull { vertices, pose, radius } = *piece {
            Hull { vertices, pose, radius }
        } else {
            buffer = Default::default();
            Hull::of(piece, &mut buffer)
        };
        let (radius, first) = (hull.radius + self.radius, faces.len());
        if hull.vertices.len() * self.mirrored.len() > MAX_VERTEX_PAIRS
            || (radius > 0.0 && radius <= EPSILON)
        {
            return None;
        }
        let vertices = if hull.pose.rotation.is_identity() {
            hull.vertices
        } else {
            turned =
                hull.vertices.iter().map(|vertex| vertex.rotated(hull.pose.rotation)).collect();
            &turned
        };
        let offset = hull.pose.position - self.origin;
        let is_in_reach = self.region.add_faces((vertices, offset), &self.mirrored, radius, faces);
        let kept = &faces[first..];
        if is_in_reach
            && are_distinct(kept)
            && let Ok(end) = u16::try_from(faces.len())
        {
            let distance = distance_to_faces(kept, self.start - self.origin, radius > 0.0) - radius;
            return Some((Method::Faces { first: first as u16, end, radius }, distance));
        }
        faces.truncate(first);
        (!is_in_reach).then_some((Method::General, f64::INFINITY))
    }

    #[inline]
    fn mirror(&mut self) {
        let mut buffer = Default::default();
        let Hull { vertices, pose, radius } = Hull::of(self.convex, &mut buffer);
        self.radius = radius;
        self.mirrored.extend_from_slice(vertices);
        let is_unmoved = pose == crate::math::Pose::IDENTITY;
        for vertex in &mut self.mirrored {
            if !is_unmoved {
                *vertex = Vertex {
                    point: pose.apply(vertex.point),
                    normal: pose.rotation.apply(vertex.normal),
                };
            }
            *vertex = Vertex { point: -vertex.point, normal: -vertex.normal };
        }
    }

    /// The time of impact on a prepared piece, from a position in the region. A hit outside the
    /// region may be false, and one may be missed there.
    #[inline(always)]
    pub fn cast(
        &self,
        (from, delta): (Vec2, Vec2),
        piece: &Prepared,
        faces: &[Face],
    ) -> Result<Option<Cast>, Undecided> {
        match piece.method {
            Method::Boxes => Ok(cast_boxes(&self.core.translated(from), delta, &piece.bounds)),
            Method::RoundedBox => {
                let core = piece.bounds.minkowski_difference(&self.core.translated(from));
                cast_at_rounded_box(&core, self.radius, delta)
            }
            Method::Faces { first, end, radius } => {
                cast_at_faces(&faces[first.into()..end.into()], radius, from - self.origin, delta)
            }
            Method::General => Err(Undecided),
        }
    }
}
