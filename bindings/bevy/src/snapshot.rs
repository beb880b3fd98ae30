//! Saving and restoring all collision state, for rollback.

use bevy_ecs::component::Mutable;
use bevy_ecs::entity::{EntityMapper, MapEntities};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use crate::collider::Collider;
use crate::interpolation::TransformInterpolation;
use crate::settings::{Settings, SettingsQuery};
use crate::world::{CollisionWorld, State};

/// Every body with its exact pose, rides, overlaps and attacks, and every collider's `Transform` and
/// components from this crate. The game saves the rest: its own components, the hierarchy, and which
/// entities exist.
#[derive(Clone)]
#[doc(alias("rollback"))]
pub struct CollisionSnapshot {
    state: State,
    entities: Vec<SavedEntity>,
}

#[derive(Clone)]
struct SavedEntity {
    entity: Entity,
    transform: Transform,
    collider: Collider,
    settings: Settings,
}

type Saved = (
    Entity,
    &'static Transform,
    Option<&'static TransformInterpolation>,
    &'static Collider,
    SettingsQuery,
);

impl CollisionSnapshot {
    /// Saves the state, in any schedule.
    pub fn save(world: &mut World) -> Self {
        let mut query = world.query_filtered::<Saved, Allow<Disabled>>();
        let entities =
            query.iter(world).map(|(entity, shown, interpolation, collider, settings)| {
                SavedEntity {
                    entity,
                    transform: interpolation.map_or(*shown, |it| it.true_transform(shown)),
                    collider: collider.clone(),
                    settings: Settings::read(&settings),
                }
            });
        let entities = entities.collect();
        Self { state: world.get_resource_or_init::<CollisionWorld>().state.clone(), entities }
    }

    /// Goes back to the saved state. Call it after the game has restored its own share.
    ///
    /// An entity that was despawned since loses its body, unless the game spawns another and first
    /// maps the snapshot to it, with `MapEntities`. A collider that was spawned or inserted since, and
    /// is still there, gets a new body.
    pub fn restore(&self, world: &mut World) {
        let mut state = self.state.clone();
        for saved in &self.entities {
            let Ok(mut entity) = world.get_entity_mut(saved.entity) else {
                state.remove(saved.entity);
                continue;
            };
            put_back(&mut entity, &saved.transform);
            put_back(&mut entity, &saved.collider);
            saved.settings.write(&mut entity);
            if let Some(mut interpolation) = entity.get_mut::<TransformInterpolation>() {
                *interpolation = TransformInterpolation::default();
            }
        }
        // For changes to ancestors that were waiting when it was saved, and for new colliders.
        let mut colliders = world.query_filtered::<Entity, (With<Collider>, Allow<Disabled>)>();
        state.stale.extend(self.entities.iter().map(|saved| saved.entity));
        state.stale.extend(colliders.iter(world));
        world.get_resource_or_init::<CollisionWorld>().state = state;
    }

    /// The [`CollisionWorld::checksum`] at the time of saving.
    pub fn checksum(&self) -> u64 {
        self.state.bodies.checksum()
    }
}

/// In place where it can, as an insertion would also update the body that is about to be replaced.
/// It counts as changed even if it is equal, since it may have been waiting to be read when saved.
fn put_back<C>(entity: &mut EntityWorldMut, saved: &C)
where
    C: Component<Mutability = Mutable> + Clone,
{
    if let Some(mut component) = entity.get_mut::<C>() {
        *component = saved.clone();
    } else {
        entity.insert(saved.clone());
    }
}

impl MapEntities for CollisionSnapshot {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        let state = &mut self.state;
        let saved = self.entities.iter_mut().map(|saved| &mut saved.entity);
        for entity in saved.chain(&mut state.stale).chain(state.removed.values_mut()) {
            *entity = mapper.get_mapped(*entity);
        }
        state.handles.clear();
        for mut link in state.links.clone().into_iter().flatten() {
            link.entity = mapper.get_mapped(link.entity);
            *state.bodies.data_mut(link.handle).expect("a linked body is alive") = link.entity;
            state.insert(link);
        }
    }
}
