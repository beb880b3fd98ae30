//! Finds what meets each of many regions, a level at a time and almost without branches.

use fearless_simd::{Level, Simd, dispatch};

use super::Tree;
use super::node::{WIDTH, offsets};
use crate::broad::simd::scratch;
use crate::math::Aabb;

/// The lanes of a node that an id's bounds meet.
#[derive(Clone, Copy, Default)]
struct Lead {
    id: u32,
    node: u32,
    lanes: u32,
}

/// Scratch space for [`Probe::run`].
#[derive(Default)]
pub(in crate::broad) struct Probe {
    leads: Vec<Lead>,
    /// Each id, with a node to test it against or, in the end, with an id of the tree.
    meetings: Vec<[u32; 2]>,
}

impl Probe {
    /// How many ids to run at once, for the scratch space to stay in the nearest cache.
    pub const BATCH: usize = 256;

    /// Each of `ids`, with each id of the tree that it may meet.
    pub fn run(&mut self, level: Level, tree: &Tree, ids: &[u32], bounds: &[Aabb]) -> &[[u32; 2]] {
        let mut len = ids.len();
        for (meeting, &id) in scratch(&mut self.meetings, len).iter_mut().zip(ids) {
            *meeting = [id, tree.root];
        }
        dispatch!(level, simd => for _ in 0..=tree.node(tree.root).height {
            len = self.step_down(simd, tree, bounds, len);
        });
        &self.meetings[..len]
    }

    #[inline(always)]
    fn step_down<S: Simd>(&mut self, simd: S, tree: &Tree, bounds: &[Aabb], len: usize) -> usize {
        let (nodes, leads) = (&tree.nodes[..], scratch(&mut self.leads, len));
        let (mut open, mut total) = (0, 0);
        for &[id, index] in &self.meetings[..len] {
            let node = &nodes[index as usize];
            let lanes = node.meeting(simd, offsets(&bounds[id as usize], node.origin));
            leads[open] = Lead { id, node: index, lanes };
            open += usize::from(lanes != 0);
            total += lanes.count_ones() as usize;
        }

        // Each round takes one lane from every lead, and keeps the leads that have more.
        let mut meetings = scratch(&mut self.meetings, total).iter_mut();
        while open > 0 {
            for (at, meeting) in (0..std::mem::take(&mut open)).zip(&mut meetings) {
                let Lead { id, node, lanes } = leads[at];
                let lane = lanes.trailing_zeros() as usize % WIDTH;
                *meeting = [id, nodes[node as usize].children[lane]];
                let lanes = lanes & (lanes - 1);
                leads[open] = Lead { id, node, lanes };
                open += usize::from(lanes != 0);
            }
        }
        total
    }
}
