//! The result of a sweep or a ray, and the deterministic order of simultaneous hits.

use crate::math::{Aabb, Vec2};
use crate::shape::Cell;

/// Where a move or a ray first meets something. In a world, `B` is the handle of the body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("RayHit", "ShapeCastHit", "TOI", "collision"))]
pub struct Hit<B = ()> {
    /// The time of impact: how much of the move is made before the hit, from 0 to 1.
    pub fraction: f64,
    /// The unit vector from the thing hit toward the mover.
    pub normal: Vec2,
    /// Where they touch.
    pub point: Vec2,
    /// Whether they overlapped before the move. The normal then points the way out.
    pub started_inside: bool,
    /// The body that was hit.
    pub body: B,
    /// The cell that was hit, in a tile map.
    pub cell: Option<Cell>,
}

impl<B> Hit<B> {
    #[inline]
    pub(crate) fn with_body<C>(self, body: C) -> Hit<C> {
        let Self { fraction, normal, point, started_inside, cell, .. } = self;
        Hit { fraction, normal, point, started_inside, body, cell }
    }
}

/// The tie-break between hits: the least key wins.
///
/// It orders by fraction, then body, then cell in reading order, then normal and the piece's top left
/// corner. None of those depends on the order in which an index offers the pieces.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct HitKey {
    fraction: f64,
    body: u32,
    row_and_column: Option<(i32, i32)>,
    normal_and_corner: [f64; 4],
}

impl HitKey {
    /// The key of a hit on a piece that has these `bounds`.
    #[inline]
    pub fn new(fraction: f64, normal: Vec2, body: u32, cell: Option<Cell>, bounds: &Aabb) -> Self {
        Self {
            fraction,
            body,
            row_and_column: cell.map(|(column, row)| (row, column)),
            normal_and_corner: [normal.y, normal.x, bounds.min.y, bounds.min.x],
        }
    }
}
