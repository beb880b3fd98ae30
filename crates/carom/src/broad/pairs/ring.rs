//! Winds the plane onto a ring, and sorts the bodies along it.
//!
//! The plane is cut into rows a few bodies high. Each row is wound round one ring, starting a
//! golden turn after the row above, so that rows cover the ring evenly. Bodies that meet are then
//! close on the ring, wherever they are and however far their crowds lie apart: nothing is known
//! of the scene but the size of a typical body.

use fearless_simd::{prelude::*, u8x64};

use super::team::{Member, Team, headcount};
use super::ticks::{BLOCK, Block, OVERSIZE, Scale};
use crate::broad::simd::{ones, scratch};
use crate::math::Bounds;

/// Taller rows hold fewer bodies twice; lower ones have fewer near misses to test.
const ROW_BITS: u32 = 8;
/// The sort leaves the entries of one bucket, this many bits of ticks long, in any order.
pub(super) const BUCKET_BITS: u32 = 4;

/// The low 16 bits of an entry's left and right on the ring, and of its top and bottom.
pub(super) type Sides = [u32; 2];

#[derive(Clone, Copy)]
pub(super) struct Layout {
    scale: Scale,
    /// In ticks: a power of two.
    length: u32,
    turn: u32,
}

impl Layout {
    pub fn new(teams: &[Team], bounds: &[Bounds]) -> Self {
        let buckets = headcount(teams).clamp(512, 1 << 26).next_power_of_two() as u32;
        let length = buckets << BUCKET_BITS;
        let turn = (f64::from(length) * 0.618_033_988_749_895) as u32 | 1;
        Self { scale: Scale::new(teams, bounds), length, turn }
    }

    #[inline(always)]
    fn buckets(&self) -> u32 {
        self.length >> BUCKET_BITS
    }

    #[inline(always)]
    fn place(&self, x: u32, y: u32) -> u32 {
        x.wrapping_add((y >> ROW_BITS).wrapping_mul(self.turn)) & (self.length - 1)
    }
}

#[inline(always)]
fn span(low: u32, size: u32) -> u32 {
    low & 0xffff | low.wrapping_add(size) << 16
}

/// One entry for each row that a body reaches, and one more where it crosses the ring's end.
#[derive(Default)]
pub(super) struct Ring {
    len: usize,
    buckets: Vec<u32>,
    pub sides: Vec<Sides>,
    pub members: Vec<Member>,
    cursors: Vec<u32>,
    /// The entries, by bucket.
    pub order: Vec<u32>,
    pub oversize: Vec<Member>,
}

impl Ring {
    /// Returns how many entries `order` has.
    #[inline(always)]
    pub fn wind<S: Simd>(
        &mut self,
        simd: S,
        layout: &Layout,
        teams: &[Team],
        bounds: &[Bounds],
    ) -> usize {
        self.len = 0;
        self.oversize.clear();
        self.make_room(headcount(teams));
        let mut block = Block::new();
        for team in teams {
            for ids in team.ids.chunks(BLOCK) {
                block.load(layout.scale, ids, bounds);
                self.enter(simd, layout, &block, Team { ids, ..*team });
            }
        }
        self.sort(layout)
    }

    #[inline(always)]
    fn make_room(&mut self, more: usize) {
        scratch(&mut self.buckets, self.len + more);
        scratch(&mut self.sides, self.len + more);
        scratch(&mut self.members, self.len + more);
    }

    #[inline(always)]
    fn enter<S: Simd>(&mut self, simd: S, layout: &Layout, block: &Block, team: Team) {
        let (start, len) = (self.len, team.ids.len().min(BLOCK));
        self.make_room(2 * BLOCK);
        self.len += len;
        let buckets = &mut self.buckets[start..][..len];
        let sides = &mut self.sides[start..][..len];
        let members = &mut self.members[start..][..len];
        // 1 for a body that reaches just one more row, and more for the rarer cases.
        let mut extra = [0u8; BLOCK];
        for at in 0..len {
            let ([x, y], [width, height]) = (block.corners[at], block.sizes[at]);
            let place = layout.place(x, y);
            buckets[at] = place >> BUCKET_BITS;
            sides[at] = [span(place, width), span(y, height)];
            members[at] = Member::new(team.ids[at], team.side);
            let rows = (y % (1 << ROW_BITS) + height) >> ROW_BITS;
            let furthest = place.max(layout.place(x, y.wrapping_add(height))) + width;
            let is_rare = (furthest >= layout.length) | (width >= OVERSIZE);
            extra[at] = (rows | u32::from(is_rare) << 1) as u8;
        }

        let mut end = self.len;
        let (buckets, sides, members) =
            (&mut self.buckets[..], &mut self.sides[..], &mut self.members[..]);
        for (first, extra) in (0..).step_by(64).zip(extra.as_chunks::<64>().0) {
            for lane in ones(u8x64::load_array_ref(simd, extra).simd_eq(1).to_bitmask()) {
                let at = (first + lane) % BLOCK;
                let ([x, y], [width, height]) = (block.corners[at], block.sizes[at]);
                let place = layout.place(x, y.wrapping_add(height));
                buckets[end] = place >> BUCKET_BITS;
                sides[end] = [span(place, width), span(y, height)];
                members[end] = Member::new(team.ids[at], team.side).ghost();
                end += 1;
            }
        }
        self.len = end;
        for (first, extra) in (0..).step_by(64).zip(extra.as_chunks::<64>().0) {
            for lane in ones(u8x64::load_array_ref(simd, extra).simd_gt(1).to_bitmask()) {
                let at = first + lane;
                self.enter_rare(layout, start + at, block.corners[at], block.sizes[at]);
            }
        }
    }

    /// Gives a body, which has its first `entry`, all its others.
    fn enter_rare(
        &mut self,
        layout: &Layout,
        entry: usize,
        [x, y]: [u32; 2],
        [width, height]: [u32; 2],
    ) {
        let member = self.members[entry];
        if width.max(height) >= OVERSIZE {
            self.buckets[entry] = layout.buckets();
            return self.oversize.push(member);
        }
        let rows = (y % (1 << ROW_BITS) + height) >> ROW_BITS;
        self.make_room(2 * rows as usize + 1);
        let mut push = |bucket: u32, place: u32, member: Member| {
            self.buckets[self.len] = bucket;
            self.sides[self.len] = [span(place, width), span(y, height)];
            self.members[self.len] = member;
            self.len += 1;
        };
        for row in 0..=rows {
            let place = layout.place(x, y.wrapping_add(row << ROW_BITS));
            let member = if row > 0 { member.ghost() } else { member };
            if row > 0 {
                push(place >> BUCKET_BITS, place, member);
            }
            if place + width >= layout.length {
                push(0, place.wrapping_sub(layout.length), member);
            }
        }
    }

    /// One bucket past the ring's end takes the oversize bodies, and is dropped.
    #[inline(always)]
    fn sort(&mut self, layout: &Layout) -> usize {
        let buckets = &self.buckets[..self.len];
        let cursors = scratch(&mut self.cursors, layout.buckets() as usize + 1);
        cursors.fill(0);
        for &bucket in buckets {
            cursors[bucket as usize] += 1;
        }
        let mut total = 0;
        for cursor in cursors.iter_mut() {
            total += std::mem::replace(cursor, total);
        }
        let order = scratch(&mut self.order, self.len);
        for (entry, &bucket) in (0..).zip(buckets) {
            let cursor = &mut cursors[bucket as usize];
            order[*cursor as usize] = entry;
            *cursor += 1;
        }
        self.len - self.oversize.len()
    }
}
