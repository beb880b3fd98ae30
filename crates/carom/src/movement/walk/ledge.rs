//! Ledge detection: whether a steep surface is the side of something low enough to step onto.
//!
//! The height of the obstacle's crest decides, whatever the shape of its edge. A body that is part of
//! the way up a ledge counts as standing on it. That depends on its position alone and not on earlier
//! moves, so a step never ends where the next move would slide back.

use super::walker::Walker;
use crate::math::{Aabb, EPSILON, SweptAabb, Vec2};
use crate::movement::slope_limit::Surface;
use crate::movement::smoothed_mask::PIXEL_ROUGHNESS;
use crate::narrow::{ApproachFrame, Crest, FlushHit, Hit, Obstacles};
use crate::shape::Convex;

/// How far a ray passes from an edge, so that it does not graze it.
const RAY_CLEARANCE: f64 = 16.0 * EPSILON;
/// How many stairs a body may span, and how many rows of smoothed pixels a ledge may have.
const MAX_STAIRS: usize = 32;
/// A row of pixels that is exposed for longer than this is not part of a steep slope.
const MAX_PIXEL_TREAD: f64 = 2.0 * PIXEL_ROUGHNESS;

/// An obstacle that is low enough to step onto.
pub(super) struct Ledge {
    pub crest: Crest,
    /// Of the crest, above the mover's feet.
    pub height: f64,
    /// The sideways unit direction from the mover toward it.
    pub forward: Vec2,
}

impl Walker<'_, '_, '_> {
    /// The floor that the mover stands on, when `ground` is what it touches beneath it.
    #[inline]
    pub fn floor_at(&self, ground: &FlushHit) -> Option<Hit<u32>> {
        self.controller.floor_at(ground, |steep| {
            let ledge = self.ledge(steep)?;
            self.is_held_by(steep, &ledge).then_some(ledge.crest.top)
        })
    }

    /// The floor that the mover would stand on at `position`.
    pub fn floor_under(&self, position: Vec2) -> Option<Hit<u32>> {
        self.floor_at(&self.controller.ground_contact(position)?)
    }

    /// Whether the walk began on a floor and is not going up.
    #[inline]
    pub fn began_on_floor(&mut self) -> bool {
        if self.began_on_floor.is_none() {
            self.began_on_floor = Some(self.floor_under(self.start).is_some());
        }
        self.began_on_floor == Some(true)
    }

    /// Whether the side of a ledge takes the mover's weight. It does while the mover is climbing, and
    /// on the edge of a tread or just above a floor. Elsewhere it is the top of a steep slope.
    pub fn is_held_by(&self, contact: &FlushHit, ledge: &Ledge) -> bool {
        let (up, point) = (self.slope.up, contact.hit.point);
        let is_on_edge = || (point - ledge.crest.top.point).longer_side() <= RAY_CLEARANCE;
        let is_above_floor = || {
            let nearby = &self.controller.nearby;
            let rear =
                nearby.mover.reach(-ledge.forward) + (point - contact.position).dot(ledge.forward);
            let depth = self.options.step_height - (ledge.crest.top.point - point).dot(up);
            let origin = point - ledge.forward * (rear + self.options.step_height);
            let below = nearby.ray(origin, up * -(depth + RAY_CLEARANCE));
            below.is_some_and(|mut below| {
                self.controller.smooth(&mut below);
                self.slope.surface(below.hit.normal) == Surface::Floor
            })
        };
        contact.hit.normal.dot(up) > 1e-6
            && (self.pushes_against(contact.hit.normal)
                || (ledge.crest.has_tread && is_on_edge())
                || is_above_floor())
    }

    /// The ledge whose side was hit, if it is low enough to climb.
    pub fn ledge(&self, contact: &FlushHit) -> Option<Ledge> {
        let (up, step) = (self.slope.up, self.options.step_height);
        if step == 0.0 {
            return None;
        }
        let forward = self.slope.sideways(-contact.hit.normal).normalized()?;
        let approach = ApproachFrame { up, forward, floor_cosine: self.slope.floor_cosine };
        let nearby = &self.controller.nearby;
        let feet = self.slope.sideways(nearby.mover.bounds.center()) - up * nearby.mover.reach(-up);
        let offset = |point: Vec2| point - contact.position - feet;
        let height = |point: Vec2| offset(point).dot(up);
        // The foot of a ledge is no higher than where it was hit, or than the flat bottom of a box.
        let max_foot = if nearby.mover.is_full_box() { 0.0 } else { height(contact.hit.point) };
        let crest_above = |side: &FlushHit| {
            self.crest_above(side, &approach, max_foot + step + EPSILON - height(side.hit.point))
        };
        let crest = crest_above(contact)?;
        // A round body meets a step while its feet are still on the slope or the stair before it. A
        // level ray, one step below the crest, finds that slope or stair.
        let mut top = crest.top.point;
        for _ in 0..MAX_STAIRS {
            if height(top) > step + EPSILON {
                let origin = contact.position + (feet + up * (height(top) - step - RAY_CLEARANCE));
                let length = offset(top).dot(forward) + RAY_CLEARANCE;
                let mut lower = nearby.ray(origin, forward * length)?;
                self.controller.smooth(&mut lower);
                if self.slope.surface(lower.hit.normal) != Surface::Floor {
                    let below = crest_above(&lower)?.top.point;
                    top = (height(below) < height(top) - EPSILON).then_some(below)?;
                    continue;
                }
            }
            return Some(Ledge { crest, height: height(crest.top.point), forward });
        }
        None
    }

    /// [`ApproachFrame::crest_above`], past any rows of pixels that are smoothed into a steep slope.
    fn crest_above(
        &self,
        side: &FlushHit,
        approach: &ApproachFrame,
        max_rise: f64,
    ) -> Option<Crest> {
        let ApproachFrame { up, forward, .. } = *approach;
        let nearby = &self.controller.nearby;
        let earlier = self.piece_before_seam(side, approach);
        let mut crest = approach.crest_above(earlier.as_ref().unwrap_or(side), nearby, max_rise)?;
        for _ in 0..MAX_STAIRS {
            let tread = Hit { point: crest.top.point + forward * 0.5, ..crest.top };
            let Some(normal) = self.controller.smoothed_normal(&tread) else { return Some(crest) };
            if self.slope.surface(normal) == Surface::Floor {
                return Some(Crest { top: Hit { normal, ..crest.top }, ..crest });
            }
            let origin = crest.top.point + up * 0.5;
            let Some(next) = nearby.ray(origin, forward * MAX_PIXEL_TREAD) else {
                return Some(Crest { has_tread: false, ..crest });
            };
            let rise = (next.hit.point - side.hit.point).dot(up);
            crest = approach.crest_above(&next, nearby, max_rise - rise)?;
        }
        None
    }

    /// For a hit on top of a row of smoothed pixels, just past a seam between two of the mask's
    /// pieces: the same hit on the piece before the seam. The row's crest is there, not at the seam.
    fn piece_before_seam<'h>(
        &self,
        top: &FlushHit<'h>,
        approach: &ApproachFrame,
    ) -> Option<FlushHit<'h>> {
        let ApproachFrame { up, forward, .. } = *approach;
        let Convex::Box(row) = top.obstacle else { return None };
        if !self.controller.is_smoothed(&top.hit) || up.longer_side() < 1.0 {
            return None;
        }
        let reach = |direction: Vec2| row.size().dot(direction).abs() * 0.5;
        let corner = row.center() + up * reach(up) - forward * reach(forward);
        let offset = top.hit.point - corner;
        if offset.dot(up).abs() > RAY_CLEARANCE || offset.dot(forward) > MAX_PIXEL_TREAD {
            return None;
        }
        let pixel = Aabb::at(corner - (up + forward) * 0.5);
        let mut earlier = None;
        self.controller.nearby.visit(&SweptAabb::still(pixel), &mut |body, piece| {
            if let Convex::Box(other) = piece.convex
                && body == top.hit.body
                && other.encloses(&pixel)
            {
                earlier = Some(other);
            }
            1.0
        });
        let mut hit = *top;
        hit.obstacle = Convex::Box(earlier?);
        Some(hit)
    }
}
