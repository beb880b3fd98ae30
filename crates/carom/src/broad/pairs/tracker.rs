//! A persistent pair cache, which exploits temporal coherence: the previous call's pairs are
//! updated for the bodies that have changed since, so still bodies cost almost nothing.

use super::filter::{PairFilter, SearchInput, retain};
use super::finder::PairFinder;
use super::index_query::IndexQuery;
use super::pair::{Pair, PairSide, merge};
use super::proxy_set::{ProxySet, ProxySets, proxy_count, sample};
use super::strategy::PAIR_BYTES;
use crate::broad::bvh::BatchQuery;
use crate::broad::filter::LayerFilter;
use crate::broad::index::{BroadPhase, ChangeStamp, filter_data_of};
use crate::memory::{TooManyPairs, check_room};

/// An incremental update is quicker while at most one body in this many has changed.
const MAX_CHANGED_SHARE: usize = 6;
/// With fewer bodies than this, a full search is as quick.
const MIN_INCREMENTAL: usize = 128;
/// How many different pairs of layer filters have their results cached.
const MAX_CACHED: usize = 64;

#[derive(Default)]
struct CachedPairs {
    layers: [LayerFilter; 2],
    /// The broad phase's clock when `pairs` was computed.
    clock: u64,
    pairs: Vec<Pair>,
}

/// Serves one broad phase and one filter. The filter's answer for a pair may change only when the
/// broad phase is told of a change to either body.
#[derive(Default)]
pub(crate) struct PairTracker {
    /// The most recently used is last.
    cache: Vec<CachedPairs>,
    finder: PairFinder,
    changed: Vec<u32>,
    index_query: IndexQuery,
    candidates: Vec<Pair>,
    fresh: Vec<Pair>,
}

/// Tells which ids have changed since a time on the clock. It may have false positives.
#[derive(Clone, Copy)]
struct ChangedSince<'a> {
    index: &'a BroadPhase,
    clock: u64,
}

impl ChangedSince<'_> {
    #[inline]
    fn is_recent(&self, stamp: ChangeStamp) -> bool {
        stamp.after(self.clock) < self.index.clock - self.clock
    }

    #[inline]
    fn has_group_changed(&self, group: usize) -> bool {
        self.index.groups[group].changed_at > self.clock
    }

    #[inline]
    fn has_changed(&self, id: u32) -> bool {
        let stamp = self.index.stamps[id as usize];
        self.is_recent(stamp) & self.has_group_changed(stamp.group())
    }
}

/// The groups that either filter selects, with their sides.
fn selected_sets(
    index: &BroadPhase,
    [a, b]: [LayerFilter; 2],
) -> impl Iterator<Item = (usize, ProxySet<'_>)> {
    let either = LayerFilter { layers: a.layers | b.layers, solids: a.solids | b.solids };
    index.selected(either).filter_map(move |group| {
        let side =
            PairSide::of(a.matches(filter_data_of(group)), b.matches(filter_data_of(group)))?;
        Some((group, ProxySet { ids: &index.groups[group].ids, side }))
    })
}

impl PairTracker {
    /// The sorted pairs of one id from `layers[0]` and one from `layers[1]` that `filter`
    /// accepts. Of two ids that both match both, the lower is first.
    pub fn pairs(
        &mut self,
        index: &BroadPhase,
        layers: [LayerFilter; 2],
        filter: &dyn PairFilter,
    ) -> Result<&[Pair], TooManyPairs> {
        let known = self.cache.iter().rposition(|cached| cached.layers == layers);
        let mut cached = match known {
            Some(at) => self.cache.remove(at),
            None if self.cache.len() == MAX_CACHED => self.cache.remove(0),
            None => CachedPairs::default(),
        };
        let since = ChangedSince { index, clock: cached.clock };
        let input = SearchInput { bounds: &index.bounds, filter };
        if let Some(may_last) = known.and_then(|_| self.find_fresh(since, layers, input)) {
            let lasts =
                |pair: Pair| !(since.has_changed(pair.first()) | since.has_changed(pair.second()));
            let kept = if may_last { retain(&mut cached.pairs, lasts) } else { 0 };
            cached.pairs.truncate(kept);
            if kept + self.fresh.len() > cached.pairs.capacity() {
                check_room(kept + self.fresh.len(), PAIR_BYTES)?;
            }
            merge(&mut cached.pairs, &self.fresh);
        } else {
            let sets: ProxySets = selected_sets(index, layers).map(|(_, set)| set).collect();
            self.finder.find(&index.bounds, &sets, filter, &mut cached.pairs)?;
        }
        self.cache.push(CachedPairs { layers, clock: index.clock, pairs: cached.pairs });
        Ok(&self.cache[self.cache.len() - 1].pairs)
    }

    /// Fills `fresh` with the pairs that have a changed id, or returns `None` if a full search is
    /// better. Otherwise returns whether any pair of two unchanged ids is possible.
    fn find_fresh(
        &mut self,
        since: ChangedSince,
        layers: [LayerFilter; 2],
        input: SearchInput,
    ) -> Option<bool> {
        const SAMPLES: usize = 24;
        let index = since.index;
        let all: ProxySets = selected_sets(index, layers).map(|(_, set)| set).collect();
        let count = proxy_count(&all);
        if count < MIN_INCREMENTAL
            || index.clock - since.clock >= ChangeStamp::PERIOD
            || sample(&all, SAMPLES).filter(|&id| since.has_changed(id)).count() > SAMPLES / 2
        {
            return None;
        }

        self.changed.clear();
        let mut ends = [0; 128];
        for (end, (group, set)) in ends.iter_mut().zip(selected_sets(index, layers)) {
            if since.has_group_changed(group) {
                let is_recent = |id: &&u32| since.is_recent(index.stamps[**id as usize]);
                self.changed.extend(set.ids.iter().filter(is_recent));
            }
            *end = self.changed.len();
        }
        if self.changed.len() > count / MAX_CHANGED_SHARE {
            return None;
        }
        let mut start = 0;
        let changed: ProxySets = (all.iter().zip(ends))
            .map(|(set, end)| ProxySet {
                ids: &self.changed[std::mem::replace(&mut start, end)..end],
                ..*set
            })
            .collect();

        self.candidates.clear();
        let mut still_sides = [false; 3];
        for ((group, still), own) in selected_sets(index, layers).zip(&changed) {
            if own.ids.len() == still.ids.len() {
                continue;
            }
            still_sides[still.side as usize - 1] = true;
            let movers = changed.iter().filter(|set| set.side.pairs_with(still.side));
            let searches = movers.clone().map(|set| set.ids.len()).sum();
            for set in movers {
                for ids in set.ids.chunks(BatchQuery::BATCH) {
                    let group = (&index.groups[group], still.side);
                    self.index_query.find(
                        index,
                        ProxySet { ids, ..*set },
                        group,
                        searches,
                        &mut self.candidates,
                    );
                    // These may be mostly false positives, which a full search handles better.
                    if self.candidates.len() / 16 > count {
                        return None;
                    }
                }
            }
        }
        self.fresh.clear();
        input.confirm(&mut self.candidates, &mut self.fresh);
        self.finder.gather(input, &changed, &mut self.fresh).ok()?;
        self.finder.sort(&mut self.fresh);
        let [firsts, eithers, seconds] = still_sides;
        Some(eithers || (firsts && seconds))
    }
}
