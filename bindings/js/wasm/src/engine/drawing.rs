//! Debug drawing.

use carom::{Drawing, Outline, Rect, Vec2, World};

use super::handles::{PackedHandle, WorldArg, handle};
use super::shape_codec::ShapeArg;
use crate::wire::{Decode, Encode, Input, Output, Result, encode_with};

export!(draw_lines, draw_outlines, draw_svg);

impl Decode<'_> for Drawing {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        let mut drawing = input.read::<Option<Rect>>()?.map_or_else(Self::new, Self::within);
        drawing.mark_size(input.number())?;
        let (world, bodies, overlaps): (WorldArg, Option<&[PackedHandle]>, bool) = input.read()?;
        draw_bodies(&mut drawing, &world.borrow(), bodies, overlaps)?;
        for shape in input.read::<Vec<ShapeArg>>()? {
            drawing.shape(&shape, "shape");
        }
        for points in input.read::<Vec<&[[f64; 2]]>>()? {
            drawing.path(points.iter().copied());
        }
        for (point, normal) in input.read::<Vec<(Vec2, Vec2)>>()? {
            drawing.mark(point, normal);
        }
        for (point, text) in input.read::<Vec<(Vec2, &str)>>()? {
            drawing.label(point, text);
        }
        Ok(drawing)
    }
}

fn draw_bodies(
    drawing: &mut Drawing,
    world: &World,
    bodies: Option<&[PackedHandle]>,
    overlaps: bool,
) -> Result {
    if bodies.is_none() {
        drawing.world(world);
    }
    for &key in bodies.unwrap_or_default() {
        drawing.body(world.body(handle(world, key))?);
    }
    if overlaps {
        drawing.overlaps(world);
    }
    Ok(())
}

fn write_line(outline: &Outline<'_>, output: &mut Output) {
    let [red, green, blue] = outline.color();
    output.write((u32::from_be_bytes([0, red, green, blue]), outline.closed()));
    output.list(outline.points().iter().copied());
}

fn draw_lines(drawing: Drawing) -> impl Encode {
    encode_with(move |output| {
        output.block(|output| drawing.outlines().for_each(|outline| write_line(&outline, output)));
        output.list(drawing.labels());
    })
}

fn draw_outlines(drawing: Drawing) -> impl Encode {
    encode_with(move |output| {
        output.write(drawing.outlines().len());
        for outline in drawing.outlines() {
            write_line(&outline, output);
            output.write((outline.role().name(), outline.name(), outline.body()));
        }
    })
}

fn draw_svg(drawing: Drawing) -> String {
    drawing.to_svg()
}
