//! The tiles of a map that a shape overlaps.

use super::overlap::overlaps;
use crate::math::SweptAabb;
use crate::shape::{AsShape, Cell, Placed, Tile, TileMap};

impl<'a> Placed<'a> {
    /// Each cell whose tile `shape` overlaps, row by row. Nothing, if this is no tile map.
    ///
    /// A tile counts by its own shapes, one-way or not, and touching it is not overlapping.
    pub fn tiles_in(&self, shape: &impl AsShape) -> Vec<(Cell, &'a Tile)> {
        let (shape, mut cells) = (shape.placed(), Vec::new());
        let Some(map) = self.as_tile_map() else { return Vec::new() };
        self.visit_pieces(&SweptAabb::still(shape.world_bounds()), &mut |piece| {
            cells.extend(piece.cell.filter(|cell| cells.last() != Some(cell)));
            1.0
        });
        cells.sort_unstable_by_key(|&(column, row)| (row, column));
        cells.dedup();
        let overlapped = |cell: Cell| {
            let tile = map.get(cell)?;
            let pose = map.cell_pose(cell).then(&self.pose);
            let mut parts = tile.shapes(map.cell_size());
            parts
                .any(|(part, _)| overlaps(&shape, &Placed::new(&part, pose)))
                .then_some((cell, tile))
        };
        cells.into_iter().filter_map(overlapped).collect()
    }

    /// The tile in a cell, if this is a tile map. A hit gives the [`cell`](crate::Hit::cell).
    pub fn tile(&self, cell: Cell) -> Option<&'a Tile> {
        self.as_tile_map()?.get(cell)
    }
}

impl TileMap {
    /// Each cell whose tile `shape` overlaps, row by row, as [`Placed::tiles_in`] gives them.
    ///
    /// ```
    /// use carom::{Rect, TileMap};
    ///
    /// let map = TileMap::from_rows(["###", "###"], (16, 16))?;
    /// let feet = map.tiles_in(&Rect::new(12.0, 16.0, 8.0, 4.0)?);
    /// assert_eq!([feet[0].0, feet[1].0], [(0, 1), (1, 1)]);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias("get_tiles_within", "cells_in"))]
    pub fn tiles_in(&self, shape: &impl AsShape) -> Vec<(Cell, &Tile)> {
        self.placed().tiles_in(shape)
    }
}
