//! What has happened to watched bodies since the frame began.
//!
//! It is an undo log: each entry says how a body stood *before* a change, and the scene says how it
//! stands now. So noting a change is one push, and a frame without sweeps reads almost none of it.

use crate::handle::Handle;
use crate::math::{Aabb, Pose, Rotation, Vec2};
use crate::narrow::{Hit, SEARCH_MARGIN, distance};
use crate::shape::{Cell, Convex, Placed, Shape};
use crate::world::Layer;
use crate::world::scene::{Detail, Place, Scene};

/// How a body left the position of an [`Entry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum Step {
    Jumped,
    Swept,
    /// It became something else. What it was is the next of the journal's `formers`.
    Changed,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Entry {
    pub from: Vec2,
    pub slot: u32,
    pub step: Step,
}

/// What a slot held before a change.
#[derive(Clone, Debug)]
pub(in crate::world) struct Former {
    pub slot: u32,
    pub generation: u32,
    /// `None` if nothing could find it.
    pub guise: Option<Guise>,
}

/// What decides the pairs of an enabled body, but for its position.
#[derive(Clone, Debug)]
pub(in crate::world) struct Guise {
    pub layer: Layer,
    pub shape: Shape,
    pub angle: f64,
    pub rotation: Rotation,
    pub local: Aabb,
}

/// One body blocked, pushed or carried another.
#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Bump {
    /// The body that moved and the other, as [`Handle::to_bits`].
    pub bodies: (u64, u64),
    pub layers: (Layer, Layer),
    /// `None` for a push or a carry.
    pub touch: Option<Touch>,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Touch {
    /// The mover's entries before this one of the journal's came before the hit.
    pub entry: u32,
    pub normal: Vec2,
    pub point: Vec2,
    pub cell: Option<Cell>,
}

#[derive(Clone, Debug, Default)]
pub(in crate::world) struct Journal {
    /// One bit for each watched layer.
    pub layers: u64,
    /// Set by the first sweep that is noted, or the first watched frame's end. Until then the game
    /// is setting the scene, and it makes no difference whether it adds or watches first.
    pub has_begun: bool,
    pub has_sweeps: bool,
    pub entries: Vec<Entry>,
    pub formers: Vec<Former>,
    pub bumps: Vec<Bump>,
}

impl Journal {
    pub fn begin_frame(&mut self, is_watching: bool) {
        (self.has_begun, self.has_sweeps) = (is_watching, false);
        self.entries.clear();
        self.formers.clear();
        self.bumps.clear();
    }

    #[inline(always)]
    fn watches(&self, layer: Layer) -> bool {
        self.layers >> layer.0 & 1 != 0
    }

    #[inline(always)]
    fn traces(&self, place: &Place) -> bool {
        self.watches(place.layer) | place.keeps_path
    }

    /// Call before a teleport.
    #[inline(always)]
    pub fn note_jump(&mut self, slot: u32, place: &Place) {
        if self.has_begun && self.traces(place) {
            self.entries.push(Entry { from: place.position, slot, step: Step::Jumped });
        }
    }
}

impl Scene {
    #[inline(always)]
    fn is_traced(&self, slot: u32) -> bool {
        self.journal.traces(self.place(slot))
    }

    /// Call before a swept move through the corners of `path`, of which there is at least one.
    #[inline(always)]
    pub(in crate::world) fn note_sweep(&mut self, slot: u32, path: &[Vec2]) {
        if self.is_traced(slot) {
            let (mut from, journal) = (self.place(slot).position, &mut self.journal);
            (journal.has_begun, journal.has_sweeps) = (true, true);
            for &corner in path {
                journal.entries.push(Entry { from, slot, step: Step::Swept });
                from = corner;
            }
        }
    }

    /// Call before any change but of position. Gives whether an entry was made.
    #[inline]
    pub(in crate::world) fn note_change(&mut self, slot: u32) -> bool {
        self.is_traced(slot) && self.journal.has_begun && self.note_former(slot)
    }

    fn note_former(&mut self, slot: u32) -> bool {
        let (generation, journal) = (self.handle(slot).generation, &self.journal);
        // What a body is between two changes in a row lasts no time, and may be a large tile map.
        if journal.entries.last().is_some_and(|last| last.step == Step::Changed)
            && journal
                .formers
                .last()
                .is_some_and(|last| (last.slot, last.generation) == (slot, generation))
        {
            return false;
        }
        let (place, Detail { shape, angle, rotation, .. }) = (*self.place(slot), self.detail(slot));
        let guise = place.is_enabled.then(|| Guise {
            layer: place.layer,
            shape: shape.clone(),
            angle: *angle,
            rotation: *rotation,
            local: place.local,
        });
        self.journal.formers.push(Former { slot, generation, guise });
        self.journal.entries.push(Entry { from: place.position, slot, step: Step::Changed });
        true
    }

    /// Takes back the entry of a change that failed.
    pub(in crate::world) fn forget_change(&mut self) {
        self.journal.formers.pop();
        self.journal.entries.pop();
    }

    /// Has a body's path kept whatever its layer, or only if that is watched.
    pub(in crate::world) fn keep_path(&mut self, slot: u32, keeps_path: bool) {
        if !keeps_path {
            self.note_change(slot);
        }
        self.places[slot as usize].keeps_path = keeps_path;
    }

    /// Call before a swept move through the corners of `path` that met `hits`.
    #[inline(always)]
    pub(in crate::world) fn note_hits(&mut self, slot: u32, path: &[Vec2], hits: &[Hit<Handle>]) {
        if self.journal.watches(self.place(slot).layer) && !hits.is_empty() {
            self.note_watched_hits(slot, path, hits);
        }
    }

    fn note_watched_hits(&mut self, slot: u32, path: &[Vec2], hits: &[Hit<Handle>]) {
        let mut legs = 0;
        for hit in hits {
            if let Some(bump) = self.bump(slot, hit.body.slot) {
                legs = self.legs_before(slot, path, legs, hit.point);
                let entry = (self.journal.entries.len() + legs) as u32;
                let touch = Touch { entry, normal: hit.normal, point: hit.point, cell: hit.cell };
                self.journal.bumps.push(Bump { touch: Some(touch), ..bump });
                self.journal.has_begun = true;
            }
        }
    }

    /// Notes that a solid has pushed or carried an actor.
    #[inline]
    pub(in crate::world) fn note_carry(&mut self, actor: u32, solid: u32) {
        let bump = self.bump(actor, solid);
        self.journal.bumps.extend(bump);
    }

    #[inline]
    fn bump(&self, mover: u32, other: u32) -> Option<Bump> {
        let layers = (self.place(mover).layer, self.place(other).layer);
        let is_watched = self.journal.watches(layers.0) && self.journal.watches(layers.1);
        (is_watched && self.place(mover).is_enabled).then(|| {
            let bodies = (self.handle(mover).to_bits(), self.handle(other).to_bits());
            Bump { bodies, layers, touch: None }
        })
    }

    /// How many legs of `path`, and no fewer than `least`, a body makes before it touches `point`.
    fn legs_before(&self, slot: u32, path: &[Vec2], least: usize, point: Vec2) -> usize {
        let (body, point) = (self.placed(slot), Convex::point(point));
        let mut nearest = (f64::INFINITY, least);
        for legs in least..=path.len() {
            let position = legs.checked_sub(1).map_or(body.pose.position, |last| path[last]);
            let there = body.with_pose(Pose { position, ..body.pose });
            let gap = distance(&Placed::from_convex(&point), &there);
            if gap <= SEARCH_MARGIN {
                return legs;
            } else if gap < nearest.0 {
                nearest = (gap, legs);
            }
        }
        nearest.1
    }
}
