//! What moves, turns and casts answer, in entities and in Bevy's axes.

use bevy_ecs::entity::Entity;
use bevy_math::{IVec2, Vec2};
use carom::Handle;
use smallvec::SmallVec;

use crate::axes::{angle_to_bevy, to_bevy, to_carom};
use crate::world::State;

/// Where a move, a ray or a cast shape meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("RayHitData", "ShapeHitData"))]
pub struct Hit {
    /// The entity that was hit.
    pub entity: Entity,
    /// The time of impact: how much of the move is made before the hit, from 0 to 1.
    pub fraction: f32,
    /// The unit vector from the thing hit toward the mover.
    pub normal: Vec2,
    /// Where they touch, in the world.
    pub point: Vec2,
    /// Whether they overlapped before the move. The normal then points the way out.
    pub started_inside: bool,
    /// In a tile map, the column and the row, which counts downward.
    pub cell: Option<IVec2>,
}

impl Hit {
    pub(crate) fn new(hit: &carom::Hit<Handle>, entity: Entity) -> Self {
        Self {
            entity,
            fraction: hit.fraction as f32,
            normal: to_bevy(hit.normal),
            point: to_bevy(hit.point),
            started_inside: hit.started_inside,
            cell: hit.cell.map(IVec2::from),
        }
    }
}

/// What happened in a move. It borrows nothing.
#[derive(Clone, Debug)]
pub struct Move {
    inner: carom::Move,
    /// The entity of each hit, then of the floor if there is one, then of each pushed actor.
    entities: SmallVec<[Entity; 4]>,
}

impl Move {
    #[inline]
    pub(crate) fn new(inner: carom::Move, state: &State) -> Self {
        let mut entities = SmallVec::new();
        let hit = inner.hits().iter().chain(inner.floor()).map(|hit| hit.body);
        hit.chain(inner.pushed().iter().copied())
            .for_each(|body| entities.push(state.entity(body)));
        Self { inner, entities }
    }

    fn convert(&self, hit: Option<&carom::Hit<Handle>>) -> Option<Hit> {
        let hit = hit?;
        let mut all = self.inner.hits().iter().chain(self.inner.floor());
        Some(Hit::new(hit, self.entities[all.position(|other| other.body == hit.body)?]))
    }

    /// Where the entity is now, in the world.
    pub fn position(&self) -> Vec2 {
        to_bevy(self.inner.position())
    }

    /// What the move met, in order.
    pub fn hits(&self) -> impl ExactSizeIterator<Item = Hit> {
        self.inner.hits().iter().zip(&self.entities).map(|(hit, &entity)| Hit::new(hit, entity))
    }

    /// What the surfaces leave of `velocity`: clipped, or after a bounce reflected.
    pub fn adjust(&self, velocity: Vec2) -> Vec2 {
        to_bevy(self.inner.adjust(to_carom(velocity)))
    }

    /// What was left of the move when something stopped it.
    pub fn remainder(&self) -> Vec2 {
        to_bevy(self.inner.remainder())
    }

    /// How far the entity was carried since its own last move: what a jump from a lift keeps.
    pub fn carried(&self) -> Vec2 {
        to_bevy(self.inner.carried())
    }

    /// The actors that the move pushed. See [`Pushes`](crate::Pushes).
    pub fn pushed(&self) -> &[Entity] {
        &self.entities[self.entities.len() - self.inner.pushed().len()..]
    }

    /// Whether the entity began inside a blocker.
    pub fn started_inside(&self) -> bool {
        self.inner.started_inside()
    }

    /// Whether it began inside and found no way out.
    pub fn stuck(&self) -> bool {
        self.inner.stuck()
    }

    /// Whether the move was not asked to go up, and ended on a floor.
    #[doc(alias("grounded"))]
    pub fn on_floor(&self) -> bool {
        self.inner.on_floor()
    }

    /// Whether the move hit a wall.
    pub fn on_wall(&self) -> bool {
        self.inner.on_wall()
    }

    /// Whether the move hit a ceiling.
    pub fn on_ceiling(&self) -> bool {
        self.inner.on_ceiling()
    }

    /// The floor that the entity stands on.
    pub fn floor(&self) -> Option<Hit> {
        self.convert(self.inner.floor())
    }

    /// The last wall that the move hit.
    pub fn wall(&self) -> Option<Hit> {
        self.convert(self.inner.wall())
    }

    /// The last ceiling that the move hit.
    pub fn ceiling(&self) -> Option<Hit> {
        self.convert(self.inner.ceiling())
    }
}

/// What happened in a swept turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// The entity's angle now, in the world.
    pub angle: f32,
    /// Where it is now, in the world.
    pub position: Vec2,
    /// What was left of the turn when something stopped it.
    pub remainder: f32,
    /// What the turn met, in order.
    pub hits: Vec<Hit>,
    /// Whether the entity began inside a blocker.
    pub started_inside: bool,
    /// Whether it began inside and found no way out.
    pub stuck: bool,
}

impl Turn {
    pub(crate) fn new(turn: &carom::Turn, state: &State) -> Self {
        Self {
            angle: angle_to_bevy(turn.angle()),
            position: to_bevy(turn.position()),
            remainder: angle_to_bevy(turn.remainder()),
            hits: turn.hits().iter().map(|hit| Hit::new(hit, state.entity(hit.body))).collect(),
            started_inside: turn.started_inside(),
            stuck: turn.stuck(),
        }
    }
}

/// What a solid's move did to the actors about it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Carry {
    /// Where the solid is now, in the world.
    pub position: Vec2,
    /// The actors that could not give way.
    pub crushed: Vec<Crush>,
    /// The actors that it pushed. A rider that is only carried is not among them.
    pub pushed: Vec<Push>,
}

/// An actor caught between a moving solid and another blocker.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crush {
    /// The actor.
    pub actor: Entity,
    /// The other blocker.
    pub against: Entity,
    /// How far the solid has gone into the actor.
    pub depth: f32,
}

/// An actor that a moving surface pushed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Push {
    /// The actor.
    pub actor: Entity,
    /// The unit vector from the surface toward the actor.
    pub normal: Vec2,
    /// The velocity of the surface there, as a distance per move.
    pub velocity: Vec2,
}

impl Carry {
    pub(crate) fn new(carry: &carom::Carry, state: &State) -> Self {
        let crushed = carry.crushed.iter().map(|crush| Crush {
            actor: state.entity(crush.actor),
            against: state.entity(crush.against),
            depth: crush.depth as f32,
        });
        let pushed = carry.pushed.iter().map(|push| Push {
            actor: state.entity(push.actor),
            normal: to_bevy(push.normal),
            velocity: to_bevy(push.velocity),
        });
        let position = to_bevy(carry.position);
        Self { position, crushed: crushed.collect(), pushed: pushed.collect() }
    }
}
