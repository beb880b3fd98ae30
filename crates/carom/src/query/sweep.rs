//! The bodies in the way of a moving shape or a ray.

use super::ray::try_simple_ray;
use super::{OneWay, Query};
use crate::handle::Handle;
use crate::math::{Motion, STOP, SweptAabb, Trajectory, Vec2};
use crate::narrow::{
    Filtered, Hit, Mover, MovingShape, Obstacles, SEARCH_MARGIN, Undecided, first_hit,
    first_turning_hit,
};
use crate::shape::{Convex, Piece, Placed};
use crate::store::{OneBody, Store};

/// The kind of [`World::sweep`](crate::World::sweep) and [`World::raycast`](crate::World::raycast).
#[derive(Clone, Copy)]
pub struct Sweep<'s> {
    /// `None` for a ray.
    shape: Option<Placed<'s>>,
    from: Vec2,
    delta: Vec2,
    /// The turn of a shape, and what it turns about in its own coordinates.
    turn: f64,
    pivot: Vec2,
}

impl<'s> Sweep<'s> {
    /// The shape and its trajectory, if it turns.
    #[inline]
    fn turning(&self) -> Option<MovingShape<'s>> {
        let (shape, motion) =
            (self.shape.filter(|_| self.turn != 0.0)?, Motion::new(self.delta, self.turn));
        Some(MovingShape {
            shape,
            path: Trajectory { pivot: shape.pose.apply(self.pivot), motion },
        })
    }
}

impl<'w> Query<'w, Sweep<'w>> {
    #[inline]
    pub(crate) fn sweep(store: &'w Store, shape: Placed<'w>, motion: Motion) -> Self {
        let (from, is_valid) = (shape.pose.position, motion.is_valid());
        let Motion { shift: delta, turn } = if is_valid { motion } else { Motion::NONE };
        Self::new(
            store,
            Sweep { shape: Some(shape), from, delta, turn, pivot: Vec2::ZERO },
            is_valid,
        )
    }

    #[inline]
    pub(crate) fn ray(store: &'w Store, from: Vec2, delta: Vec2) -> Self {
        let ray = Sweep { shape: None, from, delta, turn: 0.0, pivot: Vec2::ZERO };
        Self::new(store, ray, from.is_valid() && delta.is_valid())
    }

    /// Sets the point that a turning shape turns about, in its own coordinates. By default it is (0, 0).
    pub fn pivot(mut self, pivot: impl Into<Vec2>) -> Self {
        let pivot = pivot.into();
        self.is_valid &= pivot.is_valid();
        self.kind.pivot = if self.is_valid { pivot } else { Vec2::ZERO };
        self
    }

    /// Says how one-way solids count. By default they are ordinary shapes.
    #[inline]
    pub fn one_way(self, one_way: OneWay) -> Self {
        Self { one_way, ..self }
    }

    /// The first hit. Of equal ones, that on the lowest handle.
    pub fn first(self) -> Option<Hit<Handle>> {
        let Sweep { shape, from, delta, .. } = self.kind;
        match shape.map_or_else(|| try_simple_ray(&self, from, delta), |_| Err(Undecided)) {
            Ok(hit) => hit.map(|hit| self.store.name_outside_hit(hit, delta)),
            Err(Undecided) => self.first_unnamed(&self.mover()).map(|hit| self.name(hit)),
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
        self.kind.shape.as_ref().map_or_else(Mover::point, Mover::new)
    }

    #[inline]
    fn first_unnamed(&self, mover: &Mover<'w>) -> Option<Hit<u32>> {
        self.first_among(mover, &self.obstacles())
    }

    #[inline]
    fn first_among(&self, mover: &Mover<'w>, obstacles: &dyn Obstacles<'w>) -> Option<Hit<u32>> {
        let (Sweep { from, delta, .. }, options) = (self.kind, self.one_way.cast_options());
        match self.kind.turning() {
            Some(turning) => first_turning_hit(&turning, (obstacles, &Trajectory::STILL), options),
            None => Some(first_hit(mover, (from, delta), obstacles, options)?.hit),
        }
    }

    /// Visits the hit, if any, on each body near the way, judged alone.
    fn visit(&self, mover: &Mover<'w>, mut visit: impl FnMut(Option<Hit<u32>>) -> f64) {
        let Sweep { from, delta, .. } = self.kind;
        let start = mover.bounds.translated(from).inflated(SEARCH_MARGIN);
        let whole_turn = |turning: MovingShape| SweptAabb::still(turning.path.swept_bounds(&start));
        let region = self.kind.turning().map_or(SweptAabb { start, delta }, whole_turn);
        self.store.broad_phase.visit(&region, self.select(), |slot| {
            if self.skips(slot) {
                return 1.0;
            }
            let counts = |_, piece: &Piece| piece.one_way.is_none() || self.one_way != OneWay::Skip;
            let pieces = Filtered(&OneBody(self.store, slot), counts);
            visit(self.first_among(mover, &pieces))
        });
    }

    #[inline]
    fn name(&self, hit: Hit<u32>) -> Hit<Handle> {
        let Sweep { shape, from, delta, .. } = self.kind;
        let velocity = |turning: MovingShape| turning.path.velocity_at(hit.point, hit.fraction);
        let (origin, delta) = (Convex::point(from), self.kind.turning().map_or(delta, velocity));
        self.store.name_hit(hit, &shape.unwrap_or(Placed::from_convex(&origin)), delta)
    }
}
