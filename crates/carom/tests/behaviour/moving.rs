//! Stopping, sliding and bouncing.

use carom::{Body, SOLIDS, Slide, Vec2, World};

use crate::stage::{circle, polygon, rect, stages, tiles};

#[test]
fn a_body_fits_a_gap_of_its_own_size() {
    for shape in [rect(0, 0, 12, 12), circle(6, 6, 6)] {
        for mut stage in stages() {
            stage.solid(rect(0, 100, 40, 20));
            stage.solid(rect(52, 100, 40, 20));
            let body = stage.actor(shape.clone(), (40, 80));
            assert!(stage.stop(body, (0, 50)).hits().is_empty());
            stage.assert_at(body, (40, 130));
        }
    }
}

#[test]
fn a_body_on_a_corner_is_never_stuck() {
    for mut stage in stages() {
        stage.solid(rect(20, 0, 20, 20));
        let body = stage.boxed(10, 20, 10, 10);
        assert!(stage.slide(body, (-3, -3)).hits().is_empty());
        stage.assert_at(body, (7, 17));
        stage.teleport(body, (10, 20));
        stage.slide(body, (3, -3));
        let is_at = |x, y| (stage.position(body) - Vec2::new(x, y)).length() < 1e-6;
        assert!(is_at(13.0, 20.0) || is_at(10.0, 17.0));
    }
}

#[test]
fn a_circle_slides_over_the_seam_between_solids() {
    for mut stage in stages() {
        stage.solid(rect(0, 50, 30, 10));
        stage.solid(rect(30, 50, 30, 25));
        let ball = stage.actor(circle(0, 0, 5), (20, 45));
        let made = stage.slide(ball, (20, 1));
        stage.assert_at(ball, (40, 45));
        assert_eq!(made.hits().len(), 1);
        stage.frame.assert_vector(made.hits()[0].normal, (0, -1));
        assert!(made.on_floor() || !stage.frame.is_upright());
    }
}

#[test]
fn a_slide_goes_along_a_wall_and_stops_in_a_corner() {
    for mut stage in stages() {
        stage.solid(rect(10, -50, 10, 100));
        stage.solid(rect(-50, 30, 60, 10));
        let body = stage.boxed(0, 0, 10, 10);
        let made = stage.slide(body, (5, 5));
        stage.assert_at(body, (0, 5));
        assert!(
            (made.adjust(stage.frame.vector((5, 5))) - stage.frame.vector((0, 5))).length() < 1e-9
        );
        let made = stage.slide(body, (30, 30));
        stage.assert_at(body, (0, 20));
        assert_eq!((made.hits().len(), made.adjust(stage.frame.vector((5, 5)))), (2, Vec2::ZERO));
    }
}

#[test]
fn free_moves_do_not_drift() {
    for mut stage in stages() {
        stage.solid(rect(-10, 10, 400, 10));
        let body = stage.boxed(0, 0, 10, 10);
        for step in [1.5, -1.5] {
            (0..100).for_each(|_| drop(stage.slide(body, (step, 0))));
        }
        stage.assert_at(body, (0, 0));
    }
}

#[test]
fn a_bounce_reflects_the_move_and_the_velocity() {
    for mut stage in stages() {
        stage.solid(rect(6, -500, 10, 1000));
        stage.solid(rect(-17, -500, 10, 1000));
        let ball = stage.actor(circle(0, 0, 5), (0, 0));
        let velocity = stage.frame.vector((2, 2));
        let made = stage.world.move_and_bounce(ball, velocity, 1.0).unwrap();
        stage.frame.assert_vector(made.adjust(velocity), (-2, 2));
        stage.assert_at(ball, (0, 2));
        let made = stage.world.move_and_bounce(ball, stage.frame.vector((6000, 100)), 1.0).unwrap();
        assert_eq!(made.hits().len(), 2000);
        stage.assert_within(ball, (0, 102), 1e-5);
        stage.world.move_and_bounce(ball, stage.frame.vector((5, 0)), 0.5).unwrap();
        stage.assert_within(ball, (-1, 102), 1e-5);
    }
}

#[test]
fn a_bounce_in_an_exact_gap_goes_along_it() {
    for mut stage in stages() {
        stage.solid(tiles(&["#.#", "#.#", "#.#"]));
        let ball = stage.actor(circle(0, 0, 8), (24, 8));
        stage.world.move_and_bounce(ball, stage.frame.vector((7, 20)), 1.0).unwrap();
        stage.assert_within(ball, (24, 28), 1e-6);
    }
}

#[test]
fn a_bullet_never_tunnels() {
    for mut stage in stages() {
        stage.solid(rect(20_000, -50, 8, 100));
        let bullet = stage.boxed(0, 0, 4, 4);
        for speed in [20.0, 40.0, 10_000.0] {
            for phase in 0..40 {
                stage.teleport(bullet, (19_996.0 - speed * (1.0 + f64::from(phase) / 40.0), 0));
                let hits: usize = (0..3).map(|_| stage.stop(bullet, (speed, 0)).hits().len()).sum();
                assert!(hits > 0);
                stage.assert_at(bullet, (19_996, 0));
            }
        }
        stage.teleport(bullet, (19_990, 0));
        let remainder = stage.stop(bullet, (16, 0)).remainder();
        stage.frame.assert_vector(remainder, (10, 0));
    }
}

#[test]
fn a_landing_is_exactly_flush() {
    let (mut rng, mut world) = (fastrand::Rng::with_seed(3), World::new());
    world.add_solid(rect(-1000, 100, 2000, 10), ()).unwrap();
    for shape in [rect(0, 0, 16, 24), circle(0, 0, 7.5), polygon(&[(0, 9), (5, 0), (-5, 0)])] {
        let body = world.add(shape, ()).unwrap();
        for _ in 0..2000 {
            world.set_position(body, (rng.f64(), rng.f64() * 70.0)).unwrap();
            world.move_and_stop(body, (rng.f64() * 50.0, 100.0 + rng.f64() * 99.0)).unwrap();
            assert_eq!(world.body(body).unwrap().bounds().bottom(), 100.0);
        }
    }
}

#[test]
fn a_nudge_clears_a_corner_within_its_reach() {
    for shape in [rect(0, 0, 10, 10), circle(5, 5, 5)] {
        for mut stage in stages() {
            stage.solid(rect(0, 0, 32, 16));
            let body = stage.actor(shape.clone(), (30, 20));
            assert!(stage.nudged_slide(body, (0, -10), 3.0).hits().is_empty());
            stage.assert_at(body, (32, 10));
        }
    }
    for mut stage in stages() {
        stage.solid(tiles(&["##.##"]));
        let body = stage.boxed(30, 20, 16, 16);
        stage.nudged_slide(body, (0, -10), 1.0);
        stage.assert_at(body, (30, 16));
        stage.nudged_slide(body, (0, -10), 5.0);
        stage.assert_at(body, (32, 6));
    }
}

#[test]
fn a_body_leaves_a_solid_by_the_shortest_way_that_enters_no_other() {
    for mut stage in stages() {
        stage.solid(rect(50, -200, 30, 400));
        let body = stage.boxed(42, 0, 10, 10);
        let made = stage.walk(body, (0, 1));
        assert!(made.started_inside() && !made.stuck());
        stage.assert_at(body, (40, 1));

        stage.solid(rect(0, 100, 50, 10));
        stage.teleport(body, (42, 93));
        stage.stop(body, (0, 0));
        stage.assert_at(body, (40, 90));

        stage.solid(rect(39, -190, 2, 150));
        stage.teleport(body, (42, -100));
        assert!(stage.slide(body, (0, 5)).stuck());
        stage.assert_at(body, (42, -100));
    }
}

#[test]
fn a_body_is_blocked_by_the_layers_that_it_names() {
    let mut world = World::new();
    let crates = world.layer("crate").unwrap();
    world.add(Body::new(rect(20, 0, 5, 5)).layer(crates), ()).unwrap();
    world.add_solid(rect(40, 0, 5, 5), ()).unwrap();
    let hero = world.add_actor(Body::new(rect(0, 0, 5, 5)).layer(crates), ()).unwrap();
    for (layers, end) in [(SOLIDS, 35.0), (SOLIDS | crates, 15.0), (carom::Layers::NONE, 100.0)] {
        world.set_position(hero, (0, 0)).unwrap();
        world.set_blocked_by(hero, layers).unwrap();
        let probed = world.probe(hero, (100, 0)).unwrap().map_or(1.0, |hit| hit.fraction);
        assert_eq!(probed * 100.0, end);
        assert_eq!(world.move_and_slide(hero, (100, 0), Slide::new()).unwrap().position().x, end);
    }
}

#[test]
fn a_shape_fits_under_a_roof_only_if_it_is_low_enough() {
    for mut stage in stages() {
        stage.solid(rect(-50, 100, 100, 10));
        stage.solid(rect(-50, 72, 100, 10));
        stage.platform(rect(-50, 85, 100, 2));
        let body = stage.actor(rect(-5, -12, 10, 12), (0, 100));
        assert!(!stage.world.fits(body, &rect(-5, -24, 10, 24)).unwrap());
        assert!(stage.world.fits(body, &rect(-5, -18, 10, 18)).unwrap());
    }
}

#[test]
fn an_attached_body_follows_and_does_not_block() {
    for mut stage in stages() {
        stage.solid(rect(50, -50, 10, 100));
        let (hero, tip) = (stage.boxed(0, 0, 10, 10), stage.boxed(30, 2, 2, 2));
        let shield = stage.solid(rect(12, 0, 2, 10));
        stage.world.attach(shield, hero).unwrap();
        stage.world.attach(tip, shield).unwrap();
        stage.slide(hero, (100, 0));
        stage.assert_at(tip, (70, 2));
        stage.teleport(tip, (71, 2));
        stage.teleport(hero, (0, 7));
        stage.assert_at(tip, (31, 9));
        stage.world.remove(shield).unwrap();
        stage.teleport(hero, (0, 0));
        stage.assert_at(tip, (31, 9));
    }
}

#[test]
fn a_nudge_does_not_hold_back_a_move_that_is_mostly_away_from_the_gap() {
    for (start, run, end) in [(31, -2, (32, 10)), (33, -6, (27, 16))] {
        for mut stage in stages() {
            stage.solid(rect(0, 0, 32, 16));
            let body = stage.boxed(start, 20, 10, 10);
            stage.nudged_slide(body, (run, -10), 3.0);
            stage.assert_within(body, end, 1e-6);
        }
    }
}
