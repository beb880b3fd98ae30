//! One actor of a chain, and its contacts.

use smallvec::SmallVec;

use super::result::{Crush, Push};
use crate::handle::Handle;
use crate::math::Vec2;
use crate::movement::SlopeLimit;
use crate::narrow::Hit;

/// What a member can touch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Obstacle {
    Root,
    /// A body that nothing moves.
    Static,
    Member(usize),
}

/// How a contact between two members came to constrain this one of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ContactRole {
    /// This one was carried into the other, which it does not push unless it must.
    Blocked,
    Pushed,
    /// The other could not give way.
    Jammed,
    /// This one had jammed the other, which could not give way either.
    JammedBack,
}

/// A surface that constrains a member's velocity.
#[derive(Clone, Copy, Debug)]
pub(super) struct ChainContact {
    /// The member that it constrains.
    pub member: usize,
    pub obstacle: Obstacle,
    /// The slot of the surface's body.
    pub body: u32,
    /// Toward the member.
    pub normal: Vec2,
    pub role: ContactRole,
    /// The member's position relative to the obstacle when they met. The contact is tested again when
    /// that has changed. `None` for an overlap, which no sweep would find again.
    pub offset: Option<Vec2>,
}

#[derive(Default)]
pub(super) struct ChainMember {
    pub slot: u32,
    /// Its up and slope limit, if it rides anything.
    pub slope: Option<SlopeLimit>,
    /// The slot of the body whose velocity it prefers.
    pub carrier: Option<u32>,
    pub has_new_carrier: bool,
    /// A carrier that it has pushed or blocked, and so does not follow.
    pub pushed_carrier: Option<u32>,

    /// It was at `origin` at the time `since`, and has had `velocity` from then on.
    pub origin: Vec2,
    pub since: f64,
    pub velocity: Vec2,
    pub is_carried: bool,
    /// The velocity of a turning root, where this member is.
    pub root_velocity: Vec2,
    /// When its velocity last changed, on the chain's counter of such changes, or 0 if it never has.
    pub version: u64,
    /// Counts its sweeps. Only the last one's impact counts.
    pub sweeps: u32,
    pub impacts: u32,
    /// How often it has been solved since the last impact of any member.
    pub solves: u32,
    pub is_queued: bool,
    /// Whether it moves no more.
    pub is_stopped: bool,

    pub contacts: SmallVec<[ChainContact; 2]>,
    /// The members whose velocities may depend on its own.
    pub dependents: SmallVec<[usize; 2]>,
    /// The time at which its contacts were last brought up to date.
    pub refreshed_at: f64,

    /// The corners of its way, without the start.
    pub path: SmallVec<[Vec2; 2]>,
    pub hits: Vec<Hit<Handle>>,
    /// The slots of the bodies that have carried or pushed it.
    pub moved_by: SmallVec<[u32; 2]>,
    /// How far it went while it was carried.
    pub carried: Vec2,
    pub push: Option<Push>,
    pub crush: Option<Crush>,
    /// The slot of the last body but the root that it touched.
    pub last_touched: Option<u32>,
    /// Whether the root has gone into it.
    pub is_overrun: bool,
    /// How deep it began inside the root.
    pub start_depth: Option<f64>,
}

impl ChainMember {
    pub fn position_at(&self, time: f64) -> Vec2 {
        self.origin + self.velocity * (time - self.since)
    }

    /// Ends a straight part of its path.
    pub fn add_corner(&mut self, position: Vec2, time: f64) {
        if position != self.origin {
            self.path.push(position);
            if self.is_carried {
                self.carried += self.velocity * (time - self.since);
            }
        }
        (self.origin, self.since) = (position, time);
    }

    pub fn normals_of(&self, obstacle: Obstacle) -> impl Iterator<Item = Vec2> {
        self.contacts.iter().filter(move |it| it.obstacle == obstacle).map(|it| it.normal)
    }

    pub fn note_mover(&mut self, slot: u32) {
        if !self.moved_by.contains(&slot) {
            self.moved_by.push(slot);
        }
    }
}
