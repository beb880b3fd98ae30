//! The bounds of a world's bodies, ready to be searched at any time.

use super::group::Group;
use super::simd::ones;
use super::tree::{Editor, SpotCell};
use super::{FilterData, LayerFilter};
use crate::math::{Aabb, STOP, SweptAabb, Vec2, min};
use crate::simd::SimdLevel;

/// Stretches a move or a reach by more than rounding can have shortened it.
const SLACK: f64 = 1.0 + 1.0 / (1u64 << 30) as f64;

/// An id's group in the low byte, and above it the low bits of the clock at its last change.
#[derive(Clone, Copy, Default)]
pub(super) struct Stamp(u32);

impl Stamp {
    /// The clock's bits come round again after this many changes.
    pub const PERIOD: u64 = 1 << 24;

    #[inline(always)]
    fn new(group: usize, clock: u64) -> Self {
        Self((clock as u32) << 8 | group as u32)
    }

    #[inline(always)]
    pub fn group(self) -> usize {
        usize::from(self.0 as u8)
    }

    /// How many changes after `clock` this one came, short of whole periods.
    #[inline(always)]
    pub fn after(self, clock: u64) -> u64 {
        u64::from(self.0.wrapping_sub((clock as u32) << 8) >> 8)
    }
}

/// Bounds by id. Ids are dense slot numbers below [`BroadPhase::MAX_IDS`], and may be used again.
#[derive(Clone, Default)]
pub(crate) struct BroadPhase {
    pub(super) bounds: Vec<Aabb>,
    pub(super) stamps: Vec<Stamp>,
    /// Where each id is in its group's list.
    places: Vec<u32>,
    pub(super) spots: Vec<SpotCell>,
    /// Two for each layer: see [`group_of`].
    pub(super) groups: Vec<Group>,
    /// The layers that have plain bodies, and those that have solids.
    occupied: [u64; 2],
    /// Counts changes.
    pub(super) clock: u64,
    pub(super) vectors: SimdLevel,
}

fn group_of(tag: FilterData) -> usize {
    usize::from(tag.layer) * 2 + usize::from(tag.solid)
}

#[inline(always)]
pub(super) fn tag_of(group: usize) -> FilterData {
    FilterData { layer: (group / 2) as u8, solid: group % 2 == 1 }
}

impl BroadPhase {
    pub const MAX_IDS: usize = 1 << 29;

    pub fn insert(&mut self, id: u32, bounds: Aabb, tag: FilterData) {
        let (at, group) = (id as usize, group_of(tag));
        if self.bounds.len() <= at {
            self.bounds.resize(at + 1, Aabb::EMPTY);
            self.stamps.resize(at + 1, Stamp::default());
            self.places.resize(at + 1, 0);
            self.spots.resize(at + 1, SpotCell::default());
        }
        if self.groups.len() <= group {
            self.groups.resize_with(group + 1, Group::default);
        }
        self.bounds[at] = bounds;
        self.places[at] = self.groups[group].ids.len() as u32;
        self.groups[group].ids.push(id);
        self.occupied[usize::from(tag.solid)] |= 1 << tag.layer;
        self.note(id, group, None, Some(&bounds));
    }

    pub fn remove(&mut self, id: u32) {
        let (group, place) = (self.stamps[id as usize].group(), self.places[id as usize]);
        let ids = &mut self.groups[group].ids;
        ids.swap_remove(place as usize);
        if let Some(&moved) = ids.get(place as usize) {
            self.places[moved as usize] = place;
        } else if ids.is_empty() {
            let tag = tag_of(group);
            self.occupied[usize::from(tag.solid)] &= !(1 << tag.layer);
        }
        let from = *self.bounds(id);
        self.note(id, group, Some(&from), None);
    }

    /// Must also be called when a body changes within the same bounds, or its pairs go stale.
    #[inline(always)]
    pub fn update(&mut self, id: u32, bounds: Aabb) {
        let from = std::mem::replace(&mut self.bounds[id as usize], bounds);
        self.note(id, self.stamps[id as usize].group(), Some(&from), Some(&bounds));
    }

    /// [`Self::update`] for each id that `nth` gives, from 0 up to `count`.
    #[inline(always)]
    pub fn update_each(&mut self, count: usize, mut nth: impl FnMut(usize) -> Option<(u32, Aabb)>) {
        if self.groups.iter().any(Group::is_indexed) {
            return (0..count).filter_map(nth).for_each(|(id, bounds)| self.update(id, bounds));
        }
        let (mut clock, mut changes) = (self.clock, [0u32; 256]);
        let (all, stamps) = (&mut self.bounds[..], &mut self.stamps[..]);
        for at in 0..count {
            let Some((id, bounds)) = nth(at) else { continue };
            let stamp = &mut stamps[id as usize];
            all[id as usize] = bounds;
            changes[stamp.group()] = changes[stamp.group()].wrapping_add(1);
            *stamp = Stamp::new(stamp.group(), clock);
            clock += 1;
        }
        self.clock = clock;
        for (group, count) in self.groups.iter_mut().zip(changes).filter(|(_, count)| *count > 0) {
            group.changed_at = clock;
            group.tree.spend(count);
            group.grid.spend(count);
        }
    }

    #[inline(always)]
    fn note(&mut self, id: u32, group: usize, from: Option<&Aabb>, to: Option<&Aabb>) {
        self.stamps[id as usize] = Stamp::new(group, self.clock);
        self.clock += 1;
        self.groups[group].changed_at = self.clock;
        if self.groups[group].is_searched() {
            self.follow(id, group, from, to);
        }
    }

    /// Brings a group's tree and grid up to date with an id that comes, goes or moves.
    #[inline(never)]
    fn follow(&mut self, id: u32, group: usize, from: Option<&Aabb>, to: Option<&Aabb>) {
        let (group, level) = (&mut self.groups[group], self.vectors.0);
        if let Some(grid) = group.grid.spend(1) {
            grid.change(level, id, from, to);
            if grid.is_outgrown() {
                group.grid.discard();
            }
        }
        if let Some(tree) = group.tree.spend(1) {
            let mut editor = Editor { tree, bounds: &self.bounds, spots: &self.spots, level };
            match (from, to) {
                (None, _) => editor.insert(id),
                (_, None) => editor.remove(id),
                _ => editor.update(id),
            }
        }
    }

    #[inline(always)]
    pub fn bounds(&self, id: u32) -> &Aabb {
        &self.bounds[id as usize]
    }

    /// The selected ids, in an order that depends on the history.
    pub fn members(&self, select: LayerFilter) -> impl Iterator<Item = &[u32]> {
        self.selected(select).map(|group| &self.groups[group].ids[..])
    }

    /// The numbers of the selected groups that are not empty.
    #[inline(always)]
    pub(super) fn selected(&self, select: LayerFilter) -> impl Iterator<Item = usize> + use<> {
        let mut plain = ones(self.occupied[0] & select.layers);
        let mut solid =
            ones(self.occupied[1] & if select.solids { u64::MAX } else { select.layers });
        std::iter::from_fn(move || {
            solid.next().map(|layer| layer * 2 + 1).or_else(|| plain.next().map(|layer| layer * 2))
        })
    }

    /// Offers, a batch at a time, the ids of a group that may meet `region`, while `take` returns
    /// true. Returns whether it always did.
    pub(super) fn search(
        &self,
        group: &Group,
        region: &Aabb,
        take: &mut dyn FnMut(&[u32]) -> bool,
    ) -> bool {
        let (level, mut found) = (self.vectors.0, [0; 64]);
        let tree = match group.grid_for(1, level, &self.bounds) {
            Some(grid) => match grid.search(level, region, &mut found) {
                Some(ids) => return take(ids),
                None => group.tree_for(1, &self.bounds, &self.spots),
            },
            None => group.tree.get(),
        };
        match tree {
            Some(tree) => tree.search(level, region, take),
            None => take(&group.ids),
        }
    }

    /// Offers each selected id whose bounds meet `region`, once, while `visit` returns true.
    #[inline(always)]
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

    /// Offers each selected id whose bounds meet the swept AABB, once. The visitor returns its reach.
    ///
    /// It may offer others that lie near, but which those are does not depend on the history.
    #[inline]
    pub fn visit(
        &self,
        swept_aabb: &SweptAabb,
        select: LayerFilter,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        let SweptAabb { start, delta } = *swept_aabb;
        let region = SweptAabb { start, delta: delta * SLACK }.bounds();
        let size = start.size();
        // A short move covers most of its bounds, and has too little in them to be worth ordering.
        if delta.x.abs() + delta.y.abs() <= 2.0 * (size.x + size.y) {
            return self.visit_region(&region, select, |id| visit(id) >= 0.0);
        }
        let mut reach = 1.0;
        for group in self.selected(select) {
            let (group, before) = (&self.groups[group], reach);
            let mut offer = |id: u32| {
                let bounds = self.bounds(id);
                if bounds.meets(&region) && is_on_line(swept_aabb, bounds) {
                    reach = min(visit(id), 1.0);
                }
                reach
            };
            let finished = match group.tree_for(1, &self.bounds, &self.spots) {
                Some(tree) => tree.cast(self.vectors.0, swept_aabb, before, &mut offer) >= 0.0,
                None => group.ids.iter().all(|&id| offer(id) >= 0.0),
            };
            if !finished {
                return;
            }
        }
    }

    /// Offers each selected id whose bounds are no further than `within` from `point`, once.
    /// The visitor returns the distance beyond which it wants nothing.
    pub fn visit_nearest(
        &self,
        point: Vec2,
        select: LayerFilter,
        mut within: f64,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        for group in self.selected(select) {
            let (group, before) = (&self.groups[group], within);
            let mut offer = |id: u32| {
                let gap = self.bounds(id).nearest_point(point) - point;
                if gap.dot(gap) <= within * within * SLACK {
                    within = visit(id);
                }
                within
            };
            let finished = before > STOP
                && match group.tree_for(1, &self.bounds, &self.spots) {
                    Some(tree) => tree.approach(self.vectors.0, point, before, &mut offer) >= 0.0,
                    None => group.ids.iter().all(|&id| offer(id) >= 0.0),
                };
            if !finished {
                return;
            }
        }
    }
}

/// Whether the moving box would meet `target` if its move went on for ever both ways.
#[inline(always)]
fn is_on_line(&SweptAabb { start, delta }: &SweptAabb, target: &Aabb) -> bool {
    let (low, high) = (target.min - start.max, target.max - start.min);
    let across = Aabb::spanning(
        Vec2::new(low.x * delta.y, low.y * delta.x),
        Vec2::new(high.x * delta.y, high.y * delta.x),
    );
    let is_at_most = |a: f64, b: f64| a <= b + b.abs() * (SLACK - 1.0);
    is_at_most(across.min.x, across.max.y) & is_at_most(across.min.y, across.max.x)
}
