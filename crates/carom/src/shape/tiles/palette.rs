//! A map's palette: each distinct tile once, under the number that its cells hold.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::Tile;
use crate::math::{Aabb, Vec2};

/// The number of [`Tile::full`] in every palette.
pub(super) const FULL: u32 = 0;

/// The tiles that a map holds or has held.
#[derive(Clone)]
pub(super) struct Palette {
    pub entries: Vec<PaletteEntry>,
    /// By checksum, since `==` does not tell imported tiles of one shape apart.
    numbers: HashMap<u64, u32, BuildHasherDefault<IdentityHasher>>,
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
struct IdentityHasher(u64);

impl Hasher for IdentityHasher {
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
