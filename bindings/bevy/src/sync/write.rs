//! From bodies to entities: the transforms of those that were moved, pushed or carried.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::Quat;
use bevy_transform::components::Transform;
use carom::Handle;

use crate::axes::{rotation_to_bevy, to_bevy, to_carom};
use crate::interpolation::TransformInterpolation;
use crate::pose::is_face_down;
use crate::world::State;

/// Going from a parent's coordinates to the world's and back changes a value by less than this.
const ROUND_TRIP_ERROR: f64 = 1e-9;
const HALF_TURN_ABOUT_X: Quat = Quat::from_xyzw(1.0, 0.0, 0.0, 0.0);

pub type Transforms<'w, 's> = Query<
    'w,
    's,
    (&'static mut Transform, Option<&'static mut TransformInterpolation>),
    Allow<Disabled>,
>;

pub fn write_transforms(state: &mut State, transforms: &mut Transforms) {
    let mut moved = std::mem::take(&mut state.moved);
    if moved.any_body {
        moved.bodies.clear();
        moved.bodies.extend(state.links.iter().flatten().map(|link| link.handle));
    } else if moved.any_actor {
        moved.bodies.extend(&state.actors);
    }
    for body in moved.bodies.drain(..) {
        write_transform(state, transforms, body);
    }
    state.moved.bodies = moved.bodies;
}

/// Writes one entity's moves early, before its body or its parent's changes. What the game has set
/// in the transform meanwhile stands, and is read as a teleport.
pub fn write_early(state: &mut State, transforms: &mut Transforms, entity: Entity) -> Option<()> {
    let link = state.link(entity)?;
    // If its anchor is gone, it was written when that went.
    if let Some((anchor, _)) = link.parent.as_ref().and_then(|parent| parent.anchor) {
        state.bodies.get(anchor)?;
    }
    let (shown, interpolation) = transforms.get(entity).ok()?;
    let set = interpolation.map_or(*shown, |it| it.true_transform(shown));
    let (before, body, kind) = (link.local, link.handle, link.synced.settings.kind());
    // A child that has not moved might round differently, now that its parent is elsewhere.
    if link.parent.is_some() && !state.moved.contains(body, kind) {
        return None;
    }
    write_transform(state, transforms, body);
    let (mut transform, _) = transforms.get_mut(entity).ok()?;
    if set.translation.truncate() != before.translation {
        transform.translation = set.translation;
    }
    if set.rotation != before.rotation {
        transform.rotation = set.rotation;
    }
    Some(())
}

#[inline]
fn write_transform(state: &mut State, transforms: &mut Transforms, handle: Handle) -> Option<()> {
    let body = state.bodies.get(handle)?;
    let (mut position, mut angle) = (body.position(), body.angle());
    let link = state.links[handle.index()].as_ref()?;
    let mut is_stretched = false;
    if let Some(parent) = &link.parent {
        let parent = state.pose_of(parent);
        is_stretched = parent.scale.x.abs() != parent.scale.y.abs();
        (position, angle) =
            (parent.unapply(position), (angle - parent.angle) * parent.handedness());
        let written = to_carom(link.local.translation);
        if !((position - written).length() > ROUND_TRIP_ERROR && to_bevy(position).is_finite()) {
            position = written;
        }
    }

    let link = state.links[handle.index()].as_mut()?;
    let (before, was_teleported) = (link.local, std::mem::take(&mut link.was_teleported));
    link.local.translation = to_bevy(position);
    if (angle - link.local_angle).abs() > ROUND_TRIP_ERROR {
        let side = if is_face_down(before.rotation) { HALF_TURN_ABOUT_X } else { Quat::IDENTITY };
        (link.local.rotation, link.local_angle) = (rotation_to_bevy(angle) * side, angle);
        // The effect of a parent's uneven scale depends on the angle.
        state.stale.extend(is_stretched.then_some(link.entity));
    }
    if link.local != before {
        let (mut transform, interpolation) = transforms.get_mut(link.entity).ok()?;
        transform.translation = link.local.translation.extend(transform.translation.z);
        transform.rotation = link.local.rotation;
        if let Some(mut interpolation) = interpolation.filter(|_| !was_teleported) {
            interpolation.record(&before, &link.local);
        }
    }
    Some(())
}
