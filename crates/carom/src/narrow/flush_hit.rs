//! The position at which a cast leaves the mover exactly touching what it hit.
//!
//! There is no skin width. On an axis-aligned face the coordinate is assigned and not interpolated, so
//! that `bottom == top` holds exactly.

use super::NOISE;
use super::convex_results::{Cast, Feature};
use super::hit::Hit;
use super::support::touch_point_at;
use crate::math::Vec2;
use crate::shape::{Cell, Convex, Piece};

/// A hit, and the mover's position when flush with what it hit.
// The two shapes are kept apart: side by side they are copied by a call to `memcpy`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct FlushHit<'a> {
    pub hit: Hit<u32>,
    pub is_on_arc: bool,
    /// Whether it is known that the mover presses on no other piece there.
    pub(super) is_sole: bool,
    /// The part of the mover that hit, at (0, 0).
    pub part: Convex<'a>,
    pub position: Vec2,
    pub obstacle: Convex<'a>,
}

impl<'a> FlushHit<'a> {
    #[inline]
    pub fn new(
        found: &Cast,
        (from, delta): (Vec2, Vec2),
        part: Convex<'a>,
        obstacle: Convex<'a>,
        (body, cell): (u32, Option<Cell>),
    ) -> Self {
        let Cast { fraction, normal, feature, .. } = *found;
        let started_inside = feature == Feature::Inside;
        let position = Self::position(found, (from, delta), &part, &obstacle);
        let point = touch_point_at(&part, position, &obstacle, normal);
        let hit = Hit { fraction, normal, point, started_inside, body, cell };
        Self { hit, position, is_on_arc: feature == Feature::Arc, is_sole: false, part, obstacle }
    }

    /// The hit on a piece that is the only one to stop the mover there. It is an `Option` so that a
    /// sweep can build it in place.
    #[inline(never)]
    pub fn sole(
        found: &Cast,
        path: (Vec2, Vec2),
        part: &Convex<'a>,
        body: u32,
        piece: &Piece<'a>,
    ) -> Option<Self> {
        let Cast { fraction, normal, feature, .. } = *found;
        let position = Self::position(found, path, part, &piece.convex);
        let point = touch_point_at(part, position, &piece.convex, normal);
        Some(Self {
            hit: Hit { fraction, normal, point, started_inside: false, body, cell: piece.cell },
            position,
            is_on_arc: feature == Feature::Arc,
            is_sole: true,
            part: *part,
            obstacle: piece.convex,
        })
    }

    /// Where `part` is left by the hit `found` on `obstacle`.
    #[cfg_attr(not(carom_small), inline(always))]
    pub(super) fn position(
        found: &Cast,
        (from, delta): (Vec2, Vec2),
        part: &Convex,
        obstacle: &Convex,
    ) -> Vec2 {
        let Cast { fraction, normal, feature, sunk } = *found;
        // Closing a gap that is only rounding would make a body at rest creep.
        let travel = delta * fraction;
        let mut position = if travel.longer_side() > NOISE { from + travel } else { from };
        if (normal.x == 0.0 || normal.y == 0.0) && feature != Feature::Inside {
            // Interpolating by the fraction can miss the face by a bit.
            position = part.bounds().flush_position(position, normal, &obstacle.bounds());
        } else if sunk > 2.0 * NOISE {
            // Rounding along a slope must not add up.
            position += normal * sunk;
        }
        position
    }

    /// How far the mover must go along a unit `direction` to be wholly past the piece that it hit.
    pub fn clearance(&self, direction: Vec2) -> f64 {
        self.obstacle.reach(direction, self.position) + self.part.reach(-direction, Vec2::ZERO)
    }
}
