//! Depenetration: the minimum translation vector (MTV) that takes a mover out of many pieces at once.
//!
//! Each overlapping pair rules out the translations inside its Minkowski difference. The answer is
//! the nearest point outside the union of those, so it is the nearest point of one boundary or an
//! intersection of two. Pairs are added lazily, when a candidate translation lands in them.

mod boundaries;
mod center_path;
mod nearest_free;
mod piece_pair;
mod ray_march;

use smallvec::SmallVec;

use super::convex_contact::convex_contact;
use super::convex_overlap::convex_overlap;
use super::convex_results::Separation;
use super::first_hit::{CastOptions, first_hit};
use super::internal_edges::is_buried;
use super::obstacles::{Filtered, Mover, Obstacles};
use super::separation::separation_within;
use super::{NOISE, SLOP};
use crate::math::{EPSILON, Vec2};
use crate::shape::Piece;
use boundaries::Boundaries;
use center_path::CenterPath;
pub(crate) use nearest_free::nearest_free;
use piece_pair::PiecePair;

struct DepenetrationSolver<'p, 'a> {
    mover: &'p Mover<'a>,
    position: Vec2,
    obstacles: &'p dyn Obstacles<'a>,
    walls: Option<Walls<'p, 'a>>,
    limit: f64,
}

/// What a push may not cross on its way.
struct Walls<'p, 'a> {
    /// The bodies that the mover does not overlap.
    bodies: &'p dyn Obstacles<'a>,
    center_path: CenterPath<'p, 'a>,
}

/// The minimum translation vector (MTV) out of the obstacles, and a point in the overlap.
pub(super) fn minimum_translation<'a>(
    mover: &Mover<'a>,
    position: Vec2,
    obstacles: &dyn Obstacles<'a>,
) -> Option<(Vec2, Vec2)> {
    let problem =
        DepenetrationSolver { mover, position, obstacles, walls: None, limit: f64::INFINITY };
    let point = match problem.deepest(Vec2::ZERO) {
        Some((pair, _)) => convex_contact(&pair.part, &pair.obstacle).map(|found| found.point),
        None => None,
    };
    Some((problem.solve()?, point.unwrap_or(position + mover.bounds.center())))
}

/// The shortest push, no longer than `limit`, out of the bodies that the mover is in and through
/// no other. Its centre enters no obstacle on the way, measured from `former_center` if a change of its
/// shape or angle moved it from there. One-way pieces do not count.
pub(crate) fn depenetrate<'a>(
    mover: &Mover<'a>,
    position: Vec2,
    former_center: Option<Vec2>,
    obstacles: &dyn Obstacles<'a>,
    limit: f64,
) -> Option<Vec2> {
    let obstacles = &Filtered(obstacles, |_, piece: &Piece| piece.one_way.is_none());
    let is_on_seam = is_buried(mover, position, obstacles);
    let mut entered = SmallVec::<[u32; 8]>::new();
    mover.visit_pairs((position, Vec2::ZERO), 0.0, obstacles, |part, body, piece| {
        let is_in = is_on_seam || convex_overlap(&part.translated(position), &piece.convex);
        if is_in && !entered.contains(&body) {
            entered.push(body);
        }
        1.0
    });
    let bodies = &Filtered(obstacles, |body, _: &Piece| !entered.contains(&body));
    let center_path = CenterPath::new(position + mover.bounds.center(), former_center, obstacles);
    let walls = Some(Walls { bodies, center_path });
    DepenetrationSolver { mover, position, obstacles, walls, limit: limit + NOISE }.solve()
}

impl<'a> DepenetrationSolver<'_, 'a> {
    fn solve(&self) -> Option<Vec2> {
        let first = self.deepest(Vec2::ZERO).map(|(_, found)| found);
        if let Some(found) = first {
            // No way out of them all is shorter than the way out of the deepest.
            let push = found.normal * -found.distance;
            if -found.distance > self.limit {
                return None;
            } else if self.is_free(push) && self.can_reach(push) {
                return Some(push);
            }
        }
        let mut boundaries = Boundaries::new(self.limit);
        let mut candidate = Vec2::ZERO;
        loop {
            let blockers = self.blockers_at(candidate);
            if blockers.is_empty() {
                match self.wall_in_way(candidate) {
                    None if self.keeps_center_clear(candidate) => return Some(candidate),
                    None => {}
                    Some(stop) => self.touching(stop).iter().for_each(|pair| boundaries.add(pair)),
                }
            }
            blockers.iter().for_each(|pair| boundaries.add(pair));
            if boundaries.is_full() {
                return self.march(first.map_or(Vec2::UP, |found| found.normal));
            }
            candidate = boundaries.take_nearest()?;
        }
    }

    /// Visits the pairs no further apart than `within`, after `push`.
    fn visit_near(
        &self,
        push: Vec2,
        within: f64,
        mut visit: impl FnMut(PiecePair<'a>, Separation),
    ) {
        let at = self.position + push;
        self.mover.visit_pairs((at, Vec2::ZERO), 0.0, self.obstacles, |part, _, piece| {
            if let Some(found) = separation_within(&part.translated(at), &piece.convex, within) {
                visit(
                    PiecePair { part: part.translated(self.position), obstacle: piece.convex },
                    found,
                );
            }
            1.0
        });
    }

    fn deepest(&self, push: Vec2) -> Option<(PiecePair<'a>, Separation)> {
        let key =
            |pair: &PiecePair, found: &Separation| (found.distance, found.normal.y, sort_key(pair));
        let mut deepest: Option<(PiecePair, Separation)> = None;
        self.visit_near(push, -SLOP, |pair, found| {
            if deepest.as_ref().is_none_or(|(other, how)| key(&pair, &found) < key(other, how)) {
                deepest = Some((pair, found));
            }
        });
        deepest
    }

    fn touching(&self, push: Vec2) -> SmallVec<[PiecePair<'a>; 4]> {
        let mut pairs = SmallVec::<[PiecePair; 4]>::new();
        self.visit_near(push, EPSILON, |pair, _| pairs.push(pair));
        pairs.sort_by(|a, b| {
            sort_key(a).partial_cmp(&sort_key(b)).unwrap_or(std::cmp::Ordering::Equal)
        });
        pairs
    }

    /// Pairs that rule out `push`; none if the mover is free there.
    fn blockers_at(&self, push: Vec2) -> SmallVec<[PiecePair<'a>; 4]> {
        match self.deepest(push) {
            Some((pair, _)) => smallvec::smallvec![pair],
            None if is_buried(self.mover, self.position + push, self.obstacles) => {
                self.touching(push)
            }
            None => SmallVec::new(),
        }
    }

    fn is_free(&self, push: Vec2) -> bool {
        self.blockers_at(push).is_empty()
    }

    fn can_reach(&self, push: Vec2) -> bool {
        self.wall_in_way(push).is_none() && self.keeps_center_clear(push)
    }

    fn keeps_center_clear(&self, push: Vec2) -> bool {
        self.walls.as_ref().is_none_or(|walls| walls.center_path.is_clear(push))
    }

    /// How much of `push` is made before a wall stops it, if one does.
    fn wall_in_way(&self, push: Vec2) -> Option<Vec2> {
        let landing = first_hit(
            self.mover,
            (self.position, push),
            self.walls.as_ref()?.bodies,
            CastOptions::MOVE,
        )?;
        let stop = push * landing.hit.fraction;
        ((stop - push).dot(landing.hit.normal) > SLOP).then_some(stop)
    }
}

/// An order for pairs that does not depend on the order in which they were found.
fn sort_key(pair: &PiecePair) -> [f64; 6] {
    let (obstacle, part) = (pair.obstacle.bounds(), pair.part.bounds().min);
    [obstacle.min.y, obstacle.min.x, obstacle.max.y, obstacle.max.x, part.y, part.x]
}
