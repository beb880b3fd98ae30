//! The state of a chain during one move. The scene does not change until the move is over.

use std::collections::{BTreeMap, VecDeque};

use smallvec::SmallVec;

use super::member::{ChainMember, Obstacle};
use crate::broad::LayerFilter;
use crate::math::{SweptAabb, Trajectory, Vec2};
use crate::narrow::SEARCH_MARGIN;
use crate::scene::Scene;
use crate::store::BodyKind;

/// The bodies that move by themselves, as one.
pub(super) struct ChainRoot<'s> {
    /// In order.
    pub bodies: &'s [u32],
    /// Whether it stops at an actor that blocks it and cannot give way. A solid never does.
    pub can_be_blocked: bool,
    /// The actors that it may push although they block it, in order.
    pub may_push: &'s [u32],
    pub carries: bool,
}

pub(super) struct Chain<'s> {
    pub scene: &'s Scene,
    pub root: ChainRoot<'s>,
    /// How far the root had come before this straight part of its path.
    pub root_origin: Vec2,
    pub root_velocity: Vec2,
    /// The step that a turning root has made. The store has it at the end of that already, and each
    /// member sees it arrive there at a velocity of its own.
    pub turned: Option<Trajectory>,
    pub now: f64,
    pub members: Vec<ChainMember>,
    by_slot: BTreeMap<u32, usize>,
    /// The members whose velocities must be solved again.
    pub unsolved: VecDeque<usize>,
    /// Counts the changes of velocity.
    pub version: u64,
    /// No member gets further than this from where the broad phase has it, along either axis.
    pub reach: f64,
    /// The slot of the actor that has stopped the root.
    pub stopped_by: Option<u32>,
}

impl<'s> Chain<'s> {
    pub fn new(scene: &'s Scene, root: ChainRoot<'s>) -> Self {
        let (root_origin, root_velocity, members, by_slot, unsolved) = Default::default();
        Self {
            scene,
            root,
            root_origin,
            root_velocity,
            turned: None,
            now: 0.0,
            members,
            by_slot,
            unsolved,
            version: 0,
            reach: 0.0,
            stopped_by: None,
        }
    }

    pub fn is_root(&self, slot: u32) -> bool {
        self.root.bodies.binary_search(&slot).is_ok()
    }

    /// Whether a body is part of the root, or attached to it.
    pub fn goes_with_root(&self, slot: u32) -> bool {
        if !self.scene.store.state(slot).is_attached {
            return self.is_root(slot);
        }
        self.scene.attachments.lineage(slot).any(|body| self.is_root(body))
    }

    pub fn can_join(&self, slot: u32) -> bool {
        self.scene.store.state(slot).kind == BodyKind::Actor && !self.goes_with_root(slot)
    }

    pub fn find(&self, slot: u32) -> Option<usize> {
        self.by_slot.get(&slot).copied()
    }

    /// The member for an actor, which is added if need be.
    pub fn join(&mut self, slot: u32) -> usize {
        *self.by_slot.entry(slot).or_insert_with(|| {
            let Scene { store, rides, .. } = self.scene;
            self.members.push(ChainMember {
                slot,
                slope: rides.slope_of(store, slot),
                carrier: rides.ridden_by(store, slot),
                origin: store.state(slot).position,
                root_velocity: self.turned.map_or(Vec2::ZERO, |step| {
                    step.motion.displacement_at(store.state(slot).bounds().center() - step.pivot)
                }),
                ..ChainMember::default()
            });
            self.members.len() - 1
        })
    }

    /// The actors that ride a body, in order.
    pub fn riders_of(&self, slot: u32) -> SmallVec<[u32; 4]> {
        let mut riders = self.scene.riders_of(slot);
        riders.retain(|rider| self.can_join(*rider));
        riders
    }

    /// Visits the actors that may be in `region` at some time, in no fixed order.
    pub fn visit_actors(&self, region: SweptAabb, mut visit: impl FnMut(u32)) {
        let start = region.start.inflated(self.reach + SEARCH_MARGIN);
        self.scene.store.broad_phase.visit(
            &SweptAabb { start, ..region },
            LayerFilter::ALL,
            |slot| {
                if self.can_join(slot) {
                    visit(slot);
                }
                1.0
            },
        );
    }

    pub fn obstacle(&self, slot: u32) -> Obstacle {
        match self.find(slot) {
            Some(index) => Obstacle::Member(index),
            None if self.is_root(slot) => Obstacle::Root,
            None => Obstacle::Static,
        }
    }

    /// An obstacle's velocity, where the member `index` meets it.
    pub fn velocity_of(&self, index: usize, obstacle: Obstacle) -> Vec2 {
        match obstacle {
            Obstacle::Root if self.turned.is_some() => self.members[index].root_velocity,
            Obstacle::Root => self.root_velocity,
            Obstacle::Static => Vec2::ZERO,
            Obstacle::Member(index) => self.members[index].velocity,
        }
    }

    /// How far an obstacle is now from where the store has it, for the member `index`.
    pub fn shift_of(&self, index: usize, obstacle: Obstacle) -> Vec2 {
        match obstacle {
            Obstacle::Root if self.turned.is_some() => {
                self.members[index].root_velocity * (self.now - 1.0)
            }
            Obstacle::Root => self.root_origin + self.root_velocity * self.now,
            Obstacle::Static => Vec2::ZERO,
            Obstacle::Member(index) => {
                let member = &self.members[index];
                member.position_at(self.now) - self.scene.store.state(member.slot).position
            }
        }
    }

    /// A member's shift relative to an obstacle's.
    pub fn offset(&self, index: usize, obstacle: Obstacle) -> Vec2 {
        self.shift_of(index, Obstacle::Member(index)) - self.shift_of(index, obstacle)
    }

    /// The root's speed, by which rounding is judged.
    pub fn scale(&self) -> f64 {
        self.root_velocity.length()
    }

    pub fn solve_later(&mut self, index: usize) {
        if !std::mem::replace(&mut self.members[index].is_queued, true) {
            self.unsolved.push_back(index);
        }
    }

    /// Has a member solved again whenever an obstacle's velocity changes.
    pub fn depend_on(&mut self, index: usize, obstacle: Obstacle) {
        if let Obstacle::Member(other) = obstacle
            && !self.members[other].dependents.contains(&index)
        {
            self.members[other].dependents.push(index);
        }
    }
}
