//! The bounds of a world's bodies, ready to be searched at any time.

use super::{Select, Tag};
use crate::math::{Bounds, Corridor, Vec2};

/// Bounds by id. Ids are dense slot numbers, and may be used again.
#[derive(Clone, Default)]
pub(crate) struct Index {
    bounds: Vec<Bounds>,
    tags: Vec<Option<Tag>>,
}

impl Index {
    pub fn insert(&mut self, id: u32, bounds: Bounds, tag: Tag) {
        let len = self.tags.len().max(id as usize + 1);
        self.bounds.resize(len, Bounds::EMPTY);
        self.tags.resize(len, None);
        self.bounds[id as usize] = bounds;
        self.tags[id as usize] = Some(tag);
    }

    pub fn remove(&mut self, id: u32) {
        self.tags[id as usize] = None;
    }

    #[inline]
    pub fn update(&mut self, id: u32, bounds: Bounds) {
        self.bounds[id as usize] = bounds;
    }

    #[inline]
    pub fn bounds(&self, id: u32) -> &Bounds {
        &self.bounds[id as usize]
    }

    fn selected(&self, select: Select) -> impl Iterator<Item = u32> {
        (0..self.tags.len() as u32)
            .filter(move |&id| self.tags[id as usize].is_some_and(|tag| select.matches(tag)))
    }

    /// Offers each selected id whose bounds meet the corridor, once. The visitor returns its reach.
    pub fn visit(&self, corridor: &Corridor, select: Select, mut visit: impl FnMut(u32) -> f64) {
        for id in self.selected(select) {
            if corridor.span_in(self.bounds(id)).is_some() && visit(id) < 0.0 {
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
        for id in self.selected(select) {
            if self.bounds(id).distance_to(&Bounds::at(point)) <= within {
                within = visit(id);
            }
        }
    }
}
