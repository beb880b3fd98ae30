//! Sweeps along the ring, thirty-two entries at a time.
//!
//! A classic sweep loops over each body's few neighbours and mispredicts the end of every loop.
//! This one tests every entry against a fixed number of neighbours and keeps the answers as bits.
//! Only the entries that reach further go on alone.

use fearless_simd::{i16x32, prelude::*, u16x32, u32x16};

use super::ring::{BUCKET_BITS, Ring};
use super::team::{Member, Pair, PairSide};
use crate::broad::simd::{ones, scratch};

const LANES: usize = 32;
/// As many as a lane has bits.
const NEIGHBOURS: usize = 16;
/// How far past its first entry a tile reads.
const WINDOW: usize = LANES + NEIGHBOURS + 1;
/// Hits are turned into pairs this many at a time.
const BATCH: usize = 1024;
/// Steps that entries may take alone, on average, before a tree would have been quicker.
const STEPS_PER_ENTRY: usize = 24;

/// Bit `n` of `bits` says that the entry at `at` meets the one at `first + n`.
#[derive(Clone, Copy, Default)]
struct Hits {
    at: u32,
    first: u32,
    bits: u32,
}

#[derive(Default)]
pub(super) struct Sweep {
    /// The lefts, rights, tops and bottoms in the ring's order, and then the sides.
    columns: [Vec<u16>; 5],
    members: Vec<Member>,
    hits: Vec<Hits>,
}

type Columns<'a> = [&'a [u16]; 5];

/// Bounds are then checked once, and not at every load.
#[inline(always)]
fn cut<'a>([a, b, c, d, e]: Columns<'a>, start: usize, len: usize) -> Columns<'a> {
    [
        &a[start..][..len],
        &b[start..][..len],
        &c[start..][..len],
        &d[start..][..len],
        &e[start..][..len],
    ]
}

#[derive(Clone, Copy)]
struct Boxes<S: Simd> {
    left: u16x32<S>,
    right: u16x32<S>,
    top: u16x32<S>,
    bottom: u16x32<S>,
    side: u16x32<S>,
}

impl<S: Simd> Boxes<S> {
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

    /// Turns each side into the bits of the sides that it pairs with.
    #[inline(always)]
    fn seeking(self) -> Self {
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
#[inline(always)]
fn low_bits(count: usize) -> u32 {
    ((1u64 << count.min(LANES)) - 1) as u32
}

const BUCKET_START: u16 = !0 << BUCKET_BITS;

impl Sweep {
    /// Adds every pair of the ring's first `len` entries that may meet, some more than once.
    /// Gives up, and returns false, if that takes too long or `is_worthwhile` says no.
    #[inline(always)]
    pub fn run<S: Simd, const SIDED: bool>(
        &mut self,
        simd: S,
        ring: &Ring,
        len: usize,
        pairs: &mut Vec<Pair>,
        is_worthwhile: &mut dyn FnMut(&[Pair]) -> bool,
    ) -> bool {
        self.load::<S, SIDED>(simd, ring, len);
        // Without sides the last column is never used, and any other can stand in for it.
        let [lefts, rights, tops, bottoms, sides] = &self.columns;
        let columns =
            cut([lefts, rights, tops, bottoms, if SIDED { sides } else { lefts }], 0, len + WINDOW);
        let members = &self.members[..len];
        let hits = scratch(&mut self.hits, BATCH + LANES);
        let (mut open, mut steps) = (0, 0);
        for start in (0..len).step_by(LANES) {
            let window = cut(columns, start, WINDOW);
            let own = Boxes::load(simd, &window, 0).seeking();
            let mut misses = u16x32::splat(simd, 0);
            for n in 1..NEIGHBOURS + 1 {
                misses = misses >> 1 | own.misses::<SIDED>(Boxes::load(simd, &window, n)) & 0x8000;
            }
            let (found, present) = (!misses, low_bits(len - start));
            for lane in ones(found.simd_gt(0).to_bitmask() & u64::from(present)) {
                let at = start + lane;
                let bits = u32::from(found[lane % LANES]);
                hits[open] = Hits { at: at as u32, first: at as u32 + 1, bits };
                open += 1;
            }
            if start + WINDOW > len {
                open = trim(&mut hits[..open], len);
            }

            let reaching = clear_lanes(
                own.right - (Boxes::load(simd, &window, NEIGHBOURS + 1).left & BUCKET_START),
            );
            for lane in ones((reaching & present).into()) {
                let at = start + lane;
                let own = Boxes::splat(simd, &window, lane % LANES).seeking();
                for first in (at + NEIGHBOURS + 1..len).step_by(LANES) {
                    let others = Boxes::load(simd, &columns, first);
                    let bits = clear_lanes(own.misses::<SIDED>(others)) & low_bits(len - first);
                    if open >= BATCH {
                        spell_out(&mut hits[..std::mem::take(&mut open)], members, pairs);
                    }
                    hits[open] = Hits { at: at as u32, first: first as u32, bits };
                    open += usize::from(bits != 0);
                    steps += 1;
                    let next = columns[0][first + LANES] & BUCKET_START;
                    if (columns[1][at].wrapping_sub(next) as i16) < 0 {
                        break;
                    }
                }
            }
            if open >= BATCH - LANES {
                spell_out(&mut hits[..std::mem::take(&mut open)], members, pairs);
            }
            if steps / STEPS_PER_ENTRY > len + pairs.len() / 8 || !is_worthwhile(pairs) {
                return false;
            }
        }
        spell_out(&mut hits[..open], members, pairs);
        true
    }

    #[inline(always)]
    fn load<S: Simd, const SIDED: bool>(&mut self, simd: S, ring: &Ring, len: usize) {
        const BLOCK: usize = 256;
        let [lefts, rights, tops, bottoms, sides] = &mut self.columns;
        let room = len.next_multiple_of(BLOCK) + WINDOW;
        let (lefts, rights) = (scratch(lefts, room), scratch(rights, room));
        let (tops, bottoms) = (scratch(tops, room), scratch(bottoms, room));
        let members = scratch(&mut self.members, len);
        let entries = ring.spans.len().min(ring.members.len());
        let (all_spans, all_members) = (&ring.spans[..entries], &ring.members[..entries]);
        let mut block = [[0; 2]; BLOCK];
        let blocks = ring.order[..len].chunks(BLOCK).zip(members.chunks_mut(BLOCK));
        for (number, (order, members)) in blocks.enumerate() {
            for ((spans, member), &entry) in block.iter_mut().zip(members).zip(order) {
                (*spans, *member) =
                    (all_spans[entry as usize], Member(all_members[entry as usize]));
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
            for (bits, member) in scratch(sides, room).iter_mut().zip(&*members) {
                let side = member.side();
                *bits = u16::from(side != PairSide::Second as u32)
                    | u16::from(side != PairSide::First as u32) << 1;
            }
        }
    }
}

/// Drops hits on the padding after the last entry. Returns how many are left.
fn trim(hits: &mut [Hits], len: usize) -> usize {
    let mut kept = 0;
    for at in 0..hits.len() {
        let bits = hits[at].bits & low_bits(len - hits[at].first as usize);
        hits[kept] = Hits { bits, ..hits[at] };
        kept += usize::from(bits != 0);
    }
    kept
}

/// Each round takes one bit from every hit, and keeps those that have more: no branch to miss.
#[cfg_attr(not(carom_small), inline(always))]
fn spell_out(hits: &mut [Hits], members: &[Member], pairs: &mut Vec<Pair>) {
    let mut open = hits.len();
    let mut end = pairs.len();
    pairs.resize(
        end + hits.iter().map(|hits| hits.bits.count_ones() as usize).sum::<usize>(),
        Pair::default(),
    );
    let places = &mut pairs[..];
    while open > 0 {
        for next in 0..std::mem::take(&mut open) {
            let Hits { at, first, bits } = hits[next];
            let rest = bits & (bits - 1);
            hits[open] = Hits { at, first, bits: rest };
            open += usize::from(rest != 0);
            let (a, b) = (members[at as usize], members[(first + bits.trailing_zeros()) as usize]);
            places[end] = a.pair(b);
            end += usize::from(!a.is_repeat_with(b));
        }
    }
    pairs.truncate(end);
}
