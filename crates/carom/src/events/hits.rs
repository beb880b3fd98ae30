//! The hits of blocked moves, as events.

use super::event::{Event, EventKind};
use super::routing::WatchTable;
use super::watch::{WatchStage, WatchState};
use crate::store::{Paths, Store};

/// Hits follow the enters and exits of their pair at the same fraction.
const FIRST_RANK: u32 = 1 << 30;

pub(super) fn report(
    store: &Store,
    paths: &mut Paths,
    (watchers, table): (&[WatchState], &WatchTable),
    events: &mut Vec<Event>,
) {
    for (rank, contact) in (FIRST_RANK..).zip(&store.journal.contacts) {
        let Some(hit) = contact.hit else { continue };
        let [mover, other] = <[u64; 2]>::from(contact.bodies).map(|it| store.handle_from_bits(it));
        let (own_layer, other_layer) = (contact.layers.0.0, contact.layers.1.0);
        let reversed = table.get(other_layer, own_layer).filter(|_| own_layer != other_layer);
        for (watch, bodies, normal) in [
            (table.get(own_layer, other_layer), (mover, other), hit.normal),
            (reversed, (other, mover), -hit.normal),
        ] {
            let wants_hits = |it: &&WatchState| it.options.hits && it.stage != WatchStage::Ending;
            let Some(watcher) = watch.map(|number| &watchers[number]).filter(wants_hits) else {
                continue;
            };
            paths.trace(store, mover.slot);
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
}
