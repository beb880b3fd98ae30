//! The move of solids, which nothing blocks: lifts, pistons and doors.

use smallvec::SmallVec;

use super::apply::apply;
use super::chain::{Chain, ChainRoot};
use super::member::{ChainContact, ChainMember, ContactRole, Obstacle};
use super::result::{Carry, Crush};
use crate::math::{EPSILON, SweptAabb, Vec2};
use crate::narrow::{CastOptions, Contact, Filtered, contact, first_hit, overlaps_any};
use crate::scene::Scene;
use crate::shape::Piece;
use crate::store::OneBody;

/// Moves solids as one. They must be in order, with none twice.
pub(crate) fn move_and_carry(scene: &mut Scene, solids: &[u32], delta: Vec2) -> Carry {
    if delta == Vec2::ZERO {
        return Carry::default();
    }
    let members = plan(scene, solids, delta);
    apply(scene, &members);
    for &solid in solids {
        let is_listed = |ancestor| solids.binary_search(&ancestor).is_ok();
        if !scene.attachments.lineage(solid).skip(1).any(is_listed) {
            scene.travel(solid, &[scene.store.state(solid).position + delta]);
        }
    }
    Carry {
        crushed: members.iter().filter_map(|member| member.crush).collect(),
        pushed: members.iter().filter_map(|member| member.push).collect(),
        ..Carry::default()
    }
}

fn plan(scene: &Scene, solids: &[u32], delta: Vec2) -> Vec<ChainMember> {
    let root = ChainRoot { bodies: solids, can_be_blocked: false, may_push: &[], carries: true };
    let mut chain = Chain::new(scene, root);
    let mut near = SmallVec::<[(u32, u32); 8]>::new();
    for &solid in solids.iter().filter(|&&solid| scene.store.state(solid).is_enabled) {
        let start = scene.store.state(solid).bounds();
        chain.visit_actors(SweptAabb { start, delta }, |actor| near.push((actor, solid)));
    }
    if near.is_empty() {
        return Vec::new();
    }
    near.sort_unstable();
    for &(actor, solid) in &near {
        let index = chain.join(actor);
        if let Some((_, found)) = deepest_overlap(scene, actor, &[solid]) {
            add_overlap((index, &mut chain.members[index]), solid, &found);
        }
    }
    chain.drive(delta);
    let mut members = chain.finish(|solid| scene.store.state(solid).position + delta);
    for member in members.iter_mut().filter(|member| member.crush.is_none()) {
        member.crush = still_crushed(scene, member, solids, (delta, delta));
    }
    members
}

/// The one of `solids` that an actor is deepest inside, and its way out.
pub(super) fn deepest_overlap(scene: &Scene, actor: u32, solids: &[u32]) -> Option<(u32, Contact)> {
    let (store, bounds) = (&scene.store, scene.store.state(actor).bounds());
    let overlap = |&solid: &u32| {
        let pieces = OneBody(store, solid);
        let two_way = Filtered(&pieces, |_, piece: &Piece| piece.one_way.is_none());
        let is_inside =
            store.state(solid).bounds().meets(&bounds) && scene.blocks(solid, actor) && {
                let (mover, from) = store.mover(actor);
                overlaps_any(&mover, from, &two_way)
            };
        Some((solid, is_inside.then(|| contact(&store.placed(actor), &store.placed(solid)))??))
    };
    solids.iter().filter_map(overlap).reduce(|a, b| if b.1.depth > a.1.depth { b } else { a })
}

/// An actor that begins inside a solid is pushed as by the face that is its way out.
pub(super) fn add_overlap((index, member): (usize, &mut ChainMember), solid: u32, found: &Contact) {
    if member.start_depth.is_none_or(|depth| found.depth > depth) {
        member.start_depth = Some(found.depth);
        member.note_mover(solid);
        member.contacts.clear();
        let (obstacle, role, normal) = (Obstacle::Root, ContactRole::Pushed, found.normal);
        member.contacts.push(ChainContact {
            member: index,
            obstacle,
            body: solid,
            normal,
            role,
            offset: None,
        });
    }
}

/// The crush of an actor that a solid is already so deep in that no face pushes it. The solids move
/// by `delta`, and end at `unapplied` from where the store has them.
pub(super) fn still_crushed(
    scene: &Scene,
    member: &ChainMember,
    solids: &[u32],
    (delta, unapplied): (Vec2, Vec2),
) -> Option<Crush> {
    let (store, depth) = (&scene.store, member.start_depth?);
    let (mover, from) = (store.mover(member.slot).0, member.origin);
    let is_solid = |other: u32| solids.binary_search(&other).is_ok();
    let stays_inside = overlaps_any(
        &mover,
        from - unapplied,
        &scene.blockers_of(member.slot, |other| !is_solid(other)),
    );
    if !stays_inside
        || !member.path.is_empty() && (from - store.state(member.slot).position).dot(delta) > 0.0
    {
        return None;
    }
    let way = (from, delta.normalized()? * EPSILON);
    let behind =
        first_hit(&mover, way, &scene.blockers_of(member.slot, is_solid), CastOptions::MOVE)?;
    Some(Crush { actor: store.handle(member.slot), against: store.handle(behind.hit.body), depth })
}
