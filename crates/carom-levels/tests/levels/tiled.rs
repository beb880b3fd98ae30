//! Tiled's tile layers, tilesets and worlds.

use std::io::Write;

use carom::{Shape, Vec2};
use carom_levels::{Level, Options, WarningKind};

use crate::support::*;

const H: u32 = 1 << 31;
const V: u32 = 1 << 30;
const D: u32 = 1 << 29;

fn shaped(id: u32, objects: &str) -> String {
    format!(r#"<tile id="{id}"><objectgroup>{objects}</objectgroup></tile>"#)
}

fn one_cell(tileset: &str, id: u32) -> [f64; 4] {
    bounds(&load(&map(1, 1, &(tileset.to_owned() + &layer("a", &id.to_string()))), &solid(&["a"])))
        [0]
}

#[test]
fn a_tiles_shape_follows_all_eight_flips() {
    let set = tileset(&shaped(0, r#"<object width="4" height="8"/>"#));
    for (flips, expected) in [
        (0, [0, 0, 4, 8]),
        (H, [12, 0, 4, 8]),
        (V, [0, 8, 4, 8]),
        (H | V, [12, 8, 4, 8]),
        (D, [0, 0, 8, 4]),
        (D | H, [8, 0, 8, 4]),
        (D | V, [0, 12, 8, 4]),
        (D | H | V, [8, 12, 8, 4]),
    ] {
        assert_eq!(one_cell(&set, 1 | flips), expected.map(f64::from), "{flips:x}");
    }
}

#[test]
fn tiles_are_found_by_id_and_not_by_their_place_in_the_list() {
    let set = tileset(
        &(shaped(7, r#"<object width="4" height="8"/>"#)
            + &shaped(20, r#"<object width="1" height="1"/>"#)),
    );
    assert_eq!(one_cell(&set, 0x8000_0008), [12.0, 0.0, 4.0, 8.0]);
    assert_eq!(one_cell(&set, 2), [0.0, 0.0, 16.0, 16.0]);
    // The hexagonal turn is a flag on any map.
    assert_eq!(one_cell(&set, 0x1000_0008), [0.0, 0.0, 4.0, 8.0]);
}

#[test]
fn large_tiles_stand_on_their_cell_and_move_by_their_offset() {
    let tall = |attributes: &str, content: &str| {
        format!(
            r#"<tileset firstgid="1" tilewidth="32" tileheight="48" {attributes}>{content}</tileset>"#
        )
    };
    assert_eq!(one_cell(&tall("", ""), 1), [0.0, -32.0, 32.0, 48.0]);
    assert_eq!(one_cell(&tall("", ""), 1 | D), [0.0, -16.0, 48.0, 32.0]);
    assert_eq!(
        one_cell(&tall("", r#"<tileoffset x="-8" y="3"/>"#), 1 | H),
        [-8.0, -29.0, 32.0, 48.0]
    );
    assert_eq!(one_cell(&tall(r#"tilerendersize="grid""#, ""), 1), [0.0, 0.0, 16.0, 16.0]);
    let collection = r#"<tile id="4"><image width="8" height="20" source="gone.png"/></tile>
        <tile id="5" x="2" y="2" width="6" height="4"><image width="64" height="64" source="gone.png"/></tile>
        <tile id="6"><image width="64" height="32" source="gone.png"/></tile>"#;
    assert_eq!(one_cell(&tall("", collection), 5), [0.0, -4.0, 8.0, 20.0]);
    assert_eq!(one_cell(&tall("", collection), 6), [0.0, 12.0, 6.0, 4.0]);
    let fitted = tall(r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#, collection);
    assert_eq!(one_cell(&fitted, 7), [0.0, 4.0, 16.0, 8.0]);
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let bytes: Vec<u8> = [1_u32, 0, 1 | H].iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [
        ("", bytes.clone()),
        ("zlib", zlib(&bytes)),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
    ];
    let xml = |data: String| {
        map(3, 1, &format!(r#"{}<layer name="a" width="3" height="1">{data}</layer>"#, tileset("")))
    };
    let json = |data: String| {
        format!(
            r#"{{"width":3,"height":1,"tilewidth":16,"tileheight":16,"layers":[{{"type":"tilelayer","name":"a",{data}}}]}}"#
        )
    };
    let mut files = vec![
        xml("<data encoding='csv'>\r\n1, 0,\r\n2147483649\r\n</data>".into()),
        xml("<data><tile gid='1'/><tile/><tile gid='2147483649'/></data>".into()),
        json(r#""data":[1,0,2147483649]"#.into()),
    ];
    for (method, bytes) in packed {
        let text = base64(&bytes);
        files.push(xml(format!(
            "<data encoding='base64' compression='{method}'>\n  {text}\n </data>"
        )));
        files
            .push(json(format!(r#""encoding":"base64","compression":"{method}","data":"{text}""#)));
    }
    for file in files {
        assert_eq!(row(&load(&file, &solid(&["a"])), 0, 3), "#.#", "{file}");
    }
}

#[test]
fn an_infinite_map_has_its_chunks_at_their_places() {
    let layers = r#"<layer name="a" width="9" height="9"><data encoding="csv">
        <chunk x="-32" y="-16" width="2" height="1">0,1</chunk>
        <chunk x="1000000" y="0" width="1" height="2">0,1</chunk></data></layer>
        <layer name="empty" width="9" height="9"><data encoding="csv"/></layer>"#;
    let text = map(9, 9, &(tileset("") + layers)).replacen("<map", r#"<map infinite="1""#, 1);
    let level = load(&text, &solid(&["a", "empty"]));
    assert_eq!(bounds(&level), [[-496.0, -256.0, 16_000_512.0, 288.0]]);
    assert_eq!(level.bounds().left(), -496.0);
}

#[test]
fn groups_add_their_offsets_and_lend_their_names() {
    let inner =
        r#"<layer name="a" offsetx="0.5" visible="0"><data encoding="csv">1</data></layer>"#;
    let groups = format!(
        r#"<group name="out" offsetx="10" offsety="20"><group name="in" offsety="1">{inner}</group></group>"#
    );
    for name in ["a", "in", "out", "out/in", "out/in/a"] {
        let level = load(&map(1, 1, &(tileset("") + &groups)), &solid(&[name]));
        assert_eq!(bounds(&level), [[10.5, 21.0, 16.0, 16.0]]);
        assert_eq!(level.objects()[0].layer(), "a");
    }
}

#[test]
fn one_way_tiles_face_as_their_property_and_their_flips_say() {
    let plank = format!(
        r#"<object width="16" height="4">{}</object><object y="8" width="2" height="2"/>"#,
        property("oneWay", "true")
    );
    let tiles =
        format!(r#"<tile id="0">{}</tile>{}"#, property("one_way", "left"), shaped(1, &plank));
    let level = load(
        &map(4, 1, &(tileset(&tiles) + &layer("a", &format!("1,{},2,{}", 1 | H, 2 | V)))),
        &solid(&["a"]),
    );
    let Shape::TileMap(cells) = level.objects()[0].shape() else { panic!("cells are a tile map") };
    let facings: Vec<Vec<_>> =
        cells.cells().map(|(_, tile)| tile.shapes((16, 16)).map(|it| it.1).collect()).collect();
    let (left, right, up, down) =
        (Some(Vec2::LEFT), Some(Vec2::RIGHT), Some(Vec2::UP), Some(Vec2::DOWN));
    assert_eq!(facings, [vec![left], vec![right], vec![up, None], vec![down, None]]);
}

#[test]
fn cells_of_other_orientations_are_their_outlines() {
    let cell = |attributes: &str| {
        let text = format!(
            r#"<map {attributes} width="2" height="2" tilewidth="32" tileheight="16">{}{}</map>"#,
            tileset(""),
            layer("a", "0,0,0,1")
        );
        let level = load(&text, &solid(&["a"]));
        let corner = level.objects()[0].bounds();
        assert!(
            !world(&level).at_point((corner.left() + 1.0, corner.top() + 15.0)).any()
                || attributes.contains("-")
        );
        bounds(&level)[0]
    };
    assert_eq!(cell(r#"orientation="isometric""#), [16.0, 16.0, 32.0, 16.0]);
    assert_eq!(
        cell(r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#),
        [48.0, 8.0, 32.0, 16.0]
    );
    assert_eq!(
        cell(r#"orientation="hexagonal" hexsidelength="16" staggeraxis="x" staggerindex="even""#),
        [24.0, 16.0, 32.0, 16.0]
    );
    assert_eq!(cell(r#"orientation="oblique" skewx="8""#), [40.0, 16.0, 40.0, 16.0]);
}

#[test]
fn json_from_before_version_1_2_is_read() {
    let text = r#"{"version":1,"width":3,"height":1,"tilewidth":16,"tileheight":16,
        "layers":[{"type":"tilelayer","name":"World","data":[1,2,3],"properties":{"z":2}}],
        "tilesets":[{"firstgid":1,"tilewidth":16,"tileheight":16,"tileproperties":{"0":{"collides":"true"}},
            "tiles":{"2":{"objectgroup":{"objects":[{"x":4,"y":4,"width":8,"height":8,"ellipse":true}]}}}}]}"#;
    assert_eq!(row(&load(text, &Options::new()), 0, 3), "#.#");
}

#[test]
fn references_are_relative_to_the_file_that_makes_them() {
    let files = [
        (
            "maps/a.JSON",
            &*map(
                1,
                1,
                &(r#"<tileset firstgid="5" source="..\sets\é.tsj"/>"#.to_owned()
                    + &layer("a", "5")),
            ),
        ),
        (
            "sets/é.tsj",
            r#"{"tilewidth":16,"tileheight":16,"tiles":[{"id":0,"objectgroup":{"objects":[{"template":"t/box.tx","x":1}]}}]}"#,
        ),
        ("sets/t/box.tx", r#"<template><object width="3" height="5"/></template>"#),
    ];
    assert_eq!(bounds(&try_load(&files, &Options::new()).unwrap()), [[1.0, 0.0, 3.0, 5.0]]);
    assert_eq!(
        try_load(&files[..2], &Options::new()).unwrap_err().missing_file(),
        Some("sets/t/box.tx")
    );
}

#[test]
fn an_id_that_no_tileset_has_is_a_plain_tile_with_a_warning() {
    let set = r#"<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="4"/>"#;
    let level = load(&map(2, 1, &(set.to_owned() + &layer("Walls", "4,5"))), &Options::new());
    assert_eq!(row(&level, 0, 2), "##");
    let [warning] = level.warnings() else { panic!("{:?}", level.warnings()) };
    assert_eq!(
        (warning.kind, warning.position),
        (WarningKind::Assumed, Some(Vec2::new(16.0, 0.0)))
    );
}

#[test]
fn a_world_places_its_maps_by_list_and_by_pattern() {
    let folder = scratch("world");
    let one = map(
        1,
        1,
        &(r#"<tileset firstgid="1" source="SET.tsx"/>"#.to_owned() + &layer("Walls", "1")),
    );
    let world = r#"{"type":"world","maps":[{"fileName":"hub.tmx","x":-100,"y":7}],
        "patterns":[{"regexp":"p(\\d+)_(\\d+)\\.tmx","multiplierX":640,"multiplierY":480,"offsetY":-5}]}"#;
    for (name, text) in
        [("all.world", world), ("hub.tmx", &one), ("p02_01.tmx", &one), ("set.tsx", &tileset(""))]
    {
        std::fs::write(folder.join(name), text).unwrap();
    }
    let load = |options| Level::load(folder.join("all.world"), &options);
    assert_eq!(
        bounds(&load(Options::new()).unwrap()),
        [[-100.0, 7.0, 16.0, 16.0], [1280.0, 475.0, 16.0, 16.0]]
    );
    assert_eq!(
        bounds(&load(Options::new().level("p02_01")).unwrap()),
        [[1280.0, 475.0, 16.0, 16.0]]
    );
    assert_mentions(
        &load(Options::new().level("cave")).unwrap_err(),
        &["\"cave\"", "\"hub\", \"p02_01\""],
    );

    let set = tileset("");
    let files = [("all.world", world), ("hub.tmx", &one), ("p02_01.tmx", &one), ("SET.tsx", &set)];
    let listed = try_load(&files, &Options::new().files(files.map(|file| file.0))).unwrap();
    assert_eq!(bounds(&listed), bounds(&load(Options::new()).unwrap()));
    assert_eq!(bounds(&try_load(&files, &Options::new()).unwrap()), [[-100.0, 7.0, 16.0, 16.0]]);
}

#[test]
fn a_name_in_another_map_of_the_world_is_no_error() {
    let world = r#"{"maps":[{"fileName":"a.tmx"},{"fileName":"b.tmx"}]}"#;
    let [a, b] = ["Walls", "Gates"].map(|name| map(1, 1, &(tileset("") + &layer(name, "1"))));
    let files = [("w.world", world), ("a.tmx", &a), ("b.tmx", &b)];
    assert_eq!(row(&try_load(&files, &solid(&["Walls", "Gates"]).level("a")).unwrap(), 0, 1), "#");
    assert_mentions(
        &try_load(&files, &solid(&["Gate"]).level("a")).unwrap_err(),
        &["\"Gates\", \"Walls\""],
    );
}
