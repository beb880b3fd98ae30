//! Polygons, convex or concave, and the convex pieces that they are decomposed into.

mod bvh;
mod decompose;
mod hull;
mod inset;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use bvh::PartBvh;
pub(super) use hull::{convex_hull, distance_to_segment, edges, side};

use super::{Convex, Vertex, Visitor, local_swept_aabb, mirror};
use crate::digest::Digest;
use crate::error::{Error, ErrorKind, Result};
use crate::math::{Aabb, Pose, Rotation, SweptAabb, Vec2, check};

/// A closed outline and all that is inside it: convex or concave, wound either way.
///
/// Points may repeat or lie in line, and the outline may touch itself. It may not cross itself.
///
/// ```
/// let arrow = carom::Polygon::new([(0, 0), (20, 10), (0, 20), (6, 10)])?;
/// assert!(arrow.contains((10, 10)) && !arrow.contains((3, 10)));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("ConvexPolygon", "concave", "hull"))]
pub struct Polygon(Arc<PolygonData>);

#[derive(Clone)]
struct PolygonData {
    points: Vec<Vec2>,
    radius: f64,
    vertices: Vec<Vertex>,
    parts: Vec<ConvexPart>,
    bvh: PartBvh,
    /// Without the radius, like the bounds of the parts.
    bounds: Aabb,
    points_hash: u64,
}

#[derive(Clone)]
struct ConvexPart {
    vertices: Range<usize>,
    bounds: Aabb,
    is_box: bool,
}

impl Polygon {
    /// The polygon with these corners. Points that are all in line make a segment, or a point.
    pub fn new(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        Self::from_points(points.into_iter().map(Into::into).collect())
    }

    fn from_points(points: Vec<Vec2>) -> Result<Self> {
        if points.is_empty() {
            let message = "a polygon needs at least one point, but has none";
            return Err(Error::new(ErrorKind::InvalidPolygon, message));
        }
        if let Some(index) = points.iter().position(|point| !point.is_valid()) {
            points[index].checked(&format!("point {index} of the polygon"))?;
        }
        let rings = convex_rings(&points).or_else(|error| by_mirror_image(&points).ok_or(error))?;
        Ok(Self::assemble(points, &rings, 0.0))
    }

    fn assemble(points: Vec<Vec2>, rings: &[Vec<Vec2>], radius: f64) -> Self {
        let mut vertices = Vec::with_capacity(rings.iter().map(Vec::len).sum());
        let mut parts = Vec::with_capacity(rings.len());
        for ring in rings {
            let first = vertices.len();
            vertices.extend(hull::edges(ring).map(|(point, next)| {
                let normal = (point - next).perp().normalized().unwrap_or(Vec2::UP);
                Vertex { point, normal }
            }));
            let is_box =
                ring.len() == 4 && hull::edges(ring).all(|(a, b)| a.x == b.x || a.y == b.y);
            let bounds = Aabb::around(ring.iter().copied());
            parts.push(ConvexPart { vertices: first..vertices.len(), bounds, is_box });
        }
        let bvh = if parts.len() > 1 {
            PartBvh::new(parts.iter().map(|part| part.bounds))
        } else {
            PartBvh::default()
        };
        let bounds = Aabb::around(points.iter().copied());
        let points_hash = points.iter().fold(Digest::START, |digest, &point| digest.point(point)).0;
        Self(Arc::new(PolygonData { points, radius, vertices, parts, bvh, bounds, points_hash }))
    }

    pub(super) fn from_convex(convex: &Convex<'_>) -> Result<Self> {
        let (points, radius) = super::convex::corners_of(convex);
        Self::new(points)?.with_radius(radius)
    }

    pub(super) fn with_radius(mut self, radius: f64) -> Result<Self> {
        if check::length("radius", radius)? != self.0.radius {
            Arc::make_mut(&mut self.0).radius = radius;
        }
        Ok(self)
    }

    /// The points, as they were given.
    pub fn points(&self) -> &[Vec2] {
        &self.0.points
    }

    /// How far the shape reaches beyond its outline: 0 unless it was [inflated](Self::inflated).
    pub fn radius(&self) -> f64 {
        self.0.radius
    }

    /// This polygon mirrored about (0, 0): left for right if `x`, top for bottom if `y`.
    pub fn flipped(&self, x: bool, y: bool) -> Self {
        let points = self.0.points.iter().map(|&point| mirror(point, x, y)).collect();
        // Mirroring is exact, and an outline is valid if any of its mirror images is.
        let mirrored = Self::from_points(points).and_then(|new| new.with_radius(self.0.radius));
        mirrored.unwrap_or_else(|_| self.clone())
    }

    /// This polygon grown by `margin`, or shrunk if that is negative.
    ///
    /// Growing keeps the points and adds to the [`radius`](Self::radius), so corners become round.
    /// Shrinking uses up the radius and then moves each edge inward. It is an error if that leaves
    /// nothing, or cuts the polygon in two.
    pub fn inflated(&self, margin: f64) -> Result<Self> {
        let radius = self.0.radius + check::coordinate("margin", margin)?;
        if radius >= 0.0 {
            return self.clone().with_radius(radius);
        }
        // A margin lost in rounding leaves corners on the old outline, which the radius takes in.
        let old = self.clone().with_radius(hull::rounding_of(self.points()))?;
        let is_within = |corner| old.contains(corner);
        inset::inset(&self.0.points, -radius)
            .and_then(|inner| Self::new(inner).ok())
            .filter(|inner| inner.points().iter().all(|&corner| is_within(corner)))
            .ok_or_else(|| {
                Error::invalid(format_args!(
                    "margin must leave the polygon in one piece, but is {margin:?}"
                ))
            })
    }

    pub(super) fn moved(&self, pose: &Pose) -> Result<Self> {
        if *pose == Pose::IDENTITY {
            return Ok(self.clone());
        }
        Self::new(self.0.points.iter().map(|&point| pose.apply(point)))?.with_radius(self.0.radius)
    }

    /// The vertices of a polygon whose one piece is a [`Convex::Hull`].
    #[inline]
    pub(super) fn as_hull(&self) -> Option<&[Vertex]> {
        let PolygonData { parts, vertices, .. } = &*self.0;
        (matches!(&parts[..], [only] if !only.is_box) && vertices.len() > 2).then_some(vertices)
    }

    pub(super) fn piece_count(&self) -> usize {
        self.0.parts.len()
    }

    pub(super) fn content_hash(&self) -> u64 {
        Digest(self.0.points_hash).number(self.0.radius).0
    }

    #[inline]
    pub(super) fn turned_bounds(&self, rotation: Rotation) -> Aabb {
        let core = if rotation.keeps_axes() {
            rotation.apply_to_bounds(&self.0.bounds)
        } else {
            Aabb::around(self.0.points.iter().map(|&point| rotation.apply(point)))
        };
        core.inflated(self.0.radius)
    }

    #[inline]
    pub(super) fn as_convex(&self, pose: &Pose) -> Option<Convex<'_>> {
        match self.0.parts.as_slice() {
            [only] => Some(self.piece(only, pose)),
            _ => None,
        }
    }

    #[inline]
    fn piece(&self, part: &ConvexPart, pose: &Pose) -> Convex<'_> {
        let radius = self.0.radius;
        match &self.0.vertices[part.vertices.clone()] {
            [only] => Convex::Circle { center: pose.apply(only.point), radius },
            [a, b] => Convex::Capsule { a: pose.apply(a.point), b: pose.apply(b.point), radius },
            _ if part.is_box && radius == 0.0 => Convex::placed_box(&part.bounds, pose),
            vertices => Convex::Hull { vertices, pose: *pose, radius },
        }
    }

    pub(super) fn visit_pieces<'a>(
        &'a self,
        pose: &Pose,
        swept_aabb: &SweptAabb,
        visit: &mut Visitor<'_, 'a>,
    ) -> f64 {
        if let Some(convex) = self.as_convex(pose) {
            return visit(&convex.into());
        }
        let mut local = local_swept_aabb(swept_aabb, pose);
        local.start = local.start.inflated(self.0.radius * (1.0 + super::ROUNDING));
        self.0.bvh.search(&local, |part| visit(&self.piece(&self.0.parts[part], pose).into()))
    }
}

fn convex_rings(points: &[Vec2]) -> Result<Vec<Vec<Vec2>>> {
    hull::of_convex_outline(points)
        .map_or_else(|| decompose::into_convex_rings(points), |ring| Ok(vec![ring]))
}

/// An outline that crosses itself by no more than rounding may be accepted one way round only.
fn by_mirror_image(points: &[Vec2]) -> Option<Vec<Vec<Vec2>>> {
    [(true, false), (false, true), (true, true)].into_iter().find_map(|(x, y)| {
        let flip =
            |ring: &[Vec2]| ring.iter().map(|&point| mirror(point, x, y)).collect::<Vec<_>>();
        let mut rings: Vec<_> =
            convex_rings(&flip(points)).ok()?.iter().map(|ring| flip(ring)).collect();
        if x != y {
            rings.iter_mut().for_each(|ring| ring.reverse());
        }
        Some(rings)
    })
}

impl PartialEq for Polygon {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.radius(), self.points()) == (other.radius(), other.points())
    }
}

impl fmt::Debug for Polygon {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Polygon");
        fields.field("points", &self.0.points).field("radius", &self.0.radius).finish()
    }
}
