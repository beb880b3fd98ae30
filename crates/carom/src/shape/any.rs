//! A shape of any kind, and the methods that every kind has.

use super::placed::ShapeRef;
use super::{
    AsShape, Boundary, Capsule, Circle, Mask, Placed, Polygon, Rect, Segment, TileMap,
    checked_rotation,
};
use crate::digest::Digest;
use crate::error::Result;
use crate::math::{Pose, Vec2};

/// A shape of any kind. Every kind converts into it, and a clone is cheap.
///
/// ```
/// use carom::{Circle, Rect, Shape};
///
/// let shapes: [Shape; 2] =
///     [Rect::new(0.0, 0.0, 4.0, 4.0)?.into(), Circle::new(0.0, 0.0, 2.0)?.into()];
/// assert!(shapes.iter().all(|shape| shape.contains((1, 1))));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("collider", "geometry"))]
pub enum Shape {
    /// An axis-aligned rectangle.
    Rect(Rect),
    /// A disc.
    Circle(Circle),
    /// A pill.
    Capsule(Capsule),
    /// A line between two points.
    Segment(Segment),
    /// An outline, convex or concave.
    Polygon(Polygon),
    /// A grid of tiles.
    TileMap(TileMap),
    /// Pixels.
    Mask(Mask),
    /// Four walls around a rectangle.
    Boundary(Boundary),
}

// Every body holds one.
const _: () = assert!(size_of::<Shape>() <= 48);

macro_rules! kinds {
    ($($kind:ident),+) => {
        $(
            impl From<$kind> for Shape {
                #[inline]
                fn from(shape: $kind) -> Self {
                    Self::$kind(shape)
                }
            }

            impl From<&$kind> for Shape {
                #[inline]
                fn from(shape: &$kind) -> Self {
                    Self::$kind(Clone::clone(shape))
                }
            }

            impl AsShape for $kind {
                #[inline]
                fn placed(&self) -> Placed<'_> {
                    Placed { shape: ShapeRef::$kind(self), pose: Pose::UNMOVED }
                }
            }
        )+

        impl Shape {
            #[inline]
            pub(super) fn borrowed(&self) -> ShapeRef<'_> {
                match self {
                    $(Self::$kind(shape) => ShapeRef::$kind(shape),)+
                }
            }

            /// This shape mirrored about (0, 0): left for right if `x`, top for bottom if `y`.
            pub fn flipped(&self, x: bool, y: bool) -> Self {
                match self {
                    $(Self::$kind(shape) => shape.flipped(x, y).into(),)+
                }
            }

            /// This shape grown by `margin` on every side, or shrunk if that is negative.
            pub fn inflated(&self, margin: f64) -> Result<Self> {
                match self {
                    $(Self::$kind(shape) => shape.inflated(margin).map(Self::from),)+
                }
            }
        }

        queries!(Shape, $($kind),+);
    };
}

macro_rules! queries {
    ($($kind:ident),+) => {$(
        impl $kind {
            /// The axis-aligned rectangle around this shape.
            #[inline]
            pub fn bounds(&self) -> Rect {
                self.placed().bounds()
            }

            /// Whether `point` is inside. See [`Placed::contains`] for points on an edge.
            #[inline]
            pub fn contains(&self, point: impl Into<Vec2>) -> bool {
                self.placed().contains(point)
            }

            /// This shape turned by `angle` about its (0, 0) and then moved to `position`, without
            /// a copy.
            #[inline]
            pub fn at(&self, position: impl Into<Vec2>, angle: f64) -> Result<Placed<'_>> {
                let position = position.into().checked("position")?;
                Ok(self.placed().with_pose(Pose { position, rotation: checked_rotation(angle)? }))
            }
        }
    )+};
}

/// For the kinds that stay the same kind wherever they are put.
macro_rules! transforms {
    ($($kind:ident),+) => {$(
        impl $kind {
            /// This shape, moved by `delta`.
            pub fn translated(&self, delta: impl Into<Vec2>) -> Result<Self> {
                self.moved(&Pose::at(delta.into().checked("delta")?))
            }

            /// This shape turned by `angle` radians about (0, 0), x toward y.
            pub fn rotated(&self, angle: f64) -> Result<Self> {
                self.moved(&Pose { position: Vec2::ZERO, rotation: checked_rotation(angle)? })
            }
        }
    )+};
}

kinds!(Rect, Circle, Capsule, Segment, Polygon, TileMap, Mask, Boundary);
transforms!(Shape, Circle, Capsule, Segment, Polygon, TileMap, Mask);

impl From<&Shape> for Shape {
    #[inline]
    fn from(shape: &Self) -> Self {
        shape.clone()
    }
}

impl AsShape for Shape {
    #[inline]
    fn placed(&self) -> Placed<'_> {
        Placed::new(self, Pose::IDENTITY)
    }
}

impl Shape {
    fn moved(&self, pose: &Pose) -> Result<Self> {
        Placed::new(self, *pose).to_shape()
    }

    /// A hash of all that is saved of a shape, the same on every target. It costs the same for any size.
    pub(crate) fn content_hash(&self) -> u64 {
        let kind = |tag| Digest::START.word(tag);
        let rect = |tag, rect: Rect| kind(tag).number(rect.x()).number(rect.y()).point(rect.size());
        let digest = match self {
            Self::Rect(shape) => rect(0, *shape),
            Self::Circle(shape) => kind(1).point(shape.center()).number(shape.radius()),
            Self::Capsule(shape) => {
                kind(2).point(shape.a()).point(shape.b()).number(shape.radius())
            }
            Self::Segment(shape) => kind(3).point(shape.a()).point(shape.b()),
            Self::Polygon(shape) => kind(4).word(shape.content_hash()),
            Self::TileMap(shape) => kind(5).word(shape.checksum()),
            Self::Boundary(shape) => rect(6, shape.inner()),
            Self::Mask(shape) => kind(7).word(shape.content_hash()),
        };
        digest.0
    }
}
