//! Normal estimation on a mask: the slope that a staircase of pixels approximates.
//!
//! The tangent is a weighted mean of the contour's steps on either side of a point, as far as the
//! nearest true corner. So ledges and thin platforms keep their exact normals up to their ends.

use smallvec::SmallVec;

use super::Mask;
use super::contour::{Handedness, Step};
use crate::math::{Aabb, Pose, Vec2};

/// A corner is judged by this many steps on each side of it, so lower ledges count as roughness.
const CORNER_STEPS: usize = 3;
/// A point this near a line of the pixel grid is on it.
const ON_LINE: f64 = 1e-3;

impl Mask {
    /// The smoothed form of `normal`, at a `point` on the edge of this mask as it lies at `pose`.
    pub(in crate::shape) fn smooth_normal(&self, pose: &Pose, point: Vec2, normal: Vec2) -> Vec2 {
        let frame = self.0.pose.then(pose);
        let (point, local) = (frame.to_local(point), frame.rotation.inverse().apply(normal));
        let slope = |point| self.edge_at(point, local).and_then(|edge| self.slope_at(edge, point));
        // Between two pixels of one face, taking either would make a mirror image differ.
        let (along, aside) = (local.cross(point), local.perp() * (4.0 * ON_LINE));
        let is_between = local.longer_side() > 1.0 - 1e-12
            && (along - libm::round(along)).abs() <= 2.0 * ON_LINE;
        let mean = || (slope(point - aside)? + slope(point + aside)?).normalized();
        match is_between.then(mean).flatten().or_else(|| slope(point)) {
            // On a plain face the normal keeps its very bits.
            Some(smooth) if smooth.dot(local) < 1.0 - 1e-12 => {
                frame.rotation.apply(smooth).without_negative_zero()
            }
            _ => normal,
        }
    }

    /// The side of a pixel that `point` is on and that best faces `normal`: its start and heading.
    fn edge_at(&self, point: Vec2, normal: Vec2) -> Option<(Step, Step)> {
        let near = self.0.frame().near(&Aabb::at(point).inflated(ON_LINE));
        let mut best = (None, ON_LINE);
        for y in near.top..near.bottom {
            for x in (near.left..near.right).filter(|&x| self.get((x, y))) {
                let sides = [
                    ((x, y), (1, 0)),
                    ((x + 1, y), (0, 1)),
                    ((x + 1, y + 1), (-1, 0)),
                    ((x, y + 1), (0, -1)),
                ];
                for (start, (right, down)) in sides {
                    let facing = normal.cross((right, down).into());
                    if facing >= best.1
                        && (point - start.into()).cross((right, down).into()).abs() <= ON_LINE
                        && !self.get((x + down, y - right))
                    {
                        best = (Some((start, (right, down))), facing);
                    }
                }
            }
        }
        best.0
    }

    /// `None` if `point` is on a true corner.
    fn slope_at(&self, (start, heading): (Step, Step), point: Vec2) -> Option<Vec2> {
        // An even count weighs the treads and risers of a diagonal alike.
        let reach = 2 * self.0.smoothing as usize;
        let middle = reach + CORNER_STEPS;
        // The contour's grid points, of which `start` has the index `middle`.
        let mut points = SmallVec::<[Step; 32]>::from_elem(start, 2 * middle + 2);
        let points = points.as_mut_slice();
        let end = (start.0 + heading.0, start.1 + heading.1);
        let (behind, ahead) = points.split_at_mut(middle + 1);
        let mut back = self.walk_edge(end, (-heading.0, -heading.1), Handedness::Left);
        let mut forth = self.walk_edge(start, heading, Handedness::Right);
        for (behind, ahead) in behind.iter_mut().rev().zip(ahead) {
            (*behind, *ahead) = (back.advance(), forth.advance());
        }
        let between =
            |from: usize, to: usize| (points[to].0 - points[from].0, points[to].1 - points[from].1);
        let starts_at_corner = |at: usize| {
            let (a, b) = (between(at - CORNER_STEPS, at), between(at, at + CORNER_STEPS));
            a.0 * b.0 + a.1 * b.1 <= 0
        };
        let is_on = |corner: Step| (point - corner.into()).longer_side() <= ON_LINE;
        if (is_on(start) && starts_at_corner(middle))
            || (is_on(end) && starts_at_corner(middle + 1))
        {
            return None;
        }
        let before =
            (1..reach).map(|away| middle - away).take_while(|&at| !starts_at_corner(at + 1));
        let after = (1..reach).map(|away| middle + away).take_while(|&at| !starts_at_corner(at));
        let add = |sum: Step, at: usize| {
            let (step, weight) = (between(at, at + 1), (reach - at.abs_diff(middle)) as i32);
            (sum.0 + step.0 * weight, sum.1 + step.1 * weight)
        };
        let along = Vec2::from(after.fold(before.fold(add((0, 0), middle), add), add));
        (-along.perp()).normalized()
    }
}
