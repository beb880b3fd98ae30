//! Winds the plane onto a ring, and sorts the bodies along it.
//!
//! The plane is cut into rows a few bodies high. Each row is wound round one ring, starting a
//! golden turn after the row above, so that rows cover the ring evenly. Bodies that meet are then
//! close on the ring, wherever they are and however far their crowds lie apart: nothing is known
//! of the scene but the size of a typical body.

use fearless_simd::prelude::*;

use super::team::{Member, ProxySet, headcount, scale_of};
use crate::broad::simd::{counts_to_starts, ones, scratch};
use crate::broad::ticks::{LANES, OVERSIZE, Scale, Ticks};
use crate::math::Aabb;

/// A row's height in bits of ticks. Taller rows hold fewer bodies twice; lower ones have fewer near
/// misses to test, so a crush gets one bit less.
const ROW_BITS: u32 = 8;
/// The sort leaves the entries of one bucket, this many bits of ticks long, in any order.
pub(super) const BUCKET_BITS: u32 = 4;
/// Rows are numbered round too, and that many turns must be whole rings.
const MAX_BUCKETS: usize = 1 << (u32::BITS - ROW_BITS - BUCKET_BITS);

#[derive(Clone, Copy)]
pub(super) struct Layout {
    scale: Scale,
    /// In ticks: a power of two.
    length: u32,
    turn: u32,
    row_bits: u32,
}

impl Layout {
    pub fn new(teams: &[ProxySet], bounds: &[Aabb], is_crush: bool) -> Self {
        let buckets = headcount(teams).clamp(512, MAX_BUCKETS).next_power_of_two() as u32;
        let length = buckets << BUCKET_BITS;
        let turn = (f64::from(length) * 0.618_033_988_749_895) as u32 | 1;
        Self {
            scale: scale_of(teams, bounds),
            length,
            turn,
            row_bits: ROW_BITS - u32::from(is_crush),
        }
    }

    /// The place one row down.
    #[inline(always)]
    fn below(&self, place: u32) -> u32 {
        (place + self.turn) & (self.length - 1)
    }
}

/// The low 16 bits of both ends of a stretch.
#[inline(always)]
fn span(low: u32, size: u32) -> u32 {
    low & 0xffff | low.wrapping_add(size) << 16
}

#[inline(always)]
fn size_of_span(span: u32) -> u32 {
    (span >> 16).wrapping_sub(span) & 0xffff
}

/// One entry for each row that a body reaches, and one more where it crosses the ring's end.
#[derive(Default)]
pub(super) struct Ring {
    len: usize,
    /// Where each entry starts on the ring.
    places: Vec<u32>,
    /// Each entry's [`span`] along the ring, and its span down the plane.
    pub spans: Vec<[u32; 2]>,
    pub members: Vec<u32>,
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
        layout: Layout,
        teams: &[ProxySet],
        bounds: &[Aabb],
    ) -> usize {
        self.len = 0;
        self.oversize.clear();
        self.make_room(headcount(teams));
        for team in teams {
            for ids in team.ids.chunks(u64::BITS as usize) {
                self.enter(simd, layout, ProxySet { ids, ..*team }, bounds);
            }
        }
        self.sort(simd, layout)
    }

    #[inline(always)]
    fn make_room(&mut self, more: usize) {
        scratch(&mut self.places, self.len + more);
        scratch(&mut self.spans, self.len + more);
        scratch(&mut self.members, self.len + more);
    }

    /// Enters up to 64 bodies.
    #[inline(always)]
    fn enter<S: Simd>(&mut self, simd: S, layout: Layout, team: ProxySet, bounds: &[Aabb]) {
        const ROOM: usize = 128;
        self.make_room(ROOM);
        let start = self.len;
        let (places, members) =
            (&mut self.places[start..][..ROOM], &mut self.members[start..][..ROOM]);
        let spans = &mut self.spans[start..][..ROOM];
        // The bodies that reach just one more row, and those that need more care.
        let (mut tall, mut rare) = (0, 0);
        for (ids, at) in team.ids.chunks(LANES).zip([0, LANES, 2 * LANES, 3 * LANES]) {
            let Ticks { ids, x, y, width, height, present } =
                Ticks::load(simd, layout.scale, ids, bounds);
            let place = (x + (y >> layout.row_bits) * layout.turn) & (layout.length - 1);
            let (low, high) = (place & 0xffff | (place + width) << 16)
                .interleave(y & 0xffff | (y + height) << 16);
            place.store_slice(&mut places[at..][..LANES]);
            low.store_slice(spans[at..][..LANES / 2].as_flattened_mut());
            high.store_slice(spans[at + LANES / 2..][..LANES / 2].as_flattened_mut());
            Member::each(ids, team.side).store_slice(&mut members[at..][..LANES]);

            let rows = ((y & ((1 << layout.row_bits) - 1)) + height) >> layout.row_bits;
            let furthest = place.max((place + layout.turn) & (layout.length - 1)) + width;
            let is_rare =
                furthest.simd_ge(layout.length) | width.simd_eq(OVERSIZE) | rows.simd_gt(1);
            tall |= (rows.simd_eq(1).to_bitmask() & present) << at;
            rare |= (is_rare.to_bitmask() & present) << at;
        }

        let mut end = team.ids.len();
        for at in ones(tall & !rare) {
            let (place, [across, down]) = (layout.below(places[at]), spans[at]);
            places[end % ROOM] = place;
            spans[end % ROOM] = [span(place, size_of_span(across)), down];
            members[end % ROOM] = Member(members[at]).ghost().0;
            end += 1;
        }
        self.len += end;
        for at in ones(rare) {
            self.enter_rare(layout, start + at);
        }
    }

    /// Gives a body, which has its first entry, all its others.
    fn enter_rare(&mut self, layout: Layout, entry: usize) {
        let (mut place, mut member) = (self.places[entry], Member(self.members[entry]));
        let [across, down] = self.spans[entry];
        let (width, height) = (size_of_span(across), size_of_span(down));
        if width.max(height) >= OVERSIZE {
            self.places[entry] = layout.length;
            return self.oversize.push(member);
        }
        let rows = (down % (1 << layout.row_bits) + height) >> layout.row_bits;
        self.make_room(2 * rows as usize + 1);
        let mut push = |place: u32, left: u32, member: Member| {
            self.places[self.len] = place;
            self.spans[self.len] = [span(left, width), down];
            self.members[self.len] = member.0;
            self.len += 1;
        };
        for row in 0..=rows {
            if row > 0 {
                (place, member) = (layout.below(place), member.ghost());
                push(place, place, member);
            }
            if place + width >= layout.length {
                push(0, place.wrapping_sub(layout.length), member);
            }
        }
    }

    /// One bucket past the ring's end takes the oversize bodies, and is dropped.
    #[inline(always)]
    fn sort<S: Simd>(&mut self, simd: S, layout: Layout) -> usize {
        let places = &self.places[..self.len];
        let cursors = scratch(&mut self.cursors, (layout.length >> BUCKET_BITS) as usize + LANES);
        cursors.fill(0);
        for &place in places {
            cursors[(place >> BUCKET_BITS) as usize] += 1;
        }
        counts_to_starts(simd, cursors);
        let order = scratch(&mut self.order, self.len);
        for (entry, &place) in (0..).zip(places) {
            let cursor = &mut cursors[(place >> BUCKET_BITS) as usize];
            let at = std::mem::replace(cursor, *cursor + 1);
            order[at as usize] = entry;
        }
        self.len - self.oversize.len()
    }
}
