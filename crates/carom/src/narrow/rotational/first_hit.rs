//! The first hit of a turning shape among many pieces.
//!
//! Conservative advancement gives the time and the point. A very short linear sweep there, along the
//! velocity of that point, then applies the rules that linear sweeps have for internal edges and
//! one-way pieces, so that those are written once.

use super::advancement::Advancement;
use super::candidates::{MovingShape, slices, visit_pairs};
use super::pair::{MovingPair, Touch};
use crate::math::{Aabb, EPSILON, Pose, Trajectory, Vec2};
use crate::narrow::{CastOptions, Filtered, Hit, HitKey, Mover, Obstacles, first_hit};
use crate::shape::{Piece, Placed};

/// The length of the linear sweep at a hit, and how near the point a piece must be to take part.
const PROBE: f64 = 4096.0 * EPSILON;

/// Sweeps `mover` against obstacles that go along `obstacle_path` as one rigid body. The answer does
/// not depend on the order in which they are offered. A hit that starts inside has no useful normal.
pub(crate) fn first_turning_hit<'a>(
    mover: &MovingShape<'a>,
    (obstacles, obstacle_path): (&dyn Obstacles<'a>, &Trajectory),
    options: CastOptions,
) -> Option<Hit<u32>> {
    if !options.skips_overlapped {
        let still = (mover.shape.pose.position, Vec2::ZERO);
        let found = first_hit(&Mover::new(&mover.shape), still, obstacles, options);
        if let Some(found) = found.filter(|found| found.hit.started_inside) {
            return Some(found.hit);
        }
    }
    let search = RotationalSearch { mover, obstacles, obstacle_path, options };
    slices(&mover.path, obstacle_path).find_map(|slice| search.first_in(slice))
}

/// The first hit of `mover` on one shape that stays still.
#[inline]
pub(crate) fn sweep_turning(mover: &MovingShape, other: &Placed) -> Option<Hit<u32>> {
    if let (Some(part), Some(obstacle)) = (mover.about_pivot().as_convex(), other.as_convex()) {
        let (first, second) = ((&part, &mover.path), (&obstacle, &Trajectory::STILL));
        match MovingPair::with(first, second, (0.0, 1.0), |pair| pair.approach(pair.from))? {
            Advancement::Clear => return None,
            Advancement::Impact(touch, _) | Advancement::Flush(touch) => {
                return Some(hit_at(&touch));
            }
            Advancement::Inside => {}
        }
    }
    first_turning_hit(mover, (other, &Trajectory::STILL), CastOptions::QUERY)
}

#[inline]
fn hit_at(touch: &Touch) -> Hit<u32> {
    let Touch { time: fraction, normal, point } = *touch;
    Hit { fraction, normal, point, started_inside: false, body: 0, cell: None }
}

struct RotationalSearch<'s, 'a> {
    mover: &'s MovingShape<'a>,
    obstacles: &'s dyn Obstacles<'a>,
    obstacle_path: &'s Trajectory,
    options: CastOptions,
}

impl<'a> RotationalSearch<'_, 'a> {
    fn first_in(&self, slice: (f64, f64)) -> Option<Hit<u32>> {
        let mut best: Option<(HitKey, Hit<u32>)> = None;
        let obstacles = (self.obstacles, self.obstacle_path);
        visit_pairs(self.mover, obstacles, slice, |pair, _, body, piece| {
            if let Some(hit) =
                self.first_on(pair, body, piece).filter(|hit| hit.fraction <= slice.1)
            {
                let key =
                    HitKey::new(hit.fraction, hit.normal, body, hit.cell, &piece.convex.bounds());
                if best.is_none_or(|(rival, _)| key < rival) {
                    best = Some((key, hit));
                }
            }
            best.map_or(slice.1, |(_, hit)| hit.fraction)
        });
        let (_, hit) = best?;
        Some(self.probe(&hit, self.obstacles).unwrap_or(hit))
    }

    /// The first hit that counts on one piece. What the mover is inside of, it passes through.
    fn first_on(&self, pair: &MovingPair, body: u32, piece: &Piece<'a>) -> Option<Hit<u32>> {
        let mut from = pair.from;
        loop {
            let (touch, inside_at) = match pair.approach(from) {
                Advancement::Clear => return None,
                Advancement::Inside => (None, from),
                Advancement::Impact(touch, inside_at) => (Some(touch), inside_at),
                Advancement::Flush(touch) => (Some(touch), 1.0),
            };
            let hit = touch.map(|touch| Hit { body, cell: piece.cell, ..hit_at(&touch) });
            let is_one_way = self.options.honours_one_way && piece.one_way.is_some();
            let one_way = Filtered(self.obstacles, |_, piece: &Piece| piece.one_way.is_some());
            if hit.is_some_and(|hit| !is_one_way || self.probe(&hit, &one_way).is_some()) {
                return hit;
            }
            from = pair.departure(inside_at).filter(|&time| time > from && time < pair.until)?;
        }
    }

    /// `hit` as a linear sweep of its point would name it, if that finds it too.
    fn probe(&self, hit: &Hit<u32>, obstacles: &dyn Obstacles<'a>) -> Option<Hit<u32>> {
        let (path, time) = (self.obstacle_path, hit.fraction);
        let velocity =
            self.mover.path.velocity_at(hit.point, time) - path.velocity_at(hit.point, time);
        let heading = velocity.normalized().filter(|heading| heading.dot(hit.normal) < -0.01);
        // The obstacles are offered where they were at time 0.
        let (turned, mover) = (path.rotation_at(time), self.mover.at(time));
        let mover = mover.with_pose(path.start_of(&mover.pose, time));
        let point = path.start_of(&Pose::at(hit.point), time).position;
        let delta = turned.inverse().apply(heading.unwrap_or(-hit.normal)) * PROBE;
        let region = Aabb::at(point).inflated(PROBE);
        let near = Filtered(obstacles, |_, piece: &Piece| piece.convex.bounds().meets(&region));
        let options = CastOptions { skips_overlapped: true, ..self.options };
        let found =
            first_hit(&Mover::new(&mover), (mover.pose.position, delta), &near, options)?.hit;
        // Another part of the mover may rest on a large piece somewhere else.
        let is_here = (found.point - point).dot(found.normal).abs() <= 8.0 * EPSILON;
        let normal = turned.apply(found.normal).without_negative_zero();
        let is_pressed = normal.dot(hit.normal) > 0.999 || normal.dot(velocity) < 0.0;
        (is_here && is_pressed).then_some(Hit {
            normal,
            body: found.body,
            cell: found.cell,
            ..*hit
        })
    }
}
