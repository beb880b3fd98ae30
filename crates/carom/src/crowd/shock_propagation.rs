//! Shock propagation, for members that block each other.
//!
//! Two such members that are apart must stay apart, so an overlap deep in a packed crowd can shrink
//! only once everyone beyond it has made room. The solver's few iterations do not reach that far. Here
//! each push is passed on whole, from a work list, as if the member that pushes had infinite mass.
//! The members are then moved in the reverse order, so that each finds its way clear.

use std::collections::VecDeque;

use super::system::{Adjacency, ConstraintSystem, PairConstraint, TOLERANCE};
use crate::math::{EPSILON, max};
use crate::scene::Scene;

/// How often one member passes a push on. Without room, pushes would go round for ever.
const MAX_VISITS: u8 = 8;

/// Adjusts the shifts. Gives each member a rank, which is higher than those of the members that push it.
pub(super) fn propagate(scene: &Scene, system: &mut ConstraintSystem) -> Vec<usize> {
    let adjacency = Adjacency::new(system, |&PairConstraint { a, b, depth, .. }| {
        let [a, b] = [a, b].map(|member| &system.members[member as usize]);
        depth <= EPSILON
            && !b.is_fixed()
            && (scene.blocks(a.slot, b.slot) || scene.blocks(b.slot, a.slot))
    });
    let (count, shifts) = (system.members.len(), &mut system.shifts);
    // A push spreads breadth first, and the strongest goes first, since it overrides the others.
    let mut sources: Vec<usize> = (0..count).filter(|&it| !adjacency.of(it).is_empty()).collect();
    let square = |member: usize| shifts[member].dot(shifts[member]);
    sources.sort_unstable_by(|&a, &b| square(a).total_cmp(&square(b)).then(b.cmp(&a)));
    let mut queue = VecDeque::new();
    let (mut is_queued, mut visits, mut ranks) =
        (vec![false; count], vec![0; count], vec![0; count]);
    while let Some(member) = queue.pop_front().or_else(|| sources.pop()) {
        (is_queued[member], visits[member]) = (false, visits[member] + 1);
        for contact in adjacency.of(member) {
            let other = contact.b as usize;
            // How far each of the two moves toward the other.
            let own = -contact.normal.dot(shifts[member]);
            let theirs = contact.normal.dot(shifts[other]);
            if own + contact.depth <= TOLERANCE || own < theirs {
                continue;
            }
            let depth = contact.depth_after(shifts);
            let is_changed = depth > TOLERANCE || ranks[other] <= ranks[member];
            ranks[other] = ranks[other].max(ranks[member] + 1);
            if depth > TOLERANCE {
                // A wedge multiplies a push, so none may go further than what pushes it.
                let limit = max(shifts[member].length(), shifts[other].length());
                let shift = shifts[other] - contact.normal * depth;
                shifts[other] = shift * (limit / max(shift.length(), limit));
            }
            if is_changed && !is_queued[other] && visits[other] < MAX_VISITS {
                is_queued[other] = true;
                queue.push_back(other);
            }
        }
    }
    ranks
}
