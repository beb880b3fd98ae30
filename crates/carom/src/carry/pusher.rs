//! The own move of a body that pushes actors or carries its riders.
//!
//! The move is planned as if those actors were not there, and the chain is driven along that path.
//! If they all give way, that is the move. If not, they go as far as they can, and the move is
//! planned again with them as blockers. That plan begins where the body began, so if one of them
//! would by then have come into that place, they all stay where they are.

use smallvec::SmallVec;

use super::apply::apply;
use super::chain::{Chain, ChainRoot};
use super::member::ChainMember;
use crate::handle::Handle;
use crate::math::Vec2;
use crate::movement::{Move, MoveRequest, SlopeLimit, Surface};
use crate::narrow::overlaps_any;
use crate::scene::Scene;
use crate::store::{BodyKind, OneBody};

type Slots = SmallVec<[u32; 4]>;

/// Moves the actors, and gives the move that the body must then make. A walk has a `slope`, and does
/// not push what it stands on.
pub(crate) fn move_and_push(
    scene: &mut Scene,
    slot: u32,
    (delta, drops): (Vec2, bool),
    slope: Option<SlopeLimit>,
    how: &dyn Fn(&MoveRequest) -> Move,
) -> Move {
    let plan = |scene: &Scene, [pushed, riders]: [&Slots; 2]| {
        scene.plan_past(
            slot,
            delta,
            drops,
            |other| pushed.contains(&other) || riders.contains(&other),
            how,
        )
    };
    let (settings, is_enabled) = (scene.pushers.get(slot), scene.store.state(slot).is_enabled);
    let mut riders =
        if settings.carries && is_enabled { scene.riders_of(slot) } else { Slots::new() };
    riders.retain(|rider| !scene.attachments.follows(*rider, slot));
    let mut pushed = Slots::new();
    let mut made = plan(scene, [&pushed, &riders]);
    while is_enabled && !made.started_inside() {
        let is_pushable = |body: Handle, normal: Vec2| {
            let state = scene.store.state(body.slot);
            state.kind == BodyKind::Actor
                && settings.pushes.0.matches(state.filter_data())
                && slope.is_none_or(|slope| slope.surface(normal) != Surface::Floor)
        };
        let Some(hit) = made.hits().iter().find(|hit| is_pushable(hit.body, hit.normal)) else {
            break;
        };
        pushed.push(hit.body.slot);
        made = plan(scene, [&pushed, &riders]);
    }

    let mut moved = Vec::new();
    while !pushed.is_empty() || !riders.is_empty() {
        let (mut members, stopped_by) = drive(scene, slot, made.path(), [&pushed, &riders]);
        let is_rider = |slot| riders.contains(&slot);
        let is_last_try = pushed.is_empty() || stopped_by.is_none_or(is_rider);
        if !is_last_try && !riders.is_empty() {
            // The riders wait for the path that the body really takes.
            members = drive(scene, slot, made.path(), [&pushed, &Slots::new()]).0;
        }
        if stopped_by.is_some() && members.iter().any(|it| blocks_start(scene, slot, it)) {
            members.clear();
        }
        apply(scene, &members);
        let was_pushed = |member: &&ChainMember| member.push.is_some() && !member.path.is_empty();
        moved.extend(
            members.iter().filter(was_pushed).map(|member| scene.store.handle(member.slot)),
        );
        if stopped_by.is_none() {
            break;
        }
        pushed.clear();
        riders.retain(|_| !is_last_try);
        made = plan(scene, [&pushed, &riders]);
    }
    moved.sort_unstable();
    moved.dedup();
    made.pushed = moved;
    made
}

/// Whether a member has moved to where the body, which is still at its start, would be inside it.
fn blocks_start(scene: &Scene, slot: u32, member: &ChainMember) -> bool {
    let (state, (mover, start)) = (scene.store.state(member.slot), scene.store.mover(slot));
    let shift = member.origin - state.position;
    !member.path.is_empty()
        && !state.is_one_way
        && scene.blocks(member.slot, slot)
        && overlaps_any(&mover, start - shift, &OneBody(&scene.store, member.slot))
}

/// The chain that a body drives along `path`, and the actor that stopped it.
fn drive(
    scene: &Scene,
    slot: u32,
    path: &[Vec2],
    [pushed, riders]: [&Slots; 2],
) -> (Vec<ChainMember>, Option<u32>) {
    let mut actors: Slots = pushed.iter().chain(riders).copied().collect();
    actors.sort_unstable();
    let root = ChainRoot {
        bodies: &[slot],
        can_be_blocked: true,
        may_push: &actors,
        carries: !riders.is_empty(),
    };
    let mut chain = Chain::new(scene, root);
    actors.iter().for_each(|&actor| _ = chain.join(actor));
    let mut position = scene.store.state(slot).position;
    for &corner in path {
        if chain.stopped_by.is_none() && corner != position {
            chain.drive(corner - position);
            position = corner;
        }
    }
    let stopped_by = chain.stopped_by;
    (chain.finish(|_| position), stopped_by)
}
