//! Finds what meets one region.

use fearless_simd::{Level, Simd, dispatch};

use super::node::{Node, WIDTH, offsets};
use super::{MAX_LEVELS, Tree};
use crate::math::{Aabb, Vec2};

/// A list in a fixed array, whose pushes seldom branch.
struct Pile<const ROOM: usize> {
    items: [u32; ROOM],
    len: usize,
}

impl<const ROOM: usize> Pile<ROOM> {
    #[inline(always)]
    fn new() -> Self {
        Self { items: [0; ROOM], len: 0 }
    }

    #[inline(always)]
    fn has_room_for_a_node(&self) -> bool {
        self.len + WIDTH + 2 <= ROOM
    }

    /// A loop for each bit would mispredict its end, so this takes two at a time, and writes
    /// past the end what it does not keep.
    #[inline(always)]
    fn push_children(&mut self, node: &Node, mut lanes: u32) {
        loop {
            for _ in 0..2 {
                self.items[self.len % ROOM] =
                    node.children[lanes.trailing_zeros() as usize % WIDTH];
                self.len += usize::from(lanes != 0);
                lanes &= lanes.wrapping_sub(1);
            }
            if lanes == 0 {
                return;
            }
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> u32 {
        self.len -= 1;
        self.items[self.len % ROOM]
    }
}

/// A region, converted again only when a node has another origin than the last.
struct Window<'a> {
    region: &'a Aabb,
    origin: Vec2,
    offsets: [f32; 4],
}

impl Window<'_> {
    #[inline(always)]
    fn lanes_of<S: Simd>(&mut self, simd: S, node: &Node) -> u32 {
        if node.origin != self.origin {
            self.convert(node.origin);
        }
        node.meeting(simd, self.offsets)
    }

    #[cold]
    #[inline(always)]
    fn convert(&mut self, origin: Vec2) {
        (self.origin, self.offsets) = (origin, offsets(self.region, origin));
    }
}

impl Tree {
    /// Offers, a batch at a time, the ids that may meet `region`, while `take` returns true.
    /// Returns whether it always did.
    pub fn search(
        &self,
        level: Level,
        region: &Aabb,
        take: &mut dyn FnMut(&[u32]) -> bool,
    ) -> bool {
        dispatch!(level, simd => self.search_with(simd, region, take))
    }

    #[inline(always)]
    fn search_with<S: Simd>(
        &self,
        simd: S,
        region: &Aabb,
        take: &mut dyn FnMut(&[u32]) -> bool,
    ) -> bool {
        let root = self.node(self.root);
        let mut window =
            Window { region, origin: root.origin, offsets: offsets(region, root.origin) };
        let mut branches = Pile::<{ MAX_LEVELS * WIDTH }>::new();
        let (mut leaves, mut ids) = (Pile::<32>::new(), Pile::<32>::new());
        if root.height == 0 {
            (leaves.items[0], leaves.len) = (self.root, 1);
        } else {
            (branches.items[0], branches.len) = (self.root, 1);
        }
        // Three loops that each do one thing are predicted better than one that does all.
        while branches.len + leaves.len > 0 {
            while branches.len > 0 && leaves.has_room_for_a_node() {
                let node = self.node(branches.pop());
                let lanes = window.lanes_of(simd, node);
                if node.height == 1 {
                    leaves.push_children(node, lanes);
                } else {
                    branches.push_children(node, lanes);
                }
            }
            while leaves.len > 0 && ids.has_room_for_a_node() {
                let leaf = self.node(leaves.pop());
                ids.push_children(leaf, window.lanes_of(simd, leaf));
            }
            if !take(&ids.items[..std::mem::take(&mut ids.len)]) {
                return false;
            }
        }
        true
    }
}
