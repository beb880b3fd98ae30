//! Records which body blocked, pushed or carried which, in the journal.

use super::bodies::Store;
use super::journal::{ContactRecord, HitRecord};
use crate::handle::Handle;
use crate::math::{Pose, Vec2};
use crate::narrow::{Hit, SEARCH_MARGIN, distance};
use crate::shape::{Convex, Placed};

impl Store {
    /// Call before a swept move through the corners of `path` that met `hits`.
    #[inline]
    pub fn note_hits(&mut self, slot: u32, path: &[Vec2], hits: &[Hit<Handle>]) {
        if self.journal.watches(self.state(slot).layer) && !hits.is_empty() {
            self.note_watched_hits(slot, path, hits);
        }
    }

    fn note_watched_hits(&mut self, slot: u32, path: &[Vec2], hits: &[Hit<Handle>]) {
        let mut segments = 0;
        for hit in hits {
            if let Some(contact) = self.contact(slot, hit.body.slot) {
                segments = self.segments_before(slot, path, segments, hit.point);
                let entry = (self.journal.entries.len() + segments) as u32;
                let record =
                    HitRecord { entry, normal: hit.normal, point: hit.point, cell: hit.cell };
                self.journal.contacts.push(ContactRecord { hit: Some(record), ..contact });
                self.journal.has_begun = true;
            }
        }
    }

    /// Notes that a body has pushed or carried an actor.
    #[inline]
    pub fn note_carry(&mut self, actor: u32, solid: u32) {
        let contact = self.contact(actor, solid);
        self.journal.contacts.extend(contact);
    }

    #[inline]
    fn contact(&self, mover: u32, other: u32) -> Option<ContactRecord> {
        let layers = (self.state(mover).layer, self.state(other).layer);
        let is_watched = self.journal.watches(layers.0) && self.journal.watches(layers.1);
        (is_watched && self.state(mover).is_enabled).then(|| {
            let bodies = (self.handle(mover).to_bits(), self.handle(other).to_bits());
            ContactRecord { bodies, layers, hit: None }
        })
    }

    /// How many segments of `path`, and no fewer than `least`, a body makes before it touches `point`.
    fn segments_before(&self, slot: u32, path: &[Vec2], least: usize, point: Vec2) -> usize {
        let (body, point) = (self.placed(slot), Convex::point(point));
        let mut nearest = (f64::INFINITY, least);
        for segments in least..=path.len() {
            let position = segments.checked_sub(1).map_or(body.pose.position, |last| path[last]);
            let there = body.with_pose(Pose { position, ..body.pose });
            let gap = distance(&Placed::from_convex(&point), &there);
            if gap <= SEARCH_MARGIN {
                return segments;
            } else if gap < nearest.0 {
                nearest = (gap, segments);
            }
        }
        nearest.1
    }
}
