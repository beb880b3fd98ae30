//! The minimum translation vector (MTV) of two masks with the same rotation.
//!
//! Short translations are searched exhaustively with the bitwise overlap test. Longer ones are found
//! by marching in fixed directions, and then shortened by local search.

use std::f64::consts::TAU;

use super::block::runs;
use super::overlap::whole_offsets;
use super::{Mask, MaskData};
use crate::math::{Aabb, Pose, Vec2, clamp};

/// Up to this length every push is tried, so the shortest is found.
const EXACT_WITHIN: f64 = 12.0;
const DIRECTIONS: u32 = 32;

/// Two masks that overlap, in the pixels of the one that stays.
struct MaskPair<'m> {
    still: &'m MaskData,
    mover: &'m MaskData,
    offset: Vec2,
    /// Turns a push into the world's directions, where ties are settled.
    frame: Pose,
}

impl Mask {
    /// The push that takes this mask out of `other`, which it overlaps, and a point in both; `None`
    /// unless their rows run the same way.
    pub(crate) fn bitwise_penetration(
        &self,
        pose: &Pose,
        other: &Self,
        other_pose: &Pose,
    ) -> Option<(Vec2, Vec2)> {
        let offset = other.0.offset_of(other_pose, &self.0, pose)?;
        let pair = MaskPair {
            still: &other.0,
            mover: &self.0,
            offset,
            frame: other.0.pose.then(other_pose),
        };
        pair.solve()
    }

    /// A [`bitwise_penetration`](Self::bitwise_penetration) for masks at different angles. This one
    /// is replaced by the pixels of the other's grid that it overlaps, so the push is enough but up to
    /// two pixels too long, and the point is only near both. Also returns that replacement, placed.
    pub(crate) fn resampled_penetration(
        &self,
        pose: &Pose,
        other: &Self,
        other_pose: &Pose,
    ) -> Option<(Vec2, Vec2, (Self, Pose))> {
        let frame = other.0.pose.then(other_pose);
        // Further out, the rounding of positions is no longer small beside a pixel.
        if frame.position.longer_side() + pose.position.longer_side() > 1e12 {
            return None;
        }
        let (cover, offset) = self.resampled(pose, &frame)?;
        let (push, point) = MaskPair { still: &other.0, mover: &cover.0, offset, frame }.solve()?;
        Some((push, point, (cover, Pose::at(offset).then(&frame))))
    }
}

impl MaskPair<'_> {
    /// The push and a point in both, in the world.
    fn solve(&self) -> Option<(Vec2, Vec2)> {
        let point = self.common_point()?;
        let mut best = None;
        // Most overlaps are shallow, and the first way out that is seen cuts the search short.
        for reach in [2.0, 5.0, EXACT_WITHIN] {
            best = best.or_else(|| self.shortest_near(Vec2::ZERO, reach, reach));
        }
        let push = best.unwrap_or_else(|| self.descend(self.march()));
        Some((self.frame.rotation.apply(push).without_negative_zero(), self.frame.apply(point)))
    }

    fn is_free(&self, push: Vec2) -> bool {
        !self.still.meets_at(self.mover, self.offset + push)
    }

    /// The shortest free push within `reach` of `center` on each axis, and no longer than `limit`.
    ///
    /// Along each axis, a shortest push is either nothing or ends with the pixels in line.
    fn shortest_near(&self, center: Vec2, reach: f64, limit: f64) -> Option<Vec2> {
        let options = |offset: f64, center: f64| {
            let lines = (offset + center - reach) as i32 - 1..=(offset + center + reach) as i32 + 1;
            let in_line = lines.map(move |line| f64::from(line) - offset);
            in_line
                .filter(|&push| push != 0.0)
                .chain([0.0])
                .filter(move |push| (push - center).abs() <= reach)
        };
        let mut best = (None, (limit * limit, f64::INFINITY, f64::INFINITY));
        for y in options(self.offset.y, center.y) {
            for push in options(self.offset.x, center.x).map(|x| Vec2::new(x, y)) {
                let seen = self.frame.rotation.apply(push);
                let rank = (push.dot(push), seen.y, seen.x);
                if rank < best.1 && self.is_free(push) {
                    best = (Some(push), rank);
                }
            }
        }
        best.0
    }

    /// The first way out on marches in all directions, with ever longer strides.
    fn march(&self) -> Vec2 {
        let ways: Vec<_> = (0..DIRECTIONS)
            .map(|step| Vec2::UP.rotated(TAU * f64::from(step) / f64::from(DIRECTIONS)))
            .collect();
        let mut distance = EXACT_WITHIN;
        loop {
            let stride = 1.0 + distance / 16.0;
            let shortened = |way: Vec2| {
                let (mut blocked, mut free) = (distance, distance + stride);
                while free - blocked > 0.5 {
                    let middle = (blocked + free) * 0.5;
                    *(if self.is_free(way * middle) { &mut free } else { &mut blocked }) = middle;
                }
                way * free
            };
            let open = ways.iter().copied().filter(|&way| self.is_free(way * (distance + stride)));
            match open.map(shortened).min_by(|a, b| a.length().total_cmp(&b.length())) {
                Some(push) => return push,
                None => distance += stride,
            }
        }
    }

    /// Shortens a free push for as long as one near it is shorter.
    fn descend(&self, mut push: Vec2) -> Vec2 {
        while let Some(better) = self
            .shortest_near(push, 3.0, push.length() + 1e-9)
            .filter(|better| better.length() < push.length())
        {
            push = better;
        }
        push
    }

    /// The middle of the overlap of two pixels, near the middle of the whole overlap.
    fn common_point(&self) -> Option<Vec2> {
        let ((left, right), (top, bottom)) =
            (whole_offsets(self.offset.x), whole_offsets(self.offset.y));
        let mut offsets = (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y)));
        let (right, down) = offsets.find(|&offset| self.still.meets(self.mover, offset))?;
        let visit_runs = |visit: &mut dyn FnMut(Aabb)| {
            for (x, y) in self.still.extent.common(self.mover.extent.moved((right, down))).places()
            {
                let words = self
                    .still
                    .rows((x, y))
                    .iter()
                    .zip(self.mover.window(x * 64 - right, y * 64 - down));
                for (row, (own, other)) in (y * 64..).zip(words) {
                    for (start, end) in runs(own & other) {
                        visit(Aabb {
                            min: (x * 64 + start, row).into(),
                            max: (x * 64 + end - 1, row).into(),
                        });
                    }
                }
            }
        };
        let mut all = Aabb::EMPTY;
        visit_runs(&mut |run| all = all.union(&run));
        let (middle, mut nearest) = (all.center(), (f64::INFINITY, Vec2::ZERO));
        let column = f64::from(middle.x as i32);
        visit_runs(&mut |run| {
            let pixel = Vec2::new(clamp(column, run.min.x, run.max.x), run.min.y);
            let gap = (pixel - middle).dot(pixel - middle);
            if gap < nearest.0 {
                nearest = (gap, pixel);
            }
        });
        Some(nearest.1 + (Vec2::new(1.0, 1.0) + self.offset - (right, down).into()) * 0.5)
    }
}
