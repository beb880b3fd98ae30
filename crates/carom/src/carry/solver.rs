//! Solves the members' velocities, by constraint propagation over a work list.
//!
//! A contact constrains only one of its two bodies, so each velocity is a small exact problem, and
//! a row of boxes moves by exactly its pusher's distance. When a member has no allowed velocity, one
//! of its contacts is handed to the other body. Each changes hands three times at most.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::chain::Chain;
use super::member::{ChainContact, ChainMember, ContactRole, Obstacle};
use super::result::{Crush, Push};
use super::velocity::{HalfPlane, is_allowed, nearest_allowed};
use crate::math::{EPSILON, Vec2, max};
use crate::movement::Surface;

/// Enough to squeeze a round actor into a gap of its size. Then it goes with its pusher or stops.
const MAX_SLIDING_IMPACTS: u32 = 256;
/// Members that push each other in a ring may never agree. Then they stop.
const MAX_SOLVES: u32 = 256;

impl Chain<'_> {
    /// Solves every member that needs it, and gives those that were solved.
    pub fn solve(&mut self) -> SmallVec<[usize; 8]> {
        let mut solved = SmallVec::<[usize; 8]>::new();
        while let Some(index) = self.unsolved.pop_front() {
            let member = &mut self.members[index];
            (member.is_queued, member.solves) = (false, member.solves + 1);
            if member.solves == 1 {
                solved.push(index);
            }
            self.solve_member(index);
        }
        solved.iter().for_each(|&index| self.members[index].solves = 0);
        solved
    }

    /// Makes a surface constrain a member. A floor becomes what it rides.
    pub fn add_contact(&mut self, index: usize, body: u32, normal: Vec2, role: ContactRole) {
        self.refresh_contacts(index);
        let obstacle = self.obstacle(body);
        let offset = Some(self.offset(index, obstacle));
        let (actor, velocity) =
            (self.scene.store.handle(self.members[index].slot), self.velocity_of(index, obstacle));
        let member = &mut self.members[index];
        member.contacts.push(ChainContact { member: index, obstacle, body, normal, role, offset });
        if role == ContactRole::Pushed && velocity.dot(normal) > 0.0 {
            member.push = Some(Push { actor, normal, velocity });
            member.note_mover(body);
        }
        if member.slope.is_some_and(|slope| slope.surface(normal) == Surface::Floor)
            && member.carrier != Some(body)
        {
            (member.carrier, member.has_new_carrier) = (Some(body), true);
        }
        if obstacle != Obstacle::Root {
            member.last_touched = Some(body);
        }
        if let Obstacle::Member(other) = obstacle {
            self.members[other].last_touched = Some(self.members[index].slot);
        }
        self.depend_on(index, obstacle);
        self.solve_later(index);
    }

    /// The speed of a contact's surface toward its member.
    pub fn speed_of(&self, contact: &ChainContact) -> f64 {
        self.velocity_of(contact.member, contact.obstacle).dot(contact.normal)
    }

    /// The velocity of what a member rides.
    pub fn preferred_velocity(&self, index: usize) -> Vec2 {
        let ChainMember { carrier, pushed_carrier, .. } = self.members[index];
        match carrier.filter(|_| carrier != pushed_carrier).map(|carrier| self.obstacle(carrier)) {
            Some(Obstacle::Root) if !self.root.carries => Vec2::ZERO,
            carrier => carrier.map_or(Vec2::ZERO, |carrier| self.velocity_of(index, carrier)),
        }
    }

    /// Whether a member pushes or blocks what it rides, directly or through others. If it then
    /// followed its carrier, each velocity would depend on the other.
    fn constrains_its_carrier(&self, index: usize) -> bool {
        let is_constrained = |&other: &usize| {
            self.members[other].normals_of(Obstacle::Member(index)).next().is_some()
        };
        if self.preferred_velocity(index) == Vec2::ZERO
            || !self.members[index].dependents.iter().any(is_constrained)
        {
            return false;
        }
        let (mut open, mut seen) = (Vec::from_iter(self.members[index].carrier), BTreeSet::new());
        while let Some(slot) = open.pop() {
            match self.find(slot) {
                Some(other) if other == index => return true,
                Some(other) if seen.insert(other) => {
                    let ChainMember { carrier, is_carried, ref contacts, .. } = self.members[other];
                    open.extend(
                        contacts.iter().map(|it| it.body).chain(carrier.filter(|_| is_carried)),
                    );
                }
                _ => {}
            }
        }
        false
    }

    fn solve_member(&mut self, index: usize) {
        self.refresh_contacts(index);
        if self.constrains_its_carrier(index) {
            self.members[index].pushed_carrier = self.members[index].carrier;
        }
        let preferred = self.preferred_velocity(index);
        loop {
            if let Some(velocity) = self.allowed_velocity(index, preferred) {
                return self.set_velocity(index, velocity, preferred != Vec2::ZERO);
            }
            if !self.hand_over_a_contact(index) {
                return self.stop(index);
            }
        }
    }

    fn allowed_velocity(&self, index: usize, preferred: Vec2) -> Option<Vec2> {
        let (member, scale) = (&self.members[index], self.scale());
        if member.is_stopped
            || member.solves > MAX_SOLVES
            || member.impacts > 2 * MAX_SLIDING_IMPACTS
        {
            return None;
        }
        let planes: SmallVec<[HalfPlane; 4]> =
            member.contacts.iter().map(|it| self.half_plane(it)).collect();
        // Round a ring of contacts, rounding could change the last bits for ever.
        if member.solves > MAX_SOLVES / 8 && is_allowed(member.velocity, &planes, scale) {
            return Some(member.velocity);
        }
        let with_pusher =
            member.push.filter(|_| member.impacts > MAX_SLIDING_IMPACTS).map(|push| push.velocity);
        let nearest_to = |velocity| nearest_allowed(velocity, &planes, member.slope, scale);
        with_pusher
            .filter(|&velocity| is_allowed(velocity, &planes, scale))
            .or_else(|| nearest_to(preferred + self.midstep_bias(index)))
            // A fast carrier and a push may add up to more than the speed limit. The push comes first.
            .or_else(|| (preferred != Vec2::ZERO).then(|| nearest_to(Vec2::ZERO))?)
    }

    /// A turning surface pushes along the normal that it has halfway through its step. The contact has
    /// the last one, along which an actor would spiral in toward the pivot.
    fn midstep_bias(&self, index: usize) -> Vec2 {
        let member = &self.members[index];
        let Some(step) = self.turned else { return Vec2::ZERO };
        let is_rider = member.carrier.is_some_and(|carrier| self.is_root(carrier));
        let push = member.contacts.iter().rfind(|it| it.obstacle == Obstacle::Root && !is_rider);
        push.map_or(Vec2::ZERO, |it| {
            it.normal.perp() * (-0.5 * step.motion.turn * max(self.speed_of(it), 0.0))
        })
    }

    /// Hands one contact of a member that has no allowed velocity to the other actor.
    fn hand_over_a_contact(&mut self, index: usize) -> bool {
        let pushed = self.contact_in_the_way(index).map(|at| (at, ContactRole::Pushed));
        let choice = pushed
            .or_else(|| Some((self.pusher_to_jam(index)?, ContactRole::Jammed)))
            .or_else(|| Some((self.jam_to_return(index)?, ContactRole::JammedBack)));
        choice.map(|(at, role)| self.hand_over(index, at, role)).is_some()
    }

    /// A contact with an actor that the member has not tried to push yet.
    fn contact_in_the_way(&self, index: usize) -> Option<usize> {
        let member = &self.members[index];
        let is_in_the_way = |it: &ChainContact| match (it.obstacle, it.role) {
            (Obstacle::Member(_), ContactRole::Blocked) => true,
            (Obstacle::Member(_), ContactRole::Pushed) => self.speed_of(it) <= 0.0,
            _ => false,
        };
        member.contacts.iter().position(is_in_the_way).filter(|_| !member.is_stopped)
    }

    /// The contact of an actor that pushes the member: one that it could not give way to even if
    /// that pushed alone, or else the slowest.
    fn pusher_to_jam(&self, index: usize) -> Option<usize> {
        let contacts = &self.members[index].contacts;
        let is_pusher = |it: &ChainContact| {
            matches!((it.obstacle, it.role), (Obstacle::Member(_), ContactRole::Pushed))
                && self.speed_of(it) > 0.0
                && self.can_jam(index, it.body)
        };
        let rank = |at: usize| {
            let alone = contacts.iter().filter(|it| !is_pusher(it)).chain([&contacts[at]]);
            let planes: SmallVec<[HalfPlane; 4]> = alone.map(|it| self.half_plane(it)).collect();
            let gives_way = nearest_allowed(Vec2::ZERO, &planes, None, self.scale()).is_some();
            (gives_way, self.speed_of(&contacts[at]).to_bits())
        };
        (0..contacts.len()).filter(|&at| is_pusher(&contacts[at])).min_by_key(|&at| rank(at))
    }

    /// The contact of a jammed actor that may be able to give way after all. Either a third body drives
    /// it at the member, and might yield, or what jammed it has stopped, and might be pushed.
    fn jam_to_return(&self, index: usize) -> Option<usize> {
        let may_give_way = |it: &ChainContact| match (it.obstacle, it.role) {
            (Obstacle::Member(other), ContactRole::Jammed) => {
                self.speed_of(it) > 0.0 || self.contact_in_the_way(other).is_some()
            }
            _ => false,
        };
        let member = &self.members[index];
        member.contacts.iter().position(may_give_way).filter(|_| !member.is_stopped)
    }

    fn half_plane(&self, contact: &ChainContact) -> HalfPlane {
        HalfPlane { normal: contact.normal, speed: self.speed_of(contact) }
    }

    /// Whether a member can stop an actor. One that it does not block crushes it, if a solid drives.
    fn can_jam(&self, index: usize, pusher: u32) -> bool {
        self.root.can_be_blocked || self.scene.blocks(self.members[index].slot, pusher)
    }

    fn hand_over(&mut self, index: usize, at: usize, role: ContactRole) {
        let ChainContact { obstacle, normal, .. } = self.members[index].contacts.remove(at);
        if let Obstacle::Member(other) = obstacle {
            self.add_contact(other, self.members[index].slot, -normal, role);
        }
    }

    /// Stops a member for good. It blocks the actors that come at it, and the rest crush it.
    pub fn stop(&mut self, index: usize) {
        self.members[index].is_stopped = true;
        self.set_velocity(index, Vec2::ZERO, false);
        let (slot, contacts) = (self.members[index].slot, self.members[index].contacts.clone());
        for (at, contact) in contacts.iter().enumerate().rev() {
            if self.speed_of(contact) <= 0.0 {
                continue;
            }
            match contact.obstacle {
                Obstacle::Member(_)
                    if contact.role != ContactRole::Pushed || self.can_jam(index, contact.body) =>
                {
                    self.hand_over(index, at, ContactRole::Jammed);
                }
                Obstacle::Root
                    if self.root.can_be_blocked && self.scene.blocks(slot, contact.body) =>
                {
                    self.stopped_by = Some(slot);
                }
                _ => self.crush(index, contact, &contacts),
            }
        }
    }

    fn crush(&mut self, index: usize, by: &ChainContact, contacts: &[ChainContact]) {
        let (store, depth) = (&self.scene.store, self.speed_of(by) * (1.0 - self.now));
        let member = &mut self.members[index];
        member.is_overrun |= by.obstacle == Obstacle::Root;
        let opposite = (contacts.iter().filter(|it| it.normal != by.normal))
            .min_by(|a, b| a.normal.dot(by.normal).total_cmp(&b.normal.dot(by.normal)));
        let against = opposite
            .map(|it| store.handle(it.body))
            .or(member.last_touched.map(|slot| store.handle(slot)));
        if let Some(against) = against.filter(|_| depth > EPSILON && member.crush.is_none()) {
            let depth = depth + member.start_depth.unwrap_or(0.0);
            member.crush = Some(Crush { actor: store.handle(member.slot), against, depth });
        }
    }

    fn set_velocity(&mut self, index: usize, velocity: Vec2, is_carried: bool) {
        let (now, member) = (self.now, &mut self.members[index]);
        if (velocity, is_carried) != (member.velocity, member.is_carried) {
            member.add_corner(member.position_at(now), now);
            member.is_carried = is_carried;
        }
        if let Some(carrier) = member.carrier.filter(|_| is_carried) {
            member.note_mover(carrier);
        }
        if velocity == member.velocity {
            return;
        }
        let (slot, is_first_move) = (member.slot, member.version == 0);
        self.version += 1;
        (member.velocity, member.version) = (velocity, self.version);
        let furthest = member.position_at(1.0) - self.scene.store.state(slot).position;
        self.reach = max(self.reach, furthest.longer_side());
        if is_first_move {
            for rider in self.riders_of(slot) {
                let rider = self.join(rider);
                self.depend_on(rider, Obstacle::Member(index));
            }
        }
        for dependent in self.members[index].dependents.clone() {
            self.solve_later(dependent);
        }
    }
}
