//! Questions about stacks of riders.

use smallvec::SmallVec;

use super::Scene;
use crate::broad::LayerFilter;
use crate::math::Vec2;
use crate::narrow::SEARCH_MARGIN;

/// Moves the rounding's threshold off the half, where offsets often lie, so that the noise of many
/// additions does not cross it.
const ROUNDING_BIAS: f64 = 1.0 / 4096.0;

impl Scene {
    /// The enabled actors that ride a body, in order.
    pub fn riders_of(&self, slot: u32) -> SmallVec<[u32; 4]> {
        let (store, mut riders) = (&self.store, SmallVec::<[u32; 4]>::new());
        let region = store.state(slot).bounds().inflated(SEARCH_MARGIN);
        store.broad_phase.visit_region(&region, LayerFilter::ALL, |other| {
            if self.rides.get(store, other).is_some_and(|ride| ride.slot == slot)
                && self.rides.ridden_by(store, other).is_some()
            {
                riders.push(other);
            }
            true
        });
        riders.sort_unstable();
        riders
    }

    /// A position in whole pixels: the sum of the rounded offsets from each body to its parent or
    /// to what it rides, and the rounded position of the last of those.
    pub fn pixel_position(&self, slot: u32) -> Vec2 {
        let round = |number: f64, bias: f64| libm::floor(number + 0.5 + bias);
        let (mut sum, mut body, mut seen) = (Vec2::ZERO, slot, SmallVec::<[u32; 8]>::new());
        loop {
            seen.push(body);
            let position = self.store.state(body).position;
            let base =
                self.attachments.parent(body).or_else(|| self.rides.ridden_by(&self.store, body));
            // Actors can hold on to each other in a ring.
            let Some(base) = base.filter(|base| !seen.contains(base)) else {
                return sum + Vec2::new(round(position.x, 0.0), round(position.y, 0.0));
            };
            let Vec2 { x, y } = position - self.store.state(base).position;
            (sum, body) = (sum + Vec2::new(round(x, ROUNDING_BIAS), round(y, ROUNDING_BIAS)), base);
        }
    }
}
