//! The sort of sweep and prune: lays the bodies out along one sweep axis, by counting sort.
//!
//! Plain sweep and prune is slow when many bodies share a range of x. So the plane is divided into
//! horizontal strips a few bodies high, as in multi-SAP, and a body has an entry in each strip that
//! it touches. All strips are then folded onto one circular axis, each offset from the one above by
//! the golden ratio of the axis's length, so that they cover it evenly. Bodies that meet are close
//! on the axis wherever they are in the world: no world bounds are needed, only a typical body
//! size.

use fearless_simd::prelude::*;

use super::proxy_set::{Proxy, ProxySet, proxy_count, quantizer_for};
use crate::broad::quantize::{LANES, OVERSIZE, QuantizedAabbs, Quantizer};
use crate::broad::simd::{prefix_sum, scratch, set_bits};
use crate::math::Aabb;

/// Log2 of a strip's height, in quantized units. Taller strips duplicate fewer bodies, and lower
/// ones have fewer near misses.
const STRIP_BITS: u32 = 8;
/// Log2 of a sort bucket's length. Entries within one bucket are in no order.
pub(super) const BUCKET_BITS: u32 = 4;
/// Strip numbers wrap too, and the offsets must be consistent across that wrap.
const MAX_BUCKETS: usize = 1 << (u32::BITS - STRIP_BITS - BUCKET_BITS);

#[derive(Clone, Copy)]
pub(super) struct StripLayout {
    scale: Quantizer,
    /// The axis's length in quantized units: a power of two.
    length: u32,
    strip_offset: u32,
}

impl StripLayout {
    pub fn new(sets: &[ProxySet], bounds: &[Aabb]) -> Self {
        let buckets = proxy_count(sets).clamp(512, MAX_BUCKETS).next_power_of_two() as u32;
        let length = buckets << BUCKET_BITS;
        let strip_offset = (f64::from(length) * 0.618_033_988_749_895) as u32 | 1;
        Self { scale: quantizer_for(sets, bounds), length, strip_offset }
    }

    /// The position on the axis of the same x, one strip down.
    #[inline]
    fn below(&self, position: u32) -> u32 {
        (position + self.strip_offset) & (self.length - 1)
    }
}

/// Packs the low 16 bits of both ends of an interval.
#[inline]
fn span(low: u32, size: u32) -> u32 {
    low & 0xffff | low.wrapping_add(size) << 16
}

#[inline]
fn size_of_span(span: u32) -> u32 {
    (span >> 16).wrapping_sub(span) & 0xffff
}

/// One entry for each strip that a body touches, and one more where it wraps around the axis.
#[derive(Default)]
pub(super) struct Strips {
    len: usize,
    /// Where each entry starts on the axis.
    starts: Vec<u32>,
    /// Each entry's [`span`] along the axis, and in y.
    pub spans: Vec<[u32; 2]>,
    pub proxies: Vec<u32>,
    cursors: Vec<u32>,
    /// The entries, by bucket.
    pub order: Vec<u32>,
    pub oversize: Vec<Proxy>,
}

impl Strips {
    /// Makes and sorts the entries. Returns how many `order` has.
    #[inline(always)]
    pub fn build<S: Simd>(
        &mut self,
        simd: S,
        layout: StripLayout,
        sets: &[ProxySet],
        bounds: &[Aabb],
    ) -> usize {
        self.len = 0;
        self.oversize.clear();
        self.reserve(proxy_count(sets));
        for set in sets {
            for ids in set.ids.chunks(u64::BITS as usize) {
                self.add_entries(simd, layout, ProxySet { ids, ..*set }, bounds);
            }
        }
        self.sort(simd, layout)
    }

    #[inline(always)]
    fn reserve(&mut self, more: usize) {
        scratch(&mut self.starts, self.len + more);
        scratch(&mut self.spans, self.len + more);
        scratch(&mut self.proxies, self.len + more);
    }

    /// Makes the entries of up to 64 bodies.
    #[inline(always)]
    fn add_entries<S: Simd>(
        &mut self,
        simd: S,
        layout: StripLayout,
        set: ProxySet,
        bounds: &[Aabb],
    ) {
        const CAPACITY: usize = 128;
        self.reserve(CAPACITY);
        let start = self.len;
        let (starts, proxies) =
            (&mut self.starts[start..][..CAPACITY], &mut self.proxies[start..][..CAPACITY]);
        let spans = &mut self.spans[start..][..CAPACITY];
        // Bit masks of the bodies that touch exactly two strips, and of those that need the slow
        // path.
        let (mut tall, mut rare) = (0, 0);
        for (ids, at) in set.ids.chunks(LANES).zip([0, LANES, 2 * LANES, 3 * LANES]) {
            let QuantizedAabbs { ids, x, y, width, height, present } =
                QuantizedAabbs::load(simd, layout.scale, ids, bounds);
            let position = (x + (y >> STRIP_BITS) * layout.strip_offset) & (layout.length - 1);
            let (low, high) = (position & 0xffff | (position + width) << 16)
                .interleave(y & 0xffff | (y + height) << 16);
            position.store_slice(&mut starts[at..][..LANES]);
            low.store_slice(spans[at..][..LANES / 2].as_flattened_mut());
            high.store_slice(spans[at + LANES / 2..][..LANES / 2].as_flattened_mut());
            Proxy::each(ids, set.side).store_slice(&mut proxies[at..][..LANES]);

            let strips = ((y & ((1 << STRIP_BITS) - 1)) + height) >> STRIP_BITS;
            let furthest =
                position.max((position + layout.strip_offset) & (layout.length - 1)) + width;
            let is_rare =
                furthest.simd_ge(layout.length) | width.simd_eq(OVERSIZE) | strips.simd_gt(1);
            tall |= (strips.simd_eq(1).to_bitmask() & present) << at;
            rare |= (is_rare.to_bitmask() & present) << at;
        }

        let mut end = set.ids.len();
        for at in set_bits(tall & !rare) {
            let (position, [across, down]) = (layout.below(starts[at]), spans[at]);
            starts[end % CAPACITY] = position;
            spans[end % CAPACITY] = [span(position, size_of_span(across)), down];
            proxies[end % CAPACITY] = Proxy(proxies[at]).duplicate().0;
            end += 1;
        }
        self.len += end;
        for at in set_bits(rare) {
            self.add_entries_slow(layout, start + at);
        }
    }

    /// The slow path: adds the other entries of a body that already has its first.
    fn add_entries_slow(&mut self, layout: StripLayout, entry: usize) {
        let (mut position, mut proxy) = (self.starts[entry], Proxy(self.proxies[entry]));
        let [across, down] = self.spans[entry];
        let (width, height) = (size_of_span(across), size_of_span(down));
        if width.max(height) >= OVERSIZE {
            self.starts[entry] = layout.length;
            return self.oversize.push(proxy);
        }
        let strips = (down % (1 << STRIP_BITS) + height) >> STRIP_BITS;
        self.reserve(2 * strips as usize + 1);
        let mut push = |position: u32, left: u32, proxy: Proxy| {
            self.starts[self.len] = position;
            self.spans[self.len] = [span(left, width), down];
            self.proxies[self.len] = proxy.0;
            self.len += 1;
        };
        for strip in 0..=strips {
            if strip > 0 {
                (position, proxy) = (layout.below(position), proxy.duplicate());
                push(position, position, proxy);
            }
            if position + width >= layout.length {
                push(0, position.wrapping_sub(layout.length), proxy);
            }
        }
    }

    /// Counting sort. The oversize bodies go to a bucket past the end, which is dropped.
    #[inline(always)]
    fn sort<S: Simd>(&mut self, simd: S, layout: StripLayout) -> usize {
        let starts = &self.starts[..self.len];
        let cursors = scratch(&mut self.cursors, (layout.length >> BUCKET_BITS) as usize + LANES);
        cursors.fill(0);
        for &position in starts {
            cursors[(position >> BUCKET_BITS) as usize] += 1;
        }
        prefix_sum(simd, cursors);
        let order = scratch(&mut self.order, self.len);
        for (entry, &position) in (0..).zip(starts) {
            let cursor = &mut cursors[(position >> BUCKET_BITS) as usize];
            let at = std::mem::replace(cursor, *cursor + 1);
            order[at as usize] = entry;
        }
        self.len - self.oversize.len()
    }
}
