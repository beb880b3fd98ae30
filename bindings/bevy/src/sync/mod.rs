//! Keeps bodies and entities in agreement.
//!
//! A body's `f64` pose is the truth, and its `Transform` is a rounded copy. The copy is read back only
//! where it differs from what was last written, so rounding never disturbs a body that rests flush.
//!
//! Observers see components that are inserted or removed, so those count at once. What is changed in
//! place is found by change detection, before and after `FixedUpdate`.

mod apply;
mod read;
mod teleports;
mod write;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use crate::collider::Collider;
use crate::settings::SettingsBundle;
use crate::world::CollisionWorld;

/// The components that decide what and where an entity's body is.
type Observed = (SettingsBundle, Collider, Transform, ChildOf, Disabled);

/// Colliders, and the entities that may be their ancestors.
type Relevant = (Or<(With<Collider>, With<Children>)>, Allow<Disabled>);

pub fn add_observers(world: &mut World) {
    world.add_observer(queue_refresh::<Insert>);
    world.add_observer(queue_refresh::<Remove>);
    // At once, so that no query or move names an entity that is gone.
    world.add_observer(|event: On<Remove, Collider>, mut world: ResMut<CollisionWorld>| {
        world.state.remove(event.entity);
        world.warnings.forget(event.entity);
    });
}

/// The refresh is a command, since an observer runs while a removed component is still there.
fn queue_refresh<E: EntityEvent>(
    event: On<E, Observed>,
    relevant: Query<(), Relevant>,
    mut world: ResMut<CollisionWorld>,
    mut commands: Commands,
) {
    if relevant.contains(event.event_target()) {
        if world.edited.is_empty() {
            commands.run_system_cached(refresh_edited);
        }
        world.edited.push(event.event_target());
    }
}

fn refresh_edited(mut world: ResMut<CollisionWorld>, hierarchy: read::Hierarchy) {
    let edited = std::mem::take(&mut world.edited);
    read::refresh_all(&mut world, &hierarchy, edited);
}

/// Runs [`synchronize`] as one cached system wherever it is scheduled, so that it sees each change
/// once, and never its own.
pub fn run(world: &mut World) -> Result {
    Ok(world.run_system_cached(synchronize)?)
}

type ChangedEntities<'w, 's> = Query<
    'w,
    's,
    (Entity, &'static Transform, Option<Ref<'static, Collider>>),
    (Relevant, Or<(Changed<Transform>, Changed<Collider>)>),
>;

fn synchronize(
    mut world: ResMut<CollisionWorld>,
    mut entities: ParamSet<(ChangedEntities, read::Hierarchy, write::Transforms)>,
    mut teleports: Local<teleports::Teleports>,
) {
    let world = &mut *world;
    for (entity, transform, collider) in &entities.p0() {
        let only_moved = collider.is_some_and(|collider| !collider.is_changed());
        if !(only_moved && teleports.try_add(&mut world.state, entity, transform)) {
            world.state.stale.push(entity);
        }
    }
    teleports.apply(&mut world.state);
    let stale = std::mem::take(&mut world.state.stale);
    read::refresh_all(world, &entities.p1(), stale);
    write::write_transforms(&mut world.state, &mut entities.p2());
}
