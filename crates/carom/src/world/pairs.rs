//! Every pair of overlapping bodies.

use super::World;
use super::layers::Layers;
use super::scene::Scene;
use crate::handle::Handle;
use crate::math::Corridor;
use crate::narrow::overlaps;

/// A search for overlapping pairs, from [`World::pairs`].
#[must_use]
pub struct Pairs<'w> {
    scene: &'w Scene,
    first: Layers,
    second: Layers,
}

impl<T> World<T> {
    /// The pairs of bodies that overlap, each once.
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

    /// Only pairs with the first body on `first` and the second on `second`.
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
        let (scene, first, second) = (self.scene, self.first.0, self.second.0);
        pairs.clear();
        for (a, place) in (0..).zip(&scene.places) {
            if place.is_enabled && first.matches(place.tag()) {
                scene.index.visit(&Corridor::still(place.bounds()), second, |b| {
                    let is_mirrored =
                        second.matches(place.tag()) && first.matches(scene.place(b).tag());
                    if (a < b || !is_mirrored) && overlaps(&scene.placed(a), &scene.placed(b)) {
                        pairs.push((scene.handle(a), scene.handle(b)));
                    }
                    1.0
                });
            }
        }
        pairs.sort_unstable();
    }
}
