//! Watches a search's growing list of candidates, and stops a search that has gone quadratic.

use super::filter::SearchInput;
use super::pair::Pair;
use crate::broad::quantize::sample_indices;
use crate::memory::{TooManyPairs, check_room};

/// The first check comes at this many candidates per body, and the next whenever they have doubled.
const FIRST_CHECK_PER_PROXY: usize = 16;
/// What a candidate needs until the next check, in a list that grows by doubling.
const CANDIDATE_BYTES: usize = 64;

pub(super) struct SearchMonitor<'a> {
    pub input: SearchInput<'a>,
    first_check: usize,
    next_check: usize,
    /// How many candidates the list held without growing when the search began.
    capacity: usize,
    result: Result<(), TooManyPairs>,
}

impl<'a> SearchMonitor<'a> {
    pub fn new(input: SearchInput<'a>, proxies: usize, capacity: usize) -> Self {
        let first_check = proxies.saturating_mul(FIRST_CHECK_PER_PROXY);
        Self { input, first_check, next_check: first_check, capacity, result: Ok(()) }
    }

    /// Whether a search by AABBs should go on: it is within its limits, and a sample of its
    /// candidates is not mostly false positives, which the OBB tree avoids.
    #[inline]
    pub fn passes(&mut self, candidates: &[Pair]) -> bool {
        const SAMPLES: usize = 64;
        if candidates.len() < self.next_check {
            return true;
        }
        let plausible = sample_indices(SAMPLES, candidates.len()).filter(|&at| {
            self.input.obb(candidates[at].first()).meets(&self.input.obb(candidates[at].second()))
        });
        plausible.count() >= SAMPLES / 8 && self.allows(candidates.len())
    }

    /// Whether a search with `count` candidates is within its limits.
    #[inline]
    pub fn allows(&mut self, count: usize) -> bool {
        if count >= self.next_check && self.result.is_ok() {
            self.next_check = count.saturating_mul(2);
            if self.input.filter.is_speculative() {
                self.result = Err(TooManyPairs(count));
            } else if self.next_check > self.capacity {
                self.result = check_room(count, CANDIDATE_BYTES);
            }
        }
        self.result.is_ok()
    }

    /// Call before another algorithm starts over. Fails if the last one passed a limit.
    pub fn restart(&mut self) -> Result<(), TooManyPairs> {
        self.next_check = self.first_check;
        self.result
    }

    pub fn result(&self) -> Result<(), TooManyPairs> {
        self.result
    }
}
