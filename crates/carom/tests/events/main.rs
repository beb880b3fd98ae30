//! Enters, exits and hits, through the public API.

mod balance;
mod bytes;
mod hits;
#[path = "../support/length.rs"]
mod length;
mod many_watches;
mod memory;
mod rollback;
mod sampled;
mod script;
mod triggers;

use carom::{Body, Event, EventKind, Handle, Rect, Watch, World};

fn rect(x: f64, y: f64, width: f64, height: f64) -> Rect {
    Rect::new(x, y, width, height).unwrap()
}

/// A world that watches `"a"` against `"b"`.
fn watching(options: Watch) -> World {
    let mut world = World::new();
    world.watch("a", "b", options).unwrap();
    world
}

fn add(world: &mut World, layer: &str, shape: impl Into<carom::Shape>) -> Handle {
    world.add(Body::new(shape).layer(layer), ()).unwrap()
}

fn kinds(events: &[Event]) -> Vec<EventKind> {
    events.iter().map(|event| event.kind).collect()
}

/// Ends the frame, and checks each event's kind and fraction.
#[track_caller]
fn expect(world: &mut World, expected: &[(EventKind, f64)]) -> Vec<Event> {
    let events = world.end_frame();
    let found: Vec<_> = events.iter().map(|event| (event.kind, event.fraction)).collect();
    let agree = found.iter().zip(expected).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 1e-9);
    assert!(agree && found.len() == expected.len(), "found {found:?}, expected {expected:?}");
    events
}
