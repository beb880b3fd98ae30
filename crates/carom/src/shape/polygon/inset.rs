//! Inward polygon offsetting, by the edge events of a straight skeleton.
//!
//! Each edge moves inward and is dropped when its length reaches zero. An offset that would split the
//! polygon is refused.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bvh::PartBvh;
use super::decompose;
use super::hull::{distance_to_segment, edges, rounding_of};
use crate::math::{self, Aabb, STOP, SweptAabb, Vec2};

/// An edge's line as it moves inward, in a ring of those that still have a length.
#[derive(Clone, Copy)]
struct MovingEdge {
    along: Vec2,
    /// Where its first corner is at depth `since`.
    corner: Vec2,
    since: f64,
    previous: usize,
    next: usize,
}

struct Wavefront {
    sides: Vec<MovingEdge>,
}

impl Wavefront {
    /// How far the first corner of a side moves for each unit of depth.
    fn speed(&self, side: usize) -> Vec2 {
        let (a, b) = (self.sides[self.sides[side].previous].along, self.sides[side].along);
        let sum = a + b;
        sum.perp() * (2.0 / sum.dot(sum))
    }

    fn corner(&self, side: usize, depth: f64) -> Vec2 {
        let MovingEdge { corner, since, .. } = self.sides[side];
        if depth == since { corner } else { corner + self.speed(side) * (depth - since) }
    }

    /// The depth, from `now` on, at which a side has no length left.
    fn end_of(&self, side: usize, now: f64) -> f64 {
        let MovingEdge { along, next, .. } = self.sides[side];
        let length = (self.corner(next, now) - self.corner(side, now)).dot(along);
        let loss = (self.speed(side) - self.speed(next)).dot(along);
        // Where opposite sides have met, the corner between them has no finite speed.
        if !loss.is_finite() {
            let neighbour =
                if self.speed(side).x.is_finite() { next } else { self.sides[side].previous };
            let other = self.corner(self.sides[neighbour].next, now) - self.corner(neighbour, now);
            return if length <= other.length() { now } else { f64::INFINITY };
        }
        if loss > 0.0 { now + math::max(length, 0.0) / loss } else { f64::INFINITY }
    }
}

/// The inner outline. `None` if nothing is left, or more than one piece.
pub(super) fn inset(points: &[Vec2], depth: f64) -> Option<Vec<Vec2>> {
    let mut ring = decompose::corners(points);
    if area(&ring) < 0.0 {
        ring.reverse();
    }
    let count = ring.len();
    let sides = edges(&ring).enumerate().map(|(index, (corner, end))| {
        let (previous, next) = ((index + count - 1) % count, (index + 1) % count);
        Some(MovingEdge { along: (end - corner).normalized()?, corner, since: 0.0, previous, next })
    });
    let mut front = Wavefront { sides: sides.collect::<Option<_>>()? };
    let mut ends: Vec<_> = (0..count).map(|side| front.end_of(side, 0.0).to_bits()).collect();
    let mut queue: BinaryHeap<_> = ends.iter().copied().zip(0..).map(Reverse).collect();
    let (mut left, mut first) = (count, 0);
    while let Some(Reverse((end, side))) = queue.pop() {
        let now = f64::from_bits(end);
        if left < 3 || now >= depth {
            break;
        }
        if std::mem::replace(&mut ends[side], u64::MAX) != end {
            continue;
        }
        let MovingEdge { previous, next, .. } = front.sides[side];
        let kept = if front.speed(next).x.is_finite() { next } else { side };
        let corner = front.corner(kept, now);
        front.sides[next] = MovingEdge { corner, since: now, previous, ..front.sides[next] };
        front.sides[previous].next = next;
        (left, first) = (left - 1, if first == side { next } else { first });
        for neighbour in [previous, next] {
            ends[neighbour] = front.end_of(neighbour, now).to_bits();
            queue.push(Reverse((ends[neighbour], neighbour)));
        }
    }
    let survivors = std::iter::successors(Some(first), |&side| Some(front.sides[side].next));
    let shrunk: Vec<_> = survivors.take(left).map(|side| front.corner(side, depth)).collect();
    (left >= 3 && keeps_clear(&shrunk, &ring, depth)).then_some(shrunk)
}

/// Whether every corner is `depth` from `ring`. If not, sides have passed through each other.
fn keeps_clear(corners: &[Vec2], ring: &[Vec2], depth: f64) -> bool {
    let tree = PartBvh::new(edges(ring).map(|(a, b)| Aabb::spanning(a, b)));
    let least = depth * (1.0 - 1e-6) - rounding_of(ring);
    corners.iter().all(|&corner| {
        let is_near = |edge: usize| {
            distance_to_segment(corner, ring[edge], ring[(edge + 1) % ring.len()]) < least
        };
        let around = SweptAabb::still(Aabb::at(corner).inflated(depth));
        tree.search(&around, |edge| if is_near(edge) { STOP } else { 1.0 }) != STOP
    })
}

/// Twice the area: positive for a ring that runs clockwise on the screen.
fn area(ring: &[Vec2]) -> f64 {
    edges(ring).map(|(a, b)| (a - ring[0]).cross(b - ring[0])).sum()
}
