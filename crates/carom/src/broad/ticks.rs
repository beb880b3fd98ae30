//! Bounds in whole ticks, a few dozen to a typical body. That size decides only the speed.
//!
//! Rounding never reverses an order, so boxes that meet still do. Only the low bits are kept:
//! bodies that are far apart may then seem near, but near ones never seem far.

use fearless_simd::{f64x8, prelude::*, u32x16, u64x8};

use crate::math::{Aabb, Vec2, max, min};

const MAX_SAMPLES: usize = 128;
const TICKS_PER_BODY: f64 = 40.0;
/// A body this many ticks wide or high is too large to be told by its ticks.
pub(super) const OVERSIZE: u32 = 4096;
/// Bodies converted at once.
pub(super) const LANES: usize = 16;
/// Adding 1.5 × 2^52 leaves a rounded number in the low bits. Further out the steps grow, and at
/// last the order reverses, which makes a body oversize.
pub(super) const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// Ticks for each pixel.
#[derive(Clone, Copy)]
pub(super) struct Scale(Vec2);

impl Scale {
    pub fn samples_for(count: usize) -> usize {
        (count / 32).clamp(16, MAX_SAMPLES)
    }

    /// For some ids, of which there must be one at least.
    pub fn of(ids: &[u32], bounds: &[Aabb]) -> Self {
        let sample = scattered(Self::samples_for(ids.len()), ids.len()).map(|at| ids[at]);
        Self::from_sample(sample, ids.len(), bounds)
    }

    /// For `count` ids, of which `sample` gives [`Self::samples_for`].
    pub fn from_sample(sample: impl Iterator<Item = u32>, count: usize, bounds: &[Aabb]) -> Self {
        let mut sizes = [[0.0; MAX_SAMPLES]; 2];
        let (samples, mut spread) = (Self::samples_for(count), Aabb::EMPTY);
        for (at, id) in sample.enumerate() {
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

    /// The left, the top, the width and the height, as in [`Ticks`].
    #[inline(always)]
    pub fn ticks(self, Aabb { min, max }: &Aabb) -> [u32; 4] {
        let whole = |pixels: f64, scale: f64| (pixels * scale + ROUNDER).to_bits();
        let (x, y) = (whole(min.x, self.0.x), whole(min.y, self.0.y));
        let size = |high: u64, low: u64| high.wrapping_sub(low).min(OVERSIZE.into()) as u32;
        [x as u32, y as u32, size(whole(max.x, self.0.x), x), size(whole(max.y, self.0.y), y)]
    }
}

/// Fractions of a turn, for a square across and a square down, that spread any patch evenly.
const TURNS: [u32; 2] = [0xC13F_A9A9, 0x91E1_0DA5];

/// A number below `count` for a square of the plane.
#[inline(always)]
pub(super) fn square_hash(column: u32, row: u32, count: u32) -> u32 {
    let turn = column.wrapping_mul(TURNS[0]).wrapping_add(row.wrapping_mul(TURNS[1]));
    ((u64::from(turn) * u64::from(count)) >> 32) as u32
}

#[inline(always)]
pub(super) fn square_hashes<S: Simd>(columns: u32x16<S>, rows: u32x16<S>, count: u32) -> u32x16<S> {
    let (low, high) = (columns * TURNS[0] + rows * TURNS[1]).widening_mul(count);
    (low >> 32).narrow(high >> 32)
}

/// `count` places in `0..len`, in steps that do not fall in with any pattern of spawning.
pub(super) fn scattered(count: usize, len: usize) -> impl Iterator<Item = usize> {
    const GOLDEN: u32 = 0x9E37_79B9;
    (1..=count as u32)
        .map(move |i| ((u64::from(i.wrapping_mul(GOLDEN)) * len as u64) >> 32) as usize)
}

/// The mean size, in which a few giants count as no more than large.
fn typical(sizes: &mut [f64]) -> f64 {
    let large = *sizes.select_nth_unstable_by(sizes.len() * 13 / 16, f64::total_cmp).1;
    sizes.iter().map(|&size| min(size, 2.0 * large)).sum::<f64>() / sizes.len() as f64
}

/// Up to [`LANES`] bodies.
pub(super) struct Ticks<S: Simd> {
    pub ids: u32x16<S>,
    pub x: u32x16<S>,
    pub y: u32x16<S>,
    /// At most [`OVERSIZE`].
    pub width: u32x16<S>,
    pub height: u32x16<S>,
    /// One bit for each lane that holds a body.
    pub present: u64,
}

impl<S: Simd> Ticks<S> {
    #[inline(always)]
    pub fn load(simd: S, Scale(Vec2 { x, y }): Scale, ids: &[u32], bounds: &[Aabb]) -> Self {
        let (present, mut padded) = ((1 << ids.len()) - 1, [ids[0]; LANES]);
        let ids = ids.first_chunk::<LANES>().unwrap_or_else(|| {
            padded[..ids.len()].copy_from_slice(ids);
            &padded
        });
        let scale = f64x8::load_array(simd, [x, y, x, y, x, y, x, y]);
        let (corners_a, sizes_a) = eight(scale, &ids[..8], bounds);
        let (corners_b, sizes_b) = eight(scale, &ids[8..], bounds);
        let ((x, y), (width, height)) =
            (corners_a.deinterleave(corners_b), sizes_a.deinterleave(sizes_b));
        Self { ids: u32x16::load_array_ref(simd, ids), x, y, width, height, present }
    }
}

/// The corners and the sizes of eight bodies, x and y in turn.
#[inline(always)]
fn eight<S: Simd>(scale: f64x8<S>, ids: &[u32], bounds: &[Aabb]) -> (u32x16<S>, u32x16<S>) {
    let ((low_a, high_a), (low_b, high_b)) =
        (four(scale, &ids[..4], bounds), four(scale, &ids[4..], bounds));
    (low_a.narrow(low_b), (high_a - low_a).saturating_narrow(high_b - low_b).min(OVERSIZE))
}

#[inline(always)]
fn four<S: Simd>(scale: f64x8<S>, ids: &[u32], bounds: &[Aabb]) -> (u64x8<S>, u64x8<S>) {
    let (a, b) = (&bounds[ids[0] as usize], &bounds[ids[1] as usize]);
    let (c, d) = (&bounds[ids[2] as usize], &bounds[ids[3] as usize]);
    (whole(scale, [a.min, b.min, c.min, d.min]), whole(scale, [a.max, b.max, c.max, d.max]))
}

#[inline(always)]
fn whole<S: Simd>(scale: f64x8<S>, [a, b, c, d]: [Vec2; 4]) -> u64x8<S> {
    let points = f64x8::load_array(scale.token(), [a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y]);
    (points * scale + ROUNDER).to_bits()
}
