//! Ground detection: whether what lies under the mover holds it up.

use super::controller::{Controller, MoveRequest};
use super::planes::along;
use super::slope_limit::Surface;
use super::smoothed_mask::PIXEL_ROUGHNESS;
use crate::math::{EPSILON, Vec2};
use crate::narrow::{CastOptions, Filtered, FlushHit, Hit, first_hit};
use crate::shape::Piece;

/// A mover this near above a surface touches it. A hit beside a corner is flush with the corner's more
/// level face, which can leave the mover twice [`EPSILON`] above the other.
pub(super) const GROUND_REACH: f64 = 2.25 * EPSILON;

impl<'a> Controller<'_, 'a> {
    /// What the mover touches beneath it at `position`, be it a floor or not.
    #[inline]
    pub fn ground_contact(&self, position: Vec2) -> Option<FlushHit<'a>> {
        self.sweep_for_floor(position, self.outcome.slope.up * -GROUND_REACH)
    }

    /// A downward sweep that gives the widest floor that it lands on, with its normal smoothed.
    #[inline(always)]
    pub fn sweep_for_floor(&self, from: Vec2, delta: Vec2) -> Option<FlushHit<'a>> {
        let mut found = self.nearby.sweep(from, delta);
        if let Some(ground) = &mut found {
            self.choose_floor(ground);
            self.smooth(ground);
        }
        found
    }

    /// Replaces a ground contact with the widest floor at its position.
    #[inline]
    pub fn choose_floor(&self, ground: &mut FlushHit<'a>) {
        let is_floor = |normal| self.outcome.slope.surface(normal) == Surface::Floor;
        ground.choose_widest(self.nearby.mover, &self.nearby, is_floor);
    }

    /// The floor, if the ground contact is one, or is a steep slope that the mover cannot slide down.
    /// `ledge_top` gives the floor that a steep contact counts as, if any.
    #[inline]
    pub fn floor_at(
        &self,
        ground: &FlushHit,
        ledge_top: impl Fn(&FlushHit) -> Option<Hit<u32>>,
    ) -> Option<Hit<u32>> {
        let (slope, normal) = (&self.outcome.slope, ground.hit.normal);
        if slope.surface(normal) == Surface::Floor {
            return Some(ground.hit);
        }
        if let Some(floor) = self.floor_beside_pixels(ground) {
            return Some(floor);
        }
        let Some(other) = self.downhill_blocker(ground) else { return ledge_top(ground) };
        let lean = |normal: Vec2| normal.dot(slope.side());
        if slope.surface(other.hit.normal) == Surface::Floor {
            Some(other.hit)
        } else if lean(normal) * lean(other.hit.normal) < 0.0 {
            Some(Hit { normal: slope.up, ..ground.hit })
        } else {
            ledge_top(ground).or_else(|| ledge_top(&other))
        }
    }

    /// Another body's floor that the mover touches as well as a steep smoothed slope. The probe for
    /// the foot of such a slope is level, and misses a floor that falls away from it.
    fn floor_beside_pixels(&self, steep: &FlushHit) -> Option<Hit<u32>> {
        if !self.is_smoothed(&steep.hit) {
            return None;
        }
        let (slope, nearby) = (&self.outcome.slope, &self.nearby);
        let others = Filtered(nearby, |body, _: &Piece| !nearby.blockers.is_smoothed(body));
        let options = CastOptions { up: Some(slope.up), ..CastOptions::MOVE };
        let probe = (steep.position, slope.up * -GROUND_REACH);
        let hit = first_hit(nearby.mover, probe, &others, options)?.hit;
        (slope.surface(hit.normal) == Surface::Floor).then_some(hit)
    }

    /// What the mover would hit at once if it slid down a steep ground contact.
    fn downhill_blocker(&self, steep: &FlushHit) -> Option<FlushHit<'a>> {
        let slope = &self.outcome.slope;
        let downhill = along(-slope.up, steep.hit.normal).normalized()?;
        // Among pixels, the way down begins with a step sideways.
        let delta = if self.is_smoothed(&steep.hit) {
            slope.sideways(downhill).normalized()? * PIXEL_ROUGHNESS
        } else {
            downhill * EPSILON
        };
        self.sweep_smoothed(steep.position, delta)
    }

    /// Ends a move that is not a walk, which finds its floor by the default slope limit.
    #[inline]
    pub fn finish(&mut self, request: &MoveRequest) {
        self.correct_rounding(request);
        if !self.outcome.slope.goes_up(request.delta) && !self.outcome.stuck {
            let floor = self
                .ground_contact(self.position())
                .as_ref()
                .and_then(|ground| self.floor_at(ground, |_| None));
            self.outcome.floor = floor.map(|hit| self.public_hit(&hit));
        }
    }
}
