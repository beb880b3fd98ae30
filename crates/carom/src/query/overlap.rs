//! The bodies that overlap a shape or hold a point.

use super::Query;
use crate::handle::Handle;
use crate::math::{Aabb, EPSILON, Vec2};
use crate::narrow::overlaps;
use crate::shape::{Convex, Placed};
use crate::store::{ShapeClass, Store};

/// The kind of [`World::overlapping`](crate::World::overlapping) and [`World::at_point`](crate::World::at_point).
#[derive(Clone, Copy)]
pub struct Overlap<'s> {
    bounds: Aabb,
    subject: OverlapSubject<'s>,
}

#[derive(Clone, Copy)]
enum OverlapSubject<'s> {
    Shape {
        placed: Placed<'s>,
        is_box: bool,
    },
    /// A body that fills its bounds, and whose shape is read only if need be.
    BoxBody(u32),
    Point(Vec2),
}

impl<'w> Query<'w, Overlap<'w>> {
    #[inline]
    pub(crate) fn at_point(store: &'w Store, point: Vec2) -> Self {
        let kind = Overlap {
            bounds: Aabb::at(point).inflated(EPSILON),
            subject: OverlapSubject::Point(point),
        };
        Self::new(store, kind, point.is_valid())
    }

    #[inline(always)]
    pub(crate) fn overlap(store: &'w Store, placed: Placed<'w>, querier: Option<u32>) -> Self {
        let (bounds, is_box) = match placed.as_convex() {
            Some(Convex::Box(bounds)) => (bounds, true),
            _ => (placed.world_bounds(), false),
        };
        Self {
            querier,
            ..Self::new(
                store,
                Overlap { bounds, subject: OverlapSubject::Shape { placed, is_box } },
                true,
            )
        }
    }

    /// The other bodies that one overlaps.
    #[inline]
    pub(crate) fn overlap_of(store: &'w Store, slot: u32) -> Self {
        let state = store.state(slot);
        if !state.is_box {
            return Self::overlap(store, store.placed(slot), Some(slot));
        }
        let kind = Overlap { bounds: state.bounds(), subject: OverlapSubject::BoxBody(slot) };
        Self { querier: Some(slot), ..Self::new(store, kind, true) }
    }

    /// The one with the lowest handle.
    pub fn first(self) -> Option<Handle> {
        let mut first = u32::MAX;
        self.visit(|slot| {
            first = first.min(slot);
            true
        });
        (first != u32::MAX).then(|| self.store.handle(first))
    }

    /// Whether there is one. This stops at the first that it finds.
    pub fn any(self) -> bool {
        let mut found = false;
        self.visit(|_| {
            found = true;
            false
        });
        found
    }

    /// All of them, in the order of their handles.
    pub fn all(self) -> Vec<Handle> {
        let mut bodies = Vec::new();
        self.fill(&mut bodies);
        bodies
    }

    /// Replaces the contents of `bodies` with [`all`](Self::all).
    #[inline]
    pub fn fill(self, bodies: &mut Vec<Handle>) {
        bodies.clear();
        self.visit(|slot| {
            bodies.push(self.store.handle(slot));
            true
        });
        match &mut bodies[..] {
            [] | [_] => {}
            [a, b] => (*a, *b) = if a.slot < b.slot { (*a, *b) } else { (*b, *a) },
            more => more.sort_unstable_by_key(|body| body.slot),
        }
    }

    /// Visits the matches while `found` returns true.
    #[inline]
    fn visit(&self, mut found: impl FnMut(u32) -> bool) {
        let Overlap { bounds, subject } = &self.kind;
        self.store.broad_phase.visit_region(bounds, self.select(), |slot| {
            let is_match = !self.skips(slot)
                && match subject {
                    OverlapSubject::Shape { is_box: true, .. } | OverlapSubject::BoxBody(_)
                        if self.store.shape_class(slot) == ShapeClass::Box =>
                    {
                        self.store.broad_phase.bounds(slot).depth_in(bounds) > EPSILON
                    }
                    _ => subject.meets(self.store, slot),
                };
            !is_match || found(slot)
        });
    }
}

impl OverlapSubject<'_> {
    #[inline(never)]
    fn meets(&self, store: &Store, other: u32) -> bool {
        let other = &store.placed(other);
        match self {
            Self::Shape { placed, .. } => overlaps(placed, other),
            Self::BoxBody(slot) => overlaps(&store.placed(*slot), other),
            Self::Point(point) => other.contains(*point),
        }
    }
}
