//! Spawns a level's objects, and again when its asset changes.

use bevy_asset::{AssetEvent, AssetId, Assets, Handle};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::{Rect, Vec2};
use bevy_transform::components::Transform;
use carom_levels::{Object, Property};

use super::loader::CollisionLevel;
use crate::axes::{rect_to_bevy, rotation_to_bevy, to_bevy};
use crate::collider::Collider;
use crate::components::{BodyKind, OneWay};
use crate::layers::CollisionLayer;

/// Spawns a child with a [`LevelObject`] and a collider for each of a level's objects, once it has
/// loaded. The editor's (0, 0) is at this entity. When the asset changes they are all replaced.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct LevelRoot(pub Handle<CollisionLevel>);

/// A [`LevelRoot`] has spawned its objects, for the first time or after a reload.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelSpawned {
    /// The root.
    pub entity: Entity,
}

/// The editor's object, or the cells of a layer, that an entity was made from.
#[derive(Component, Clone, Debug)]
pub struct LevelObject(Object);

impl LevelObject {
    /// A Tiled object's name, an LDtk entity's identifier, or the name of its cells.
    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// Whether `name` is its name, its class, its id or one of its tags.
    pub fn is_named(&self, name: &str) -> bool {
        self.0.is_named(name)
    }

    /// One of its properties, as the editor saved it.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.0.property(name)
    }

    /// Its bounds, relative to the root.
    pub fn bounds(&self) -> Rect {
        rect_to_bevy(self.0.bounds())
    }

    /// The points of a polyline or a polygon, relative to the root: a patrol's path, for instance.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec2> {
        self.0.points().iter().copied().map(to_bevy)
    }

    /// All that the file says of it, in the editor's axes.
    pub fn object(&self) -> &Object {
        &self.0
    }
}

/// The asset that a root's objects came from.
#[derive(Component)]
pub struct SpawnedFrom(AssetId<CollisionLevel>);

type Objects<'w, 's> =
    Query<'w, 's, (Entity, &'static ChildOf), (With<LevelObject>, Allow<Disabled>)>;

pub fn spawn_levels(
    mut commands: Commands,
    mut changes: MessageReader<AssetEvent<CollisionLevel>>,
    levels: Res<Assets<CollisionLevel>>,
    roots: Query<(Entity, &LevelRoot, Option<&SpawnedFrom>)>,
    objects: Objects,
) {
    let changes: Vec<_> = changes.read().collect();
    for (root, LevelRoot(handle), spawned) in &roots {
        let is_current = spawned.is_some_and(|spawned| spawned.0 == handle.id())
            && !changes.iter().any(|change| change.is_modified(handle));
        let Some(level) = levels.get(handle).filter(|_| !is_current) else { continue };
        despawn_objects(&mut commands, &objects, root);
        commands.entity(root).try_insert(SpawnedFrom(handle.id()));
        for object in level.level().objects() {
            spawn_object(&mut commands, root, object);
        }
        commands.write_message(LevelSpawned { entity: root });
        commands.trigger(LevelSpawned { entity: root });
    }
}

pub fn despawn_level(event: On<Remove, LevelRoot>, mut commands: Commands, objects: Objects) {
    despawn_objects(&mut commands, &objects, event.entity);
    commands.entity(event.entity).try_remove::<SpawnedFrom>();
}

fn despawn_objects(commands: &mut Commands, objects: &Objects, root: Entity) {
    for (object, _) in objects.iter().filter(|(_, child_of)| child_of.parent() == root) {
        commands.entity(object).try_despawn();
    }
}

fn spawn_object(commands: &mut Commands, root: Entity, object: &Object) {
    let mut entity = commands.spawn((
        ChildOf(root),
        Name::new(object.name().to_owned()),
        Transform::from_translation(to_bevy(object.position()).extend(0.0))
            .with_rotation(rotation_to_bevy(object.angle())),
        Collider::from(object.shape().clone()),
        CollisionLayer::new(object.layer().to_owned()),
        if object.is_solid() { BodyKind::Solid } else { BodyKind::Plain },
    ));
    if let Some(facing) = object.one_way() {
        entity.insert(OneWay(to_bevy(facing)));
    }
    // Last, so that its observers find the entity whole and have the last word.
    entity.insert(LevelObject(object.clone()));
}
