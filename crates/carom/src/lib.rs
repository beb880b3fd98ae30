//! 2D collision for games: what touches what, and what happens next.
#![forbid(unsafe_code)]

mod attach;
mod broad;
mod carry;
mod combat;
mod crowd;
mod digest;
mod draw;
mod error;
mod events;
mod format;
mod handle;
mod ignore;
mod impact;
mod mass;
mod math;
mod memory;
mod movement;
mod moves;
mod narrow;
mod pairs;
mod push_settings;
pub mod query;
mod ride;
mod scene;
mod shape;
mod simd;
mod snapshot;
mod store;
mod value;
mod world;

pub use carry::{Carry, Crush, Push};
pub use combat::{Animation, BoxSet, Clash, FighterRef, Frame, Hitbox, Hurtbox, Repeat, Strike};
pub use draw::{Drawing, Outline, Role};
pub use error::{Error, ErrorKind, Result};
pub use events::{Event, EventKind, Watch};
pub use handle::Handle;
pub use ignore::Until;
pub use impact::Impact;
pub use math::{EPSILON, MAX_COORDINATE, MAX_TURN, Motion, Vec2};
pub use movement::{Bounce, Move, Slide, Turn, Walk};
pub use narrow::{
    Contact, Hit, contact, distance, overlaps, push_apart, raycast, rebound, sweep, sweep_both,
};
pub use shape::{
    AsShape, Boundary, Capsule, Cell, Circle, Mask, Placed, Polygon, Rect, Segment, Shape, Tile,
    TileMap,
};
#[doc(hidden)]
pub use simd::for_each_simd_level;
pub use snapshot::Snapshot;
pub use store::{Body, BodyKind, Layer, LayerCreator, LayerName, Layers, SOLIDS};
pub use value::Value;
pub use world::{BodyRef, World};
