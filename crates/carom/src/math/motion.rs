//! Rigid motion over one move: a translation and a rotation.

use super::{MAX_TURN, Vec2, check};
use crate::error::Result;

/// A shift and a turn, made together and evenly over one move.
///
/// A body turns about its own (0, 0), which the shift takes along a straight line. Every vector
/// converts into the motion that shifts by it and does not turn.
///
/// ```
/// use carom::{Motion, Vec2};
///
/// let roll = Motion::new((10, 0), 0.5);
/// assert_eq!((roll.delta(), roll.turn()), (Vec2::new(10.0, 0.0), 0.5));
/// assert_eq!(Motion::from((10, 0)), Motion::new((10, 0), 0.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias = "twist", alias = "NonlinearRigidMotion", alias = "rotation")]
pub struct Motion {
    pub(crate) shift: Vec2,
    pub(crate) turn: f64,
}

impl Motion {
    /// No shift and no turn.
    pub(crate) const NONE: Self = Self { shift: Vec2::ZERO, turn: 0.0 };

    /// A shift by `delta`, and a turn of x toward y in radians, which may exceed a full circle.
    #[inline]
    pub fn new(delta: impl Into<Vec2>, turn: f64) -> Self {
        Self { shift: delta.into(), turn }
    }

    /// A turn on the spot.
    #[inline]
    pub const fn turning(turn: f64) -> Self {
        Self { shift: Vec2::ZERO, turn }
    }

    /// How far the pivot moves.
    #[inline]
    pub const fn delta(self) -> Vec2 {
        self.shift
    }

    /// How far the body turns, in radians.
    #[inline]
    pub const fn turn(self) -> f64 {
        self.turn
    }

    /// This motion, if its delta is in range and its turn is within ±[`MAX_TURN`].
    ///
    /// Queries return plain answers, so one with a bad motion finds nothing. Call this first to get
    /// an error that names the value.
    #[inline]
    pub fn checked(self) -> Result<Self> {
        self.shift.checked("delta")?;
        check::turn("turn", self.turn)?;
        Ok(self)
    }

    /// How far this motion takes a point that starts at `offset` from the pivot.
    #[inline]
    pub(crate) fn displacement_at(self, offset: impl Into<Vec2>) -> Vec2 {
        let offset = offset.into();
        if self.turns() && offset != Vec2::ZERO {
            self.shift + (offset.rotated(self.turn) - offset)
        } else {
            self.shift
        }
    }

    /// The velocity, in distance a move, of a point while it lies at `offset` from the pivot.
    #[inline]
    pub(crate) fn velocity_at(self, offset: impl Into<Vec2>) -> Vec2 {
        self.shift + offset.into().perp() * self.turn
    }

    #[inline]
    pub(crate) fn is_valid(self) -> bool {
        self.shift.is_valid() & (self.turn.abs() <= MAX_TURN)
    }

    #[inline]
    pub(crate) fn turns(self) -> bool {
        self.turn != 0.0
    }
}

impl<V: Into<Vec2>> From<V> for Motion {
    #[inline]
    fn from(shift: V) -> Self {
        Self::new(shift, 0.0)
    }
}
