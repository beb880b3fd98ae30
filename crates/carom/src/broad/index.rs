//! The bounds of a world's bodies, ready to be searched at any time.

use super::group::Group;
use super::simd::{Vectors, ones};
use super::tree::{Editor, SpotCell, Tree};
use super::{Select, Tag};
use crate::math::{Bounds, Corridor, STOP, Vec2, min};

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

/// Bounds by id. Ids are dense slot numbers below [`Index::MAX_IDS`], and may be used again.
#[derive(Clone, Default)]
pub(crate) struct Index {
    pub(super) bounds: Vec<Bounds>,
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
    pub(super) vectors: Vectors,
}

fn group_of(tag: Tag) -> usize {
    usize::from(tag.layer) * 2 + usize::from(tag.solid)
}

#[inline(always)]
pub(super) fn tag_of(group: usize) -> Tag {
    Tag { layer: (group / 2) as u8, solid: group % 2 == 1 }
}

impl Index {
    pub const MAX_IDS: usize = 1 << 29;

    pub fn insert(&mut self, id: u32, bounds: Bounds, tag: Tag) {
        let (at, group) = (id as usize, group_of(tag));
        if self.bounds.len() <= at {
            self.bounds.resize(at + 1, Bounds::EMPTY);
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
        if let Some(mut editor) = self.change(id, group) {
            editor.insert(id);
        }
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
        if let Some(mut editor) = self.change(id, group) {
            editor.remove(id);
        }
    }

    /// Must also be called when a body changes within the same bounds, or its pairs go stale.
    #[inline(always)]
    pub fn update(&mut self, id: u32, bounds: Bounds) {
        self.bounds[id as usize] = bounds;
        if let Some(mut editor) = self.change(id, self.stamps[id as usize].group()) {
            editor.update(id);
        }
    }

    #[inline(always)]
    fn change(&mut self, id: u32, group: usize) -> Option<Editor<'_>> {
        self.stamps[id as usize] = Stamp::new(group, self.clock);
        self.clock += 1;
        let tree = self.groups[group].change(self.clock)?;
        Some(Editor { tree, bounds: &self.bounds, spots: &self.spots, level: self.vectors.0 })
    }

    #[inline(always)]
    pub fn bounds(&self, id: u32) -> &Bounds {
        &self.bounds[id as usize]
    }

    /// The selected ids, in an order that depends on the history.
    pub fn members(&self, select: Select) -> impl Iterator<Item = &[u32]> {
        self.selected(select).map(|group| &self.groups[group].ids[..])
    }

    /// The numbers of the selected groups that are not empty.
    #[inline(always)]
    pub(super) fn selected(&self, select: Select) -> impl Iterator<Item = usize> + use<> {
        let mut plain = ones(self.occupied[0] & select.layers);
        let mut solid =
            ones(self.occupied[1] & if select.solids { u64::MAX } else { select.layers });
        std::iter::from_fn(move || {
            solid.next().map(|layer| layer * 2 + 1).or_else(|| plain.next().map(|layer| layer * 2))
        })
    }

    #[inline(always)]
    fn tree_of<'a>(&self, group: &'a Group) -> Option<&'a Tree> {
        if group.is_tiny() { None } else { group.tree_for(1, &self.bounds, &self.spots) }
    }

    /// Offers each selected id whose bounds meet the corridor, once. The visitor returns its reach.
    ///
    /// It may offer others that lie near, but which those are does not depend on the history.
    #[inline]
    pub fn visit(&self, corridor: &Corridor, select: Select, mut visit: impl FnMut(u32) -> f64) {
        let Corridor { start, delta } = *corridor;
        let region = Corridor { start, delta: delta * SLACK }.bounds();
        let size = start.size();
        // A short move covers most of its bounds, and has too little in them to be worth ordering.
        let is_short = delta.x.abs() + delta.y.abs() <= 2.0 * (size.x + size.y);
        let mut reach = 1.0;
        for group in self.selected(select) {
            let group = &self.groups[group];
            let finished = match self.tree_of(group) {
                tree if is_short => {
                    let mut take = |ids: &[u32]| {
                        ids.iter().all(|&id| !self.bounds(id).meets(&region) || visit(id) >= 0.0)
                    };
                    match tree {
                        Some(tree) => tree.search(self.vectors.0, &region, &mut take),
                        None => take(&group.ids),
                    }
                }
                tree => {
                    let before = reach;
                    let mut offer = |id: u32| {
                        let bounds = self.bounds(id);
                        if bounds.meets(&region) && is_on_line(corridor, bounds) {
                            reach = min(visit(id), 1.0);
                        }
                        reach
                    };
                    match tree {
                        Some(tree) => {
                            tree.cast(self.vectors.0, corridor, before, &mut offer) >= 0.0
                        }
                        None => group.ids.iter().all(|&id| offer(id) >= 0.0),
                    }
                }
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
        select: Select,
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
                && match self.tree_of(group) {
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
fn is_on_line(&Corridor { start, delta }: &Corridor, target: &Bounds) -> bool {
    let (low, high) = (target.min - start.max, target.max - start.min);
    let across = Bounds::spanning(
        Vec2::new(low.x * delta.y, low.y * delta.x),
        Vec2::new(high.x * delta.y, high.y * delta.x),
    );
    let is_at_most = |a: f64, b: f64| a <= b + b.abs() * (SLACK - 1.0);
    is_at_most(across.min.x, across.max.y) & is_at_most(across.min.y, across.max.x)
}
