//! carom's flat C API: plain structs, integer handles, and buffers that the caller owns.
//!
//! Vectors go in as two numbers and structs by pointer, since LuaJIT cannot compile a call that
//! passes a struct by value.
//!
//! # Safety
//!
//! Every pointer must be null, or be valid for the type and the count that its function names.
//! Text must end with a NUL. The module `pointers` checks all else, and alone dereferences them.
#![expect(clippy::enum_variant_names, reason = "C has one namespace for the values of all enums")]
#![expect(unsafe_op_in_unsafe_fn, reason = "each operation passes that rule on to `pointers`")]

mod bodies;
mod body_properties;
mod boxes;
mod carry;
mod draw;
mod events;
mod fighters;
mod filter;
mod handles;
#[cfg(feature = "levels")]
mod levels;
mod masks;
mod moves;
mod narrow;
mod objects;
mod pointers;
mod queries;
mod shape;
mod shapes;
mod sight;
mod snapshots;
mod state;
mod status;
mod tiles;
mod types;
mod values;
mod world;
