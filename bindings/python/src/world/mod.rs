//! The Python methods of `World` and `Body`, one file for each feature.

mod bodies;
mod body;
mod events;
mod fighter;
mod move_results;
mod moves;
mod pushing;
mod query;
mod sight;
mod snapshot;
mod tiles;
mod turns;

pub use events::Event;
pub use move_results::{Carry, Crush, Impact, Move, Push};
pub use snapshot::Snapshot;
pub use turns::Turn;
