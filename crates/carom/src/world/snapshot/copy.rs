//! Copying state from one scene to another, without the caches.

use crate::world::layers::LayerTable;
use crate::world::scene::Scene;

impl Scene {
    pub(super) fn saved(&self) -> Self {
        let mut saved = Self::with_id(self.id, LayerTable::default());
        saved.copy_state(self);
        saved
    }

    pub(super) fn restore(&mut self, saved: &Self) {
        self.index_changes(saved);
        self.copy_state(saved);
    }

    fn copy_state(&mut self, other: &Self) {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            identities,
            places,
            details,
            free,
            layers,
            facings,
            attachments,
            watchers,
            journal,
            combat,
            id: _,
            index: _,
            pair_cache: _,
            frame_cache: _,
        } = other;
        self.identities.clone_from(identities);
        self.places.clone_from(places);
        self.details.clone_from(details);
        self.free.clone_from(free);
        self.layers.clone_from(layers);
        self.facings.clone_from(facings);
        self.attachments.clone_from(attachments);
        self.watchers.clone_from(watchers);
        self.journal.clone_from(journal);
        self.combat.clone_from(combat);
    }

    /// Tells the index only of bodies that differ, so that a still level keeps its trees and pairs.
    fn index_changes(&mut self, saved: &Self) {
        for slot in 0..self.places.len().max(saved.places.len()) as u32 {
            let [now, then] = [&self.places, &saved.places]
                .map(|places| places.get(slot as usize).filter(|place| place.is_enabled));
            match (now, then) {
                (Some(now), Some(then)) if now.tag() == then.tag() => {
                    if !self.covers_the_same(saved, slot) {
                        self.index.update(slot, then.bounds());
                    }
                }
                _ => {
                    if now.is_some() {
                        self.index.remove(slot);
                    }
                    if let Some(then) = then {
                        self.index.insert(slot, then.bounds(), then.tag());
                    }
                }
            }
        }
    }

    #[inline]
    fn covers_the_same(&self, other: &Self, slot: u32) -> bool {
        let (a, b) = (self.place(slot), other.place(slot));
        let have_one_shape = || {
            let (a, b) = (self.detail(slot), other.detail(slot));
            a.rotation == b.rotation && a.shape.content_hash() == b.shape.content_hash()
        };
        (a.position, a.local) == (b.position, b.local) && (a.is_box && b.is_box || have_one_shape())
    }
}
