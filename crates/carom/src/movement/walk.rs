//! The platformer's move: floors, slopes, steps and snapping.

use super::ground::{Stance, Surface};
use super::journey::{Journey, MoveRequest};
use super::options::Walk;
use super::outcome::{Move, Response};

use crate::math::{EPSILON, Vec2, max};
use crate::narrow::{FlushHit, Hit, NOISE};

/// A slope takes a leg or two a tile. Then the rest of the move is dropped.
const MOST_LEGS: usize = 4096;
/// So many legs that go nowhere mean that the body is wedged.
const MOST_ON_THE_SPOT: usize = 16;
/// How far in from its edge a ledge's top face is judged.
const LEDGE_INSET: f64 = 1024.0 * EPSILON;

pub(crate) fn walk(request: &MoveRequest, options: &Walk) -> Move {
    let stance = options.stance();
    let mut journey = Journey::new(request, stance, Response::Walk);
    let is_rising = stance.goes_up(request.delta);
    let (way, distance) = if is_rising {
        (stance.side(), options.corner_nudge)
    } else {
        (stance.up, options.snap_distance)
    };
    journey.look_around(Vec2::new(way.x.abs(), way.y.abs()) * distance);
    if journey.get_clear() {
        let mut walker = Walker {
            start: journey.position(),
            journey: &mut journey,
            options,
            stance,
            began_on_floor: is_rising.then_some(false),
            nudge_left: if is_rising { options.corner_nudge } else { 0.0 },
            climbed: 0.0,
            run: stance.sideways(request.delta),
        };
        walker.go();
        walker.journey.mend_rounding(request);
        if !is_rising {
            walker.settle();
        }
    }
    journey.outcome
}

/// A low edge whose top face is a floor.
struct Ledge {
    /// Above the mover's feet.
    height: f64,
    top: Hit<u32>,
}

struct Walker<'w, 'r, 'a> {
    journey: &'w mut Journey<'r, 'a>,
    options: &'w Walk,
    stance: Stance,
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
        let (mut leg, mut share, mut on_the_spot) = (self.journey.wish, 1.0, 0);
        for _ in 0..MOST_LEGS {
            if leg == Vec2::ZERO || on_the_spot == MOST_ON_THE_SPOT {
                break;
            }
            let from = self.journey.position();
            let landing = self.journey.glide(leg, share);
            let gone = self.journey.position() - from;
            self.climbed += max(gone.dot(self.stance.up), 0.0);
            on_the_spot = if gone.longer_side() > 2.0 * EPSILON { 0 } else { on_the_spot + 1 };
            (leg, share) = match &landing {
                Some(landing) => self.turn_at(landing),
                None => {
                    self.journey.planes.clear();
                    (self.journey.wish, 1.0)
                }
            };
        }
        self.journey.outcome.remainder = self.journey.wish;
    }

    /// The next leg after a hit, and the share of what is left that it stands for.
    #[inline(always)]
    fn turn_at(&mut self, landing: &FlushHit<'a>) -> (Vec2, f64) {
        let (stance, normal) = (self.stance, landing.hit.normal);
        let surface = stance.surface(normal);
        let is_overhead = normal.dot(stance.up) < -1e-6;
        let is_passed = match surface {
            Surface::Floor => false,
            _ if is_overhead && self.nudge_left > 0.0 => {
                self.journey.nudge(landing, stance.up, &mut self.nudge_left)
            }
            _ => surface == Surface::Wall && self.options.step_height > 0.0 && self.step(landing),
        };
        if is_passed {
            return (self.journey.wish, 1.0);
        }
        if surface == Surface::Floor
            && (landing.position == self.start || self.journey.is_on_pixels)
        {
            self.began_on_floor.get_or_insert(true);
        }
        let journey = &mut *self.journey;
        journey.record(&landing.hit);
        if !journey.planes.add(normal) {
            return (Vec2::ZERO, 1.0);
        }
        if surface != Surface::Wall {
            journey.wish = stance.spend(journey.wish, normal);
        }
        let leg = journey.planes.turn(|normal| stance.follow(journey.wish, normal));
        let away = if is_overhead { -stance.up } else { stance.up };
        let lift = leg.dot(away);
        if surface != Surface::Wall && lift > max(journey.wish.dot(away), 0.0) + NOISE {
            // A slope lifts the body no further than its own top, so that nothing flies off a crest.
            let clearance = landing.clearance(away);
            if clearance < lift {
                if clearance > 4.0 * NOISE {
                    return (leg * (clearance / lift), clearance / lift);
                }
                journey.planes.clear();
                return (journey.wish, 1.0);
            }
        }
        (leg, 1.0)
    }

    fn began_on_floor(&mut self) -> bool {
        if self.began_on_floor.is_none() {
            let touched = self.journey.underfoot(self.start);
            let floor = touched.and_then(|touched| self.footing(&touched, true));
            self.began_on_floor = Some(floor.is_some());
        }
        self.began_on_floor == Some(true)
    }

    /// The floor that `touched` stands for. A round body halfway up a step stands on its top face.
    #[inline]
    fn footing(&self, touched: &FlushHit, counts_ledges: bool) -> Option<Hit<u32>> {
        self.journey.as_floor(touched).or_else(|| {
            let ledge = if counts_ledges { self.ledge(touched) } else { None };
            ledge.map(|ledge| ledge.top)
        })
    }

    /// The ledge whose edge or riser was hit, if it is low enough to climb.
    #[inline]
    fn ledge(&self, landing: &FlushHit) -> Option<Ledge> {
        let (up, mut most) = (self.stance.up, self.options.step_height);
        if most == 0.0 {
            return None;
        }
        let feet = landing.position - up * self.journey.around.mover.reach(-up);
        let brow = landing.brow(up);
        let brow_height = (brow - feet).dot(up);
        let around = &self.journey.around;
        if around.mover.is_full_box() && brow_height > most + EPSILON {
            return None;
        }
        let inward = self.stance.sideways(-landing.hit.normal).normalized()?;
        if brow_height > most + EPSILON {
            // A round body meets a step while its feet are still on the slope or the stair before.
            let reach = up * -(most + 16.0 * LEDGE_INSET);
            let foot = around.ray(brow - inward * LEDGE_INSET, reach)?.hit;
            let is_floor = self.stance.surface(foot.normal) == Surface::Floor;
            if !is_floor || brow_height > around.mover.reach(up) + around.mover.reach(-up) {
                return None;
            }
            most += (foot.point - feet).dot(up) + self.rise_of(foot.normal, inward * LEDGE_INSET);
        }
        // The top face may slope, so the ray begins a little above the highest edge allowed.
        let above = most - brow_height + 16.0 * LEDGE_INSET;
        let ray = up * -(above + 16.0 * LEDGE_INSET);
        let mut top = self.journey.around.ray(brow + inward * LEDGE_INSET + up * above, ray)?;
        self.journey.smooth(&mut top);
        let top = top.hit;
        if self.stance.surface(top.normal) != Surface::Floor {
            return None;
        }
        let inset_rise = self.rise_of(top.normal, inward * LEDGE_INSET);
        let height = max((top.point - feet).dot(up) - inset_rise, brow_height);
        (height <= most + EPSILON).then_some(Ledge { height, top })
    }

    /// How far a floor rises over `run`.
    fn rise_of(&self, normal: Vec2, run: Vec2) -> f64 {
        -normal.dot(run) / normal.dot(self.stance.up)
    }

    /// Climbs the wall that was hit, if it is a ledge. Gives whether the walk goes on as wished.
    fn step(&mut self, landing: &FlushHit<'a>) -> bool {
        let Some(ledge) = self.ledge(landing) else { return false };
        if !self.began_on_floor() {
            return false;
        }
        let (stance, normal) = (self.stance, landing.hit.normal);
        let journey = &mut *self.journey;
        let run = stance.sideways(journey.wish);
        if run.dot(normal) < 0.0 && run.longer_side() <= 4.0 * EPSILON {
            // So little is left of the move that it would find no footing on top.
            journey.spend(1.0);
            return true;
        } else if run.dot(normal) >= 0.0 {
            // It has only just arrived, or stands on the ledge's corner, which takes its weight.
            if journey.wish != run {
                journey.wish = run;
                journey.record(&ledge.top);
            }
            return true;
        }
        let lift = stance.up * ledge.height;
        let raised = journey.position() + lift;
        let has_headroom = journey
            .around
            .sweep(journey.position(), lift)
            .is_none_or(|roof| (1.0 - roof.hit.fraction) * ledge.height <= NOISE);
        let goes_on = |next: FlushHit| {
            stance.surface(next.hit.normal) == Surface::Floor
                || (next.position - raised).longer_side() > EPSILON
        };
        let can_climb = ledge.height > NOISE
            && has_headroom
            && journey.around.sweep(raised, run).is_none_or(goes_on);
        if can_climb || normal.dot(stance.up) > 1e-6 {
            journey.wish = run;
        }
        if can_climb {
            journey.go_to(raised);
            self.climbed += ledge.height;
        }
        can_climb
    }

    /// Finds the floor, and follows it down if the walk began on one.
    #[inline]
    fn settle(&mut self) {
        let here = self.journey.position();
        let drop = self.options.snap_distance + self.climbed;
        let below = self.journey.feel(here, self.stance.up * -max(drop, EPSILON));
        // What was climbed is given back only to the slope or the corner that lifted it too far.
        let run = self.run;
        let below = below.filter(|below| {
            (below.position - here).length() <= self.options.snap_distance + 2.0 * EPSILON
                || below.hit.normal.dot(run) < -1e-9 * run.longer_side()
                || self.journey.is_on_pixels
        });
        let Some(below) = below.or_else(|| self.journey.pixels_below(self.start, drop)) else {
            return;
        };
        let is_touching = (below.position - here).longer_side() <= 2.0 * EPSILON;
        let floor = if is_touching && self.stance.surface(below.hit.normal) == Surface::Floor {
            Some(below.hit)
        } else if self.began_on_floor() {
            self.footing(&below, true)
        } else {
            self.footing(&below, false).filter(|_| is_touching)
        };
        if let Some(floor) = floor {
            self.journey.go_to(below.position);
            self.journey.outcome.floor = Some(self.journey.name(&floor));
        }
    }
}
