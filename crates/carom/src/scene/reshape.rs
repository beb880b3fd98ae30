//! Changes of a body's own shape or angle.
//!
//! Such a change can carry the body's centre into a thin wall or past it. The former centre is kept
//! until the body has left the overlap, so that depenetration brings it out on the side where it was.

use super::Scene;
use crate::math::Vec2;
use crate::narrow::overlaps_any;

impl Scene {
    /// Runs `change`, which gives the body another shape or angle.
    pub fn reshape<R>(&mut self, slot: u32, change: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.store.state(slot).local.center();
        let result = change(self);
        let former = self.former_centers.remove(&slot).unwrap_or(before);
        if former != self.store.state(slot).local.center() && self.is_in_a_blocker(slot) {
            self.former_centers.insert(slot, former);
        }
        result
    }

    fn is_in_a_blocker(&self, slot: u32) -> bool {
        let (mover, position) = self.store.mover(slot);
        let mut blockers = self.blockers_of(slot, |_| false);
        blockers.skips_one_way = true;
        overlaps_any(&mover, position, &blockers)
    }

    /// Where the body's centre was, in the world, if a change of its own has put it in a blocker.
    #[inline]
    pub fn former_center(&self, slot: u32) -> Option<Vec2> {
        self.former_centers.get(&slot).map(|&offset| self.store.state(slot).position + offset)
    }

    /// Call when a body has left its blockers, or is teleported or removed.
    #[inline]
    pub fn forget_former_center(&mut self, slot: u32) {
        if !self.former_centers.is_empty() {
            self.former_centers.remove(&slot);
        }
    }
}
