//! A look at one living body.

use std::fmt;

use super::World;
use crate::combat::{Combat, FighterRef};
use crate::handle::Handle;
use crate::math::Vec2;
use crate::query::{Overlap, Query};
use crate::scene::Scene;
use crate::shape::{AsShape, Placed, Rect, Shape};
use crate::store::{BodyKind, Layer, Layers};

/// A living body, borrowed from its world. As a shape it is the body where it stands.
pub struct BodyRef<'w, T> {
    scene: &'w Scene,
    combat: &'w Combat,
    slot: u32,
    data: &'w T,
}

impl<T> Clone for BodyRef<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for BodyRef<'_, T> {}

impl<T> fmt::Debug for BodyRef<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?} on {:?} at {}", self.handle(), self.layer_name(), self.position())
    }
}

impl<T> AsShape for BodyRef<'_, T> {
    #[inline(always)]
    fn placed(&self) -> Placed<'_> {
        self.scene.store.placed(self.slot)
    }
}

impl<'w, T> BodyRef<'w, T> {
    #[inline]
    pub(super) fn new(world: &'w World<T>, slot: u32, data: &'w T) -> Self {
        Self { scene: &world.scene, combat: &world.combat, slot, data }
    }

    /// Its handle.
    #[inline]
    pub fn handle(&self) -> Handle {
        self.scene.store.handle(self.slot)
    }

    /// The game's data.
    #[inline]
    pub fn data(&self) -> &'w T {
        self.data
    }

    /// Where its shape's (0, 0) is.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.scene.store.state(self.slot).position
    }

    /// Its position in whole pixels, for drawing. A rider that does not move by itself keeps one
    /// offset from the pixel position of what it rides, and so does an attached body, so neither
    /// jitters. Each body in such a stack can add half a pixel of rounding.
    #[doc(alias("pixel_perfect", "snap_to_pixel"))]
    pub fn pixel_position(&self) -> Vec2 {
        self.scene.pixel_position(self.slot)
    }

    /// Its turn in radians.
    pub fn angle(&self) -> f64 {
        self.scene.store.collider(self.slot).angle
    }

    /// Its shape, in its own coordinates.
    pub fn shape(&self) -> &'w Shape {
        &self.scene.store.collider(self.slot).shape
    }

    /// Its bounds in the world.
    #[inline]
    pub fn bounds(&self) -> Rect {
        let state = self.scene.store.state(self.slot);
        Rect::from_bounds_of_size(state.bounds(), state.local.size())
    }

    /// Whether it is plain, a solid or an actor.
    pub fn kind(&self) -> BodyKind {
        self.scene.store.state(self.slot).kind
    }

    /// Its layer.
    #[inline]
    pub fn layer(&self) -> Layer {
        self.scene.store.state(self.slot).layer
    }

    /// The name of its layer.
    pub fn layer_name(&self) -> &'w str {
        self.scene.store.layers.name(self.layer()).unwrap_or_default()
    }

    /// What blocks its moves.
    pub fn blocked_by(&self) -> Layers {
        self.scene.store.blocked_by(self.slot)
    }

    /// The layers whose actors its own moves push.
    pub fn pushes(&self) -> Layers {
        self.scene.pushers.get(self.slot).pushes
    }

    /// Whether its own moves take its riders along.
    pub fn carries(&self) -> bool {
        self.scene.pushers.get(self.slot).carries
    }

    /// Its [`mass`](crate::Body::mass).
    pub fn mass(&self) -> f64 {
        self.scene.masses.get(self.slot)
    }

    /// The unit direction that a one-way body faces, in its own coordinates.
    pub fn one_way(&self) -> Option<Vec2> {
        self.scene.store.facings.get(&self.slot).copied()
    }

    /// Whether anything finds it.
    pub fn enabled(&self) -> bool {
        self.scene.store.state(self.slot).is_enabled
    }

    /// The body that it is attached to.
    pub fn parent(&self) -> Option<Handle> {
        self.scene.attachments.parent(self.slot).map(|parent| self.scene.store.handle(parent))
    }

    /// The solid or actor that it rides.
    pub fn riding(&self) -> Option<Handle> {
        self.scene
            .rides
            .ridden_by(&self.scene.store, self.slot)
            .map(|solid| self.scene.store.handle(solid))
    }

    /// The bodies that it [ignores](World::ignore), in the order of their handles.
    pub fn ignored(&self) -> impl Iterator<Item = Handle> + use<'w, T> {
        let scene = self.scene;
        scene.ignores.of(self.slot).map(|(other, _)| scene.store.handle(other))
    }

    /// Its combat state. A body that was never given any has no boxes and the defaults.
    pub fn fighter(&self) -> FighterRef<'w> {
        FighterRef::new(self.combat, &self.scene.store, self.slot)
    }

    /// The other bodies that it overlaps, but for those that it ignores.
    #[inline]
    pub fn overlapping(&self) -> Query<'w, Overlap<'w>> {
        Query::overlap_of(&self.scene.store, self.slot).with_exceptions(&self.scene.ignores)
    }
}
