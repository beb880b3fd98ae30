//! The public face: each method checks its arguments and calls the feature that does the work.

mod attach;
mod bodies;
mod body_ref;
mod carry;
mod combat;
mod crowd;
mod edit;
mod events;
mod ignore;
mod impact;
mod moves;
mod queries;
mod snapshot;
mod tiles;
mod turns;

pub use body_ref::BodyRef;

use crate::combat::Combat;
use crate::crowd::CrowdSolver;
use crate::error::Result;
use crate::events::Events;
use crate::pairs::PairCache;
use crate::scene::Scene;
use crate::store::{LayerTable, Store};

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
#[doc(alias("space", "scene", "CollisionWorld"))]
pub struct World<T = ()> {
    scene: Scene,
    events: Events,
    combat: Combat,
    pair_cache: PairCache,
    crowd_solver: CrowdSolver,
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
        Self::with_table(LayerTable::default())
    }

    /// An empty world that refuses every layer but these and `"default"`, which catches typing errors.
    pub fn with_layers(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        Ok(Self::with_table(LayerTable::closed(names)?))
    }

    fn with_table(layers: LayerTable) -> Self {
        let (events, combat, pair_cache, crowd_solver, data) = Default::default();
        Self {
            scene: Scene::new(Store::new(layers)),
            events,
            combat,
            pair_cache,
            crowd_solver,
            data,
        }
    }
}
