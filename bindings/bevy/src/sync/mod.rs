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
use crate::world::{CollisionWorld, State};

/// The components that decide what and where an entity's body is.
type Observed = (SettingsBundle, Collider, Transform, ChildOf, Disabled);

/// Colliders, and the entities that may be their ancestors.
type Relevant = (Or<(With<Collider>, With<Children>)>, Allow<Disabled>);

pub fn add_observers(world: &mut World) {
    world.add_observer(queue_refresh::<Insert>);
    world.add_observer(queue_refresh::<Remove>);
    world.add_observer(remove_body);
}

type Entities<'w, 's> =
    ParamSet<'w, 's, (read::Hierarchy<'static, 'static>, write::Transforms<'static, 'static>)>;

/// At once, so that no query or move names an entity that is gone.
fn remove_body(
    event: On<Remove, Collider>,
    mut world: ResMut<CollisionWorld>,
    mut entities: Entities,
) {
    write_subtrees(&mut world.state, &mut entities, vec![event.entity]);
    world.state.remove(event.entity);
    world.warnings.forget(event.entity);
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

fn refresh_edited(mut world: ResMut<CollisionWorld>, mut entities: Entities) {
    let edited = std::mem::take(&mut world.edited);
    refresh_subtrees(&mut world, &mut entities, edited);
}

fn refresh_subtrees(world: &mut CollisionWorld, entities: &mut Entities, roots: Vec<Entity>) {
    let colliders = write_subtrees(&mut world.state, entities, roots);
    let hierarchy = entities.p0();
    for entity in colliders {
        read::refresh(world, &hierarchy, entity);
    }
}

/// Gives the colliders among `roots` and their descendants, with their moves so far in their
/// transforms. A transform that lagged behind would undo them when it is read.
fn write_subtrees(state: &mut State, entities: &mut Entities, roots: Vec<Entity>) -> Vec<Entity> {
    let colliders = entities.p0().subtrees(roots);
    if !state.moved.is_empty() {
        let mut transforms = entities.p1();
        for &entity in &colliders {
            write::write_early(state, &mut transforms, entity);
        }
    }
    colliders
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
    mut entities: ParamSet<(ChangedEntities, Entities)>,
    mut teleports: Local<teleports::Teleports>,
) {
    let world = &mut *world;
    for (entity, transform, collider) in &entities.p0() {
        // By value, so that a replay takes the same path whatever its change ticks are.
        let is_synced = |it: &Collider| {
            world.state.link(entity).is_some_and(|link| link.synced.collider == *it)
        };
        let only_moved = collider.is_some_and(|it| !it.is_changed() || is_synced(&it));
        if !(only_moved && teleports.try_add(&mut world.state, entity, transform)) {
            world.state.stale.push(entity);
        }
    }
    teleports.apply(&mut world.state);
    let mut entities = entities.p1();
    // Writing a child that has turned in an uneven scale makes it stale, for a second round.
    for _ in 0..2 {
        let stale = std::mem::take(&mut world.state.stale);
        refresh_subtrees(world, &mut entities, stale);
        write::write_transforms(&mut world.state, &mut entities.p1());
    }
}
