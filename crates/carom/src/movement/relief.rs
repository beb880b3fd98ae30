//! Moves on masks whose normals are smoothed.
//!
//! Such a mask reports the slope that its pixels picture, but still blocks with the pixels. A leg
//! that follows the slope catches on them, so it is lifted over each one and set down again. Every
//! part of that is swept.

use super::ground::Surface;
use super::journey::Journey;
use super::outcome::Response;
use crate::math::{EPSILON, Vec2, max, min};
use crate::narrow::FlushHit;

/// How far pixels may stand out from the slope that they picture.
pub(super) const RELIEF: f64 = 2.0;
/// How far a leg goes on one lift.
const STRIDE: f64 = 3.0;
/// Then the pixels stop the leg.
const MOST_STRIDES: usize = 1 << 13;

impl<'a> Journey<'_, 'a> {
    /// Gives a landing the normal that its surface pictures. Returns whether that is smoothed.
    #[inline(always)]
    pub fn smooth(&self, landing: &mut FlushHit) -> bool {
        let hit = &mut landing.hit;
        let smoothed =
            hit.cell.is_none().then(|| self.around.blockers.smooth_normal(hit)).flatten();
        hit.normal = smoothed.unwrap_or(hit.normal);
        smoothed.is_some()
    }

    /// The first blocker in the mover's way, with its normal smoothed.
    #[inline(always)]
    pub fn feel(&self, from: Vec2, delta: Vec2) -> Option<FlushHit<'a>> {
        let mut landing = self.around.sweep(from, delta)?;
        self.smooth(&mut landing);
        Some(landing)
    }

    /// As [`advance`](Self::advance), but only a slope stops the leg, and not the pixels that make it.
    #[inline(always)]
    pub fn glide(&mut self, leg: Vec2, share: f64) -> Option<FlushHit<'a>> {
        let mut landing = self.advance(leg, share)?;
        let exact = landing.hit.normal;
        if self.smooth(&mut landing) {
            return self.pass_pixels(landing, exact, leg, share);
        }
        Some(landing)
    }

    #[cold]
    fn pass_pixels(
        &mut self,
        mut landing: FlushHit<'a>,
        mut exact: Vec2,
        leg: Vec2,
        share: f64,
    ) -> Option<FlushHit<'a>> {
        self.is_on_pixels = true;
        let (mut done, spent) = (landing.hit.fraction, share * landing.hit.fraction);
        let mut found = None;
        for _ in 0..MOST_STRIDES {
            found = Some(landing);
            if leg.dot(landing.hit.normal) < -1e-9 * leg.longer_side() {
                break;
            }
            let (from, stride) = (self.position(), min(STRIDE / leg.length(), 1.0 - done));
            let lifted = self.stop_of(from, self.lift_off(landing.hit.normal));
            let ahead = self.around.sweep(lifted, leg * stride);
            let made = stride * ahead.map_or(1.0, |ahead| ahead.hit.fraction);
            if ahead.is_some() && made * leg.length() <= EPSILON {
                // There is no room to pass, so the pixel is a surface after all.
                landing.hit.normal = exact;
                found = Some(landing);
                break;
            }
            let beyond = ahead.map_or(lifted + leg * stride, |ahead| ahead.position);
            let position = self.stop_of(beyond, from - lifted);
            self.go_to(position);
            done += made;
            found = if done < 1.0 { self.around.sweep(position, leg * (1.0 - done)) } else { None };
            let Some(next) = found else {
                self.go_to(position + leg * max(1.0 - done, 0.0));
                done = 1.0;
                break;
            };
            self.go_to(next.position);
            done += (1.0 - done) * next.hit.fraction;
            (landing, exact) = (next, next.hit.normal);
            self.smooth(&mut landing);
        }
        if spent < 1.0 {
            self.spend((share * done - spent) / (1.0 - spent));
        }
        found
    }

    /// What lies a little more than `drop` below a walk that has been on smoothed pixels. Their slope
    /// would have held it, but they fall away in steps.
    #[inline]
    pub fn pixels_below(&self, start: Vec2, drop: f64) -> Option<FlushHit<'a>> {
        let began_on_pixels = || {
            let touched = self.underfoot(start);
            touched
                .is_some_and(|touched| self.around.blockers.smooth_normal(&touched.hit).is_some())
        };
        if self.is_on_pixels || (self.around.may_hold_pixels() && began_on_pixels()) {
            self.feel(self.position(), self.outcome.stance.up * -(drop + RELIEF))
        } else {
            None
        }
    }

    fn stop_of(&self, from: Vec2, delta: Vec2) -> Vec2 {
        self.around.sweep(from, delta).map_or(from + delta, |landing| landing.position)
    }

    /// The lift that clears the pixels of a slope. In a walk it neither shifts the body along a floor
    /// nor raises it up a wall.
    fn lift_off(&self, normal: Vec2) -> Vec2 {
        let stance = &self.outcome.stance;
        let axis = match (self.outcome.response, stance.surface(normal)) {
            (Response::Walk, Surface::Wall) => stance.side(),
            (Response::Walk, _) => stance.up,
            _ => normal,
        };
        let lean = axis.dot(normal);
        axis * (RELIEF / max(lean.abs(), 0.25)).copysign(lean)
    }
}
