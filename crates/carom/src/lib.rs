//! 2D collision for games: what touches what, and what happens next.
#![forbid(unsafe_code)]

mod broad;
mod combat;
mod digest;
mod draw;
mod error;
mod format;
mod handle;
mod math;
mod movement;
mod narrow;
mod shape;
mod simd;
mod world;

pub use combat::{Animation, BoxSet, Frame, Hitbox, Hurtbox, Repeat, Value};
pub use draw::{Drawing, Outline, Role};
pub use error::{Error, ErrorKind, Result};
pub use handle::Handle;
pub use math::{EPSILON, MAX_COORDINATE, MAX_TURN, Motion, Vec2};
pub use movement::{Move, Slide, Walk};
pub use narrow::{
    Contact, Hit, contact, distance, overlaps, push_apart, raycast, rebound, sweep, sweep_both,
};
pub use shape::{
    AsShape, Boundary, Capsule, Cell, Circle, Mask, Placed, Polygon, Rect, Segment, Shape, Tile,
    TileMap,
};
#[doc(hidden)]
pub use simd::for_each_simd_level;
pub use world::{
    Body, BodyKind, BodyRef, Carry, Clash, Crush, FighterRef, Impact, Layer, LayerName, Layers,
    SOLIDS, Strike, World, query,
};
pub use world::{Event, EventKind, Snapshot, Watch};
