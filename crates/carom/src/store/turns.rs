//! Swept turns: how one changes a body, and how it is read back from the journal.

use std::convert::Infallible;

use super::bodies::Store;
use super::journal::TurnRecord;
use super::path_spans::PathSpan;
use super::paths::PathSegment;
use super::records::Collider;
use crate::error::Result;
use crate::math::{Motion, Pose, Rotation, Trajectory, TurnStep, check};
use crate::narrow::MovingShape;
use crate::shape::Placed;

impl Store {
    /// Checks that `motion` is valid, and keeps the position and the angle of a body in range.
    pub fn check_turn(&self, slot: u32, motion: Motion) -> Result<()> {
        (self.state(slot).position + motion.checked()?.shift).checked("position + delta")?;
        check::coordinate("angle + turn", self.collider(slot).angle + motion.turn).map(drop)
    }

    /// The length by which a step takes its share of the frame: about how far the body's rim goes.
    /// It is 0 if no path is kept.
    pub fn step_length(&self, slot: u32, step: &TurnStep) -> f64 {
        let state = self.state(slot);
        if !(self.journal.traces(state) || state.is_attached) {
            return 0.0;
        }
        // Measured on the unturned shape, so that equal steps take equal times.
        let Collider { shape, rotation, .. } = self.collider(slot);
        let pivot = rotation.inverse().apply(step.pivot);
        let reach = Placed::new(shape, Pose::IDENTITY).local_bounds().translated(-pivot).reach();
        step.motion.shift.length() + step.motion.turn.abs() * reach
    }

    /// A swept rigid motion, which counts as a path of this `length`.
    pub fn turn(&mut self, slot: u32, step: &TurnStep, length: f64) {
        let (at, record) =
            (slot as usize, TurnRecord { pivot: step.pivot, motion: step.motion, length });
        let body = (slot, self.headers[at].generation);
        self.journal.note_turn(body, &self.states[at], &self.colliders[at], record);
        let collider = &mut self.colliders[at];
        if collider.angle != step.angle {
            (collider.angle, collider.rotation) = (step.angle, Rotation::new(step.angle));
            self.measure(slot);
        }
        self.put(slot, step.position);
    }

    /// Sets a body's angle, with no sweep.
    pub fn set_angle(&mut self, slot: u32, angle: f64) {
        let Ok(()) = self.reshape::<_, Infallible>(slot, |collider| {
            (collider.angle, collider.rotation) = (angle, Rotation::new(angle));
            Ok(())
        });
    }
}

impl PathSpan {
    /// Whether either body turns during this span.
    #[inline]
    pub fn turns(&self) -> bool {
        self.a.is_turn | self.b.is_turn
    }

    /// The motion of the two bodies, in these slots, with this span as its time from 0 to 1. Each
    /// comes with the angle at which it begins.
    pub fn moving_shapes<'s>(
        &self,
        store: &'s Store,
        slots: (u32, u32),
    ) -> [(MovingShape<'s>, f64); 2] {
        [(&self.a, slots.0, self.since[0]), (&self.b, slots.1, self.since[1])].map(
            |(segment, slot, since)| {
                let share = |time: f64| (time - since) / (segment.until - since);
                part_of(segment, store, slot, (share(self.start), share(self.end)))
            },
        )
    }
}

/// The part between two shares of a segment. A straight one has been cut to it already.
fn part_of<'s>(
    segment: &PathSegment,
    store: &'s Store,
    slot: u32,
    (first, last): (f64, f64),
) -> (MovingShape<'s>, f64) {
    let (shape, angle) = (segment.placed(store, slot, segment.from), segment.angle(store, slot));
    let Some((position, whole)) = segment.trajectory(store) else {
        let path = Trajectory { pivot: segment.from, motion: (segment.to - segment.from).into() };
        return (MovingShape { shape, path }, angle);
    };
    let shape = shape.with_pose(whole.pose_at(&Pose { position, ..shape.pose }, first));
    (MovingShape { shape, path: whole.part((first, last)) }, angle + whole.motion.turn * first)
}
