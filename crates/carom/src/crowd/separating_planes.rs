//! Reduces the pairs of convex pieces around a body to a few separating planes.
//!
//! A pair that a nearer plane already keeps apart gets none of its own. That removes the internal
//! edges of tile maps, masks and concave polygons.

use std::cmp::Ordering;

use super::distance::{self, support};
use super::system::TOLERANCE;
use crate::math::{Aabb, SweptAabb, Vec2};
use crate::narrow::{SEARCH_MARGIN, Separation};
use crate::shape::{Convex, Placed};

/// A convex part of a body, and a piece of another near it.
#[derive(Clone, Copy)]
pub(super) struct NearPieces<'w> {
    pub part: Convex<'w>,
    pub piece: Convex<'w>,
    /// From the piece toward the part.
    pub normal: Vec2,
    pub gap: f64,
}

impl NearPieces<'_> {
    /// Nearest first. It depends on the geometry alone, and so not on the order of the search.
    fn order(&self, other: &Self) -> Ordering {
        let key = |it: &Self| {
            let offset = it.part.bounds().center() - it.piece.bounds().center();
            [offset.dot(offset), offset.x, offset.y, it.normal.x, it.normal.y]
        };
        let tie_break = || key(self).partial_cmp(&key(other)).unwrap_or(Ordering::Equal);
        self.gap.total_cmp(&other.gap).then_with(tie_break)
    }

    fn is_behind(&self, nearer: &Self) -> bool {
        let gap = -support(&self.part, -nearer.normal) - support(&self.piece, nearer.normal);
        gap >= nearer.gap - TOLERANCE
    }
}

/// Keeps the pairs that need a plane, nearest first.
#[inline]
pub(super) fn prune(pairs: &mut Vec<NearPieces>) {
    if pairs.len() < 2 {
        return;
    }
    pairs.sort_unstable_by(NearPieces::order);
    let mut kept = 1;
    for at in 1..pairs.len() {
        if !pairs[..kept].iter().any(|nearer| pairs[at].is_behind(nearer)) {
            pairs[kept] = pairs[at];
            kept += 1;
        }
    }
    pairs.truncate(kept);
}

/// The region to search for what is within `range` of `bounds`.
#[inline]
pub(super) fn around(bounds: Aabb, range: f64) -> SweptAabb {
    SweptAabb::still(bounds.inflated(range + SEARCH_MARGIN))
}

/// The planes between two shapes, besides that of their `overlap`. They are found where its minimum
/// translation takes `a`. Interlocked concave shapes have several.
pub(super) fn between<'w>(
    a: &Placed<'w>,
    b: &Placed<'w>,
    overlap: Option<Separation>,
    range: f64,
) -> impl Iterator<Item = Separation> + use<'w> {
    let push = overlap.map_or(Vec2::ZERO, |it| it.normal * -it.distance);
    let (a, mut pairs) = (a.with_pose(a.pose.translated(push)), Vec::new());
    a.visit_pieces(&around(b.world_bounds(), range), &mut |part| {
        b.visit_pieces(&around(part.convex.bounds(), range), &mut |piece| {
            let (part, piece) = (part.convex, piece.convex);
            let found = distance::of_pieces(&part, &piece, range);
            pairs.extend(found.map(|it| NearPieces {
                part,
                piece,
                normal: it.normal,
                gap: it.distance,
            }));
            1.0
        })
    });
    prune(&mut pairs);
    pairs.retain(|pair| overlap.is_none_or(|it| it.normal.dot(pair.normal) < 1.0 - TOLERANCE));
    pairs.into_iter().map(move |NearPieces { normal, gap, .. }| Separation {
        normal,
        distance: gap - normal.dot(push),
    })
}
