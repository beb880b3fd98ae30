//! Moves that reflect off surfaces.

use super::ground::Stance;
use super::journey::{Journey, MoveRequest};
use super::outcome::{Move, Response};
use super::planes::reflect;
use crate::math::{EPSILON, Vec2};

/// Then the rest of the move is dropped.
const MOST_BOUNCES: usize = 1 << 16;
/// So many bounces on one spot mean a gap of the body's own size, or a narrow wedge.
const MOST_ON_THE_SPOT: usize = 16;

pub(crate) fn bounce(request: &MoveRequest, restitution: f64) -> Move {
    let mut journey = Journey::new(request, Stance::DEFAULT, Response::Bounce { restitution });
    journey.look_around(Vec2::ZERO);
    if journey.get_clear() {
        journey.bounce(restitution);
    }
    journey.finish_plainly(request);
    journey.outcome
}

impl Journey<'_, '_> {
    #[inline]
    fn bounce(&mut self, restitution: f64) {
        let mut on_the_spot = 0;
        for _ in 0..MOST_BOUNCES {
            let from = self.position();
            if self.wish == Vec2::ZERO || !(from + self.wish).is_valid() {
                break;
            }
            let Some(landing) = self.glide(self.wish, 1.0) else { break };
            let has_moved = (self.position() - from).longer_side() > 2.0 * EPSILON;
            on_the_spot = if has_moved { 0 } else { on_the_spot + 1 };
            self.planes.add(landing.hit.normal);
            self.wish = if on_the_spot < MOST_ON_THE_SPOT {
                self.outcome.hits.push(self.name(&landing.hit));
                reflect(self.wish, landing.hit.normal, restitution)
            } else if on_the_spot < 2 * MOST_ON_THE_SPOT {
                self.planes.clip(self.wish)
            } else {
                break;
            };
        }
        self.outcome.remainder = self.wish;
    }
}
