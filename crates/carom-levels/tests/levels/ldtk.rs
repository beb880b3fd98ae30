//! LDtk's projects.

use carom::{Polygon, Shape, Tile, Vec2, World};
use carom_levels::{Options, Property};

use crate::support::*;

const DEFINITIONS: &str = r#""defs":{
    "layers":[
        {"__type":"IntGrid","identifier":"Collisions","uid":1,"tilesetDefUid":9,"intGridValuesGroups":[{"uid":1,"identifier":"rocks"}],
         "intGridValues":[{"value":3,"identifier":"ladder"},{"value":1,"identifier":"dirt","groupUid":1},{"value":2,"identifier":"ramp"}]},
        {"__type":"Entities","identifier":"Entities","uid":2},
        {"__type":"Tiles","identifier":"Tiles","uid":3,"tilesetDefUid":9}],
    "entities":[{"identifier":"Door","uid":5,"width":8,"height":32,"pivotX":0.5,"pivotY":1},{"identifier":"Key","uid":6}],
    "tilesets":[{"uid":9,"tileGridSize":16,"enumTags":[{"enumValueId":"Solid","tileIds":[1]},{"enumValueId":"Incline","tileIds":[2]}]}]}"#;

fn instance(kind: &str, name: &str, uid: u32, content: &str) -> String {
    format!(
        r#"{{"__type":"{kind}","__identifier":"{name}","layerDefUid":{uid},"__tilesetDefUid":9,"__gridSize":16,"__cWid":4,"__cHei":1,{content}}}"#
    )
}

fn grid(content: &str) -> String {
    instance("IntGrid", "Collisions", 1, content)
}

fn level(name: &str, place: (i32, i32, i32), layers: &str) -> String {
    let (x, y, depth) = place;
    format!(
        r#"{{"identifier":"{name}","iid":"id-{name}","worldX":{x},"worldY":{y},"worldDepth":{depth},"pxWid":64,"pxHei":16,"layerInstances":[{layers}]}}"#
    )
}

pub fn project(layers: &str) -> String {
    format!(
        r#"{{"jsonVersion":"1.5.3",{DEFINITIONS},"levels":[{}]}}"#,
        level("One", (0, 0, 0), layers)
    )
}

/// A layer of each kind.
pub fn mixed_project() -> String {
    let door = r#""entityInstances":[{"__identifier":"Door","iid":"d1","defUid":5,"px":[56,16],"__pivot":[0.5,1],"width":16,"height":16,
        "__tags":["exit"],"fieldInstances":[{"__identifier":"speed","__type":"Float","__value":2},{"__identifier":"to","__value":null}]}]"#;
    let tiles = r#""gridTiles":[{"px":[0,16],"t":1},{"px":[0,16],"t":0},{"px":[16,16],"t":2,"f":1},{"px":[32,16],"t":0}]"#;
    let layers = [
        grid(r#""intGridCsv":[1,2,3,0]"#),
        instance("Entities", "Entities", 2, door),
        instance("Tiles", "Tiles", 3, tiles),
    ];
    project(&layers.join(","))
}

#[test]
fn values_and_entities_are_named_as_parts_of_their_layers() {
    let row_of = |options| row(&load(&mixed_project(), &options), 0, 4);
    assert_eq!(row_of(Options::new()), "##oo");
    assert_eq!(row_of(solid(&["Collisions"])), "###o");
    assert_eq!(row_of(solid(&["Collisions/dirt", "Entities/Door"])), "#oo#");
    assert_eq!(row_of(solid(&["Collisions/rocks", "Collisions/3", "Entities/Key"])), "#o#o");
    assert_eq!(row_of(solid(&[])), "oooo");
    let error = try_load(&[("a.ldtk", &mixed_project())], &solid(&["Collisions/mud"])).unwrap_err();
    assert_mentions(
        &error,
        &["a.ldtk", "\"Collisions/mud\"", "\"Collisions/dirt\"", "\"Entities/Key\""],
    );
}

#[test]
fn a_room_finds_its_bodies_and_removes_them() {
    let level = load(&mixed_project(), &Options::new().layer("Collisions/ladder", "ladder"));
    let mut world = World::new();
    let room = level.add_to(&mut world, |object| object.name().to_owned()).unwrap();
    let layers = |name| {
        room.find(name)
            .iter()
            .map(|body| world.body(*body).unwrap().layer_name())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [layers("ladder"), layers("dirt"), layers("Door"), layers("exit"), layers("d1")],
        [["ladder"], ["Collisions"], ["Entities"], ["Entities"], ["Entities"]]
    );
    assert!(room.find("Key").is_empty() && room.find("").is_empty());

    let door = room.find("Door")[0];
    let object = room.object(door).unwrap();
    assert_eq!(
        (world.body(door).unwrap().position(), sides(object.bounds())),
        (Vec2::new(56.0, 16.0), [48.0, 0.0, 16.0, 16.0])
    );
    assert_eq!(
        [object.property("speed"), object.property("to")],
        [Some(&Property::Float(2.0)), Some(&Property::Null)]
    );
    assert_eq!(world.remove(door).unwrap().as_deref(), Some("Door"));
    assert!(room.remove(&mut World::<()>::new()).is_err());
    room.remove(&mut world).unwrap();
    assert!(world.is_empty());
}

#[test]
fn a_world_that_refuses_a_layer_is_left_as_it_was() {
    let level = load(&mixed_project(), &Options::new());
    let mut closed = World::with_layers(["Collisions"]).unwrap();
    assert!(level.add_to(&mut closed, |_| ()).unwrap_err().to_string().contains("Entities"));
    let mut crowded = World::new();
    crowded.create_layers((0..63).map(|index| index.to_string())).unwrap();
    assert!(level.add_to(&mut crowded, |_| ()).is_err());
    assert_eq!((closed.len(), crowded.len(), crowded.layers().count()), (0, 0, 63));
}

#[test]
fn the_table_gives_shapes_to_values_and_to_tagged_tiles() {
    let half = Tile::new([Polygon::new([(0, 16), (16, 8), (16, 16)]).unwrap()]).unwrap();
    let world = world(&load(
        &mixed_project(),
        &Options::new().shape("Collisions/ramp", half).shape("Incline", '/'),
    ));
    let top = |x, y| world.raycast((x, y), (0, 16)).first().unwrap().point.y;
    // The second tile is flipped, so it falls to the right.
    assert_eq!([top(24.0, 0.0), top(20.0, 16.0), top(28.0, 16.0)], [12.0, 20.0, 28.0]);
    assert_eq!([8, 40].map(|x| world.at_point((x, 24)).any()), [true, false]);
}

#[test]
fn a_rules_tagged_tile_shapes_the_cell_under_it() {
    let text = project(&grid(
        r#""intGridCsv":[1,1,0,0],"autoLayerTiles":[{"px":[16,0],"t":2},{"px":[32,0],"t":2}]"#,
    ));
    let level = load(&text, &solid(&["Collisions"]).shape("Incline", '-'));
    let Shape::TileMap(cells) = level.objects()[0].shape() else { panic!("cells are a tile map") };
    let tiles: Vec<Tile> = cells.cells().map(|cell| cell.1.clone()).collect();
    assert!(tiles[0].is_full() && tiles[0].name() == "dirt");
    assert_eq!(tiles[1..], [tiles[0].one_way(Vec2::UP).unwrap()]);
}

#[test]
fn version_0_7_lists_cells_from_zero_and_sizes_entities_by_definition() {
    let layers = [
        grid(r#""__pxTotalOffsetX":16,"intGrid":[{"coordId":0,"v":0},{"coordId":2,"v":1}]"#),
        instance(
            "Entities",
            "Entities",
            2,
            r#""entityInstances":[{"__identifier":"Door","defUid":5,"px":[100,50]}]"#,
        ),
    ];
    let text = project(&layers.join(","))
        .replace(r#""value":3,"#, "")
        .replace(r#""value":1,"#, "")
        .replace(r#""value":2,"#, "");
    let level = load(&text, &Options::new());
    assert_eq!(row(&level, 0, 4), ".o.#");
    assert_eq!(bounds(&level)[2], [96.0, 18.0, 8.0, 32.0]);
}

#[test]
fn levels_lie_by_their_layout_and_are_chosen_by_name_world_or_depth() {
    let cells = grid(r#""intGridCsv":[1,0,0,0]"#);
    let world = |name: &str, layout: &str| {
        let levels = [("A", (-64, 5, 0)), ("B", (300, 0, 0)), ("C", (7, 7, 1))];
        let levels = levels.map(|(letter, place)| level(&format!("{name}{letter}"), place, &cells));
        format!(
            r#"{{"identifier":"{name}","worldLayout":"{layout}","levels":[{}]}}"#,
            levels.join(",")
        )
    };
    let worlds =
        [world("F", "GridVania"), world("H", "LinearHorizontal"), world("V", "LinearVertical")];
    let text = format!(r#"{{{DEFINITIONS},"levels":[],"worlds":[{}]}}"#, worlds.join(","));
    let places = |options| {
        bounds(&load(&text, &options))
            .iter()
            .map(|it| (it[0] as i32, it[1] as i32))
            .collect::<Vec<_>>()
    };
    assert_eq!(places(Options::new()), [(-64, 5), (300, 0)]);
    assert_eq!(places(Options::new().depth(1)), [(7, 7)]);
    assert_eq!(places(Options::new().level("FC").level("id-FA")), [(-64, 5), (7, 7)]);
    assert_eq!(places(Options::new().level("H")), [(0, 0), (64, 0)]);
    assert_eq!(places(Options::new().level("V/VC")), [(0, 32)]);
    assert_mentions(
        &try_load(&[("a", &text)], &Options::new().level("Z")).unwrap_err(),
        &["\"Z\"", "\"H\"", "\"VC\""],
    );
    assert_mentions(
        &try_load(&[("a", &text)], &Options::new().depth(2)).unwrap_err(),
        &["\"0\", \"1\""],
    );
}

#[test]
fn only_the_chosen_level_files_are_opened() {
    let listed = |name: &str| {
        format!(
            r#"{{"identifier":"{name}","pxWid":64,"pxHei":16,"layerInstances":null,"externalRelPath":"a\\{name}.ldtkl"}}"#
        )
    };
    let text = format!(
        r#"{{{DEFINITIONS},"worldLayout":"LinearHorizontal","levels":[{},{}]}}"#,
        listed("One"),
        listed("Two")
    );
    let files = [
        ("p/a.ldtk", &*text),
        ("p/a/Two.ldtkl", &level("Two", (-1, -1, 0), &grid(r#""intGridCsv":[1,0,0,0]"#))),
    ];
    assert_eq!(
        bounds(&try_load(&files, &Options::new().level("Two")).unwrap()),
        [[64.0, 0.0, 16.0, 16.0]]
    );
    assert_mentions(
        &try_load(&files, &Options::new()).unwrap_err(),
        &["level \"One\"", "p/a/One.ldtkl"],
    );
}
