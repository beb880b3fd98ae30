//! The approximate MTV of a deep overlap with many pieces: ray marching in a few fixed directions.

use std::f64::consts::TAU;

use super::DepenetrationSolver;
use super::center_path::exit_distance;
use super::piece_pair::PiecePair;
use crate::math::{EPSILON, Vec2, max};
use crate::narrow::SLOP;

const DIRECTIONS: usize = 16;

impl DepenetrationSolver<'_, '_> {
    /// Marches in `hint` and all around, always on the march that has come least far, so that the
    /// first to get out is the shortest.
    pub(super) fn march(&self, hint: Vec2) -> Option<Vec2> {
        let around =
            (0..DIRECTIONS).map(|step| Vec2::UP.rotated(TAU * step as f64 / DIRECTIONS as f64));
        let mut marches: Vec<(f64, Vec2)> = around.chain([hint]).map(|way| (0.0, way)).collect();
        loop {
            let shorter =
                |best: usize, at: usize| if marches[at].0 < marches[best].0 { at } else { best };
            let least = (0..marches.len()).reduce(shorter)?;
            let (distance, direction) = marches[least];
            if distance > self.limit {
                return None;
            }
            let push = (direction * distance).without_negative_zero();
            match self.next_stop(direction, distance) {
                Some(further) => marches[least].0 = further,
                None if self.can_reach(push) => return Some(push),
                None => drop(marches.remove(least)),
            }
        }
    }

    /// How far the march must go to clear what it is in at `distance`; `None` if it is free.
    fn next_stop(&self, direction: Vec2, distance: f64) -> Option<f64> {
        let push = direction * distance;
        let mut stop = None;
        let mut clear = |pair: &PiecePair| {
            stop = Some(max(
                stop.unwrap_or(0.0),
                exit_distance(&pair.part, &pair.obstacle, direction),
            ));
        };
        let mut is_in_a_piece = false;
        self.visit_near(push, -SLOP, |pair, _| {
            is_in_a_piece = true;
            clear(&pair);
        });
        if !is_in_a_piece {
            self.blockers_at(push).iter().for_each(clear);
        }
        // Far from the origin, rounding can swallow a step.
        let least_step = max(EPSILON, (self.position.longer_side() + distance) * 1e-15);
        stop.map(|stop| max(stop, distance + least_step))
    }
}
