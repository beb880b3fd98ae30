//! The tiles of a body that is a tile map.

use carom::Cell;
use pyo3::prelude::*;

use crate::error::Result;
use crate::read::Any;
use crate::shape::Tile;
use crate::shape::shape_like::ShapeLike;
use crate::state::Body;

#[pymethods]
impl Body {
    /// Each `(cell, tile)` that `shape` overlaps, row by row. Empty, if this body is no tile map.
    fn tiles_in(&self, shape: &Any) -> Result<Vec<(Cell, Tile)>> {
        let shape = ShapeLike::read_for(self.owner(), shape, "shape")?;
        let shape = shape.placed()?;
        self.inspect(|body| Tile::listed(body.tiles_in(&shape)))
    }
}
