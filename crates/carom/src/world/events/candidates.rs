//! The pairs of slots whose paths may have met.

use super::paths::{Leg, Paths};
use super::watch::{Stage, Watcher};
use crate::broad::{Judge, Pair, PairFinder, Plank, Side, Team};
use crate::math::{Bounds, Corridor, Vec2};
use crate::narrow::SEARCH_MARGIN;
use crate::world::Layer;
use crate::world::scene::Scene;

/// Still bodies are searched along with the others unless they outnumber them by more than this.
const MOST_STILL_PER_CHANGED: usize = 4;

/// A piece of a path with no long jump in it.
#[derive(Clone, Copy)]
struct Trail {
    slot: u32,
    /// The move, if the trail is one long move, and else zero.
    delta: Vec2,
}

impl Trail {
    /// A corridor that holds the trail, given its bounds.
    fn corridor(&self, bounds: &Bounds) -> Corridor {
        let start = bounds.intersection(&bounds.translated(-self.delta));
        let rounding = 4.0 * f64::EPSILON * (bounds.min.longer_side() + bounds.max.longer_side());
        Corridor { start: start.inflated(SEARCH_MARGIN + rounding), delta: self.delta }
    }
}

struct Trails<'t> {
    trails: &'t [Trail],
    bounds: &'t [Bounds],
}

impl Judge for Trails<'_> {
    #[inline(always)]
    fn is_pair(&self, first: u32, second: u32) -> bool {
        let is_met_by = |mover: u32, target: u32| {
            let trail = &self.trails[mover as usize];
            trail.delta == Vec2::ZERO || {
                let corridor = trail.corridor(&self.bounds[mover as usize]);
                corridor.span_in(&self.bounds[target as usize]).is_some()
            }
        };
        is_met_by(first, second)
            && is_met_by(second, first)
            && self
                .plank_of(first)
                .is_none_or(|a| self.plank_of(second).is_none_or(|b| a.meets(&b)))
    }

    #[inline(always)]
    fn plank_of(&self, id: u32) -> Option<Plank> {
        let trail = Some(&self.trails[id as usize]).filter(|trail| trail.delta != Vec2::ZERO)?;
        let Corridor { start, delta } = trail.corridor(&self.bounds[id as usize]);
        let corners = [start, start.translated(delta)].into_iter().flat_map(|end| end.corners());
        Some(Plank::around(delta.normalized()?, corners, 0.0))
    }
}

#[derive(Default)]
pub(super) struct Candidates {
    finder: PairFinder,
    trails: Vec<Trail>,
    /// By trail.
    bounds: Vec<Bounds>,
    /// The trails on the watch's two layers.
    teams: [Vec<u32>; 2],
    pairs: Vec<Pair>,
}

impl Candidates {
    /// In order, every pair of slots that overlapped at some time of the frame, and some others.
    /// Pairs of which neither is listed are left out: they are as they were.
    pub fn find(&mut self, scene: &Scene, paths: &mut Paths, watcher: &Watcher) -> &[Pair] {
        let members = || scene.index.members((watcher.layers.0 | watcher.layers.1).0);
        let count: usize = members().map(<[u32]>::len).sum();
        let is_watched = |slot: &&u32| watcher.mask() >> scene.place(**slot).layer.0 & 1 != 0;
        let listed = paths.listed().iter().filter(is_watched).count();
        let lists_all = watcher.stage == Stage::New || count <= listed * MOST_STILL_PER_CHANGED;
        if lists_all {
            members().flatten().for_each(|&slot| paths.include(scene, slot));
        }
        self.lay_trails(scene, paths, watcher);
        self.find_among_listed(watcher);
        if !lists_all {
            self.find_still(scene, paths, watcher);
        }
        if watcher.is_within_one_layer() {
            for pair in &mut self.pairs {
                *pair = Pair::new(pair.first().min(pair.second()), pair.first().max(pair.second()));
            }
        }
        self.pairs.sort_unstable();
        self.pairs.dedup();
        &self.pairs
    }

    fn lay_trails(&mut self, scene: &Scene, paths: &Paths, watcher: &Watcher) {
        self.trails.clear();
        self.bounds.clear();
        self.teams.iter_mut().for_each(Vec::clear);
        for &slot in paths.listed() {
            let lives = paths.lives(slot);
            for (index, life) in lives.iter().enumerate() {
                let (legs, mut open) = (paths.legs(life), None);
                for leg in legs {
                    let start = leg.start_bounds(scene, slot);
                    let corridor = Corridor { start, delta: leg.to - leg.from };
                    self.lay(watcher, &mut open, (slot, leg.layer), &corridor);
                }
                let place = scene.place(slot);
                let ends_on = |leg: &Leg| leg.has_present_shape() && leg.to == place.position;
                if index + 1 == lives.len() && !legs.last().is_some_and(ends_on) {
                    let layer = place.is_enabled.then_some(place.layer);
                    self.lay(watcher, &mut open, (slot, layer), &Corridor::still(place.bounds()));
                }
            }
        }
    }

    /// Adds a corridor to the last trail, which is `open` on some layer, or begins a new one.
    #[inline(always)]
    fn lay(
        &mut self,
        watcher: &Watcher,
        open: &mut Option<Layer>,
        (slot, layer): (u32, Option<Layer>),
        corridor: &Corridor,
    ) {
        let Some(team) = team_of(watcher, layer) else { return };
        let (bounds, next) = (corridor.bounds(), self.trails.len() as u32);
        let size = corridor.start.size();
        let is_short = corridor.delta.longer_side() <= 2.0 * (size.x + size.y);
        match self.bounds.last_mut() {
            Some(last) if *open == layer && is_short && last.meets(&bounds) => {
                *last = last.union(&bounds);
            }
            _ => {
                let delta = if is_short { Vec2::ZERO } else { corridor.delta };
                self.trails.push(Trail { slot, delta });
                self.bounds.push(bounds);
                self.teams[team].push(next);
            }
        }
        *open = layer.filter(|_| is_short);
    }

    fn find_among_listed(&mut self, watcher: &Watcher) {
        let Self { finder, trails, bounds, teams: [first, second], pairs } = self;
        let side = if watcher.is_within_one_layer() { Side::Either } else { Side::First };
        let teams = [Team { ids: first, side }, Team { ids: second, side: Side::Second }];
        let teams = &teams[..if watcher.is_within_one_layer() { 1 } else { 2 }];
        finder.find(bounds, teams, &Trails { trails, bounds }, pairs);
        for pair in pairs {
            *pair =
                Pair::new(trails[pair.first() as usize].slot, trails[pair.second() as usize].slot);
        }
    }

    /// Adds the pairs of a listed body and one that is not, and lists those.
    fn find_still(&mut self, scene: &Scene, paths: &mut Paths, watcher: &Watcher) {
        let known = self.pairs.len();
        for (team, ids) in self.teams.iter().enumerate() {
            let others = watcher.question()[1 - team];
            for &id in ids {
                let trail @ Trail { slot, .. } = self.trails[id as usize];
                scene.index.visit(&trail.corridor(&self.bounds[id as usize]), others, |other| {
                    if !paths.is_listed(other) {
                        let (a, b) = if team == 0 { (slot, other) } else { (other, slot) };
                        self.pairs.push(Pair::new(a, b));
                    }
                    1.0
                });
            }
        }
        for pair in &self.pairs[known..] {
            paths.include(scene, pair.first());
            paths.include(scene, pair.second());
        }
    }
}

#[inline(always)]
fn team_of(watcher: &Watcher, layer: Option<Layer>) -> Option<usize> {
    [watcher.layers.0, watcher.layers.1].iter().position(|&own| Some(own) == layer)
}
