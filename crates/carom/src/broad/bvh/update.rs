//! Incremental BVH updates: insertion, removal and moves.
//!
//! A move that stays inside its leaf's enlarged ("fat") AABB only rewrites one lane. Any other is a
//! removal and an insertion. Periodic reinsertion keeps the tree tight without a rebuild.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};

use super::node::{LaneRef, Node, WIDTH, origin_for};
use super::tree::{Bvh, MIN_CHILDREN};
use crate::math::Aabb;

/// An updated leaf's AABB is enlarged by this fraction of its size, so that most moves stay in it.
const FAT_MARGIN: f64 = 1.0 / 24.0;
/// One move in this many is a reinsertion regardless, so that no leaf stays loose for ever. It is
/// prime, so that it does not resonate with a round number of bodies.
const MOVES_PER_REINSERTION: u32 = 127;
/// After this many reinsertions on one level, a node on the level above is reinserted.
const REINSERTIONS_PER_LEVEL: u32 = 8;

/// An id's leaf and lane. It is atomic because a query builds the BVH through a shared reference.
#[derive(Default)]
pub(in crate::broad) struct LeafRef(AtomicU32);

impl LeafRef {
    #[inline]
    fn get(&self) -> LaneRef {
        LaneRef(self.0.load(Relaxed))
    }

    #[inline]
    fn set(&self, lane_ref: LaneRef) {
        self.0.store(lane_ref.0, Relaxed);
    }
}

impl Clone for LeafRef {
    fn clone(&self) -> Self {
        Self(AtomicU32::new(self.get().0))
    }
}

impl Bvh {
    #[cold]
    fn reserve(&mut self) {
        self.nodes.reserve_exact(self.nodes.len() * 3 / 5 + 8);
        self.vacant.reserve(self.nodes.capacity());
    }

    /// Updates leave nodes less full than a build does. Reserving once spares a later frame.
    pub fn reserve_for_updates(&mut self) {
        if self.vacant.capacity() == 0 {
            self.reserve();
        }
    }

    /// Records the leaf of each id of a new BVH, which a [`BvhUpdater`] needs.
    pub fn record_leaves(&self, leaves: &[LeafRef]) {
        for (index, leaf) in (0..).zip(&self.nodes).filter(|(_, node)| node.height == 0) {
            for (lane, &id) in leaf.children().iter().enumerate() {
                leaves[id as usize].set(LaneRef::new(index, lane));
            }
        }
    }
}

/// A BVH with the tables, indexed by id, that updates need.
pub(in crate::broad) struct BvhUpdater<'a> {
    pub bvh: &'a mut Bvh,
    pub bounds: &'a [Aabb],
    pub leaves: &'a [LeafRef],
    pub level: Level,
}

impl BvhUpdater<'_> {
    pub fn insert(&mut self, id: u32) {
        self.attach(id, 0);
    }

    pub fn remove(&mut self, id: u32) {
        self.detach(self.leaves[id as usize].get());
    }

    /// Call after the id's AABB has changed.
    #[inline]
    pub fn update(&mut self, id: u32) {
        let (lane_ref, bounds) = (self.leaves[id as usize].get(), &self.bounds[id as usize]);
        self.bvh.moves = self.bvh.moves.checked_sub(1).unwrap_or(MOVES_PER_REINSERTION - 1);
        let due = self.bvh.moves == 0;
        let leaf = self.bvh.node_mut(lane_ref.node());
        if leaf.bounds.encloses(bounds) & !due {
            leaf.write(lane_ref.lane(), bounds);
        } else {
            self.reinsert(id);
        }
    }

    #[inline(never)]
    fn reinsert(&mut self, id: u32) {
        self.bvh.reserve_for_updates();
        self.remove(id);
        self.insert(id);

        self.bvh.reinsertions = self.bvh.reinsertions.wrapping_add(1);
        let (mut count, mut index) = (self.bvh.reinsertions, self.leaves[id as usize].get().node());
        while count.is_multiple_of(REINSERTIONS_PER_LEVEL) && index != self.bvh.root {
            let Node { parent, height, .. } = *self.bvh.node(index);
            // A root that is left with one child collapses, and this node would have no level to go
            // to.
            if parent.node() == self.bvh.root
                || self.bvh.node(parent.node()).children().len() <= MIN_CHILDREN
            {
                return;
            }
            self.detach(parent);
            self.attach(index, height + 1);
            (count, index) = (count / REINSERTIONS_PER_LEVEL, self.bvh.node(index).parent.node());
        }
    }

    /// The bounds of a child of a node at `height`.
    #[inline]
    fn bounds_of(&self, child: u32, height: u8) -> Aabb {
        if height == 0 { self.bounds[child as usize] } else { self.bvh.node(child).bounds }
    }

    fn set_parent(&mut self, child: u32, height: u8, lane_ref: LaneRef) {
        if height == 0 {
            self.leaves[child as usize].set(lane_ref);
        } else {
            self.bvh.node_mut(child).parent = lane_ref;
        }
    }

    /// Inserts `child` into the best node at `height`.
    fn attach(&mut self, child: u32, height: u8) {
        let (bvh, bounds) = (&*self.bvh, self.bounds_of(child, height));
        let mut index = bvh.root;
        dispatch!(self.level, simd => while bvh.node(index).height > height {
            let node = bvh.node(index);
            index = node.children[node.best_lane(simd, &bounds)];
        });
        self.add_child(index, child);
    }

    fn add_child(&mut self, index: u32, child: u32) {
        let height = self.bvh.node(index).height;
        let bounds = self.bounds_of(child, height);
        let node = self.bvh.node_mut(index);
        if node.children().len() == WIDTH {
            return self.split(index, child);
        }
        let (lane, enclosed) = (node.push(child, &bounds), node.bounds.encloses(&bounds));
        self.set_parent(child, height, LaneRef::new(index, lane));
        if !enclosed {
            self.refit(index);
        }
    }

    fn detach(&mut self, lane_ref: LaneRef) {
        let (index, is_root) = (lane_ref.node(), lane_ref.node() == self.bvh.root);
        let node = self.bvh.node_mut(index);
        node.swap_remove(lane_ref.lane());
        let Node { children, len, height, parent, .. } = *node;
        let children = &children[..usize::from(len)];
        if let Some(&moved) = children.get(lane_ref.lane()) {
            self.set_parent(moved, height, lane_ref);
        }
        if is_root && height > 0 && len == 1 {
            self.bvh.root = children[0];
            self.bvh.vacant.push(index);
        } else if !is_root && children.len() < MIN_CHILDREN {
            self.detach(parent);
            self.bvh.vacant.push(index);
            children.iter().for_each(|&orphan| self.attach(orphan, height));
        } else {
            self.refit(index);
        }
    }

    /// Fits the bounds of a node, and of its ancestors, to their children.
    fn refit(&mut self, mut index: u32) {
        loop {
            let node = self.bvh.node(index);
            let (height, parent) = (node.height, node.parent);
            let fitted = self.fitted(node.children(), height);
            if fitted == node.bounds {
                return;
            }
            if origin_for(&fitted) == node.origin {
                self.bvh.node_mut(index).bounds = fitted;
            } else {
                let Node { children, len, .. } = *node;
                self.fill(index, &children[..usize::from(len)]);
            }
            if index == self.bvh.root {
                return;
            }
            index = parent.node();
            self.bvh.node_mut(index).write(parent.lane(), &fitted);
        }
    }

    fn fitted(&self, children: &[u32], height: u8) -> Aabb {
        let each = children.iter().map(|&child| self.bounds_of(child, height));
        let tight = each.fold(Aabb::EMPTY, |all, bounds| all.union(&bounds));
        if height > 0 || children.is_empty() {
            return tight;
        }
        let margin = tight.size() * FAT_MARGIN;
        Aabb { min: tight.min - margin, max: tight.max + margin }
    }

    /// Makes these the node's only children.
    fn fill(&mut self, index: u32, children: &[u32]) {
        let Node { height, parent, .. } = *self.bvh.node(index);
        let mut node = Node { parent, ..Node::new(height, self.fitted(children, height)) };
        for &child in children {
            let lane = node.push(child, &self.bounds_of(child, height));
            self.set_parent(child, height, LaneRef::new(index, lane));
        }
        *self.bvh.node_mut(index) = node;
    }

    fn new_node(&mut self, height: u8, children: &[u32]) -> u32 {
        if self.bvh.vacant.is_empty() && self.bvh.nodes.len() == self.bvh.nodes.capacity() {
            self.bvh.reserve();
        }
        let Bvh { nodes, vacant, .. } = &mut *self.bvh;
        let index = vacant.pop().unwrap_or_else(|| {
            nodes.push(Node::new(height, Aabb::EMPTY));
            nodes.len() as u32 - 1
        });
        self.bvh.node_mut(index).height = height;
        self.fill(index, children);
        index
    }

    /// Splits a full node's children, and one more, between it and a new sibling.
    fn split(&mut self, index: u32, extra: u32) {
        let Node { children, height, parent, .. } = *self.bvh.node(index);
        let mut entries: Overflow = std::array::from_fn(|lane| {
            let child = children.get(lane).copied().unwrap_or(extra);
            (child, self.bounds_of(child, height))
        });
        let cut = choose_split(&mut entries);
        let children = entries.map(|(child, _)| child);
        self.fill(index, &children[..cut]);
        let sibling = self.new_node(height, &children[cut..]);
        if index == self.bvh.root {
            self.bvh.root = self.new_node(height + 1, &[index, sibling]);
        } else {
            let bounds = self.bvh.node(index).bounds;
            self.bvh.node_mut(parent.node()).write(parent.lane(), &bounds);
            self.refit(parent.node());
            self.add_child(parent.node(), sibling);
        }
    }
}

type Overflow = [(u32, Aabb); WIDTH + 1];

/// Sorts the entries along the better axis, and returns the index at which to split them.
fn choose_split(entries: &mut Overflow) -> usize {
    let mut across = *entries;
    across.sort_unstable_by(|a, b| a.1.center().x.total_cmp(&b.1.center().x));
    entries.sort_unstable_by(|a, b| a.1.center().y.total_cmp(&b.1.center().y));
    let ((cost_across, cut_across), (cost, cut)) = (best_split(&across), best_split(entries));
    if cost_across < cost {
        *entries = across;
        return cut_across;
    }
    cut
}

/// The split with the smallest sum of half-perimeters (the surface area heuristic), and that sum.
fn best_split(entries: &Overflow) -> (f64, usize) {
    const SMALLEST: usize = MIN_CHILDREN + 2;
    let half_perimeter = |part: &[(u32, Aabb)]| {
        let size = part.iter().fold(Aabb::EMPTY, |all, (_, bounds)| all.union(bounds)).size();
        size.x + size.y
    };
    (SMALLEST..=entries.len() - SMALLEST)
        .map(|cut| (half_perimeter(&entries[..cut]) + half_perimeter(&entries[cut..]), cut))
        .fold((f64::INFINITY, SMALLEST), |best, next| if next.0 < best.0 { next } else { best })
}

#[cfg(test)]
impl Bvh {
    /// Panics unless the tree is sound. Returns its ids.
    pub fn validate(&self, bounds: &[Aabb], leaves: &[LeafRef]) -> Vec<u32> {
        let (mut ids, mut open, mut reached) = (Vec::new(), vec![self.root], 0);
        while let Some(index) = open.pop() {
            let node = self.node(index);
            reached += 1;
            assert!(index == self.root || node.children().len() >= MIN_CHILDREN);
            for (lane, &child) in node.children().iter().enumerate() {
                let (exact, lane_ref) = if node.height == 0 {
                    ids.push(child);
                    (bounds[child as usize], leaves[child as usize].get())
                } else {
                    open.push(child);
                    assert_eq!(self.node(child).height + 1, node.height);
                    (self.node(child).bounds, self.node(child).parent)
                };
                assert_eq!(lane_ref, LaneRef::new(index, lane));
                assert!(node.bounds.encloses(&exact));
                let written = node.sides.map(|side| side[lane]);
                assert_eq!(written, super::node::offsets(&exact, node.origin));
            }
        }
        assert_eq!(reached + self.vacant.len(), self.nodes.len());
        ids
    }
}
