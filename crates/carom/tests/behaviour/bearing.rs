//! Of the surfaces met at one instant, the one with the widest contact is named and ridden.

use carom::{Slide, Vec2};

use crate::course::{BOX, CAPSULE, Course, Figure, View, gem};
use crate::stage::{polygon, rect, stages, tiles};

#[test]
fn the_floor_is_the_cell_under_most_of_the_feet() {
    for (x, column) in [(20.5, 1), (15.5, 0), (16.5, 1), (35.0, 2), (47.0, 2)] {
        for shape in [rect(-5, -20, 10, 20), polygon(&[(-4, 0), (4, 0), (0, -9)])] {
            for mut stage in stages() {
                let map = stage.solid(tiles(&["####"]));
                let body = stage.actor(shape.clone(), (x, -1.0));
                // The cell that a ray finds, since a mirrored map numbers its columns differently.
                let (above, down) =
                    (stage.frame.point((column * 16 + 8, -1)), stage.frame.vector((0, 5)));
                let cell =
                    carom::raycast(above, down, &stage.world.body(map).unwrap()).unwrap().cell;
                for delta in [(0.0, 3.0), (0.0, 0.5), (0.25, 0.5)] {
                    let made = stage.walk(body, delta);
                    assert_eq!((made.floor().unwrap().cell, made.hits()[0].cell), (cell, cell));
                }
            }
        }
    }
}

#[test]
fn an_actor_rides_the_solid_that_bears_most_of_it() {
    for figure in [BOX, gem(), CAPSULE] {
        for (x, view) in
            [-1.0, 1.0].into_iter().flat_map(|x| View::all().map(move |view| (x, view)))
        {
            let mut course = Course::new(view, &figure, (x, 100.0));
            let left = course.solid(&Figure::Rect(-32.0, 100.0, 32.0, 8.0));
            let right = course.platform(&Figure::Rect(0.0, 100.0, 32.0, 8.0));
            let bearer = if x < 0.0 { left } else { right };
            assert_eq!(course.tick(0.0).floor().unwrap().body, bearer, "{}", course.name);
            course.world.move_and_carry(bearer, view.vector((x * 7.0, 0.0))).unwrap();
            course.assert_at((x * 8.0, 100.0), ());
        }
    }
}

#[test]
fn walls_ceilings_and_hits_name_the_widest_contact() {
    for shape in [rect(-5, -5, 10, 10), carom::Capsule::new((0, -4), (0, 4), 5.0).unwrap().into()] {
        for mut stage in stages() {
            let walls = [rect(10, -30, 5, 30), rect(10, 0, 5, 30)].map(|wall| stage.solid(wall));
            let body = stage.actor(shape.clone(), (0, 0));
            for (y, wall) in [(-1, walls[0]), (1, walls[1])] {
                let delta = stage.frame.vector((9, 0));
                for kind in 0..4 {
                    stage.teleport(body, (0, y));
                    assert_eq!(stage.world.probe(body, delta).unwrap().unwrap().body, wall);
                    let made = match kind {
                        0 => stage.stop(body, (9, 0)),
                        1 => stage.world.move_and_slide(body, delta, Slide::new()).unwrap(),
                        2 => stage.world.move_and_bounce(body, delta, 1.0).unwrap(),
                        _ => stage.walk(body, (9, 0)),
                    };
                    assert_eq!(made.hits()[0].body, wall, "{kind} {:?}", stage.frame);
                    assert!(kind < 3 || made.wall().unwrap().body == wall);
                }
            }
        }
    }
    for mut stage in stages() {
        let roofs = [rect(-30, -20, 30, 5), rect(0, -20, 30, 5)].map(|roof| stage.solid(roof));
        for (x, roof) in [(-6, roofs[0]), (-4, roofs[1])] {
            let body = stage.boxed(x, 0, 10, 10);
            assert_eq!(stage.walk(body, (0, -30)).ceiling().unwrap().body, roof);
        }
    }
}

#[test]
fn the_cells_of_one_map_bear_together() {
    for mut stage in stages() {
        stage.solid(rect(32, 0, 32, 8));
        let map = stage.solid(tiles(&["##"]));
        // 10 on one cell, 16 on the next, and 20 on the other solid.
        let body = stage.boxed(6, -10, 46, 10);
        let made = stage.walk(body, (0, 1));
        assert_eq!(made.floor().unwrap().body, map);
        assert!(
            (stage.frame.local(made.floor().unwrap().point) - Vec2::new(24.0, 0.0)).length() < 1e-6
        );
    }
}

#[test]
fn a_flat_floor_bears_more_than_a_slope_or_a_pebble() {
    for other in [polygon(&[(10, 0), (30, -10), (30, 0)]), crate::stage::circle(8, 2, 2)] {
        for mut stage in stages() {
            stage.solid(other.clone());
            let floor = stage.solid(rect(-30, 0, 35, 8));
            let body = stage.boxed(0, -10, 10, 10);
            assert_eq!(stage.walk(body, (0, 1)).floor().unwrap().body, floor, "{:?}", stage.frame);
        }
    }
}

#[test]
fn an_exact_tie_goes_by_handle_and_cell() {
    for view in View::all() {
        let mut course = Course::new(view, &BOX, (0.0, 100.0));
        let first = course.solid(&Figure::Rect(0.0, 100.0, 32.0, 8.0));
        course.solid(&Figure::Rect(-32.0, 100.0, 32.0, 8.0));
        assert_eq!(course.tick(0.0).floor().unwrap().body, first, "{}", course.name);
    }
    let mut stage = stages().next().unwrap();
    stage.solid(tiles(&["####"]));
    let body = stage.boxed(27, -10, 10, 10);
    assert_eq!(stage.walk(body, (0, 1)).floor().unwrap().cell, Some((1, 0)));
}
