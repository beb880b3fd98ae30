//! The struct that stands for any shape, and its conversions.

use carom::{Boundary, Capsule, Circle, Placed, Rect, Segment, Shape, Vec2};

use crate::handles::{Kind, Table};
use crate::pointers::read;
use crate::state::edit;
use crate::status::{Error, Result};
use crate::types::{CaromVec2, CaromWorld};

pub static SHAPES: Table<Shape> = Table::new(Kind::Shape);

/// What a `CaromShape` is.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum CaromShapeKind {
    /// `a` is the top left corner and `b` the size.
    CaromShapeRect = 1,
    /// `a` is the centre.
    CaromShapeCircle,
    /// `a` and `b` are the centres of the ends.
    CaromShapeCapsule,
    /// `a` and `b` are the ends.
    CaromShapeSegment,
    /// Four walls around the rect of `a` and `b`.
    CaromShapeBoundary,
    /// It has a `handle`.
    CaromShapePolygon,
    /// It has a `handle`.
    CaromShapeMask,
    /// It has a `handle`.
    CaromShapeTileMap,
    /// The body `handle` of `world`, as it is placed when the shape is used.
    CaromShapeBody,
}

use CaromShapeKind::*;

/// Any shape. Polygons, masks and tile maps live in the library, until `carom_destroy_shape`. A
/// body keeps a copy of its shape, so that can be done at once after adding it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CaromShape {
    /// A `CaromShapeKind`.
    pub kind: u32,
    pub a: CaromVec2,
    pub b: CaromVec2,
    pub radius: f64,
    pub handle: u64,
    pub world: CaromWorld,
    /// Set these to place the shape: it is turned about (0, 0) and then shifted.
    pub position: CaromVec2,
    pub angle: f64,
}

impl CaromShape {
    pub(crate) fn simple(
        kind: CaromShapeKind,
        a: impl Into<Vec2>,
        b: impl Into<Vec2>,
        radius: f64,
    ) -> Self {
        Self {
            kind: kind as u32,
            a: a.into().into(),
            b: b.into().into(),
            radius,
            ..Self::default()
        }
    }

    /// Puts the shape in the table, unless its numbers fit in the struct.
    pub(crate) fn store(shape: impl Into<Shape>) -> Result<Self> {
        let boxed = |kind, rect: Rect| Self::simple(kind, (rect.x(), rect.y()), rect.size(), 0.0);
        let shape = shape.into();
        let (kind, radius) = match &shape {
            Shape::Rect(rect) => return Ok(boxed(CaromShapeRect, *rect)),
            Shape::Boundary(walls) => return Ok(boxed(CaromShapeBoundary, walls.inner())),
            Shape::Circle(it) => {
                return Ok(Self::simple(CaromShapeCircle, it.center(), Vec2::ZERO, it.radius()));
            }
            Shape::Capsule(it) => {
                return Ok(Self::simple(CaromShapeCapsule, it.a(), it.b(), it.radius()));
            }
            Shape::Segment(it) => return Ok(Self::simple(CaromShapeSegment, it.a(), it.b(), 0.0)),
            Shape::Polygon(polygon) => (CaromShapePolygon, polygon.radius()),
            Shape::Mask(_) => (CaromShapeMask, 0.0),
            Shape::TileMap(_) => (CaromShapeTileMap, 0.0),
            other => return Err(Error::invalid(format_args!("C has no form for {other:?}"))),
        };
        Ok(Self { kind: kind as u32, radius, handle: SHAPES.insert(shape)?, ..Self::default() })
    }

    /// The handle, if the shape is of this kind.
    pub(crate) fn handle_of(self, kind: CaromShapeKind) -> Option<u64> {
        (self.kind == kind as u32).then_some(self.handle)
    }

    #[inline]
    pub(crate) fn resolve(self) -> Result<ShapeArg> {
        let Self { kind, a, b, radius, handle, world, position, angle } = self;
        let is = |wanted: CaromShapeKind| kind == wanted as u32;
        let shape = if is(CaromShapeRect) {
            Rect::new(a.x, a.y, b.x, b.y)?.into()
        } else if is(CaromShapeCircle) {
            Circle::new(a.x, a.y, radius)?.into()
        } else if is(CaromShapeCapsule) {
            Capsule::new(a, b, radius)?.into()
        } else if is(CaromShapeSegment) {
            Segment::new(a, b)?.into()
        } else if is(CaromShapeBoundary) {
            Boundary::new(Rect::new(a.x, a.y, b.x, b.y)?).into()
        } else if is(CaromShapePolygon) || is(CaromShapeMask) || is(CaromShapeTileMap) {
            SHAPES.get(handle)?
        } else if is(CaromShapeBody) {
            return edit(world, handle, |world, body| {
                let body = world.body(body)?;
                let (position, angle) =
                    (body.position().rotated(angle) + position.into(), body.angle() + angle);
                Ok(ShapeArg { shape: body.shape().clone(), position, angle })
            });
        } else {
            return Err(Error::invalid(format_args!("{kind} is no CaromShapeKind")));
        };
        Ok(ShapeArg { shape, position: position.into(), angle })
    }
}

/// A shape that was passed in. Reading one may lock a world, so it is done before any other lock.
pub struct ShapeArg {
    shape: Shape,
    position: Vec2,
    angle: f64,
}

impl ShapeArg {
    #[inline]
    pub unsafe fn read(shape: *const CaromShape, name: &str) -> Result<Self> {
        read(shape, name)?.resolve().map_err(|error| error.of_argument(name))
    }

    #[inline]
    pub fn placed(&self) -> Result<Placed<'_>> {
        Ok(self.shape.at(self.position, self.angle)?)
    }

    /// A shape of its own that lies where this one is placed.
    pub fn into_shape(self) -> Result<Shape> {
        let is_unmoved = self.position == Vec2::ZERO && self.angle == 0.0;
        Ok(if is_unmoved { self.shape } else { self.placed()?.to_shape()? })
    }
}

/// The shape at `shape`, as it is placed.
pub unsafe fn owned(shape: *const CaromShape) -> Result<Shape> {
    ShapeArg::read(shape, "shape")?.into_shape()
}

/// Stores each shape, for a list. If the table is full, the rest are empty structs.
pub fn store_all(shapes: Vec<impl Into<Shape>>) -> impl ExactSizeIterator<Item = CaromShape> {
    shapes.into_iter().map(|shape| CaromShape::store(shape).unwrap_or_default())
}
