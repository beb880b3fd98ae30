//! Which tile of a body was hit or is overlapped.

use super::World;
use super::body_ref::BodyRef;
use crate::events::Event;
use crate::handle::Handle;
use crate::narrow::Hit;
use crate::shape::{AsShape, Cell, Placed, Tile};

impl<'w, T> BodyRef<'w, T> {
    /// The tile in a cell, if the body is a tile map.
    pub fn tile(&self, cell: Cell) -> Option<&'w Tile> {
        self.shape().placed().tile(cell)
    }

    /// Each cell whose tile `shape` overlaps, row by row. Nothing, if the body is no tile map.
    pub fn tiles_in(&self, shape: &impl AsShape) -> Vec<(Cell, &'w Tile)> {
        Placed::new(self.shape(), self.placed().pose).tiles_in(shape)
    }
}

impl Hit<Handle> {
    /// The tile that is now in the cell that was hit. A hit is `Copy`, so it holds only the cell.
    #[inline]
    pub fn tile<'w, T>(&self, world: &'w World<T>) -> Option<&'w Tile> {
        self.cell.and_then(|cell| world.get(self.body)?.tile(cell))
    }
}

impl Event {
    /// In a hit on a tile map, the tile that is now in its cell.
    pub fn tile<'w, T>(&self, world: &'w World<T>) -> Option<&'w Tile> {
        let cell = self.cell?;
        [self.b, self.a].into_iter().find_map(|body| world.get(body)?.tile(cell))
    }
}
