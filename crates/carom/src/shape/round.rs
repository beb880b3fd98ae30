//! Circles, capsules and segments: a point or two, and a radius.

use super::{checked_margin, mirror};
use crate::error::Result;
use crate::math::{Pose, Vec2, check};

/// A disc. With no radius it is a point.
///
/// ```
/// let ball = carom::Circle::new(0.0, 0.0, 5.0)?;
/// assert!(ball.contains((3, 3)));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("ball", "disc"))]
pub struct Circle {
    center: Vec2,
    radius: f64,
}

/// Every point within a radius of a segment: a pill.
///
/// ```
/// let hero = carom::Capsule::new((0, -8), (0, 8), 6.0)?;
/// assert_eq!(hero.bounds().height(), 28.0);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("pill", "stadium"))]
pub struct Capsule {
    a: Vec2,
    b: Vec2,
    radius: f64,
}

/// A straight line between two points, with no thickness.
///
/// ```
/// let wire = carom::Segment::new((0, 0), (30, 40))?;
/// assert_eq!((wire.b() - wire.a()).length(), 50.0);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("edge", "line"))]
pub struct Segment {
    a: Vec2,
    b: Vec2,
}

impl Circle {
    /// The circle around `(x, y)`. A negative radius is an error.
    #[inline]
    pub fn new(x: f64, y: f64, radius: f64) -> Result<Self> {
        let center = Vec2::new(check::coordinate("x", x)?, check::coordinate("y", y)?);
        Ok(Self { center, radius: check::length("radius", radius)? })
    }

    /// The middle.
    #[inline]
    pub fn center(&self) -> Vec2 {
        self.center
    }

    /// The radius.
    #[inline]
    pub fn radius(&self) -> f64 {
        self.radius
    }

    pub(super) fn moved(&self, pose: &Pose) -> Result<Self> {
        let center = pose.apply(self.center);
        Self::new(center.x, center.y, self.radius)
    }

    /// This circle mirrored about (0, 0): left for right if `x`, top for bottom if `y`.
    pub fn flipped(&self, x: bool, y: bool) -> Self {
        Self { center: mirror(self.center, x, y), ..*self }
    }

    /// This circle with `margin` added to its radius.
    pub fn inflated(&self, margin: f64) -> Result<Self> {
        Self::new(self.center.x, self.center.y, self.radius + checked_margin(margin, self.radius)?)
    }
}

impl Capsule {
    /// The capsule whose round ends have their centres at `a` and `b`.
    #[inline]
    pub fn new(a: impl Into<Vec2>, b: impl Into<Vec2>, radius: f64) -> Result<Self> {
        let Segment { a, b } = Segment::new(a, b)?;
        Ok(Self { a, b, radius: check::length("radius", radius)? })
    }

    /// The centre of the first end.
    #[inline]
    pub fn a(&self) -> Vec2 {
        self.a
    }

    /// The centre of the second end.
    #[inline]
    pub fn b(&self) -> Vec2 {
        self.b
    }

    /// The radius.
    #[inline]
    pub fn radius(&self) -> f64 {
        self.radius
    }

    pub(super) fn moved(&self, pose: &Pose) -> Result<Self> {
        Self::new(pose.apply(self.a), pose.apply(self.b), self.radius)
    }

    /// This capsule mirrored about (0, 0): left for right if `x`, top for bottom if `y`.
    pub fn flipped(&self, x: bool, y: bool) -> Self {
        Self { a: mirror(self.a, x, y), b: mirror(self.b, x, y), ..*self }
    }

    /// This capsule with `margin` added to its radius.
    pub fn inflated(&self, margin: f64) -> Result<Self> {
        Self::new(self.a, self.b, self.radius + checked_margin(margin, self.radius)?)
    }
}

impl Segment {
    /// The segment from `a` to `b`, which may be equal.
    #[inline]
    pub fn new(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Result<Self> {
        Ok(Self { a: a.into().checked("a")?, b: b.into().checked("b")? })
    }

    /// The first end.
    #[inline]
    pub fn a(&self) -> Vec2 {
        self.a
    }

    /// The second end.
    #[inline]
    pub fn b(&self) -> Vec2 {
        self.b
    }

    pub(super) fn moved(&self, pose: &Pose) -> Result<Self> {
        Self::new(pose.apply(self.a), pose.apply(self.b))
    }

    /// This segment mirrored about (0, 0): left for right if `x`, top for bottom if `y`.
    pub fn flipped(&self, x: bool, y: bool) -> Self {
        Self { a: mirror(self.a, x, y), b: mirror(self.b, x, y) }
    }

    /// The capsule of radius `margin` around this segment.
    pub fn inflated(&self, margin: f64) -> Result<Capsule> {
        Capsule::new(self.a, self.b, checked_margin(margin, 0.0)?)
    }
}
