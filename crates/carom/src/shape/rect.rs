//! The axis-aligned rectangle.

use super::{Polygon, Shape, checked_margin, checked_rotation, mirror};
use crate::error::Result;
use crate::math::{self, Aabb, Rotation, Vec2, check, clamp};

/// An axis-aligned rectangle. With no width or height it is a segment or a point.
///
/// ```
/// use carom::Rect;
///
/// let crate_box = Rect::new(10.0, 20.0, 16.0, 16.0)?;
/// assert!(crate_box.contains((10, 20)));
/// assert!(!crate_box.contains((26, 20)));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("AABB", "box", "cuboid", "rectangle"))]
pub struct Rect {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

impl Rect {
    /// The rectangle whose top left corner is `(x, y)`. A negative size is an error.
    #[inline]
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Result<Self> {
        Ok(Self {
            x: check::coordinate("x", x)?,
            y: check::coordinate("y", y)?,
            width: check::length("width", width)?,
            height: check::length("height", height)?,
        })
    }

    /// The rectangle of `size` around `center`.
    pub fn from_center(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Result<Self> {
        let size = size.into().checked("size")?;
        let corner = center.into().checked("center")? - size * 0.5;
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    #[inline]
    pub(crate) fn from_bounds(bounds: Aabb) -> Self {
        Self::from_corner(bounds.min, bounds.size())
    }

    /// Shifted bounds, keeping the `size` that they had wherever it gives the same far edge.
    #[inline]
    pub(crate) fn from_bounds_of_size(Aabb { min, max }: Aabb, size: Vec2) -> Self {
        let side = |min: f64, max: f64, size: f64| if min + size == max { size } else { max - min };
        Self::from_corner(min, Vec2::new(side(min.x, max.x, size.x), side(min.y, max.y, size.y)))
    }

    #[inline]
    fn from_corner(corner: Vec2, size: Vec2) -> Self {
        let Vec2 { x, y } = corner.without_negative_zero();
        Self { x, y, width: size.x, height: size.y }
    }

    #[inline]
    pub(crate) fn to_bounds(self) -> Aabb {
        Aabb { min: Vec2::new(self.x, self.y), max: Vec2::new(self.right(), self.bottom()) }
    }

    /// The left edge.
    #[inline]
    pub fn x(&self) -> f64 {
        self.x
    }

    /// The top edge.
    #[inline]
    pub fn y(&self) -> f64 {
        self.y
    }

    /// The width.
    #[inline]
    pub fn width(&self) -> f64 {
        self.width
    }

    /// The height.
    #[inline]
    pub fn height(&self) -> f64 {
        self.height
    }

    /// The left edge.
    #[inline]
    pub fn left(&self) -> f64 {
        self.x
    }

    /// The top edge.
    #[inline]
    pub fn top(&self) -> f64 {
        self.y
    }

    /// The right edge.
    #[inline]
    pub fn right(&self) -> f64 {
        self.x + self.width
    }

    /// The bottom edge.
    #[inline]
    pub fn bottom(&self) -> f64 {
        self.y + self.height
    }

    /// The middle.
    #[inline]
    pub fn center(&self) -> Vec2 {
        Vec2::new(self.x, self.y) + self.size() * 0.5
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width, self.height)
    }

    /// This rectangle, moved by the least that puts it inside `within`.
    ///
    /// Along an axis on which it does not fit, it is centred.
    pub fn clamped(&self, within: &Self) -> Self {
        let fit = |start: f64, size: f64, low: f64, room: f64| {
            if size > room {
                low + (room - size) * 0.5
            } else {
                clamp(start, low, low + (room - size))
            }
        };
        Self {
            x: fit(self.x, self.width, within.x, within.width),
            y: fit(self.y, self.height, within.y, within.height),
            ..*self
        }
    }

    /// This rectangle, moved by `delta`.
    #[inline]
    pub fn translated(&self, delta: impl Into<Vec2>) -> Result<Self> {
        let delta = delta.into().checked("delta")?;
        Self::new(self.x + delta.x, self.y + delta.y, self.width, self.height)
    }

    /// This rectangle turned about (0, 0): a [`Rect`] after quarter turns, else a [`Polygon`].
    pub fn rotated(&self, angle: f64) -> Result<Shape> {
        self.turned(checked_rotation(angle)?)
    }

    pub(super) fn turned(&self, rotation: Rotation) -> Result<Shape> {
        let bounds = self.to_bounds();
        if !rotation.keeps_axes() {
            return Polygon::new(bounds.corners().map(|corner| rotation.apply(corner)))
                .map(Shape::from);
        }
        let size = if rotation.sin == 0.0 { self.size() } else { (self.height, self.width).into() };
        Ok(Self::from_corner(rotation.apply_to_bounds(&bounds).min, size).into())
    }

    /// This rectangle mirrored about (0, 0): left for right if `x`, top for bottom if `y`.
    pub fn flipped(&self, x: bool, y: bool) -> Self {
        let Aabb { min, max } = self.to_bounds();
        Self::from_corner(mirror(min, x, y).min(mirror(max, x, y)), self.size())
    }

    /// This rectangle with each side moved out by `margin`, or in if that is negative.
    pub fn inflated(&self, margin: f64) -> Result<Self> {
        let margin = checked_margin(margin, math::min(self.width, self.height) * 0.5)?;
        let both = margin * 2.0;
        Self::new(self.x - margin, self.y - margin, self.width + both, self.height + both)
    }
}
