//! Discrete events, for watches whose bodies only teleported: the difference between the previous
//! frame's overlapping pairs and this frame's.

use super::event::{EVENT_BYTES, Event, EventKind};
use super::routing::{LayerGraph, LayerSearch, WatchPairs, WatchTable};
use super::watch::WatchState;
use crate::broad::{LayerFilter, Obb, Pair, PairFilter, PairTracker};
use crate::handle::Handle;
use crate::ignore::Ignores;
use crate::memory::{TooManyPairs, check_room};
use crate::pairs::OverlapFilter;
use crate::store::Store;

/// The slots whose bodies were removed during the frame.
#[derive(Default)]
struct RemovedSlots {
    slots: Vec<u32>,
    /// By slot, the generation that it began the frame with, if that has changed.
    generations: Vec<Option<u32>>,
}

impl RemovedSlots {
    fn read(&mut self, store: &Store) {
        self.slots.drain(..).for_each(|slot| self.generations[slot as usize] = None);
        for prior in store.journal.priors.iter().rev() {
            if prior.generation != store.handle(prior.slot).generation {
                self.generations.resize(store.states.len(), None);
                self.generations[prior.slot as usize] = Some(prior.generation);
                self.slots.push(prior.slot);
            }
        }
    }

    #[inline]
    fn generation(&self, slot: u32) -> Option<u32> {
        self.generations.get(slot as usize).copied().flatten()
    }

    #[inline]
    fn has_either(&self, pair: Pair) -> bool {
        self.generation(pair.first()).is_some() | self.generation(pair.second()).is_some()
    }
}

/// The narrow phase of a search of many layers at once. It skips those that no watch joins.
struct WatchedOverlapFilter<'w>(&'w Store, &'w LayerGraph);

impl PairFilter for WatchedOverlapFilter<'_> {
    fn is_pair(&self, first: u32, second: u32) -> bool {
        let Self(store, graph) = *self;
        graph.connects(store.broad_phase.layer(first), store.broad_phase.layer(second))
            && OverlapFilter(store).is_pair(first, second)
    }

    fn is_speculative(&self) -> bool {
        true
    }

    fn obb_of(&self, slot: u32) -> Option<Obb> {
        OverlapFilter(self.0).obb_of(slot)
    }
}

/// What a pair needs: two watches' lists, which grow by doubling, and a place among the changes.
const PAIR_BYTES: usize = 96;

#[derive(Default)]
pub(super) struct DiscreteEvents {
    removed: RemovedSlots,
    tracker: PairTracker,
    /// The graph that the tracker's speculative searches were filtered by.
    tracked_graph: LayerGraph,
    /// The most pairs that one search has found, for which the lists have room.
    most_pairs: usize,
    /// Each pair that is an event, and whether it is an enter.
    changes: Vec<(Pair, bool)>,
}

impl DiscreteEvents {
    pub fn read(&mut self, store: &Store) {
        self.removed.read(store);
    }

    /// Adds to the `inside` of each watch in `graph`, unsorted, the pairs that overlap now.
    pub fn find(
        &mut self,
        (store, ignores): (&Store, &Ignores),
        (graph, table): (&LayerGraph, &WatchTable),
        lists: &mut [WatchPairs],
    ) -> Result<(), TooManyPairs> {
        let broad_phase = &store.broad_phase;
        let count = |layers| {
            broad_phase.members(LayerFilter { layers, solids: false }).map(<[u32]>::len).sum()
        };
        graph.search(count, |search: LayerSearch| {
            if search.is_speculative && *graph != self.tracked_graph {
                (self.tracker, self.tracked_graph) = (PairTracker::default(), graph.clone());
            }
            let filter: &dyn PairFilter = if search.is_speculative {
                &WatchedOverlapFilter(store, graph)
            } else {
                &OverlapFilter(store)
            };
            let pairs = self.tracker.pairs(broad_phase, search.layer_filters(), filter)?;
            if pairs.len() > self.most_pairs {
                check_room(pairs.len(), PAIR_BYTES)?;
                self.most_pairs = pairs.len() + pairs.len() / 2;
            }
            for pair in pairs.iter().filter(|it| !ignores.contains(it.first(), it.second())) {
                let [a, b] = [pair.first(), pair.second()].map(|it| (it, broad_phase.layer(it)));
                table.route(a, b, |watch, a, b| lists[watch].inside.push(Pair::new(a, b)));
            }
            Ok(())
        })
    }

    /// Adds the events that lead from the watch's pairs to the sorted pairs `now`.
    pub fn compare(
        &mut self,
        store: &Store,
        watcher: &WatchState,
        now: &[Pair],
        events: &mut Vec<Event>,
    ) -> Result<(), TooManyPairs> {
        let Self { removed, changes, .. } = self;
        let room = watcher.inside.len() + now.len() + 1;
        if changes.len() < room {
            changes.resize(room, Default::default());
        }
        let (has_removals, changes, mut count) = (!removed.slots.is_empty(), &mut changes[..], 0);
        visit_union(&watcher.inside, now, |pair, was, is| {
            if has_removals && (was & is & removed.has_either(pair)) {
                changes[count..count + 2].copy_from_slice(&[(pair, false), (pair, true)]);
                count += 2;
            }
            // Whether a pair has changed is unpredictable, so this must not branch.
            changes[count] = (pair, is);
            count += usize::from(was != is);
        });
        if events.len() + count > events.capacity() {
            check_room(events.len() + count, EVENT_BYTES)?;
        }
        events.extend(changes[..count].iter().map(|&(pair, is_enter)| {
            let handle = |slot| match removed.generation(slot) {
                Some(generation) if !is_enter => Handle { generation, ..store.handle(slot) },
                _ => store.handle(slot),
            };
            let kind = if is_enter { EventKind::Enter } else { EventKind::Exit };
            watcher.event(kind, (handle(pair.first()), handle(pair.second())))
        }));
        Ok(())
    }
}

/// Merges two sorted lists: visits each pair once, with whether it is in the first and the second.
#[inline]
pub(super) fn visit_union(
    first: &[Pair],
    second: &[Pair],
    mut visit: impl FnMut(Pair, bool, bool),
) {
    let (mut in_first, mut in_second) = (0, 0);
    while in_first < first.len() || in_second < second.len() {
        let a = first.get(in_first).copied().unwrap_or(Pair::LAST);
        let b = second.get(in_second).copied().unwrap_or(Pair::LAST);
        visit(a.min(b), a <= b, b <= a);
        in_first += usize::from(a <= b);
        in_second += usize::from(b <= a);
    }
}
