//! The nearest position at which a shape overlaps nothing.

use super::Query;
use super::merge_boxes::merged_pieces;
use crate::error::{Error, Result};
use crate::math::{Aabb, MAX_COORDINATE, Vec2, max, min};
use crate::narrow::{Mover, NOISE, SEARCH_MARGIN, nearest_free, overlaps_any};
use crate::shape::{Convex, Piece, Placed};

/// The kind of [`World::free_spot`](crate::World::free_spot).
#[derive(Clone, Copy)]
pub struct FreeSpot<'s> {
    shape: Placed<'s>,
    near: Vec2,
    within: f64,
}

impl<'s> FreeSpot<'s> {
    pub(crate) fn new(shape: Placed<'s>, near: Vec2) -> Result<Self> {
        Ok(Self { shape, near: near.checked("near")?, within: f64::INFINITY })
    }
}

impl<'w> Query<'w, FreeSpot<'w>> {
    /// Looks no further than `distance` from the wanted position.
    pub fn within(mut self, distance: f64) -> Result<Self> {
        if distance.is_nan() || distance < 0.0 {
            return Err(Error::invalid(format_args!(
                "within must be 0 or more, but is {distance:?}"
            )));
        }
        self.kind.within = distance;
        Ok(self)
    }

    /// The nearest free position. Of equally near ones, the highest and then the leftmost.
    pub fn first(self) -> Option<Vec2> {
        let FreeSpot { shape, near, within } = self.kind;
        let (mover, obstacles) = (Mover::new(&shape), self.obstacles());
        if !overlaps_any(&mover, near, &obstacles) {
            return Some(near);
        }
        let within = min(within, 4.0 * MAX_COORDINATE);
        // The radius doubles until there is room, so the cost depends on the answer's distance.
        let mut radius = max(mover.bounds.size().longer_side(), 1.0);
        loop {
            radius = min(radius, within);
            let region = mover.bounds.translated(near).inflated(radius + 64.0 * SEARCH_MARGIN);
            let pieces = merged_pieces(&obstacles, &region);
            if let Some(push) = nearest_free(&mover, near, &pieces, radius) {
                return Some(flush(&mover.bounds, near + push, &pieces)).filter(|it| it.is_valid());
            } else if radius == within {
                return None;
            }
            radius *= 2.0;
        }
    }
}

/// `position` without the rounding that keeps `aabb` from lying exactly against a box.
fn flush(aabb: &Aabb, mut position: Vec2, pieces: &[Piece]) -> Vec2 {
    for piece in pieces {
        let Convex::Box(other) = piece.convex else { continue };
        if aabb.translated(position).inflated(NOISE).meets(&other) {
            for normal in [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT] {
                let flush = aabb.flush_position(position, normal, &other);
                position = if (flush - position).longer_side() <= NOISE { flush } else { position };
            }
        }
    }
    position
}
