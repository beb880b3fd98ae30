//! Spatial partitioning of a large set of bodies into cache-sized buckets, which are searched
//! independently, and in parallel with the `parallel` feature.
//!
//! The plane is divided into cells many bodies wide, and each cell is hashed to a bucket. A body
//! goes into the bucket of every cell that it touches, so two bodies that meet share a bucket.

use fearless_simd::{Level, dispatch, prelude::*};

use super::pair::PairSide;
use super::proxy_set::{ProxySet, proxy_count};
use crate::broad::quantize::{LANES, OVERSIZE, QuantizedAabbs, Quantizer, cell_hash, cell_hashes};
use crate::broad::simd::set_bits;
use crate::math::Aabb;

pub(super) const BUCKET_SIZE: usize = 6000;
/// Log2 of a cell's side, in quantized units.
const CELL_BITS: u32 = 11;

#[derive(Default)]
#[repr(align(128))]
pub(super) struct Partition {
    /// Indexed by side, and then by bucket.
    buckets: [Vec<Vec<u32>>; 3],
    /// How many more duplicates are allowed before partitioning is abandoned.
    duplicate_budget: isize,
}

impl Partition {
    pub fn is_complete(&self) -> bool {
        self.duplicate_budget >= 0
    }

    pub fn bucket(&self, bucket: usize) -> impl Iterator<Item = ProxySet<'_>> {
        let sets = PairSide::ALL
            .into_iter()
            .zip(&self.buckets)
            .map(move |(side, buckets)| ProxySet { ids: &buckets[bucket], side });
        sets.filter(|set| !set.ids.is_empty())
    }

    pub fn split(
        &mut self,
        level: Level,
        scale: Quantizer,
        sets: &[ProxySet],
        bounds: &[Aabb],
        count: usize,
    ) {
        for buckets in &mut self.buckets {
            buckets.resize_with(count.max(buckets.len()), Vec::new);
            buckets.iter_mut().for_each(Vec::clear);
        }
        self.duplicate_budget = (proxy_count(sets) / 2) as isize;
        for set in sets {
            let buckets = &mut self.buckets[set.side as usize - 1][..count];
            let duplicate_budget = &mut self.duplicate_budget;
            dispatch!(level, simd => for ids in set.ids.chunks(LANES) {
                if *duplicate_budget < 0 {
                    return;
                }
                let QuantizedAabbs { x, y, width, height, present, .. } = QuantizedAabbs::load(simd, scale, ids, bounds);
                let homes = cell_hashes(x >> CELL_BITS, y >> CELL_BITS, count as u32);
                for (&id, &home) in ids.iter().zip(homes.as_array()) {
                    buckets[home as usize].push(id);
                }
                let straddles = ((x ^ (x + width)) | (y ^ (y + height))).simd_ge(1 << CELL_BITS);
                for at in set_bits(straddles.to_bitmask() & present) {
                    *duplicate_budget -= add_duplicates(ids[at], [x[at], y[at], width[at], height[at]], buckets);
                }
            });
        }
    }
}

/// Adds a body that straddles cells to its other buckets. Returns how many those were.
fn add_duplicates(id: u32, [x, y, width, height]: [u32; 4], buckets: &mut [Vec<u32>]) -> isize {
    let (count, mut added) = (buckets.len() as u32, 0);
    let bucket_of = |x: u32, y: u32| cell_hash(x >> CELL_BITS, y >> CELL_BITS, count);
    let home = bucket_of(x, y);
    let mut add = |bucket: u32| {
        if bucket != home && buckets[bucket as usize].last() != Some(&id) {
            buckets[bucket as usize].push(id);
            added += 1;
        }
    };
    let cells = |low: u32, size: u32| {
        let last = (low % (1 << CELL_BITS) + size) >> CELL_BITS;
        (0..last + 1).map(move |step| low.wrapping_add(step << CELL_BITS))
    };
    if width.max(height) >= OVERSIZE {
        (0..count).for_each(add);
    } else {
        for y in cells(y, height) {
            cells(x, width).for_each(|x| add(bucket_of(x, y)));
        }
    }
    added
}
