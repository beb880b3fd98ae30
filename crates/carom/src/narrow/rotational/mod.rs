//! Rotational continuous collision detection: the time of impact of shapes that turn as they move.
//!
//! A translation has a closed form, and a rotation has none. `advancement` solves one pair of convex
//! pieces by conservative advancement, over the separating axes of `pair`. `candidates` finds the
//! pairs of two compound shapes that may meet. `first_hit` and `intervals` build on those the same
//! two answers that the linear code gives: the first hit, and every interval of overlap.

mod advancement;
mod candidates;
mod first_hit;
mod intervals;
mod pair;
mod piece;

pub(crate) use candidates::MovingShape;
pub(crate) use first_hit::{first_turning_hit, sweep_turning};
pub(crate) use intervals::{first_turning_overlap, visit_turning_transitions};
