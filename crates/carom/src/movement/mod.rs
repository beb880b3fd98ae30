//! What a moving shape does when it meets something: stop, slide, bounce, walk or give way.
//!
//! This module sees the world only through [`Blockers`].

mod bounce;
mod give_way;
mod ground;
mod journey;
mod nudge;
mod options;
mod outcome;
mod planes;
mod portable;
mod relief;
mod slide;
mod stroll;
mod surroundings;
mod walk;

pub(crate) use bounce::bounce;
pub(crate) use give_way::{GivenWay, Pusher, give_way};
pub(crate) use journey::Request;
pub use options::{Slide, Walk};
pub use outcome::Move;
pub(crate) use slide::{shove, slide, stop};
pub(crate) use stroll::{coast, stroll};
pub(crate) use walk::walk;

use crate::handle::Handle;
use crate::math::Vec2;
use crate::narrow::{Hit, Obstacles};

/// What can block one mover.
pub(crate) trait Blockers<'a>: Obstacles<'a> {
    /// The handle of the body with this number.
    fn handle(&self, body: u32) -> Handle;

    /// The smoothed normal of a hit on a mask with smoothing.
    fn smooth_normal(&self, hit: &Hit<u32>) -> Option<Vec2>;
}
