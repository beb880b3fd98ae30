//! The events of a fixed step, as messages and for observers.
//!
//! Each is written once as a message. An event between two equals is triggered on both of them, with
//! `entity` and `other` swapped, so a global observer sees it twice.

use bevy_ecs::event::EntityTrigger;
use bevy_ecs::prelude::*;
use bevy_math::{IVec2, Vec2};
use carom::EventKind;

use crate::axes::to_bevy;
use crate::world::CollisionWorld;

/// Two colliders on [watched](crate::WatchLayers) layers began to overlap. One exit follows.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("CollisionStart"))]
pub struct CollisionEnter {
    /// In a message, the one on the watch's first layer. For an observer, the one observed.
    pub entity: Entity,
    /// The other.
    pub other: Entity,
    /// When in the step it happened, from 0 to 1.
    pub fraction: f32,
}

/// Two colliders parted, or one was despawned, disabled or put on another layer.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("CollisionEnd"))]
pub struct CollisionExit {
    /// In a message, the one on the watch's first layer. For an observer, the one observed.
    pub entity: Entity,
    /// The other. Either may be despawned by now.
    pub other: Entity,
    /// When in the step it happened, from 0 to 1.
    pub fraction: f32,
}

/// One collider blocked another's move. Only a watch with [`hits`](crate::Watch::hits) reports it.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CollisionHit {
    /// In a message, the one on the watch's first layer. For an observer, the one observed.
    pub entity: Entity,
    /// The other.
    pub other: Entity,
    /// When in the step it happened, from 0 to 1.
    pub fraction: f32,
    /// The unit vector from `other` toward `entity`.
    pub normal: Vec2,
    /// Where they touched.
    pub point: Vec2,
    /// In a tile map, the column and the row, which counts downward.
    pub cell: Option<IVec2>,
}

/// A [`Hitbox`](crate::Hitbox) met a [`Hurtbox`](crate::Hurtbox). It is triggered on the victim.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strike {
    /// The entity with the hurtbox.
    #[event_target]
    pub victim: Entity,
    /// The entity with the hitbox.
    pub attacker: Entity,
    /// When in the step it happened, from 0 to 1.
    pub fraction: f32,
    /// The unit vector from the victim toward the attacker.
    pub normal: Vec2,
    /// Where they met.
    pub point: Vec2,
}

/// Two [`Hitbox`](crate::Hitbox)es met.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clash {
    /// One of them. For an observer, the one observed.
    pub entity: Entity,
    /// The other.
    pub other: Entity,
    /// When in the step it happened, from 0 to 1.
    pub fraction: f32,
    /// The unit vector from `other` toward `entity`.
    pub normal: Vec2,
    /// Where they met.
    pub point: Vec2,
}

/// Ends carom's frame, and sends its events in order.
pub fn send(
    world: &mut World,
    mut events: Local<Vec<carom::Event>>,
    mut entities: Local<Vec<(Entity, Entity)>>,
) {
    let CollisionWorld { state, warnings, .. } = &mut *world.resource_mut::<CollisionWorld>();
    if warnings.check(None, "events", state.bodies.try_end_frame_into(&mut events)).is_none() {
        return;
    }
    // An observer may despawn entities or restore a snapshot, so all are looked up first.
    entities.extend(events.iter().map(|event| (state.entity(event.a), state.entity(event.b))));
    state.removed.clear();

    for (event, (entity, other)) in events.drain(..).zip(entities.drain(..)) {
        let fraction = event.fraction as f32;
        let [normal, point] = [event.normal, event.point].map(|it| it.map_or(Vec2::ZERO, to_bevy));
        let sides = [(entity, other, normal), (other, entity, Vec2::ZERO - normal)];
        let cell = event.cell.map(IVec2::from);
        match event.kind {
            EventKind::Enter => {
                emit(
                    world,
                    sides.map(|(entity, other, _)| CollisionEnter { entity, other, fraction }),
                );
            }
            EventKind::Exit => {
                emit(
                    world,
                    sides.map(|(entity, other, _)| CollisionExit { entity, other, fraction }),
                );
            }
            EventKind::Hit => {
                let hit = |(entity, other, normal)| CollisionHit {
                    entity,
                    other,
                    fraction,
                    normal,
                    point,
                    cell,
                };
                emit(world, sides.map(hit));
            }
            EventKind::Clash => {
                let clash =
                    |(entity, other, normal)| Clash { entity, other, fraction, normal, point };
                emit(world, sides.map(clash));
            }
            EventKind::Strike => {
                emit(world, [Strike { victim: other, attacker: entity, fraction, normal, point }]);
            }
            _ => {}
        }
    }
}

/// Writes the first side as a message, and triggers every side.
fn emit<E, const N: usize>(world: &mut World, sides: [E; N])
where
    E: Message + Copy + for<'a> Event<Trigger<'a> = EntityTrigger>,
{
    world.write_message(sides[0]);
    for side in sides {
        world.trigger(side);
    }
    // So that a coin that one observer despawns is gone for the next event.
    world.flush();
}
