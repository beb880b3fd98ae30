//! Packs a WebAssembly module to about half of its gzipped size, at about 2 MB a second.
//!
//! General compressors see bytes. This one follows the instructions, and predicts each part of one
//! from those before it. [`pack`] turns a module into a *script* that lacks whatever can be worked
//! out again. One routine builds a module from a script, and so drives both the packing and the
//! unpacking, which cannot then fall out of step.
//!
//! Built for WebAssembly, this crate is the unpacker that `../src/unpack.ts` runs. Packed bytes only
//! ever meet the unpacker of their own build, so the format is free to change.

#![cfg_attr(target_family = "wasm", no_std)]

extern crate alloc;

/// An array of what an expression gives for each of 16 lanes. A loop would not be unrolled.
macro_rules! lanes {
    (|$lane:ident| $value:expr) => { lanes!(|$lane| $value; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    (|$lane:ident| $value:expr; $($number:literal)+) => { [$({ let $lane: usize = $number; $value }),+] };
}

mod coder;
mod history;
mod instruction;
mod memory;
mod model;
mod rebuild;
mod tree;

#[cfg(target_family = "wasm")]
mod exports;
#[cfg(not(target_family = "wasm"))]
mod pack;

#[cfg(not(target_family = "wasm"))]
pub use pack::{Error, pack};

/// A module that does what the packed one did. It has no custom sections, and its locals may have
/// other numbers. Only the bytes that [`pack`] gave may be passed.
pub fn unpack(packed: &[u8]) -> alloc::vec::Vec<u8> {
    let mut decoder = coder::Decoder::new(packed);
    let mut model = model::Model::new();
    model.read_trees(|model, field, clues| model.code(&mut decoder, field, clues, 0));
    rebuild::rebuild(&mut |field, clues| model.code(&mut decoder, field, clues, 0))
}
