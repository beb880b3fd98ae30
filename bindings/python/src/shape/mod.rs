//! Shapes: their classes, their methods, and the other values that are accepted in their place.

mod classes;
mod mask;
mod primitives;
pub mod shape_like;
mod tiles;

pub use classes::{
    Boundary, Capsule, Circle, Mask, Polygon, Rect, Segment, Shape, ShapeOut, TileMap,
};
pub use tiles::Tile;
