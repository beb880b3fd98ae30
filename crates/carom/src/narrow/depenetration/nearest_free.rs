//! The exact shortest translation out of any number of pieces, by branch and bound.
//!
//! Intersecting every boundary with every other suits only a few pieces. So the translations are
//! split as in a quadtree, until few pieces matter in each square. Squares are taken nearest first,
//! and the search ends at one that is further than the best translation so far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::DepenetrationSolver;
use super::boundaries::{Boundaries, BoundaryBudget};
use crate::math::{Aabb, EPSILON, STOP, SweptAabb, Vec2, max, min};
use crate::narrow::obstacles::{Mover, Obstacles};
use crate::narrow::tolerances::{NOISE, SEARCH_MARGIN};
use crate::shape::Piece;

/// A square that needs more than this is split.
const FEW: BoundaryBudget = BoundaryBudget { pairs: 10, curves: 96 };

/// The shortest translation, no longer than `limit`, after which the mover overlaps no piece.
pub(crate) fn nearest_free<'a>(
    mover: &Mover<'a>,
    position: Vec2,
    pieces: &[Piece<'a>],
    mut limit: f64,
) -> Option<Vec2> {
    let whole = Aabb::at(Vec2::ZERO).inflated(limit + NOISE);
    let mut squares = vec![(whole, PieceSubset(pieces.iter().collect()))];
    // Distances are not negative, so their bits are in the same order as they are.
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    let mut best = None;
    while let Some(Reverse((distance, at))) = queue.pop()
        && f64::from_bits(distance) <= limit + NOISE
    {
        let (square, obstacles) = std::mem::take(&mut squares[at]);
        let solver = DepenetrationSolver {
            mover,
            position,
            obstacles: &obstacles,
            walls: None,
            limit: limit + NOISE,
        };
        let distance = f64::from_bits(distance);
        // Splitting does not help where many boundaries cross at one point.
        let is_tiny = square.size().longer_side() < max(distance * 1e-6, 64.0 * EPSILON);
        match solver.search(&square, if is_tiny { BoundaryBudget::UNLIMITED } else { FEW }) {
            SquareResult::Free(push) => {
                let key = |push: Vec2| (push.length(), push.y, push.x);
                best = best.filter(|&best| key(best) <= key(push)).or(Some(push));
                limit = min(limit, push.length());
            }
            SquareResult::Blocked => {}
            SquareResult::Undecided { least } => {
                for corner in square.corners() {
                    let quarter = Aabb::spanning(corner, square.center());
                    let distance = max(least, quarter.nearest_point(Vec2::ZERO).length());
                    let covered = Aabb {
                        min: mover.bounds.min + quarter.min,
                        max: mover.bounds.max + quarter.max,
                    };
                    queue.push(Reverse((distance.to_bits(), squares.len())));
                    squares.push((quarter, obstacles.meeting(&covered.translated(position))));
                }
            }
        }
    }
    best
}

/// What is known of one square of translations.
enum SquareResult {
    /// The shortest free one.
    Free(Vec2),
    Blocked,
    /// None that is shorter than `least` is free.
    Undecided {
        least: f64,
    },
}

impl DepenetrationSolver<'_, '_> {
    fn search(&self, square: &Aabb, budget: BoundaryBudget) -> SquareResult {
        let mut boundaries = Boundaries::in_region(square, self.limit, budget);
        while let Some(candidate) = boundaries.take_nearest() {
            let blockers = self.blockers_at(candidate);
            if blockers.is_empty() {
                return SquareResult::Free(candidate);
            }
            blockers.iter().for_each(|pair| boundaries.add(pair));
            if boundaries.is_full() {
                return SquareResult::Undecided { least: candidate.length() };
            }
        }
        SquareResult::Blocked
    }
}

/// The pieces that matter in one square.
#[derive(Default)]
struct PieceSubset<'p, 'a>(Vec<&'p Piece<'a>>);

impl PieceSubset<'_, '_> {
    fn meeting(&self, region: &Aabb) -> Self {
        let region = region.inflated(64.0 * SEARCH_MARGIN);
        Self(self.0.iter().copied().filter(|piece| piece.convex.bounds().meets(&region)).collect())
    }
}

impl<'a> Obstacles<'a> for PieceSubset<'_, 'a> {
    fn visit(&self, swept_aabb: &SweptAabb, visit: &mut dyn FnMut(u32, &Piece<'a>) -> f64) {
        let region = swept_aabb.bounds();
        for piece in self.0.iter().filter(|piece| piece.convex.bounds().meets(&region)) {
            if visit(0, piece) == STOP {
                return;
            }
        }
    }
}
