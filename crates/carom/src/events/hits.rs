//! The hits of blocked moves, as events.

use super::event::{Event, EventKind};
use super::watch::Watcher;
use crate::store::{Paths, Store};

/// Hits follow the enters and exits of their pair at the same fraction.
const FIRST_RANK: u32 = 1 << 30;

pub(super) fn report(store: &Store, paths: &Paths, watcher: &Watcher, events: &mut Vec<Event>) {
    for (rank, contact) in (FIRST_RANK..).zip(&store.journal.contacts) {
        let Some(hit) = contact.hit else { continue };
        let (mover, other) =
            (store.handle_from_bits(contact.bodies.0), store.handle_from_bits(contact.bodies.1));
        let (bodies, normal) = if contact.layers == watcher.layers {
            ((mover, other), hit.normal)
        } else if (contact.layers.1, contact.layers.0) == watcher.layers {
            ((other, mover), -hit.normal)
        } else {
            continue;
        };
        events.push(Event {
            fraction: paths.fraction_before(mover, hit.entry),
            normal: Some(normal),
            point: Some(hit.point),
            cell: hit.cell,
            rank,
            ..watcher.event(EventKind::Hit, bodies)
        });
    }
}
