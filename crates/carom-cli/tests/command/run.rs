//! `carom run`.

use crate::{carom, map, sample, write};

#[test]
fn a_seed_gives_one_run_with_nothing_embedded() {
    let run = |seed| {
        let outcome = carom(&[
            "run",
            "--json",
            "--bodies",
            "400",
            "--walkers",
            "30",
            "--frames",
            "150",
            "--seed",
            seed,
        ]);
        assert_eq!(outcome.code, 0, "{}", outcome.out);
        ["bodies", "frames", "embedded", "sank", "stuck", "pairs", "hits"]
            .map(|key| outcome.json()[key].as_u64().unwrap())
    };
    let first = run("5");
    assert_eq!(first[..5], [400, 150, 0, 0, 0]);
    assert!(first[5] > 1000 && first[6] > 100, "{first:?}");
    assert_eq!(first, run("5"));
    assert_ne!(first, run("6"));
}

#[test]
fn an_open_level_keeps_its_bodies() {
    let outcome = carom(&[
        "run",
        write("open.tmx", &map("")),
        "--json",
        "--bodies",
        "50",
        "--walkers",
        "3",
        "--frames",
        "200",
    ]);
    assert!(outcome.err.contains("no collision"));
    assert!(outcome.code == 0 && outcome.json()["hits"].as_u64().unwrap() > 20);
}

#[test]
fn nothing_to_run_is_no_error() {
    let report = carom(&["run", "--json", "--bodies", "0", "--frames", "0"]).json();
    assert_eq!((&report["pairs"], &report["ms_per_frame"]), (&0.into(), &0.0.into()));
}

#[test]
fn real_levels_of_every_format_run_clean() {
    for name in [
        "ldtk/Typical_2D_platformer_example.ldtk",
        "ldtk/WorldMap_GridVania_layout.ldtk",
        "tiled/sticker-knight/sandbox2.tmx",
        "tiled/sticker-knight/hero.png",
        "tiled/rs-tiled/templates/example.tmj",
        "aseprite/tilemap.aseprite",
    ] {
        let Some(path) = sample(name) else { continue };
        let outcome = carom(&[
            "run",
            &path,
            "--json",
            "--bodies",
            "300",
            "--walkers",
            "20",
            "--frames",
            "100",
        ]);
        assert_eq!(outcome.code, 0, "{name}: {}{}", outcome.out, outcome.err);
        assert!(outcome.json()["hits"].as_u64().unwrap() > 0, "{name}");
    }
}
