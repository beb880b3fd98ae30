//! Shapes on the wire.
//!
//! JavaScript holds a simple shape as its numbers and a small one as its bytes, because finalizers
//! never run inside a loop. Only large shapes are kept here.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use carom::{AsShape, Boundary, Capsule, Circle, Placed, Rect, Segment, Shape, Vec2};

use super::handles::Member;
use crate::kept::Keep;
use crate::wire::{Fault, Give, Input, Output, Result, Take};

// As in `src/shapes/shape.ts`.
const RECT: u32 = 0;
const CIRCLE: u32 = 1;
const SEGMENT: u32 = 2;
const CAPSULE: u32 = 3;
const BOUNDARY: u32 = 4;
const POLYGON: u32 = 5;
const TILE_MAP: u32 = 6;
const MASK: u32 = 7;
const SMALL: u32 = 8;
const LARGE: u32 = 9;
const BODY: u32 = 10;

const MOST_SMALL_BYTES: usize = 4096;
const RECENT_SHAPES: u64 = 1024;

thread_local! {
    /// Small shapes by serial number, so that those in use are not built from bytes at each call.
    static RECENT: RefCell<Vec<Option<(u64, Shape)>>> =
        RefCell::new(vec![None; RECENT_SHAPES as usize]);
    static NEXT_SERIAL: Cell<u64> = const { Cell::new(0) };
}

fn remember(serial: u64, shape: &Shape) {
    let entry = Some((serial, shape.clone()));
    RECENT.with_borrow_mut(|recent| recent[(serial % RECENT_SHAPES) as usize] = entry);
}

fn recall(serial: u64, bytes: &[u8]) -> Result<Shape> {
    match RECENT.with_borrow(|recent| recent[(serial % RECENT_SHAPES) as usize].clone()) {
        Some((known, shape)) if known == serial => Ok(shape),
        _ => Ok(Shape::from_bytes(bytes).inspect(|shape| remember(serial, shape))?),
    }
}

/// A shape, or a body where it stands.
pub struct Figure {
    shape: Shape,
    pose: Option<(Vec2, f64)>,
}

impl AsShape for Figure {
    fn placed(&self) -> Placed<'_> {
        let placed = self.pose.and_then(|(position, angle)| self.shape.at(position, angle).ok());
        placed.unwrap_or_else(|| self.shape.placed())
    }
}

fn take_rect(input: &mut Input<'_>) -> carom::Result<Rect> {
    Rect::new(input.number(), input.number(), input.number(), input.number())
}

impl Take<'_> for Figure {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        let shape = match input.take()? {
            RECT => take_rect(input)?.into(),
            CIRCLE => Circle::new(input.number(), input.number(), input.number())?.into(),
            SEGMENT => Segment::new(input.take::<Vec2>()?, input.take::<Vec2>()?)?.into(),
            CAPSULE => {
                let (a, b, radius): (Vec2, Vec2, f64) = input.take()?;
                Capsule::new(a, b, radius)?.into()
            }
            BOUNDARY => Boundary::new(take_rect(input)?).into(),
            SMALL => recall(input.take()?, input.bytes())?,
            LARGE => Shape::clone(&*input.take::<Rc<Shape>>()?),
            kind => {
                debug_assert_eq!(kind, BODY);
                return input.take::<Member>()?.read(|body| {
                    let pose = (body.position().checked("position")?, body.angle());
                    Ok(Self { shape: body.shape().clone(), pose: Some(pose) })
                })?;
            }
        };
        Ok(Self { shape, pose: None })
    }
}

impl Take<'_> for Shape {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        let figure: Figure = input.take()?;
        if figure.pose.is_some() { Ok(figure.placed().to_shape()?) } else { Ok(figure.shape) }
    }
}

impl Take<'_> for Rect {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        match input.take()? {
            Shape::Rect(rect) => Ok(rect),
            _ => Err(Fault("the area must be a rect, and not turned".into())),
        }
    }
}

impl Give for Shape {
    fn give(self, output: &mut Output) {
        let (kind, may_be_small) = match &self {
            Self::Rect(rect) => return output.give((RECT, *rect)),
            Self::Circle(disc) => return output.give((CIRCLE, disc.center(), disc.radius())),
            Self::Segment(line) => return output.give((SEGMENT, line.a(), line.b())),
            Self::Capsule(pill) => {
                return output.give((CAPSULE, pill.a(), pill.b(), pill.radius()));
            }
            Self::Boundary(walls) => return output.give((BOUNDARY, walls.inner())),
            Self::Polygon(polygon) => (POLYGON, polygon.points().len() <= 128),
            Self::TileMap(map) => (TILE_MAP, map.len() <= 256),
            Self::Mask(mask) => (MASK, mask.width().saturating_mul(mask.height()) <= 128 * 128),
            _ => unreachable!("a kind of shape that has no class"),
        };
        let bytes = may_be_small.then(|| self.to_bytes());
        match bytes.filter(|bytes| bytes.len() <= MOST_SMALL_BYTES) {
            Some(bytes) => {
                let serial = NEXT_SERIAL.replace(NEXT_SERIAL.get() + 1);
                remember(serial, &self);
                output.give((kind, SMALL, serial));
                output.bytes(&bytes);
            }
            None => output.give((kind, LARGE, Keep(self.clone()))),
        }
        give_fields(&self, output);
    }
}

fn give_fields(shape: &Shape, output: &mut Output) {
    match shape {
        Shape::Polygon(polygon) => {
            output.list(polygon.points().iter().copied());
            output.give(polygon.radius());
        }
        Shape::TileMap(map) => output.give((map.cell_size(), map.len())),
        Shape::Mask(mask) => {
            output.give((mask.width(), mask.height(), mask.origin()));
            output.give((mask.count(), mask.smoothing()));
        }
        _ => {}
    }
}

/// For the methods of one class, which JavaScript calls only on a shape of that class.
macro_rules! kinds {
    ($($kind:ident),+) => {$(
        impl Take<'_> for carom::$kind {
            fn take(input: &mut Input<'_>) -> Result<Self> {
                match input.take()? {
                    Shape::$kind(shape) => Ok(shape),
                    _ => Err(Fault(concat!("the shape must be a ", stringify!($kind)).into())),
                }
            }
        }

        impl Give for carom::$kind {
            fn give(self, output: &mut Output) {
                output.give(Shape::from(self));
            }
        }
    )+};
}

kinds!(Polygon, TileMap, Mask);
