//! What is solid when the caller does not say.

use carom_levels::{Level, Options, Outcome, WarningKind};

use crate::support::*;

/// Tile 1 is plain, 2 has a small shape, 3 collides, 4 is a ladder with a shape, and 5 has a full box.
fn tiles(layers: &[(&str, &str)], options: &Options) -> Level {
    let shape =
        |size| format!(r#"<objectgroup><object width="{size}" height="{size}"/></objectgroup>"#);
    let set = format!(
        r#"<tile id="1">{}</tile><tile id="2">{}</tile><tile id="3" type="Ladder">{}</tile><tile id="4">{}</tile>"#,
        shape(12),
        property("collides", "true"),
        shape(12),
        shape(16)
    );
    let layers: String = layers.iter().map(|(name, cells)| layer(name, cells)).collect();
    load(&map(4, 1, &(tileset(&set) + &layers)), options)
}

fn guess(layers: &[(&str, &str)]) -> String {
    row(&tiles(layers, &Options::new()), 0, 4)
}

#[test]
fn shapes_and_properties_decide_on_a_layer_whose_name_says_nothing() {
    assert_eq!(guess(&[("Tile Layer 1", "1,2,3,4")]), ".##o");
}

#[test]
fn usual_names_decide_in_any_spelling() {
    for name in [
        "Collision",
        "collisions",
        "COLLIDERS",
        "Solid_Tiles",
        "wallLayer",
        "Walls 2",
        "Platforms",
        "obstacles",
        "Ground",
        "WaterCollision",
        "Walls No 2",
        "Main",
    ] {
        assert_eq!(guess(&[(name, "1,0,0,4")]), "#..o", "{name}");
    }
    for name in ["Ladders", "water", "Coins", "Spikes", "LadderCollision"] {
        assert_eq!(guess(&[(name, "1,2,0,0")]), "oo..", "{name}");
    }
    for name in [
        "Background",
        "BG walls",
        "Wall_shadows",
        "No Collision",
        "non-solid",
        "Foreground",
        "Swallows",
    ] {
        assert_eq!(guess(&[(name, "1,0,0,0")]), "....", "{name}");
    }
}

#[test]
fn ground_is_a_floor_in_a_game_seen_from_above() {
    assert_eq!(guess(&[("Ground", "1,1,1,1"), ("Trees", "0,2,0,0")]), ".#..");
    assert_eq!(guess(&[("Floor", "0,1,1,0"), ("Walls", "1,0,0,1")]), "#..#");
    assert_eq!(guess(&[("Ground", "1,0,0,0"), ("Collision", "0,0,0,1")]), "...#");
    assert_eq!(guess(&[("Ground", "1,1,0,0"), ("Platforms", "0,0,0,1")]), "##.#");
}

#[test]
fn where_some_tiles_are_marked_the_others_are_meant_to_be_free() {
    assert_eq!(guess(&[("Platforms", "1,3,0,0")]), ".#..");
    assert_eq!(guess(&[("Ground", "1,5,0,0")]), ".#..");
    assert_eq!(guess(&[("Ground", "1,2,0,0")]), "##..");
}

#[test]
fn a_background_is_solid_only_if_nothing_else_is() {
    assert_eq!(guess(&[("Background", "2,0,0,0"), ("Main", "0,2,0,0")]), ".#..");
    assert_eq!(guess(&[("Background", "2,1,0,0")]), "#...");
}

#[test]
fn a_named_layer_is_solid_throughout_and_no_other_is() {
    let layers = [("Water", "1,2,0,4"), ("Walls", "0,0,3,0")];
    assert_eq!(row(&tiles(&layers, &solid(&["Water"])), 0, 4), "##.#");
    assert_eq!(row(&tiles(&layers, &solid(&["Water/Ladder"])), 0, 4), "oo.#");
    let moved =
        tiles(&layers, &solid(&["Water"]).layer("Walls", "walls").layer("Water/Ladder", "climb"));
    assert_eq!(row(&moved, 0, 4), "##o#");
    assert_eq!(
        moved.objects().iter().map(|it| it.layer()).collect::<Vec<_>>(),
        ["Water", "climb", "walls"]
    );
}

#[test]
fn objects_are_judged_one_by_one() {
    let object = |class: &str, inside: &str| {
        format!(r#"<object class="{class}" width="8" height="8">{inside}</object>"#)
    };
    let walls = [
        object("", ""),
        object("coin", ""),
        object("pin", "<point/>"),
        object("ghost", &property("solid", "false")),
    ];
    let things = [
        object("Wall", ""),
        object("Chest", ""),
        object("Safe", &property("isSolid", "1")),
        object("OneWay", ""),
    ];
    let level = load(
        &map(4, 4, &(objects("Collision", &walls.concat()) + &objects("Things", &things.concat()))),
        &Options::new(),
    );
    assert_eq!(named(&level, Outcome::Solid), ["Collision", "Things/Safe", "Things/Wall"]);
    assert_eq!(named(&level, Outcome::OneWay), ["Things/OneWay"]);
    assert_eq!(
        named(&level, Outcome::Plain),
        ["Collision/coin", "Collision/ghost", "Collision/pin", "Things/Chest"]
    );
    assert!(level.decisions().iter().any(|decision| decision.reason.contains("\"isSolid\"")));
}

#[test]
fn a_sensor_on_a_solid_tile_is_a_body_of_its_own() {
    let tile = r#"<tile id="0"><objectgroup><object y="8" width="16" height="8"/><object type="spikes" width="16" height="8"/></objectgroup></tile>"#;
    let level = load(&map(1, 1, &(tileset(tile) + &layer("Main", "1"))), &Options::new());
    assert_eq!(bounds(&level), [[0.0, 8.0, 16.0, 8.0], [0.0, 0.0, 16.0, 8.0]]);
    assert_eq!(
        level.objects().iter().map(|it| (it.is_solid(), it.class())).collect::<Vec<_>>(),
        [(true, ""), (false, "spikes")]
    );
}

#[test]
fn a_level_without_collision_says_so() {
    let kinds = |options| {
        tiles(&[("Art", "1,1,0,0")], &options)
            .warnings()
            .iter()
            .map(|it| it.kind)
            .collect::<Vec<_>>()
    };
    assert_eq!(kinds(Options::new()), [WarningKind::NoCollision]);
    assert_eq!(kinds(solid(&[])), []);
}

#[test]
fn a_tileset_lends_its_tiles_only_what_it_says_of_collision() {
    let set = tileset(
        r#"<properties><property name="solid" value="true"/><property name="artist" value="me"/></properties>"#,
    );
    let level =
        load(&map(1, 1, &(set + &objects("Things", r#"<object gid="1"/>"#))), &Options::new());
    let object = &level.objects()[0];
    assert!(object.is_solid() && object.property("artist").is_none());
}
