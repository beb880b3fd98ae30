//! Ground detection: whether what lies under the mover holds it up.

use super::controller::{Controller, MoveRequest};
use super::ground::Surface;
use super::planes::along;
use super::smoothed_mask::PIXEL_ROUGHNESS;
use crate::math::{EPSILON, Vec2};
use crate::narrow::{FlushHit, Hit};

impl<'a> Controller<'_, 'a> {
    /// What the mover touches beneath it at `position`, be it a floor or not.
    #[inline(always)]
    pub fn ground_contact(&self, position: Vec2) -> Option<FlushHit<'a>> {
        self.sweep_smoothed(position, self.outcome.slope.up * -EPSILON)
    }

    /// The floor, if the ground contact is one, or is a steep slope that the mover cannot slide down.
    #[inline]
    pub fn as_floor(&self, touched: &FlushHit) -> Option<Hit<u32>> {
        if self.outcome.slope.surface(touched.hit.normal) == Surface::Floor {
            Some(touched.hit)
        } else {
            self.wedged_floor(touched)
        }
    }

    fn wedged_floor(&self, slope: &FlushHit) -> Option<Hit<u32>> {
        let (limit, normal) = (&self.outcome.slope, slope.hit.normal);
        let downhill = along(-limit.up, normal).normalized()?;
        // Among pixels, the way down begins with a step sideways.
        let is_on_smoothed_mask = self.nearby.blockers.smooth_normal(&slope.hit).is_some();
        let way = if is_on_smoothed_mask {
            limit.sideways(downhill).normalized()? * PIXEL_ROUGHNESS
        } else {
            downhill * EPSILON
        };
        let other = self.sweep_smoothed(slope.position, way)?.hit;
        if limit.surface(other.normal) == Surface::Floor {
            return Some(other);
        }
        let lean = |normal: Vec2| normal.dot(limit.side());
        (lean(normal) * lean(other.normal) < 0.0).then_some(Hit { normal: limit.up, ..slope.hit })
    }

    /// Ends a move that is not a walk, which finds its floor by the default slope limit.
    #[inline]
    pub fn finish(&mut self, request: &MoveRequest) {
        self.correct_rounding(request);
        if !self.outcome.slope.goes_up(request.delta) && !self.outcome.stuck {
            let floor =
                self.ground_contact(self.position()).and_then(|touched| self.as_floor(&touched));
            self.outcome.floor = floor.map(|hit| self.public_hit(&hit));
        }
    }
}
