//! The cache against the plain queries on the blockers themselves.

use fastrand::Rng;

use super::*;
use crate::shape::{AsShape, TileMap};

#[test]
fn a_cached_sweep_equals_the_general_one() {
    let mut rng = Rng::with_seed(1);
    let rows = ["############", "#..........#", "#.--..#....#", "#...../##..#", "############"];
    let map = TileMap::from_rows(rows, (16, 16)).unwrap();
    let blockers = map.placed();
    let mover = Mover::whole(Convex::Box(Aabb::spanning((-5, -6).into(), (5, 6).into())));
    let (mut from, mut hits) = (Vec2::new(40.0, 40.0), 0);
    for _ in 0..10_000 {
        let mut number = || [rng.f64() * 24.0, f64::from(rng.u8(..25))][rng.usize(..2)] - 12.0;
        let delta = Vec2::new(number(), number());
        let mut cache = BlockerCache::new(&mover, &blockers, None);
        cache.gather(&Aabb::spanning(from, from + delta));
        let summary = |found: FlushHit| (found.hit, found.position);
        let general = first_hit(&mover, (from, delta), &blockers, CastOptions::MOVE).map(summary);
        assert_eq!(cache.sweep(from, delta).map(summary), general, "from {from} by {delta}");
        let two_way = Filtered(&blockers, |_, piece: &Piece| piece.one_way.is_none());
        assert_eq!(cache.is_inside(from + delta), overlaps_any(&mover, from + delta, &two_way));
        hits += u32::from(general.is_some());
        from = general.map_or(from + delta, |(_, position)| position);
    }
    assert!(hits > 2000, "{hits}");
}
