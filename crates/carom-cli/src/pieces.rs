//! Any shape as simple pieces, for drawing and for measuring.

use carom::{Cell, Mask, Rect, Shape, TileMap, Vec2};

use crate::Result;

/// A rect, circle, capsule, segment or polygon.
pub struct Piece {
    pub shape: Shape,
    pub one_way: Option<Vec2>,
    /// It is a run of whole cells or pixels, so its edges are mostly seams.
    pub is_run: bool,
}

/// Visits the pieces of `shape` as it lies at a position and an angle.
pub fn visit(shape: &Shape, position: Vec2, angle: f64, visitor: &mut dyn FnMut(Piece)) -> Result {
    let mut emit = |shape: Shape, one_way: Option<Vec2>, is_run| -> Result {
        let (shape, one_way) =
            (shape.at(position, angle)?.to_shape()?, one_way.map(|it| it.rotated(angle)));
        visitor(Piece { shape, one_way, is_run });
        Ok(())
    };
    match shape {
        Shape::TileMap(map) => {
            let size = map.cell_size();
            for (cell, tile) in map.cells().filter(|(_, tile)| !tile.is_full()) {
                for (shape, one_way) in tile.shapes(size) {
                    emit(shape.translated(corner(cell, size))?, one_way, false)?;
                }
            }
            runs(full_cells(map), size, Vec2::ZERO, &mut |run| emit(run.into(), None, true))
        }
        Shape::Mask(mask) => {
            runs(set_pixels(mask), Vec2::new(1.0, 1.0), mask.origin(), &mut |run| {
                emit(run.into(), None, true)
            })
        }
        _ => emit(shape.clone(), None, false),
    }
}

fn corner(cell: Cell, size: Vec2) -> Vec2 {
    Vec2::new(f64::from(cell.0) * size.x, f64::from(cell.1) * size.y)
}

fn full_cells(map: &TileMap) -> impl Iterator<Item = Cell> {
    map.cells().filter(|(_, tile)| tile.is_full()).map(|(cell, _)| cell)
}

fn set_pixels(mask: &Mask) -> impl Iterator<Item = Cell> {
    let rows = (0..mask.height() as i32).map(|y| (0..mask.width() as i32).map(move |x| (x, y)));
    rows.flatten().filter(|pixel| mask.get(*pixel))
}

/// Joins cells, which come row by row, into one rect for each unbroken run.
fn runs(
    cells: impl Iterator<Item = Cell>,
    size: Vec2,
    origin: Vec2,
    emit: &mut dyn FnMut(Rect) -> Result,
) -> Result {
    let mut cells = cells.peekable();
    while let Some(first) = cells.next() {
        let mut last = first;
        while let Some(next) = cells.next_if(|next| next.1 == last.1 && next.0 - 1 == last.0) {
            last = next;
        }
        let (start, length) =
            (origin + corner(first, size), f64::from(last.0) - f64::from(first.0) + 1.0);
        emit(Rect::new(start.x, start.y, length * size.x, size.y)?)?;
    }
    Ok(())
}

/// The corners of a rect or a polygon, clockwise on the screen, or the ends of a segment.
pub fn corners(shape: &Shape) -> Vec<Vec2> {
    let mut points = match shape {
        Shape::Rect(rect) => {
            let (left, top, right, bottom) = (rect.left(), rect.top(), rect.right(), rect.bottom());
            [(left, top), (right, top), (right, bottom), (left, bottom)].map(Vec2::from).to_vec()
        }
        Shape::Polygon(polygon) => polygon.points().to_vec(),
        Shape::Segment(segment) => vec![segment.a(), segment.b()],
        _ => return Vec::new(),
    };
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    let turns = points.windows(2).map(|side| (side[0] - points[0]).cross(side[1] - points[0]));
    if turns.sum::<f64>() < 0.0 {
        points.reverse();
    }
    points
}
