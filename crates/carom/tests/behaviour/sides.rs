//! A body stays on its own side of a wall: when it leaves an overlap, and when it has no area.

use carom::{Body, EPSILON, Polygon, Segment, Shape, Slide, Snapshot, TileMap, Vec2, Walk, World};
use fastrand::Rng;

use crate::course::{BOX, CAPSULE, Course, Figure, View};
use crate::random::between;
use crate::stage::{circle, rect, stages};

#[test]
fn a_body_turned_in_a_narrow_lane_is_stuck_in_it() {
    let car = Figure::Rect(-18.0, -4.0, 36.0, 8.0);
    for (view, thickness) in View::all().flat_map(|view| [(view, 2.0), (view, 0.0)]) {
        let mut course = Course::new(view, &car, (0.0, 0.0));
        course.solid(&Figure::Rect(-200.0, -8.0 - thickness, 400.0, thickness));
        course.solid(&Figure::Rect(-200.0, 8.0, 400.0, thickness));
        course.world.set_angle(course.hero, 0.3).unwrap();
        assert!(course.world.move_and_slide(course.hero, (0, 0), Slide::new()).unwrap().stuck());
        course.assert_at((0, 0), thickness);
    }
}

#[test]
fn the_centre_does_not_pass_a_wall_along_a_seam_or_after_leaving_another() {
    let rows = ["########", "........", "########"];
    for mut stage in stages() {
        stage.solid(TileMap::from_rows(rows, (16, 2)).unwrap().into());
        let body = stage.actor(rect(-8, -8, 16, 16), (64, 3));
        assert!(stage.stop(body, (0, 0)).stuck(), "{:?}", stage.frame);
        // From inside the upper wall, up is the only way that enters nothing.
        stage.teleport(body, (64.0, 1.9));
        assert!(!stage.stop(body, (0, 0)).stuck(), "{:?}", stage.frame);
        stage.assert_within(body, (64, -8), 1e-6);
    }
}

/// A walker that has stood up under a thin roof, so that its centre is above the roof.
fn stood_up(view: View, tall: &Figure, has_floor: bool) -> Course {
    let mut course = Course::new(view, &Figure::Rect(-5.0, -6.0, 10.0, 6.0), (0.0, 100.0));
    course.solid(&Figure::Rect(-200.0, 92.0, 400.0, 1.0));
    if has_floor {
        course.floor();
    }
    course.world.set_shape(course.hero, view.shape(tall)).unwrap();
    course
}

#[test]
fn a_body_that_grows_through_a_wall_comes_out_where_it_was() {
    for (view, tall) in View::all().flat_map(|view| [(view, BOX), (view, CAPSULE)]) {
        let mut course = stood_up(view, &tall, false);
        assert!(course.walk((0, 0)).started_inside());
        course.assert_at((0, 113), ());

        let mut course = stood_up(view, &tall, true);
        for _ in 0..3 {
            assert!(course.walk((1, 1)).stuck(), "{}", course.name);
            course.world.set_angle(course.hero, 0.01).unwrap();
        }
        course.assert_at((0, 100), ());

        // After a teleport it was never below the roof.
        let mut course = stood_up(view, &tall, false);
        course.teleport((0, 100));
        course.walk((0, 0));
        course.assert_at((0, 92), ());
    }
}

#[test]
fn a_blade_turned_through_a_wall_comes_out_where_it_was() {
    for view in View::all() {
        let mut course = Course::new(view, &Figure::Rect(-1.0, -30.0, 2.0, 30.0), (0.0, 0.0));
        course.solid(&Figure::Rect(4.0, -100.0, 1.0, 200.0));
        let angle = if view.is_mirrored { -0.5 } else { 0.5 } * std::f64::consts::PI;
        course.world.set_angle(course.hero, angle).unwrap();
        course.walk((0, 0));
        course.assert_at((-26, 0), ());
    }
}

#[test]
fn the_side_where_a_body_was_is_saved() {
    let mut course = stood_up(View::PLAIN, &BOX, false);
    let (saved, checksum) = (course.world.snapshot(), course.world.checksum());
    course.teleport((0, 100));
    assert_ne!(course.world.checksum(), checksum);
    for snapshot in [Snapshot::from_bytes(&saved.to_bytes()).unwrap(), saved] {
        course.world.restore(&snapshot);
        assert_eq!(course.world.checksum(), checksum);
        course.walk((0, 0));
        course.assert_at((0, 113), ());
    }
}

fn add_room(world: &mut World, corners: &[Vec2], origin: Vec2) {
    for (index, &corner) in corners.iter().enumerate() {
        let wall = Segment::new(corner, corners[(index + 1) % corners.len()]).unwrap();
        world.add_solid(Body::new(wall).position(origin), ()).unwrap();
    }
}

#[test]
fn a_point_aimed_at_a_corner_of_segments_stays_inside() {
    for view in View::all() {
        let mut course = Course::new(view, &Figure::Circle(0.0, 0.0, 0.0), (30.0, 10.0));
        let corners = [(0, -40), (200, 0), (0, 40)].map(|corner| view.vector(corner));
        add_room(&mut course.world, &corners, view.offset);
        course.world.move_and_bounce(course.hero, view.vector((212.5, -12.5)), 1.0).unwrap();
        let Vec2 { x, y } = course.position();
        assert!(x > 0.0 && y.abs() < (200.0 - x) / 5.0, "{x} {y} {view:?}");
    }
}

#[test]
fn a_point_never_leaves_a_room_of_segments() {
    assert_stays_in_rooms(|_| Vec2::ZERO);
}

#[test]
fn a_segment_that_lies_along_a_wall_stays_in_the_room() {
    assert_stays_in_rooms(|wall| wall / 256.0);
}

/// Aims a body at the corners of random rooms. It reaches `half(wall)` to either side of its position.
fn assert_stays_in_rooms(half: fn(Vec2) -> Vec2) {
    let mut rng = Rng::with_seed(7);
    for round in 0..crate::length::setting("CAROM_SOAK_MOVES", 100_000) / 2000 {
        let count = rng.usize(3..8);
        let corner = |index: usize| {
            let angle = std::f64::consts::TAU * (index as f64 + rng.f64() * 0.3) / count as f64;
            let corner = Vec2::new(between(&mut rng, 20.0, 200.0), 0.0).rotated(angle);
            Vec2::new(corner.x.round(), corner.y.round())
        };
        let square = [(-20, -20), (20, -20), (20, 20), (-20, 20)].map(Vec2::from).to_vec();
        let corners: Vec<Vec2> =
            if round % 5 == 0 { square } else { (0..count).map(corner).collect() };
        let origin =
            [Vec2::ZERO, Vec2::new(1000.1, 7.3), Vec2::new(5e7 + 0.1, -3e7)][rng.usize(..3)];
        let (mut world, room) = (World::new(), Polygon::new(corners.iter().copied()).unwrap());
        add_room(&mut world, &corners, origin);
        let half = half(corners[1] - corners[0]);
        let shape = match half {
            Vec2::ZERO => circle(0, 0, 0),
            _ => Segment::new(-half, half).unwrap().into(),
        };
        let body = world.add(Body::new(shape).position(origin), ()).unwrap();
        let (mut at, mut delta) = (Vec2::ZERO, Vec2::DOWN);
        for _ in 0..100 {
            delta = match rng.u8(..3) {
                0 => (corners[rng.usize(..corners.len())] - at) * [1.0, 1.25, 3.0][rng.usize(..3)],
                1 => Vec2::new(between(&mut rng, 0.0, 90.0), 0.0)
                    .rotated(between(&mut rng, 0.0, 6.3)),
                _ => delta,
            };
            let made = match rng.u8(..4) {
                0 => world.move_and_stop(body, delta),
                1 => world.move_and_slide(body, delta, Slide::new()),
                2 => world.move_and_walk(body, delta, Walk::new().snap_distance(2.0)),
                _ => world.move_and_bounce(body, delta, [1.0, 0.5, 0.0][rng.usize(..3)]),
            };
            let from = std::mem::replace(&mut at, made.as_ref().unwrap().position() - origin);
            let outside = carom::distance(&circle(at.x, at.y, 0), &room);
            assert!(outside <= EPSILON, "{round}: {corners:?} {origin} {from} {delta} {made:?}");
        }
    }
}

#[test]
fn a_point_passes_a_free_end_but_does_not_stop_on_a_joint() {
    for mut stage in stages() {
        stage.solid(Segment::new((10, 0), (10, 20)).unwrap().into());
        let point = stage.actor(circle(0, 0, 0), (0, 0));
        assert!(stage.stop(point, (20, 0)).hits().is_empty(), "{:?}", stage.frame);
        stage.solid(Segment::new((10, 0), (40, 0)).unwrap().into());
        stage.teleport(point, (0, -10));
        stage.stop(point, (10, 10));
        stage.slide(point, (5, 0));
        stage.slide(point, (0, 5));
        stage.assert_within(point, (15, 0), 1e-5);
    }
}

#[test]
fn a_point_or_segment_rests_against_a_segment_and_slides_along_it() {
    let level: Shape = Segment::new((-3, 0), (3, 0)).unwrap().into();
    for (shape, is_one_way) in [(circle(0, 0, 0), false), (level, false), (rect(0, 0, 0, 0), true)]
    {
        for mut stage in stages() {
            for left in [-50, 50] {
                let wall = Segment::new((left, 10), (left + 100, 10)).unwrap().into();
                if is_one_way {
                    stage.platform(wall)
                } else {
                    stage.solid(wall)
                };
            }
            let body = stage.actor(shape.clone(), (0, 0));
            assert_eq!(stage.stop(body, (0, 10)).hits().len(), 1);
            for _ in 0..50 {
                stage.slide(body, (1, 5));
                assert!(stage.walk(body, (1, 5)).on_floor(), "{shape:?} {:?}", stage.frame);
            }
            stage.assert_within(body, (100, 10), EPSILON);
            assert!(stage.slide(body, (0, -1)).hits().is_empty());
        }
    }
}

#[test]
fn a_segment_does_not_leave_a_room_of_segments_end_first() {
    let square = [(-20, -20), (20, -20), (20, 20), (-20, 20)];
    let diamond = [(0, -20), (40, 0), (0, 20), (-40, 0)];
    let hexagon = [(-40, 0), (-20, -20), (20, -20), (40, 0), (20, 20), (-20, 20)];
    let slanted = [(-60, -20), (0, -20), (60, 20), (-20, 20)];
    for corners in [&square[..], &diamond, &hexagon, &slanted] {
        let room = Polygon::new(corners.iter().copied()).unwrap();
        for (x, y) in [(40, 45), (45, 40), (100, 30), (-40, 45), (-100, -30), (100, 0), (7, 9)] {
            for walks in [false, true] {
                let mut world = World::new();
                for at in 0..corners.len() {
                    let wall =
                        Segment::new(corners[at], corners[(at + 1) % corners.len()]).unwrap();
                    world.add_solid(Body::new(wall), ()).unwrap();
                }
                let body =
                    world.add_actor(Body::new(Segment::new((-2, 0), (2, 0)).unwrap()), ()).unwrap();
                for delta in [[(x, y); 10], [(x, 0); 10], [(-x, y); 10]].concat() {
                    if walks {
                        world.move_and_walk(body, delta, Walk::new()).unwrap();
                    } else {
                        world.move_and_slide(body, delta, Slide::new()).unwrap();
                    }
                    let at = world.body(body).unwrap().position();
                    let middle = circle(at.x, at.y, 0.01);
                    assert!(
                        carom::overlaps(&room, &middle),
                        "{corners:?} {delta:?} {walks} {at:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_body_with_no_area_does_not_pass_under_what_stands_on_a_thin_floor() {
    let line = |a: (i32, i32), b: (i32, i32)| Shape::from(Segment::new(a, b).unwrap());
    for (shape, end) in [(circle(0, 0, 0), 20), (line((-2, 0), (2, 0)), 18)] {
        for floor_end in [200, 20] {
            for mut stage in stages() {
                stage.solid(line((-20, 20), (floor_end, 20)));
                stage.solid(rect(20, -20, 5, 40));
                // What is under the floor is not in the way.
                stage.solid(rect(-10, 20, 5, 40));
                let body = stage.actor(shape.clone(), (0, 0));
                for delta in [(40, 45), (40, 45), (40, 0)] {
                    stage.slide(body, delta);
                    stage.assert_within(body, (end, 20), 1e-5);
                }
                stage.slide(body, (-33, 5));
                stage.assert_within(body, (end - 33, 20), 1e-5);
            }
        }
    }
}
