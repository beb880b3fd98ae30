//! Swept moves of one body, and questions about them.

use super::World;
use super::scene::Scene;
use crate::error::Result;
use crate::handle::Handle;
use crate::math::{Pose, Vec2, check};
use crate::movement::{self, Move, MoveRequest, Slide, Walk};
use crate::narrow::{CastOptions, Hit, Mover, first_hit, overlaps_any};
use crate::shape::AsShape;

impl<T> World<T> {
    /// Moves a body until its first hit. What it did not move is the [`remainder`](Move::remainder).
    ///
    /// Like every move it is swept against the body's blockers, never ends inside one that it began
    /// outside of, and first leaves any that it begins in.
    #[inline]
    pub fn move_and_stop(&mut self, body: Handle, delta: impl Into<Vec2>) -> Result<Move> {
        self.scene.move_and_stop(body, delta.into())
    }

    /// Moves a body, and on along the surfaces that it meets: the move of a top-down game.
    ///
    /// ```
    /// use carom::{Rect, Slide, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.add_solid(Rect::new(10.0, -50.0, 10.0, 100.0)?, ())?;
    /// let hero = world.add_actor(Rect::new(0.0, 0.0, 10.0, 10.0)?, ())?;
    /// assert_eq!(world.move_and_slide(hero, (5, 5), Slide::new())?.position(), Vec2::new(0.0, 5.0));
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[inline]
    pub fn move_and_slide(
        &mut self,
        body: Handle,
        delta: impl Into<Vec2>,
        options: Slide,
    ) -> Result<Move> {
        self.scene.move_and_slide(body, delta.into(), options)
    }

    /// The slide of a platformer, which knows floors from walls. An actor rides the solid that it
    /// is left standing on.
    #[inline]
    pub fn move_and_walk(
        &mut self,
        body: Handle,
        delta: impl Into<Vec2>,
        options: Walk,
    ) -> Result<Move> {
        let delta = delta.into();
        let (slot, options) = (self.scene.check_move(body, delta)?, options.checked()?);
        let mut made = options.begin(self.scene.place(slot).position);
        self.scene.walk(slot, delta, &options, &mut made);
        Ok(made)
    }

    /// Moves a body and reflects what is left of the move at each hit. `restitution` is the share of
    /// its speed into a surface that it leaves with: 1 for a perfect bounce.
    #[inline]
    pub fn move_and_bounce(
        &mut self,
        body: Handle,
        delta: impl Into<Vec2>,
        restitution: f64,
    ) -> Result<Move> {
        self.scene.move_and_bounce(body, delta.into(), restitution)
    }

    /// Slides each body by its delta, in order: all of them, or on an error none.
    pub fn move_many(
        &mut self,
        bodies: &[Handle],
        deltas: &[impl Into<Vec2> + Copy],
    ) -> Result<()> {
        self.check_each(bodies, deltas, "deltas")?;
        for (&body, &delta) in bodies.iter().zip(deltas) {
            self.scene.check_move(body, delta.into())?;
        }
        for (&body, &delta) in bodies.iter().zip(deltas) {
            // Only a body listed twice, at the very edge of the range, can be refused here.
            let _ = self.scene.move_and_slide(body, delta.into(), Slide::new());
        }
        Ok(())
    }

    /// Whether the body, given `shape` in its own coordinates, would be clear of its blockers: may it
    /// stand up? One-way solids never count.
    pub fn fits(&self, body: Handle, shape: &impl AsShape) -> Result<bool> {
        let slot = self.scene.slot(body)?;
        let shape = shape.placed();
        let pose: Pose = shape.pose.then(&self.scene.placed(slot).pose);
        let mut blockers = self.scene.blockers_of(slot, |_| false);
        blockers.skips_one_way = true;
        Ok(!overlaps_any(&Mover::new(&shape.with_pose(pose)), pose.position, &blockers))
    }

    /// What the body would hit first if it moved by `delta`. Nothing moves.
    pub fn probe(&self, body: Handle, delta: impl Into<Vec2>) -> Result<Option<Hit<Handle>>> {
        let (slot, delta) = (self.scene.slot(body)?, delta.into().checked("delta")?);
        let (mover, from) = self.scene.mover(slot);
        let rules = CastOptions { skips_overlapped: false, ..CastOptions::MOVE };
        let found =
            first_hit(&mover, (from, delta), &self.scene.blockers_of(slot, |_| false), rules);
        Ok(found.map(|found| self.scene.name_hit(found.hit, &self.scene.placed(slot), delta)))
    }
}

impl Scene {
    fn move_and_stop(&mut self, body: Handle, delta: Vec2) -> Result<Move> {
        self.move_loosely(body, delta, movement::stop)
    }

    pub(super) fn move_and_slide(
        &mut self,
        body: Handle,
        delta: Vec2,
        options: Slide,
    ) -> Result<Move> {
        let options = options.checked()?;
        self.move_loosely(body, delta, |request| movement::slide(request, options))
    }

    fn move_and_bounce(&mut self, body: Handle, delta: Vec2, restitution: f64) -> Result<Move> {
        let restitution = check::length("restitution", restitution)?;
        self.move_loosely(body, delta, |request| movement::bounce(request, restitution))
    }

    fn walk(&mut self, slot: u32, delta: Vec2, options: &Walk, made: &mut Move) {
        let is_done = self.place(slot).is_box && {
            let mut blockers = self.blockers_of(slot, |_| false);
            blockers.skips_one_way = options.drop_through;
            movement::try_flat_walk(&self.place(slot).local, delta, &blockers, made)
        };
        if !is_done {
            *made = self.plan(slot, delta, options.drop_through, |request| {
                movement::walk(request, options)
            });
        }
        self.commit(slot, made.path(), made.hits());
        self.stand_on(slot, made.floor().map(|floor| floor.body), options.up);
    }

    /// A move that keeps a ride only for as long as the body touches it.
    #[inline]
    fn move_loosely(
        &mut self,
        body: Handle,
        delta: Vec2,
        how: impl FnOnce(&MoveRequest) -> Move,
    ) -> Result<Move> {
        let slot = self.check_move(body, delta)?;
        let place = self.place(slot);
        let free = movement::try_free_move(
            &place.local,
            (place.position, delta),
            &self.blockers_of(slot, |_| false),
        );
        let made = free.unwrap_or_else(|| self.plan(slot, delta, false, how));
        self.commit(slot, made.path(), made.hits());
        self.check_ride(slot);
        Ok(made)
    }

    #[inline]
    pub(super) fn check_move(&self, body: Handle, delta: Vec2) -> Result<u32> {
        let slot = self.slot(body)?;
        (self.place(slot).position + delta.checked("delta")?).checked("position + delta")?;
        Ok(slot)
    }

    #[inline(always)]
    pub(super) fn plan(
        &self,
        slot: u32,
        delta: Vec2,
        drops: bool,
        how: impl FnOnce(&MoveRequest) -> Move,
    ) -> Move {
        let (mover, from) = self.mover(slot);
        let mut blockers = self.blockers_of(slot, |_| false);
        blockers.skips_one_way = drops;
        how(&MoveRequest { mover: &mover, blockers: &blockers, from, delta })
    }

    /// Carries out a swept move that met `hits` on its way.
    #[inline]
    pub(super) fn commit(&mut self, slot: u32, path: &[Vec2], hits: &[Hit<Handle>]) {
        self.note_hits(slot, path, hits);
        self.travel(slot, path);
    }
}
