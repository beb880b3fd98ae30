//! The tiles that JavaScript already has objects for, so that a hit can name its tile by a number.

use carom::Tile;

use crate::wire::{Encode, Output};

const SLOTS: usize = 512;

/// A direct-mapped cache, whose other half is an array in JavaScript. See `src/shapes/tiles.ts`.
#[derive(Default)]
pub struct TileCache(Vec<Option<Tile>>);

/// As a result: 0 for no tile, a slot plus 1, or the negative of that before the slot's new tile.
///
/// JavaScript must read each of these, in the order in which they were made.
pub struct CachedTile(f64, Option<Tile>);

impl TileCache {
    pub fn name(&mut self, tile: Option<&Tile>) -> CachedTile {
        let Some(tile) = tile else { return CachedTile(0.0, None) };
        let checksum = tile.checksum();
        let slot = (checksum ^ checksum >> 32) as usize % SLOTS;
        if self.0.is_empty() {
            self.0.resize(SLOTS, None);
        }
        let number = (slot + 1) as f64;
        // A level's tiles of one shape are equal, and differ in their checksums.
        if self.0[slot].as_ref().is_some_and(|known| known.checksum() == checksum && known == tile)
        {
            return CachedTile(number, None);
        }
        self.0[slot] = Some(tile.clone());
        CachedTile(-number, Some(tile.clone()))
    }
}

impl Encode for CachedTile {
    fn encode(self, output: &mut Output) {
        output.number(self.0);
        if let Some(tile) = self.1 {
            output.write(tile);
        }
    }
}
