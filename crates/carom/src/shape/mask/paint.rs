//! Edits a mask with a shape, and measures what the two have in common.

use std::sync::{Arc, OnceLock};

use super::block::Block;
use super::rasterize::{Coverage, Rasterizer};
use super::{BlockIndex, Mask, MaskData, Rows};
use crate::math::{Aabb, Pose, Vec2};
use crate::shape::{AsShape, Placed, Rect};

impl Mask {
    /// Clears the pixels that [`from_shape`](Self::from_shape) would set, and returns how many
    /// changed. It costs the shape's own area, whatever the size of the mask.
    pub fn erase(&mut self, shape: &impl AsShape) -> u64 {
        self.paint(&Pose::IDENTITY, shape.placed(), false)
    }

    /// Sets the pixels that [`from_shape`](Self::from_shape) would set, as far as they are inside
    /// the frame, and returns how many changed.
    pub fn fill(&mut self, shape: &impl AsShape) -> u64 {
        self.paint(&Pose::IDENTITY, shape.placed(), true)
    }

    /// Fills or erases `shape` in this mask as it lies at `pose`.
    pub(crate) fn paint(&mut self, pose: &Pose, shape: Placed<'_>, value: bool) -> u64 {
        let before = self.count();
        let stencil = Rasterizer::new(shape, &self.0.pose.then(pose), Coverage::Centers);
        for place in stencil.places(if value { self.0.frame() } else { self.0.extent }) {
            if value || self.0.grid.get(place).is_some() {
                self.paint_block(place, &stencil.block(place), value);
            }
        }
        before.abs_diff(self.count())
    }

    pub(super) fn paint_block(&mut self, place: BlockIndex, stencil: &Rows, value: bool) {
        let old = self.0.rows(place);
        let new = std::array::from_fn(|row| {
            if value { old[row] | stencil[row] } else { old[row] & !stencil[row] }
        });
        let new = self.0.clipped(place, new);
        if new != *old {
            let data = Arc::make_mut(&mut self.0);
            data.put(place, &new);
            if value && data.spans.get().is_some() {
                data.spans = OnceLock::from(None);
            }
        }
    }

    /// The blocks of this mask's pixels that `shape` overlaps, by rows. Some may be blank.
    fn overlapped<'s>(
        &'s self,
        shape: Placed<'s>,
    ) -> impl Iterator<Item = (BlockIndex, Rows)> + 's {
        let stencil = Rasterizer::new(shape, &self.0.pose, Coverage::Overlapped);
        stencil.places(self.0.extent).filter_map(move |place| {
            let (own, other) = (&self.0.grid.get(place)?.rows, stencil.block(place));
            Some((place, std::array::from_fn(|row| own[row] & other[row])))
        })
    }

    /// The column and row of the first pixel that `other` overlaps, reading row by row.
    pub fn overlap_point(&self, other: &impl AsShape) -> Option<(i32, i32)> {
        let mut first: Option<(i32, i32)> = None;
        for ((x, y), rows) in self.overlapped(other.placed()) {
            if first.is_some_and(|(_, row)| row < y * 64) {
                break;
            }
            let found = (y * 64..).zip(rows).find(|&(_, word)| word != 0);
            let found = found.map(|(row, word)| (x * 64 + word.trailing_zeros() as i32, row));
            first = first.into_iter().chain(found).min_by_key(|&(_, row)| row);
        }
        first
    }

    /// The number of this mask's pixels that `other` overlaps.
    ///
    /// ```
    /// use carom::{Mask, Rect};
    ///
    /// let (large, small) = (Mask::full(8, 8)?, Mask::full(4, 4)?);
    /// let small = small.at((6, 5), 0.0)?;
    /// assert_eq!(large.overlap_area(&small), 6);
    /// assert_eq!(large.overlap_bounds(&small), Some(Rect::new(6.0, 5.0, 2.0, 3.0)?));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn overlap_area(&self, other: &impl AsShape) -> u64 {
        let count = |rows: Rows| rows.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        self.overlapped(other.placed()).map(|(_, rows)| count(rows)).sum()
    }

    /// The bounds of this mask's pixels that `other` overlaps.
    pub fn overlap_bounds(&self, other: &impl AsShape) -> Option<Rect> {
        let blocks = self.overlapped(other.placed()).map(|(place, rows)| Block::new(place, &rows));
        let bounds = blocks.fold(Aabb::EMPTY, |all, block| all.union(&block.bounds));
        (bounds != Aabb::EMPTY).then(|| Rect::from_bounds(self.0.pose.apply_to_bounds(&bounds)))
    }

    /// This mask with only the pixels that `other` overlaps.
    pub fn overlap_mask(&self, other: &impl AsShape) -> Self {
        let mut data = self.0.sibling(self.0.width, self.0.height, Vec2::ZERO);
        self.overlapped(other.placed()).for_each(|(place, rows)| data.put(place, &rows));
        data.into()
    }
}

impl MaskData {
    /// A blank frame on the same grid as this one, that starts at the pixel corner `start`.
    pub(super) fn sibling(&self, width: u32, height: u32, start: Vec2) -> Self {
        let pose = Pose { position: self.pose.apply(start), ..self.pose };
        Self { pose, smoothing: self.smoothing, ..Self::sized(width, height) }
    }
}
