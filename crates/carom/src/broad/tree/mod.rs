//! A balanced tree of bounds with sixteen children a node, for any layout and any mix of sizes.

mod build;
mod edit;
mod node;
mod ordered;
mod probe;
mod region;

pub(super) use build::Seedlings;
pub(super) use edit::{Editor, SpotCell};
use node::Node;
pub(super) use probe::Probe;

/// Every node but the root has at least this many children.
const MIN_CHILDREN: usize = 4;

/// More levels than 2^29 ids can fill, at [`MIN_CHILDREN`] a node.
const MAX_LEVELS: usize = 16;

/// Holds ids. Their exact bounds stay with the caller, in a slice by id.
#[derive(Clone, Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    root: u32,
    vacant: Vec<u32>,
    /// Counts moves, to spread the upkeep over them.
    moves: u32,
    reinsertions: u32,
}

impl Tree {
    #[inline(always)]
    fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    #[inline(always)]
    fn node_mut(&mut self, index: u32) -> &mut Node {
        &mut self.nodes[index as usize]
    }
}
