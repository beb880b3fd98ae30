//! The end of a frame.

use super::continuous::ContinuousEvents;
use super::discrete::DiscreteEvents;
use super::event::Event;
use super::hits;
use super::watch::{WatchStage, Watcher};
use crate::broad::{Pair, PairFinder, PairTracker};
use crate::combat::Combat;
use crate::ignore::Ignores;
use crate::pairs::OverlapFilter;
use crate::scene::Scene;
use crate::store::{Paths, Store};

/// A world's watches.
#[derive(Clone, Default)]
pub(crate) struct Events {
    pub watchers: Vec<Watcher>,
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
    discrete: DiscreteEvents,
    tracker: PairTracker,
    continuous: ContinuousEvents,
    boxes: PairFinder,
}

impl Events {
    /// Replaces `events` with those of the frame, and begins the next.
    pub fn end_frame(&mut self, scene: &mut Scene, combat: &mut Combat, events: &mut Vec<Event>) {
        let Scene { store, attachments, ignores, .. } = scene;
        events.clear();
        let mut scratch = self.cache.0.take().unwrap_or_default();
        scratch.paths.read(store);
        scratch.discrete.read(store);
        scratch.continuous.read(store);

        for watcher in &mut self.watchers {
            Self::report(store, ignores, watcher, &mut scratch, events);
        }
        self.watchers.retain(|watcher| watcher.stage != WatchStage::Ending);
        let box_pairs =
            combat.tick(store, attachments, ignores, &scratch.paths, &mut scratch.boxes);
        events.extend(
            (0..)
                .zip(box_pairs)
                .map(|(index, pair)| Event::of_boxes(pair.box_contact, pair.layers, index)),
        );

        Event::sort(events);
        ignores.end_frame(store);
        self.note_watched_layers(store);
        store.journal.begin_frame(self.is_watching(combat));
        self.cache.0 = Some(scratch);
    }

    fn report(
        store: &Store,
        ignores: &Ignores,
        watcher: &mut Watcher,
        scratch: &mut EventScratch,
        events: &mut Vec<Event>,
    ) {
        let EventScratch { paths, discrete, tracker, continuous, .. } = scratch;
        let start = events.len();
        if watcher.stage == WatchStage::Ending {
            discrete.compare(store, watcher, &[], events);
            return watcher.drop_repeats(events, start);
        }
        if paths.swept_layers & watcher.mask() == 0 {
            let now =
                tracker.pairs(&store.broad_phase, watcher.layer_filters(), &OverlapFilter(store));
            if ignores.is_empty() {
                discrete.compare(store, watcher, now, events);
            } else {
                let counts = |pair: &Pair| !ignores.contains(pair.first(), pair.second());
                let now: Vec<Pair> = now.iter().copied().filter(counts).collect();
                discrete.compare(store, watcher, &now, events);
            }
        } else {
            continuous.follow(store, ignores, paths, watcher, events);
        }
        watcher.drop_repeats(events, start);
        if watcher.options.hits {
            hits::report(store, paths, watcher, events);
        }
        if !watcher.spent.is_empty() && !store.journal.priors.is_empty() {
            watcher.spent.retain(|&zone| store.living(store.handle_from_bits(zone)).is_some());
        }
        watcher.stage = WatchStage::Running;
    }

    pub fn is_watching(&self, combat: &Combat) -> bool {
        !self.watchers.is_empty() || !combat.is_empty()
    }

    pub fn note_watched_layers(&self, store: &mut Store) {
        store.journal.layers = self.watchers.iter().fold(0, |mask, watcher| mask | watcher.mask());
    }
}
