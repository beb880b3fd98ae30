//! A sparse grid of chunks whose clones share everything that has not been edited.
//!
//! Each branch has 8 by 8 children, and the root grows around the origin. A chunk's path depends
//! only on its place, so the order of a search does not depend on the order of the edits.

use std::sync::Arc;

use super::{GridTraversal, ones};
use crate::math::{Aabb, Vec2};

pub(in crate::shape) trait Chunk: Clone + Default {
    /// The side of a chunk, in cells.
    const SIDE: u32;

    /// [`Aabb::EMPTY`] if it holds nothing.
    fn bounds(&self) -> Aabb;
}

#[derive(Clone, Default)]
pub(in crate::shape) struct Grid<C> {
    root: GridNode<C>,
    /// The number of branches above a chunk.
    depth: u32,
    /// How many chunks the root reaches to the left of the origin, and above it.
    margin: i64,
}

#[derive(Clone, Default)]
enum GridNode<C> {
    #[default]
    Empty,
    Chunk(Arc<C>),
    Branch(Arc<Branch<C>>),
}

#[derive(Clone)]
struct Branch<C> {
    occupied: u64,
    bounds: Aabb,
    children: [GridNode<C>; 64],
}

#[inline]
fn slot((x, y): (u64, u64), depth: u32) -> usize {
    let shift = 3 * (depth - 1);
    ((y >> shift & 7) * 8 + (x >> shift & 7)) as usize
}

impl<C: Chunk> Grid<C> {
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.root.bounds()
    }

    /// A chunk's place counted from the root's corner, if the root covers it.
    #[inline]
    fn path(&self, (x, y): (i32, i32)) -> Option<(u64, u64)> {
        let (x, y) = ((i64::from(x) + self.margin) as u64, (i64::from(y) + self.margin) as u64);
        ((x | y) >> (3 * self.depth) == 0).then_some((x, y))
    }

    #[inline]
    pub fn get(&self, place: (i32, i32)) -> Option<&C> {
        let path = self.path(place)?;
        let (mut node, mut depth) = (&self.root, self.depth);
        loop {
            match node {
                GridNode::Branch(branch) => node = &branch.children[slot(path, depth)],
                GridNode::Chunk(chunk) => return Some(chunk),
                GridNode::Empty => return None,
            }
            depth -= 1;
        }
    }

    /// The chunk at (0, 0), if the grid has never held another.
    #[inline]
    pub fn only_chunk(&self) -> Option<&C> {
        if let GridNode::Chunk(chunk) = &self.root { Some(chunk) } else { None }
    }

    /// Edits a chunk, which is made if it is missing and dropped if it ends up empty.
    pub fn edit(&mut self, place: (i32, i32), change: impl FnOnce(&mut C)) {
        loop {
            if let Some(path) = self.path(place) {
                self.root.edit(path, self.depth, change);
                return;
            }
            if !matches!(self.root, GridNode::Empty) {
                const SECOND_OF_SECOND_ROW: usize = 9;
                let mut parent = Branch::new();
                (parent.occupied, parent.bounds) = (1 << SECOND_OF_SECOND_ROW, self.bounds());
                parent.children[SECOND_OF_SECOND_ROW] = std::mem::take(&mut self.root);
                self.root = GridNode::Branch(Arc::new(parent));
            }
            self.margin += 1 << (3 * self.depth);
            self.depth += 1;
        }
    }

    /// Every chunk with its place, by rows.
    pub fn chunks(&self) -> Vec<((i32, i32), &C)> {
        let mut chunks = Vec::new();
        self.root.collect((-self.margin, -self.margin), self.depth, &mut chunks);
        chunks.sort_by_key(|&((x, y), _)| (y, x));
        chunks
    }

    /// Visits the chunks that `scan` may cross, near to far.
    pub fn search<'a>(
        &'a self,
        scan: &mut GridTraversal,
        visit: &mut impl FnMut(&mut GridTraversal, (i32, i32), &'a C),
    ) {
        self.root.search((-self.margin, -self.margin), self.depth, scan, visit);
    }
}

impl<C: Chunk> Branch<C> {
    fn new() -> Self {
        Self {
            occupied: 0,
            bounds: Aabb::EMPTY,
            children: std::array::from_fn(|_| GridNode::Empty),
        }
    }
}

impl<C: Chunk> GridNode<C> {
    #[inline]
    fn bounds(&self) -> Aabb {
        match self {
            Self::Empty => Aabb::EMPTY,
            Self::Chunk(chunk) => chunk.bounds(),
            Self::Branch(branch) => branch.bounds,
        }
    }

    /// Returns whether the bounds changed.
    fn edit(&mut self, path: (u64, u64), depth: u32, change: impl FnOnce(&mut C)) -> bool {
        let before = self.bounds();
        match self {
            Self::Empty => {
                *self = if depth == 0 {
                    Self::Chunk(Arc::default())
                } else {
                    Self::Branch(Arc::new(Branch::new()))
                };
                return self.edit(path, depth, change);
            }
            Self::Chunk(chunk) => change(Arc::make_mut(chunk)),
            Self::Branch(branch) => {
                let (branch, slot) = (Arc::make_mut(branch), slot(path, depth));
                let child = &mut branch.children[slot];
                let was = child.bounds();
                if child.edit(path, depth - 1, change) {
                    let now = child.bounds();
                    branch.occupied &= !(1 << slot);
                    branch.occupied |= u64::from(now != Aabb::EMPTY) << slot;
                    branch.bounds = if now.encloses(&was) {
                        before.union(&now)
                    } else {
                        let children =
                            ones(branch.occupied).map(|slot| &branch.children[slot as usize]);
                        children.fold(Aabb::EMPTY, |all, child| all.union(&child.bounds()))
                    };
                }
            }
        }
        let after = self.bounds();
        if after == Aabb::EMPTY {
            *self = Self::Empty;
        }
        after != before
    }

    fn collect<'a>(
        &'a self,
        (x, y): (i64, i64),
        depth: u32,
        chunks: &mut Vec<((i32, i32), &'a C)>,
    ) {
        match self {
            Self::Empty => {}
            Self::Chunk(chunk) => chunks.push(((x as i32, y as i32), chunk)),
            Self::Branch(branch) => {
                let step = 1 << (3 * (depth - 1));
                for slot in ones(branch.occupied) {
                    let corner = (x + i64::from(slot % 8) * step, y + i64::from(slot / 8) * step);
                    branch.children[slot as usize].collect(corner, depth - 1, chunks);
                }
            }
        }
    }

    fn search<'a>(
        &'a self,
        (x, y): (i64, i64),
        depth: u32,
        scan: &mut GridTraversal,
        visit: &mut impl FnMut(&mut GridTraversal, (i32, i32), &'a C),
    ) {
        match self {
            Self::Empty => {}
            Self::Chunk(chunk) => visit(scan, (x as i32, y as i32), chunk),
            Self::Branch(branch) => {
                let (step, side) = (1_i64 << (3 * (depth - 1)), f64::from(C::SIDE));
                let corner = Vec2::new(x as f64, y as f64) * side;
                let row_bits = |row| branch.occupied >> (8 * row) & 0xff;
                scan.block(corner, step as f64 * side, 8, row_bits, |scan, column, row| {
                    let corner = (x + i64::from(column) * step, y + i64::from(row) * step);
                    branch.children[(row * 8 + column) as usize].search(
                        corner,
                        depth - 1,
                        scan,
                        visit,
                    );
                });
            }
        }
    }
}
