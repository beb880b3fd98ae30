//! Presents the store's bodies to the narrow phase, as convex pieces.

use super::ShapeClass;
use super::bodies::Store;
use crate::broad::LayerFilter;
use crate::handle::Handle;
use crate::math::{SweptAabb, Vec2};
use crate::narrow::{Hit, Mover, Obstacles};
use crate::shape::{Convex, Piece, Placed};

/// The enabled bodies that `select` matches and `skips` does not.
pub(crate) struct FilteredBodies<'w, F> {
    pub store: &'w Store,
    pub select: LayerFilter,
    pub skips: F,
    pub skips_one_way: bool,
}

impl<'w, F: Fn(u32) -> bool> Obstacles<'w> for FilteredBodies<'w, F> {
    #[cfg_attr(not(carom_small), inline(always))]
    fn visit(&self, swept_aabb: &SweptAabb, visit: &mut dyn FnMut(u32, &Piece<'w>) -> f64) {
        let mut reach = 1.0;
        self.store.broad_phase.visit(swept_aabb, self.select, |slot| {
            if !(self.skips)(slot) {
                self.store.visit_body(slot, swept_aabb, |piece| {
                    if !(self.skips_one_way && piece.one_way.is_some()) {
                        reach = visit(slot, piece);
                    }
                    reach
                });
            }
            reach
        });
    }
}

/// One body.
pub(crate) struct OneBody<'w>(pub &'w Store, pub u32);

impl<'w> Obstacles<'w> for OneBody<'w> {
    fn visit(&self, swept_aabb: &SweptAabb, visit: &mut dyn FnMut(u32, &Piece<'w>) -> f64) {
        self.0.visit_body(self.1, swept_aabb, |piece| visit(self.1, piece));
    }
}

impl Store {
    #[inline(always)]
    fn visit_body<'w>(
        &'w self,
        slot: u32,
        swept_aabb: &SweptAabb,
        mut visit: impl FnMut(&Piece<'w>) -> f64,
    ) {
        let (state, one_way) = (self.state(slot), self.facing(slot));
        if state.is_box {
            visit(&Piece { convex: Convex::Box(state.bounds()), cell: None, one_way });
        } else if one_way.is_none() {
            self.placed(slot).visit_pieces(swept_aabb, &mut visit);
        } else {
            let mut face =
                |piece: &Piece<'w>| visit(&Piece { one_way: piece.one_way.or(one_way), ..*piece });
            self.placed(slot).visit_pieces(swept_aabb, &mut face);
        }
    }

    /// A body as a mover, and its position.
    #[inline(always)]
    pub fn mover(&self, slot: u32) -> (Mover<'_>, Vec2) {
        let state = self.state(slot);
        let mover = if state.is_box {
            Mover::whole(Convex::Box(state.local))
        } else {
            Mover::new(&self.placed(slot))
        };
        (mover, state.position)
    }

    /// A hit of `mover` for the public API: with a handle, and the normal of a depenetration or of a
    /// smoothed mask.
    #[inline]
    pub fn name_hit(&self, mut hit: Hit<u32>, mover: &Placed, delta: Vec2) -> Hit<Handle> {
        if hit.started_inside {
            hit.point_the_way_out(mover, delta, &self.placed(hit.body));
            return hit.with_body(self.handle(hit.body));
        }
        self.name_outside_hit(hit, delta)
    }

    /// [`name_hit`](Self::name_hit) for a hit that did not start inside.
    #[inline]
    pub fn name_outside_hit(&self, mut hit: Hit<u32>, delta: Vec2) -> Hit<Handle> {
        if hit.cell.is_none() && self.shape_class(hit.body) == ShapeClass::Other {
            hit.smooth(delta, &self.placed(hit.body));
        }
        hit.with_body(self.handle(hit.body))
    }
}
