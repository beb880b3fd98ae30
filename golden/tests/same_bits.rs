//! The scene's outcome against `expected.json`, and the bytes of a released snapshot.

use carom::{Snapshot, World};
use serde_json::{Value, json};

const EXPECTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/expected.json");
const TURNING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/expected-turning.txt");
const FORMAT_2: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/snapshot-2.bin");
const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/snapshot-1.bin");

#[test]
fn the_scene_gives_the_same_bits_at_every_simd_level() {
    let mut outcomes = Vec::new();
    carom::for_each_simd_level(|level| {
        let outcome = carom_golden::play().unwrap();
        assert!(outcome.events.iter().all(|&count| count > 0), "{:?}", outcome.events);
        let found = json!({
            "checksum": format!("{:016x}", outcome.checksum),
            "events": outcome.events,
            "snapshot": crc32fast::hash(&outcome.snapshot),
            "transcript": outcome.transcript,
        });
        outcomes.push((level.to_owned(), found));
    });
    if std::env::var_os("CAROM_BLESS").is_some() {
        std::fs::write(EXPECTED, format!("{:#}\n", outcomes[0].1)).unwrap();
    }
    let expected: Value = serde_json::from_slice(&std::fs::read(EXPECTED).unwrap()).unwrap();
    for (level, found) in outcomes {
        println!("{} {level}: {found}", std::env::consts::ARCH);
        assert_eq!(found, expected, "if carom was meant to change, run again with CAROM_BLESS=1");
    }
}

#[test]
fn turns_give_the_same_bits_at_every_simd_level() {
    let play = || format!("{:08x}\n", carom_golden::play_turning().unwrap());
    if std::env::var_os("CAROM_BLESS").is_some() {
        std::fs::write(TURNING, play()).unwrap();
    }
    let expected = std::fs::read_to_string(TURNING).unwrap();
    carom::for_each_simd_level(|level| assert_eq!(play(), expected, "{level}"));
}

/// The file is the scene's snapshot as it was when format 2 was released. It never changes.
#[test]
fn a_snapshot_in_format_2_is_read_whole() {
    let bytes = std::fs::read(FORMAT_2).unwrap();
    let mut world = World::new();
    world.restore(&Snapshot::from_bytes(&bytes).unwrap());
    assert_eq!(world.snapshot().to_bytes(), bytes);

    let boss = world.bodies().find(|body| body.mass() == 6.0).unwrap();
    assert_eq!(boss.ignored().count(), 1);
    assert_eq!(world.bodies().filter(|body| body.carries()).count(), 2);
    assert!(world.bodies().any(|body| body.tile((2, 3)).is_some_and(|tile| tile.name() == "ice")));
}

/// The file is the scene's snapshot as it was when format 1 was released. It never changes.
#[test]
fn a_snapshot_in_format_1_is_read_whole() {
    let bytes = std::fs::read(FORMAT_1).unwrap();
    let mut world = World::new();
    world.restore(&Snapshot::from_bytes(&bytes).unwrap());
    // Format 2 is format 1 with an empty list after it, between the version and the checksum.
    let (again, start) = (world.snapshot().to_bytes(), b"carom snapshot".len() + 1);
    assert_eq!(again[start..again.len() - 4], [&bytes[start..bytes.len() - 4], &[0]].concat());

    let on = |layer| world.bodies().filter(move |body| body.layer_name() == layer);
    assert_eq!((on("swarm").count(), on("level").count()), (124, 6));
    let (hero, foe) = (on("hero").next().unwrap(), on("foe").next().unwrap());
    assert_eq!(on("hero").filter(|body| body.parent() == Some(hero.handle())).count(), 1);
    assert_eq!((hero.fighter().team(), foe.fighter().team()), (Some("good"), Some("bad")));
    assert!(world.end_frame().iter().any(|event| event.fraction < 1.0), "it has the frame's paths");
}
