//! Moving platforms and pushing: how one body's move carries and pushes actors.
//!
//! The body that moves by itself is the *root*. The actors that it moves, directly or through
//! each other, are the *members* of a *chain*. All move at once, as an event-driven simulation: each
//! member has a constant velocity until the next time of impact ([`sweep`]). That adds a contact, and
//! the velocities are solved again from the root outward, as in shock propagation (Guendelman,
//! Bridson and Fedkiw, "Nonconvex Rigid Bodies with Stacking", 2003). A member that cannot give way
//! turns the contact round, so that it blocks its pusher ([`solver`]). When that reaches the root,
//! a solid crushes ([`platform`]) and any other body stops ([`pusher`]).
//!
//! Velocities are in distance a move, and times go from 0 to 1.

mod apply;
mod chain;
mod foothold;
mod member;
mod platform;
mod pusher;
mod refresh;
mod result;
mod simulate;
mod solver;
mod sweep;
mod turning;
mod velocity;

pub(crate) use platform::move_and_carry;
pub(crate) use pusher::move_and_push;
pub use result::{Carry, Crush, Push};
pub(crate) use turning::turn_and_carry;
