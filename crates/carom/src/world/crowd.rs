//! Moving many bodies in one call.

use super::World;
use super::body::BodyKind;
use super::layers::Layers;
use super::scene::Scene;
use crate::error::Result;
use crate::handle::Handle;
use crate::math::{EPSILON, Pose, Vec2, check};
use crate::movement::{Slide, shove};
use crate::narrow::contact;

/// Rounds over the overlapping pairs in one call. More spread a dense crowd in fewer frames.
const ROUNDS: usize = 4;
/// The golden angle, which gives consecutive bodies directions far apart.
const SCATTER: f64 = 2.399_963_229_728_653;

impl<T> World<T> {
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

    /// Pushes the overlapping bodies on `layers` apart, by sweep, so never into their blockers.
    /// Solids stay where they are.
    ///
    /// At `strength` 1 a lone pair parts at once; less is softer. A dense crowd takes some frames.
    /// Gives the number of pairs that overlapped.
    pub fn separate(&mut self, layers: impl Into<Layers>, strength: f64) -> Result<usize> {
        let strength = check::between("strength", strength, 0.0, 1.0)?;
        let pairs = self.pairs().within(layers).all();
        self.scene.separate(&pairs, strength);
        Ok(pairs.len())
    }
}

impl Scene {
    fn separate(&mut self, pairs: &[(Handle, Handle)], strength: f64) {
        let mut shifts = vec![Vec2::ZERO; if pairs.is_empty() { 0 } else { self.places.len() }];
        for round in 0..ROUNDS {
            // Going back and forth keeps the crowd from drifting the way that the list runs.
            let mut relax = |&(a, b): &(Handle, Handle)| self.relax(a.slot, b.slot, &mut shifts);
            if round % 2 == 0 {
                pairs.iter().for_each(&mut relax)
            } else {
                pairs.iter().rev().for_each(&mut relax)
            }
        }
        for (slot, shift) in (0..).zip(shifts) {
            let delta = shift * strength;
            if delta != Vec2::ZERO && (self.place(slot).position + delta).is_valid() {
                let made = self.plan(slot, delta, false, shove);
                self.commit(slot, made.path(), made.hits());
                self.check_ride(slot);
            }
        }
    }

    /// Adds to the shifts of two bodies what parts them.
    fn relax(&self, a: u32, b: u32, shifts: &mut [Vec2]) {
        let give = |slot: u32| if self.place(slot).kind == BodyKind::Solid { 0.0 } else { 1.0 };
        let shifted = |slot: u32| {
            let placed = self.placed(slot);
            placed.with_pose(Pose::translated(&placed.pose, shifts[slot as usize]))
        };
        let (first, second, total) = (shifted(a), shifted(b), give(a) + give(b));
        let Some(found) = contact(&first, &second).filter(|_| total > 0.0) else { return };
        let mut push = found.normal * found.depth;
        if (first.world_bounds().center() - second.world_bounds().center()).longer_side() <= EPSILON
        {
            // Bodies on one spot would all part along one line.
            let way =
                Vec2::UP.rotated(SCATTER * f64::from(a.wrapping_mul(7).wrapping_add(b) % 4096));
            let aside = first.with_pose(first.pose.translated(way * (found.depth / 2.0)));
            let rest = contact(&aside, &second).map_or(Vec2::ZERO, |rest| rest.normal * rest.depth);
            push = way * (found.depth / 2.0) + rest;
        }
        shifts[a as usize] += push * (give(a) / total);
        shifts[b as usize] -= push * (give(b) / total);
    }
}
