//! How much a file may ask for. `docs/levels.md` states the same numbers.

use crate::error::{Error, Result};

/// Bytes in one file.
pub const FILE_BYTES: u64 = 256 << 20;
/// Depth of XML elements, JSON values and groups.
pub const NESTING: usize = 100;
/// Cells in one layer: 8192 by 8192.
pub const LAYER_CELLS: u64 = 1 << 26;
/// Rows of a CSV or text grid.
pub const GRID_ROWS: usize = 1 << 20;
/// Pixels in one image: 16,384 by 16,384.
pub const IMAGE_PIXELS: u64 = 1 << 28;
/// Bytes that the pixels of one PNG unpack to.
pub const IMAGE_BYTES: usize = 1 << 30;

/// What is left of an amount that a whole load shares.
///
/// Templates, tilesets and linked cels are stored once and used many times, so a file's size alone
/// does not bound what it asks for.
pub struct Budget {
    what: &'static str,
    limit: u64,
    spent: u64,
}

impl Budget {
    const fn new(what: &'static str, limit: u64) -> Self {
        Self { what, limit, spent: 0 }
    }

    pub const fn bytes() -> Self {
        Self::new("the number of bytes in all files", 4 * FILE_BYTES)
    }

    pub const fn cells() -> Self {
        Self::new("the number of cells in all layers", 4 * LAYER_CELLS)
    }

    pub const fn details() -> Self {
        Self::new("the number of objects, points and properties", 1 << 22)
    }

    pub const fn pixels() -> Self {
        Self::new("the number of pixels in all frames", 4 * IMAGE_PIXELS)
    }

    pub const fn frames() -> Self {
        Self::new("the number of frames and boxes", 1 << 20)
    }

    pub fn spend(&mut self, amount: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(amount);
        if self.spent > self.limit { Err(Error::limit(self.what, self.limit)) } else { Ok(()) }
    }
}

/// The cells of a layer of this size, if it is within the limit.
pub fn layer_cells(width: u32, height: u32) -> Result<usize> {
    area(width, height, "cells", LAYER_CELLS)
}

/// The pixels of an image of this size, if it is within the limit.
pub fn image_pixels(width: u32, height: u32) -> Result<usize> {
    area(width, height, "pixels", IMAGE_PIXELS)
}

fn area(width: u32, height: u32, unit: &str, limit: u64) -> Result<usize> {
    let area = u64::from(width) * u64::from(height);
    if area > limit {
        let size = format!("a size of {width} by {height}");
        return Err(Error::limit(&size, format_args!("{limit} {unit}")));
    }
    Ok(area as usize)
}
