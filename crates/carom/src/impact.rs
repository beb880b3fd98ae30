//! The first impact among bodies that move at the same time.

use crate::handle::Handle;
use crate::math::{SweptAabb, Vec2};
use crate::narrow::{CastOptions, SEARCH_MARGIN, first_hit, sweep_both};
use crate::scene::Scene;

/// Two bodies that meet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// One of the moving bodies.
    pub a: Handle,
    /// Another of them, or a blocker of `a` that stands still.
    pub b: Handle,
    /// How much of their moves the bodies make before it.
    pub fraction: f64,
    /// The unit vector from `b` toward `a`.
    pub normal: Vec2,
    /// Where they touch.
    pub point: Vec2,
}

pub(crate) fn first_impact(scene: &Scene, motions: &[(u32, Vec2)]) -> Option<Impact> {
    let key = |impact: &Impact| (impact.fraction, impact.a, impact.b);
    let mut first: Option<Impact> = None;
    let mut offer = |impact: Option<Impact>| {
        if impact.is_some_and(|impact| first.is_none_or(|first| key(&impact) < key(&first))) {
            first = impact;
        }
    };
    let is_moving = |other: u32| motions.binary_search_by_key(&other, |&(slot, _)| slot).is_ok();
    let mut ways = Vec::with_capacity(motions.len());
    for &(slot, delta) in motions {
        let (mover, from) = scene.store.mover(slot);
        let found = first_hit(
            &mover,
            (from, delta),
            &scene.blockers_of(slot, is_moving),
            CastOptions::MOVE,
        );
        offer(found.map(|found| {
            let (a, b, hit) =
                (scene.store.handle(slot), scene.store.handle(found.hit.body), found.hit);
            Impact { a, b, fraction: hit.fraction, normal: hit.normal, point: hit.point }
        }));
        if scene.store.state(slot).is_enabled {
            let start = scene.store.state(slot).bounds().inflated(SEARCH_MARGIN);
            ways.push((SweptAabb { start, delta }.bounds(), (slot, delta)));
        }
    }
    ways.sort_unstable_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
    for (index, (way, a)) in ways.iter().enumerate() {
        let beside = ways[index + 1..].iter().take_while(|(other, _)| other.min.x <= way.max.x);
        for (_, b) in beside.filter(|(other, _)| other.meets(way)) {
            offer(if a.0 < b.0 {
                impact_between(scene, *a, *b)
            } else {
                impact_between(scene, *b, *a)
            });
        }
    }
    first
}

fn impact_between(
    scene: &Scene,
    (a, delta_a): (u32, Vec2),
    (b, delta_b): (u32, Vec2),
) -> Option<Impact> {
    if scene.ignores.contains(a, b) {
        return None;
    }
    let hit = sweep_both(&scene.store.placed(a), delta_a, &scene.store.placed(b), delta_b)?;
    // After a dead rebound, rounding leaves a closing speed that no further rebound can remove.
    let rounding = 1e-12 * (delta_a.longer_side() + delta_b.longer_side());
    let (a, b) = (scene.store.handle(a), scene.store.handle(b));
    ((delta_b - delta_a).dot(hit.normal) > rounding).then_some(Impact {
        a,
        b,
        fraction: hit.fraction,
        normal: hit.normal,
        point: hit.point,
    })
}
