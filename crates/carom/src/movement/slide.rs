//! Moves that stop at a surface, or go on along it.

use super::ground::Stance;
use super::journey::{Journey, MoveRequest};
use super::options::Slide;
use super::outcome::{Move, Response};
use crate::math::Vec2;

/// Enough for a fast slide around a curved wall of many edges. Then the rest is dropped.
const MOST_LEGS: usize = 256;

pub(crate) fn stop(request: &MoveRequest) -> Move {
    let mut journey = Journey::new(request, Stance::DEFAULT, Response::Clip);
    journey.look_around(Vec2::ZERO);
    if journey.get_clear()
        && let Some(mut landing) = journey.advance(request.delta, 1.0)
    {
        journey.smooth(&mut landing);
        journey.record(&landing.hit);
        journey.outcome.remainder = journey.wish;
    }
    journey.finish_plainly(request);
    journey.outcome
}

pub(crate) fn slide(request: &MoveRequest, options: Slide) -> Move {
    let mut journey = Journey::new(request, Stance::DEFAULT, Response::Clip);
    journey.look_around(Vec2::new(options.corner_nudge, options.corner_nudge));
    if journey.get_clear() {
        journey.slide(options.corner_nudge);
    }
    journey.finish_plainly(request);
    journey.outcome
}

/// A slide that passes over whatever it begins in, and looks for no floor.
pub(crate) fn shove(request: &MoveRequest) -> Move {
    let mut journey = Journey::new(request, Stance::DEFAULT, Response::Clip);
    journey.look_around(Vec2::ZERO);
    journey.slide(0.0);
    journey.outcome
}

impl Journey<'_, '_> {
    #[inline]
    fn slide(&mut self, mut nudge_left: f64) {
        let mut leg = self.wish;
        for _ in 0..MOST_LEGS {
            if leg == Vec2::ZERO {
                break;
            }
            let Some(landing) = self.glide(leg, 1.0) else { break };
            let normal = landing.hit.normal;
            if nudge_left > 0.0 && self.wish.dot(normal) < 0.0 {
                let ahead = if landing.is_on_arc { self.wish.normalized() } else { Some(-normal) };
                if ahead.is_some_and(|ahead| self.nudge(&landing, ahead, &mut nudge_left)) {
                    leg = self.wish;
                    continue;
                }
            }
            self.record(&landing.hit);
            leg = if self.planes.add(normal) { self.planes.clip(self.wish) } else { Vec2::ZERO };
        }
        self.outcome.remainder = self.wish;
    }
}
