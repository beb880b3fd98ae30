//! The option `shapes`, which replaces the shapes of cells and objects.

use std::f64::consts::FRAC_PI_2;

use carom::{Rect, Vec2};

use super::names::{LayerPath, NameTarget};
use crate::affine::Affine;
use crate::editor_shape::{around, corners};
use crate::error::{Result, Within};
use crate::options::{CellShape, Options};
use crate::raw::{Item, Layer, RawShape};

/// Gives each item that the table names its shape from there.
pub fn apply(layer: &mut Layer, path: &LayerPath, options: &Options) -> Result<()> {
    let cell_size = layer.grid.as_ref().map(|grid| grid.cell_size);
    for item in &mut layer.items {
        let target = NameTarget { labels: &[&item.label], id: item.id.as_ref() };
        if let Some(shape) = path.look_up(&options.shapes, target, true) {
            item.pieces = fitted(shape, item, cell_size).within(|| "shapes")?;
        }
    }
    Ok(())
}

/// The shape in the item's cell, or in an object's bounds, flipped as the item's tile is.
fn fitted(shape: &CellShape, item: &Item, cell_size: Option<Vec2>) -> Result<Vec<RawShape>> {
    let frame = match cell_size {
        Some(size) => Rect::new(item.place.position.x, item.place.position.y, size.x, size.y)?,
        None => around(item.pieces.iter().flat_map(|piece| corners(&piece.shape.bounds())))?,
    };
    let diagonal = item.view.x.x == 0.0;
    let size = if diagonal { Affine::TRANSPOSE.point(frame.size()) } else { frame.size() };
    let toward = item.view.vector(Vec2::new(1.0, 1.0));
    // A quarter turn and a flip from left to right swap the axes.
    let (flip_x, flip_y) = ((toward.x < 0.0) != diagonal, toward.y < 0.0);
    let angle = if diagonal { FRAC_PI_2 } else { 0.0 };
    let turn = Affine::turn(angle).then(Affine::flip(flip_x, flip_y));
    let shift = frame.center() - turn.point(size / 2.0);
    let place = |piece: RawShape| {
        let shape = piece.shape.rotated(angle)?.flipped(flip_x, flip_y).translated(shift)?;
        Ok(RawShape {
            one_way: piece.one_way.map(|facing| turn.vector(facing)),
            ..RawShape::new(shape)
        })
    };
    RawShape::all_of(&shape.tile(size)?, size).into_iter().map(place).collect()
}
