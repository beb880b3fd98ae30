//! The events of a watch whose bodies made no swept move: the pairs then against the pairs now.

use super::event::{Event, EventKind};
use super::watch::Watcher;
use crate::broad::Pair;
use crate::handle::Handle;
use crate::world::scene::Scene;

/// The slots whose bodies were removed during the frame.
#[derive(Default)]
pub(super) struct Departed {
    slots: Vec<u32>,
    /// By slot, the generation that it began the frame with, if that has changed.
    generations: Vec<Option<u32>>,
}

impl Departed {
    pub fn read(&mut self, scene: &Scene) {
        self.slots.drain(..).for_each(|slot| self.generations[slot as usize] = None);
        for former in scene.journal.formers.iter().rev() {
            if former.generation != scene.handle(former.slot).generation {
                self.generations.resize(scene.places.len(), None);
                self.generations[former.slot as usize] = Some(former.generation);
                self.slots.push(former.slot);
            }
        }
    }

    #[inline(always)]
    fn generation(&self, slot: u32) -> Option<u32> {
        self.generations.get(slot as usize).copied().flatten()
    }

    #[inline(always)]
    fn has_either(&self, pair: Pair) -> bool {
        self.generation(pair.first()).is_some() | self.generation(pair.second()).is_some()
    }

    /// The body that was in a slot when the frame began.
    #[inline(always)]
    fn handle(&self, scene: &Scene, slot: u32) -> Handle {
        let now = scene.handle(slot);
        self.generation(slot).map_or(now, |generation| Handle { generation, ..now })
    }
}

/// Adds the events that lead from the watch's pairs to `now`, and makes those its pairs.
pub(super) fn compare(
    scene: &Scene,
    departed: &Departed,
    watcher: &mut Watcher,
    now: &[Pair],
    events: &mut Vec<Event>,
) {
    let exit = |pair: Pair| {
        let bodies = (departed.handle(scene, pair.first()), departed.handle(scene, pair.second()));
        watcher.event(EventKind::Exit, bodies)
    };
    let enter = |pair: Pair| {
        watcher.event(EventKind::Enter, (scene.handle(pair.first()), scene.handle(pair.second())))
    };
    let has_departures = !departed.slots.is_empty();
    visit_union(&watcher.inside, now, |pair, was, is| {
        let is_replaced = has_departures && departed.has_either(pair);
        if was && (!is || is_replaced) {
            events.push(exit(pair));
        }
        if is && (!was || is_replaced) {
            events.push(enter(pair));
        }
    });
    watcher.inside.clear();
    watcher.inside.extend(now);
}

/// Visits each pair of two ordered lists once, with whether it is in the first and in the second.
#[inline(always)]
pub(super) fn visit_union(
    first: &[Pair],
    second: &[Pair],
    mut visit: impl FnMut(Pair, bool, bool),
) {
    const END: Pair = Pair::LAST;
    let (mut in_first, mut in_second) = (0, 0);
    loop {
        let a = first.get(in_first).copied().unwrap_or(END);
        let b = second.get(in_second).copied().unwrap_or(END);
        let pair = a.min(b);
        if pair == END {
            return;
        }
        visit(pair, a == pair, b == pair);
        in_first += usize::from(a == pair);
        in_second += usize::from(b == pair);
    }
}
