//! Breadth-first BVH traversal for a batch of AABB queries. All queries descend one level at a
//! time, which leaves almost no branches to mispredict.

use fearless_simd::{Level, Simd, dispatch};

use super::node::{WIDTH, offsets};
use super::tree::Bvh;
use crate::broad::simd::scratch;
use crate::math::Aabb;

/// The children of a node that one query's AABB meets.
#[derive(Clone, Copy, Default)]
struct ChildMask {
    id: u32,
    node: u32,
    lanes: u32,
}

/// Scratch space for [`BatchQuery::run`].
#[derive(Default)]
pub(in crate::broad) struct BatchQuery {
    masks: Vec<ChildMask>,
    /// Each query's id with a node to test next or, after the last level, with an id in the BVH.
    frontier: Vec<[u32; 2]>,
}

impl BatchQuery {
    /// A batch size whose scratch space fits the L1 cache.
    pub const BATCH: usize = 256;

    /// Each of `ids`, paired with each id in the BVH that it may meet.
    pub fn run(&mut self, level: Level, bvh: &Bvh, ids: &[u32], bounds: &[Aabb]) -> &[[u32; 2]] {
        let mut len = ids.len();
        for (next, &id) in scratch(&mut self.frontier, len).iter_mut().zip(ids) {
            *next = [id, bvh.root];
        }
        dispatch!(level, simd => for _ in 0..=bvh.node(bvh.root).height {
            len = self.step_down(simd, bvh, bounds, len);
        });
        &self.frontier[..len]
    }

    #[inline(always)]
    fn step_down<S: Simd>(&mut self, simd: S, bvh: &Bvh, bounds: &[Aabb], len: usize) -> usize {
        let (nodes, masks) = (&bvh.nodes[..], scratch(&mut self.masks, len));
        let (mut open, mut total) = (0, 0);
        for &[id, index] in &self.frontier[..len] {
            let node = &nodes[index as usize];
            let lanes = node.overlapping_lanes(simd, offsets(&bounds[id as usize], node.origin));
            masks[open] = ChildMask { id, node: index, lanes };
            open += usize::from(lanes != 0);
            total += lanes.count_ones() as usize;
        }

        // Each round takes one set bit from every mask, and keeps the masks that have more.
        let mut frontier = scratch(&mut self.frontier, total).iter_mut();
        while open > 0 {
            for (at, next) in (0..std::mem::take(&mut open)).zip(&mut frontier) {
                let ChildMask { id, node, lanes } = masks[at];
                let lane = lanes.trailing_zeros() as usize % WIDTH;
                *next = [id, nodes[node as usize].children[lane]];
                let lanes = lanes & (lanes - 1);
                masks[open] = ChildMask { id, node, lanes };
                open += usize::from(lanes != 0);
            }
        }
        total
    }
}
