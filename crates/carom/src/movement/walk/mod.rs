//! The platformer controller: collide and slide with a slope limit, step climbing and ground snapping.
//!
//! A walker that stays on one face takes two sweeps a move: one that finds the face and one along it,
//! or one through the air and one down to it.

mod ledge;
mod pixels;
mod snap;
mod step;
mod walker;

use super::controller::{Controller, MoveRequest};
use super::options::Walk;
use super::outcome::Move;
use super::slope_limit::Surface;
use crate::math::{EPSILON, Vec2, max};
use crate::narrow::{FlushHit, NOISE};
use walker::Walker;

/// A slope takes a leg or two a tile. After this many the rest of the move is dropped.
const MAX_ITERATIONS: usize = 4096;
/// This many legs without progress mean that the body is wedged.
const MAX_STALLS: usize = 16;

/// A straight sweep, and the share of the remaining move that it stands for.
type Leg = (Vec2, f64);

pub(crate) fn walk(request: &MoveRequest, options: &Walk) -> Move {
    let mut outcome = options.begin(request.from);
    walk_in_place(request, options, &mut outcome);
    outcome
}

/// [`walk`] into an `outcome` that comes from [`Walk::begin`].
pub(crate) fn walk_in_place(request: &MoveRequest, options: &Walk, outcome: &mut Move) {
    let slope = options.slope();
    let mut controller = Controller::new(request, outcome);
    let is_rising = slope.goes_up(request.delta);
    if is_rising {
        let nudge = slope.side() * options.corner_nudge;
        controller.gather_blockers(-nudge, nudge);
    } else {
        let climb = options.snap_distance + request.delta.dot(slope.side()).abs();
        controller.gather_blockers(slope.up * climb, slope.up * -options.snap_distance);
    }
    if controller.depenetrate(request) {
        let mut walker = Walker {
            start: controller.position(),
            controller: &mut controller,
            options,
            slope,
            run: slope.sideways(request.delta),
            is_rising,
            began_on_floor: is_rising.then_some(false),
            nudge_left: if is_rising { options.corner_nudge } else { 0.0 },
            climbed: 0.0,
            free_leg_start: None,
            last_floor: None,
        };
        walker.collide_and_slide();
        walker.controller.correct_rounding(request);
        if !is_rising {
            walker.snap_to_floor(-request.delta.dot(slope.up));
            if walker.began_on_floor == Some(true) && !walker.controller.outcome.on_floor() {
                walker.refuse_steep_pixels();
            }
        }
    }
}

impl<'a> Walker<'_, '_, 'a> {
    #[inline]
    fn collide_and_slide(&mut self) {
        let ((mut leg, mut share), mut stalls) = (self.first_leg(), 0);
        for _ in 0..MAX_ITERATIONS {
            if leg == Vec2::ZERO || stalls == MAX_STALLS {
                break;
            }
            let from = self.controller.position();
            let mut contact = self.controller.nearby.sweep(from, leg);
            self.controller.arrive(contact.as_mut(), leg, share);
            self.climbed += max((self.controller.position() - from).dot(self.slope.up), 0.0);
            self.free_leg_start = contact.is_none().then_some(from);
            (leg, share) = match &contact {
                Some(contact) if self.controller.is_smoothed(&contact.hit) => {
                    self.respond_to_pixels(*contact, (leg, share))
                }
                Some(contact) => self.respond(contact, false),
                None => self.carry_on(),
            };
            let has_moved = (self.controller.position() - from).longer_side() > 2.0 * EPSILON;
            stalls = if has_moved { 0 } else { stalls + 1 };
        }
        if self.controller.is_on_smoothed_mask {
            self.finish_vertical_move();
        }
        self.controller.outcome.remainder = self.controller.remaining;
    }

    /// Smoothed normals can wedge a body in a shaft whose pixels leave it room to fall or rise.
    fn finish_vertical_move(&mut self) {
        let remaining = self.controller.remaining;
        let vertical = self.slope.up * remaining.dot(self.slope.up);
        if vertical.longer_side() > EPSILON {
            let from = self.controller.position();
            let end = self.controller.sweep_end(from, vertical);
            self.controller.move_to(end);
            self.controller.remaining -= end - from;
        }
    }

    /// At constant speed, a walk that begins downhill follows the floor and does not leave it.
    #[inline]
    fn first_leg(&mut self) -> Leg {
        if self.options.constant_speed
            && !self.is_rising
            && let Some(ground) = self.controller.ground_contact(self.start)
            && self.slope.surface(ground.hit.normal) == Surface::Floor
            && self.pushes_against(-ground.hit.normal)
        {
            self.began_on_floor = Some(true);
            return if self.controller.is_smoothed(&ground.hit) {
                (self.walk_on_pixels(&ground).unwrap_or(self.controller.remaining), 1.0)
            } else {
                self.respond(&ground, false)
            };
        }
        (self.controller.remaining, 1.0)
    }

    /// The rest of the move, with nothing to deflect it.
    #[inline]
    fn carry_on(&mut self) -> Leg {
        self.controller.planes.clear();
        (self.controller.remaining, 1.0)
    }

    /// The next leg after `leg` has hit a mask with smoothing.
    #[cold]
    fn respond_to_pixels(&mut self, mut contact: FlushHit<'a>, (leg, share): Leg) -> Leg {
        let (exact, from) = (contact.hit.normal, self.controller.position());
        self.controller.smooth(&mut contact);
        self.controller.is_on_smoothed_mask = true;
        if !self.is_rising {
            if let Some(leg) = self.walk_on_pixels(&contact) {
                return (leg, 1.0);
            } else if self.slope.surface(contact.hit.normal) == Surface::Floor {
                contact.hit.normal = exact;
                return self.respond(&contact, true);
            }
        }
        let contact = self.controller.step_over_pixels(contact, exact, leg, share);
        self.climbed += max((self.controller.position() - from).dot(self.slope.up), 0.0);
        let Some(contact) = contact else { return self.carry_on() };
        let is_smoothed = self.controller.is_smoothed(&contact.hit);
        match (is_smoothed && !self.is_rising).then(|| self.walk_on_pixels(&contact)) {
            Some(Some(leg)) => (leg, 1.0),
            _ => self.respond(&contact, is_smoothed),
        }
    }

    /// The next leg after a hit.
    #[inline]
    fn respond(&mut self, contact: &FlushHit<'a>, is_smoothed: bool) -> Leg {
        let (slope, normal) = (self.slope, contact.hit.normal);
        let surface = slope.surface(normal);
        let is_overhead = normal.dot(slope.up) < -1e-6;
        let is_passed = match surface {
            Surface::Floor => false,
            _ if is_overhead && self.nudge_left > 0.0 => {
                self.controller.nudge(contact, slope.up, &mut self.nudge_left)
            }
            _ => self.options.step_height > 0.0 && self.step(contact),
        };
        if is_passed {
            return (self.controller.remaining, 1.0);
        }
        let mut manifold = None;
        if surface == Surface::Floor && !self.is_rising && !is_smoothed {
            if contact.position == self.start {
                self.began_on_floor = Some(true);
            }
            manifold = contact.manifold();
            match manifold {
                Some(manifold) => self.last_floor = Some((*contact, manifold)),
                None => self.last_floor = None,
            }
        }
        let controller = &mut *self.controller;
        controller.record(&contact.hit);
        if !controller.planes.add(normal) {
            return (Vec2::ZERO, 1.0);
        }
        if surface != Surface::Wall {
            controller.remaining = slope.cancel_vertical(controller.remaining, normal);
        }
        let keeps_speed = self.options.constant_speed && !self.is_rising;
        let leg = controller.planes.turn(|normal| {
            let leg = slope.deflect(controller.remaining, normal);
            let is_floor = keeps_speed && slope.surface(normal) == Surface::Floor;
            if is_floor { leg * normal.dot(slope.up) } else { leg }
        });
        let away = if is_overhead { -slope.up } else { slope.up };
        let lift = leg.dot(away);
        if surface != Surface::Wall
            && lift > max(controller.remaining.dot(away), 0.0) + NOISE
            && !manifold.is_some_and(|manifold| manifold.persists(normal.cross(leg)))
        {
            // A slope lifts the body no further than its own top, so that nothing flies off a crest.
            let clearance = contact.clearance(away);
            if clearance <= 4.0 * NOISE && clearance < lift {
                return self.carry_on();
            } else if clearance < lift {
                return (leg * (clearance / lift), clearance / lift);
            }
        }
        (leg, 1.0)
    }
}
