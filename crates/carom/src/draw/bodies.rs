//! Drawing what is in a world.

use std::sync::Arc;

use super::{Drawing, OutlineInfo, Role};
use crate::narrow::contact;
use crate::shape::{AsShape, Shape};
use crate::store::BodyKind;
use crate::world::{BodyRef, World};

impl Drawing {
    /// A drawing of a whole [`world`](Self::world).
    pub fn of<T>(world: &World<T>) -> Self {
        let mut drawing = Self::new();
        drawing.world(world);
        drawing
    }

    /// Adds every enabled body, and over them their hurtboxes and hitboxes.
    pub fn world<T>(&mut self, world: &World<T>) -> &mut Self {
        let names: Vec<Arc<str>> = world.layers().map(|(_, name)| name.into()).collect();
        let enabled = || world.bodies().filter(BodyRef::enabled);
        enabled().for_each(|body| self.trace_body(body, &names[usize::from(body.layer().0)]));
        enabled().for_each(|body| self.trace_boxes(body));
        self
    }

    /// Adds one body, enabled or not, with its hurtboxes and hitboxes.
    pub fn body<T>(&mut self, body: BodyRef<'_, T>) -> &mut Self {
        self.trace_body(body, &body.layer_name().into());
        self.trace_boxes(body);
        self
    }

    /// Adds the contact of every two bodies that overlap, unless both are solids or one is attached
    /// to the other.
    pub fn overlaps<T>(&mut self, world: &World<T>) -> &mut Self {
        for (a, b) in world.pairs().all() {
            let (Some(a), Some(b)) = (world.get(a), world.get(b)) else { continue };
            let is_meant = (a.kind() == BodyKind::Solid && b.kind() == BodyKind::Solid)
                || a.parent() == Some(b.handle())
                || b.parent() == Some(a.handle());
            let is_shown =
                self.shows(&a.bounds().to_bounds().intersection(&b.bounds().to_bounds()));
            if is_shown
                && !is_meant
                && let Some(found) = contact(&a, &b)
            {
                self.contact(&found);
            }
        }
        self
    }

    fn trace_body<T>(&mut self, body: BodyRef<'_, T>, layer_name: &Arc<str>) {
        if !self.shows(&body.bounds().to_bounds()) {
            return;
        }
        let role = match body.kind() {
            BodyKind::Plain => Role::Plain,
            BodyKind::Solid => Role::Solid,
            BodyKind::Actor => Role::Actor,
        };
        let is_hollow = matches!(body.shape(), Shape::Boundary(_));
        self.trace(
            OutlineInfo { is_hollow, ..tag_of(body, role, layer_name.clone()) },
            body.placed(),
        );
        if let Some(facing) = body.one_way() {
            self.point_out(&[(body.bounds().center(), facing.rotated(body.angle()))]);
        }
    }

    fn trace_boxes<T>(&mut self, body: BodyRef<'_, T>) {
        for (hurtbox, shape) in body.fighter().hurtboxes() {
            self.trace(tag_of(body, Role::Hurtbox, hurtbox.name()), shape);
        }
        for (hitbox, shape) in body.fighter().hitboxes() {
            self.trace(tag_of(body, Role::Hitbox, hitbox.name()), shape);
        }
    }
}

fn tag_of<T>(body: BodyRef<'_, T>, role: Role, name: impl Into<Arc<str>>) -> OutlineInfo {
    OutlineInfo { body: Some((body.handle(), body.layer())), ..OutlineInfo::new(role, name) }
}
