//! The input of a pair search: sets of proxies. A proxy is an id that stands for a body's AABB.

use fearless_simd::{Simd, u32x16};
use smallvec::SmallVec;

use super::pair::{Pair, PairSide};
use crate::broad::quantize::{Quantizer, sample_indices};
use crate::math::Aabb;

/// Ids that are on the same side. No id is in two sets of one search.
#[derive(Clone, Copy)]
pub(crate) struct ProxySet<'a> {
    pub ids: &'a [u32],
    pub side: PairSide,
}

impl ProxySet<'_> {
    /// Part number `share` of `shares` equal parts.
    pub(super) fn share(self, share: usize, shares: usize) -> Self {
        let ids = self.ids.chunks(self.ids.len().div_ceil(shares).max(1)).nth(share);
        Self { ids: ids.unwrap_or_default(), ..self }
    }
}

pub(super) type ProxySets<'a> = SmallVec<[ProxySet<'a>; 128]>;

pub(super) fn proxy_count(sets: &[ProxySet]) -> usize {
    sets.iter().map(|set| set.ids.len()).sum()
}

/// An id with its side in the top bits, so that the lesser of two is the first of their pair. The
/// lowest bit marks a duplicate: a body's entry in a strip below its first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Proxy(pub u32);

impl Proxy {
    const SIDE_SHIFT: u32 = 30;

    #[inline]
    pub fn new(id: u32, side: PairSide) -> Self {
        Self((side as u32) << Self::SIDE_SHIFT | id << 1)
    }

    #[inline(always)]
    pub fn each<S: Simd>(ids: u32x16<S>, side: PairSide) -> u32x16<S> {
        ids << 1 | Self::new(0, side).0
    }

    #[inline]
    pub fn id(self) -> u32 {
        self.0 << 2 >> 3
    }

    /// The number of its [`PairSide`].
    #[inline]
    pub fn side(self) -> u32 {
        self.0 >> Self::SIDE_SHIFT
    }

    #[inline]
    pub fn duplicate(self) -> Self {
        Self(self.0 | 1)
    }

    /// Two duplicates have already been paired in a strip above.
    #[inline]
    pub fn is_repeat_with(self, other: Self) -> bool {
        self.0 & other.0 & 1 != 0
    }

    #[inline]
    pub fn pair(self, other: Self) -> Pair {
        const IDS: u32 = u32::MAX >> 3;
        Pair(Pair::new(self.0.min(other.0), self.0.max(other.0)).0 >> 1 & Pair::new(IDS, IDS).0)
    }
}

pub(super) fn quantizer_for(sets: &[ProxySet], bounds: &[Aabb]) -> Quantizer {
    let count = proxy_count(sets);
    Quantizer::from_sample(sample(sets, Quantizer::samples_for(count)), count, bounds)
}

/// An evenly spread sample of the ids. The sets must not all be empty.
pub(super) fn sample(sets: &[ProxySet], count: usize) -> impl Iterator<Item = u32> {
    sample_indices(count, proxy_count(sets)).filter_map(|mut index| {
        sets.iter().find_map(|set| {
            let id = set.ids.get(index).copied();
            index = index.wrapping_sub(set.ids.len());
            id
        })
    })
}
