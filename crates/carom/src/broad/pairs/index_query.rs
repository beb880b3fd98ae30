//! Candidate pairs between a few moved bodies and a whole group, by querying the group's spatial
//! hash or BVH once for each.

use fearless_simd::dispatch;

use super::pair::{Pair, PairSide};
use super::proxy_set::{Proxy, ProxySet};
use crate::broad::bvh::BatchQuery;
use crate::broad::group::LayerGroup;
use crate::broad::index::BroadPhase;
use crate::broad::simd::scratch;
use crate::broad::spatial_hash::BlockQuery;

#[derive(Default)]
pub(super) struct IndexQuery {
    batch_query: BatchQuery,
    results: Vec<BlockQuery>,
}

impl IndexQuery {
    /// Appends the candidates of `set`, which is one batch of the `searches` queries that this
    /// group is about to get.
    pub fn find(
        &mut self,
        index: &BroadPhase,
        set: ProxySet,
        (group, side): (&LayerGroup, PairSide),
        searches: usize,
        candidates: &mut Vec<Pair>,
    ) {
        let (level, bounds) = (index.simd.0, &index.bounds[..]);
        let pair = |id, other| Proxy::new(id, set.side).pair(Proxy::new(other, side));
        let hash = group.hash_for(searches, level, bounds);
        let results = scratch(&mut self.results, set.ids.len());
        match hash {
            // These queries are branchless, so their cache misses overlap.
            Some(hash) if !hash.is_disabled() => dispatch!(level, simd => {
                for (result, &id) in results.iter_mut().zip(set.ids) {
                    *result = hash.query_2x2(simd, &bounds[id as usize]);
                }
            }),
            _ => results.fill(BlockQuery::default()),
        }
        let is_unsuited = hash.is_some_and(|hash| hash.is_disabled());
        if let Some(bvh) =
            is_unsuited.then(|| group.bvh_for(searches, bounds, &index.leaves)).flatten()
        {
            let found = self.batch_query.run(level, bvh, set.ids, bounds);
            return candidates.extend(found.iter().map(|&[id, other]| pair(id, other)));
        }
        for (&result, &id) in results.iter().zip(set.ids) {
            if let Some(hash) = hash.filter(|_| result.is_complete) {
                hash.ids_in(result).for_each(|other| candidates.push(pair(id, other)));
                continue;
            }
            let region = index.bounds(id);
            index.search(group, region, &mut |others| {
                let met = others.iter().filter(|&&other| index.bounds(other).meets(region));
                candidates.extend(met.map(|&other| pair(id, other)));
                true
            });
        }
    }
}
