//! Movement over pixel masks with smoothed normals.
//!
//! Such a mask reports the slope of its outline, but still blocks with its pixels. A leg along that
//! slope catches on them, so it steps over each: sweep up, sweep forward, sweep down.

use super::controller::Controller;
use super::planes::opposes;
use super::response::Response;
use super::slope_limit::Surface;
use crate::math::{EPSILON, Vec2, max, min};
use crate::narrow::{FlushHit, Hit};

/// How far pixels may protrude from the smoothed surface.
pub(super) const PIXEL_ROUGHNESS: f64 = 2.0;
/// How far the mover advances between lifting and lowering.
const SUBSTEP: f64 = 3.0;
/// After this many substeps the pixels stop the leg.
const MAX_SUBSTEPS: usize = 1 << 13;

impl<'a> Controller<'_, 'a> {
    /// The smoothed normal of a hit, if it is on a mask with smoothing.
    #[inline]
    pub fn smoothed_normal(&self, hit: &Hit<u32>) -> Option<Vec2> {
        self.is_smoothed(hit).then(|| self.nearby.smooth_normal(hit))?
    }

    /// Whether a hit is on a mask with smoothing.
    #[inline]
    pub fn is_smoothed(&self, hit: &Hit<u32>) -> bool {
        hit.cell.is_none() && self.nearby.blockers.is_smoothed(hit.body)
    }

    /// Replaces the normal with the smoothed one, if the blocker has one. Returns whether it did.
    #[inline]
    pub fn smooth(&self, contact: &mut FlushHit) -> bool {
        let smoothed = self.smoothed_normal(&contact.hit);
        contact.hit.normal = smoothed.unwrap_or(contact.hit.normal);
        smoothed.is_some()
    }

    /// The first blocker in the mover's way, with its normal smoothed.
    pub fn sweep_smoothed(&self, from: Vec2, delta: Vec2) -> Option<FlushHit<'a>> {
        let mut found = self.nearby.sweep(from, delta);
        if let Some(contact) = &mut found {
            contact.choose_widest(self.nearby.mover, &self.nearby, |_| false);
            self.smooth(contact);
        }
        found
    }

    /// As [`advance`](Self::advance), but only a slope stops the leg, and not the pixels that make it.
    #[inline(always)]
    pub fn advance_smoothed(&mut self, leg: Vec2, share: f64) -> Option<FlushHit<'a>> {
        let mut found = self.advance(leg, share);
        if let Some(contact) = &mut found {
            let exact = contact.hit.normal;
            if self.smooth(contact) {
                found = self.step_over_pixels(*contact, exact, leg, share);
            }
        }
        found
    }

    /// Goes on with a `leg` that has hit a pixel, whose `exact` normal `contact` no longer has.
    #[cold]
    pub fn step_over_pixels(
        &mut self,
        mut contact: FlushHit<'a>,
        mut exact: Vec2,
        leg: Vec2,
        share: f64,
    ) -> Option<FlushHit<'a>> {
        self.is_on_smoothed_mask = true;
        let (mut done, spent) = (contact.hit.fraction, share * contact.hit.fraction);
        let mut found = None;
        for _ in 0..MAX_SUBSTEPS {
            found = Some(contact);
            if opposes(contact.hit.normal, leg) {
                break;
            }
            let (from, substep) = (self.position(), min(SUBSTEP / leg.length(), 1.0 - done));
            let lifted = self.sweep_end(from, self.lift_over_pixels(contact.hit.normal));
            let ahead = self.nearby.sweep(lifted, leg * substep);
            let advanced = substep * ahead.map_or(1.0, |ahead| ahead.hit.fraction);
            if ahead.is_some() && advanced * leg.length() <= EPSILON {
                // There is no room to pass, so the pixel is a surface after all.
                contact.hit.normal = exact;
                found = Some(contact);
                break;
            }
            let beyond = ahead.map_or(lifted + leg * substep, |ahead| ahead.position);
            let position = self.sweep_end(beyond, from - lifted);
            self.move_to(position);
            done += advanced;
            found = if done < 1.0 { self.nearby.sweep(position, leg * (1.0 - done)) } else { None };
            let Some(mut next) = found else {
                self.move_to(position + leg * max(1.0 - done, 0.0));
                done = 1.0;
                break;
            };
            next.choose_widest(self.nearby.mover, &self.nearby, |_| false);
            self.move_to(next.position);
            done += (1.0 - done) * next.hit.fraction;
            (contact, exact) = (next, next.hit.normal);
            self.smooth(&mut contact);
        }
        if spent < 1.0 {
            self.consume((share * done - spent) / (1.0 - spent));
        }
        found
    }

    /// Where a sweep ends.
    pub fn sweep_end(&self, from: Vec2, delta: Vec2) -> Vec2 {
        self.nearby.sweep(from, delta).map_or(from + delta, |contact| contact.position)
    }

    /// The lift that clears the pixels of a slope. In a walk it neither shifts the body along a floor
    /// nor raises it up a wall.
    fn lift_over_pixels(&self, normal: Vec2) -> Vec2 {
        let slope = &self.outcome.slope;
        let axis = match (self.outcome.response, slope.surface(normal)) {
            (Response::Walk, Surface::Wall) => slope.side(),
            (Response::Walk, _) => slope.up,
            _ => normal,
        };
        let lean = axis.dot(normal);
        axis * (PIXEL_ROUGHNESS / max(lean.abs(), 0.25)).copysign(lean)
    }
}
