use std::f64::consts::FRAC_PI_2;

use fastrand::Rng;

use super::{all_pieces, pieces_along, star};
use crate::math::{Aabb, STOP, SweptAabb, Vec2};
use crate::shape::{AsShape, Boundary, Circle, Convex, Mask, Polygon, Rect, Shape, Tile, TileMap};

fn random_map(random: &mut Rng) -> TileMap {
    let size = random.choice([(16.0, 16.0), (0.7, 3.1), (5.0, 2.0)]).unwrap();
    let mut tiles = vec![Tile::full(), Tile::full().one_way((0, -1)).unwrap()];
    if random.bool() {
        tiles.push(Tile::new([Circle::new(1.0, -9.0, 7.0).unwrap()]).unwrap());
        tiles.push(Tile::new([Polygon::new(star(random, 7, 4.0)).unwrap()]).unwrap());
        tiles.push(Tile::new([Mask::from_fn(4, 3, |x, y| x > y).unwrap()]).unwrap());
    }
    let (mut map, spread) = (TileMap::new(size).unwrap(), random.choice([6, 40, 400]).unwrap());
    for _ in 0..200 {
        let cell = (random.i32(-spread..spread), random.i32(-spread..spread));
        map.set(cell, tiles.get(random.usize(..=tiles.len()))).unwrap();
    }
    map
}

fn random_mask(random: &mut Rng) -> Mask {
    let mut mask = Mask::new(random.u32(1..200), random.u32(1..200)).unwrap();
    for step in 0..12 {
        let blob =
            Circle::new(random.f64() * 200.0, random.f64() * 200.0, random.f64() * 50.0).unwrap();
        if step % 3 == 2 {
            mask.erase(&blob)
        } else {
            mask.fill(&blob)
        };
    }
    mask
}

fn random_angle(random: &mut Rng) -> f64 {
    let any = random.f64() * 7.0;
    random.choice([0.0, 0.0, 0.0, FRAC_PI_2, -2.0 * FRAC_PI_2, any]).unwrap()
}

fn random_shape(random: &mut Rng) -> Shape {
    let shape: Shape = match random.u8(..7) {
        0 => Boundary::new(Rect::new(-5.0, 3.0, 40.0, 20.0).unwrap()).into(),
        1 => Polygon::new(star(random, 60, 100.0))
            .unwrap()
            .inflated(f64::from(random.u8(..2)))
            .unwrap()
            .into(),
        2 | 3 => random_mask(random).into(),
        _ => random_map(random).into(),
    };
    if random.bool() {
        shape
    } else {
        shape.rotated(random_angle(random)).unwrap().translated((0.3, -70.0)).unwrap()
    }
}

fn random_position(random: &mut Rng) -> Vec2 {
    random
        .choice([(0.0, 0.0), (33.0, -7.5), (0.1, 0.2), (-1e8, 3e7 + 0.1), (1e13, 0.0)])
        .unwrap()
        .into()
}

/// A swept AABB that ends with a corner on a corner of `target`, or near it.
fn random_swept_aabb(random: &mut Rng, target: &Aabb) -> SweptAabb {
    let vector = |random: &mut Rng| {
        let mut part =
            || (random.f64() - 0.5) * random.choice([0.0, 1e-9, 8.0, 100.0, 9000.0]).unwrap();
        Vec2::new(part(), part())
    };
    let corner = target.corners()[random.usize(..4)] + vector(random) * f64::from(random.u8(..2));
    let delta = vector(random);
    SweptAabb {
        start: Aabb::spanning(corner, corner + vector(random) * 0.1).translated(-delta),
        delta,
    }
}

#[test]
fn a_search_offers_every_piece_on_its_way_once_and_honours_the_reach() {
    let (mut random, mut required) = (Rng::with_seed(1), 0);
    for _ in 0..400 {
        let shape = random_shape(&mut random);
        let placed = shape.at(random_position(&mut random), random_angle(&mut random)).unwrap();
        let all = all_pieces(&placed);
        for _ in 0..all.len().min(30) {
            let target = all[random.usize(..all.len())].convex.bounds();
            let swept_aabb = random_swept_aabb(&mut random, &target);
            let (reach, mut offered) = (random.choice([1.0, 1.0, 0.6, 0.0]).unwrap(), Vec::new());
            let last = placed.visit_pieces(&swept_aabb, &mut |piece| {
                assert!(all.contains(piece) && !offered.contains(piece), "{piece:?}");
                offered.push(*piece);
                reach
            });
            assert_eq!(last, if offered.is_empty() { 1.0 } else { reach });
            for piece in &all {
                // At an angle, a piece's bounds hold more than the piece.
                let bounds = match piece.convex {
                    Convex::Box(bounds) => bounds,
                    other => Aabb::at(crate::shape::convex::corners_of(&other).0[0]),
                };
                if swept_aabb.span_in(&bounds).is_some_and(|(first, _)| first <= reach) {
                    required += 1;
                    assert!(offered.contains(piece), "{shape:?} {swept_aabb:?} missed {piece:?}");
                }
            }
            let mut calls = 0;
            placed.visit_pieces(&swept_aabb, &mut |_| {
                calls += 1;
                STOP
            });
            assert_eq!(calls, offered.len().min(1));
        }
    }
    assert!(required > 10_000);
}

#[test]
fn bounds_hold_the_pieces() {
    let mut random = Rng::with_seed(2);
    for _ in 0..200 {
        let (shape, angle) = (random_shape(&mut random), random_angle(&mut random));
        let placed = shape.at((12.5, -0.1), angle).unwrap();
        let bounds = placed.world_bounds().inflated(1e-9);
        assert!(all_pieces(&placed).iter().all(|piece| bounds.encloses(&piece.convex.bounds())));
    }
}

#[test]
fn a_mask_is_tiled_by_its_pieces() {
    let mut random = Rng::with_seed(3);
    for _ in 0..30 {
        let mask = random_mask(&mut random);
        let (mut copy, mut area) = (Mask::new(mask.width(), mask.height()).unwrap(), 0.0);
        for piece in all_pieces(&mask.placed()) {
            let rect = Rect::from_bounds(piece.convex.bounds());
            area += rect.width() * rect.height();
            copy.fill(&rect);
        }
        assert_eq!((area, copy), (mask.count() as f64, mask));
    }
    assert_eq!(all_pieces(&Mask::full(128, 50).unwrap().placed()).len(), 2);
}

#[test]
fn flush_tiles_share_their_bits() {
    let mut map = TileMap::new((0.1, 0.3)).unwrap();
    let tiles = [Tile::full(), Tile::new([Rect::new(0.0, 0.0, 0.1, 0.3).unwrap()]).unwrap()];
    (-70..70).for_each(|column| map.set((column, 3), Some(&tiles[column as usize % 2])).unwrap());
    let map = map.translated((0.7, 0.0)).unwrap();
    let pieces = all_pieces(&map.at((1e5 / 3.0, 0.1), 0.0).unwrap());
    assert_eq!(pieces.len(), 140);
    for pair in pieces.windows(2) {
        let [a, b] = [0, 1].map(|index| pair[index].convex.bounds());
        assert_eq!((a.max.x, a.min.y, a.max.y), (b.min.x, b.min.y, b.max.y));
    }
}

#[test]
fn a_ray_is_offered_little_that_it_does_not_cross() {
    let map = TileMap::from_rows(vec!["#".repeat(300); 300], (16, 16)).unwrap();
    for (start, delta) in [((8, 9), (4700, 4700)), ((4790, 4791), (-4700, -4000))] {
        let ray = SweptAabb { start: Aabb::at(start.into()), delta: delta.into() };
        assert!(pieces_along(&map.placed(), &ray).len() < 620);
        let mut offered = 0;
        map.placed().visit_pieces(&ray, &mut |piece| {
            offered += 1;
            ray.span_in(&piece.convex.bounds()).unwrap().0
        });
        assert_eq!(offered, 1);
    }
}

#[test]
fn the_furthest_cells_are_found() {
    let mut map = TileMap::new((1, 1)).unwrap();
    let cells = [(i32::MIN, i32::MIN), (0, 0), (i32::MAX, i32::MAX)];
    cells.iter().for_each(|&cell| map.set(cell, Some(&Tile::full())).unwrap());
    let ray = SweptAabb { start: Aabb::at((-1e10, -1e10).into()), delta: (2e10, 2e10).into() };
    let found: Vec<_> =
        pieces_along(&map.placed(), &ray).iter().map(|piece| piece.cell.unwrap()).collect();
    assert_eq!(found, cells);
    assert!(cells.iter().all(|&cell| map.contains(cell) && map.cell_at(cell) == Some(cell)));
}

#[test]
fn one_way_tiles_turn_with_their_map() {
    let map = TileMap::from_rows(["-"], (8, 8)).unwrap();
    assert_eq!(all_pieces(&map.at((0, 0), FRAC_PI_2).unwrap())[0].one_way, Some(Vec2::RIGHT));
    assert_eq!(all_pieces(&map.flipped(false, true).placed())[0].one_way, Some(Vec2::DOWN));
}

#[test]
fn outlines_leave_out_seams() {
    let outlines = |shape: Shape| {
        let mut all = Vec::new();
        let view = Aabb::at(Vec2::ZERO).inflated(1e3);
        shape.at((5, 5), 0.0).unwrap().visit_outlines(&view, &mut |outline| {
            all.push((outline.points.to_vec(), outline.one_way))
        });
        all
    };
    let arrow = Polygon::new([(0, 0), (20, 10), (0, 20), (6, 10)]).unwrap();
    assert_eq!(
        outlines((&arrow).into()),
        [(arrow.translated((5, 5)).unwrap().points().to_vec(), None)]
    );
    let lines = outlines(Mask::full(128, 64).unwrap().into());
    assert_eq!(lines.iter().map(|(ends, _)| (ends[1] - ends[0]).length()).sum::<f64>(), 384.0);
    let tiles = outlines(TileMap::from_rows(["/-"], (8, 8)).unwrap().into());
    assert_eq!(
        tiles.iter().map(|(ring, facing)| (ring.len(), *facing)).collect::<Vec<_>>(),
        [(3, None), (4, Some(Vec2::UP))]
    );
}

#[test]
fn the_hash_follows_content_and_not_history() {
    let mut random = Rng::with_seed(4);
    let mut seen = std::collections::HashMap::new();
    for _ in 0..100 {
        let shape = random_shape(&mut random);
        let copy = Shape::from_bytes(&shape.to_bytes()).unwrap();
        assert_eq!(copy.content_hash(), shape.content_hash());
        assert_eq!(all_pieces(&copy.placed()), all_pieces(&shape.placed()));
        assert_eq!(*seen.entry(shape.content_hash()).or_insert(copy), shape);
    }
}

#[test]
fn an_edit_leaves_the_other_blocks_shared_with_a_clone() {
    let before = Mask::full(1024, 1024).unwrap();
    let mut after = before.clone();
    after.erase(&Circle::new(128.0, 100.0, 9.0).unwrap());
    let copied =
        before.blocks().zip(after.blocks()).filter(|(old, new)| !std::ptr::eq(old.1, new.1));
    assert_eq!(copied.map(|(old, _)| old.0).collect::<Vec<_>>(), [(1, 1), (2, 1)]);
}
