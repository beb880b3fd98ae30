//! Oriented bounding boxes (OBBs).

use crate::math::{Aabb, SweptAabb, Vec2};

/// An oriented bounding box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obb {
    pub(super) center: Vec2,
    /// A unit vector.
    pub(super) axis: Vec2,
    /// Half the size along the axis, and across it.
    pub(super) half: Vec2,
}

impl Obb {
    /// The box along the unit vector `axis` that holds discs of `radius` at all the points.
    pub fn around(axis: Vec2, points: impl IntoIterator<Item = Vec2>, radius: f64) -> Self {
        let turned = points.into_iter().map(|point| Vec2::new(axis.dot(point), axis.cross(point)));
        let turned = Aabb::around(turned);
        let rounding = (turned.min.longer_side() + turned.max.longer_side() + radius) * 1e-14;
        let middle = turned.center();
        let half = turned.inflated(radius + rounding).size() * 0.5;
        Self { center: axis * middle.x + axis.perp() * middle.y, axis, half }
    }

    pub fn upright(bounds: &Aabb) -> Self {
        Self::around(Vec2::RIGHT, [bounds.min, bounds.max], 0.0)
    }

    /// The box along a move that encloses a swept AABB, unless it does not move.
    pub fn along(&SweptAabb { start, delta }: &SweptAabb) -> Option<Self> {
        let corners = [start, start.translated(delta)].map(|end| end.corners());
        Some(Self::around(delta.normalized()?, corners.into_iter().flatten(), 0.0))
    }

    /// A box with the same axis that encloses this one along a move.
    pub fn swept(&self, delta: Vec2) -> Self {
        let corners = self.corners().into_iter().flat_map(|corner| [corner, corner + delta]);
        Self::around(self.axis, corners, 0.0)
    }

    pub fn area(&self) -> f64 {
        4.0 * self.half.x * self.half.y
    }

    pub(super) fn corners(&self) -> [Vec2; 4] {
        let (along, across) = (self.axis * self.half.x, self.axis.perp() * self.half.y);
        [along + across, along - across, across - along, -along - across].map(|to| self.center + to)
    }

    /// Separating axis test (SAT).
    pub fn meets(&self, other: &Self) -> bool {
        let (cos, sin) = (self.axis.dot(other.axis).abs(), self.axis.cross(other.axis).abs());
        let gap = other.center - self.center;
        let reaches = |own: &Self, far: Vec2| {
            (own.axis.dot(gap).abs() <= own.half.x + far.x * cos + far.y * sin)
                & (own.axis.cross(gap).abs() <= own.half.y + far.x * sin + far.y * cos)
        };
        reaches(self, other.half) & reaches(other, self.half)
    }
}
