//! A box's shape in the JSON form.

use super::Value;
use super::document_reader::{CheckedObject, list, mismatch, text};
use crate::error::{Error, Result};
use crate::math::Vec2;
use crate::shape::{Capsule, Circle, Mask, Polygon, Rect, Segment, Shape};

/// A box has exactly one of these.
pub(super) const SHAPE_KEYS: [&str; 7] =
    ["rect", "circle", "capsule", "segment", "polygon", "mask", "bytes"];

/// The shape's key and value: readable if that gives the same shape back, and else its bytes.
pub(super) fn write(shape: &Shape) -> (&'static str, Value) {
    readable(shape)
        .filter(|(kind, value)| read_kind(kind, value).is_ok_and(|again| again == *shape))
        .unwrap_or_else(|| {
            let digits: String =
                shape.to_bytes().iter().map(|byte| format!("{byte:02x}")).collect();
            ("bytes", digits.into())
        })
}

fn readable(shape: &Shape) -> Option<(&'static str, Value)> {
    let row = |numbers: &[f64]| -> Value {
        let tidy = |&number: &f64| Value::Float(number).as_i64().map_or(number.into(), Value::Int);
        numbers.iter().map(tidy).collect()
    };
    let pair = |point: Vec2| row(&[point.x, point.y]);
    Some(match shape {
        Shape::Rect(rect) => ("rect", row(&[rect.x(), rect.y(), rect.width(), rect.height()])),
        Shape::Circle(disc) => ("circle", row(&[disc.center().x, disc.center().y, disc.radius()])),
        Shape::Capsule(pill) => {
            ("capsule", row(&[pill.a().x, pill.a().y, pill.b().x, pill.b().y, pill.radius()]))
        }
        Shape::Segment(line) => ("segment", row(&[line.a().x, line.a().y, line.b().x, line.b().y])),
        Shape::Polygon(polygon) => {
            ("polygon", polygon.points().iter().copied().map(pair).collect())
        }
        Shape::Mask(mask) => {
            let pixel = |x, y| if mask.get((x as i32, y as i32)) { '#' } else { '.' };
            let line = |y| (0..mask.width()).map(|x| pixel(x, y)).collect::<String>();
            let rows = (0..mask.height()).map(line).collect();
            ("mask", Value::map([("origin", pair(mask.origin())), ("rows", rows)]))
        }
        Shape::TileMap(_) | Shape::Boundary(_) => return None,
    })
}

pub(super) fn read(object: &CheckedObject<'_>) -> Result<Shape> {
    let mut shapes = Vec::new();
    for kind in SHAPE_KEYS {
        shapes.extend(object.optional(kind, |value| read_kind(kind, value))?);
    }
    <[Shape; 1]>::try_from(shapes).map(|[shape]| shape).map_err(|shapes| {
        let found = shapes.len();
        Error::invalid(format_args!("a box needs one of {SHAPE_KEYS:?}, but has {found}"))
    })
}

fn read_kind(kind: &str, value: &Value) -> Result<Shape> {
    Ok(match kind {
        "rect" => {
            let [x, y, width, height] = numbers(value, "[x, y, width, height]")?;
            Rect::new(x, y, width, height)?.into()
        }
        "circle" => {
            let [x, y, radius] = numbers(value, "[x, y, radius]")?;
            Circle::new(x, y, radius)?.into()
        }
        "capsule" => {
            let [ax, ay, bx, by, radius] = numbers(value, "[x1, y1, x2, y2, radius]")?;
            Capsule::new((ax, ay), (bx, by), radius)?.into()
        }
        "segment" => {
            let [ax, ay, bx, by] = numbers(value, "[x1, y1, x2, y2]")?;
            Segment::new((ax, ay), (bx, by))?.into()
        }
        "polygon" => Polygon::new(list(value, point)?)?.into(),
        "mask" => read_mask(value)?.into(),
        _ => read_bytes(value)?,
    })
}

fn numbers<const N: usize>(value: &Value, form: &str) -> Result<[f64; N]> {
    let number = |item: &Value| item.as_f64().ok_or_else(|| mismatch("a number", item));
    value.as_list().ok_or_else(|| mismatch(form, value))?;
    list(value, number)?.try_into().map_err(|_| mismatch(form, value))
}

fn point(value: &Value) -> Result<Vec2> {
    numbers::<2>(value, "[x, y]").map(Vec2::from)
}

fn read_mask(value: &Value) -> Result<Mask> {
    let object = CheckedObject::new(value, &["origin", "rows"])?;
    let rows = object.required("rows", |rows| list(rows, text))?;
    let width = rows.first().map_or(0, |row| row.len());
    let is_good = |row: &&str| row.len() == width && row.bytes().all(|byte| b"#.".contains(&byte));
    if let Some(index) = rows.iter().position(|row| !is_good(row)) {
        return Err(Error::invalid(format_args!("row {index} must be {width} of '#' and '.'")));
    }
    let pixels: Vec<u8> = rows.concat().bytes().map(|byte| u8::from(byte == b'#')).collect();
    let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
    let mask = Mask::from_alpha(side(width), side(rows.len()), &pixels, 0)?;
    mask.translated(object.optional("origin", point)?.unwrap_or_default())
}

fn read_bytes(value: &Value) -> Result<Shape> {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let byte = |two: &[u8]| Some((digit(two[0])? << 4 | digit(*two.get(1)?)?) as u8);
    let bytes: Option<Vec<u8>> = text(value)?.as_bytes().chunks(2).map(byte).collect();
    Shape::from_bytes(&bytes.ok_or_else(|| mismatch("hexadecimal digits", value))?)
}
