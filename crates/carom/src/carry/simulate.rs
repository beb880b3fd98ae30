//! The event loop: takes a chain from one impact to the next.

use std::collections::BinaryHeap;

use super::chain::Chain;
use super::member::{ContactRole, Obstacle};
use super::sweep::ChainImpact;
use crate::math::Vec2;
use crate::narrow::Hit;

impl Chain<'_> {
    /// Moves the root straight on by `shift`, or until an actor stops it.
    pub fn drive(&mut self, shift: Vec2) {
        (self.root_velocity, self.now) = (shift, 0.0);
        // The sweeps below must see every member's first velocity, as they would that of a new one.
        (0..self.members.len()).for_each(|index| self.solve_later(index));
        let mut impacts = BinaryHeap::new();
        loop {
            for index in self.solve() {
                impacts.extend(self.next_impact(index));
            }
            let Some(impact) = impacts.pop().filter(|_| self.stopped_by.is_none()) else { break };
            if impact.sweep == self.members[impact.member].sweeps {
                self.now = impact.time;
                if self.handle(&impact) && !self.members[impact.member].is_queued {
                    impacts.extend(self.next_impact(impact.member));
                }
            }
        }
        let end = if self.stopped_by.is_some() { self.now } else { 1.0 };
        for member in &mut self.members {
            member.add_corner(member.position_at(end), end);
            (member.since, member.velocity) = (0.0, Vec2::ZERO);
        }
        self.root_origin += shift * end;
    }

    /// Adds the contact of an impact that still holds. Gives whether any time is left.
    fn handle(&mut self, impact: &ChainImpact) -> bool {
        let &ChainImpact { member: index, hit, .. } = impact;
        if let Some(position) = impact.flush {
            self.members[index].add_corner(position, self.now);
            self.note_hit(index, hit);
        }
        // What is met at the very end changes nothing.
        if self.now >= 1.0 - 1e-12 {
            return false;
        }
        if impact.flush.is_some() {
            self.touch(index, hit.body, hit.normal, ContactRole::Blocked);
        } else if self.is_root(hit.body) {
            self.meet_root(index, hit);
        } else {
            let other = self.join(hit.body);
            if self.members[other].version <= impact.version {
                self.meet_member(index, other, hit.normal);
            }
        }
        true
    }

    fn note_hit(&mut self, index: usize, hit: Hit<u32>) {
        let (hit, hits) =
            (hit.with_body(self.scene.store.handle(hit.body)), &mut self.members[index].hits);
        if hits.last().is_none_or(|last| (last.body, last.normal) != (hit.body, hit.normal)) {
            hits.push(hit);
        }
    }

    fn meet_root(&mut self, index: usize, hit: Hit<u32>) {
        let slot = self.members[index].slot;
        let is_blocker = self.root.can_be_blocked && self.scene.blocks(slot, hit.body);
        let is_coming = self.root_velocity.dot(hit.normal) > 0.0;
        if is_blocker && is_coming && self.root.may_push.binary_search(&slot).is_err() {
            self.stopped_by = Some(slot);
        } else {
            self.touch(index, hit.body, hit.normal, ContactRole::Pushed);
        }
    }

    /// `normal` points from the second toward the first.
    fn meet_member(&mut self, first: usize, second: usize, normal: Vec2) {
        self.refresh_contacts(first);
        self.refresh_contacts(second);
        self.solve_later(first.min(second));
        self.solve_later(first.max(second));
        let approach = |index: usize, normal: Vec2| self.members[index].velocity.dot(normal);
        let (mover, other, ahead) = if approach(first, -normal) >= approach(second, normal) {
            (first, second, -normal)
        } else {
            (second, first, normal)
        };
        let (mover_slot, other_slot) = (self.members[mover].slot, self.members[other].slot);
        let pushes = self
            .scene
            .pushers
            .get(mover_slot)
            .pushes
            .0
            .matches(self.scene.store.state(other_slot).filter_data());
        if pushes || self.is_pressed(mover, ahead) || !self.scene.blocks(other_slot, mover_slot) {
            self.touch(other, mover_slot, ahead, ContactRole::Pushed);
        } else {
            self.touch(mover, other_slot, -ahead, ContactRole::Blocked);
        }
    }

    /// Whether something forces a member toward `direction`, rather than only carrying it there.
    fn is_pressed(&self, index: usize, direction: Vec2) -> bool {
        let member = &self.members[index];
        let pushes =
            member.contacts.iter().filter(|it| self.speed_of(it) > 0.0).map(|it| it.normal);
        let up = member.slope.map(|slope| slope.up);
        let lift = up.filter(|up| self.preferred_velocity(index).dot(*up) > 1e-9 * self.scale());
        pushes.chain(lift).any(|normal| normal.dot(direction) > 1e-6)
    }

    fn touch(&mut self, index: usize, body: u32, normal: Vec2, role: ContactRole) {
        self.refresh_contacts(index);
        self.members[index].impacts += 1;
        let obstacle = self.obstacle(body);
        if obstacle == Obstacle::Static
            && self.members[index].normals_of(obstacle).any(|it| it == normal)
        {
            // Sliding along this surface has failed.
            self.members[index].is_stopped = true;
        }
        self.add_contact(index, body, normal, role);
    }
}
