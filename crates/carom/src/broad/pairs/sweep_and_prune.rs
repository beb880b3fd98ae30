//! SIMD sweep and prune (Ericson, *Real-Time Collision Detection*, section 7.5) over the sorted
//! entries of [`Strips`], 32 at a time in 16-bit lanes.
//!
//! The textbook sweep loops over each body's few neighbours, and mispredicts the end of every loop.
//! This one tests every entry against its next 16 neighbours, and keeps the results as bit masks.
//! Only the entries that extend further get a loop of their own.

use fearless_simd::{i16x32, prelude::*, u16x32, u32x16};

use super::pair::{Pair, PairSide};
use super::proxy_set::Proxy;
use super::strips::{BUCKET_BITS, Strips};
use crate::broad::simd::{scratch, set_bits};

const LANES: usize = 32;
/// One for each bit of a lane.
const NEIGHBOURS: usize = 16;
/// How many entries one block reads, from its first.
const WINDOW: usize = LANES + NEIGHBOURS + 1;
/// Hits are turned into pairs this many at a time.
const BATCH: usize = 1024;
/// The mean number of extra steps per entry beyond which a BVH is quicker.
const STEPS_PER_ENTRY: usize = 24;

/// Bit `n` of `bits` says that the entry at `at` meets the one at `first + n`.
#[derive(Clone, Copy, Default)]
struct OverlapBits {
    at: u32,
    first: u32,
    bits: u32,
}

#[derive(Default)]
pub(super) struct SweepAndPrune {
    /// The lefts, rights, tops and bottoms in sorted order, and then the pair sides.
    columns: [Vec<u16>; 5],
    proxies: Vec<Proxy>,
    hits: Vec<OverlapBits>,
}

type Columns<'a> = [&'a [u16]; 5];

/// Slices all columns, so that indices are checked once and not at every load.
#[inline(always)]
fn slice_columns<'a>([a, b, c, d, e]: Columns<'a>, start: usize, len: usize) -> Columns<'a> {
    [
        &a[start..][..len],
        &b[start..][..len],
        &c[start..][..len],
        &d[start..][..len],
        &e[start..][..len],
    ]
}

#[derive(Clone, Copy)]
struct AabbLanes<S: Simd> {
    left: u16x32<S>,
    right: u16x32<S>,
    top: u16x32<S>,
    bottom: u16x32<S>,
    side: u16x32<S>,
}

impl<S: Simd> AabbLanes<S> {
    #[inline(always)]
    fn load(simd: S, [left, right, top, bottom, side]: &Columns, at: usize) -> Self {
        Self {
            left: u16x32::from_slice(simd, &left[at..][..LANES]),
            right: u16x32::from_slice(simd, &right[at..][..LANES]),
            top: u16x32::from_slice(simd, &top[at..][..LANES]),
            bottom: u16x32::from_slice(simd, &bottom[at..][..LANES]),
            side: u16x32::from_slice(simd, &side[at..][..LANES]),
        }
    }

    /// One entry in every lane.
    #[inline(always)]
    fn splat(simd: S, [left, right, top, bottom, side]: &Columns, at: usize) -> Self {
        Self {
            left: u16x32::splat(simd, left[at]),
            right: u16x32::splat(simd, right[at]),
            top: u16x32::splat(simd, top[at]),
            bottom: u16x32::splat(simd, bottom[at]),
            side: u16x32::splat(simd, side[at]),
        }
    }

    /// Replaces each entry's side mask with the mask of the sides that it pairs with.
    #[inline(always)]
    fn with_partner_sides(self) -> Self {
        Self { side: (self.side << 1 | self.side >> 1) & 3, ..self }
    }

    /// The top bit of a lane is set where the two do not pair. Differences wrap, so they are
    /// right for boxes that are near, and for those far apart may only give a false hit.
    #[inline(always)]
    fn misses<const SIDED: bool>(self, other: Self) -> u16x32<S> {
        let across = (self.right - other.left) | (other.right - self.left);
        let apart = across | (self.bottom - other.top) | (other.bottom - self.top);
        if SIDED { apart | ((self.side & other.side) - 1) } else { apart }
    }
}

/// One bit for each lane whose top bit is clear.
#[inline(always)]
fn clear_lanes<S: Simd>(lanes: u16x32<S>) -> u32 {
    lanes.bitcast::<i16x32<S>>().simd_gt(-1).to_bitmask() as u32
}

/// The low `count` bits, or all.
#[inline]
fn low_bits(count: usize) -> u32 {
    ((1u64 << count.min(LANES)) - 1) as u32
}

const BUCKET_START: u16 = !0 << BUCKET_BITS;

impl SweepAndPrune {
    /// Appends the candidates among the first `len` entries, with duplicates. Returns false if it
    /// stops early, because it takes too many steps or `is_worthwhile` says no.
    #[inline(always)]
    pub fn run<S: Simd, const SIDED: bool>(
        &mut self,
        simd: S,
        strips: &Strips,
        len: usize,
        pairs: &mut Vec<Pair>,
        is_worthwhile: &mut dyn FnMut(&[Pair]) -> bool,
    ) -> bool {
        self.load::<S, SIDED>(simd, strips, len);
        // Without sides the last column is never used, and any other can stand in for it.
        let [lefts, rights, tops, bottoms, sides] = &self.columns;
        let columns = slice_columns(
            [lefts, rights, tops, bottoms, if SIDED { sides } else { lefts }],
            0,
            len + WINDOW,
        );
        let proxies = &self.proxies[..len];
        let hits = scratch(&mut self.hits, BATCH + LANES);
        let (mut open, mut steps) = (0, 0);
        for start in (0..len).step_by(LANES) {
            let window = slice_columns(columns, start, WINDOW);
            let own = AabbLanes::load(simd, &window, 0).with_partner_sides();
            let mut misses = u16x32::splat(simd, 0);
            for n in 1..NEIGHBOURS + 1 {
                misses =
                    misses >> 1 | own.misses::<SIDED>(AabbLanes::load(simd, &window, n)) & 0x8000;
            }
            let (found, present) = (!misses, low_bits(len - start));
            for lane in set_bits(found.simd_gt(0).to_bitmask() & u64::from(present)) {
                let at = start + lane;
                let bits = u32::from(found[lane % LANES]);
                hits[open] = OverlapBits { at: at as u32, first: at as u32 + 1, bits };
                open += 1;
            }
            if start + WINDOW > len {
                open = trim(&mut hits[..open], len);
            }

            let reaching = clear_lanes(
                own.right - (AabbLanes::load(simd, &window, NEIGHBOURS + 1).left & BUCKET_START),
            );
            for lane in set_bits((reaching & present).into()) {
                let at = start + lane;
                let own = AabbLanes::splat(simd, &window, lane % LANES).with_partner_sides();
                for first in (at + NEIGHBOURS + 1..len).step_by(LANES) {
                    let others = AabbLanes::load(simd, &columns, first);
                    let bits = clear_lanes(own.misses::<SIDED>(others)) & low_bits(len - first);
                    if open >= BATCH {
                        emit_pairs(&mut hits[..std::mem::take(&mut open)], proxies, pairs);
                    }
                    hits[open] = OverlapBits { at: at as u32, first: first as u32, bits };
                    open += usize::from(bits != 0);
                    steps += 1;
                    let next = columns[0][first + LANES] & BUCKET_START;
                    if (columns[1][at].wrapping_sub(next) as i16) < 0 {
                        break;
                    }
                }
            }
            if open >= BATCH - LANES {
                emit_pairs(&mut hits[..std::mem::take(&mut open)], proxies, pairs);
            }
            if steps / STEPS_PER_ENTRY > len + pairs.len() / 8 || !is_worthwhile(pairs) {
                return false;
            }
        }
        emit_pairs(&mut hits[..open], proxies, pairs);
        true
    }

    #[inline(always)]
    fn load<S: Simd, const SIDED: bool>(&mut self, simd: S, strips: &Strips, len: usize) {
        const BLOCK: usize = 256;
        let [lefts, rights, tops, bottoms, sides] = &mut self.columns;
        let room = len.next_multiple_of(BLOCK) + WINDOW;
        let (lefts, rights) = (scratch(lefts, room), scratch(rights, room));
        let (tops, bottoms) = (scratch(tops, room), scratch(bottoms, room));
        let proxies = scratch(&mut self.proxies, len);
        let entries = strips.spans.len().min(strips.proxies.len());
        let (all_spans, all_proxies) = (&strips.spans[..entries], &strips.proxies[..entries]);
        let mut block = [[0; 2]; BLOCK];
        let blocks = strips.order[..len].chunks(BLOCK).zip(proxies.chunks_mut(BLOCK));
        for (number, (order, proxies)) in blocks.enumerate() {
            for ((spans, proxy), &entry) in block.iter_mut().zip(proxies).zip(order) {
                (*spans, *proxy) = (all_spans[entry as usize], Proxy(all_proxies[entry as usize]));
            }
            for (tile, spans) in
                block.as_flattened().as_chunks::<{ 2 * LANES }>().0.iter().enumerate()
            {
                let at = number * BLOCK + tile * LANES;
                let (across_a, down_a) = u32x16::from_slice(simd, &spans[..16])
                    .deinterleave(u32x16::from_slice(simd, &spans[16..32]));
                let (across_b, down_b) = u32x16::from_slice(simd, &spans[32..48])
                    .deinterleave(u32x16::from_slice(simd, &spans[48..]));
                across_a.narrow(across_b).store_slice(&mut lefts[at..][..LANES]);
                (across_a >> 16).narrow(across_b >> 16).store_slice(&mut rights[at..][..LANES]);
                down_a.narrow(down_b).store_slice(&mut tops[at..][..LANES]);
                (down_a >> 16).narrow(down_b >> 16).store_slice(&mut bottoms[at..][..LANES]);
            }
        }
        if SIDED {
            for (bits, proxy) in scratch(sides, room).iter_mut().zip(&*proxies) {
                let side = proxy.side();
                *bits = u16::from(side != PairSide::Second as u32)
                    | u16::from(side != PairSide::First as u32) << 1;
            }
        }
    }
}

/// Drops hits on the padding after the last entry. Returns how many are left.
fn trim(hits: &mut [OverlapBits], len: usize) -> usize {
    let mut kept = 0;
    for at in 0..hits.len() {
        let bits = hits[at].bits & low_bits(len - hits[at].first as usize);
        hits[kept] = OverlapBits { bits, ..hits[at] };
        kept += usize::from(bits != 0);
    }
    kept
}

/// Expands the bit masks into pairs. Each round takes one bit from every mask and keeps those that
/// have more, so no branch depends on the data.
#[cfg_attr(not(carom_small), inline(always))]
fn emit_pairs(hits: &mut [OverlapBits], proxies: &[Proxy], pairs: &mut Vec<Pair>) {
    let mut open = hits.len();
    let mut end = pairs.len();
    pairs.resize(
        end + hits.iter().map(|hits| hits.bits.count_ones() as usize).sum::<usize>(),
        Pair::default(),
    );
    let places = &mut pairs[..];
    while open > 0 {
        for next in 0..std::mem::take(&mut open) {
            let OverlapBits { at, first, bits } = hits[next];
            let rest = bits & (bits - 1);
            hits[open] = OverlapBits { at, first, bits: rest };
            open += usize::from(rest != 0);
            let (a, b) = (proxies[at as usize], proxies[(first + bits.trailing_zeros()) as usize]);
            places[end] = a.pair(b);
            end += usize::from(!a.is_repeat_with(b));
        }
    }
    pairs.truncate(end);
}
