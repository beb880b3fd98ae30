//! A hashed grid for small regions among bodies of like size, which finds them with no descent.
//!
//! A body is filed under the square of its top left corner. The grid sizes its squares itself, and
//! gives up on bodies that do not suit it; a tree then does its work.

use fearless_simd::{Level, dispatch, i16x16, prelude::*, u16x16, u32x16};

use super::simd::ones;
use super::ticks::{Scale, square_hash};
use crate::math::Aabb;

/// A square's side, in bits of ticks.
const SQUARE_BITS: u32 = 7;
const LANES: usize = 16;
const BODIES_PER_BUCKET: usize = 6;
/// A body this many ticks wide or high is kept in a list, which every search offers.
const LARGE: u32 = 2 << SQUARE_BITS;
const MAX_LARGE: usize = 8;
/// A full bucket goes on in another, up to so many.
const MAX_CHAIN: usize = 6;
/// A search spans no more squares than this on either axis.
const MAX_SPAN: u32 = 4;
/// A grid that gave up is tried again after so many changes of each body.
const CHANGES_BEFORE_RETRY: usize = 64;

/// Room for what one search finds.
pub(super) type Found = [u32; 64];

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Bucket {
    /// The low bits of the lefts, tops, rights and bottoms.
    sides: [[u16; LANES]; 4],
    ids: [u32; LANES],
}

#[derive(Clone, Copy, Default)]
struct Header {
    /// One bit a lane.
    used: u16,
    /// The bucket that this one goes on in, or 0.
    next: u32,
}

#[derive(Clone)]
pub(super) struct Grid {
    scale: Scale,
    /// How many buckets squares hash to. Those after them continue others.
    homes: u32,
    buckets: Vec<Bucket>,
    headers: Vec<Header>,
    /// The first of a chain of buckets that are not in use, or 0.
    spare: u32,
    /// The greatest width and height that has been filed.
    reach: [u32; 2],
    large: Vec<u32>,
    len: usize,
    /// Set when the grid has given up.
    changes_before_retry: Option<usize>,
}

/// Up to four squares' worth of a search: see [`Grid::glance`].
#[derive(Clone, Copy, Default)]
pub(super) struct Glance {
    buckets: [u32; 4],
    /// Sixteen bits for each bucket.
    lanes: u64,
    /// Whether there is nothing more to find.
    pub is_all: bool,
}

impl Grid {
    pub fn new(level: Level, ids: &[u32], bounds: &[Aabb]) -> Self {
        let homes = ids.len() / BODIES_PER_BUCKET + 4;
        let mut grid = Self {
            scale: Scale::of(ids, bounds),
            homes: homes as u32,
            buckets: Vec::with_capacity(homes + homes / 32 + 4),
            headers: Vec::with_capacity(homes + homes / 32 + 4),
            spare: 0,
            reach: [0; 2],
            large: Vec::with_capacity(MAX_LARGE),
            len: 0,
            changes_before_retry: None,
        };
        grid.buckets.resize(homes, Bucket::default());
        grid.headers.resize(homes, Header::default());
        ids.iter().for_each(|&id| grid.change(level, id, None, Some(&bounds[id as usize])));
        grid
    }

    #[inline(always)]
    pub fn has_given_up(&self) -> bool {
        self.changes_before_retry.is_some()
    }

    /// Whether a new grid would do better.
    #[inline(always)]
    pub fn is_outgrown(&self) -> bool {
        self.changes_before_retry
            .map_or(self.len / (2 * BODIES_PER_BUCKET) > self.homes as usize, |left| left == 0)
    }

    #[cold]
    fn give_up(&mut self) {
        self.changes_before_retry =
            Some(self.homes as usize * BODIES_PER_BUCKET * CHANGES_BEFORE_RETRY);
        (self.buckets, self.headers) = (Vec::new(), Vec::new());
    }

    #[inline(always)]
    fn home(&self, x: u32, y: u32) -> u32 {
        square_hash(x >> SQUARE_BITS, y >> SQUARE_BITS, self.homes)
    }

    /// Follows an id that comes, goes or moves.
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
        let [x, y, width, height] = self.scale.ticks(bounds);
        self.len -= 1;
        if width.max(height) >= LARGE {
            return self.large.retain(|&large| large != id);
        }
        let (mut before, mut at) = (None, self.home(x, y) as usize);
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
            self.headers[before].next = std::mem::replace(&mut self.headers[at].next, self.spare);
            self.spare = at as u32;
        }
    }

    #[cfg_attr(not(carom_small), inline(always))]
    fn insert(&mut self, id: u32, bounds: &Aabb) {
        let [x, y, width, height] = self.scale.ticks(bounds);
        self.len += 1;
        if width.max(height) >= LARGE {
            return if self.large.len() < MAX_LARGE { self.large.push(id) } else { self.give_up() };
        }
        self.reach = [self.reach[0].max(width), self.reach[1].max(height)];
        let mut at = self.home(x, y) as usize;
        if self.headers[at].used == u16::MAX {
            let Some(roomy) = self.roomy_after(at) else { return self.give_up() };
            at = roomy;
        }
        let (header, bucket) = (&mut self.headers[at], &mut self.buckets[at]);
        let lane = header.used.trailing_ones() as usize % LANES;
        header.used |= 1 << lane;
        bucket.ids[lane] = id;
        for (side, tick) in
            bucket.sides.iter_mut().zip([x, y, x.wrapping_add(width), y.wrapping_add(height)])
        {
            side[lane] = tick as u16;
        }
    }

    #[cold]
    fn roomy_after(&mut self, mut at: usize) -> Option<usize> {
        for _ in 1..MAX_CHAIN {
            if self.headers[at].next == 0 {
                if self.spare == 0 {
                    self.spare = self.headers.len() as u32;
                    self.headers.push(Header::default());
                    self.buckets.push(Bucket::default());
                }
                self.headers[at].next = self.spare;
                self.spare = std::mem::take(&mut self.headers[self.spare as usize].next);
            }
            at = self.headers[at].next as usize;
            if self.headers[at].used != u16::MAX {
                return Some(at);
            }
        }
        None
    }

    /// The ticks of a region's sides, and the corner of the first square to search.
    #[cfg_attr(not(carom_small), inline(always))]
    fn window(&self, region: &Aabb) -> Window {
        let [x, y, width, height] = self.scale.ticks(region);
        let sides = [x, y, x.wrapping_add(width), y.wrapping_add(height)];
        let start = |low: u32, reach: u32| low.wrapping_sub(reach) >> SQUARE_BITS << SQUARE_BITS;
        let corner = [start(x, self.reach[0]), start(y, self.reach[1])];
        let span = |axis: usize| (sides[axis + 2].wrapping_sub(corner[axis]) >> SQUARE_BITS) + 1;
        Window { sides, corner, span: [span(0), span(1)] }
    }

    /// The lanes of a bucket that are filed under the square at `corner` and meet the window.
    #[inline(always)]
    fn meeting<S: Simd>(&self, simd: S, at: u32, [x, y]: [u32; 2], window: &Window) -> u64 {
        let [left, top, right, bottom] = window.sides;
        let [lefts, tops, rights, bottoms] = &self.buckets[at as usize].sides;
        let (lefts, tops) =
            (u16x16::load_array_ref(simd, lefts), u16x16::load_array_ref(simd, tops));
        let apart = (u16x16::splat(simd, right as u16) - lefts)
            | (u16x16::splat(simd, bottom as u16) - tops)
            | (u16x16::load_array_ref(simd, rights) - left as u16)
            | (u16x16::load_array_ref(simd, bottoms) - top as u16);
        // Two squares of one search may share a bucket, and no id may be found twice.
        let elsewhere = ((lefts ^ x as u16) | (tops ^ y as u16)) >> SQUARE_BITS;
        let found = (apart >> 15 | elsewhere).bitcast::<i16x16<S>>().simd_eq(0).to_bitmask();
        found & u64::from(self.headers[at as usize].used)
    }

    /// Searches two squares by two, without a branch. For most regions that is all there is to do.
    #[inline(always)]
    pub fn glance<S: Simd>(&self, simd: S, region: &Aabb) -> Glance {
        let window = self.window(region);
        let (mut glance, mut more) = (Glance::default(), self.large.len() as u32);
        for square in 0..4 {
            let [x, y] = window.square(square as u32 % 2, square as u32 / 2);
            let at = self.home(x, y);
            glance.buckets[square] = at;
            glance.lanes |= self.meeting(simd, at, [x, y], &window) << (LANES * square);
            more |= self.headers[at as usize].next;
        }
        Glance { is_all: (more == 0) & (window.span[0].max(window.span[1]) <= 2), ..glance }
    }

    #[inline(always)]
    pub fn ids_in(&self, glance: Glance) -> impl Iterator<Item = u32> {
        ones(glance.lanes)
            .map(move |bit| self.buckets[glance.buckets[bit / LANES % 4] as usize].ids[bit % LANES])
    }

    /// The ids that may meet `region`, or `None` if it is too large or they are too many.
    #[inline]
    pub fn search<'a>(
        &self,
        level: Level,
        region: &Aabb,
        found: &'a mut Found,
    ) -> Option<&'a [u32]> {
        if self.has_given_up() {
            return None;
        }
        let len = dispatch!(level, simd => {
            let glance = self.glance(simd, region);
            if glance.is_all {
                let mut len = 0;
                for id in self.ids_in(glance) {
                    found[len % 64] = id;
                    len += 1;
                }
                Some(len)
            } else {
                self.search_every_square(simd, region, found)
            }
        });
        found.get(..len?)
    }

    #[inline(always)]
    fn search_every_square<S: Simd>(
        &self,
        simd: S,
        region: &Aabb,
        found: &mut Found,
    ) -> Option<usize> {
        let (window, mut len) = (self.window(region), self.large.len());
        if window.span[0].max(window.span[1]) > MAX_SPAN {
            return None;
        }
        found[..len].copy_from_slice(&self.large);
        for row in 0..window.span[1] {
            for column in 0..window.span[0] {
                let [x, y] = window.square(column, row);
                let mut at = self.home(x, y);
                loop {
                    for lane in ones(self.meeting(simd, at, [x, y], &window)) {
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

/// A region in ticks, and the squares in which a body that meets it may be filed.
struct Window {
    sides: [u32; 4],
    corner: [u32; 2],
    span: [u32; 2],
}

impl Window {
    #[inline(always)]
    fn square(&self, column: u32, row: u32) -> [u32; 2] {
        [
            self.corner[0].wrapping_add(column << SQUARE_BITS),
            self.corner[1].wrapping_add(row << SQUARE_BITS),
        ]
    }
}
