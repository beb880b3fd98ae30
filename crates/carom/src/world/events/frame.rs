//! The end of a frame.

use super::event::Event;
use super::hits;
use super::jumps::Jumps;
use super::paths::Paths;
use super::sweeps::Sweeps;
use super::watch::{Stage, Watcher};
use crate::broad::{PairFinder, PairTracker};
use crate::world::scene::Scene;

/// What one frame's end keeps for the next, to save work. No result depends on it.
#[derive(Default)]
pub(in crate::world) struct FrameCache(Option<Box<Scratch>>);

impl Clone for FrameCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Default)]
struct Scratch {
    paths: Paths,
    jumps: Jumps,
    tracker: PairTracker,
    sweeps: Sweeps,
    boxes: PairFinder,
}

impl Scene {
    pub(super) fn end_frame(&mut self, events: &mut Vec<Event>) {
        events.clear();
        let mut scratch = self.frame_cache.0.take().unwrap_or_default();
        scratch.paths.read(self);
        scratch.jumps.read(self);
        scratch.sweeps.read(self);

        let mut watchers = std::mem::take(&mut self.watchers);
        for watcher in &mut watchers {
            self.report(watcher, &mut scratch, events);
        }
        watchers.retain(|watcher| watcher.stage != Stage::Ending);
        self.watchers = watchers;
        self.fight(&scratch.paths, &mut scratch.boxes, events);

        Event::sort(events);
        self.note_watched_layers();
        self.journal.begin_frame(self.is_watching());
        self.frame_cache.0 = Some(scratch);
    }

    fn report(&self, watcher: &mut Watcher, scratch: &mut Scratch, events: &mut Vec<Event>) {
        let Scratch { paths, jumps, tracker, sweeps, .. } = scratch;
        let start = events.len();
        if watcher.stage == Stage::Ending {
            jumps.compare(self, watcher, &[], events);
            return watcher.drop_repeats(events, start);
        }
        if paths.swept_layers & watcher.mask() == 0 {
            let now = tracker.pairs(&self.index, watcher.question(), self);
            jumps.compare(self, watcher, now, events);
        } else {
            sweeps.follow(self, paths, watcher, events);
        }
        watcher.drop_repeats(events, start);
        if watcher.options.hits {
            hits::report(self, paths, watcher, events);
        }
        if !watcher.spent.is_empty() && !self.journal.formers.is_empty() {
            watcher.spent.retain(|&zone| self.living(self.handle_from_bits(zone)).is_some());
        }
        watcher.stage = Stage::Running;
    }

    pub(super) fn is_watching(&self) -> bool {
        !self.watchers.is_empty() || !self.combat.is_empty()
    }

    pub(in crate::world) fn note_watched_layers(&mut self) {
        self.journal.layers = self.watchers.iter().fold(0, |mask, watcher| mask | watcher.mask());
    }
}
