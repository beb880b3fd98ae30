//! Random edits to a small, crowded world. The same seed and the same state give the same edits.

use carom::{
    Body, BodyKind, Capsule, Circle, Handle, Mask, Polygon, SOLIDS, Segment, Shape, Slide, Tile,
    TileMap, Vec2, Walk, Watch, World,
};
use fastrand::Rng;

use super::rect;

pub const LAYERS: [&str; 4] = ["a", "b", "c", "unwatched"];
/// The layers and priority of each watch.
pub const WATCHES: [(&str, &str, i32); 3] = [("a", "b", 0), ("a", "a", 2), ("c", "b", 0)];

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.u32(..choices.len() as u32) as usize]
}

/// Often whole numbers, so that bodies lie flush.
pub fn vector(rng: &mut Rng, reach: i32) -> Vec2 {
    let step = pick(rng, &[1.0, 1.0, 0.37]);
    let mut part = || (f64::from(rng.i32(-reach..=reach)) / step).round() * step;
    Vec2::new(part(), part())
}

pub fn shape(rng: &mut Rng) -> Shape {
    let (width, height) = (f64::from(rng.u8(4..24)), f64::from(rng.u8(4..24)));
    match rng.u8(..10) {
        0 | 1 => Circle::new(1.0, 0.0, width / 2.0).unwrap().into(),
        2 => Capsule::new((0, 0), (width, height), 3.0).unwrap().into(),
        3 => Segment::new((0, 0), (width, -height)).unwrap().into(),
        4 => Polygon::new([(0.0, 0.0), (width, 2.0), (3.0, 3.0), (0.0, height)]).unwrap().into(),
        5 => TileMap::from_rows(["#.#", "/#-"], (8, 8)).unwrap().into(),
        6 => Mask::from_fn(12, 9, |x, y| (x / 3 + y / 3) % 3 != 0).unwrap().into(),
        _ => rect(0.0, 0.0, width, height).into(),
    }
}

pub fn add_any(world: &mut World<u32>, rng: &mut Rng, reach: i32) -> Handle {
    let body = Body::new(shape(rng)).position(vector(rng, reach)).layer(pick(rng, &LAYERS));
    let body = body.angle(pick(rng, &[0.0, 0.0, 0.0, 0.7])).enabled(rng.u8(..10) > 0);
    match rng.u8(..12) {
        0 => world.add_solid(body, rng.u32(..)),
        1 => world.add_solid(body.one_way((0, -1)), rng.u32(..)),
        2..6 => world.add_actor(body, rng.u32(..)),
        _ => world.add(body, rng.u32(..)),
    }
    .unwrap()
}

pub fn crowd(rng: &mut Rng, bodies: usize, reach: i32) -> World<u32> {
    let mut world = World::with_layers(LAYERS).unwrap();
    for (a, b, priority) in WATCHES {
        world.watch(a, b, Watch::new().priority(priority).hits(a == "a")).unwrap();
    }
    (0..bodies).for_each(|_| _ = add_any(&mut world, rng, reach));
    world
}

/// One call, which the world may refuse.
pub fn edit(world: &mut World<u32>, rng: &mut Rng, reach: i32, sweeps: bool) {
    let bodies: Vec<Handle> = world.bodies().map(|body| body.handle()).collect();
    if bodies.len() < 4 {
        add_any(world, rng, reach);
        return;
    }
    let (body, other, delta) = (pick(rng, &bodies), pick(rng, &bodies), vector(rng, 30));
    let _ = match rng.u8(..12) {
        0 => world.set_hurtbox(body, shape(rng)),
        1 => world.attack(body, shape(rng), rng.u32(1..4)),
        _ => Ok(()),
    };
    let _ = match rng.u8(..if sweeps { 32 } else { 16 }) {
        0 | 1 => world.remove(body).map(drop),
        2 | 3 => {
            add_any(world, rng, reach);
            Ok(())
        }
        4 => world.set_enabled(body, rng.u8(..3) > 0),
        5 => world.set_layer(body, pick(rng, &LAYERS)),
        6 => world.set_shape(body, shape(rng)),
        7 => world.set_angle(body, pick(rng, &[0.0, 0.0, 1.0, std::f64::consts::PI])),
        8 => world.set_tile(body, (rng.i32(0..3), 0), rng.bool().then(Tile::full).as_ref()),
        9 => world.erase(body, &Circle::new(delta.x, delta.y, 20.0).unwrap()).map(drop),
        10 if rng.bool() => world.attach(body, other),
        10 | 11 => world.detach(body),
        12 => world
            .find_layers([pick(rng, &LAYERS)])
            .and_then(|it| world.set_blocked_by(body, it | SOLIDS)),
        13..16 => world.set_position(body, vector(rng, reach)),
        _ if world.body(body).unwrap().kind() == BodyKind::Solid => {
            world.move_and_carry(body, delta).map(drop)
        }
        16..20 => world.move_and_walk(body, delta, Walk::new().step_height(3.0)).map(drop),
        20..24 => world.move_and_slide(body, delta, Slide::new()).map(drop),
        24..26 => world.move_and_bounce(body, delta * 4.0, 1.0).map(drop),
        26 => world.ride(body, other),
        _ => world.move_and_stop(body, delta).map(drop),
    };
}
