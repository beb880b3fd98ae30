//! The pairs of bodies whose paths may have met.

use super::proxies::{PathProxies, PathProxyFilter};
use super::watch::{WatchStage, Watcher};
use crate::broad::{Pair, PairFinder, PairSide, ProxySet};
use crate::store::{Paths, Store};

/// Still bodies are searched along with the others unless they outnumber them by more than this.
const MOST_STILL_PER_CHANGED: usize = 4;

/// Two bodies: their slots, and which of those slots' lives.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CandidatePair {
    pub slots: Pair,
    pub lives: Pair,
}

impl CandidatePair {
    /// Of two `(slot, life)`, unless they are one body.
    #[inline(always)]
    fn new(watcher: &Watcher, a: (u32, u32), b: (u32, u32)) -> Option<Self> {
        let (a, b) = if watcher.is_within_one_layer() && a > b { (b, a) } else { (a, b) };
        (a != b).then(|| Self { slots: Pair::new(a.0, b.0), lives: Pair::new(a.1, b.1) })
    }
}

#[derive(Default)]
pub(super) struct Candidates {
    finder: PairFinder,
    proxies: PathProxies,
    proxy_pairs: Vec<Pair>,
    found: Vec<CandidatePair>,
}

impl Candidates {
    /// In order, every pair of bodies that overlapped at some time of the frame, and some others,
    /// but for pairs that are as they were. Lists them, and both bodies of each pair that the watch
    /// has, if one has changed.
    pub fn find(
        &mut self,
        store: &Store,
        paths: &mut Paths,
        watcher: &Watcher,
    ) -> &[CandidatePair] {
        let members = || store.broad_phase.members((watcher.layers.0 | watcher.layers.1).0);
        let count: usize = members().map(<[u32]>::len).sum();
        let is_watched = |slot: &&u32| watcher.mask() >> store.state(**slot).layer.0 & 1 != 0;
        let listed = paths.listed().iter().filter(is_watched).count();
        let lists_all =
            watcher.stage == WatchStage::New || count <= listed * MOST_STILL_PER_CHANGED;
        if lists_all {
            members().flatten().for_each(|&slot| paths.include(store, slot));
        }
        self.proxies.build(store, paths, watcher);
        self.find_among_listed(store, paths, watcher);
        if !lists_all {
            self.find_still(store, paths, watcher);
        }
        self.found.sort_unstable();
        self.found.dedup();
        &self.found
    }

    fn find_among_listed(&mut self, store: &Store, paths: &Paths, watcher: &Watcher) {
        let Self { finder, proxies, proxy_pairs, found } = self;
        let [first, second] = &proxies.sides;
        let sides: &[ProxySet] = if watcher.is_within_one_layer() {
            &[ProxySet { ids: first, side: PairSide::Either }]
        } else {
            &[
                ProxySet { ids: first, side: PairSide::First },
                ProxySet { ids: second, side: PairSide::Second },
            ]
        };
        finder.find(
            &proxies.bounds,
            sides,
            &PathProxyFilter { store, paths, proxies },
            proxy_pairs,
        );
        let body = |id: u32| (proxies.items[id as usize].slot, proxies.items[id as usize].life);
        let bodies =
            |pair: &Pair| CandidatePair::new(watcher, body(pair.first()), body(pair.second()));
        found.clear();
        found.extend(proxy_pairs.iter().filter_map(bodies));
    }

    /// Adds the pairs of a listed body and one that is not.
    fn find_still(&mut self, store: &Store, paths: &mut Paths, watcher: &Watcher) {
        let known = self.found.len();
        for (side, ids) in self.proxies.sides.iter().enumerate() {
            let others = watcher.layer_filters()[1 - side];
            for &id in ids {
                let proxy = self.proxies.items[id as usize];
                store.broad_phase.visit(&self.proxies.swept_aabb(id), others, |other| {
                    if !paths.is_listed(other) {
                        let (own, other) = ((proxy.slot, proxy.life), (other, 0));
                        let (a, b) = if side == 0 { (own, other) } else { (other, own) };
                        self.found.extend(CandidatePair::new(watcher, a, b));
                    }
                    1.0
                });
            }
        }
        // A body that discrete away at the start leaves a pair that no proxy finds.
        let left = watcher
            .inside
            .iter()
            .filter(|it| paths.is_listed(it.first()) != paths.is_listed(it.second()));
        self.found.extend(left.map(|&slots| CandidatePair { slots, lives: Pair::new(0, 0) }));
        for CandidatePair { slots, .. } in &self.found[known..] {
            paths.include(store, slots.first());
            paths.include(store, slots.second());
        }
    }
}
