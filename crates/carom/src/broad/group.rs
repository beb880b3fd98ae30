//! The bodies that share a layer and solidity, with lazily built indexes of them.
//!
//! A BVH or a spatial hash makes queries cheap and updates expensive, so whether to have one is a
//! rent-or-buy (ski rental) problem. A query adds the cost of a linear scan to the index's credit,
//! and an update subtracts its own. The index is built when the credit covers the build, and
//! dropped when the credit runs out. A game that only lists pairs therefore maintains neither.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fearless_simd::Level;

use super::bvh::{BuildScratch, Bvh, LeafRef};
use super::spatial_hash::SpatialHash;
use crate::math::Aabb;

/// Up to this many ids, a scan beats any index.
const ALWAYS_SCANNED: usize = 12;
/// Credit is counted in index updates. One takes as long as scanning this many ids.
const SCANS_PER_MOVE: usize = 12;
/// A build takes as long as this many updates per id.
const MOVES_PER_BUILD: usize = 4;

/// The credit of an index that is kept whatever it costs. Queries earn less than this.
const PINNED: u32 = u32::MAX;

/// An index that exists while it has credit.
pub(super) struct LazyIndex<T> {
    index: OnceLock<T>,
    /// Concurrent queries may lose an increment, which only delays the build.
    credit: AtomicU32,
}

impl<T> Default for LazyIndex<T> {
    fn default() -> Self {
        Self { index: OnceLock::new(), credit: AtomicU32::new(0) }
    }
}

impl<T: Clone> Clone for LazyIndex<T> {
    fn clone(&self) -> Self {
        Self { index: self.index.clone(), credit: AtomicU32::new(self.credit.load(Relaxed)) }
    }
}

impl<T> LazyIndex<T> {
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.index.get()
    }

    /// Adds the credit for some queries of `len` ids. Returns whether it now covers a build.
    #[inline]
    fn add_credit(&self, queries: usize, len: usize) -> bool {
        let credit = self.credit.load(Relaxed) as usize;
        let build_cost = len.saturating_mul(MOVES_PER_BUILD).min(u32::MAX as usize / 2);
        // The cap is twice the cost of a build, so that a new index is not dropped at once.
        if credit >= 2 * build_cost {
            return true;
        }
        let credit =
            credit.saturating_add(queries.saturating_mul(len / SCANS_PER_MOVE)).min(2 * build_cost);
        self.credit.store(credit as u32, Relaxed);
        credit >= build_cost
    }

    /// Subtracts the cost of some updates, and returns the index if it is still kept.
    #[inline]
    pub fn spend(&mut self, changes: u32) -> Option<&mut T> {
        let credit = self.credit.get_mut();
        if *credit == 0 {
            return None;
        }
        if *credit != PINNED {
            *credit = credit.saturating_sub(changes);
        }
        if *credit == 0 {
            self.discard();
        }
        self.index.get_mut()
    }

    #[cold]
    #[inline(never)]
    pub fn discard(&mut self) {
        self.index.take();
    }
}

#[derive(Clone, Default)]
pub(super) struct LayerGroup {
    pub ids: Vec<u32>,
    /// The broad phase's clock just after the last change to this group.
    pub changed_at: u64,
    pub bvh: LazyIndex<Bvh>,
    pub hash: LazyIndex<SpatialHash>,
}

impl LayerGroup {
    #[inline]
    pub fn is_tiny(&self) -> bool {
        self.ids.len() <= ALWAYS_SCANNED
    }

    /// Whether there is an index, or credit toward one, that an update must be charged to.
    #[inline]
    pub fn is_searched(&mut self) -> bool {
        *self.bvh.credit.get_mut() | *self.hash.credit.get_mut() != 0
    }

    pub fn is_indexed(&self) -> bool {
        self.bvh.get().is_some() || self.hash.get().is_some()
    }

    /// Builds both indexes, and keeps them from now on.
    pub fn pin_indexes(&mut self, level: Level, bounds: &[Aabb], leaves: &[LeafRef]) {
        (*self.bvh.credit.get_mut(), *self.hash.credit.get_mut()) = (PINNED, PINNED);
        self.bvh_for(0, bounds, leaves);
        self.hash_for(0, level, bounds);
        if let Some(bvh) = self.bvh.index.get_mut() {
            bvh.reserve_for_updates();
        }
    }

    /// The BVH, if it exists or this many queries justify building it.
    #[inline]
    pub fn bvh_for(&self, queries: usize, bounds: &[Aabb], leaves: &[LeafRef]) -> Option<&Bvh> {
        if self.is_tiny() || !self.bvh.add_credit(queries, self.ids.len()) {
            return self.bvh.get().filter(|_| !self.is_tiny());
        }
        Some(self.bvh.index.get_or_init(|| {
            let mut bvh = Bvh::default();
            bvh.rebuild(&self.ids, bounds, &mut BuildScratch::default());
            bvh.record_leaves(leaves);
            bvh
        }))
    }

    /// The spatial hash, if it exists or this many queries justify building it. It may be disabled.
    #[inline]
    pub fn hash_for(&self, queries: usize, level: Level, bounds: &[Aabb]) -> Option<&SpatialHash> {
        if self.is_tiny() || !self.hash.add_credit(queries, self.ids.len()) {
            return self.hash.get().filter(|_| !self.is_tiny());
        }
        Some(self.hash.index.get_or_init(|| SpatialHash::new(level, &self.ids, bounds)))
    }
}
