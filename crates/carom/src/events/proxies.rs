//! Broad phase proxies for paths: AABBs that together cover all that a body passed over.
//!
//! A body that stood still or made one short sweep has one proxy, whose id is its slot, so that the
//! broad phase's sorted pairs of ids need no translation. All other proxies have ids past the last
//! slot. A long sweep gets a proxy to itself, which keeps its direction for an OBB test.

use super::routing::LAYERS;
use crate::broad::{Obb, Pair, PairFilter, retain, set_bits};
use crate::math::{Aabb, SweptAabb, Vec2};
use crate::narrow::SEARCH_MARGIN;
use crate::pairs::OverlapFilter;
use crate::store::{Layer, PathKind, PathSegment, Paths, ShapeClass, Store};

/// One long sweep of a body, or some short ones in a row.
#[derive(Clone, Copy)]
struct PathPart {
    slot: u32,
    /// Which of the slot's lives.
    life: u32,
    layer: Layer,
    /// The long sweep, or zero.
    delta: Vec2,
}

pub(super) struct PathProxies {
    /// The layers that get proxies.
    layers: u64,
    /// The id of `parts[0]`.
    slots: u32,
    parts: Vec<PathPart>,
    /// By id. Those of slots that have no proxy mean nothing.
    pub bounds: Vec<Aabb>,
    /// By layer.
    pub ids: [Vec<u32>; LAYERS],
}

impl Default for PathProxies {
    fn default() -> Self {
        let ids = [const { Vec::new() }; LAYERS];
        Self { layers: 0, slots: 0, parts: Vec::new(), bounds: Vec::new(), ids }
    }
}

/// Whether a sweep fills most of its AABB.
#[inline]
fn is_short(SweptAabb { start, delta }: &SweptAabb) -> bool {
    delta.longer_side() <= 2.0 * (start.size().x + start.size().y)
}

impl PathProxies {
    /// Makes the proxies of the bodies that changed, for the time that they were on `layers`.
    pub fn build(&mut self, store: &Store, paths: &Paths, layers: u64) {
        set_bits(self.layers).for_each(|layer| self.ids[layer].clear());
        (self.layers, self.slots) = (layers, store.states.len() as u32);
        self.parts.clear();
        self.bounds.resize(store.states.len(), Aabb::EMPTY);
        for &slot in paths.changed() {
            let state = store.state(slot);
            if paths.kind(slot) != PathKind::Straight {
                self.add_traced(store, paths, slot);
            } else if state.is_enabled && layers >> state.layer.0 & 1 != 0 {
                let from = paths.start(store, slot);
                let sweep =
                    SweptAabb { start: state.local.translated(from), delta: state.position - from };
                if is_short(&sweep) {
                    self.add_slot(slot, state.layer, sweep.start.union(&state.bounds()));
                } else {
                    self.add_part(&mut None, (slot, 0), Some(state.layer), &sweep);
                }
            }
        }
    }

    /// Adds the proxy of a body that is still, or made one short sweep.
    #[inline]
    pub fn add_slot(&mut self, slot: u32, layer: Layer, bounds: Aabb) {
        self.bounds[slot as usize] = bounds;
        self.ids[usize::from(layer.0) % LAYERS].push(slot);
    }

    fn add_traced(&mut self, store: &Store, paths: &Paths, slot: u32) {
        let (lives, state) = (paths.lives(slot), store.state(slot));
        for (life, path) in (0..).zip(lives) {
            let (segments, mut open) = (paths.segments(path), None);
            for segment in segments {
                let start = segment.start_bounds(store, slot);
                let sweep = SweptAabb { start, delta: segment.to - segment.from };
                self.add_part(&mut open, (slot, life), segment.layer, &sweep);
            }
            let ends_on =
                |segment: &PathSegment| segment.has_present_shape() && segment.to == state.position;
            if life as usize + 1 == lives.len() && !segments.last().is_some_and(ends_on) {
                let layer = state.is_enabled.then_some(state.layer);
                self.add_part(&mut open, (slot, life), layer, &SweptAabb::still(state.bounds()));
            }
        }
    }

    /// Merges a sweep into the last part, if that is `open` on its layer, or begins a new one.
    fn add_part(
        &mut self,
        open: &mut Option<Layer>,
        (slot, life): (u32, u32),
        layer: Option<Layer>,
        sweep: &SweptAabb,
    ) {
        let Some(layer) = layer.filter(|layer| self.layers >> layer.0 & 1 != 0) else { return };
        let (bounds, is_short) = (sweep.bounds(), is_short(sweep));
        match self.bounds.last_mut() {
            Some(last) if *open == Some(layer) && is_short && last.meets(&bounds) => {
                *last = last.union(&bounds);
            }
            _ => {
                let delta = if is_short { Vec2::ZERO } else { sweep.delta };
                self.ids[usize::from(layer.0)].push(self.bounds.len() as u32);
                self.parts.push(PathPart { slot, life, layer, delta });
                self.bounds.push(bounds);
            }
        }
        *open = is_short.then_some(layer);
    }

    #[inline]
    fn part(&self, id: u32) -> Option<&PathPart> {
        self.parts.get(id.wrapping_sub(self.slots) as usize)
    }

    /// The slot and life that a proxy belongs to, and its layer.
    #[inline]
    pub fn owner(&self, store: &Store, id: u32) -> (Pair, u8) {
        match self.part(id) {
            Some(part) => (Pair::new(part.slot, part.life), part.layer.0),
            None => (Pair::new(id, 0), store.broad_phase.layer(id)),
        }
    }

    /// A swept AABB that covers a proxy.
    pub fn swept_aabb(&self, id: u32) -> SweptAabb {
        let delta = self.part(id).map_or(Vec2::ZERO, |part| part.delta);
        let bounds = &self.bounds[id as usize];
        let start = bounds.intersection(&bounds.translated(-delta));
        let rounding = 4.0 * f64::EPSILON * (bounds.min.longer_side() + bounds.max.longer_side());
        SweptAabb { start: start.inflated(SEARCH_MARGIN + rounding), delta }
    }
}

/// Rejects proxies whose AABBs meet only because they are long and diagonal.
pub(super) struct PathProxyFilter<'t> {
    pub store: &'t Store,
    pub paths: &'t Paths,
    pub proxies: &'t PathProxies,
    pub is_speculative: bool,
}

impl PathProxyFilter<'_> {
    #[inline]
    fn may_be_diagonal(&self, id: u32) -> bool {
        let is_irregular = |slot| self.store.shape_class(slot) == ShapeClass::Other;
        match self.proxies.part(id) {
            Some(part) => part.delta != Vec2::ZERO || is_irregular(part.slot),
            None => is_irregular(id),
        }
    }

    #[inline(never)]
    fn obbs_meet(&self, ids: [u32; 2]) -> bool {
        let upright = |id: u32| Obb::upright(&self.proxies.bounds[id as usize]);
        let [first, second] = ids.map(|id| self.obb_of(id).unwrap_or_else(|| upright(id)));
        first.meets(&second)
    }
}

impl PairFilter for PathProxyFilter<'_> {
    #[inline]
    fn is_pair(&self, first: u32, second: u32) -> bool {
        !(self.may_be_diagonal(first) | self.may_be_diagonal(second))
            || self.obbs_meet([first, second])
    }

    fn is_speculative(&self) -> bool {
        self.is_speculative
    }

    /// One pass, since the AABBs of nearly all candidates do meet.
    fn retain(&self, bounds: &[Aabb], candidates: &mut [Pair]) -> usize {
        retain(candidates, |pair| {
            let (a, b) = (pair.first(), pair.second());
            bounds[a as usize].meets(&bounds[b as usize]) & (a != b) & self.is_pair(a, b)
        })
    }

    fn obb_of(&self, id: u32) -> Option<Obb> {
        let Self { store, paths, proxies, .. } = *self;
        let slot = proxies.part(id).map_or(id, |part| part.slot);
        let (now, position) = (|| OverlapFilter(store).obb_of(slot), store.state(slot).position);
        let Some(part) = proxies.part(id) else {
            return Some(now()?.swept(paths.start(store, slot) - position));
        };
        if part.delta != Vec2::ZERO {
            return Obb::along(&proxies.swept_aabb(id));
        }
        let [life] = paths.lives(slot) else { return None };
        let [segment] = paths.segments(life) else { return None };
        if segment.layer.is_none() {
            return now();
        }
        let is_one_step =
            segment.has_present_shape() && (segment.to == position || segment.to == segment.from);
        Some(now().filter(|_| is_one_step)?.swept(segment.from - position))
    }
}
