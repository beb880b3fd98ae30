//! Files as editors, spreadsheets and people save them.

use carom_levels::{Level, Options, WarningKind};

use crate::support::*;

#[test]
fn tileds_csv_export_has_flips_names_and_full_layers() {
    for (folder, names, expected) in [
        ("flipped", ["tiles/1", "World/1"], "....|###o"),
        ("full-layer", ["tiles/0", "World/0"], "####|#oo#|####"),
        ("named-tiles", ["tiles/wall", "World/0"], "....|..o.|####"),
    ] {
        let export = fixture(&format!("csv-export-{folder}/map.csv"), &solid(&names[..1]));
        let map = fixture(&format!("csv-export-{folder}/map.tmx"), &solid(&names[1..]));
        assert_eq!((&*picture(&export), export.warnings()), (expected, &[][..]));
        assert_eq!(picture(&map), expected.replace('o', "."));
    }
}

#[test]
fn a_flip_in_the_export_mirrors_the_shape_of_its_id() {
    let level = fixture("csv-export-flipped/map.csv", &solid(&["tiles/1"]).shape("tiles/1", '/'));
    let world = world(&level);
    assert_eq!(
        [2, 18].map(|x| world.raycast((x, 0), (0, 32)).first().unwrap().point.y),
        [30.0, 18.0]
    );
}

#[test]
fn rows_pasted_from_python_load() {
    for (name, expected) in [
        ("level", "........|..o...##|########"),
        ("assigned", "#......#|#.o....#|########"),
        ("bare", "#......#|#.o....#|########"),
    ] {
        assert_eq!(
            picture(&fixture(&format!("grid-python-strings/{name}.txt"), &Options::new())),
            expected
        );
    }
}

#[test]
fn a_refusal_names_the_line_or_the_editor() {
    for (name, parts) in [
        ("grid-spreadsheet-headings/letters.csv", &["line 1", "headings"][..]),
        ("grid-spreadsheet-headings/pandas.csv", &["line 1", "headings"]),
        ("grid-comment-line/level.txt", &["line 1", "# Level 1"]),
        ("grid-not-a-level/atlas.txt", &["line 1", "hero"]),
        ("other-editors/godot.tscn", &["Godot"]),
        ("other-editors/ogmo.json", &["Ogmo", "CSV"]),
        ("other-editors/map.lua", &["Tiled's Lua export", "JSON"]),
    ] {
        assert_mentions(&try_fixture(name, &Options::new()).expect_err(name), parts);
    }
}

#[test]
fn a_list_of_places_is_warned_of() {
    let level = fixture("grid-not-a-level/coins.csv", &solid(&["tiles"]));
    assert!(warnings(&level, WarningKind::Assumed)[0].contains("list of places"));
}

#[test]
fn a_full_width_digit_is_its_number() {
    assert_eq!(
        picture(&fixture("csv-fullwidth-digit/level.csv", &solid(&["tiles/1"]))),
        "###|#.#|###"
    );
}

#[test]
fn xml_is_in_the_encoding_that_it_declares() {
    let level = fixture("xml-declared-encoding/map.tmx", &solid(&["Стены"]));
    assert_eq!((level.objects()[0].layer(), level.warnings()), ("Стены", &[][..]));
}

#[test]
fn invalid_bytes_keep_the_collision_and_are_warned_of() {
    let level = fixture("one-bad-byte/level.txt", &Options::new());
    assert_eq!(picture(&level), "####|#.o#|####");
    assert!(
        warnings(&level, WarningKind::Assumed)[0]
            .starts_with("line 2 has bytes that are not UTF-8")
    );

    let latin = |text: &str| text.chars().map(|letter| letter as u8).collect::<Vec<u8>>();
    let text = map(
        2,
        1,
        &("<tileset firstgid='1' source='a.tsx'/>".to_owned() + &layer("Walls é", "1,0")),
    );
    let load = |options| {
        Level::from_bytes("a.tmx", &latin(&text), &options, |_| Ok(latin("<tileset name='é'/>")))
    };
    let level = load(Options::new()).unwrap();
    assert_eq!(picture(&level), "#.");
    assert!(warnings(&level, WarningKind::Assumed)[1].starts_with("a.tsx: line 1"));
    assert_mentions(&load(solid(&["Walls é"])).unwrap_err(), &["not UTF-8", "Walls é"]);
}

#[test]
fn a_tile_without_a_size_has_its_images_or_a_warning() {
    let name = "collection-without-image-size/map.tmx";
    let level = fixture(name, &Options::new());
    assert_eq!((bounds(&level), level.warnings()), (vec![[0.0, 48.0, 16.0, 16.0]], &[][..]));
    let bytes = std::fs::read(fixture_path(name)).unwrap();
    let level = Level::from_bytes("a.tmx", &bytes, &Options::new(), no_files).unwrap();
    assert!(warnings(&level, WarningKind::Assumed)[0].contains("small.png"));
}

#[test]
fn a_worlds_pattern_matches_whole_names() {
    let names =
        ["room_1_0.tmx", "room_1_0.tmx.bak", "._room_1_0.tmx", "old room_2_0.tmx", "room_1_0.png"];
    for pattern in [r"room_(\\d+)_(\\d+)\\.tmx", r"room_(\\d+)_(\\d+)", r"\\S*_(\\d+)_(\\d+).tmx"] {
        let world = format!(r#"{{"type":"world","patterns":[{{"regexp":"{pattern}"}}]}}"#);
        let files = [("a.world", &*world), (names[0], &map(1, 1, ""))];
        assert_eq!(
            try_load(&files, &Options::new().files(names)).unwrap().level_names(),
            ["room_1_0"]
        );
    }
}
