//! Tiled's objects, templates and properties.

use carom::{Shape, Vec2, Walk};
use carom_levels::{Level, Options, Property, WarningKind};

use crate::support::*;

fn level(content: &str) -> Level {
    load(&map(9, 9, &objects("a", content)), &solid(&["a"]))
}

#[test]
fn a_rectangle_turns_about_its_top_left_corner() {
    for (degrees, expected) in
        [(90, [6, 10, 4, 8]), (-270, [6, 10, 4, 8]), (180, [2, 6, 8, 4]), (270, [10, 2, 4, 8])]
    {
        let level =
            level(&format!(r#"<object x="10" y="10" width="8" height="4" rotation="{degrees}"/>"#));
        assert_eq!(bounds(&level), [expected.map(f64::from)]);
        assert_eq!(level.objects()[0].position(), Vec2::new(10.0, 10.0));
    }
}

#[test]
fn each_kind_of_object_is_one_body_of_its_own_shape() {
    let level = level(
        r#"<object x="1" y="2" width="8" height="8"><ellipse/></object>
        <object x="1" y="2" width="80" height="20"><ellipse/></object>
        <object x="1" y="2" width="6" height="20"><capsule/></object>
        <object x="1" y="2"><polygon points="0,0 10,0 5,2 10,10 0,10"/></object>
        <object x="1" y="2"><polyline points="0,0 40,0 40,-30"/></object>
        <object x="1" y="2"><point/></object>
        <object x="1" y="2" width="9" height="3"><text>Hi</text></object>"#,
    );
    let sizes = [(8, 8), (80, 20), (6, 20), (10, 10), (40, 30), (0, 0), (9, 3)].map(Vec2::from);
    assert_eq!(level.objects().iter().map(|it| it.bounds().size()).collect::<Vec<_>>(), sizes);
    let shapes: Vec<&Shape> = level.objects().iter().map(|object| object.shape()).collect();
    assert!(matches!(
        shapes[..4],
        [Shape::Circle(_), Shape::Polygon(_), Shape::Capsule(_), Shape::Polygon(_)]
    ));
    for step in 0..360 {
        let way = Vec2::RIGHT.rotated(f64::from(step).to_radians());
        let on_curve = carom::Circle::new(40.0 + 40.0 * way.x, 10.0 + 10.0 * way.y, 0.0).unwrap();
        assert!(carom::distance(&on_curve, shapes[1]) < 0.051);
    }
    assert_eq!(level.objects()[4].points(), [(1, 2), (41, 2), (41, -28)].map(Vec2::from));
    assert!(carom::raycast((30, -10), (0, 20), shapes[4]).is_some_and(|hit| hit.fraction == 0.5));
    assert!(carom::raycast((10, -10), (20, 0), shapes[4]).is_none(), "a polyline is open");
}

#[test]
fn a_crossed_polygon_fills_its_loops_and_warns() {
    let level =
        level(r#"<object id="7" x="100" y="0"><polygon points="0,0 20,20 20,0 0,20"/></object>"#);
    let [warning] = level.warnings() else { panic!("{:?}", level.warnings()) };
    assert_eq!(
        (warning.kind, warning.position),
        (WarningKind::BadPolygon, Some(Vec2::new(110.0, 10.0)))
    );
    assert!(warning.message.contains("object 7"));
    let world = world(&level);
    assert_eq!(
        [(102, 10), (118, 10), (110, 3)].map(|at| world.at_point(at).any()),
        [true, true, false]
    );
}

#[test]
fn a_tile_object_is_scaled_flipped_and_aligned_with_its_shapes() {
    let object = |alignment: &str, attributes: &str| {
        let tile =
            r#"<tile id="0"><objectgroup><object width="4" height="8"/></objectgroup></tile>"#;
        let set =
            tileset(tile).replacen("name", &format!(r#"objectalignment="{alignment}" name"#), 1);
        let layer = objects("a", &format!(r#"<object x="100" y="100" {attributes}/>"#));
        bounds(&load(&map(9, 9, &(set + &layer)), &solid(&["a"])))[0]
    };
    assert_eq!(object("unspecified", r#"gid="2""#), [100.0, 84.0, 16.0, 16.0]);
    assert_eq!(
        object("unspecified", r#"gid="1" width="32" height="64""#),
        [100.0, 36.0, 8.0, 32.0]
    );
    assert_eq!(
        object("unspecified", r#"gid="2147483649" width="32" height="64""#),
        [124.0, 36.0, 8.0, 32.0]
    );
    assert_eq!(
        object("unspecified", r#"gid="2" width="32" height="8" rotation="90""#),
        [100.0, 100.0, 8.0, 32.0]
    );
    for (alignment, x, y) in [
        ("topleft", 100, 100),
        ("top", 92, 100),
        ("center", 92, 92),
        ("right", 84, 92),
        ("bottomright", 84, 84),
    ] {
        assert_eq!(object(alignment, r#"gid="2""#), [x, y, 16, 16].map(f64::from), "{alignment}");
    }
}

#[test]
fn an_isometric_map_projects_its_objects() {
    let layer = objects(
        "a",
        r#"<object x="16" y="0" width="16" height="16"/><object gid="1" x="16" y="16" width="32" height="40"/>"#,
    );
    let text = format!(
        r#"<map orientation="isometric" width="4" height="3" tilewidth="32" tileheight="16">{}{layer}</map>"#,
        tileset("")
    );
    let level = load(&text, &solid(&["a"]));
    assert_eq!(bounds(&level), [[48.0, 8.0, 32.0, 16.0], [32.0, -24.0, 32.0, 40.0]]);
    assert_eq!(sides(level.bounds()), [0.0, 0.0, 112.0, 56.0]);
}

#[test]
fn an_object_overrides_its_template_which_overrides_its_tile() {
    let template = r#"<template><tileset firstgid="3" source="s.tsx"/>
        <object name="chest" gid="3" width="32" height="32" rotation="90">
        <properties><property name="a" value="template"/><property name="b" value="template"/></properties></object></template>"#;
    let tile = r#"<tile id="0" class="loot"><properties><property name="b" value="tile"/><property name="c" value="tile"/></properties></tile>"#;
    let placed = format!(
        r#"<object template="t.tx" x="0" y="0">{}</object><object template="t.tx" name="big" width="64" height="8" rotation="0"/>"#,
        property("a", "own")
    );
    let files = [
        ("a.tmx", &*map(1, 1, &objects("a", &placed))),
        ("t.tx", template),
        ("s.tsx", &tileset(tile)),
    ];
    let level = try_load(&files, &Options::new()).unwrap();
    assert_eq!(bounds(&level), [[0.0, 0.0, 32.0, 32.0], [0.0, -8.0, 64.0, 8.0]]);
    let [chest, big] = level.objects() else { panic!("two objects") };
    assert_eq!([chest.name(), chest.class(), big.name()], ["chest", "loot", "big"]);
    let texts =
        ["a", "b", "c"].map(|name| chest.property(name).and_then(Property::as_str).unwrap());
    assert_eq!(texts, ["own", "template", "tile"]);
}

#[test]
fn properties_have_the_same_types_in_xml_and_json() {
    let xml = level(
        "<object><properties><property name='i' type='int' value='3'/><property name='f' type='float' value='1'/>
        <property name='b' type='bool' value='false'/><property name='t'>a &amp;\r\n&#233;</property>
        <property name='l' type='list'><item type='object' value='4'/></property>
        <property name='c' type='class'><properties><property name='n' type='int' value='2'/></properties></property>
        </properties></object>",
    );
    let json = r#"{"type":"map","tilewidth":16,"tileheight":16,"layers":[{"type":"objectgroup","objects":[{"properties":[
        {"name":"i","type":"int","value":3},{"name":"f","type":"float","value":1},{"name":"b","type":"bool","value":false},
        {"name":"t","type":"string","value":"a &\né"},{"name":"l","type":"list","value":[{"type":"object","value":4}]},
        {"name":"c","type":"class","value":{"n":2}}]}]}]}"#;
    let expected = [
        ("i", Property::Int(3)),
        ("f", Property::Float(1.0)),
        ("b", Property::Bool(false)),
        ("t", Property::Text("a &\né".into())),
        ("l", Property::List(vec![Property::Int(4)])),
        ("c", Property::Map([("n".to_owned(), Property::Int(2))].into())),
    ];
    for level in [xml, load(json, &Options::new())] {
        assert_eq!(
            *level.objects()[0].properties(),
            expected.clone().map(|(name, value)| (name.to_owned(), value)).into()
        );
        let whole = |name| level.objects()[0].property(name).and_then(Property::as_i64);
        assert_eq!(["i", "f"].map(whole), [Some(3), None]);
    }
}

#[test]
fn a_one_way_object_lets_a_body_up_and_holds_it() {
    let level = level(&format!(
        r#"<object x="0" y="100" width="50" height="8">{}</object>"#,
        property("jump-through", "1")
    ));
    let mut world = carom::World::new();
    level.add_to(&mut world, |_| ()).unwrap();
    let body = carom::Body::new(carom::Rect::new(0.0, 0.0, 10.0, 10.0).unwrap()).position((0, 120));
    let hero = world.add_actor(body, ()).unwrap();
    let heights = [-60, 60]
        .map(|down| world.move_and_walk(hero, (0, down), Walk::new()).unwrap().position().y);
    assert_eq!(heights, [60.0, 90.0]);
}
