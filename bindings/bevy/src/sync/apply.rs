//! Gives a body those of its entity's components that have changed.

use bevy_ecs::entity::Entity;
use carom::{Handle, Shape};

use crate::axes::to_carom;
use crate::layers::LayerMask;
use crate::scale::{mirrored, scaled, scaled_normal};
use crate::settings::Settings;
use crate::world::{Link, SyncedComponents, Warnings};

type Bodies = carom::World<Entity>;

const HITBOX: &str = "hit";
const HURTBOX: &str = "hurt";

/// `before` is `None` for a new body. A component with a bad value is logged and has no effect.
pub fn components(
    bodies: &mut Bodies,
    warnings: &Warnings,
    link: &Link,
    before: Option<&SyncedComponents>,
    is_disabled: bool,
) {
    let (body, SyncedComponents { collider, scale, settings: new }) = (link.handle, &*link.synced);
    let defaults = Settings::default();
    let old = before.map_or(&defaults, |before| &before.settings);
    let check = |topic, result: carom::Result<()>| warnings.check(link.entity, topic, result);

    let reshaped = before.is_none_or(|it| it.scale != *scale || it.collider != *collider);
    if reshaped && let Ok(shape) = collider.shape() {
        let shape = scaled(shape, *scale).unwrap_or_else(|why| {
            let message = format_args!("({}, {}) is ignored: {why}", scale.x, scale.y);
            warnings.warn(Some(link.entity), "scale", &message);
            mirrored(shape, *scale)
        });
        check("Collider", bodies.set_shape(body, shape));
    }
    if new.layer != old.layer {
        let layer = new.layer.clone().unwrap_or_default();
        check("CollisionLayer", bodies.set_layer(body, layer.name()));
    }
    if new.blocked_by != old.blocked_by {
        let layers = new.blocked_by.as_ref().map_or(LayerMask::SOLIDS, |it| it.0.clone());
        check("BlockedBy", layers.create(bodies).and_then(|it| bodies.set_blocked_by(body, it)));
    }
    if new.pushes != old.pushes {
        let layers = new.pushes.as_ref().map_or(LayerMask::NONE, |it| it.0.clone());
        check("Pushes", layers.create(bodies).and_then(|it| bodies.set_pushes(body, it)));
    }
    if new.carries != old.carries {
        check("CarriesRiders", bodies.set_carries(body, new.carries.is_some()));
    }
    if new.one_way != old.one_way || (reshaped && new.one_way.is_some()) {
        let facing = new.one_way.map(|it| scaled_normal(to_carom(it.0), *scale));
        check("OneWay", bodies.set_one_way(body, facing));
    }
    if new.mass != old.mass {
        check("Mass", bodies.set_mass(body, new.mass.unwrap_or_default().0.into()));
    }
    if new.team != old.team {
        check("Team", bodies.set_team(body, new.team.as_ref().map(|team| team.name())));
    }
    if new.hitbox != old.hitbox || (reshaped && new.hitbox.is_some()) {
        check("Hitbox", set_hitbox(bodies, body, new));
    }
    if new.hurtbox != old.hurtbox || (reshaped && new.hurtbox.is_some()) {
        check("Hurtbox", set_hurtbox(bodies, body, new));
    }
    let enabled = new.disabled.is_none() && !is_disabled;
    if bodies.get(body).is_some_and(|body| body.enabled() != enabled) {
        check("ColliderDisabled", bodies.set_enabled(body, enabled));
    }
}

fn shape_of(bodies: &Bodies, body: Handle) -> carom::Result<Shape> {
    Ok(bodies.body(body)?.shape().clone())
}

fn set_hitbox(bodies: &mut Bodies, body: Handle, settings: &Settings) -> carom::Result<()> {
    let Some(options) = settings.hitbox else {
        return bodies.remove_hitbox(body, HITBOX).map(drop);
    };
    let hitbox = carom::Hitbox::new(shape_of(bodies, body)?).named(HITBOX);
    bodies.set_hitbox(body, hitbox.with_repeat(options.repeat).with_priority(options.priority))
}

fn set_hurtbox(bodies: &mut Bodies, body: Handle, settings: &Settings) -> carom::Result<()> {
    if settings.hurtbox.is_none() {
        return bodies.remove_hurtbox(body, HURTBOX).map(drop);
    }
    bodies.set_hurtbox(body, carom::Hurtbox::new(shape_of(bodies, body)?).named(HURTBOX))
}
