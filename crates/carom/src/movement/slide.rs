//! Collide and slide, and the move that stops at its first hit.
//!
//! At each hit the rest of the move is clipped against all contact planes together, as in Quake's
//! `SV_FlyMove`, so that it neither jitters nor sticks in a corner.

use super::controller::{Controller, MoveRequest};
use super::options::Slide;
use super::outcome::Move;
use super::planes::opposes;
use super::response::Response;
use super::slope_limit::SlopeLimit;
use crate::math::Vec2;

/// Enough for a fast slide around a curved wall of many edges. Then the rest is dropped.
const MAX_ITERATIONS: usize = 256;

pub(crate) fn stop(request: &MoveRequest) -> Move {
    let mut outcome = Move::at(request.from, SlopeLimit::DEFAULT, Response::Clip);
    let mut controller = Controller::new(request, &mut outcome);
    controller.gather_blockers(Vec2::ZERO, Vec2::ZERO);
    if controller.depenetrate(request)
        && let Some(contact) = &mut controller.advance(request.delta, 1.0)
    {
        let nearby = &controller.nearby;
        contact.choose_widest(nearby.mover, nearby, |normal| opposes(normal, request.delta));
        controller.smooth(contact);
        controller.record(&contact.hit);
        controller.outcome.remainder = controller.remaining;
    }
    controller.finish(request);
    drop(controller);
    outcome
}

pub(crate) fn slide(request: &MoveRequest, options: Slide) -> Move {
    let mut outcome = Move::at(request.from, SlopeLimit::DEFAULT, Response::Clip);
    run_slide(request, options, &mut outcome, true);
    outcome
}

/// [`slide`] with no ground detection, for a caller that wants only the path and the hits.
#[inline]
pub(crate) fn slide_without_floor(request: &MoveRequest) -> Move {
    let mut outcome = Move::at(request.from, SlopeLimit::DEFAULT, Response::Clip);
    run_slide(request, Slide::new(), &mut outcome, false);
    outcome
}

fn run_slide(request: &MoveRequest, options: Slide, outcome: &mut Move, finds_floor: bool) {
    let mut controller = Controller::new(request, outcome);
    // A slide along any one plane ends on the circle that has the move as its diameter.
    let stray = Vec2::new(request.delta.y.abs(), request.delta.x.abs()) * 0.5
        + Vec2::new(options.corner_nudge, options.corner_nudge);
    controller.gather_blockers(-stray, stray);
    if controller.depenetrate(request) {
        controller.slide(options.corner_nudge);
    }
    if finds_floor { controller.finish(request) } else { controller.correct_rounding(request) }
}

/// A slide with no depenetration and no ground detection. It ignores the blockers that it begins in.
pub(crate) fn slide_ignoring_overlap(request: &MoveRequest) -> Move {
    let mut outcome = Move::at(request.from, SlopeLimit::DEFAULT, Response::Clip);
    let mut controller = Controller::new(request, &mut outcome);
    controller.gather_blockers(Vec2::ZERO, Vec2::ZERO);
    controller.slide(0.0);
    drop(controller);
    outcome
}

impl Controller<'_, '_> {
    #[inline]
    fn slide(&mut self, mut nudge_left: f64) {
        let mut leg = self.remaining;
        for _ in 0..MAX_ITERATIONS {
            if leg == Vec2::ZERO {
                break;
            }
            let found = self.advance_smoothed(leg, 1.0);
            let Some(contact) = &found else { break };
            let normal = contact.hit.normal;
            if nudge_left > 0.0 && self.remaining.dot(normal) < 0.0 {
                let ahead =
                    if contact.is_on_arc { self.remaining.normalized() } else { Some(-normal) };
                if ahead.is_some_and(|ahead| self.nudge(contact, ahead, &mut nudge_left)) {
                    leg = self.remaining;
                    continue;
                }
            }
            self.record(&contact.hit);
            leg =
                if self.planes.add(normal) { self.planes.clip(self.remaining) } else { Vec2::ZERO };
        }
        self.outcome.remainder = self.remaining;
    }
}
