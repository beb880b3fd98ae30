//! Corner correction: a small sideways shift that takes a blocked move past a corner.

use super::controller::Controller;
use crate::math::{EPSILON, Vec2, min};
use crate::narrow::{FlushHit, NOISE};

/// How far past a flat face the way must be clear.
const LOOK_AHEAD: f64 = 1024.0 * EPSILON;
/// How many pieces one corner may be made of.
const MAX_PIECES: usize = 16;

impl<'a> Controller<'_, 'a> {
    /// Shifts across the unit direction `ahead` by the least that clears the way, if `allowance`
    /// covers it, and takes that from the allowance.
    pub fn nudge(&mut self, blocked: &FlushHit<'a>, ahead: Vec2, allowance: &mut f64) -> bool {
        let forward = self.remaining.dot(ahead);
        if forward <= 0.0 {
            return false;
        }
        // A round body meets the next piece of a flat face up to its radius later.
        let radius = self.nearby.mover.bounds.size().longer_side() / 2.0;
        let look = ahead * if blocked.is_on_arc { radius } else { min(forward, LOOK_AHEAD) };
        let across = ahead.perp();
        let sides =
            if self.remaining.dot(across) < 0.0 { [-across, across] } else { [across, -across] };
        let shifts = sides
            .into_iter()
            // Shifting against the move would hold a body at the corner that it is sliding past.
            .filter(|&side| self.remaining.dot(side) >= -forward / 2.0)
            .filter_map(|side| Some((side, self.shift_to_clear(blocked, look, side, *allowance)?)));
        let Some((side, shift)) =
            shifts.reduce(|best, other| if other.1 < best.1 { other } else { best })
        else {
            return false;
        };
        *allowance -= shift;
        self.move_to(self.position() + side * shift);
        true
    }

    fn shift_to_clear(&self, blocked: &FlushHit, look: Vec2, side: Vec2, most: f64) -> Option<f64> {
        let mut shift = blocked.clearance(side);
        for _ in 0..MAX_PIECES {
            if shift > most + NOISE || shift <= 0.0 {
                return None;
            }
            match self.nearby.sweep(self.position() + side * shift, look) {
                Some(next) if next.hit.fraction < 1.0 => shift += next.clearance(side),
                _ => {
                    let in_the_way = self.nearby.sweep(self.position(), side * shift);
                    let is_clear = |other: FlushHit| (1.0 - other.hit.fraction) * shift <= NOISE;
                    return in_the_way.is_none_or(is_clear).then_some(shift);
                }
            }
        }
        None
    }
}
