//! The broad phase of continuous events: the pairs of bodies whose paths may have met.

use smallvec::SmallVec;

use super::proxies::{PathProxies, PathProxyFilter};
use super::routing::{LayerGraph, LayerSearch, WatchPairs, WatchTable};
use crate::broad::{LayerFilter, Pair, PairFinder, PairSide, ProxySet, set_bits};
use crate::memory::{TooManyPairs, check_room};
use crate::store::{Layer, PathKind, Paths, Store};

/// A layer's still bodies join the search unless they outnumber the moving proxies that can meet
/// them by more than this. Each of those then queries the store's broad phase instead.
const MAX_STILL_PER_MOVING: usize = 3;
/// What a routed pair needs: two watches' lists, which grow by doubling, and their next frame's.
const ROUTED_BYTES: usize = 64;

#[derive(Default)]
pub(super) struct Candidates {
    finder: PairFinder,
    proxies: PathProxies,
    proxy_pairs: Vec<Pair>,
    /// The most pairs that have been routed in one frame, for which the lists have room.
    most_routed: usize,
}

/// The watches that continuous events serve in one frame.
pub(super) struct ActiveWatches<'w> {
    pub graph: &'w LayerGraph,
    pub table: &'w WatchTable,
    /// The layers of watches that know no pairs yet.
    pub new_layers: u64,
}

/// Hands pairs of bodies to their watches.
struct PairRouter<'r> {
    watches: &'r ActiveWatches<'r>,
    lists: &'r mut [WatchPairs],
    routed: usize,
    most_routed: &'r mut usize,
}

impl PairRouter<'_> {
    /// Call before routing `count` more pairs.
    fn reserve(&mut self, count: usize) -> Result<(), TooManyPairs> {
        self.routed += count;
        if self.routed > *self.most_routed {
            check_room(self.routed, ROUTED_BYTES)?;
            *self.most_routed = self.routed + self.routed / 2;
        }
        Ok(())
    }

    /// Takes two bodies, each as its slot and life, and its layer.
    #[inline(always)]
    fn route(&mut self, a: (Pair, u8), b: (Pair, u8)) {
        if a.0 == b.0 || !self.watches.graph.connects(a.1, b.1) {
            return;
        }
        self.watches.table.route(a, b, |watch, a, b| {
            let (slots, list) = (Pair::new(a.first(), b.first()), &mut self.lists[watch]);
            if a.second() | b.second() == 0 {
                list.pairs.push(slots);
            } else {
                list.later_lives.push((slots, Pair::new(a.second(), b.second())));
            }
        });
    }
}

impl Candidates {
    /// Adds to each watch's list, unsorted, every pair that overlapped at some time of the frame,
    /// and some that did not. Pairs of two still bodies may be left out, unless the watch is new.
    pub fn find(
        &mut self,
        store: &Store,
        paths: &Paths,
        watches: &ActiveWatches,
        lists: &mut [WatchPairs],
    ) -> Result<(), TooManyPairs> {
        self.proxies.build(store, paths, watches.graph.layers);
        let Self { finder, proxies, proxy_pairs, most_routed } = self;
        let mut router = PairRouter { watches, lists, routed: 0, most_routed };

        let joined = layers_to_join(store, proxies, watches);
        query_still_bodies(store, paths, proxies, !joined, &mut router)?;
        for layer in set_bits(joined) {
            for &slot in members(store, layer).flatten() {
                if paths.kind(slot) == PathKind::Still {
                    proxies.add_slot(slot, Layer(layer as u8), *store.broad_phase.bounds(slot));
                }
            }
        }

        let proxies = &*proxies;
        let search = |LayerSearch { first, second, is_speculative }| {
            let set = |layer: usize| {
                let side = PairSide::of(first >> layer & 1 != 0, second >> layer & 1 != 0)?;
                Some(ProxySet { ids: &proxies.ids[layer], side })
            };
            let sets: SmallVec<[_; 64]> = set_bits(first | second).filter_map(set).collect();
            let filter = PathProxyFilter { store, paths, proxies, is_speculative };
            finder.find(&proxies.bounds, &sets, &filter, proxy_pairs)?;
            router.reserve(proxy_pairs.len())?;
            for pair in &*proxy_pairs {
                router
                    .route(proxies.owner(store, pair.first()), proxies.owner(store, pair.second()));
            }
            Ok(())
        };
        watches.graph.search(|layers| count(proxies, layers), search)
    }
}

fn members(store: &Store, layer: usize) -> impl Iterator<Item = &[u32]> {
    store.broad_phase.members(LayerFilter { layers: 1 << layer, solids: false })
}

fn count(proxies: &PathProxies, layers: u64) -> usize {
    set_bits(layers).map(|layer| proxies.ids[layer].len()).sum()
}

/// The layers whose still bodies get proxies.
fn layers_to_join(store: &Store, proxies: &PathProxies, watches: &ActiveWatches) -> u64 {
    set_bits(watches.graph.layers).fold(watches.new_layers, |joined, layer| {
        let bodies: usize = members(store, layer).map(<[u32]>::len).sum();
        let still = bodies.saturating_sub(proxies.ids[layer].len());
        let moving = count(proxies, watches.graph.partners[layer]);
        joined | u64::from(still <= moving * MAX_STILL_PER_MOVING) << layer
    })
}

/// Routes the pairs of a moving proxy and a still body on one of `layers`.
fn query_still_bodies(
    store: &Store,
    paths: &Paths,
    proxies: &PathProxies,
    layers: u64,
    router: &mut PairRouter,
) -> Result<(), TooManyPairs> {
    let graph = router.watches.graph;
    for layer in set_bits(graph.layers).filter(|&layer| graph.partners[layer] & layers != 0) {
        let others = LayerFilter { layers: graph.partners[layer] & layers, solids: false };
        for &id in &proxies.ids[layer] {
            let (own, mut found) = (proxies.owner(store, id), 0);
            store.broad_phase.visit(&proxies.swept_aabb(id), others, |other| {
                if paths.kind(other) == PathKind::Still {
                    router.route(own, proxies.owner(store, other));
                    found += 1;
                }
                1.0
            });
            router.reserve(found)?;
        }
    }
    Ok(())
}
