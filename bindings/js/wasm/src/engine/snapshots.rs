//! Snapshots and checksums.

use carom::Snapshot;

use super::handles::WorldArg;
use crate::retained::{Retain, Retained};
use crate::values::Bytes;
use crate::wire::{Decode, Input, Result};

export!(world_snapshot, world_restore, world_checksum);
export!(snapshot_to_bytes, snapshot_from_bytes, snapshot_checksum);

/// A snapshot that is retained here, or one that JavaScript holds as bytes.
enum SnapshotArg {
    Retained(Retained<Snapshot>),
    Decoded(Box<Snapshot>),
}

impl SnapshotArg {
    fn get(&self) -> &Snapshot {
        match self {
            Self::Retained(snapshot) => snapshot,
            Self::Decoded(snapshot) => snapshot,
        }
    }
}

impl Decode<'_> for SnapshotArg {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        Ok(if input.read()? {
            Self::Retained(input.read()?)
        } else {
            Self::Decoded(Snapshot::from_bytes(input.bytes())?.into())
        })
    }
}

fn halves(checksum: u64) -> (u32, u32) {
    ((checksum >> 32) as u32, checksum as u32)
}

fn world_snapshot(world: WorldArg) -> Retain<Snapshot> {
    Retain(world.borrow().snapshot())
}

fn world_restore(world: WorldArg, saved: SnapshotArg) {
    world.borrow_mut().restore(saved.get());
}

fn world_checksum(world: WorldArg) -> (u32, u32) {
    halves(world.borrow().checksum())
}

fn snapshot_to_bytes(saved: SnapshotArg) -> Bytes {
    Bytes(saved.get().to_bytes())
}

fn snapshot_from_bytes(bytes: &[u8]) -> carom::Result<Retain<Snapshot>> {
    Snapshot::from_bytes(bytes).map(Retain)
}

fn snapshot_checksum(saved: SnapshotArg) -> (u32, u32) {
    halves(saved.get().checksum())
}
