//! Follows the edge of a mask's pixels.

use super::Mask;
use super::analyse::Run;
use crate::error::Result;
use crate::math::{Vec2, check};
use crate::shape::Polygon;
use crate::shape::polygon::distance_to_segment;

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

    /// The corners met on a clockwise walk round the part whose first pixel is `start`.
    fn corners_from(&self, start: (i32, i32)) -> Vec<Vec2> {
        let (mut corners, mut at, mut heading) = (vec![start.into()], start, (1, 0));
        loop {
            at = (at.0 + heading.0, at.1 + heading.1);
            if at == start {
                return corners;
            }
            let (left, right) = ((heading.1, -heading.0), (-heading.1, heading.0));
            let ahead = |side: (i32, i32)| {
                self.get((at.0 + ((heading.0 + side.0) >> 1), at.1 + ((heading.1 + side.1) >> 1)))
            };
            heading = match (ahead(left), ahead(right)) {
                (true, _) => left,
                (false, true) => continue,
                (false, false) => right,
            };
            corners.push(at.into());
        }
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
