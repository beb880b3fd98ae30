//! Every pair of overlapping bodies.

use std::sync::{Mutex, PoisonError};

use super::World;
use super::layers::Layers;
use super::scene::{Form, Scene};
use crate::broad::{Obb, Pair, PairFilter, PairTracker, retain};
use crate::handle::Handle;
use crate::math::{Aabb, EPSILON, Vec2};
use crate::narrow::overlaps;
use crate::shape::Convex;

/// A search for overlapping pairs, from [`World::pairs`].
#[derive(Clone, Copy)]
#[must_use = "a search does nothing until it is run with all or fill"]
pub struct Pairs<'w> {
    scene: &'w Scene,
    first: Layers,
    second: Layers,
}

impl<T> World<T> {
    /// The pairs of enabled bodies that overlap, each once, in the order of their handles.
    ///
    /// Bodies that have not changed since the same search was last run cost almost nothing.
    ///
    /// ```
    /// use carom::{Body, Circle, World};
    ///
    /// let mut world = World::new();
    /// let (bullets, enemies) = (world.layer("bullet")?, world.layer("enemy")?);
    /// let enemy = world.add(Body::new(Circle::new(0.0, 0.0, 10.0)?).layer(enemies), ())?;
    /// let bullet = world.add(Body::new(Circle::new(9.0, 0.0, 2.0)?).layer(bullets), ())?;
    ///
    /// assert_eq!(world.pairs().all(), [(enemy, bullet)]);
    /// assert_eq!(world.pairs().between(bullets, enemies).all(), [(bullet, enemy)]);
    /// assert_eq!(world.pairs().within(enemies).all(), []);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn pairs(&self) -> Pairs<'_> {
        Pairs { scene: &self.scene, first: Layers::ALL, second: Layers::ALL }
    }
}

impl Pairs<'_> {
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
    pub fn fill_with<I>(self, items: &mut Vec<I>, mut convert: impl FnMut(Handle, Handle) -> I) {
        let scene = self.scene;
        // No lock is held during the search. A thread that finds the tracker out makes its own.
        let mut tracker = scene.pair_cache.swap(None).unwrap_or_default();
        let found = tracker.pairs(&scene.index, [self.first.0, self.second.0], scene);
        items.clear();
        items.extend(
            found
                .iter()
                .map(|pair| convert(scene.handle(pair.first()), scene.handle(pair.second()))),
        );
        scene.pair_cache.swap(Some(tracker));
    }
}

/// What pair searches keep for the next. A clone starts empty.
#[derive(Default)]
pub(super) struct PairCache(Mutex<Option<Box<PairTracker>>>);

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

/// Whether two enabled bodies overlap.
impl PairFilter for Scene {
    #[inline(always)]
    fn is_pair(&self, first: u32, second: u32) -> bool {
        let (a, b) = (self.index.bounds(first), self.index.bounds(second));
        let verdict = match (self.form(first), self.form(second)) {
            (Form::Box, Form::Box) => Some(a.depth_in(b) > EPSILON),
            (Form::Other, _) | (_, Form::Other) => None,
            (form_a, form_b) => round_overlap((a, form_a), (b, form_b)),
        };
        verdict.unwrap_or_else(|| self.shapes_overlap(first, second))
    }

    /// Settles boxes in the pass that compares the bounds.
    fn retain(&self, bounds: &[Aabb], candidates: &mut [Pair]) -> usize {
        let (identities, mut are_all_boxes) = (&self.identities[..], true);
        let near = retain(candidates, |pair| {
            let (a, b) = (pair.first() as usize, pair.second() as usize);
            let are_boxes = (identities[a].form == Form::Box) & (identities[b].form == Form::Box);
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
        let placed = self.placed(slot);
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
                let corners = self.detail(slot).shape.bounds().to_bounds().corners();
                let axis = pose.rotation.apply(Vec2::RIGHT);
                Obb::around(axis, corners.map(|corner| pose.apply(corner)), EPSILON)
            }
        })
    }
}

impl Scene {
    #[inline(never)]
    fn shapes_overlap(&self, first: u32, second: u32) -> bool {
        overlaps(&self.placed(first), &self.placed(second))
    }
}

/// Judges a circle and a box, or two circles, by their bounds, unless rounding leaves a doubt.
#[inline(always)]
fn round_overlap(a: (&Aabb, Form), b: (&Aabb, Form)) -> Option<bool> {
    let radius_of = |(bounds, form): (&Aabb, Form)| {
        if form == Form::Circle { bounds.size().x * 0.5 } else { 0.0 }
    };
    let radius = radius_of(a) + radius_of(b);
    let margin = Vec2::new(radius, radius);
    let gap = ((a.0.min - b.0.max).max(b.0.min - a.0.max) + margin).max(Vec2::ZERO);
    let doubt = 2.0 * EPSILON + 1e-12 * (a.0.min.longer_side() + b.0.min.longer_side() + radius);
    let (square, inner, outer) = (gap.dot(gap), radius - doubt, radius + doubt);
    let is_inside = (inner > 0.0) & (square < inner * inner);
    (is_inside != (square > outer * outer)).then_some(is_inside)
}
