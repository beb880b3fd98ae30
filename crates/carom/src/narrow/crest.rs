//! Finds the crest of an obstacle: the point where its steep side ends and a walker could stand.
//!
//! On one convex piece that is a support point. A union of pieces adds only concave corners to the
//! outline, so its crest is the first crest of a piece that no higher piece touches.

use super::flush_hit::FlushHit;
use super::hit::{Hit, HitKey};
use super::minkowski::Hull;
use super::obstacles::{Mover, Obstacles};
use super::separation::separation_within;
use crate::math::{EPSILON, Vec2, max};
use crate::shape::{Cell, Convex};

/// A tread narrower than this is a seam in the side of the obstacle.
const MIN_TREAD: f64 = 256.0 * EPSILON;
/// How many pieces the side of one obstacle may be made of.
const MAX_PIECES: usize = 64;

/// How a walker comes to an obstacle. `up` and `forward` are perpendicular unit vectors.
#[derive(Clone, Copy)]
pub(crate) struct ApproachFrame {
    pub up: Vec2,
    pub forward: Vec2,
    /// The least `normal · up` of a floor.
    pub floor_cosine: f64,
}

/// The top of an obstacle's steep side.
#[derive(Clone, Copy)]
pub(crate) struct Crest {
    /// The crest, with the normal of the floor that begins there, or else `up`.
    pub top: Hit<u32>,
    /// Whether a flat floor begins there. A spike and a round pebble have none.
    pub has_tread: bool,
}

impl ApproachFrame {
    /// The crest above a hit, unless it is more than `max_rise` higher than the hit's point.
    pub fn crest_above(
        &self,
        contact: &FlushHit,
        obstacles: &dyn Obstacles,
        max_rise: f64,
    ) -> Option<Crest> {
        let rise = |crest: &Crest| (crest.top.point - contact.hit.point).dot(self.up);
        let mut crest = self.crest_of(&contact.obstacle, contact.hit.body, contact.hit.cell);
        for _ in 0..MAX_PIECES {
            if rise(&crest) > max_rise {
                return None;
            }
            let next = self.highest_neighbour(&crest, obstacles).unwrap_or(crest);
            if rise(&next) <= rise(&crest) + EPSILON {
                let is_level = rise(&next) >= rise(&crest) - EPSILON;
                let top = Hit { point: crest.top.point, ..next.top };
                return Some(if is_level && !crest.has_tread {
                    Crest { top, ..next }
                } else {
                    crest
                });
            }
            crest = next;
        }
        None
    }

    /// The highest crest of the two-way pieces that touch `crest`. Of level ones, a tread wins.
    fn highest_neighbour(&self, crest: &Crest, obstacles: &dyn Obstacles) -> Option<Crest> {
        let point = crest.top.point;
        let key = |other: &Crest| {
            let Hit { point: at, normal, body, cell, .. } = other.top;
            let rise = (at - point).dot(self.up);
            let rise = if rise.abs() <= EPSILON { 0.0 } else { rise };
            (
                -rise,
                !other.has_tread,
                HitKey::new(0.0, normal, body, cell, &Convex::point(at).bounds()),
            )
        };
        let mut highest: Option<Crest> = None;
        Mover::point().visit_pairs((point, Vec2::ZERO), MIN_TREAD, obstacles, |_, body, piece| {
            if piece.one_way.is_none()
                && separation_within(&Convex::point(point), &piece.convex, MIN_TREAD).is_some()
            {
                let other = self.crest_of(&piece.convex, body, piece.cell);
                if highest.is_none_or(|highest| key(&other) < key(&highest)) {
                    highest = Some(other);
                }
            }
            1.0
        });
        highest
    }

    fn crest_of(&self, convex: &Convex, body: u32, cell: Option<Cell>) -> Crest {
        let Self { up, forward, floor_cosine } = *self;
        let mut buffer = Default::default();
        let Hull { vertices, pose, radius } = Hull::of(convex, &mut buffer);
        let sine = max(1.0 - floor_cosine * floor_cosine, 0.0).sqrt();
        let steepest = pose.rotation.inverse().apply(up * floor_cosine - forward * sine);
        let reach = |index: usize| (vertices[index].point - vertices[0].point).dot(steepest);
        let index = (1..vertices.len())
            .fold(0, |best, index| if reach(index) > reach(best) { index } else { best });
        // Vertices run clockwise, and each has the normal of the edge that follows it.
        let edge = if up.cross(forward) > 0.0 { index } else { index + vertices.len() - 1 };
        let next = pose.rotation.apply(vertices[edge % vertices.len()].normal);
        let has_tread = next.dot(up) >= floor_cosine;
        // A rounded edge belongs to the ledge, as far as the next face or its own summit.
        let end_of_arc = if has_tread && next.dot(forward) < 0.0 { next } else { up };
        let point = pose.apply(vertices[index].point) + end_of_arc * radius;
        let normal = if has_tread { next } else { up }.without_negative_zero();
        let top = Hit { fraction: 0.0, normal, point, started_inside: false, body, cell };
        Crest { top, has_tread }
    }
}
