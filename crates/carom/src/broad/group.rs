//! The ids that share a tag, and the choice between scanning them and keeping a tree of them.
//!
//! A tree makes searches cheap and moves dear. Each search earns the group credit and each move
//! spends some: it has a tree while that pays, and so a game that only asks for pairs keeps none.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::tree::{Seedlings, SpotCell, Tree};
use crate::math::Bounds;

/// Up to this many ids, a scan beats any tree.
const ALWAYS_SCANNED: usize = 12;
/// Credit is counted in moves. Following one in a tree takes as long as scanning this many ids.
const SCANS_PER_MOVE: usize = 12;
/// Building a tree takes as long as this many moves of each id.
const MOVES_PER_BUILD: usize = 4;

#[derive(Default)]
pub(super) struct Group {
    pub ids: Vec<u32>,
    /// The index's clock just after the last change to this group.
    pub changed_at: u64,
    tree: OnceLock<Tree>,
    /// Threads that search at once may lose each other's earnings, which does no harm.
    credit: AtomicU32,
}

impl Clone for Group {
    fn clone(&self) -> Self {
        Self {
            ids: self.ids.clone(),
            changed_at: self.changed_at,
            tree: self.tree.clone(),
            credit: AtomicU32::new(self.credit.load(Relaxed)),
        }
    }
}

impl Group {
    #[inline(always)]
    pub fn is_tiny(&self) -> bool {
        self.ids.len() <= ALWAYS_SCANNED
    }

    /// The tree, if that is the better way to make so many searches now.
    #[inline]
    pub fn tree_for(
        &self,
        searches: usize,
        bounds: &[Bounds],
        spots: &[SpotCell],
    ) -> Option<&Tree> {
        let (len, credit) = (self.ids.len(), self.credit.load(Relaxed) as usize);
        let price = len.saturating_mul(MOVES_PER_BUILD).min(u32::MAX as usize / 2);
        // Saving up twice the price keeps a tree from being dropped as soon as it is built.
        if credit < 2 * price {
            let earned = searches.saturating_mul(len / SCANS_PER_MOVE);
            let credit = credit.saturating_add(earned).min(2 * price);
            self.credit.store(credit as u32, Relaxed);
            if credit < price {
                return self.tree.get();
            }
        }
        Some(self.tree.get_or_init(|| {
            let mut tree = Tree::default();
            tree.rebuild(&self.ids, bounds, &mut Seedlings::default());
            tree.note_spots(spots);
            tree
        }))
    }

    /// Notes a change, and gives the tree if there is one that must follow it.
    #[inline(always)]
    pub fn change(&mut self, clock: u64) -> Option<&mut Tree> {
        self.changed_at = clock;
        let credit = self.credit.get_mut();
        if *credit == 0 {
            return None;
        }
        *credit -= 1;
        if *credit == 0 {
            self.drop_tree();
        }
        self.tree.get_mut()
    }

    #[cold]
    #[inline(never)]
    fn drop_tree(&mut self) {
        self.tree.take();
    }

    #[cfg(test)]
    pub fn tree(&self) -> Option<&Tree> {
        self.tree.get()
    }
}
