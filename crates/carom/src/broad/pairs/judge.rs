//! The caller's say in which bodies pair.

use super::slanted::Obb;
use super::team::Pair;
use crate::math::Aabb;

/// Decides which bodies pair. It must give the same verdict whenever it is asked.
pub(crate) trait PairFilter: Sync {
    /// Asked only about bodies whose bounds meet, and perhaps more than once.
    fn is_pair(&self, first: u32, second: u32) -> bool;

    /// A box that holds the body, if one aslant may be tighter than its bounds. Seldom asked.
    fn obb_of(&self, _id: u32) -> Option<Obb> {
        None
    }

    /// Moves the true pairs to the front, and counts them. These are any candidates: their bounds
    /// may be apart, and their ids the same.
    fn retain(&self, bounds: &[Aabb], candidates: &mut [Pair]) -> usize {
        // The first pass has no branch to hold up its reads, and leaves the bounds in the cache.
        let near = retain(candidates, |pair| {
            let (first, second) = (pair.first() as usize, pair.second() as usize);
            bounds[first].meets(&bounds[second]) & (first != second)
        });
        retain(&mut candidates[..near], |pair| self.is_pair(pair.first(), pair.second()))
    }
}

/// What is known of the bodies, by id.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub bounds: &'a [Aabb],
    pub judge: &'a dyn PairFilter,
}

impl Field<'_> {
    pub fn plank(&self, id: u32) -> Obb {
        self.judge.obb_of(id).unwrap_or_else(|| Obb::upright(&self.bounds[id as usize]))
    }

    #[inline(always)]
    pub fn bounds_meet(&self, a: u32, b: u32) -> bool {
        self.bounds[a as usize].meets(&self.bounds[b as usize])
    }

    /// Adds the candidates that are true pairs to `pairs`.
    pub fn confirm(&self, candidates: &mut [Pair], pairs: &mut Vec<Pair>) {
        for block in candidates.chunks_mut(256) {
            let confirmed = self.judge.retain(self.bounds, block);
            pairs.extend_from_slice(&block[..confirmed]);
        }
    }
}

/// Moves the pairs that are kept to the front, with no branch to mispredict, and counts them.
#[inline(always)]
pub(crate) fn retain(pairs: &mut [Pair], mut is_kept: impl FnMut(Pair) -> bool) -> usize {
    let mut kept = 0;
    for at in 0..pairs.len() {
        let pair = pairs[at];
        pairs[kept] = pair;
        kept += usize::from(is_kept(pair));
    }
    kept
}
