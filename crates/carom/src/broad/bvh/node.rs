//! A BVH node: up to 16 child AABBs as a structure of arrays, in `f32` relative to a nearby origin,
//! so that precision holds far from (0, 0).

use fearless_simd::{f32x16, prelude::*, u32x16};

use crate::math::{Aabb, Vec2};

pub(super) const WIDTH: usize = 16;

/// Origins are multiples of this, so most nodes share one and a query is seldom converted again.
const ORIGIN_STEP: f64 = 65_536.0;

/// The left, top, right and bottom of an unused lane.
const UNUSED: [f32; 4] = [f32::INFINITY, f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY];

const NO_CHILD: u32 = u32::MAX;

/// A lane of a node.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::broad) struct LaneRef(pub u32);

impl LaneRef {
    #[inline]
    pub(super) fn new(node: u32, lane: usize) -> Self {
        Self(node * WIDTH as u32 + lane as u32)
    }

    #[inline]
    pub(super) fn node(self) -> u32 {
        self.0 / WIDTH as u32
    }

    #[inline]
    pub(super) fn lane(self) -> usize {
        self.0 as usize % WIDTH
    }
}

#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Node {
    /// The children's lefts, tops, rights and bottoms, as [`offsets`] from `origin`.
    pub sides: [[f32; WIDTH]; 4],
    /// Ids in a leaf, and otherwise nodes.
    pub children: [u32; WIDTH],
    pub origin: Vec2,
    /// Encloses the children, perhaps loosely. The parent's lane holds the same.
    pub bounds: Aabb,
    /// Means nothing in the root.
    pub parent: LaneRef,
    pub len: u8,
    /// 0 in a leaf.
    pub height: u8,
}

/// An AABB relative to `origin`, in `f32`. Rounding is monotonic, so AABBs that meet still meet.
#[inline]
pub(super) fn offsets(bounds: &Aabb, origin: Vec2) -> [f32; 4] {
    let (min, max) = (bounds.min - origin, bounds.max - origin);
    [min.x as f32, min.y as f32, max.x as f32, max.y as f32]
}

/// An origin near enough to `bounds` for `f32` to resolve its contents.
#[inline]
pub(super) fn origin_for(bounds: &Aabb) -> Vec2 {
    let nearest = bounds.nearest_point(Vec2::ZERO);
    let snap = |coordinate: f64| (coordinate / ORIGIN_STEP) as i64 as f64 * ORIGIN_STEP;
    Vec2::new(snap(nearest.x), snap(nearest.y))
}

impl Node {
    pub fn new(height: u8, bounds: Aabb) -> Self {
        Self {
            sides: UNUSED.map(|side| [side; WIDTH]),
            children: [NO_CHILD; WIDTH],
            origin: origin_for(&bounds),
            bounds,
            parent: LaneRef::default(),
            len: 0,
            height,
        }
    }

    #[inline]
    pub fn children(&self) -> &[u32] {
        &self.children[..usize::from(self.len)]
    }

    #[inline]
    pub fn write(&mut self, lane: usize, bounds: &Aabb) {
        for (side, offset) in self.sides.iter_mut().zip(offsets(bounds, self.origin)) {
            side[lane] = offset;
        }
    }

    /// Returns the child's lane.
    #[inline]
    pub fn push(&mut self, child: u32, bounds: &Aabb) -> usize {
        let lane = usize::from(self.len);
        self.children[lane] = child;
        self.write(lane, bounds);
        self.len += 1;
        lane
    }

    /// Fills the lane from the last one.
    #[inline]
    pub fn swap_remove(&mut self, lane: usize) {
        self.len -= 1;
        let last = usize::from(self.len);
        self.children[lane] = self.children[last];
        self.children[last] = NO_CHILD;
        for (side, unused) in self.sides.iter_mut().zip(UNUSED) {
            side[lane] = side[last];
            side[last] = unused;
        }
    }

    #[inline(always)]
    pub fn side<S: Simd>(&self, simd: S, side: usize) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.sides[side])
    }

    /// One bit for each child that meets a region, given by its [`offsets`].
    #[inline(always)]
    pub fn overlapping_lanes<S: Simd>(&self, simd: S, [left, top, right, bottom]: [f32; 4]) -> u32 {
        let across = self.side(simd, 0).simd_le(right) & self.side(simd, 2).simd_ge(left);
        let down = self.side(simd, 1).simd_le(bottom) & self.side(simd, 3).simd_ge(top);
        // Reading the children now also fetches them before they are needed.
        let used = u32x16::load_array_ref(simd, &self.children).simd_ne(NO_CHILD);
        (across & down & used).to_bitmask() as u32
    }

    /// The child whose half-perimeter grows least by including `bounds` (the surface area
    /// heuristic). Ties go to the smaller child.
    #[inline(always)]
    pub fn best_lane<S: Simd>(&self, simd: S, bounds: &Aabb) -> usize {
        let [left, top, right, bottom] = offsets(bounds, self.origin);
        let (lefts, tops) = (self.side(simd, 0), self.side(simd, 1));
        let (rights, bottoms) = (self.side(simd, 2), self.side(simd, 3));
        let growth = (lefts - left).max(0.0)
            + (tops - top).max(0.0)
            + (-rights + right).max(0.0)
            + (-bottoms + bottom).max(0.0);
        let half_perimeter = (rights - lefts + bottoms - tops).abs();
        lane_of(ranked(simd, growth + half_perimeter * (1.0 / 32.0)).reduce_min())
    }
}

/// Sort keys: a non-negative cost in the high bits, and the lane's index in the low four.
#[inline(always)]
pub(super) fn ranked<S: Simd>(simd: S, costs: f32x16<S>) -> u32x16<S> {
    const LANES: [u32; WIDTH] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    // The mask also drops the sign of a negative zero.
    (costs.to_bits() & 0x7fff_fff0) | u32x16::load_array(simd, LANES)
}

#[inline]
pub(super) fn lane_of(rank: u32) -> usize {
    rank as usize % WIDTH
}
