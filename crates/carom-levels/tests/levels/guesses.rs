//! The loader never guesses in silence, and the `solid` that it shows gives the same level.

use carom_levels::{Level, Object, Options, Outcome, WarningKind};

use crate::support::*;

fn guess(level: &Level) -> Option<&str> {
    let guesses = warnings(level, WarningKind::GuessedSolid);
    assert!(guesses.len() <= 1, "{guesses:?}");
    guesses.first().copied()
}

fn solids(level: &Level) -> Vec<&Object> {
    level.objects().iter().filter(|object| object.is_solid()).collect()
}

/// Loads without `solid`, and checks that the line in the warning changes nothing but to end it.
fn guessed(load: impl Fn(&Options) -> Level) -> Level {
    let level = load(&Options::new());
    if let Some(guess) = guess(&level) {
        let line: Vec<String> =
            serde_json::from_str(guess.rsplit_once("solid=").unwrap().1).unwrap();
        assert_eq!(line, level.solid());
    }
    let named = load(&Options::new().solid(level.solid()));
    assert_eq!((solids(&named), guess(&named)), (solids(&level), None));
    level
}

fn from_fixture(folder: &str) -> Level {
    guessed(|options| fixture(&format!("{folder}/map.tmx"), options))
}

fn from_layers(content: &str) -> Level {
    let set = tileset(&format!(
        r#"<tile id="1">{}</tile><tile id="2" type="ladder"/>"#,
        property("collides", "true")
    ));
    guessed(|options| load(&map(4, 1, &(set.clone() + content)), options))
}

fn boxes(layer: &str, attributes: &[&str]) -> String {
    let object = |(it, id)| format!(r#"<object id="{id}" {it} width="16" height="16"/>"#);
    objects(layer, &attributes.iter().zip(1..).map(object).collect::<String>())
}

#[test]
fn a_collision_layer_outranks_the_words_in_its_objects_names() {
    assert_eq!(solids(&from_fixture("named-collider-not-solid")).len(), 5);
    let level =
        from_layers(&boxes("Collisions", &[r#"name="door frame""#, r#"name="ladder""#, ""]));
    assert_eq!(named(&level, Outcome::Plain), ["Collisions/ladder"]);
    assert_eq!(level.solid(), ["Collisions", "!Collisions/ladder"]);
    assert!(guess(&level).is_some());
}

#[test]
fn one_word_in_a_triggers_name_makes_no_wall() {
    let level = from_fixture("event-names-become-walls");
    assert_eq!((level.solid(), guess(&level)), (&["Collisions".to_owned()][..], None));
    let names = [
        r#"name="Go to second floor""#,
        r#"name="platform route 2""#,
        r#"name="Wallace""#,
        r#"type="SecretWall""#,
    ];
    assert_eq!(from_layers(&boxes("Things", &names)).solid(), ["Things/SecretWall"]);
}

#[test]
fn an_infinite_map_is_as_large_as_its_tiles_and_its_floor_is_a_floor() {
    for name in ["finite", "infinite"] {
        let level = fixture(&format!("infinite-floor-solid/{name}.tmx"), &Options::new());
        assert_eq!((sides(level.bounds()), solids(&level).len()), ([0.0, 0.0, 320.0, 320.0], 0));
        assert!(warnings(&level, WarningKind::NoCollision)[0].contains("\"Ground\""));
    }
}

#[test]
fn weak_or_opposed_evidence_decides_with_a_warning() {
    for (folder, solid) in [
        ("layer-name-veto", &["Sky Platforms", "Water Collision", "Walls No 2"][..]),
        ("items-on-obstacles-layer", &["Obstacles/wall"]),
        ("tile-property-on-scenery", &["Ground"]),
    ] {
        let level = from_fixture(folder);
        assert_eq!(level.solid(), solid);
        assert!(guess(&level).is_some(), "{folder}");
    }
}

#[test]
fn ground_is_walked_on_over_water_or_with_characters_inside_it() {
    let island = from_fixture("island-floor-solid");
    assert_eq!((solids(&island).len(), warnings(&island, WarningKind::NoCollision).len()), (0, 1));
    for (x, expected) in [(0, "o..#"), (16, "#o.#")] {
        let player = boxes("Things", &[&format!(r#"name="player" x="{x}""#)]);
        let level =
            from_layers(&(layer("Ground", "1,0,0,0") + &layer("Walls", "0,0,0,1") + &player));
        assert_eq!((&*row(&level, 0, 4), guess(&level).is_some()), (expected, true));
    }
}

#[test]
fn one_stray_solid_does_not_hide_that_no_tiles_are() {
    let level = from_fixture("one-stray-solid-hides-no-collision");
    assert!(guess(&level).unwrap().contains(r#"no tile layer is solid (it has "Foreground")"#));
}

#[test]
fn a_platform_among_colliders_may_be_one_way_and_the_warning_says_how() {
    let level = from_fixture("platform-class-two-way");
    assert!(guess(&level).unwrap().contains(r#"shapes={"Collisions/Platform": "-"}"#));
    let level = fixture(
        "platform-class-two-way/map.tmx",
        &Options::new().shape("Collisions/Platform", '-'),
    );
    assert_eq!(
        (named(&level, Outcome::OneWay), guess(&level)),
        (vec!["Collisions/Platform"], None)
    );
}

#[test]
fn only_properties_shapes_and_collision_names_are_sure() {
    let spawn = boxes("Things", &[r#"name="spawn""#]);
    for (content, is_sure) in [
        (layer("Collision", "1,0,0,0") + &layer("Ground", "1,1,0,0") + &spawn, true),
        (layer("Walls", "1,0,0,0") + &layer("Floor", "1,1,1,1") + &layer("Coins", "0,1,0,0"), true),
        (layer("World", "1,2,0,0") + &layer("Background", "1,1,1,1"), true),
        (boxes("Solids", &["", r#"name="table""#]) + &layer("Tile Layer 1", "1,1,0,0"), true),
        (layer("Ground", "1,0,0,0"), false),
        (layer("Platforms", "1,0,0,0"), false),
        (layer("Walls", "1,0,0,0") + &layer("Water", "0,1,0,0"), false),
        (layer("Collision", "1,0,0,0") + &layer("Water", "0,1,0,0"), true),
        (layer("Obstacles", "1,0,0,0"), false),
        (layer("Collision", "1,3,0,0"), false),
        (layer("Walls", "1,2,0,0"), false),
        (layer("Collision", "1,0,0,0") + &boxes("Pipes", &[""]), false),
    ] {
        assert_eq!(guess(&from_layers(&content)).is_none(), is_sure, "{content}");
    }
    assert!(guess(&guessed(|options| load("1,0\n1,1", options))).is_some());
}

#[test]
fn the_line_tells_apart_what_shares_a_name() {
    let nested = format!(
        r#"<group name="Background">{}</group>{}"#,
        layer("Ground", "0,1,0,0"),
        layer("Ground", "1,0,0,0")
    );
    assert_eq!(from_layers(&nested).solid(), ["Ground", "!Background/Ground"]);
    assert_eq!(from_layers(&layer("Tiles", "1,2,4,5")).solid(), ["Tiles/collides"]);
    assert_eq!(
        from_layers(&layer("Say &quot;Ground&quot;", "1,0,0,0")).solid(),
        ["Say \"Ground\""]
    );
}

#[test]
fn many_tiles_of_a_collision_tileset_hint_at_slopes() {
    let text = map(
        4,
        1,
        &(tileset("").replace("\"set\"", "\"collisions\"") + &layer("collision", "1,2,3,0")),
    );
    assert!(guess(&load(&text, &Options::new())).unwrap().contains("`shapes`"));
}

#[test]
fn levels_that_are_left_out_are_named() {
    let level = fixture("ldtk-other-depth/w.ldtk", &Options::new());
    assert!(
        warnings(&level, WarningKind::Assumed)[0]
            .contains(r#"level "Cellar" at depth -1 is left out"#)
    );
    for options in [Options::new().depth(0), Options::new().level("A")] {
        assert_eq!(fixture("ldtk-other-depth/w.ldtk", &options).warnings(), []);
    }
}
