//! The way that each body went during a frame, read from the journal and spread over the frame.

use std::ops::Range;

use super::journal::Step;
use crate::handle::Handle;
use crate::math::{Aabb, Pose, Vec2, min};
use crate::shape::Placed;
use crate::world::Layer;
use crate::world::scene::Scene;

const NONE: u32 = u32::MAX;

/// A straight part of a path. It begins when the one before it ends, perhaps somewhere else.
#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Leg {
    pub from: Vec2,
    pub to: Vec2,
    /// The fraction of the frame at which it ends. The last leg's is 1.
    pub until: f64,
    /// `None` while nothing can find the body.
    pub layer: Option<Layer>,
    /// The journal's former that gives the body's shape, or `NONE` for the shape that it has now.
    former: u32,
    /// The journal's entry for it, if it is a sweep.
    entry: u32,
}

impl Leg {
    /// A whole frame at one place, in the shape that the body has now.
    #[inline(always)]
    pub fn still(at: Vec2, layer: Option<Layer>) -> Self {
        Self { from: at, to: at, until: 1.0, layer, former: NONE, entry: NONE }
    }

    /// The body of `slot` as it was on this leg, at `position`.
    #[inline(always)]
    pub fn placed<'s>(&self, scene: &'s Scene, slot: u32, position: Vec2) -> Placed<'s> {
        let former = scene.journal.formers.get(self.former as usize);
        match former.and_then(|former| former.guise.as_ref()) {
            Some(guise) => Placed::new(&guise.shape, Pose { position, rotation: guise.rotation }),
            None => {
                let now = scene.placed(slot);
                now.with_pose(Pose { position, ..now.pose })
            }
        }
    }

    /// The bounds of the body of `slot` at the start of this leg.
    #[inline(always)]
    pub fn start_bounds(&self, scene: &Scene, slot: u32) -> Aabb {
        let former = scene.journal.formers.get(self.former as usize);
        let guise = former.and_then(|former| former.guise.as_ref());
        guise.map_or(&scene.place(slot).local, |guise| &guise.local).translated(self.from)
    }

    #[inline(always)]
    pub fn has_present_shape(&self) -> bool {
        self.former == NONE
    }
}

/// One body's part in a frame. A slot that was used again has had several.
#[derive(Clone, Debug)]
pub(in crate::world) struct Life {
    pub body: Handle,
    /// Without a sweep it has one leg, which stays where the frame found it.
    pub is_swept: bool,
    legs: Range<u32>,
}

/// The paths of the bodies that are *listed*: those in the journal, and any that are asked for.
#[derive(Default)]
pub(in crate::world) struct Paths {
    listed: Vec<u32>,
    /// By slot, its lives from the earliest.
    lives_of: Vec<Range<u32>>,
    lives: Vec<Life>,
    legs: Vec<Leg>,
    /// One bit for each layer that a swept body was on.
    pub swept_layers: u64,
    /// By slot, its last entry, and by entry, the one before it and its former.
    last_entry: Vec<u32>,
    links: Vec<(u32, u32)>,
}

impl Paths {
    /// Reads the journal. If it has no sweeps, no path matters, and none is listed.
    pub fn read(&mut self, scene: &Scene) {
        for slot in self.listed.drain(..) {
            (self.lives_of[slot as usize], self.last_entry[slot as usize]) = (0..0, NONE);
        }
        self.lives_of.resize(scene.places.len(), 0..0);
        self.last_entry.resize(scene.places.len(), NONE);
        self.lives.clear();
        self.legs.clear();
        self.links.clear();
        self.swept_layers = 0;
        if !scene.journal.has_sweeps {
            return;
        }
        let mut formers = 0;
        for (index, entry) in (0..).zip(&scene.journal.entries) {
            let before = std::mem::replace(&mut self.last_entry[entry.slot as usize], index);
            if before == NONE {
                self.listed.push(entry.slot);
            }
            self.links.push((before, formers));
            formers += u32::from(entry.step == Step::Changed);
        }
        for index in 0..self.listed.len() {
            self.trace(scene, self.listed[index]);
        }
    }

    /// Lists a body that may not have changed, so that it has a path.
    #[inline]
    pub fn include(&mut self, scene: &Scene, slot: u32) {
        if !self.is_listed(slot) {
            self.listed.push(slot);
            self.trace(scene, slot);
        }
    }

    #[inline(always)]
    pub fn is_listed(&self, slot: u32) -> bool {
        !self.lives_of[slot as usize].is_empty()
    }

    pub fn listed(&self) -> &[u32] {
        &self.listed
    }

    /// The bodies that a listed slot has held. The last is the one in the scene, which may be dead.
    #[inline(always)]
    pub fn lives(&self, slot: u32) -> &[Life] {
        let Range { start, end } = self.lives_of[slot as usize];
        &self.lives[start as usize..end as usize]
    }

    #[inline(always)]
    pub fn legs(&self, life: &Life) -> &[Leg] {
        &self.legs[life.legs.start as usize..life.legs.end as usize]
    }

    pub fn life(&self, body: Handle) -> Option<&Life> {
        let lives = self.lives(body.slot);
        let age = |body: Handle| body.generation.wrapping_sub(lives[0].body.generation);
        lives
            .get(lives.partition_point(|life| age(life.body) < age(body)))
            .filter(|it| it.body == body)
    }

    /// The fraction by which a body had made its sweeps that come before `entry` in the journal.
    pub fn fraction_before(&self, body: Handle, entry: u32) -> f64 {
        let Some(life) = self.life(body).filter(|life| life.is_swept) else { return 1.0 };
        let made = self.legs(life).partition_point(|leg| leg.entry < entry);
        made.checked_sub(1).map_or(0.0, |last| self.legs(life)[last].until)
    }

    /// Walks a slot's entries back from the present.
    #[inline]
    fn trace(&mut self, scene: &Scene, slot: u32) {
        let (journal, place) = (&scene.journal, scene.place(slot));
        let (first_life, mut first_leg) = (self.lives.len(), self.legs.len());
        let mut state = Leg::still(place.position, place.is_enabled.then_some(place.layer));
        let (mut body, mut layers) = (scene.handle(slot), 1 << place.layer.0);
        let mut index = self.last_entry[slot as usize];
        while let Some(entry) = journal.entries.get(index as usize) {
            let (before, former) = self.links[index as usize];
            match entry.step {
                Step::Swept if entry.from != state.from => {
                    self.legs.push(Leg { from: entry.from, to: state.from, entry: index, ..state });
                }
                Step::Swept | Step::Jumped => {}
                Step::Changed => {
                    let was = &journal.formers[former as usize];
                    if was.generation != body.generation {
                        self.finish_life(body, first_leg, state, layers);
                        (body.generation, first_leg, layers) = (was.generation, self.legs.len(), 0);
                    }
                    (state.layer, state.former) = (was.guise.as_ref().map(|was| was.layer), former);
                    layers |= state.layer.map_or(0, |layer| 1 << layer.0);
                }
            }
            (state.from, index) = (entry.from, before);
        }
        self.finish_life(body, first_leg, state, layers);
        self.lives[first_life..].reverse();
        self.lives_of[slot as usize] = first_life as u32..self.lives.len() as u32;
    }

    /// Puts the legs from `first_leg` on in order, and gives each its share of the frame.
    #[inline(always)]
    fn finish_life(&mut self, body: Handle, first_leg: usize, start: Leg, layers: u64) {
        let is_swept = self.legs.len() > first_leg;
        if is_swept {
            self.swept_layers |= layers;
        } else {
            self.legs.push(Leg { to: start.from, ..start });
        }
        if let legs @ [_, _, ..] = &mut self.legs[first_leg..] {
            legs.reverse();
            let mut length = 0.0;
            for leg in legs.iter_mut() {
                // The square of a tiny move rounds to zero, and the total must not.
                length += (leg.to - leg.from).length() + f64::MIN_POSITIVE;
                leg.until = length;
            }
            legs.iter_mut().for_each(|leg| leg.until /= length);
        }
        self.lives.push(Life { body, is_swept, legs: first_leg as u32..self.legs.len() as u32 });
    }
}

/// A part of the frame during which two bodies both go straight.
#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Stretch {
    pub start: f64,
    pub end: f64,
    /// The two bodies' legs, cut down to this stretch.
    pub a: Leg,
    pub b: Leg,
}

impl Stretch {
    /// The move of `a` as `b` sees it.
    #[inline(always)]
    pub fn relative_delta(&self) -> Vec2 {
        (self.a.to - self.a.from) - (self.b.to - self.b.from)
    }

    /// The fraction of the frame at `share` of this stretch.
    #[inline(always)]
    pub fn fraction(&self, share: f64) -> f64 {
        min(self.start + (self.end - self.start) * share, self.end)
    }
}

/// Visits the stretches of two paths, in order.
#[inline(always)]
pub(in crate::world) fn visit_stretches(a: &[Leg], b: &[Leg], mut visit: impl FnMut(&Stretch)) {
    if let ([a], [b]) = (a, b) {
        return visit(&Stretch { start: 0.0, end: 1.0, a: *a, b: *b });
    }
    let cut = |legs: &[Leg], index: usize, start: f64, end: f64| {
        let (leg, since) = (legs[index], index.checked_sub(1).map_or(0.0, |last| legs[last].until));
        let at =
            |time: f64| leg.from + (leg.to - leg.from) * ((time - since) / (leg.until - since));
        Leg { from: at(start), to: if end == leg.until { leg.to } else { at(end) }, ..leg }
    };
    let (mut on_a, mut on_b, mut start) = (0, 0, 0.0);
    while let (Some(leg_a), Some(leg_b)) = (a.get(on_a), b.get(on_b)) {
        let end = min(leg_a.until, leg_b.until);
        if end > start {
            visit(&Stretch {
                start,
                end,
                a: cut(a, on_a, start, end),
                b: cut(b, on_b, start, end),
            });
        }
        on_a += usize::from(leg_a.until == end);
        on_b += usize::from(leg_b.until == end);
        start = end;
    }
}
