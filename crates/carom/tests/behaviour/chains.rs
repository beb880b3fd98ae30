//! Solids that carry stacks and push rows.

use carom::{Body, Capsule, Handle, SOLIDS, Shape, Snapshot, Vec2, Walk, World};

use crate::stage::{Stage, circle, polygon, rect, stages};

impl Stage {
    /// An actor on the layer `"crate"`, which blocks it.
    pub fn cargo(&mut self, shape: Shape, position: impl Into<Vec2>) -> Handle {
        let crates = self.world.layer("crate").unwrap();
        let body = self.frame.body(&shape, position).layer(crates).blocked_by(SOLIDS | crates);
        self.world.add_actor(body, ()).unwrap()
    }

    pub fn square(&mut self, x: i32, y: i32) -> Handle {
        self.cargo(rect(0, 0, 10, 10), (x, y))
    }

    pub fn settle(&mut self, bodies: &[Handle]) {
        bodies.iter().for_each(|&body| assert!(self.walk(body, (0, 1)).on_floor()));
    }
}

/// Shapes 10 high that stand on their (0, 0).
fn standing_shapes() -> [Shape; 4] {
    let capsule = Capsule::new((0, -3), (0, -7), 3.0).unwrap().into();
    [rect(-4, -10, 8, 10), circle(0, -5, 5), capsule, polygon(&[(0, 0), (-4, -10), (4, -10)])]
}

#[test]
fn a_stack_goes_with_its_lift_in_any_direction_and_order_of_handles() {
    for (shape, top_first) in standing_shapes().into_iter().zip([true, false, true, false]) {
        for mut stage in stages() {
            let lift = stage.solid(rect(0, 100, 64, 8));
            let top = top_first.then(|| stage.cargo(shape.clone(), (15, 80)));
            let (middle, low) = (stage.square(12, 80), stage.square(10, 90));
            let top = top.unwrap_or_else(|| stage.cargo(shape.clone(), (15, 80)));
            stage.settle(&[low, middle, top]);
            assert_eq!(stage.world.body(top).unwrap().riding(), Some(middle));
            let mut total = Vec2::ZERO;
            for delta in [(0, -3), (20, 0), (0, 50), (-300, -200), (7, 9)] {
                assert!(stage.carry(lift, delta).crushed.is_empty());
                total += Vec2::from(delta);
                for (body, start) in [(low, (10, 90)), (middle, (12, 80)), (top, (15, 80))] {
                    stage.assert_within(body, Vec2::from(start) + total, 1e-6);
                }
            }
        }
    }
}

#[test]
fn a_plank_across_two_stacks_and_their_neighbours_move_once() {
    for mut stage in stages() {
        let lift = stage.solid(rect(0, 100, 64, 8));
        let tall = stage.cargo(rect(0, 0, 10, 60), (0, 40));
        let (left, right) = (stage.square(10, 90), stage.square(30, 90));
        let plank = stage.cargo(rect(0, 0, 28, 4), (10, 86));
        stage.settle(&[tall, left, right, plank]);
        assert!(stage.carry(lift, (1, -5)).crushed.is_empty());
        for (body, end) in [(tall, (1, 35)), (left, (11, 85)), (right, (31, 85)), (plank, (11, 81))]
        {
            stage.assert_at(body, end);
        }
    }
}

#[test]
fn a_piston_pushes_a_row_and_crushes_only_the_first_against_a_wall() {
    for mut stage in stages() {
        let piston = stage.solid(rect(-10, 0, 10, 10));
        let row = [0, 10, 20].map(|x| stage.square(x, 0));
        let carry = stage.carry(piston, (4, 0));
        assert!(carry.crushed.is_empty());
        assert!(carry.pushed.iter().map(|push| push.actor).eq(row));

        stage.solid(rect(35, -20, 2, 50));
        let crushed = stage.carry(piston, (4, 0)).crushed;
        row.iter().zip([5, 15, 25]).for_each(|(&body, x)| stage.assert_at(body, (x, 0)));
        assert_eq!((crushed.len(), crushed[0].actor, crushed[0].against), (1, row[0], row[1]));
        stage.frame.assert_near(crushed[0].depth, 3.0);
    }
}

#[test]
fn a_row_of_balls_with_gaps_closes_up_at_any_speed() {
    for mut stage in stages().filter(|stage| stage.frame.keeps_axes()) {
        let piston = stage.solid(rect(-10, -10, 10, 20));
        let row = [40, 6, 20].map(|x| stage.cargo(circle(0, 0, 5), (x, 0)));
        assert!(stage.carry(piston, (1000, 0)).crushed.is_empty());
        row.iter()
            .zip([1025, 1005, 1015])
            .for_each(|(&it, x)| stage.assert_within(it, (x, 0), 1e-6));
    }
}

#[test]
fn a_pushed_crate_takes_its_rider_and_a_row_goes_up_a_slope() {
    for mut stage in stages() {
        stage.solid(polygon(&[(-50, 10), (30, 10), (130, -40), (130, 20), (-50, 20)]));
        let piston = stage.solid(rect(-10, 1, 10, 8));
        let (first, second, rider) =
            (stage.square(0, 0), stage.square(10, 0), stage.square(-1, -10));
        stage.settle(&[first, second, rider]);
        assert!(stage.carry(piston, (16, 0)).crushed.is_empty());
        for (body, end) in [(first, (16, 0)), (second, (26, -3)), (rider, (15, -10))] {
            stage.assert_within(body, end, 1e-6);
        }
    }
}

#[test]
fn a_stack_under_a_ceiling_crushes_at_the_lift_and_a_low_beam_only_scrapes() {
    for mut stage in stages() {
        let lift = stage.solid(rect(0, 100, 64, 8));
        let (low, top) = (stage.square(10, 90), stage.square(10, 80));
        stage.settle(&[low, top]);
        stage.solid(rect(22, 70, 10, 15));
        assert!(stage.carry(lift, (5, 0)).crushed.is_empty());
        stage.assert_at(low, (15, 90));
        stage.assert_at(top, (12, 80));

        stage.solid(rect(0, 70, 22, 8));
        let crushed = stage.carry(lift, (0, -5)).crushed;
        stage.assert_at(low, (15, 88));
        stage.assert_at(top, (12, 78));
        assert_eq!((crushed.len(), crushed[0].actor, crushed[0].against), (1, low, top));
    }
}

#[test]
fn a_crate_that_its_rider_does_not_block_stays_on_the_lift_and_crushes_it() {
    for mut stage in stages() {
        let (lift, ceiling) = (stage.solid(rect(0, 100, 64, 8)), stage.solid(rect(0, 60, 64, 14)));
        let (cargo, hero) = (stage.square(10, 90), stage.square(10, 80));
        stage.world.set_layer(hero, "hero").unwrap();
        stage.settle(&[cargo, hero]);
        assert!(stage.carry(lift, (0, -4)).crushed.is_empty());
        let crushed = stage.carry(lift, (0, -4)).crushed;
        stage.assert_at(cargo, (10, 82));
        stage.assert_at(hero, (10, 74));
        assert_eq!((crushed.len(), crushed[0].actor, crushed[0].against), (1, hero, ceiling));
    }
}

#[test]
fn the_top_of_a_sinking_stack_is_set_down_on_a_ledge() {
    for mut stage in stages() {
        let (lift, ledge) = (stage.solid(rect(0, 100, 20, 8)), stage.solid(rect(21, 93, 20, 50)));
        let (low, top) = (stage.square(10, 90), stage.square(14, 80));
        stage.settle(&[low, top]);
        stage.carry(lift, (0, 8));
        stage.assert_at(low, (10, 98));
        stage.assert_at(top, (14, 83));
        assert_eq!(stage.world.body(top).unwrap().riding(), Some(ledge));
    }
}

#[test]
fn solids_that_move_as_one_have_no_seam() {
    for shape in standing_shapes() {
        for mut stage in stages() {
            let blocks = [stage.solid(rect(-32, 100, 32, 8)), stage.solid(rect(0, 100, 32, 8))];
            let walker = stage.actor(shape.clone(), (3, 100));
            stage.settle(&[walker]);
            let listed = [blocks[0], blocks[1], blocks[0]];
            stage.world.move_and_carry_many(&listed, stage.frame.vector((2, -1))).unwrap();
            stage.assert_within(walker, (5, 99), 1e-6);
            stage.assert_at(blocks[0], (2, -1));
        }
    }
}

#[test]
fn a_cage_that_its_load_fills_crushes_nothing() {
    for mut stage in stages() {
        let bars = [(-2, 0, 2, 10), (20, 0, 2, 10), (-2, -2, 24, 2), (-2, 10, 24, 2)];
        let cage = bars.map(|(x, y, width, height)| stage.solid(rect(x, y, width, height)));
        let load = [stage.square(0, 0), stage.square(10, 0)];
        stage.world.attach(cage[1], cage[0]).unwrap();
        for delta in [(40, 0), (-7, 30), (0, -9)] {
            let carry = stage.world.move_and_carry_many(&cage, stage.frame.vector(delta)).unwrap();
            assert!(carry.crushed.is_empty(), "{:?}", stage.frame);
        }
        stage.assert_at(cage[1], (33, 21));
        stage.assert_at(load[0], (33, 21));
        stage.assert_at(load[1], (43, 21));
    }
}

#[test]
fn a_rider_is_lifted_by_its_own_slope_limit() {
    // The wedge's face is at 60 degrees: a floor to the first walker, and a wall to the second.
    for (degrees, is_floor) in [(70.0, true), (45.0, false)] {
        let mut world = World::new();
        world.add_solid(rect(0, 100, 10, 8), ()).unwrap();
        let face = carom::Polygon::new([(0.0, 134.641), (40.0, 65.359), (40.0, 134.641)]).unwrap();
        let wedge = world.add_solid(Body::new(face).position((-10, 0)), ()).unwrap();
        let hero = world.add_actor(Body::new(rect(0, 0, 9, 10)).position((0, 90)), ()).unwrap();
        world.move_and_walk(hero, (0, 1), Walk::new().max_slope_degrees(degrees)).unwrap();

        let saved = Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap();
        world.restore(&saved);
        world.move_and_carry(wedge, (0, -10)).unwrap();
        let hero = world.body(hero).unwrap();
        assert_eq!((hero.riding() == Some(wedge), hero.position().x == 0.0), (is_floor, is_floor));
    }
}

#[test]
fn a_move_says_how_far_the_body_was_carried_since_its_last() {
    for mut stage in stages() {
        let lift = stage.solid(rect(0, 100, 64, 8));
        let (low, top, flier) = (stage.square(10, 90), stage.square(10, 80), stage.square(64, 99));
        stage.settle(&[low, top]);
        stage.carry(lift, (1, 0));
        stage.carry(lift, (2, 0));
        let saved = Snapshot::from_bytes(&stage.world.snapshot().to_bytes()).unwrap();
        for expected in [(3, 0), (0, 0)] {
            let carried = stage.walk(top, (0, -4)).carried();
            stage.frame.assert_vector(carried, expected);
        }
        assert_eq!(stage.stop(flier, (1, 0)).carried(), Vec2::ZERO, "it was only pushed");
        stage.teleport(low, (0, 0));
        assert_eq!(stage.stop(low, (1, 0)).carried(), Vec2::ZERO);

        stage.world.restore(&saved);
        let carried = stage.slide(low, (0, 0)).carried();
        stage.frame.assert_vector(carried, (3, 0));
    }
}

#[test]
fn riders_and_children_keep_one_offset_in_pixels() {
    let mut stage = stages().next().unwrap();
    let lift = stage.solid(rect(0, 100, 64, 8));
    let low = stage.cargo(rect(0.0, 0.0, 10.0, 9.5), (20.5, 90.0));
    let top = stage.cargo(circle(0, 0, 4), (23.3, 86.0));
    let hat = stage.world.add(Body::new(rect(0, 0, 2, 2)).position((22.8, 80.5)), ()).unwrap();
    stage.settle(&[low, top]);
    stage.world.attach(hat, top).unwrap();
    let offsets = |world: &World| {
        let pixel = |body| world.body(body).unwrap().pixel_position();
        assert_eq!(pixel(lift).x, world.body(lift).unwrap().position().x.round());
        [pixel(low) - pixel(lift), pixel(top) - pixel(low), pixel(hat) - pixel(top)]
    };
    let first = offsets(&stage.world);
    assert_eq!(first[0], Vec2::new(21.0, 91.0));
    for _ in 0..600 {
        stage.carry(lift, (0.37, -0.11));
        stage.settle(&[low, top]);
        assert_eq!(offsets(&stage.world), first);
    }
}

#[test]
fn actors_that_hold_on_to_each_other_move_once() {
    for mut stage in stages() {
        let (piston, a, b) =
            (stage.solid(rect(-10, 0, 10, 5)), stage.square(0, 0), stage.square(0, 10));
        stage.world.ride(a, b).unwrap();
        stage.world.ride(b, a).unwrap();
        stage.carry(piston, (4, 0));
        stage.assert_at(a, (4, 0));
        stage.assert_at(b, (4, 10));
        let a = stage.world.body(a).unwrap();
        assert!((a.pixel_position() - a.position()).length() < 2.0);
    }
}

#[test]
fn a_long_row_and_a_tall_stack_need_no_recursion() {
    let mut stage = stages().next().unwrap();
    let (piston, lift) = (stage.solid(rect(-10, 0, 10, 10)), stage.solid(rect(0, -10, 10, 2)));
    let row: Vec<Handle> = (0..3000).map(|at| stage.square(at * 10, 0)).collect();
    let stack: Vec<Handle> = (0..3000).map(|at| stage.square(0, -20 - at * 10)).collect();
    stage.settle(&stack);
    stage.solid(rect(30_003, 0, 10, 10));
    assert_eq!(stage.carry(piston, (4, 0)).crushed.len(), 1);
    assert!(stage.carry(lift, (3, -4)).crushed.is_empty());
    stage.assert_at(row[2999], (29_993, 0));
    stage.assert_at(stack[2999], (3, -30_014));
}

#[test]
fn errors_name_the_body_and_say_what_to_do() {
    let mut world = World::new();
    let coin = Body::new(rect(0, 0, 4, 4)).layer("coin").position((120, 90));
    let (coin, lift) =
        (world.add(coin, ()).unwrap(), world.add_solid(rect(0, 0, 9, 9), ()).unwrap());
    let before = world.checksum();
    let message = world.move_and_carry_many(&[lift, coin], (1, 0)).unwrap_err().to_string();
    assert_eq!(
        message,
        "only a solid can move and carry, not the plain body on layer \"coin\" at (120.0, 90.0): add it with add_solid"
    );
    assert!(world.ride(coin, lift).unwrap_err().to_string().contains("add_actor"));
    assert_eq!(world.checksum(), before);
}
