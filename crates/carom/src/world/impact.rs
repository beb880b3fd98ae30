//! Moving several bodies to their first time of impact.

use super::World;
use crate::error::{Error, Result};
use crate::handle::Handle;
use crate::impact::{Impact, first_impact};
use crate::math::Vec2;

impl<T> World<T> {
    /// The first impact if all `bodies` moved by their `deltas` at once: between two of them, or
    /// between one and its blockers. Nothing moves. Two that already overlap count only while they
    /// are closing.
    pub fn first_impact(
        &self,
        bodies: &[Handle],
        deltas: &[impl Into<Vec2> + Copy],
    ) -> Result<Option<Impact>> {
        first_impact(&self.scene, &self.motions(bodies, deltas)?)
    }

    /// Moves all `bodies` at once, as far as their [`first_impact`](Self::first_impact), and gives it.
    ///
    /// ```
    /// use carom::{Body, Circle, Vec2, World, rebound};
    ///
    /// let mut world = World::new();
    /// let ball = Circle::new(0.0, 0.0, 5.0)?;
    /// let balls = [world.add(ball, ())?, world.add(Body::new(ball).position((30, 0)), ())?];
    /// let mut velocities = [Vec2::new(40.0, 0.0), Vec2::ZERO];
    ///
    /// let mut time_left = 1.0;
    /// while let Some(impact) = world.move_to_impact(&balls, &velocities.map(|v| v * time_left))? {
    ///     time_left *= 1.0 - impact.fraction;
    ///     velocities = rebound(velocities[0], velocities[1], impact.normal, (1.0, 1.0), 1.0)?.into();
    /// }
    /// assert_eq!(world.positions(&balls)?, [Vec2::new(20.0, 0.0), Vec2::new(50.0, 0.0)]);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn move_to_impact(
        &mut self,
        bodies: &[Handle],
        deltas: &[impl Into<Vec2> + Copy],
    ) -> Result<Option<Impact>> {
        let motions = self.motions(bodies, deltas)?;
        let impact = first_impact(&self.scene, &motions)?;
        let fraction = impact.map_or(1.0, |impact| impact.fraction);
        let ends: Vec<Vec2> = motions
            .iter()
            .map(|&(slot, delta)| self.scene.store.state(slot).position + delta * fraction)
            .collect();
        for (&(slot, _), end) in motions.iter().zip(ends) {
            if end != self.scene.store.state(slot).position {
                self.scene.travel(slot, &[end]);
                self.scene.end_ride_if_apart(slot);
            }
        }
        Ok(impact)
    }

    /// Each body's slot and delta, in the order of their handles.
    fn motions(
        &self,
        bodies: &[Handle],
        deltas: &[impl Into<Vec2> + Copy],
    ) -> Result<Vec<(u32, Vec2)>> {
        self.check_each(bodies, deltas, "deltas")?;
        let check = |(&body, delta): (&Handle, Vec2)| {
            Ok((self.scene.store.check_move(body, delta)?, delta))
        };
        let deltas = deltas.iter().map(|&delta| delta.into());
        let mut motions = bodies.iter().zip(deltas).map(check).collect::<Result<Vec<_>>>()?;
        motions.sort_unstable_by_key(|&(slot, _)| slot);
        if let Some(twins) = motions.windows(2).find(|two| two[0].0 == two[1].0) {
            let body = self.scene.store.describe(twins[0].0);
            return Err(Error::invalid(format_args!("{body} is listed twice")));
        }
        Ok(motions)
    }
}
