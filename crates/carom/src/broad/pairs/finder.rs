//! Finds pairs from nothing but the bounds, by whichever way suits the scene.

use fearless_simd::dispatch;
use smallvec::SmallVec;

use super::ring::{Layout, Ring};
use super::sieve::Sieve;
use super::slanted::{Plank, Slanted};
use super::sort::Sorter;
use super::sweep::Sweep;
use super::team::{Member, Pair, Side, Team, headcount, scattered};
use crate::broad::simd::Vectors;
use crate::broad::tree::{Probe, Seedlings, Tree};
use crate::math::Bounds;

/// Up to this many tests, trying every pair is quickest.
const MAX_PLAIN_TESTS: usize = 1024;
/// A side this many times smaller than the other goes into a tree, which the other then asks.
const LOPSIDED: usize = 16;

pub(super) type Teams<'a> = SmallVec<[Team<'a>; 16]>;

/// What is known of the bodies, by id.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub bounds: &'a [Bounds],
    /// A box that holds the body, if one aslant is tighter than its bounds. Seldom called.
    pub plank_of: &'a (dyn Fn(u32) -> Option<Plank> + Sync),
}

impl Scene<'_> {
    fn plank(&self, id: u32) -> Plank {
        (self.plank_of)(id).unwrap_or_else(|| Plank::upright(&self.bounds[id as usize]))
    }

    fn bounds_meet(&self, a: u32, b: u32) -> bool {
        self.bounds[a as usize].meets(&self.bounds[b as usize])
    }
}

/// Watches a growing list of pairs, so that a way that finds mostly false ones can be given up.
struct Audit<'a> {
    scene: Scene<'a>,
    due_at: usize,
}

impl<'a> Audit<'a> {
    fn new(scene: Scene<'a>, teams: &[Team]) -> Self {
        Self { scene, due_at: headcount(teams).saturating_mul(16) }
    }

    #[inline]
    fn passes(&mut self, pairs: &[Pair]) -> bool {
        const SAMPLES: usize = 64;
        if pairs.len() < self.due_at {
            return true;
        }
        self.due_at = pairs.len().saturating_mul(2);
        let plausible = scattered(SAMPLES, pairs.len()).filter(|&at| {
            self.scene.plank(pairs[at].first()).meets(&self.scene.plank(pairs[at].second()))
        });
        plausible.count() >= SAMPLES / 8
    }
}

/// Scratch space for finding pairs. Keep it, and a steady frame allocates nothing.
#[derive(Default)]
pub(crate) struct PairFinder {
    vectors: Vectors,
    ring: Ring,
    sweep: Sweep,
    sieve: Sieve,
    tree: Tree,
    seedlings: Seedlings,
    planted: Vec<u32>,
    sifted: Vec<u32>,
    pub(super) probe: Probe,
    slanted: Slanted,
    pub(super) sorter: Sorter,
}

impl PairFinder {
    /// Fills `pairs`, in order and once each, with all pairs of the teams whose bounds and planks
    /// meet, and some that only come near. Which of those depends on the order of the teams' ids,
    /// so the caller must put each pair to an exact test.
    pub fn find(&mut self, scene: Scene, teams: &[Team], pairs: &mut Vec<Pair>) {
        self.gather(scene, teams, pairs);
        self.sorter.sort(pairs);
    }

    /// As [`Self::find`], but in no order and with repeats.
    pub(super) fn gather(&mut self, scene: Scene, teams: &[Team], pairs: &mut Vec<Pair>) {
        pairs.clear();
        let count =
            |side| teams.iter().filter(|team| team.side != side).map(|team| team.ids.len()).sum();
        let (firsts, seconds): (usize, usize) = (count(Side::Second), count(Side::First));
        if firsts.saturating_mul(seconds) <= MAX_PLAIN_TESTS {
            return try_all(scene, teams, pairs);
        }
        let is_lopsided = firsts.min(seconds) < firsts.max(seconds) / LOPSIDED;
        if !is_lopsided && self.by_ring(scene, teams, pairs) {
            return;
        }
        pairs.clear();
        // Every pair has a member that is not of the larger side alone.
        let larger = if firsts > seconds { Side::First } else { Side::Second };
        let mut audit = Audit::new(scene, teams);
        let finished = [Side::First, Side::Either, Side::Second].into_iter().all(|side| {
            self.planted.clear();
            let planted = teams.iter().filter(|team| team.side == side && side != larger);
            planted.for_each(|team| self.planted.extend(team.ids));
            self.by_tree(side, teams, &mut audit, pairs)
        });
        if !finished {
            pairs.clear();
            self.slanted.run(teams, &|id| scene.plank(id), pairs);
        }
    }

    fn by_ring(&mut self, scene: Scene, teams: &[Team], pairs: &mut Vec<Pair>) -> bool {
        let Self { ring, sweep, .. } = self;
        let (layout, mut audit) = (Layout::new(teams, scene.bounds), Audit::new(scene, teams));
        let len = dispatch!(self.vectors.0, simd => ring.wind(simd, &layout, teams, scene.bounds));
        let passes = &mut |pairs: &[Pair]| audit.passes(pairs);
        let swept = if teams.iter().all(|team| team.side == Side::Either) {
            dispatch!(self.vectors.0, simd => sweep.run::<_, false>(simd, ring, len, pairs, passes))
        } else {
            dispatch!(self.vectors.0, simd => sweep.run::<_, true>(simd, ring, len, pairs, passes))
        };
        swept
            && [Side::First, Side::Either, Side::Second].into_iter().all(|side| {
                let oversize =
                    self.ring.oversize.iter().filter(|member| member.side() == side as u32);
                self.planted.clear();
                self.planted.extend(oversize.map(|member| member.id()));
                self.by_tree(side, teams, &mut audit, pairs)
            })
    }

    /// Adds the pairs between `planted`, which are of `side`, and the teams.
    fn by_tree(
        &mut self,
        side: Side,
        teams: &[Team],
        audit: &mut Audit,
        pairs: &mut Vec<Pair>,
    ) -> bool {
        if self.planted.is_empty() {
            return true;
        }
        let bounds = audit.scene.bounds;
        self.tree.rebuild(&self.planted, bounds, &mut self.seedlings);
        for team in teams.iter().filter(|team| team.side.pairs_with(side)) {
            let is_multitude =
                team.ids.len() >= Sieve::MIN_MULTITUDE.max(self.planted.len() * LOPSIDED / 2);
            let mut ids = team.ids;
            if is_multitude && self.sieve.draw(&self.planted, *team, bounds) {
                ids = self.sieve.sift(ids, bounds, &mut self.sifted);
            }
            for ids in ids.chunks(Probe::BATCH) {
                let meetings = self.probe.run(self.vectors.0, &self.tree, ids, bounds);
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

fn try_all(scene: Scene, teams: &[Team], pairs: &mut Vec<Pair>) {
    for (at, team) in teams.iter().enumerate() {
        for (offset, others) in teams[at..].iter().enumerate() {
            if !team.side.pairs_with(others.side) || others.ids.is_empty() {
                continue;
            }
            for (place, &id) in team.ids.iter().enumerate() {
                let later = if offset == 0 { &others.ids[place + 1..] } else { others.ids };
                let met = later.iter().filter(|&&other| scene.bounds_meet(id, other));
                let member = Member::new(id, team.side);
                pairs.extend(met.map(|&other| member.pair(Member::new(other, others.side))));
            }
        }
    }
}
