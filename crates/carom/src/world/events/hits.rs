//! The hits of blocked moves, as events.

use super::event::{Event, EventKind};
use super::paths::Paths;
use super::watch::Watcher;
use crate::world::scene::Scene;

/// Hits follow the enters and exits of their pair at the same fraction.
const FIRST_RANK: u32 = 1 << 30;

pub(super) fn report(scene: &Scene, paths: &Paths, watcher: &Watcher, events: &mut Vec<Event>) {
    for (rank, bump) in (FIRST_RANK..).zip(&scene.journal.bumps) {
        let Some(touch) = bump.touch else { continue };
        let (mover, other) =
            (scene.handle_from_bits(bump.bodies.0), scene.handle_from_bits(bump.bodies.1));
        let (bodies, normal) = if bump.layers == watcher.layers {
            ((mover, other), touch.normal)
        } else if (bump.layers.1, bump.layers.0) == watcher.layers {
            ((other, mover), -touch.normal)
        } else {
            continue;
        };
        events.push(Event {
            fraction: paths.fraction_before(mover, touch.entry),
            normal: Some(normal),
            point: Some(touch.point),
            cell: touch.cell,
            rank,
            ..watcher.event(EventKind::Hit, bodies)
        });
    }
}
