//! Paths cut into pieces that a search for pairs can take.

use super::watch::Watcher;
use crate::broad::{Obb, PairFilter};
use crate::math::{Aabb, SweptAabb, Vec2};
use crate::narrow::SEARCH_MARGIN;
use crate::pairs::OverlapFilter;
use crate::store::{Layer, PathSegment, Paths, ShapeClass, Store};

/// One long move of a body, or some short ones in a row.
#[derive(Clone, Copy)]
pub(super) struct PathProxy {
    pub slot: u32,
    /// Which of the slot's lives.
    pub life: u32,
    /// The long move, or zero.
    delta: Vec2,
}

/// The proxies of the listed bodies on a watch's layers.
#[derive(Default)]
pub(super) struct PathProxies {
    pub items: Vec<PathProxy>,
    /// By proxy.
    pub bounds: Vec<Aabb>,
    /// The proxies on each of the two layers. Within one layer the second is empty.
    pub sides: [Vec<u32>; 2],
}

impl PathProxies {
    pub fn build(&mut self, store: &Store, paths: &Paths, watcher: &Watcher) {
        self.items.clear();
        self.bounds.clear();
        self.sides.iter_mut().for_each(Vec::clear);
        for &slot in paths.listed() {
            let lives = paths.lives(slot);
            for (index, life) in (0..).zip(lives) {
                let (segments, mut open) = (paths.segments(life), None);
                let owner = PathProxy { slot, life: index, delta: Vec2::ZERO };
                for segment in segments {
                    let start = segment.start_bounds(store, slot);
                    let swept_aabb = SweptAabb { start, delta: segment.to - segment.from };
                    self.add(watcher, &mut open, (owner, segment.layer), &swept_aabb);
                }
                let state = store.state(slot);
                let ends_on = |segment: &PathSegment| {
                    segment.has_present_shape() && segment.to == state.position
                };
                if index as usize + 1 == lives.len() && !segments.last().is_some_and(ends_on) {
                    let layer = state.is_enabled.then_some(state.layer);
                    self.add(watcher, &mut open, (owner, layer), &SweptAabb::still(state.bounds()));
                }
            }
        }
    }

    /// Adds a swept AABB to the last proxy, if that is `open` on its layer, or begins a new one.
    #[inline(always)]
    fn add(
        &mut self,
        watcher: &Watcher,
        open: &mut Option<Layer>,
        (owner, layer): (PathProxy, Option<Layer>),
        swept_aabb: &SweptAabb,
    ) {
        let layers = <[Layer; 2]>::from(watcher.layers);
        let Some(side) = layers.iter().position(|&own| Some(own) == layer) else { return };
        let (bounds, size) = (swept_aabb.bounds(), swept_aabb.start.size());
        let is_short = swept_aabb.delta.longer_side() <= 2.0 * (size.x + size.y);
        match self.bounds.last_mut() {
            Some(last) if *open == layer && is_short && last.meets(&bounds) => {
                *last = last.union(&bounds);
            }
            _ => {
                self.sides[side].push(self.items.len() as u32);
                self.items.push(if is_short {
                    owner
                } else {
                    PathProxy { delta: swept_aabb.delta, ..owner }
                });
                self.bounds.push(bounds);
            }
        }
        *open = layer.filter(|_| is_short);
    }

    /// A swept AABB that holds a proxy.
    pub fn swept_aabb(&self, id: u32) -> SweptAabb {
        let (delta, bounds) = (self.items[id as usize].delta, &self.bounds[id as usize]);
        let start = bounds.intersection(&bounds.translated(-delta));
        let rounding = 4.0 * f64::EPSILON * (bounds.min.longer_side() + bounds.max.longer_side());
        SweptAabb { start: start.inflated(SEARCH_MARGIN + rounding), delta }
    }
}

/// Sets aside proxies whose bounds meet only because they lie aslant.
pub(super) struct PathProxyFilter<'t> {
    pub store: &'t Store,
    pub paths: &'t Paths,
    pub proxies: &'t PathProxies,
}

impl PathProxyFilter<'_> {
    #[inline(always)]
    fn may_be_diagonal(&self, id: u32) -> bool {
        let PathProxy { slot, delta, .. } = self.proxies.items[id as usize];
        (delta != Vec2::ZERO) | (self.store.shape_class(slot) == ShapeClass::Other)
    }

    #[inline(never)]
    fn obbs_meet(&self, ids: [u32; 2]) -> bool {
        let upright = |id: u32| Obb::upright(&self.proxies.bounds[id as usize]);
        let [first, second] = ids.map(|id| self.obb_of(id).unwrap_or_else(|| upright(id)));
        first.meets(&second)
    }
}

impl PairFilter for PathProxyFilter<'_> {
    #[inline(always)]
    fn is_pair(&self, first: u32, second: u32) -> bool {
        !(self.may_be_diagonal(first) | self.may_be_diagonal(second))
            || self.obbs_meet([first, second])
    }

    fn obb_of(&self, id: u32) -> Option<Obb> {
        let PathProxy { slot, delta, .. } = self.proxies.items[id as usize];
        if let Some(direction) = delta.normalized() {
            let start = self.proxies.swept_aabb(id).start;
            let corners = [start, start.translated(delta)].map(|end| end.corners());
            return Some(Obb::around(direction, corners.into_iter().flatten(), 0.0));
        }
        let [life] = self.paths.lives(slot) else { return None };
        let ([segment], position) = (self.paths.segments(life), self.store.state(slot).position)
        else {
            return None;
        };
        if segment.layer.is_none() {
            return OverlapFilter(self.store).obb_of(slot);
        }
        let is_one_step =
            segment.has_present_shape() && (segment.to == position || segment.to == segment.from);
        Some(
            OverlapFilter(self.store)
                .obb_of(slot)
                .filter(|_| is_one_step)?
                .swept(segment.from - position),
        )
    }
}
