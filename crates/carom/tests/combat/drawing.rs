//! A world as outlines and as SVG.

use carom::{
    Body, Capsule, Circle, Drawing, Hitbox, Mask, Polygon, Role, Shape, TileMap, Vec2, World,
    distance,
};

use crate::{body_at, rect, victim_at};

fn roles(drawing: &Drawing) -> Vec<&'static str> {
    drawing.outlines().map(|outline| outline.role().name()).collect()
}

#[test]
fn bodies_boxes_and_contacts_each_have_their_role() {
    let mut world = World::new();
    let ledge = Body::new(rect(0, 50, 40, 4)).layer("ledge").one_way(Vec2::UP);
    let ledge = world.add_solid(ledge, ()).unwrap();
    world.add_actor(rect(0, 0, 4, 4), ()).unwrap();
    world.add(Body::new(rect(0, 0, 4, 4)).enabled(false), ()).unwrap();
    let hero = victim_at(&mut world, 2, 0);
    world.set_hitbox(hero, Hitbox::new(rect(10, 0, 5, 2)).named("fist")).unwrap();
    world.set_mirrored(hero, true).unwrap();

    let mut drawing = Drawing::of(&world);
    drawing.overlaps(&world);
    let expected = ["solid", "one-way", "actor", "plain", "hurtbox", "hitbox", "contact", "normal"];
    assert_eq!(roles(&drawing), expected);
    let outlines: Vec<_> = drawing.outlines().collect();
    assert_eq!((outlines[0].name(), outlines[0].body()), ("ledge", Some(ledge)));
    assert_ne!(outlines[0].color(), outlines[2].color());
    assert_eq!(outlines[5].name(), "fist");
    assert_eq!(outlines[5].points(), [(-3, 0), (2, 0), (2, 2), (-3, 2)].map(Vec2::from));
    assert_eq!((outlines[5].lines().count(), outlines[7].lines().count()), (4, 4));
    assert_eq!(outlines[7].points()[..2], [(3, 2), (-5, 2)].map(Vec2::from));
}

#[test]
fn every_line_lies_on_the_edge_of_its_shape() {
    let arrow = Polygon::new([(0, 0), (6, 10), (0, 20), (20, 10)]).unwrap();
    let shapes: [Shape; 7] = [
        Circle::new(3.0, 4.0, 200.0).unwrap().into(),
        Circle::new(3.0, 4.0, 0.5).unwrap().into(),
        Capsule::new((0, 0), (9, 14), 4.0).unwrap().into(),
        Capsule::new((1, 1), (1, 1), 4.0).unwrap().into(),
        arrow.inflated(1.5).unwrap().into(),
        arrow.flipped(true, false).inflated(1.5).unwrap().into(),
        Mask::from_fn(9, 9, |x, y| x != 4 || y > 5).unwrap().into(),
    ];
    for shape in shapes {
        let placed = shape.at((100, -30), 0.7).unwrap();
        let mut drawing = Drawing::new();
        drawing.shape(&placed, "");
        assert!((drawing.bounds().size() - placed.bounds().size()).length() < 0.3, "{shape:?}");
        for (from, to) in drawing.outlines().flat_map(|outline| outline.lines()) {
            let Some(along) = (to - from).normalized() else { continue };
            let (middle, side) = ((from + to) * 0.5, Vec2::new(along.y, -along.x) * 0.1);
            assert_ne!(placed.contains(middle + side), placed.contains(middle - side), "{shape:?}");
            assert!(distance(&Circle::new(from.x, from.y, 0.0).unwrap(), &placed) < 1e-9);
        }
    }
}

#[test]
fn a_view_leaves_out_the_rest_of_a_large_map() {
    let mut world = World::new();
    world
        .add_solid(TileMap::from_rows(vec!["#.-.".repeat(100); 400], (8, 8)).unwrap(), ())
        .unwrap();
    body_at(&mut world, 2000, 2000);
    let mut drawing = Drawing::within(rect(801, 801, 30, 6));
    drawing.world(&world).label((0, 0), "far").path([(0, 0), (5, 5)]);
    assert!(drawing.outlines().any(|outline| outline.role() == Role::OneWay));
    assert!(drawing.outlines().len() <= 4 && drawing.labels().len() == 0, "{:?}", roles(&drawing));
}

#[test]
fn names_in_svg_stay_text() {
    let name = "</title><script>alert('&\"')</script>]]>\u{0}é";
    let mut world = World::new();
    let body = world.add(Body::new(rect(0, 0, 9, 9)).layer(name), ()).unwrap();
    world.set_hitbox(body, Hitbox::new(rect(0, 0, 5, 5)).named(name)).unwrap();
    let svg = Drawing::of(&world).label((3, 3), name).shape(&rect(1, 1, 2, 2), name).to_svg();

    let document = roxmltree::Document::parse(&svg).unwrap();
    let allowed = ["svg", "g", "rect", "path", "title", "text"];
    let mut elements = document.descendants().filter(|node| node.is_element());
    assert!(elements.all(|node| allowed.contains(&node.tag_name().name())));
    let shown = name.replace('\u{0}', "\u{fffd}");
    let texts = document.descendants().filter(|node| node.is_text()).filter_map(|node| node.text());
    assert_eq!(texts.filter(|text| text.ends_with(&shown)).count(), 5);
}

#[test]
fn an_empty_drawing_or_one_given_no_numbers_is_still_a_picture() {
    let mut drawing = Drawing::new();
    drawing.mark((f64::NAN, 0.0), Vec2::UP).path([(0.0, 0.0), (f64::INFINITY, 1.0)]);
    drawing.label((f64::NAN, 0.0), "lost");
    let svg = drawing.to_svg();
    assert!(
        roxmltree::Document::parse(&svg).is_ok() && !svg.contains("NaN") && !svg.contains("inf")
    );
    assert_eq!((drawing.outlines().len(), drawing.bounds()), (0, rect(0, 0, 0, 0)));
}
