//! Normal estimation on a mask: the slope that a staircase of pixels approximates.
//!
//! The tangent is a weighted mean of the contour's steps on either side of a point, as far as the
//! nearest true corner. So ledges and thin platforms keep their exact normals up to their ends.

use smallvec::SmallVec;

use super::Mask;
use super::contour::{Hand, Step};
use crate::math::{Aabb, Pose, Vec2};

/// A corner is judged by this many steps on each side of it, so lower ledges count as roughness.
const CORNER_STEPS: usize = 3;
/// A point this near a line of the pixel grid is on it.
const ON_LINE: f64 = 1e-3;

#[inline(always)]
fn sum(steps: &[Step]) -> Step {
    steps.iter().fold((0, 0), |sum, step| (sum.0 + step.0, sum.1 + step.1))
}

impl Mask {
    /// The smoothed form of `normal`, at a `point` on the edge of this mask as it lies at `pose`.
    pub(in crate::shape) fn smooth_normal(&self, pose: &Pose, point: Vec2, normal: Vec2) -> Vec2 {
        let frame = self.0.pose.then(pose);
        let (point, local) = (frame.to_local(point), frame.rotation.inverse().apply(normal));
        match self.edge_at(point, local).and_then(|edge| self.slope_at(edge, point)) {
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
        let pixels =
            (near.top..near.bottom).flat_map(|y| (near.left..near.right).map(move |x| (x, y)));
        let sides = pixels.filter(|&pixel| self.get(pixel)).flat_map(|(x, y)| {
            [
                ((x, y), (1, 0)),
                ((x + 1, y), (0, 1)),
                ((x + 1, y + 1), (-1, 0)),
                ((x, y + 1), (0, -1)),
            ]
            .into_iter()
            .filter(move |&(_, (right, down))| !self.get((x + down, y - right)))
        });
        let facing = |&(_, heading): &(Step, Step)| normal.cross(heading.into());
        sides
            .filter(|&(start, heading)| {
                (point - start.into()).cross(heading.into()).abs() <= ON_LINE
            })
            .filter(|side| facing(side) > ON_LINE)
            .max_by(|a, b| facing(a).total_cmp(&facing(b)))
    }

    /// `None` if `point` is on a true corner.
    fn slope_at(&self, (start, heading): (Step, Step), point: Vec2) -> Option<Vec2> {
        // An even count weighs the treads and risers of a diagonal alike.
        let reach = 2 * self.0.smoothing as usize;
        let middle = reach + CORNER_STEPS;
        let mut steps = SmallVec::<[Step; 64]>::new();
        let end = (start.0 + heading.0, start.1 + heading.1);
        let back = self.walk_edge(end, (-heading.0, -heading.1), Hand::Left);
        steps.extend(back.skip(1).take(middle).map(|(_, (x, y))| (-x, -y)));
        steps.reverse();
        steps.extend(
            self.walk_edge(start, heading, Hand::Right).take(middle + 1).map(|(_, step)| step),
        );
        let steps = steps.as_slice();
        let starts_at_corner = |at: usize| {
            let (a, b) = (
                sum(&steps[at - CORNER_STEPS..][..CORNER_STEPS]),
                sum(&steps[at..][..CORNER_STEPS]),
            );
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
        let weighed = |at: usize| Vec2::from(steps[at]) * (reach - at.abs_diff(middle)) as f64;
        let along = before.chain(after).fold(weighed(middle), |sum, at| sum + weighed(at));
        (-along.perp()).normalized()
    }
}
