//! Crowd separation: a position-based contact solver for bodies of any shape.
//!
//! The narrow phase runs once a call, and gives linear constraints: [`contacts`] between members, and
//! planes against their [`blockers`]. The [`solver`] iterates over those flat lists and knows no
//! shapes. [`islands`] that it cannot part go to [`energy_minimization`]. [`shock_propagation`]
//! orders the members that block each other, and [`apply`] moves everyone.

mod apply;
mod blockers;
mod contacts;
mod distance;
mod energy_minimization;
mod islands;
mod separating_planes;
mod shock_propagation;
mod solver;
mod system;

use crate::broad::LayerFilter;
use crate::error::Result;
use crate::scene::Scene;

/// Buffers that are kept between calls. No result depends on them, and a clone starts empty.
#[derive(Default)]
pub(crate) struct CrowdSolver(Option<Box<Buffers>>);

#[derive(Default)]
struct Buffers {
    finder: contacts::ContactFinder,
    islands: islands::Islands,
    system: system::ConstraintSystem,
}

impl Clone for CrowdSolver {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl CrowdSolver {
    /// Gives the number of pairs that overlapped. An error comes before anything has moved.
    pub fn separate(
        &mut self,
        scene: &mut Scene,
        select: LayerFilter,
        strength: f64,
    ) -> Result<usize> {
        // On an error the buffers, which may be huge, are dropped.
        let mut buffers = self.0.take().unwrap_or_default();
        let Buffers { finder, islands, system } = &mut *buffers;
        let overlaps = finder.find(scene, select, system)?;
        if overlaps > 0 && strength > 0.0 {
            islands.build(system);
            let may_block = blockers::gather(scene, select, islands, system);
            solver::solve(system);
            if islands.find_jams(system) {
                energy_minimization::relax(&scene.store, islands, system);
            }
            let ranks = may_block.then(|| shock_propagation::propagate(scene, system));
            apply::apply(scene, system, strength, ranks.as_deref());
        }
        self.0 = Some(buffers);
        Ok(overlaps)
    }
}
