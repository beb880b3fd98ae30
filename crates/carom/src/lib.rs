//! 2D collision for games: what touches what, and what happens next.
#![forbid(unsafe_code)]

mod broad;
mod error;
mod math;
mod shape;

pub use error::{Error, ErrorKind, Result};
pub use math::{EPSILON, MAX_COORDINATE, Vec2};
pub use shape::{
    AsShape, Boundary, Capsule, Cell, Circle, Placed, Polygon, Rect, Segment, Shape, Tile, TileMap,
};
