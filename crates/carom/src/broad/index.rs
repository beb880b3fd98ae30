//! The AABBs of a world's bodies, and the region, swept and nearest queries on them.
//!
//! Bodies are grouped by layer and solidity, so a query never looks at a layer that it filters out.

use super::bvh::{BvhUpdater, LeafRef};
use super::filter::{FilterData, LayerFilter};
use super::group::LayerGroup;
use super::simd::set_bits;
use crate::math::{Aabb, STOP, SweptAabb, Vec2, min};
use crate::simd::SimdLevel;

/// Scales a move or a distance up by more than its rounding error.
const SLACK: f64 = 1.0 + 1.0 / (1u64 << 30) as f64;

/// An id's group in the low byte, and above it the low bits of the clock at its last change.
#[derive(Clone, Copy, Default)]
pub(super) struct ChangeStamp(u32);

impl ChangeStamp {
    /// The stored bits of the clock wrap after this many changes.
    pub const PERIOD: u64 = 1 << 24;

    #[inline]
    fn new(group: usize, clock: u64) -> Self {
        Self((clock as u32) << 8 | group as u32)
    }

    #[inline]
    pub fn group(self) -> usize {
        usize::from(self.0 as u8)
    }

    /// How many changes after `clock` this one came, modulo [`Self::PERIOD`].
    #[inline]
    pub fn after(self, clock: u64) -> u64 {
        u64::from(self.0.wrapping_sub((clock as u32) << 8) >> 8)
    }
}

/// AABBs by id. Ids are dense slot numbers below [`BroadPhase::MAX_IDS`], and may be reused.
#[derive(Clone, Default)]
pub(crate) struct BroadPhase {
    pub(super) bounds: Vec<Aabb>,
    pub(super) stamps: Vec<ChangeStamp>,
    /// Where each id is in its group's list.
    index_in_group: Vec<u32>,
    pub(super) leaves: Vec<LeafRef>,
    /// Two for each layer: see [`group_of`].
    pub(super) groups: Vec<LayerGroup>,
    /// The layers that have plain bodies, and those that have solids.
    occupied: [u64; 2],
    /// Counts changes.
    pub(super) clock: u64,
    pub(super) simd: SimdLevel,
}

fn group_of(data: FilterData) -> usize {
    usize::from(data.layer) * 2 + usize::from(data.solid)
}

#[inline]
pub(super) fn filter_data_of(group: usize) -> FilterData {
    FilterData { layer: (group / 2) as u8, solid: group % 2 == 1 }
}

impl BroadPhase {
    pub const MAX_IDS: usize = 1 << 29;

    pub fn insert(&mut self, id: u32, bounds: Aabb, data: FilterData) {
        let (at, group) = (id as usize, group_of(data));
        if self.bounds.len() <= at {
            self.bounds.resize(at + 1, Aabb::EMPTY);
            self.stamps.resize(at + 1, ChangeStamp::default());
            self.index_in_group.resize(at + 1, 0);
            self.leaves.resize(at + 1, LeafRef::default());
        }
        if self.groups.len() <= group {
            self.groups.resize_with(group + 1, LayerGroup::default);
        }
        self.bounds[at] = bounds;
        self.index_in_group[at] = self.groups[group].ids.len() as u32;
        self.groups[group].ids.push(id);
        self.occupied[usize::from(data.solid)] |= 1 << data.layer;
        self.record_change(id, group, None, Some(&bounds));
    }

    pub fn remove(&mut self, id: u32) {
        let (group, position) =
            (self.stamps[id as usize].group(), self.index_in_group[id as usize]);
        let ids = &mut self.groups[group].ids;
        ids.swap_remove(position as usize);
        if let Some(&moved) = ids.get(position as usize) {
            self.index_in_group[moved as usize] = position;
        } else if ids.is_empty() {
            let data = filter_data_of(group);
            self.occupied[usize::from(data.solid)] &= !(1 << data.layer);
        }
        let from = *self.bounds(id);
        self.record_change(id, group, Some(&from), None);
    }

    /// Must also be called when a body changes within the same bounds, or its pairs go stale.
    #[inline]
    pub fn update(&mut self, id: u32, bounds: Aabb) {
        let from = std::mem::replace(&mut self.bounds[id as usize], bounds);
        self.record_change(id, self.stamps[id as usize].group(), Some(&from), Some(&bounds));
    }

    /// [`Self::update`] for each id that `nth` gives, from 0 up to `count`.
    #[inline]
    pub fn update_each(&mut self, count: usize, mut nth: impl FnMut(usize) -> Option<(u32, Aabb)>) {
        if self.groups.iter().any(LayerGroup::is_indexed) {
            return (0..count).filter_map(nth).for_each(|(id, bounds)| self.update(id, bounds));
        }
        let (mut clock, mut changes) = (self.clock, [0u32; 256]);
        let (all, stamps) = (&mut self.bounds[..], &mut self.stamps[..]);
        for at in 0..count {
            let Some((id, bounds)) = nth(at) else { continue };
            let stamp = &mut stamps[id as usize];
            all[id as usize] = bounds;
            changes[stamp.group()] = changes[stamp.group()].wrapping_add(1);
            *stamp = ChangeStamp::new(stamp.group(), clock);
            clock += 1;
        }
        self.clock = clock;
        for (group, count) in self.groups.iter_mut().zip(changes).filter(|(_, count)| *count > 0) {
            group.changed_at = clock;
            group.bvh.spend(count);
            group.hash.spend(count);
        }
    }

    #[inline]
    fn record_change(&mut self, id: u32, group: usize, from: Option<&Aabb>, to: Option<&Aabb>) {
        self.stamps[id as usize] = ChangeStamp::new(group, self.clock);
        self.clock += 1;
        self.groups[group].changed_at = self.clock;
        if self.groups[group].is_searched() {
            self.update_indexes(id, group, from, to);
        }
    }

    /// Applies an insertion, removal or move to a group's BVH and spatial hash.
    #[inline(never)]
    fn update_indexes(&mut self, id: u32, group: usize, from: Option<&Aabb>, to: Option<&Aabb>) {
        let (group, level) = (&mut self.groups[group], self.simd.0);
        if let Some(hash) = group.hash.spend(1) {
            hash.change(level, id, from, to);
            if hash.needs_rebuild() {
                group.hash.discard();
            }
        }
        if let Some(bvh) = group.bvh.spend(1) {
            let mut updater = BvhUpdater { bvh, bounds: &self.bounds, leaves: &self.leaves, level };
            match (from, to) {
                (None, _) => updater.insert(id),
                (_, None) => updater.remove(id),
                _ => updater.update(id),
            }
        }
    }

    #[inline]
    pub fn bounds(&self, id: u32) -> &Aabb {
        &self.bounds[id as usize]
    }

    #[inline]
    pub fn layer(&self, id: u32) -> u8 {
        filter_data_of(self.stamps[id as usize].group()).layer
    }

    /// Builds the indexes of the selected groups now, and keeps them however their bodies move.
    pub fn build_indexes(&mut self, select: LayerFilter) {
        for group in self.selected(select) {
            self.groups[group].pin_indexes(self.simd.0, &self.bounds, &self.leaves);
        }
    }

    /// The selected ids, in an order that depends on the history.
    pub fn members(&self, select: LayerFilter) -> impl Iterator<Item = &[u32]> {
        self.selected(select).map(|group| &self.groups[group].ids[..])
    }

    /// The numbers of the selected groups that are not empty.
    #[inline]
    pub(super) fn selected(&self, select: LayerFilter) -> impl Iterator<Item = usize> + use<> {
        let mut plain = set_bits(self.occupied[0] & select.layers);
        let mut solid =
            set_bits(self.occupied[1] & if select.solids { u64::MAX } else { select.layers });
        std::iter::from_fn(move || {
            solid.next().map(|layer| layer * 2 + 1).or_else(|| plain.next().map(|layer| layer * 2))
        })
    }

    /// Passes batches of the group's ids that may meet `region` to `take`, until it returns false.
    /// Returns whether the query ran to its end.
    pub(super) fn search(
        &self,
        group: &LayerGroup,
        region: &Aabb,
        take: &mut dyn FnMut(&[u32]) -> bool,
    ) -> bool {
        let (level, mut found) = (self.simd.0, [0; 64]);
        let bvh = match group.hash_for(1, level, &self.bounds) {
            Some(hash) => match hash.query(level, region, &mut found) {
                Some(ids) => return take(ids),
                None => group.bvh_for(1, &self.bounds, &self.leaves),
            },
            None => group.bvh.get(),
        };
        match bvh {
            Some(bvh) => bvh.query_aabb(level, region, take),
            None => take(&group.ids),
        }
    }

    /// Visits each selected id whose AABB meets `region` once, until `visit` returns false.
    #[inline]
    pub fn visit_region(
        &self,
        region: &Aabb,
        select: LayerFilter,
        mut visit: impl FnMut(u32) -> bool,
    ) {
        let mut take =
            |ids: &[u32]| ids.iter().all(|&id| !self.bounds(id).meets(region) || visit(id));
        for group in self.selected(select) {
            let group = &self.groups[group];
            if !(if group.is_tiny() {
                take(&group.ids)
            } else {
                self.search(group, region, &mut take)
            }) {
                return;
            }
        }
    }

    /// Visits each selected id whose AABB meets the swept AABB, once. The visitor returns the
    /// greatest fraction that still interests it, or [`STOP`].
    ///
    /// Some near misses may be visited too. Which ones does not depend on the index's history.
    #[inline]
    pub fn visit(
        &self,
        swept_aabb: &SweptAabb,
        select: LayerFilter,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        if self.selected(select).next().is_none() {
            return;
        }
        let SweptAabb { start, delta } = *swept_aabb;
        let region = SweptAabb { start, delta: delta * SLACK }.bounds();
        let size = start.size();
        // A short move fills most of its AABB, and meets too few bodies for ordering to help.
        if delta.x.abs() + delta.y.abs() <= 2.0 * (size.x + size.y) {
            return self.visit_region(&region, select, |id| visit(id) >= 0.0);
        }
        let mut max_fraction = 1.0;
        for group in self.selected(select) {
            let (group, before) = (&self.groups[group], max_fraction);
            let mut test = |id: u32| {
                let bounds = self.bounds(id);
                if bounds.meets(&region) && is_on_line(swept_aabb, bounds) {
                    max_fraction = min(visit(id), 1.0);
                }
                max_fraction
            };
            let finished = match group.bvh_for(1, &self.bounds, &self.leaves) {
                Some(bvh) => bvh.cast(self.simd.0, swept_aabb, before, &mut test) >= 0.0,
                None => group.ids.iter().all(|&id| test(id) >= 0.0),
            };
            if !finished {
                return;
            }
        }
    }

    /// Visits each selected id whose AABB is within `within` of `point`, once. The visitor returns
    /// the greatest distance that still interests it.
    pub fn visit_nearest(
        &self,
        point: Vec2,
        select: LayerFilter,
        mut within: f64,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        for group in self.selected(select) {
            let (group, before) = (&self.groups[group], within);
            let mut test = |id: u32| {
                let gap = self.bounds(id).nearest_point(point) - point;
                if gap.dot(gap) <= within * within * SLACK {
                    within = visit(id);
                }
                within
            };
            let finished = before > STOP
                && match group.bvh_for(1, &self.bounds, &self.leaves) {
                    Some(bvh) => bvh.query_nearest(self.simd.0, point, before, &mut test) >= 0.0,
                    None => group.ids.iter().all(|&id| test(id) >= 0.0),
                };
            if !finished {
                return;
            }
        }
    }
}

/// Separating axis test on the normal of the move: whether the box's line of travel meets `target`.
#[inline]
fn is_on_line(&SweptAabb { start, delta }: &SweptAabb, target: &Aabb) -> bool {
    let (low, high) = (target.min - start.max, target.max - start.min);
    let across = Aabb::spanning(
        Vec2::new(low.x * delta.y, low.y * delta.x),
        Vec2::new(high.x * delta.y, high.y * delta.x),
    );
    let is_at_most = |a: f64, b: f64| a <= b + b.abs() * (SLACK - 1.0);
    is_at_most(across.min.x, across.max.y) & is_at_most(across.min.y, across.max.x)
}
