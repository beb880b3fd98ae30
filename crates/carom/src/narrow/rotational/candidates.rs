//! The mid phase of a turning sweep: the pairs of pieces that may meet.
//!
//! A long turn covers a whole disc, so it is cut into slices of time. Each slice asks the obstacles
//! about the mover's swept AABB, and a compound mover about each obstacle's, by relative motion.

use super::pair::MovingPair;
use crate::math::{Pose, STOP, Trajectory, max, min};
use crate::narrow::{Obstacles, SEARCH_MARGIN};
use crate::shape::{Convex, Piece, Placed};

/// The largest turn in one slice, in radians.
const SLICE_TURN: f64 = 0.25;

/// A shape at its place at time 0, and where it goes.
#[derive(Clone, Copy)]
pub(crate) struct MovingShape<'a> {
    pub shape: Placed<'a>,
    pub path: Trajectory,
}

impl<'a> MovingShape<'a> {
    pub fn at(&self, time: f64) -> Placed<'a> {
        self.shape.with_pose(self.path.pose_at(&self.shape.pose, time))
    }

    /// The shape with its pivot at (0, 0), which keeps the precision of one that is far out.
    #[inline]
    pub(super) fn about_pivot(&self) -> Placed<'a> {
        self.shape.with_pose(self.shape.pose.translated(-self.path.pivot))
    }
}

/// The times at which the slices of a sweep begin and end, in order.
pub(super) fn slices(a: &Trajectory, b: &Trajectory) -> impl Iterator<Item = (f64, f64)> + use<> {
    let turn = max(a.motion.turn.abs(), b.motion.turn.abs());
    let count = max(libm::ceil(turn / SLICE_TURN), 1.0);
    (0..count as u32).map(move |index| (f64::from(index) / count, f64::from(index + 1) / count))
}

/// Visits each pair of a part of `mover` and an obstacle that may meet during a slice. The part is
/// given about its pivot. `visit` returns the time after which it wants nothing more, or [`STOP`].
///
/// Each pair runs a little past the slice, so that a hit on the boundary can be told from a touch.
pub(super) fn visit_pairs<'a, 'o>(
    mover: &MovingShape<'a>,
    (obstacles, obstacle_path): (&dyn Obstacles<'o>, &Trajectory),
    (from, until): (f64, f64),
    mut visit: impl FnMut(&MovingPair, &Convex<'a>, u32, &Piece<'o>) -> f64,
) {
    let (parts, times) = (mover.about_pivot(), (from, min(until + (until - from) / 16.0, 1.0)));
    let mut reach = 1.0;
    let mut offer = |part: &Convex<'a>, body: u32, piece: &Piece<'o>| {
        let obstacle = piece.convex.translated(-obstacle_path.pivot);
        let (first, second) = ((part, &mover.path), (&obstacle, obstacle_path));
        if reach != STOP
            && let Some(time) =
                MovingPair::with(first, second, times, |pair| visit(pair, part, body, piece))
        {
            reach = if time == STOP { STOP } else { min((time - from) / (until - from), 1.0) };
        }
        reach
    };
    let forward = mover.path.seen_from(obstacle_path, (from, until));
    let region = forward.sweep(&mover.shape.world_bounds(), SEARCH_MARGIN);
    if let Some(whole) = parts.as_convex() {
        return obstacles.visit(&region, &mut |body, piece| offer(&whole, body, piece));
    }
    let backward = obstacle_path.seen_from(&mover.path, (from, until));
    let mut last_reach = 1.0;
    obstacles.visit(&region, &mut |body, piece| {
        let near = backward.sweep(&piece.convex.bounds(), SEARCH_MARGIN);
        parts.visit_pieces(&near.local_to(&Pose::at(mover.path.pivot)), &mut |part| {
            last_reach = offer(&part.convex, body, piece);
            last_reach
        });
        last_reach
    });
}
