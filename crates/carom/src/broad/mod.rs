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

pub(crate) use index::BroadPhase;
pub(crate) use pairs::{
    Obb, Pair, PairFilter, PairFinder, PairSide, PairTracker, ProxySet, retain,
};
pub(crate) use select::{FilterData, LayerFilter};
