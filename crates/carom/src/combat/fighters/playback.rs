//! A fighter's place in its box set.

use crate::combat::{Animation, BoxSet, Frame};

/// A frame gives way at the start of a tick, not at the end of the last one, so that the boxes a
/// game draws after `end_frame` are those that were judged.
#[derive(Clone, Debug)]
pub(crate) struct Playback {
    pub set: BoxSet,
    pub state: u32,
    pub frame: u32,
    /// How many ticks this frame has had.
    pub elapsed: u32,
}

impl Playback {
    pub fn new(set: BoxSet, state: usize) -> Self {
        Self { set, state: state as u32, frame: 0, elapsed: 0 }
    }

    pub fn animation(&self) -> &Animation {
        &self.set.states()[self.state as usize]
    }

    pub fn current(&self) -> &Frame {
        &self.animation().frames()[self.frame as usize]
    }

    fn is_on_last_frame(&self) -> bool {
        self.frame as usize + 1 == self.animation().frames().len()
    }

    pub fn is_finished(&self) -> bool {
        let is_spent = self.elapsed == self.current().ticks();
        is_spent && self.is_on_last_frame() && !self.animation().loops()
    }

    /// Begins a tick. Gives whether that led to another state.
    pub fn advance(&mut self) -> bool {
        let before = self.state;
        if self.elapsed < self.current().ticks() {
            self.elapsed += 1;
        } else if !self.is_on_last_frame() {
            (self.frame, self.elapsed) = (self.frame + 1, 1);
        } else if self.animation().loops() {
            (self.frame, self.elapsed) = (0, 1);
        } else if let Some(Ok(next)) = self.animation().next().map(|name| self.set.find(name)) {
            (self.state, self.frame, self.elapsed) = (next as u32, 0, 1);
        }
        self.state != before
    }
}
