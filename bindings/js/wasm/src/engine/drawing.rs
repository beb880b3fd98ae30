//! Debug drawing.

use carom::{Drawing, Outline, Rect, Vec2};

use super::figure::Figure;
use super::handles::{Key, Shared, handle};
use crate::wire::{Give, Input, Output, Result, Take, written};

export!(draw_lines, draw_outlines, draw_svg);

impl Take<'_> for Drawing {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        let mut drawing = input.take::<Option<Rect>>()?.map_or_else(Self::new, Self::within);
        drawing.mark_size(input.number())?;
        let (world, bodies, overlaps): (Shared, Option<&[Key]>, bool) = input.take()?;
        let world = &*world.borrow();
        if bodies.is_none() {
            drawing.world(world);
        }
        for &key in bodies.unwrap_or_default() {
            drawing.body(world.body(handle(world, key))?);
        }
        if overlaps {
            drawing.overlaps(world);
        }
        for shape in input.take::<Vec<Figure>>()? {
            drawing.shape(&shape, "shape");
        }
        for points in input.take::<Vec<&[[f64; 2]]>>()? {
            drawing.path(points.iter().copied());
        }
        for (point, normal) in input.take::<Vec<(Vec2, Vec2)>>()? {
            drawing.mark(point, normal);
        }
        for (point, text) in input.take::<Vec<(Vec2, &str)>>()? {
            drawing.label(point, text);
        }
        Ok(drawing)
    }
}

fn give_line(outline: &Outline<'_>, output: &mut Output) {
    let [red, green, blue] = outline.color();
    output.give((u32::from_be_bytes([0, red, green, blue]), outline.closed()));
    output.list(outline.points().iter().copied());
}

fn draw_lines(drawing: Drawing) -> impl Give {
    written(move |output| {
        output.block(|output| drawing.outlines().for_each(|outline| give_line(&outline, output)));
        output.list(drawing.labels());
    })
}

fn draw_outlines(drawing: Drawing) -> impl Give {
    written(move |output| {
        output.give(drawing.outlines().len());
        for outline in drawing.outlines() {
            give_line(&outline, output);
            output.give((outline.role().name(), outline.name(), outline.body()));
        }
    })
}

fn draw_svg(drawing: Drawing) -> String {
    drawing.to_svg()
}
