//! Watches and events.

use carom::{Event, EventKind, Handle, Result, Watch, World};

use super::handles::{BodyArg, FullHandle, WorldArg};
use super::tile_cache::CachedTile;
use crate::wire::{Encode, Output, encode_with};

export!(world_watch, world_unwatch, world_is_watching, world_end_frame, zone_inside, zone_rearm);

/// As in `src/world/events.ts`.
const KINDS: [EventKind; 5] =
    [EventKind::Enter, EventKind::Exit, EventKind::Hit, EventKind::Strike, EventKind::Clash];

fn world_watch(world: WorldArg, a: &str, b: &str, options: (i32, bool, bool)) -> Result<()> {
    let (priority, hits, once) = options;
    world.borrow_mut().watch(a, b, Watch::new().priority(priority).hits(hits).once(once))
}

fn world_unwatch(world: WorldArg, a: &str, b: &str) -> Result<bool> {
    world.borrow_mut().unwatch(a, b)
}

fn world_is_watching(world: WorldArg) -> bool {
    world.borrow().is_watching()
}

/// An event's layers are left out where they are those of the event before.
fn world_end_frame(arg: WorldArg) -> Result<impl Encode> {
    let mut events = Vec::new();
    arg.borrow_mut().try_end_frame_into(&mut events)?;
    Ok(encode_with(move |output| {
        let (world, mut layers) = (&*arg.borrow(), None);
        output.write(events.len());
        for event in &events {
            output.write(KINDS.iter().take_while(|kind| **kind != event.kind).count());
            let name = |layer| world.layer_name(layer).unwrap_or_default();
            let are_new = layers.replace(event.layers) != Some(event.layers);
            output.write(are_new.then(|| (name(event.layers.0), name(event.layers.1))));
            write_details(event, arg.name_tile(event.tile(world)), output);
        }
    }))
}

fn write_details(event: &Event, tile: CachedTile, output: &mut Output) {
    output.write((FullHandle(event.a), FullHandle(event.b), event.fraction, event.priority));
    output.write((event.normal, event.point, event.cell, tile));
    if let Some(strike) = event.strike() {
        output.write((&strike.hitbox, &strike.hurtbox));
    }
    if let Some(clash) = event.clash() {
        output.write((&clash.hitbox_a, &clash.hitbox_b));
    }
}

fn zone_inside(zone: BodyArg) -> Result<Vec<Handle>> {
    zone.world.borrow().inside(zone.handle)
}

fn zone_rearm(zone: BodyArg) -> Result<()> {
    zone.edit(World::rearm)
}
