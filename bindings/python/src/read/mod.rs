//! Reading arguments, with errors that name them.
//!
//! Reading can run the game's own code (`__float__`, a generator), so it is never done while a world
//! is locked.

mod buffer;
mod layers;
pub mod named;
mod numbers;
mod values;

pub use buffer::{bytes, pixels, vectors, write_numbers, write_vectors};
pub use layers::{LayerNames, Solids};
pub use numbers::{cell, color, integer, items, number, numbers, pair, size, vector};
pub use values::{Any, each, entries, instance, optional_text, text, texts};
