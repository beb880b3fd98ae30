//! Boxes that turn during a tick: with a swept turn of their body, or as a hitbox's trail.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use crate::attach::Attachments;
use crate::handle::Handle;
use crate::math::{Aabb, Motion, Pose, Rotation, Trajectory, Vec2, max};
use crate::narrow::MovingShape;
use crate::shape::{Placed, Shape};
use crate::store::{PathSegment, Store};

/// The angle with which each edited body began the frame, by its slot and generation.
pub(super) fn starting_angles(store: &Store) -> BTreeMap<(u32, u32), Option<f64>> {
    let priors = store.journal.priors.iter().rev();
    let mut angles = BTreeMap::new();
    for prior in priors {
        angles.insert((prior.slot, prior.generation), prior.collider.as_ref().map(|it| it.angle));
    }
    angles
}

/// How one box turns during the tick.
#[derive(Clone, Copy)]
pub(super) struct Swing {
    /// The body's angle at the end of the tick.
    angle: f64,
    /// Whether the body made a swept turn, so that its path gives its angles.
    is_swept: bool,
    /// What a trail adds to that, by the shorter way round: over the tick, and at its very end.
    trailed: f64,
    trailed_last: f64,
    /// What a trail turns about, in the body's coordinates.
    pivot: Vec2,
}

impl Swing {
    /// Of a box on `body`, which went along `path`. A box with a trail gives the angle that it `began` at.
    pub fn new(
        (store, attachments): (&Store, &Attachments),
        (body, angle): (Handle, f64),
        path: &[PathSegment],
        began: Option<f64>,
    ) -> Self {
        let is_swept = path.iter().any(|segment| segment.is_turn);
        let mut swing =
            Self { angle, is_swept, trailed: 0.0, trailed_last: 0.0, pivot: Vec2::ZERO };
        let Some(began) = began else { return swing };
        let shorter = |turn: f64| libm::remainder(turn, TAU);
        if let (true, Some(first), Some(last)) = (is_swept, path.first(), path.last()) {
            let turned = last.trajectory(store).map_or(0.0, |(_, path)| path.motion.turn);
            swing.trailed = shorter(first.angle(store, body.slot) - began);
            swing.trailed_last = shorter(angle - (last.angle(store, body.slot) + turned));
        } else {
            swing.trailed = shorter(angle - began);
        }
        if let Some(slot) = store.living(body) {
            let hub = store.state(attachments.turning_root(slot)).position;
            swing.pivot = store.placed(slot).pose.to_local(hub);
        }
        swing
    }

    pub fn turns(&self) -> bool {
        self.is_swept || self.trailed != 0.0
    }

    /// Bounds that hold `bounds`, given about the body's position, wherever the swing takes them.
    pub fn widen(&self, bounds: &Aabb, store: &Store, path: &[PathSegment]) -> Aabb {
        let turns = path.iter().filter_map(|segment| segment.trajectory(store));
        let arm = turns.fold(0.0, |most, (from, path)| max(most, (path.pivot - from).length()));
        Aabb::at(Vec2::ZERO).inflated(bounds.reach() + 2.0 * (arm + self.pivot.length()))
    }

    /// The motion of a box between two `times` of the tick, in which its body moves as `body` does
    /// from `angle`. The box lies at `offset` in the body's coordinates, and begins the tick `trail` off that.
    pub fn during<'s>(
        &self,
        (shape, offset, trail): (&'s Shape, Vec2, Vec2),
        (body, angle): &(MovingShape, f64),
        times: (f64, f64),
    ) -> MovingShape<'s> {
        let turn = body.path.motion.turn;
        let pivot =
            if turn == 0.0 { self.pivot } else { body.shape.pose.to_local(body.path.pivot) };
        let last = if times.0 == 1.0 { self.trailed_last } else { 0.0 };
        let angle = if self.is_swept && times.0 < 1.0 { *angle } else { self.angle - last };
        let start = angle - self.trailed * (1.0 - times.0);
        let turn = turn + last + self.trailed * (times.1 - times.0);
        let (first, second) = (Rotation::new(start), Rotation::new(start + turn));
        let (behind, still_behind) =
            (first.apply(trail * (1.0 - times.0)), second.apply(trail * (1.0 - times.1)));
        let hub = body.shape.pose.apply(pivot) + behind;
        let pose = Pose { position: hub + first.apply(offset - pivot), rotation: first };
        let motion = Motion::new(body.path.motion.shift + (still_behind - behind), turn);
        MovingShape { shape: Placed::new(shape, pose), path: Trajectory { pivot: hub, motion } }
    }
}
