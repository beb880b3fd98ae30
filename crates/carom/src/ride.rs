//! Which body each actor rides.

use crate::handle::Handle;
use crate::math::Vec2;
use crate::narrow::touches;
use crate::store::{BodyKind, OneBody, Store};

/// The body that an actor rides. It counts only while the actor's `is_riding` flag is set.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ride {
    pub slot: u32,
    pub generation: u32,
    /// The `up` of the actor's last walk, which tells floors from walls when it is carried.
    pub up: [f32; 2],
    /// Whether the ride was asked for, and so needs no floor.
    pub is_holding_on: bool,
}

/// By slot, as far as the last actor that has ridden.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rides(Vec<Ride>);

impl Rides {
    #[inline]
    pub fn get(&self, store: &Store, actor: u32) -> Option<&Ride> {
        self.0.get(actor as usize).filter(|_| store.state(actor).is_riding)
    }

    #[inline]
    pub fn set(&mut self, actor: u32, ride: Ride) {
        if self.0.len() <= actor as usize {
            self.0.resize(actor as usize + 1, Ride::default());
        }
        self.0[actor as usize] = ride;
    }

    #[inline]
    pub fn mount(
        &mut self,
        store: &mut Store,
        actor: u32,
        solid: Handle,
        up: Vec2,
        is_holding_on: bool,
    ) {
        let (Handle { slot, generation, .. }, up) = (solid, [up.x as f32, up.y as f32]);
        self.set(actor, Ride { slot, generation, up, is_holding_on });
        store.states[actor as usize].is_riding = true;
    }

    /// Records the floor that a walk ended on.
    #[inline]
    pub fn stand_on(&mut self, store: &mut Store, slot: u32, floor: Option<Handle>, up: Vec2) {
        if store.state(slot).kind != BodyKind::Actor {
            return;
        }
        match floor.filter(|floor| store.state(floor.slot).kind == BodyKind::Solid) {
            Some(floor) => self.mount(store, slot, floor, up, false),
            None if self.get(store, slot).is_some_and(|ride| ride.is_holding_on) => {
                self.end_if_apart(store, slot);
            }
            None => store.states[slot as usize].is_riding = false,
        }
    }

    /// Ends a ride on a solid that the actor no longer touches.
    #[inline]
    pub fn end_if_apart(&self, store: &mut Store, slot: u32) {
        if store.state(slot).is_riding {
            store.states[slot as usize].is_riding = self.ridden_by(store, slot).is_some();
        }
    }

    /// The solid that an actor rides and still touches.
    pub fn ridden_by(&self, store: &Store, actor: u32) -> Option<u32> {
        let Ride { slot, generation, .. } = *self.get(store, actor)?;
        let solid = store.living(Handle { slot, generation, world: store.id })?;
        let (mover, position) = store.mover(actor);
        (store.state(solid).is_enabled && touches(&mover, position, &OneBody(store, solid)))
            .then_some(solid)
    }

    pub fn up_of(&self, store: &Store, actor: u32) -> Option<Vec2> {
        Vec2::from(self.get(store, actor)?.up).normalized()
    }
}
