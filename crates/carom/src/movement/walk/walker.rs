//! The state of a walk in progress.

use crate::math::Vec2;
use crate::movement::controller::Controller;
use crate::movement::options::Walk;
use crate::movement::planes::opposes;
use crate::movement::slope_limit::SlopeLimit;
use crate::narrow::{FlushHit, Manifold};

pub(super) struct Walker<'w, 'r, 'a> {
    pub controller: &'w mut Controller<'r, 'a>,
    pub options: &'w Walk,
    pub slope: SlopeLimit,
    pub start: Vec2,
    /// The sideways part of the move that was asked for.
    pub run: Vec2,
    pub is_rising: bool,
    /// Whether it began on a floor and is not going up, once that is known.
    pub began_on_floor: Option<bool>,
    pub nudge_left: f64,
    /// How far slopes and steps have lifted it.
    pub climbed: f64,
    /// Where the last leg began, if it hit nothing.
    pub free_leg_start: Option<Vec2>,
    /// The last flat floor that it hit. If it ends on the same face, no sweep is needed to find it.
    pub last_floor: Option<(FlushHit<'a>, Manifold)>,
}

impl Walker<'_, '_, '_> {
    /// Whether the walk pushes against a surface with this normal.
    #[inline]
    pub fn pushes_against(&self, normal: Vec2) -> bool {
        opposes(normal, self.run)
    }
}
