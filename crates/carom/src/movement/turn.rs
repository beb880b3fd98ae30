//! Swept rotation of one body: turn and stop, and turn and slide.
//!
//! A slide turns freely until it touches something. It then takes a small step in which it also shifts,
//! by the shortest vector that keeps every contact point from approaching its surface. The step is
//! swept as one rigid motion, and each hit adds a contact. When no shift suits them all, there is no room.

use smallvec::SmallVec;

use super::Blockers;
use super::planes::along;
use crate::handle::Handle;
use crate::math::{Motion, Pose, Rotation, Trajectory, TurnStep, Vec2, clamp, max, min};
use crate::narrow::{
    CastOptions, Filtered, Hit, Mover, MovingShape, NOISE, first_hit, first_turning_hit,
    overlaps_any,
};
use crate::shape::{Convex, Piece, Placed};

/// The largest turn of one sliding step, in radians.
const MOST_STEP: f64 = 1.0 / 32.0;
/// A wedge that would shift the body this many times faster than its rim turns leaves it no room.
const MOST_LEVERAGE: f64 = 1024.0;
/// How many contacts a step remembers.
const MOST_CONTACTS: usize = 6;

/// What happened in a swept turn. It borrows nothing.
#[doc(alias = "rotation")]
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    angle: f64,
    position: Vec2,
    remainder: f64,
    hits: SmallVec<[Hit<Handle>; 2]>,
    started_inside: bool,
    stuck: bool,
}

impl Turn {
    /// The body's angle now.
    pub fn angle(&self) -> f64 {
        self.angle
    }

    /// Where the body is now.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// What was left of the turn when something stopped it; zero if it ran to its end.
    pub fn remainder(&self) -> f64 {
        self.remainder
    }

    /// What the turn met, in order. Each fraction is of the whole turn.
    pub fn hits(&self) -> &[Hit<Handle>] {
        &self.hits
    }

    /// Whether the body began inside a blocker.
    pub fn started_inside(&self) -> bool {
        self.started_inside
    }

    /// Whether it began inside and found no way out, and so did not turn.
    pub fn stuck(&self) -> bool {
        self.stuck
    }
}

/// A turn in progress.
pub(crate) struct TurnController<'r, 'a> {
    shape: Placed<'a>,
    blockers: &'r dyn Blockers<'a>,
    /// The whole turn, and the angle that it leads to.
    turn: f64,
    goal: f64,
    /// What it turns about, in its own coordinates.
    pub pivot: Vec2,
    pub outcome: Turn,
    /// The rigid motions that it has made, each with how many hits came before it.
    pub steps: SmallVec<[(TurnStep, usize); 2]>,
}

/// A point of the body that is on a blocker's surface.
#[derive(Clone, Copy)]
struct TouchPoint {
    normal: Vec2,
    /// From the pivot to the point.
    arm: Vec2,
    /// Whether the body has not moved since it was found.
    is_fresh: bool,
}

impl<'r, 'a> TurnController<'r, 'a> {
    /// A turn of `shape`, which lies at `angle`, after any depenetration.
    pub fn new(
        (shape, angle): (Placed<'a>, f64),
        blockers: &'r dyn Blockers<'a>,
        turn: f64,
        (started_inside, stuck): (bool, bool),
    ) -> Self {
        let (position, hits) = (shape.pose.position, SmallVec::new());
        let outcome = Turn { angle, position, remainder: turn, hits, started_inside, stuck };
        Self {
            shape,
            blockers,
            turn,
            goal: angle + turn,
            pivot: Vec2::ZERO,
            outcome,
            steps: SmallVec::new(),
        }
    }

    pub fn stop(&mut self) {
        self.advance(Motion::turning(self.outcome.remainder));
    }

    pub fn slide(&mut self) {
        let reach = self.shape.world_bounds().translated(-self.hub()).reach();
        let mut contacts = SmallVec::<[TouchPoint; MOST_CONTACTS]>::new();
        let (mut step, mut unpushed) = (MOST_STEP, self.hub());
        for _ in 0..4096 + (64.0 * self.turn.abs() / MOST_STEP) as u32 {
            let left = self.outcome.remainder;
            if left == 0.0 || step * reach < NOISE / 16.0 {
                break;
            }
            let turn = if contacts.is_empty() { left } else { clamp(left, -step, step) };
            let Some(shift) = shift_to_clear(&contacts, turn, reach) else {
                if contacts.iter().any(|contact| !contact.is_fresh) {
                    contacts.retain(|contact| contact.is_fresh);
                } else if shortest_shift(&contacts, turn, reach, 0.0).is_some() {
                    step = turn.abs() * 0.5;
                } else {
                    break;
                }
                continue;
            };
            let hit = self.advance(Motion::new(shift, turn));
            let has_moved = (left - self.outcome.remainder).abs() * reach > NOISE / 16.0;
            let Some(hit) = hit.filter(|hit| hit.fraction < 1.0) else {
                self.settle(unpushed);
                (step, unpushed) = (min(2.0 * step, MOST_STEP), self.hub());
                contacts.clear();
                if self.outcome.remainder == left { break } else { continue }
            };
            let (normal, arm) = (hit.normal, hit.point - self.hub());
            let is_same = |other: &TouchPoint| {
                other.normal.dot(normal) > 0.9999 && (other.arm - arm).length() < reach / 64.0
            };
            if has_moved {
                contacts.iter_mut().for_each(|contact| contact.is_fresh = false);
            } else if contacts.iter().any(|other| other.is_fresh && is_same(other)) {
                step = turn.abs() * 0.5;
            }
            contacts.retain(|other| !is_same(other));
            if contacts.len() == MOST_CONTACTS {
                contacts.remove(0);
            }
            contacts.push(TouchPoint { normal, arm, is_fresh: true });
            if step < MOST_STEP / 64.0 && self.is_round() {
                break;
            }
        }
        if let Some(Convex::Circle { center, .. }) = self.placed().as_convex() {
            // Even in a gap of its own size, a circle has room to turn about its centre.
            self.pivot = self.placed().pose.to_local(center);
            self.stop();
        }
    }

    /// Where the pivot is now.
    pub fn hub(&self) -> Vec2 {
        self.outcome.position + self.arm()
    }

    fn arm(&self) -> Vec2 {
        if self.pivot == Vec2::ZERO { Vec2::ZERO } else { self.pivot.rotated(self.outcome.angle) }
    }

    fn is_round(&self) -> bool {
        matches!(self.shape.as_convex(), Some(Convex::Circle { .. }))
    }

    fn placed(&self) -> Placed<'a> {
        self.placed_at(self.outcome.position, self.outcome.angle)
    }

    fn placed_at(&self, position: Vec2, angle: f64) -> Placed<'a> {
        self.shape.with_pose(Pose { position, rotation: Rotation::new(angle) })
    }

    /// Sweeps by `motion` as far as it can.
    fn advance(&mut self, motion: Motion) -> Option<Hit<u32>> {
        if !motion.turns() {
            return None;
        }
        let (shape, Turn { position, angle, remainder, .. }) = (self.placed(), &self.outcome);
        let pivot = self.arm();
        let mover = MovingShape { shape, path: Trajectory { pivot: *position + pivot, motion } };
        let still = (self.blockers as _, &Trajectory::STILL);
        let hit = first_turning_hit(&mover, still, CastOptions::MOVE);
        let step_to = |fraction: f64| {
            let motion = Motion::new(motion.shift * fraction, motion.turn * fraction);
            let angle = if motion.turn == *remainder { self.goal } else { angle + motion.turn };
            let position = (*position + motion.displacement_at(-pivot)).within_range();
            TurnStep { position, angle, pivot, motion }
        };
        let fraction = hit.map_or(1.0, |hit| hit.fraction);
        let fraction = self.last_clear_fraction(fraction, step_to);
        if fraction > 0.0 {
            self.take(step_to(fraction));
        }
        hit.inspect(|hit| self.record(hit, mover.path.velocity_at(hit.point, hit.fraction)))
    }

    /// `fraction`, unless the body would overlap there. It can, where its angle is too large to hold
    /// the turn precisely, or when it is a point that has entered a seam.
    fn last_clear_fraction(&self, fraction: f64, step_to: impl Fn(f64) -> TurnStep) -> f64 {
        let two_way = Filtered(self.blockers, |_, piece: &Piece| piece.one_way.is_none());
        let overlaps = |fraction: f64| {
            let TurnStep { position, angle, .. } = step_to(fraction);
            overlaps_any(&Mover::new(&self.placed_at(position, angle)), position, &two_way)
        };
        if fraction == 0.0 || !overlaps(fraction) {
            return fraction;
        }
        let (mut clear, mut inside) = (0.0, fraction);
        for _ in 0..48 {
            let middle = (clear + inside) * 0.5;
            *(if overlaps(middle) { &mut inside } else { &mut clear }) = middle;
        }
        clear
    }

    fn take(&mut self, step: TurnStep) {
        (self.outcome.position, self.outcome.angle) = (step.position, step.angle);
        self.outcome.remainder -= step.motion.turn;
        self.steps.push((step, self.outcome.hits.len()));
    }

    /// A step shifts a little further than it needs to. This brings the body back toward `unpushed`
    /// until it is flush.
    fn settle(&mut self, unpushed: Vec2) {
        let mut back = unpushed - self.hub();
        // The second leg goes along the first surface, into a corner.
        for _ in 0..2 {
            if back.longer_side() <= NOISE {
                return;
            }
            let (Turn { position: from, angle, .. }, mover) =
                (&self.outcome, Mover::new(&self.placed()));
            let flush = first_hit(&mover, (*from, back), self.blockers, CastOptions::MOVE);
            let position = flush.map_or(*from + back, |flush| flush.position);
            let motion = Motion::from(position - *from);
            self.take(TurnStep { position, angle: *angle, pivot: Vec2::ZERO, motion });
            back = flush.map_or(Vec2::ZERO, |flush| along(unpushed - self.hub(), flush.hit.normal));
        }
    }

    /// Lists a hit, unless the same surface is among the latest.
    fn record(&mut self, hit: &Hit<u32>, velocity: Vec2) {
        let smoothed = self.blockers.smooth_normal(hit).filter(|normal| normal.dot(velocity) < 0.0);
        let (body, normal) = (self.blockers.handle(hit.body), smoothed.unwrap_or(hit.normal));
        let is_same = |other: &Hit<Handle>| other.body == body && other.normal.dot(normal) > 0.9;
        if !self.outcome.hits.iter().rev().take(4).any(is_same) {
            let fraction = clamp(1.0 - self.outcome.remainder / self.turn, 0.0, 1.0);
            self.outcome.hits.push(Hit { fraction, normal, ..hit.with_body(body) });
        }
    }
}

/// The shortest shift that keeps every contact apart throughout `turn`, however the contacts curve.
fn shift_to_clear(contacts: &[TouchPoint], turn: f64, reach: f64) -> Option<Vec2> {
    let least = shortest_shift(contacts, turn, reach, 0.0)?;
    let margin = turn.abs() * (turn.abs() * reach + 2.0 * least.length());
    shortest_shift(contacts, turn, reach, margin)
}

/// The shortest shift with which each contact point leaves its surface by `margin`, to first order.
fn shortest_shift(contacts: &[TouchPoint], turn: f64, reach: f64, margin: f64) -> Option<Vec2> {
    let need = |contact: &TouchPoint| margin - turn * contact.arm.cross(contact.normal);
    let travel = turn.abs() * reach;
    let on_one = contacts.iter().map(|contact| contact.normal * max(need(contact), 0.0));
    let on_two = contacts.iter().enumerate().flat_map(|(index, a)| {
        contacts[..index].iter().map(move |b| {
            (a.normal * need(b) - b.normal * need(a)).perp() / a.normal.cross(b.normal)
        })
    });
    let is_allowed = |shift: &Vec2| {
        shift.length() <= MOST_LEVERAGE * travel
            && contacts.iter().all(|it| it.normal.dot(*shift) >= need(it) - 1e-9 * travel)
    };
    let allowed = [Vec2::ZERO].into_iter().chain(on_one).chain(on_two).filter(is_allowed);
    allowed.min_by(|a, b| a.length().total_cmp(&b.length()))
}
