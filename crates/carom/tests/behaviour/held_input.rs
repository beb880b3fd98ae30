//! A body that holds one input under gravity gets on or comes to rest, and at rest it is on the floor.

use carom::{Circle, Mask};

use crate::course::{BALL, CAPSULE, Course, Figure, View, courses, diamond, walkers};

#[test]
fn a_walker_rests_on_the_side_of_a_smoothed_crater() {
    let views: Vec<View> = View::in_pixels().collect();
    for (index, radius) in (30..=68).step_by(2).enumerate() {
        let crater = Circle::new(100.0, 0.0, radius.into()).unwrap();
        let mut mask = Mask::full(200, 120).unwrap().with_smoothing(4).unwrap();
        mask.erase(&crater);
        for (figure, speed) in [(BALL, 2.0), (CAPSULE, 0.9), (walkers()[index % 5].clone(), -3.3)] {
            let mut course =
                Course::new(views[index % 4], &figure, (100.0, f64::from(radius) - 4.0));
            course.mask(&mask);
            course.run(speed, 70);
            course.assert_at_rest(speed, (radius, speed));
            let reached = (course.position().x - 100.0).abs();
            assert!(reached > f64::from(radius) * 0.3, "{radius} {reached} {}", course.name);
        }
    }
}

#[test]
fn a_walker_rests_at_the_foot_of_a_smoothed_hill() {
    for (degrees, step) in [(60.0, 0.0), (50.0, 0.0), (47.0, 4.0), (72.0, 4.0)] {
        let slope = f64::to_radians(degrees).tan();
        let is_ground = |x, y| f64::from(y) >= 100.0 - (f64::from(x) - 60.0).max(0.0) * slope;
        let mask = Mask::from_fn(200, 120, is_ground).unwrap().with_smoothing(4).unwrap();
        for figure in walkers().into_iter().chain([Figure::Rect(-6.0, -24.0, 12.0, 24.0)]) {
            for view in View::in_pixels() {
                let mut course = Course::new(view, &figure, (40.0, 100.0));
                course.mask(&mask);
                course.step_and_snap(step, step);
                course.run(2.0, 40);
                course.assert_at_rest(2.0, degrees);
                assert!(
                    course.position().x > 52.0 && course.tick(2.0).on_wall(),
                    "{}",
                    course.name
                );
            }
        }
    }
}

#[test]
fn a_walker_rests_in_a_wedge() {
    let roof = Figure::Polygon(vec![(-40.0, 40.0), (40.0, 95.0), (40.0, 0.0)]);
    let steep = Figure::Polygon(vec![(-40.0, 0.0), (0.0, 100.0), (-40.0, 100.0)]);
    let overhang = Figure::Polygon(vec![(30.0, 0.0), (0.0, 100.0), (30.0, 100.0)]);
    for (solids, start) in [(vec![roof], (-30.0, 100.0)), (vec![steep, overhang], (-5.0, 30.0))] {
        for mut course in courses(start) {
            course.floor();
            solids.iter().for_each(|solid| _ = course.solid(solid));
            course.step_and_snap(4.0, 4.0);
            course.run(1.7, 60);
            course.assert_at_rest(1.7, &solids);
        }
    }
}

#[test]
fn a_crest_in_metres_is_passed_on_the_floor() {
    for (is_mirrored, is_one_way) in [(false, true), (true, true), (false, false), (true, false)] {
        let view = View { is_mirrored, ..View::PLAIN };
        for (past, drop) in (0..60).flat_map(|past| [(past, 0.01), (past, 0.3), (past, 1e-4)]) {
            let start = (-0.1 + f64::from(past * past) * 5.5e-4 / 100.0, 0.0);
            let mut course = Course::new(view, &Figure::Rect(0.0, -1.0, 0.5, 1.0), start);
            for ends in [((-1.0, 1.0), (0.0, 0.0)), ((0.0, 0.0), (4.0, drop))] {
                let segment = Figure::Capsule(ends.0, ends.1, 0.0);
                if is_one_way {
                    course.platform(&segment)
                } else {
                    course.solid(&segment)
                };
            }
            course.step_and_snap(0.0, 0.2);
            for tick in 0..4 {
                let made = course.walk((0.1, 0.005));
                assert!(made.on_floor(), "{start:?} {drop} {tick} {is_one_way} {view:?} {made:?}");
            }
        }
    }
}

#[test]
fn one_way_joints_hold_far_from_the_origin() {
    let mut rng = fastrand::Rng::with_seed(5);
    for round in 0..600 {
        let offset = carom::Vec2::new(9e7 + rng.f64(), [9e7, -9e7, 0.0][round % 3] + rng.f64());
        let view = View { is_mirrored: rng.bool(), offset, unit: 1.0 };
        let figure = if round % 2 == 0 { diamond() } else { walkers()[rng.usize(..5)].clone() };
        let tilt = (rng.f64() - 0.5) * 10_f64.powf(-6.0 * rng.f64());
        let joint = (if rng.bool() { 20.0 } else { 20.0 + rng.f64() * 5.0 }, 20.0 * tilt);
        let rise = rng.f64() * [60.0, 0.1][rng.usize(..2)];
        let points = [(-joint.0, -joint.1), joint, (100.0, joint.1 - rise)];
        let mut course = Course::new(view, &figure, (0.0, -5.0));
        for ends in points.windows(2) {
            course.platform(&Figure::Capsule(ends[0], ends[1], 0.0));
        }
        course.step_and_snap(0.0, 4.0);
        course.run(0.0, 6);
        for _ in 0..12 {
            let made = course.tick(5.0);
            assert!(made.on_floor(), "{round} {} {points:?} {made:?}", course.name);
        }
    }
}
