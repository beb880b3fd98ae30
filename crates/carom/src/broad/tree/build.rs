//! Builds a whole tree at once, by halving along the longer axis.

use super::Tree;
use super::node::{Node, Spot, WIDTH};
use crate::math::{Aabb, Vec2};

/// Leaves start with room to take in a neighbour's body without splitting.
const LEAF_FILL: usize = 14;

#[derive(Clone, Copy)]
struct Seedling {
    center: Vec2,
    id: u32,
}

/// Scratch space for [`Tree::rebuild`].
#[derive(Default)]
pub(in crate::broad) struct Seedlings(Vec<Seedling>);

fn capacity(height: u8) -> usize {
    LEAF_FILL.saturating_mul(WIDTH.saturating_pow(height.into()))
}

impl Tree {
    pub fn rebuild(&mut self, ids: &[u32], bounds: &[Aabb], Seedlings(all): &mut Seedlings) {
        all.clear();
        all.extend(ids.iter().map(|&id| Seedling { center: bounds[id as usize].center(), id }));
        self.nodes.clear();
        self.vacant.clear();
        self.nodes.reserve_exact(ids.len() / (LEAF_FILL - 2) + 2);
        let height = (0..).take_while(|&height| capacity(height) < ids.len()).count() as u8;
        self.root = self.grow(all, height, bounds);
    }

    fn grow(&mut self, seedlings: &mut [Seedling], height: u8, bounds: &[Aabb]) -> u32 {
        let (mut children, mut len) = ([(0, Aabb::EMPTY); WIDTH], 0);
        let mut adopt = |child, bounds| {
            children[len] = (child, bounds);
            len += 1;
        };
        if height == 0 {
            seedlings.iter().for_each(|seedling| adopt(seedling.id, bounds[seedling.id as usize]));
        } else {
            divide(seedlings, seedlings.len().div_ceil(capacity(height - 1)), &mut |part| {
                let child = self.grow(part, height - 1, bounds);
                adopt(child, self.node(child).bounds);
            });
        }

        let children = &children[..len];
        let all = children.iter().fold(Aabb::EMPTY, |all, (_, bounds)| all.union(bounds));
        let (index, mut node) = (self.nodes.len() as u32, Node::new(height, all));
        for (child, bounds) in children {
            let lane = node.push(*child, bounds);
            if height > 0 {
                self.node_mut(*child).parent = Spot::new(index, lane);
            }
        }
        self.nodes.push(node);
        index
    }
}

/// Cuts the seedlings into compact parts of equal numbers.
fn divide(seedlings: &mut [Seedling], parts: usize, take: &mut dyn FnMut(&mut [Seedling])) {
    if parts <= 1 {
        return take(seedlings);
    }
    let spread = Aabb::around(seedlings.iter().map(|seedling| seedling.center)).size();
    let cut = (seedlings.len() as u64 * (parts / 2) as u64 / parts as u64) as usize;
    let is_wide = spread.x > spread.y;
    let place = |seedling: &Seedling| if is_wide { seedling.center.x } else { seedling.center.y };
    seedlings.select_nth_unstable_by(cut, |a, b| place(a).total_cmp(&place(b)));
    let (low, high) = seedlings.split_at_mut(cut);
    divide(low, parts / 2, take);
    divide(high, parts - parts / 2, take);
}
