//! Flush neighbours behave as one shape, however they are made.

use carom::{Handle, Hit, Segment, Shape, Vec2, contact, overlaps, raycast};

use crate::stage::{Frame, Stage, circle, polygon, rect, stages, tiles};

/// The same floor, with its top at y = 32 and a seam at x = 16, made in three ways.
fn floors() -> impl Iterator<Item = Stage> {
    let ways = [
        vec![tiles(&["", "", "####", "####"])],
        vec![rect(0, 32, 16, 16), rect(16, 32, 48, 32), rect(0, 48, 16, 16)],
        vec![polygon(&[
            (0, 32),
            (16, 32),
            (64, 32),
            (64, 64),
            (20, 64),
            (16, 50),
            (12, 64),
            (0, 64),
        ])],
    ];
    ways.into_iter().flat_map(|shapes| {
        stages().map(move |mut stage| {
            shapes.iter().for_each(|shape| _ = stage.solid(shape.clone()));
            stage
        })
    })
}

fn swept(stage: &Stage, shape: &Shape, delta: (i32, i32)) -> Option<Hit<Handle>> {
    stage.world.sweep(&stage.frame.shape(shape), stage.frame.vector(delta)).first()
}

#[test]
fn a_hit_on_the_join_has_the_outer_normal() {
    for stage in floors() {
        for (shape, delta) in [
            (rect(4, 18, 8, 8), (8, 12)),
            (rect(20, 18, 8, 8), (-8, 12)),
            (rect(12, 26, 0, 0), (8, 12)),
            (rect(20, 26, 0, 0), (-8, 12)),
            (rect(16, 26, 0, 0), (0, 12)),
            (rect(16, 20, 0, 6), (0, 12)),
            (circle(12, 22, 4), (8, 12)),
            (circle(16.000_01, 22, 4), (0, 12)),
        ] {
            let hit = swept(&stage, &shape, delta)
                .unwrap_or_else(|| panic!("{shape:?} {:?}", stage.frame));
            stage.frame.assert_near(hit.fraction, 0.5);
            stage.frame.assert_vector(hit.normal, (0, -1));
            assert!(!hit.started_inside);
        }
    }
}

#[test]
fn a_move_along_the_outer_face_misses() {
    for stage in floors() {
        for shape in
            [rect(-20, 32, 0, 0), rect(-20, 24, 8, 8), circle(-20, 28, 4), rect(-20, 32, 9, 0)]
        {
            assert_eq!(swept(&stage, &shape, (100, 0)), None, "{shape:?} {:?}", stage.frame);
        }
        for delta in [(0, -9), (9, -9), (-9, -9), (9, 0)] {
            assert_eq!(swept(&stage, &rect(16, 32, 0, 0), delta), None, "{:?}", stage.frame);
        }
    }
}

#[test]
fn a_ray_from_a_seam_starts_inside() {
    for stage in floors() {
        for delta in [(0, -90), (0, 9), (9, 0), (-9, 3), (0, 0)] {
            let (from, delta) = (stage.frame.point((16, 40)), stage.frame.vector(delta));
            let ray = stage.world.raycast(from, delta);
            assert!(ray.first().is_some_and(|hit| hit.started_inside), "{delta} {:?}", stage.frame);
            assert!(ray.any() && !ray.all().is_empty());
        }
    }
}

#[test]
fn a_point_or_segment_on_a_seam_overlaps_the_whole() {
    for frame in Frame::all() {
        let map = frame.shape(&tiles(&["###", "###", "##."]));
        let overlap = |shape| overlaps(&frame.shape(&shape), &map);
        assert!(
            overlap(rect(16, 8, 0, 0))
                && overlap(rect(16, 16, 0, 0))
                && overlap(rect(16, -9, 0, 10))
        );
        assert!(
            !overlap(rect(16, 0, 0, 0))
                && !overlap(rect(32, 32, 0, 0))
                && !overlap(rect(16, -9, 0, 9))
        );
        assert!(!overlap(rect(-5, 0, 60, 0)));
        let found = contact(&frame.shape(&rect(16, 3, 0, 0)), &map).unwrap();
        frame.assert_vector(found.normal * found.depth, (0, -3));
        let found = contact(&frame.shape(&rect(15, -6, 2, 12)), &map).unwrap();
        frame.assert_vector(found.normal * found.depth, (0, -6));
    }
}

#[test]
fn no_ray_leaks_where_corners_meet() {
    for frame in Frame::all() {
        let map = frame.shape(&tiles(&[".#", "#."]));
        let hit = raycast(frame.point((0, 0)), frame.vector((32, 32)), &map).unwrap();
        assert!((hit.fraction - 0.5).abs() < 1e-6);
    }
    for mut stage in stages() {
        stage.solid(Segment::new((0, 0), (10, 10)).unwrap().into());
        stage.solid(Segment::new((10, 10), (0, 20)).unwrap().into());
        assert!(swept(&stage, &rect(0, 10, 0, 0), (30, 0)).is_some(), "{:?}", stage.frame);
    }
}

#[test]
fn a_point_body_stays_in_a_room_whose_walls_meet_at_corners() {
    for mut stage in stages() {
        stage.solid(tiles(&[".#.", "#.#", ".#."]));
        let body = stage.actor(rect(0, 0, 0, 0), (24, 24));
        for delta in
            [(20, 20), (20, 20), (0, 9), (9, 0), (3, 7), (-40, 1), (-1, 5), (-40, -40), (0, -5)]
        {
            stage.slide(body, delta);
            let offset = stage.position(body) - Vec2::new(24.0, 24.0);
            assert!(offset.x.abs().max(offset.y.abs()) < 8.000_01, "{offset} {:?}", stage.frame);
        }
    }
}

#[test]
fn a_wire_does_not_pass_between_the_parts_of_a_mover() {
    for frame in Frame::all() {
        let hit = carom::sweep(
            &frame.shape(&tiles(&["##"])),
            frame.vector((0, 20)),
            &frame.shape(&rect(16, 26, 0, 30)),
        );
        frame.assert_near(hit.unwrap().fraction, 0.5);
        frame.assert_vector(hit.unwrap().normal, (0, -1));
    }
}

#[test]
fn a_ray_at_the_join_of_slope_tiles_has_the_normal_of_the_slope() {
    for frame in Frame::all() {
        let map = frame.shape(&tiles(&["../", "./#", "###"]));
        for (from, delta) in
            [((32, -10), (0, 50)), ((0, 16), (50, 0)), ((10, 32), (10, 0)), ((22, 6), (20, 20))]
        {
            let hit = raycast(frame.point(from), frame.vector(delta), &map).unwrap();
            let slope = frame.vector((-1, -1)).normalized().unwrap();
            assert!((hit.normal - slope).length() < 1e-9, "{from:?} {hit:?} {frame:?}");
        }
    }
    for mut stage in stages() {
        stage.solid(tiles(&["..../#", "######"]));
        let dot = stage.actor(rect(0, 0, 0, 0), (60, 16));
        (0..10).for_each(|_| drop(stage.walk(dot, (1, 0.5))));
        stage.assert_within(dot, (70, 10), 1e-5);
    }
}

#[test]
fn the_cuts_inside_a_polygon_give_no_normals() {
    let mut outline = [(8, 20), (8, 12), (4, 12), (4, 16), (0, 16), (0, 20)];
    for listing in 0..12 {
        if listing == 6 {
            outline.reverse()
        } else {
            outline.rotate_left(1)
        }
        for frame in Frame::all() {
            let stairs = frame.shape(&polygon(&outline));
            let hit =
                carom::sweep(&frame.shape(&rect(-2, 12, 4, 4)), frame.vector((4, 0)), &stairs);
            frame.assert_vector(hit.unwrap().normal, (-1, 0));
            let hit = raycast(frame.point((0, 13)), frame.vector((8, 6)), &stairs).unwrap();
            let is_along = |face: Vec2| hit.normal.dot(frame.vector(face)) > 0.999;
            assert!(is_along(Vec2::UP) || is_along(Vec2::LEFT), "{hit:?} {frame:?}");
        }
    }
}

#[test]
fn a_line_in_a_seam_starts_inside_whichever_moves() {
    for mut stage in stages() {
        let (frame, blocks) = (stage.frame, tiles(&["#", "#"]));
        let hit = carom::sweep(
            &frame.shape(&rect(0, 16, 16, 0)),
            frame.vector((9, 0)),
            &frame.shape(&blocks),
        );
        assert!(hit.unwrap().started_inside);
        stage.solid(rect(3, 16, 0, 0));
        let body = stage.actor(blocks, (0, 0));
        assert!(stage.stop(body, (0, 0)).started_inside());
        stage.assert_within(body, (3, 0), 1e-6);
    }
}
