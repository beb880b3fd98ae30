//! Step climbing: sweep up, sweep forward, sweep down.
//!
//! The three sweeps are planned first. The step is taken only if it gains ground and ends where the
//! body does not slide back, so a body never hops on the spot.

use smallvec::SmallVec;

use super::ledge::Ledge;
use super::walker::Walker;
use crate::math::{EPSILON, Vec2, max, min};
use crate::movement::slope_limit::Surface;
use crate::narrow::{CastOptions, Filtered, FlushHit, NOISE, first_hit};
use crate::shape::Piece;

/// A step goes at least this far, if the move does, so that the body gets a footing on top.
const MIN_ADVANCE: f64 = 1024.0 * EPSILON;
/// How many pieces an overhang may be made of.
const MAX_OVERHANG_PIECES: usize = 16;

type Path = SmallVec<[Vec2; 6]>;

impl<'a> Walker<'_, '_, 'a> {
    /// Climbs the surface that was hit, if it is a ledge. Returns whether the walk goes on.
    pub fn step(&mut self, contact: &FlushHit<'a>) -> bool {
        if self.is_rising {
            return false;
        }
        let Some(ledge) = self.ledge(contact) else { return false };
        let run = self.slope.sideways(self.controller.remaining);
        let distance = run.dot(ledge.forward);
        let is_held = self.is_held_by(contact, &ledge);
        if !self.began_on_floor() {
            return false;
        }
        if distance > 4.0 * EPSILON
            && let Some(path) = self.plan_step(&ledge, distance)
        {
            let from = self.controller.position();
            path.into_iter().for_each(|position| self.controller.move_to(position));
            let moved = self.controller.position() - from;
            self.climbed += max(moved.dot(self.slope.up), 0.0);
            let advanced = moved.dot(ledge.forward);
            self.controller.remaining = run;
            self.controller.consume(if advanced < distance - NOISE {
                advanced / distance
            } else {
                1.0
            });
            return true;
        }
        if is_held && self.controller.remaining != run {
            self.controller.remaining = run;
            self.controller.record(&ledge.crest.top);
        }
        if distance > 0.0 && distance <= 4.0 * EPSILON {
            // So little is left of the move that it would find no footing on top.
            self.controller.consume(1.0);
        }
        distance <= 4.0 * EPSILON && self.controller.remaining.dot(contact.hit.normal) >= 0.0
    }

    /// The path of a step that goes forward by at most `distance`.
    fn plan_step(&self, ledge: &Ledge, distance: f64) -> Option<Path> {
        let (up, forward) = (self.slope.up, ledge.forward);
        let (from, nearby) = (self.controller.position(), &self.controller.nearby);
        let mut path = self.plan_lift(ledge)?;
        let mut at = *path.last()?;
        // It stops with its centre over the crest, from where the walk goes on as usual.
        let to_crest = (ledge.crest.top.point - from - nearby.mover.bounds.center()).dot(forward);
        let goal = min(distance, max(to_crest, MIN_ADVANCE));
        let mut direction = forward;
        for _ in 0..2 {
            let leg = direction * (goal - (at - from).dot(forward));
            let hit = self.sweep_through_platforms(at, leg);
            at = hit.map_or(at + leg, |hit| hit.position);
            path.push(at);
            match hit {
                // The top of the ledge slopes up.
                Some(FlushHit { hit, .. }) if self.slope.surface(hit.normal) == Surface::Floor => {
                    direction = self.slope.deflect(forward, hit.normal);
                }
                _ => break,
            }
        }
        let (advanced, drop) = ((at - from).dot(forward), up * -(at - from).dot(up));
        let ground = self.landing(at, drop);
        let is_stable = match &ground {
            Some(ground) => {
                !self.pushes_against(ground.hit.normal) || self.floor_at(ground).is_some()
            }
            None => advanced >= MIN_ADVANCE,
        };
        path.push(ground.map_or(at + drop, |ground| ground.position));
        (advanced > 2.0 * EPSILON && is_stable).then_some(path)
    }

    /// Where the downward sweep of a step ends. A one-way solid that gives no footing is passed on
    /// the way down as it was on the way up, or the mover would slide off it and lose the ledge.
    fn landing(&self, from: Vec2, drop: Vec2) -> Option<FlushHit<'a>> {
        let first = self.controller.sweep_for_floor(from, drop)?;
        if self.pushes_against(first.hit.normal) || self.floor_at(&first).is_some() {
            return Some(first);
        }
        let mut ground = self.sweep_through_platforms(from, drop)?;
        self.controller.choose_floor(&mut ground);
        self.controller.smooth(&mut ground);
        Some(ground)
    }

    /// The path that brings the mover's feet level with the crest, backing out from under its overhang.
    fn plan_lift(&self, ledge: &Ledge) -> Option<Path> {
        if ledge.height <= NOISE {
            return None;
        }
        let nearby = &self.controller.nearby;
        let (mut at, lift) = (self.controller.position(), self.slope.up * ledge.height);
        let mut room = nearby.mover.reach(ledge.forward) + nearby.mover.reach(-ledge.forward);
        let obstruction = |from: Vec2, delta: Vec2| {
            nearby
                .sweep(from, delta)
                .filter(|hit| (1.0 - hit.hit.fraction) * delta.length() > NOISE)
        };
        let mut path = Path::new();
        for _ in 0..MAX_OVERHANG_PIECES {
            let Some(roof) = obstruction(at, lift) else {
                path.push(at + lift);
                return Some(path);
            };
            let back = roof.clearance(-ledge.forward);
            room -= back;
            if back <= 0.0 || room < 0.0 || obstruction(at, ledge.forward * -back).is_some() {
                break;
            }
            at -= ledge.forward * back;
            path.push(at);
        }
        None
    }

    /// A sweep that ignores the one-way solids that face up.
    fn sweep_through_platforms(&self, from: Vec2, delta: Vec2) -> Option<FlushHit<'a>> {
        let (up, nearby) = (self.slope.up, &self.controller.nearby);
        let blocks = |_, piece: &Piece| piece.one_way.is_none_or(|facing| facing.dot(up) <= 1e-6);
        let options = CastOptions { up: Some(up), ..CastOptions::MOVE };
        first_hit(nearby.mover, (from, delta), &Filtered(nearby, blocks), options)
    }
}
