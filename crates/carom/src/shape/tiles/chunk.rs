//! A map's cells, in square chunks: a bit for each filled cell, and its tile's number in the palette.

use super::palette::FULL;
use crate::math::{Aabb, Vec2};
use crate::shape::Cell;
use crate::shape::grid::{Chunk, ones};

/// A box in a cell's own pixels, in the map's. A side on the cell's far edge gets the very bits of
/// the next cell's near edge.
#[inline]
pub(super) fn place_box(local: &Aabb, (column, row): Cell, size: Vec2) -> Aabb {
    let place = |offset: f64, index: i32, side: f64| {
        if offset == side {
            (f64::from(index) + 1.0) * side
        } else {
            f64::from(index) * side + offset
        }
    };
    let corner =
        |point: Vec2| Vec2::new(place(point.x, column, size.x), place(point.y, row, size.y));
    let (min, max) = (corner(local.min), corner(local.max));
    Aabb { min: min.min(max), max }
}

pub(super) const SHIFT: u32 = 5;
pub(super) const SIDE: i32 = 1 << SHIFT;
const AREA: usize = (SIDE * SIDE) as usize;

/// A square of cells.
#[derive(Clone)]
pub(super) struct TileChunk {
    /// A bit for each cell that holds a tile.
    pub rows: [u32; SIDE as usize],
    /// A bit for each cell whose tile is full, whatever its name. A search needs no more of those.
    full: [u32; SIDE as usize],
    /// The low and high halves of the tiles' numbers. A half that is 0 throughout takes no room.
    halves: [Option<Box<[u16; AREA]>>; 2],
    pub bounds: Aabb,
}

impl Default for TileChunk {
    fn default() -> Self {
        Self { rows: [0; _], full: [0; _], halves: [None, None], bounds: Aabb::EMPTY }
    }
}

impl Chunk for TileChunk {
    const SIDE: u32 = SIDE as u32;

    #[inline]
    fn bounds(&self) -> Aabb {
        self.bounds
    }
}

/// The place of the chunk that holds `cell`.
#[inline]
pub(super) fn chunk_of((column, row): Cell) -> (i32, i32) {
    (column >> SHIFT, row >> SHIFT)
}

#[inline]
fn within((column, row): Cell) -> (usize, usize) {
    ((column & (SIDE - 1)) as usize, (row & (SIDE - 1)) as usize)
}

impl TileChunk {
    /// The number in a cell that is known to hold a tile.
    #[inline]
    pub fn number(&self, cell: Cell) -> u32 {
        let (column, row) = within(cell);
        let half =
            |half: usize| self.halves[half].as_ref().map_or(0, |half| half[row << SHIFT | column]);
        u32::from(half(0)) | u32::from(half(1)) << 16
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<u32> {
        let (column, row) = within(cell);
        (self.rows[row] >> column & 1 != 0).then(|| self.number(cell))
    }

    #[inline]
    pub fn is_full(&self, cell: Cell) -> bool {
        let (column, row) = within(cell);
        self.full[row] >> column & 1 != 0
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, number: Option<u32>, is_full: bool) {
        let (column, row) = within(cell);
        self.full[row] = self.full[row] & !(1 << column) | u32::from(is_full) << column;
        self.rows[row] = self.rows[row] & !(1 << column) | u32::from(number.is_some()) << column;
        let number = number.unwrap_or(FULL);
        for (half, value) in self.halves.iter_mut().zip([number as u16, (number >> 16) as u16]) {
            if value != 0 || half.is_some() {
                half.get_or_insert_with(|| Box::new([0; AREA]))[row << SHIFT | column] = value;
            }
        }
    }

    /// The cells of one row that hold a tile, when this chunk is at `(x, y)`.
    pub fn row(&self, (x, y): (i32, i32), row: i32) -> impl Iterator<Item = (Cell, u32)> {
        ones(self.rows[row as usize].into()).map(move |column| {
            let cell = (x * SIDE + column as i32, y * SIDE + row);
            (cell, self.number(cell))
        })
    }
}
