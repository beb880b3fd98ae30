//! The broad phase: finds the bodies whose axis-aligned bounding boxes (AABBs) meet a query or each
//! other, so that the narrow phase tests only those.
//!
//! It knows ids and AABBs, and no shapes. [`BroadPhase`] answers region, swept and nearest queries,
//! and [`PairFinder`] and [`PairTracker`] list pairs. Every index is a cache: no result depends on
//! which one answered, or on its history. `docs/architecture.md` says what each one is for.

mod bvh;
mod filter;
mod group;
mod index;
mod pairs;
mod quantize;
mod simd;
mod spatial_hash;
#[cfg(test)]
mod tests;

pub(crate) use filter::{FilterData, LayerFilter};
pub(crate) use index::BroadPhase;
#[cfg(test)]
pub(crate) use pairs::count_candidates;
pub(crate) use pairs::{
    Obb, Pair, PairFilter, PairFinder, PairSide, PairTracker, ProxySet, merge, retain,
};
pub(crate) use simd::set_bits;
