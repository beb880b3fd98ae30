//! Runs the character controller for one body, and applies the result.

use super::Scene;
use crate::handle::Handle;
use crate::math::Vec2;
use crate::movement::{Move, MoveRequest};
use crate::narrow::Hit;

impl Scene {
    /// The move that `how` makes of `delta`. Nothing moves yet.
    #[inline(always)]
    pub fn plan<Outcome>(
        &self,
        slot: u32,
        delta: Vec2,
        drops: bool,
        how: impl FnOnce(&MoveRequest) -> Outcome,
    ) -> Outcome {
        self.plan_past(slot, delta, drops, |_| false, how)
    }

    /// [`Self::plan`], as if the bodies that `skips` names were not there.
    #[inline(always)]
    pub fn plan_past<Outcome>(
        &self,
        slot: u32,
        delta: Vec2,
        drops: bool,
        skips: impl Fn(u32) -> bool,
        how: impl FnOnce(&MoveRequest) -> Outcome,
    ) -> Outcome {
        let (mover, from) = self.store.mover(slot);
        let mut blockers = self.blockers_of(slot, skips);
        blockers.skips_one_way = drops;
        let former_center = self.former_center(slot);
        how(&MoveRequest { former_center, ..MoveRequest::new(&mover, &blockers, from, delta) })
    }

    /// Carries out a body's own move, and tells the move how far the body was carried before it.
    #[inline]
    pub fn commit_own(&mut self, slot: u32, made: &mut Move) {
        if let Some(carried) = self.rides.carried(&self.store, slot) {
            (made.carried, self.store.states[slot as usize].was_carried) = (carried, false);
        }
        if !made.stuck() {
            self.forget_former_center(slot);
        }
        self.commit(slot, made.path(), made.hits());
    }

    /// Carries out a swept move that met `hits` on its way.
    #[inline]
    pub fn commit(&mut self, slot: u32, path: &[Vec2], hits: &[Hit<Handle>]) {
        self.store.note_hits(slot, path, hits);
        self.travel(slot, path);
    }
}
