//! The name by which a game knows a body.

use std::fmt;

/// Names one body of one [`World`](crate::World), or of its clones.
///
/// After the body is removed its handle is dead: it still compares and hashes, and no later body gets
/// it. Only a [`restore`](crate::World::restore) turns that back: the same calls then give the same
/// handles again. Handles are ordered, and that order settles ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias("BodyId", "ColliderHandle"))]
pub struct Handle {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
    pub(crate) world: u32,
}

impl Handle {
    /// A number that is the same in every process that made the same calls, for a game to save or
    /// send. [`World::handle_from_bits`](crate::World::handle_from_bits) reads it back.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.slot)
    }

    /// A small number that no other living body of the world has, for indexing a game's own arrays.
    #[inline]
    pub fn index(self) -> usize {
        self.slot as usize
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "body {}.{}", self.slot, self.generation)
    }
}
