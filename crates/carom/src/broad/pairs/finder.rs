//! Finds pairs from nothing but the bounds, on one thread or several.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::deal::{Dealer, HAND_SIZE};
use super::judge::{Field, PairFilter};
use super::seeker::{Seeker, is_lopsided};
use super::sort::Sorter;
use super::team::{Pair, ProxySet, Teams, headcount, scale_of};
use super::threads;
use crate::math::Aabb;
use crate::simd::SimdLevel;

/// With fewer bodies than this, all that a search touches fits the cache without dealing.
const MIN_DEALT: usize = 4 * HAND_SIZE;

/// What one thread works with.
#[derive(Default)]
#[repr(align(128))]
struct Worker {
    seeker: Seeker,
    found: Vec<Pair>,
}

/// Scratch space for finding pairs. Keep it, and a steady frame allocates nothing.
#[derive(Default)]
pub(crate) struct PairFinder {
    vectors: SimdLevel,
    dealers: Vec<Dealer>,
    own: Worker,
    helpers: Vec<Worker>,
    sorter: Sorter,
}

impl PairFinder {
    /// Fills `pairs`, in order and once each, with the pairs of the teams whose bounds meet and
    /// that the judge accepts. `bounds` is indexed by id.
    pub fn find(
        &mut self,
        bounds: &[Aabb],
        teams: &[ProxySet],
        judge: &dyn PairFilter,
        pairs: &mut Vec<Pair>,
    ) {
        pairs.clear();
        self.gather(Field { bounds, judge }, teams, pairs);
        self.sort(pairs);
    }

    pub(super) fn sort(&mut self, pairs: &mut Vec<Pair>) {
        self.sorter.sort(self.vectors.0, pairs);
    }

    /// Adds the pairs, in no order and some more than once.
    pub(super) fn gather(&mut self, field: Field, teams: &[ProxySet], pairs: &mut Vec<Pair>) {
        let (level, count) = (self.vectors.0, headcount(teams));
        let hands = count.div_ceil(HAND_SIZE);
        if count < MIN_DEALT || is_lopsided(teams) || !self.deal(field.bounds, teams, hands) {
            return self.own.seeker.seek(level, field, teams, pairs);
        }
        let (dealers, next) = (&self.dealers, AtomicUsize::new(0));
        let play = |seeker: &mut Seeker, found: &mut Vec<Pair>| {
            for hand in std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&hand| hand < hands)
            {
                let teams: Teams = dealers.iter().flat_map(|dealer| dealer.hand(hand)).collect();
                seeker.seek(level, field, &teams, found);
            }
        };
        self.helpers.resize_with(dealers.len() - 1, Worker::default);
        std::mem::swap(&mut self.own.found, pairs);
        threads::each(&mut self.own, &mut self.helpers, |_, worker| {
            play(&mut worker.seeker, &mut worker.found)
        });
        std::mem::swap(&mut self.own.found, pairs);
        self.helpers.iter_mut().for_each(|helper| pairs.append(&mut helper.found));
    }

    /// Returns false if the bodies are too large for dealing to help.
    fn deal(&mut self, bounds: &[Aabb], teams: &[ProxySet], hands: usize) -> bool {
        let (level, scale) = (self.vectors.0, scale_of(teams, bounds));
        let shares = threads::count().min(hands / 2);
        self.dealers.resize_with(shares, Dealer::default);
        let (own, helpers) = self.dealers.split_at_mut(1);
        threads::each(&mut own[0], helpers, |share, dealer| {
            let teams: Teams = teams.iter().map(|team| team.share(share, shares)).collect();
            dealer.deal(level, scale, &teams, bounds, hands);
        });
        self.dealers.iter().all(Dealer::is_complete)
    }
}
