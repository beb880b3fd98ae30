//! `carom._native`: converts Python's values, and calls the core.

mod combat;
mod draw;
mod error;
mod hit;
mod levels;
mod narrow;
mod read;
mod record;
mod release;
mod shape;
mod sprite;
mod state;
mod value;
mod vec2;
mod world;

// Worlds and pygame's rects are guarded by the interpreter's lock alone.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::combat::{Animation, BoxSet, Frame, Hitbox, Hurtbox};
    #[pymodule_export]
    use crate::draw::{Drawing, Outline};
    #[pymodule_export]
    use crate::error::LevelError;
    #[pymodule_export]
    use crate::hit::{Contact, Hit};
    #[pymodule_export]
    use crate::levels::{
        Decision, Image, Level, LevelObject, LevelWarning, Room, Sprite, SpriteAnimation,
        SpriteBox, load_image, load_level, load_sprite,
    };
    #[pymodule_export]
    use crate::narrow::{
        contact, distance, overlaps, push_apart, raycast, rebound, sweep, sweep_both,
    };
    #[pymodule_export]
    use crate::read::Solids;
    #[pymodule_export]
    use crate::shape::{
        Boundary, Capsule, Circle, Mask, Polygon, Rect, Segment, Shape, Tile, TileMap,
    };
    #[pymodule_export]
    use crate::sprite::{GroupIndex, Pygame};
    #[pymodule_export]
    use crate::state::{Body, World};
    #[pymodule_export]
    use crate::vec2::{_normalized, _rotated};
    #[pymodule_export]
    use crate::world::{Carry, Crush, Event, Impact, Move, Push, Snapshot, Turn};

    #[pymodule_init]
    fn add_constants(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add("EPSILON", carom::EPSILON)?;
        module.add("MAX_COORDINATE", carom::MAX_COORDINATE)?;
        module.add("SOLIDS", Solids::object(module.py())?)
    }
}
