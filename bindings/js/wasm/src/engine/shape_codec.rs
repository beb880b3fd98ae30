//! Shapes on the wire.
//!
//! JavaScript holds a simple shape as its numbers. Any other is retained here, and a small one may be
//! evicted as bytes: see `src/shapes/storage.ts`.

use carom::{AsShape, Boundary, Capsule, Circle, Placed, Rect, Segment, Shape, Vec2};

use super::handles::BodyArg;
use crate::retained::{Retain, Retained};
use crate::wire::{CallError, Decode, Encode, Input, Output, Result};

// As in `src/shapes/codec.ts`.
const RECT: u32 = 0;
const CIRCLE: u32 = 1;
const SEGMENT: u32 = 2;
const CAPSULE: u32 = 3;
const BOUNDARY: u32 = 4;
const POLYGON: u32 = 5;
const TILE_MAP: u32 = 6;
const MASK: u32 = 7;
const RETAINED: u32 = 8;
const BODY: u32 = 9;

/// A shape, or a body where it stands.
pub struct ShapeArg {
    shape: Shape,
    pose: Option<(Vec2, f64)>,
}

impl AsShape for ShapeArg {
    fn placed(&self) -> Placed<'_> {
        let placed = self.pose.and_then(|(position, angle)| self.shape.at(position, angle).ok());
        placed.unwrap_or_else(|| self.shape.placed())
    }
}

fn read_rect(input: &mut Input<'_>) -> carom::Result<Rect> {
    Rect::new(input.number(), input.number(), input.number(), input.number())
}

impl Decode<'_> for ShapeArg {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        let shape = match input.read()? {
            RECT => read_rect(input)?.into(),
            CIRCLE => Circle::new(input.number(), input.number(), input.number())?.into(),
            SEGMENT => Segment::new(input.read::<Vec2>()?, input.read::<Vec2>()?)?.into(),
            CAPSULE => {
                let (a, b, radius): (Vec2, Vec2, f64) = input.read()?;
                Capsule::new(a, b, radius)?.into()
            }
            BOUNDARY => Boundary::new(read_rect(input)?).into(),
            RETAINED => Shape::clone(&*input.read::<Retained<Shape>>()?),
            kind => {
                debug_assert_eq!(kind, BODY);
                return input.read::<BodyArg>()?.read(|body| {
                    let pose = (body.position().checked("position")?, body.angle());
                    Ok(Self { shape: body.shape().clone(), pose: Some(pose) })
                })?;
            }
        };
        Ok(Self { shape, pose: None })
    }
}

impl Decode<'_> for Shape {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        let argument: ShapeArg = input.read()?;
        if argument.pose.is_some() { Ok(argument.placed().to_shape()?) } else { Ok(argument.shape) }
    }
}

impl Decode<'_> for Rect {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        match input.read()? {
            Shape::Rect(rect) => Ok(rect),
            _ => Err(CallError("the area must be a rect, and not turned".into())),
        }
    }
}

impl Encode for Shape {
    fn encode(self, output: &mut Output) {
        let (kind, is_small) = match &self {
            Self::Rect(rect) => return output.write((RECT, *rect)),
            Self::Circle(disc) => return output.write((CIRCLE, disc.center(), disc.radius())),
            Self::Segment(line) => return output.write((SEGMENT, line.a(), line.b())),
            Self::Capsule(pill) => {
                return output.write((CAPSULE, pill.a(), pill.b(), pill.radius()));
            }
            Self::Boundary(walls) => return output.write((BOUNDARY, walls.inner())),
            Self::Polygon(polygon) => (POLYGON, polygon.points().len() <= 128),
            Self::TileMap(map) => (TILE_MAP, map.len() <= 256),
            Self::Mask(mask) => (MASK, mask.width().saturating_mul(mask.height()) <= 128 * 128),
            _ => unreachable!("a kind of shape that has no class"),
        };
        output.write((kind, is_small, Retain(self.clone())));
        write_fields(&self, output);
    }
}

fn write_fields(shape: &Shape, output: &mut Output) {
    match shape {
        Shape::Polygon(polygon) => {
            output.list(polygon.points().iter().copied());
            output.write(polygon.radius());
        }
        Shape::TileMap(map) => output.write((map.cell_size(), map.len())),
        Shape::Mask(mask) => {
            output.write((mask.width(), mask.height(), mask.origin()));
            output.write((mask.count(), mask.smoothing()));
        }
        _ => {}
    }
}

/// For the methods of one class, which JavaScript calls only on a shape of that class.
macro_rules! kinds {
    ($($kind:ident),+) => {$(
        impl Decode<'_> for carom::$kind {
            fn decode(input: &mut Input<'_>) -> Result<Self> {
                match input.read()? {
                    Shape::$kind(shape) => Ok(shape),
                    _ => Err(CallError(concat!("the shape must be a ", stringify!($kind)).into())),
                }
            }
        }

        impl Encode for carom::$kind {
            fn encode(self, output: &mut Output) {
                output.write(Shape::from(self));
            }
        }
    )+};
}

kinds!(Polygon, TileMap, Mask);
