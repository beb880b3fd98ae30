//! A square of 64 by 64 pixels, a word to a row, with the leftmost pixel in the lowest bit.

use crate::math::{Aabb, Vec2};
use crate::shape::grid::{Chunk, bit_range};

pub(in crate::shape) type Rows = [u64; 64];

/// The column and row of a block.
pub(in crate::shape) type BlockIndex = (i32, i32);

#[derive(Clone)]
pub(super) struct Block {
    pub rows: Rows,
    /// A bit for each row that has a pixel.
    pub used_rows: u64,
    /// A bit for each column that has a pixel.
    pub used_columns: u64,
    pub bounds: Aabb,
}

impl Default for Block {
    fn default() -> Self {
        Self { rows: [0; 64], used_rows: 0, used_columns: 0, bounds: Aabb::EMPTY }
    }
}

impl Chunk for Block {
    const SIDE: u32 = 64;

    #[inline]
    fn bounds(&self) -> Aabb {
        self.bounds
    }
}

impl Block {
    pub fn new((x, y): BlockIndex, rows: &Rows) -> Self {
        let used_columns = rows.iter().fold(0, |all, row| all | row);
        if used_columns == 0 {
            return Self::default();
        }
        let used_rows = rows.iter().rev().fold(0, |all, &row| all << 1 | u64::from(row != 0));
        let min = Vec2::from((used_columns.trailing_zeros(), used_rows.trailing_zeros()));
        let max = Vec2::from((64 - used_columns.leading_zeros(), 64 - used_rows.leading_zeros()));
        let bounds = Aabb { min, max }.translated((x * 64, y * 64).into());
        Self { rows: *rows, used_rows, used_columns, bounds }
    }

    /// The piece that holds a set pixel: its run, with the equal runs above and below it.
    ///
    /// Returns the run's bits, its first row and the row after its last.
    #[inline]
    pub fn piece_at(&self, column: u32, row: u32) -> (u64, usize, usize) {
        let (word, row) = (self.rows[row as usize], row as usize);
        let run = run_at(word, column);
        let with_ends = run | run << 1 | run >> 1;
        let repeats = |word: &&u64| **word & with_ends == run;
        let above = self.rows[..row].iter().rev().take_while(repeats).count();
        (run, row - above, row + 1 + self.rows[row + 1..].iter().take_while(repeats).count())
    }
}

/// The run of set bits in `word` that holds the set bit at `column`.
#[inline]
pub(super) fn run_at(word: u64, column: u32) -> u64 {
    let first = column + 1 - (word << (63 - column)).leading_ones();
    bit_range(first, column + (word >> column).trailing_ones() - 1)
}

/// `word` moved right on the screen by `places`, or left if that is negative. Less than 64.
#[inline]
pub(super) fn shifted(word: u64, places: i32) -> u64 {
    word << places.max(0) >> (-places).max(0)
}

/// Swaps rows and columns.
pub(super) fn transposed(mut rows: Rows) -> Rows {
    let (mut step, mut low_bits) = (32, u64::MAX >> 32);
    while step > 0 {
        for row in (0..64).filter(|row| row & step == 0) {
            let swapped = (rows[row] >> step ^ rows[row + step]) & low_bits;
            rows[row] ^= swapped << step;
            rows[row + step] ^= swapped;
        }
        step /= 2;
        low_bits ^= low_bits << step;
    }
    rows
}

/// The runs of set bits in a word, each as its first place and the place after its last.
pub(super) fn runs(mut word: u64) -> impl Iterator<Item = (i32, i32)> {
    std::iter::from_fn(move || {
        let first = (word != 0).then(|| word.trailing_zeros())?;
        let end = first + (word >> first).trailing_ones();
        word &= !bit_range(first, end - 1);
        Some((first as i32, end as i32))
    })
}
