use std::f32::consts::{FRAC_PI_2, PI};

use bevy_ecs::entity_disabling::Disabled;

use crate::game::*;

fn exact_position(game: &Game, entity: Entity) -> bevy_carom::carom::Vec2 {
    game.query().carom().bodies().find(|body| *body.data() == entity).unwrap().position()
}

#[test]
fn a_resting_body_stays_flush_although_its_transform_is_rounded() {
    let mut game = Game::new();
    game.floor(70_000.1);
    let hero = game.spawn((BodyKind::Actor, Collider::rectangle(0.7, 0.7), at(0.0, 70_010.0)));
    game.step();
    game.walk(hero, 0.0, -20.0);
    let (rest, shown) = (exact_position(&game, hero), game.translation(hero));
    assert!((rest.y + f64::from(shown.y)).abs() > 1e-4, "the transform should be rounded");

    for round in 0..20 {
        // None of these is a reason to read the rounded height back.
        match round % 4 {
            0 => game.transform(hero).translation.z += 1.0,
            1 => game.transform(hero).scale.x *= -1.0,
            2 => game.transform(hero).translation.x += 1.0,
            _ => drop(game.edit(hero).insert(BodyKind::Plain)),
        }
        game.step();
        assert_eq!(exact_position(&game, hero).y, rest.y);
        let step = game.walk(hero, 0.0, -0.5);
        assert!(step.on_floor() && !step.started_inside());
        assert_eq!(game.translation(hero).y, shown.y);
    }
    assert_eq!(game.transform(hero).translation.z, 5.0);
}

#[test]
fn a_body_at_rest_leaves_its_transform_unchanged() {
    let mut game = Game::new();
    let (_, hero) = (game.floor(0.0), game.hero(0.0, 5.0));
    game.step();
    let tick = game.transform(hero).last_changed();
    game.walk(hero, 0.0, -1.0);
    assert_eq!(game.transform(hero).last_changed(), tick);
}

#[test]
fn setting_a_transform_is_a_teleport() {
    let mut game = Game::new();
    let (_, hero) = (game.floor(0.0), game.hero(0.0, 50.0));
    game.step();
    game.transform(hero).translation = Vec3::new(1.0, -50.0, 0.0);
    game.step();
    assert_eq!(game.at_point(1.0, -50.0), [hero]);
    game.moves(|it| it.teleport(hero, vec2(2.0, 50.0)));
    assert_eq!(game.translation(hero), vec2(2.0, 50.0));
}

#[test]
fn mirroring_a_sprite_does_not_undo_the_same_steps_move() {
    let mut game = Game::new();
    let hero = game.hero(0.0, 0.0);
    game.0.add_systems(FixedUpdate, move |mut moves: Moves, mut shown: Single<&mut Transform>| {
        moves.move_and_stop(hero, Vec2::X);
        shown.scale.x *= -1.0;
    });
    (0..3).for_each(|_| game.step());
    assert_eq!(game.translation(hero), vec2(3.0, 0.0));
}

#[test]
fn quarter_turns_are_exact_and_a_half_turn_about_y_mirrors() {
    let mut game = Game::new();
    let wedge = game.spawn(Collider::polygon([Vec2::ZERO, vec2(3000.0, 0.0), vec2(0.0, 10.0)]));
    for (rotation, bounds) in [
        (Quat::from_rotation_z(FRAC_PI_2), Rect::new(-10.0, 0.0, 0.0, 3000.0)),
        (Quat::from_rotation_z(PI), Rect::new(-3000.0, -10.0, 0.0, 0.0)),
        (Quat::from_rotation_y(PI), Rect::new(-3000.0, 0.0, 0.0, 10.0)),
    ] {
        game.transform(wedge).rotation = rotation;
        game.step();
        assert_eq!(game.bounds(wedge), bounds);
    }
    game.moves(|it| it.turn_and_stop(wedge, FRAC_PI_2));
    assert_near(game.transform(wedge).transform_point(Vec3::X).truncate(), Vec2::NEG_Y);
    assert_eq!(game.bounds(wedge), Rect::new(-10.0, -3000.0, 0.0, 0.0));
}

#[test]
fn scale_is_applied() {
    let mut game = Game::new();
    let scale = |x, y| Transform::from_scale(Vec3::new(x, y, 1.0));
    let block = game.spawn((square(), scale(2.0, 3.0)));
    let ball = game.spawn((Collider::circle(2.0), scale(-4.0, 4.0)));
    let tiles = Collider::tiles(["/-"], Vec2::splat(10.0));
    let map = game.spawn((BodyKind::Solid, tiles, scale(3.0, 2.0)));
    let hero = game.hero(45.0, -50.0);
    game.step();
    assert_eq!(game.bounds(block), Rect::new(-10.0, -15.0, 10.0, 15.0));
    assert_eq!(game.bounds(ball), Rect::new(-8.0, -8.0, 8.0, 8.0));
    assert_eq!(game.bounds(map), Rect::new(0.0, -20.0, 60.0, 0.0));
    assert_eq!((game.at_point(20.0, -8.0), game.at_point(20.0, -5.0)), (vec![map], vec![]));
    assert_eq!(game.walk(hero, 0.0, 100.0).position().y, 50.0);
    assert_eq!(game.walk(hero, 0.0, -100.0).position().y, 5.0);
    assert_eq!(logged(), [""; 0]);
}

#[test]
fn colliders_follow_their_components() {
    let mut game = Game::new();
    let (wall, hero) = (game.spawn((square(), at(20.0, 0.0))), game.hero(0.0, 0.0));
    let is_blocked = |game: &mut Game| {
        game.step();
        game.query().probe(hero, vec2(12.0, 0.0)).is_some()
    };
    assert!(!is_blocked(&mut game));
    game.edit(wall).insert(BodyKind::Solid);
    assert!(is_blocked(&mut game));
    game.edit(wall).insert(ColliderDisabled);
    assert!(!is_blocked(&mut game));
    game.edit(wall).remove::<ColliderDisabled>();
    assert!(is_blocked(&mut game));
    game.edit(wall).insert(Disabled);
    assert!(!is_blocked(&mut game));
    game.edit(wall).remove::<Disabled>();
    assert!(is_blocked(&mut game));
    *game.world().get_mut(wall).unwrap() = Collider::circle(1.0);
    assert!(!is_blocked(&mut game));
    game.edit(wall).remove::<Collider>().insert(square());
    assert!(is_blocked(&mut game));
    game.edit(hero).insert(BlockedBy("glass".into()));
    assert!(!is_blocked(&mut game));
    game.edit(wall).insert(CollisionLayer::new("glass"));
    assert!(is_blocked(&mut game));
    game.edit(wall).despawn();
    assert_eq!(game.at_point(20.0, 0.0), []);
}

#[test]
fn a_rider_that_turns_round_keeps_riding() {
    let mut game = Game::new();
    let (lift, hero) = (game.floor(0.0), game.hero(0.0, 5.0));
    game.walk(hero, 0.0, -1.0);
    game.transform(hero).scale.x = -1.0;
    game.step();
    game.moves(|it| it.move_and_carry(lift, vec2(3.0, -4.0)));
    assert_eq!(game.translation(hero), vec2(3.0, 1.0));
}

#[test]
fn a_tile_that_differs_only_in_name_is_set_and_restored() {
    use bevy_carom::carom::{Tile, TileMap};

    let [dirt, ice] = ["dirt", "ice"].map(|name| Tile::full().named(name).imported());
    let mut map = TileMap::new((10, 10)).unwrap();
    map.set((0, 0), Some(&dirt)).unwrap();
    map.set((1, 0), Some(&ice)).unwrap();
    for scale in [1.0, 2.0] {
        let mut game = Game::new();
        let ground =
            game.spawn((Collider::from(map.clone()), at(0.0, 0.0).with_scale(Vec3::splat(scale))));
        let name = |game: &mut Game| {
            game.step();
            let hit = game.query().cast_ray(vec2(5.0, 5.0), vec2(0.0, -9.0), &Default::default());
            game.query().tile(&hit.unwrap()).unwrap().name().to_owned()
        };
        let saved = CollisionSnapshot::save(game.world());
        game.edit(ground).get_mut::<Collider>().unwrap().set_tile(IVec2::ZERO, Some(&ice)).unwrap();
        assert_eq!(name(&mut game), "ice");
        saved.restore(game.world());
        assert_eq!(name(&mut game), "dirt");
        assert_eq!(
            game.edit(ground).get::<Collider>().unwrap().tile(IVec2::ZERO).unwrap().name(),
            "dirt"
        );
    }
}
