//! `carom check`.

use crate::{carom, fixture, map, write};

/// The kind and the place of each finding.
fn findings(name: &str, content: &str) -> Vec<(String, f64, f64)> {
    let outcome = carom(&["check", write(name, &map(content)), "--json"]);
    let report = outcome.json();
    let found = report["findings"].as_array().unwrap();
    assert_eq!(outcome.code, i32::from(!found.is_empty()));
    let number = |value: &serde_json::Value| value.as_f64().unwrap_or(-1.0);
    found
        .iter()
        .map(|it| (it["kind"].as_str().unwrap().into(), number(&it["x"]), number(&it["y"])))
        .collect()
}

fn walls(objects: &[String]) -> String {
    format!(r#"<objectgroup name="Walls">{}</objectgroup>"#, objects.concat())
}

fn rect(x: f64, y: f64, width: f64, height: f64) -> String {
    format!(r#"<object id="1" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
}

fn outline(kind: &str, points: &str) -> String {
    format!(r#"<object id="2"><{kind} points="{points}"/></object>"#)
}

#[test]
fn gaps_and_lips_are_found_with_their_places() {
    let floor = rect(0.0, 100.0, 50.0, 20.0);
    for (others, expected) in [
        (vec![rect(50.0, 100.0, 50.0, 30.0)], None),
        (vec![rect(40.0, 96.0, 50.0, 30.0)], None),
        (vec![rect(58.0, 100.0, 50.0, 20.0)], None),
        (vec![rect(10.0, 80.0, 20.0, 19.75).replace("id=", "name=\"crate\" id=")], None),
        (vec![rect(50.5, 100.0, 50.0, 20.0)], Some(("gap", 50.25, 110.0))),
        (vec![rect(50.001, 100.0, 50.0, 20.0)], Some(("gap", 50.0005, 110.0))),
        (vec![rect(50.5, 100.0, 50.0, 20.0), rect(40.0, 100.0, 20.0, 20.0)], None),
        (vec![rect(10.0, 80.0, 20.0, 19.75)], Some(("gap", 20.0, 99.875))),
        (vec![rect(50.0, 99.5, 50.0, 30.0)], Some(("lip", 50.0, 99.5))),
        (vec![rect(50.0, 100.25, 50.0, 30.0)], Some(("lip", 50.0, 100.0))),
        (vec![rect(30.0, 99.0, 50.0, 30.0)], Some(("lip", 30.0, 99.0))),
        (vec![rect(50.0, 99.5, 50.0, 30.0), rect(30.0, 80.0, 40.0, 30.0)], None),
        (vec![outline("polygon", "50,100 90,140 50,140")], None),
        (vec![outline("polygon", "50,99.5 90,139.5 50,139.5")], Some(("lip", 50.0, 99.5))),
        (vec![outline("polygon", "10,100 40,90 40,100")], None),
        (vec![outline("polyline", "50,100 80,90 80.5,90 99,99")], None),
        (vec![outline("polyline", "50.5,100 80,90")], Some(("gap", 50.5, 100.0))),
    ] {
        let found =
            findings("joints.tmx", &walls(&[std::slice::from_ref(&floor), &others[..]].concat()));
        assert_eq!(
            found,
            Vec::from_iter(expected.map(|(kind, x, y)| (kind.into(), x, y))),
            "{others:?}"
        );
    }
}

#[test]
fn a_tile_whose_shape_misses_its_edge_leaves_gaps() {
    let content = |width: f64| {
        let tile = format!(
            r#"<tile id="0"><objectgroup>{}</objectgroup></tile>"#,
            rect(0.0, 0.0, width, 16.0)
        );
        let layer =
            r#"<layer name="Walls" width="3" height="1"><data encoding="csv">2,1,2</data></layer>"#;
        format!(r#"<tileset firstgid="1" tilewidth="16" tileheight="16">{tile}</tileset>{layer}"#)
    };
    assert_eq!(findings("tiles.tmx", &content(15.5)), [("gap".into(), 31.75, 8.0)]);
    assert_eq!(findings("tiles.tmx", &content(16.0)), []);
}

#[test]
fn a_spawn_is_in_a_wall_only_when_it_is_well_inside() {
    let level = walls(&[rect(0.0, 100.0, 50.0, 20.0), rect(50.0, 100.0, 50.0, 20.0)]);
    for (spawn, is_inside) in [
        (r#"x="20" y="100""#, false),
        (r#"x="20" y="110""#, true),
        (r#"x="50" y="110""#, true),
        (r#"x="20" y="82" width="10" height="20""#, false),
        (r#"x="20" y="88" width="10" height="20""#, true),
    ] {
        let things = format!(
            r#"<objectgroup name="Things"><object name="PlayerStart" {spawn}/></objectgroup>"#
        );
        let kinds: Vec<String> =
            findings("spawn.tmx", &(level.clone() + &things)).into_iter().map(|it| it.0).collect();
        assert_eq!(kinds, Vec::from_iter(is_inside.then_some("spawn_in_wall")), "{spawn}");
    }
}

#[test]
fn bad_polygons_and_levels_without_collision_are_findings() {
    let crossed = walls(&[outline("polygon", "0,0 20,20 20,0 0,20")]);
    assert_eq!(findings("bad.tmx", &crossed), [("bad_polygon".into(), 10.0, 10.0)]);
    assert_eq!(findings("bad.tmx", ""), [("no_collision".into(), -1.0, -1.0)]);
}

#[test]
fn an_unreadable_file_is_an_error_in_json_too() {
    let outcome = carom(&["check", write("cut.tmx", "<map>\n<layer"), "--json"]);
    assert!(
        outcome.code == 2
            && outcome.json()["error"].as_str().unwrap().starts_with("cut.tmx: line 2")
    );
}

#[test]
fn solid_may_be_repeated_or_list_names_with_commas() {
    let grid = write("three.csv", "1,2,3");
    for options in
        [&["--solid", "tiles/1", "--solid", "tiles/3"][..], &["--solid", "tiles/1,tiles/3"]]
    {
        let report = carom(&[&["check", "--json", grid], options].concat()).json();
        assert_eq!(report["solid"], serde_json::json!(["tiles/1", "tiles/3"]));
    }
}

#[test]
fn areas_signs_and_crossing_paths_are_no_findings() {
    for name in ["spawn-false-alarms/map.tmx", "bad-polygon-on-path/map.tmx"] {
        let outcome = carom(&["check", &fixture(name)]);
        assert!(outcome.code == 0 && outcome.out.ends_with("0 findings\n"), "{}", outcome.out);
    }
}

#[test]
fn a_spawn_is_judged_by_its_whole_name_its_feet_and_its_size() {
    let level = walls(&[rect(0.0, 0.0, 160.0, 120.0)]);
    for (spawn, is_finding) in [
        (r#"name="Spawn Point" x="20" y="20""#, true),
        (r#"name="Ada" type="Player" x="20" y="20""#, true),
        (r#"name="player start" width="150" height="110""#, true),
        (r#"name="player start" width="150" height="150""#, false),
        (r#"name="player" x="20" y="100" width="16" height="32""#, false),
        (r#"name="start" type="cutscene" x="20" y="20""#, false),
        (r#"name="Slime" type="spawn" x="20" y="20""#, false),
        (r#"name="start the music" x="20" y="20""#, false),
    ] {
        let things = format!(r#"<objectgroup name="Things"><object {spawn}/></objectgroup>"#);
        assert_eq!(
            findings("names.tmx", &(level.clone() + &things)).len(),
            usize::from(is_finding),
            "{spawn}"
        );
    }
}

#[test]
fn a_finding_is_spelled_as_in_the_bindings_and_as_it_was_released() {
    let empty = write("empty.tmx", &map(""));
    let finding = &carom(&["check", empty, "--json"]).json()["findings"][0];
    assert_eq!(
        (&finding["code"], &finding["kind"]),
        (&"no-collision".into(), &"no_collision".into())
    );
    assert!(carom(&["check", empty]).out.contains("\nno-collision: "));
}

#[test]
fn every_command_warns_once_of_a_guess_with_the_options_that_end_it() {
    let file = fixture("layer-name-veto/map.tmx");
    for command in [
        &["check", "--json"][..],
        &["view", "-o", "guess.svg"],
        &["run", "--frames=1", "--bodies=1"],
    ] {
        let outcome = carom(&[command, &[&file]].concat());
        assert_eq!((outcome.code, outcome.err.matches("guessed-solid").count()), (0, 1));
        assert!(
            outcome.err.contains("--solid 'Sky Platforms' --solid 'Water Collision'"),
            "{}",
            outcome.err
        );
        assert_eq!(carom(&[command, &[&file, "--solid", "Ground"]].concat()).err, "");
    }
    let report = carom(&["check", "--json", &file]).json();
    assert_eq!(report["guessed_solid"][0], "Sky Platforms");
}

#[test]
fn parts_are_named_by_tile_id() {
    let file = fixture("tile-id-not-addressable/map.tmx");
    let report =
        carom(&["check", "--json", &file, "--solid", "World/0", "--shape", "World/1=/"]).json();
    let outcomes = report["decisions"].as_array().unwrap().iter();
    let outcomes: Vec<_> =
        outcomes.map(|it| format!("{} {}", it["outcome"].as_str().unwrap(), it["count"])).collect();
    assert_eq!(outcomes, ["ignored 1", "plain 1", "solid 6"]);
}
