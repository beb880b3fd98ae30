//! Two convex pieces in rigid motion, and their separation along an axis that one of them carries.
//!
//! This is the separation function of Erin Catto's "Continuous Collision" (GDC 2013). The axis is fixed
//! in its *owner*, so the owner's extent along it is constant, and each vertex of the other piece has
//! a smooth height above it. The least height is a lower bound on the distance.

use super::piece::{MovingPiece, bounding_circle};
use crate::math::{EPSILON, Pose, Rotation, Trajectory, Vec2, clamp, max, min};
use crate::narrow::SEARCH_MARGIN;
use crate::narrow::minkowski::Hull;
use crate::narrow::obstacles::line_of;
use crate::narrow::separation::separation;
use crate::shape::Convex;

/// SAT tries every vertex against every face, which pays only up to this many pairs.
const MOST_SAT_PAIRS: usize = 256;

/// Two pieces, during the time for which their bounding circles meet.
pub(super) struct MovingPair<'a> {
    pieces: [MovingPiece<'a>; 2],
    /// The first pivot as the second sees it at time 0, and its velocity.
    offset: Vec2,
    velocity: Vec2,
    /// The second pivot in the world at time 0, and its velocity.
    origin: (Vec2, Vec2),
    /// Bounds on the distance between the pivots and on their relative speed.
    most_offset: f64,
    speed: f64,
    pub from: f64,
    pub until: f64,
    /// A bound on the rounding error of a height.
    pub rounding: f64,
}

/// The pair at one time.
#[derive(Clone, Copy)]
pub(super) struct PairAtTime {
    pub time: f64,
    offset: Vec2,
    rotations: [Rotation; 2],
}

/// A separating axis that turns with one of the pieces.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    owner: usize,
    /// Out of the owner, at time 0.
    normal: Vec2,
    /// How far the owner reaches along it, without its radius.
    extent: f64,
    /// Where the face that reaches so far begins and ends, along `normal.perp()`.
    face: (f64, f64),
}

impl Axis {
    pub fn is_on_face(&self) -> bool {
        self.face.1 - self.face.0 > 2.0 * EPSILON
    }
}

/// The heights of the other piece's vertices above an axis, at one time.
pub(super) struct Heights<'p> {
    piece: &'p MovingPiece<'p>,
    /// The axis in the frame of the vertices.
    normal: Vec2,
    /// The height of their pivot, its rate of change, and its place along the face.
    base: f64,
    base_rate: f64,
    base_along: f64,
    /// How fast the vertices turn as the owner sees it.
    turn: f64,
    /// A bound on the second derivative of the height of their pivot.
    base_curvature: f64,
    face: (f64, f64),
}

impl Heights<'_> {
    /// The greatest of what `measure` makes of each vertex's height, how fast it falls, and a bound on how
    /// fast that changes.
    #[inline(always)]
    pub fn greatest(&self, measure: impl Fn(f64, f64, f64) -> f64) -> f64 {
        self.piece.greatest(
            #[inline(always)]
            |arm| {
                let curvature = self.base_curvature + self.turn * self.turn * length_bound(arm);
                measure(self.height(arm), self.fall(arm), curvature)
            },
        )
    }

    #[inline]
    fn height(&self, arm: Vec2) -> f64 {
        self.base + self.normal.dot(arm)
    }

    #[inline]
    fn fall(&self, arm: Vec2) -> f64 {
        self.turn * self.normal.cross(arm) - self.base_rate
    }

    #[inline]
    fn along(&self, arm: Vec2) -> f64 {
        self.base_along + self.normal.cross(arm)
    }

    /// The least of `height` over the vertices, and `measure` of the vertex that has it.
    #[inline(always)]
    fn at_lowest(&self, height: impl Fn(Vec2) -> f64, measure: impl Fn(Vec2) -> f64) -> (f64, f64) {
        let lowest = self.piece.least(&height);
        let if_lowest = |arm| if height(arm) == lowest { measure(arm) } else { f64::NEG_INFINITY };
        (lowest, self.piece.greatest(if_lowest))
    }

    /// A lower bound on the signed distance between the pieces, and whether it is exact, because the
    /// lowest vertex is over the inside of the face.
    #[inline(always)]
    pub fn distance(&self) -> (f64, bool) {
        let (lowest, along) = self.at_lowest(|arm| self.normal.dot(arm), |arm| self.along(arm));
        (self.base + lowest, (self.face.0 + EPSILON < along) & (along < self.face.1 - EPSILON))
    }
}

/// At least the length of `vector`, and at most 9% more, with no square root.
#[inline]
fn length_bound(vector: Vec2) -> f64 {
    let (x, y) = (vector.x.abs(), vector.y.abs());
    max(x, y) + 0.4143 * min(x, y)
}

/// Where two pieces touch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub time: f64,
    /// From the second piece toward the first.
    pub normal: Vec2,
    pub point: Vec2,
}

impl<'a> MovingPair<'a> {
    /// Gives `solve` the pair, unless they are too far apart to meet between the two times. Each piece is
    /// given where it is at time 0, less the pivot of its trajectory.
    #[inline]
    pub fn with<R>(
        (first, first_path): (&Convex<'a>, &Trajectory),
        (second, second_path): (&Convex<'a>, &Trajectory),
        (from, until): (f64, f64),
        solve: impl FnOnce(&Self) -> R,
    ) -> Option<R> {
        let (mut first_room, mut second_room) = Default::default();
        let hulls = [Hull::of(first, &mut first_room), Hull::of(second, &mut second_room)];
        // A circle that spins about its centre might as well be still.
        let turn = |hull: &Hull, path: &Trajectory| match hull.vertices {
            [center] if hull.pose.apply(center.point) == Vec2::ZERO => 0.0,
            _ => path.motion.turn,
        };
        let turns = [turn(&hulls[0], first_path), turn(&hulls[1], second_path)];
        let offset = first_path.pivot - second_path.pivot;
        let velocity = first_path.motion.shift - second_path.motion.shift;
        let (a, b) = (
            bounding_circle(&hulls[0], turns[0] != 0.0),
            bounding_circle(&hulls[1], turns[1] != 0.0),
        );
        let (apart, reach) = (offset + a.0 - b.0, a.1 + b.1);
        let extent = reach + a.0.longer_side() + apart.longer_side() + velocity.longer_side();
        let rounding = 4.0 * f64::EPSILON * extent;
        let (enters, leaves) =
            times_within(apart, velocity, reach + SEARCH_MARGIN + 4.0 * rounding)?;
        let (from, until) = (max(from, enters), min(until, leaves));
        if from > until {
            return None;
        }

        // With one pivot for both, the bounds are zero for a vertex that lies on it, as at a hinge.
        let between = offset + velocity * from;
        let moves = match turns {
            [_, 0.0] => [Vec2::ZERO, between],
            [0.0, _] => [-between, Vec2::ZERO],
            _ => [Vec2::ZERO; 2],
        };
        let offset = offset + moves[0] - moves[1];
        let apart_at = |time: f64| length_bound(offset + velocity * time);
        let mut pair = Self {
            pieces: [
                MovingPiece::new(*first, &hulls[0], turns[0]),
                MovingPiece::new(*second, &hulls[1], turns[1]),
            ],
            offset,
            velocity,
            origin: (second_path.pivot + moves[1], second_path.motion.shift),
            most_offset: max(apart_at(from), apart_at(until)),
            speed: length_bound(velocity),
            from,
            until,
            rounding,
        };
        for index in 0..2 {
            pair.pieces[index].fill(&hulls[index], moves[index]);
        }
        Some(solve(&pair))
    }

    /// Whether neither piece has an area, so that they can cross without ever overlapping.
    pub fn is_thin(&self) -> bool {
        self.pieces.iter().all(|piece| piece.count <= 4 && line_of(&piece.convex).is_some())
    }

    #[inline]
    pub fn at(&self, time: f64) -> PairAtTime {
        let rotation = |piece: &MovingPiece| match piece.turn * time {
            0.0 => Rotation::IDENTITY,
            angle => {
                let (sin, cos) = libm::sincos(angle);
                Rotation { cos, sin }
            }
        };
        let rotations = [rotation(&self.pieces[0]), rotation(&self.pieces[1])];
        PairAtTime { time, offset: self.offset + self.velocity * time, rotations }
    }

    /// The signed distance, and the direction in which the first piece leaves the second.
    pub fn separation(&self, now: &PairAtTime) -> (f64, Vec2) {
        let place = |index: usize, position| {
            self.pieces[index].convex.placed(&Pose { position, rotation: now.rotations[index] })
        };
        let found = separation(&place(0, now.offset), &place(1, Vec2::ZERO));
        (found.distance, found.normal)
    }

    /// The axis along `normal`, which points toward the first piece, as each piece would carry it.
    #[inline]
    pub fn axes(&self, now: &PairAtTime, normal: Vec2) -> [Axis; 2] {
        [(0, -normal), (1, normal)]
            .map(|(owner, outward)| self.axis(owner, now.rotations[owner].inverse().apply(outward)))
    }

    #[inline(always)]
    fn axis(&self, owner: usize, normal: Vec2) -> Axis {
        let piece = &self.pieces[owner];
        let extent = piece.greatest(|arm| normal.dot(arm));
        let least = extent - EPSILON / 32.0 - self.rounding;
        let along =
            |arm, otherwise| if normal.dot(arm) >= least { normal.cross(arm) } else { otherwise };
        let face = (
            piece.least(|arm| along(arm, f64::INFINITY)),
            piece.greatest(|arm| along(arm, f64::NEG_INFINITY)),
        );
        Axis { owner, normal, extent, face }
    }

    /// The face of either piece that parts them most, unless they have none or too many.
    #[inline(always)]
    pub fn best_face(&self, now: &PairAtTime) -> Option<Axis> {
        let ([first, second], [turned, back]) =
            (&self.pieces, [now.rotations[0], now.rotations[1].inverse()]);
        if !(2..=MOST_SAT_PAIRS).contains(&(first.count * second.count)) {
            return None;
        }
        let rotation = turned.then(back);
        let on_second =
            second.best_face(first, &Pose { position: back.apply(now.offset), rotation });
        let position = turned.inverse().apply(-now.offset);
        let on_first = first.best_face(second, &Pose { position, rotation: rotation.inverse() });
        let owner = usize::from(on_second.0 >= on_first.0);
        Some(self.axis(owner, [on_first.1, on_second.1][owner]))
    }

    /// The direction of `axis` at this time, toward the first piece.
    #[inline]
    pub fn normal(&self, axis: &Axis, now: &PairAtTime) -> Vec2 {
        let outward = now.rotations[axis.owner].apply(axis.normal);
        if axis.owner == 1 { outward } else { -outward }
    }

    #[inline(always)]
    pub fn heights(&self, axis: &Axis, now: &PairAtTime) -> Heights<'_> {
        let (owner, other) = (&self.pieces[axis.owner], &self.pieces[1 - axis.owner]);
        let (outward, normal) =
            (now.rotations[axis.owner].apply(axis.normal), self.normal(axis, now));
        let (spin, base_along) = (owner.turn.abs(), normal.cross(now.offset));
        Heights {
            piece: other,
            normal: now.rotations[1 - axis.owner].inverse().apply(outward),
            base: normal.dot(now.offset) - axis.extent - owner.radius - other.radius,
            base_rate: owner.turn * base_along + normal.dot(self.velocity),
            base_along,
            turn: other.turn - owner.turn,
            base_curvature: spin * (spin * self.most_offset + 2.0 * self.speed),
            face: axis.face,
        }
    }

    /// A bound on how fast the signed distance can change.
    pub fn most_speed(&self) -> f64 {
        let turn = (self.pieces[0].turn - self.pieces[1].turn).abs();
        let seen_by = |owner: usize| {
            let reach = self.pieces[1 - owner].greatest(length_bound);
            self.speed + self.pieces[owner].turn.abs() * self.most_offset + turn * reach
        };
        min(seen_by(0), seen_by(1))
    }

    /// The largest of the two turns, without its sign.
    pub fn most_turn(&self) -> f64 {
        max(self.pieces[0].turn.abs(), self.pieces[1].turn.abs())
    }

    /// Where the pieces touch across `axis`, and how fast they close there. Of two flush faces, it
    /// is the end that closes faster.
    #[inline(always)]
    pub fn touch(&self, axis: &Axis, now: &PairAtTime) -> (Touch, f64) {
        let heights = self.heights(axis, now);
        let soon = |arm| {
            let fall = heights.fall(arm);
            heights.normal.dot(arm) - EPSILON * fall / (fall.abs() + self.speed + 1.0)
        };
        let (_, beside) = heights.at_lowest(soon, |arm| heights.normal.cross(arm));
        let along = clamp(heights.base_along + beside, axis.face.0, axis.face.1);
        let closing = heights.turn * (along - heights.base_along) - heights.base_rate;
        let extent = axis.extent + self.pieces[axis.owner].radius;
        let on_owner = axis.normal * extent + axis.normal.perp() * along;
        let pivot = if axis.owner == 0 { now.offset } else { Vec2::ZERO };
        let near = now.rotations[axis.owner].apply(on_owner) + pivot + self.origin.1 * now.time;
        let normal = self.normal(axis, now).without_negative_zero();
        (Touch { time: now.time, normal, point: near + self.origin.0 }, closing)
    }
}

/// The times between which a point at `start`, with this velocity, is within `radius` of the origin.
#[inline]
fn times_within(start: Vec2, velocity: Vec2, radius: f64) -> Option<(f64, f64)> {
    let square = velocity.dot(velocity);
    if square < 1e-200 {
        return (start.dot(start) <= radius * radius).then_some((0.0, 1.0));
    }
    let aside = velocity.cross(start);
    let spread = radius * radius * square - aside * aside;
    let (nearest, half) = (-start.dot(velocity) / square, spread.sqrt() / square);
    (spread >= 0.0).then_some((nearest - half, nearest + half))
}
