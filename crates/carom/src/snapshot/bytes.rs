//! Snapshots as bytes, and the checksum, which is a hash of the same stored form.
//!
//! The stored forms of this module are released: another needs another version. Reading trusts
//! nothing. What it accepts may be a state that no calls lead to, but none that can cause a panic.

use std::collections::HashMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::bodies::StoredBodies;
use super::events::StoredEvents;
use super::extensions::Extension;
use super::state::{SavedState, Snapshot, StateRef};
use crate::combat::Combat;
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::format::Format;
use crate::shape::{Shape, StoredShape};

const FORMAT: Format = Format { name: "snapshot", version: 2 };
const FORMAT_1: Format = Format { version: 1, ..FORMAT };

/// All of format 1. In format 2 a list of [`Extension`]s follows it.
#[derive(Serialize, Deserialize)]
struct StoredWorld {
    /// Each once. The rest of the form gives their places in this list.
    shapes: Vec<StoredShape>,
    bodies: StoredBodies,
    frame: StoredEvents,
    combat: Combat,
    /// The living bodies' data, one after another in postcard's form.
    data: Option<Vec<u8>>,
}

impl StoredWorld {
    fn write(state: StateRef, data: Option<Vec<u8>>) -> Vec<u8> {
        let (mut shapes, mut known) = (Vec::new(), HashMap::<u64, (Shape, u64)>::new());
        let mut number_of = |shape: &Shape| match known.get(&shape.content_hash()) {
            Some((same, number)) if same == shape => *number,
            _ => {
                let number = shapes.len() as u64;
                shapes.push(StoredShape::of(shape));
                known.insert(shape.content_hash(), (shape.clone(), number));
                number
            }
        };
        let bodies = StoredBodies::of(state.scene, &mut number_of);
        let frame = StoredEvents::of(state, &mut number_of);
        let world = Self { shapes, bodies, frame, combat: state.combat.clone(), data };
        FORMAT.write(&(world, Extension::all_of(state)))
    }

    fn read(self, extensions: Vec<Extension>) -> Result<(SavedState, Option<Vec<u8>>)> {
        let shapes = self.shapes.into_iter().map(StoredShape::read).collect::<Result<Vec<_>>>()?;
        let mut scene = self.bodies.read(&shapes)?;
        let watchers = self.frame.read(&shapes, &mut scene.store)?;
        self.combat.validate(&scene.store)?;
        let mut state = SavedState { scene, watchers, combat: self.combat };
        extensions.into_iter().try_for_each(|record| record.apply(&mut state))?;
        Ok((state, self.data))
    }
}

impl StateRef<'_> {
    pub fn checksum(self) -> u64 {
        let bodies = StoredBodies::of(self.scene, &mut Shape::content_hash);
        let frame = StoredEvents::of(self, &mut Shape::content_hash);
        let bytes = postcard::to_allocvec(&(bodies, frame))
            .and_then(|bytes| {
                Extension::all_of(self)
                    .iter()
                    .try_fold(bytes, |bytes, it| postcard::to_extend(it, bytes))
            })
            .expect("every length is known");
        Digest::START.word(bytes.len() as u64).bytes(&bytes).word(self.combat.content_hash()).0
    }
}

impl SavedState {
    fn from_bytes(bytes: &[u8]) -> Result<(Self, Option<Vec<u8>>)> {
        let (world, extensions): (StoredWorld, _) = if FORMAT_1.matches(bytes) {
            (FORMAT_1.read(bytes)?, Vec::new())
        } else {
            FORMAT.read(bytes)?
        };
        world.read(extensions).map_err(|error| FORMAT.damaged(error))
    }
}

impl<T> Snapshot<T> {
    /// The [`checksum`](crate::World::checksum) that the world had.
    pub fn checksum(&self) -> u64 {
        self.state.as_ref().checksum()
    }

    /// All state but the bodies' data, as bytes that are the same on every target and in every
    /// language, and that every later release can read.
    pub fn to_bytes(&self) -> Vec<u8> {
        StoredWorld::write(self.state.as_ref(), None)
    }

    /// Gives the living bodies of `state` their data, in order.
    fn with_data(state: SavedState, mut data: impl Iterator<Item = T>) -> Self {
        let slots = state.scene.store.headers.iter();
        let data = slots.map(|slot| slot.is_alive.then(|| data.next()).flatten()).collect();
        Self { state, data }
    }
}

impl Snapshot {
    /// The snapshot that [`to_bytes`](Self::to_bytes) saved, for
    /// [`restore_with`](crate::World::restore_with). Damaged bytes are an error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self::with_data(SavedState::from_bytes(bytes)?.0, std::iter::repeat(())))
    }
}

impl<T: Serialize> Snapshot<T> {
    /// [`to_bytes`](Self::to_bytes), with the bodies' data too.
    pub fn to_bytes_with_data(&self) -> Result<Vec<u8>> {
        let data = (self.data.iter().flatten())
            .try_fold(Vec::new(), |bytes, data| postcard::to_extend(data, bytes))
            .map_err(|error| Error::invalid(format_args!("the data cannot be saved: {error}")))?;
        Ok(StoredWorld::write(self.state.as_ref(), Some(data)))
    }
}

impl<T: DeserializeOwned> Snapshot<T> {
    /// The snapshot that [`to_bytes_with_data`](Self::to_bytes_with_data) saved. Damaged bytes are
    /// an error.
    pub fn from_bytes_with_data(bytes: &[u8]) -> Result<Self> {
        let (state, data) = SavedState::from_bytes(bytes)?;
        let data = data.ok_or_else(|| FORMAT.damaged("it was saved without data"))?;
        let unsuited = || FORMAT.damaged("its data is not of this type");
        let (mut rest, mut data) = (&data[..], Vec::new());
        for _ in 0..state.scene.store.len() {
            let (one, after) = postcard::take_from_bytes(rest).map_err(|_| unsuited())?;
            data.push(one);
            rest = after;
        }
        if !rest.is_empty() {
            return Err(unsuited());
        }
        Ok(Self::with_data(state, data.into_iter()))
    }
}
