//! A rigid motion about a given pivot, as a function of time: what Box2D calls a sweep.

use super::{Aabb, Motion, Pose, Rotation, SweptAabb, Vec2, max};

/// Where a [`Motion`] takes a body between the times 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trajectory {
    /// The point that the body turns about, at time 0.
    pub pivot: Vec2,
    pub motion: Motion,
}

impl Trajectory {
    pub const STILL: Self = Self { pivot: Vec2::ZERO, motion: Motion::NONE };

    #[inline]
    pub fn pivot_at(&self, time: f64) -> Vec2 {
        self.pivot + self.motion.shift * time
    }

    #[inline]
    pub fn rotation_at(&self, time: f64) -> Rotation {
        Rotation::new(self.motion.turn * time)
    }

    /// The part between two times, with those as its 0 and 1.
    pub fn part(&self, (from, until): (f64, f64)) -> Self {
        let (Motion { shift, turn }, share) = (self.motion, until - from);
        Self { pivot: self.pivot_at(from), motion: Motion::new(shift * share, turn * share) }
    }

    /// Where the point that starts at `start` is at `time`.
    pub fn position_at(&self, start: Vec2, time: f64) -> Vec2 {
        start + self.part((0.0, time)).motion.displacement_at(start - self.pivot)
    }

    /// Where something that starts at `start` is at `time`.
    pub fn pose_at(&self, start: &Pose, time: f64) -> Pose {
        if !self.motion.turns() {
            return start.translated(self.motion.shift * time);
        }
        let about_pivot = Pose { position: self.pivot_at(time), rotation: self.rotation_at(time) };
        start.translated(-self.pivot).then(&about_pivot)
    }

    /// The inverse of [`pose_at`](Self::pose_at): the start of something that is at `pose` at `time`.
    pub fn start_of(&self, pose: &Pose, time: f64) -> Pose {
        if !self.motion.turns() {
            return pose.translated(self.motion.shift * -time);
        }
        let back = Pose { position: self.pivot, rotation: self.rotation_at(time).inverse() };
        pose.translated(-self.pivot_at(time)).then(&back)
    }

    /// The velocity of the point that is at `point` at `time`.
    #[inline]
    pub fn velocity_at(&self, point: Vec2, time: f64) -> Vec2 {
        self.motion.velocity_at(point - self.pivot_at(time))
    }

    /// The AABB of everything that `bounds` covers on the way.
    pub fn swept_bounds(&self, bounds: &Aabb) -> Aabb {
        let arms = bounds.translated(-self.pivot);
        let (reach, turn) = (arms.reach(), self.motion.turn);
        let disc = Aabb::at(Vec2::ZERO).inflated(reach);
        // An arc strays from its chord by no more than its second derivative over 8.
        let chords = arms.union(&self.rotation_at(1.0).apply_to_bounds(&arms));
        let turned = chords.inflated(reach * turn * turn / 8.0).intersection(&disc);
        SweptAabb { start: turned.translated(self.pivot), delta: self.motion.shift }.bounds()
    }

    /// This trajectory as a body on `observer` sees it, between two times.
    pub fn seen_from(&self, observer: &Self, (from, until): (f64, f64)) -> RelativeMotion {
        let step = |time: f64| {
            let pose = self.pose_at(&Pose::at(self.pivot), time);
            observer.start_of(&pose, time)
        };
        let apart = |time: f64| (self.pivot_at(time) - observer.pivot_at(time)).length();
        let (spin, speed) =
            (observer.motion.turn.abs(), (self.motion.shift - observer.motion.shift).length());
        let (duration, turn) = (until - from, self.motion.turn - observer.motion.turn);
        let sag = duration * duration / 8.0;
        RelativeMotion {
            pivot: self.pivot,
            ends: [step(from), step(until)],
            pivot_sag: spin * (spin * max(apart(from), apart(until)) + 2.0 * speed) * sag,
            sag_per_arm: turn * turn * sag,
        }
    }
}

/// A part of one trajectory, in the frame in which another body stays where it started.
pub(crate) struct RelativeMotion {
    pivot: Vec2,
    /// Where the pivot is at each end, and how far the body has turned.
    ends: [Pose; 2],
    /// Bounds on how far a point strays from its chord.
    pivot_sag: f64,
    sag_per_arm: f64,
}

impl RelativeMotion {
    /// A swept AABB that holds `bounds`, and `margin` around it, at every time.
    #[inline]
    pub fn sweep(&self, bounds: &Aabb, margin: f64) -> SweptAabb {
        let arms = bounds.translated(-self.pivot);
        let [first, last] = self.ends.map(|end| end.apply_to_bounds(&arms));
        let delta = last.center() - first.center();
        let margin = margin + self.pivot_sag + self.sag_per_arm * arms.reach();
        SweptAabb { start: first.union(&last.translated(-delta)).inflated(margin), delta }
    }
}

/// One rigid motion of a body, and exactly where it ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TurnStep {
    pub position: Vec2,
    pub angle: f64,
    /// From the body's position before the step to the point that it turns about.
    pub pivot: Vec2,
    pub motion: Motion,
}
