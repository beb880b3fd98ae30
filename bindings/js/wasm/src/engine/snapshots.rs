//! Snapshots and checksums.

use std::rc::Rc;

use carom::Snapshot;

use super::handles::Shared;
use crate::kept::Keep;
use crate::plain::Bytes;
use crate::wire::{Input, Result, Take};

export!(world_snapshot, world_restore, world_checksum);
export!(snapshot_to_bytes, snapshot_from_bytes, snapshot_checksum);

/// A snapshot that is kept here, or one that JavaScript holds as bytes.
struct Saved(Rc<Snapshot>);

impl Take<'_> for Saved {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        let is_kept = input.take()?;
        Ok(Self(if is_kept { input.take()? } else { Snapshot::from_bytes(input.bytes())?.into() }))
    }
}

fn halves(checksum: u64) -> (u32, u32) {
    ((checksum >> 32) as u32, checksum as u32)
}

fn world_snapshot(world: Shared) -> Keep<Snapshot> {
    Keep(world.borrow().snapshot())
}

fn world_restore(world: Shared, saved: Saved) {
    world.borrow_mut().restore(&saved.0);
}

fn world_checksum(world: Shared) -> (u32, u32) {
    halves(world.borrow().checksum())
}

fn snapshot_to_bytes(saved: Saved) -> Bytes {
    Bytes(saved.0.to_bytes())
}

fn snapshot_from_bytes(bytes: &[u8]) -> carom::Result<Keep<Snapshot>> {
    Snapshot::from_bytes(bytes).map(Keep)
}

fn snapshot_checksum(saved: Saved) -> (u32, u32) {
    halves(saved.0.checksum())
}
