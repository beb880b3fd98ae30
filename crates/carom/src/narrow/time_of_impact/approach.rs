//! A ray against one face of a Minkowski difference: the step of Cyrus-Beck clipping.

use crate::math::{EPSILON, Vec2, clamp, max};
use crate::narrow::convex_results::{Cast, Feature};
use crate::narrow::tolerances::{CORNER_REACH, NOISE, SAME_FACE, SLOP};

/// A shortcut leaves this case, which is within a tolerance of another, to the general path.
#[derive(Debug)]
pub(crate) struct Undecided;

/// A face that the move approaches.
#[derive(Clone, Copy)]
pub(super) struct ApproachedFace {
    pub gap: f64,
    /// How much of the gap the whole move closes.
    pub closing: f64,
    pub normal: Vec2,
}

impl ApproachedFace {
    pub const NONE: Self = Self { gap: f64::NEG_INFINITY, closing: 0.0, normal: Vec2::UP };

    /// Whether this face is a separating axis for the whole move.
    #[inline]
    pub fn separates(&self, parallel: f64) -> bool {
        let least = if self.closing <= parallel { (-EPSILON).next_down() } else { NOISE };
        self.gap - max(self.closing, 0.0) > least
    }

    /// The fraction at which the move crosses this face or, if it starts behind it, the negative gap.
    #[inline]
    pub fn entry(&self) -> f64 {
        if self.closing <= 0.0 {
            f64::NEG_INFINITY
        } else if self.gap > 0.0 {
            self.gap / self.closing
        } else {
            self.gap
        }
    }

    /// Whether a hit on this face at `fraction` is, within tolerance, on the `other` face too.
    #[inline]
    pub fn shares_corner(&self, other: &Self, fraction: f64) -> bool {
        (other.closing > 0.0)
            & (other.gap - other.closing * fraction >= -CORNER_REACH)
            & (other.normal.dot(self.normal) < SAME_FACE)
    }

    /// The hit on the last face to be crossed, given the one before it.
    #[inline]
    pub fn into_cast(self, entry: f64, runner_up: &Self) -> Cast {
        if entry < -EPSILON {
            return Cast::INSIDE;
        }
        let fraction = clamp(entry, 0.0, 1.0);
        let at_corner = self.shares_corner(runner_up, fraction);
        let other_normal = runner_up.normal.without_negative_zero();
        Cast {
            fraction,
            normal: self.normal.without_negative_zero(),
            feature: if at_corner { Feature::Corner(other_normal) } else { Feature::Face },
            sunk: max(-self.gap, 0.0),
        }
    }
}

/// Whether the line of a ray passes deeper than [`SLOP`] through a hull inflated by `radius`. The hull
/// reaches at least `clearance`, divided by the ray's length, to either side of the line.
#[inline]
pub(super) fn is_crossed(clearance: f64, radius: f64, delta: Vec2) -> bool {
    let least = SLOP - radius;
    clearance * clearance.abs() > least * least.abs() * delta.dot(delta)
}
