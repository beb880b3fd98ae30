//! Parts named by id, and what a level keeps of its tiles and of itself.

use carom::{AsShape, SOLIDS, Vec2};
use carom_levels::{Level, Options, Property};

use crate::support::*;

fn two_tilesets() -> String {
    let set = |first, name| {
        format!(
            r#"<tileset firstgid="{first}" name="{name}" tilewidth="16" tileheight="16" tilecount="10"/>"#
        )
    };
    map(6, 1, &(set(1, "terrain") + &set(11, "props") + &layer("World", "1,2,3,2147483652,12,13")))
}

#[test]
fn ids_ranges_and_tilesets_name_parts() {
    for (names, expected) in [
        (&["World/1"][..], ".#..#."),
        (&["World/2-3"], "..##.#"),
        (&["World/terrain:1"], ".#...."),
        (&["World/props:0-9"], "....##"),
        (&["World/9"], "......"),
        (&["World", "!World/1-3", "World/props:2"], "#....#"),
    ] {
        assert_eq!(picture(&load(&two_tilesets(), &solid(names))), expected, "{names:?}");
    }
    assert_eq!(
        row(&fixture("tile-at-hit-cell/map.tmx", &solid(&["World/collides", "!World/ice"])), 3, 6),
        "##..##"
    );
    assert_eq!(picture(&load("1,2,3,4", &solid(&["tiles/2-3"]))), "o##o");
    for name in ["World/10", "World/water:1", "World/3-1", "Word/1", "!World/10"] {
        let error = try_load(&[("a", &two_tilesets())], &solid(&[name])).unwrap_err();
        assert_mentions(&error, &[name, "World/terrain:0-9"]);
    }
}

#[test]
fn the_narrowest_ids_give_the_shape_and_the_layer() {
    let options = solid(&["World/terrain:0-3"])
        .shape("World/3", '/')
        .shape("World/0-9", '-')
        .layer("World/props:2", "coin");
    let level = load(&two_tilesets(), &options);
    let world = world(&level);
    // Tile 3 is flipped, so its slope falls.
    assert_eq!(
        [2, 50, 62].map(|x| world.raycast((x, -8), (0, 32)).first().unwrap().point.y),
        [0.0, 2.0, 14.0]
    );
    assert_eq!((level.objects()[2].layer(), level.objects()[2].bounds().left()), ("coin", 80.0));
}

#[test]
fn a_floor_and_a_slope_that_only_ids_tell_apart() {
    let name = "tile-id-not-addressable/map.tmx";
    assert_eq!(picture(&fixture(name, &solid(&["World/0"]))), "......|......|......|######");
    let world = world(&fixture(name, &solid(&["World"]).shape("World/1", '/')));
    assert_eq!(world.raycast((84, 0), (0, 64)).first().unwrap().point.y, 44.0);
}

/// A level at (100, 200), whose guard has a patrol.
fn project() -> String {
    let point = |name: &str, kind: &str, value: &str| {
        format!(r#"{{"__identifier":"{name}","__type":"{kind}","__value":{value}}}"#)
    };
    let patrol = point("patrol", "Array<Point>", r#"[{"cx":2,"cy":0},null]"#);
    let own =
        [point("exit", "Point", r#"{"cx":1,"cy":1}"#), point("gravity", "Float", "3")].join(",");
    format!(
        r#"{{"jsonVersion":"1.5","defaultGridSize":16,
        "defs":{{"tilesets":[{{"uid":5,"identifier":"Cave","__cWid":4,"__cHei":4,"enumTags":[{{"enumValueId":"Ice","tileIds":[7]}}],
            "customData":[{{"tileId":7,"data":"slippery"}}]}}],
          "layers":[{{"uid":1,"identifier":"Art","__type":"Tiles","tilesetDefUid":5}},
            {{"uid":2,"identifier":"Grid","__type":"IntGrid","intGridValues":[{{"value":2,"identifier":"mud"}}]}}]}},
        "levels":[{{"identifier":"One","worldX":100,"worldY":200,"pxWid":32,"pxHei":16,"fieldInstances":[{own}],"layerInstances":[
          {{"__identifier":"Things","__type":"Entities","__gridSize":8,"__pxTotalOffsetX":1,
            "entityInstances":[{{"__identifier":"Guard","px":[0,0],"fieldInstances":[{patrol}]}}]}},
          {{"__identifier":"Art","__type":"Tiles","__gridSize":16,"layerDefUid":1,"__tilesetDefUid":5,
            "gridTiles":[{{"px":[16,0],"t":7}},{{"px":[0,0],"t":3}},{{"px":[0,0],"t":7}},{{"px":[16,0],"t":3}}]}},
          {{"__identifier":"Grid","__type":"IntGrid","__gridSize":16,"layerDefUid":2,"__cWid":2,"__cHei":1,"intGridCsv":[0,2]}}]}}]}}"#
    )
}

#[test]
fn a_level_keeps_its_properties_and_its_points_are_places_in_the_world() {
    let tiled = fixture("tile-at-hit-cell/map.tmx", &Options::new());
    assert_eq!(tiled.properties()["gravity"], Property::Float(9.5));
    let level = load(&project(), &solid(&["Art/Cave:3"]));
    assert_eq!(level.properties_of("One").unwrap()["gravity"], Property::Float(3.0));
    assert_mentions(&level.properties_of("Two").unwrap_err(), &["\"One\""]);
    for delta in [Vec2::ZERO, Vec2::new(-100.0, 50.0)] {
        let level = level.translated(delta).unwrap();
        assert_eq!(level.properties()["exit"].as_point(), Some(Vec2::new(124.0, 224.0) + delta));
        let Some(Property::List(patrol)) = level.objects()[0].property("patrol") else { panic!() };
        assert_eq!(
            Vec::from_iter(patrol.iter().map(Property::as_point)),
            [Some(Vec2::new(121.0, 204.0) + delta), None]
        );
        assert!(matches!(&patrol[0], Property::Map(point) if point["cx"] == Property::Int(2)));
        assert_eq!(level.bounds().left(), 100.0 + delta.x);
        let hit = world(&level).raycast(Vec2::new(120.0, 0.0) + delta, (0, 400)).first().unwrap();
        assert_eq!(hit.point.y, 200.0 + delta.y);
    }
    assert!(level.translated((f64::NAN, 0.0)).is_err() && level.translated((1e15, 0.0)).is_err());
}

/// The name and the id of the tile that a ray down meets.
fn tile_under(level: &Level, x: i32) -> (String, Option<u32>) {
    let world = world(level);
    let tile =
        world.raycast((x, -8), (0, 400)).layers(SOLIDS).first().unwrap().tile(&world).unwrap();
    (tile.name().to_owned(), tile.id())
}

#[test]
fn a_hit_gives_the_editors_tile_in_one_seamless_map() {
    let level = fixture("tile-at-hit-cell/map.tmx", &Options::new());
    assert_eq!(
        [8, 40].map(|x| tile_under(&level, x)),
        [("stone".into(), Some(0)), ("ice".into(), Some(1))]
    );
    let [ground] = level.objects() else { panic!("{level:?}") };
    let ice = ground.shape().placed().tile((2, 3)).unwrap();
    assert!(ice.is_full() && ice.properties()["friction"].as_str() == Some("0.1"));

    assert_eq!(
        tile_under(&load(&two_tilesets(), &solid(&["World"])), 56),
        (String::new(), Some(3))
    );
    let grid = load("7,#\n7,7", &solid(&["tiles"]));
    assert_eq!([8, 24].map(|x| tile_under(&grid, x)), [("7".into(), Some(7)), ("#".into(), None)]);
}

#[test]
fn ldtks_values_and_topmost_tiles_have_their_names() {
    assert_eq!(tile_under(&load(&project(), &solid(&["Grid"])), 124), ("mud".into(), Some(2)));
    let art = load(&project(), &solid(&["Art"]));
    assert_eq!(
        [108, 124].map(|x| tile_under(&art, x)),
        [("Ice".into(), Some(7)), (String::new(), Some(3))]
    );
}
