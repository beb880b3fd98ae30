//! What has happened to watched bodies since the frame began.
//!
//! It is an undo log: each entry says how a body stood *before* a change, and the store says how it
//! stands now. So noting a change is one push, and a frame without sweeps reads almost none of it.

use super::layers::Layer;
use super::records::{BodyState, Collider};
use crate::math::{Aabb, Motion, Rotation, Vec2};
use crate::shape::{Cell, Shape};

/// How a body left the position of a [`JournalEntry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Teleport,
    Sweep,
    /// Anything but its position changed. What it was is the next of the journal's `priors`.
    Edit,
    /// A swept rigid motion. It too has the next of the `priors`, which holds the motion.
    Turn,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct JournalEntry {
    pub from: Vec2,
    pub slot: u32,
    pub step: Change,
}

/// What a slot held before a change.
#[derive(Clone, Debug)]
pub(crate) struct PriorState {
    pub slot: u32,
    pub generation: u32,
    /// `None` if it was disabled or did not exist.
    pub collider: Option<ColliderState>,
    /// The swept turn that changed it, if that was one.
    pub turn: Option<TurnRecord>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TurnRecord {
    /// From the body's position to the point that it turned about.
    pub pivot: Vec2,
    pub motion: Motion,
    /// What it adds to the length of the path. A child has its parent's, so that the two keep time.
    pub length: f64,
}

/// What decides the pairs of an enabled body, but for its position.
#[derive(Clone, Debug)]
pub(crate) struct ColliderState {
    pub layer: Layer,
    pub shape: Shape,
    pub angle: f64,
    pub rotation: Rotation,
    pub local: Aabb,
}

/// One body blocked, pushed or carried another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactRecord {
    /// The body that moved and the other, as [`Handle::to_bits`](crate::Handle::to_bits).
    pub bodies: (u64, u64),
    pub layers: (Layer, Layer),
    /// `None` for a push or a carry.
    pub hit: Option<HitRecord>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct HitRecord {
    /// An index in the journal. The mover's entries below it came before the hit.
    pub entry: u32,
    pub normal: Vec2,
    pub point: Vec2,
    pub cell: Option<Cell>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Journal {
    /// One bit for each watched layer.
    pub layers: u64,
    /// Set by the first sweep that is noted, or the first watched frame's end. Until then the game
    /// is setting up, and it makes no difference whether it adds or watches first.
    pub has_begun: bool,
    pub has_sweeps: bool,
    pub entries: Vec<JournalEntry>,
    pub priors: Vec<PriorState>,
    pub contacts: Vec<ContactRecord>,
}

impl Journal {
    pub fn begin_frame(&mut self, is_watching: bool) {
        (self.has_begun, self.has_sweeps) = (is_watching, false);
        self.entries.clear();
        self.priors.clear();
        self.contacts.clear();
    }

    #[inline]
    pub fn watches(&self, layer: Layer) -> bool {
        self.layers >> layer.0 & 1 != 0
    }

    #[inline]
    pub fn traces(&self, state: &BodyState) -> bool {
        self.watches(state.layer) | state.keeps_path
    }

    /// Call before a teleport.
    #[inline]
    pub fn note_teleport(&mut self, slot: u32, state: &BodyState) {
        if self.has_begun && self.traces(state) {
            self.entries.push(JournalEntry { from: state.position, slot, step: Change::Teleport });
        }
    }

    /// Call before a swept move through the corners of `path`, of which there is at least one.
    #[inline]
    pub fn note_sweep(&mut self, slot: u32, state: &BodyState, path: &[Vec2]) {
        if self.traces(state) {
            let mut from = state.position;
            (self.has_begun, self.has_sweeps) = (true, true);
            for &corner in path {
                self.entries.push(JournalEntry { from, slot, step: Change::Sweep });
                from = corner;
            }
        }
    }

    /// Call before any change but of position. Gives whether an entry was made.
    #[inline]
    pub fn note_edit(&mut self, body: (u32, u32), state: &BodyState, collider: &Collider) -> bool {
        self.traces(state) && self.has_begun && self.note_prior(body, state, collider)
    }

    fn note_prior(
        &mut self,
        (slot, generation): (u32, u32),
        state: &BodyState,
        collider: &Collider,
    ) -> bool {
        // The state between two edits in a row lasts no time, and may hold a large tile map.
        if self.entries.last().is_some_and(|last| last.step == Change::Edit)
            && self
                .priors
                .last()
                .is_some_and(|last| (last.slot, last.generation) == (slot, generation))
        {
            return false;
        }
        self.push_prior((slot, generation), state, collider, None);
        true
    }

    /// Call before a swept turn.
    #[inline]
    pub fn note_turn(
        &mut self,
        body: (u32, u32),
        state: &BodyState,
        collider: &Collider,
        turn: TurnRecord,
    ) {
        if self.traces(state) {
            (self.has_begun, self.has_sweeps) = (true, true);
            self.push_prior(body, state, collider, Some(turn));
        }
    }

    fn push_prior(
        &mut self,
        (slot, generation): (u32, u32),
        state: &BodyState,
        collider: &Collider,
        turn: Option<TurnRecord>,
    ) {
        let collider = state.is_enabled.then(|| ColliderState {
            layer: state.layer,
            shape: collider.shape.clone(),
            angle: collider.angle,
            rotation: collider.rotation,
            local: state.local,
        });
        self.priors.push(PriorState { slot, generation, collider, turn });
        let step = if turn.is_some() { Change::Turn } else { Change::Edit };
        self.entries.push(JournalEntry { from: state.position, slot, step });
    }

    /// Turns the frame's sweeps so far into teleports.
    pub fn forget_sweeps(&mut self) {
        self.has_sweeps = false;
        self.priors.iter_mut().for_each(|prior| prior.turn = None);
        for entry in &mut self.entries {
            entry.step = match entry.step {
                Change::Teleport | Change::Sweep => Change::Teleport,
                Change::Edit | Change::Turn => Change::Edit,
            };
        }
    }

    /// Takes back the entry of an edit that failed.
    pub fn forget_edit(&mut self) {
        self.priors.pop();
        self.entries.pop();
    }
}
