//! Collision filtering for moves: which bodies block a given one.

use super::Scene;
use crate::handle::Handle;
use crate::math::Vec2;
use crate::movement::Blockers;
use crate::narrow::Hit;
use crate::store::FilteredBodies;

impl Scene {
    /// What blocks a body: never itself or its descendants, nor what `skips` names.
    #[inline]
    pub fn blockers_of(
        &self,
        slot: u32,
        skips: impl Fn(u32) -> bool,
    ) -> FilteredBodies<'_, impl Fn(u32) -> bool> {
        let is_attached = self.store.state(slot).is_attached;
        let is_descendant = move |other| is_attached && self.attachments.follows(other, slot);
        FilteredBodies {
            store: &self.store,
            select: self.store.blocked_by(slot).0,
            skips: move |other| other == slot || is_descendant(other) || skips(other),
            skips_one_way: false,
        }
    }
}

impl<'w, F: Fn(u32) -> bool> Blockers<'w> for FilteredBodies<'w, F> {
    fn handle(&self, body: u32) -> Handle {
        self.store.handle(body)
    }

    fn smooth_normal(&self, hit: &Hit<u32>) -> Option<Vec2> {
        if self.store.state(hit.body).is_box {
            return None;
        }
        self.store.placed(hit.body).smooth_normal(hit.point, hit.normal)
    }
}
