//! A world's state in memory.

use crate::combat::Combat;
use crate::events::WatchState;
use crate::scene::Scene;

/// All of a world's state but the game's data, borrowed from a world or a snapshot.
#[derive(Clone, Copy)]
pub(crate) struct StateRef<'w> {
    pub scene: &'w Scene,
    pub watchers: &'w [WatchState],
    pub combat: &'w Combat,
}

/// A copy of a [`StateRef`]. Its broad phase is empty.
#[derive(Clone)]
pub(crate) struct SavedState {
    pub scene: Scene,
    pub watchers: Vec<WatchState>,
    pub combat: Combat,
}

impl SavedState {
    pub fn of(StateRef { scene, watchers, combat }: StateRef) -> Self {
        Self { scene: scene.without_caches(), watchers: watchers.to_vec(), combat: combat.clone() }
    }

    pub fn as_ref(&self) -> StateRef<'_> {
        StateRef { scene: &self.scene, watchers: &self.watchers, combat: &self.combat }
    }
}

/// All that a world was at one moment, from [`World::snapshot`](crate::World::snapshot).
///
/// It shares the world's shapes, so a tile map or a mask costs it no more than a rectangle does.
#[derive(Clone)]
pub struct Snapshot<T = ()> {
    pub(crate) state: SavedState,
    /// By slot.
    pub(crate) data: Vec<Option<T>>,
}

impl<T> std::fmt::Debug for Snapshot<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Snapshot")
            .field("bodies", &self.state.scene.store.len())
            .finish_non_exhaustive()
    }
}

impl<T> Snapshot<T> {
    /// Each body's handle, as [`Handle::to_bits`](crate::Handle::to_bits), and its data.
    pub fn data(&self) -> impl Iterator<Item = (u64, &T)> {
        let slots = (0..).zip(&self.data);
        slots.filter_map(|(slot, data)| {
            Some((self.state.scene.store.handle(slot).to_bits(), data.as_ref()?))
        })
    }
}
