//! Rotations and rigid transforms.

use std::f64::consts::FRAC_PI_2;

use super::{Aabb, Vec2};

/// A rotation of x toward y, as a unit complex number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rotation {
    pub cos: f64,
    pub sin: f64,
}

impl Rotation {
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    /// An angle within rounding of a whole number of quarter turns is exactly that.
    #[inline]
    pub fn new(angle: f64) -> Self {
        if angle == 0.0 { Self::IDENTITY } else { Self::turned(angle) }
    }

    fn turned(angle: f64) -> Self {
        let quarters = libm::round(angle / FRAC_PI_2);
        let rounding = 4.0 * f64::EPSILON * super::clamp(angle.abs(), 1.0, 1e4);
        if (angle - quarters * FRAC_PI_2).abs() <= rounding {
            let (cos, sin) =
                [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)][(quarters as i64 & 3) as usize];
            return Self { cos, sin };
        }
        let (sin, cos) = libm::sincos(angle);
        Self { cos, sin }
    }

    #[inline]
    pub fn is_identity(self) -> bool {
        self == Self::IDENTITY
    }

    /// Whether this is a whole number of quarter turns.
    #[inline]
    pub fn keeps_axes(self) -> bool {
        self.sin == 0.0 || self.cos == 0.0
    }

    #[inline]
    pub fn inverse(self) -> Self {
        Self { cos: self.cos, sin: 0.0 - self.sin }
    }

    /// This turn and then `outer`.
    #[inline]
    pub fn then(self, outer: Self) -> Self {
        let Vec2 { x: cos, y: sin } = outer.apply(Vec2::new(self.cos, self.sin));
        Self { cos, sin }
    }

    #[inline]
    pub fn apply(self, vector: Vec2) -> Vec2 {
        Vec2::new(
            self.cos * vector.x - self.sin * vector.y,
            self.sin * vector.x + self.cos * vector.y,
        )
    }

    /// The bounds of a turned box.
    #[inline]
    pub fn apply_to_bounds(self, bounds: &Aabb) -> Aabb {
        if self.is_identity() {
            *bounds
        } else {
            Aabb::around(bounds.corners().map(|corner| self.apply(corner)))
        }
    }
}

impl Vec2 {
    /// This vector turned by `angle` radians, x toward y. Quarter turns are exact.
    pub fn rotated(self, angle: f64) -> Self {
        Rotation::new(angle).apply(self).without_negative_zero()
    }
}

/// A rigid transform: a rotation about the origin, and then a translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub position: Vec2,
    pub rotation: Rotation,
}

impl Pose {
    pub const IDENTITY: Self = Self::at(Vec2::ZERO);
    /// The identity for hot paths: the compiler may drop an addition of `-0.0`, but not one of `0.0`.
    pub const UNMOVED: Self = Self::at(Vec2::new(-0.0, -0.0));

    #[inline]
    pub const fn at(position: Vec2) -> Self {
        Self { position, rotation: Rotation::IDENTITY }
    }

    #[inline]
    pub fn apply(&self, point: Vec2) -> Vec2 {
        self.rotation.apply(point) + self.position
    }

    /// The point that [`apply`](Self::apply) takes to `point`.
    #[inline]
    pub fn to_local(self, point: Vec2) -> Vec2 {
        self.rotation.inverse().apply(point - self.position)
    }

    /// This placement and then `outer`.
    #[inline]
    pub fn then(&self, outer: &Self) -> Self {
        Self { position: outer.apply(self.position), rotation: self.rotation.then(outer.rotation) }
    }

    #[inline]
    pub fn translated(&self, delta: Vec2) -> Self {
        Self { position: self.position + delta, rotation: self.rotation }
    }

    #[inline]
    pub fn apply_to_bounds(&self, bounds: &Aabb) -> Aabb {
        self.rotation.apply_to_bounds(bounds).translated(self.position)
    }
}
