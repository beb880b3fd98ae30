//! Solids that turn: see-saws, wheels, doors and flippers.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use carom::{
    Body, Boundary, Capsule, Carry, Handle, Mask, Motion, Rect, SOLIDS, Shape, Vec2, World,
    distance, overlaps,
};

use super::{assert_close, polar, segment};
use crate::stage::{Stage, circle, polygon, rect, stages, tiles};

/// Each is placed by the middle of its feet.
fn walkers() -> [Shape; 3] {
    [rect(-5, -20, 10, 20), Capsule::new((0, -14), (0, -6), 6.0).unwrap().into(), circle(0, -6, 6)]
}

/// Planks whose tops run from -60 to 60 at y = 0.
fn planks() -> [Shape; 4] {
    let notched = polygon(&[(-60, 0), (60, 0), (60, 20), (40, 4), (0, 20), (-60, 8)]);
    [
        rect(-60, 0, 120, 8),
        segment((-60, 0), (60, 0)),
        tiles(&["########"]).translated((-56, 0)).unwrap(),
        notched,
    ]
}

impl Stage {
    fn turn_and_carry(&mut self, solid: Handle, delta: impl Into<Vec2>, turn: f64) -> Carry {
        let motion = Motion::new(self.frame.vector(delta), self.frame.turn(turn));
        self.world.move_and_carry(solid, motion).unwrap()
    }

    fn rider(&mut self, shape: Shape, position: impl Into<Vec2>) -> Handle {
        let rider = self.actor(shape, position);
        assert!(self.walk(rider, (0.0, 0.5)).on_floor());
        rider
    }

    fn standing_crate(&mut self, position: (i32, i32)) -> Handle {
        let body = self.cargo(rect(-5, -10, 10, 10), position);
        assert!(self.walk(body, (0, 1)).on_floor());
        body
    }

    #[track_caller]
    fn assert_rides(&self, rider: Handle, floor: Handle) {
        self.assert_flush(rider, floor);
        assert_eq!(self.world.body(rider).unwrap().riding(), Some(floor));
    }

    #[track_caller]
    fn assert_flush(&self, a: Handle, b: Handle) {
        let (a, b) = (self.world.body(a).unwrap(), self.world.body(b).unwrap());
        assert!(
            !overlaps(&a, &b) && distance(&a, &b) < 2e-6,
            "{} in {:?}",
            distance(&a, &b),
            self.frame
        );
    }
}

#[test]
fn a_riders_foothold_goes_where_the_solid_takes_it() {
    for (plank, (shift, turn)) in
        planks().into_iter().zip([((0, 0), -0.1), ((3, 9), 0.6), ((0, -50), -0.7), ((0, 0), 0.1)])
    {
        for is_one_way in [false, true] {
            for mut stage in stages() {
                let plank = if is_one_way {
                    stage.platform(plank.clone())
                } else {
                    stage.solid(plank.clone())
                };
                let diamond = stage.rider(polygon(&[(0, 0), (-5, -5), (0, -10), (5, -5)]), (40, 0));
                let made = stage.turn_and_carry(plank, shift, turn);
                assert!(made.pushed.is_empty() && made.crushed.is_empty());
                stage.assert_within(diamond, polar(40.0, turn) + shift.into(), 1e-5);
                stage.assert_angle(diamond, 0.0, 0.0);
                stage.assert_angle(plank, turn, 1e-15);
                let walk = stage.walk(diamond, (0.0, 0.5));
                assert!(walk.on_floor());
                assert!(
                    (walk.carried()
                        - stage.frame.vector(stage.position(diamond) - Vec2::new(40.0, 0.0)))
                    .length()
                        < 1e-5
                );
            }
        }
    }
}

#[test]
fn a_still_walker_stays_put_on_a_see_saw() {
    let cases =
        planks().into_iter().flat_map(|plank| walkers().map(|walker| (plank.clone(), walker)));
    for (index, (plank, walker)) in cases.enumerate() {
        for (is_one_way, mut stage) in
            [false, true].into_iter().zip(stages().skip(index).step_by(7))
        {
            let plank =
                if is_one_way { stage.platform(plank.clone()) } else { stage.solid(plank.clone()) };
            let (rider, mut tilt) = (stage.rider(walker.clone(), (40, 0)), 0.0);
            for tick in 1..=1000 {
                let next = 0.35 * (TAU * f64::from(tick) / 100.0).sin();
                stage.turn_and_carry(plank, (0, 0), next - std::mem::replace(&mut tilt, next));
                stage.assert_flush(rider, plank);
                assert!(stage.walk(rider, (0.0, 0.5)).on_floor(), "case {index}, tick {tick}");
                if tick % 50 == 0 {
                    stage.assert_within(rider, (40, 0), 0.05);
                }
            }
        }
    }
}

#[test]
fn a_stack_rides_and_each_rider_goes_its_own_way() {
    for mut stage in stages() {
        let plank = stage.solid(rect(-60, 0, 120, 8));
        let actors = stage.world.layer("default").unwrap();
        let [left, low, high] = [(-40, 0), (30, 0), (30, -10)].map(|at| {
            let actor = stage.actor(rect(-5, -10, 10, 10), at);
            stage.world.set_blocked_by(actor, SOLIDS | actors).unwrap();
            assert!(stage.walk(actor, (0.0, 0.5)).on_floor());
            actor
        });
        assert!(stage.turn_and_carry(plank, (0, 0), -0.3).crushed.is_empty());
        stage.assert_within(left, polar(-35.0, -0.3) - Vec2::new(5.0, 0.0), 0.01);
        stage.assert_within(low, polar(35.0, -0.3) - Vec2::new(5.0, 0.0), 0.01);
        stage.assert_within(high, stage.position(low) - Vec2::new(0.0, 10.0), 1e-6);
    }
}

#[test]
fn a_wheel_carries_what_stands_on_its_rim() {
    for walker in walkers() {
        for mut stage in stages() {
            let wheel = stage.solid(circle(0, 0, 50));
            let rider = stage.rider(walker.clone(), (0, -50));
            stage.turn_and_carry(wheel, (0, 0), 0.08);
            stage.assert_flush(rider, wheel);
            assert_close(stage.position(rider).x, 4.25, 0.26);
        }
    }
}

#[test]
fn a_door_sweeps_an_actor_ahead_of_it_at_any_speed() {
    let doors = [rect(0, -2, 60, 4), segment((0, 0), (60, 0)), Mask::full(60, 2).unwrap().into()];
    let actors = [circle(0, 0, 5), rect(-4, -4, 8, 8), circle(0, 0, 0), segment((-3, 0), (3, 0))];
    for (index, (door, actor)) in
        doors.iter().flat_map(|door| actors.iter().map(move |it| (door, it))).enumerate()
    {
        for (turn, mut stage) in
            [FRAC_PI_2, 1.0, 2.0 * TAU].into_iter().zip(stages().skip(index).step_by(3))
        {
            let (door, actor) = (stage.solid(door.clone()), stage.actor(actor.clone(), (30, 20)));
            let made = stage.turn_and_carry(door, (0, 0), turn);
            assert_eq!((made.pushed[0].actor, made.crushed.len()), (actor, 0));
            let seen = stage.position(actor).rotated(-turn);
            let is_ahead = seen.y >= -1e-7 && seen.y < 10.0 && seen.x > 35.0;
            assert!(is_ahead || seen.length() >= 59.0, "case {index}: {seen} after {turn}");
            assert!(!overlaps(&stage.world.body(actor).unwrap(), &stage.world.body(door).unwrap()));
        }
    }
}

#[test]
fn a_flipper_gives_the_velocity_of_its_surface() {
    for mut stage in stages() {
        let flipper = stage.solid(rect(0, 0, 60, 4));
        let ball = stage.actor(circle(0, 0, 5), (50, -5));
        let under = stage.actor(circle(0, 0, 5), (50, 9));
        let made = stage.turn_and_carry(flipper, (0, 0), -0.3);
        let [push] = made.pushed[..] else { panic!("{made:?}") };
        assert_eq!(push.actor, ball);
        assert!((push.normal - stage.frame.vector(Vec2::UP.rotated(-0.3))).length() < 1e-9);
        assert_close(
            push.velocity.dot(push.normal),
            0.3 * stage.position(ball).rotated(0.3).x,
            1e-5,
        );
        assert_close(push.velocity.length(), 15.0, 0.6);
        stage.assert_flush(ball, flipper);
        stage.assert_at(under, (50, 9));
    }
}

#[test]
fn a_one_way_solid_lifts_only_what_is_before_its_front() {
    for walker in walkers() {
        for mut stage in stages() {
            let plank = stage.platform(rect(0, 0, 80, 2));
            let [above, halfway] =
                [(50.0, -0.01), (20.0, 5.0)].map(|at| stage.actor(walker.clone(), at));
            stage.turn_and_carry(plank, (0, 0), -0.4);
            stage.assert_flush(above, plank);
            assert!(stage.position(above).y < -15.0);
            stage.assert_at(halfway, (20, 5));
            assert!(stage.turn_and_carry(plank, (0, 0), 1.5).pushed.is_empty());
        }
    }
}

#[test]
fn a_door_crushes_an_actor_that_cannot_give_way() {
    for actor in [circle(0, 0, 5), rect(-5, -5, 10, 10)] {
        for mut stage in stages() {
            let walls =
                [stage.solid(rect(-100, 25, 200, 10)), stage.solid(rect(-100, 15, 125, 10))];
            stage.solid(rect(35, 21, 50, 4));
            let door = stage.solid(rect(0, -2, 60, 2));
            let actor = stage.actor(actor.clone(), (30, 20));
            let made = stage.turn_and_carry(door, (0, 0), 1.2);
            let [crush] = made.crushed[..] else { panic!("{made:?}") };
            assert!(
                crush.actor == actor && walls.contains(&crush.against) && crush.depth > 5.0,
                "{crush:?}"
            );
            stage.assert_within(actor, (30, 20), 1e-6);
        }
    }
}

#[test]
fn a_drum_tumbles_what_is_in_it_and_crushes_what_cannot_stay_upright() {
    let drum = |half: f64| {
        Shape::from(Boundary::new(Rect::new(-half, -half, 2.0 * half, 2.0 * half).unwrap()))
    };
    for mut stage in stages().step_by(3) {
        let walls = stage.solid(drum(30.0));
        let actors = walkers().map(|walker| stage.rider(walker, (24, 30)));
        for _ in 0..40 {
            assert!(stage.turn_and_carry(walls, (1, 0), 0.2).crushed.is_empty());
            for actor in actors {
                assert!(!stage.walk(actor, (0, 3)).started_inside());
                assert!((stage.position(actor) - stage.position(walls)).length() < 50.0);
            }
        }
    }
    for mut stage in stages() {
        let (walls, snug) = (stage.solid(drum(6.0)), stage.actor(rect(-5, -5, 10, 10), (0, 0)));
        assert!(stage.turn_and_carry(walls, (0, 0), 0.2).crushed.is_empty());
        assert_eq!(stage.turn_and_carry(walls, (0, 0), 0.2).crushed[0].actor, snug);
    }
}

#[test]
fn several_solids_turn_as_one_about_the_first() {
    for mut stage in stages() {
        let hub = stage.solid(circle(0, 20, 1));
        let blocks = [20, 40].map(|x| {
            stage.world.add_solid(stage.frame.body(&rect(0, 0, 20, 8), (x, 0)), ()).unwrap()
        });
        stage.world.attach_turning(blocks[1], blocks[0]).unwrap();
        let rider = stage.rider(circle(0, -6, 6), (40, 0));
        let motion = Motion::new(stage.frame.vector((5, 0)), stage.frame.turn(0.5));
        let made =
            stage.world.move_and_carry_many(&[hub, blocks[1], blocks[0], hub], motion).unwrap();
        assert_eq!(made.position, stage.frame.point((5, 0)));
        for (block, x) in blocks.into_iter().zip([20.0, 40.0]) {
            stage.assert_within(block, polar(x, 0.5) + Vec2::new(5.0, 0.0), 1e-8);
            stage.assert_angle(block, 0.5, 1e-12);
        }
        stage.assert_within(rider, Vec2::new(40.0, -6.0).rotated(0.5) + Vec2::new(5.0, 6.0), 1e-5);
    }
}

#[test]
fn a_bad_turn_of_a_solid_changes_nothing() {
    let mut world = World::new();
    let plank = world.add_solid(Body::new(rect(-60, 0, 120, 8)), ()).unwrap();
    let before = world.checksum();
    for turn in [f64::NAN, 130.0 * PI] {
        let motion = Motion::new((1, 0), turn);
        for result in
            [world.move_and_carry(plank, motion), world.move_and_carry_many(&[plank], motion)]
        {
            assert!(result.unwrap_err().to_string().contains("turn must be"));
        }
    }
    assert_eq!(world.checksum(), before);
}

#[test]
fn a_rider_that_a_wall_blocks_stays_on_a_tilting_plank_with_its_own_rider() {
    let riders = || walkers().into_iter().zip([5, 6, 6]);
    for (plank, (shape, half_width)) in
        planks().iter().flat_map(|it| riders().map(move |by| (it, by)))
    {
        for mut stage in stages() {
            let plank = stage.solid(plank.clone());
            stage.solid(rect(20, -60, 4, 120));
            let rider = stage.rider(shape.clone(), (24 + half_width, 0));
            assert!(stage.turn_and_carry(plank, (0, 0), 0.2).crushed.is_empty());
            stage.assert_flush(rider, plank);
        }
    }
    for mut stage in stages() {
        let plank = stage.solid(rect(-80, 0, 160, 8));
        stage.solid(rect(20, -60, 4, 120));
        let [low, high] = [(29, 0), (29, -10)].map(|at| stage.standing_crate(at));
        stage.turn_and_carry(plank, (0, 0), 0.2);
        stage.assert_rides(low, plank);
        stage.assert_rides(high, low);
    }
}

#[test]
fn riders_that_block_each_other_stay_on_a_tilting_plank() {
    for turn in [0.2, -0.2, 0.01, 0.6] {
        for mut stage in stages() {
            let plank = stage.solid(rect(-80, 0, 160, 8));
            let crates = [20, 30, 40].map(|x| stage.standing_crate((x, 0)));
            assert!(stage.turn_and_carry(plank, (0, 0), turn).crushed.is_empty());
            crates.into_iter().for_each(|rider| stage.assert_rides(rider, plank));
        }
    }
}
