//! Solids that move, and the actors that they carry and push.

use smallvec::SmallVec;

use super::World;
use super::blockers::Single;
use super::body::BodyKind;
use super::scene::{Ride, Scene};
use crate::broad::LayerFilter;
use crate::error::{Error, Result};
use crate::handle::Handle;
use crate::math::{EPSILON, SweptAabb, Vec2};
use crate::movement::{MoveRequest, PushResult, Pusher, push_actor};
use crate::narrow::{
    CastOptions, Contact, Filtered, NOISE, Obstacles, SEARCH_MARGIN, contact, first_hit,
    overlaps_any, touches,
};
use crate::shape::Piece;

/// What a solid's move did to the actors about it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Carry {
    /// Where the solid is now.
    pub position: Vec2,
    /// The actors that could not give way, in the order of their handles.
    pub crushed: Vec<Crush>,
}

/// An actor caught between a moving solid and another blocker, with which it stays flush.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crush {
    /// The actor.
    pub actor: Handle,
    /// The other blocker.
    pub against: Handle,
    /// How far the solid has gone into the actor.
    pub depth: f64,
}

impl<T> World<T> {
    /// Moves a solid, which nothing blocks. It carries its riders and pushes the actors that it
    /// blocks, both by sweep.
    ///
    /// ```
    /// use carom::{Body, Rect, Walk, World};
    ///
    /// let mut world = World::new();
    /// let lift = world.add_solid(Rect::new(0.0, 100.0, 64.0, 8.0)?, ())?;
    /// let hero = world.add_actor(Body::new(Rect::new(0.0, 0.0, 16.0, 24.0)?).position((8, 70)), ())?;
    /// world.move_and_walk(hero, (0, 10), Walk::new())?;
    ///
    /// assert!(world.move_and_carry(lift, (5, 20))?.crushed.is_empty());
    /// assert_eq!(world.body(hero)?.bounds().bottom(), 120.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn move_and_carry(&mut self, solid: Handle, delta: impl Into<Vec2>) -> Result<Carry> {
        let delta = delta.into();
        let slot = self.scene.check_move(solid, delta)?;
        self.scene.require(slot, BodyKind::Solid, "only a solid can move and carry")?;
        Ok(self.scene.carry(slot, delta))
    }

    /// Makes an actor ride a solid that it touches, as in a wall grab, or with `None` stop riding.
    ///
    /// The ride lasts until the actor is teleported, walks onto another floor or stops touching it.
    pub fn ride(&mut self, actor: Handle, solid: impl Into<Option<Handle>>) -> Result<()> {
        let scene = &mut self.scene;
        let slot = scene.slot(actor)?;
        scene.require(slot, BodyKind::Actor, "only an actor can ride")?;
        match solid.into() {
            Some(solid) => {
                scene.require(scene.slot(solid)?, BodyKind::Solid, "only a solid can be ridden")?;
                scene.mount(slot, solid, scene.up_of(slot).unwrap_or(Vec2::UP));
                scene.places[slot as usize].is_holding_on = true;
                scene.check_ride(slot);
            }
            None => scene.places[slot as usize].is_riding = false,
        }
        Ok(())
    }
}

impl Scene {
    fn require(&self, slot: u32, kind: BodyKind, rule: &str) -> Result<()> {
        let (body, found) = (self.handle(slot), self.place(slot).kind);
        if found == kind {
            return Ok(());
        }
        Err(Error::invalid(format_args!("{rule}, but the kind of {body:?} is {found:?}")))
    }

    #[inline]
    fn mount(&mut self, actor: u32, solid: Handle, up: Vec2) {
        let place = &mut self.places[actor as usize];
        (place.is_riding, place.is_holding_on) = (true, false);
        let up = [up.x as f32, up.y as f32];
        self.details[actor as usize].ride =
            Ride { slot: solid.slot, generation: solid.generation, up };
    }

    /// Notes the floor that a walk ended on.
    #[inline]
    pub(super) fn stand_on(&mut self, slot: u32, floor: Option<Handle>, up: Vec2) {
        let place = self.place(slot);
        if place.kind != BodyKind::Actor {
            return;
        }
        match floor.filter(|floor| self.place(floor.slot).kind == BodyKind::Solid) {
            Some(floor) => self.mount(slot, floor, up),
            None if place.is_holding_on => self.check_ride(slot),
            None => self.places[slot as usize].is_riding = false,
        }
    }

    /// Ends a ride on a solid that the actor no longer touches.
    #[inline]
    pub(super) fn check_ride(&mut self, slot: u32) {
        if self.place(slot).is_riding {
            self.places[slot as usize].is_riding = self.ridden_by(slot).is_some();
        }
    }

    /// The solid that an actor rides and still touches.
    pub(super) fn ridden_by(&self, actor: u32) -> Option<u32> {
        let Ride { slot, generation, .. } = self.detail(actor).ride;
        let solid = self.living(Handle { slot, generation, world: self.id })?;
        let (mover, position) = self.mover(actor);
        let holds = self.place(actor).is_riding && self.place(solid).is_enabled;
        (holds && touches(&mover, position, &Single(self, solid))).then_some(solid)
    }

    fn up_of(&self, actor: u32) -> Option<Vec2> {
        Vec2::from(self.detail(actor).ride.up).normalized().filter(|_| self.place(actor).is_riding)
    }

    fn carry(&mut self, solid: u32, delta: Vec2) -> Carry {
        let position = self.place(solid).position + delta;
        let mut crushed = Vec::new();
        for actor in self.actors_near(solid, delta) {
            crushed.extend(self.displace(actor, solid, delta));
        }
        crushed.sort_by_key(|crush| crush.actor);
        if delta != Vec2::ZERO {
            self.travel(solid, &[position]);
        }
        Carry { position, crushed }
    }

    /// The actors that the move may touch, foremost first, so that none is blocked by one that is
    /// about to make way.
    fn actors_near(&self, solid: u32, delta: Vec2) -> SmallVec<[u32; 8]> {
        let mut actors = SmallVec::<[u32; 8]>::new();
        let place = self.place(solid);
        if place.is_enabled && delta != Vec2::ZERO {
            let swept_aabb = SweptAabb { start: place.bounds().inflated(SEARCH_MARGIN), delta };
            self.index.visit(&swept_aabb, LayerFilter::ALL, |slot| {
                let follows = place.is_attached && self.attachments.follows(slot, solid);
                if self.place(slot).kind == BodyKind::Actor && !follows {
                    actors.push(slot);
                }
                1.0
            });
        }
        let lead = |slot: u32| self.place(slot).bounds().center().dot(delta);
        actors.sort_unstable_by(|&a, &b| lead(b).total_cmp(&lead(a)).then(a.cmp(&b)));
        actors
    }

    /// Carries or pushes one actor. The solid has not moved yet.
    fn displace(&mut self, actor: u32, solid: u32, delta: Vec2) -> Option<Crush> {
        let up = self.up_of(actor);
        let (made, is_ridden, inside) = self.plan_to_give_way(actor, solid, delta);
        if is_ridden || made.pushed_along.is_some() {
            self.note_carry(actor, solid);
        }
        self.commit(actor, &made.path, &made.hits);
        let is_lifted = |up: Vec2| made.pushed_along.is_some_and(|normal| normal.dot(up) > 0.707);
        match (up, made.set_down_on) {
            (Some(up), Some(floor)) => self.stand_on(actor, Some(floor), up),
            (Some(up), None) if is_lifted(up) => self.mount(actor, self.handle(solid), up),
            (Some(up), None) if is_ridden && self.detail(actor).ride.slot != solid => {
                self.mount(actor, self.handle(solid), up);
            }
            _ => {}
        }
        let (against, depth) =
            made.crush.or_else(|| self.still_crushed(actor, solid, delta, inside))?;
        let depth = depth + inside.map_or(0.0, |inside| inside.depth);
        Some(Crush { actor: self.handle(actor), against, depth })
    }

    fn plan_to_give_way(
        &self,
        actor: u32,
        solid: u32,
        delta: Vec2,
    ) -> (PushResult, bool, Option<Contact>) {
        let (mover, from) = self.mover(actor);
        let pieces = Single(self, solid);
        let blocks = self.blocked_by(actor).0.matches(self.place(solid).tag());
        let two_way = Filtered(&pieces, |_, piece: &Piece| piece.one_way.is_none());
        let inside = (blocks && overlaps_any(&mover, from, &two_way))
            .then(|| contact(&self.placed(actor), &self.placed(solid)))
            .flatten();
        let (ridden, up) = (self.ridden_by(actor), self.up_of(actor));
        // Of two lifts that an actor stands astride, the first to rise takes it over.
        let lifts_off = |up: Vec2| {
            let underfoot = first_hit(&mover, (from, up * -EPSILON), &pieces, CastOptions::MOVE);
            underfoot.is_some_and(|floor| {
                floor.hit.normal.dot(up) > 0.707 && floor.hit.normal.dot(delta) > NOISE
            })
        };
        let is_ridden =
            ridden == Some(solid) || (blocks && ridden.is_some() && up.is_some_and(lifts_off));
        let pusher = Pusher {
            pieces: blocks.then_some(&pieces as &dyn Obstacles),
            shape: self.placed(solid),
            is_ridden,
            up,
            way_out: inside.map(|inside| inside.normal),
        };
        let blockers = self.blockers_of(actor, |other| self.attachments.follows(other, solid));
        (
            push_actor(&MoveRequest { mover: &mover, blockers: &blockers, from, delta }, &pusher),
            is_ridden,
            inside,
        )
    }

    /// The blocker behind an actor that the solid is already so deep in that no face pushes it.
    fn still_crushed(
        &self,
        actor: u32,
        solid: u32,
        delta: Vec2,
        inside: Option<Contact>,
    ) -> Option<(Handle, f64)> {
        inside?;
        let (mover, from) = self.mover(actor);
        let blockers = self.blockers_of(actor, |other| other == solid);
        let behind =
            first_hit(&mover, (from, delta.normalized()? * EPSILON), &blockers, CastOptions::MOVE)?;
        let stays_inside = overlaps_any(&mover, from - delta, &Single(self, solid));
        stays_inside.then(|| (self.handle(behind.hit.body), 0.0))
    }
}
