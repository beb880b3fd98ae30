//! The time of impact of two convex pieces that turn, by conservative advancement.
//!
//! Conservative advancement (Brian Mirtich, "Impulse-based Dynamic Simulation of Rigid Body Systems",
//! 1996) steps forward by a time in which the pieces cannot meet. The usual step is the distance over
//! a bound on the speed, which is zero for pieces that touch. Here each vertex is bounded by a parabola
//! instead, from its true speed along the separating axis and a bound on its acceleration. That
//! converges quadratically, as Newton's method does, and takes long steps for pieces that part or
//! slide from touching. It never passes a root, however many revolutions the move has.
//!
//! A touch is no hit. So a vertex that has arrived is followed a little under the surface, and only if
//! it gets there is its arrival the time of impact.

use fearless_simd::dispatch;

use super::pair::{Axis, Heights, MovingPair, PairAtTime, Touch};
use crate::math::{EPSILON, Vec2, max, min};

/// A search that takes more steps than this reports a hit where it stands.
const MOST_STEPS: u32 = 1 << 20;
/// Pieces that overlap by less than they can move in this turn are sampled this often for an exit.
const EXIT_STEP: f64 = 1.0 / 256.0;
/// Over this gap any separating face will do as the axis, though it may not be the nearest feature.
const WELL_APART: f64 = 1024.0 * EPSILON;
/// Pieces that are no deeper than this in each other have parted.
const PARTED: f64 = -EPSILON / 8.0;

/// What a search from one time found.
pub(super) enum Advancement {
    /// They do not meet.
    Clear,
    /// They overlap at the time that the search began.
    Inside,
    /// They touch, and going on makes them overlap or cross by the second time.
    Impact(Touch, f64),
    /// They are still closing as the move ends, flush.
    Flush(Touch),
}

/// Where two pieces are nearest.
enum ClosestPoints {
    Face(Axis),
    /// Along this direction toward the first piece, between any kind of features.
    Along(Vec2),
}

/// The signed distances that a search aims at. A pair that begins a little sunk may sink only a share
/// of what is left of [`EPSILON`], so that no number of moves adds up to an overlap.
struct DistanceThresholds {
    /// Where pieces come to rest, and by how much they may miss it.
    rest: f64,
    tolerance: f64,
    /// Below this they have hit.
    hit: f64,
    /// Where a vertex that is at rest is followed to.
    probe: f64,
}

impl DistanceThresholds {
    #[inline]
    fn new(start: f64, is_thin: bool, rounding: f64) -> Self {
        // A point that rested exactly on a segment would forget which side it came from.
        let rest = min(start, if is_thin && start > rounding { EPSILON / 2.0 } else { 0.0 });
        let (surface, least) = (min(rest, 0.0), 16.0 * rounding);
        let room = max(surface + EPSILON, least);
        let tolerance = max(if rest > 0.0 { rest } else { room } / 32.0, rounding);
        Self { rest, tolerance, hit: surface - room / 4.0, probe: surface - room / 2.0 }
    }

    /// The longest step in which no vertex can pass the level that it is aimed at.
    #[inline(always)]
    fn safe_step(&self, heights: &Heights) -> f64 {
        // The reciprocal of the positive root of `room = fall * step + curvature * step^2 / 2`.
        let rate = |height: f64, fall: f64, curvature: f64| {
            let aim = if height > self.rest + self.tolerance { self.rest } else { self.probe };
            let room = max(height - aim, 1e-100);
            let sum = (fall * fall + 2.0 * curvature * room).sqrt() + fall.abs();
            let (above, below) = if fall >= 0.0 { (sum, 2.0 * room) } else { (curvature, sum) };
            above / below
        };
        1.0 / heights.greatest(rate)
    }
}

impl MovingPair<'_> {
    /// Follows the pieces from `from` until they first meet.
    pub fn approach(&self, from: f64) -> Advancement {
        dispatch!(crate::simd::level(), _simd => self.advance(from))
    }

    #[inline(always)]
    fn advance(&self, from: f64) -> Advancement {
        let mut now = self.at(from);
        let is_thin = self.is_thin();
        let (mut distance, mut nearest) = self.nearest(&now, is_thin);
        if distance < -EPSILON - self.rounding {
            return Advancement::Inside;
        }
        let thresholds = DistanceThresholds::new(distance, is_thin, self.rounding);
        let (mut axis, mut step) = self.best_axis(&now, &nearest, &thresholds);
        // The last time at which they had not sunk, and for a thin pair the last axis with a side.
        let (mut landing, mut side) = (now, None);
        for _ in 0..MOST_STEPS {
            if now.time >= self.until {
                let end = if is_thin { &landing } else { &now };
                let (touch, closing) = self.touch(&axis, end);
                let is_touching = distance <= max(thresholds.rest, 0.0) + thresholds.tolerance;
                let is_flush = now.time == 1.0 && is_touching && closing > EPSILON;
                return if is_flush { Advancement::Flush(touch) } else { Advancement::Clear };
            }
            if is_thin && distance > self.rounding {
                side = Some(axis);
            }
            let is_last = step >= self.until - now.time;
            if is_last && self.until < 1.0 && !is_thin {
                return Advancement::Clear;
            }
            let next = max(now.time + step, now.time.next_up());
            now = self.at(if is_last { self.until } else { min(next, self.until) });
            let heights = self.heights(&axis, &now);
            let (height, is_exact) = heights.distance();
            if is_last && !is_thin && height > EPSILON {
                return Advancement::Clear;
            }
            // While the same face is nearest, there is no need to look for another.
            if is_exact {
                (distance, step) = (height, thresholds.safe_step(&heights));
            } else {
                (distance, nearest) = self.nearest(&now, is_thin);
                if let (Some(side), ClosestPoints::Along(normal)) = (&side, &nearest)
                    && self.normal(side, &now).dot(*normal) < -0.9
                    && distance.abs() <= EPSILON
                {
                    return Advancement::Impact(self.touch(side, &landing).0, now.time);
                }
                (axis, step) = self.best_axis(&now, &nearest, &thresholds);
            }
            if distance < thresholds.hit {
                break;
            } else if distance >= thresholds.rest - thresholds.tolerance {
                landing = now;
            }
        }
        Advancement::Impact(self.touch(&axis, &landing).0, now.time)
    }

    /// The signed distance and where it is measured. Pieces that are well apart get a lower bound.
    #[inline(always)]
    fn nearest(&self, now: &PairAtTime, is_thin: bool) -> (f64, ClosestPoints) {
        if !is_thin && let Some(face) = self.best_face(now) {
            let (height, is_exact) = self.heights(&face, now).distance();
            if is_exact || height > WELL_APART + 16.0 * self.rounding {
                return (height, ClosestPoints::Face(face));
            }
        }
        let (distance, normal) = self.separation(now);
        (distance, ClosestPoints::Along(normal))
    }

    /// The axis that allows the longest step, and that step.
    #[inline(always)]
    fn best_axis(
        &self,
        now: &PairAtTime,
        nearest: &ClosestPoints,
        thresholds: &DistanceThresholds,
    ) -> (Axis, f64) {
        match *nearest {
            ClosestPoints::Face(axis) => (axis, thresholds.safe_step(&self.heights(&axis, now))),
            ClosestPoints::Along(normal) => self.best_axis_along(now, normal, thresholds),
        }
    }

    /// Of two flush faces, only the one that holds the pressed end of the other can tell that they part.
    #[inline(never)]
    fn best_axis_along(
        &self,
        now: &PairAtTime,
        normal: Vec2,
        thresholds: &DistanceThresholds,
    ) -> (Axis, f64) {
        let with_step = |axis: Axis| (axis, thresholds.safe_step(&self.heights(&axis, now)));
        let [first, second] = self.axes(now, normal);
        if first.is_on_face() != second.is_on_face() {
            return with_step(if first.is_on_face() { first } else { second });
        }
        let (first, second) = (with_step(first), with_step(second));
        if first.1 > second.1 { first } else { second }
    }

    /// The first time after `from` at which the pieces do not overlap, if there is one.
    ///
    /// It steps by the depth over a bound on the speed, and then closes in on the root by bisection.
    pub fn departure(&self, from: f64) -> Option<f64> {
        let distance_at = |time: f64| self.separation(&self.at(time)).0;
        let speed = self.most_speed();
        let least_step = EXIT_STEP / max(self.most_turn(), 1.0);
        let (mut inside, mut outside, mut distance) = (from, from, distance_at(from));
        while distance < PARTED {
            if outside >= self.until {
                return None;
            }
            inside = outside;
            outside = min(inside + max(-distance / speed, least_step), self.until);
            distance = distance_at(outside);
        }
        while (outside - inside) * speed > EPSILON / 4.0 {
            let middle = (inside + outside) * 0.5;
            if middle <= inside || middle >= outside {
                break;
            }
            *(if distance_at(middle) < PARTED { &mut inside } else { &mut outside }) = middle;
        }
        Some(outside)
    }
}
