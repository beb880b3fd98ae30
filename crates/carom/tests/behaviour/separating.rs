//! `separate`, for every kind of shape, with masses, blockers and exceptions.

use carom::{
    Body, Capsule, Circle, Handle, Layers, Mask, Polygon, Rect, SOLIDS, Segment, Shape, Snapshot,
    TileMap, Until, Vec2, Watch, World, contact,
};
use fastrand::Rng;

use crate::stage::{circle, rect};

/// Each is about 12 across.
fn shapes() -> Vec<Shape> {
    vec![
        circle(0, 0, 6),
        rect(-6, -6, 12, 12),
        Capsule::new((0, -4), (0, 4), 4.0).unwrap().into(),
        Capsule::new((-3, -3), (3, 3), 3.0).unwrap().into(),
        Polygon::new([(-6, 5), (0, -7), (6, 5)]).unwrap().into(),
        Polygon::new([(-6, -6), (0, -6), (0, 0), (6, 0), (6, 6), (-6, 6)]).unwrap().into(),
        Mask::from_shape(&Circle::new(4.0, 4.0, 4.0).unwrap()).unwrap().into(),
    ]
}

fn enemy(shape: &Shape, position: impl Into<Vec2>) -> Body {
    Body::new(shape.clone()).position(position).layer("enemy")
}

fn add_all(world: &mut World, bodies: impl IntoIterator<Item = Body>) -> Vec<Handle> {
    bodies.into_iter().map(|body| world.add_actor(body, ()).unwrap()).collect()
}

fn separate(world: &mut World) -> usize {
    let enemies = world.layer("enemy").unwrap();
    world.separate(enemies, 1.0).unwrap()
}

/// Separates until nothing overlaps. Bodies never enter solids, nor blockers that they were clear of.
#[track_caller]
fn assert_apart_within(world: &mut World, calls: usize, case: impl std::fmt::Debug) {
    let enemies = world.layer("enemy").unwrap();
    let mut before = world.pairs().all();
    for _ in 0..calls {
        assert_eq!(separate(world), before.len(), "{case:?}");
        assert!(world.pairs().between(enemies, SOLIDS).all().is_empty(), "{case:?}");
        let after = world.pairs().all();
        for pair in after.iter().filter(|pair| !before.contains(pair)) {
            assert!(!world.body(pair.0).unwrap().blocked_by().contains(enemies), "{case:?}");
        }
        if after.is_empty() {
            return;
        }
        before = after;
    }
    let depth = |&(a, b)| contact(&world.body(a).unwrap(), &world.body(b).unwrap()).unwrap().depth;
    panic!("{case:?}: {:?} are left", before.iter().map(depth).collect::<Vec<_>>());
}

#[test]
fn an_overlap_is_split_by_inverse_mass() {
    let inf = f64::INFINITY;
    for (masses, expected) in [
        ([1.0, 6.0], [-6.0, 31.0]),
        ([1.0, inf], [-7.0, 30.0]),
        ([inf, 1.0], [0.0, 37.0]),
        ([2.5, 2.5], [-3.5, 33.5]),
        ([inf, inf], [0.0, 30.0]),
    ] {
        let mut world = World::new();
        let small = enemy(&circle(0, 0, 7), (0, 0)).mass(masses[0]);
        let bodies = add_all(&mut world, [small, enemy(&circle(0, 0, 30), (30, 0))]);
        world.set_mass(bodies[1], masses[1]).unwrap();
        assert_eq!(separate(&mut world), 1);
        assert_eq!(world.positions(&bodies).unwrap(), expected.map(|x| Vec2::new(x, 0.0)));
    }
}

#[test]
fn any_two_shapes_part_at_once_by_the_shortest_way() {
    let (mut rng, shapes, mut parted) = (Rng::with_seed(1), shapes(), 0);
    for _ in 0..300 {
        let (mut world, origin) = (World::new(), Vec2::new(1e6 + 0.1, -0.3) * rng.f64());
        let masses = [(); 2].map(|()| 0.1 + 10.0 * rng.f64());
        let bodies = masses.map(|mass| {
            let place = origin + Vec2::new(rng.f64(), rng.f64()) * 10.0;
            enemy(&shapes[rng.usize(..shapes.len())], place).mass(mass)
        });
        let bodies = add_all(&mut world, bodies);
        let found = contact(&world.body(bodies[0]).unwrap(), &world.body(bodies[1]).unwrap());
        let before = world.positions(&bodies).unwrap();
        parted += separate(&mut world);
        let after = world.positions(&bodies).unwrap();
        let [a, b] = [0, 1].map(|at| after[at] - before[at]);
        assert!((a * masses[0] + b * masses[1]).length() < 1e-6);
        assert!(((a - b).length() - found.map_or(0.0, |it| it.depth)).abs() < 1e-6);
        assert!(world.pairs().all().is_empty());
    }
    assert!(parted > 150);
}

#[test]
fn a_bad_mass_is_refused() {
    let mut world = World::new();
    let body = world.add(circle(0, 0, 1), ()).unwrap();
    let before = world.checksum();
    for (mass, shown) in [(0.0, "0.0"), (-1.0, "-1.0"), (f64::NAN, "NaN")] {
        let message = format!("mass must be more than 0, but is {shown}");
        assert_eq!(world.set_mass(body, mass).unwrap_err().to_string(), message);
        let added = world.add(enemy(&circle(0, 0, 1), (0, 0)).mass(mass), ());
        assert_eq!(added.unwrap_err().to_string(), message);
    }
    assert_eq!(world.checksum(), before);
}

#[test]
fn mass_is_in_snapshots_and_checksums_and_dies_with_its_body() {
    let mut world = World::new();
    let body = world.add(circle(0, 0, 1), ()).unwrap();
    let plain = world.checksum();
    world.set_mass(body, f64::INFINITY).unwrap();
    assert_ne!(world.checksum(), plain);
    let saved = world.snapshot();
    world.set_mass(body, 1.0).unwrap();
    assert_eq!(world.checksum(), plain);
    for saved in [Snapshot::from_bytes(&saved.to_bytes()).unwrap(), saved] {
        world.set_mass(body, 2.0).unwrap();
        world.restore(&saved);
        assert_eq!(world.body(body).unwrap().mass(), f64::INFINITY);
    }
    world.remove(body).unwrap();
    let next = world.add(circle(0, 0, 1), ()).unwrap();
    assert_eq!((next.index(), world.body(next).unwrap().mass()), (body.index(), 1.0));
}

#[test]
fn a_heap_of_any_shape_parts_whether_or_not_its_bodies_block_each_other() {
    for (kind, shape) in shapes().iter().enumerate() {
        for (seed, blocks) in [(0, true), (1, true), (2, false)] {
            let (mut rng, mut world) = (Rng::with_seed(seed), World::new());
            let blockers = if blocks { SOLIDS | world.layer("enemy").unwrap() } else { SOLIDS };
            if seed > 0 {
                world.add_boundary(Rect::new(-8.0, -8.0, 300.0, 300.0).unwrap(), ()).unwrap();
            }
            let mut place = || Vec2::new(rng.f64(), rng.f64()) * 10.0;
            add_all(&mut world, (0..20).map(|_| enemy(shape, place()).blocked_by(blockers)));
            assert_apart_within(&mut world, 120, (kind, seed));
        }
    }
}

#[test]
fn bodies_that_block_each_other_make_room_for_one_in_their_midst() {
    for (shape, rows) in [(circle(0, 0, 6), 1), (circle(0, 0, 6), 9), (rect(-6, -6, 12, 12), 9)] {
        let mut world = World::new();
        let enemies = world.layer("enemy").unwrap();
        let places = (0..31 * rows).map(|at| (12 * (at % 31 - 15), 12 * (at / 31 - rows / 2)));
        let bodies = places.chain([(5, 0)]).map(|at| enemy(&shape, at).blocked_by(enemies));
        add_all(&mut world, bodies);
        assert_apart_within(&mut world, 120, (&shape, rows));
    }
}

#[test]
fn a_row_wedged_across_a_corridor_buckles() {
    let capsule = |half: i32| Shape::from(Capsule::new((0, -half), (0, half), 5.0).unwrap());
    let shapes = [capsule(10), capsule(40), rect(-5, -15, 10, 30), circle(0, 0, 5)];
    for (kind, shape) in shapes.iter().enumerate() {
        for (count, width, angle, blocks) in [
            (20, 100.0, 0.0, false),
            (20, 100.0, 0.0, true),
            (10, 99.5, 0.0, false),
            (12, 100.0, std::f64::consts::FRAC_PI_2, false),
            (12, 100.0, 0.4, false),
        ] {
            let (mut world, origin) = (World::new(), Vec2::new(1000.1, -77.7));
            let blockers = if blocks { SOLIDS | world.layer("enemy").unwrap() } else { SOLIDS };
            for left in [-10.0, width] {
                let wall = Body::new(Rect::new(left, -1000.0, 10.0, 2000.0).unwrap());
                world.add_solid(wall.position(origin).angle(angle), ()).unwrap();
            }
            let row = (0..count).map(|at| {
                let x = 5.0 + (width - 10.0) * f64::from(at) / f64::from(count - 1);
                enemy(shape, origin + Vec2::new(x, 0.0).rotated(angle)).angle(angle)
            });
            add_all(&mut world, row.map(|body| body.blocked_by(blockers)));
            assert_apart_within(&mut world, 600, (kind, count, angle, blocks));
        }
    }
}

#[test]
fn a_heavy_body_gives_way_to_a_light_one_that_has_a_wall_behind_it() {
    for mass in [1.0, 30.0, 1e9] {
        let mut world = World::new();
        world.add_boundary(Rect::new(0.0, 0.0, 100.0, 10.0).unwrap(), ()).unwrap();
        let square = rect(0, 0, 10, 10);
        let bodies =
            add_all(&mut world, [enemy(&square, (0, 0)), enemy(&square, (7, 0)).mass(mass)]);
        assert_apart_within(&mut world, 60, mass);
        assert!(world.body(bodies[0]).unwrap().position().x < 1.0);
    }
}

#[test]
fn a_box_slides_over_tile_seams_and_ends_exactly_flush() {
    let mut world = World::new();
    let tiles = TileMap::from_rows(["#...", "#...", "####"], (16, 16)).unwrap();
    world.add_solid(tiles, ()).unwrap();
    let square = rect(0, 0, 12, 12);
    let bodies = add_all(&mut world, [enemy(&square, (32, 20)), enemy(&square, (42, 20))]);
    world.set_mass(bodies[1], f64::INFINITY).unwrap();
    separate(&mut world);
    assert_eq!(world.body(bodies[0]).unwrap().position(), Vec2::new(30.0, 20.0));

    world.set_positions(&bodies, &[(16.3, 20.0), (26.9, 20.0)]).unwrap();
    world.set_mass(bodies[1], 1.0).unwrap();
    separate(&mut world);
    assert_eq!(world.body(bodies[0]).unwrap().position(), Vec2::new(16.0, 20.0));
}

#[test]
fn a_one_way_solid_holds_only_from_its_front() {
    for (facing, expected) in [(Vec2::UP, -5.0), (Vec2::DOWN, -4.0)] {
        let mut world = World::new();
        world.add_solid(Body::new(rect(-50, 0, 100, 1)).one_way(facing), ()).unwrap();
        let ball = circle(0, 0, 5);
        let bodies = [enemy(&ball, (0, -6)), enemy(&ball, (0, -14)).mass(f64::INFINITY)];
        let bodies = add_all(&mut world, bodies);
        separate(&mut world);
        assert!((world.body(bodies[0]).unwrap().position().y - expected).abs() < 1e-9);
    }
}

#[test]
fn bodies_that_ignore_each_other_are_left_alone() {
    let mut world = World::new();
    let bodies = add_all(&mut world, [0, 4].map(|x| enemy(&circle(0, 0, 5), (x, 0))));
    world.ignore(bodies[1], bodies[0], Until::Unignored).unwrap();
    let before = world.checksum();
    assert_eq!((separate(&mut world), world.checksum()), (0, before));

    world.unignore(bodies[0], bodies[1]).unwrap();
    let wall = world.add_solid(rect(-6, -50, 1, 100), ()).unwrap();
    world.ignore(bodies[0], wall, Until::Unignored).unwrap();
    separate(&mut world);
    assert_eq!(world.positions(&bodies).unwrap(), [Vec2::new(-3.0, 0.0), Vec2::new(7.0, 0.0)]);
}

#[test]
fn a_solid_on_the_layers_pushes_bodies_out_and_stays() {
    let mut world = World::new();
    let wall = world.add_solid(rect(0, -50, 20, 100), ()).unwrap();
    let ball = world.add(Body::new(circle(0, 0, 5)).position((-1, 0)), ()).unwrap();
    assert_eq!(world.separate(Layers::ALL, 0.5).unwrap(), 1);
    assert_eq!(world.positions(&[wall, ball]).unwrap(), [Vec2::ZERO, Vec2::new(-3.0, 0.0)]);
}

#[test]
fn a_push_against_a_wall_gives_a_hit_event() {
    let mut world = World::new();
    world.add_solid(Body::new(rect(-16, -50, 10, 100)).layer("wall"), ()).unwrap();
    let bodies = add_all(&mut world, [0, 7].map(|x| enemy(&circle(0, 0, 5), (x, 0))));
    world.watch("enemy", "wall", Watch::new().hits(true)).unwrap();
    separate(&mut world);
    let events = world.end_frame();
    assert_eq!(events.iter().map(|event| event.a).collect::<Vec<_>>(), [bodies[0]]);
}

/// A closed room whose walls are of one of four kinds, around the square from 0 to 64.
fn room(kind: u64) -> World {
    let mut world = World::new();
    let corners = [(-3.0, -1.0), (66.5, -4.0), (69.0, 67.0), (-1.0, 64.5)];
    let tiles = ["######", "#....#", "#....#", "#....#", "#....#", "######"];
    let walls: Vec<Body> = match kind % 4 {
        0 => (0..4)
            .map(|at| Segment::new(corners[at], corners[(at + 1) % 4]).unwrap().into())
            .collect(),
        1 => vec![Body::new(TileMap::from_rows(tiles, (16, 16)).unwrap()).position((-16, -16))],
        2 => {
            let is_wall = |x: u32, y: u32| (f64::from(x) - 50.0).hypot(f64::from(y) - 50.0) > 47.0;
            vec![Body::new(Mask::from_fn(100, 100, is_wall).unwrap()).position((-18, -18))]
        }
        _ => vec![carom::Boundary::new(Rect::new(0.0, 0.0, 64.0, 64.0).unwrap()).into()],
    };
    walls.into_iter().for_each(|wall| _ = world.add_solid(wall, ()).unwrap());
    world
}

#[test]
fn no_pressure_forces_a_body_into_a_wall_and_no_cache_changes_the_result() {
    let shapes = shapes();
    for seed in 0..12 {
        let (mut rng, mut world) = (Rng::with_seed(seed), room(seed));
        let enemies = world.layer("enemy").unwrap();
        let bodies = (0..rng.usize(10..40)).map(|_| {
            let place = Vec2::new(12.0 + 40.0 * rng.f64(), 12.0 + 40.0 * rng.f64());
            let blockers = if rng.u8(..4) == 0 { SOLIDS | enemies } else { SOLIDS };
            // Masks are slow without optimisation.
            let body = enemy(&shapes[rng.usize(..shapes.len() - 1)], place).blocked_by(blockers);
            body.mass([0.01, 1.0, 1.0, 50.0][rng.usize(..4)]).angle(f64::from(rng.u8(..2)))
        });
        let bodies = add_all(&mut world, bodies.collect::<Vec<_>>());
        for _ in 0..10 {
            let mut fresh = World::new();
            fresh.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
            assert_eq!(separate(&mut world), separate(&mut fresh));
            assert_eq!(world.checksum(), fresh.checksum(), "{seed}");
            assert!(world.pairs().between(enemies, SOLIDS).all().is_empty(), "{seed}");
            let places = world.positions(&bodies).unwrap();
            assert!(
                places.iter().all(|&at| (at - Vec2::new(32.0, 32.0)).length() < 52.0),
                "{seed}"
            );
        }
    }
}

#[test]
fn move_many_leaves_the_world_as_single_slides_do() {
    for seed in 0..8 {
        let (mut rng, mut world) = (Rng::with_seed(seed), room(seed));
        let enemies = world.layer("enemy").unwrap();
        world.watch("enemy", "default", Watch::new().hits(true)).unwrap();
        let lift = world.add_solid(rect(20, 40, 24, 4), ()).unwrap();
        let bodies = shapes().into_iter().map(|shape| {
            let body = enemy(&shape, (12.0 + 40.0 * rng.f64(), 12.0 + 40.0 * rng.f64()));
            if rng.u8(..4) == 0 { body.pushes(enemies) } else { body }
        });
        let bodies = add_all(&mut world, bodies.collect::<Vec<_>>());
        for frame in 0..20 {
            world.move_and_carry(lift, (0, [3, -3][frame % 2])).unwrap();
            world.set_angle(bodies[frame % bodies.len()], rng.f64()).unwrap();
            let delta =
                |_| Vec2::new(rng.f64() - 0.5, rng.f64() - 0.5) * f64::from(rng.u8(..3)) * 15.0;
            let (deltas, mut single): (Vec<_>, _) =
                (bodies.iter().map(delta).collect(), world.clone());
            world.move_many(&bodies, &deltas).unwrap();
            for (&body, &delta) in bodies.iter().zip(&deltas) {
                single.move_and_slide(body, delta, carom::Slide::new()).unwrap();
            }
            assert_eq!(world.checksum(), single.checksum(), "{seed} {frame}");
            world.end_frame();
        }
    }
}
