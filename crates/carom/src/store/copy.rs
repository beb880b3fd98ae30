//! Copies the bodies of one store to another. The broad phase is a cache, and is not copied.

use super::bodies::Store;
use super::layers::LayerTable;

impl Store {
    pub fn without_caches(&self) -> Self {
        let mut saved = Self::with_id(self.id, LayerTable::default());
        saved.copy_state(self);
        saved
    }

    pub fn restore(&mut self, saved: &Self) {
        self.update_broad_phase(saved);
        self.copy_state(saved);
    }

    fn copy_state(&mut self, other: &Self) {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            headers,
            states,
            colliders,
            free,
            layers,
            facings,
            journal,
            id: _,
            broad_phase: _,
        } = other;
        self.headers.clone_from(headers);
        self.states.clone_from(states);
        self.colliders.clone_from(colliders);
        self.free.clone_from(free);
        self.layers.clone_from(layers);
        self.facings.clone_from(facings);
        self.journal.clone_from(journal);
    }

    /// Tells the broad phase only of bodies that differ, so that a still level keeps its trees and pairs.
    fn update_broad_phase(&mut self, saved: &Self) {
        for slot in 0..self.states.len().max(saved.states.len()) as u32 {
            let [now, then] = [&self.states, &saved.states]
                .map(|states| states.get(slot as usize).filter(|state| state.is_enabled));
            match (now, then) {
                (Some(now), Some(then)) if now.filter_data() == then.filter_data() => {
                    if !self.covers_the_same(saved, slot) {
                        self.broad_phase.update(slot, then.bounds());
                    }
                }
                _ => {
                    if now.is_some() {
                        self.broad_phase.remove(slot);
                    }
                    if let Some(then) = then {
                        self.broad_phase.insert(slot, then.bounds(), then.filter_data());
                    }
                }
            }
        }
    }

    #[inline]
    fn covers_the_same(&self, other: &Self, slot: u32) -> bool {
        let (a, b) = (self.state(slot), other.state(slot));
        let have_one_shape = || {
            let (a, b) = (self.collider(slot), other.collider(slot));
            a.rotation == b.rotation && a.shape.content_hash() == b.shape.content_hash()
        };
        (a.position, a.local) == (b.position, b.local) && (a.is_box && b.is_box || have_one_shape())
    }
}
