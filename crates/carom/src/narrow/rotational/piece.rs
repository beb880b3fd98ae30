//! A convex piece as arrays of its vertices, four at a time.
//!
//! The loops over them have no branches, so the compiler gives them vector instructions, and a search
//! that differs for every pair costs no mispredictions. Each lane is plain arithmetic, so the bits are
//! the same on every target.

use smallvec::SmallVec;

use crate::math::{Aabb, Pose, Vec2, max, min};
use crate::narrow::minkowski::Hull;
use crate::shape::Convex;

const LANES: usize = 4;
type Lanes = [f64; LANES];

#[inline(always)]
fn lanes(each: impl Fn(usize) -> f64) -> Lanes {
    [each(0), each(1), each(2), each(3)]
}

/// Four vertices, each with the normal of the edge that leaves it. The last of a piece fills any spare lanes.
#[derive(Clone, Copy)]
struct VertexLanes {
    x: Lanes,
    y: Lanes,
    normal_x: Lanes,
    normal_y: Lanes,
}

impl VertexLanes {
    #[inline(always)]
    fn arm(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x[lane], self.y[lane])
    }

    #[inline(always)]
    fn normal(&self, lane: usize) -> Vec2 {
        Vec2::new(self.normal_x[lane], self.normal_y[lane])
    }
}

/// A piece in the frame of its pivot, at time 0.
pub(super) struct MovingPiece<'a> {
    pub convex: Convex<'a>,
    /// The vertices, before they are rounded by `radius`.
    quads: SmallVec<[VertexLanes; 2]>,
    pub count: usize,
    pub radius: f64,
    pub turn: f64,
}

impl<'a> MovingPiece<'a> {
    /// A piece with no vertices yet. Filling it in place saves copying them.
    #[inline]
    pub fn new(convex: Convex<'a>, hull: &Hull, turn: f64) -> Self {
        Self {
            convex,
            quads: SmallVec::new(),
            count: hull.vertices.len(),
            radius: hull.radius,
            turn,
        }
    }

    /// Gives it the vertices of `hull`, about a pivot that is moved by `offset`.
    #[inline]
    pub fn fill(&mut self, hull: &Hull, offset: Vec2) {
        let (pose, last) = (hull.pose.translated(-offset), self.count - 1);
        self.convex = self.convex.translated(-offset);
        for first in (0..self.count).step_by(LANES) {
            let [a, b, c, d] = [0, 1, 2, 3].map(|lane| &hull.vertices[last.min(first + lane)]);
            let [points, normals] =
                [[a.point, b.point, c.point, d.point], [a.normal, b.normal, c.normal, d.normal]];
            self.quads.push(VertexLanes {
                x: lanes(|lane| pose.apply(points[lane]).x),
                y: lanes(|lane| pose.apply(points[lane]).y),
                normal_x: lanes(|lane| pose.rotation.apply(normals[lane]).x),
                normal_y: lanes(|lane| pose.rotation.apply(normals[lane]).y),
            });
        }
    }

    /// The least of `measure` over the vertices.
    #[inline(always)]
    pub fn least(&self, measure: impl Fn(Vec2) -> f64) -> f64 {
        let mut low = [f64::INFINITY; LANES];
        for quad in self.quads.as_slice() {
            for (lane, low) in low.iter_mut().enumerate() {
                *low = min(*low, measure(quad.arm(lane)));
            }
        }
        min(min(low[0], low[2]), min(low[1], low[3]))
    }

    #[inline(always)]
    pub fn greatest(&self, measure: impl Fn(Vec2) -> f64) -> f64 {
        let mut high = [f64::NEG_INFINITY; LANES];
        for quad in self.quads.as_slice() {
            for (lane, high) in high.iter_mut().enumerate() {
                *high = max(*high, measure(quad.arm(lane)));
            }
        }
        max(max(high[0], high[2]), max(high[1], high[3]))
    }

    /// The separating-axis test (SAT): the gap over the face that `other` lies furthest beyond when it
    /// is at `pose`, and that face's normal. The radii are left out.
    #[inline(always)]
    pub fn best_face(&self, other: &Self, pose: &Pose) -> (f64, Vec2) {
        let (mut best, back) = ((f64::NEG_INFINITY, Vec2::ZERO), pose.rotation.inverse());
        let (own, others) =
            (if self.count > 1 { self.quads.as_slice() } else { &[] }, other.quads.as_slice());
        for quad in own {
            let seen = |lane| back.apply(quad.normal(lane));
            let (x, y) = (lanes(|lane| seen(lane).x), lanes(|lane| seen(lane).y));
            let mut gaps = [f64::INFINITY; LANES];
            for theirs in others {
                for corner in 0..LANES {
                    let arm = theirs.arm(corner);
                    gaps = lanes(|lane| min(gaps[lane], x[lane] * arm.x + y[lane] * arm.y));
                }
            }
            let gaps =
                lanes(|lane| gaps[lane] + quad.normal(lane).dot(pose.position - quad.arm(lane)));
            for (lane, gap) in gaps.into_iter().enumerate() {
                let normal = quad.normal(lane);
                let pick = |new: f64, old: f64| if gap > best.0 { new } else { old };
                best = (
                    max(gap, best.0),
                    Vec2::new(pick(normal.x, best.1.x), pick(normal.y, best.1.y)),
                );
            }
        }
        best
    }
}

/// The centre and radius of a circle that holds `hull`, however far it turns about (0, 0) if it `turns`.
#[inline]
pub(super) fn bounding_circle(hull: &Hull, turns: bool) -> (Vec2, f64) {
    let points = || hull.vertices.iter().map(|vertex| vertex.point);
    let local =
        if turns { hull.pose.to_local(Vec2::ZERO) } else { Aabb::around(points()).center() };
    let square = points().fold(0.0, |most, point| max(most, (point - local).dot(point - local)));
    (if turns { Vec2::ZERO } else { hull.pose.apply(local) }, square.sqrt() + hull.radius)
}
