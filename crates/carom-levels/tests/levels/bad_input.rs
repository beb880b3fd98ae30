//! Damaged files, odd files and files beyond the limits.

use carom_levels::{Error, ErrorKind, Image, Level, Options, Sprite};

use crate::support::*;
use crate::{images, ldtk, sprite_file, sprites};

fn refusal(text: &str) -> Error {
    try_load(&[("a.tmx", text)], &Options::new()).unwrap_err()
}

fn packed_layer(side: u32, bytes: &[u8]) -> String {
    let data = base64(&zlib(bytes));
    format!(
        r#"<layer name="a" width="{side}" height="{side}"><data encoding="base64" compression="zlib">{data}</data></layer>"#
    )
}

#[test]
fn an_oddly_saved_map_loads_as_the_clean_one_does() {
    let clean = map(2, 1, &(tileset("") + &layer("Murs é", "\n1,0\n")));
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let expected = try_load(&[("a.tmx", &clean)], &solid(&["Murs é"])).unwrap();
    for bytes in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        utf16(&format!("\u{feff}{clean}")),
        format!("<?xml version='1.0' encoding='windows-1252'?>{clean}")
            .chars()
            .map(|it| it as u8)
            .collect(),
        format!("<?xml version='1.0' encoding='UTF-16'?>{clean}").into(),
        format!("\n<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'><!-- note -->{clean}")
            .into(),
        clean
            .replace("<map ", "<map version='9.0' mood='calm' ")
            .replace("<data", "<shader><data/></shader><data")
            .into(),
    ] {
        let level = Level::from_bytes("a.TMX", &bytes, &solid(&["Murs é"]), no_files).unwrap();
        assert_eq!((level.objects(), level.warnings()), (expected.objects(), &[][..]));
    }
}

#[test]
fn an_error_names_the_file_and_the_place() {
    let object =
        |inside: &str| map(1, 1, &objects("Things", &format!("<object id='12' {inside}</object>")));
    for (text, parts) in [
        ("<map>\n<layer>\n</map>".to_owned(), &["line 3", "layer"][..]),
        ("<map>\n<layer>".to_owned(), &["line 2", "ends inside <layer>"]),
        ("{\"type\": \"map\",\n oops".to_owned(), &["line 2"]),
        (map(2, 2, &layer("Walls", "1,1,x,1")), &["layer \"Walls\"", "cell (0, 1)", "\"x\""]),
        (map(2, 2, &layer("Walls", "1,1,1")), &["layer \"Walls\"", "3 cells instead of 4"]),
        (map(1, 1, &packed_layer(2, &[0; 15])), &["15 bytes instead of 16"]),
        (map(1, 1, "<tileset firstgid='1' source='gone.tsx'/>"), &["tileset", "gone.tsx"]),
        (map(1, 1, "").replace("tilewidth=\"16\"", "tilewidth=\"0\""), &["tilewidth", "\"0\""]),
        (map(1, 1, "").replace("orthogonal", "spherical"), &["spherical"]),
        (object("x='NaN'>"), &["layer \"Things\"", "object 12", "x must be", "NaN"]),
        (object("y='1e99'>"), &["object 12", "1e99"]),
        (object("><polygon points='0,0 4'/>"), &["line 1", "\"4\""]),
        (tileset(""), &["tileset, not a level"]),
        ("1,1\n1,1".to_owned(), &["line 1"]),
        (String::new(), &["empty"]),
        (
            ldtk::mixed_project().replace("[1,2,3,0]", "[1,2,-3,0]"),
            &["level \"One\"", "layer \"Collisions\"", "intGridCsv[2]"],
        ),
    ] {
        assert_mentions(&refusal(&text), &[&["a.tmx: "], parts].concat());
    }
    let missing = Level::load("no/such.tmx", &Options::new()).unwrap_err();
    assert_eq!(
        (missing.kind(), missing.missing_file()),
        (ErrorKind::Unreadable, Some("no/such.tmx"))
    );
}

#[test]
fn every_cut_of_a_file_is_refused() {
    let tiled = map(2, 1, &(tileset("") + &layer("a", "1,0")));
    for bytes in [tiled.into_bytes(), ldtk::mixed_project().into_bytes(), sprites::fighter()] {
        for length in 0..bytes.len() {
            assert!(
                Level::from_bytes("a.json", &bytes[..length], &Options::new(), no_files).is_err(),
                "{length}"
            );
        }
    }
}

#[test]
fn a_file_beyond_a_limit_is_refused_by_what_it_declares() {
    for text in [
        map(100_000, 100_000, &layer("a", "1")),
        map(1, 1, &packed_layer(8192, b"never unpacked").repeat(5)),
        map(1, 1, &"<group>".repeat(100_000)),
        "[".repeat(100_000),
        ldtk::mixed_project().replace(r#""__cHei":1"#, r#""__cHei":2000000000"#),
    ] {
        assert_eq!(refusal(&text).kind(), ErrorKind::LimitExceeded, "{}", refusal(&text));
    }
    for grid in ["#\n".repeat(2_000_000), "#".repeat(9000) + &"\n#".repeat(9000)] {
        let error = try_load(&[("a.txt", &grid)], &Options::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded);
    }
    let huge = sprite_file::file(60_000, 60_000, &[(100, Vec::new())]);
    assert_eq!(
        Sprite::from_bytes("a.ase", &huge, no_files).unwrap_err().kind(),
        ErrorKind::LimitExceeded
    );

    let path = scratch("limits").join("huge.tmx");
    std::fs::File::create(&path).unwrap().set_len(300 << 20).unwrap();
    assert_mentions(&Level::load(&path, &Options::new()).unwrap_err(), &["huge.tmx", "256 MiB"]);
    std::fs::remove_file(path).unwrap();
}

#[test]
fn a_png_is_refused_by_the_size_in_its_header() {
    let resized = |side: u32| {
        let mut bytes = images::drawn(&["#"]);
        bytes[16..24].copy_from_slice(&[side.to_be_bytes(), side.to_be_bytes()].concat());
        let mut sum = flate2::Crc::new();
        sum.update(&bytes[12..29]);
        bytes[29..33].copy_from_slice(&sum.sum().to_be_bytes());
        Image::from_bytes(&bytes).unwrap_err()
    };
    assert_eq!(resized(100_000).kind(), ErrorKind::LimitExceeded);
    assert_mentions(&resized(16_000), &["too short"]);
}

#[test]
fn nothing_expands_beyond_what_was_declared() {
    assert_mentions(
        &refusal(&map(1, 1, &packed_layer(2, &vec![0; 1 << 20]))),
        &["more than 16 bytes"],
    );
    let entities = r#"<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;"><!ENTITY c SYSTEM "other.txt">]>"#;
    for body in [layer("&b;", "1"), layer("a", "&c;")] {
        assert_mentions(&refusal(&(entities.to_owned() + &map(1, 1, &body))), &["entity"]);
    }
}

#[test]
fn references_that_go_round_are_refused_or_end() {
    let (uses_set, uses_template) = (
        map(1, 1, "<tileset firstgid='1' source='b'/>"),
        map(1, 1, &objects("a", "<object template='b'/>")),
    );
    for (first, second) in [
        (&*uses_set, "<tileset source='b'/>"),
        (&*uses_set, &*uses_set),
        (&*uses_template, "<template><object template='b'/></template>"),
        (r#"{"maps":[{"fileName":"b"}]}"#, r#"{"maps":[{"fileName":"a"}]}"#),
    ] {
        assert_mentions(
            &try_load(&[("a", first), ("b", second)], &Options::new()).unwrap_err(),
            &["a: ", "b "],
        );
    }
    // A tile's shape may come from a template that uses the same tileset.
    let template = "<template><tileset firstgid='1' source='c'/><object gid='1' width='4' height='4'/></template>";
    let set = tileset("<tile id='0'><objectgroup><object template='b'/></objectgroup></tile>");
    assert!(
        try_load(&[("a", &uses_template), ("b", template), ("c", &set)], &Options::new()).is_ok()
    );
}
