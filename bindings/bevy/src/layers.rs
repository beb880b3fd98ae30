//! Named layers, and sets of them.

use std::borrow::Cow;

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

/// The one layer that an entity's collider is on. Without it, that is `"default"`. A game may name up
/// to 64.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[component(immutable)]
#[doc(alias("CollisionLayers", "CollisionGroups"))]
pub struct CollisionLayer(Cow<'static, str>);

impl CollisionLayer {
    /// The layer of this name.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self(name.into())
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.0
    }
}

impl Default for CollisionLayer {
    fn default() -> Self {
        Self::new("default")
    }
}

/// Any mix of layers and [`SOLIDS`](Self::SOLIDS). A name or an array of names converts into one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayerMask {
    builtin: carom::Layers,
    names: SmallVec<[Cow<'static, str>; 2]>,
}

impl LayerMask {
    /// Nothing.
    pub const NONE: Self = Self::builtin(carom::Layers::NONE);
    /// Every collider.
    pub const ALL: Self = Self::builtin(carom::Layers::ALL);
    /// Every solid, whatever its layer.
    pub const SOLIDS: Self = Self::builtin(carom::SOLIDS);

    const fn builtin(builtin: carom::Layers) -> Self {
        Self { builtin, names: SmallVec::new_const() }
    }

    /// This set and one more layer.
    #[must_use]
    pub fn with(mut self, layer: impl Into<Cow<'static, str>>) -> Self {
        self.names.push(layer.into());
        self
    }

    /// The layers for a query, in which an unknown name matches nothing.
    pub(crate) fn find(&self, bodies: &carom::World<Entity>) -> carom::Layers {
        self.builtin | bodies.find_layers(&self.names).unwrap_or_default()
    }

    pub(crate) fn create(&self, bodies: &mut carom::World<Entity>) -> carom::Result<carom::Layers> {
        Ok(self.builtin | bodies.create_layers(&self.names)?)
    }
}

impl From<&'static str> for LayerMask {
    fn from(layer: &'static str) -> Self {
        Self::NONE.with(layer)
    }
}

impl<const N: usize> From<[&'static str; N]> for LayerMask {
    fn from(layers: [&'static str; N]) -> Self {
        layers.into_iter().fold(Self::NONE, Self::with)
    }
}
