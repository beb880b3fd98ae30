//! Saving and restoring a world's state, for rollback, save files and desync checks.

mod bodies;
mod bytes;
mod events;
mod extensions;
mod fields;
mod state;

pub use state::Snapshot;
pub(crate) use state::{SavedState, StateRef};
