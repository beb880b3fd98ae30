//! What the queries on two convex pieces return, whichever algorithm answers them.

use crate::math::Vec2;

/// The feature of the Minkowski difference that a cast hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Feature {
    /// The pieces overlapped before the move. The normal is not set.
    Inside,
    Face,
    /// A rounded corner.
    Arc,
    /// A sharp corner. This is the normal of its other face.
    Corner(Vec2),
}

/// The time of impact of two convex pieces, as a fraction of the move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cast {
    pub fraction: f64,
    pub normal: Vec2,
    pub feature: Feature,
    /// The initial penetration, which is at most [`EPSILON`](crate::EPSILON).
    pub sunk: f64,
}

impl Cast {
    pub(super) const INSIDE: Self =
        Self { fraction: 0.0, normal: Vec2::UP, feature: Feature::Inside, sunk: 0.0 };
}

/// The signed distance between two convex pieces, and its direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// The gap between them; when they overlap, minus the penetration depth.
    pub distance: f64,
    /// The unit direction in which the first leaves the second.
    pub normal: Vec2,
}
