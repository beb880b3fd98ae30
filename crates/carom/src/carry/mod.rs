//! Solids that move, and the actors that they carry and push.

use smallvec::SmallVec;

use crate::broad::LayerFilter;
use crate::handle::Handle;
use crate::math::{EPSILON, SweptAabb, Vec2};
use crate::movement::{MoveRequest, PushResult, Pusher, push_actor};
use crate::narrow::{
    CastOptions, Contact, Filtered, NOISE, Obstacles, SEARCH_MARGIN, contact, first_hit,
    overlaps_any,
};
use crate::scene::Scene;
use crate::shape::Piece;
use crate::store::{BodyKind, OneBody};

/// What a solid's move did to the actors about it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Carry {
    /// Where the solid is now.
    pub position: Vec2,
    /// The actors that could not give way, in the order of their handles.
    pub crushed: Vec<Crush>,
}

/// An actor caught between a moving solid and another blocker, with which it stays flush.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crush {
    /// The actor.
    pub actor: Handle,
    /// The other blocker.
    pub against: Handle,
    /// How far the solid has gone into the actor.
    pub depth: f64,
}

pub(crate) fn carry(scene: &mut Scene, solid: u32, delta: Vec2) -> Carry {
    let position = scene.store.state(solid).position + delta;
    let mut crushed = Vec::new();
    for actor in actors_near(scene, solid, delta) {
        crushed.extend(displace(scene, actor, solid, delta));
    }
    crushed.sort_by_key(|crush| crush.actor);
    if delta != Vec2::ZERO {
        scene.travel(solid, &[position]);
    }
    Carry { position, crushed }
}

/// The actors that the move may touch, foremost first, so that none is blocked by one that is
/// about to make way.
fn actors_near(scene: &Scene, solid: u32, delta: Vec2) -> SmallVec<[u32; 8]> {
    let mut actors = SmallVec::<[u32; 8]>::new();
    let state = scene.store.state(solid);
    if state.is_enabled && delta != Vec2::ZERO {
        let swept_aabb = SweptAabb { start: state.bounds().inflated(SEARCH_MARGIN), delta };
        scene.store.broad_phase.visit(&swept_aabb, LayerFilter::ALL, |slot| {
            let follows = state.is_attached && scene.attachments.follows(slot, solid);
            if scene.store.state(slot).kind == BodyKind::Actor
                && !follows
                && !scene.ignores.contains(slot, solid)
            {
                actors.push(slot);
            }
            1.0
        });
    }
    let lead = |slot: u32| scene.store.state(slot).bounds().center().dot(delta);
    actors.sort_unstable_by(|&a, &b| lead(b).total_cmp(&lead(a)).then(a.cmp(&b)));
    actors
}

/// Carries or pushes one actor. The solid has not moved yet.
fn displace(scene: &mut Scene, actor: u32, solid: u32, delta: Vec2) -> Option<Crush> {
    let up = scene.rides.up_of(&scene.store, actor);
    let (made, is_ridden, inside) = plan_to_give_way(scene, actor, solid, delta);
    if is_ridden || made.pushed_along.is_some() {
        scene.store.note_carry(actor, solid);
    }
    scene.commit(actor, &made.path, &made.hits);
    let is_lifted = |up: Vec2| made.pushed_along.is_some_and(|normal| normal.dot(up) > 0.707);
    let (carrier, ridden) =
        (scene.store.handle(solid), scene.rides.get(&scene.store, actor).map(|ride| ride.slot));
    match (up, made.set_down_on) {
        (Some(up), Some(floor)) => scene.rides.stand_on(&mut scene.store, actor, Some(floor), up),
        (Some(up), None) if is_lifted(up) => {
            scene.rides.mount(&mut scene.store, actor, carrier, up, false)
        }
        (Some(up), None) if is_ridden && ridden != Some(solid) => {
            scene.rides.mount(&mut scene.store, actor, carrier, up, false);
        }
        _ => {}
    }
    let (against, depth) =
        made.crush.or_else(|| still_crushed(scene, actor, solid, delta, inside))?;
    let depth = depth + inside.map_or(0.0, |inside| inside.depth);
    Some(Crush { actor: scene.store.handle(actor), against, depth })
}

fn plan_to_give_way(
    scene: &Scene,
    actor: u32,
    solid: u32,
    delta: Vec2,
) -> (PushResult, bool, Option<Contact>) {
    let (mover, from) = scene.store.mover(actor);
    let pieces = OneBody(&scene.store, solid);
    let blocks = scene.store.blocked_by(actor).0.matches(scene.store.state(solid).filter_data());
    let two_way = Filtered(&pieces, |_, piece: &Piece| piece.one_way.is_none());
    let inside = (blocks && overlaps_any(&mover, from, &two_way))
        .then(|| contact(&scene.store.placed(actor), &scene.store.placed(solid)))
        .flatten();
    let (ridden, up) =
        (scene.rides.ridden_by(&scene.store, actor), scene.rides.up_of(&scene.store, actor));
    // Of two lifts that an actor stands astride, the first to rise takes it over.
    let lifts_off = |up: Vec2| {
        let underfoot = first_hit(&mover, (from, up * -EPSILON), &pieces, CastOptions::MOVE);
        underfoot.is_some_and(|floor| {
            floor.hit.normal.dot(up) > 0.707 && floor.hit.normal.dot(delta) > NOISE
        })
    };
    let is_ridden =
        ridden == Some(solid) || (blocks && ridden.is_some() && up.is_some_and(lifts_off));
    let pusher = Pusher {
        pieces: blocks.then_some(&pieces as &dyn Obstacles),
        shape: scene.store.placed(solid),
        is_ridden,
        up,
        way_out: inside.map(|inside| inside.normal),
    };
    let blockers = scene.blockers_of(actor, |other| scene.attachments.follows(other, solid));
    (
        push_actor(&MoveRequest { mover: &mover, blockers: &blockers, from, delta }, &pusher),
        is_ridden,
        inside,
    )
}

/// The blocker behind an actor that the solid is already so deep in that no face pushes it.
fn still_crushed(
    scene: &Scene,
    actor: u32,
    solid: u32,
    delta: Vec2,
    inside: Option<Contact>,
) -> Option<(Handle, f64)> {
    inside?;
    let (mover, from) = scene.store.mover(actor);
    let blockers = scene.blockers_of(actor, |other| other == solid);
    let behind =
        first_hit(&mover, (from, delta.normalized()? * EPSILON), &blockers, CastOptions::MOVE)?;
    let stays_inside = overlaps_any(&mover, from - delta, &OneBody(&scene.store, solid));
    stays_inside.then(|| (scene.store.handle(behind.hit.body), 0.0))
}
