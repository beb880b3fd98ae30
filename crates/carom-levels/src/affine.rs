//! The stretches, flips and turns with which editors draw.

use carom::Vec2;

/// A linear map, given by where the axes go, and then a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    pub x: Vec2,
    pub y: Vec2,
    pub shift: Vec2,
}

impl Affine {
    pub const IDENTITY: Self = Self::linear(Vec2::RIGHT, Vec2::DOWN);
    /// Swaps x and y.
    pub const TRANSPOSE: Self = Self::linear(Vec2::DOWN, Vec2::RIGHT);

    pub const fn linear(x: Vec2, y: Vec2) -> Self {
        Self { x, y, shift: Vec2::ZERO }
    }

    pub const fn scale(x: f64, y: f64) -> Self {
        Self::linear(Vec2::new(x, 0.0), Vec2::new(0.0, y))
    }

    pub fn flip(x: bool, y: bool) -> Self {
        Self::scale(if x { -1.0 } else { 1.0 }, if y { -1.0 } else { 1.0 })
    }

    pub fn turn(angle: f64) -> Self {
        Self::linear(Vec2::RIGHT.rotated(angle), Vec2::DOWN.rotated(angle))
    }

    pub fn shifted(self, by: Vec2) -> Self {
        Self { shift: self.shift + by, ..self }
    }

    /// This map and then `outer`.
    pub fn then(self, outer: Self) -> Self {
        Self { x: outer.vector(self.x), y: outer.vector(self.y), shift: outer.point(self.shift) }
    }

    pub fn vector(self, vector: Vec2) -> Vec2 {
        self.x * vector.x + self.y * vector.y + Vec2::ZERO
    }

    pub fn point(self, point: Vec2) -> Vec2 {
        self.vector(point) + self.shift
    }

    /// Whether upright rectangles stay upright.
    pub fn keeps_axes(self) -> bool {
        (self.x.y == 0.0 && self.y.x == 0.0) || (self.x.x == 0.0 && self.y.y == 0.0)
    }

    /// The factor by which all lengths grow, if circles stay circles.
    pub fn uniform_scale(self) -> Option<f64> {
        let (x, y) = (self.x.length(), self.y.length());
        ((x - y).abs() <= 1e-9 * x && self.x.dot(self.y).abs() <= 1e-9 * x * y).then_some(x)
    }
}
