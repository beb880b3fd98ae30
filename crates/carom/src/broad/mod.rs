//! Indexes of bounds. They know no shapes, and they are caches: no result depends on their history.

mod grid;
mod group;
mod index;
mod pairs;
mod select;
mod simd;
#[cfg(test)]
mod tests;
mod ticks;
mod tree;

pub(crate) use index::Index;
pub(crate) use pairs::{Judge, Pair, PairFinder, PairTracker, Plank, Side, Team, sift};
pub(crate) use select::{Select, Tag};
pub use simd::for_each_simd_level;
