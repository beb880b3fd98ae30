//! Steps: a ledge's height decides, and not its edge.

use carom::{Body, Vec2};

use crate::course::{BALL, BOX, CAPSULE, Course, Figure, View, courses, gem};

/// Ledges that begin near x = 30 on a floor at y = 100, each made of some solids.
fn ledges(height: f64) -> Vec<Vec<Figure>> {
    let (top, half) = (100.0 - height, height / 2.0);
    let edge = |front: &[(f64, f64)]| {
        vec![Figure::Polygon([front, &[(400.0, top), (400.0, 100.0)]].concat())]
    };
    let wedge = Figure::Polygon(vec![(30.0, 100.0), (30.0 + half, top), (30.0 + half, 100.0)]);
    vec![
        vec![Figure::Rect(30.0, top, 400.0, height)],
        vec![Figure::Capsule((30.0 + half, top + half), (400.0, top + half), half)],
        vec![Figure::Capsule((33.0, top + 0.5), (400.0, top + 0.5), 0.5)],
        edge(&[(30.0, 100.0), (30.0, top + half), (30.0 + half / 2.0, top)]),
        edge(&[(30.0, 100.0), (30.0 + half, top)]),
        edge(&[(30.0 + height, 100.0), (30.0, top)]),
        edge(&[(32.0, 100.0), (32.0, top + 0.5), (30.0, top + 0.5), (30.0, top)]),
        vec![wedge, Figure::Rect(30.0 + half, top, 400.0, height)],
        vec![Figure::Rect(30.0, top + half, 400.0, half), Figure::Rect(30.0, top, 400.0, half)],
    ]
}

#[test]
fn a_ledge_of_the_step_height_is_climbed_whatever_its_edge() {
    for (height, step, speed) in [(4.0, 8.0, 2.0), (4.0, 4.0, 0.7), (8.0, 8.0, 14.0)] {
        for ledge in ledges(height) {
            for mut course in courses((0.0, 100.0)) {
                course.floor();
                ledge.iter().for_each(|solid| _ = course.solid(solid));
                course.step_and_snap(step, 0.0);
                for _ in 0..(56.0_f64 / speed).round() as usize {
                    let made = course.tick(speed);
                    let is_easy = made.on_floor() && !made.on_wall();
                    assert!(is_easy, "{} {ledge:?} {speed} {made:?}", course.name);
                }
                course.assert_at((56.0, 100.0 - height), (&ledge, speed));
            }
        }
    }
}

#[test]
fn a_higher_ledge_is_a_wall_whatever_its_edge() {
    for ledge in ledges(6.0) {
        for mut course in courses((10.0, 100.0)) {
            course.floor();
            ledge.iter().for_each(|solid| _ = course.solid(solid));
            course.step_and_snap(5.8, 2.0);
            course.run(2.0, 15);
            course.assert_at((course.position().x, 100.0), &ledge);
            course.assert_at_rest(2.0, &ledge);
            assert!(course.tick(2.0).on_wall());
        }
    }
}

#[test]
fn a_pebble_is_walked_over() {
    let pebbles = [
        Figure::Circle(31.0, 100.0, 1.0),
        Figure::Circle(31.0, 97.0, 3.0),
        Figure::Capsule((31.0, 100.0), (31.0, 97.0), 0.0),
        Figure::Capsule((33.0, 100.0), (31.0, 96.0), 0.5),
        Figure::Polygon(vec![(30.0, 100.0), (31.0, 95.0), (32.0, 100.0)]),
    ];
    for (pebble, speed) in pebbles.iter().flat_map(|pebble| [(pebble, 2.0), (pebble, 0.8)]) {
        for mut course in courses((0.0, 100.0)) {
            course.floor();
            course.solid(pebble);
            course.step_and_snap(8.0, 0.0);
            course.run(speed, (100.0 / speed) as usize);
            // Sliding down its far side can only add to the distance.
            let Vec2 { x, .. } = course.position();
            assert!(x > 100.0 - 1e-4 && x < 106.0, "{x} {} {pebble:?}", course.name);
            course.assert_at((x, 100.0), pebble);
        }
    }
}

#[test]
fn a_kerb_and_a_small_pebble_cost_no_distance() {
    for solid in
        [Figure::Capsule((32.0, 98.0), (400.0, 98.0), 2.0), Figure::Circle(31.0, 100.0, 1.0)]
    {
        for (figure, view) in
            [BOX, CAPSULE, BALL].iter().flat_map(|f| View::all().map(move |v| (f, v)))
        {
            let mut course = Course::new(view, figure, (0.0, 100.0));
            course.floor();
            course.solid(&solid);
            course.step_and_snap(8.0, 0.0);
            course.run(2.0, 50);
            course.assert_at((100.0, course.position().y), &solid);
        }
    }
}

#[test]
fn a_one_way_plank_never_hinders_a_step() {
    for (left, top, step) in
        [(30.0, 94.0, 8.0), (30.0, 94.0, 4.0), (20.0, 90.0, 8.0), (28.0, 95.5, 4.0)]
    {
        for mut course in courses((0.0, 100.0)) {
            course.floor();
            course.solid(&Figure::Rect(30.0, 96.0, 400.0, 4.0));
            course.platform(&Figure::Rect(left, top, 400.0, 2.0));
            course.step_and_snap(step, 0.0);
            course.run(0.5, 200);
            let height = course.position().y;
            assert!([96.0, top].iter().any(|y| (y - height).abs() < 1e-4), "{}", course.name);
            course.assert_at((100.0, height), (left, top, step));
        }
    }
}

#[test]
fn a_step_does_not_pass_a_one_way_gate() {
    for mut course in courses((0.0, 100.0)) {
        course.floor();
        course.solid(&Figure::Rect(30.0, 96.0, 400.0, 4.0));
        let gate = Body::new(course.view.shape(&Figure::Rect(33.0, 0.0, 1.0, 96.0)));
        let gate = gate.position(course.view.offset).one_way(course.view.vector((-1, 0)));
        course.world.add_solid(gate, ()).unwrap();
        course.step_and_snap(8.0, 0.0);
        course.run(7.0, 20);
        assert!(course.position().x < 28.001, "{}", course.name);
    }
}

#[test]
fn a_body_that_stops_part_of_the_way_up_stays() {
    for ledge in ledges(4.0) {
        for mut course in courses((20.0, 100.0)) {
            course.floor();
            ledge.iter().for_each(|solid| _ = course.solid(solid));
            course.step_and_snap(4.0, 0.0);
            while course.position().y > 99.9 {
                course.tick(0.3);
            }
            course.assert_at_rest(0.0, &ledge);
        }
    }
}

#[test]
fn the_top_of_a_steep_hill_is_no_ledge_to_stand_on() {
    for mut course in courses((7.0, -10.0)) {
        course.floor();
        course.solid(&Figure::Polygon(vec![(-30.0, 100.0), (1.0, 0.0), (30.0, 100.0)]));
        course.step_and_snap(8.0, 0.0);
        course.teleport((6.5, -10.0));
        course.run(0.0, 80);
        course.assert_at((course.position().x, 100.0), ());
    }
}

#[test]
fn a_step_under_a_leaning_wall_is_not_hopped_at() {
    for view in View::all() {
        let mut course = Course::new(view, &gem(), (116.6, 128.0));
        course.solid(&Figure::Capsule((119.09, 148.38), (124.88, 93.62), 0.0));
        course.solid(&Figure::Rect(119.14, 128.07, 58.0, 2.55));
        course.step_and_snap(4.0, 4.0);
        let mut hops = 0;
        for _ in 0..100 {
            let before = course.position().y;
            course.tick(3.1);
            hops += usize::from(course.position().y < before - 1e-3);
        }
        assert!(hops <= 1, "{hops} {}", course.name);
    }
}
