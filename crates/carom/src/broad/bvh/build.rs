//! Top-down BVH construction by median splits along the longer axis (Ericson, *Real-Time Collision
//! Detection*, section 6.2.1).

use super::node::{LaneRef, Node, WIDTH};
use super::tree::Bvh;
use crate::math::{Aabb, Vec2};

/// Leaves start with spare lanes, so that the first insertions do not split them.
const LEAF_FILL: usize = 14;

#[derive(Clone, Copy)]
struct BuildItem {
    center: Vec2,
    id: u32,
}

/// Scratch space for [`Bvh::rebuild`].
#[derive(Default)]
pub(in crate::broad) struct BuildScratch(Vec<BuildItem>);

fn capacity(height: u8) -> usize {
    LEAF_FILL.saturating_mul(WIDTH.saturating_pow(height.into()))
}

impl Bvh {
    pub fn rebuild(&mut self, ids: &[u32], bounds: &[Aabb], BuildScratch(all): &mut BuildScratch) {
        all.clear();
        all.extend(ids.iter().map(|&id| BuildItem { center: bounds[id as usize].center(), id }));
        self.nodes.clear();
        self.vacant.clear();
        self.nodes.reserve_exact(ids.len() / (LEAF_FILL - 2) + 2);
        let height = (0..).take_while(|&height| capacity(height) < ids.len()).count() as u8;
        self.root = self.build_node(all, height, bounds);
    }

    fn build_node(&mut self, items: &mut [BuildItem], height: u8, bounds: &[Aabb]) -> u32 {
        let (mut children, mut len) = ([(0, Aabb::EMPTY); WIDTH], 0);
        let mut add_child = |child, bounds| {
            children[len] = (child, bounds);
            len += 1;
        };
        if height == 0 {
            items.iter().for_each(|item| add_child(item.id, bounds[item.id as usize]));
        } else {
            partition(items, items.len().div_ceil(capacity(height - 1)), &mut |part| {
                let child = self.build_node(part, height - 1, bounds);
                add_child(child, self.node(child).bounds);
            });
        }

        let children = &children[..len];
        let all = children.iter().fold(Aabb::EMPTY, |all, (_, bounds)| all.union(bounds));
        let (index, mut node) = (self.nodes.len() as u32, Node::new(height, all));
        for (child, bounds) in children {
            let lane = node.push(*child, bounds);
            if height > 0 {
                self.node_mut(*child).parent = LaneRef::new(index, lane);
            }
        }
        self.nodes.push(node);
        index
    }
}

/// Partitions the items into `parts` compact sets of equal size.
fn partition(items: &mut [BuildItem], parts: usize, take: &mut dyn FnMut(&mut [BuildItem])) {
    if parts <= 1 {
        return take(items);
    }
    let spread = Aabb::around(items.iter().map(|item| item.center)).size();
    let cut = (items.len() as u64 * (parts / 2) as u64 / parts as u64) as usize;
    let is_wide = spread.x > spread.y;
    let key = |item: &BuildItem| if is_wide { item.center.x } else { item.center.y };
    items.select_nth_unstable_by(cut, |a, b| key(a).total_cmp(&key(b)));
    let (low, high) = items.split_at_mut(cut);
    partition(low, parts / 2, take);
    partition(high, parts - parts / 2, take);
}
