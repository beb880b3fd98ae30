//! Runs a swept turn for one body, and applies the result.

use super::Scene;
use crate::error::Result;
use crate::handle::Handle;
use crate::math::{Motion, TurnStep, Vec2, check};
use crate::movement::{self, Turn, TurnController};

impl Scene {
    /// Turns a body by `turn`, with `how` as its response to what it meets.
    pub fn turn_body(
        &mut self,
        body: Handle,
        turn: f64,
        how: impl FnOnce(&mut TurnController),
    ) -> Result<Turn> {
        let slot = self.store.slot(body)?;
        self.store.check_turn(slot, Motion::turning(check::turn("angle", turn)?))?;
        // A move of nothing leaves any blockers that the body begins in.
        let start = self.plan(slot, Vec2::ZERO, false, movement::stop);
        if !start.stuck() {
            self.forget_former_center(slot);
        }
        self.commit(slot, start.path(), &[]);
        let (outcome, steps) = {
            let blockers = self.blockers_of(slot, |_| false);
            let placed = (self.store.placed(slot), self.store.collider(slot).angle);
            let inside = (start.started_inside(), start.stuck());
            let mut controller = TurnController::new(placed, &blockers, turn, inside);
            if !start.stuck() {
                how(&mut controller);
            }
            (controller.outcome, controller.steps)
        };
        let mut noted = 0;
        for (step, hits_before) in steps {
            self.store.note_hits(slot, &[], &outcome.hits()[noted..hits_before]);
            self.turn(slot, &step);
            noted = hits_before;
        }
        self.store.note_hits(slot, &[], &outcome.hits()[noted..]);
        self.end_ride_if_apart(slot);
        Ok(outcome)
    }

    /// Takes a body through one swept rigid motion, and its descendants alongside.
    pub fn turn(&mut self, slot: u32, step: &TurnStep) {
        let (from, length) = (self.store.state(slot).position, self.store.step_length(slot, step));
        self.store.turn(slot, step, length);
        if self.store.state(slot).is_attached {
            self.attachments.swing_children(&mut self.store, slot, Some((from, *step, length)));
        }
    }

    /// Sets a body's angle with no sweep, and teleports the descendants that turn with it.
    pub fn set_angle(&mut self, slot: u32, angle: f64) {
        self.store.set_angle(slot, angle);
        if self.store.state(slot).is_attached {
            self.attachments.swing_children(&mut self.store, slot, None);
        }
    }
}
