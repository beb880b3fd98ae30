//! A body's own swept move, from start to end: plan it, push and carry, apply it, update the ride.

use crate::carry::move_and_push;
use crate::error::Result;
use crate::handle::Handle;
use crate::math::Vec2;
use crate::movement::{self, Move, MoveRequest, Walk};
use crate::scene::Scene;

/// A stop, a slide or a bounce, which `how` plans. It keeps a ride only while the body touches it.
#[inline(always)]
pub(crate) fn move_body(
    scene: &mut Scene,
    body: Handle,
    delta: Vec2,
    how: impl Fn(&MoveRequest) -> Move,
) -> Result<Move> {
    let slot = scene.store.check_move(body, delta)?;
    let state = scene.store.state(slot);
    let (from, to) = (state.position, state.position + delta);
    let is_unobstructed = !state.moves_others
        && movement::is_unobstructed(
            &state.local,
            (from, delta),
            &scene.blockers_of(slot, |_| false),
        );
    let is_linked = state.is_attached | state.has_ignores | state.is_riding | state.was_carried;
    if !is_unobstructed || is_linked {
        return plan_and_commit(scene, slot, delta, is_unobstructed, how);
    }
    // Most moves end here. A `Move` is large, and making it last lets the caller skip most of it.
    scene.forget_former_center(slot);
    if to != from {
        scene.store.travel(slot, &[to]);
    }
    Ok(Move::unobstructed(from, to))
}

#[inline(never)]
fn plan_and_commit(
    scene: &mut Scene,
    slot: u32,
    delta: Vec2,
    is_unobstructed: bool,
    how: impl Fn(&MoveRequest) -> Move,
) -> Result<Move> {
    let state = scene.store.state(slot);
    let mut made = if is_unobstructed {
        Move::unobstructed(state.position, state.position + delta)
    } else if state.moves_others {
        move_and_push(scene, slot, (delta, false), None, &how)
    } else {
        scene.plan(slot, delta, false, how)
    };
    scene.commit_own(slot, &mut made);
    scene.end_ride_if_apart(slot);
    Ok(made)
}

/// A walk. `made` comes from [`Walk::begin`], and is filled in place.
pub(crate) fn walk(scene: &mut Scene, slot: u32, delta: Vec2, options: &Walk, made: &mut Move) {
    let (state, drops) = (scene.store.state(slot), options.drop_through);
    let how = |request: &MoveRequest| movement::walk(request, options);
    if state.moves_others {
        *made = move_and_push(scene, slot, (delta, drops), Some(options.slope()), &how);
    } else {
        let is_done = state.is_box && !rides_rough_ground(scene, slot) && {
            let mut blockers = scene.blockers_of(slot, |_| false);
            blockers.skips_one_way = drops;
            movement::try_flat_walk(&state.local, delta, &blockers, made)
        };
        if !is_done {
            scene.plan(slot, delta, drops, |request| {
                movement::walk_in_place(request, options, made)
            });
        }
    }
    scene.commit_own(slot, made);
    let floor = made.floor().map(|floor| floor.body);
    scene.rides.stand_on(&mut scene.store, slot, floor, options.slope());
}

/// Whether a body last stood on ground where trying the flat walk first would be wasted.
#[inline]
fn rides_rough_ground(scene: &Scene, slot: u32) -> bool {
    scene.rides.get(&scene.store, slot).is_some_and(|ride| {
        let id = scene.store.id;
        let ground =
            scene.store.living(Handle { slot: ride.slot, generation: ride.generation, world: id });
        ground.is_some_and(|ground| scene.store.placed(ground).is_sloped())
    })
}
