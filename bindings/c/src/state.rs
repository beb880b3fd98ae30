//! A world with its latest results, and the packing of bodies' handles into one integer.

use carom::{Carry, Event, Handle, Hit, Move, Turn, World};

use crate::handles::{Kind, Table};
use crate::status::{CaromStatus, Error, Result};
use crate::types::{CaromBody, CaromHit, CaromWorld};

pub static WORLDS: Table<State> = Table::new(Kind::World);

/// A body's handle is its world's tag in the top 16 bits, the low 24 bits of its generation, and
/// its slot in the low 24.
pub const MAX_BODIES: usize = 1 << 24;
const LOW_BITS: u64 = MAX_BODIES as u64 - 1;

/// Tells one world's bodies from another's. It is never 0.
#[derive(Clone, Copy)]
pub struct WorldTag(pub u16);

impl WorldTag {
    #[inline]
    pub fn pack(self, body: Handle) -> CaromBody {
        let bits = body.to_bits();
        u64::from(self.0) << 48 | (bits >> 32 & LOW_BITS) << 24 | bits & LOW_BITS
    }

    #[inline]
    pub fn hit(self, hit: &Hit<Handle>) -> CaromHit {
        CaromHit::new(hit, self.pack(hit.body))
    }
}

/// The result of a world's latest move, turn or carry. Its lists are read by later calls, since a
/// caller cannot know beforehand how long they are.
#[derive(Clone, Default)]
#[expect(clippy::large_enum_variant, reason = "a box would be an allocation in every move")]
pub enum LastMove {
    #[default]
    None,
    Move(Move),
    Turn(Turn),
    Carry(Carry),
}

#[derive(Clone)]
pub struct State {
    /// Each body holds the game's `user_data`.
    pub world: World<u64>,
    pub tag: WorldTag,
    pub last_move: LastMove,
    pub events: Vec<Event>,
    /// Scratch space for queries.
    pub found: Vec<Handle>,
}

impl State {
    /// The body may be dead, which the core then reports.
    #[inline]
    pub fn unpack(&self, body: CaromBody) -> Result<Handle> {
        if body >> 48 != u64::from(self.tag.0) {
            return Err(refuse(body));
        }
        let bits = (body >> 24 & LOW_BITS) << 32 | body & LOW_BITS;
        let with_high_byte = |byte: u64| self.world.handle_from_bits(byte << 56 | bits);
        let living = (0..256).map(with_high_byte).find(|&it| self.world.get(it).is_some());
        Ok(living.unwrap_or(with_high_byte(0)))
    }

    /// As [`unpack`](Self::unpack), but 0 gives `None`.
    pub fn unpack_optional(&self, body: CaromBody) -> Result<Option<Handle>> {
        (body != 0).then(|| self.unpack(body)).transpose()
    }

    #[inline]
    pub fn unpack_all(&self, bodies: &[CaromBody]) -> Result<Vec<Handle>> {
        bodies.iter().map(|&body| self.unpack(body)).collect()
    }

    pub fn pack_all(&self, bodies: &[Handle]) -> impl ExactSizeIterator<Item = CaromBody> {
        bodies.iter().map(|&body| self.tag.pack(body))
    }

    pub fn check_room_for(&self, bodies: usize) -> Result {
        if self.world.len() + bodies > MAX_BODIES {
            let message = "through this API a world has at most 2^24 bodies";
            return Err(Error::new(CaromStatus::CaromLimitExceeded, message));
        }
        Ok(())
    }
}

#[cold]
fn refuse(body: CaromBody) -> Error {
    match body {
        0 => Error::new(CaromStatus::CaromDeadHandle, "a body is needed, but the handle is 0"),
        _ => Error::new(CaromStatus::CaromForeignBody, "the body belongs to another world"),
    }
}

#[inline]
pub fn with_body<R>(
    world: CaromWorld,
    body: CaromBody,
    work: impl FnOnce(&mut State, Handle) -> Result<R>,
) -> Result<R> {
    WORLDS.with(world, |state| {
        let body = state.unpack(body)?;
        work(state, body)
    })
}

/// Makes one call of the core on a body.
#[inline]
pub fn edit<R>(
    world: CaromWorld,
    body: CaromBody,
    work: impl FnOnce(&mut World<u64>, Handle) -> carom::Result<R>,
) -> Result<R> {
    with_body(world, body, |state, body| Ok(work(&mut state.world, body)?))
}
