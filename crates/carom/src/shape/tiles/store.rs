//! How a map keeps its cells: each distinct tile once, and its number in each cell.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::Tile;
use crate::math::{Aabb, Vec2};
use crate::shape::Cell;
use crate::shape::grid::{Chunk, ones};

/// The number of [`Tile::full`] in every palette.
const FULL: u32 = 0;

/// The tiles that a map holds or has held.
#[derive(Clone)]
pub(super) struct Palette {
    pub entries: Vec<PaletteEntry>,
    /// By checksum, since `==` does not tell imported tiles of one shape apart.
    numbers: HashMap<u64, u32, BuildHasherDefault<AsHashed>>,
    /// How far any tile reaches beyond its cell: left and up in `min`, as negative numbers.
    pub overhang: Aabb,
}

#[derive(Clone)]
pub(super) struct PaletteEntry {
    pub tile: Tile,
    /// In the cell's own pixels.
    pub bounds: Aabb,
}

/// A tile's checksum is already well mixed.
#[derive(Default)]
struct AsHashed(u64);

impl Hasher for AsHashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}

impl Palette {
    pub fn new(cell_size: Vec2) -> Self {
        let mut palette =
            Self { entries: Vec::new(), numbers: HashMap::default(), overhang: Aabb::default() };
        palette.add(&Tile::full(), cell_size);
        palette
    }

    #[inline]
    pub fn find(&self, tile: &Tile) -> Option<u32> {
        let number = *self.numbers.get(&tile.checksum())?;
        self.entries[number as usize].tile.is_identical(tile).then_some(number)
    }

    pub fn add(&mut self, tile: &Tile, cell_size: Vec2) -> u32 {
        let (number, bounds) = (self.entries.len() as u32, tile.bounds_in(cell_size));
        self.overhang = self.overhang.union(&Aabb { min: bounds.min, max: bounds.max - cell_size });
        self.entries.push(PaletteEntry { tile: tile.clone(), bounds });
        self.numbers.insert(tile.checksum(), number);
        number
    }
}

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
pub(super) struct Cells {
    /// A bit for each cell that holds a tile.
    pub rows: [u32; SIDE as usize],
    /// A bit for each cell whose tile is full, whatever its name. A search needs no more of those.
    full: [u32; SIDE as usize],
    /// The low and high halves of the tiles' numbers. A half that is 0 throughout takes no room.
    halves: [Option<Box<[u16; AREA]>>; 2],
    pub bounds: Aabb,
}

impl Default for Cells {
    fn default() -> Self {
        Self { rows: [0; _], full: [0; _], halves: [None, None], bounds: Aabb::EMPTY }
    }
}

impl Chunk for Cells {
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

impl Cells {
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
