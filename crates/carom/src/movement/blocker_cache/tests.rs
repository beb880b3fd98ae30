//! The cache against the plain queries on the blockers themselves.

use fastrand::Rng;

use super::*;
use crate::shape::{AsShape, Capsule, Circle, Polygon, Rect, Segment, Shape, Tile, TileMap};

fn movers() -> Vec<Shape> {
    vec![
        Rect::new(-5.0, -6.0, 10.0, 12.0).unwrap().into(),
        Circle::new(0.0, 0.0, 6.0).unwrap().into(),
        Capsule::new((0, -2), (0, 2), 4.0).unwrap().into(),
        Capsule::new((-2, -2), (2, 2), 3.0).unwrap().into(),
        Polygon::new([(0, -6), (6, 0), (0, 6), (-6, 0)]).unwrap().into(),
        Polygon::new([(0, -4), (4, 3), (-4, 3)]).unwrap().inflated(1.5).unwrap().into(),
    ]
}

/// Closed rooms, with open space around (40, 40).
fn rooms() -> Vec<Shape> {
    let rows = ["#########", "#.......#", "#...--..#", "#\\.../\\/#", "#########"];
    let map = TileMap::from_rows(rows, (16, 16)).unwrap();
    let inner =
        [(9, 9), (10, 50), (30, 62), (45, 55), (60, 57), (75, 59), (80, 20), (50, 25), (9, 9)];
    let cave = Polygon::new([(0, 0), (90, 0), (90, 80), (0, 80), (0, 0)].into_iter().chain(inner));
    let turned = map.translated((-40, -40)).unwrap().rotated(0.4).unwrap().translated((40, 40));
    let cave = cave.unwrap();
    let (mut cluttered, post) = (map.clone(), Circle::new(8.0, 8.0, 5.0).unwrap());
    let slanted = Segment::new((0, 0), (16, 9)).unwrap();
    let clutter: [Shape; 3] = [post.into(), slanted.inflated(1.0).unwrap().into(), slanted.into()];
    for (cell, shape) in [(1, 1), (4, 2), (2, 3)].into_iter().zip(clutter) {
        cluttered.set(cell, Some(&Tile::new([shape]).unwrap())).unwrap();
    }
    vec![
        cluttered.into(),
        map.into(),
        turned.unwrap().into(),
        cave.inflated(2.0).unwrap().into(),
        cave.into(),
    ]
}

#[test]
fn cached_sweeps_and_overlaps_equal_the_general_ones() {
    let mut rng = Rng::with_seed(1);
    let (movers, rooms) = (movers(), rooms());
    for (shape, room) in movers.iter().flat_map(|shape| rooms.iter().map(move |room| (shape, room)))
    {
        let (mover, blockers) = (Mover::new(&shape.placed()), room.placed());
        let (mut from, mut along, mut hits) = (Vec2::new(40.0, 40.0), Vec2::RIGHT, 0);
        for _ in 0..1500 {
            let mut number = || [rng.f64() * 24.0, f64::from(rng.u8(..25))][rng.usize(..2)] - 12.0;
            let choices =
                [Vec2::new(number(), number()), along * number(), Vec2::DOWN * number().abs()];
            let delta = choices[rng.usize(..3)];
            let mut cache = BlockerCache::new(&mover, &blockers, None);
            let end = from + delta * [1.0, rng.f64()][rng.usize(..2)];
            cache.gather(from, &Aabb::spanning(from, end).inflated(rng.f64() * 4.0));
            let general = first_hit(&mover, (from, delta), &blockers, CastOptions::MOVE);
            let cached = cache.sweep(from, delta);
            let is_same = match (cached, general) {
                (Some(a), Some(b)) => {
                    // Between two pieces that are hit together, rounding decides.
                    let is_tie = (a.hit.cell, a.obstacle) != (b.hit.cell, b.obstacle);
                    (a.position - b.position).length() < 1e-6
                        && ((a.hit.normal - b.hit.normal).length() < 1e-6 || is_tie)
                }
                (a, b) => a.is_none() && b.is_none(),
            };
            assert!(is_same, "{shape:?} from {from} by {delta}: {cached:?} is not {general:?}");
            let two_way = Filtered(&blockers, |_, piece: &Piece| piece.one_way.is_none());
            for position in [from, from + delta] {
                assert_eq!(cache.is_inside(position), overlaps_any(&mover, position, &two_way));
            }
            from = general.map_or(from + delta, |found| found.position);
            along = general.map_or(along, |found| found.hit.normal.perp());
            hits += u32::from(general.is_some());
        }
        assert!(hits > 300, "{hits}");
    }
}

#[test]
fn a_circle_that_moves_along_the_line_of_a_segment_hits_its_end() {
    let (circle, segment) =
        (Circle::new(0.0, 0.0, 2.0).unwrap(), Segment::new((3, 4), (30, 40)).unwrap());
    let (mover, blockers) = (Mover::new(&circle.placed()), segment.placed());
    let mut cache = BlockerCache::new(&mover, &blockers, None);
    cache.gather(Vec2::ZERO, &Aabb::spanning(Vec2::ZERO, Vec2::new(6.0, 8.0)));
    let found = cache.sweep(Vec2::ZERO, Vec2::new(6.0, 8.0)).unwrap();
    assert!((found.hit.fraction - 0.3).abs() < 1e-12);
}
