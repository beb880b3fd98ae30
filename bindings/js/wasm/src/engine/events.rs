//! Watches and events.

use carom::{Event, EventKind, Handle, Result, Watch, World};

use super::handles::{Member, Shared, Whole};
use crate::wire::{Give, Output, written};

export!(world_watch, world_unwatch, world_is_watching, world_end_frame, zone_inside, zone_rearm);

/// As in `src/world/events.ts`.
const KINDS: [EventKind; 5] =
    [EventKind::Enter, EventKind::Exit, EventKind::Hit, EventKind::Strike, EventKind::Clash];

fn world_watch(world: Shared, a: &str, b: &str, options: (i32, bool, bool)) -> Result<()> {
    let (priority, hits, once) = options;
    world.borrow_mut().watch(a, b, Watch::new().priority(priority).hits(hits).once(once))
}

fn world_unwatch(world: Shared, a: &str, b: &str) -> Result<bool> {
    world.borrow_mut().unwatch(a, b)
}

fn world_is_watching(world: Shared) -> bool {
    world.borrow().is_watching()
}

/// An event's layers are left out where they are those of the event before.
fn world_end_frame(world: Shared) -> impl Give {
    written(move |output| {
        let world = &mut *world.borrow_mut();
        let (events, mut layers) = (world.end_frame(), None);
        output.give(events.len());
        for event in &events {
            output.give(KINDS.iter().take_while(|kind| **kind != event.kind).count());
            let name = |layer| world.layer_name(layer).unwrap_or_default();
            let are_new = layers.replace(event.layers) != Some(event.layers);
            output.give(are_new.then(|| (name(event.layers.0), name(event.layers.1))));
            give_details(event, output);
        }
    })
}

fn give_details(event: &Event, output: &mut Output) {
    output.give((Whole(event.a), Whole(event.b), event.fraction, event.priority));
    output.give((event.normal, event.point, event.cell));
    if let Some(strike) = event.strike() {
        output.give((&strike.hitbox, &strike.hurtbox));
    }
    if let Some(clash) = event.clash() {
        output.give((&clash.hitbox_a, &clash.hitbox_b));
    }
}

fn zone_inside(zone: Member) -> Result<Vec<Handle>> {
    zone.world.borrow().inside(zone.handle)
}

fn zone_rearm(zone: Member) -> Result<()> {
    zone.edit(World::rearm)
}
