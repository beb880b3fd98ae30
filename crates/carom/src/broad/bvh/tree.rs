//! The storage of a BVH.

use super::node::Node;

/// Every node but the root has at least this many children.
pub(super) const MIN_CHILDREN: usize = 4;

/// More levels than 2^29 ids can fill, at [`MIN_CHILDREN`] a node.
pub(super) const MAX_LEVELS: usize = 16;

/// A BVH of ids. Their exact AABBs stay with the caller, in a slice indexed by id.
#[derive(Clone, Default)]
pub(in crate::broad) struct Bvh {
    pub(super) nodes: Vec<Node>,
    pub(super) root: u32,
    pub(super) vacant: Vec<u32>,
    /// Counts down to the next forced reinsertion.
    pub(super) moves: u32,
    pub(super) reinsertions: u32,
}

impl Bvh {
    #[inline]
    pub(super) fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    #[inline]
    pub(super) fn node_mut(&mut self, index: u32) -> &mut Node {
        &mut self.nodes[index as usize]
    }
}
