//! Runs the character controller for one body, and applies the result.

use super::Scene;
use crate::error::Result;
use crate::handle::Handle;
use crate::math::Vec2;
use crate::movement::{self, Bounce, Move, MoveRequest, Slide, Walk};
use crate::narrow::Hit;

impl Scene {
    pub fn move_and_stop(&mut self, body: Handle, delta: Vec2) -> Result<Move> {
        self.move_body(body, delta, movement::stop)
    }

    pub fn move_and_slide(&mut self, body: Handle, delta: Vec2, options: Slide) -> Result<Move> {
        let options = options.checked()?;
        self.move_body(body, delta, |request| movement::slide(request, options))
    }

    pub fn move_and_bounce(&mut self, body: Handle, delta: Vec2, options: Bounce) -> Result<Move> {
        let options = options.checked()?;
        self.move_body(body, delta, |request| movement::bounce(request, options))
    }

    pub fn walk(&mut self, slot: u32, delta: Vec2, options: &Walk, made: &mut Move) {
        let is_done = self.store.state(slot).is_box && {
            let mut blockers = self.blockers_of(slot, |_| false);
            blockers.skips_one_way = options.drop_through;
            movement::try_flat_walk(&self.store.state(slot).local, delta, &blockers, made)
        };
        if !is_done {
            *made = self.plan(slot, delta, options.drop_through, |request| {
                movement::walk(request, options)
            });
        }
        self.commit(slot, made.path(), made.hits());
        self.rides.stand_on(
            &mut self.store,
            slot,
            made.floor().map(|floor| floor.body),
            options.up,
        );
    }

    /// A move that keeps a ride only for as long as the body touches it.
    #[inline]
    fn move_body(
        &mut self,
        body: Handle,
        delta: Vec2,
        how: impl FnOnce(&MoveRequest) -> Move,
    ) -> Result<Move> {
        let slot = self.store.check_move(body, delta)?;
        let state = self.store.state(slot);
        let free = movement::try_free_move(
            &state.local,
            (state.position, delta),
            &self.blockers_of(slot, |_| false),
        );
        let made = free.unwrap_or_else(|| self.plan(slot, delta, false, how));
        self.commit(slot, made.path(), made.hits());
        self.end_ride_if_apart(slot);
        Ok(made)
    }

    #[inline(always)]
    pub fn plan(
        &self,
        slot: u32,
        delta: Vec2,
        drops: bool,
        how: impl FnOnce(&MoveRequest) -> Move,
    ) -> Move {
        let (mover, from) = self.store.mover(slot);
        let mut blockers = self.blockers_of(slot, |_| false);
        blockers.skips_one_way = drops;
        how(&MoveRequest { mover: &mover, blockers: &blockers, from, delta })
    }

    /// Carries out a swept move that met `hits` on its way.
    #[inline]
    pub fn commit(&mut self, slot: u32, path: &[Vec2], hits: &[Hit<Handle>]) {
        self.store.note_hits(slot, path, hits);
        self.travel(slot, path);
    }
}
