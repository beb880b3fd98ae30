//! Axis-aligned bounding boxes (AABBs).

use super::Vec2;

/// An axis-aligned box, by its corners.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Aabb {
    pub min: Vec2,
    pub max: Vec2,
}

impl Aabb {
    /// Holds nothing, and leaves the other side of a union as it is.
    pub const EMPTY: Self = Self {
        min: Vec2::new(f64::INFINITY, f64::INFINITY),
        max: Vec2::new(f64::NEG_INFINITY, f64::NEG_INFINITY),
    };

    #[inline]
    pub fn at(point: Vec2) -> Self {
        Self { min: point, max: point }
    }

    /// The bounds of two points in any order.
    #[inline]
    pub fn spanning(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(&Self::at(point)))
    }

    #[inline]
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    #[inline]
    pub fn center(&self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// The distance from (0, 0) to the furthest corner.
    #[inline]
    pub fn reach(&self) -> f64 {
        self.max.max(-self.min).length()
    }

    /// Clockwise on the screen, from the top left.
    #[inline]
    pub fn corners(&self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    #[inline]
    pub fn translated(&self, delta: Vec2) -> Self {
        Self { min: self.min + delta, max: self.max + delta }
    }

    #[inline]
    pub fn inflated(&self, margin: f64) -> Self {
        let margin = Vec2::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The common part. Its `min` passes its `max` on an axis where there is none.
    #[inline]
    pub fn intersection(&self, other: &Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The translations of `other` that make it meet this box.
    #[inline]
    pub fn minkowski_difference(&self, other: &Self) -> Self {
        Self { min: self.min - other.max, max: self.max - other.min }
    }

    /// Whether the two overlap or touch.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub fn encloses(&self, other: &Self) -> bool {
        (self.min.x <= other.min.x)
            & (other.max.x <= self.max.x)
            & (self.min.y <= other.min.y)
            & (other.max.y <= self.max.y)
    }

    /// The shortest push along an axis that parts the two; negative when they are apart.
    #[inline]
    pub fn depth_in(&self, other: &Self) -> f64 {
        let pushes = (self.max - other.min).min(other.max - self.min);
        super::min(pushes.x, pushes.y)
    }

    /// Whether `depth_in` is at least `least`. WebAssembly engines make a branch of each `min`.
    #[inline(always)]
    pub fn is_as_deep_in(&self, other: &Self, least: f64) -> bool {
        let (back, on) = (self.max - other.min, other.max - self.min);
        (back.x >= least) & (back.y >= least) & (on.x >= least) & (on.y >= least)
    }

    /// The length of the gap between the two; 0 when they meet.
    #[inline]
    pub fn distance_to(&self, other: &Self) -> f64 {
        (self.min - other.max).max(other.min - self.max).max(Vec2::ZERO).length()
    }

    /// `position` with one coordinate replaced, so that this box, shifted by it, lies against the
    /// face of `other` that has the axis-aligned `normal`.
    #[inline]
    pub fn flush_position(&self, position: Vec2, normal: Vec2, other: &Self) -> Vec2 {
        let (before, after) = (other.min - self.max, other.max - self.min);
        if normal.x == 0.0 {
            Vec2::new(position.x, if normal.y < 0.0 { before.y } else { after.y })
        } else {
            Vec2::new(if normal.x < 0.0 { before.x } else { after.x }, position.y)
        }
    }

    #[inline]
    pub fn nearest_point(&self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }
}
