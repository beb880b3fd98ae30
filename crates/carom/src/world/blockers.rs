//! Some of a world's bodies, as the narrow phase and movement see them.

use super::scene::Scene;
use crate::broad::LayerFilter;
use crate::handle::Handle;
use crate::math::{SweptAabb, Vec2};
use crate::movement::Blockers;
use crate::narrow::{Hit, Mover, Obstacles};
use crate::shape::{Convex, Piece};

/// The enabled bodies that `select` matches and `skips` does not.
pub(super) struct Selection<'w, F> {
    pub scene: &'w Scene,
    pub select: LayerFilter,
    pub skips: F,
    pub skips_one_way: bool,
}

impl<'w, F: Fn(u32) -> bool> Obstacles<'w> for Selection<'w, F> {
    fn visit(&self, swept_aabb: &SweptAabb, visit: &mut dyn FnMut(u32, &Piece<'w>) -> f64) {
        let mut reach = 1.0;
        self.scene.index.visit(swept_aabb, self.select, |slot| {
            if !(self.skips)(slot) {
                self.scene.visit_body(slot, swept_aabb, |piece| {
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

impl<'w, F: Fn(u32) -> bool> Blockers<'w> for Selection<'w, F> {
    fn handle(&self, body: u32) -> Handle {
        self.scene.handle(body)
    }

    fn smooth_normal(&self, hit: &Hit<u32>) -> Option<Vec2> {
        if self.scene.place(hit.body).is_box {
            return None;
        }
        self.scene.placed(hit.body).smooth_normal(hit.point, hit.normal)
    }
}

/// One body.
pub(super) struct Single<'w>(pub &'w Scene, pub u32);

impl<'w> Obstacles<'w> for Single<'w> {
    fn visit(&self, swept_aabb: &SweptAabb, visit: &mut dyn FnMut(u32, &Piece<'w>) -> f64) {
        self.0.visit_body(self.1, swept_aabb, |piece| visit(self.1, piece));
    }
}

impl Scene {
    #[inline(always)]
    fn visit_body<'w>(
        &'w self,
        slot: u32,
        swept_aabb: &SweptAabb,
        mut visit: impl FnMut(&Piece<'w>) -> f64,
    ) {
        let (place, one_way) = (self.place(slot), self.facing(slot));
        if place.is_box {
            visit(&Piece { convex: Convex::Box(place.bounds()), cell: None, one_way });
        } else if one_way.is_none() {
            self.placed(slot).visit_pieces(swept_aabb, &mut visit);
        } else {
            let mut face =
                |piece: &Piece<'w>| visit(&Piece { one_way: piece.one_way.or(one_way), ..*piece });
            self.placed(slot).visit_pieces(swept_aabb, &mut face);
        }
    }

    /// What blocks a body: never itself or what follows it, nor what `skips` names.
    #[inline]
    pub fn blockers_of(
        &self,
        slot: u32,
        skips: impl Fn(u32) -> bool,
    ) -> Selection<'_, impl Fn(u32) -> bool> {
        let is_attached = self.place(slot).is_attached;
        let is_kin = move |other| self.attachments.follows(other, slot);
        Selection {
            scene: self,
            select: self.blocked_by(slot).0,
            skips: move |other| other == slot || (is_attached && is_kin(other)) || skips(other),
            skips_one_way: false,
        }
    }

    /// A body as a mover, and its position.
    #[inline(always)]
    pub fn mover(&self, slot: u32) -> (Mover<'_>, Vec2) {
        let place = self.place(slot);
        let mover = if place.is_box {
            Mover::whole(Convex::Box(place.local))
        } else {
            Mover::new(&self.placed(slot))
        };
        (mover, place.position)
    }
}
