//! Searches that go to the nearest child first, and leave out what lies beyond the best so far.

use fearless_simd::{Level, dispatch, f32x16, prelude::*, u32x16};

use super::node::{Node, WIDTH, lane_of, offsets, ranked};
use super::{MAX_LEVELS, Tree};
use crate::math::{Aabb, SweptAabb, Vec2};

/// More than the relative error of a few `f32` operations.
const ROUNDING: f32 = 1.0 / (1 << 20) as f32;
/// The rank of a lane that is missed or done.
const NEVER: u32 = u32::MAX;

/// What a search means by "how far". It may say too little, but never too much.
trait Gauge {
    /// The box that distances are taken from.
    fn start(&self) -> &Aabb;
    /// Ranks the lanes, given the [`padded`] start.
    fn ranks<S: Simd>(&self, simd: S, node: &Node, start: [f32; 4]) -> u32x16<S>;
    /// A reach in the unit of the ranks.
    fn cost(reach: f64) -> f32;
}

/// Offsets widened by more than rounding can have taken from them or from a lane beside them.
#[inline(always)]
fn padded(start: &Aabb, origin: Vec2) -> [f32; 4] {
    const OUTWARD: [f32; 4] = [-1.0, -1.0, 1.0, 1.0];
    let mut sides = offsets(start, origin);
    for (side, outward) in sides.iter_mut().zip(OUTWARD) {
        *side += outward * (side.abs() * ROUNDING + 1e-15);
    }
    sides
}

struct Along<'a> {
    start: &'a Aabb,
    /// One over the move on each axis, kept finite.
    pace: [f32; 2],
    /// The side by which the move enters a box, on each axis.
    entry: [usize; 2],
}

impl<'a> Along<'a> {
    #[inline(always)]
    fn new(SweptAabb { start, delta }: &'a SweptAabb) -> Self {
        let pace = [delta.x, delta.y].map(|step| (1.0 / step as f32).clamp(-1e20, 1e20));
        let entry = [0, 1].map(|axis| axis + 2 * usize::from(pace[axis] < 0.0));
        Self { start, pace, entry }
    }

    #[inline(always)]
    fn span<S: Simd>(&self, simd: S, node: &Node, start: [f32; 4], axis: usize) -> [f32x16<S>; 2] {
        let (entry, exit, pace) =
            (self.entry[axis] % 4, (self.entry[axis] ^ 2) % 4, self.pace[axis]);
        [
            (node.side(simd, entry) - start[exit]) * (pace * (1.0 - 2.0 * ROUNDING)),
            (node.side(simd, exit) - start[entry]) * pace,
        ]
    }
}

impl Gauge for Along<'_> {
    #[inline(always)]
    fn start(&self) -> &Aabb {
        self.start
    }

    #[inline(always)]
    fn ranks<S: Simd>(&self, simd: S, node: &Node, start: [f32; 4]) -> u32x16<S> {
        let [first_x, last_x] = self.span(simd, node, start, 0);
        let [first_y, last_y] = self.span(simd, node, start, 1);
        let first = first_x.max(first_y).max(0.0);
        first.simd_le(last_x.min(last_y)).select(ranked(simd, first), u32x16::splat(simd, NEVER))
    }

    #[inline(always)]
    fn cost(reach: f64) -> f32 {
        reach as f32
    }
}

struct Around(Aabb);

impl Gauge for Around {
    #[inline(always)]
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
    #[inline(always)]
    fn cost(reach: f64) -> f32 {
        ((reach * reach) as f32).clamp(f32::MIN_POSITIVE, 1e38)
    }
}

impl Tree {
    /// Offers the ids that the swept AABB may meet within `reach`. Returns the last reach.
    pub fn cast(
        &self,
        level: Level,
        swept_aabb: &SweptAabb,
        reach: f64,
        visit: &mut dyn FnMut(u32) -> f64,
    ) -> f64 {
        dispatch!(level, simd => self.descend(simd, &Along::new(swept_aabb), reach, visit))
    }

    /// Offers the ids that may be within `reach` of `point`. Returns the last reach.
    pub fn approach(
        &self,
        level: Level,
        point: Vec2,
        reach: f64,
        visit: &mut dyn FnMut(u32) -> f64,
    ) -> f64 {
        dispatch!(level, simd => self.descend(simd, &Around(Aabb::at(point)), reach, visit))
    }

    #[inline(always)]
    fn descend<S: Simd, G: Gauge>(
        &self,
        simd: S,
        gauge: &G,
        mut reach: f64,
        visit: &mut dyn FnMut(u32) -> f64,
    ) -> f64 {
        let last_rank = |reach: f64| G::cost(reach).abs().to_bits() | (WIDTH as u32 - 1);
        let mut limit = last_rank(reach);
        let mut node = self.node(self.root);
        let (mut origin, mut start) = (node.origin, padded(gauge.start(), node.origin));
        // The nodes on the way down that have lanes left, and those lanes' ranks.
        let (mut waiting, mut depth) = ([node; MAX_LEVELS], 0);
        let mut waiting_ranks = [[0; WIDTH]; MAX_LEVELS];
        let mut ranks = gauge.ranks(simd, node, start);
        loop {
            let mut open = ranks.simd_le(limit).to_bitmask();
            while open == 0 {
                if depth == 0 {
                    return reach;
                }
                depth -= 1;
                node = waiting[depth % MAX_LEVELS];
                ranks = u32x16::load_array_ref(simd, &waiting_ranks[depth % MAX_LEVELS]);
                open = ranks.simd_le(limit).to_bitmask();
            }
            let nearest = ranks.reduce_min();
            let child = node.children[lane_of(nearest)];
            ranks = ranks.simd_eq(nearest).select(u32x16::splat(simd, NEVER), ranks);
            if node.height == 0 {
                reach = visit(child);
                if reach < 0.0 {
                    return reach;
                }
                limit = last_rank(reach);
                continue;
            }
            waiting[depth % MAX_LEVELS] = node;
            ranks.store_array(&mut waiting_ranks[depth % MAX_LEVELS]);
            depth += usize::from(open & (open - 1) != 0);
            node = self.node(child);
            if node.origin != origin {
                (origin, start) = (node.origin, padded(gauge.start(), node.origin));
            }
            ranks = gauge.ranks(simd, node, start);
        }
    }
}
