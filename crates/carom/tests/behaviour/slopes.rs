//! Walking at `constant_speed`.

use carom::Mask;

use crate::course::{Course, Figure, View, courses, walkers};

#[test]
fn the_sideways_part_is_the_length_along_the_floor() {
    for (rise, snap) in [(100.0, 0.0), (100.0, 4.0), (37.0, 0.0), (0.0, 0.0)] {
        for mut course in courses((0.0, -20.0)) {
            course.solid(&Figure::Polygon(vec![
                (-100.0, rise),
                (100.0, -rise),
                (100.0, 200.0),
                (-100.0, 200.0),
            ]));
            course.step_and_snap(0.0, snap);
            course.walk = course.walk.constant_speed(true);
            course.walk((0, 40));
            for delta in [(3.0, 0.0), (3.0, 0.5), (-3.0, 0.0), (-3.0, 0.5), (-7.0, 30.0)] {
                let from = course.position();
                let made = course.walk(delta);
                let along = carom::Vec2::new(100.0, -rise).normalized().unwrap();
                course.assert_at(from + along * delta.0, (rise, delta));
                assert!(made.on_floor());
                let velocity = course.view.local_vector(made.adjust(course.view.vector(delta)));
                assert!((velocity - (delta.0, 0.0).into()).length() < 1e-9);
            }
        }
    }
}

#[test]
fn the_speed_is_kept_over_a_hill() {
    // The sides are 50 long, and the top 20.
    let hill = Figure::Polygon(vec![(20.0, 100.0), (60.0, 70.0), (80.0, 70.0), (120.0, 100.0)]);
    for speed in [3.0, 7.5] {
        for view in View::all() {
            let mut course = Course::new(view, &crate::course::diamond(), (0.3, 100.0));
            course.floor();
            course.solid(&hill);
            course.step_and_snap(0.0, 8.0);
            course.walk = course.walk.constant_speed(true);
            for _ in 0..(180.0 / speed) as usize {
                assert!(course.tick(speed).on_floor());
            }
            course.assert_at((160.3, 100.0), speed);
        }
    }
}

#[test]
fn the_speed_is_kept_on_a_smoothed_mask() {
    let is_ground = |x, y| f64::from(y) >= 150.0 - 0.75 * f64::from(x);
    let mask = Mask::from_fn(200, 160, is_ground).unwrap().with_smoothing(4).unwrap();
    for (figure, view) in walkers().into_iter().zip(View::in_pixels().cycle()) {
        for speed in [2.5, -2.5] {
            let mut course = Course::new(view, &figure, (100.0, 60.0));
            course.mask(&mask);
            course.step_and_snap(0.0, 3.0);
            course.walk = course.walk.constant_speed(true);
            course.walk((0, 40));
            course.run(speed, 20);
            assert!(
                (course.position().x - 100.0 - speed * 16.0).abs() < 1.0,
                "{}",
                course.position()
            );
        }
    }
}
