//! The point and vector type.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::{MAX_COORDINATE, max, min};
use crate::error::{Error, Result};

/// A point or a vector. The y axis points down.
///
/// Every call that takes one also takes a tuple or an array.
///
/// ```
/// use carom::Vec2;
///
/// let step = Vec2::new(3.0, 4.0);
/// assert_eq!(step.length(), 5.0);
/// assert_eq!(step * 2.0, Vec2::new(6.0, 8.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[doc(alias("Vector", "Point"))]
pub struct Vec2 {
    /// Rightward.
    pub x: f64,
    /// Downward.
    pub y: f64,
}

impl Vec2 {
    /// `(0, 0)`.
    pub const ZERO: Self = Self::new(0.0, 0.0);
    /// `(0, -1)`.
    pub const UP: Self = Self::new(0.0, -1.0);
    /// `(0, 1)`.
    pub const DOWN: Self = Self::new(0.0, 1.0);
    /// `(-1, 0)`.
    pub const LEFT: Self = Self::new(-1.0, 0.0);
    /// `(1, 0)`.
    pub const RIGHT: Self = Self::new(1.0, 0.0);

    /// The vector `(x, y)`.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` lies clockwise of this vector on the screen.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The unit vector in this direction, or `None` for a zero or non-finite vector.
    #[inline]
    pub fn normalized(self) -> Option<Self> {
        // Scaling first keeps the squares of tiny vectors from rounding to zero.
        let scaled = self / self.longer_side();
        let length = scaled.length();
        (length >= 1.0).then(|| (scaled / length).without_negative_zero())
    }

    /// This vector, if both parts are finite and within ±[`MAX_COORDINATE`].
    ///
    /// Queries return plain answers, so one with a bad vector finds nothing. Call this first to get
    /// an error that calls the vector `name`.
    #[inline]
    pub fn checked(self, name: &str) -> Result<Self> {
        if self.is_valid() { Ok(self) } else { Err(self.refuse(name)) }
    }

    #[cold]
    fn refuse(self, name: &str) -> Error {
        Error::invalid(format_args!("{name} must be finite and within ±1e15, but is {self}"))
    }

    /// This direction as a unit vector, or an error that calls it `name`.
    pub(crate) fn checked_direction(self, name: &str) -> Result<Self> {
        let refuse = || Error::invalid(format_args!("{name} must be a direction, but is {self}"));
        self.checked(name)?.normalized().ok_or_else(refuse)
    }

    #[inline]
    pub(crate) fn is_valid(self) -> bool {
        (self.x.abs() <= MAX_COORDINATE) & (self.y.abs() <= MAX_COORDINATE)
    }

    /// The nearest valid vector.
    pub(crate) fn within_range(self) -> Self {
        let limit = Self::new(MAX_COORDINATE, MAX_COORDINATE);
        self.min(limit).max(-limit)
    }

    /// A quarter turn, x toward y.
    #[inline]
    pub(crate) fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    #[inline]
    pub(crate) fn min(self, other: Self) -> Self {
        Self::new(min(self.x, other.x), min(self.y, other.y))
    }

    #[inline]
    pub(crate) fn max(self, other: Self) -> Self {
        Self::new(max(self.x, other.x), max(self.y, other.y))
    }

    /// The larger of the two parts, without its sign.
    #[inline]
    pub(crate) fn longer_side(self) -> f64 {
        max(self.x.abs(), self.y.abs())
    }

    /// Users print normals, and `-0.0` looks like a fault.
    #[inline]
    pub(crate) fn without_negative_zero(self) -> Self {
        self + Self::ZERO
    }
}

impl fmt::Display for Vec2 {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({:?}, {:?})", self.x, self.y)
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Mul<Vec2> for f64 {
    type Output = Vec2;
    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Div<f64> for Vec2 {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign<f64> for Vec2 {
    #[inline]
    fn mul_assign(&mut self, factor: f64) {
        *self = *self * factor;
    }
}
