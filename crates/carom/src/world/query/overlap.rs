//! The bodies that overlap a shape or hold a point.

use super::Query;
use crate::handle::Handle;
use crate::math::{Aabb, EPSILON, Vec2};
use crate::narrow::overlaps;
use crate::shape::{AsShape, Convex, Placed};
use crate::world::World;
use crate::world::scene::{Form, Scene};

/// The kind of [`World::overlapping`] and [`World::at_point`].
#[derive(Clone, Copy)]
pub struct Overlap<'s> {
    bounds: Aabb,
    subject: Subject<'s>,
}

#[derive(Clone, Copy)]
enum Subject<'s> {
    Shape {
        placed: Placed<'s>,
        is_box: bool,
    },
    /// A body that fills its bounds, and whose shape is read only if need be.
    BoxBody(u32),
    Point(Vec2),
}

impl<T> World<T> {
    /// The bodies that overlap `shape`.
    #[inline]
    pub fn overlapping<'w>(&'w self, shape: &'w impl AsShape) -> Query<'w, Overlap<'w>> {
        Query::overlap(&self.scene, shape.placed(), None)
    }

    /// The bodies that contain `point`.
    #[inline]
    pub fn at_point(&self, point: impl Into<Vec2>) -> Query<'_, Overlap<'_>> {
        let point = point.into();
        let question =
            Overlap { bounds: Aabb::at(point).inflated(EPSILON), subject: Subject::Point(point) };
        Query::new(&self.scene, question, point.is_valid())
    }
}

impl<'w> Query<'w, Overlap<'w>> {
    #[inline(always)]
    fn overlap(scene: &'w Scene, placed: Placed<'w>, asker: Option<u32>) -> Self {
        let (bounds, is_box) = match placed.as_convex() {
            Some(Convex::Box(bounds)) => (bounds, true),
            _ => (placed.world_bounds(), false),
        };
        Self {
            asker,
            ..Self::new(scene, Overlap { bounds, subject: Subject::Shape { placed, is_box } }, true)
        }
    }

    /// The other bodies that one overlaps.
    #[inline]
    pub(in crate::world) fn overlap_of(scene: &'w Scene, slot: u32) -> Self {
        let place = scene.place(slot);
        if !place.is_box {
            return Self::overlap(scene, scene.placed(slot), Some(slot));
        }
        let question = Overlap { bounds: place.bounds(), subject: Subject::BoxBody(slot) };
        Self { asker: Some(slot), ..Self::new(scene, question, true) }
    }

    /// The one with the lowest handle.
    pub fn first(self) -> Option<Handle> {
        let mut first = u32::MAX;
        self.visit(|slot| {
            first = first.min(slot);
            true
        });
        (first != u32::MAX).then(|| self.scene.handle(first))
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
            bodies.push(self.scene.handle(slot));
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
        let Overlap { bounds, subject } = &self.question;
        self.scene.index.visit_region(bounds, self.select(), |slot| {
            let is_match = !self.skips(slot)
                && match subject {
                    Subject::Shape { is_box: true, .. } | Subject::BoxBody(_)
                        if self.scene.form(slot) == Form::Box =>
                    {
                        self.scene.index.bounds(slot).depth_in(bounds) > EPSILON
                    }
                    _ => subject.meets(self.scene, slot),
                };
            !is_match || found(slot)
        });
    }
}

impl Subject<'_> {
    #[inline(never)]
    fn meets(&self, scene: &Scene, other: u32) -> bool {
        let other = &scene.placed(other);
        match self {
            Self::Shape { placed, .. } => overlaps(placed, other),
            Self::BoxBody(slot) => overlaps(&scene.placed(*slot), other),
            Self::Point(point) => other.contains(*point),
        }
    }
}
