//! Keeps the pairs of an index from one call to the next, so that still bodies cost almost nothing.

use super::finder::PairFinder;
use super::judge::{Field, PairFilter, retain};
use super::scout::Scout;
use super::team::{Pair, PairSide, ProxySet, Teams, headcount, sample};
use crate::broad::index::{Stamp, tag_of};
use crate::broad::tree::Probe;
use crate::broad::{BroadPhase, LayerFilter};

/// Mending the last answer pays while no more than one body in so many has changed.
const MAX_CHANGED_SHARE: usize = 6;
/// With fewer bodies than this, a new answer costs too little to be worth mending the last.
const MIN_MENDED: usize = 128;
/// The answers to this many different questions are kept.
const MAX_ANSWERS: usize = 32;

#[derive(Default)]
struct Answer {
    question: [LayerFilter; 2],
    /// The index's clock when `pairs` was true.
    clock: u64,
    pairs: Vec<Pair>,
}

/// Serves one index and one judge, whose verdict may change only when the index is told of a
/// change to either body.
#[derive(Default)]
pub(crate) struct PairTracker {
    /// The most recently used is last.
    answers: Vec<Answer>,
    finder: PairFinder,
    changed: Vec<u32>,
    scout: Scout,
    candidates: Vec<Pair>,
    fresh: Vec<Pair>,
}

/// Tells which ids have changed since a time. It may take a few that have not for changed.
#[derive(Clone, Copy)]
struct Since<'a> {
    index: &'a BroadPhase,
    clock: u64,
}

impl Since<'_> {
    #[inline(always)]
    fn is_recent(&self, stamp: Stamp) -> bool {
        stamp.after(self.clock) < self.index.clock - self.clock
    }

    #[inline(always)]
    fn has_group_changed(&self, group: usize) -> bool {
        self.index.groups[group].changed_at > self.clock
    }

    #[inline(always)]
    fn has_changed(&self, id: u32) -> bool {
        let stamp = self.index.stamps[id as usize];
        self.is_recent(stamp) & self.has_group_changed(stamp.group())
    }
}

/// The groups that take part in a question, with their sides.
fn entrants(
    index: &BroadPhase,
    [a, b]: [LayerFilter; 2],
) -> impl Iterator<Item = (usize, ProxySet<'_>)> {
    let either = LayerFilter { layers: a.layers | b.layers, solids: a.solids | b.solids };
    index.selected(either).filter_map(move |group| {
        let side = PairSide::of(a.matches(tag_of(group)), b.matches(tag_of(group)))?;
        Some((group, ProxySet { ids: &index.groups[group].ids, side }))
    })
}

impl PairTracker {
    /// In order, each pair of one id from `question[0]` and one from `question[1]` that the judge
    /// accepts. Of two ids that are both in both, the lower is first.
    pub fn pairs(
        &mut self,
        index: &BroadPhase,
        question: [LayerFilter; 2],
        judge: &dyn PairFilter,
    ) -> &[Pair] {
        let known = self.answers.iter().rposition(|answer| answer.question == question);
        let mut answer = match known {
            Some(at) => self.answers.remove(at),
            None if self.answers.len() == MAX_ANSWERS => self.answers.remove(0),
            None => Answer::default(),
        };
        let since = Since { index, clock: answer.clock };
        let field = Field { bounds: &index.bounds, judge };
        if let Some(may_last) = known.and_then(|_| self.find_fresh(since, question, field)) {
            let lasts =
                |pair: Pair| !(since.has_changed(pair.first()) | since.has_changed(pair.second()));
            let kept = if may_last { retain(&mut answer.pairs, lasts) } else { 0 };
            answer.pairs.truncate(kept);
            merge(&mut answer.pairs, &self.fresh);
        } else {
            let teams: Teams = entrants(index, question).map(|(_, team)| team).collect();
            self.finder.find(&index.bounds, &teams, judge, &mut answer.pairs);
        }
        self.answers.push(Answer { question, clock: index.clock, pairs: answer.pairs });
        &self.answers[self.answers.len() - 1].pairs
    }

    /// Fills `fresh` with the pairs that have a changed id, unless too many have changed.
    /// Says whether there can be others.
    fn find_fresh(
        &mut self,
        since: Since,
        question: [LayerFilter; 2],
        field: Field,
    ) -> Option<bool> {
        const SAMPLES: usize = 24;
        let index = since.index;
        let all: Teams = entrants(index, question).map(|(_, team)| team).collect();
        let count = headcount(&all);
        if count < MIN_MENDED
            || index.clock - since.clock >= Stamp::PERIOD
            || sample(&all, SAMPLES).filter(|&id| since.has_changed(id)).count() > SAMPLES / 2
        {
            return None;
        }

        self.changed.clear();
        let mut ends = [0; 128];
        for (end, (group, team)) in ends.iter_mut().zip(entrants(index, question)) {
            if since.has_group_changed(group) {
                let is_recent = |id: &&u32| since.is_recent(index.stamps[**id as usize]);
                self.changed.extend(team.ids.iter().filter(is_recent));
            }
            *end = self.changed.len();
        }
        if self.changed.len() > count / MAX_CHANGED_SHARE {
            return None;
        }
        let mut start = 0;
        let changed: Teams = (all.iter().zip(ends))
            .map(|(team, end)| ProxySet {
                ids: &self.changed[std::mem::replace(&mut start, end)..end],
                ..*team
            })
            .collect();

        self.candidates.clear();
        let mut still_sides = [false; 3];
        for ((group, still), own) in entrants(index, question).zip(&changed) {
            if own.ids.len() == still.ids.len() {
                continue;
            }
            still_sides[still.side as usize - 1] = true;
            let askers = changed.iter().filter(|team| team.side.pairs_with(still.side));
            let searches = askers.clone().map(|team| team.ids.len()).sum();
            for team in askers {
                for ids in team.ids.chunks(Probe::BATCH) {
                    let group = (&index.groups[group], still.side);
                    self.scout.meet(
                        index,
                        ProxySet { ids, ..*team },
                        group,
                        searches,
                        &mut self.candidates,
                    );
                    // So many candidates may be false ones, which a search of everything can tell.
                    if self.candidates.len() / 16 > count {
                        return None;
                    }
                }
            }
        }
        self.fresh.clear();
        field.confirm(&mut self.candidates, &mut self.fresh);
        self.finder.gather(field, &changed, &mut self.fresh);
        self.finder.sort(&mut self.fresh);
        let [firsts, eithers, seconds] = still_sides;
        Some(eithers || (firsts && seconds))
    }
}

/// Merges two ordered lists into the first, from the back.
fn merge(pairs: &mut Vec<Pair>, more: &[Pair]) {
    let (mut old, mut new) = (pairs.len(), more.len());
    pairs.extend(more);
    while old > 0 && new > 0 {
        let (a, b) = (pairs[old - 1], more[new - 1]);
        pairs[old + new - 1] = a.max(b);
        (old, new) = if a > b { (old - 1, new) } else { (old, new - 1) };
    }
    pairs[..new].copy_from_slice(&more[..new]);
}
