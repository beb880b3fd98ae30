//! A request for events, and what it remembers from frame to frame.

use std::collections::BTreeSet;

use super::event::{Event, EventKind};
use crate::broad::Pair;
use crate::handle::Handle;
use crate::store::Layer;

/// The options of [`World::watch`](crate::World::watch).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Watch {
    pub(crate) priority: i32,
    pub(crate) hits: bool,
    pub(crate) once: bool,
}

impl Watch {
    /// Enters and exits, every time, at priority 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Events of a higher priority come first, whenever in the frame they happened.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Also reports each hit of a move that a body of one layer makes on a body of the other.
    pub fn hits(self, hits: bool) -> Self {
        Self { hits, ..self }
    }

    /// Makes each body of the second layer a zone that fires once: it gives one enter and its exit,
    /// and then nothing until it is [rearmed](crate::World::rearm).
    pub fn once(self, once: bool) -> Self {
        Self { once, ..self }
    }
}

/// The life cycle of a watch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WatchStage {
    /// It has seen no frame end, so it knows of no pairs.
    New,
    Running,
    /// It has only its last exits to give.
    Ending,
}

#[derive(Clone, Debug)]
pub(crate) struct WatchState {
    pub layers: (Layer, Layer),
    pub options: Watch,
    pub stage: WatchStage,
    /// In order, the slots that overlapped when the frame began.
    pub inside: Vec<Pair>,
    /// The zones that have fired their once, as [`Handle::to_bits`].
    pub spent: BTreeSet<u64>,
    /// The pairs whose enter was held back, so that their exit must be too.
    pub muted: BTreeSet<(u64, u64)>,
}

impl WatchState {
    pub fn new(layers: (Layer, Layer), options: Watch) -> Self {
        let (spent, muted) = Default::default();
        Self { layers, options, stage: WatchStage::New, inside: Vec::new(), spent, muted }
    }

    /// One bit for each of its layers.
    #[inline]
    pub fn mask(&self) -> u64 {
        1 << self.layers.0.0 | 1 << self.layers.1.0
    }

    pub fn is_within_one_layer(&self) -> bool {
        self.layers.0 == self.layers.1
    }

    #[inline]
    pub fn event(&self, kind: EventKind, bodies: (Handle, Handle)) -> Event {
        Event::new(kind, bodies, self.layers, self.options.priority)
    }

    /// Whether [`Self::admits`] may refuse an event.
    pub fn filters_events(&self) -> bool {
        self.options.once || !self.muted.is_empty()
    }

    /// Applies `once` to the next of this watch's events: false if its zone has already fired.
    pub fn admits(&mut self, event: &Event) -> bool {
        let (a, b) = (event.a.to_bits(), event.b.to_bits());
        match event.kind {
            EventKind::Enter if self.options.once => {
                let zones = if self.is_within_one_layer() { [a, b] } else { [b, b] };
                let is_spent = zones.iter().any(|zone| self.spent.contains(zone));
                if is_spent {
                    self.muted.insert((a, b));
                } else {
                    self.spent.extend(zones);
                }
                !is_spent
            }
            EventKind::Exit => !self.muted.remove(&(a, b)),
            _ => true,
        }
    }
}
