//! Visibility polygons, rays in bulk, and one-way solids in queries.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use carom::query::OneWay;
use carom::{Body, Circle, ErrorKind, Mask, Polygon, SOLIDS, Segment, Shape, TileMap, Vec2, World};
use fastrand::Rng;

use crate::random::{any_shape, between, number, vector};
use crate::stage::{circle, rect};

fn world_of(solids: impl IntoIterator<Item = Shape>) -> World {
    let mut world = World::new();
    for solid in solids {
        world.add_solid(solid, ()).unwrap();
    }
    world
}

fn tiles(rows: &[&str]) -> Shape {
    TileMap::from_rows(rows, (16, 16)).unwrap().into()
}

fn seen(world: &World, eye: impl Into<Vec2>, radius: f64) -> Vec<Vec2> {
    world.visibility(eye, radius).unwrap().outline()
}

fn area(outline: &[Vec2]) -> f64 {
    let fan = outline.windows(2).map(|pair| (pair[0] - outline[0]).cross(pair[1] - outline[0]));
    fan.sum::<f64>() / 2.0
}

/// Solids of every kind about `middle`, many of them flush or overlapping.
pub fn random_level(rng: &mut Rng, middle: Vec2) -> World {
    let mut world = World::new();
    for _ in 0..rng.usize(1..14) {
        let shape = match rng.u8(..10) {
            0 | 1 => {
                let tile = |rng: &mut Rng| char::from(*rng.choice(b"......##/\\-").unwrap());
                let rows = [(); 5].map(|()| (0..6).map(|_| tile(rng)).collect::<String>());
                TileMap::from_rows(rows, (8, 8)).unwrap().into()
            }
            2 => Mask::from_fn(12, 9, |_, _| rng.u8(..4) == 0).unwrap().into(),
            3 => any_shape(rng, 30.0).inflated(2.0).unwrap(),
            _ => any_shape(rng, 40.0),
        };
        let angle = if rng.u8(..3) == 0 { between(rng, 0.0, TAU) } else { 0.0 };
        let body = Body::new(shape).position(middle + vector(rng, 60.0)).angle(angle);
        world.add_solid(if rng.u8(..5) == 0 { body.one_way(Vec2::UP) } else { body }, ()).unwrap();
    }
    world
}

#[test]
fn a_wall_gives_its_exact_corners_and_their_shadows() {
    let outline = seen(&world_of([rect(50, -10, 10, 20)]), (0, 0), 100.0);
    for side in [-1.0, 1.0] {
        assert!(outline.contains(&Vec2::new(50.0, 10.0 * side)));
        let shadow = Vec2::new(98.058, 19.612 * side);
        assert!(outline.iter().any(|&corner| (corner - shadow).length() < 1e-3), "{outline:?}");
    }
}

#[test]
fn a_room_of_tiles_or_of_separate_solids_has_four_corners() {
    let separate = (0..5).flat_map(|at| [(at, 0), (at, 4), (0, at), (4, at)]);
    let separate = separate.map(|(x, y)| rect(16 * x, 16 * y, 16, 16));
    let map = tiles(&["#####", "#...#", "#...#", "#...#", "#####"]);
    for world in [world_of([map]), world_of(separate)] {
        // In line with seams and with corners, on a face, and in a corner.
        for eye in [(40.3, 21.7), (32.0, 32.0), (48.0, 40.0), (16.0, 32.0), (16.0, 16.0)] {
            let mut outline = seen(&world, eye, 1000.0);
            outline.sort_by(|a, b| (a.x, a.y).partial_cmp(&(b.x, b.y)).unwrap());
            assert_eq!(
                outline,
                [(16, 16), (16, 64), (64, 16), (64, 64)].map(Vec2::from),
                "{eye:?}"
            );
        }
    }
}

#[test]
fn no_light_passes_between_tiles_that_meet_at_a_point_or_solids_that_rounding_parts() {
    let diagonal = tiles(&["..#..", ".#.#.", "#...#", ".#.#.", "..#.."]);
    for angle in [0.0, 0.7] {
        let mut world = World::new();
        let body = Body::new(diagonal.clone()).position((1e6 + 0.1, 0.3)).angle(angle);
        world.add_solid(body, ()).unwrap();
        let eye = Vec2::new(1e6 + 0.1, 0.3) + Vec2::new(40.0, 40.0).rotated(angle);
        let outline = seen(&world, eye, 500.0);
        assert_eq!(outline.len(), 12, "{outline:?}");
        assert!((area(&outline) - 5.0 * 256.0).abs() < 1e-4);
    }
    let world = world_of([rect(50, -500, 10, 500), rect(50.0, 1e-7, 10.0, 500.0)]);
    assert!(seen(&world, (0.0, 5e-8), 100.0).iter().all(|corner| corner.x <= 50.0));
}

#[test]
fn an_eye_on_a_face_or_a_corner_sees_the_open_side_and_one_inside_sees_nothing() {
    let disc = PI * 100.0;
    let world = world_of([rect(0, 0, 100, 100), rect(100, 0, 100, 100), circle(-500, 0, 50)]);
    for (eye, share) in [((50, 0), 0.5), ((0, 0), 0.75), ((100, 0), 0.5), ((-450, 0), 0.5)] {
        let found = area(&seen(&world, eye, 10.0));
        assert!((found / disc - share).abs() < 2e-3, "{eye:?} sees {found}");
    }
    for eye in [(50, 50), (100, 50), (-500, 0)] {
        assert_eq!(seen(&world, eye, 10.0), [], "{eye:?}");
    }
}

#[test]
fn an_eye_on_a_segment_sees_both_sides() {
    let world = world_of([Segment::new((0, 0), (30, 40)).unwrap().into()]);
    for (from, delta) in
        [((40, 10), (-80, 3)), ((-40, 10), (80, 3)), ((40, 20), (-80, 7)), ((-40, 20), (80, 7))]
    {
        let eye = world.raycast(from, delta).first().unwrap().point;
        assert_eq!(seen(&world, eye, 10.0).len(), 72, "{eye}");
    }
}

#[test]
fn a_cone_begins_at_the_eye_and_may_be_empty_or_reflex() {
    let world = world_of([rect(50, -10, 10, 20)]);
    let cone = |direction, fov| {
        world.visibility((0, 0), 100.0).unwrap().cone(direction, fov).unwrap().outline()
    };
    assert_eq!(cone(0.0, 0.0), [Vec2::ZERO, Vec2::new(50.0, 0.0)]);
    assert_eq!(cone(FRAC_PI_2, 0.0), [Vec2::ZERO, Vec2::new(0.0, 100.0)]);
    for fov in [0.01, 1.0, 4.0, 5.5] {
        let outline = cone(PI, fov);
        assert_eq!(outline[0], Vec2::ZERO);
        assert!((area(&outline) / (5000.0 * fov) - 1.0).abs() < 2e-3, "{fov}");
    }
    assert_eq!(cone(1.0, TAU), seen(&world, (0, 0), 100.0));
}

#[test]
fn a_point_is_in_the_outline_when_a_ray_reaches_it() {
    let (mut lit, mut dark) = (0, 0);
    for seed in 0..crate::length::setting("CAROM_FUZZ_SEEDS", 300) {
        let rng = &mut Rng::with_seed(seed);
        let middle = if seed % 4 == 0 { Vec2::new(9e6 + 0.1, -3e5 / 7.0) } else { Vec2::ZERO };
        let world = random_level(rng, middle);
        let one_way = rng.choice([OneWay::Solid, OneWay::Facing, OneWay::Skip]).unwrap();
        let ray = |from, delta| world.raycast(from, delta).one_way(one_way).first();
        let mut eye = middle + vector(rng, 50.0);
        if let Some(hit) = ray(eye, vector(rng, 60.0)).filter(|_| seed % 3 == 0) {
            eye = hit.point;
        }
        // A point on a segment or on a one-way face is on neither side of it.
        let is_met_from = |side: f64| {
            let offset = Vec2::new(3e-4, 4e-4) * side;
            ray(eye + offset, offset * -2.0).is_some_and(|hit| !hit.started_inside)
        };
        let sides = [1.0, -1.0].into_iter().filter(|&side| is_met_from(side)).count();
        if sides == 2 || sides == 1 && one_way == OneWay::Facing {
            continue;
        }
        let (radius, direction) = (number(rng, 10.0, 120.0), number(rng, -7.0, 7.0));
        let fov = if rng.bool() { TAU } else { between(rng, 0.1, TAU) };
        let sight = world.visibility(eye, radius).unwrap().cone(direction, fov).unwrap();
        let outline = sight.one_way(one_way).outline();
        let polygon = (!outline.is_empty()).then(|| Polygon::new(outline.clone()).unwrap());
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        let edges: Vec<_> = edges.map(|(&a, &b)| Segment::new(a, b).unwrap()).collect();
        for _ in 0..60 {
            let (angle, distance) = (between(rng, -PI, PI), between(rng, 0.01, 1.1) * radius);
            let delta = Vec2::new(distance, 0.0).rotated(direction + angle);
            let is_seen = angle.abs() < fov / 2.0 && distance < radius && ray(eye, delta).is_none();
            let is_inside = polygon.as_ref().is_some_and(|it| it.contains(eye + delta));
            let near = Circle::new(eye.x + delta.x, eye.y + delta.y, radius / 1000.0).unwrap();
            let is_close = || edges.iter().any(|edge| carom::overlaps(edge, &near));
            assert!(is_seen == is_inside || is_close(), "seed {seed}: {eye} {delta} {is_seen}");
            *if is_seen { &mut lit } else { &mut dark } += 1;
        }
    }
    assert!(lit > 2000 && dark > 2000, "{lit} lit, {dark} dark");
}

#[test]
fn sight_is_blocked_by_solids_unless_layers_say_otherwise() {
    let mut world = World::new();
    let smoke = world.add(Body::new(circle(0, 0, 5)).layer("smoke"), ()).unwrap();
    let layers = SOLIDS | world.layer("smoke").unwrap();
    let sight = world.visibility((0, 0), 20.0).unwrap();
    assert_eq!(sight.outline().len(), 72);
    assert_eq!(sight.layers(layers).outline(), []);
    assert_eq!(sight.layers(layers).ignore(&[smoke]).outline(), sight.outline());
}

#[test]
fn a_bad_radius_or_field_of_view_is_named() {
    let world = world_of([]);
    for radius in [-1.0, f64::NAN, f64::INFINITY, 1e9] {
        let error = world.visibility((0, 0), radius).err().unwrap();
        assert!(error.to_string().starts_with("radius must"), "{error}");
    }
    for fov in [-0.1, 90.0, f64::NAN] {
        let error = world.visibility((0, 0), 1.0).unwrap().cone(0.0, fov).err().unwrap();
        assert!(error.to_string().starts_with("fov must"), "{error}");
    }
}

#[test]
fn rays_and_sweeps_can_pass_a_one_way_tile_and_hit_the_roof_of_the_same_map() {
    let world = world_of([tiles(&["#", ".", "-", "."])]);
    let bullet = circle(0, 0, 1);
    for (one_way, up, down) in
        [(OneWay::Solid, 2, Some(2)), (OneWay::Facing, 0, Some(2)), (OneWay::Skip, 0, None)]
    {
        for (from, delta, row) in [(60, -60, Some(up)), (24, 60, down)] {
            let placed = bullet.at((8, from), 0.0).unwrap();
            for query in [world.raycast((8, from), (0, delta)), world.sweep(&placed, (0, delta))] {
                let query = query.one_way(one_way);
                assert_eq!(query.first().map(|hit| hit.cell.unwrap().1), row, "{one_way:?}");
                assert_eq!(query.all(), Vec::from_iter(query.first()));
                assert_eq!(query.any(), row.is_some());
            }
        }
    }
}

#[test]
fn a_facing_ray_passes_a_one_way_body_from_behind_and_from_inside() {
    let mut world = World::new();
    world.add_solid(Body::new(rect(0, 0, 40, 8)).one_way(Vec2::UP), ()).unwrap();
    let hits = |from, delta| world.raycast((20, from), (0, delta)).one_way(OneWay::Facing).any();
    assert_eq!(
        [hits(-5, 20), hits(15, -20), hits(4, 20), hits(4, -20)],
        [true, false, false, false]
    );
}

#[test]
fn many_rays_give_the_fractions_of_single_ones() {
    let mut fractions = vec![7.0];
    let world = world_of([rect(50, -10, 10, 20)]);
    world.raycast_many(&[(0, 0); 2], &[(100, 0), (0, 100)]).unwrap().fill(&mut fractions);
    assert_eq!(fractions, [0.5, f64::INFINITY]);

    let rng = &mut Rng::with_seed(1);
    for one_way in [OneWay::Solid, OneWay::Facing, OneWay::Skip].repeat(10) {
        let world = random_level(rng, Vec2::ZERO);
        let [origins, deltas] = [(); 2].map(|()| [(); 30].map(|()| vector(rng, 70.0)));
        let single = origins.iter().zip(deltas).map(|(&origin, delta)| {
            let hit = world.raycast(origin, delta).one_way(one_way).first();
            hit.map_or(f64::INFINITY, |hit| hit.fraction)
        });
        let many = world.raycast_many(&origins, &deltas).unwrap().one_way(one_way).fractions();
        assert_eq!(many, single.collect::<Vec<_>>());
    }

    let error = world.raycast_many(&[(0, 0)], &[(1, 0); 2]).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::InvalidValue);
    let error = world.raycast_many(&[(0, 0); 2], &[(1.0, 0.0), (f64::NAN, 0.0)]).err().unwrap();
    assert!(error.to_string().starts_with("deltas[1]"), "{error}");
}
