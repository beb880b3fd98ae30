//! Writes a finished chain to the scene.

use super::chain::Chain;
use super::member::{ChainMember, Obstacle};
use crate::math::{EPSILON, Pose, Vec2};
use crate::narrow::{CastOptions, first_hit};
use crate::scene::Scene;

impl Chain<'_> {
    /// The members in the order of their slots, each flush with what moved it. `root_end` gives
    /// the position of a body of the root.
    pub fn finish(mut self, root_end: impl Fn(u32) -> Vec2) -> Vec<ChainMember> {
        // A velocity last changed after those that it depends on.
        let mut moved: Vec<usize> =
            (0..self.members.len()).filter(|&index| !self.members[index].path.is_empty()).collect();
        moved.sort_unstable_by_key(|&index| self.members[index].version);
        for index in moved {
            let member = &self.members[index];
            let floor = member.carrier.zip(member.slope).map(|(body, slope)| (body, slope.up));
            let contacts = member.contacts.clone();
            for (body, normal) in
                floor.into_iter().chain(contacts.iter().map(|it| (it.body, it.normal)))
            {
                let end = match self.obstacle(body) {
                    Obstacle::Member(other) => self.members[other].origin,
                    Obstacle::Root
                        if !self.members[index].is_stopped && self.stopped_by.is_none() =>
                    {
                        root_end(body)
                    }
                    _ => continue,
                };
                self.make_flush(index, (body, end), normal);
            }
        }
        self.members.sort_unstable_by_key(|member| member.slot);
        self.members
    }

    /// Adding the same step to two positions can round them differently.
    fn make_flush(&mut self, index: usize, (body, position): (u32, Vec2), normal: Vec2) {
        let (store, member) = (&self.scene.store, &mut self.members[index]);
        let (placed, mover) = (store.placed(body), store.mover(member.slot).0);
        let arrived = placed.with_pose(Pose { position, ..placed.pose });
        let probe =
            |from| first_hit(&mover, (from, normal * -EPSILON), &arrived, CastOptions::MOVE);
        // A point exactly on a segment would not know which side it is on, so it rests a little short.
        let short = member.origin + normal * (EPSILON / 2.0);
        let rest = match probe(member.origin) {
            Some(flush) => Some(flush.position)
                .filter(|&at| (at - member.origin).longer_side() <= EPSILON / 4.0),
            None => mover.line().and_then(|_| probe(short)).map(|_| short),
        };
        if let Some((rest, end)) = rest.zip(member.path.last_mut()) {
            (member.origin, *end) = (rest, rest);
        }
    }
}

/// Moves the members, and records what they ride and how far they were carried.
pub(super) fn apply(scene: &mut Scene, members: &[ChainMember]) {
    // A parent brings its children along, so a child that has a path of its own must come after it.
    for is_attached in [false, true] {
        let mut group: Vec<&ChainMember> = members
            .iter()
            .filter(|it| scene.store.state(it.slot).is_attached == is_attached)
            .collect();
        if is_attached {
            group.sort_by_key(|member| scene.attachments.lineage(member.slot).count());
        }
        group.into_iter().for_each(|member| apply_one(scene, member));
    }
}

fn apply_one(scene: &mut Scene, member: &ChainMember) {
    let slot = member.slot;
    member.moved_by.iter().for_each(|&mover| scene.store.note_carry(slot, mover));
    if !member.path.is_empty() || !member.hits.is_empty() {
        scene.commit(slot, &member.path, &member.hits);
    }
    if let Some((floor, slope)) =
        member.carrier.zip(member.slope).filter(|_| member.has_new_carrier)
    {
        let floor = scene.store.handle(floor);
        scene.rides.stand_on(&mut scene.store, slot, Some(floor), slope);
    }
    scene.rides.add_carried(&mut scene.store, slot, member.carried);
}
