//! Pair lists against asking about every pair of bodies.

use carom::{
    Body, Capsule, Circle, EPSILON, Handle, Polygon, Rect, Segment, Shape, Tile, TileMap, Vec2,
    World, overlaps,
};
use fastrand::Rng;

use crate::crowd::{Crowd, any_shape, point, rect};

fn plain_pairs(world: &World) -> Vec<(Handle, Handle)> {
    let bodies: Vec<_> = world.bodies().filter(|body| body.enabled()).collect();
    let mut pairs = Vec::new();
    for (at, a) in bodies.iter().enumerate() {
        let met = bodies[at + 1..].iter().filter(|b| overlaps(a, b));
        pairs.extend(met.map(|b| (a.handle(), b.handle())));
    }
    pairs
}

#[test]
fn every_kind_of_edit_shows_in_the_next_list() {
    for corner in [Vec2::ZERO, Vec2::new(-1e8, 3e7), Vec2::new(9e14, -9e14)] {
        let mut crowd = Crowd::new(300, corner, any_shape);
        let map = Body::new(TileMap::from_rows(["#..#", "....", "#..#"], (64, 64)).unwrap());
        let map = crowd.world.add_solid(map.position(corner), ()).unwrap();
        for round in 0..36 {
            let at = crowd.rng.usize(..crowd.handles.len());
            let (world, body, rng) = (&mut crowd.world, crowd.handles[at], &mut crowd.rng);
            match round % 9 {
                0 => world.set_angle(body, rng.f64() * 6.0).unwrap(),
                1 => world.set_shape(body, Circle::new(0.0, 0.0, 50.0).unwrap()).unwrap(),
                2 => world.set_enabled(body, false).unwrap(),
                3 => world.set_layer(body, "other").unwrap(),
                4 => world.set_tile(map, (rng.i32(0..4), 1), Some(&Tile::full())).unwrap(),
                5 => {
                    world.remove(body).unwrap();
                    let body = Body::new(rect(rng)).position(corner + point(rng, crowd.side));
                    crowd.handles[at] = world.add(body, ()).unwrap();
                }
                6 => {
                    let saved = world.snapshot();
                    world.set_shape(body, Circle::new(0.0, 0.0, 90.0).unwrap()).unwrap();
                    assert_eq!(world.pairs().all(), plain_pairs(world));
                    world.restore(&saved);
                }
                7 => crowd.shake(20),
                _ => crowd.shake(300),
            }
            assert_eq!(crowd.world.pairs().all(), plain_pairs(&crowd.world), "round {round}");
        }
        assert!(crowd.world.pairs().all().len() > 50);
    }
}

#[test]
fn circles_on_the_verge_of_overlapping_are_judged_as_shapes_are() {
    let (mut world, mut rng) = (World::new(), Rng::with_seed(1));
    for number in 0..400 {
        let (home, radius) = (Vec2::new(2.5e5 * f64::from(number), 0.1), 1.0 + rng.f64() * 9.0);
        let depth = EPSILON * (1.0 + (rng.f64() - 0.5) * [1e-3, 0.1, 8.0][rng.usize(..3)]);
        let (other, reach): (Shape, _) = match rng.bool() {
            true => (Circle::new(0.0, 0.0, 3.3).unwrap().into(), 3.3),
            false => (Rect::new(-5.0, -5.0, 5.0, 5.0).unwrap().into(), 0.0),
        };
        let away = Vec2::new(radius + reach - depth, 0.0).rotated(rng.f64() * 1.5);
        world.add(Body::new(other).position(home), ()).unwrap();
        world
            .add(Body::new(Circle::new(0.0, 0.0, radius).unwrap()).position(home + away), ())
            .unwrap();
    }
    let pairs = world.pairs().all();
    assert_eq!(pairs, plain_pairs(&world));
    assert!((100..300).contains(&pairs.len()));
}

#[test]
fn long_thin_bodies_that_lie_aslant_pair_only_where_they_cross() {
    let (mut world, mut rng) = (World::new(), Rng::with_seed(2));
    let (odd, even) = (world.layer("odd").unwrap(), world.layer("even").unwrap());
    for number in 0..500 {
        let shape: Shape = match number % 5 {
            0 => Segment::new((0, 0), (4000, 0)).unwrap().into(),
            1 => Capsule::new((0, 0), (4000, 0), 0.5).unwrap().into(),
            2 => Polygon::new([(0, 0), (4000, 0), (0, 1)]).unwrap().into(),
            3 => Polygon::new([(0, 0), (4000, 0), (4000, 2), (2000, 1), (0, 2)]).unwrap().into(),
            _ => Rect::new(0.0, 0.0, 4000.0, 1.0).unwrap().into(),
        };
        let angle = if number % 97 == 0 { 0.6 } else { 0.8 + rng.f64() * 1e-3 };
        let body = Body::new(shape).position((2 * number, -2 * number)).angle(angle);
        world.add(body.layer([even, odd][number as usize % 2]), ()).unwrap();
    }
    let expected = plain_pairs(&world);
    assert!((200..5000).contains(&expected.len()));
    assert_eq!(world.pairs().all(), expected);

    let is_odd = |body: Handle| body.index() % 2 == 1;
    let mixed = expected.into_iter().filter(|&(a, b)| is_odd(a) != is_odd(b));
    let mut mixed: Vec<_> = mixed.map(|(a, b)| if is_odd(a) { (a, b) } else { (b, a) }).collect();
    mixed.sort_unstable();
    assert_eq!(world.pairs().between(odd, even).all(), mixed);
}

#[test]
fn threads_may_search_one_world_at_once() {
    let crowd = Crowd::new(2000, Vec2::ZERO, any_shape);
    let search = |world: &World| {
        let near = world.bodies().map(|body| body.overlapping().all());
        let seen = world.bodies().map(|body| world.raycast(body.position(), (300, 200)).first());
        (world.pairs().all(), near.collect::<Vec<_>>(), seen.collect::<Vec<_>>())
    };
    let expected = search(&crowd.world.clone());
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert!(search(&crowd.world) == expected));
        }
    });
}
