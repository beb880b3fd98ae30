//! The slope limit: classifies surfaces as floor, wall or ceiling, and deflects a walk along each.

use std::f64::consts::PI;

use crate::math::{Vec2, max};

/// The steepest floor, unless a walk says otherwise.
pub(super) const DEFAULT_MAX_SLOPE_DEGREES: f64 = 45.0;
/// [`floor_cosine`] of the default slope, which cannot be computed in a constant.
pub(super) const DEFAULT_FLOOR_COSINE: f64 = 0.707_106_074_079_412_8;

/// The least `normal · up` of a floor, when the steepest is at `degrees`.
pub(super) fn floor_cosine(degrees: f64) -> f64 {
    max(libm::cos(degrees * PI / 180.0 + 1e-6), 1e-6)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    Floor,
    Wall,
    Ceiling,
}

/// Which way is up, and how steep a floor may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SlopeLimit {
    pub up: Vec2,
    pub floor_cosine: f64,
}

impl SlopeLimit {
    pub const DEFAULT: Self = Self { up: Vec2::UP, floor_cosine: DEFAULT_FLOOR_COSINE };

    #[inline]
    pub fn side(&self) -> Vec2 {
        self.up.perp()
    }

    #[inline]
    pub fn surface(&self, normal: Vec2) -> Surface {
        let lift = normal.dot(self.up);
        if lift >= self.floor_cosine {
            Surface::Floor
        } else if -lift >= self.floor_cosine {
            Surface::Ceiling
        } else {
            Surface::Wall
        }
    }

    /// Whether `motion` goes up by more than the rounding of a tilted `up`.
    #[inline]
    pub fn goes_up(&self, motion: Vec2) -> bool {
        motion.dot(self.up) > 1e-12 * motion.longer_side()
    }

    #[inline]
    pub fn sideways(&self, motion: Vec2) -> Vec2 {
        self.side() * motion.dot(self.side())
    }

    /// `motion` without the part of its rise or fall that a floor or a ceiling stops.
    #[inline]
    pub fn cancel_vertical(&self, motion: Vec2, normal: Vec2) -> Vec2 {
        if motion.dot(self.up) * normal.dot(self.up) < 0.0 { self.sideways(motion) } else { motion }
    }

    /// `motion` deflected along the surface with this normal.
    #[inline]
    pub fn deflect(&self, motion: Vec2, normal: Vec2) -> Vec2 {
        let (run, rise) = (motion.dot(self.side()), motion.dot(self.up));
        let (lean, lift) = (normal.dot(self.side()), normal.dot(self.up));
        let along = normal.perp();
        if self.surface(normal) != Surface::Wall {
            // The sideways distance is kept, and gravity adds nothing to it.
            along * (run / lift)
        } else if rise * lift < 0.0 {
            // Gravity slides down a steep slope, and pushing into it does not hold the body up.
            let pressed = if run * lean < 0.0 { self.up * rise } else { motion };
            along * pressed.dot(along)
        } else {
            // The rise or fall is kept, so that a wall is never climbed.
            along * (-rise / lean)
        }
    }
}

#[test]
fn the_default_cosine_is_that_of_the_default_slope() {
    assert_eq!(DEFAULT_FLOOR_COSINE, floor_cosine(DEFAULT_MAX_SLOPE_DEGREES));
}
