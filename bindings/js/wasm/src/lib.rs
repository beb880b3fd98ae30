//! carom for `src/bridge.ts`: plain functions that read their arguments from one row of numbers in
//! shared memory, and write their results to another.

#[macro_use]
mod wire;
mod retained;
mod values;

#[cfg(feature = "engine")]
mod engine;
#[cfg(feature = "levels")]
mod levels;
