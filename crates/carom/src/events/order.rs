//! The order of a frame's events: by priority, then fraction, then handles.
//!
//! An event is large and its fraction is random, so a comparison sort would spend its time on
//! copies and mispredicted branches. This radix sorts a small key, and moves each event once.

use std::cmp::Ordering;

use super::event::Event;
use crate::broad::{Pair, PairFinder};

const FRACTION_BITS: u32 = 24;

#[derive(Default)]
pub(super) struct EventSorter {
    /// A coarse key that never contradicts [`compare`], and the event's index.
    keys: Vec<Pair>,
    unsorted: Vec<Event>,
}

impl EventSorter {
    pub fn sort(&mut self, events: &mut Vec<Event>, sorter: &mut PairFinder) {
        // The events of one watch of teleports are in order already.
        if events.is_sorted_by(|a, b| compare(a, b).is_le()) {
            return;
        }
        let highest = events.iter().map(|event| event.priority).max().unwrap_or_default();
        let key = |event: &Event| {
            let fraction = (event.fraction * f64::from((1 << FRACTION_BITS) - 1)) as u32;
            let steps_down = highest.abs_diff(event.priority);
            steps_down.saturating_mul(1 << FRACTION_BITS).saturating_add(fraction)
        };
        self.keys.clear();
        self.keys.extend((0..).zip(&*events).map(|(index, event)| Pair::new(key(event), index)));
        sorter.sort(&mut self.keys);

        self.unsorted.append(events);
        events.extend(self.keys.iter().map(|key| {
            let event = &mut self.unsorted[key.second() as usize];
            Event { box_contact: event.box_contact.take(), ..*event }
        }));
        self.unsorted.clear();
        let mut start = 0;
        for tied in self.keys.chunk_by(|a, b| a.first() == b.first()) {
            events[start..][..tied.len()].sort_unstable_by(compare);
            start += tied.len();
        }
    }
}

#[inline]
fn compare(a: &Event, b: &Event) -> Ordering {
    let ties = |event: &Event| (event.a, event.b, event.rank, event.kind, event.layers);
    (b.priority.cmp(&a.priority))
        .then_with(|| a.fraction.total_cmp(&b.fraction))
        .then_with(|| ties(a).cmp(&ties(b)))
}
