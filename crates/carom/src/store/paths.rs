//! Each body's path through the frame, as a piecewise linear function of time, for continuous
//! collision detection. It is read from the journal, and timed evenly by length.

use std::ops::Range;

use super::bodies::Store;
use super::journal::Change;
use super::layers::Layer;
use crate::handle::Handle;
use crate::math::{Aabb, Motion, Pose, Trajectory, Vec2};
use crate::shape::Placed;

const NONE: u32 = u32::MAX;

/// A straight move or a swept turn. It begins when the one before it ends, perhaps somewhere else.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PathSegment {
    pub from: Vec2,
    pub to: Vec2,
    /// The fraction of the frame at which it ends. The last segment's is 1.
    pub until: f64,
    /// `None` while the body is disabled or does not exist.
    pub layer: Option<Layer>,
    /// Whether it is a swept turn, whose prior gives its motion and the angle at its start.
    pub is_turn: bool,
    /// The journal's prior that gives the body's shape, or `NONE` for the shape that it has now.
    pub(super) prior: u32,
    /// The journal's entry for it, if it is a sweep.
    pub(super) entry: u32,
}

impl PathSegment {
    /// A whole frame at one place, in the shape that the body has now.
    #[inline]
    pub fn still(at: Vec2, layer: Option<Layer>) -> Self {
        Self { from: at, to: at, until: 1.0, layer, is_turn: false, prior: NONE, entry: NONE }
    }

    /// The body of `slot` as it was on this segment, at `position`.
    #[inline]
    pub fn placed<'s>(&self, store: &'s Store, slot: u32, position: Vec2) -> Placed<'s> {
        let prior = store.journal.priors.get(self.prior as usize);
        match prior.and_then(|prior| prior.collider.as_ref()) {
            Some(collider) => {
                Placed::new(&collider.shape, Pose { position, rotation: collider.rotation })
            }
            None => {
                let now = store.placed(slot);
                now.with_pose(Pose { position, ..now.pose })
            }
        }
    }

    /// The angle of the body of `slot` at the start of this segment.
    pub fn angle(&self, store: &Store, slot: u32) -> f64 {
        let prior = store.journal.priors.get(self.prior as usize);
        let collider = prior.and_then(|prior| prior.collider.as_ref());
        collider.map_or(store.collider(slot).angle, |collider| collider.angle)
    }

    /// If this is a turn, or was cut from one, the position at which that began and its trajectory.
    pub fn trajectory(&self, store: &Store) -> Option<(Vec2, Trajectory)> {
        let turn = store.journal.priors.get(self.prior as usize)?.turn.filter(|_| self.is_turn)?;
        let from = store.journal.entries[self.entry as usize].from;
        Some((from, Trajectory { pivot: from + turn.pivot, motion: turn.motion }))
    }

    /// Bounds that hold the body of `slot` if they go straight from this segment's start to its end.
    #[inline]
    pub fn start_bounds(&self, store: &Store, slot: u32) -> Aabb {
        let bounds = self.bounds_at_start(store, slot);
        if self.is_turn { self.widen_for_turn(store, bounds) } else { bounds }
    }

    #[cold]
    fn widen_for_turn(&self, store: &Store, bounds: Aabb) -> Aabb {
        self.trajectory(store).map_or(bounds, |(_, Trajectory { pivot, motion })| {
            let motion = Motion::new(motion.shift - (self.to - self.from), motion.turn);
            Trajectory { pivot, motion }.swept_bounds(&bounds)
        })
    }

    #[inline]
    fn bounds_at_start(&self, store: &Store, slot: u32) -> Aabb {
        let prior = store.journal.priors.get(self.prior as usize);
        let collider = prior.and_then(|prior| prior.collider.as_ref());
        collider.map_or(&store.state(slot).local, |collider| &collider.local).translated(self.from)
    }

    #[inline]
    fn length(&self, store: &Store) -> f64 {
        let turn = self.is_turn.then(|| store.journal.priors[self.prior as usize].turn).flatten();
        turn.map_or_else(|| (self.to - self.from).length(), |turn| turn.length)
    }

    #[inline]
    pub fn has_present_shape(&self) -> bool {
        self.prior == NONE
    }
}

/// One body's path. A slot that was reused during the frame has one for each body that it held.
#[derive(Clone, Debug)]
pub(crate) struct BodyPath {
    pub body: Handle,
    /// Without a sweep it has one segment, which stays where the frame found it.
    pub is_swept: bool,
    segments: Range<u32>,
}

/// What the journal says of a slot, without tracing its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathKind {
    /// It has no entry.
    Still,
    /// Its only entry is a sweep, from [`Paths::start`] to where it is now.
    Straight,
    Other,
}

/// The paths of a frame. Most are one straight sweep, which the journal already describes, so a
/// slot is traced into segments only when it is more than that or [`Paths::trace`] asks for it.
#[derive(Default)]
pub(crate) struct Paths {
    /// The slots that have an entry.
    changed: Vec<u32>,
    /// By slot.
    kinds: Vec<PathKind>,
    traced: Vec<u32>,
    /// By slot, its lives from the earliest. Empty until it is traced.
    lives_of: Vec<Range<u32>>,
    lives: Vec<BodyPath>,
    segments: Vec<PathSegment>,
    /// One bit for each layer that a swept body was on.
    pub swept_layers: u64,
    /// By slot, its last entry, and by entry, the one before it and its prior.
    last_entry: Vec<u32>,
    links: Vec<(u32, u32)>,
}

impl Paths {
    /// Reads the journal. If it has no sweeps, no path matters, and every slot counts as still.
    pub fn read(&mut self, store: &Store) {
        self.traced.drain(..).for_each(|slot| self.lives_of[slot as usize] = 0..0);
        for slot in self.changed.drain(..) {
            (self.kinds[slot as usize], self.last_entry[slot as usize]) = (PathKind::Still, NONE);
        }
        self.kinds.resize(store.states.len(), PathKind::Still);
        self.lives_of.resize(store.states.len(), 0..0);
        self.last_entry.resize(store.states.len(), NONE);
        self.lives.clear();
        self.segments.clear();
        self.links.clear();
        self.swept_layers = 0;
        if !store.journal.has_sweeps {
            return;
        }
        let (mut priors, mut swept_layers) = (0, 0);
        let (kinds, last_entry) = (&mut self.kinds[..], &mut self.last_entry[..]);
        self.links.extend(store.journal.entries.iter().enumerate().map(|(index, entry)| {
            let (slot, state) = (entry.slot as usize, store.state(entry.slot));
            let before = std::mem::replace(&mut last_entry[slot], index as u32);
            let is_sweep = entry.step == Change::Sweep;
            let is_straight = (before == NONE) & is_sweep & !state.keeps_path;
            kinds[slot] = if is_straight { PathKind::Straight } else { PathKind::Other };
            swept_layers |= u64::from(is_sweep) << state.layer.0;
            if before == NONE {
                self.changed.push(entry.slot);
            }
            let link = (before, priors);
            priors += u32::from(matches!(entry.step, Change::Edit | Change::Turn));
            link
        }));
        self.swept_layers = swept_layers;
        for index in 0..self.changed.len() {
            if self.kind(self.changed[index]) == PathKind::Other {
                self.trace(store, self.changed[index]);
            }
        }
    }

    /// The slots that are not [`PathKind::Still`].
    pub fn changed(&self) -> &[u32] {
        &self.changed
    }

    #[inline]
    pub fn kind(&self, slot: u32) -> PathKind {
        self.kinds[slot as usize]
    }

    /// Where a still or straight path begins.
    #[inline]
    pub fn start(&self, store: &Store, slot: u32) -> Vec2 {
        let entry = store.journal.entries.get(self.last_entry[slot as usize] as usize);
        entry.map_or(store.state(slot).position, |entry| entry.from)
    }

    /// What tracing would give for a still or straight path, or `None` for any other.
    #[inline]
    pub fn lone_segment(&self, store: &Store, slot: u32) -> Option<(BodyPath, PathSegment)> {
        (self.kind(slot) != PathKind::Other).then(|| {
            let (state, from) = (store.state(slot), self.start(store, slot));
            let end = PathSegment::still(state.position, state.is_enabled.then_some(state.layer));
            let path =
                BodyPath { body: store.handle(slot), is_swept: from != end.to, segments: 0..0 };
            (path, PathSegment { from, ..end })
        })
    }

    /// Gives a slot its [`lives`](Self::lives), unless it has them.
    #[inline]
    pub fn trace(&mut self, store: &Store, slot: u32) {
        if self.lives_of[slot as usize].is_empty() {
            self.traced.push(slot);
            self.trace_entries(store, slot);
        }
    }

    /// The bodies that a traced slot has held. The last is the one in the store, which may be dead.
    #[inline]
    pub fn lives(&self, slot: u32) -> &[BodyPath] {
        let Range { start, end } = self.lives_of[slot as usize];
        &self.lives[start as usize..end as usize]
    }

    #[inline]
    pub fn segments(&self, life: &BodyPath) -> &[PathSegment] {
        &self.segments[life.segments.start as usize..life.segments.end as usize]
    }

    pub fn life(&self, body: Handle) -> Option<&BodyPath> {
        let lives = self.lives(body.slot);
        let age = |body: Handle| body.generation.wrapping_sub(lives[0].body.generation);
        lives
            .get(lives.partition_point(|life| age(life.body) < age(body)))
            .filter(|it| it.body == body)
    }

    /// The fraction by which a body had made its sweeps that come before `entry` in the journal.
    pub fn fraction_before(&self, body: Handle, entry: u32) -> f64 {
        let Some(life) = self.life(body).filter(|life| life.is_swept) else { return 1.0 };
        let made = self.segments(life).partition_point(|segment| segment.entry < entry);
        made.checked_sub(1).map_or(0.0, |last| self.segments(life)[last].until)
    }

    /// Walks a slot's entries back from the present.
    #[inline]
    fn trace_entries(&mut self, store: &Store, slot: u32) {
        let (journal, current) = (&store.journal, store.state(slot));
        let (first_life, mut first_segment) = (self.lives.len(), self.segments.len());
        let mut state =
            PathSegment::still(current.position, current.is_enabled.then_some(current.layer));
        let (mut body, mut layers) = (store.handle(slot), 1 << current.layer.0);
        let mut index = self.last_entry[slot as usize];
        while let Some(entry) = journal.entries.get(index as usize) {
            let (before, prior) = self.links[index as usize];
            match entry.step {
                Change::Sweep if entry.from != state.from => {
                    self.segments.push(PathSegment {
                        from: entry.from,
                        to: state.from,
                        entry: index,
                        ..state
                    });
                }
                Change::Sweep | Change::Teleport => {}
                Change::Edit | Change::Turn => {
                    let was = &journal.priors[prior as usize];
                    if was.generation != body.generation {
                        self.finish_path(store, body, first_segment, state, layers);
                        (body.generation, first_segment, layers) =
                            (was.generation, self.segments.len(), 0);
                    }
                    (state.layer, state.prior) =
                        (was.collider.as_ref().map(|was| was.layer), prior);
                    layers |= state.layer.map_or(0, |layer| 1 << layer.0);
                    if entry.step == Change::Turn {
                        let (from, to) = (entry.from, state.from);
                        self.segments.push(PathSegment {
                            from,
                            to,
                            is_turn: true,
                            entry: index,
                            ..state
                        });
                    }
                }
            }
            (state.from, index) = (entry.from, before);
        }
        self.finish_path(store, body, first_segment, state, layers);
        self.lives[first_life..].reverse();
        self.lives_of[slot as usize] = first_life as u32..self.lives.len() as u32;
    }

    /// Puts the segments from `first_segment` on in order, and gives each its share of the frame.
    #[inline(always)]
    fn finish_path(
        &mut self,
        store: &Store,
        body: Handle,
        first_segment: usize,
        start: PathSegment,
        layers: u64,
    ) {
        let is_swept = self.segments.len() > first_segment;
        if is_swept {
            self.swept_layers |= layers;
        } else {
            self.segments.push(PathSegment { to: start.from, ..start });
        }
        if let segments @ [_, _, ..] = &mut self.segments[first_segment..] {
            segments.reverse();
            let mut length = 0.0;
            for segment in segments.iter_mut() {
                // The square of a tiny move rounds to zero, and the total must not.
                length += segment.length(store) + f64::MIN_POSITIVE;
                segment.until = length;
            }
            segments.iter_mut().for_each(|segment| segment.until /= length);
        }
        self.lives.push(BodyPath {
            body,
            is_swept,
            segments: first_segment as u32..self.segments.len() as u32,
        });
    }
}
