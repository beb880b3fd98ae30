//! A static bounding volume hierarchy (BVH) over a concave polygon's convex pieces.
//!
//! It is built top down, by median splits on the longer axis, so that a query visits only nearby pieces.

use crate::math::{Aabb, SweptAabb};

/// The nodes in depth-first order, so that a branch's first child follows it.
#[derive(Clone, Default)]
pub(super) struct PartBvh(Vec<PartNode>);

#[derive(Clone)]
struct PartNode {
    bounds: Aabb,
    content: PartChildren,
}

#[derive(Clone, Copy)]
enum PartChildren {
    Piece(usize),
    Branch { second_child: usize },
}

impl PartBvh {
    pub fn new(pieces: impl Iterator<Item = Aabb>) -> Self {
        let mut pieces: Vec<_> = pieces.enumerate().collect();
        let mut bvh = Self(Vec::with_capacity(pieces.len() * 2));
        bvh.build(&mut pieces);
        bvh
    }

    fn build(&mut self, pieces: &mut [(usize, Aabb)]) {
        if let [(piece, bounds)] = *pieces {
            return self.0.push(PartNode { bounds, content: PartChildren::Piece(piece) });
        }
        let bounds = pieces.iter().fold(Aabb::EMPTY, |all, (_, bounds)| all.union(bounds));
        let spread = Aabb::around(pieces.iter().map(|(_, bounds)| bounds.center())).size();
        let key = |bounds: &Aabb| {
            if spread.x >= spread.y { bounds.center().x } else { bounds.center().y }
        };
        pieces.sort_by(|(_, a), (_, b)| key(a).total_cmp(&key(b)));
        let (first, second) = pieces.split_at_mut(pieces.len() / 2);
        let second_child = self.0.len() + 2 * first.len();
        self.0.push(PartNode { bounds, content: PartChildren::Branch { second_child } });
        self.build(first);
        self.build(second);
    }

    /// Offers the pieces that `swept_aabb` meets, nearer ones first, and returns the last reach.
    pub fn search(&self, swept_aabb: &SweptAabb, mut visit: impl FnMut(usize) -> f64) -> f64 {
        self.descend(0, swept_aabb, 1.0, &mut visit)
    }

    fn descend(
        &self,
        index: usize,
        swept_aabb: &SweptAabb,
        mut reach: f64,
        visit: &mut impl FnMut(usize) -> f64,
    ) -> f64 {
        let second_child = match self.0[index].content {
            PartChildren::Piece(piece) => return visit(piece),
            PartChildren::Branch { second_child } => second_child,
        };
        let [a, b] = [index + 1, second_child].map(|child| {
            (swept_aabb.span_in(&self.0[child].bounds).map_or(f64::INFINITY, |span| span.0), child)
        });
        for (entry, child) in if b.0 < a.0 { [b, a] } else { [a, b] } {
            if entry <= reach {
                reach = self.descend(child, swept_aabb, reach, visit);
            }
        }
        reach
    }
}
