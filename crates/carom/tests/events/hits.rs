use carom::EventKind::{Enter, Exit, Hit};
use carom::{Body, Circle, TileMap, Vec2, Walk, Watch};

use super::{add, expect, rect, watching};

#[test]
fn a_blocked_move_is_a_hit_only_when_asked_and_its_normal_points_at_a() {
    for (hits, mover, wall, normal) in
        [(true, "a", "b", Vec2::LEFT), (true, "b", "a", Vec2::RIGHT), (false, "a", "b", Vec2::ZERO)]
    {
        let mut world = watching(Watch::new().hits(hits));
        let map = TileMap::from_rows(["...#"], (10, 10)).unwrap();
        let wall = world.add_solid(Body::new(map).layer(wall), ()).unwrap();
        let ball = add(&mut world, mover, Circle::new(5.0, 5.0, 2.0).unwrap());
        world.move_and_stop(ball, (100, 0)).unwrap();
        for hit in expect(&mut world, &[(Hit, 1.0)][..usize::from(hits)]) {
            assert_eq!((hit.a, hit.b), if mover == "a" { (ball, wall) } else { (wall, ball) });
            assert_eq!((hit.normal, hit.point), (Some(normal), Some(Vec2::new(30.0, 5.0))));
            assert_eq!(hit.cell, Some((3, 0)));
        }
    }
}

#[test]
fn hits_take_their_place_along_the_path() {
    let mut world = watching(Watch::new().hits(true));
    for x in [-10.0, 50.0] {
        world.add_solid(Body::new(rect(x, -50.0, 10.0, 100.0)).layer("b"), ()).unwrap();
    }
    add(&mut world, "b", rect(20.0, 0.0, 10.0, 10.0));
    let ball = add(&mut world, "a", rect(0.0, 0.0, 10.0, 10.0));
    world.move_and_bounce(ball, (100, 0), 1.0).unwrap();
    let there = [(Enter, 0.1), (Exit, 0.3), (Hit, 0.4)];
    let back = [(Enter, 0.5), (Exit, 0.7), (Hit, 0.8), (Enter, 0.9)];
    expect(&mut world, &[&there[..], &back].concat());
}

#[test]
fn a_body_that_presses_on_a_wall_hits_it_without_moving() {
    let mut world = watching(Watch::new().hits(true));
    world.add_solid(Body::new(rect(10.0, 0.0, 10.0, 10.0)).layer("b"), ()).unwrap();
    let body = add(&mut world, "a", rect(0.0, 0.0, 10.0, 10.0));
    world.move_and_stop(body, (5, 0)).unwrap();
    world.remove(body).unwrap();
    assert_eq!(expect(&mut world, &[(Hit, 1.0)])[0].a, body);
}

#[test]
fn a_rider_never_enters_its_lift() {
    let mut world = watching(Watch::new());
    let lift = world.add_solid(Body::new(rect(-200.0, 10.0, 400.0, 10.0)).layer("b"), ()).unwrap();
    let rider = world.add_actor(Body::new(rect(0.0, 0.0, 10.0, 10.0)).layer("a"), ()).unwrap();
    for frame in 0..40 {
        let rise = if frame % 8 < 4 { -4 } else { 4 };
        let step = if frame % 10 == 9 { (1, -9) } else { (3, 20) };
        if frame % 2 == 0 {
            world.move_and_walk(rider, step, Walk::new()).unwrap();
        }
        world.move_and_carry(lift, (0, rise)).unwrap();
        if frame % 2 == 1 {
            world.move_and_walk(rider, step, Walk::new()).unwrap();
        }
        expect(&mut world, &[]);
    }
}
