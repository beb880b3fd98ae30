//! What every shape and vector can do.

use carom::{AsShape, Polygon, Rect, Shape, Vec2};

use super::shape_codec::ShapeArg;
use crate::retained::Retain;
use crate::values::Bytes;
use crate::wire::Result;

export!(vector_length, vector_normalized, vector_rotated);
export!(shape_check, shape_bounds, shape_contains, shape_equals, shape_to_bytes, shape_from_bytes);
export!(shape_retain, shape_at, shape_translated, shape_rotated, shape_flipped, shape_inflated);
export!(rect_from, rect_from_center, rect_clamped, polygon_new);

fn vector_length(vector: Vec2) -> f64 {
    vector.length()
}

fn vector_normalized(vector: Vec2) -> Option<Vec2> {
    vector.normalized()
}

fn vector_rotated(vector: Vec2, angle: f64) -> Vec2 {
    vector.rotated(angle)
}

/// Reading a shape checks it.
fn shape_check(_: ShapeArg) {}

fn shape_bounds(shape: ShapeArg) -> Rect {
    shape.placed().bounds()
}

fn shape_contains(shape: ShapeArg, point: Vec2) -> Result<bool> {
    Ok(shape.placed().contains(point.checked("point")?))
}

fn shape_equals(a: Shape, b: Shape) -> bool {
    a == b
}

fn shape_to_bytes(shape: Shape) -> Bytes {
    Bytes(shape.to_bytes())
}

fn shape_from_bytes(bytes: &[u8]) -> carom::Result<Shape> {
    Shape::from_bytes(bytes)
}

fn shape_retain(bytes: &[u8]) -> carom::Result<Retain<Shape>> {
    Shape::from_bytes(bytes).map(Retain)
}

fn shape_at(shape: Shape, position: Vec2, angle: f64) -> carom::Result<Shape> {
    shape.at(position, angle)?.to_shape()
}

fn shape_translated(shape: Shape, delta: Vec2) -> carom::Result<Shape> {
    shape.translated(delta)
}

fn shape_rotated(shape: Shape, angle: f64) -> carom::Result<Shape> {
    shape.rotated(angle)
}

fn shape_flipped(shape: Shape, x: bool, y: bool) -> Shape {
    shape.flipped(x, y)
}

fn shape_inflated(shape: Shape, margin: f64) -> carom::Result<Shape> {
    shape.inflated(margin)
}

fn rect_from(rect: Rect) -> Rect {
    rect
}

fn rect_from_center(center: Vec2, size: Vec2) -> carom::Result<Rect> {
    Rect::from_center(center, size)
}

fn rect_clamped(rect: Rect, within: Rect) -> Rect {
    rect.clamped(&within)
}

fn polygon_new(points: &[[f64; 2]]) -> carom::Result<Polygon> {
    Polygon::new(points.iter().copied())
}
