//! The two sides of a query on compound shapes: one moving shape, and the obstacles around it.

use super::SEARCH_MARGIN;
use crate::math::{Aabb, EPSILON, Pose, STOP, SweptAabb, Vec2, max};
use crate::shape::{Convex, Piece, Placed};

/// Convex pieces that can be searched, each with the number of the body that it belongs to.
pub(crate) trait Obstacles<'a> {
    /// Visits each piece that meets the swept AABB, in any order. `visit` returns the largest
    /// fraction that it still wants, or [`STOP`].
    fn visit(&self, swept_aabb: &SweptAabb, visit: &mut dyn FnMut(u32, &Piece<'a>) -> f64);
}

impl<'a> Obstacles<'a> for Placed<'a> {
    fn visit(&self, swept_aabb: &SweptAabb, visit: &mut dyn FnMut(u32, &Piece<'a>) -> f64) {
        self.visit_pieces(swept_aabb, &mut |piece| visit(0, piece));
    }
}

/// Those of some obstacles that pass a test.
pub(crate) struct Filtered<'o, 'a, F>(pub &'o dyn Obstacles<'a>, pub F);

impl<'a, F: Fn(u32, &Piece) -> bool> Obstacles<'a> for Filtered<'_, 'a, F> {
    fn visit(&self, swept_aabb: &SweptAabb, visit: &mut dyn FnMut(u32, &Piece<'a>) -> f64) {
        let mut reach = 1.0;
        self.0.visit(swept_aabb, &mut |body, piece| {
            if self.1(body, piece) {
                reach = visit(body, piece);
            }
            reach
        });
    }
}

/// The moving shape of a query: rotated, but at (0, 0), so that it can be tried at many positions.
#[derive(Clone, Copy)]
pub(crate) struct Mover<'a> {
    shape: MoverShape<'a>,
    /// Its bounds at position (0, 0).
    pub bounds: Aabb,
}

#[derive(Clone, Copy)]
enum MoverShape<'a> {
    Convex(Convex<'a>),
    Compound(Placed<'a>),
}

impl<'a> Mover<'a> {
    /// The shape of `placed`, without its position.
    #[cfg_attr(not(carom_small), inline(always))]
    pub fn new(placed: &Placed<'a>) -> Self {
        let unplaced = placed.with_pose(Pose { position: Vec2::ZERO, ..placed.pose });
        match unplaced.as_convex() {
            Some(convex) => Self::whole(convex),
            None => Self { shape: MoverShape::Compound(unplaced), bounds: unplaced.local_bounds() },
        }
    }

    #[cfg_attr(not(carom_small), inline(always))]
    pub fn whole(convex: Convex<'a>) -> Self {
        Self { shape: MoverShape::Convex(convex), bounds: convex.bounds() }
    }

    #[inline]
    pub fn point() -> Self {
        Self::whole(Convex::point(Vec2::ZERO))
    }

    /// Whether this is a box with an area.
    #[inline]
    pub fn is_full_box(&self) -> bool {
        matches!(self.shape, MoverShape::Convex(Convex::Box(_))) && self.line().is_none()
    }

    /// The ends of a mover that has no area: a segment, or a point.
    #[inline]
    pub fn line(&self) -> Option<(Vec2, Vec2)> {
        match &self.shape {
            MoverShape::Convex(convex) => line_of(convex),
            MoverShape::Compound(_) => None,
        }
    }

    /// The shape at (0, 0), if it is one piece with an area.
    #[inline]
    pub fn as_solid_convex(&self) -> Option<&Convex<'a>> {
        match &self.shape {
            MoverShape::Convex(convex) if line_of(convex).is_none() => Some(convex),
            _ => None,
        }
    }

    /// The shape at (0, 0), if it has many pieces.
    #[inline]
    pub(super) fn parts(&self) -> Option<&Placed<'a>> {
        match &self.shape {
            MoverShape::Convex(_) => None,
            MoverShape::Compound(placed) => Some(placed),
        }
    }

    /// How far the mover, at (0, 0), reaches along a unit `direction`.
    pub fn reach(&self, direction: Vec2) -> f64 {
        match &self.shape {
            MoverShape::Convex(convex) => convex.reach(direction, Vec2::ZERO),
            MoverShape::Compound(placed) => {
                let mut reach = f64::NEG_INFINITY;
                placed.visit_pieces(&SweptAabb::still(self.bounds), &mut |part| {
                    reach = max(reach, part.convex.reach(direction, Vec2::ZERO));
                    1.0
                });
                reach
            }
        }
    }

    /// Visits each part of the mover, at (0, 0), with each obstacle that it may come within
    /// `margin` of on its way from `position`. `visit` returns its reach.
    #[inline]
    pub(super) fn visit_pairs<'o>(
        &self,
        (position, delta): (Vec2, Vec2),
        margin: f64,
        obstacles: &dyn Obstacles<'o>,
        mut visit: impl FnMut(&Convex<'a>, u32, &Piece<'o>) -> f64,
    ) {
        let margin = margin + SEARCH_MARGIN;
        let swept_aabb =
            SweptAabb { start: self.bounds.translated(position).inflated(margin), delta };
        let mut reach = 1.0;
        obstacles.visit(&swept_aabb, &mut |body, piece| match &self.shape {
            MoverShape::Convex(convex) => visit(convex, body, piece),
            MoverShape::Compound(placed) => {
                let start = piece.convex.bounds().translated(-position).inflated(margin);
                placed.visit_pieces(&SweptAabb { start, delta: -delta }, &mut |part| {
                    if reach != STOP {
                        reach = visit(&part.convex, body, piece);
                    }
                    reach
                });
                reach
            }
        });
    }
}

/// The ends of a piece that has no area.
#[inline]
pub(super) fn line_of(convex: &Convex) -> Option<(Vec2, Vec2)> {
    let is_flat = |bounds: &Aabb| bounds.size().x <= EPSILON || bounds.size().y <= EPSILON;
    let is_fine = |radius: f64| radius <= EPSILON / 2.0;
    match *convex {
        Convex::Box(bounds) => is_flat(&bounds).then_some((bounds.min, bounds.max)),
        Convex::TurnedBox { local, pose } => {
            is_flat(&local).then(|| (pose.apply(local.min), pose.apply(local.max)))
        }
        Convex::Circle { center, radius } => is_fine(radius).then_some((center, center)),
        Convex::Capsule { a, b, radius } => is_fine(radius).then_some((a, b)),
        Convex::Hull { .. } => None,
    }
}
