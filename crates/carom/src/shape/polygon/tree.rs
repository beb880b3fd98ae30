//! A tree of bounds over a polygon's pieces.

use crate::math::{Bounds, Corridor};

/// The nodes in depth-first order, so that a branch's first child follows it.
#[derive(Clone, Default)]
pub(super) struct Tree(Vec<Node>);

#[derive(Clone)]
struct Node {
    bounds: Bounds,
    content: Content,
}

#[derive(Clone, Copy)]
enum Content {
    Piece(usize),
    Branch { second_child: usize },
}

impl Tree {
    pub fn new(pieces: impl Iterator<Item = Bounds>) -> Self {
        let mut pieces: Vec<_> = pieces.enumerate().collect();
        let mut tree = Self(Vec::with_capacity(pieces.len() * 2));
        tree.grow(&mut pieces);
        tree
    }

    fn grow(&mut self, pieces: &mut [(usize, Bounds)]) {
        if let [(piece, bounds)] = *pieces {
            return self.0.push(Node { bounds, content: Content::Piece(piece) });
        }
        let bounds = pieces.iter().fold(Bounds::EMPTY, |all, (_, bounds)| all.union(bounds));
        let spread = Bounds::around(pieces.iter().map(|(_, bounds)| bounds.center())).size();
        let key = |bounds: &Bounds| {
            if spread.x >= spread.y { bounds.center().x } else { bounds.center().y }
        };
        pieces.sort_by(|(_, a), (_, b)| key(a).total_cmp(&key(b)));
        let (first, second) = pieces.split_at_mut(pieces.len() / 2);
        let second_child = self.0.len() + 2 * first.len();
        self.0.push(Node { bounds, content: Content::Branch { second_child } });
        self.grow(first);
        self.grow(second);
    }

    /// Offers the pieces that `corridor` meets, nearer ones first, and returns the last reach.
    pub fn search(&self, corridor: &Corridor, mut visit: impl FnMut(usize) -> f64) -> f64 {
        self.descend(0, corridor, 1.0, &mut visit)
    }

    fn descend(
        &self,
        index: usize,
        corridor: &Corridor,
        mut reach: f64,
        visit: &mut impl FnMut(usize) -> f64,
    ) -> f64 {
        let second_child = match self.0[index].content {
            Content::Piece(piece) => return visit(piece),
            Content::Branch { second_child } => second_child,
        };
        let [a, b] = [index + 1, second_child].map(|child| {
            (corridor.span_in(&self.0[child].bounds).map_or(f64::INFINITY, |span| span.0), child)
        });
        for (entry, child) in if b.0 < a.0 { [b, a] } else { [a, b] } {
            if entry <= reach {
                reach = self.descend(child, corridor, reach, visit);
            }
        }
        reach
    }
}
