//! The unit of work of depenetration.

use crate::shape::Convex;

/// A part of the mover, where it began, and an obstacle.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PiecePair<'a> {
    pub part: Convex<'a>,
    pub obstacle: Convex<'a>,
}
