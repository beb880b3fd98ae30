//! Collision filtering for moves: which bodies block a given one.

use super::Scene;
use crate::broad::LayerFilter;
use crate::handle::Handle;
use crate::math::Vec2;
use crate::movement::Blockers;
use crate::narrow::Hit;
use crate::shape::Mask;
use crate::store::FilteredBodies;

impl Scene {
    #[inline]
    fn blocking_layers(&self, slot: u32) -> LayerFilter {
        let own = self.store.blocked_by(slot);
        if self.store.state(slot).moves_others {
            (own | self.pushers.get(slot).pushes).0
        } else {
            own.0
        }
    }

    /// Whether `blocker` is among the [blockers of](Self::blockers_of) `mover`.
    pub fn blocks(&self, blocker: u32, mover: u32) -> bool {
        let (blockers, state) = (self.blockers_of(mover, |_| false), self.store.state(blocker));
        state.is_enabled
            && blockers.select.matches(state.filter_data())
            && !(blockers.skips)(blocker)
    }

    #[inline(never)]
    fn is_exempt(&self, mover: u32, other: u32) -> bool {
        self.attachments.follows(other, mover) || self.ignores.contains(mover, other)
    }

    /// What blocks a body: never itself, its descendants or what it ignores, nor what `skips` names.
    #[inline]
    pub fn blockers_of(
        &self,
        slot: u32,
        skips: impl Fn(u32) -> bool,
    ) -> FilteredBodies<'_, impl Fn(u32) -> bool> {
        let state = self.store.state(slot);
        let has_links = state.is_attached | state.has_ignores;
        let is_exempt = move |other| has_links && self.is_exempt(slot, other);
        FilteredBodies {
            store: &self.store,
            select: self.blocking_layers(slot),
            skips: move |other| other == slot || is_exempt(other) || skips(other),
            skips_one_way: false,
        }
    }
}

impl<'w, F: Fn(u32) -> bool> Blockers<'w> for FilteredBodies<'w, F> {
    fn handle(&self, body: u32) -> Handle {
        self.store.handle(body)
    }

    #[inline]
    fn is_smoothed(&self, body: u32) -> bool {
        let has_smoothing = |mask: &Mask| mask.smoothing() > 0;
        !self.store.state(body).is_box
            && self.store.placed(body).as_mask().is_some_and(has_smoothing)
    }

    fn smooth_normal(&self, hit: &Hit<u32>) -> Option<Vec2> {
        self.store.placed(hit.body).smooth_normal(hit.point, hit.normal)
    }
}
