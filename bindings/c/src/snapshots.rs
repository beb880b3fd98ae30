//! Saving a world's state, and going back to it.

use carom::Snapshot;

use crate::handles::{Kind, Table};
use crate::pointers::{Buffer, Out, slice};
use crate::state::{MAX_BODIES, State, WORLDS};
use crate::status::{CaromStatus, Error, call};
use crate::types::CaromWorld;

/// All that a world was at one moment.
pub type CaromSnapshot = u64;

pub enum Saved {
    WithData(Snapshot<u64>),
    FromBytes(Snapshot),
}

pub static SNAPSHOTS: Table<Saved> = Table::new(Kind::Snapshot);

/// Saves all of a world's state, at any moment of a frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_snapshot(
    world: CaromWorld,
    snapshot: *mut CaromSnapshot,
) -> CaromStatus {
    call(|| {
        let saved = WORLDS.with(world, |state| Ok(state.world.snapshot()))?;
        Out::new(snapshot, "snapshot")?.set(SNAPSHOTS.insert(Saved::WithData(saved))?)
    })
}

/// Goes back to a snapshot. Bodies added since are dead. Bytes hold no `user_data`, so with a
/// snapshot from bytes a living body keeps its own, and any other has 0.
#[unsafe(no_mangle)]
pub extern "C" fn carom_restore(world: CaromWorld, snapshot: CaromSnapshot) -> CaromStatus {
    call(|| {
        WORLDS.with(world, |State { world, .. }| {
            SNAPSHOTS.with(snapshot, |saved| {
                match saved {
                    Saved::WithData(saved) => world.restore(saved),
                    Saved::FromBytes(saved) => {
                        world.restore_with(saved, |_, now, ()| now.unwrap_or(0))
                    }
                }
                Ok(())
            })
        })
    })
}

/// A number that stands for all of the state of a world or a snapshot, but `user_data`. The same
/// calls give the same number on every machine and in every language.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_checksum(world_or_snapshot: u64, checksum: *mut u64) -> CaromStatus {
    call(|| {
        Out::new(checksum, "checksum")?.set(if SNAPSHOTS.is_for(world_or_snapshot) {
            SNAPSHOTS.with(world_or_snapshot, |saved| match saved {
                Saved::WithData(saved) => Ok(saved.checksum()),
                Saved::FromBytes(saved) => Ok(saved.checksum()),
            })?
        } else {
            WORLDS.with(world_or_snapshot, |state| Ok(state.world.checksum()))?
        })
    })
}

/// A snapshot as bytes that every language and every later release can read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_snapshot_to_bytes(
    snapshot: CaromSnapshot,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        let saved = SNAPSHOTS.with(snapshot, |saved| match saved {
            Saved::WithData(saved) => Ok(saved.to_bytes()),
            Saved::FromBytes(saved) => Ok(saved.to_bytes()),
        })?;
        Buffer::new(bytes, capacity, count)?.fill(saved.into_iter())
    })
}

/// The snapshot that `carom_snapshot_to_bytes` saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_snapshot_from_bytes(
    bytes: *const u8,
    count: usize,
    snapshot: *mut CaromSnapshot,
) -> CaromStatus {
    call(|| {
        let saved = Snapshot::from_bytes(slice(bytes, count, "bytes")?)?;
        if saved.data().any(|(bits, ())| bits as u32 as usize >= MAX_BODIES) {
            return Err(Error::new(
                CaromStatus::CaromLimitExceeded,
                "the snapshot has over 2^24 bodies",
            ));
        }
        Out::new(snapshot, "snapshot")?.set(SNAPSHOTS.insert(Saved::FromBytes(saved))?)
    })
}
