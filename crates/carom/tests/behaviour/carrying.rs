use carom::{Body, SOLIDS, Vec2, Walk, World};

use crate::stage::{circle, polygon, rect, stages};

#[test]
fn a_rider_keeps_its_feet_on_the_lift() {
    for shape in [rect(0, -24, 16, 24), circle(0, -8, 8)] {
        for mut stage in stages() {
            let lift = stage.solid(rect(0, 200, 64, 8));
            let rider = stage.actor(shape.clone(), (10, 200));
            stage.walk(rider, (0, 1));
            for step in [4; 25].into_iter().chain([-4; 25]) {
                assert!(stage.carry(lift, (1, step)).crushed.is_empty());
                stage.assert_at(rider, stage.position(lift) + Vec2::new(10.0, 200.0));
            }
            assert!(stage.walk(rider, (1, 0)).on_floor());
            stage.carry(lift, (0, -4));
            stage.assert_at(rider, (61, 196));
        }
    }
}

#[test]
fn a_rider_stays_exactly_flush_at_odd_speeds() {
    let (mut rng, mut world) = (fastrand::Rng::with_seed(4), World::new());
    let lift = world.add_solid(Body::new(rect(0, 0, 64, 8)).position((0, 300)), ()).unwrap();
    let rider = world.add_actor(Body::new(rect(0, 0, 16, 24)).position((9, 270)), ()).unwrap();
    world.move_and_walk(rider, (0, 9), Walk::new()).unwrap();
    for _ in 0..2000 {
        world.move_and_carry(lift, (rng.f64() - 0.5, rng.f64() * 6.0 - 3.0)).unwrap();
        assert_eq!(
            world.body(rider).unwrap().bounds().bottom(),
            world.body(lift).unwrap().bounds().top()
        );
    }
}

#[test]
fn a_rising_one_way_platform_lifts_those_above_it() {
    for mut stage in stages() {
        let lift = stage.platform(rect(0, 100, 100, 8));
        let actors = [(0, 90), (20, 88), (40, 91)].map(|(x, y)| stage.boxed(x, y, 10, 10));
        stage.carry(lift, (0, -6));
        for (actor, end) in actors.into_iter().zip([(0, 84), (20, 84), (40, 91)]) {
            stage.assert_at(actor, end);
        }
    }
}

#[test]
fn a_solid_pushes_along_the_normal_at_any_speed() {
    for mut stage in stages() {
        let (pusher, actor) = (stage.solid(rect(38, 0, 10, 10)), stage.boxed(50, 0, 10, 10));
        let plain = stage.world.add(stage.frame.body(&rect(50, 0, 10, 10), (0, 0)), ()).unwrap();
        stage.carry(pusher, (5, 1));
        stage.assert_at(actor, (53, 0));
        stage.carry(pusher, (10_000, 0));
        stage.assert_at(actor, (10_053, 0));
        stage.assert_at(plain, (0, 0));
    }
}

#[test]
fn a_pushed_actor_goes_up_a_slope() {
    for mut stage in stages() {
        stage.solid(polygon(&[(10, 10), (110, -40), (110, 10)]));
        let (pusher, actor) = (stage.solid(rect(-10, -50, 10, 60)), stage.boxed(0, 0, 10, 10));
        assert!(stage.carry(pusher, (20, 0)).crushed.is_empty());
        stage.assert_within(actor, (20, -10), 1e-6);
    }
}

#[test]
fn a_crushed_actor_stays_flush_and_is_reported() {
    for mut stage in stages() {
        let (wall, pusher) = (stage.solid(rect(70, 0, 4, 10)), stage.solid(rect(48, 0, 10, 10)));
        let actor = stage.boxed(58, 0, 10, 10);
        for (step, depth) in [(6, 4.0), (1, 5.0)] {
            let crushed = stage.carry(pusher, (step, 0)).crushed;
            stage.assert_at(actor, (60, 0));
            assert_eq!((crushed.len(), crushed[0].actor, crushed[0].against), (1, actor, wall));
            stage.frame.assert_near(crushed[0].depth, depth);
        }
        assert!(stage.carry(pusher, (-1, 0)).crushed.is_empty(), "{:?}", stage.frame);
    }
}

#[test]
fn a_crushed_actor_never_comes_out_beyond_the_wall() {
    for mut stage in stages() {
        stage.solid(rect(100, -200, 2, 400));
        let (pusher, actor) = (stage.solid(rect(20, -100, 60, 200)), stage.boxed(84, 0, 16, 24));
        for _ in 0..40 {
            stage.carry(pusher, (1.5, 0));
            stage.walk(actor, (2, 0.5));
            assert!(stage.position(actor).x < 84.000_01, "{:?}", stage.frame);
        }
    }
}

#[test]
fn a_rider_is_scraped_off_by_a_wall_but_crushed_by_a_ceiling() {
    for mut stage in stages() {
        let lift = stage.solid(rect(0, 100, 64, 8));
        stage.solid(rect(30, 0, 10, 95));
        let ceiling = stage.solid(rect(0, 70, 30, 10));
        let rider = stage.boxed(10, 90, 10, 10);
        stage.walk(rider, (0, 1));
        assert!(stage.carry(lift, (15, -2)).crushed.is_empty());
        stage.assert_at(rider, (20, 88));
        let crushed = stage.carry(lift, (0, -11)).crushed;
        stage.assert_at(rider, (20, 80));
        assert_eq!(crushed[0].against, ceiling);
        stage.frame.assert_near(crushed[0].depth, 3.0);
    }
}

#[test]
fn a_rider_astride_two_lifts_moves_once() {
    for delta in [(0, -4), (0, 4), (3, -4), (3, 4), (3, 0)] {
        for order in [[0, 1], [1, 0]] {
            for mut stage in stages() {
                let lifts = [stage.solid(rect(0, 100, 30, 8)), stage.solid(rect(30, 100, 30, 8))];
                let rider = stage.boxed(22, 90, 16, 10);
                for frame in 0..5 {
                    assert!(stage.walk(rider, (0, 0.5)).on_floor());
                    stage.assert_at(rider, (22 + delta.0 * frame, 90 + delta.1 * frame));
                    order.iter().for_each(|&lift| {
                        assert!(stage.carry(lifts[lift], delta).crushed.is_empty())
                    });
                }
            }
        }
    }
}

#[test]
fn a_ride_ends_with_a_teleport_a_jump_or_another_floor() {
    for mut stage in stages() {
        let (lift, ground) = (stage.solid(rect(0, 100, 30, 8)), stage.solid(rect(30, 104, 99, 8)));
        let rider = stage.boxed(25, 90, 10, 10);
        stage.walk(rider, (0, 1));
        stage.teleport(rider, (24, 90));
        stage.carry(lift, (-1, 0));
        stage.assert_at(rider, (24, 90));

        stage.walk(rider, (0, 1));
        stage.slide(rider, (0, -1));
        stage.slide(rider, (0, 1));
        stage.carry(lift, (1, 0));
        stage.assert_at(rider, (24, 90));

        stage.walk(rider, (0, 1));
        stage.carry(lift, (0, 10));
        stage.assert_at(rider, (24, 94));
        assert_eq!(stage.world.body(rider).unwrap().riding(), Some(ground));
    }
}

#[test]
fn an_actor_can_hold_on_to_a_wall() {
    for mut stage in stages() {
        let (wall, climber) = (stage.solid(rect(10, -50, 10, 100)), stage.boxed(0, 0, 10, 10));
        stage.world.ride(climber, wall).unwrap();
        stage.walk(climber, (0, -2));
        stage.carry(wall, (5, 7));
        stage.assert_at(climber, (5, 5));
        stage.walk(climber, (-1, 0));
        stage.carry(wall, (5, 7));
        stage.assert_at(climber, (4, 5));
    }
}

#[test]
fn riders_that_block_each_other_are_all_carried() {
    let mut world = World::new();
    let (lift, people) =
        (world.add_solid(rect(0, 10, 99, 8), ()).unwrap(), world.layer("people").unwrap());
    let person = |x: i32| {
        Body::new(rect(0, 0, 10, 10)).position((x, 0)).layer(people).blocked_by(SOLIDS | people)
    };
    let riders = [0, 10, 20].map(|x| world.add_actor(person(x), ()).unwrap());
    riders.iter().for_each(|&rider| drop(world.move_and_walk(rider, (0, 1), Walk::new())));
    for (step, first) in [(5, 5.0), (-8, -3.0)] {
        world.move_and_carry(lift, (step, 0)).unwrap();
        assert_eq!(
            world.positions(&riders).unwrap(),
            [0.0, 10.0, 20.0].map(|x| Vec2::new(first + x, 0.0))
        );
    }
}

#[test]
fn a_round_rider_near_the_join_of_two_lifts_rises_straight() {
    for order in [[0, 1], [1, 0]] {
        for mut stage in stages() {
            let lifts = [stage.solid(rect(0, 100, 32, 8)), stage.solid(rect(32, 100, 32, 8))];
            let rider = stage.actor(circle(5, 5, 5), (25, 90));
            stage.walk(rider, (0, 1));
            order.iter().for_each(|&lift| drop(stage.carry(lifts[lift], (0, -4))));
            stage.assert_within(rider, (25, 86), 1e-5);
        }
    }
}
