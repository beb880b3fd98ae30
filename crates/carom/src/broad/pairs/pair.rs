//! The output of a pair search.

/// Two ids. Pairs order by the first and then by the second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair(pub(super) u64);

impl Pair {
    /// Comes after every pair of true ids.
    pub const LAST: Self = Self(u64::MAX);

    #[inline]
    pub fn new(first: u32, second: u32) -> Self {
        Self(u64::from(first) << 32 | u64::from(second))
    }

    #[inline]
    pub fn first(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    pub fn second(self) -> u32 {
        self.0 as u32
    }
}

/// Whether an id may be first in a pair, second, or either. Of two `Either`s the lower id is first.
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

    #[inline]
    pub(super) fn pairs_with(self, other: Self) -> bool {
        (self != other) | (self == Self::Either)
    }
}

/// Merges two sorted lists into the first, from the back.
pub(crate) fn merge(pairs: &mut Vec<Pair>, more: &[Pair]) {
    let (mut old, mut new) = (pairs.len(), more.len());
    pairs.extend(more);
    while old > 0 && new > 0 {
        let (a, b) = (pairs[old - 1], more[new - 1]);
        pairs[old + new - 1] = a.max(b);
        (old, new) = if a > b { (old - 1, new) } else { (old, new - 1) };
    }
    pairs[..new].copy_from_slice(&more[..new]);
}
