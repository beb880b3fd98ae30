//! Real editor files, from the folder `CAROM_SAMPLES`.

use crate::carom;

fn sample(name: &str) -> String {
    format!("{}/{name}", std::env::var("CAROM_SAMPLES").expect("CAROM_SAMPLES names the folder"))
}

#[test]
#[ignore = "needs CAROM_SAMPLES"]
fn real_levels_have_no_findings() {
    for name in [
        "ldtk/Typical_2D_platformer_example.ldtk",
        "tiled/sticker-knight/sandbox.tmx",
        "aseprite/slice.aseprite",
    ] {
        let outcome = carom(&["check", &sample(name)]);
        assert!(outcome.code == 0 && outcome.out.ends_with("0 findings\n"), "{}", outcome.out);
    }
}

#[test]
#[ignore = "needs CAROM_SAMPLES"]
fn real_levels_of_every_format_run_clean() {
    for name in [
        "ldtk/Typical_2D_platformer_example.ldtk",
        "ldtk/WorldMap_GridVania_layout.ldtk",
        "tiled/sticker-knight/sandbox2.tmx",
        "tiled/sticker-knight/hero.png",
        "tiled/rs-tiled/templates/example.tmj",
        "aseprite/tilemap.aseprite",
    ] {
        let path = sample(name);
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
