//! The options of slides, bounces and walks.

use super::outcome::Move;
use super::response::{BounceRule, Response};
use super::slope_limit::{
    DEFAULT_FLOOR_COSINE, DEFAULT_MAX_SLOPE_DEGREES, SlopeLimit, floor_cosine,
};
use crate::error::Result;
use crate::math::{MAX_COORDINATE, Vec2, check, min};

/// The options of [`World::move_and_slide`](crate::World::move_and_slide).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Slide {
    pub(super) corner_nudge: f64,
}

impl Slide {
    /// A plain slide.
    pub const fn new() -> Self {
        Self { corner_nudge: 0.0 }
    }

    /// Lets a blocked move shift this far sideways to clear a corner. The default is 0.
    #[doc(alias("corner_correction"))]
    pub const fn corner_nudge(self, distance: f64) -> Self {
        Self { corner_nudge: distance }
    }

    /// [`Move::adjust`] without the `Move`, from the normals of the hits of a slide or a stop.
    #[must_use]
    pub fn adjust(&self, velocity: impl Into<Vec2>, normals: &[Vec2]) -> Vec2 {
        Response::Clip.adjust(velocity.into(), normals.iter().copied(), &SlopeLimit::DEFAULT, false)
    }

    #[inline]
    pub(crate) fn checked(self) -> Result<Self> {
        check::length("corner_nudge", self.corner_nudge).map(|_| self)
    }
}

/// The options of [`World::move_and_bounce_with`](crate::World::move_and_bounce_with), which checks
/// them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Bounce {
    pub(super) rule: BounceRule,
}

impl Default for Bounce {
    fn default() -> Self {
        Self::new()
    }
}

impl Bounce {
    /// A bounce that loses no speed.
    pub const fn new() -> Self {
        Self { rule: BounceRule { restitution: 1.0, rest_speed: 0.0 } }
    }

    /// The share of its speed into a surface that the body leaves with. The default is 1.
    #[doc(alias("bounciness", "elasticity"))]
    pub const fn restitution(self, restitution: f64) -> Self {
        Self { rule: BounceRule { restitution, ..self.rule } }
    }

    /// A bounce that would leave a surface slower than this slides along it instead. The speed is
    /// along the normal, as a distance per move. The default is 0.
    #[doc(alias("restitution_threshold", "bounce_threshold"))]
    pub const fn rest_speed(self, rest_speed: f64) -> Self {
        Self { rule: BounceRule { rest_speed, ..self.rule } }
    }

    /// [`Move::adjust`] without the `Move`, from the `delta` of a bounce and the normals of its hits.
    #[must_use]
    pub fn adjust(&self, velocity: impl Into<Vec2>, normals: &[Vec2], delta: Vec2) -> Vec2 {
        let normals = normals.iter().copied();
        self.response(delta).adjust(velocity.into(), normals, &SlopeLimit::DEFAULT, false)
    }

    #[inline]
    pub(super) fn response(&self, delta: Vec2) -> Response {
        Response::Bounce { rule: self.rule, delta }
    }

    #[inline]
    pub(crate) fn checked(self) -> Result<Self> {
        check::length("restitution", self.rule.restitution)?;
        check::length("rest_speed", self.rule.rest_speed).map(|_| self)
    }
}

/// The options of [`World::move_and_walk`](crate::World::move_and_walk), which checks them.
///
/// ```
/// let walk = carom::Walk::new().snap_distance(4.0).step_height(3.0);
/// assert_ne!(walk, carom::Walk::default());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("KinematicCharacterController", "CharacterBody2D"))]
#[must_use]
pub struct Walk {
    pub(crate) up: Vec2,
    max_slope_degrees: f64,
    floor_cosine: f64,
    pub(super) snap_distance: f64,
    pub(super) step_height: f64,
    pub(super) corner_nudge: f64,
    pub(crate) drop_through: bool,
    pub(super) constant_speed: bool,
}

impl Default for Walk {
    fn default() -> Self {
        Self::new()
    }
}

impl Walk {
    /// The default of [`max_slope_degrees`](Self::max_slope_degrees).
    pub const DEFAULT_MAX_SLOPE_DEGREES: f64 = DEFAULT_MAX_SLOPE_DEGREES;

    /// A walk with the defaults.
    pub const fn new() -> Self {
        Self {
            up: Vec2::UP,
            max_slope_degrees: DEFAULT_MAX_SLOPE_DEGREES,
            floor_cosine: DEFAULT_FLOOR_COSINE,
            snap_distance: 0.0,
            step_height: 0.0,
            corner_nudge: 0.0,
            drop_through: false,
            constant_speed: false,
        }
    }

    /// The direction away from the floor. The default is `(0, -1)`.
    #[doc(alias("up_direction"))]
    pub fn up(self, up: impl Into<Vec2>) -> Self {
        Self { up: up.into(), ..self }
    }

    /// The steepest surface that is a floor, from 0 to 90. The default is 45.
    #[inline]
    #[doc(alias("floor_max_angle", "slope_limit", "max_slope_climb_angle"))]
    pub fn max_slope_degrees(self, degrees: f64) -> Self {
        if degrees == self.max_slope_degrees {
            return self;
        }
        Self { max_slope_degrees: degrees, floor_cosine: floor_cosine(degrees), ..self }
    }

    /// How far a body that began on a floor follows it down. The default is 0.
    #[doc(alias("floor_snap_length", "snap_to_ground"))]
    pub const fn snap_distance(self, distance: f64) -> Self {
        Self { snap_distance: distance, ..self }
    }

    /// The highest ledge that a body on a floor climbs. The default is 0.
    #[doc(alias("autostep", "step_offset", "stairs"))]
    pub const fn step_height(self, height: f64) -> Self {
        Self { step_height: height, ..self }
    }

    /// Lets a jump shift this far sideways to clear a corner overhead. The default is 0.
    #[doc(alias("corner_correction"))]
    pub const fn corner_nudge(self, distance: f64) -> Self {
        Self { corner_nudge: distance, ..self }
    }

    /// Whether this move ignores one-way solids. The default is `false`.
    #[doc(alias("fall_through"))]
    pub const fn drop_through(self, drop_through: bool) -> Self {
        Self { drop_through, ..self }
    }

    /// Whether the sideways part of the move is its length along the floor, so that a body is as
    /// fast on a slope as on level ground. The default is `false`.
    #[doc(alias = "floor_constant_speed")]
    pub const fn constant_speed(self, constant_speed: bool) -> Self {
        Self { constant_speed, ..self }
    }

    /// [`Move::adjust`] without the `Move`, from the normals of a walk's hits and its `on_floor`.
    #[must_use]
    pub fn adjust(&self, velocity: impl Into<Vec2>, normals: &[Vec2], on_floor: bool) -> Vec2 {
        let mut options = *self;
        let slope = options.check().map_or(Self::new(), |()| options).slope();
        Response::Walk.adjust(velocity.into(), normals.iter().copied(), &slope, on_floor)
    }

    #[inline]
    pub(crate) fn slope(&self) -> SlopeLimit {
        SlopeLimit { up: self.up, floor_cosine: self.floor_cosine }
    }

    /// The result of a walk that has not yet left `position`.
    #[inline]
    pub(crate) fn begin(&self, position: Vec2) -> Move {
        Move::at(position, self.slope(), Response::Walk)
    }

    /// Checks these options, and makes `up` a unit vector.
    #[inline]
    pub(crate) fn check(&mut self) -> Result<()> {
        let Self { up, snap_distance: snap, step_height: step, corner_nudge: nudge, .. } = *self;
        let is_usual = (up.x == 0.0)
            & (up.y.abs() == 1.0)
            & (0.0..=90.0).contains(&self.max_slope_degrees)
            & (min(min(snap, step), nudge) >= 0.0)
            & (snap + step + nudge <= MAX_COORDINATE);
        if is_usual { Ok(()) } else { self.check_in_full() }
    }

    #[cold]
    fn check_in_full(&mut self) -> Result<()> {
        check::between("max_slope_degrees", self.max_slope_degrees, 0.0, 90.0)?;
        check::length("snap_distance", self.snap_distance)?;
        check::length("step_height", self.step_height)?;
        check::length("corner_nudge", self.corner_nudge)?;
        self.up = self.up.checked_direction("up")?;
        Ok(())
    }
}
