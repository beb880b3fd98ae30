use std::f32::consts::{FRAC_PI_2, FRAC_PI_6};

use crate::game::*;

#[test]
fn down_is_negative_y_in_every_kind_of_move() {
    let mut game = Game::new();
    let (floor, hero) = (game.floor(0.0), game.hero(0.0, 50.0));
    let roof = game.floor(110.0);
    game.step();
    let step = game.walk(hero, 3.0, -100.0);
    assert_eq!(game.translation(hero), vec2(3.0, 5.0));
    assert_eq!(step.floor().map(|hit| (hit.entity, hit.normal)), Some((floor, Vec2::Y)));
    assert_eq!(step.adjust(vec2(3.0, -9.0)), vec2(3.0, 0.0));

    let step = game.moves(|it| it.move_and_slide(hero, vec2(0.0, 200.0), Slide::new())).unwrap();
    assert_eq!(step.ceiling().map(|hit| hit.entity), Some(roof));
    let step = game.moves(|it| it.move_and_stop(hero, vec2(0.0, -100.0))).unwrap();
    assert!(step.on_floor());
    assert_near(step.remainder(), vec2(0.0, -10.0));
    let step = game.moves(|it| it.move_and_bounce(hero, vec2(0.0, 100.0), Bounce::new())).unwrap();
    assert_near(step.position(), vec2(3.0, 85.0));

    let upside_down = Walk::new().up(Vec2::NEG_Y);
    let step = game.moves(|it| it.move_and_walk(hero, vec2(0.0, 50.0), upside_down)).unwrap();
    assert_eq!(step.floor().map(|hit| hit.entity), Some(roof));
}

#[test]
fn a_floor_of_separate_tiles_has_no_seams() {
    let mut game = Game::new();
    for column in 0..40 {
        game.spawn((BodyKind::Solid, square(), at(column as f32 * 10.0, -5.0)));
    }
    let hero = game.hero(0.0, 5.0);
    game.step();
    for _ in 0..100 {
        let step = game.walk(hero, 3.0, -1.0);
        assert!(step.on_floor() && !step.on_wall());
    }
    assert_eq!(game.translation(hero), vec2(300.0, 5.0));
}

#[test]
fn tiles_lie_as_they_are_written_and_can_be_edited() {
    let mut game = Game::new();
    let map = game.spawn((BodyKind::Solid, Collider::tiles(["../#", "####"], Vec2::splat(20.0))));
    let hero = game.hero(10.0, -15.0);
    game.step();
    (0..30).for_each(|_| drop(game.walk(hero, 2.0, -1.0)));
    assert_near(game.translation(hero), vec2(70.0, 5.0));
    let cell = game.walk(hero, 0.0, -1.0).floor().unwrap().cell.unwrap();
    assert_eq!(cell, IVec2::new(3, 0));

    game.world().get_mut::<Collider>(map).unwrap().set_tile(cell, None).unwrap();
    game.step();
    assert_near(game.walk(hero, 0.0, -50.0).position(), vec2(70.0, -15.0));
}

#[test]
fn a_one_way_platform_blocks_from_above() {
    let mut game = Game::new();
    let (platform, hero) = (game.floor(0.0), game.hero(0.0, -50.0));
    game.edit(platform).insert(OneWay::UP);
    game.step();
    assert_eq!(game.walk(hero, 0.0, 100.0).position().y, 50.0);
    assert_eq!(game.walk(hero, 0.0, -100.0).position().y, 5.0);
    game.moves(|it| it.move_and_walk(hero, vec2(0.0, -50.0), Walk::new().drop_through(true)));
    assert_eq!(game.translation(hero).y, -45.0);

    game.edit(platform).remove::<OneWay>();
    game.step();
    assert!(game.walk(hero, 0.0, 100.0).on_ceiling());
}

#[test]
fn a_lift_carries_and_crushes() {
    let mut game = Game::new();
    let (lift, roof, hero) = (game.floor(0.0), game.floor(60.0), game.hero(0.0, 5.0));
    game.step();
    game.walk(hero, 0.0, -1.0);
    game.moves(|it| it.move_and_carry(lift, vec2(7.0, 20.0)));
    assert_eq!(
        (game.translation(lift), game.translation(hero)),
        (vec2(7.0, 15.0), vec2(7.0, 25.0))
    );
    assert_eq!(game.query().riding(hero), Some(lift));
    assert_eq!(game.walk(hero, 0.0, -1.0).carried(), vec2(7.0, 20.0));
    let crushed = game.moves(|it| it.move_and_carry(lift, vec2(0.0, 23.0))).unwrap().crushed;
    assert_eq!((crushed[0].actor, crushed[0].against, crushed[0].depth), (hero, roof, 3.0));
}

#[test]
fn an_actor_pushes_and_carries_others() {
    let mut game = Game::new();
    let (hero, rider) = (game.hero(0.0, 0.0), game.hero(0.0, 10.0));
    let barrel =
        game.spawn((BodyKind::Actor, square(), CollisionLayer::new("barrel"), at(15.0, 0.0)));
    game.edit(hero).insert((Pushes("barrel".into()), CarriesRiders));
    game.edit(rider).insert(BlockedBy(LayerMask::SOLIDS.with("hero")));
    game.step();
    game.walk(rider, 0.0, -1.0);
    assert_eq!(game.walk(hero, 10.0, 0.0).pushed(), [barrel]);
    assert_eq!((game.translation(barrel).x, game.translation(rider).x), (20.0, 10.0));
}

#[test]
fn a_crowd_separates_by_mass() {
    let mut game = Game::new();
    let (light, heavy) = (game.hero(0.0, 0.0), game.hero(6.0, 0.0));
    game.edit(heavy).insert(Mass(3.0));
    game.step();
    assert_eq!(game.moves(|it| it.separate("hero", 1.0)), 1);
    assert_near(game.translation(light), vec2(-3.0, 0.0));
    assert_near(game.translation(heavy), vec2(7.0, 0.0));
}

#[test]
fn positive_turns_are_counterclockwise() {
    let mut game = Game::new();
    let roof = game.floor(20.0);
    let arm = game.spawn(Collider::segment(Vec2::ZERO, vec2(20.0, 0.0)));
    game.step();
    let turn = game.moves(|it| it.turn_and_stop(arm, FRAC_PI_2)).unwrap();
    assert_eq!(turn.hits[0].entity, roof);
    assert!((turn.angle - FRAC_PI_6).abs() < 1e-3, "{turn:?}");
    assert!(game.transform(arm).rotation.abs_diff_eq(Quat::from_rotation_z(turn.angle), 1e-6));
    game.moves(|it| it.turn_and_slide(arm, turn.remainder));
    assert!(game.translation(arm).distance(vec2(0.0, -10.0)) < 0.01);
}

#[test]
fn an_ignored_solid_does_not_block() {
    let mut game = Game::new();
    let (floor, hero) = (game.floor(0.0), game.hero(0.0, 5.0));
    game.step();
    game.moves(|it| it.ignore(hero, floor, Until::Unignored));
    assert_eq!(game.walk(hero, 0.0, -50.0).position().y, -45.0);
    assert!(game.moves(|it| it.unignore(hero, floor)));
    assert!(game.walk(hero, 0.0, 50.0).on_ceiling());
}
