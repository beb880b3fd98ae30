//! Pair finding: all pairs of AABBs that meet.
//!
//! The result is sorted by id, so it is deterministic whichever algorithm found it.

mod filter;
mod finder;
mod index_query;
mod monitor;
mod obb;
mod obb_tree;
mod occupancy;
mod pair;
mod partition;
mod proxy_set;
mod radix_sort;
mod strategy;
mod strips;
mod sweep_and_prune;
mod threads;
mod tracker;

#[cfg(test)]
pub(crate) use filter::count_candidates;
pub(crate) use filter::{PairFilter, retain};
pub(crate) use finder::PairFinder;
pub(crate) use obb::Obb;
pub(crate) use pair::{Pair, PairSide, merge};
pub(crate) use proxy_set::ProxySet;
pub(crate) use tracker::PairTracker;
