//! What a moving shape does when it meets something: stop, slide, bounce, walk or give way.
//!
//! This module sees the world only through [`Blockers`].

mod blocker_cache;
mod bounce;
mod flat_walk;
mod ground;
mod journey;
mod nudge;
mod options;
mod outcome;
mod planes;
mod portable;
mod push_actor;
mod relief;
mod slide;
mod walk;

pub(crate) use bounce::bounce;
pub(crate) use flat_walk::{try_flat_walk, try_free_move};
pub(crate) use journey::MoveRequest;
pub use options::{Slide, Walk};
pub use outcome::Move;
pub(crate) use push_actor::{PushResult, Pusher, push_actor};
pub(crate) use slide::{shove, slide, stop};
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
