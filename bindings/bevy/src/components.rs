//! The components that say how a collider behaves.
//!
//! They are immutable: a game changes one by inserting it again. Observers then see every change,
//! and no system has to search for it.

use std::borrow::Cow;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use carom::Repeat;

use crate::layers::LayerMask;

/// What a collider does to others. Changing it makes a new body, which ends the old one's overlaps,
/// rides and [ignores](crate::Moves::ignore).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[component(immutable)]
#[doc(alias("RigidBody", "Sensor"))]
pub enum BodyKind {
    /// Queries and events find it: a trigger, a coin, a bullet.
    #[default]
    Plain,
    /// It also blocks moves: a wall, a lift.
    Solid,
    /// Solids also carry and push it: a hero, a crate.
    Actor,
}

/// What blocks an entity's moves. Without it, that is [`LayerMask::SOLIDS`].
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct BlockedBy(pub LayerMask);

/// An entity's own moves push the actors on these layers, as far as they give way.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct Pushes(pub LayerMask);

/// An entity's own moves take along the actors that ride it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(immutable)]
pub struct CarriesRiders;

/// A solid blocks only from the side that faces this way. The direction turns with the entity.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(immutable)]
pub struct OneWay(pub Vec2);

impl OneWay {
    /// A platform that can be jumped through from below.
    pub const UP: Self = Self(Vec2::Y);
}

/// How hard an entity is to move in [`separate`](crate::Moves::separate): more than 0, and infinity
/// does not move.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(immutable)]
pub struct Mass(pub f32);

impl Default for Mass {
    fn default() -> Self {
        Self(1.0)
    }
}

/// Nothing finds this entity's collider or is blocked by it. Bevy's `Disabled` does the same.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(immutable)]
pub struct ColliderDisabled;

/// This entity's collider deals a [`Strike`](crate::Strike) to each [`Hurtbox`] that it meets. An
/// attack lasts until a fixed step passes without this component.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(immutable)]
#[non_exhaustive]
pub struct Hitbox {
    /// How often it strikes one victim.
    pub repeat: Repeat,
    /// Strikes of a higher priority come first.
    pub priority: i32,
}

impl Hitbox {
    /// Sets how often it strikes one victim. The default is once an attack.
    #[must_use]
    pub fn with_repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// Sets its priority. The default is 0.
    #[must_use]
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }
}

/// This entity's collider takes strikes.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(immutable)]
pub struct Hurtbox;

/// Entities of one team do not strike each other. Nor do a collider and its descendants.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct Team(Cow<'static, str>);

impl Team {
    /// The team of this name.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self(name.into())
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.0
    }
}
