//! Moves the members by their shifts: directly where their planes show that to be safe, and
//! otherwise by a sweep.

use std::cmp::Reverse;

use super::system::{ConstraintSystem, TOLERANCE};
use crate::broad::Pair;
use crate::math::{EPSILON, Vec2};
use crate::movement::slide_ignoring_overlap;
use crate::scene::Scene;

/// A member that another has stopped tries again once that one has moved, in this many passes in all.
const PASSES: usize = 3;

/// If members block each other they have `ranks`, and the highest is swept first.
pub(super) fn apply(
    scene: &mut Scene,
    system: &ConstraintSystem,
    strength: f64,
    ranks: Option<&[usize]>,
) {
    let mut swept = Vec::new();
    for (index, member) in system.members.iter().enumerate() {
        let shift = system.shifts[index] * strength;
        if shift.longer_side() <= TOLERANCE {
            continue;
        }
        let end = scene.store.state(member.slot).position + shift;
        if !end.is_valid() {
            continue;
        }
        match safe_end(system, index, shift, end) {
            Some(end) => {
                scene.commit(member.slot, &[end], &[]);
                scene.end_ride_if_apart(member.slot);
            }
            None => swept.push((index, shift)),
        }
    }
    // Members that overlap do not block each other, even by those of their pieces that are apart.
    let mut overlapping = Vec::new();
    if let Some(ranks) = ranks {
        swept.sort_unstable_by_key(|&(member, _)| Reverse((ranks[member], member)));
        for contact in system.contacts.iter().filter(|contact| contact.depth > EPSILON) {
            let [a, b] = [contact.a, contact.b].map(|member| &system.members[member as usize]);
            if !b.is_fixed() {
                overlapping.extend([Pair::new(a.slot, b.slot), Pair::new(b.slot, a.slot)]);
            }
        }
        overlapping.sort_unstable();
    }
    for _ in 0..if ranks.is_some() { PASSES } else { 1 } {
        swept.retain_mut(|(member, shift)| {
            let slot = system.members[*member].slot;
            let from = scene.store.state(slot).position;
            let overlaps = |other| overlapping.binary_search(&Pair::new(slot, other)).is_ok();
            let made = scene.plan_past(slot, *shift, false, overlaps, slide_ignoring_overlap);
            scene.commit(slot, made.path(), made.hits());
            scene.end_ride_if_apart(slot);
            *shift -= made.position() - from;
            !made.hits().is_empty() && shift.longer_side() > TOLERANCE
        });
    }
}

/// `end`, made exactly flush with the faces that it touches, unless the shift needs a sweep.
#[inline]
fn safe_end(system: &ConstraintSystem, member: usize, shift: Vec2, mut end: Vec2) -> Option<Vec2> {
    let limit = system.members[member].safe_distance;
    if shift.dot(shift) > limit * limit {
        return None;
    }
    for plane in system.planes_of(member) {
        let gap = plane.gap_after(shift);
        if gap < -TOLERANCE {
            return None;
        }
        if let Some(flush) = plane.flush.filter(|_| gap <= TOLERANCE) {
            *(if plane.normal.x == 0.0 { &mut end.y } else { &mut end.x }) = flush;
        }
    }
    Some(end)
}
