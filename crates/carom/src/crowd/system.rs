//! The linear constraints that the crowd solver works on.
//!
//! The unknowns are the bodies' shifts. For convex shapes, a linearised contact is a separating
//! plane: shifts that satisfy it leave no overlap, however large they are.

use std::ops::Range;

use crate::math::{Aabb, Vec2, min};

/// A penetration this small is rounding error.
pub(super) const TOLERANCE: f64 = 1e-9;

/// An AABB inflated by a radius: a circle, a box or an axis-aligned capsule.
#[derive(Clone, Copy)]
pub(super) struct RoundedBox {
    pub core: Aabb,
    pub radius: f64,
}

/// A body of the crowd.
#[derive(Clone)]
pub(super) struct CrowdMember {
    pub slot: u32,
    /// Its shape in the world, if that has this form.
    pub rounded_box: Option<RoundedBox>,
    /// Whether its shape has many convex pieces.
    pub is_compound: bool,
    /// Infinite for a solid.
    pub mass: f64,
    /// Two members get a speculative contact if their gap is within the sum of their margins.
    pub margin: f64,
    /// Its entries in [`ConstraintSystem::planes`].
    pub planes: Range<u32>,
    /// How far it may shift and still be kept out of its blockers by its planes alone.
    pub safe_distance: f64,
}

impl CrowdMember {
    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.mass == f64::INFINITY
    }
}

/// Two members that overlap or nearly do. `a` is never fixed.
#[derive(Clone, Copy, Default)]
pub(super) struct PairConstraint {
    pub a: u32,
    pub b: u32,
    /// The direction in which `a` leaves `b`.
    pub normal: Vec2,
    /// Negative for a gap.
    pub depth: f64,
    /// The part of a push that `a` makes.
    pub share: f64,
}

impl PairConstraint {
    #[inline]
    pub fn depth_after(&self, shifts: &[Vec2]) -> f64 {
        self.depth - self.normal.dot(shifts[self.a as usize] - shifts[self.b as usize])
    }
}

/// A half-plane that keeps a member out of a blocker.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub member: u32,
    /// From the blocker toward the member.
    pub normal: Vec2,
    pub gap: f64,
    /// Against an axis-aligned face, the coordinate of the position at which the member is flush.
    pub flush: Option<f64>,
}

impl Plane {
    #[inline]
    pub fn gap_after(&self, shift: Vec2) -> f64 {
        self.gap + self.normal.dot(shift)
    }

    /// The nearest shift to `shift` that the plane allows.
    #[inline]
    pub fn project(&self, shift: Vec2) -> Vec2 {
        shift - self.normal * min(self.gap_after(shift), 0.0)
    }
}

#[derive(Default)]
pub(super) struct ConstraintSystem {
    /// In the order of their slots.
    pub members: Vec<CrowdMember>,
    /// In an order that depends on the slots alone.
    pub contacts: Vec<PairConstraint>,
    /// Grouped by member.
    pub planes: Vec<Plane>,
    /// By member.
    pub shifts: Vec<Vec2>,
}

impl ConstraintSystem {
    #[inline]
    pub fn planes_of(&self, member: usize) -> &[Plane] {
        let Range { start, end } = self.members[member].planes;
        &self.planes[start as usize..end as usize]
    }
}

/// Some contacts, listed under each of their two members (compressed sparse rows).
pub(super) struct Adjacency {
    starts: Vec<usize>,
    contacts: Vec<PairConstraint>,
}

impl Adjacency {
    pub fn new(system: &ConstraintSystem, is_listed: impl Fn(&PairConstraint) -> bool) -> Self {
        let listed = system.contacts.iter().filter(|contact| is_listed(contact));
        let mut starts = vec![0; system.members.len() + 2];
        for contact in listed.clone() {
            starts[contact.a as usize + 2] += 1;
            starts[contact.b as usize + 2] += 1;
        }
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut contacts = vec![PairConstraint::default(); starts[starts.len() - 1]];
        let mut insert = |contact: PairConstraint| {
            let next = &mut starts[contact.a as usize + 1];
            contacts[*next] = contact;
            *next += 1;
        };
        for &contact @ PairConstraint { a, b, normal, depth, share } in listed {
            insert(contact);
            insert(PairConstraint { a: b, b: a, normal: -normal, depth, share: 1.0 - share });
        }
        Self { starts, contacts }
    }

    /// A member's contacts, each with that member as `a`.
    #[inline]
    pub fn of(&self, member: usize) -> &[PairConstraint] {
        &self.contacts[self.starts[member]..self.starts[member + 1]]
    }
}
