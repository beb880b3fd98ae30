//! Projected Gauss-Seidel with over-relaxation, as in position-based dynamics.
//!
//! Each contact in turn pushes its two members apart, by inverse mass. Pushing by more than the
//! depth carries a correction through a crowd several times sooner, and ends with no overlap at all
//! where plain projection would only approach that.

use super::system::ConstraintSystem;
use crate::math::{Vec2, max};

const ITERATIONS: usize = 6;
/// The multiple of its depth by which a contact pushes. It must be below 2.
const OVER_RELAXATION: f64 = 1.75;

pub(super) fn solve(system: &mut ConstraintSystem) {
    let ConstraintSystem { members, contacts, planes, shifts } = system;
    shifts.clear();
    shifts.resize(members.len(), Vec2::ZERO);
    let shifts = &mut shifts[..];
    for iteration in 0..ITERATIONS {
        // The first is exact, so that a lone pair ends touching.
        let relaxation = if iteration == 0 { 1.0 } else { OVER_RELAXATION };
        for contact in contacts.iter() {
            let (a, b) = (shifts[contact.a as usize], shifts[contact.b as usize]);
            let depth = contact.depth - contact.normal.dot(a - b);
            let push = contact.normal * (max(depth, 0.0) * relaxation);
            let own = push * contact.share;
            (shifts[contact.a as usize], shifts[contact.b as usize]) = (a + own, b - (push - own));
        }
        for plane in planes.iter() {
            shifts[plane.member as usize] = plane.project(shifts[plane.member as usize]);
        }
    }
}
