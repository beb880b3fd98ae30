//! What a pair search is given, and what it gives back.

use fearless_simd::{Simd, u32x16};
use smallvec::SmallVec;

use crate::broad::ticks::{Scale, scattered};
use crate::math::Aabb;

/// Two ids. Pairs order by the first and then by the second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair(pub(super) u64);

impl Pair {
    /// Comes after every pair of true ids.
    pub const LAST: Self = Self(u64::MAX);

    #[inline(always)]
    pub fn new(first: u32, second: u32) -> Self {
        Self(u64::from(first) << 32 | u64::from(second))
    }

    #[inline(always)]
    pub fn first(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub fn second(self) -> u32 {
        self.0 as u32
    }
}

/// Which place of a pair an id may take. Of two that may take either, the lower id is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PairSide {
    First = 1,
    Either = 2,
    Second = 3,
}

impl PairSide {
    pub(super) const ALL: [Self; 3] = [Self::First, Self::Either, Self::Second];

    pub fn of(first: bool, second: bool) -> Option<Self> {
        match (first, second) {
            (true, true) => Some(Self::Either),
            (true, false) => Some(Self::First),
            (false, true) => Some(Self::Second),
            (false, false) => None,
        }
    }

    #[inline(always)]
    pub(super) fn pairs_with(self, other: Self) -> bool {
        (self != other) | (self == Self::Either)
    }
}

/// Ids of one side. No id is in two teams of a search.
#[derive(Clone, Copy)]
pub(crate) struct ProxySet<'a> {
    pub ids: &'a [u32],
    pub side: PairSide,
}

impl ProxySet<'_> {
    /// One of so many equal parts.
    pub(super) fn share(self, share: usize, shares: usize) -> Self {
        let ids = self.ids.chunks(self.ids.len().div_ceil(shares).max(1)).nth(share);
        Self { ids: ids.unwrap_or_default(), ..self }
    }
}

pub(super) type Teams<'a> = SmallVec<[ProxySet<'a>; 128]>;

pub(super) fn headcount(teams: &[ProxySet]) -> usize {
    teams.iter().map(|team| team.ids.len()).sum()
}

/// An id under its side, so that of two that pair the lesser is the first. The lowest bit
/// marks a ghost: a repeat of a body in a row below its first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Member(pub u32);

impl Member {
    const SIDE_SHIFT: u32 = 30;

    #[inline(always)]
    pub fn new(id: u32, side: PairSide) -> Self {
        Self((side as u32) << Self::SIDE_SHIFT | id << 1)
    }

    #[inline(always)]
    pub fn each<S: Simd>(ids: u32x16<S>, side: PairSide) -> u32x16<S> {
        ids << 1 | Self::new(0, side).0
    }

    #[inline(always)]
    pub fn id(self) -> u32 {
        self.0 << 2 >> 3
    }

    /// The number of its [`PairSide`].
    #[inline(always)]
    pub fn side(self) -> u32 {
        self.0 >> Self::SIDE_SHIFT
    }

    #[inline(always)]
    pub fn ghost(self) -> Self {
        Self(self.0 | 1)
    }

    /// Two ghosts have met in a row above already.
    #[inline(always)]
    pub fn is_repeat_with(self, other: Self) -> bool {
        self.0 & other.0 & 1 != 0
    }

    #[inline(always)]
    pub fn pair(self, other: Self) -> Pair {
        const IDS: u32 = u32::MAX >> 3;
        Pair(Pair::new(self.0.min(other.0), self.0.max(other.0)).0 >> 1 & Pair::new(IDS, IDS).0)
    }
}

pub(super) fn scale_of(teams: &[ProxySet], bounds: &[Aabb]) -> Scale {
    let count = headcount(teams);
    Scale::from_sample(sample(teams, Scale::samples_for(count)), count, bounds)
}

/// Some ids from all over the teams, which must not all be empty.
pub(super) fn sample(teams: &[ProxySet], count: usize) -> impl Iterator<Item = u32> {
    scattered(count, headcount(teams)).filter_map(|mut place| {
        teams.iter().find_map(|team| {
            let id = team.ids.get(place).copied();
            place = place.wrapping_sub(team.ids.len());
            id
        })
    })
}
