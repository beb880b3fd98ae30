//! From entities to bodies: where each collider is, by its transform and those of its ancestors.

use std::sync::Arc;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;
use carom::{Body, Handle};

use super::apply;
use super::teleports::unrounded;
use crate::collider::Collider;
use crate::components::BodyKind;
use crate::interpolation::TransformInterpolation;
use crate::pose::{Planar, Pose};
use crate::settings::{Settings, SettingsQuery};
use crate::world::{CollisionWorld, Link, Parent, State, SyncedComponents};

type Any<'w, 's, D> = Query<'w, 's, D, Allow<Disabled>>;

#[derive(SystemParam)]
pub struct Hierarchy<'w, 's> {
    colliders: Any<'w, 's, (&'static Collider, SettingsQuery, Has<Disabled>)>,
    transforms: Any<'w, 's, (&'static Transform, Option<&'static TransformInterpolation>)>,
    parents: Any<'w, 's, &'static ChildOf>,
    children: Any<'w, 's, &'static Children>,
}

/// Bevy does not prevent a cycle of parents, so a walk up the hierarchy has a limit.
const MAX_DEPTH: usize = 1024;

impl Hierarchy<'_, '_> {
    /// The colliders among `entities` and their descendants, each once and after its ancestors.
    pub fn subtrees(&self, mut entities: Vec<Entity>) -> Vec<Entity> {
        let mut seen = EntityHashSet::default();
        entities.retain(|&entity| seen.insert(entity));
        let mut next = 0;
        while let Some(&entity) = entities.get(next) {
            let children = self.children.get(entity).into_iter().flatten();
            entities.extend(children.filter(|&&child| seen.insert(child)));
            next += 1;
        }
        entities.retain(|&entity| self.colliders.contains(entity));
        // By `ChildOf`, since `Children` lags behind it within a batch of insertions.
        entities.sort_by_cached_key(|&entity| self.ancestors(entity).count());
        entities
    }

    fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.parents.iter_ancestors::<ChildOf>(entity).take(MAX_DEPTH)
    }

    /// An entity's transform, without the interpolation that it holds outside the fixed schedules.
    fn local(&self, entity: Entity) -> Option<Planar> {
        let (shown, interpolation) = self.transforms.get(entity).ok()?;
        Some(Planar::of(&interpolation.map_or(*shown, |it| it.true_transform(shown))))
    }

    fn parent(&self, state: &State, entity: Entity) -> Result<Option<Parent>, String> {
        if self.ancestors(entity).count() == MAX_DEPTH {
            return Err(format!("its ancestors form a cycle, or are {MAX_DEPTH} or more"));
        }
        let mut parent = None;
        for ancestor in self.ancestors(entity) {
            // As in Bevy, an entity without a transform passes none on.
            let Some(local) = self.local(ancestor) else { break };
            let parent = parent.get_or_insert(Parent { anchor: None, pose: Pose::IDENTITY });
            if let Some(link) = state.link(ancestor) {
                parent.anchor = Some((link.handle, link.synced.scale));
                break;
            }
            let pose = Pose::of(&local);
            let pose = pose.map_err(|error| format!("in its ancestor {ancestor}, {error}"))?;
            parent.pose = pose.compose(&parent.pose);
        }
        Ok(parent)
    }
}

/// What an entity's transforms ask for.
struct Placement {
    local: Planar,
    local_angle: f64,
    parent: Option<Parent>,
    pose: Pose,
}

impl Placement {
    fn read(state: &State, hierarchy: &Hierarchy, entity: Entity) -> Result<Self, String> {
        let local = hierarchy.local(entity).ok_or("it has none")?;
        let (own, parent) = (Pose::of(&local)?, hierarchy.parent(state, entity)?);
        let pose = parent.map_or(own, |parent| state.pose_of(&parent).compose(&own));
        pose.position.checked("position").map_err(|error| error.to_string())?;
        Ok(Self { local, local_angle: own.angle, parent, pose })
    }
}

/// Gives an entity the body that its components and transforms ask for.
pub fn refresh(world: &mut CollisionWorld, hierarchy: &Hierarchy, entity: Entity) -> Option<()> {
    let (collider, settings, is_disabled) = hierarchy.colliders.get(entity).ok()?;
    let CollisionWorld { state, warnings, .. } = world;
    let Some(shape) = warnings.check(entity, "Collider", collider.shape()) else {
        state.remove(entity);
        return None;
    };
    let settings = Settings::read(&settings);
    let old = state.link(entity).cloned();
    let placement = warnings.check(entity, "Transform", Placement::read(state, hierarchy, entity));
    if placement.as_ref().is_some_and(|placement| placement.pose.is_sheared) {
        warnings.warn(Some(entity), "scale", &"an ancestor's is ignored, as it would shear this");
    }
    let scale = placement.as_ref().map(|placement| placement.pose.scale);
    let scale = scale.or(old.as_ref().map(|link| link.synced.scale))?;
    let synced = Arc::new(SyncedComponents { collider: collider.clone(), scale, settings });
    let kind = synced.settings.kind();

    // A body's kind is fixed, so another kind needs another body, in the old one's exact place.
    let kept = old.as_ref().filter(|link| link.synced.settings.kind() == kind);
    let mut link = match kept {
        Some(link) => link.clone(),
        None => {
            let former = old.as_ref().and_then(|link| state.bodies.get(link.handle));
            let former = former.map(|body| (body.position(), body.angle()));
            let (position, angle) =
                former.or(placement.as_ref().map(|it| (it.pose.position, it.pose.angle)))?;
            let layer = synced.settings.layer.clone().unwrap_or_default();
            let layer =
                warnings.check(entity, "CollisionLayer", state.bodies.layer(layer.name()))?;
            state.remove(entity);
            let body = Body::new(shape.clone()).position(position).angle(angle).layer(layer);
            let handle = match kind {
                BodyKind::Plain => state.bodies.add(body, entity),
                BodyKind::Solid => state.bodies.add_solid(body, entity),
                BodyKind::Actor => state.bodies.add_actor(body, entity),
            };
            let handle = warnings.check(entity, "Collider", handle)?;
            state.moved.bodies.extend(old.is_some().then_some(handle));
            match (&old, &placement) {
                (Some(old), _) => Link { handle, ..old.clone() },
                (None, placement) => new_link(entity, handle, placement.as_ref()?, &synced),
            }
        }
    };
    link.synced = synced;
    if let Some(placement) = placement {
        warnings.check(entity, "Transform", place(state, &mut link, &placement));
    }
    let before = kept.map(|link| &*link.synced);
    apply::components(&mut state.bodies, warnings, &link, before, is_disabled);
    state.insert(link);
    Some(())
}

fn new_link(
    entity: Entity,
    handle: Handle,
    placement: &Placement,
    synced: &Arc<SyncedComponents>,
) -> Link {
    let Placement { local, local_angle, parent, .. } = *placement;
    let (parent, synced) = (parent.map(Arc::new), Arc::clone(synced));
    Link { entity, handle, local, local_angle, parent, was_teleported: false, synced }
}

/// Teleports a body by the parts of its placement that the game has changed. The others may be out of
/// date, since the body may have moved in this step.
fn place(state: &mut State, link: &mut Link, placement: &Placement) -> carom::Result<()> {
    let Placement { local, local_angle, parent, pose } = *placement;
    let body = state.bodies.body(link.handle)?;
    let (position, angle, attached_to) = (body.position(), body.angle(), body.parent());
    let has_new_parent = link.parent.as_deref() != parent.as_ref();
    let anchor = parent.and_then(|parent| parent.anchor).map(|(anchor, _)| anchor);
    if anchor != attached_to {
        state.set_anchor(link.handle, anchor);
    }
    if has_new_parent || local.rotation != link.local.rotation {
        link.local_angle = local_angle;
        if pose.angle != angle {
            state.bodies.set_angle(link.handle, pose.angle)?;
        }
    }
    let kept_axes = local.translation.cmpeq(link.local.translation);
    if has_new_parent || !kept_axes.all() {
        let may_be_rounded = has_new_parent || kept_axes.any();
        let wanted =
            if may_be_rounded { unrounded(pose.position, position) } else { pose.position };
        if wanted != position || !has_new_parent {
            state.bodies.set_position(link.handle, wanted)?;
        }
    }
    link.local = local;
    if has_new_parent {
        link.parent = parent.map(Arc::new);
    }
    Ok(())
}
