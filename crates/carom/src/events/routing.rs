//! Plans the pair searches that serve a set of watches, and routes each pair to its watches.
//!
//! The watches form a graph on the layers. One search for each watch would visit a body once for
//! every watch on its layer. So one search serves a layer and all its partners (a star of the
//! graph), and where the stars overlap heavily, a single search of all the layers is tried first.

use super::watch::{WatchStage, WatchState};
use crate::broad::{LayerFilter, Pair, PairFinder, set_bits};
use crate::memory::TooManyPairs;
use crate::store::Layer;

pub(super) const LAYERS: usize = u64::BITS as usize;
const NO_WATCH: u16 = u16::MAX;
/// The single search is tried if the stars would visit each body more often than this.
const MAX_STAR_VISITS: usize = 3;

/// Which layers are watched together, in either order.
#[derive(Clone, PartialEq)]
pub(super) struct LayerGraph {
    /// By layer, one bit for each partner.
    pub partners: [u64; LAYERS],
    /// One bit for each layer that has a partner.
    pub layers: u64,
}

impl Default for LayerGraph {
    fn default() -> Self {
        Self { partners: [0; LAYERS], layers: 0 }
    }
}

/// One search: the pairs of a body on `first` and a body on `second`.
#[derive(Clone, Copy)]
pub(super) struct LayerSearch {
    pub first: u64,
    pub second: u64,
    /// Whether it also meets layers that are not watched together, and so may find far too much.
    pub is_speculative: bool,
}

impl LayerSearch {
    pub fn layer_filters(&self) -> [LayerFilter; 2] {
        [self.first, self.second].map(|layers| LayerFilter { layers, solids: false })
    }
}

impl LayerGraph {
    pub fn of<'w>(watchers: impl Iterator<Item = &'w WatchState>) -> Self {
        let mut graph = Self::default();
        for watcher in watchers.filter(|watcher| watcher.stage != WatchStage::Ending) {
            let (a, b) = watcher.layers;
            graph.partners[usize::from(a.0)] |= 1 << b.0;
            graph.partners[usize::from(b.0)] |= 1 << a.0;
            graph.layers |= watcher.mask();
        }
        graph
    }

    #[inline]
    pub fn connects(&self, a: u8, b: u8) -> bool {
        self.partners[usize::from(a) % LAYERS] >> b & 1 != 0
    }

    /// Calls `run` with searches that together find each watched pair of layers once. `count` gives
    /// the number of bodies on some layers. A failed call of `run` must leave no results.
    pub fn search(
        &self,
        count: impl Fn(u64) -> usize,
        mut run: impl FnMut(LayerSearch) -> Result<(), TooManyPairs>,
    ) -> Result<(), TooManyPairs> {
        let all = LayerSearch { first: self.layers, second: self.layers, is_speculative: true };
        let visits = || self.stars().map(|star| count(star.first | star.second)).sum::<usize>();
        if self.layers.count_ones() as usize > MAX_STAR_VISITS
            && visits() > MAX_STAR_VISITS * count(self.layers)
            && run(all).is_ok()
        {
            return Ok(());
        }
        self.stars().try_for_each(run)
    }

    /// A greedy vertex cover: the layer with the most partners left, and then the next.
    fn stars(&self) -> impl Iterator<Item = LayerSearch> {
        let mut open = self.layers;
        std::iter::from_fn(move || {
            let center =
                set_bits(open).max_by_key(|&at| (self.partners[at] & open).count_ones())?;
            let (first, second) = (1 << center, self.partners[center] & open);
            open &= !first;
            (second != 0).then_some(LayerSearch { first, second, is_speculative: false })
        })
    }
}

/// The number of the watch, if any, for each ordered pair of layers.
pub(super) struct WatchTable {
    numbers: [[u16; LAYERS]; LAYERS],
    filled: Vec<(Layer, Layer)>,
}

impl Default for WatchTable {
    fn default() -> Self {
        Self { numbers: [[NO_WATCH; LAYERS]; LAYERS], filled: Vec::new() }
    }
}

impl WatchTable {
    pub fn fill(&mut self, watchers: &[WatchState]) {
        for (a, b) in self.filled.drain(..) {
            self.numbers[usize::from(a.0)][usize::from(b.0)] = NO_WATCH;
        }
        for (number, &WatchState { layers: (a, b), .. }) in (0..).zip(watchers) {
            self.numbers[usize::from(a.0)][usize::from(b.0)] = number;
            self.filled.push((a, b));
        }
    }

    #[inline]
    pub fn get(&self, a: u8, b: u8) -> Option<usize> {
        let number = self.numbers[usize::from(a) % LAYERS][usize::from(b) % LAYERS];
        (number != NO_WATCH).then_some(number.into())
    }

    /// Gives two bodies, each with its layer, to each watch of those layers, in the watch's order.
    /// Within one layer the lesser is first.
    #[inline]
    pub fn route<B: Copy + Ord>(
        &self,
        (a, layer_a): (B, u8),
        (b, layer_b): (B, u8),
        mut give: impl FnMut(usize, B, B),
    ) {
        if layer_a == layer_b {
            if let Some(watch) = self.get(layer_a, layer_b) {
                give(watch, a.min(b), a.max(b));
            }
            return;
        }
        if let Some(watch) = self.get(layer_a, layer_b) {
            give(watch, a, b);
        }
        if let Some(watch) = self.get(layer_b, layer_a) {
            give(watch, b, a);
        }
    }
}

/// The pairs that were routed to one watch.
#[derive(Default)]
pub(super) struct WatchPairs {
    /// By slots. Of the bodies that a slot has held in this frame, these are the first.
    pub pairs: Vec<Pair>,
    /// The slots and lives of pairs with a body that took over a slot during the frame.
    pub later_lives: Vec<(Pair, Pair)>,
    /// In order, the slots that overlap at the end of the frame.
    pub inside: Vec<Pair>,
}

impl WatchPairs {
    pub fn clear(&mut self) {
        self.pairs.clear();
        self.later_lives.clear();
        self.inside.clear();
    }

    /// Sorts, and removes duplicates.
    pub fn sort(&mut self, sorter: &mut PairFinder) {
        for pairs in [&mut self.pairs, &mut self.inside] {
            if !pairs.is_sorted_by(|a, b| a < b) {
                sorter.sort(pairs);
            }
        }
        self.later_lives.sort_unstable();
        self.later_lives.dedup();
    }
}
