//! Ground snapping: the end of a walk finds the floor, and follows it down if the walk began on one.

use super::walker::Walker;
use crate::math::{EPSILON, Vec2, clamp, max};
use crate::movement::floor::GROUND_REACH;
use crate::movement::slope_limit::Surface;
use crate::movement::smoothed_mask::PIXEL_ROUGHNESS;
use crate::narrow::{FlushHit, Hit};

impl<'a> Walker<'_, '_, 'a> {
    /// Sets the walk's floor, if it has one. `fall` is how far it was asked to go down.
    #[inline]
    pub fn snap_to_floor(&mut self, fall: f64) {
        let here = self.controller.position();
        if let Some((floor, manifold)) = &mut self.last_floor
            && floor.persists_at(manifold, here)
        {
            floor.slide_to(manifold, here);
            self.controller.choose_floor(floor);
            self.controller.outcome.floor = Some(self.controller.public_hit(&floor.hit));
            return;
        }
        let mut found = self.ground_within_reach();
        let Some(ground) = &mut found else { return };
        let is_touching = (ground.position - here).longer_side() <= GROUND_REACH;
        if !(is_touching || self.began_on(ground) || self.began_on_floor()) {
            return;
        }
        if self.options.constant_speed && !is_touching && self.shorten_last_leg(ground) {
            let Some(nearer) = self.ground_within_reach() else { return };
            *ground = nearer;
        }
        // Whatever gravity cannot move is at rest, even where no surface explains it.
        let is_at_rest = fall > 16.0 * EPSILON
            && is_touching
            && (here - self.start).longer_side() <= fall * 1e-6;
        let resting = is_at_rest.then_some(Hit { normal: self.slope.up, ..ground.hit });
        if let Some(floor) = self.floor_at(ground).or(resting) {
            self.controller.move_to(ground.position);
            self.controller.outcome.floor = Some(self.controller.public_hit(&floor));
        }
    }

    /// What lies below the mover, no further than it may snap.
    #[inline(always)]
    fn ground_within_reach(&self) -> Option<FlushHit<'a>> {
        let (controller, snap) = (&*self.controller, self.options.snap_distance);
        let (here, down, drop) = (controller.position(), -self.slope.up, snap + self.climbed);
        let mut ground = controller.sweep_for_floor(here, down * max(drop, GROUND_REACH));
        // What was climbed is given back only to the slope or the corner that lifted it too far.
        let is_within_reach = |ground: &FlushHit| {
            (ground.position - here).dot(down) <= snap + GROUND_REACH
                || self.pushes_against(ground.hit.normal)
                || controller.is_on_smoothed_mask
        };
        if !ground.as_ref().is_some_and(is_within_reach) {
            // A smoothed slope would have held the body, but its pixels fall away in steps.
            let began_on_pixels = || {
                let ground = controller.nearby.sweep(self.start, down * GROUND_REACH);
                ground.is_some_and(|ground| controller.is_smoothed(&ground.hit))
            };
            let is_on_pixels = controller.is_on_smoothed_mask
                || (controller.nearby.may_hold_pixels() && began_on_pixels());
            ground = None;
            if is_on_pixels {
                ground = controller.sweep_for_floor(here, down * (drop + PIXEL_ROUGHNESS));
            }
        }
        ground
    }

    /// Whether `ground` is a floor whose face the walk began on, which needs no sweep to tell.
    #[inline]
    fn began_on(&self, ground: &FlushHit) -> bool {
        self.began_on_floor.is_none()
            && self.slope.surface(ground.hit.normal) == Surface::Floor
            && !self.controller.is_smoothed(&ground.hit)
            && ground.manifold().is_some_and(|manifold| ground.persists_at(&manifold, self.start))
    }

    /// For constant speed over a crest. The last leg went straight on while the floor fell away, so it
    /// is cut back until the way along the floor is as long as the leg was. Returns whether it was.
    fn shorten_last_leg(&mut self, ground: &FlushHit) -> bool {
        let (Some(from), normal) = (self.free_leg_start, ground.hit.normal) else { return false };
        let leg = self.controller.position() - from;
        let (run, parting) = (leg.dot(self.slope.side()).abs(), leg.dot(normal));
        if self.slope.surface(normal) != Surface::Floor || run <= EPSILON || parting <= EPSILON {
            return false;
        }
        let before_crest = clamp((ground.position - from).dot(normal) / parting, 0.0, 1.0);
        let after_crest = (1.0 - before_crest) * leg.length() * normal.dot(self.slope.up) / run;
        let end: Vec2 = from + leg * clamp(before_crest + after_crest, 0.0, 1.0);
        self.controller.outcome.path.pop();
        self.controller.outcome.path.push(end);
        self.controller.outcome.position = end;
        true
    }
}
