//! Masks against other shapes, checked against their pixels taken one by one.

use std::f64::consts::FRAC_PI_2;

use carom::{
    Body, Capsule, Circle, EPSILON, EventKind, Mask, Placed, Polygon, Rect, Segment, Shape,
    TileMap, Vec2, Walk, Watch, World, contact, distance, overlaps, raycast, sweep,
};
use fastrand::Rng;

use crate::masks::{noise, pixels};
use crate::{assert_refused, rect};

fn squares(mask: &Mask) -> Vec<Rect> {
    pixels(mask).into_iter().map(|(x, y)| rect(x, y, 1, 1)).collect()
}

fn any_vector(random: &mut Rng, reach: f64) -> Vec2 {
    Vec2::new(random.f64() - 0.5, random.f64() - 0.5) * (2.0 * reach)
}

fn any_shape(random: &mut Rng) -> Shape {
    let (end, size) = (any_vector(random, 9.0), 0.1 + random.f64() * 8.0);
    match random.u8(..6) {
        0 => Rect::new(0.0, 0.0, size, 3.0).unwrap().into(),
        1 => Circle::new(0.0, 0.0, size).unwrap().into(),
        2 => Capsule::new(-end, end, size / 3.0).unwrap().into(),
        3 => Segment::new(-end, end).unwrap().into(),
        4 => Polygon::new([(0, 0), (12, 5), (0, 10), (4, 5)]).unwrap().into(),
        _ => Mask::from_fn(6, 5, |x, y| x == y || random.bool()).unwrap().into(),
    }
}

#[test]
fn two_masks_overlap_when_two_pixels_do() {
    let (mut random, mut answers) = (Rng::with_seed(1), [0; 2]);
    for _ in 0..250 {
        let (mut a, b) = (noise(&mut random), noise(&mut random));
        for round in 0..20 {
            // Edits come after the first test, so that nothing remembered from it may mislead.
            let blob = Circle::new(random.f64() * 99.0, random.f64() * 99.0, 9.0).unwrap();
            match round {
                7 => _ = a.erase(&blob),
                14 => _ = a.fill(&blob),
                _ => {}
            }
            let mut offset = |own: u32, other: u32| {
                let rest = [0.0, 0.0, 0.5, EPSILON, -EPSILON, 2.0 * EPSILON, -2.0 * EPSILON];
                let whole = random.i32(-(other as i32) - 1..=own as i32 + 1);
                let rest = random.choice(rest).unwrap();
                (
                    f64::from(whole) + rest,
                    [whole, whole + i32::from(rest > EPSILON) - i32::from(rest < -EPSILON)],
                )
            };
            let ((x, columns), (y, rows)) =
                (offset(a.width(), b.width()), offset(a.height(), b.height()));
            let is_met = |(column, row): (i32, i32)| {
                columns.iter().any(|x| rows.iter().any(|y| b.get((column - x, row - y))))
            };
            let expected = pixels(&a).into_iter().any(is_met);
            let turn = f64::from(random.u8(..4)) * FRAC_PI_2;
            let (first, second) = (
                a.at((-9, 4), turn).unwrap(),
                b.at(Vec2::new(x, y).rotated(turn) + Vec2::new(-9.0, 4.0), turn).unwrap(),
            );
            assert_eq!(
                (overlaps(&first, &second), overlaps(&second, &first)),
                (expected, expected),
                "{a:?} {b:?} {x} {y}"
            );
            answers[usize::from(expected)] += 1;
        }
    }
    assert!(answers.iter().all(|&count| count > 1000), "{answers:?}");
}

#[test]
fn a_mask_answers_as_its_pixels_do() {
    let (mut random, mut contacts) = (Rng::with_seed(2), 0);
    for _ in 0..120 {
        let (width, density) = (random.u32(62..67), random.choice([0.02, 0.2, 0.9]).unwrap());
        let mask = Mask::from_fn(width, 12, |_, _| random.f64() < density).unwrap();
        let (position, angle) =
            (any_vector(&mut random, 50.0), random.choice([0.0, 0.0, FRAC_PI_2, 0.7]).unwrap());
        let (whole, squares) = (mask.at(position, angle).unwrap(), squares(&mask));
        let squares: Vec<Placed> =
            squares.iter().map(|square| square.at(position, angle).unwrap()).collect();
        for _ in 0..5 {
            let shape = any_shape(&mut random);
            let at = whole.bounds().center() + any_vector(&mut random, 25.0);
            let turn = random.choice([0.0, 2.0]).unwrap();
            let (probe, delta) = (shape.at(at, turn).unwrap(), any_vector(&mut random, 70.0));
            let overlapped = squares.iter().filter(|square| overlaps(&probe, square)).count();
            assert_eq!(overlaps(&probe, &whole), overlapped > 0);
            let moved = whole.to_shape().unwrap();
            let Shape::Mask(moved) = moved else { panic!() };
            assert_eq!(moved.overlap_area(&probe), overlapped as u64);
            let least =
                |each: &dyn Fn(&Placed) -> f64| squares.iter().map(each).fold(1e9, f64::min);
            assert!(
                (distance(&probe, &whole) - least(&|square| distance(&probe, square))).abs() < 1e-9
            );
            let fraction = |hit: Option<carom::Hit>| hit.map_or(1e9, |hit| hit.fraction);
            let swept = fraction(sweep(&probe, delta, &whole));
            assert!((swept - least(&|square| fraction(sweep(&probe, delta, square)))).abs() < 1e-7);
            let cast = fraction(raycast(at, delta, &whole));
            assert!((cast - least(&|square| fraction(raycast(at, delta, square)))).abs() < 1e-7);
            let found = contact(&probe, &whole);
            assert_eq!(found.is_some(), overlapped > 0);
            if let Some(found) = found {
                contacts += 1;
                assert!(!overlaps(
                    &shape.at(at + found.normal * found.depth, turn).unwrap(),
                    &whole
                ));
            }
        }
    }
    assert!(contacts > 100, "{contacts}");
}

#[test]
fn the_seams_between_pixels_do_not_exist() {
    let slab = Mask::from_fn(200, 100, |x, y| y < 90 || x % 2 == 0).unwrap();
    assert_eq!(raycast((-10, 64), (20, 0), &slab).unwrap().point, Vec2::new(0.0, 64.0));
    assert_eq!(raycast((64, -10), (0, 20), &slab).unwrap().normal, Vec2::UP);
    assert_eq!(raycast((-10, 0), (300, 0), &slab), None);
    assert_eq!(sweep(&rect(0, -8, 8, 8), (190, 0), &slab), None);
    assert!(overlaps(&rect(64, 64, 0, 0), &slab));
    let found = contact(&rect(60, -5, 8, 8), &slab).unwrap();
    assert_eq!((found.normal, found.depth), (Vec2::UP, 3.0));
}

#[test]
fn two_discs_part_along_the_line_between_them() {
    for (radius, depth) in [(16.0, 3.0), (128.0, 2.0), (128.0, 90.0)] {
        let disc = Mask::from_shape(&Circle::new(0.0, 0.0, radius).unwrap()).unwrap();
        let way = Vec2::RIGHT.rotated(0.6);
        let at = way * (2.0 * radius - depth);
        let found = contact(&disc.at(at, 0.0).unwrap(), &disc).unwrap();
        assert!(
            found.normal.dot(way) > 0.9 && (found.depth - depth).abs() < 1.5 + depth * 0.05,
            "{found:?}"
        );
        assert!(!overlaps(&disc.at(at + found.normal * found.depth, 0.0).unwrap(), &disc));
    }
}

#[test]
fn an_empty_mask_meets_nothing() {
    let (empty, block) = (Mask::new(9, 9).unwrap(), rect(-5, -5, 20, 20));
    assert!(!overlaps(&empty, &block) && !overlaps(&empty, &Mask::full(9, 9).unwrap()));
    assert_eq!((distance(&empty, &block), sweep(&block, (1, 1), &empty)), (f64::INFINITY, None));
}

#[test]
fn a_world_sees_an_edit_at_once() {
    let mut world = World::new();
    let wall = Body::new(Mask::full(100, 20).unwrap()).position((50, 0)).angle(FRAC_PI_2);
    let wall = world.add_solid(wall, ()).unwrap();
    let coin = world.add(Body::new(Mask::full(4, 4).unwrap()).position((38, 48)), ()).unwrap();
    let before = world.clone();
    assert_eq!(world.pairs().all().len(), 1);
    assert_eq!(world.erase(wall, &rect(0, 40, 200, 20)), Ok(400));
    assert!(world.pairs().all().is_empty() && world.raycast((0, 45), (99, 0)).first().is_none());
    assert!(before.raycast((0, 45), (99, 0)).any());
    assert_eq!(world.fill(wall, &rect(41, 51, 1, 1)), Ok(1));
    assert_eq!(world.pairs().all(), [(wall, coin)]);
    let block = world.add(rect(0, 0, 1, 1), ()).unwrap();
    assert_refused(world.erase(block, &rect(0, 0, 1, 1)), "is not a mask");
}

#[test]
fn two_masks_part_by_the_shortest_push_that_their_pixels_allow() {
    let (mut random, mut contacts) = (Rng::with_seed(3), 0);
    for _ in 0..150 {
        let [a, b] =
            [5, 8].map(|side| Mask::from_fn(side, side, |_, _| random.f64() < 0.4).unwrap());
        let at = Vec2::from((random.i8(-16..28), random.i8(-16..28))) * 0.25;
        let placed = a.at(at, 0.0).unwrap();
        let Some(found) = contact(&placed, &b) else { continue };
        contacts += 1;
        assert!(placed.contains(found.point) && b.contains(found.point));
        let pushes = (-40..=40).flat_map(|x| (-40..=40).map(move |y| Vec2::from((x, y)) * 0.25));
        let free = pushes.filter(|&push| !overlaps(&a.at(at + push, 0.0).unwrap(), &b));
        assert_eq!(found.depth, free.map(Vec2::length).fold(f64::MAX, f64::min));
        assert!(!overlaps(&a.at(at + found.normal * found.depth, 0.0).unwrap(), &b));
    }
    assert!(contacts > 80, "{contacts}");
}

#[test]
fn far_masks_are_as_far_as_their_nearest_pixels() {
    let mut random = Rng::with_seed(4);
    for _ in 0..20 {
        let [a, b] =
            [40, 90].map(|side| Mask::from_fn(side, side, |_, _| random.f64() < 0.04).unwrap());
        let (at, angle) = (any_vector(&mut random, 400.0), random.choice([0.0, 1.0]).unwrap());
        let gaps =
            squares(&a).into_iter().map(|square| distance(&square.at(at, angle).unwrap(), &b));
        assert!(
            (distance(&a.at(at, angle).unwrap(), &b) - gaps.fold(f64::MAX, f64::min)).abs() < 1e-9
        );
    }
}

fn ring() -> Mask {
    let mut ring = Mask::from_shape(&Circle::new(0.0, 0.0, 20.0).unwrap()).unwrap();
    ring.erase(&Circle::new(0.0, 0.0, 18.0).unwrap());
    ring
}

#[test]
fn events_follow_the_pixels() {
    let mut world = World::new();
    world.add(Body::new(ring()).layer("hoop"), ()).unwrap();
    let shot = world
        .add(Body::new(Mask::full(2, 2).unwrap()).position((-50, -1)).layer("shot"), ())
        .unwrap();
    world.watch("shot", "hoop", Watch::new()).unwrap();
    world.end_frame();
    world.move_and_stop(shot, (100, 0)).unwrap();
    let seen: Vec<_> = world
        .end_frame()
        .iter()
        .map(|event| (event.kind, (event.fraction * 100.0).round()))
        .collect();
    let (enter, exit) = (EventKind::Enter, EventKind::Exit);
    assert_eq!(seen, [(enter, 28.0), (exit, 32.0), (enter, 66.0), (exit, 70.0)]);
}

#[test]
fn a_hurtbox_is_struck_only_on_its_pixels() {
    for (x, strikes) in [(0, 0), (17, 1)] {
        let mut world = World::new();
        let [attacker, victim] = [(); 2].map(|()| world.add(rect(0, 0, 1, 1), ()).unwrap());
        world.set_hurtbox(victim, ring()).unwrap();
        world.set_hitbox(attacker, Mask::full(2, 2).unwrap().translated((x, 0)).unwrap()).unwrap();
        assert_eq!(
            world.end_frame().iter().filter(|event| event.strike().is_some()).count(),
            strikes
        );
    }
}

#[test]
fn a_mask_walks_over_tiles_without_catching_on_their_seams() {
    let mut world = World::new();
    world.add_solid(TileMap::from_rows(["#".repeat(20)], (16, 16)).unwrap(), ()).unwrap();
    let hoop = world.add_actor(Body::new(ring()).position((30, -20)), ()).unwrap();
    for _ in 0..100 {
        let moved = world.move_and_walk(hoop, (1.25, 0.5), Walk::new()).unwrap();
        assert!(moved.on_floor() && !moved.on_wall());
    }
    assert_eq!(world.body(hoop).unwrap().position(), Vec2::new(155.0, -20.0));
}
