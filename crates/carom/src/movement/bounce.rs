//! Bouncing: at each hit, the rest of the move is reflected about the normal.
//!
//! A hit that is too slow to bounce is a resting contact, and the move slides along it.

use super::controller::{Controller, MoveRequest};
use super::options::Bounce;
use super::outcome::Move;
use super::planes::reflect;
use super::response::{BounceRule, BounceVelocity};
use super::slope_limit::SlopeLimit;
use crate::math::{EPSILON, Vec2};

/// After this many bounces the rest of the move is dropped.
const MAX_BOUNCES: usize = 1 << 16;
/// This many bounces without progress mean a gap of the body's own size, or a narrow wedge.
const MAX_STALLS: usize = 16;

pub(crate) fn bounce(request: &MoveRequest, options: Bounce) -> Move {
    let response = options.response(request.delta);
    let mut outcome = Move::at(request.from, SlopeLimit::DEFAULT, response);
    let mut controller = Controller::new(request, &mut outcome);
    controller.gather_blockers(Vec2::ZERO, Vec2::ZERO);
    if controller.depenetrate(request) {
        controller.bounce(options.rule);
    }
    controller.finish(request);
    drop(controller);
    outcome
}

impl Controller<'_, '_> {
    #[inline]
    fn bounce(&mut self, rule: BounceRule) {
        let (mut leg, mut velocity, mut stalls) =
            (self.remaining, BounceVelocity::new(self.remaining), 0);
        for _ in 0..MAX_BOUNCES {
            let from = self.position();
            if leg == Vec2::ZERO || !(from + leg).is_valid() {
                break;
            }
            let is_sliding = leg != self.remaining;
            let Some(contact) = self.advance_smoothed(leg, 1.0) else { break };
            let has_moved = (self.position() - from).longer_side() > 2.0 * EPSILON;
            stalls = if has_moved { 0 } else { stalls + 1 };
            let normal = contact.hit.normal;
            self.planes.add(normal);
            if stalls == 2 * MAX_STALLS {
                break;
            } else if stalls >= MAX_STALLS {
                self.remaining = self.planes.clip(self.remaining);
                leg = self.remaining;
                continue;
            }
            self.outcome.hits.push(self.public_hit(&contact.hit));
            let restitution = rule.restitution_at(velocity.current(), normal);
            velocity.hit(normal, restitution);
            leg = match restitution {
                Some(restitution) => {
                    let rest = leg * (1.0 - contact.hit.fraction);
                    let arriving = if is_sliding { rest } else { self.remaining };
                    self.remaining = reflect(arriving, normal, restitution);
                    self.remaining
                }
                None => self.planes.clip(self.remaining),
            };
        }
        self.outcome.remainder = self.remaining;
    }
}
