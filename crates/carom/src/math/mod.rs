//! Vectors, bounds and placements, with the same bits on every target.

mod aabb;
pub(crate) mod check;
mod convert;
mod motion;
mod pose;
mod swept_aabb;
mod trajectory;
mod vec2;

pub(crate) use aabb::Aabb;
pub use motion::Motion;
pub(crate) use pose::{Pose, Rotation};
pub(crate) use swept_aabb::{STOP, SweptAabb};
pub(crate) use trajectory::{Trajectory, TurnStep};
pub use vec2::Vec2;

/// Two shapes overlap when the shortest push that parts them is longer than this: 2^-20.
pub const EPSILON: f64 = 1.0 / (1 << 20) as f64;

/// The largest coordinate or size that carom accepts. [`EPSILON`] is kept to within ±1e8.
pub const MAX_COORDINATE: f64 = 1e15;

/// The largest turn that one call accepts, in radians: 64 revolutions.
pub const MAX_TURN: f64 = 64.0 * std::f64::consts::TAU;

/// The smaller number. `f64::min` treats signed zeros differently from target to target.
#[inline(always)]
pub(crate) fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The larger number. `f64::max` treats signed zeros differently from target to target.
#[inline(always)]
pub(crate) fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// `value` held between `low` and `high`. Unlike `f64::clamp` it cannot panic.
#[inline(always)]
pub(crate) fn clamp(value: f64, low: f64, high: f64) -> f64 {
    min(max(value, low), high)
}
