//! AABB quantization: converts `f64` bounds to small integers, so that a SIMD register holds 16 or
//! 32 of them. A typical body is about 40 units wide; the scale affects only speed.
//!
//! It is conservative. Rounding is monotonic, so AABBs that meet still meet. Only the low bits are
//! kept, so distant bodies may alias as near ones, which the exact test then rejects.

use fearless_simd::{f64x8, prelude::*, u32x16, u64x8};

use crate::math::{Aabb, Vec2, max, min};

const MAX_SAMPLES: usize = 128;
const UNITS_PER_BODY: f64 = 40.0;
/// Sizes saturate here. A body that is this wide or high needs another path.
pub(super) const OVERSIZE: u32 = 4096;
/// Bodies converted at once.
pub(super) const LANES: usize = 16;
/// Adding 1.5 × 2^52 leaves the rounded number in the low bits of the mantissa. For very large
/// inputs precision drops and at last the order reverses, which marks a body as oversize.
pub(super) const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// The scale, in quantized units per world unit, on each axis.
#[derive(Clone, Copy)]
pub(super) struct Quantizer(Vec2);

impl Quantizer {
    pub fn samples_for(count: usize) -> usize {
        (count / 32).clamp(16, MAX_SAMPLES)
    }

    /// Chooses the scale for `ids`, which must not be empty.
    pub fn of(ids: &[u32], bounds: &[Aabb]) -> Self {
        let sample = sample_indices(Self::samples_for(ids.len()), ids.len()).map(|at| ids[at]);
        Self::from_sample(sample, ids.len(), bounds)
    }

    /// Chooses the scale for `count` ids, from a sample of [`Self::samples_for`] of them.
    pub fn from_sample(sample: impl Iterator<Item = u32>, count: usize, bounds: &[Aabb]) -> Self {
        let mut sizes = [[0.0; MAX_SAMPLES]; 2];
        let (samples, mut spread) = (Self::samples_for(count), Aabb::EMPTY);
        for (at, id) in sample.enumerate() {
            let bounds = &bounds[id as usize];
            (sizes[0][at], sizes[1][at]) = (bounds.size().x, bounds.size().y);
            spread = spread.union(bounds);
        }
        let [width, height] = sizes.each_mut().map(|sizes| winsorized_mean(&mut sizes[..samples]));
        // Horizontal segments have no height, and points no size at all.
        let longer = match max(width, height) {
            0.0 => spread.size().longer_side() / count as f64,
            longer => longer,
        };
        let scale = |size: f64| UNITS_PER_BODY / max(size, max(longer / 64.0, 1e-9));
        Self(Vec2::new(scale(width), scale(height)))
    }

    /// The left, the top, the width and the height, as in [`QuantizedAabbs`].
    #[inline]
    pub fn quantize(self, Aabb { min, max }: &Aabb) -> [u32; 4] {
        let round = |value: f64, scale: f64| (value * scale + ROUNDER).to_bits();
        let (x, y) = (round(min.x, self.0.x), round(min.y, self.0.y));
        let size = |high: u64, low: u64| high.wrapping_sub(low).min(OVERSIZE.into()) as u32;
        [x as u32, y as u32, size(round(max.x, self.0.x), x), size(round(max.y, self.0.y), y)]
    }
}

/// The steps of the R2 low-discrepancy sequence in 32-bit fixed point, which spread any block of
/// cells evenly over the buckets.
const R2_STEPS: [u32; 2] = [0xC13F_A9A9, 0x91E1_0DA5];

/// Hashes a grid cell to `0..count`.
#[inline]
pub(super) fn cell_hash(column: u32, row: u32, count: u32) -> u32 {
    let hash = column.wrapping_mul(R2_STEPS[0]).wrapping_add(row.wrapping_mul(R2_STEPS[1]));
    ((u64::from(hash) * u64::from(count)) >> 32) as u32
}

#[inline(always)]
pub(super) fn cell_hashes<S: Simd>(columns: u32x16<S>, rows: u32x16<S>, count: u32) -> u32x16<S> {
    let (low, high) = (columns * R2_STEPS[0] + rows * R2_STEPS[1]).widening_mul(count);
    (low >> 32).narrow(high >> 32)
}

/// `count` indices in `0..len` from the golden ratio sequence, which does not resonate with
/// periodic spawn patterns.
pub(super) fn sample_indices(count: usize, len: usize) -> impl Iterator<Item = usize> {
    const GOLDEN: u32 = 0x9E37_79B9;
    (1..=count as u32)
        .map(move |i| ((u64::from(i.wrapping_mul(GOLDEN)) * len as u64) >> 32) as usize)
}

/// The winsorized mean, which a few giants do not skew.
fn winsorized_mean(sizes: &mut [f64]) -> f64 {
    let large = *sizes.select_nth_unstable_by(sizes.len() * 13 / 16, f64::total_cmp).1;
    sizes.iter().map(|&size| min(size, 2.0 * large)).sum::<f64>() / sizes.len() as f64
}

/// The quantized AABBs of up to [`LANES`] bodies.
pub(super) struct QuantizedAabbs<S: Simd> {
    pub ids: u32x16<S>,
    pub x: u32x16<S>,
    pub y: u32x16<S>,
    /// At most [`OVERSIZE`].
    pub width: u32x16<S>,
    pub height: u32x16<S>,
    /// One bit for each lane that holds a body.
    pub present: u64,
}

impl<S: Simd> QuantizedAabbs<S> {
    #[inline(always)]
    pub fn load(
        simd: S,
        Quantizer(Vec2 { x, y }): Quantizer,
        ids: &[u32],
        bounds: &[Aabb],
    ) -> Self {
        let (present, mut padded) = ((1 << ids.len()) - 1, [ids[0]; LANES]);
        let ids = ids.first_chunk::<LANES>().unwrap_or_else(|| {
            padded[..ids.len()].copy_from_slice(ids);
            &padded
        });
        let scale = f64x8::load_array(simd, [x, y, x, y, x, y, x, y]);
        let (corners_a, sizes_a) = quantize_eight(scale, &ids[..8], bounds);
        let (corners_b, sizes_b) = quantize_eight(scale, &ids[8..], bounds);
        let ((x, y), (width, height)) =
            (corners_a.deinterleave(corners_b), sizes_a.deinterleave(sizes_b));
        Self { ids: u32x16::load_array_ref(simd, ids), x, y, width, height, present }
    }
}

/// The minimum corners and the sizes of eight bodies, with x and y interleaved.
#[inline(always)]
fn quantize_eight<S: Simd>(
    scale: f64x8<S>,
    ids: &[u32],
    bounds: &[Aabb],
) -> (u32x16<S>, u32x16<S>) {
    let ((low_a, high_a), (low_b, high_b)) =
        (quantize_four(scale, &ids[..4], bounds), quantize_four(scale, &ids[4..], bounds));
    (low_a.narrow(low_b), (high_a - low_a).saturating_narrow(high_b - low_b).min(OVERSIZE))
}

#[inline(always)]
fn quantize_four<S: Simd>(scale: f64x8<S>, ids: &[u32], bounds: &[Aabb]) -> (u64x8<S>, u64x8<S>) {
    let (a, b) = (&bounds[ids[0] as usize], &bounds[ids[1] as usize]);
    let (c, d) = (&bounds[ids[2] as usize], &bounds[ids[3] as usize]);
    (round(scale, [a.min, b.min, c.min, d.min]), round(scale, [a.max, b.max, c.max, d.max]))
}

#[inline(always)]
fn round<S: Simd>(scale: f64x8<S>, [a, b, c, d]: [Vec2; 4]) -> u64x8<S> {
    let points = f64x8::load_array(scale.token(), [a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y]);
    (points * scale + ROUNDER).to_bits()
}
