//! Islands: the connected components of the contact graph, by union-find. Fixed bodies connect nothing.

use super::system::{ConstraintSystem, PairConstraint};
use crate::math::{EPSILON, max};

/// An island whose energy the solver cannot bring below this part of what it was is jammed.
const MAX_ENERGY_LEFT: f64 = 0.8;

/// The energy that is expected from pairs without a contact, for each unit of unforeseen squared shift.
const UNLISTED_WEIGHT: f64 = 0.2;

#[derive(Default)]
pub(super) struct Islands {
    /// By member: the lowest member of its island.
    roots: Vec<u32>,
    /// By root: the sum of the squared depths of the island's overlaps, before and after the solver.
    energies: Vec<[f64; 2]>,
}

impl Islands {
    /// Finds the islands, and drops the contacts of those that have no overlap.
    pub fn build(&mut self, system: &mut ConstraintSystem) {
        let count = system.members.len();
        self.roots.clear();
        self.roots.extend(0..count as u32);
        let roots = &mut self.roots[..];
        for contact in &system.contacts {
            if contact.share < 1.0 || !system.members[contact.b as usize].is_fixed() {
                let (a, b) = (find(roots, contact.a), find(roots, contact.b));
                roots[a.max(b) as usize] = a.min(b);
            }
        }
        // A parent is lower than its child, so one pass finishes every path.
        (0..count).for_each(|member| roots[member] = roots[roots[member] as usize]);

        self.energies.clear();
        self.energies.resize(count, [0.0; 2]);
        for &PairConstraint { a, depth, .. } in &system.contacts {
            let depth = if depth > EPSILON { depth } else { 0.0 };
            self.energies[roots[a as usize] as usize][0] += depth * depth;
        }
        // Branchless compaction.
        let (contacts, mut kept) = (&mut system.contacts, 0);
        for at in 0..contacts.len() {
            contacts[kept] = contacts[at];
            kept += usize::from(self.has_overlap(contacts[at].a as usize));
        }
        contacts.truncate(kept);
    }

    #[inline]
    pub fn root(&self, member: usize) -> usize {
        self.roots[member] as usize
    }

    /// Whether there was an overlap in a member's island. A fixed member has none.
    #[inline]
    pub fn has_overlap(&self, member: usize) -> bool {
        self.energies[self.root(member)][0] > 0.0
    }

    /// Measures what the solver has left, and gives whether any island is jammed.
    ///
    /// Neighbours that shift far relative to each other run into bodies that they have no contact
    /// with. Unless that is counted too, a dense crowd keeps trading its overlaps for new ones.
    pub fn find_jams(&mut self, system: &ConstraintSystem) -> bool {
        for &PairConstraint { a, b, normal, depth, .. } in &system.contacts {
            let relative = system.shifts[a as usize] - system.shifts[b as usize];
            let left = max(depth - normal.dot(relative), 0.0);
            let foreseen = max(depth, 0.0) + 2.0 * system.members[a as usize].margin;
            let unforeseen = max(relative.dot(relative) - foreseen * foreseen, 0.0);
            let root = self.root(a as usize);
            self.energies[root][1] += left * left + UNLISTED_WEIGHT * unforeseen;
        }
        self.energies.iter().any(is_jammed)
    }

    #[inline]
    pub fn is_jammed(&self, member: usize) -> bool {
        is_jammed(&self.energies[self.root(member)])
    }
}

#[inline]
fn is_jammed(&[before, after]: &[f64; 2]) -> bool {
    after > MAX_ENERGY_LEFT * before
}

/// The root of a member, with path halving.
#[inline]
fn find(parents: &mut [u32], mut member: u32) -> u32 {
    loop {
        let parent = parents[member as usize];
        let grandparent = parents[parent as usize];
        if parent == grandparent {
            return parent;
        }
        (parents[member as usize], member) = (grandparent, grandparent);
    }
}
