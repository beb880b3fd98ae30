//! Bouncing: at each hit, the rest of the move is reflected about the normal.

use super::controller::{Controller, MoveRequest};
use super::ground::SlopeLimit;
use super::outcome::{Move, Response};
use super::planes::reflect;
use crate::math::{EPSILON, Vec2};

/// After this many bounces the rest of the move is dropped.
const MAX_BOUNCES: usize = 1 << 16;
/// This many bounces without progress mean a gap of the body's own size, or a narrow wedge.
const MAX_STALLS: usize = 16;

pub(crate) fn bounce(request: &MoveRequest, restitution: f64) -> Move {
    let mut controller =
        Controller::new(request, SlopeLimit::DEFAULT, Response::Bounce { restitution });
    controller.gather_blockers(Vec2::ZERO);
    if controller.depenetrate() {
        controller.bounce(restitution);
    }
    controller.finish(request);
    controller.outcome
}

impl Controller<'_, '_> {
    #[inline]
    fn bounce(&mut self, restitution: f64) {
        let mut stalls = 0;
        for _ in 0..MAX_BOUNCES {
            let from = self.position();
            if self.remaining == Vec2::ZERO || !(from + self.remaining).is_valid() {
                break;
            }
            let Some(contact) = self.advance_smoothed(self.remaining, 1.0) else { break };
            let has_moved = (self.position() - from).longer_side() > 2.0 * EPSILON;
            stalls = if has_moved { 0 } else { stalls + 1 };
            self.planes.add(contact.hit.normal);
            self.remaining = if stalls < MAX_STALLS {
                self.outcome.hits.push(self.public_hit(&contact.hit));
                reflect(self.remaining, contact.hit.normal, restitution)
            } else if stalls < 2 * MAX_STALLS {
                self.planes.clip(self.remaining)
            } else {
                break;
            };
        }
        self.outcome.remainder = self.remaining;
    }
}
