//! The ids that share a tag, and the choice between scanning them and keeping an index of them.
//!
//! A tree or a grid makes searches cheap and moves dear. Each search earns it credit and each move
//! spends some. It is kept while that pays, so a game that only asks for pairs keeps neither.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fearless_simd::Level;

use super::grid::Grid;
use super::tree::{Seedlings, SpotCell, Tree};
use crate::math::Aabb;

/// Up to this many ids, a scan beats any index.
const ALWAYS_SCANNED: usize = 12;
/// Credit is counted in moves. Following one takes as long as scanning this many ids.
const SCANS_PER_MOVE: usize = 12;
/// Building takes as long as this many moves of each id.
const MOVES_PER_BUILD: usize = 4;

/// An index that exists while it has credit.
pub(super) struct Kept<T> {
    index: OnceLock<T>,
    /// Threads that search at once may lose each other's earnings, which does no harm.
    credit: AtomicU32,
}

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self { index: OnceLock::new(), credit: AtomicU32::new(0) }
    }
}

impl<T: Clone> Clone for Kept<T> {
    fn clone(&self) -> Self {
        Self { index: self.index.clone(), credit: AtomicU32::new(self.credit.load(Relaxed)) }
    }
}

impl<T> Kept<T> {
    #[inline(always)]
    pub fn get(&self) -> Option<&T> {
        self.index.get()
    }

    /// Credits some searches of `len` ids. Returns whether building would now pay.
    #[inline(always)]
    fn earn(&self, searches: usize, len: usize) -> bool {
        let credit = self.credit.load(Relaxed) as usize;
        let price = len.saturating_mul(MOVES_PER_BUILD).min(u32::MAX as usize / 2);
        // Saving up twice the price keeps an index from being dropped as soon as it is built.
        if credit >= 2 * price {
            return true;
        }
        let credit =
            credit.saturating_add(searches.saturating_mul(len / SCANS_PER_MOVE)).min(2 * price);
        self.credit.store(credit as u32, Relaxed);
        credit >= price
    }

    /// Charges for some changes, and gives the index if there is one that must follow them.
    #[inline(always)]
    pub fn spend(&mut self, changes: u32) -> Option<&mut T> {
        let credit = self.credit.get_mut();
        if *credit == 0 {
            return None;
        }
        *credit = credit.saturating_sub(changes);
        if *credit == 0 {
            self.discard();
        }
        self.index.get_mut()
    }

    #[cold]
    #[inline(never)]
    pub fn discard(&mut self) {
        self.index.take();
    }
}

#[derive(Clone, Default)]
pub(super) struct Group {
    pub ids: Vec<u32>,
    /// The index's clock just after the last change to this group.
    pub changed_at: u64,
    pub tree: Kept<Tree>,
    pub grid: Kept<Grid>,
}

impl Group {
    #[inline(always)]
    pub fn is_tiny(&self) -> bool {
        self.ids.len() <= ALWAYS_SCANNED
    }

    /// Whether a change costs more than a store: there is an index, or credit toward one.
    #[inline(always)]
    pub fn is_searched(&mut self) -> bool {
        *self.tree.credit.get_mut() | *self.grid.credit.get_mut() != 0
    }

    pub fn is_indexed(&self) -> bool {
        self.tree.get().is_some() || self.grid.get().is_some()
    }

    /// The tree, if that beats a scan for making so many searches now.
    #[inline]
    pub fn tree_for(&self, searches: usize, bounds: &[Aabb], spots: &[SpotCell]) -> Option<&Tree> {
        if self.is_tiny() || !self.tree.earn(searches, self.ids.len()) {
            return self.tree.get().filter(|_| !self.is_tiny());
        }
        Some(self.tree.index.get_or_init(|| {
            let mut tree = Tree::default();
            tree.rebuild(&self.ids, bounds, &mut Seedlings::default());
            tree.note_spots(spots);
            tree
        }))
    }

    /// The grid, if that beats a scan for making so many searches now. It may have given up.
    #[inline]
    pub fn grid_for(&self, searches: usize, level: Level, bounds: &[Aabb]) -> Option<&Grid> {
        if self.is_tiny() || !self.grid.earn(searches, self.ids.len()) {
            return self.grid.get().filter(|_| !self.is_tiny());
        }
        Some(self.grid.index.get_or_init(|| Grid::new(level, &self.ids, bounds)))
    }
}
