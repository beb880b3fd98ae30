//! Walking on a mask with smoothed normals.
//!
//! The smoothed normal varies from pixel to pixel, so near the slope limit floors and walls alternate.
//! A walker that stands on such a mask advances in short strides, and refuses any stride that would
//! leave it on a slope too steep to stand on. It never gains height that it would lose again.

use super::walker::Walker;
use crate::math::{EPSILON, Vec2, max, min};
use crate::movement::slope_limit::Surface;
use crate::movement::smoothed_mask::PIXEL_ROUGHNESS;
use crate::narrow::{FlushHit, Hit};

/// The sideways length of a stride.
const STRIDE: f64 = 2.0;
/// After this many strides the walk goes on with its next leg.
const MAX_STRIDES: usize = 1 << 13;

/// A walk that gets further is never taken back, since it would lose too much ground.
const MAX_REFUSED_RUN: f64 = 4.0 * STRIDE;

/// How a stride ended.
#[expect(clippy::large_enum_variant, reason = "it is returned once and never stored")]
enum StrideEnd<'a> {
    /// On a floor with this normal.
    Standing(Vec2),
    /// In the air, or at a blocker that is not smoothed.
    Left,
    Blocked(FlushHit<'a>),
}

impl<'a> Walker<'_, '_, 'a> {
    /// Walks on from a hit on smoothed pixels, if the mover has a footing there. Returns the next leg.
    #[cold]
    pub fn walk_on_pixels(&mut self, contact: &FlushHit<'a>) -> Option<Vec2> {
        let (up, here) = (self.slope.up, self.controller.position());
        let mut normal = if self.slope.surface(contact.hit.normal) == Surface::Floor {
            // The side of a pixel can be a floor too, but it does not hold the body up.
            let ground = self.controller.nearby.sweep(here, up * -PIXEL_ROUGHNESS)?;
            self.controller.record(&contact.hit);
            self.controller.move_to(ground.position);
            contact.hit.normal
        } else {
            self.floor_under(here).or_else(|| self.land_beside_pixels())?.normal
        };
        self.began_on_floor = Some(true);
        self.controller.remaining = self.slope.sideways(self.controller.remaining);
        let mut descended = 0.0;
        for _ in 0..MAX_STRIDES {
            if self.controller.remaining == Vec2::ZERO {
                break;
            }
            let from = self.controller.position();
            match self.stride(normal, max(self.options.snap_distance - descended, -PIXEL_ROUGHNESS))
            {
                StrideEnd::Standing(floor) => normal = floor,
                StrideEnd::Left => break,
                StrideEnd::Blocked(wall) if self.step(&wall) => {}
                StrideEnd::Blocked(wall) => {
                    self.controller.record(&wall.hit);
                    return Some(Vec2::ZERO);
                }
            }
            descended = max(descended + (from - self.controller.position()).dot(up), 0.0);
        }
        Some(self.controller.remaining)
    }

    /// Drops onto another body's floor, if the rest of the fall reaches one. Sliding down the pixels
    /// instead begins with a step away from them, and that floor could bar the way back.
    fn land_beside_pixels(&mut self) -> Option<Hit<u32>> {
        let (slope, controller) = (self.slope, &mut *self.controller);
        let fall = -controller.remaining.dot(slope.up);
        if fall <= EPSILON {
            return None;
        }
        let ground = controller.sweep_for_floor(controller.position(), slope.up * -fall)?;
        let is_floor = slope.surface(ground.hit.normal) == Surface::Floor;
        (is_floor && !controller.is_smoothed(&ground.hit)).then(|| {
            controller.move_to(ground.position);
            controller.record(&ground.hit);
            ground.hit
        })
    }

    /// Takes back a short walk that has left a floor for a smoothed slope that it would slide back
    /// down. Strides see to that on the mask itself, but a walk can also arrive from another body.
    #[cold]
    pub fn refuse_steep_pixels(&mut self) {
        let drop = self.slope.up * -(self.climbed + PIXEL_ROUGHNESS);
        let gained = self.slope.sideways(self.controller.position() - self.start).length();
        if min(gained, self.run.length()) <= MAX_REFUSED_RUN
            && let Some(steep) = self.controller.sweep_for_floor(self.controller.position(), drop)
            && self.controller.is_smoothed(&steep.hit)
            && self.pushes_against(steep.hit.normal)
            && self.floor_at(&steep).is_none()
            && let Some(floor) = self.floor_under(self.start)
        {
            let controller = &mut *self.controller;
            controller.record(&steep.hit);
            controller.outcome.path.clear();
            controller.move_to(self.start);
            controller.outcome.remainder = self.run;
            controller.outcome.floor = Some(controller.public_hit(&floor));
        }
    }

    /// Takes one stride from a floor with this normal, and follows the ground down by `snap`.
    fn stride(&mut self, floor: Vec2, snap: f64) -> StrideEnd<'a> {
        let (slope, controller) = (self.slope, &*self.controller);
        let (from, remaining) = (controller.position(), controller.remaining);
        let share = min(STRIDE / remaining.length(), 1.0);
        let speed = if self.options.constant_speed { floor.dot(slope.up) } else { 1.0 };
        let stride = remaining * (share * speed);
        let mut blocker = controller.sweep_smoothed(from, stride);
        let is_smoothed = |hit: &FlushHit| controller.is_smoothed(&hit.hit);
        let mut lifted = from;
        if let Some(FlushHit { hit, .. }) = blocker
            && slope.surface(hit.normal) == Surface::Floor
        {
            let rise = max(slope.deflect(stride, hit.normal).dot(slope.up), 0.0);
            let lift = PIXEL_ROUGHNESS + min(rise, 8.0 * STRIDE);
            lifted = controller.sweep_end(from, slope.up * lift);
            blocker = controller.sweep_smoothed(lifted, stride);
        }
        let fraction = blocker.map_or(1.0, |blocker| blocker.hit.fraction);
        if let Some(mut wall) = blocker
            && fraction < 1.0
            && fraction * stride.length() <= EPSILON
        {
            if lifted == from && !is_smoothed(&wall) {
                return StrideEnd::Left;
            } else if slope.surface(wall.hit.normal) == Surface::Floor {
                // There is no room to pass, so the pixel is a wall after all.
                wall.hit.normal = -stride / stride.length();
            }
            wall.position = from;
            return StrideEnd::Blocked(wall);
        }
        let ahead = blocker.map_or(lifted + stride, |blocker| blocker.position);
        let drop = (lifted - from).dot(slope.up) + max(snap + PIXEL_ROUGHNESS, EPSILON);
        let ground = controller.sweep_for_floor(ahead, slope.up * -drop);
        let floor = ground.and_then(|ground| self.floor_at(&ground));
        let (end, outcome) = match (ground, floor) {
            (Some(ground), Some(floor)) if is_smoothed(&ground) => {
                (ground.position, StrideEnd::Standing(floor.normal))
            }
            (Some(ground), Some(_)) => (ground.position, StrideEnd::Left),
            (Some(mut steep), None) if self.pushes_against(steep.hit.normal) => {
                steep.position = from;
                return StrideEnd::Blocked(steep);
            }
            _ => (controller.sweep_end(ahead, from - lifted), StrideEnd::Left),
        };
        self.controller.move_to(end);
        self.controller.consume(share * fraction);
        outcome
    }
}
