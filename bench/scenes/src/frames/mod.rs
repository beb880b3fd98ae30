//! The frames that ordinary games play: round bodies, slopes, walls and crowds.
//! Lengths are pixels, and y points down.

mod horde;
mod top_down;
mod walkers;

pub use horde::{Horde, HordeShape, HordeSimulation};
pub use top_down::{Bullets, SightLines, Sliders};
pub use walkers::{Ground, Walkers};
