//! Spatial hash: a uniform grid whose cells are hashed into buckets (Ericson, *Real-Time Collision
//! Detection*, section 7.1). It answers small region queries among bodies of similar size in
//! constant time, and is cheaper to update than a BVH.
//!
//! A body is stored once, in the cell of its top left corner, and a query is widened by the largest
//! stored size. A bucket holds 16 quantized AABBs, which one SIMD comparison tests. The cell size
//! comes from a sample of the bodies. If buckets overflow or many bodies are much larger than a
//! cell, the hash disables itself and the BVH answers.

use fearless_simd::{Level, dispatch, i16x16, prelude::*, u16x16, u32x16};

use super::quantize::{Quantizer, cell_hash};
use super::simd::set_bits;
use crate::math::Aabb;

/// Log2 of a cell's side, in quantized units.
const CELL_BITS: u32 = 7;
const LANES: usize = 16;
const BODIES_PER_BUCKET: usize = 6;
/// A body this many units wide or high goes in a separate list, which every query returns.
const LARGE: u32 = 2 << CELL_BITS;
const MAX_LARGE: usize = 8;
/// The longest chain of overflow buckets.
const MAX_CHAIN: usize = 6;
/// The most cells that a query may span on either axis.
const MAX_SPAN: u32 = 4;
/// A disabled hash is rebuilt after this many changes per body.
const CHANGES_BEFORE_RETRY: usize = 64;

/// The buffer for one query's results.
pub(super) type QueryBuffer = [u32; 64];

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Bucket {
    /// The low bits of the lefts, tops, rights and bottoms.
    sides: [[u16; LANES]; 4],
    ids: [u32; LANES],
}

#[derive(Clone, Copy, Default)]
struct BucketHeader {
    /// One bit a lane.
    used: u16,
    /// The overflow bucket, or 0.
    next: u32,
}

#[derive(Clone)]
pub(super) struct SpatialHash {
    scale: Quantizer,
    /// The number of buckets that cells hash to. Overflow buckets follow them.
    primary_buckets: u32,
    buckets: Vec<Bucket>,
    headers: Vec<BucketHeader>,
    /// The head of the free list of overflow buckets, or 0.
    free_list: u32,
    /// The greatest width and height that has been stored.
    max_size: [u32; 2],
    large: Vec<u32>,
    len: usize,
    /// `Some` while the hash is disabled.
    changes_before_retry: Option<usize>,
}

/// The result of [`SpatialHash::query_2x2`].
#[derive(Clone, Copy, Default)]
pub(super) struct BlockQuery {
    buckets: [u32; 4],
    /// Sixteen bits for each bucket.
    lanes: u64,
    /// Whether these are all the results: no overflow bucket, large body or further cell is
    /// involved.
    pub is_complete: bool,
}

impl SpatialHash {
    pub fn new(level: Level, ids: &[u32], bounds: &[Aabb]) -> Self {
        let primary_buckets = ids.len() / BODIES_PER_BUCKET + 4;
        let mut hash = Self {
            scale: Quantizer::of(ids, bounds),
            primary_buckets: primary_buckets as u32,
            buckets: Vec::with_capacity(primary_buckets + primary_buckets / 32 + 4),
            headers: Vec::with_capacity(primary_buckets + primary_buckets / 32 + 4),
            free_list: 0,
            max_size: [0; 2],
            large: Vec::with_capacity(MAX_LARGE),
            len: 0,
            changes_before_retry: None,
        };
        hash.buckets.resize(primary_buckets, Bucket::default());
        hash.headers.resize(primary_buckets, BucketHeader::default());
        ids.iter().for_each(|&id| hash.change(level, id, None, Some(&bounds[id as usize])));
        hash
    }

    #[inline]
    pub fn is_disabled(&self) -> bool {
        self.changes_before_retry.is_some()
    }

    /// Whether the hash is overloaded, or has been disabled for long enough to try again.
    #[inline]
    pub fn needs_rebuild(&self) -> bool {
        self.changes_before_retry
            .map_or(self.len / (2 * BODIES_PER_BUCKET) > self.primary_buckets as usize, |left| {
                left == 0
            })
    }

    #[cold]
    fn disable(&mut self) {
        self.changes_before_retry =
            Some(self.primary_buckets as usize * BODIES_PER_BUCKET * CHANGES_BEFORE_RETRY);
        (self.buckets, self.headers) = (Vec::new(), Vec::new());
    }

    #[inline]
    fn bucket_of(&self, x: u32, y: u32) -> u32 {
        cell_hash(x >> CELL_BITS, y >> CELL_BITS, self.primary_buckets)
    }

    /// Inserts, removes or moves an id.
    #[inline]
    pub fn change(&mut self, level: Level, id: u32, from: Option<&Aabb>, to: Option<&Aabb>) {
        if let Some(left) = &mut self.changes_before_retry {
            *left = left.saturating_sub(1);
            return;
        }
        dispatch!(level, simd => {
            if let Some(from) = from {
                self.remove(simd, id, from);
            }
            if let Some(to) = to {
                self.insert(id, to);
            }
        });
    }

    #[cfg_attr(not(carom_small), inline(always))]
    fn remove<S: Simd>(&mut self, simd: S, id: u32, bounds: &Aabb) {
        let [x, y, width, height] = self.scale.quantize(bounds);
        self.len -= 1;
        if width.max(height) >= LARGE {
            return self.large.retain(|&large| large != id);
        }
        let (mut before, mut at) = (None, self.bucket_of(x, y) as usize);
        loop {
            let ids = u32x16::load_array_ref(simd, &self.buckets[at].ids);
            let header = &mut self.headers[at];
            let lane = ids.simd_eq(id).to_bitmask() as u16 & header.used;
            header.used ^= lane;
            if lane != 0 || header.next == 0 {
                break;
            }
            (before, at) = (Some(at), header.next as usize);
        }
        if let Some(before) = before.filter(|_| self.headers[at].used == 0) {
            self.headers[before].next =
                std::mem::replace(&mut self.headers[at].next, self.free_list);
            self.free_list = at as u32;
        }
    }

    #[cfg_attr(not(carom_small), inline(always))]
    fn insert(&mut self, id: u32, bounds: &Aabb) {
        let [x, y, width, height] = self.scale.quantize(bounds);
        self.len += 1;
        if width.max(height) >= LARGE {
            return if self.large.len() < MAX_LARGE { self.large.push(id) } else { self.disable() };
        }
        self.max_size = [self.max_size[0].max(width), self.max_size[1].max(height)];
        let mut at = self.bucket_of(x, y) as usize;
        if self.headers[at].used == u16::MAX {
            let Some(overflow) = self.overflow_bucket(at) else { return self.disable() };
            at = overflow;
        }
        let (header, bucket) = (&mut self.headers[at], &mut self.buckets[at]);
        let lane = header.used.trailing_ones() as usize % LANES;
        header.used |= 1 << lane;
        bucket.ids[lane] = id;
        for (side, value) in
            bucket.sides.iter_mut().zip([x, y, x.wrapping_add(width), y.wrapping_add(height)])
        {
            side[lane] = value as u16;
        }
    }

    #[cold]
    fn overflow_bucket(&mut self, mut at: usize) -> Option<usize> {
        for _ in 1..MAX_CHAIN {
            if self.headers[at].next == 0 {
                if self.free_list == 0 {
                    self.free_list = self.headers.len() as u32;
                    self.headers.push(BucketHeader::default());
                    self.buckets.push(Bucket::default());
                }
                self.headers[at].next = self.free_list;
                self.free_list = std::mem::take(&mut self.headers[self.free_list as usize].next);
            }
            at = self.headers[at].next as usize;
            if self.headers[at].used != u16::MAX {
                return Some(at);
            }
        }
        None
    }

    /// Quantizes a region, and finds the cells that it must search.
    #[inline]
    fn cell_range(&self, region: &Aabb) -> CellRange {
        let [x, y, width, height] = self.scale.quantize(region);
        let sides = [x, y, x.wrapping_add(width), y.wrapping_add(height)];
        let start = |low: u32, max_size: u32| low.wrapping_sub(max_size) >> CELL_BITS << CELL_BITS;
        let corner = [start(x, self.max_size[0]), start(y, self.max_size[1])];
        let span = |axis: usize| (sides[axis + 2].wrapping_sub(corner[axis]) >> CELL_BITS) + 1;
        CellRange { sides, corner, span: [span(0), span(1)] }
    }

    /// The lanes of a bucket that belong to the cell at `[x, y]` and meet the query.
    #[inline(always)]
    fn overlapping_lanes<S: Simd>(
        &self,
        simd: S,
        at: u32,
        [x, y]: [u32; 2],
        range: &CellRange,
    ) -> u64 {
        let [left, top, right, bottom] = range.sides;
        let [lefts, tops, rights, bottoms] = &self.buckets[at as usize].sides;
        let (lefts, tops) =
            (u16x16::load_array_ref(simd, lefts), u16x16::load_array_ref(simd, tops));
        let apart = (u16x16::splat(simd, right as u16) - lefts)
            | (u16x16::splat(simd, bottom as u16) - tops)
            | (u16x16::load_array_ref(simd, rights) - left as u16)
            | (u16x16::load_array_ref(simd, bottoms) - top as u16);
        // Two cells of one query may share a bucket, and no id may be reported twice.
        let in_other_cell = ((lefts ^ x as u16) | (tops ^ y as u16)) >> CELL_BITS;
        let found = (apart >> 15 | in_other_cell).bitcast::<i16x16<S>>().simd_eq(0).to_bitmask();
        found & u64::from(self.headers[at as usize].used)
    }

    /// Branchless query of a block of 2x2 cells, which covers most regions.
    #[inline(always)]
    pub fn query_2x2<S: Simd>(&self, simd: S, region: &Aabb) -> BlockQuery {
        let range = self.cell_range(region);
        let (mut result, mut more) = (BlockQuery::default(), self.large.len() as u32);
        for cell in 0..4 {
            let [x, y] = range.cell(cell as u32 % 2, cell as u32 / 2);
            let at = self.bucket_of(x, y);
            result.buckets[cell] = at;
            result.lanes |= self.overlapping_lanes(simd, at, [x, y], &range) << (LANES * cell);
            more |= self.headers[at as usize].next;
        }
        BlockQuery { is_complete: (more == 0) & (range.span[0].max(range.span[1]) <= 2), ..result }
    }

    #[inline]
    pub fn ids_in(&self, result: BlockQuery) -> impl Iterator<Item = u32> {
        set_bits(result.lanes)
            .map(move |bit| self.buckets[result.buckets[bit / LANES % 4] as usize].ids[bit % LANES])
    }

    /// The ids that may meet `region`, or `None` if it is too large or they are too many.
    #[inline]
    pub fn query<'a>(
        &self,
        level: Level,
        region: &Aabb,
        found: &'a mut QueryBuffer,
    ) -> Option<&'a [u32]> {
        if self.is_disabled() {
            return None;
        }
        let len = dispatch!(level, simd => {
            let result = self.query_2x2(simd, region);
            if result.is_complete {
                let mut len = 0;
                for id in self.ids_in(result) {
                    found[len % 64] = id;
                    len += 1;
                }
                Some(len)
            } else {
                self.query_all_cells(simd, region, found)
            }
        });
        found.get(..len?)
    }

    #[inline(always)]
    fn query_all_cells<S: Simd>(
        &self,
        simd: S,
        region: &Aabb,
        found: &mut QueryBuffer,
    ) -> Option<usize> {
        let (range, mut len) = (self.cell_range(region), self.large.len());
        if range.span[0].max(range.span[1]) > MAX_SPAN {
            return None;
        }
        found[..len].copy_from_slice(&self.large);
        for row in 0..range.span[1] {
            for column in 0..range.span[0] {
                let [x, y] = range.cell(column, row);
                let mut at = self.bucket_of(x, y);
                loop {
                    for lane in set_bits(self.overlapping_lanes(simd, at, [x, y], &range)) {
                        *found.get_mut(len)? = self.buckets[at as usize].ids[lane % LANES];
                        len += 1;
                    }
                    at = self.headers[at as usize].next;
                    if at == 0 {
                        break;
                    }
                }
            }
        }
        Some(len)
    }
}

/// A quantized region, and the block of cells that may hold a body that meets it.
struct CellRange {
    sides: [u32; 4],
    corner: [u32; 2],
    span: [u32; 2],
}

impl CellRange {
    #[inline]
    fn cell(&self, column: u32, row: u32) -> [u32; 2] {
        [
            self.corner[0].wrapping_add(column << CELL_BITS),
            self.corner[1].wrapping_add(row << CELL_BITS),
        ]
    }
}
