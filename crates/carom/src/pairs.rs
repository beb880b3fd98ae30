//! Lists every pair of overlapping bodies: the broad phase's candidates, confirmed by the narrow
//! phase.

use std::sync::{Mutex, PoisonError};

use crate::broad::{Obb, Pair, PairFilter, PairTracker, retain};
use crate::error::Result;
use crate::handle::Handle;
use crate::ignore::Ignores;
use crate::math::{Aabb, EPSILON, Vec2};
use crate::memory::check_room;
use crate::narrow::overlaps;
use crate::shape::Convex;
use crate::store::{Layers, ShapeClass, Store};

/// What a pair may need beyond its item in the list: a binding makes an object for each.
const OBJECT_BYTES: usize = 96;

/// A search for overlapping pairs, from [`World::pairs`](crate::World::pairs).
///
/// Bodies on one spot make a number of pairs that is quadratic in theirs. If that does not fit in
/// memory, [`try_fill_with`](Self::try_fill_with) returns an error, and the other methods panic.
#[doc(alias("broad phase", "contact_pairs", "intersection_pairs", "find_colliding_pairs"))]
#[derive(Clone, Copy)]
#[must_use = "a search does nothing until it is run with all or fill"]
pub struct Pairs<'w> {
    store: &'w Store,
    ignores: &'w Ignores,
    cache: &'w PairCache,
    first: Layers,
    second: Layers,
}

impl<'w> Pairs<'w> {
    pub(crate) fn new(store: &'w Store, ignores: &'w Ignores, cache: &'w PairCache) -> Self {
        Self { store, ignores, cache, first: Layers::ALL, second: Layers::ALL }
    }

    /// Only pairs with both bodies on `layers`.
    pub fn within(self, layers: impl Into<Layers>) -> Self {
        let layers = layers.into();
        self.between(layers, layers)
    }

    /// Only pairs with the first body on `first` and the second on `second`. Of two bodies that are
    /// both on both, the lower handle is first.
    pub fn between(self, first: impl Into<Layers>, second: impl Into<Layers>) -> Self {
        Self { first: first.into(), second: second.into(), ..self }
    }

    /// All of them.
    pub fn all(self) -> Vec<(Handle, Handle)> {
        let mut pairs = Vec::new();
        self.fill(&mut pairs);
        pairs
    }

    /// Replaces the contents of `pairs` with all of them.
    pub fn fill(self, pairs: &mut Vec<(Handle, Handle)>) {
        self.fill_with(pairs, |a, b| (a, b));
    }

    /// Replaces the contents of `items` with what `convert` makes of each pair.
    ///
    /// ```
    /// # use carom::{Body, Circle, World};
    /// # let mut world = World::new();
    /// # for _ in 0..2 { world.add(Body::new(Circle::new(0.0, 0.0, 10.0)?), ())?; }
    /// let mut indices = Vec::new();
    /// world.pairs().fill_with(&mut indices, |a, b| [a.index(), b.index()]);
    /// assert_eq!(indices, [[0, 1]]);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn fill_with<I>(self, items: &mut Vec<I>, convert: impl FnMut(Handle, Handle) -> I) {
        self.try_fill_with(items, convert).unwrap_or_else(|error| panic!("{error}"));
    }

    /// [`fill_with`](Self::fill_with), with an [`OutOfMemory`](crate::ErrorKind::OutOfMemory) error
    /// if the pairs do not fit in memory. The world and `items` are then as they were.
    pub fn try_fill_with<I>(
        self,
        items: &mut Vec<I>,
        mut convert: impl FnMut(Handle, Handle) -> I,
    ) -> Result<()> {
        let store = self.store;
        // No lock is held during the search. A thread that finds the tracker out makes its own.
        let mut tracker = self.cache.swap(None).unwrap_or_default();
        let found = tracker.pairs(
            &store.broad_phase,
            [self.first.0, self.second.0],
            &OverlapFilter(store),
        )?;
        if found.len() > items.capacity() {
            check_room(found.len(), size_of::<I>() + OBJECT_BYTES)?;
        }
        items.clear();
        let name = |pair: &Pair| convert(store.handle(pair.first()), store.handle(pair.second()));
        if self.ignores.is_empty() {
            items.extend(found.iter().map(name));
        } else {
            items.extend(
                found.iter().filter(|it| !self.ignores.contains(it.first(), it.second())).map(name),
            );
        }
        self.cache.swap(Some(tracker));
        Ok(())
    }
}

/// What pair searches keep for the next. A clone starts empty.
#[derive(Default)]
pub(crate) struct PairCache(Mutex<Option<Box<PairTracker>>>);

impl PairCache {
    fn swap(&self, tracker: Option<Box<PairTracker>>) -> Option<Box<PairTracker>> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), tracker)
    }
}

impl Clone for PairCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The narrow phase of a pair search: whether two enabled bodies overlap.
pub(crate) struct OverlapFilter<'w>(pub &'w Store);

impl PairFilter for OverlapFilter<'_> {
    #[inline]
    fn is_pair(&self, first: u32, second: u32) -> bool {
        let (a, b) = (self.0.broad_phase.bounds(first), self.0.broad_phase.bounds(second));
        let verdict = match (self.0.shape_class(first), self.0.shape_class(second)) {
            (ShapeClass::Box, ShapeClass::Box) => Some(a.depth_in(b) > EPSILON),
            (ShapeClass::Other, _) | (_, ShapeClass::Other) => None,
            (class_a, class_b) => round_overlap((a, class_a), (b, class_b)),
        };
        verdict.unwrap_or_else(|| shapes_overlap(self.0, first, second))
    }

    /// Settles boxes in the pass that compares the bounds.
    fn retain(&self, bounds: &[Aabb], candidates: &mut [Pair]) -> usize {
        let (headers, mut are_all_boxes) = (&self.0.headers[..], true);
        let near = retain(candidates, |pair| {
            let (a, b) = (pair.first() as usize, pair.second() as usize);
            let are_boxes = (headers[a].shape_class == ShapeClass::Box)
                & (headers[b].shape_class == ShapeClass::Box);
            are_all_boxes &= are_boxes;
            let least = [0.0, EPSILON.next_up()][usize::from(are_boxes)];
            bounds[a].is_as_deep_in(&bounds[b], least) & (a != b)
        });
        if are_all_boxes {
            return near;
        }
        retain(&mut candidates[..near], |pair| self.is_pair(pair.first(), pair.second()))
    }

    fn obb_of(&self, slot: u32) -> Option<Obb> {
        let along = |way: Vec2| way.normalized().unwrap_or(Vec2::RIGHT);
        let placed = self.0.placed(slot);
        Some(match placed.as_convex() {
            Some(Convex::Box(_) | Convex::Circle { .. }) => return None,
            Some(Convex::Capsule { a, b, radius }) => Obb::around(along(b - a), [a, b], radius),
            Some(Convex::Hull { vertices, pose, radius }) => {
                let corners = vertices.iter().map(|vertex| pose.apply(vertex.point));
                let edges =
                    corners.clone().zip(corners.clone().cycle().skip(1)).map(|(a, b)| b - a);
                let longest = edges.max_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)))?;
                Obb::around(along(longest), corners, radius)
            }
            _ => {
                let pose = placed.pose;
                let corners = self.0.collider(slot).shape.bounds().to_bounds().corners();
                let axis = pose.rotation.apply(Vec2::RIGHT);
                Obb::around(axis, corners.map(|corner| pose.apply(corner)), EPSILON)
            }
        })
    }
}

#[inline(never)]
fn shapes_overlap(store: &Store, first: u32, second: u32) -> bool {
    overlaps(&store.placed(first), &store.placed(second))
}

/// Tests a circle and a box, or two circles, from their AABBs, unless rounding leaves a doubt.
#[inline]
fn round_overlap(a: (&Aabb, ShapeClass), b: (&Aabb, ShapeClass)) -> Option<bool> {
    let radius_of = |(bounds, class): (&Aabb, ShapeClass)| {
        if class == ShapeClass::Circle { bounds.size().x * 0.5 } else { 0.0 }
    };
    let radius = radius_of(a) + radius_of(b);
    let margin = Vec2::new(radius, radius);
    let gap = ((a.0.min - b.0.max).max(b.0.min - a.0.max) + margin).max(Vec2::ZERO);
    let doubt = 2.0 * EPSILON + 1e-12 * (a.0.min.longer_side() + b.0.min.longer_side() + radius);
    let (square, inner, outer) = (gap.dot(gap), radius - doubt, radius + doubt);
    let is_inside = (inner > 0.0) & (square < inner * inner);
    (is_inside != (square > outer * outer)).then_some(is_inside)
}
