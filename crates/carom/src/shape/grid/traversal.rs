//! Grid traversal for a swept AABB: scanline rasterisation of its path, near to far.
//!
//! Each row's cells are one word of occupancy bits, so empty cells cost nothing.

use crate::math::{Aabb, SweptAabb, Vec2, clamp, max, min};

/// A swept AABB in units of cells, and how much of it is still wanted.
pub(in crate::shape) struct GridTraversal {
    start: Aabb,
    delta: Vec2,
    /// The fraction of the move that crosses one row; 0 for a level move.
    per_row: f64,
    pub reach: f64,
}

/// The whole number nearest to `x`, if that fits. It is quicker than a cast.
#[inline]
pub(in crate::shape) fn nearest_whole(x: f64) -> i32 {
    // Adding this leaves the number in the low bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    (x + ROUNDER).to_bits() as i32
}

/// The bits from `first` to `last`, both included.
#[inline]
pub(in crate::shape) fn bit_range(first: u32, last: u32) -> u64 {
    (u64::MAX << first) & (u64::MAX >> (63 - last))
}

/// The places of a word's set bits, lowest first.
#[inline]
pub(in crate::shape) fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        place
    })
}

impl GridTraversal {
    /// In cells. It covers rounding, so that a cell that is only touched is found.
    pub const SLACK: f64 = 1.0 / (1 << 16) as f64;

    pub fn new(swept_aabb: &SweptAabb) -> Self {
        let delta = swept_aabb.delta;
        let per_row = if delta.y.abs() > Self::SLACK * 0.25 { 1.0 / delta.y } else { 0.0 };
        Self { start: swept_aabb.start.inflated(Self::SLACK), delta, per_row, reach: 1.0 }
    }

    /// Visits the set squares that the swept AABB crosses, of a block of `count` by `count` squares
    /// of `side` cells each. `row_bits` says which are set.
    #[inline]
    pub fn block(
        &mut self,
        corner: Vec2,
        side: f64,
        count: u32,
        row_bits: impl Fn(u32) -> u64,
        mut visit: impl FnMut(&mut Self, u32, u32),
    ) {
        self.rows(corner, side, count, row_bits, |scan, row, bits| {
            let column = scan.nearest(bits);
            visit(scan, column, row);
            1 << column
        });
    }

    /// The place of the set bit that the move meets first.
    #[inline]
    pub fn nearest(&self, bits: u64) -> u32 {
        if self.delta.x < 0.0 { 63 - bits.leading_zeros() } else { bits.trailing_zeros() }
    }

    /// As [`block`](Self::block), but `visit` gets a row's crossed squares and returns those that
    /// it has dealt with, at least one.
    #[inline]
    pub fn rows(
        &mut self,
        corner: Vec2,
        side: f64,
        count: u32,
        row_bits: impl Fn(u32) -> u64,
        mut visit: impl FnMut(&mut Self, u32, u64) -> u64,
    ) {
        let (scale, end) = (1.0 / side, f64::from(count));
        let squares = |low: f64, high: f64, origin: f64| {
            let (low, high) = ((low - origin) * scale, (high - origin) * scale);
            (high >= 0.0 && low < end).then(|| (low as u32, min(high, end - 1.0) as u32))
        };
        let Some((top, bottom)) = self.fractions_in(corner.x, side * end).and_then(|(from, to)| {
            let (a, b) = (self.delta.y * from, self.delta.y * to);
            squares(self.start.min.y + min(a, b), self.start.max.y + max(a, b), corner.y)
        }) else {
            return;
        };
        for step in 0..=bottom - top {
            let row = if self.delta.y < 0.0 { bottom - step } else { top + step };
            let mut bits = row_bits(row);
            while bits != 0 {
                let Some((left, right)) = self.extent_in(corner.y + f64::from(row) * side, side)
                else {
                    return;
                };
                bits &= squares(left, right, corner.x).map_or(0, |(a, b)| bit_range(a, b));
                let reach = self.reach;
                while bits != 0 && self.reach == reach {
                    bits &= !visit(self, row, bits);
                }
            }
        }
    }

    /// The part of the move during which the box is within a band of columns.
    #[inline]
    fn fractions_in(&self, left: f64, width: f64) -> Option<(f64, f64)> {
        let per_column = if self.delta.x.abs() > Self::SLACK { 1.0 / self.delta.x } else { 0.0 };
        self.fractions(left - self.start.max.x, left + width - self.start.min.x, per_column)
    }

    #[inline]
    fn fractions(&self, low: f64, high: f64, per_cell: f64) -> Option<(f64, f64)> {
        let (a, b) = if per_cell == 0.0 { (0.0, 1.0) } else { (low * per_cell, high * per_cell) };
        let (from, to) = (clamp(min(a, b), 0.0, 1.0), clamp(max(a, b), 0.0, 1.0));
        (from <= self.reach).then_some((from, min(to, self.reach)))
    }

    /// How far left and right the box gets within a band of rows; `None` beyond the reach.
    #[inline]
    fn extent_in(&self, top: f64, height: f64) -> Option<(f64, f64)> {
        let (from, to) =
            self.fractions(top - self.start.max.y, top + height - self.start.min.y, self.per_row)?;
        let (a, b) = (self.delta.x * from, self.delta.x * to);
        Some((self.start.min.x + min(a, b), self.start.max.x + max(a, b)))
    }
}
