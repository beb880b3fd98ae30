//! Moves of several bodies at once: lifts, crowds and billiard balls.

use carom::{Carry, Impact, Motion};

use crate::pointers::{Buffer, OptionalOut, Out, slice};
use crate::state::{LastMove, State, WORLDS};
use crate::status::{CaromStatus, Error, Result, call};
use crate::types::{CaromBody, CaromLayers, CaromVec2, CaromWorld};

/// What a carry did. `carom_get_crushes` and `carom_get_carry_pushes` say more.
#[repr(C)]
pub struct CaromCarry {
    /// That of the first solid.
    pub position: CaromVec2,
    pub crush_count: u32,
    pub push_count: u32,
    pub reserved: [u64; 2],
}

/// An actor that could not give way.
#[repr(C)]
pub struct CaromCrush {
    pub actor: CaromBody,
    pub against: CaromBody,
    pub depth: f64,
}

/// An actor that a solid pushed.
#[repr(C)]
pub struct CaromPush {
    pub actor: CaromBody,
    pub normal: CaromVec2,
    /// How far the solid's surface moved there: enough for a flipper.
    pub velocity: CaromVec2,
}

/// The first contact among moving bodies.
#[repr(C)]
#[derive(Default)]
pub struct CaromImpact {
    pub a: CaromBody,
    pub b: CaromBody,
    pub fraction: f64,
    /// It points from `b` toward `a`.
    pub normal: CaromVec2,
    pub point: CaromVec2,
}

/// Moves `count` solids as one, and turns them about the first one's (0, 0). They carry their riders,
/// and push the actors in their way. `result` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_move_and_carry(
    world: CaromWorld,
    solids: *const CaromBody,
    count: usize,
    dx: f64,
    dy: f64,
    turn: f64,
    result: *mut CaromCarry,
) -> CaromStatus {
    call(|| {
        WORLDS.with(world, |state| {
            let solids = state.unpack_all(slice(solids, count, "solids")?)?;
            let carry = state.world.move_and_carry_many(&solids, Motion::new((dx, dy), turn))?;
            let (crush_count, push_count) = (carry.crushed.len() as u32, carry.pushed.len() as u32);
            let position = carry.position.into();
            state.last_move = LastMove::Carry(carry);
            Out::optional(result).set(CaromCarry {
                position,
                crush_count,
                push_count,
                reserved: [0; _],
            })
        })
    })
}

fn latest(state: &State) -> Result<&Carry> {
    match &state.last_move {
        LastMove::Carry(carry) => Ok(carry),
        _ => Err(Error::invalid("the world's latest move must be a carom_move_and_carry")),
    }
}

/// The actors that the world's latest move, a carry, crushed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_crushes(
    world: CaromWorld,
    crushes: *mut CaromCrush,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        WORLDS.with(world, |state| {
            Buffer::new(crushes, capacity, count)?.fill(latest(state)?.crushed.iter().map(|it| {
                CaromCrush {
                    actor: state.tag.pack(it.actor),
                    against: state.tag.pack(it.against),
                    depth: it.depth,
                }
            }))
        })
    })
}

/// The actors that the world's latest move, a carry, pushed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_carry_pushes(
    world: CaromWorld,
    pushes: *mut CaromPush,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        WORLDS.with(world, |state| {
            Buffer::new(pushes, capacity, count)?.fill(latest(state)?.pushed.iter().map(|it| {
                CaromPush {
                    actor: state.tag.pack(it.actor),
                    normal: it.normal.into(),
                    velocity: it.velocity.into(),
                }
            }))
        })
    })
}

/// Slides `count` bodies, each by its own delta.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_move_many(
    world: CaromWorld,
    bodies: *const CaromBody,
    count: usize,
    deltas: *const CaromVec2,
) -> CaromStatus {
    call(|| {
        WORLDS.with(world, |state| {
            let bodies = state.unpack_all(slice(bodies, count, "bodies")?)?;
            Ok(state.world.move_many(&bodies, slice(deltas, count, "deltas")?)?)
        })
    })
}

/// Pushes apart the bodies on the layers with these bits, never into their blockers. `strength` is
/// from 0 to 1. `overlaps`, which may be NULL, is how many pairs overlapped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_separate(
    world: CaromWorld,
    bits: u64,
    strength: f64,
    overlaps: *mut usize,
) -> CaromStatus {
    let layers = CaromLayers { bits, solids: false };
    call(|| {
        Out::optional(overlaps)
            .set(WORLDS.with(world, |state| Ok(state.world.separate(layers, strength)?))?)
    })
}

/// The first impact if `count` bodies all moved at once. With `advance`, they also move up to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_first_impact(
    world: CaromWorld,
    bodies: *const CaromBody,
    count: usize,
    deltas: *const CaromVec2,
    advance: bool,
    impact: *mut CaromImpact,
    found: *mut bool,
) -> CaromStatus {
    call(|| {
        let (deltas, out) = (slice(deltas, count, "deltas")?, OptionalOut::new(impact, found)?);
        WORLDS.with(world, |state| {
            let (bodies, State { world, tag, .. }) =
                (state.unpack_all(slice(bodies, count, "bodies")?)?, state);
            let first = if advance {
                world.move_to_impact(&bodies, deltas)
            } else {
                world.first_impact(&bodies, deltas)
            };
            out.set(first?.map(|Impact { a, b, fraction, normal, point, .. }| CaromImpact {
                a: tag.pack(a),
                b: tag.pack(b),
                fraction,
                normal: normal.into(),
                point: point.into(),
            }))
        })
    })
}
