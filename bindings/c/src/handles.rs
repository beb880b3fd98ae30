//! Tables of objects by generational handle, so that a dead or mistaken handle is an error.
//!
//! Each slot has its own lock and never moves, so threads with a world each never wait. To rule out
//! deadlock, a call that holds two objects locks the world first.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::status::{CaromStatus, Error, Result};

/// A handle is a kind in the top 8 bits, a generation in the next 32, and an index in these.
const INDEX_BITS: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    World = 1,
    Shape,
    Tile,
    Value,
    Box,
    BoxSet,
    Snapshot,
    Drawing,
    #[cfg(feature = "levels")]
    Level,
    #[cfg(feature = "levels")]
    Sprite,
    #[cfg(feature = "levels")]
    Image,
}

struct Slot<T> {
    generation: u32,
    object: Option<T>,
}

type Chunk<T> = Box<[Mutex<Slot<T>>]>;

pub struct Table<T> {
    kind: Kind,
    /// Chunk `n` holds the indexes from 2^n up to twice that.
    chunks: [OnceLock<Chunk<T>>; INDEX_BITS as usize],
    /// The indexes that can be used again, and the highest ever used.
    free: Mutex<(Vec<u32>, u32)>,
}

impl<T> Table<T> {
    pub const fn new(kind: Kind) -> Self {
        Self { kind, chunks: [const { OnceLock::new() }; _], free: Mutex::new((Vec::new(), 0)) }
    }

    pub fn is_for(&self, handle: u64) -> bool {
        handle >> 56 == self.kind as u64
    }

    pub fn insert(&self, object: T) -> Result<u64> {
        let mut free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        let index = free.0.pop().unwrap_or(free.1 + 1);
        let Some(chunk) = self.chunks.get(index.ilog2() as usize) else {
            let message =
                format_args!("at most 2^24 objects of the kind {:?} can exist", self.kind);
            return Err(Error::new(CaromStatus::CaromLimitExceeded, message));
        };
        free.1 = free.1.max(index);
        let first = 1 << index.ilog2();
        let empty = |_| Mutex::new(Slot { generation: 0, object: None });
        let slot = &chunk.get_or_init(|| (0..first).map(empty).collect())[(index - first) as usize];
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        slot.object = Some(object);
        Ok((self.kind as u64) << 56 | u64::from(slot.generation) << INDEX_BITS | u64::from(index))
    }

    /// The slot that a handle names, its index, and the handle's generation.
    #[inline]
    fn find(&self, handle: u64) -> Result<(&Mutex<Slot<T>>, u32, u32)> {
        let index = handle as u32 & ((1 << INDEX_BITS) - 1);
        let chunk = index.checked_ilog2().and_then(|at| self.chunks[at as usize].get());
        let chunk = chunk.filter(|_| self.is_for(handle)).ok_or_else(|| self.refuse(handle))?;
        Ok((&chunk[index as usize - chunk.len()], index, (handle >> INDEX_BITS) as u32))
    }

    #[inline]
    pub fn with<R>(&self, handle: u64, work: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
        let (slot, _, wanted) = self.find(handle)?;
        let lost = "an internal error damaged this object, which can only be destroyed";
        let mut slot =
            slot.lock().map_err(|_| Error::new(CaromStatus::CaromInternalError, lost))?;
        match &mut *slot {
            Slot { generation, object: Some(object) } if *generation == wanted => work(object),
            _ => Err(self.refuse(handle)),
        }
    }

    /// A copy of an object that is cheap to clone.
    pub fn get(&self, handle: u64) -> Result<T>
    where
        T: Clone,
    {
        self.with(handle, |object| Ok(object.clone()))
    }

    /// As [`get`](Self::get), but 0 gives `None`.
    pub fn get_optional(&self, handle: u64) -> Result<Option<T>>
    where
        T: Clone,
    {
        (handle != 0).then(|| self.get(handle)).transpose()
    }

    pub fn remove(&self, handle: u64) -> Result {
        let (mutex, index, wanted) = self.find(handle)?;
        let mut slot = mutex.lock().unwrap_or_else(PoisonError::into_inner);
        if slot.generation != wanted || slot.object.take().is_none() {
            return Err(self.refuse(handle));
        }
        slot.generation = wanted.wrapping_add(1);
        mutex.clear_poison();
        drop(slot);
        self.free.lock().unwrap_or_else(PoisonError::into_inner).0.push(index);
        Ok(())
    }

    #[cold]
    fn refuse(&self, handle: u64) -> Error {
        let reason = if self.is_for(handle) { "has been destroyed" } else { "is not one" };
        let message = format_args!("a Carom{:?} is needed, but {handle:#x} {reason}", self.kind);
        Error::new(CaromStatus::CaromDeadHandle, message)
    }
}
