//! The pairs of bodies whose paths may have met.

use super::paths::Paths;
use super::trails::{TrailJudge, Trails};
use super::watch::{Stage, Watcher};
use crate::broad::{Pair, PairFinder, PairSide, ProxySet};
use crate::world::scene::Scene;

/// Still bodies are searched along with the others unless they outnumber them by more than this.
const MOST_STILL_PER_CHANGED: usize = 4;

/// Two bodies: their slots, and which of those slots' lives.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    pub slots: Pair,
    pub lives: Pair,
}

impl Candidate {
    /// Of two `(slot, life)`, unless they are one body.
    #[inline(always)]
    fn new(watcher: &Watcher, a: (u32, u32), b: (u32, u32)) -> Option<Self> {
        let (a, b) = if watcher.is_within_one_layer() && a > b { (b, a) } else { (a, b) };
        (a != b).then(|| Self { slots: Pair::new(a.0, b.0), lives: Pair::new(a.1, b.1) })
    }
}

#[derive(Default)]
pub(super) struct Candidates {
    finder: PairFinder,
    trails: Trails,
    pairs_of_trails: Vec<Pair>,
    found: Vec<Candidate>,
}

impl Candidates {
    /// In order, every pair of bodies that overlapped at some time of the frame, and some others,
    /// but for pairs that are as they were. Lists them, and both bodies of each pair that the watch
    /// has, if one has changed.
    pub fn find(&mut self, scene: &Scene, paths: &mut Paths, watcher: &Watcher) -> &[Candidate] {
        let members = || scene.index.members((watcher.layers.0 | watcher.layers.1).0);
        let count: usize = members().map(<[u32]>::len).sum();
        let is_watched = |slot: &&u32| watcher.mask() >> scene.place(**slot).layer.0 & 1 != 0;
        let listed = paths.listed().iter().filter(is_watched).count();
        let lists_all = watcher.stage == Stage::New || count <= listed * MOST_STILL_PER_CHANGED;
        if lists_all {
            members().flatten().for_each(|&slot| paths.include(scene, slot));
        }
        self.trails.lay(scene, paths, watcher);
        self.find_among_listed(scene, paths, watcher);
        if !lists_all {
            self.find_still(scene, paths, watcher);
        }
        self.found.sort_unstable();
        self.found.dedup();
        &self.found
    }

    fn find_among_listed(&mut self, scene: &Scene, paths: &Paths, watcher: &Watcher) {
        let Self { finder, trails, pairs_of_trails, found } = self;
        let [first, second] = &trails.teams;
        let teams: &[ProxySet] = if watcher.is_within_one_layer() {
            &[ProxySet { ids: first, side: PairSide::Either }]
        } else {
            &[
                ProxySet { ids: first, side: PairSide::First },
                ProxySet { ids: second, side: PairSide::Second },
            ]
        };
        finder.find(&trails.bounds, teams, &TrailJudge { scene, paths, trails }, pairs_of_trails);
        let body = |id: u32| (trails.trails[id as usize].slot, trails.trails[id as usize].life);
        let bodies = |pair: &Pair| Candidate::new(watcher, body(pair.first()), body(pair.second()));
        found.clear();
        found.extend(pairs_of_trails.iter().filter_map(bodies));
    }

    /// Adds the pairs of a listed body and one that is not.
    fn find_still(&mut self, scene: &Scene, paths: &mut Paths, watcher: &Watcher) {
        let known = self.found.len();
        for (team, ids) in self.trails.teams.iter().enumerate() {
            let others = watcher.question()[1 - team];
            for &id in ids {
                let trail = self.trails.trails[id as usize];
                scene.index.visit(&self.trails.swept_aabb(id), others, |other| {
                    if !paths.is_listed(other) {
                        let (own, other) = ((trail.slot, trail.life), (other, 0));
                        let (a, b) = if team == 0 { (own, other) } else { (other, own) };
                        self.found.extend(Candidate::new(watcher, a, b));
                    }
                    1.0
                });
            }
        }
        // A body that jumps away at the start leaves a pair that no trail finds.
        let left = watcher
            .inside
            .iter()
            .filter(|it| paths.is_listed(it.first()) != paths.is_listed(it.second()));
        self.found.extend(left.map(|&slots| Candidate { slots, lives: Pair::new(0, 0) }));
        for Candidate { slots, .. } in &self.found[known..] {
            paths.include(scene, slots.first());
            paths.include(scene, slots.second());
        }
    }
}
