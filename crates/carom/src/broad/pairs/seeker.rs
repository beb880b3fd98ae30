//! Finds the pairs of some teams by whichever way suits the field.

use fearless_simd::{Level, dispatch};

use super::judge::Field;
use super::ring::{Layout, Ring};
use super::sieve::Sieve;
use super::slanted::Slanted;
use super::sweep::Sweep;
use super::team::{Member, Pair, PairSide, ProxySet, headcount};
use crate::broad::ticks::scattered;
use crate::broad::tree::{Probe, Seedlings, Tree};

/// Up to this many tests, trying every pair is quickest.
const MAX_PLAIN_TESTS: usize = 1024;
/// A side this many times smaller than the other goes into a tree, which the other then asks.
const LOPSIDED: usize = 16;

/// How many ids may be first in a pair, and how many second.
fn side_counts(teams: &[ProxySet]) -> [usize; 2] {
    [PairSide::Second, PairSide::First].map(|other| {
        teams.iter().filter(|team| team.side != other).map(|team| team.ids.len()).sum()
    })
}

pub(super) fn is_lopsided(teams: &[ProxySet]) -> bool {
    let [firsts, seconds] = side_counts(teams);
    firsts.min(seconds) < firsts.max(seconds) / LOPSIDED
}

/// Watches a growing list of pairs, so that a way that finds mostly false ones can be given up.
struct Audit<'a> {
    field: Field<'a>,
    due_at: usize,
}

impl<'a> Audit<'a> {
    fn new(field: Field<'a>, teams: &[ProxySet]) -> Self {
        Self { field, due_at: headcount(teams).saturating_mul(16) }
    }

    #[inline]
    fn passes(&mut self, pairs: &[Pair]) -> bool {
        const SAMPLES: usize = 64;
        if pairs.len() < self.due_at {
            return true;
        }
        self.due_at = pairs.len().saturating_mul(2);
        let plausible = scattered(SAMPLES, pairs.len()).filter(|&at| {
            self.field.plank(pairs[at].first()).meets(&self.field.plank(pairs[at].second()))
        });
        plausible.count() >= SAMPLES / 8
    }
}

#[derive(Default)]
pub(super) struct Seeker {
    candidates: Vec<Pair>,
    /// Whether the last search had several candidates for each body.
    was_crush: bool,
    ring: Ring,
    sweep: Sweep,
    sieve: Sieve,
    tree: Tree,
    seedlings: Seedlings,
    planted: Vec<u32>,
    sifted: Vec<u32>,
    probe: Probe,
    slanted: Slanted,
}

impl Seeker {
    /// Adds the pairs, in no order and some more than once.
    pub fn seek(&mut self, level: Level, field: Field, teams: &[ProxySet], pairs: &mut Vec<Pair>) {
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.clear();
        self.find_candidates(level, field, teams, &mut candidates);
        self.was_crush = candidates.len() / 2 > headcount(teams);
        field.confirm(&mut candidates, pairs);
        self.candidates = candidates;
    }

    fn find_candidates(
        &mut self,
        level: Level,
        field: Field,
        teams: &[ProxySet],
        pairs: &mut Vec<Pair>,
    ) {
        let [firsts, seconds] = side_counts(teams);
        if firsts.saturating_mul(seconds) <= MAX_PLAIN_TESTS {
            return try_all(field, teams, pairs);
        }
        if !is_lopsided(teams) && self.by_ring(level, field, teams, pairs) {
            return;
        }
        pairs.clear();
        // Every pair has a member that is not of the larger side alone.
        let larger = if firsts > seconds { PairSide::First } else { PairSide::Second };
        let mut audit = Audit::new(field, teams);
        let finished = PairSide::ALL.into_iter().all(|side| {
            self.planted.clear();
            let planted = teams.iter().filter(|team| team.side == side && side != larger);
            planted.for_each(|team| self.planted.extend(team.ids));
            self.by_tree(level, side, teams, &mut audit, pairs)
        });
        if !finished {
            pairs.clear();
            self.slanted.run(teams, &|id| field.plank(id), pairs);
        }
    }

    fn by_ring(
        &mut self,
        level: Level,
        field: Field,
        teams: &[ProxySet],
        pairs: &mut Vec<Pair>,
    ) -> bool {
        let Self { ring, sweep, .. } = self;
        let (layout, mut audit) =
            (Layout::new(teams, field.bounds, self.was_crush), Audit::new(field, teams));
        let len = dispatch!(level, simd => ring.wind(simd, layout, teams, field.bounds));
        let passes = &mut |pairs: &[Pair]| audit.passes(pairs);
        let swept = if teams.iter().all(|team| team.side == PairSide::Either) {
            dispatch!(level, simd => sweep.run::<_, false>(simd, ring, len, pairs, passes))
        } else {
            dispatch!(level, simd => sweep.run::<_, true>(simd, ring, len, pairs, passes))
        };
        swept
            && PairSide::ALL.into_iter().all(|side| {
                let oversize =
                    self.ring.oversize.iter().filter(|member| member.side() == side as u32);
                self.planted.clear();
                self.planted.extend(oversize.map(|member| member.id()));
                self.by_tree(level, side, teams, &mut audit, pairs)
            })
    }

    /// Adds the pairs between `planted`, which are of `side`, and the teams.
    fn by_tree(
        &mut self,
        level: Level,
        side: PairSide,
        teams: &[ProxySet],
        audit: &mut Audit,
        pairs: &mut Vec<Pair>,
    ) -> bool {
        if self.planted.is_empty() {
            return true;
        }
        let bounds = audit.field.bounds;
        self.tree.rebuild(&self.planted, bounds, &mut self.seedlings);
        for team in teams.iter().filter(|team| team.side.pairs_with(side)) {
            let is_multitude =
                team.ids.len() >= Sieve::MIN_MULTITUDE.max(self.planted.len() * LOPSIDED / 2);
            let mut ids = team.ids;
            if is_multitude && self.sieve.draw(&self.planted, *team, bounds) {
                ids = self.sieve.retain(ids, bounds, &mut self.sifted);
            }
            for ids in ids.chunks(Probe::BATCH) {
                let meetings = self.probe.run(level, &self.tree, ids, bounds);
                pairs.extend(
                    meetings.iter().map(|&[id, other]| {
                        Member::new(id, team.side).pair(Member::new(other, side))
                    }),
                );
                if !audit.passes(pairs) {
                    return false;
                }
            }
        }
        true
    }
}

fn try_all(field: Field, teams: &[ProxySet], pairs: &mut Vec<Pair>) {
    for (at, team) in teams.iter().enumerate() {
        for (offset, others) in teams[at..].iter().enumerate() {
            if !team.side.pairs_with(others.side) || others.ids.is_empty() {
                continue;
            }
            for (place, &id) in team.ids.iter().enumerate() {
                let later = if offset == 0 { &others.ids[place + 1..] } else { others.ids };
                let met = later.iter().filter(|&&other| field.bounds_meet(id, other));
                let member = Member::new(id, team.side);
                pairs.extend(met.map(|&other| member.pair(Member::new(other, others.side))));
            }
        }
    }
}
