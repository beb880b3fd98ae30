//! carom for `src/bridge.ts`: plain functions that read their arguments from one row of numbers in
//! shared memory, and write their answers to another.

#[macro_use]
mod wire;
mod kept;
mod plain;

#[cfg(feature = "engine")]
mod engine;
#[cfg(feature = "levels")]
mod levels;
