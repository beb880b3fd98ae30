//! Bounds in whole ticks, a few dozen to a typical body. That size decides only the speed.
//!
//! Rounding never reverses an order, so boxes that meet still do. Only the low bits are kept:
//! bodies that are far apart may then seem near, but near ones never seem far.

use super::team::{Team, headcount, sample};
use crate::math::{Bounds, Vec2, max, min};

const TICKS_PER_BODY: f64 = 40.0;
/// A body this many ticks wide or high is too large to be told by its ticks.
pub(super) const OVERSIZE: u32 = 4096;
/// Bodies converted at once, with everything in the nearest cache.
pub(super) const BLOCK: usize = 128;

/// Ticks for each pixel.
#[derive(Clone, Copy)]
pub(super) struct Scale(Vec2);

impl Scale {
    pub fn new(teams: &[Team], bounds: &[Bounds]) -> Self {
        const MAX_SAMPLES: usize = 128;
        let count = headcount(teams);
        let mut sizes = [[0.0; MAX_SAMPLES]; 2];
        let (samples, mut spread) = ((count / 32).clamp(16, MAX_SAMPLES), Bounds::EMPTY);
        for (at, id) in sample(teams, samples).enumerate() {
            let bounds = &bounds[id as usize];
            (sizes[0][at], sizes[1][at]) = (bounds.size().x, bounds.size().y);
            spread = spread.union(bounds);
        }
        let [width, height] = sizes.each_mut().map(|sizes| typical(&mut sizes[..samples]));
        // Level segments have no height, and points no size at all.
        let longer = match max(width, height) {
            0.0 => spread.size().longer_side() / count as f64,
            longer => longer,
        };
        let ticks = |size: f64| TICKS_PER_BODY / max(size, max(longer / 64.0, 1e-9));
        Self(Vec2::new(ticks(width), ticks(height)))
    }
}

/// The mean size, in which a few giants count as no more than large.
fn typical(sizes: &mut [f64]) -> f64 {
    let large = *sizes.select_nth_unstable_by(sizes.len() * 13 / 16, f64::total_cmp).1;
    sizes.iter().map(|&size| min(size, 2.0 * large)).sum::<f64>() / sizes.len() as f64
}

/// Adding 1.5 × 2^52 leaves the rounded number in the low bits. Unlike `as`, this vectorises.
/// Further out the steps grow, and at last the order reverses, which makes a body oversize.
#[inline(always)]
pub(super) fn whole(number: f64) -> u64 {
    (number + 6_755_399_441_055_744.0).to_bits()
}

/// Some bodies in ticks.
pub(super) struct Block {
    lows: [[f64; 2]; BLOCK],
    highs: [[f64; 2]; BLOCK],
    pub corners: [[u32; 2]; BLOCK],
    /// At most [`OVERSIZE`].
    pub sizes: [[u32; 2]; BLOCK],
}

impl Block {
    #[inline(always)]
    pub fn new() -> Self {
        let (floats, ticks) = ([[0.0; 2]; BLOCK], [[0; 2]; BLOCK]);
        Self { lows: floats, highs: floats, corners: ticks, sizes: ticks }
    }

    #[inline(always)]
    pub fn load(&mut self, Scale(Vec2 { x, y }): Scale, ids: &[u32], bounds: &[Bounds]) {
        for ((low, high), &id) in self.lows.iter_mut().zip(&mut self.highs).zip(ids) {
            let Bounds { min, max } = bounds[id as usize];
            (*low, *high) = ([min.x * x, min.y * y], [max.x * x, max.y * y]);
        }
        let (lows, highs) = (self.lows.as_flattened(), self.highs.as_flattened());
        let (corners, sizes) = (self.corners.as_flattened_mut(), self.sizes.as_flattened_mut());
        for at in 0..2 * BLOCK {
            let (low, high) = (whole(lows[at]), whole(highs[at]));
            corners[at] = low as u32;
            sizes[at] = high.wrapping_sub(low).min(OVERSIZE.into()) as u32;
        }
    }
}
