//! Contour tracing along the edges of a mask's pixels, and Douglas-Peucker simplification of it.

use super::analyse::Run;
use super::block::{runs, transposed};
use super::{Mask, PixelRect, Rows};
use crate::error::Result;
use crate::math::{Aabb, SweptAabb, Vec2, check};
use crate::shape::polygon::distance_to_segment;
use crate::shape::{Polygon, local_swept_aabb};

/// A point of the pixel grid, or a unit step along it.
pub(super) type Step = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hand {
    Left,
    Right,
}

impl Mask {
    /// The outline of the largest [part](Self::parts), with its holes filled; `None` if no pixel is
    /// set.
    ///
    /// It has few points, and strays from the pixels' edge by `tolerance` at most.
    ///
    /// ```
    /// use carom::{Circle, Mask};
    ///
    /// let disc = Mask::from_shape(&Circle::new(0.0, 0.0, 30.0)?)?;
    /// assert!(disc.outline(2.0)?.unwrap().points().len() <= 16);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn outline(&self, tolerance: f64) -> Result<Option<Polygon>> {
        let mut tolerance =
            crate::math::min(check::length("tolerance", tolerance)?, f64::from(2 * Self::MAX_SIDE));
        let parts = self.0.connected_runs();
        let largest = parts.iter().rev().max_by_key(|runs| runs.iter().map(Run::len).sum::<u64>());
        let Some(runs) = largest else { return Ok(None) };
        let ring = self.corners_from((runs[0].start, runs[0].row));
        loop {
            let points = simplified(&ring, tolerance);
            let has_area = points.len() >= 3;
            let polygon = Polygon::new(points.into_iter().map(|point| self.0.pose.apply(point)));
            if tolerance == 0.0 || (has_area && polygon.is_ok()) {
                return polygon.map(Some);
            }
            // A short cut has crossed another stretch of the outline, or flattened it.
            tolerance = if tolerance > 0.5 { tolerance * 0.7 } else { 0.0 };
        }
    }

    /// Visits the straight lines between set and clear pixels near `view`.
    pub(in crate::shape) fn visit_edges(&self, view: &Aabb, visit: &mut dyn FnMut([Vec2; 2])) {
        let data = &*self.0;
        let view = local_swept_aabb(&SweptAabb::still(*view), &data.pose).start;
        // A pixel owns its left and top edges, so the last lines belong to pixels past the extent.
        let extent = PixelRect {
            right: data.extent.right + 1,
            bottom: data.extent.bottom + 1,
            ..data.extent
        };
        for (x, y) in extent.near(&view).places() {
            let (left, top, own) = (x * 64, y * 64, data.rows((x, y)));
            let changes = |other: Rows| std::array::from_fn(|row| own[row] ^ other[row]);
            let level = changes(data.window(left, top - 1));
            let upright = transposed(changes(data.window(left - 1, top)));
            for (line, (level, upright)) in (0..).zip(level.into_iter().zip(upright)) {
                let level = runs(level).map(|(start, end)| [(start, line), (end, line)]);
                let upright = runs(upright).map(|(start, end)| [(line, start), (line, end)]);
                for ends in level.chain(upright) {
                    visit(ends.map(|(x, y)| data.pose.apply((left + x, top + y).into())));
                }
            }
        }
    }

    /// The corners met on a clockwise walk round the part whose first pixel is `start`.
    fn corners_from(&self, start: Step) -> Vec<Vec2> {
        let (mut corners, mut last) = (vec![start.into()], (1, 0));
        for (at, heading) in
            self.walk_edge(start, last, Hand::Right).skip(1).take_while(|&(at, _)| at != start)
        {
            if std::mem::replace(&mut last, heading) != heading {
                corners.push(at.into());
            }
        }
        corners
    }

    /// The endless walk along the pixels' edge with the set pixels on one `hand`: each grid point,
    /// and the step taken from it.
    #[inline]
    #[inline]
    pub(super) fn walk_edge(
        &self,
        start: Step,
        heading: Step,
        hand: Hand,
    ) -> impl Iterator<Item = (Step, Step)> {
        let (mut at, mut heading, mut block) = (start, heading, ((0, 0), self.0.rows((0, 0))));
        let turn = if hand == Hand::Right { 1 } else { -1 };
        std::iter::repeat_with(move || {
            let (taken, (x, y)) = ((at, heading), heading);
            at = (at.0 + x, at.1 + y);
            let (outward, inward) = ((y * turn, -x * turn), (-y * turn, x * turn));
            let [is_set_outside, is_set_inside] = [outward, inward].map(|side| {
                let (x, y) = (at.0 + ((x + side.0) >> 1), at.1 + ((y + side.1) >> 1));
                if block.0 != (x >> 6, y >> 6) {
                    block = ((x >> 6, y >> 6), self.0.rows((x >> 6, y >> 6)));
                }
                block.1[(y & 63) as usize] >> (x & 63) & 1 != 0
            });
            let onward = if is_set_inside { heading } else { inward };
            heading = if is_set_outside { outward } else { onward };
            taken
        })
    }
}

/// Douglas and Peucker's simplification of a ring.
fn simplified(ring: &[Vec2], tolerance: f64) -> Vec<Vec2> {
    if tolerance == 0.0 {
        return ring.to_vec();
    }
    let (mut kept, mut stretches) = (Vec::new(), vec![(0, ring.len())]);
    while let Some((first, last)) = stretches.pop() {
        let strays = (first + 1..last).map(|index| {
            (distance_to_segment(ring[index], ring[first], ring[last % ring.len()]), index)
        });
        // Of equal strays the middle one is taken, or a long staircase would be split step by step.
        let off_middle = |index: usize| (2 * index).abs_diff(first + last);
        match strays.max_by(|a, b| a.0.total_cmp(&b.0).then(off_middle(b.1).cmp(&off_middle(a.1))))
        {
            Some((stray, index)) if stray > tolerance => {
                stretches.extend([(index, last), (first, index)])
            }
            _ => kept.push(ring[first]),
        }
    }
    kept
}
