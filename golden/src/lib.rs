//! Plays `scene.json`. The tests of the other languages play it in the same way.
//!
//! A call is `[first frame, period or 0, name, group, arguments]`. It is made on each living body
//! of the group, oldest first, or on the world if the group is `""`. Every frame makes the calls
//! that are due, in order, and then ends. What the world answers goes into a transcript of numbers,
//! in which a body is its place in the order of all additions.

mod calls;
mod json;
mod queries;
mod turning;

pub use turning::play_turning;

use std::collections::BTreeMap;

use carom::{BoxSet, EventKind, Handle, Hit, Result, Snapshot, Vec2, World};
use serde_json::Value;

use json::{list, number, text};

const KINDS: [EventKind; 5] =
    [EventKind::Enter, EventKind::Exit, EventKind::Hit, EventKind::Strike, EventKind::Clash];

/// What a run of the scene gave.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    /// The world's checksum at the end.
    pub checksum: u64,
    /// The CRC-32 of the transcript, as little-endian 64-bit floats.
    pub transcript: u32,
    /// How many enters, exits, hits, strikes and clashes there were.
    pub events: [u32; 5],
    /// The snapshot that the scene takes in mid-frame.
    pub snapshot: Vec<u8>,
}

struct Game {
    world: World,
    box_set: BoxSet,
    groups: BTreeMap<String, Vec<Handle>>,
    numbers: BTreeMap<Handle, u32>,
    velocities: BTreeMap<Handle, Vec2>,
    saved: Option<Snapshot>,
    transcript: crc32fast::Hasher,
}

/// Plays the whole scene.
pub fn play() -> Result<Outcome> {
    let scene: Value = serde_json::from_str(include_str!("../scene.json")).expect("it is JSON");
    let mut game = Game {
        world: World::with_layers(list(&scene["layers"]).iter().map(text))?,
        box_set: BoxSet::from_json(&scene["box_set"].to_string())?,
        groups: BTreeMap::new(),
        numbers: BTreeMap::new(),
        velocities: BTreeMap::new(),
        saved: None,
        transcript: crc32fast::Hasher::new(),
    };
    let mut events = [0; 5];
    for frame in 0..number(&scene["frames"]) as u32 {
        for call in list(&scene["calls"]) {
            let (first, period) = (number(&call[0]) as u32, number(&call[1]) as u32);
            if frame.checked_sub(first).is_some_and(|since| since.is_multiple_of(period)) {
                game.call(text(&call[2]), text(&call[3]), &call[4])?;
            }
        }
        for event in game.world.end_frame() {
            let kind = KINDS.iter().position(|&kind| kind == event.kind).expect("a known kind");
            events[kind] += 1;
            game.note([kind as f64, event.fraction]);
            game.note_bodies([event.a, event.b]);
            game.note_vectors(event.normal.into_iter().chain(event.point));
        }
    }
    Ok(Outcome {
        checksum: game.world.checksum(),
        transcript: game.transcript.finalize(),
        events,
        snapshot: game.saved.expect("the scene takes a snapshot").to_bytes(),
    })
}

impl Game {
    fn living(&self, group: &str) -> Vec<Handle> {
        self.groups[group].iter().copied().filter(|&body| self.world.get(body).is_some()).collect()
    }

    fn note(&mut self, numbers: impl IntoIterator<Item = f64>) {
        numbers.into_iter().for_each(|number| self.transcript.update(&number.to_le_bytes()));
    }

    fn note_vectors(&mut self, vectors: impl IntoIterator<Item = Vec2>) {
        self.note(vectors.into_iter().flat_map(|vector| [vector.x, vector.y]));
    }

    fn note_bodies(&mut self, bodies: impl IntoIterator<Item = Handle>) {
        bodies.into_iter().for_each(|body| self.note([self.numbers[&body].into()]));
    }

    fn note_hits(&mut self, hits: impl IntoIterator<Item = Hit<Handle>>) {
        for hit in hits {
            self.note([hit.fraction]);
            self.note_vectors([hit.normal, hit.point]);
            self.note_bodies([hit.body]);
        }
    }
}
