//! Random calls with extreme values. `CAROM_FUZZ_SEEDS` makes it longer, and `CAROM_FUZZ_SEED` different.

use carom::{
    Body, Capsule, Circle, Handle, Layers, Mask, Polygon, Rect, Result, SOLIDS, Segment, Shape,
    Slide, Snapshot, Tile, TileMap, Vec2, Walk, Watch, World,
};
use fastrand::Rng;

use crate::length::setting;

const LAYERS: [&str; 2] = ["a", "b"];

fn number(rng: &mut Rng) -> f64 {
    const ODD: [f64; 12] = [
        0.0,
        -0.0,
        5e-324,
        1e-300,
        1e-12,
        carom::EPSILON,
        1e-3,
        1e8,
        1e15,
        9.9e14,
        f64::NAN,
        f64::INFINITY,
    ];
    match rng.u8(..10) {
        0 => ODD[rng.usize(..ODD.len())],
        1 | 2 => rng.f64() * 32.0,
        _ => f64::from(rng.u8(..5)) * 8.0,
    }
}

fn vector(rng: &mut Rng) -> Vec2 {
    let mut part = || number(rng) * if rng.bool() { 1.0 } else { -1.0 };
    Vec2::new(part(), part())
}

fn shape(rng: &mut Rng) -> Result<Shape> {
    let (a, b, size) = (vector(rng), vector(rng), number(rng));
    Ok(match rng.u8(..9) {
        0 | 1 => Rect::new(a.x, a.y, size, number(rng))?.into(),
        2 => Circle::new(a.x, a.y, size)?.into(),
        3 => Capsule::new(a, b, size)?.into(),
        4 => Segment::new(a, b)?.into(),
        5 => Polygon::new((0..rng.u8(..7)).map(|_| vector(rng)))?.into(),
        6 => TileMap::from_rows(["#/.", "-.#"], (size, number(rng)))?.into(),
        7 => {
            Mask::from_fn(9, 5, |x, y| (x * y) % 3 != 1)?.with_smoothing(rng.u8(..3).into())?.into()
        }
        _ => shape(rng)?.rotated(number(rng))?.inflated(number(rng) - 4.0)?,
    })
}

fn body(rng: &mut Rng) -> Result<Body> {
    let body = Body::new(shape(rng)?).position(vector(rng)).layer(LAYERS[rng.usize(..2)]);
    let body = body.angle(if rng.bool() { 0.0 } else { number(rng) });
    let body = body.blocked_by([SOLIDS, Layers::ALL][rng.usize(..2)]);
    Ok(if rng.u8(..5) == 0 { body.one_way(vector(rng)) } else { body })
}

fn ask(world: &World, rng: &mut Rng, a: Handle, b: Handle) -> Result<()> {
    let (shape, point, delta) = (shape(rng)?, vector(rng), vector(rng));
    let hits = [world.sweep(&shape, delta).all(), world.raycast(point, delta).all()].concat();
    for hit in hits.into_iter().chain(world.probe(a, delta)?) {
        assert!((0.0..=1.0).contains(&hit.fraction) && hit.point.length().is_finite(), "{hit:?}");
        assert!((hit.normal.length() - 1.0).abs() < 1e-6, "{hit:?}");
    }
    if let Some(found) = carom::contact(&world.body(a)?, &world.body(b)?) {
        assert!(found.depth > 0.0 && (found.normal.length() - 1.0).abs() < 1e-6, "{found:?}");
    }
    assert!(carom::distance(&shape, &world.body(a)?) >= 0.0);
    assert_eq!(world.nearest(point).first(), world.nearest(point).all().first().copied());
    assert_eq!(world.overlapping(&shape).any(), !world.overlapping(&shape).all().is_empty());
    world.fits(a, &shape).map(drop)
}

fn call(world: &mut World, rng: &mut Rng, bodies: &mut Vec<Handle>) -> Result<()> {
    let [a, b] = [(); 2].map(|()| bodies[rng.usize(..bodies.len())]);
    let (delta, amount, layer) = (vector(rng), number(rng), LAYERS[rng.usize(..2)]);
    match rng.u8(..26) {
        0 => bodies.push(world.add(body(rng)?, ())?),
        1 => bodies.push(world.add_solid(body(rng)?, ())?),
        2 => bodies.push(world.add_actor(body(rng)?, ())?),
        3 => drop(world.remove(a)?),
        4 => world.set_position(a, delta)?,
        5 => world.set_angle(a, amount)?,
        6 => world.set_shape(a, shape(rng)?)?,
        7 => world.set_layer(a, layer)?,
        8 => world.set_enabled(a, rng.u8(..4) > 0)?,
        9 => {
            world.set_tile(a, (rng.i32(-2..3), rng.i32(-2..3)), Some(&Tile::new([shape(rng)?])?))?
        }
        10 => drop(world.erase(a, &shape(rng)?)?),
        11 => drop(world.move_and_stop(a, delta)?),
        12 => drop(world.move_and_slide(a, delta, Slide::new().corner_nudge(amount))?),
        13 => drop(world.move_and_bounce(a, delta, amount / 16.0)?),
        14 | 15 => {
            let walk = Walk::new()
                .snap_distance(amount)
                .step_height(number(rng))
                .corner_nudge(number(rng));
            let walk = if rng.bool() {
                walk
            } else {
                walk.up(vector(rng)).max_slope_degrees(number(rng) * 3.0)
            };
            world.move_and_walk(a, delta, walk)?;
        }
        16 => drop(world.move_and_carry(a, delta)?),
        17 => world.ride(a, b)?,
        18 => world.attach(a, b)?,
        19 => drop(world.separate(Layers::ALL, rng.f64())?),
        20 => drop(world.move_to_impact(&[a, b], &[delta, vector(rng)])?),
        21 => world.watch("a", layer, Watch::new().hits(true))?,
        22 => world.attack(a, shape(rng)?, 3)?,
        23 => world.set_hurtbox(a, shape(rng)?)?,
        24 => assert!(world.end_frame().iter().all(|event| (0.0..=1.0).contains(&event.fraction))),
        _ => ask(world, rng, a, b)?,
    }
    Ok(())
}

#[test]
fn no_call_panics_or_spoils_the_world() {
    let first = setting("CAROM_FUZZ_SEED", 0);
    for seed in first..first + setting("CAROM_FUZZ_SEEDS", 150) {
        println!("seed {seed}");
        let (mut rng, mut world) = (Rng::with_seed(seed), World::new());
        let mut bodies = vec![world.add_actor(Circle::new(0.0, 0.0, 4.0).unwrap(), ()).unwrap()];
        for _ in 0..150 {
            let before = world.checksum();
            if let Err(error) = call(&mut world, &mut rng, &mut bodies) {
                assert_eq!(world.checksum(), before, "changed by a failed call: {error}");
            }
            assert!(world.bodies().all(|body| body.position().checked("position").is_ok()));
        }
        let saved = Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap();
        assert_eq!(saved.checksum(), world.checksum());
    }
}
