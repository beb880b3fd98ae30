//! Mutated files give a level or an error, and never a panic.
//!
//! `CAROM_FUZZ_ROUNDS` sets how many are tried.

use carom::World;
use carom_levels::{Level, Options, Sprite};
use fastrand::Rng;

use crate::support::*;
use crate::{images, ldtk, sprites};

const NUMBERS: [&str; 16] = [
    "0",
    "-1",
    "1",
    "2",
    "0.5",
    "-16",
    "1e-300",
    "1e15",
    "-1e15",
    "1e308",
    "2147483647",
    "-2147483648",
    "4294967295",
    "536870913",
    "null",
    "[]",
];

fn seeds() -> Vec<Vec<u8>> {
    let shapes = r#"<object x="1" y="2" width="8" height="6" rotation="30"><ellipse/></object>
        <object width="4" height="9"><capsule/></object><object x="3"><polygon points="0,0 9,1 4,4 8,8 0,7 2,3"/></object>
        <object><polyline points="0,0 5,5 9,0"/></object><object gid="1" width="20" height="10"/><object template="t" x="4"/>"#;
    let tiles = format!(
        r#"<tileoffset x="1" y="2"/><grid orientation="isometric" width="16" height="8"/>
        <tile id="0" type="wall" width="8" height="24">{}<objectgroup>{shapes}</objectgroup></tile>"#,
        property("oneway", "left")
    );
    let chunks = r#"<layer name="Ground" offsetx="3"><data encoding="csv"><chunk x="-2" y="1" width="2" height="1">1,2</chunk></data></layer>"#;
    let layers = format!(
        r#"<group name="g" parallaxx="1">{}{}{chunks}</group>"#,
        layer("Walls", "1,2,0,2684354561"),
        objects("Solid", shapes)
    );
    let tiled = map(2, 2, &(tileset(&tiles) + &layers));
    let json = r#"{"type":"map","width":2,"height":1,"tilewidth":16,"tileheight":16,"layers":[{"type":"tilelayer","name":"Walls","data":[1,2]}],
        "tilesets":[{"firstgid":1,"tilewidth":16,"tileheight":16,"tiles":{"0":{"objectgroup":{"objects":[{"polygon":[{"x":0,"y":0},{"x":4,"y":1},{"x":1,"y":5}]}]}}}}]}"#;
    let texts = [
        tiled.replace("orthogonal", "isometric"),
        tiled.replace("orthogonal\"", "hexagonal\" hexsidelength=\"6\""),
        tiled.replace("orthogonal\"", "oblique\" skewx=\"6\" skewy=\"2\""),
        tiled,
        json.to_owned(),
        ldtk::mixed_project(),
        sprites::exported_fighter(),
        "sep=;\n1;0;P\n1;2;1\n".to_owned(),
        "#..-\n#/P\\\n####".to_owned(),
    ];
    let binaries = [sprites::fighter(), sprites::tiled_sprite(), images::drawn(&["#.", "##"])];
    texts.into_iter().map(String::into_bytes).chain(binaries).collect()
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    let at = random.usize(..bytes.len());
    let end = bytes.len().min(at + random.usize(1..24));
    let digit = (at..bytes.len()).find(|index| bytes[*index].is_ascii_digit());
    match (random.u32(..10), digit.filter(|_| bytes.is_ascii())) {
        (0, _) if end - at < bytes.len() => drop(bytes.drain(at..end)),
        (1, _) => {
            let (copy, to) = (bytes[at..end].to_vec(), random.usize(..bytes.len()));
            bytes.splice(to..to, copy);
        }
        (3.., Some(start)) => {
            let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            bytes.splice(start..start + length, random.choice(NUMBERS).unwrap().bytes());
        }
        (2..6, _) => bytes[at] = random.u8(..),
        _ => bytes[at] = random.choice([0, 1, 2, 3, 127, 255]).unwrap(),
    }
}

/// Whether it loaded.
fn exercise(bytes: &[u8]) -> bool {
    let resolve = |path: &str| match path {
        "t" => Ok(br#"<template><object width="3" height="3"/></template>"#.to_vec()),
        _ => Ok(images::drawn(&["#.##", "##.."])),
    };
    if let Ok(sprite) = Sprite::from_bytes("a", bytes, resolve) {
        drop((sprite.box_set(60.0, (0, 0)), sprite.mask(sprite.frame_count() - 1, 0)));
    }
    drop(Level::from_bytes("a", bytes, &Options::new().shape("wall", '/'), resolve));
    let Ok(level) = Level::from_bytes("a", bytes, &Options::new(), resolve) else { return false };
    let mut world = World::new();
    level.add_to(&mut world, |_| ()).unwrap();
    world.raycast((-5, -5), (50, 40)).all();
    true
}

#[test]
fn mutated_files_never_panic() {
    let rounds = std::env::var("CAROM_FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap());
    let (seeds, mut loaded) = (seeds(), 0);
    assert!(seeds.iter().all(|seed| exercise(seed)));
    for round in 0..rounds {
        let mut random = Rng::with_seed(round);
        let mut bytes = seeds[random.usize(..seeds.len())].clone();
        (0..random.u32(1..5)).for_each(|_| mutate(&mut bytes, &mut random));
        let outcome = std::panic::catch_unwind(|| exercise(&bytes));
        loaded += u64::from(
            outcome.unwrap_or_else(|_| panic!("round {round}: {}", bytes.escape_ascii())),
        );
    }
    assert!(loaded > rounds / 10, "only {loaded} of {rounds} files got past the parsers");
}
