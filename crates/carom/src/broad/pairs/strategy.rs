//! Chooses the algorithm for one pair search, and runs it:
//!
//! - brute force, for a handful of bodies;
//! - sweep and prune, by default;
//! - a temporary BVH, when one side is much smaller than the other, for oversize bodies, and when
//!   sweep and prune degenerates;
//! - an OBB tree, when most AABB overlaps turn out to be false.

use fearless_simd::{Level, dispatch};

use super::filter::SearchInput;
use super::monitor::SearchMonitor;
use super::obb_tree::ObbTree;
use super::occupancy::OccupancyGrid;
use super::pair::{Pair, PairSide};
use super::proxy_set::{Proxy, ProxySet, proxy_count};
use super::strips::{StripLayout, Strips};
use super::sweep_and_prune::SweepAndPrune;
use crate::broad::bvh::{BatchQuery, BuildScratch, Bvh};
use crate::memory::{TooManyPairs, check_room};

/// Up to this many tests, brute force is quickest.
const MAX_BRUTE_FORCE_TESTS: usize = 1024;
/// A side this many times smaller than the other goes into a BVH, which the other queries.
const UNBALANCED_RATIO: usize = 16;

/// What a confirmed pair needs: a list that grows by doubling, and the space to sort it.
pub(super) const PAIR_BYTES: usize = 48;

/// How many ids may be first in a pair, and how many second.
fn side_counts(sets: &[ProxySet]) -> [usize; 2] {
    [PairSide::Second, PairSide::First]
        .map(|other| sets.iter().filter(|set| set.side != other).map(|set| set.ids.len()).sum())
}

pub(super) fn is_unbalanced(sets: &[ProxySet]) -> bool {
    let [firsts, seconds] = side_counts(sets);
    firsts.min(seconds) < firsts.max(seconds) / UNBALANCED_RATIO
}

#[derive(Default)]
pub(super) struct PairSearch {
    candidates: Vec<Pair>,
    strips: Strips,
    sweep: SweepAndPrune,
    occupancy: OccupancyGrid,
    bvh: Bvh,
    build_scratch: BuildScratch,
    bvh_ids: Vec<u32>,
    culled_ids: Vec<u32>,
    batch_query: BatchQuery,
    obb_tree: ObbTree,
}

impl PairSearch {
    /// Appends the pairs, unsorted and with duplicates.
    pub fn run(
        &mut self,
        level: Level,
        input: SearchInput,
        sets: &[ProxySet],
        pairs: &mut Vec<Pair>,
    ) -> Result<(), TooManyPairs> {
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.clear();
        self.find_candidates(level, input, sets, &mut candidates)?;
        if pairs.len() + candidates.len() > pairs.capacity() {
            check_room(pairs.len() + candidates.len(), PAIR_BYTES)?;
        }
        input.confirm(&mut candidates, pairs);
        self.candidates = candidates;
        Ok(())
    }

    fn find_candidates(
        &mut self,
        level: Level,
        input: SearchInput,
        sets: &[ProxySet],
        pairs: &mut Vec<Pair>,
    ) -> Result<(), TooManyPairs> {
        let [firsts, seconds] = side_counts(sets);
        if firsts.saturating_mul(seconds) <= MAX_BRUTE_FORCE_TESTS {
            brute_force(input, sets, pairs);
            return Ok(());
        }
        let mut monitor = SearchMonitor::new(input, proxy_count(sets), pairs.capacity());
        if !is_unbalanced(sets) && self.by_sweep_and_prune(level, sets, &mut monitor, pairs) {
            return Ok(());
        }
        monitor.restart()?;
        pairs.clear();
        // Every pair has a member outside the larger side, so that side needs no BVH.
        let larger = if firsts > seconds { PairSide::First } else { PairSide::Second };
        let finished = PairSide::ALL.into_iter().all(|side| {
            self.bvh_ids.clear();
            let bvh_ids = sets.iter().filter(|set| set.side == side && side != larger);
            bvh_ids.for_each(|set| self.bvh_ids.extend(set.ids));
            self.by_bvh(level, side, sets, &mut monitor, pairs)
        });
        if !finished {
            monitor.restart()?;
            pairs.clear();
            self.obb_tree.run(sets, &mut monitor, pairs);
        }
        monitor.result()
    }

    fn by_sweep_and_prune(
        &mut self,
        level: Level,
        sets: &[ProxySet],
        monitor: &mut SearchMonitor,
        pairs: &mut Vec<Pair>,
    ) -> bool {
        let (Self { strips, sweep, .. }, bounds) = (&mut *self, monitor.input.bounds);
        let layout = StripLayout::new(sets, bounds);
        let len = dispatch!(level, simd => strips.build(simd, layout, sets, bounds));
        let passes = &mut |pairs: &[Pair]| monitor.passes(pairs);
        let swept = if sets.iter().all(|set| set.side == PairSide::Either) {
            dispatch!(level, simd => sweep.run::<_, false>(simd, strips, len, pairs, passes))
        } else {
            dispatch!(level, simd => sweep.run::<_, true>(simd, strips, len, pairs, passes))
        };
        swept
            && PairSide::ALL.into_iter().all(|side| {
                let oversize =
                    self.strips.oversize.iter().filter(|proxy| proxy.side() == side as u32);
                self.bvh_ids.clear();
                self.bvh_ids.extend(oversize.map(|proxy| proxy.id()));
                self.by_bvh(level, side, sets, monitor, pairs)
            })
    }

    /// Builds a BVH of `bvh_ids`, which are of `side`, and appends their candidates among `sets`.
    fn by_bvh(
        &mut self,
        level: Level,
        side: PairSide,
        sets: &[ProxySet],
        monitor: &mut SearchMonitor,
        pairs: &mut Vec<Pair>,
    ) -> bool {
        if self.bvh_ids.is_empty() {
            return true;
        }
        let bounds = monitor.input.bounds;
        self.bvh.rebuild(&self.bvh_ids, bounds, &mut self.build_scratch);
        for set in sets.iter().filter(|set| set.side.pairs_with(side)) {
            let is_large = set.ids.len()
                >= OccupancyGrid::MIN_QUERIES.max(self.bvh_ids.len() * UNBALANCED_RATIO / 2);
            let mut ids = set.ids;
            if is_large && self.occupancy.rasterize(&self.bvh_ids, *set, bounds) {
                ids = self.occupancy.retain(ids, bounds, &mut self.culled_ids);
            }
            for ids in ids.chunks(BatchQuery::BATCH) {
                let found = self.batch_query.run(level, &self.bvh, ids, bounds);
                pairs.extend(
                    found
                        .iter()
                        .map(|&[id, other]| Proxy::new(id, set.side).pair(Proxy::new(other, side))),
                );
                if !monitor.passes(pairs) {
                    return false;
                }
            }
        }
        true
    }
}

fn brute_force(input: SearchInput, sets: &[ProxySet], pairs: &mut Vec<Pair>) {
    for (at, set) in sets.iter().enumerate() {
        for (offset, others) in sets[at..].iter().enumerate() {
            if !set.side.pairs_with(others.side) || others.ids.is_empty() {
                continue;
            }
            for (place, &id) in set.ids.iter().enumerate() {
                let later = if offset == 0 { &others.ids[place + 1..] } else { others.ids };
                let met = later.iter().filter(|&&other| input.bounds_meet(id, other));
                let proxy = Proxy::new(id, set.side);
                pairs.extend(met.map(|&other| proxy.pair(Proxy::new(other, others.side))));
            }
        }
    }
}
