//! The events of a watch whose bodies made no swept move: the pairs then against the pairs now.

use super::event::{Event, EventKind};
use super::watch::Watcher;
use crate::broad::Pair;
use crate::handle::Handle;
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

    #[inline(always)]
    fn generation(&self, slot: u32) -> Option<u32> {
        self.generations.get(slot as usize).copied().flatten()
    }

    #[inline(always)]
    fn has_either(&self, pair: Pair) -> bool {
        self.generation(pair.first()).is_some() | self.generation(pair.second()).is_some()
    }
}

/// Finds how two ordered lists of pairs differ.
#[derive(Default)]
pub(super) struct DiscreteEvents {
    removed: RemovedSlots,
    /// Each pair that is an event, and whether it is an enter.
    changes: Vec<(Pair, bool)>,
}

impl DiscreteEvents {
    pub fn read(&mut self, store: &Store) {
        self.removed.read(store);
    }

    /// Adds the events that lead from the watch's pairs to `now`, and makes those its pairs.
    pub fn compare(
        &mut self,
        store: &Store,
        watcher: &mut Watcher,
        now: &[Pair],
        events: &mut Vec<Event>,
    ) {
        let Self { removed, changes } = self;
        let room = watcher.inside.len() + now.len() + 1;
        if changes.len() < room {
            changes.resize(room, Default::default());
        }
        let (has_removals, changes, mut count) = (!removed.slots.is_empty(), &mut changes[..], 0);
        visit_union(
            &watcher.inside,
            now,
            Pair::LAST,
            |&pair| pair,
            |pair, was, is| {
                if has_removals && (was & is & removed.has_either(pair)) {
                    changes[count..count + 2].copy_from_slice(&[(pair, false), (pair, true)]);
                    count += 2;
                }
                // Whether a pair has changed is a coin toss, so this must not branch.
                changes[count] = (pair, is);
                count += usize::from(was != is);
            },
        );
        events.extend(changes[..count].iter().map(|&(pair, is_enter)| {
            let handle = |slot| match removed.generation(slot) {
                Some(generation) if !is_enter => Handle { generation, ..store.handle(slot) },
                _ => store.handle(slot),
            };
            let kind = if is_enter { EventKind::Enter } else { EventKind::Exit };
            watcher.event(kind, (handle(pair.first()), handle(pair.second())))
        }));
        watcher.inside.clear();
        watcher.inside.extend(now);
    }
}

/// Visits each item of two ordered lists once, with whether it is in the first and in the second.
/// `widen` makes an item of each pair of the first, and `end` comes after all items.
#[inline(always)]
pub(super) fn visit_union<I: Copy + Ord>(
    first: &[Pair],
    second: &[I],
    end: I,
    widen: impl Fn(&Pair) -> I,
    mut visit: impl FnMut(I, bool, bool),
) {
    let (mut in_first, mut in_second) = (0, 0);
    while in_first < first.len() || in_second < second.len() {
        let a = first.get(in_first).map_or(end, &widen);
        let b = second.get(in_second).copied().unwrap_or(end);
        visit(a.min(b), a <= b, b <= a);
        in_first += usize::from(a <= b);
        in_second += usize::from(b <= a);
    }
}
