//! The values of `scene.json`. It is part of the source, so a fault in it is a panic.

use carom::{Capsule, Circle, Mask, Polygon, Rect, Result, Segment, Shape, TileMap, Vec2};
use serde_json::Value;

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().expect("a string")
}

/// What is left out is 0.
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(0.0)
}

pub fn vector(value: &Value) -> Vec2 {
    Vec2::new(number(&value[0]), number(&value[1]))
}

pub fn shape(value: &Value) -> Result<Shape> {
    let (kind, value) = value.as_object().and_then(|shape| shape.iter().next()).expect("a shape");
    let ([a, b, c, d, e], rows) = ([0, 1, 2, 3, 4].map(|at| number(&value[at])), list(value));
    Ok(match kind.as_str() {
        "rect" => Rect::new(a, b, c, d)?.into(),
        "circle" => Circle::new(a, b, c)?.into(),
        "capsule" => Capsule::new((a, b), (c, d), e)?.into(),
        "segment" => Segment::new((a, b), (c, d))?.into(),
        "polygon" => Polygon::new(rows.iter().map(vector))?.into(),
        "tiles" => TileMap::from_rows(rows.iter().map(text), (16, 16))?.into(),
        "mask" => {
            let pixels = rows.iter().flat_map(|row| text(row).bytes());
            let alpha: Vec<u8> = pixels.map(|pixel| if pixel == b'#' { 255 } else { 0 }).collect();
            Mask::from_alpha(text(&rows[0]).len() as u32, rows.len() as u32, &alpha, 127)?.into()
        }
        _ => panic!("no shape is a {kind}"),
    })
}
