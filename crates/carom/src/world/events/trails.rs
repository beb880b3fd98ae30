//! Paths cut into pieces that a search for pairs can take.

use super::paths::{Leg, Paths};
use super::watch::Watcher;
use crate::broad::{Obb, PairFilter};
use crate::math::{Aabb, SweptAabb, Vec2};
use crate::narrow::SEARCH_MARGIN;
use crate::world::Layer;
use crate::world::scene::{Form, Scene};

/// One long move of a body, or some short ones in a row.
#[derive(Clone, Copy)]
pub(super) struct Trail {
    pub slot: u32,
    /// Which of the slot's lives.
    pub life: u32,
    /// The long move, or zero.
    delta: Vec2,
}

/// The trails of the listed bodies on a watch's layers.
#[derive(Default)]
pub(super) struct Trails {
    pub trails: Vec<Trail>,
    /// By trail.
    pub bounds: Vec<Aabb>,
    /// The trails on each of the two layers. Within one layer the second is empty.
    pub teams: [Vec<u32>; 2],
}

impl Trails {
    pub fn lay(&mut self, scene: &Scene, paths: &Paths, watcher: &Watcher) {
        self.trails.clear();
        self.bounds.clear();
        self.teams.iter_mut().for_each(Vec::clear);
        for &slot in paths.listed() {
            let lives = paths.lives(slot);
            for (index, life) in (0..).zip(lives) {
                let (legs, mut open) = (paths.legs(life), None);
                let owner = Trail { slot, life: index, delta: Vec2::ZERO };
                for leg in legs {
                    let start = leg.start_bounds(scene, slot);
                    let swept_aabb = SweptAabb { start, delta: leg.to - leg.from };
                    self.add(watcher, &mut open, (owner, leg.layer), &swept_aabb);
                }
                let place = scene.place(slot);
                let ends_on = |leg: &Leg| leg.has_present_shape() && leg.to == place.position;
                if index as usize + 1 == lives.len() && !legs.last().is_some_and(ends_on) {
                    let layer = place.is_enabled.then_some(place.layer);
                    self.add(watcher, &mut open, (owner, layer), &SweptAabb::still(place.bounds()));
                }
            }
        }
    }

    /// Adds a swept AABB to the last trail, if that is `open` on its layer, or begins a new one.
    #[inline(always)]
    fn add(
        &mut self,
        watcher: &Watcher,
        open: &mut Option<Layer>,
        (owner, layer): (Trail, Option<Layer>),
        swept_aabb: &SweptAabb,
    ) {
        let layers = <[Layer; 2]>::from(watcher.layers);
        let Some(team) = layers.iter().position(|&own| Some(own) == layer) else { return };
        let (bounds, size) = (swept_aabb.bounds(), swept_aabb.start.size());
        let is_short = swept_aabb.delta.longer_side() <= 2.0 * (size.x + size.y);
        match self.bounds.last_mut() {
            Some(last) if *open == layer && is_short && last.meets(&bounds) => {
                *last = last.union(&bounds);
            }
            _ => {
                self.teams[team].push(self.trails.len() as u32);
                self.trails.push(if is_short {
                    owner
                } else {
                    Trail { delta: swept_aabb.delta, ..owner }
                });
                self.bounds.push(bounds);
            }
        }
        *open = layer.filter(|_| is_short);
    }

    /// A swept AABB that holds a trail.
    pub fn swept_aabb(&self, id: u32) -> SweptAabb {
        let (delta, bounds) = (self.trails[id as usize].delta, &self.bounds[id as usize]);
        let start = bounds.intersection(&bounds.translated(-delta));
        let rounding = 4.0 * f64::EPSILON * (bounds.min.longer_side() + bounds.max.longer_side());
        SweptAabb { start: start.inflated(SEARCH_MARGIN + rounding), delta }
    }
}

/// Sets aside trails whose bounds meet only because they lie aslant.
pub(super) struct TrailJudge<'t> {
    pub scene: &'t Scene,
    pub paths: &'t Paths,
    pub trails: &'t Trails,
}

impl TrailJudge<'_> {
    #[inline(always)]
    fn may_lie_aslant(&self, id: u32) -> bool {
        let Trail { slot, delta, .. } = self.trails.trails[id as usize];
        (delta != Vec2::ZERO) | (self.scene.form(slot) == Form::Other)
    }

    #[inline(never)]
    fn planks_meet(&self, ids: [u32; 2]) -> bool {
        let upright = |id: u32| Obb::upright(&self.trails.bounds[id as usize]);
        let [first, second] = ids.map(|id| self.obb_of(id).unwrap_or_else(|| upright(id)));
        first.meets(&second)
    }
}

impl PairFilter for TrailJudge<'_> {
    #[inline(always)]
    fn is_pair(&self, first: u32, second: u32) -> bool {
        !(self.may_lie_aslant(first) | self.may_lie_aslant(second))
            || self.planks_meet([first, second])
    }

    fn obb_of(&self, id: u32) -> Option<Obb> {
        let Trail { slot, delta, .. } = self.trails.trails[id as usize];
        if let Some(direction) = delta.normalized() {
            let start = self.trails.swept_aabb(id).start;
            let corners = [start, start.translated(delta)].map(|end| end.corners());
            return Some(Obb::around(direction, corners.into_iter().flatten(), 0.0));
        }
        let [life] = self.paths.lives(slot) else { return None };
        let ([leg], position) = (self.paths.legs(life), self.scene.place(slot).position) else {
            return None;
        };
        if leg.layer.is_none() {
            return self.scene.obb_of(slot);
        }
        let is_one_step = leg.has_present_shape() && (leg.to == position || leg.to == leg.from);
        Some(self.scene.obb_of(slot).filter(|_| is_one_step)?.swept(leg.from - position))
    }
}
