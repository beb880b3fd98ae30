//! Contour tracing along the edges of a mask's pixels, and Douglas-Peucker simplification of it.

use super::analyse::PixelRun;
use super::block::{runs, transposed};
use super::{BlockIndex, Mask, PixelRect, Rows};
use crate::error::Result;
use crate::math::{Aabb, SweptAabb, Vec2, check};
use crate::shape::polygon::distance_to_segment;
use crate::shape::{Polygon, local_swept_aabb};

/// A point of the pixel grid, or a unit step along it.
pub(super) type Step = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Handedness {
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
        let largest =
            parts.iter().rev().max_by_key(|runs| runs.iter().map(PixelRun::len).sum::<u64>());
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
        for (at, heading) in self
            .walk_edge(start, last, Handedness::Right)
            .skip(1)
            .take_while(|&(at, _)| at != start)
        {
            if std::mem::replace(&mut last, heading) != heading {
                corners.push(at.into());
            }
        }
        corners
    }

    /// The four pixels around a grid point, a bit each in reading order.
    #[inline(never)]
    fn pixels_around(&self, (x, y): Step) -> u64 {
        let bit = |pixel| u64::from(self.get(pixel));
        bit((x - 1, y - 1)) | bit((x, y - 1)) << 1 | bit((x - 1, y)) << 2 | bit((x, y)) << 3
    }

    /// The endless walk along the pixels' edge with the set pixels on one `hand`: each grid point,
    /// and the step taken from it.
    #[inline]
    pub(super) fn walk_edge(
        &self,
        start: Step,
        heading: Step,
        hand: Handedness,
    ) -> ContourWalk<'_> {
        let heading = STEPS.iter().position(|&step| step == heading).unwrap_or_default();
        let index = (start.0 >> 6, start.1 >> 6);
        ContourWalk {
            mask: self,
            at: start,
            heading,
            turns: &TURNS[hand as usize],
            index,
            rows: self.0.rows(index),
        }
    }
}

/// The four headings, each a right turn from the one before.
const STEPS: [Step; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// The next heading, by hand, heading and the four pixels around a grid point in reading order.
static TURNS: [[[u8; 16]; 4]; 2] = {
    // The bit of the pixel that is ahead and to the left, for each heading.
    const AHEAD_LEFT: [usize; 4] = [1, 3, 2, 0];
    let (mut turns, mut case) = ([[[0; 16]; 4]; 2], 0);
    while case < 64 {
        let (heading, pixels) = (case / 16, case % 16);
        let (left, right) = ((heading + 3) % 4, (heading + 1) % 4);
        let (has_left, has_right) =
            (pixels >> AHEAD_LEFT[heading] & 1 != 0, pixels >> AHEAD_LEFT[right] & 1 != 0);
        turns[Handedness::Left as usize][heading][pixels] = if has_right {
            right
        } else if has_left {
            heading
        } else {
            left
        } as u8;
        turns[Handedness::Right as usize][heading][pixels] = if has_left {
            left
        } else if has_right {
            heading
        } else {
            right
        } as u8;
        case += 1;
    }
    turns
};

/// Follows a contour by marching squares.
pub(super) struct ContourWalk<'m> {
    mask: &'m Mask,
    at: Step,
    heading: usize,
    turns: &'static [[u8; 16]; 4],
    /// The block that was read last.
    index: BlockIndex,
    rows: &'m Rows,
}

impl ContourWalk<'_> {
    /// Takes a step, and returns the grid point that it leads to.
    #[inline(always)]
    pub fn advance(&mut self) -> Step {
        let (right, down) = STEPS[self.heading % 4];
        let (x, y) = (self.at.0 + right, self.at.1 + down);
        let (column, row) =
            ((x - self.index.0 * 64 - 1) as usize, (y - self.index.1 * 64 - 1) as usize);
        let pixels = if column < 63 && row < 63 {
            (self.rows[row] >> column & 3) | (self.rows[row + 1] >> column & 3) << 2
        } else {
            self.index = (x >> 6, y >> 6);
            self.rows = self.mask.0.rows(self.index);
            self.mask.pixels_around((x, y))
        };
        (self.at, self.heading) =
            ((x, y), self.turns[self.heading % 4][pixels as usize % 16].into());
        self.at
    }
}

impl Iterator for ContourWalk<'_> {
    type Item = (Step, Step);

    fn next(&mut self) -> Option<Self::Item> {
        let taken = (self.at, STEPS[self.heading]);
        self.advance();
        Some(taken)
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
