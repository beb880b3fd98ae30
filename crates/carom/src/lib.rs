//! 2D collision for games: what touches what, and what happens next.
#![forbid(unsafe_code)]

mod broad;
mod error;
mod math;
mod shape;

#[doc(hidden)]
pub use broad::for_each_simd_level;
pub use error::{Error, ErrorKind, Result};
pub use math::{EPSILON, MAX_COORDINATE, Vec2};
pub use shape::{
    AsShape, Boundary, Capsule, Cell, Circle, Mask, Placed, Polygon, Rect, Segment, Shape, Tile, TileMap,
};
