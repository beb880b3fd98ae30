//! The tiles that JavaScript already has objects for, so that a hit can name its tile by a number.

use std::hash::{Hash, Hasher};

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

/// A tile's hash is one number that is already well mixed.
struct Identity(u64);

impl Hasher for Identity {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, number: u64) {
        self.0 ^= number;
    }

    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 32
    }
}

impl TileCache {
    pub fn name(&mut self, tile: Option<&Tile>) -> CachedTile {
        let Some(tile) = tile else { return CachedTile(0.0, None) };
        let mut hasher = Identity(0);
        tile.hash(&mut hasher);
        let slot = hasher.finish() as usize % SLOTS;
        if self.0.is_empty() {
            self.0.resize(SLOTS, None);
        }
        let number = (slot + 1) as f64;
        if self.0[slot].as_ref() == Some(tile) {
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
