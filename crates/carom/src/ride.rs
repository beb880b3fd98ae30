//! Which body each actor rides, and how far it has been carried.

use crate::handle::Handle;
use crate::math::Vec2;
use crate::movement::SlopeLimit;
use crate::narrow::touches;
use crate::store::{BodyKind, OneBody, Store};

/// The body that an actor rides. It counts only while the actor's `is_riding` flag is set.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ride {
    pub slot: u32,
    pub generation: u32,
    /// The `up` and the slope limit of the actor's last walk, which tell floors from walls when it is
    /// carried.
    pub up: [f32; 2],
    pub floor_cosine: f64,
    /// Whether the ride was asked for, and so needs no floor.
    pub is_holding_on: bool,
}

/// Each list is by slot, and only as long as it has had to be.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rides {
    rides: Vec<Ride>,
    /// Since the body's own last move. It counts only while its `was_carried` flag is set.
    carried: Vec<Vec2>,
}

impl Rides {
    #[inline]
    pub fn get(&self, store: &Store, actor: u32) -> Option<&Ride> {
        self.rides.get(actor as usize).filter(|_| store.state(actor).is_riding)
    }

    #[inline]
    pub fn set(&mut self, actor: u32, ride: Ride) {
        *grown_to(&mut self.rides, actor) = ride;
    }

    #[inline]
    pub fn mount(
        &mut self,
        store: &mut Store,
        actor: u32,
        carrier: Handle,
        slope: SlopeLimit,
        is_holding_on: bool,
    ) {
        let (Handle { slot, generation, .. }, SlopeLimit { up, floor_cosine }) = (carrier, slope);
        let up = [up.x as f32, up.y as f32];
        self.set(actor, Ride { slot, generation, up, floor_cosine, is_holding_on });
        store.states[actor as usize].is_riding = true;
    }

    /// Records the floor that a walk ended on.
    #[inline]
    pub fn stand_on(
        &mut self,
        store: &mut Store,
        slot: u32,
        floor: Option<Handle>,
        slope: SlopeLimit,
    ) {
        if store.state(slot).kind != BodyKind::Actor {
            return;
        }
        match floor.filter(|floor| store.state(floor.slot).kind != BodyKind::Plain) {
            Some(floor) => self.mount(store, slot, floor, slope, false),
            None if self.get(store, slot).is_some_and(|ride| ride.is_holding_on) => {
                self.end_if_apart(store, slot);
            }
            None => store.states[slot as usize].is_riding = false,
        }
    }

    /// Ends a ride on a body that the actor no longer touches.
    #[inline]
    pub fn end_if_apart(&self, store: &mut Store, slot: u32) {
        if store.state(slot).is_riding {
            store.states[slot as usize].is_riding = self.ridden_by(store, slot).is_some();
        }
    }

    /// The body that an actor rides and still touches.
    pub fn ridden_by(&self, store: &Store, actor: u32) -> Option<u32> {
        let Ride { slot, generation, .. } = *self.get(store, actor)?;
        let carrier = store.living(Handle { slot, generation, world: store.id })?;
        let (mover, position) = store.mover(actor);
        (store.state(carrier).is_enabled && touches(&mover, position, &OneBody(store, carrier)))
            .then_some(carrier)
    }

    pub fn slope_of(&self, store: &Store, actor: u32) -> Option<SlopeLimit> {
        let &Ride { up, floor_cosine, .. } = self.get(store, actor)?;
        Some(SlopeLimit { up: Vec2::from(up).normalized()?, floor_cosine })
    }

    #[inline]
    pub fn carried(&self, store: &Store, slot: u32) -> Option<Vec2> {
        store.state(slot).was_carried.then(|| self.carried[slot as usize])
    }

    pub fn add_carried(&mut self, store: &mut Store, slot: u32, shift: Vec2) {
        if shift != Vec2::ZERO {
            let total = self.carried(store, slot).unwrap_or_default() + shift;
            *grown_to(&mut self.carried, slot) = total.within_range();
            store.states[slot as usize].was_carried = total != Vec2::ZERO;
        }
    }
}

#[inline]
fn grown_to<T: Clone + Default>(list: &mut Vec<T>, slot: u32) -> &mut T {
    if list.len() <= slot as usize {
        list.resize(slot as usize + 1, T::default());
    }
    &mut list[slot as usize]
}
