//! The platformer controller: collide and slide with a slope limit, step climbing and ground snapping.

use super::controller::{Controller, MoveRequest};
use super::ground::{SlopeLimit, Surface};
use super::options::Walk;
use super::outcome::Move;
use super::response::Response;

use crate::math::{EPSILON, Vec2, max};
use crate::narrow::{FlushHit, Hit, NOISE};

/// A slope takes a leg or two a tile. Then the rest of the move is dropped.
const MAX_ITERATIONS: usize = 4096;
/// This many legs without progress mean that the body is wedged.
const MAX_STALLS: usize = 16;
/// How far in from its edge a ledge's top face is judged.
const LEDGE_INSET: f64 = 1024.0 * EPSILON;

pub(crate) fn walk(request: &MoveRequest, options: &Walk) -> Move {
    let slope = options.slope();
    let mut controller = Controller::new(request, slope, Response::Walk);
    let is_rising = slope.goes_up(request.delta);
    let (way, distance) = if is_rising {
        (slope.side(), options.corner_nudge)
    } else {
        (slope.up, options.snap_distance)
    };
    controller.gather_blockers(Vec2::new(way.x.abs(), way.y.abs()) * distance);
    if controller.depenetrate() {
        let mut walker = Walker {
            start: controller.position(),
            controller: &mut controller,
            options,
            slope,
            began_on_floor: is_rising.then_some(false),
            nudge_left: if is_rising { options.corner_nudge } else { 0.0 },
            climbed: 0.0,
            run: slope.sideways(request.delta),
        };
        walker.go();
        walker.controller.correct_rounding(request);
        if !is_rising {
            walker.snap_to_floor();
        }
    }
    controller.outcome
}

/// A low edge whose top face is a floor.
struct Ledge {
    /// Above the mover's feet.
    height: f64,
    top: Hit<u32>,
}

struct Walker<'w, 'r, 'a> {
    controller: &'w mut Controller<'r, 'a>,
    options: &'w Walk,
    slope: SlopeLimit,
    start: Vec2,
    /// Whether it began on a floor and is not going up, once that is known.
    began_on_floor: Option<bool>,
    nudge_left: f64,
    /// How far slopes and steps have lifted it.
    climbed: f64,
    /// The sideways part of the move that was asked for.
    run: Vec2,
}

impl<'a> Walker<'_, '_, 'a> {
    #[inline]
    fn go(&mut self) {
        let (mut leg, mut share, mut stalls) = (self.controller.remaining, 1.0, 0);
        for _ in 0..MAX_ITERATIONS {
            if leg == Vec2::ZERO || stalls == MAX_STALLS {
                break;
            }
            let from = self.controller.position();
            let contact = self.controller.advance_smoothed(leg, share);
            let gone = self.controller.position() - from;
            self.climbed += max(gone.dot(self.slope.up), 0.0);
            stalls = if gone.longer_side() > 2.0 * EPSILON { 0 } else { stalls + 1 };
            (leg, share) = match &contact {
                Some(contact) => self.respond(contact),
                None => {
                    self.controller.planes.clear();
                    (self.controller.remaining, 1.0)
                }
            };
        }
        self.controller.outcome.remainder = self.controller.remaining;
    }

    /// The next leg after a hit, and the share of what is left that it stands for.
    #[inline(always)]
    fn respond(&mut self, contact: &FlushHit<'a>) -> (Vec2, f64) {
        let (slope, normal) = (self.slope, contact.hit.normal);
        let surface = slope.surface(normal);
        let is_overhead = normal.dot(slope.up) < -1e-6;
        let is_passed = match surface {
            Surface::Floor => false,
            _ if is_overhead && self.nudge_left > 0.0 => {
                self.controller.nudge(contact, slope.up, &mut self.nudge_left)
            }
            _ => surface == Surface::Wall && self.options.step_height > 0.0 && self.step(contact),
        };
        if is_passed {
            return (self.controller.remaining, 1.0);
        }
        if surface == Surface::Floor
            && (contact.position == self.start || self.controller.is_on_smoothed_mask)
        {
            self.began_on_floor.get_or_insert(true);
        }
        let controller = &mut *self.controller;
        controller.record(&contact.hit);
        if !controller.planes.add(normal) {
            return (Vec2::ZERO, 1.0);
        }
        if surface != Surface::Wall {
            controller.remaining = slope.cancel_vertical(controller.remaining, normal);
        }
        let leg = controller.planes.turn(|normal| slope.deflect(controller.remaining, normal));
        let away = if is_overhead { -slope.up } else { slope.up };
        let lift = leg.dot(away);
        if surface != Surface::Wall && lift > max(controller.remaining.dot(away), 0.0) + NOISE {
            // A slope lifts the body no further than its own top, so that nothing flies off a crest.
            let clearance = contact.clearance(away);
            if clearance < lift {
                if clearance > 4.0 * NOISE {
                    return (leg * (clearance / lift), clearance / lift);
                }
                controller.planes.clear();
                return (controller.remaining, 1.0);
            }
        }
        (leg, 1.0)
    }

    fn began_on_floor(&mut self) -> bool {
        if self.began_on_floor.is_none() {
            let touched = self.controller.ground_contact(self.start);
            let floor = touched.and_then(|touched| self.floor_or_ledge(&touched, true));
            self.began_on_floor = Some(floor.is_some());
        }
        self.began_on_floor == Some(true)
    }

    /// The floor that `touched` stands for. A round body halfway up a step stands on its top face.
    #[inline]
    fn floor_or_ledge(&self, touched: &FlushHit, counts_ledges: bool) -> Option<Hit<u32>> {
        self.controller.as_floor(touched).or_else(|| {
            let ledge = if counts_ledges { self.ledge(touched) } else { None };
            ledge.map(|ledge| ledge.top)
        })
    }

    /// The ledge whose edge or riser was hit, if it is low enough to climb.
    #[inline]
    fn ledge(&self, contact: &FlushHit) -> Option<Ledge> {
        let (up, mut most) = (self.slope.up, self.options.step_height);
        if most == 0.0 {
            return None;
        }
        let feet = contact.position - up * self.controller.nearby.mover.reach(-up);
        let corner = contact.brow(up);
        let corner_height = (corner - feet).dot(up);
        let nearby = &self.controller.nearby;
        if nearby.mover.is_full_box() && corner_height > most + EPSILON {
            return None;
        }
        let inward = self.slope.sideways(-contact.hit.normal).normalized()?;
        if corner_height > most + EPSILON {
            // A round body meets a step while its feet are still on the slope or the stair before.
            let reach = up * -(most + 16.0 * LEDGE_INSET);
            let foot = nearby.ray(corner - inward * LEDGE_INSET, reach)?.hit;
            let is_floor = self.slope.surface(foot.normal) == Surface::Floor;
            if !is_floor || corner_height > nearby.mover.reach(up) + nearby.mover.reach(-up) {
                return None;
            }
            most += (foot.point - feet).dot(up) + self.rise_of(foot.normal, inward * LEDGE_INSET);
        }
        // The top face may slope, so the ray begins a little above the highest edge allowed.
        let above = most - corner_height + 16.0 * LEDGE_INSET;
        let ray = up * -(above + 16.0 * LEDGE_INSET);
        let mut top =
            self.controller.nearby.ray(corner + inward * LEDGE_INSET + up * above, ray)?;
        self.controller.smooth(&mut top);
        let top = top.hit;
        if self.slope.surface(top.normal) != Surface::Floor {
            return None;
        }
        let inset_rise = self.rise_of(top.normal, inward * LEDGE_INSET);
        let height = max((top.point - feet).dot(up) - inset_rise, corner_height);
        (height <= most + EPSILON).then_some(Ledge { height, top })
    }

    /// How far a floor rises over `run`.
    fn rise_of(&self, normal: Vec2, run: Vec2) -> f64 {
        -normal.dot(run) / normal.dot(self.slope.up)
    }

    /// Climbs the wall that was hit, if it is a ledge. Gives whether the walk goes on as wished.
    fn step(&mut self, contact: &FlushHit<'a>) -> bool {
        let Some(ledge) = self.ledge(contact) else { return false };
        if !self.began_on_floor() {
            return false;
        }
        let (slope, normal) = (self.slope, contact.hit.normal);
        let controller = &mut *self.controller;
        let run = slope.sideways(controller.remaining);
        if run.dot(normal) < 0.0 && run.longer_side() <= 4.0 * EPSILON {
            // So little is left of the move that it would find no footing on top.
            controller.consume(1.0);
            return true;
        } else if run.dot(normal) >= 0.0 {
            // It has only just arrived, or stands on the ledge's corner, which takes its weight.
            if controller.remaining != run {
                controller.remaining = run;
                controller.record(&ledge.top);
            }
            return true;
        }
        let lift = slope.up * ledge.height;
        let raised = controller.position() + lift;
        let has_headroom = controller
            .nearby
            .sweep(controller.position(), lift)
            .is_none_or(|roof| (1.0 - roof.hit.fraction) * ledge.height <= NOISE);
        let goes_on = |next: FlushHit| {
            slope.surface(next.hit.normal) == Surface::Floor
                || (next.position - raised).longer_side() > EPSILON
        };
        let can_climb = ledge.height > NOISE
            && has_headroom
            && controller.nearby.sweep(raised, run).is_none_or(goes_on);
        if can_climb || normal.dot(slope.up) > 1e-6 {
            controller.remaining = run;
        }
        if can_climb {
            controller.move_to(raised);
            self.climbed += ledge.height;
        }
        can_climb
    }

    /// Finds the floor, and follows it down if the walk began on one.
    #[inline]
    fn snap_to_floor(&mut self) {
        let here = self.controller.position();
        let drop = self.options.snap_distance + self.climbed;
        let below = self.controller.sweep_smoothed(here, self.slope.up * -max(drop, EPSILON));
        // What was climbed is given back only to the slope or the corner that lifted it too far.
        let run = self.run;
        let below = below.filter(|below| {
            (below.position - here).length() <= self.options.snap_distance + 2.0 * EPSILON
                || below.hit.normal.dot(run) < -1e-9 * run.longer_side()
                || self.controller.is_on_smoothed_mask
        });
        let Some(below) = below.or_else(|| self.controller.pixels_below(self.start, drop)) else {
            return;
        };
        let is_touching = (below.position - here).longer_side() <= 2.0 * EPSILON;
        let floor = if is_touching && self.slope.surface(below.hit.normal) == Surface::Floor {
            Some(below.hit)
        } else if self.began_on_floor() {
            self.floor_or_ledge(&below, true)
        } else {
            self.floor_or_ledge(&below, false).filter(|_| is_touching)
        };
        if let Some(floor) = floor {
            self.controller.move_to(below.position);
            self.controller.outcome.floor = Some(self.controller.public_hit(&floor));
        }
    }
}
