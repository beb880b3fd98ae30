//! The earliest time of impact (TOI) among bodies that all move at once: a broad phase over their
//! swept AABBs, and then a sweep of each candidate pair by its relative motion.

use crate::broad::{Obb, PairFilter, PairFinder, PairSide, ProxySet};
use crate::error::Result;
use crate::handle::Handle;
use crate::math::{Aabb, SweptAabb, Vec2};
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

/// The swept AABBs of the moving bodies. Any two that meet are a candidate.
struct SweptProxies(Vec<SweptAabb>);

impl PairFilter for SweptProxies {
    fn is_pair(&self, _: u32, _: u32) -> bool {
        true
    }

    fn obb_of(&self, id: u32) -> Option<Obb> {
        Obb::along(&self.0[id as usize])
    }
}

/// `motions` are sorted by slot.
pub(crate) fn first_impact(scene: &Scene, motions: &[(u32, Vec2)]) -> Result<Option<Impact>> {
    let key = |impact: &Impact| (impact.fraction, impact.a, impact.b);
    let mut first: Option<Impact> = None;
    let mut keep_earliest = |impact: Option<Impact>| {
        if impact.is_some_and(|impact| first.is_none_or(|first| key(&impact) < key(&first))) {
            first = impact;
        }
    };
    let is_moving = |other: u32| motions.binary_search_by_key(&other, |&(slot, _)| slot).is_ok();
    for &(slot, delta) in motions {
        let (mover, from) = scene.store.mover(slot);
        let found = first_hit(
            &mover,
            (from, delta),
            &scene.blockers_of(slot, is_moving),
            CastOptions::MOVE,
        );
        keep_earliest(found.map(|found| {
            let (a, b, hit) =
                (scene.store.handle(slot), scene.store.handle(found.hit.body), found.hit);
            Impact { a, b, fraction: hit.fraction, normal: hit.normal, point: hit.point }
        }));
    }

    let state = |id: u32| scene.store.state(motions[id as usize].0);
    let ids: Vec<u32> = (0..motions.len() as u32).filter(|&id| state(id).is_enabled).collect();
    let swept =
        |(id, &(_, delta))| SweptAabb { start: state(id).bounds().inflated(SEARCH_MARGIN), delta };
    let proxies = SweptProxies((0..).zip(motions).map(swept).collect());
    let bounds: Vec<Aabb> = proxies.0.iter().map(SweptAabb::bounds).collect();
    let (sets, mut pairs) = ([ProxySet { ids: &ids, side: PairSide::Either }], Vec::new());
    PairFinder::default().find(&bounds, &sets, &proxies, &mut pairs)?;
    for pair in pairs {
        keep_earliest(impact_between(
            scene,
            motions[pair.first() as usize],
            motions[pair.second() as usize],
        ));
    }
    Ok(first)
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
