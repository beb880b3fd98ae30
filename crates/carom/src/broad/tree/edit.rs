//! Keeps a tree good while its bodies come, go and move, at a small cost for each change.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};

use super::node::{Node, Spot, WIDTH, origin_for};
use super::{MIN_CHILDREN, Tree};
use crate::math::Aabb;

/// A leaf that has seen a change reaches this part of its size past its bodies, so that most
/// moves stay inside it.
const LEEWAY: f64 = 1.0 / 24.0;
/// One move in so many finds its body a leaf afresh, so that no leaf stays loose for ever.
/// It is prime, so as not to fall in step with a round number of bodies.
const MOVES_PER_REINSERTION: u32 = 127;
/// For so many reinsertions on one level there is one on the level above, which keeps that tidy.
const REINSERTIONS_PER_LEVEL: u32 = 8;

/// Where an id is in its tree. A search that builds the tree sets it through a shared reference.
#[derive(Default)]
pub(in crate::broad) struct SpotCell(AtomicU32);

impl SpotCell {
    #[inline(always)]
    fn get(&self) -> Spot {
        Spot(self.0.load(Relaxed))
    }

    #[inline(always)]
    fn set(&self, spot: Spot) {
        self.0.store(spot.0, Relaxed);
    }
}

impl Clone for SpotCell {
    fn clone(&self) -> Self {
        Self(AtomicU32::new(self.get().0))
    }
}

impl Tree {
    #[cold]
    fn make_room(&mut self) {
        self.nodes.reserve_exact(self.nodes.len() * 3 / 5 + 8);
        self.vacant.reserve(self.nodes.capacity());
    }

    /// Notes where each id of a newly built tree is, which an [`Editor`] needs.
    pub fn note_spots(&self, spots: &[SpotCell]) {
        for (index, leaf) in (0..).zip(&self.nodes).filter(|(_, node)| node.height == 0) {
            for (lane, &id) in leaf.children().iter().enumerate() {
                spots[id as usize].set(Spot::new(index, lane));
            }
        }
    }
}

/// A tree with the tables, by id, that editing it needs.
pub(in crate::broad) struct Editor<'a> {
    pub tree: &'a mut Tree,
    pub bounds: &'a [Aabb],
    pub spots: &'a [SpotCell],
    pub level: Level,
}

impl Editor<'_> {
    pub fn insert(&mut self, id: u32) {
        self.attach(id, 0);
    }

    pub fn remove(&mut self, id: u32) {
        self.detach(self.spots[id as usize].get());
    }

    /// Follows a change of the id's bounds.
    #[inline]
    pub fn update(&mut self, id: u32) {
        let (spot, bounds) = (self.spots[id as usize].get(), &self.bounds[id as usize]);
        self.tree.moves = self.tree.moves.checked_sub(1).unwrap_or(MOVES_PER_REINSERTION - 1);
        let due = self.tree.moves == 0;
        let leaf = self.tree.node_mut(spot.node());
        if leaf.bounds.encloses(bounds) & !due {
            leaf.write(spot.lane(), bounds);
        } else {
            self.reinsert(id);
        }
    }

    #[inline(never)]
    fn reinsert(&mut self, id: u32) {
        // Moves leave nodes less full than they are built. Growing now spares a later frame.
        if self.tree.vacant.capacity() == 0 {
            self.tree.make_room();
        }
        self.remove(id);
        self.insert(id);

        self.tree.reinsertions = self.tree.reinsertions.wrapping_add(1);
        let (mut turn, mut index) = (self.tree.reinsertions, self.spots[id as usize].get().node());
        while turn.is_multiple_of(REINSERTIONS_PER_LEVEL) && index != self.tree.root {
            let Node { parent, height, .. } = *self.tree.node(index);
            // A root with one child left would give way to it, and leave this node no place.
            if parent.node() == self.tree.root
                || self.tree.node(parent.node()).children().len() <= MIN_CHILDREN
            {
                return;
            }
            self.detach(parent);
            self.attach(index, height + 1);
            (turn, index) = (turn / REINSERTIONS_PER_LEVEL, self.tree.node(index).parent.node());
        }
    }

    /// The bounds of a child of a node at `height`.
    #[cfg_attr(not(carom_small), inline(always))]
    fn bounds_of(&self, child: u32, height: u8) -> Aabb {
        if height == 0 { self.bounds[child as usize] } else { self.tree.node(child).bounds }
    }

    fn note(&mut self, child: u32, height: u8, spot: Spot) {
        if height == 0 {
            self.spots[child as usize].set(spot);
        } else {
            self.tree.node_mut(child).parent = spot;
        }
    }

    /// Gives `child` to the node at `height` that it suits best.
    fn attach(&mut self, child: u32, height: u8) {
        let (tree, bounds) = (&*self.tree, self.bounds_of(child, height));
        let mut index = tree.root;
        dispatch!(self.level, simd => while tree.node(index).height > height {
            let node = tree.node(index);
            index = node.children[node.best_lane(simd, &bounds)];
        });
        self.adopt(index, child);
    }

    fn adopt(&mut self, index: u32, child: u32) {
        let height = self.tree.node(index).height;
        let bounds = self.bounds_of(child, height);
        let node = self.tree.node_mut(index);
        if node.children().len() == WIDTH {
            return self.split(index, child);
        }
        let (lane, enclosed) = (node.push(child, &bounds), node.bounds.encloses(&bounds));
        self.note(child, height, Spot::new(index, lane));
        if !enclosed {
            self.refit(index);
        }
    }

    fn detach(&mut self, spot: Spot) {
        let (index, is_root) = (spot.node(), spot.node() == self.tree.root);
        let node = self.tree.node_mut(index);
        node.swap_remove(spot.lane());
        let Node { children, len, height, parent, .. } = *node;
        let children = &children[..usize::from(len)];
        if let Some(&moved) = children.get(spot.lane()) {
            self.note(moved, height, spot);
        }
        if is_root && height > 0 && len == 1 {
            self.tree.root = children[0];
            self.tree.vacant.push(index);
        } else if !is_root && children.len() < MIN_CHILDREN {
            self.detach(parent);
            self.tree.vacant.push(index);
            children.iter().for_each(|&orphan| self.attach(orphan, height));
        } else {
            self.refit(index);
        }
    }

    /// Fits the bounds of a node, and of its ancestors, to their children.
    fn refit(&mut self, mut index: u32) {
        loop {
            let node = self.tree.node(index);
            let (height, parent) = (node.height, node.parent);
            let fitted = self.fitted(node.children(), height);
            if fitted == node.bounds {
                return;
            }
            if origin_for(&fitted) == node.origin {
                self.tree.node_mut(index).bounds = fitted;
            } else {
                let Node { children, len, .. } = *node;
                self.fill(index, &children[..usize::from(len)]);
            }
            if index == self.tree.root {
                return;
            }
            index = parent.node();
            self.tree.node_mut(index).write(parent.lane(), &fitted);
        }
    }

    fn fitted(&self, children: &[u32], height: u8) -> Aabb {
        let each = children.iter().map(|&child| self.bounds_of(child, height));
        let tight = each.fold(Aabb::EMPTY, |all, bounds| all.union(&bounds));
        if height > 0 || children.is_empty() {
            return tight;
        }
        let leeway = tight.size() * LEEWAY;
        Aabb { min: tight.min - leeway, max: tight.max + leeway }
    }

    /// Makes these the node's only children.
    fn fill(&mut self, index: u32, children: &[u32]) {
        let Node { height, parent, .. } = *self.tree.node(index);
        let mut node = Node { parent, ..Node::new(height, self.fitted(children, height)) };
        for &child in children {
            let lane = node.push(child, &self.bounds_of(child, height));
            self.note(child, height, Spot::new(index, lane));
        }
        *self.tree.node_mut(index) = node;
    }

    fn new_node(&mut self, height: u8, children: &[u32]) -> u32 {
        if self.tree.vacant.is_empty() && self.tree.nodes.len() == self.tree.nodes.capacity() {
            self.tree.make_room();
        }
        let Tree { nodes, vacant, .. } = &mut *self.tree;
        let index = vacant.pop().unwrap_or_else(|| {
            nodes.push(Node::new(height, Aabb::EMPTY));
            nodes.len() as u32 - 1
        });
        self.tree.node_mut(index).height = height;
        self.fill(index, children);
        index
    }

    /// Shares the children of a full node, and one more, with a new sibling.
    fn split(&mut self, index: u32, extra: u32) {
        let Node { children, height, parent, .. } = *self.tree.node(index);
        let mut crowd: Crowd = std::array::from_fn(|lane| {
            let child = children.get(lane).copied().unwrap_or(extra);
            (child, self.bounds_of(child, height))
        });
        let cut = arrange(&mut crowd);
        let children = crowd.map(|(child, _)| child);
        self.fill(index, &children[..cut]);
        let sibling = self.new_node(height, &children[cut..]);
        if index == self.tree.root {
            self.tree.root = self.new_node(height + 1, &[index, sibling]);
        } else {
            let bounds = self.tree.node(index).bounds;
            self.tree.node_mut(parent.node()).write(parent.lane(), &bounds);
            self.refit(parent.node());
            self.adopt(parent.node(), sibling);
        }
    }
}

type Crowd = [(u32, Aabb); WIDTH + 1];

/// Sorts the crowd along the axis on which it parts best, and says where to cut it.
fn arrange(crowd: &mut Crowd) -> usize {
    let mut across = *crowd;
    across.sort_unstable_by(|a, b| a.1.center().x.total_cmp(&b.1.center().x));
    crowd.sort_unstable_by(|a, b| a.1.center().y.total_cmp(&b.1.center().y));
    let ((cost_across, cut_across), (cost, cut)) = (best_cut(&across), best_cut(crowd));
    if cost_across < cost {
        *crowd = across;
        return cut_across;
    }
    cut
}

/// The cut that leaves the two parts with the least girth, and that girth.
fn best_cut(crowd: &Crowd) -> (f64, usize) {
    const SMALLEST: usize = MIN_CHILDREN + 2;
    let girth = |part: &[(u32, Aabb)]| {
        let size = part.iter().fold(Aabb::EMPTY, |all, (_, bounds)| all.union(bounds)).size();
        size.x + size.y
    };
    (SMALLEST..=crowd.len() - SMALLEST)
        .map(|cut| (girth(&crowd[..cut]) + girth(&crowd[cut..]), cut))
        .fold((f64::INFINITY, SMALLEST), |best, next| if next.0 < best.0 { next } else { best })
}

#[cfg(test)]
impl Tree {
    /// Panics unless the tree is sound. Returns its ids.
    pub fn validate(&self, bounds: &[Aabb], spots: &[SpotCell]) -> Vec<u32> {
        let (mut ids, mut open, mut reached) = (Vec::new(), vec![self.root], 0);
        while let Some(index) = open.pop() {
            let node = self.node(index);
            reached += 1;
            assert!(index == self.root || node.children().len() >= MIN_CHILDREN);
            for (lane, &child) in node.children().iter().enumerate() {
                let (exact, spot) = if node.height == 0 {
                    ids.push(child);
                    (bounds[child as usize], spots[child as usize].get())
                } else {
                    open.push(child);
                    assert_eq!(self.node(child).height + 1, node.height);
                    (self.node(child).bounds, self.node(child).parent)
                };
                assert_eq!(spot, Spot::new(index, lane));
                assert!(node.bounds.encloses(&exact));
                let written = node.sides.map(|side| side[lane]);
                assert_eq!(written, super::node::offsets(&exact, node.origin));
            }
        }
        assert_eq!(reached + self.vacant.len(), self.nodes.len());
        ids
    }
}
