use carom::{
    EPSILON, Polygon, Segment, Vec2, contact, distance, overlaps, raycast, rebound, sweep,
    sweep_both,
};

use crate::random;
use crate::stage::{Frame, circle, polygon, rect, tiles};

#[test]
fn touching_is_not_overlapping() {
    for frame in Frame::all() {
        let overlap = |a, b| overlaps(&frame.shape(&a), &frame.shape(&b));
        assert!(overlap(rect(100, 100, 50, 50), rect(120, 120, 50, 50)));
        assert!(frame.shape(&rect(100, 100, 50, 50)).contains(frame.point((125, 125))));
        assert!(!overlap(rect(0, 0, 10, 10), rect(10, 0, 10, 10)));
        assert!(!overlap(rect(0, 0, 10, 10), rect(0, 1000, 10, 10)));
        assert!(!overlap(rect(0, 1000, 10, 10), rect(0, 0, 10, 10)));
        assert!(overlap(circle(300, 200, 18), circle(310, 205, 14)));
        assert!(!overlap(circle(0, 0, 5), circle(10, 0, 5)));
        for shape in [rect(0, 0, 10, 10), circle(5, 5, 5), polygon(&[(0, 0), (10, 5), (0, 10)])] {
            assert!(!overlap(shape.clone(), rect(10.0 - EPSILON * 0.9, -20, 10, 50)));
            assert!(overlap(shape, rect(10.0 - EPSILON * 1.1, -20, 10, 50)));
        }
    }
}

#[test]
fn a_contact_is_the_shortest_push() {
    for frame in Frame::all() {
        let found = |a, b| contact(&frame.shape(&a), &frame.shape(&b)).unwrap();
        let push = |a, b| Some(found(a, b)).map(|found| found.normal * found.depth).unwrap();
        frame.assert_vector(push(rect(0, 0, 10, 10), rect(9.75, 0, 10, 10)), (-0.25, 0));
        frame.assert_vector(push(rect(4, 10, 6, 6), rect(0, 0, 40, 40)), (-10, 0));
        frame.assert_vector(push(circle(20, 17, 5), rect(0, 20, 40, 10)), (0, -2));
        frame.assert_vector(push(rect(0, 20, 40, 10), circle(20, 17, 5)), (0, 2));
        frame.assert_vector(push(circle(215, 197, 5), rect(200, 200, 30, 0)), (0, -2));
        assert!(!overlaps(&frame.shape(&circle(0, 0, 5)), &frame.shape(&rect(200, 200, 30, 0))));
        for (found, depth) in [
            (found(circle(20, 20, 4), rect(0, 0, 20, 20)), 4.0),
            (found(circle(3, 3, 7), circle(3, 3, 7)), 14.0),
        ] {
            frame.assert_near(found.depth, depth);
            frame.assert_near(found.normal.length(), 1.0);
        }
    }
}

#[test]
fn winding_does_not_matter() {
    for frame in Frame::all() {
        for points in [[(0, 0), (20, 0), (0, 20)], [(0, 20), (20, 0), (0, 0)]] {
            let triangle = frame.shape(&polygon(&points));
            frame.assert_near(
                distance(&frame.shape(&circle(20, 20, 5)), &triangle),
                200_f64.sqrt() - 5.0,
            );
            let found = contact(&frame.shape(&circle(12, 12, 5)), &triangle).unwrap();
            frame.assert_near(found.depth, 5.0 - 8_f64.sqrt());
        }
    }
}

#[test]
fn a_sweep_hits_only_a_face_that_it_presses_on() {
    for frame in Frame::all() {
        let floor = frame.shape(&rect(-50, 100, 200, 10));
        for shape in
            [rect(0, 90, 10, 10), circle(0, 95, 5), polygon(&[(0, 100), (5, 90), (-5, 90)])]
        {
            let swept = |shape: &carom::Shape, delta| {
                sweep(&frame.shape(shape), frame.vector(delta), &floor)
            };
            assert_eq!(swept(&shape, (30, 0)), None, "{frame:?}");
            assert_eq!(swept(&shape, (0, -5)), None);
            assert_eq!(swept(&shape, (0, 0)), None);
            let hit = swept(&shape, (0, 5)).unwrap();
            frame.assert_near(hit.fraction, 0.0);
            frame.assert_vector(hit.normal, (0, -1));
            assert!(!hit.started_inside);

            let above = shape.translated((0, -7)).unwrap();
            frame.assert_near(swept(&above, (3, 7)).unwrap().fraction, 1.0);
            assert_eq!(swept(&above, (3, 6)), None);

            let inside = swept(&shape.translated((0, 2)).unwrap(), (0, -50)).unwrap();
            assert!(inside.started_inside && inside.fraction == 0.0);
            frame.assert_vector(inside.normal, (0, -1));
        }
    }
}

#[test]
fn two_moving_shapes_meet_between() {
    for frame in Frame::all() {
        let (a, b) = (frame.shape(&rect(0, 0, 10, 10)), frame.shape(&rect(90, 0, 10, 10)));
        let hit = sweep_both(&a, frame.vector((100, 0)), &b, frame.vector((-100, 0))).unwrap();
        frame.assert_near(hit.fraction, 0.4);
        frame.assert_near((frame.local(hit.point) - Vec2::new(50.0, 5.0)).length(), 0.0);
    }
}

#[test]
fn nothing_passes_through_a_segment() {
    for frame in Frame::all() {
        let wire = frame.shape(&Segment::new((50, -10), (50, 10)).unwrap().into());
        let ray = |from, delta| raycast(frame.point(from), frame.vector(delta), &wire);
        frame.assert_near(ray((0, 0), (1_000_000, 0)).unwrap().fraction, 5e-5);
        assert_eq!(ray((50, -30), (0, 100)), None);
        let crossing = frame.shape(&Segment::new((45, 0), (60, 0)).unwrap().into());
        frame.assert_vector(
            contact(&crossing, &wire).map(|found| found.normal * found.depth).unwrap(),
            (5, 0),
        );
    }
}

#[test]
fn a_contact_parts_shapes_of_many_pieces_by_the_shortest_way() {
    let mut rng = fastrand::Rng::with_seed(1);
    let map = tiles(&["#..-/#", "##./##", "###\\.#", "######"]);
    let mut count = 0;
    for round in 0..600 {
        let a = random::any_shape(&mut rng, 24.0);
        let a = a.translated(random::vector(&mut rng, 30.0) + Vec2::new(48.0, 32.0)).unwrap();
        let star = || random::full_shape(&mut rng.clone(), 90.0).translated((48, 32)).unwrap();
        let b = if round % 2 == 0 { map.clone() } else { star() };
        let Some(found) = contact(&a, &b) else {
            assert!(!overlaps(&a, &b));
            continue;
        };
        count += 1;
        let is_free = |push: Vec2| !overlaps(&a.at(push, 0.0).unwrap(), &b);
        assert!(is_free(found.normal * found.depth), "round {round}: {a:?}");
        assert!((contact(&b, &a).unwrap().depth - found.depth).abs() < 1e-6, "round {round}");
        for step in 0..64 {
            let shorter =
                Vec2::new(found.depth * 0.98 - 1e-4, 0.0).rotated(f64::from(step) * 0.098);
            assert!(!is_free(shorter), "round {round}: {shorter} also parts {a:?}, {found:?}");
        }
    }
    assert!(count > 300);
}

#[test]
fn a_shape_deep_in_a_large_map_finds_the_nearest_side() {
    let row = "#".repeat(200);
    let map = tiles(&vec![row.as_str(); 200]);
    let found = contact(&circle(1000, 1600, 4), &map).unwrap();
    assert_eq!(found.normal, Vec2::LEFT);
    assert!((found.depth - 1004.0).abs() < 1e-6);
    let found = contact(&rect(1600, 2400, 0, 0), &map).unwrap();
    assert_eq!(found.normal, Vec2::DOWN);
    assert!((found.depth - 800.0).abs() < 1e-5);
}

#[test]
fn a_polygon_of_many_points_acts_like_its_circle() {
    let corner =
        |index| Vec2::new(1000.0, 0.0).rotated(f64::from(index) * std::f64::consts::TAU / 1e4);
    let disc = Polygon::new((0..10_000).map(corner)).unwrap();
    assert!((distance(&disc, &circle(900, 1200, 100)) - 400.0).abs() < 1e-3);
    assert!(
        (contact(&disc, &disc.translated((1500, 0)).unwrap()).unwrap().depth - 500.0).abs() < 1e-3
    );
    assert!((raycast((0, -2000), (0, 2000), &disc).unwrap().fraction - 0.5).abs() < 1e-6);
}

#[test]
fn a_rebound_keeps_momentum() {
    let (a, b) = rebound((3, 1), (-1, 5), (-2, 0), (1.0, 3.0), 1.0).unwrap();
    assert_eq!((a, b), (Vec2::new(-3.0, 1.0), Vec2::new(1.0, 5.0)));
    let (a, b) = rebound((4, 0), (0, 0), (-1, 0), (1.0, f64::INFINITY), 0.5).unwrap();
    assert_eq!((a, b), (Vec2::new(-2.0, 0.0), Vec2::ZERO));
    assert_eq!(rebound((-4, 0), (0, 0), (-1, 0), (1.0, 1.0), 1.0).unwrap().0, Vec2::new(-4.0, 0.0));
}

#[test]
fn a_circle_that_comes_almost_along_a_face_is_stopped_at_its_corner() {
    let wall = rect(-16, 0, 16, 16);
    for (before, slant) in [(1e-3, 3.4e-5), (2e-3, 2e-5), (0.01, 5e-6), (0.05, 1e-6)] {
        let hit = sweep(&circle(8, -before, 8), (-8.0 * slant, 8.0), &wall);
        let travel = hit.unwrap_or_else(|| panic!("from {before} before it")).fraction * 8.0;
        assert!((travel - before).abs() < 1e-3, "from {before} before it, went {travel}");
    }
}

#[test]
fn two_circles_meet_in_the_middle_of_what_both_cover() {
    for frame in Frame::all() {
        let large = frame.shape(&circle(0, 0, 10));
        for (small, middle) in [(circle(11, 0, 3), 9.0), (circle(4, 0, 1.5), 4.0)] {
            let small = frame.shape(&small);
            for found in [contact(&small, &large), contact(&large, &small)] {
                let point = frame.local(found.unwrap().point);
                frame.assert_near((point - Vec2::new(middle, 0.0)).length(), 0.0);
            }
        }
    }
}
