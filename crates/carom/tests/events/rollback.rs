use carom::{Body, Event, Handle, Snapshot, Tile, TileMap, Walk, Watch, World};
use fastrand::Rng;

use super::rect;
use super::script::{LAYERS, crowd, edit, pick};

const CALLS_IN_A_FRAME: u64 = 8;

/// What one call shows: the events, if it ends a frame, all pairs, the data and the checksum.
type Seen = (Vec<Event>, Vec<(Handle, Handle)>, Vec<u32>, u64);

/// Call number `step` of a game. It depends on nothing but the seed and the world.
pub fn call(world: &mut World<u32>, seed: u64, step: u64) -> Seen {
    let rng = &mut Rng::with_seed(seed << 32 | step);
    let (a, b) = (pick(rng, &LAYERS[..3]), pick(rng, &LAYERS[..3]));
    match rng.u8(..40) {
        0 => world.watch(a, b, Watch::new().once(rng.bool()).hits(true)).unwrap(),
        1 => _ = world.unwatch(a, b).unwrap(),
        _ => edit(world, rng, 40, !(step / CALLS_IN_A_FRAME).is_multiple_of(3)),
    }
    let ends_frame = (step + 1).is_multiple_of(CALLS_IN_A_FRAME);
    let events = if ends_frame { world.end_frame() } else { Vec::new() };
    (events, world.pairs().all(), world.bodies().map(|it| *it.data()).collect(), world.checksum())
}

#[test]
fn a_run_rolled_back_at_random_equals_the_straight_run() {
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        // The large worlds mend their lists of pairs rather than make them anew.
        let mut world = if seed % 12 == 0 { crowd(rng, 400, 250) } else { crowd(rng, 25, 40) };
        let mut straight = world.clone();
        let expected: Vec<Seen> = (0..160).map(|step| call(&mut straight, seed, step)).collect();

        for step in 0..160 {
            if rng.u8(..12) == 0 {
                let saved = world.snapshot();
                (step..step + rng.u64(..20)).for_each(|step| _ = call(&mut world, seed + 1, step));
                if rng.bool() {
                    world.restore(&saved);
                } else {
                    let bytes = saved.to_bytes_with_data().unwrap();
                    world.restore(&Snapshot::from_bytes_with_data(&bytes).unwrap());
                }
                assert_eq!(world.checksum(), saved.checksum());
                assert_eq!(world.snapshot().to_bytes(), saved.to_bytes());
            }
            assert_eq!(
                call(&mut world, seed, step),
                expected[step as usize],
                "seed {seed}, {step}"
            );
        }
    }
}

#[test]
fn a_new_world_goes_on_from_bytes_as_the_old_one_does() {
    for seed in 0..20 {
        let mut old = crowd(&mut Rng::with_seed(seed), 25, 40);
        (0..43).for_each(|step| _ = call(&mut old, seed, step));
        let mut new = World::new();
        new.restore_with(&Snapshot::from_bytes(&old.snapshot().to_bytes()).unwrap(), |_, _, ()| 0);
        for step in 43..100 {
            let [old, new] = [&mut old, &mut new].map(|world| {
                let (events, _, _, checksum) = call(world, seed, step);
                // A handle is written without its world.
                (format!("{events:?}"), checksum)
            });
            assert_eq!(old, new);
        }
    }
}

#[test]
fn removed_bodies_return_and_later_ones_die_until_their_handles_are_issued_again() {
    let (mut world, shape) = (World::new(), rect(0.0, 0.0, 1.0, 1.0));
    let old = world.add(shape, "old").unwrap();
    let saved = world.snapshot();
    let grow = |world: &mut World<&str>| {
        world.remove(old).unwrap();
        [(); 2].map(|()| world.add(Body::new(shape).layer("new"), "new").unwrap())
    };
    let later = grow(&mut world);

    world.restore(&saved);
    assert_eq!(*world.body(old).unwrap().data(), "old");
    assert!(later.iter().all(|&body| world.get(body).is_none()));
    assert_eq!((world.overlapping(&shape).all(), world.layers().count()), (vec![old], 1));
    assert_eq!(saved.data().collect::<Vec<_>>(), [(old.to_bits(), &"old")]);
    assert_eq!(grow(&mut world), later);
}

#[test]
fn the_checksum_covers_each_kind_of_state_but_not_data_or_leftovers() {
    let mut start = World::new();
    let map = start.add_solid(TileMap::from_rows(["###"], (10, 10)).unwrap(), 0).unwrap();
    let hero = start.add_actor(rect(0.0, -5.0, 5.0, 5.0), 0).unwrap();
    start.watch("default", "default", Watch::new()).unwrap();
    start.end_frame();
    type Change = fn(&mut World<i32>, Handle, Handle) -> carom::Result<()>;
    let changes: [Change; 15] = [
        |_, _, _| Ok(()),
        |world, _, hero| world.set_position(hero, (0.0, -1e-300)),
        |world, _, hero| world.set_angle(hero, 1.0),
        |world, _, hero| world.set_shape(hero, rect(0.0, -5.0, 5.0, 4.0)),
        |world, _, hero| world.set_layer(hero, "other"),
        |world, _, hero| world.set_enabled(hero, false),
        |world, _, hero| world.set_blocked_by(hero, carom::Layers::NONE),
        |world, _, hero| world.remove(hero).map(drop),
        |world, _, hero| world.move_and_walk(hero, (0, 1), Walk::new()).map(drop),
        |world, map, hero| world.attach(hero, map),
        |world, map, _| world.set_one_way(map, Some(carom::Vec2::UP)),
        |world, map, _| world.set_tile(map, (3, 0), Some(&Tile::full())),
        |world, _, _| world.layer("other").map(drop),
        |world, _, _| world.watch("default", "default", Watch::new().priority(1)),
        |world, _, _| world.unwatch("default", "default").map(drop),
    ];
    let checksums = changes.map(|change| {
        let mut world = start.clone();
        change(&mut world, map, hero).unwrap();
        world.end_frame();
        world.checksum()
    });
    assert_eq!(std::collections::BTreeSet::from(checksums).len(), changes.len());

    let mut world = start.clone();
    *world.data_mut(hero).unwrap() = 7;
    world.set_tile(hero, (0, 0), None).unwrap_err();
    assert_eq!(world.checksum(), start.checksum());
    world.move_and_stop(hero, (0, -8)).unwrap();
    world.move_and_stop(hero, (0, 8)).unwrap();
    assert_ne!(world.checksum(), start.checksum(), "the path is state");

    world.move_and_walk(hero, (3, 1), Walk::new()).unwrap();
    let [a, b] = [world, start].map(|mut world| {
        world.remove(hero).unwrap();
        world.end_frame();
        world.checksum()
    });
    assert_eq!(a, b);
}
