//! The fast path from entities to bodies: a transform whose translation or rotation was set.

use bevy_ecs::entity::Entity;
use bevy_transform::components::Transform;
use carom::{Handle, MAX_COORDINATE, Vec2};

use crate::axes::to_carom;
use crate::pose::{Planar, angle_about_z, is_face_down};
use crate::world::{Parent, State};

/// The teleports that wait to be made in one call.
#[derive(Default)]
pub struct Teleports {
    bodies: Vec<Handle>,
    positions: Vec<Vec2>,
}

impl Teleports {
    /// Gives `false` if the entity needs the general path.
    #[inline]
    pub fn try_add(&mut self, state: &mut State, entity: Entity, transform: &Transform) -> bool {
        let Some(handle) = state.handle(entity) else { return false };
        let Some(link) = &mut state.links[handle.index()] else { return false };
        let local = Planar::of(transform);
        if local.scale != link.local.scale {
            return false;
        }
        if local.rotation != link.local.rotation {
            // A rotation that mirrors also changes the shape.
            let is_simple = link.parent.is_none() && !is_face_down(link.local.rotation);
            let angle = angle_about_z(local.rotation).filter(|_| is_simple);
            let Some(angle) = angle else { return false };
            (link.local.rotation, link.local_angle) = (local.rotation, angle);
            state.bodies.set_angle(handle, angle).expect("it was checked");
        }
        if local.translation == link.local.translation {
            return true;
        }
        let mut position = to_carom(local.translation);
        match link.parent.as_deref() {
            Some(Parent { anchor: Some(_), .. }) => return false,
            Some(Parent { pose, .. }) => position = pose.apply(position),
            None => {}
        }
        if !(position.x.abs() <= MAX_COORDINATE && position.y.abs() <= MAX_COORDINATE) {
            return false;
        }
        let keeps_an_axis = local.translation.cmpeq(link.local.translation).any();
        link.local.translation = local.translation;
        if keeps_an_axis && let Some(body) = state.bodies.get(handle) {
            position = unrounded(position, body.position());
        }
        self.bodies.push(handle);
        self.positions.push(position);
        true
    }

    pub fn apply(&mut self, state: &mut State) {
        state.bodies.set_positions(&self.bodies, &self.positions).expect("they were checked");
        self.bodies.clear();
        self.positions.clear();
    }
}

/// `wanted`, but `exact` on an axis where they differ only by rounding. So a body that is teleported
/// along a floor stays flush with it.
pub fn unrounded(wanted: Vec2, exact: Vec2) -> Vec2 {
    let pick = |wanted: f64, exact: f64| if wanted as f32 == exact as f32 { exact } else { wanted };
    Vec2::new(pick(wanted.x, exact.x), pick(wanted.y, exact.y))
}
