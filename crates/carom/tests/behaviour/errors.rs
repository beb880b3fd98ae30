use carom::{Body, Error, ErrorKind, Slide, Vec2, Walk, World, raycast, rebound};

use crate::stage::{circle, rect};

#[track_caller]
fn assert_names<T: std::fmt::Debug>(result: Result<T, Error>, words: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn bad_numbers_are_named_and_change_nothing() {
    let mut world = World::new();
    let body = world.add_actor(rect(0, 0, 4, 4), ()).unwrap();
    let ghost = || Body::new(circle(0, 0, 1)).layer("ghost");
    assert_names(world.add(ghost().position((f64::NAN, 0)), ()), &["position", "NaN"]);
    assert_names(world.add(ghost().angle(f64::INFINITY), ()), &["angle", "inf"]);
    assert_names(world.add_solid(ghost().one_way((0, 0)), ()), &["one_way"]);
    assert_names(world.set_position(body, (2e15, 0)), &["position", "2000000000000000"]);
    assert_names(
        world.set_positions(&[body, body], &[(1.0, 1.0), (f64::NAN, 0.0)]),
        &["positions[1]"],
    );
    assert_names(world.move_many(&[body, body], &[(1, 1)]), &["2 bodies", "1 deltas"]);
    assert_names(world.move_and_stop(body, (0, f64::NAN)), &["delta"]);
    assert_names(world.move_and_bounce(body, (1, 0), -1.0), &["restitution", "-1"]);
    assert_names(
        world.move_and_slide(body, (1, 0), Slide::new().corner_nudge(-2.0)),
        &["corner_nudge"],
    );
    assert_names(world.move_and_walk(body, (1, 0), Walk::new().up((0, 0))), &["up"]);
    assert_names(
        world.move_and_walk(body, (1, 0), Walk::new().max_slope_degrees(91.0)),
        &["max_slope"],
    );
    assert_names(world.move_and_carry(body, (1, 0)), &["add_solid", "the actor on layer"]);
    assert_names(world.set_tile(body, (0, 0), None), &["tile map"]);
    assert_names(world.attach(body, body), &["itself"]);
    assert_names(rebound((0, 0), (0, 0), (1, 0), (0.0, 1.0), 1.0), &["masses"]);
    assert_eq!(world.body(body).unwrap().position(), Vec2::ZERO);
    assert_eq!((world.len(), world.layers().count()), (1, 1));
}

#[test]
fn a_query_with_a_bad_vector_finds_nothing() {
    let mut world = World::new();
    world.add(circle(0, 0, 5), ()).unwrap();
    for bad in [f64::NAN, f64::INFINITY] {
        assert!(
            !world.raycast((0, 0), (bad, 0)).any()
                && world.raycast((bad, 0), (1, 0)).first().is_none()
        );
        assert!(!world.at_point((0, bad)).any() && !world.nearest((bad, 0)).any());
        assert!(!world.nearest((bad, 0)).layers(carom::Layers::ALL).any());
        assert!(!world.raycast((0, 0), (bad, 0)).layers(carom::Layers::ALL).any());
        assert_eq!(raycast((0, 0), (bad, 0), &circle(0, 0, 5)), None);
    }
}

#[test]
fn a_removed_body_stays_dead_when_its_slot_is_used_again() {
    let mut world = World::new();
    let dead = world.add(circle(0, 0, 1), "old").unwrap();
    assert_eq!(world.remove(dead), Ok(Some("old")));
    let living = world.add(circle(0, 0, 1), "new").unwrap();
    assert_eq!(world.remove(dead), Ok(None));
    assert!(world.get(dead).is_none() && dead != living);
    assert_eq!(world.set_position(dead, (1, 1)).unwrap_err().kind(), ErrorKind::DeadBody);
    assert_eq!(world.at_point((0, 0)).ignore(&[dead]).all(), [living]);
    assert_eq!(world.handle_from_bits(living.to_bits()), living);
}

#[test]
fn the_body_of_another_world_is_refused() {
    let (mut world, mut other) = (World::new(), World::new());
    world.add(circle(0, 0, 1), ()).unwrap();
    let foreign = other.add(circle(0, 0, 1), ()).unwrap();
    assert_eq!(world.remove(foreign).unwrap_err().kind(), ErrorKind::ForeignBody);
    assert_eq!(world.body(foreign).unwrap_err().kind(), ErrorKind::ForeignBody);
}

#[test]
fn layers_are_limited() {
    let mut world = World::<()>::with_layers(["wall", "coin"]).unwrap();
    assert_names(
        world.add(Body::new(circle(0, 0, 1)).layer("coins"), ()),
        &["\"coins\"", "\"wall\""],
    );
    assert_names(world.find_layers(["wal"]), &["\"wal\""]);

    let mut world = World::<()>::new();
    world.create_layers((0..63).map(|number| number.to_string())).unwrap();
    assert_names(world.create_layers(["a", "b"]), &["\"b\"", "64"]);
    assert_eq!(world.layers().count(), 63);
}
