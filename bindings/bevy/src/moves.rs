//! The system parameter for swept moves and turns.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use carom::{Handle, Motion, Until};

use crate::axes::{angle_to_carom, to_carom};
use crate::layers::LayerMask;
use crate::options::{Bounce, Slide, Walk};
use crate::outcomes::{Carry, Move, Turn};
use crate::world::{CollisionWorld, State};

const NO_BODY: &str =
    "it has no valid Collider, or the command that spawns it has not been applied";

/// Moves entities by sweep, so that nothing tunnels. Use it in `FixedUpdate`.
///
/// Every delta is in world space. Later moves and queries see a move at once, and the `Transform`
/// follows in `FixedPostUpdate`. A call with a bad value, or for an entity that has no collider, is
/// logged once, changes nothing and gives `None`.
///
/// It has all the queries of [`SpatialQuery`](crate::SpatialQuery), and a system cannot take both.
#[derive(SystemParam)]
#[doc(alias("MoveAndSlide", "KinematicCharacterController"))]
pub struct Moves<'w> {
    world: ResMut<'w, CollisionWorld>,
}

impl Deref for Moves<'_> {
    type Target = CollisionWorld;

    fn deref(&self) -> &CollisionWorld {
        &self.world
    }
}

impl Moves<'_> {
    /// Moves until the first hit.
    #[inline]
    pub fn move_and_stop(&mut self, entity: Entity, delta: Vec2) -> Option<Move> {
        self.sweep(entity, "move_and_stop", |it, body| it.move_and_stop(body, to_carom(delta)))
    }

    /// Moves, and on along the surfaces that it meets: the move of a top-down game.
    #[inline]
    pub fn move_and_slide(&mut self, entity: Entity, delta: Vec2, options: Slide) -> Option<Move> {
        self.sweep(entity, "move_and_slide", |bodies, body| {
            bodies.move_and_slide(body, to_carom(delta), options.0)
        })
    }

    /// The slide of a platformer, which knows floors from walls. An actor rides what it stands on.
    #[inline]
    pub fn move_and_walk(&mut self, entity: Entity, delta: Vec2, options: Walk) -> Option<Move> {
        self.sweep(entity, "move_and_walk", |bodies, body| {
            bodies.move_and_walk(body, to_carom(delta), options.0)
        })
    }

    /// Moves, and reflects what is left of the move at each hit.
    #[inline]
    pub fn move_and_bounce(
        &mut self,
        entity: Entity,
        delta: Vec2,
        options: Bounce,
    ) -> Option<Move> {
        self.sweep(entity, "move_and_bounce", |bodies, body| {
            bodies.move_and_bounce_with(body, to_carom(delta), options.0)
        })
    }

    /// Moves a solid, which nothing blocks, and the solids among its descendants as one with it. They
    /// carry their riders and push the actors in their way.
    pub fn move_and_carry(&mut self, solid: Entity, delta: Vec2) -> Option<Carry> {
        self.turn_and_carry(solid, delta, 0.0)
    }

    /// [`move_and_carry`](Self::move_and_carry) with a turn of `angle` radians on the way.
    pub fn turn_and_carry(&mut self, solid: Entity, delta: Vec2, angle: f32) -> Option<Carry> {
        self.change(solid, "move_and_carry", |state, body| {
            let (mut solids, mut next) = (vec![body], 0);
            while let Some(parent) = solids.get(next) {
                solids.extend(state.children.get(parent).into_iter().flatten());
                next += 1;
            }
            let kind = |body| state.bodies.get(body).map(|body| body.kind());
            solids.retain(|&it| it == body || kind(it) == Some(carom::BodyKind::Solid));
            let motion = Motion::new(to_carom(delta), angle_to_carom(angle));
            let carry = state.bodies.move_and_carry_many(&solids, motion)?;
            state.moved.bodies.push(body);
            state.moved.any_actor = true;
            Ok(Carry::new(&carry, state))
        })
    }

    /// Turns by `angle` radians until the first hit.
    pub fn turn_and_stop(&mut self, entity: Entity, angle: f32) -> Option<Turn> {
        self.turn(entity, "turn_and_stop", |it, body| it.turn_and_stop(body, angle_to_carom(angle)))
    }

    /// Turns by `angle` radians, and shifts away from what it meets.
    pub fn turn_and_slide(&mut self, entity: Entity, angle: f32) -> Option<Turn> {
        self.turn(entity, "turn_and_slide", |bodies, body| {
            bodies.turn_and_slide(body, angle_to_carom(angle))
        })
    }

    /// Puts an entity at a world position at once. Changing its `Transform` does the same, but only
    /// before or after `FixedUpdate`.
    pub fn teleport(&mut self, entity: Entity, position: Vec2) {
        self.change(entity, "teleport", |state, body| {
            state.bodies.set_position(body, to_carom(position))?;
            state.moved.bodies.push(body);
            if let Some(link) = state.link_mut(entity) {
                link.was_teleported = true;
            }
            Ok(())
        });
    }

    /// Pushes the overlapping entities on `layers` apart by inverse [`Mass`](crate::Mass), never into
    /// their blockers, and gives how many pairs overlapped. At `strength` 1 a lone pair parts at once.
    pub fn separate(&mut self, layers: impl Into<LayerMask>, strength: f32) -> usize {
        let CollisionWorld { state, warnings, .. } = &mut *self.world;
        let pairs = state.bodies.separate(layers.into().find(&state.bodies), strength.into());
        let pairs = warnings.check(None, "separate", pairs).unwrap_or(0);
        state.moved.any_body |= pairs > 0;
        pairs
    }

    /// Makes an actor ride something that it touches, as in a wall grab, or with `None` let go.
    pub fn ride(&mut self, actor: Entity, carrier: Option<Entity>) {
        match carrier {
            Some(carrier) => self.change_pair((actor, carrier), "ride", |it, a, b| it.ride(a, b)),
            None => self.change(actor, "ride", |state, body| state.bodies.ride(body, None)),
        };
    }

    /// Makes two entities not exist for each other: in moves, carrying, events and strikes.
    pub fn ignore(&mut self, a: Entity, b: Entity, until: Until) {
        self.change_pair((a, b), "ignore", |bodies, a, b| bodies.ignore(a, b, until));
    }

    /// Ends an [`ignore`](Self::ignore), and gives whether there was one.
    pub fn unignore(&mut self, a: Entity, b: Entity) -> bool {
        self.change_pair((a, b), "unignore", Bodies::unignore).unwrap_or(false)
    }

    #[inline]
    fn change<T>(
        &mut self,
        entity: Entity,
        call: &'static str,
        change: impl FnOnce(&mut State, Handle) -> carom::Result<T>,
    ) -> Option<T> {
        let CollisionWorld { state, warnings, .. } = &mut *self.world;
        let body = warnings.check(entity, "Moves", state.handle(entity).ok_or(NO_BODY))?;
        warnings.check(entity, call, change(state, body))
    }

    fn change_pair<T>(
        &mut self,
        (a, b): (Entity, Entity),
        call: &'static str,
        change: impl FnOnce(&mut Bodies, Handle, Handle) -> carom::Result<T>,
    ) -> Option<T> {
        let b = self.change(b, call, |_, body| Ok(body))?;
        self.change(a, call, |state, a| change(&mut state.bodies, a, b))
    }

    #[inline]
    fn sweep(
        &mut self,
        entity: Entity,
        call: &'static str,
        sweep: impl FnOnce(&mut Bodies, Handle) -> carom::Result<carom::Move>,
    ) -> Option<Move> {
        self.change(entity, call, |state, body| {
            let outcome = sweep(&mut state.bodies, body)?;
            state.moved.bodies.push(body);
            state.moved.any_actor |=
                !outcome.pushed().is_empty() || state.bodies.body(body)?.carries();
            Ok(Move::new(outcome, state))
        })
    }

    fn turn(
        &mut self,
        entity: Entity,
        call: &'static str,
        turn: impl FnOnce(&mut Bodies, Handle) -> carom::Result<carom::Turn>,
    ) -> Option<Turn> {
        self.change(entity, call, |state, body| {
            let outcome = turn(&mut state.bodies, body)?;
            state.moved.bodies.push(body);
            Ok(Turn::new(&outcome, state))
        })
    }
}

type Bodies = carom::World<Entity>;
