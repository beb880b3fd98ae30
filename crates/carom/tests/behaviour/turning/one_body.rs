//! `turn_and_stop`, `turn_and_slide`, and sweeps that turn.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use carom::{Body, Capsule, MAX_TURN, Mask, Motion, Shape, Vec2, World, distance, overlaps, sweep};

use super::{assert_close, polar, segment};
use crate::stage::{Stage, circle, polygon, rect, stages, tiles};

fn tank() -> Shape {
    rect(-20, -10, 40, 20)
}

/// The angle at which the tank fills a corridor of this height.
fn jammed_at(height: f64) -> f64 {
    (height / 2000_f64.sqrt()).asin() - 0.5_f64.atan()
}

/// A floor whose top is at `top`, made in one of several ways.
fn add_floor(stage: &mut Stage, kind: usize, top: f64) {
    let pieces = match kind {
        0 => vec![rect(-100, 0, 200, 16)],
        1 => vec![tiles(&["##########"]).translated((-84, 0)).unwrap()],
        2 => (-10..10).map(|index| rect(index * 10, 0, 10, 16)).collect(),
        3 => vec![Shape::from(Mask::full(200, 4).unwrap()).translated((-100, 0)).unwrap()],
        4 => vec![segment((-100, 0), (20, 0)), segment((20, 0), (100, 0))],
        _ => {
            vec![polygon(&[(-100, 0), (100, 0), (100, 30), (20, 5), (0, 30), (-20, 5), (-100, 30)])]
        }
    };
    for piece in pieces {
        stage.solid(piece.translated((0.0, top)).unwrap());
    }
}

fn stages_with_floors(top: f64) -> impl Iterator<Item = Stage> {
    (0..6).flat_map(move |kind| {
        stages().map(move |mut stage| {
            add_floor(&mut stage, kind, top);
            stage
        })
    })
}

#[test]
fn a_tank_in_a_corridor_turns_until_it_jams() {
    assert_close(jammed_at(32.0), 0.33375, 1e-5);
    for turn in [Stage::turn_and_stop, Stage::turn_and_slide] {
        for mut stage in stages_with_floors(16.0) {
            stage.solid(rect(-100, -32, 200, 16));
            let body = stage.actor(tank(), (0, 0));
            let made = turn(&mut stage, body, 1.0);
            stage.assert_angle(body, jammed_at(32.0), 1e-7);
            stage.assert_within(body, (0, 0), 1e-6);
            assert_close(made.remainder().abs(), 1.0 - jammed_at(32.0), 1e-7);
            assert_close(made.hits()[0].fraction, jammed_at(32.0), 1e-7);

            // Wedged, it goes no further however often it tries, and it can turn back.
            for tiny in [1.0, 1e-3, 1e-9, 1e-9, 1e-9] {
                assert!(!turn(&mut stage, body, tiny).started_inside());
            }
            stage.assert_angle(body, jammed_at(32.0), 1e-7);
            turn(&mut stage, body, -5.0);
            stage.assert_angle(body, -jammed_at(32.0), 1e-7);
        }
    }
}

#[test]
fn a_slide_uses_all_the_room_in_a_corridor_wherever_the_pivot_is() {
    for pivot in [(0, 0), (20, 10), (-15, 0), (0, 60)] {
        for mut stage in stages_with_floors(10.0) {
            stage.solid(rect(-200, -38, 400, 16));
            let body = stage.actor(tank().translated(-Vec2::from(pivot)).unwrap(), pivot);
            stage.turn_and_slide(body, 1.0);
            stage.assert_angle(body, jammed_at(32.0), 1e-6);
            stage.turn_and_slide(body, -2.0);
            stage.assert_angle(body, -jammed_at(32.0), 1e-6);
        }
    }
}

#[test]
fn a_slide_rises_off_a_floor_with_no_regard_for_seams() {
    for mut stage in stages_with_floors(10.0) {
        let body = stage.actor(tank(), (0, 0));
        let stopped = stage.turn_and_stop(body, 0.5);
        assert_eq!((stopped.remainder().abs(), stopped.hits()[0].fraction), (0.5, 0.0));
        let pressed = stage.frame.local(stopped.hits()[0].point);
        assert!(pressed.x > -1e-5 && (pressed.y - 10.0).abs() < 1e-5, "{pressed}");

        let made = stage.turn_and_slide(body, 0.5);
        stage.assert_angle(body, 0.5, 1e-15);
        stage.assert_within(body, (0.0, 10.0 - 20.0 * 0.5_f64.sin() - 10.0 * 0.5_f64.cos()), 1e-6);
        assert_eq!(made.remainder(), 0.0);
        made.hits().iter().for_each(|hit| stage.frame.assert_vector(hit.normal, Vec2::UP));

        // Once its longest arm has cleared the floor, nothing pulls it back down.
        assert_eq!(stage.turn_and_slide(body, 3.0 * TAU).remainder(), 0.0);
        stage.assert_within(body, (0.0, 10.0 - 500_f64.sqrt()), 4e-3);
    }
}

#[test]
fn a_slide_backs_out_of_a_corner_and_off_a_post() {
    for mut stage in stages() {
        let walls = [stage.solid(rect(-100, 10, 200, 16)), stage.solid(rect(20, -100, 16, 110))];
        let body = stage.actor(tank(), (0, 0));
        assert_eq!(stage.turn_and_slide(body, 0.4).hits().len(), walls.len());
        let (sin, cos) = 0.4_f64.sin_cos();
        stage.assert_within(
            body,
            (20.0 - 20.0 * cos - 10.0 * sin, 10.0 - 20.0 * sin - 10.0 * cos),
            4e-3,
        );

        let post = stage.solid(circle(-280, 12, 2));
        let body = stage.actor(tank(), (-295, 0));
        assert_eq!(stage.turn_and_slide(body, 0.4).remainder(), 0.0);
        let (body, post) = (stage.world.body(body).unwrap(), stage.world.body(post).unwrap());
        assert!(distance(&body, &post) < 4e-3 && !overlaps(&body, &post));
    }
}

#[test]
fn a_round_body_turns_freely_in_a_gap_of_its_size() {
    for mut stage in stages_with_floors(6.0) {
        stage.solid(rect(-100, -22, 200, 16));
        let wheel = stage.actor(circle(0, 0, 6), (0, 0));
        assert!(stage.turn_and_stop(wheel, 2.0 * TAU).hits().is_empty());
        let off_centre = stage.actor(circle(0, -6, 6), (30, 6));
        assert_eq!(stage.turn_and_slide(off_centre, 2.0).remainder(), 0.0);
        assert_close(stage.position(off_centre).y, 6.0 * 2_f64.cos(), 1e-5);
    }
}

#[test]
fn a_blade_stops_at_a_post_on_its_first_revolution() {
    for turn in [2.0 * TAU, MAX_TURN] {
        for mut stage in stages() {
            let Vec2 { x, y } = polar(30.0, 2.0);
            let post = stage.solid(circle(x, y, 1));
            let blade = stage.actor(rect(0, -1, 40, 2), (0, 0));
            assert_eq!(stage.turn_and_stop(blade, turn).hits()[0].body, post);
            stage.assert_angle(blade, 2.0 - (2.0_f64 / 30.0).asin(), 1e-8);
            stage.turn_and_stop(blade, -turn);
            stage.assert_angle(blade, 2.0 - TAU + (2.0_f64 / 30.0).asin(), 1e-8);
        }
    }
}

#[test]
fn shapes_with_no_area_do_not_cross() {
    let (tip, point) = (polar(30.0, FRAC_PI_2), circle(30, 0, 0));
    let pairs = [
        (segment((0, 0), (40, 0)), circle(tip.x, tip.y, 0)),
        (segment((0, 0), (40, 0)), segment(tip, tip * 0.5)),
        (segment((10, 0), (30, 0)), segment(tip, tip / 3.0)),
        (point.clone(), segment((0, 0), (0, 40))),
        (point, rect(0, 0, 0, 40)),
    ];
    for (blade, post) in pairs {
        for turn in [FRAC_PI_2, 2.0, PI, 2.0 * TAU] {
            for mut stage in stages() {
                stage.solid(post.clone());
                let body = stage.actor(blade.clone(), (0, 0));
                for _ in 0..3 {
                    assert_eq!(
                        stage.turn_and_stop(body, turn).hits().len(),
                        1,
                        "{blade:?} {post:?}"
                    );
                    stage.assert_angle(body, FRAC_PI_2, 1e-6);
                }
                assert!(stage.turn_and_stop(body, -1.0).hits().is_empty());
            }
        }
    }
}

#[test]
fn a_touch_that_lasts_does_not_stall_a_turn() {
    let rounded = Shape::from(Capsule::new((0, 0), (30, 0), 5.0).unwrap());
    let hinges = [
        (rounded, rect(-100, 5, 200, 10), -PI),
        (rect(0, 0, 30, 4), rect(-10, 0, 10, 50), -PI),
        (rect(5, -20, 4, 40), circle(0, 0, 5), -20.0),
        (circle(10, 0, 5), circle(0, 0, 5), 20.0),
    ];
    for (door, frame, expected) in hinges {
        for mut stage in stages() {
            stage.solid(frame.clone());
            let body = stage.actor(door.clone(), (0, 0));
            stage.turn_and_stop(body, 20_f64.copysign(expected));
            stage.assert_angle(body, expected, 1e-6);
        }
    }
}

#[test]
fn a_graze_is_no_hit_and_ending_flush_is_one_at_1() {
    for mut stage in stages() {
        stage.solid(rect(-100, 25, 200, 10));
        let body = stage.actor(rect(-20, -15, 40, 30), (0, 0));
        assert!(stage.turn_and_stop(body, 2.0 * TAU).hits().is_empty());

        stage.solid(rect(190, 10, 10, 50));
        let door = stage.actor(rect(0, -4, 40, 4), (200, 0));
        let made = stage.turn_and_stop(door, FRAC_PI_2);
        assert_close(made.hits()[0].fraction, 1.0, 1e-8);
        stage.assert_angle(door, FRAC_PI_2, 1e-8);
    }
}

#[test]
fn a_one_way_solid_stops_a_turn_from_its_front_alone() {
    for mut stage in stages() {
        stage.platform(rect(20, 10, 60, 2));
        let blade = stage.actor(segment((0, 0), (40, 0)), (0, 0));
        assert!(stage.turn_and_stop(blade, -TAU).hits().is_empty());
        assert_eq!(stage.turn_and_stop(blade, TAU).hits().len(), 1);
        stage.assert_angle(blade, 0.25_f64.asin() - TAU, 1e-7);
    }
}

#[test]
fn a_turn_first_leaves_what_it_begins_in() {
    for mut stage in stages() {
        stage.solid(rect(-100, 8, 200, 50));
        let body = stage.actor(tank(), (0, 0));
        let made = stage.turn_and_stop(body, 1.0);
        assert!(made.started_inside() && !made.stuck());
        stage.assert_within(body, (0, -2), 1e-6);

        stage.solid(rect(1000, -500, 1000, 1000));
        let buried = stage.actor(tank(), (1500, 0));
        assert!(stage.turn_and_slide(buried, 1.0).stuck());
        stage.assert_angle(buried, 0.0, 0.0);
    }
}

#[test]
fn a_bad_turn_is_refused_and_changes_nothing() {
    let mut world = World::new();
    world.add_solid(rect(-100, 5, 200, 10), ()).unwrap();
    let body = world.add_actor(tank(), ()).unwrap();
    let before = world.checksum();
    for turn in [f64::NAN, f64::INFINITY, MAX_TURN.next_up(), -1e300] {
        for result in [world.turn_and_stop(body, turn), world.turn_and_slide(body, turn)] {
            assert!(result.unwrap_err().to_string().contains(&format!("{turn:?}")));
        }
        assert!(!world.sweep(&tank(), Motion::turning(turn)).any());
        assert_eq!(sweep(&tank(), Motion::turning(turn), &tank()), None);
    }
    assert!(world.sweep(&tank(), Motion::turning(1.0)).pivot((f64::NAN, 0.0)).all().is_empty());
    assert_eq!(world.checksum(), before);
}

#[test]
fn a_sweep_turns_about_a_pivot_in_the_shapes_own_coordinates() {
    let mut world = World::new();
    let at =
        |angle| Body::new(circle(0, 0, 1)).position(polar(30.0, angle) + Vec2::new(100.0, 0.0));
    let posts = [2.0, 1.0, 4.0].map(|angle| world.add(at(angle), ()).unwrap());
    let (blade, local) = (rect(100, -1, 40, 2), rect(-20, -1, 40, 2));
    let placed = local.at((120, 0), 0.0).unwrap();
    let turn = Motion::turning(3.0);
    for query in
        [world.sweep(&blade, turn).pivot((100, 0)), world.sweep(&placed, turn).pivot((-20, 0))]
    {
        let hits = query.all();
        assert_eq!(hits.iter().map(|hit| hit.body).collect::<Vec<_>>(), [posts[1], posts[0]]);
        assert_eq!((query.first(), query.any()), (Some(hits[0]), true));
        let angle = 1.0 - (2.0_f64 / 30.0).asin();
        assert_close(hits[0].fraction, angle / 3.0, 1e-9);
        assert!((hits[0].normal - polar(1.0, angle - FRAC_PI_2)).length() < 1e-7);
    }
    assert!(world.sweep(&rect(0, 0, 200, 200), turn).first().unwrap().started_inside);
}
