//! Four walls around a rectangle.

use super::{Convex, Polygon, Rect, Shape, Visitor, checked_rotation, local_swept_aabb};
use crate::error::Result;
use crate::math::{self, Aabb, Pose, Rotation, SweptAabb, Vec2, check};

/// Four walls that keep bodies inside a rectangle.
///
/// Each wall is as thick as the rectangle's larger side, and at least 1.
///
/// ```
/// use carom::{Boundary, Rect};
///
/// let walls = Boundary::new(Rect::new(0.0, 0.0, 800.0, 600.0)?);
/// assert!(walls.contains((-1, 300)) && !walls.contains((400, 300)));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("WorldBounds", "walls"))]
pub struct Boundary {
    inner: Rect,
}

impl Boundary {
    /// The walls around `inner`.
    pub fn new(inner: Rect) -> Self {
        Self { inner }
    }

    /// The free space within the walls.
    pub fn inner(&self) -> Rect {
        self.inner
    }

    pub(super) fn outer(&self) -> Aabb {
        self.inner.to_bounds().inflated(math::max(self.inner.size().longer_side(), 1.0))
    }

    pub(super) fn visit_pieces<'a>(
        &self,
        pose: &Pose,
        swept_aabb: &SweptAabb,
        visit: &mut Visitor<'_, 'a>,
    ) -> f64 {
        let (inner, outer) = (self.inner.to_bounds(), self.outer());
        let walls = [
            (outer.min, Vec2::new(outer.max.x, inner.min.y)),
            (Vec2::new(outer.min.x, inner.min.y), Vec2::new(inner.min.x, inner.max.y)),
            (Vec2::new(inner.max.x, inner.min.y), Vec2::new(outer.max.x, inner.max.y)),
            (Vec2::new(outer.min.x, inner.max.y), outer.max),
        ];
        let region = local_swept_aabb(swept_aabb, pose).bounds();
        let mut reach = 1.0;
        for (min, max) in walls {
            let wall = Aabb { min, max };
            if reach >= 0.0 && wall.meets(&region) {
                reach = visit(&Convex::placed_box(&wall, pose).into());
            }
        }
        reach
    }

    /// These walls, moved by `delta`.
    pub fn translated(&self, delta: impl Into<Vec2>) -> Result<Self> {
        self.inner.translated(delta).map(Self::new)
    }

    /// These walls turned about (0, 0): a [`Boundary`] after quarter turns, else a [`Polygon`].
    pub fn rotated(&self, angle: f64) -> Result<Shape> {
        self.turned(checked_rotation(angle)?)
    }

    pub(super) fn turned(&self, rotation: Rotation) -> Result<Shape> {
        if let Shape::Rect(inner) = self.inner.turned(rotation)? {
            return Ok(Self::new(inner).into());
        }
        let ([a, b, c, d], [e, f, g, h]) =
            (self.outer().corners(), self.inner.to_bounds().corners());
        let ring = [a, b, c, d, a, e, h, g, f, e];
        Polygon::new(ring.map(|corner| rotation.apply(corner))).map(Shape::from)
    }

    /// These walls mirrored about (0, 0): left for right if `x`, top for bottom if `y`.
    pub fn flipped(&self, x: bool, y: bool) -> Self {
        Self::new(self.inner.flipped(x, y))
    }

    /// These walls grown inward by `margin`, so that the free space shrinks.
    pub fn inflated(&self, margin: f64) -> Result<Self> {
        let room = math::min(self.inner.width(), self.inner.height()) * 0.5;
        let margin = check::between("margin", margin, -math::MAX_COORDINATE, room)?;
        self.inner.inflated(-margin).map(Self::new)
    }
}
