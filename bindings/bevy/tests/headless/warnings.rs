use crate::game::*;

/// Spawns an entity that keeps changing, and checks that it is logged just once.
#[track_caller]
fn assert_logged_once(bundle: impl Bundle, words: &str) -> (Game, Entity) {
    let mut game = Game::new();
    let entity = game.spawn(square());
    game.edit(entity).insert(bundle);
    for _ in 0..3 {
        game.step();
        game.transform(entity).scale *= 2.0;
    }
    let lines = logged();
    assert_eq!(lines.len(), 1, "{lines:?}");
    assert!(
        lines[0].contains(&format!("entity {entity}")) && lines[0].contains(words),
        "{lines:?}"
    );
    (game, entity)
}

#[test]
fn a_bad_component_is_logged_once_with_its_entity() {
    assert_logged_once(Collider::circle(-3.0), "-3");
    assert_logged_once(Collider::capsule(1.0, -3.0), "-3");
    assert_logged_once(Collider::tiles(["#?"], Vec2::ONE), "?");
    assert_logged_once(Mass(0.0), "Mass");
    assert_logged_once(OneWay(Vec2::ZERO), "OneWay");
    assert_logged_once(Hitbox::default().with_repeat(Repeat::Every(0)), "Hitbox");
    assert_logged_once(at(f32::NAN, 0.0), "NaN");
    assert_logged_once(at(1e30, 0.0), "position");
    assert_logged_once(Transform::from_rotation(Quat::from_rotation_x(1.0)), "rotation");
    assert_logged_once(Transform::from_rotation(Quat::NAN), "rotation");
}

#[test]
fn an_oval_is_refused_and_keeps_its_unscaled_shape() {
    let oval = (Collider::circle(1.0), Transform::from_scale(Vec3::new(2.0, 3.0, 1.0)));
    let (game, entity) = assert_logged_once(oval, "scale");
    assert_eq!(game.bounds(entity).size(), Vec2::splat(2.0));
}

#[test]
fn a_body_outlives_bad_values() {
    let mut game = Game::new();
    let (hero, bare) = (game.hero(1.0, 2.0), game.spawn(at(0.0, 0.0)));
    game.step();
    for _ in 0..2 {
        game.transform(hero).translation.x = f32::INFINITY;
        assert!(game.moves(|it| it.move_and_stop(hero, Vec2::NAN)).is_none());
        assert!(game.moves(|it| it.move_and_stop(bare, Vec2::X)).is_none());
        assert_eq!(game.at_point(f32::NAN, 0.0), []);
    }
    assert_eq!((game.at_point(1.0, 2.0), logged().len()), (vec![hero], 4));
    game.transform(hero).translation.x = 50.0;
    game.step();
    assert_eq!(game.at_point(50.0, 2.0), [hero]);
}

#[test]
fn a_layer_too_many_is_logged() {
    let mut game = Game::new();
    for index in 0..64 {
        game.spawn((square(), CollisionLayer::new(format!("layer {index}"))));
    }
    game.spawn((square(), CollisionLayer::new("last")));
    game.step();
    assert!(logged().last().unwrap().contains("CollisionLayer"));
}

#[test]
fn a_hierarchy_recovers_from_extreme_transforms() {
    let values = [0.0, 1e-40, -1e-20, 9e14, -1e30, f32::MAX, f32::INFINITY, f32::NAN];
    let tiles = Collider::tiles(["/-#"], Vec2::ONE);
    let wedge = Collider::polygon([Vec2::ZERO, Vec2::X, Vec2::Y]);
    for collider in [square(), Collider::capsule(1.0, 2.0), wedge, tiles] {
        for (field, value) in (0..4).flat_map(|field| values.map(|value| (field, value))) {
            let mut game = Game::new();
            let parts = (collider.clone(), BodyKind::Solid, OneWay::UP, Hurtbox, at(3.0, 4.0));
            let parent = game.spawn(parts.clone());
            let child = game.spawn((parts, ChildOf(parent), Hitbox::default()));
            let before = game.bounds(child);
            for entity in [parent, child] {
                let mut transform = game.transform(entity);
                match field {
                    0 => transform.translation.x = value,
                    1 => transform.scale.x = value,
                    2 => transform.scale = Vec3::splat(value),
                    _ => transform.rotation.z = value,
                }
                game.step();
                game.moves(|it| it.turn_and_carry(entity, Vec2::ONE, 0.5));
            }
            for entity in [parent, child] {
                *game.transform(entity) = at(3.0, 4.0);
            }
            game.step();
            assert_eq!(game.bounds(child), before, "field {field} was {value} in {collider:?}");
        }
    }
}
