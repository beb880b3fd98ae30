//! The kinematic character controller: stop, slide, bounce and walk.
//!
//! Every move depenetrates first, then runs the collide-and-slide loop: sweep to the time of impact,
//! respond to the hit, and sweep what remains. One straight sweep of that loop is a *leg*. The kinds
//! of move differ only in their response.
//!
//! This module sees the world only through [`Blockers`].

mod blocker_cache;
mod bounce;
mod controller;
mod corner_nudge;
mod fast_paths;
mod floor;
mod options;
mod outcome;
mod planes;
mod response;
mod slide;
mod slope_limit;
mod smoothed_mask;
mod turn;
mod walk;

pub(crate) use bounce::bounce;
pub(crate) use controller::MoveRequest;
pub(crate) use fast_paths::{is_unobstructed, try_flat_walk};
pub use options::{Bounce, Slide, Walk};
pub use outcome::Move;
pub(crate) use planes::{along, opposes};
pub(crate) use slide::{slide, slide_ignoring_overlap, slide_without_floor, stop};
pub(crate) use slope_limit::{SlopeLimit, Surface};
pub use turn::Turn;
pub(crate) use turn::TurnController;
pub(crate) use walk::{walk, walk_in_place};

use crate::handle::Handle;
use crate::math::Vec2;
use crate::narrow::{Hit, Obstacles};

/// The bodies that can block one mover.
pub(crate) trait Blockers<'a>: Obstacles<'a> {
    /// The handle of the body in this slot.
    fn handle(&self, body: u32) -> Handle;

    /// Whether the body in this slot is a mask with smoothing.
    fn is_smoothed(&self, body: u32) -> bool;

    /// The smoothed normal of a hit, if it is on such a body.
    fn smooth_normal(&self, hit: &Hit<u32>) -> Option<Vec2>;
}
