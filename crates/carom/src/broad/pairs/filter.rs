//! The callback through which the caller accepts or rejects candidate pairs: its narrow phase.

use super::obb::Obb;
use super::pair::Pair;
use crate::math::Aabb;

/// Decides which candidates are pairs. It must give the same answer every time.
pub(crate) trait PairFilter: Sync {
    /// Asked only about bodies whose bounds meet, and perhaps more than once.
    fn is_pair(&self, first: u32, second: u32) -> bool;

    /// An oriented box around the body, if that may be tighter than its AABB. Seldom called.
    fn obb_of(&self, _id: u32) -> Option<Obb> {
        None
    }

    /// Whether the caller has a better way for a dense scene. The search then fails as soon as it
    /// has many candidates per body.
    fn is_speculative(&self) -> bool {
        false
    }

    /// Moves the accepted pairs to the front, and counts them. A candidate's AABBs may be apart,
    /// and its ids equal.
    fn retain(&self, bounds: &[Aabb], candidates: &mut [Pair]) -> usize {
        // The first pass is branchless, so its loads overlap, and it leaves the AABBs in the cache.
        let near = retain(candidates, |pair| {
            let (first, second) = (pair.first() as usize, pair.second() as usize);
            bounds[first].meets(&bounds[second]) & (first != second)
        });
        retain(&mut candidates[..near], |pair| self.is_pair(pair.first(), pair.second()))
    }
}

/// The inputs of a search: AABBs by id, and the filter.
#[derive(Clone, Copy)]
pub(super) struct SearchInput<'a> {
    pub bounds: &'a [Aabb],
    pub filter: &'a dyn PairFilter,
}

impl SearchInput<'_> {
    pub fn obb(&self, id: u32) -> Obb {
        self.filter.obb_of(id).unwrap_or_else(|| Obb::upright(&self.bounds[id as usize]))
    }

    #[inline]
    pub fn bounds_meet(&self, a: u32, b: u32) -> bool {
        self.bounds[a as usize].meets(&self.bounds[b as usize])
    }

    /// Appends the candidates that the filter accepts to `pairs`.
    pub fn confirm(&self, candidates: &mut [Pair], pairs: &mut Vec<Pair>) {
        #[cfg(test)]
        CANDIDATES.set(CANDIDATES.get() + candidates.len());
        for block in candidates.chunks_mut(256) {
            let confirmed = self.filter.retain(self.bounds, block);
            pairs.extend_from_slice(&block[..confirmed]);
        }
    }
}

/// Branchless compaction: moves the kept pairs to the front, and counts them.
#[inline]
pub(crate) fn retain(pairs: &mut [Pair], mut is_kept: impl FnMut(Pair) -> bool) -> usize {
    let mut kept = 0;
    for at in 0..pairs.len() {
        let pair = pairs[at];
        pairs[kept] = pair;
        kept += usize::from(is_kept(pair));
    }
    kept
}

#[cfg(test)]
thread_local!(static CANDIDATES: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });

/// How many candidates the pair searches of `work` put to their filters, on this thread.
#[cfg(test)]
pub(crate) fn count_candidates(work: impl FnOnce()) -> usize {
    CANDIDATES.set(0);
    work();
    CANDIDATES.get()
}
