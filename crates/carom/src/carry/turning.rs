//! Solids that turn as they carry: wheels, see-saws, doors and flippers.
//!
//! Actors stay upright, so a turn reduces to translations. It is cut into small steps. In each, the
//! solids first take their new pose, and [`foothold`](super::foothold) finds for every actor nearby
//! the shift that would leave it where it was on them. To that actor the step is then the solids
//! arriving by that shift, which the chain carries and pushes by like any other.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::apply::apply;
use super::chain::{Chain, ChainRoot};
use super::foothold::Foothold;
use super::member::ChainMember;
use super::platform::{add_overlap, deepest_overlap, still_crushed};
use super::result::{Carry, Crush, Push};
use crate::broad::LayerFilter;
use crate::math::{Aabb, EPSILON, Motion, Pose, Trajectory, TurnStep, Vec2, max, min};
use crate::narrow::{CastOptions, SEARCH_MARGIN, first_hit};
use crate::scene::Scene;
use crate::store::BodyKind;

/// The largest turn of one step, in radians. A rim strays from its chord by 1e-4 of its radius.
const MOST_STEP: f64 = 1.0 / 32.0;
/// How far a shift may bend a point's path off its chord, as a share of the radius.
const MOST_SAG: f64 = 2e-3;
const MOST_STEPS: f64 = 16384.0;

/// Moves solids as one along `path`. They must be in order, with none twice.
pub(crate) fn turn_and_carry(scene: &mut Scene, solids: &[u32], path: &Trajectory) -> Carry {
    let store = &scene.store;
    let start = |&slot: &u32| (slot, store.placed(slot).pose, store.collider(slot).angle);
    let mut starts: SmallVec<[_; 2]> = solids.iter().map(start).collect();
    // A parent brings its children along, so it goes first.
    starts.sort_by_key(|&(slot, ..)| scene.attachments.lineage(slot).count());
    let (crushed, pushed) = Default::default();
    let mut turn = CarryingTurn { solids, starts, path, crushed, pushed };

    let bounds = turn.bounds(scene);
    let mut near = actors_near(scene, solids, &path.swept_bounds(&bounds));
    let steps = if near.is_empty() { 1 } else { step_count(path, &bounds) };
    for step in 0..steps {
        let times = (f64::from(step) / f64::from(steps), f64::from(step + 1) / f64::from(steps));
        if steps > 1 {
            near = actors_near(scene, solids, &path.part(times).swept_bounds(&turn.bounds(scene)));
        }
        turn.step(scene, &near, times);
    }
    let (crushed, pushed) = (turn.crushed.into_values(), turn.pushed.into_values());
    Carry { crushed: crushed.collect(), pushed: pushed.collect(), ..Carry::default() }
}

fn step_count(path: &Trajectory, bounds: &Aabb) -> u32 {
    let (turn, reach) = (path.motion.turn.abs(), bounds.translated(-path.pivot).reach());
    let for_shift =
        (turn * path.motion.shift.length() / (4.0 * MOST_SAG * (reach + EPSILON))).sqrt();
    libm::ceil(min(max(turn / MOST_STEP, for_shift), MOST_STEPS)) as u32
}

/// In order, the actors in `region` that the solids block or carry.
fn actors_near(scene: &Scene, solids: &[u32], region: &Aabb) -> SmallVec<[u32; 8]> {
    let (store, mut near) = (&scene.store, SmallVec::<[u32; 8]>::new());
    let is_listed = |slot: u32| solids.binary_search(&slot).is_ok();
    if solids.iter().any(|&solid| store.state(solid).is_enabled) {
        store.broad_phase.visit_region(&region.inflated(SEARCH_MARGIN), LayerFilter::ALL, |slot| {
            let state = store.state(slot);
            if state.kind == BodyKind::Actor
                && !(state.is_attached && scene.attachments.lineage(slot).any(is_listed))
                && (scene.rides.get(store, slot).is_some_and(|ride| is_listed(ride.slot))
                    || solids.iter().any(|&solid| scene.blocks(solid, slot)))
            {
                near.push(slot);
            }
            true
        });
    }
    near.sort_unstable();
    near
}

struct CarryingTurn<'t> {
    solids: &'t [u32],
    /// Each solid with its first pose and angle. Every step starts from those, so nothing drifts.
    starts: SmallVec<[(u32, Pose, f64); 2]>,
    path: &'t Trajectory,
    crushed: BTreeMap<u32, Crush>,
    pushed: BTreeMap<u32, Push>,
}

impl CarryingTurn<'_> {
    fn bounds(&self, scene: &Scene) -> Aabb {
        self.solids
            .iter()
            .fold(Aabb::EMPTY, |all, &slot| all.union(&scene.store.state(slot).bounds()))
    }

    fn step(&mut self, scene: &mut Scene, near: &[u32], times: (f64, f64)) {
        let step = self.path.part(times);
        let footholds: SmallVec<[_; 8]> = (near.iter())
            .map(|&actor| {
                let overlap = deepest_overlap(scene, actor, self.solids);
                (Foothold::find(scene, actor, self.solids), overlap)
            })
            .collect();
        self.move_solids(scene, times);
        if footholds.is_empty() {
            return;
        }

        let mut chain = self.chain(scene, step);
        let mut fastest = Vec2::ZERO;
        for (foothold, overlap) in &footholds {
            let index = chain.join(foothold.actor);
            let member = &mut chain.members[index];
            let is_crushed = self.crushed.contains_key(&member.slot);
            let (shift, jam) =
                foothold.shift(scene, self.solids, &step, is_crushed || overlap.is_some());
            (member.root_velocity, member.carrier) = (shift, foothold.carrier);
            if is_crushed {
                // The solids go on through it, and must not push it out behind them.
                (member.is_overrun, member.is_stopped) = (true, true);
            } else if let Some((solid, mut contact)) = *overlap {
                contact.normal = step.rotation_at(1.0).apply(contact.normal);
                add_overlap((index, member), solid, &contact);
            }
            member.crush = jam;
            fastest = if shift.length() > fastest.length() { shift } else { fastest };
        }
        chain.drive(fastest);
        let members = chain.finish(|solid| scene.store.state(solid).position);
        for member in &members {
            self.note(scene, member, times);
        }
        apply(scene, &members);

        let snaps: SmallVec<[_; 2]> = (footholds.iter())
            .filter_map(|(foothold, _)| {
                let at = members.binary_search_by_key(&foothold.actor, |it| it.slot).ok()?;
                Some((foothold, foothold.snap(scene, self.solids, &step, &members[at])?))
            })
            .collect();
        if !snaps.is_empty() {
            self.snap_riders(scene, &snaps);
        }
    }

    fn chain<'s>(&'s self, scene: &'s Scene, step: Trajectory) -> Chain<'s> {
        let root =
            ChainRoot { bodies: self.solids, can_be_blocked: false, may_push: &[], carries: true };
        let mut chain = Chain::new(scene, root);
        chain.turned = Some(step);
        chain
    }

    /// Carries blocked riders back onto the solids. It is a chain, so their own riders come along.
    #[cold]
    fn snap_riders(&self, scene: &mut Scene, snaps: &[(&Foothold, Vec2)]) {
        let mut chain = self.chain(scene, Trajectory::STILL);
        let mut fastest = Vec2::ZERO;
        for &(foothold, shift) in snaps {
            let index = chain.join(foothold.actor);
            let member = &mut chain.members[index];
            (member.root_velocity, member.carrier) = (shift, foothold.carrier);
            fastest = if shift.length() > fastest.length() { shift } else { fastest };
        }
        chain.drive(fastest);
        let members = chain.finish(|solid| scene.store.state(solid).position);
        // A snap is given up if it would crush anything.
        if members.iter().all(|member| member.crush.is_none()) {
            apply(scene, &members);
        }
    }

    fn move_solids(&self, scene: &mut Scene, times: (f64, f64)) {
        let turn = self.path.part(times).motion.turn;
        for (slot, start, first_angle) in &self.starts {
            let [from, position] =
                [times.0, times.1].map(|time| self.path.position_at(start.position, time));
            let (now, angle) =
                (scene.store.state(*slot).position, first_angle + self.path.motion.turn * times.1);
            let is_brought = scene.store.state(*slot).is_attached
                && self.solids.binary_search(&scene.attachments.turning_root(*slot)).is_ok()
                && scene.attachments.turning_root(*slot) != *slot;
            if !is_brought {
                let pivot = self.path.pivot_at(times.0) - from;
                let shift = position - now - Motion::turning(turn).displacement_at(-pivot);
                let (position, motion) = (position.within_range(), Motion::new(shift, turn));
                scene.turn(*slot, &TurnStep { position, angle, pivot, motion });
            }
        }
    }

    /// Adds what a step did to one actor to the result of the whole move.
    fn note(&mut self, scene: &Scene, member: &ChainMember, (from, until): (f64, f64)) {
        if let Some(push) = member.push {
            let velocity = self.surface_velocity(scene, member, push.normal, until);
            let velocity = velocity.unwrap_or(push.velocity / (until - from));
            self.pushed.insert(member.slot, Push { velocity, ..push });
        }
        let shift = member.root_velocity;
        let crush =
            member.crush.or_else(|| still_crushed(scene, member, self.solids, (shift, Vec2::ZERO)));
        if let Some(crush) = crush {
            let speed = member.push.map_or(0.0, |push| push.velocity.dot(push.normal));
            let depth = crush.depth + speed * (1.0 - until) / (until - from);
            self.crushed.entry(member.slot).or_insert(Crush { depth, ..crush });
        }
    }

    /// The velocity of the solids where they touch an actor across `normal`, if they still do.
    fn surface_velocity(
        &self,
        scene: &Scene,
        member: &ChainMember,
        normal: Vec2,
        time: f64,
    ) -> Option<Vec2> {
        let solids =
            scene.blockers_of(member.slot, |other| self.solids.binary_search(&other).is_err());
        let way = (member.origin, normal * (-4.0 * EPSILON));
        let touched =
            first_hit(&scene.store.mover(member.slot).0, way, &solids, CastOptions::MOVE)?;
        Some(self.path.velocity_at(touched.hit.point, time))
    }
}
