use carom::{Body, Handle, Rect, SOLIDS, Shape, Vec2, World, contact, rebound};
use fastrand::Rng;

use crate::stage::{circle, rect};

fn room(side: f64) -> World {
    let mut world = World::new();
    world.add_boundary(Rect::new(0.0, 0.0, side, side).unwrap(), ()).unwrap();
    world
}

fn crowd(world: &mut World, shape: &Shape, places: impl Iterator<Item = Vec2>) -> Vec<Handle> {
    places
        .map(|place| {
            world.add(Body::new(shape.clone()).position(place).layer("enemy"), ()).unwrap()
        })
        .collect()
}

/// Separates for some frames, and gives the longest step of the last and the deepest overlap left.
fn spread(world: &mut World, bodies: &[Handle], frames: usize) -> (f64, f64) {
    let enemies = world.layer("enemy").unwrap();
    let mut before = Vec::new();
    for _ in 0..frames {
        before = world.positions(bodies).unwrap();
        world.separate(enemies, 1.0).unwrap();
        assert!(world.pairs().between(enemies, SOLIDS).all().is_empty());
    }
    let steps =
        before.iter().zip(world.positions(bodies).unwrap()).map(|(&from, to)| (to - from).length());
    let depth = |(a, b)| contact(&world.body(a).unwrap(), &world.body(b).unwrap()).unwrap().depth;
    (steps.fold(0.0, f64::max), world.pairs().all().into_iter().map(depth).fold(0.0, f64::max))
}

#[test]
fn a_lone_pair_parts_at_once() {
    let mut world = World::new();
    let bodies = crowd(&mut world, &circle(0, 0, 5), [Vec2::ZERO, Vec2::new(6.0, 0.0)].into_iter());
    spread(&mut world, &bodies, 1);
    assert_eq!(world.positions(&bodies).unwrap(), [Vec2::new(-2.0, 0.0), Vec2::new(8.0, 0.0)]);
}

#[test]
fn five_thousand_spread_and_settle() {
    for shape in [circle(0, 0, 4), rect(-4, -4, 8, 8)] {
        let (mut rng, mut world) = (Rng::with_seed(5), room(1000.0));
        world.add_solid(rect(300, 0, 1, 1000), ()).unwrap();
        let mut place = || Vec2::new(306.0 + rng.f64() * 680.0, 5.0 + rng.f64() * 900.0);
        let bodies = crowd(&mut world, &shape, (0..5000).map(|_| place()));
        let (step, depth) = spread(&mut world, &bodies, 100);
        assert!(step < 0.01 && depth < 0.02, "{step} {depth}");
        assert!(world.positions(&bodies).unwrap().iter().all(|place| place.x > 300.0));
    }
}

#[test]
fn a_crowd_on_one_spot_spreads_both_ways() {
    for shape in [circle(0, 0, 4), rect(-4, -4, 8, 8)] {
        let mut world = room(200.0);
        let bodies = crowd(&mut world, &shape, (0..60).map(|_| Vec2::new(4.0, 100.0)));
        let (step, depth) = spread(&mut world, &bodies, 200);
        assert!(step < 0.01 && depth < 0.02, "{step} {depth}");
        assert!(world.positions(&bodies).unwrap().iter().any(|place| place.x > 20.0));
    }
}

#[test]
fn a_crowd_with_too_little_room_comes_to_rest() {
    for shape in [circle(0, 0, 4), rect(-4, -4, 8, 8)] {
        let (mut rng, mut world) = (Rng::with_seed(6), room(60.0));
        let mut place = || Vec2::new(4.0 + rng.f64() * 52.0, 4.0 + rng.f64() * 52.0);
        let bodies = crowd(&mut world, &shape, (0..100).map(|_| place()));
        let (step, _) = spread(&mut world, &bodies, 600);
        assert!(step < 0.01, "{step}");
    }
}

#[test]
fn move_many_slides_each_body() {
    let mut world = room(100.0);
    let bodies = crowd(&mut world, &circle(0, 0, 5), [Vec2::new(50.0, 50.0); 2].into_iter());
    world.move_many(&bodies, &[(500, 10), (-3, -500)]).unwrap();
    assert_eq!(world.positions(&bodies).unwrap(), [Vec2::new(95.0, 60.0), Vec2::new(47.0, 5.0)]);
}

#[test]
fn no_ball_passes_through_another_in_a_break() {
    let mut world = room(300.0);
    let rack = (0..5).flat_map(|row| (0..=row).map(move |at| (f64::from(row), f64::from(at))));
    let rack =
        rack.map(|(row, at)| Vec2::new(180.0 + row * 75_f64.sqrt(), 150.0 + at * 10.0 - row * 5.0));
    let balls = crowd(&mut world, &circle(0, 0, 5), rack.chain([Vec2::new(40.0, 150.3)]));
    let mut velocities = vec![Vec2::ZERO; 16];
    velocities[15] = Vec2::new(400.0, 0.0);
    let mut impacts = 0;
    for _ in 0..30 {
        let mut time = 1.0;
        loop {
            let deltas: Vec<Vec2> = velocities.iter().map(|&velocity| velocity * time).collect();
            let impact = world.move_to_impact(&balls, &deltas).unwrap();
            assert!(world.pairs().all().is_empty());
            let Some(impact) = impact else { break };
            (time, impacts) = (time * (1.0 - impact.fraction), impacts + 1);
            let [a, b] =
                [impact.a, impact.b].map(|body| balls.iter().position(|&ball| ball == body));
            let (other, mass) = b.map_or((Vec2::ZERO, f64::INFINITY), |b| (velocities[b], 1.0));
            let after =
                rebound(velocities[a.unwrap()], other, impact.normal, (1.0, mass), 1.0).unwrap();
            velocities[a.unwrap()] = after.0;
            b.into_iter().for_each(|b| velocities[b] = after.1);
        }
    }
    let energy: f64 = velocities.iter().map(|velocity| velocity.dot(*velocity)).sum();
    assert!(impacts > 100 && (energy - 160_000.0).abs() < 1e-3);
}
