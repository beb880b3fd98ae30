//! Depth-first BVH traversal for one AABB query.

use fearless_simd::{Level, Simd, dispatch};

use super::node::{Node, WIDTH, offsets};
use super::tree::{Bvh, MAX_LEVELS};
use crate::math::{Aabb, Vec2};

/// A fixed-capacity stack with nearly branchless pushes.
struct Stack<const CAPACITY: usize> {
    items: [u32; CAPACITY],
    len: usize,
}

impl<const CAPACITY: usize> Stack<CAPACITY> {
    #[inline]
    fn new() -> Self {
        Self { items: [0; CAPACITY], len: 0 }
    }

    #[inline]
    fn has_room_for_a_node(&self) -> bool {
        self.len + WIDTH + 2 <= CAPACITY
    }

    /// A loop over the set bits would mispredict its exit, so this pushes two at a time and
    /// advances the length only for those that are set.
    #[inline]
    fn push_children(&mut self, node: &Node, mut lanes: u32) {
        loop {
            for _ in 0..2 {
                self.items[self.len % CAPACITY] =
                    node.children[lanes.trailing_zeros() as usize % WIDTH];
                self.len += usize::from(lanes != 0);
                lanes &= lanes.wrapping_sub(1);
            }
            if lanes == 0 {
                return;
            }
        }
    }

    #[inline]
    fn pop(&mut self) -> u32 {
        self.len -= 1;
        self.items[self.len % CAPACITY]
    }
}

/// The query in `f32`, converted again only when a node has a different origin.
struct LocalQuery<'a> {
    region: &'a Aabb,
    origin: Vec2,
    offsets: [f32; 4],
}

impl LocalQuery<'_> {
    #[inline(always)]
    fn lanes_of<S: Simd>(&mut self, simd: S, node: &Node) -> u32 {
        if node.origin != self.origin {
            self.convert(node.origin);
        }
        node.overlapping_lanes(simd, self.offsets)
    }

    #[cold]
    #[inline]
    fn convert(&mut self, origin: Vec2) {
        (self.origin, self.offsets) = (origin, offsets(self.region, origin));
    }
}

impl Bvh {
    /// Passes batches of the ids that may meet `region` to `take`, until it returns false. Returns
    /// whether the query ran to its end.
    pub fn query_aabb(
        &self,
        level: Level,
        region: &Aabb,
        take: &mut dyn FnMut(&[u32]) -> bool,
    ) -> bool {
        dispatch!(level, simd => self.query_aabb_with(simd, region, take))
    }

    #[inline(always)]
    fn query_aabb_with<S: Simd>(
        &self,
        simd: S,
        region: &Aabb,
        take: &mut dyn FnMut(&[u32]) -> bool,
    ) -> bool {
        let root = self.node(self.root);
        let mut query =
            LocalQuery { region, origin: root.origin, offsets: offsets(region, root.origin) };
        let mut branches = Stack::<{ MAX_LEVELS * WIDTH }>::new();
        let (mut leaves, mut ids) = (Stack::<32>::new(), Stack::<32>::new());
        if root.height == 0 {
            (leaves.items[0], leaves.len) = (self.root, 1);
        } else {
            (branches.items[0], branches.len) = (self.root, 1);
        }
        // Three loops that each do one thing are predicted better than one that does all.
        while branches.len + leaves.len > 0 {
            while branches.len > 0 && leaves.has_room_for_a_node() {
                let node = self.node(branches.pop());
                let lanes = query.lanes_of(simd, node);
                if node.height == 1 {
                    leaves.push_children(node, lanes);
                } else {
                    branches.push_children(node, lanes);
                }
            }
            while leaves.len > 0 && ids.has_room_for_a_node() {
                let leaf = self.node(leaves.pop());
                ids.push_children(leaf, query.lanes_of(simd, leaf));
            }
            if !take(&ids.items[..std::mem::take(&mut ids.len)]) {
                return false;
            }
        }
        true
    }
}
