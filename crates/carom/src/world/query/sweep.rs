//! The bodies in the way of a moving shape or a ray.

use super::Query;
use super::ray::Doubt;
use crate::handle::Handle;
use crate::math::{STOP, SweptAabb, Vec2};
use crate::narrow::{CastOptions, Hit, Mover, SEARCH_MARGIN, first_hit};
use crate::shape::{AsShape, Convex, Placed};
use crate::world::World;
use crate::world::blockers::{Selection, Single};
use crate::world::scene::Scene;

/// The kind of [`World::sweep`] and [`World::raycast`].
#[derive(Clone, Copy)]
pub struct Sweep<'s> {
    /// `None` for a ray.
    shape: Option<Placed<'s>>,
    from: Vec2,
    delta: Vec2,
}

impl<T> World<T> {
    /// What `shape` would hit if it moved by `delta`. One-way solids count as ordinary shapes.
    #[inline]
    pub fn sweep<'w>(
        &'w self,
        shape: &'w impl AsShape,
        delta: impl Into<Vec2>,
    ) -> Query<'w, Sweep<'w>> {
        let (shape, delta) = (shape.placed(), delta.into());
        let question = Sweep { shape: Some(shape), from: shape.pose.position, delta };
        Query::new(&self.scene, question, delta.is_valid())
    }

    /// What a ray from `origin` to `origin + delta` hits.
    #[inline]
    pub fn raycast(&self, origin: impl Into<Vec2>, delta: impl Into<Vec2>) -> Query<'_, Sweep<'_>> {
        let (from, delta) = (origin.into(), delta.into());
        Query::new(
            &self.scene,
            Sweep { shape: None, from, delta },
            from.is_valid() && delta.is_valid(),
        )
    }
}

impl<'w> Query<'w, Sweep<'w>> {
    /// The first hit. Of equal ones, that on the lowest handle.
    pub fn first(self) -> Option<Hit<Handle>> {
        let Sweep { shape, from, delta } = self.question;
        match shape.map_or_else(|| self.plain_ray(from, delta), |_| Err(Doubt)) {
            Ok(hit) => hit.map(|hit| hit.with_body(self.scene.handle(hit.body))),
            Err(Doubt) => self.first_unnamed(&self.mover()).map(|hit| self.name(hit)),
        }
    }

    /// Whether there is a hit. This stops at the first that it finds, near or far.
    pub fn any(self) -> bool {
        let (mover, mut found, mut near) = (self.mover(), false, 0);
        self.visit(&mover, |hit| {
            (found, near) = (hit.is_some(), near + 1);
            if found { STOP } else { 1.0 }
        });
        // A seam between two bodies stops what neither does alone.
        found || (near > 1 && self.first_unnamed(&mover).is_some())
    }

    /// The first hit on each body, from near to far.
    pub fn all(self) -> Vec<Hit<Handle>> {
        let mut hits = Vec::new();
        self.fill(&mut hits);
        hits
    }

    /// Replaces the contents of `hits` with [`all`](Self::all).
    pub fn fill(self, hits: &mut Vec<Hit<Handle>>) {
        hits.clear();
        let mover = self.mover();
        let Some(first) = self.first_unnamed(&mover) else { return };
        hits.push(self.name(first));
        self.visit(&mover, |hit| {
            hits.extend(hit.filter(|hit| hit.body != first.body).map(|hit| self.name(hit)));
            1.0
        });
        hits[1..]
            .sort_unstable_by(|a, b| a.fraction.total_cmp(&b.fraction).then(a.body.cmp(&b.body)));
    }

    #[inline]
    fn mover(&self) -> Mover<'w> {
        self.question.shape.as_ref().map_or_else(Mover::point, Mover::new)
    }

    #[inline]
    fn first_unnamed(&self, mover: &Mover<'w>) -> Option<Hit<u32>> {
        let Sweep { from, delta, .. } = self.question;
        let skips = |slot| self.skips(slot);
        let bodies =
            Selection { scene: self.scene, select: self.select(), skips, skips_one_way: false };
        Some(first_hit(mover, (from, delta), &bodies, CastOptions::QUERY)?.hit)
    }

    /// Visits the hit, if any, on each body near the way, judged alone.
    fn visit(&self, mover: &Mover<'w>, mut visit: impl FnMut(Option<Hit<u32>>) -> f64) {
        let Sweep { from, delta, .. } = self.question;
        let start = mover.bounds.translated(from).inflated(SEARCH_MARGIN);
        self.scene.index.visit(&SweptAabb { start, delta }, self.select(), |slot| {
            if self.skips(slot) {
                return 1.0;
            }
            let found =
                first_hit(mover, (from, delta), &Single(self.scene, slot), CastOptions::QUERY);
            visit(found.map(|found| found.hit))
        });
    }

    #[inline]
    fn name(&self, hit: Hit<u32>) -> Hit<Handle> {
        let Sweep { shape, from, delta } = self.question;
        let origin = Convex::point(from);
        self.scene.name_hit(hit, &shape.unwrap_or(Placed::from_convex(&origin)), delta)
    }
}

impl Scene {
    /// A hit of `mover` as a user sees it.
    #[inline]
    pub(in crate::world) fn name_hit(
        &self,
        mut hit: Hit<u32>,
        mover: &Placed,
        delta: Vec2,
    ) -> Hit<Handle> {
        if hit.started_inside {
            hit.point_the_way_out(mover, delta, &self.placed(hit.body));
        } else if !self.place(hit.body).is_box {
            hit.smooth(delta, &self.placed(hit.body));
        }
        hit.with_body(self.handle(hit.body))
    }
}
