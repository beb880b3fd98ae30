//! The leftmost and rightmost pixel of each row, which rule out most overlaps of two sprites.

use std::ops::Range;

use super::block::Block;
use crate::shape::grid::Grid;

/// Rows are compared so many at a time.
const LANES: usize = 16;

/// For each row, its first set pixel and the one after its last. Blank rows pad the end.
pub(super) struct RowSpans {
    starts: Vec<i16>,
    ends: Vec<i16>,
}

impl RowSpans {
    pub fn new(grid: &Grid<Block>, height: u32) -> Self {
        let height = height as usize + LANES;
        let mut spans = Self { starts: vec![i16::MAX; height], ends: vec![i16::MIN; height] };
        for ((x, y), block) in grid.chunks() {
            for (row, word) in (y as usize * 64..).zip(block.rows).filter(|&(_, word)| word != 0) {
                let left = x as i16 * 64;
                spans.starts[row] = spans.starts[row].min(left + word.trailing_zeros() as i16);
                spans.ends[row] = left + (64 - word.leading_zeros()) as i16;
            }
        }
        spans
    }

    /// Whether every row of `other`, at `(x, y)`, starts where this one's has ended or later.
    #[inline]
    pub fn is_left_of(&self, other: &Self, (x, y): (i32, i32), rows: Range<i32>) -> bool {
        let count = rows.len().next_multiple_of(LANES);
        let ends = &self.ends[rows.start as usize..][..count];
        let starts = &other.starts[(rows.start - y) as usize..][..count];
        let reaches = ends.iter().zip(starts).map(|(end, start)| end.saturating_sub(*start));
        reaches.fold(i16::MIN, i16::max) <= x as i16
    }
}
