//! Energy minimisation, for the islands that Gauss-Seidel cannot part.
//!
//! Projection never settles when the constraints contradict each other, as they do in a room that is
//! too small, or in a row wedged between two walls. Such an island instead does coordinate descent on
//! the sum of its squared overlaps. That sum only falls, so the island comes to rest.
//!
//! Two boxes or capsules side by side are equally deep wherever they lie along each other, which
//! would leave a wedged row with no gradient. So each depth is weighted to count for less as the two
//! centres move apart, and a row buckles.

use super::distance;
use super::islands::Islands;
use super::system::{Adjacency, ConstraintSystem, PairConstraint, TOLERANCE};
use crate::math::{EPSILON, Vec2, clamp, max, min};
use crate::store::Store;

const ITERATIONS: usize = 10;
/// Successive over-relaxation (SOR). Below 2, every step lowers the energy.
const OVER_RELAXATION: f64 = 1.7;
/// The least part of its step that a heavy body takes, so that it gives way to light ones that cannot.
const MIN_STEP: f64 = 0.05;
/// If descent leaves more than this part of an island's energy, it may be on a saddle point.
const STALLED: f64 = 0.98;

pub(super) fn relax(store: &Store, islands: &Islands, system: &mut ConstraintSystem) {
    let count = system.members.len();
    let jammed: Vec<usize> = (0..count).filter(|&member| islands.is_jammed(member)).collect();
    jammed.iter().for_each(|&member| system.shifts[member] = Vec2::ZERO);
    let circles = system.members.iter().map(|member| BoundingCircle::of(store, member.slot));
    let circles: Vec<_> = circles.collect();
    system.contacts.iter_mut().filter(|it| islands.is_jammed(it.a as usize)).for_each(|contact| {
        let (weight, slope) =
            circles[contact.a as usize].weight(Vec2::ZERO, &circles[contact.b as usize]);
        // The normal becomes the gradient of the weighted depth.
        contact.normal = contact.normal * weight - slope * max(contact.depth, 0.0);
        contact.depth *= weight;
    });
    let adjacency = Adjacency::new(system, |contact| islands.is_jammed(contact.a as usize));

    let steps: Vec<f64> = jammed.iter().map(|&member| step_size(adjacency.of(member))).collect();
    for _ in 0..ITERATIONS {
        for (&member, &step) in jammed.iter().zip(&steps) {
            let force = adjacency.of(member).iter().fold(Vec2::ZERO, |force, contact| {
                force + contact.normal * max(contact.depth_after(&system.shifts), 0.0)
            });
            let shift = system.shifts[member] + force * step;
            let planes = system.planes_of(member).iter();
            system.shifts[member] = planes.fold(shift, |shift, plane| plane.project(shift));
        }
    }

    // By root: negative while descent is making progress.
    let mut excess = vec![0.0; count];
    for contact in jammed.iter().flat_map(|&member| adjacency.of(member)) {
        let [before, after] =
            [contact.depth, contact.depth_after(&system.shifts)].map(|it| max(it, 0.0));
        excess[islands.root(contact.a as usize)] += after * after - STALLED * before * before;
    }
    for &member in jammed.iter().filter(|&&member| excess[islands.root(member)] > 0.0) {
        sidestep(store, &circles, adjacency.of(member), system);
    }
}

#[derive(Clone, Copy)]
struct BoundingCircle {
    center: Vec2,
    radius: f64,
}

impl BoundingCircle {
    fn of(store: &Store, slot: u32) -> Self {
        let bounds = store.state(slot).bounds();
        Self { center: bounds.center(), radius: bounds.size().length() / 2.0 }
    }

    /// The weight of an overlap with `other` after a shift, and its gradient. It falls from 1 at
    /// equal centres to a half where the circles touch.
    fn weight(&self, shift: Vec2, other: &Self) -> (f64, Vec2) {
        let offset = self.center - other.center + shift;
        let (length, rate) = (offset.length(), 0.5 / max(self.radius + other.radius, EPSILON));
        (max(1.0 - rate * length, 0.25), offset * (-rate / max(length, TOLERANCE)))
    }
}

/// The step for each unit of force: the inverse of the largest eigenvalue of the member's stiffness
/// matrix, and less for a member that is heavier than those around it.
fn step_size(contacts: &[PairConstraint]) -> f64 {
    let (mut xx, mut xy, mut yy, mut share) = (0.0, 0.0, 0.0, 0.0);
    for &PairConstraint { normal: Vec2 { x, y }, share: own, .. } in contacts {
        (xx, xy, yy, share) = (xx + x * x, xy + x * y, yy + y * y, share + own);
    }
    let stiffness = (xx + yy) / 2.0 + Vec2::new((xx - yy) / 2.0, xy).length();
    let lightness = clamp(2.0 * share / contacts.len() as f64, MIN_STEP, 1.0);
    OVER_RELAXATION * lightness / max(stiffness, TOLERANCE)
}

/// Moves a member a little across its deepest overlap, if that lowers the exact energy. This breaks
/// the symmetry of a straight row, and gets along a long flat side much sooner than the gradient does.
fn sidestep(
    store: &Store,
    circles: &[BoundingCircle],
    contacts: &[PairConstraint],
    system: &mut ConstraintSystem,
) {
    let deepest = contacts.iter().max_by(|a, b| a.depth.total_cmp(&b.depth));
    let Some(deepest) = deepest.filter(|contact| contact.depth > EPSILON / 4.0) else { return };
    let (index, members) = (deepest.a as usize, &system.members);
    let energy = |shift: Vec2| -> f64 {
        let of_contact = |contact: &PairConstraint| {
            let other = contact.b as usize;
            let shift = shift - system.shifts[other];
            let found =
                distance::of_members(store, (&members[index], shift), &members[other], 0.0)?;
            let depth = min(found.distance, 0.0) * circles[index].weight(shift, &circles[other]).0;
            Some(depth * depth)
        };
        contacts.iter().filter_map(of_contact).sum()
    };
    let (shift, own) = (system.shifts[index], &members[index]);
    let other = &members[deepest.b as usize];
    let relative = shift - system.shifts[deepest.b as usize];
    let Some(found) = distance::of_members(store, (own, relative), other, 0.0) else { return };
    let across = found.normal.perp() * own.margin;
    let mut best = (energy(shift) * (1.0 - 1e-6), shift);
    for candidate in [shift + across, shift - across] {
        if system.planes_of(index).iter().all(|plane| plane.gap_after(candidate) >= -TOLERANCE) {
            let energy = energy(candidate);
            if energy < best.0 {
                best = (energy, candidate);
            }
        }
    }
    system.shifts[index] = best.1;
}
