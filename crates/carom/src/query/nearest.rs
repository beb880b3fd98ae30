//! The bodies nearest to a point.

use super::Query;
use crate::handle::Handle;
use crate::math::{EPSILON, STOP, Vec2};
use crate::narrow::distance;
use crate::shape::{Convex, Placed};
use crate::store::Store;

/// The kind of [`World::nearest`](crate::World::nearest).
#[derive(Clone, Copy)]
pub struct Nearest {
    point: Vec2,
    within: f64,
}

impl<'w> Query<'w, Nearest> {
    pub(crate) fn nearest(store: &'w Store, point: Vec2) -> Self {
        Self::new(store, Nearest { point, within: f64::MAX }, point.is_valid())
    }

    /// Finds only bodies no further than `distance`.
    pub fn within(self, distance: f64) -> Self {
        let within = if distance > f64::MAX { f64::MAX } else { distance };
        Self { kind: Nearest { within, ..self.kind }, ..self }
    }

    /// The nearest. Of equally near ones, the lowest handle.
    pub fn first(self) -> Option<Handle> {
        let mut best: Option<(f64, u32)> = None;
        self.visit(|gap, slot| {
            best = best.filter(|&best| best < (gap, slot)).or(Some((gap, slot)));
            gap
        });
        best.map(|(_, slot)| self.store.handle(slot))
    }

    /// Whether there is one.
    pub fn any(self) -> bool {
        let mut found = false;
        self.visit(|_, _| {
            found = true;
            STOP
        });
        found
    }

    /// All of them, from near to far.
    pub fn all(self) -> Vec<Handle> {
        let mut bodies = Vec::new();
        self.fill(&mut bodies);
        bodies
    }

    /// Replaces the contents of `bodies` with [`all`](Self::all).
    pub fn fill(self, bodies: &mut Vec<Handle>) {
        let mut found = smallvec::SmallVec::<[(f64, u32); 64]>::new();
        self.visit(|gap, slot| {
            found.push((gap, slot));
            self.kind.within
        });
        found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        bodies.clear();
        bodies.extend(found.iter().map(|&(_, slot)| self.store.handle(slot)));
    }

    /// Visits bodies within the distance that `found` last returned.
    fn visit(&self, mut found: impl FnMut(f64, u32) -> f64) {
        let Nearest { point, mut within } = self.kind;
        if within.is_nan() || within < 0.0 {
            return;
        }
        let here = Convex::point(point);
        // A shape's distance can round to a hair less than that of its bounds.
        let reach =
            |within: f64| if within < 0.0 { STOP } else { within * (1.0 + 1e-12) + EPSILON };
        self.store.broad_phase.visit_nearest(point, self.select(), reach(within), |slot| {
            if !self.skips(slot) {
                let gap = distance(&Placed::from_convex(&here), &self.store.placed(slot));
                if gap <= within {
                    within = found(gap, slot);
                }
            }
            reach(within)
        });
    }
}
