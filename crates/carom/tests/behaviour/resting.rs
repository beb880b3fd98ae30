//! Bounces that die down, with `rest_speed`.

use carom::{Bounce, Handle, Move, Slide, Vec2, Walk};

use crate::stage::{Stage, circle, polygon, rect, stages};

const SOFT: Bounce = Bounce::new().restitution(0.8).rest_speed(1.0);

/// Lets a ball fall for 600 ticks. Returns its last move and its velocity.
fn drop_ball(stage: &mut Stage, ball: Handle, velocity: (f64, f64)) -> (Move, Vec2) {
    let mut velocity = stage.frame.vector(velocity);
    let moves = (0..600).map(|_| {
        velocity += stage.frame.vector((0.0, 0.5));
        let made = stage.world.move_and_bounce_with(ball, velocity, SOFT).unwrap();
        velocity = made.adjust(velocity);
        made
    });
    (moves.last().unwrap(), velocity)
}

#[test]
fn a_ball_comes_to_rest_and_rolls_on() {
    for (height, speed) in [(0.0, 0.0), (61.3, 0.0), (94.0, 0.25), (-200.0, -0.5)] {
        for shape in [circle(0, 0, 5), rect(-5, -5, 10, 10)] {
            for mut stage in stages() {
                stage.solid(rect(-500, 100, 1000, 10));
                let ball = stage.actor(shape.clone(), (0.0, height));
                let (last, velocity) = drop_ball(&mut stage, ball, (speed, 0.0));
                stage.assert_within(ball, (600.0 * speed, 95.0), 1e-6);
                assert!((velocity - stage.frame.vector((speed, 0.0))).length() < 1e-9);
                assert!(last.on_floor() || !stage.frame.is_upright());
            }
        }
    }
}

#[test]
fn a_ball_comes_to_rest_in_a_valley() {
    for depth in [20, 60, 200] {
        for mut stage in stages() {
            stage.solid(polygon(&[(-100, 0), (0, depth), (-100, depth)]));
            stage.solid(polygon(&[(70, 0), (70, depth), (0, depth)]));
            let ball = stage.actor(circle(0, 0, 5), (-20, -10));
            drop_ball(&mut stage, ball, (0.0, 0.0));
            let rest = stage.position(ball);
            for _ in 0..5 {
                let gravity = stage.frame.vector((0.0, 0.5));
                let made = stage.world.move_and_bounce_with(ball, gravity, SOFT).unwrap();
                assert_eq!(made.adjust(gravity), Vec2::ZERO, "{depth} {made:?}");
                stage.assert_within(ball, rest, 1e-7);
            }
        }
    }
}

#[test]
fn the_speed_of_the_whole_move_decides_whether_it_bounces() {
    for mut stage in stages() {
        stage.solid(rect(-500, 100, 1000, 10));
        // Only 0.5 of the move is left at the hit, and the velocity is per second.
        let ball = stage.actor(circle(0, 0, 5), (0.0, 93.5));
        for (fall, end, speed) in [(2.0, 94.6, -96.0), (1.2, 95.0, 0.0)] {
            let delta = stage.frame.vector((0.0, fall));
            let made = stage.world.move_and_bounce_with(ball, delta, SOFT).unwrap();
            stage.assert_within(ball, (0.0, end), 1e-6);
            assert!((made.adjust(delta * 60.0) - stage.frame.vector((0.0, speed))).length() < 1e-6);
        }
    }
}

#[test]
fn a_bad_rest_speed_is_named() {
    let mut stage = stages().next().unwrap();
    let ball = stage.actor(circle(0, 0, 5), (0, 0));
    for speed in [-1.0, f64::NAN] {
        let error = stage.world.move_and_bounce_with(ball, (1, 0), SOFT.rest_speed(speed));
        assert!(error.unwrap_err().to_string().contains("rest_speed"));
    }
}

#[test]
fn options_adjust_a_velocity_as_their_move_does() {
    let normals = |made: &Move| made.hits().iter().map(|hit| hit.normal).collect::<Vec<_>>();
    for mut stage in stages() {
        stage.solid(polygon(&[(-50, 6), (9, 6), (30, -50), (30, 20), (-50, 20)]));
        let ball = stage.actor(circle(0, 0, 5), (0, 0));
        let (delta, velocity) = (stage.frame.vector((9.0, 1.2)), stage.frame.vector((5, 3)));
        let made = stage.world.move_and_bounce_with(ball, delta, SOFT).unwrap();
        assert_eq!(SOFT.adjust(velocity, &normals(&made), delta), made.adjust(velocity));
        stage.teleport(ball, (0, 0));
        let made = stage.slide(ball, (9, 3));
        assert_eq!(Slide::new().adjust(velocity, &normals(&made)), made.adjust(velocity));
        stage.teleport(ball, (0, 0));
        let walk = Walk::new().up(stage.frame.vector((0, -3)));
        let made = stage.world.move_and_walk(ball, delta, walk).unwrap();
        assert_eq!(walk.adjust(velocity, &normals(&made), made.on_floor()), made.adjust(velocity));
    }
}
