//! The next time of impact of one member: with static blockers by its own motion, and with the
//! root and other actors by relative motion.

use std::cmp::Ordering;

use super::chain::Chain;
use super::member::Obstacle;
use super::velocity::straighten;
use crate::math::{EPSILON, SweptAabb, Vec2};
use crate::narrow::{CastOptions, FlushHit, Hit, Obstacles, first_hit};
use crate::store::OneBody;

/// A predicted impact. It holds as long as neither body changes its velocity.
pub(super) struct ChainImpact {
    pub time: f64,
    pub member: usize,
    /// The slots of the two bodies, the lower first, which settle ties.
    pub slots: (u32, u32),
    /// Which of the member's sweeps found it.
    pub sweep: u32,
    /// Its normal points toward the member.
    pub hit: Hit<u32>,
    /// Where the member is flush with a static blocker.
    pub flush: Option<Vec2>,
    /// The chain's version when it was found.
    pub version: u64,
}

/// The earliest is the greatest, for a heap. At one time, static blockers come first.
impl Ord for ChainImpact {
    fn cmp(&self, other: &Self) -> Ordering {
        let ties = |it: &Self| (it.flush.is_none(), it.slots, it.member, it.sweep);
        other.time.total_cmp(&self.time).then(ties(other).cmp(&ties(self)))
    }
}

impl PartialOrd for ChainImpact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for ChainImpact {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for ChainImpact {}

impl Chain<'_> {
    pub fn next_impact(&mut self, index: usize) -> Option<ChainImpact> {
        self.members[index].sweeps += 1;
        let member = &self.members[index];
        let impact = |hit: Hit<u32>, flush| ChainImpact {
            time: self.time_at(hit.fraction),
            slots: (member.slot.min(hit.body), member.slot.max(hit.body)),
            member: index,
            sweep: member.sweeps,
            hit,
            flush,
            version: self.version,
        };
        let mut first = self.sweep_root(index).map(|hit| impact(hit, None));
        if member.velocity != Vec2::ZERO {
            let is_not_static = |slot| self.can_join(slot) || self.goes_with_root(slot);
            let blockers = self.scene.blockers_of(member.slot, is_not_static);
            let found = self.sweep(index, Obstacle::Static, &blockers);
            first = first.max(found.map(|found| impact(found.hit, Some(found.position))));
        }
        // A member that has never moved is found by the sweeps of those that do.
        if member.version > 0 {
            let start =
                self.scene.store.state(member.slot).local.translated(member.position_at(self.now));
            self.visit_actors(
                SweptAabb { start, delta: member.velocity * (1.0 - self.now) },
                |other| {
                    first = first
                        .take()
                        .max(self.sweep_actor(index, other).map(|hit| impact(hit, None)));
                },
            );
        }
        first
    }

    /// The time at a fraction of the rest of the move. An impact that is only a rounding error away
    /// is now, so that rounding does not decide the order of simultaneous ones.
    fn time_at(&self, fraction: f64) -> f64 {
        let wait = (1.0 - self.now) * fraction;
        if wait * self.scale() <= EPSILON / 32.0 { self.now } else { self.now + wait }
    }

    /// A member's velocity relative to an obstacle.
    fn relative_velocity(&self, index: usize, obstacle: Obstacle) -> Vec2 {
        let member = &self.members[index];
        let theirs = match obstacle {
            Obstacle::Member(other) => {
                Some(self.members[other].normals_of(Obstacle::Member(index)))
            }
            _ => None,
        };
        let normals = member.normals_of(obstacle).chain(theirs.into_iter().flatten());
        straighten(member.velocity - self.velocity_of(index, obstacle), normals, self.scale())
    }

    /// Sweeps a member for the rest of the move, in the frame in which `pieces` have not moved.
    fn sweep<'a>(
        &'a self,
        index: usize,
        obstacle: Obstacle,
        pieces: &dyn Obstacles<'a>,
    ) -> Option<FlushHit<'a>> {
        let delta = self.relative_velocity(index, obstacle) * (1.0 - self.now);
        if delta == Vec2::ZERO {
            return None;
        }
        let member = &self.members[index];
        let from = member.position_at(self.now) - self.shift_of(index, obstacle);
        first_hit(&self.scene.store.mover(member.slot).0, (from, delta), pieces, CastOptions::MOVE)
    }

    fn sweep_root(&self, index: usize) -> Option<Hit<u32>> {
        let (scene, slot) = (self.scene, self.members[index].slot);
        if self.members[index].is_overrun {
            return None;
        }
        let &[body] = self.root.bodies else {
            let solids = scene.blockers_of(slot, |other| !self.is_root(other));
            return Some(self.sweep(index, Obstacle::Root, &solids)?.hit);
        };
        let blocks_root = self.root.can_be_blocked && scene.blocks(slot, body);
        // The root's path was planned round a blocker that has not moved, and may end flush with it.
        // A second sweep could find that touch a rounding error early, and take it for a jam.
        if blocks_root
            && self.members[index].version == 0
            && self.root.may_push.binary_search(&slot).is_err()
        {
            return None;
        }
        self.sweep_body(index, Obstacle::Root, body, blocks_root)
    }

    fn sweep_actor(&self, index: usize, other: u32) -> Option<Hit<u32>> {
        let member = &self.members[index];
        let obstacle = self.obstacle(other);
        if other == member.slot || self.velocity_of(index, obstacle) == member.velocity {
            return None;
        }
        // An actor that it does not block goes on into one that is crushed.
        let is_crushed =
            |obstacle| matches!(obstacle, Obstacle::Member(at) if self.members[at].crush.is_some());
        if is_crushed(Obstacle::Member(index)) && !self.scene.blocks(member.slot, other)
            || is_crushed(obstacle) && !self.scene.blocks(other, member.slot)
        {
            return None;
        }
        self.sweep_body(index, obstacle, other, self.scene.blocks(member.slot, other))
    }

    /// A member's hit on one body, if that blocks it, or if it `blocks_body`.
    fn sweep_body(
        &self,
        index: usize,
        obstacle: Obstacle,
        body: u32,
        blocks_body: bool,
    ) -> Option<Hit<u32>> {
        let (store, member) = (&self.scene.store, &self.members[index]);
        let is_blocked = self.scene.blocks(body, member.slot);
        // A one-way body is one-way only as an obstacle, so the other must be swept against it too.
        let has_one_way = store.state(body).is_one_way || store.state(member.slot).is_one_way;
        let own = is_blocked
            .then(|| self.sweep(index, obstacle, &OneBody(store, body)))
            .flatten()
            .map(|it| it.hit);
        if !blocks_body || is_blocked && !has_one_way {
            return own;
        }
        let delta = -self.relative_velocity(index, obstacle) * (1.0 - self.now);
        let (mover, start) = store.mover(body);
        let way = (start - self.offset(index, obstacle), delta);
        let theirs = first_hit(&mover, way, &OneBody(store, member.slot), CastOptions::MOVE)
            .map(|FlushHit { hit, .. }| Hit { body, normal: -hit.normal, cell: None, ..hit });
        own.into_iter().chain(theirs).min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }
}
