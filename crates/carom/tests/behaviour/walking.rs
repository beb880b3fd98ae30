use carom::{Capsule, Shape, Vec2, Walk};

use crate::stage::{circle, polygon, rect, stages, tiles};

/// Bodies 10 wide whose position is the middle of their feet.
fn walkers() -> [Shape; 4] {
    let capsule = Capsule::new((0, -5), (0, -12), 5.0).unwrap();
    let gem = polygon(&[(-2, 0), (2, 0), (5, -4), (5, -12), (-5, -12), (-5, -4)]);
    [rect(-5, -12, 10, 12), circle(0, -5, 5), capsule.into(), gem]
}

/// Plays `scene` for each kind of body in each frame.
fn for_each_walker(start: (i32, i32), scene: impl Fn(&mut crate::stage::Stage, carom::Handle)) {
    for shape in walkers() {
        for mut stage in stages() {
            let body = stage.actor(shape.clone(), start);
            println!("{shape:?} in {:?}", stage.frame);
            scene(&mut stage, body);
        }
    }
}

#[test]
fn tile_seams_never_snag() {
    for_each_walker((5, 64), |stage, body| {
        stage.solid(tiles(&["", "", "", "", &"#".repeat(20)]));
        for _ in 0..200 {
            let made = stage.walk(body, (1.3, 0.5));
            assert!(made.on_floor() && !made.on_wall(), "{:?}", stage.frame);
        }
        stage.assert_within(body, (265, 64), 1e-6);
    });
}

#[test]
fn ending_flush_is_on_the_floor_unless_going_up() {
    for_each_walker((0, 98), |stage, body| {
        let floor = stage.solid(rect(-50, 100, 100, 10));
        assert!(stage.walk(body, (0, 2)).on_floor());
        assert_eq!(stage.walk(body, (0, 0)).floor().map(|hit| hit.body), Some(floor));
        assert!(!stage.walk(body, (0, -1e-9)).on_floor());
    });
}

#[test]
fn a_walk_does_not_fly_off_a_crest() {
    for snap in [0.0, 8.0] {
        for mut stage in stages() {
            stage.solid(polygon(&[(0, 100), (40, 80), (200, 80), (200, 120), (0, 120)]));
            stage.solid(rect(120, 76, 10, 4));
            let body = stage.actor(rect(-10, -20, 10, 20), (36, 82));
            assert!(stage.walk_with(body, (8, 0), Walk::new().snap_distance(snap)).on_floor());
            stage.assert_within(body, (44, 80), 1e-6);
            stage.teleport(body, (36, 82));
            assert!(stage.walk(body, (150, 1)).on_wall());
            stage.assert_within(body, (120, 80), 1e-6);
        }
    }
}

#[test]
fn hills_keep_the_sideways_distance_and_the_floor() {
    for speed in [0.25, 1.0, 3.0, 7.5] {
        for_each_walker((8, 48), |stage, body| {
            stage.solid(tiles(&["...../\\", "..../##\\", ".../####\\../\\", "################"]));
            for frame in 1..=(225.0 / speed) as u32 {
                let made =
                    stage.walk_with(body, (speed, 0.3), Walk::new().snap_distance(speed + 1.0));
                assert!(
                    made.on_floor() && !made.on_wall(),
                    "{} {:?}",
                    stage.position(body),
                    stage.frame
                );
                assert!(
                    (stage.position(body).x - 8.0 - speed * f64::from(frame)).abs() < 1e-5,
                    "{made:?}"
                );
                let velocity = made.adjust(stage.frame.vector((speed, 0.3)));
                assert!((velocity - stage.frame.vector((speed, 0))).length() < 1e-9);
            }
        });
    }
}

#[test]
fn snapping_follows_a_drop_no_deeper_than_asked() {
    for (snap, lands) in [(4.0, true), (3.9, false)] {
        for_each_walker((0, 0), |stage, body| {
            stage.solid(rect(-20, 0, 25, 20));
            stage.solid(rect(5, 4, 100, 20));
            assert_eq!(
                stage.walk_with(body, (20, 1), Walk::new().snap_distance(snap)).on_floor(),
                lands
            );
            stage.assert_at(body, (20, if lands { 4 } else { 0 }));
        });
    }
    for_each_walker((0, -2), |stage, body| {
        stage.solid(rect(-20, 0, 100, 20));
        assert!(!stage.walk_with(body, (3, 1), Walk::new().snap_distance(8.0)).on_floor());
    });
}

#[test]
fn a_resting_body_keeps_every_bit() {
    let grounds = [
        vec![rect(-50, 30.1, 100, 10)],
        vec![polygon(&[(-50, 60), (50, 7), (50, 60)])],
        vec![polygon(&[(-31, -30), (1, 60), (-31, 60)]), polygon(&[(1, 60), (23, -30), (23, 60)])],
    ];
    for ground in grounds {
        for_each_walker((0, -30), |stage, body| {
            ground.iter().for_each(|shape| _ = stage.solid(shape.clone()));
            (0..40).for_each(|_| drop(stage.walk(body, (0, 5.3))));
            let rest = stage.world.body(body).unwrap().position();
            let frames = if stage.frame.is_upright() { 10_000 } else { 50 };
            for _ in 0..frames {
                let made = stage.walk_with(body, (0, 0.37), Walk::new().snap_distance(2.0));
                assert!(made.on_floor() && made.position() == rest, "{:?}", stage.frame);
            }
            assert!(stage.walk(body, (0, -3)).hits().is_empty());
        });
    }
}

#[test]
fn a_steep_slope_is_not_climbed_and_gravity_slides_down_it() {
    for_each_walker((0, 0), |stage, body| {
        stage.solid(rect(-100, 0, 200, 10));
        stage.solid(polygon(&[(20, 0), (50, -60), (50, 0)]));
        let options = Walk::new().step_height(2.0);
        for _ in 0..30 {
            assert!(stage.walk_with(body, (3, 0.5), options).on_floor());
        }
        stage.frame.assert_near(stage.position(body).y, 0.0);
        let foot = stage.position(body);
        stage.teleport(body, (35, -60));
        (0..80).for_each(|_| drop(stage.walk_with(body, (0.5, 2), options)));
        stage.assert_within(body, foot, 1e-6);
        stage.walk_with(body, (10, 0.5), Walk::new().max_slope_degrees(64.0));
        stage.assert_within(body, foot + Vec2::new(10.0, -20.0), 1e-6);
    });
}

#[test]
fn a_ceiling_is_a_floor_upside_down() {
    for_each_walker((0, 0), |stage, body| {
        stage.solid(polygon(&[(-50, -40), (50, -20), (50, -60), (-50, -60)]));
        let made = stage.walk(body, (0, -50));
        assert!(made.on_ceiling() && !made.on_wall() && !made.on_floor());
        stage.frame.assert_near(stage.position(body).x, 0.0);
        assert!(
            (made.adjust(stage.frame.vector((2, -9))) - stage.frame.vector((2, 0))).length() < 1e-9
        );
    });
}

#[test]
fn a_ledge_is_climbed_if_it_is_low_enough() {
    for (step, end) in [(0.0, (40, 83)), (2.9, (40, 83)), (3.0, (60, 80))] {
        for mut stage in stages() {
            stage.solid(rect(0, 103, 50, 10));
            stage.solid(rect(50, 100, 50, 50));
            let body = stage.boxed(30, 83, 10, 20);
            let made = stage.walk_with(body, (30, 0), Walk::new().step_height(step));
            assert!(made.on_floor() && made.on_wall() == (step < 3.0));
            stage.assert_at(body, end);
        }
    }
}

#[test]
fn every_body_climbs_a_ledge_at_any_speed() {
    for (speed, height) in [(0.125, 4), (1.0, 3), (3.0, 3), (1.0, 7), (10.0, 4)] {
        for (step, climbs) in [(f64::from(height), true), (f64::from(height) - 0.5, false)] {
            for_each_walker((0, 0), |stage, body| {
                stage.solid(rect(-20, 0, 100, 10));
                stage.solid(rect(15, -height, 100, height));
                for _ in 0..(30.0 / speed) as u32 {
                    let made = stage.walk_with(body, (speed, 0.5), Walk::new().step_height(step));
                    assert!(
                        made.on_floor() && !(climbs && made.on_wall()),
                        "{speed} {step} {made:?}"
                    );
                }
                if climbs {
                    stage.assert_within(body, (30, -height), 1e-5);
                } else {
                    stage.frame.assert_near(stage.position(body).y, 0.0);
                }
            });
        }
    }
}

#[test]
fn a_step_needs_headroom_and_a_floor_to_start_from() {
    for (roof, start, end) in [(-15, 0, (20, -3)), (-14, 0, (5, 0)), (-30, -1, (5, -1))] {
        for mut stage in stages() {
            stage.solid(rect(-20, 0, 100, 10));
            stage.solid(rect(10, -3, 100, 3));
            stage.solid(rect(-20, roof - 10, 100, 10));
            let body = stage.actor(rect(-5, -12, 10, 12), (0, start));
            stage.walk_with(body, (20, 0), Walk::new().step_height(6.0));
            stage.assert_at(body, end);
        }
    }
}

#[test]
fn a_jump_is_nudged_past_a_corner() {
    for (nudge, end) in [(3.0, (32, 10)), (1.0, (30, 16))] {
        for mut stage in stages() {
            stage.solid(rect(0, 0, 32, 16));
            let body = stage.boxed(30, 20, 10, 10);
            let made = stage.walk_with(body, (0, -10), Walk::new().corner_nudge(nudge));
            assert_eq!(made.on_ceiling(), nudge < 2.0);
            stage.assert_at(body, end);
            stage.teleport(body, (30, -15));
            assert!(stage.walk_with(body, (0, 10), Walk::new().corner_nudge(nudge)).on_floor());
        }
    }
}

#[test]
fn a_one_way_platform_holds_only_from_above() {
    for is_tiled in [false, true] {
        for_each_walker((13, 99), |stage, body| {
            match is_tiled {
                true => stage.solid(tiles(&["", "", "", "", "", "", "----"])),
                false => stage.platform(rect(0, 96, 64, 8)),
            };
            assert!(!stage.walk(body, (0, -3)).on_floor());
            assert!(!stage.walk(body, (0, -2.5)).on_floor());
            stage.assert_at(body, (13, 93.5));
            assert!(stage.walk(body, (0, 30)).on_floor());
            assert!(stage.walk(body, (20, 1)).on_floor());
            stage.assert_at(body, (33, 96));
            assert!(!stage.walk_with(body, (0, 0.5), Walk::new().drop_through(true)).on_floor());
            stage.teleport(body, (13, 96.5));
            for _ in 0..16 {
                let made = stage.walk(body, (0.5, 0.5));
                assert!(made.hits().is_empty() && !made.on_floor() && !made.started_inside());
            }
            stage.teleport(body, (-20, 100));
            assert!(stage.walk(body, (120, 0)).hits().is_empty());
            stage.teleport(body, (16, 140));
            assert!(stage.walk(body, (0, -60)).hits().is_empty());
        });
    }
}

#[test]
fn a_one_way_hill_is_walked_over() {
    for_each_walker((-10, 0), |stage, body| {
        stage.solid(rect(-50, 0, 300, 10));
        stage.platform(polygon(&[(0, 0), (40, -20), (40, 0)]));
        stage.platform(rect(40, -20, 60, 4));
        for _ in 0..100 {
            assert!(
                stage.walk(body, (0.75, 0.5)).on_floor(),
                "{} {:?}",
                stage.position(body),
                stage.frame
            );
        }
        stage.assert_within(body, (65, -20), 1e-5);
    });
}

#[test]
fn every_body_climbs_stairs_with_short_treads() {
    for_each_walker((30, 100), |stage, body| {
        stage.solid(rect(0, 100, 400, 20));
        (0..8).for_each(|stair| _ = stage.solid(rect(50 + stair * 4, 96 - stair * 4, 300, 4)));
        for _ in 0..60 {
            let made =
                stage.walk_with(body, (1, 0.5), Walk::new().step_height(4.0).snap_distance(4.0));
            assert!(made.on_floor(), "{made:?}");
        }
        stage.assert_within(body, (90, 68), 1e-5);
    });
}

#[test]
fn every_body_takes_a_step_at_the_top_of_a_ramp() {
    for_each_walker((-10, 100), |stage, body| {
        stage.solid(rect(-50, 100, 400, 20));
        stage.solid(polygon(&[(0, 100), (40, 80), (40, 100)]));
        stage.solid(rect(40, 77, 100, 23));
        (0..70).for_each(|_| drop(stage.walk_with(body, (1, 0.5), Walk::new().step_height(3.0))));
        stage.assert_within(body, (60, 77), 1e-5);
    });
}

#[test]
fn a_climb_does_not_lengthen_the_snap() {
    for_each_walker((-10, 100), |stage, body| {
        stage.solid(rect(-50, 100, 400, 20));
        stage.solid(polygon(&[(0, 100), (20, 80), (20, 100)]));
        assert!(!stage.walk(body, (50, 0)).on_floor());
        stage.assert_within(body, (40, 80), 1e-5);
    });
}

#[test]
fn the_end_of_a_tilted_one_way_plank_is_no_wall() {
    for mut stage in stages() {
        stage.platform(rect(0, 0, 100, 20).rotated(0.2).unwrap());
        let body = stage.boxed(-20, 8, 4, 4);
        assert!(stage.slide(body, (30, 0)).hits().is_empty());
    }
}

#[test]
fn a_wall_takes_only_the_speed_that_runs_into_it() {
    for_each_walker((0, 0), |stage, body| {
        stage.solid(rect(8, -100, 10, 200));
        let made = stage.walk(body, (6, 2));
        for (velocity, left) in [((6, 2), (0, 2)), ((-6, 2), (-6, 2))] {
            let adjusted = made.adjust(stage.frame.vector(velocity));
            assert!((adjusted - stage.frame.vector(left)).length() < 1e-9, "{adjusted}");
        }
    });
}

#[test]
fn one_long_move_climbs_many_terraces() {
    let mut outline: Vec<_> =
        (0..12).flat_map(|step| [(40 * step, -8 * step), (40 * step + 24, -8 * step)]).collect();
    outline.extend([(480, -96), (600, -96), (600, 20), (0, 20)]);
    for_each_walker((8, 0), |stage, body| {
        stage.solid(polygon(&outline));
        let made = stage.walk(body, (500, 1));
        assert!(made.on_floor() && made.remainder() == Vec2::ZERO, "{made:?}");
        stage.assert_within(body, (508, -96), 1e-5);
    });
}
