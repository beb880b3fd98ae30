//! Ends a frame: finds the events of all watches and fighters, and only then updates the watches,
//! so that a frame with too many events leaves them as they were.

use super::candidates::{ActiveWatches, Candidates};
use super::continuous::ContinuousEvents;
use super::discrete::DiscreteEvents;
use super::event::Event;
use super::hits;
use super::order::EventSorter;
use super::routing::{LayerGraph, WatchPairs, WatchTable};
use super::watch::{WatchStage, WatchState};
use crate::broad::PairFinder;
use crate::combat::Combat;
use crate::ignore::Ignores;
use crate::memory::TooManyPairs;
use crate::scene::Scene;
use crate::store::{Paths, Store};

/// A world's watches.
#[derive(Clone, Default)]
pub(crate) struct Events {
    pub watchers: Vec<WatchState>,
    cache: EventCache,
}

/// Buffers and pair caches that are kept between frames. No result depends on it.
#[derive(Default)]
struct EventCache(Option<Box<EventScratch>>);

impl Clone for EventCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Default)]
struct EventScratch {
    paths: Paths,
    table: WatchTable,
    /// By watch.
    lists: Vec<WatchPairs>,
    discrete: DiscreteEvents,
    candidates: Candidates,
    continuous: ContinuousEvents,
    finder: PairFinder,
    sorter: EventSorter,
}

impl EventScratch {
    /// Adds the events of the watches, and leaves the pairs that each ends with in `lists`.
    fn find_events(
        &mut self,
        bodies @ (store, _): (&Store, &Ignores),
        watchers: &[WatchState],
        events: &mut Vec<Event>,
    ) -> Result<(), TooManyPairs> {
        let Self { paths, table, lists, discrete, candidates, continuous, finder, .. } = self;
        paths.read(store);
        discrete.read(store);
        continuous.read(store);
        table.fill(watchers);
        lists.resize_with(watchers.len(), WatchPairs::default);
        lists.iter_mut().for_each(WatchPairs::clear);

        let swept_layers = paths.swept_layers;
        let is_swept =
            |it: &&WatchState| it.mask() & swept_layers != 0 && it.stage != WatchStage::Ending;
        let graph = LayerGraph::of(watchers.iter().filter(|it| !is_swept(it)));
        discrete.find(bodies, (&graph, table), lists)?;
        if swept_layers != 0 {
            let graph = &LayerGraph::of(watchers.iter().filter(is_swept));
            let new = watchers.iter().filter(is_swept).filter(|it| it.stage == WatchStage::New);
            let new_layers = new.fold(0, |layers, watcher| layers | watcher.mask());
            candidates.find(store, paths, &ActiveWatches { graph, table, new_layers }, lists)?;
        }

        for (watcher, list) in watchers.iter().zip(lists) {
            if watcher.stage == WatchStage::Ending {
                list.clear();
            }
            list.sort(finder);
            if is_swept(&watcher) {
                continuous.follow(bodies, paths, (watcher, list), events)?;
            } else {
                discrete.compare(store, watcher, &list.inside, events)?;
            }
        }
        hits::report(store, paths, (watchers, table), events);
        Ok(())
    }
}

impl Events {
    /// Replaces `events` with those of the frame, and begins the next. On an error the frame goes
    /// on, but its sweeps so far become teleports, since they could make every later call fail.
    pub fn end_frame(
        &mut self,
        scene: &mut Scene,
        combat: &mut Combat,
        events: &mut Vec<Event>,
    ) -> Result<(), TooManyPairs> {
        let Scene { store, attachments, ignores, .. } = scene;
        events.clear();
        let mut scratch = self.cache.0.take().unwrap_or_default();
        let box_pairs = scratch
            .find_events((store, ignores), &self.watchers, events)
            .and_then(|()| {
                combat.tick(store, attachments, ignores, &scratch.paths, &mut scratch.finder)
            })
            .inspect_err(|_| {
                *events = Vec::new();
                store.journal.forget_sweeps();
            })?;
        events.extend(
            (0..)
                .zip(box_pairs)
                .map(|(index, pair)| Event::of_boxes(pair.box_contact, pair.layers, index)),
        );
        scratch.sorter.sort(events, &mut scratch.finder);
        self.update_watchers(store, &mut scratch, events);

        ignores.end_frame(store);
        self.note_watched_layers(store);
        store.journal.begin_frame(self.is_watching(combat));
        self.cache.0 = Some(scratch);
        Ok(())
    }

    /// Gives the watches their new pairs, and drops the sorted events that `once` suppresses.
    fn update_watchers(
        &mut self,
        store: &Store,
        scratch: &mut EventScratch,
        events: &mut Vec<Event>,
    ) {
        if self.watchers.iter().any(WatchState::filters_events) {
            events.retain(|event| {
                let watch = scratch.table.get(event.layers.0.0, event.layers.1.0);
                watch.is_none_or(|number| self.watchers[number].admits(event))
            });
        }
        for (watcher, list) in self.watchers.iter_mut().zip(&mut scratch.lists) {
            std::mem::swap(&mut watcher.inside, &mut list.inside);
            if !watcher.spent.is_empty() && !store.journal.priors.is_empty() {
                watcher.spent.retain(|&zone| store.living(store.handle_from_bits(zone)).is_some());
            }
        }
        self.watchers.retain(|watcher| watcher.stage != WatchStage::Ending);
        self.watchers.iter_mut().for_each(|watcher| watcher.stage = WatchStage::Running);
    }

    pub fn is_watching(&self, combat: &Combat) -> bool {
        !self.watchers.is_empty() || !combat.is_empty()
    }

    pub fn note_watched_layers(&self, store: &mut Store) {
        store.journal.layers = self.watchers.iter().fold(0, |mask, watcher| mask | watcher.mask());
    }
}
