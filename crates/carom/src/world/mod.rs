//! Bodies, layers, and everything that involves more than two shapes.

mod attach;
mod blockers;
mod body;
mod body_ref;
mod carry;
mod combat;
mod edit;
mod events;
mod impact;
mod layers;
mod moves;
mod pairs;
pub mod query;
mod scene;
mod separate;
mod snapshot;

pub use body::{Body, BodyKind};
pub use body_ref::BodyRef;
pub use carry::{Carry, Crush};
pub use combat::{Clash, FighterRef, Strike};
pub use events::{Event, EventKind, Watch};
pub use impact::Impact;
pub use layers::{Layer, LayerName, Layers, SOLIDS};
pub use snapshot::Snapshot;

use crate::error::Result;
use crate::handle::Handle;
use crate::shape::{Boundary, Rect};
use layers::LayerTable;
use scene::Scene;

/// A set of bodies, each with a `T` of the game's own.
///
/// Every query sees every earlier change at once: there is no update call.
///
/// ```
/// use carom::{Body, Circle, Rect, Walk, World};
///
/// let mut world = World::new();
/// world.add_solid(Rect::new(0.0, 100.0, 400.0, 20.0)?, "floor")?;
/// let coin = world.add(Body::new(Circle::new(0.0, 0.0, 8.0)?).position((60, 90)), "coin")?;
/// let hero = world.add_actor(Body::new(Rect::new(0.0, 0.0, 16.0, 24.0)?).position((40, 60)), "hero")?;
///
/// assert!(world.move_and_walk(hero, (10, 50), Walk::new())?.on_floor());
/// assert_eq!(world.body(hero)?.overlapping().all(), [coin]);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone)]
pub struct World<T = ()> {
    scene: Scene,
    /// By slot.
    data: Vec<Option<T>>,
}

impl<T> Default for World<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> std::fmt::Debug for World<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("World").field("bodies", &self.len()).finish_non_exhaustive()
    }
}

impl<T> World<T> {
    /// An empty world, in which naming a layer creates it.
    pub fn new() -> Self {
        Self { scene: Scene::new(LayerTable::default()), data: Vec::new() }
    }

    /// An empty world that refuses every layer but these and `"default"`, which catches typing errors.
    pub fn with_layers(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        Ok(Self { scene: Scene::new(LayerTable::closed(names)?), data: Vec::new() })
    }

    /// Adds a plain body: queries and events find it, and it blocks only those that ask.
    pub fn add(&mut self, body: impl Into<Body>, data: T) -> Result<Handle> {
        self.insert(body.into(), BodyKind::Plain, data)
    }

    /// Adds a solid, which also blocks moves.
    pub fn add_solid(&mut self, body: impl Into<Body>, data: T) -> Result<Handle> {
        self.insert(body.into(), BodyKind::Solid, data)
    }

    /// Adds an actor, which solids also carry and push.
    pub fn add_actor(&mut self, body: impl Into<Body>, data: T) -> Result<Handle> {
        self.insert(body.into(), BodyKind::Actor, data)
    }

    /// Adds a solid that keeps bodies inside `area`.
    pub fn add_boundary(&mut self, area: Rect, data: T) -> Result<Handle> {
        self.add_solid(Boundary::new(area), data)
    }

    fn insert(&mut self, body: Body, kind: BodyKind, data: T) -> Result<Handle> {
        let handle = self.scene.add(body, kind)?;
        match self.data.get_mut(handle.index()) {
            Some(slot) => *slot = Some(data),
            None => self.data.push(Some(data)),
        }
        Ok(handle)
    }

    /// Removes a body and gives its data. For a body that is already removed it gives `None`.
    pub fn remove(&mut self, body: Handle) -> Result<Option<T>> {
        self.scene.check_world(body)?;
        Ok(self.scene.living(body).and_then(|slot| self.take(slot)))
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
        self.scene.remove(slot);
        self.data[slot as usize].take()
    }

    /// The body, or `None` if it is dead or another world's.
    #[inline]
    pub fn get(&self, body: Handle) -> Option<BodyRef<'_, T>> {
        self.at_slot(self.scene.living(body)?)
    }

    /// The body, or an error that says why not.
    #[inline]
    pub fn body(&self, body: Handle) -> Result<BodyRef<'_, T>> {
        self.get(body).ok_or_else(|| self.scene.refuse(body))
    }

    /// The game's data for a body, to change.
    pub fn data_mut(&mut self, body: Handle) -> Result<&mut T> {
        let slot = self.scene.slot(body)?;
        self.data[slot as usize].as_mut().ok_or_else(|| self.scene.refuse(body))
    }

    #[inline]
    fn at_slot(&self, slot: u32) -> Option<BodyRef<'_, T>> {
        Some(BodyRef::new(&self.scene, slot, self.data[slot as usize].as_ref()?))
    }

    /// Every body, disabled ones too, in the order of their handles.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_, T>> {
        (0..self.data.len() as u32).filter_map(|slot| self.at_slot(slot))
    }

    /// How many bodies there are.
    pub fn len(&self) -> usize {
        self.scene.len()
    }

    /// Whether there are no bodies.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// This world's handle for a number from [`Handle::to_bits`]. It may be dead.
    pub fn handle_from_bits(&self, bits: u64) -> Handle {
        self.scene.handle_from_bits(bits)
    }

    /// The layer with this name, which is created if need be. A world has up to 64.
    pub fn layer(&mut self, name: &str) -> Result<Layer> {
        self.scene.layers.create(name)
    }

    /// The layers with these names, which are created if need be: all of them, or on an error none.
    pub fn create_layers(
        &mut self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Layers> {
        self.scene.layers.create_all(names)
    }

    /// The layers with these names, for a query. A name that no layer has matches nothing, but in a
    /// world made [`with_layers`](Self::with_layers) it is an error.
    pub fn find_layers(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Layers> {
        self.scene.layers.find_all(names)
    }

    /// The name of a layer.
    pub fn layer_name(&self, layer: Layer) -> Option<&str> {
        self.scene.layers.name(layer)
    }

    /// Every layer and its name, oldest first.
    pub fn layers(&self) -> impl Iterator<Item = (Layer, &str)> {
        self.scene.layers.iter()
    }
}
