//! Swept moves of one body, and questions about them.

use super::World;
use crate::error::Result;
use crate::handle::Handle;
use crate::math::{Pose, Vec2};
use crate::movement::{self, Bounce, Move, Slide, Walk, opposes};
use crate::moves::{move_body, walk};
use crate::narrow::{CastOptions, Hit, Mover, first_hit, overlaps_any};
use crate::shape::AsShape;

impl<T> World<T> {
    /// Moves a body until its first hit. What it did not move is the [`remainder`](Move::remainder).
    ///
    /// Like every move it is swept against the body's blockers, never ends inside one that it began
    /// outside of, and first leaves any that it begins in.
    #[inline]
    pub fn move_and_stop(&mut self, body: Handle, delta: impl Into<Vec2>) -> Result<Move> {
        move_body(&mut self.scene, body, delta.into(), movement::stop)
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
        let options = options.checked()?;
        move_body(&mut self.scene, body, delta.into(), |request| movement::slide(request, options))
    }

    /// The slide of a platformer, which knows floors from walls. An actor rides the solid that it
    /// is left standing on.
    #[inline]
    pub fn move_and_walk(
        &mut self,
        body: Handle,
        delta: impl Into<Vec2>,
        mut options: Walk,
    ) -> Result<Move> {
        let delta = delta.into();
        let slot = self.scene.store.check_move(body, delta)?;
        options.check()?;
        let mut made = options.begin(self.scene.store.state(slot).position);
        walk(&mut self.scene, slot, delta, &options, &mut made);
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
        self.move_and_bounce_with(body, delta, Bounce::new().restitution(restitution))
    }

    /// [`move_and_bounce`](Self::move_and_bounce) with all its options.
    #[inline]
    pub fn move_and_bounce_with(
        &mut self,
        body: Handle,
        delta: impl Into<Vec2>,
        options: Bounce,
    ) -> Result<Move> {
        let options = options.checked()?;
        move_body(&mut self.scene, body, delta.into(), |request| movement::bounce(request, options))
    }

    /// Slides each body by its delta, in order: all of them, or on an error none.
    pub fn move_many(
        &mut self,
        bodies: &[Handle],
        deltas: &[impl Into<Vec2> + Copy],
    ) -> Result<()> {
        self.check_each(bodies, deltas, "deltas")?;
        for (&body, &delta) in bodies.iter().zip(deltas) {
            self.scene.store.check_move(body, delta.into())?;
        }
        for (&body, &delta) in bodies.iter().zip(deltas) {
            // Only a body listed twice, at the very edge of the range, can be refused here.
            let _ = if self.scene.store.state(body.slot).moves_others {
                self.move_and_slide(body, delta.into(), Slide::new())
            } else {
                move_body(&mut self.scene, body, delta.into(), movement::slide_without_floor)
            };
        }
        Ok(())
    }

    /// Whether the body, given `shape` in its own coordinates, would be clear of its blockers: may it
    /// stand up? One-way solids never count.
    pub fn fits(&self, body: Handle, shape: &impl AsShape) -> Result<bool> {
        let slot = self.scene.store.slot(body)?;
        let shape = shape.placed();
        let pose: Pose = shape.pose.then(&self.scene.store.placed(slot).pose);
        let mut blockers = self.scene.blockers_of(slot, |_| false);
        blockers.skips_one_way = true;
        Ok(!overlaps_any(&Mover::new(&shape.with_pose(pose)), pose.position, &blockers))
    }

    /// What the body would hit first if it moved by `delta`. Nothing moves.
    pub fn probe(&self, body: Handle, delta: impl Into<Vec2>) -> Result<Option<Hit<Handle>>> {
        let (slot, delta) = (self.scene.store.slot(body)?, delta.into().checked("delta")?);
        let (mover, from) = self.scene.store.mover(slot);
        let rules = CastOptions { skips_overlapped: false, ..CastOptions::MOVE };
        let blockers = self.scene.blockers_of(slot, |_| false);
        Ok(first_hit(&mover, (from, delta), &blockers, rules).map(|mut found| {
            found.choose_widest(&mover, &blockers, |normal| opposes(normal, delta));
            self.scene.store.name_hit(found.hit, &self.scene.store.placed(slot), delta)
        }))
    }
}
