//! Combat is part of a snapshot.

use carom::{Handle, Hitbox, Repeat, Snapshot, World};
use fastrand::Rng;

use crate::json::knight;
use crate::{rect, victim_at};

/// One random call on one of `bodies`. Those on a dead body are refused, which is part of the test.
fn meddle(world: &mut World, bodies: &[Handle], rng: &mut Rng) {
    let body = bodies[rng.usize(..bodies.len())];
    let club = Hitbox::new(rect(rng.i32(-30..30), 0, 20, 8)).with("weight", [rng.f64()]);
    let _ = match rng.u8(..12) {
        0 => world.play(body, ["idle", "slash", "burst"][rng.usize(..3)]),
        1 => world.attack(body, club.with_group(rng.u32(..3)), rng.u32(1..6)),
        2 => world.set_hitbox(body, club.with_trail(true).with_repeat(Repeat::Every(4))),
        3 => world.set_mirrored(body, rng.bool()),
        4 => world.set_grace(body, rng.u32(..4)),
        5 => world.set_team(body, rng.bool().then_some("red")),
        6 => world.set_paused(body, rng.u8(..4) == 0),
        7 if rng.u8(..20) == 0 => {
            world.move_and_stop(body, (80, 0)).and_then(|_| world.remove(body)).map(drop)
        }
        _ => world.move_and_stop(body, (rng.i32(-9..=9), rng.i32(-9..=9))).map(drop),
    };
}

#[test]
fn a_fight_restored_from_bytes_in_mid_frame_goes_on_the_same() {
    let (mut world, set, mut blows) = (World::new(), knight(), 0);
    let bodies: Vec<Handle> = (0..12).map(|index| victim_at(&mut world, index * 9, 0)).collect();
    bodies.iter().for_each(|&body| world.set_box_set(body, &set).unwrap());
    let mut twin = world.clone();
    for frame in 0..150 {
        for world in [&mut world, &mut twin] {
            let mut rng = Rng::with_seed(frame);
            (0..8).for_each(|_| meddle(world, &bodies, &mut rng));
        }
        let saved = Snapshot::from_bytes(&twin.snapshot().to_bytes()).unwrap();
        twin.end_frame();
        twin.restore(&saved);
        let events = world.end_frame();
        assert_eq!(twin.end_frame(), events, "frame {frame}");
        assert_eq!(twin.checksum(), world.checksum());
        blows += events.len();
    }
    assert!(blows > 100 && world.len() < bodies.len(), "{blows}");
}

#[test]
fn the_checksum_sees_every_part_of_a_fighter() {
    let mut world = World::new();
    let body = victim_at(&mut world, 0, 0);
    victim_at(&mut world, 5, 0);
    type Change<'c> = &'c dyn Fn(&mut World) -> carom::Result<()>;
    let changes: [Change; 12] = [
        &|world| world.set_box_set(body, &knight()),
        &|world| world.play(body, "slash"),
        &|world| world.set_paused(body, true),
        &|world| world.set_frame(body, 1),
        &|world| world.set_mirrored(body, true),
        &|world| world.set_mirror_axis(body, 0.0),
        &|world| world.set_team(body, ""),
        &|world| world.set_grace(body, 1),
        &|world| world.set_invulnerable(body, 1),
        &|world| world.set_hitbox(body, rect(-10, 0, 9, 9)),
        &|world| world.set_hitbox(body, Hitbox::new(rect(-10, 0, 9, 9)).with("damage", 1)),
        &|world| world.attack(body, Hitbox::new(rect(-10, 0, 9, 9)).with("damage", 1), 5),
    ];
    let mut seen = std::collections::BTreeSet::from([world.checksum()]);
    for (index, change) in changes.iter().enumerate() {
        change(&mut world).unwrap();
        assert!(seen.insert(world.checksum()), "change {index}");
    }
    assert!(!world.end_frame().is_empty() && seen.insert(world.checksum()));
    world.new_attack(body).unwrap();
    assert!(seen.insert(world.checksum()));
}
