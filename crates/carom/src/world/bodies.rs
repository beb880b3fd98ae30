//! Adding, removing and finding bodies, and naming layers.

use super::World;
use super::body_ref::BodyRef;
use crate::error::Result;
use crate::handle::Handle;
use crate::mass::Masses;
use crate::push_settings::PushSettings;
use crate::shape::{Boundary, Rect};
use crate::store::{Body, BodyKind, Layer, LayerCreator, Layers};

impl<T> World<T> {
    /// Adds a plain body: queries and events find it, and it blocks only those that ask.
    #[doc(alias("sensor", "trigger", "area"))]
    pub fn add(&mut self, body: impl Into<Body>, data: T) -> Result<Handle> {
        self.insert(body.into(), BodyKind::Plain, data)
    }

    /// Adds a solid, which also blocks moves.
    #[doc(alias("static_body", "wall"))]
    pub fn add_solid(&mut self, body: impl Into<Body>, data: T) -> Result<Handle> {
        self.insert(body.into(), BodyKind::Solid, data)
    }

    /// Adds an actor, which solids also carry and push.
    #[doc(alias("character", "CharacterBody2D"))]
    pub fn add_actor(&mut self, body: impl Into<Body>, data: T) -> Result<Handle> {
        self.insert(body.into(), BodyKind::Actor, data)
    }

    /// Adds a solid that keeps bodies inside `area`.
    pub fn add_boundary(&mut self, area: Rect, data: T) -> Result<Handle> {
        self.add_solid(Boundary::new(area), data)
    }

    /// Adds the body that `describe` gives, which may create the layers that it needs. If either step
    /// fails, no layer is left behind.
    ///
    /// ```
    /// use carom::{Body, BodyKind, Circle, World};
    ///
    /// let (mut world, ball) = (World::new(), Circle::new(0.0, 0.0, 5.0)?);
    /// let mut add = |mass| world.add_with(BodyKind::Actor, (), |layers| {
    ///     Ok(Body::new(ball).mass(mass).blocked_by(layers.create(["crate", "door"])?))
    /// });
    /// assert!(add(-1.0).is_err());
    /// assert_eq!(world.layers().count(), 0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn add_with(
        &mut self,
        kind: BodyKind,
        data: T,
        describe: impl FnOnce(&mut LayerCreator<'_>) -> Result<Body>,
    ) -> Result<Handle> {
        let before = self.scene.store.layers.clone();
        let body = describe(&mut LayerCreator(&mut self.scene.store.layers));
        body.and_then(|body| self.insert(body, kind, data))
            .inspect_err(|_| self.scene.store.layers = before)
    }

    fn insert(&mut self, body: Body, kind: BodyKind, data: T) -> Result<Handle> {
        let settings = PushSettings { pushes: body.pushes, carries: body.carries };
        let mass = Masses::checked(body.mass)?;
        let handle = self.scene.store.add(body, kind)?;
        self.scene.pushers.set(&mut self.scene.store, handle.slot, settings);
        self.scene.masses.set(handle.slot, mass);
        match self.data.get_mut(handle.index()) {
            Some(slot) => *slot = Some(data),
            None => self.data.push(Some(data)),
        }
        Ok(handle)
    }

    /// Removes a body and gives its data. For a body that is already removed it gives `None`.
    pub fn remove(&mut self, body: Handle) -> Result<Option<T>> {
        self.scene.store.check_world(body)?;
        Ok(self.scene.store.living(body).and_then(|slot| self.take(slot)))
    }

    /// Removes each body for which `keep` gives `false`.
    pub fn retain(&mut self, mut keep: impl FnMut(BodyRef<'_, T>) -> bool) {
        for slot in 0..self.data.len() as u32 {
            if self.at_slot(slot).is_some_and(|body| !keep(body)) {
                self.take(slot);
            }
        }
    }

    fn take(&mut self, slot: u32) -> Option<T> {
        self.combat.remove_body(&self.scene.store, &self.scene.attachments, slot);
        self.scene.remove(slot);
        self.data[slot as usize].take()
    }

    /// The body, or `None` if it is dead or another world's.
    #[inline]
    pub fn get(&self, body: Handle) -> Option<BodyRef<'_, T>> {
        self.at_slot(self.scene.store.living(body)?)
    }

    /// The body, or an error that says why not.
    #[inline]
    pub fn body(&self, body: Handle) -> Result<BodyRef<'_, T>> {
        self.get(body).ok_or_else(|| self.scene.store.refuse(body))
    }

    /// The game's data for a body, to change.
    pub fn data_mut(&mut self, body: Handle) -> Result<&mut T> {
        let slot = self.scene.store.slot(body)?;
        self.data[slot as usize].as_mut().ok_or_else(|| self.scene.store.refuse(body))
    }

    #[inline]
    fn at_slot(&self, slot: u32) -> Option<BodyRef<'_, T>> {
        Some(BodyRef::new(self, slot, self.data[slot as usize].as_ref()?))
    }

    /// Every body, disabled ones too, in the order of their handles.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_, T>> {
        (0..self.data.len() as u32).filter_map(|slot| self.at_slot(slot))
    }

    /// How many bodies there are.
    pub fn len(&self) -> usize {
        self.scene.store.len()
    }

    /// Whether there are no bodies.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// This world's handle for a number from [`Handle::to_bits`]. It may be dead.
    pub fn handle_from_bits(&self, bits: u64) -> Handle {
        self.scene.store.handle_from_bits(bits)
    }

    /// The layer with this name, which is created if need be. A world has up to 64.
    pub fn layer(&mut self, name: &str) -> Result<Layer> {
        self.scene.store.layers.create(name)
    }

    /// The layers with these names, which are created if need be: all of them, or on an error none.
    pub fn create_layers(
        &mut self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Layers> {
        self.scene.store.layers.create_all(names)
    }

    /// The layers with these names, for a query. A name that no layer has matches nothing, but in a
    /// world made [`with_layers`](Self::with_layers) it is an error.
    pub fn find_layers(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Layers> {
        self.scene.store.layers.find_all(names)
    }

    /// The name of a layer.
    pub fn layer_name(&self, layer: Layer) -> Option<&str> {
        self.scene.store.layers.name(layer)
    }

    /// Every layer and its name, oldest first.
    pub fn layers(&self) -> impl Iterator<Item = (Layer, &str)> {
        self.scene.store.layers.iter()
    }
}
