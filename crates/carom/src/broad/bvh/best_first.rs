//! Ordered BVH traversal for rays, swept AABBs and nearest queries: branch and bound, which visits
//! the nearest child first and prunes whatever lies beyond the best result so far.

use fearless_simd::{Level, dispatch, f32x16, prelude::*, u32x16};

use super::node::{Node, WIDTH, lane_of, offsets, ranked};
use super::tree::{Bvh, MAX_LEVELS};
use crate::math::{Aabb, SweptAabb, Vec2};

/// More than the relative error of a few `f32` operations.
const ROUNDING: f32 = 1.0 / (1 << 20) as f32;
/// The sort key of a lane that is missed or already visited.
const NEVER: u32 = u32::MAX;

/// A conservative lower bound on how far away each child is.
trait Metric {
    /// The box that distances are taken from.
    fn start(&self) -> &Aabb;
    /// The lanes' sort keys, given the [`padded`] start.
    fn ranks<S: Simd>(&self, simd: S, node: &Node, start: [f32; 4]) -> u32x16<S>;
    /// Converts the visitor's limit to the unit of the keys.
    fn cost(bound: f64) -> f32;
}

/// [`offsets`], widened by more than their rounding error and that of a nearby lane.
#[inline]
fn padded(start: &Aabb, origin: Vec2) -> [f32; 4] {
    const OUTWARD: [f32; 4] = [-1.0, -1.0, 1.0, 1.0];
    let mut sides = offsets(start, origin);
    for (side, outward) in sides.iter_mut().zip(OUTWARD) {
        *side += outward * (side.abs() * ROUNDING + 1e-15);
    }
    sides
}

/// The fraction at which a swept AABB enters a child, by the slab test.
struct EntryFraction<'a> {
    start: &'a Aabb,
    /// One over the move on each axis, kept finite.
    inverse_delta: [f32; 2],
    /// The side by which the move enters a box, on each axis.
    entry: [usize; 2],
}

impl<'a> EntryFraction<'a> {
    #[inline]
    fn new(SweptAabb { start, delta }: &'a SweptAabb) -> Self {
        let inverse_delta = [delta.x, delta.y].map(|step| (1.0 / step as f32).clamp(-1e20, 1e20));
        let entry = [0, 1].map(|axis| axis + 2 * usize::from(inverse_delta[axis] < 0.0));
        Self { start, inverse_delta, entry }
    }

    #[inline(always)]
    fn slab<S: Simd>(&self, simd: S, node: &Node, start: [f32; 4], axis: usize) -> [f32x16<S>; 2] {
        let (entry, exit, inverse_delta) =
            (self.entry[axis] % 4, (self.entry[axis] ^ 2) % 4, self.inverse_delta[axis]);
        [
            (node.side(simd, entry) - start[exit]) * (inverse_delta * (1.0 - 2.0 * ROUNDING)),
            (node.side(simd, exit) - start[entry]) * inverse_delta,
        ]
    }
}

impl Metric for EntryFraction<'_> {
    #[inline]
    fn start(&self) -> &Aabb {
        self.start
    }

    #[inline(always)]
    fn ranks<S: Simd>(&self, simd: S, node: &Node, start: [f32; 4]) -> u32x16<S> {
        let [first_x, last_x] = self.slab(simd, node, start, 0);
        let [first_y, last_y] = self.slab(simd, node, start, 1);
        let first = first_x.max(first_y).max(0.0);
        first.simd_le(last_x.min(last_y)).select(ranked(simd, first), u32x16::splat(simd, NEVER))
    }

    #[inline]
    fn cost(bound: f64) -> f32 {
        bound as f32
    }
}

/// The squared distance from a point.
struct SquaredDistance(Aabb);

impl Metric for SquaredDistance {
    #[inline]
    fn start(&self) -> &Aabb {
        &self.0
    }

    #[inline(always)]
    fn ranks<S: Simd>(
        &self,
        simd: S,
        node: &Node,
        [left, top, right, bottom]: [f32; 4],
    ) -> u32x16<S> {
        let across = (node.side(simd, 0) - right).max(-node.side(simd, 2) + left).max(0.0);
        let down = (node.side(simd, 1) - bottom).max(-node.side(simd, 3) + top).max(0.0);
        ranked(simd, (across * across + down * down) * (1.0 - 2.0 * ROUNDING))
    }

    /// Finite, so that unused lanes, which are infinitely far, stay out of reach.
    #[inline]
    fn cost(bound: f64) -> f32 {
        ((bound * bound) as f32).clamp(f32::MIN_POSITIVE, 1e38)
    }
}

impl Bvh {
    /// Visits the ids that the swept AABB may meet up to the fraction `bound`. The visitor returns
    /// a new limit, and so does this.
    pub fn cast(
        &self,
        level: Level,
        swept_aabb: &SweptAabb,
        bound: f64,
        visit: &mut dyn FnMut(u32) -> f64,
    ) -> f64 {
        dispatch!(level, simd => self.descend(simd, &EntryFraction::new(swept_aabb), bound, visit))
    }

    /// Visits the ids that may be within `bound` of `point`. The visitor returns a new limit, and
    /// so does this.
    pub fn query_nearest(
        &self,
        level: Level,
        point: Vec2,
        bound: f64,
        visit: &mut dyn FnMut(u32) -> f64,
    ) -> f64 {
        dispatch!(level, simd => self.descend(simd, &SquaredDistance(Aabb::at(point)), bound, visit))
    }

    #[inline(always)]
    fn descend<S: Simd, G: Metric>(
        &self,
        simd: S,
        metric: &G,
        mut bound: f64,
        visit: &mut dyn FnMut(u32) -> f64,
    ) -> f64 {
        let last_rank = |bound: f64| G::cost(bound).abs().to_bits() | (WIDTH as u32 - 1);
        let mut limit = last_rank(bound);
        let mut node = self.node(self.root);
        let (mut origin, mut start) = (node.origin, padded(metric.start(), node.origin));
        // The stack of ancestors that have unvisited lanes, and those lanes' keys.
        let (mut stack, mut depth) = ([node; MAX_LEVELS], 0);
        let mut stack_ranks = [[0; WIDTH]; MAX_LEVELS];
        let mut ranks = metric.ranks(simd, node, start);
        loop {
            let mut open = ranks.simd_le(limit).to_bitmask();
            while open == 0 {
                if depth == 0 {
                    return bound;
                }
                depth -= 1;
                node = stack[depth % MAX_LEVELS];
                ranks = u32x16::load_array_ref(simd, &stack_ranks[depth % MAX_LEVELS]);
                open = ranks.simd_le(limit).to_bitmask();
            }
            let nearest = ranks.reduce_min();
            let child = node.children[lane_of(nearest)];
            ranks = ranks.simd_eq(nearest).select(u32x16::splat(simd, NEVER), ranks);
            if node.height == 0 {
                bound = visit(child);
                if bound < 0.0 {
                    return bound;
                }
                limit = last_rank(bound);
                continue;
            }
            stack[depth % MAX_LEVELS] = node;
            ranks.store_array(&mut stack_ranks[depth % MAX_LEVELS]);
            depth += usize::from(open & (open - 1) != 0);
            node = self.node(child);
            if node.origin != origin {
                (origin, start) = (node.origin, padded(metric.start(), node.origin));
            }
            ranks = metric.ranks(simd, node, start);
        }
    }
}
