//! The first impact among bodies that move at the same time.

use super::World;
use super::scene::Scene;
use crate::error::{Error, Result};
use crate::handle::Handle;
use crate::math::{SweptAabb, Vec2};
use crate::narrow::{CastOptions, SEARCH_MARGIN, first_hit, sweep_both};

/// Two bodies that meet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// One of the moving bodies.
    pub a: Handle,
    /// Another of them, or a blocker of `a` that stands still.
    pub b: Handle,
    /// How much of their moves the bodies make before it.
    pub fraction: f64,
    /// The unit vector from `b` toward `a`.
    pub normal: Vec2,
    /// Where they touch.
    pub point: Vec2,
}

impl<T> World<T> {
    /// The first impact if all `bodies` moved by their `deltas` at once: between two of them, or
    /// between one and its blockers. Nothing moves. Two that already overlap count only while they
    /// are closing.
    pub fn first_impact(
        &self,
        bodies: &[Handle],
        deltas: &[impl Into<Vec2> + Copy],
    ) -> Result<Option<Impact>> {
        Ok(self.scene.first_impact(&self.motions(bodies, deltas)?))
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
        let impact = self.scene.first_impact(&motions);
        let fraction = impact.map_or(1.0, |impact| impact.fraction);
        let ends: Vec<Vec2> = motions
            .iter()
            .map(|&(slot, delta)| self.scene.place(slot).position + delta * fraction)
            .collect();
        for (&(slot, _), end) in motions.iter().zip(ends) {
            if end != self.scene.place(slot).position {
                self.scene.travel(slot, &[end]);
                self.scene.check_ride(slot);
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
        let check =
            |(&body, delta): (&Handle, Vec2)| Ok((self.scene.check_move(body, delta)?, delta));
        let deltas = deltas.iter().map(|&delta| delta.into());
        let mut motions = bodies.iter().zip(deltas).map(check).collect::<Result<Vec<_>>>()?;
        motions.sort_unstable_by_key(|&(slot, _)| slot);
        if let Some(twins) = motions.windows(2).find(|two| two[0].0 == two[1].0) {
            let body = self.scene.handle(twins[0].0);
            return Err(Error::invalid(format_args!("{body:?} is listed twice")));
        }
        Ok(motions)
    }
}

impl Scene {
    fn first_impact(&self, motions: &[(u32, Vec2)]) -> Option<Impact> {
        let key = |impact: &Impact| (impact.fraction, impact.a, impact.b);
        let mut first: Option<Impact> = None;
        let mut offer = |impact: Option<Impact>| {
            if impact.is_some_and(|impact| first.is_none_or(|first| key(&impact) < key(&first))) {
                first = impact;
            }
        };
        let is_moving =
            |other: u32| motions.binary_search_by_key(&other, |&(slot, _)| slot).is_ok();
        let mut ways = Vec::with_capacity(motions.len());
        for &(slot, delta) in motions {
            let (mover, from) = self.mover(slot);
            let found = first_hit(
                &mover,
                (from, delta),
                &self.blockers_of(slot, is_moving),
                CastOptions::MOVE,
            );
            offer(found.map(|found| {
                let (a, b, hit) = (self.handle(slot), self.handle(found.hit.body), found.hit);
                Impact { a, b, fraction: hit.fraction, normal: hit.normal, point: hit.point }
            }));
            if self.place(slot).is_enabled {
                let start = self.place(slot).bounds().inflated(SEARCH_MARGIN);
                ways.push((SweptAabb { start, delta }.bounds(), (slot, delta)));
            }
        }
        ways.sort_unstable_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
        for (index, (way, a)) in ways.iter().enumerate() {
            let beside = ways[index + 1..].iter().take_while(|(other, _)| other.min.x <= way.max.x);
            for (_, b) in beside.filter(|(other, _)| other.meets(way)) {
                offer(if a.0 < b.0 {
                    self.impact_between(*a, *b)
                } else {
                    self.impact_between(*b, *a)
                });
            }
        }
        first
    }

    fn impact_between(
        &self,
        (a, delta_a): (u32, Vec2),
        (b, delta_b): (u32, Vec2),
    ) -> Option<Impact> {
        let hit = sweep_both(&self.placed(a), delta_a, &self.placed(b), delta_b)?;
        // After a dead rebound, rounding leaves a closing speed that no further rebound can remove.
        let rounding = 1e-12 * (delta_a.longer_side() + delta_b.longer_side());
        let (a, b) = (self.handle(a), self.handle(b));
        ((delta_b - delta_a).dot(hit.normal) > rounding).then_some(Impact {
            a,
            b,
            fraction: hit.fraction,
            normal: hit.normal,
            point: hit.point,
        })
    }
}
