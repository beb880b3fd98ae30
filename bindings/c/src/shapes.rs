//! Making, measuring and transforming shapes.

use carom::{Polygon, Shape, Vec2};

use crate::pointers::{Buffer, Out, read, slice};
use crate::shape::CaromShapeKind::*;
use crate::shape::{CaromShape, SHAPES, ShapeArg, owned};
use crate::status::{CaromStatus, Error, Result, call};
use crate::types::{CaromBody, CaromRect, CaromVec2, CaromWorld};

/// An axis-aligned box. Like those of the next four, its numbers are checked where it is used.
#[unsafe(no_mangle)]
pub extern "C" fn carom_rect(x: f64, y: f64, width: f64, height: f64) -> CaromShape {
    CaromShape::simple(CaromShapeRect, (x, y), (width, height), 0.0)
}

/// A circle about (x, y).
#[unsafe(no_mangle)]
pub extern "C" fn carom_circle(x: f64, y: f64, radius: f64) -> CaromShape {
    CaromShape::simple(CaromShapeCircle, (x, y), Vec2::ZERO, radius)
}

/// All that is within `radius` of a segment.
#[unsafe(no_mangle)]
pub extern "C" fn carom_capsule(ax: f64, ay: f64, bx: f64, by: f64, radius: f64) -> CaromShape {
    CaromShape::simple(CaromShapeCapsule, (ax, ay), (bx, by), radius)
}

/// A straight line between two points.
#[unsafe(no_mangle)]
pub extern "C" fn carom_segment(ax: f64, ay: f64, bx: f64, by: f64) -> CaromShape {
    CaromShape::simple(CaromShapeSegment, (ax, ay), (bx, by), 0.0)
}

/// Four walls around a box. As a solid, they keep bodies inside it.
#[unsafe(no_mangle)]
pub extern "C" fn carom_boundary(x: f64, y: f64, width: f64, height: f64) -> CaromShape {
    CaromShape::simple(CaromShapeBoundary, (x, y), (width, height), 0.0)
}

/// A body as it is placed, for any call that takes a shape.
#[unsafe(no_mangle)]
pub extern "C" fn carom_body_as_shape(world: CaromWorld, body: CaromBody) -> CaromShape {
    CaromShape { kind: CaromShapeBody as u32, handle: body, world, ..CaromShape::default() }
}

/// A polygon, convex or concave and wound either way. It may not cross itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_polygon(
    points: *const CaromVec2,
    count: usize,
    polygon: *mut CaromShape,
) -> CaromStatus {
    call(|| {
        let points = slice(points, count, "points")?.iter().copied();
        Out::new(polygon, "polygon")?.set(CaromShape::store(Polygon::new(points)?)?)
    })
}

/// The points that a polygon was made from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_polygon_points(
    polygon: *const CaromShape,
    points: *mut CaromVec2,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        let Shape::Polygon(polygon) = owned(polygon)? else {
            return Err(Error::invalid("the shape must be a polygon"));
        };
        Buffer::new(points, capacity, count)?.fill(polygon.points().iter().map(|&it| it.into()))
    })
}

/// Frees a polygon, a mask or a tile map. For other shapes it does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_destroy_shape(shape: *const CaromShape) -> CaromStatus {
    call(|| {
        let CaromShape { kind, handle, .. } = read(shape, "shape")?;
        if handle == 0 || kind == CaromShapeBody as u32 { Ok(()) } else { SHAPES.remove(handle) }
    })
}

/// The axis-aligned bounding box (AABB) of a shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_shape_bounds(
    shape: *const CaromShape,
    bounds: *mut CaromRect,
) -> CaromStatus {
    call(|| {
        Out::new(bounds, "bounds")?.set(ShapeArg::read(shape, "shape")?.placed()?.bounds().into())
    })
}

/// Whether a point is inside. A rect holds its left and top edges, and not the other two.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_shape_contains(
    shape: *const CaromShape,
    x: f64,
    y: f64,
    contains: *mut bool,
) -> CaromStatus {
    call(|| {
        let point = Vec2::new(x, y).checked("point")?;
        Out::new(contains, "contains")?
            .set(ShapeArg::read(shape, "shape")?.placed()?.contains(point))
    })
}

unsafe fn transform(
    shape: *const CaromShape,
    result: *mut CaromShape,
    change: impl FnOnce(Shape) -> carom::Result<Shape>,
) -> Result {
    Out::new(result, "result")?.set(CaromShape::store(change(owned(shape)?)?)?)
}

/// A new shape, shifted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_shape_translated(
    shape: *const CaromShape,
    dx: f64,
    dy: f64,
    result: *mut CaromShape,
) -> CaromStatus {
    call(|| transform(shape, result, |shape| shape.translated((dx, dy))))
}

/// A new shape, turned about (0, 0). A rect may become a polygon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_shape_rotated(
    shape: *const CaromShape,
    angle: f64,
    result: *mut CaromShape,
) -> CaromStatus {
    call(|| transform(shape, result, |shape| shape.rotated(angle)))
}

/// A new shape, mirrored about (0, 0): left for right if `x`, top for bottom if `y`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_shape_flipped(
    shape: *const CaromShape,
    x: bool,
    y: bool,
    result: *mut CaromShape,
) -> CaromStatus {
    call(|| transform(shape, result, |shape| Ok(shape.flipped(x, y))))
}

/// A new shape, grown by `margin`, or shrunk if that is negative.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_shape_inflated(
    shape: *const CaromShape,
    margin: f64,
    result: *mut CaromShape,
) -> CaromStatus {
    call(|| transform(shape, result, |shape| shape.inflated(margin)))
}

/// `rect`, shifted as little as keeps it inside `within`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_rect_clamped(
    rect: *const CaromRect,
    within: *const CaromRect,
    result: *mut CaromRect,
) -> CaromStatus {
    call(|| {
        let (rect, within) = (read(rect, "rect")?.checked()?, read(within, "within")?.checked()?);
        Out::new(result, "result")?.set(rect.clamped(&within).into())
    })
}

/// A shape as bytes that every language and every later release can read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_shape_to_bytes(
    shape: *const CaromShape,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| Buffer::new(bytes, capacity, count)?.fill(owned(shape)?.to_bytes().into_iter()))
}

/// The shape that `carom_shape_to_bytes` saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_shape_from_bytes(
    bytes: *const u8,
    count: usize,
    shape: *mut CaromShape,
) -> CaromStatus {
    call(|| {
        let read = Shape::from_bytes(slice(bytes, count, "bytes")?)?;
        Out::new(shape, "shape")?.set(CaromShape::store(read)?)
    })
}
