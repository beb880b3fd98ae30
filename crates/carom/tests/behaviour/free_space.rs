//! Free spots and occupancy grids.

use std::f64::consts::TAU;

use carom::{Body, ErrorKind, Mask, Rect, Shape, TileMap, Vec2, World};
use fastrand::Rng;

use crate::random::{any_shape, between, full_shape, number, vector};
use crate::sight::random_level;
use crate::stage::{circle, rect};

fn is_free(world: &World, shape: &Shape, position: Vec2) -> bool {
    !world.overlapping(&shape.at(position, 0.0).unwrap()).any()
}

fn spot(world: &World, shape: &Shape, near: impl Into<Vec2>) -> Option<Vec2> {
    world.free_spot(shape, near).unwrap().first()
}

#[test]
fn a_box_goes_flush_to_the_nearest_side_if_that_is_within_reach() {
    let (mut world, item) = (World::new(), rect(0, 0, 10, 10));
    world.add_solid(rect(0, 0, 100, 100), ()).unwrap();
    world.add(rect(-500, -500, 1000, 1000), ()).unwrap();
    assert_eq!(spot(&world, &item, (40, 45)), Some(Vec2::new(-10.0, 45.0)));
    assert_eq!(spot(&world, &item, (30.1, 45.3)), Some(Vec2::new(-10.0, 45.3)));
    assert_eq!(spot(&world, &item, (100, 45)), Some(Vec2::new(100.0, 45.0)));
    let within = |distance| world.free_spot(&item, (40, 45)).unwrap().within(distance);
    assert_eq!(within(30.0).unwrap().first(), None);
    assert_eq!(within(0.0).unwrap().first(), None);
    assert_eq!(within(50.0).unwrap().first(), Some(Vec2::new(-10.0, 45.0)));
    for bad in [-1.0, f64::NAN] {
        assert!(within(bad).err().unwrap().to_string().starts_with("within must"));
    }
}

#[test]
fn the_one_hole_of_exactly_its_size_is_found_deep_in_a_map() {
    let row = |y| (0..120).map(|x| if (x, y) == (71, 43) { '.' } else { '#' }).collect::<String>();
    let mut world = World::new();
    world.add_solid(TileMap::from_rows((0..120).map(row), (16, 16)).unwrap(), ()).unwrap();
    let hole = Vec2::new(71.5 * 16.0, 43.5 * 16.0);
    for shape in [rect(-8, -8, 16, 16), circle(0, 0, 8)] {
        assert_eq!(spot(&world, &shape, (960, 960)), Some(hole));
    }
    // A point may not lie on a seam, and a larger shape must leave the map.
    assert_eq!(spot(&world, &rect(0, 0, 0, 0), (960, 960)), Some(hole + Vec2::new(-8.0, 8.0)));
    assert_eq!(spot(&world, &circle(0, 0, 9), (960, 900)), Some(Vec2::new(960.0, -9.0)));
}

#[test]
fn a_point_leaves_a_large_turned_map_by_its_nearest_side() {
    let (mut world, map) = (World::new(), TileMap::from_rows(vec!["#".repeat(100); 100], (16, 16)));
    world.add_solid(Body::new(map.unwrap()).angle(0.3), ()).unwrap();
    let found = spot(&world, &circle(0, 0, 0), Vec2::new(801.0, 750.0).rotated(0.3)).unwrap();
    assert!((found - Vec2::new(801.0, 0.0).rotated(0.3)).length() < 1e-6, "{found}");
}

#[test]
fn a_spot_is_found_beyond_a_dense_crowd() {
    let mut world = World::new();
    for at in 0..900 {
        world.add_solid(circle(at % 30 * 10, at / 30 * 10, 6), ()).unwrap();
    }
    let found = spot(&world, &circle(0, 0, 7), (145, 130)).unwrap();
    assert!((found - Vec2::new(145.0, -12.0)).length() < 1e-9, "{found}");
}

#[test]
fn no_sampled_position_is_free_and_nearer() {
    let mut moved = 0;
    for seed in 0..crate::length::setting("CAROM_FUZZ_SEEDS", 150) {
        let rng = &mut Rng::with_seed(seed);
        let middle = if seed % 4 == 0 { Vec2::new(9e6 + 0.1, -3e5 / 7.0) } else { Vec2::ZERO };
        let world = random_level(rng, middle);
        let shape = match seed % 7 {
            0 => Mask::from_shape(&full_shape(rng, 8.0)).unwrap().into(),
            _ => any_shape(rng, 40.0),
        };
        let near = middle + vector(rng, 40.0);
        let found = spot(&world, &shape, near).unwrap();
        assert!(is_free(&world, &shape, found), "seed {seed}");
        if found == near {
            continue;
        }
        moved += 1;
        for _ in 0..150 {
            // Overlap begins at a depth of `EPSILON`, and the spot is flush.
            let distance = ((found - near).length() * 0.999 - 1e-5).max(0.0) * rng.f64().powf(0.2);
            let other = near + Vec2::new(distance, 0.0).rotated(between(rng, 0.0, TAU));
            assert!(!is_free(&world, &shape, other), "seed {seed}: {other} is nearer than {found}");
        }
    }
    assert!(moved > 50, "{moved}");
}

fn set_cells(mask: &Mask) -> Vec<(i32, i32)> {
    let cells =
        (0..mask.height() as i32).flat_map(|y| (0..mask.width() as i32).map(move |x| (x, y)));
    cells.filter(|&cell| mask.get(cell)).collect()
}

#[test]
fn a_cell_that_only_touches_a_solid_is_free() {
    let mut world = World::new();
    world.add_solid(rect(16, 0, 16, 16), ()).unwrap();
    world.add(Body::new(rect(48, 0, 16, 16)), ()).unwrap();
    let grid = world.occupancy(Rect::new(0.0, 0.0, 64.0, 16.0).unwrap(), (16, 16)).unwrap();
    assert_eq!((grid.mask().width(), grid.mask().height()), (4, 1));
    assert_eq!(set_cells(&grid.mask()), [(1, 0)]);
    assert_eq!(set_cells(&grid.shape(&circle(0, 0, 8)).mask()), [(1, 0)]);
    assert_eq!(set_cells(&grid.shape(&circle(0, 0, 9)).mask()), [(0, 0), (1, 0), (2, 0)]);
}

#[test]
fn a_grid_equals_a_query_for_each_cell() {
    let mut blocked = 0;
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let world = random_level(rng, Vec2::ZERO);
        let (corner, cell) = (vector(rng, 8.0) - Vec2::new(60.0, 40.0), number(rng, 1.6, 12.0));
        let area = Rect::new(corner.x, corner.y, 120.0, number(rng, 0.0, 40.0)).unwrap();
        let grid = world.occupancy(area, (cell, cell)).unwrap();
        let shape = match seed % 4 {
            0 => rect(-cell / 2.0, -cell / 2.0, cell, cell),
            1 => rect(0, 0, 0, 0),
            _ => any_shape(rng, 20.0),
        };
        let mask = if seed % 4 == 0 { grid.mask() } else { grid.shape(&shape).mask() };
        let [columns, rows] = [area.width(), area.height()].map(|side| (side / cell).ceil() as u32);
        let middle = |x, y| corner + Vec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5) * cell;
        let plain = Mask::from_fn(columns, rows, |x, y| !is_free(&world, &shape, middle(x, y)));
        assert_eq!(mask, plain.unwrap(), "seed {seed}");
        blocked += mask.count();
    }
    assert!(blocked > 500, "{blocked}");
}

#[test]
fn a_bad_cell_size_or_too_large_an_area_is_refused() {
    let (world, area) = (World::<()>::new(), Rect::new(0.0, 0.0, 1e12, 16.0).unwrap());
    for cell in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let error = world.occupancy(area, (cell, cell)).err().unwrap();
        assert!(error.to_string().starts_with("cell_size must"), "{error}");
    }
    assert_eq!(world.occupancy(area, (16, 16)).err().unwrap().kind(), ErrorKind::LimitExceeded);
}
