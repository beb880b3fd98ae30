use crate::game::*;

#[derive(Resource, Default)]
struct Seen(Vec<(Entity, Entity)>);

fn hero_and_coin() -> (Game, Entity, Entity) {
    let mut game = Game::new();
    game.0.watch_layers("hero", "coin", Watch::new().hits(true)).init_resource::<Seen>();
    let coin = game.spawn((square(), CollisionLayer::new("coin"), at(0.0, -50.0)));
    let hero = game.hero(0.0, 0.0);
    game.step();
    (game, hero, coin)
}

#[test]
fn a_crossing_is_one_message_each_way_and_is_triggered_on_both() {
    let (mut game, hero, coin) = hero_and_coin();
    for entity in [hero, coin] {
        game.edit(entity).observe(|enter: On<CollisionEnter>, mut seen: ResMut<Seen>| {
            seen.0.push((enter.entity, enter.other));
        });
    }
    game.walk(hero, 0.0, -100.0);
    let [enter] = game.messages::<CollisionEnter>()[..] else { panic!() };
    let [exit] = game.messages::<CollisionExit>()[..] else { panic!() };
    assert_eq!((enter.entity, enter.other, exit.entity, exit.other), (hero, coin, hero, coin));
    assert_near(vec2(enter.fraction, exit.fraction), vec2(0.4, 0.6));
    assert_eq!(game.world().resource::<Seen>().0, [(hero, coin), (coin, hero)]);
}

#[test]
fn an_exit_names_an_entity_that_an_observer_despawned() {
    let (mut game, hero, coin) = hero_and_coin();
    game.edit(coin).observe(|enter: On<CollisionEnter>, mut commands: Commands| {
        commands.entity(enter.entity).despawn();
    });
    game.walk(hero, 0.0, -50.0);
    assert!(game.world().get_entity(coin).is_err());
    game.spawn(square());
    game.step();
    let [exit] = game.messages::<CollisionExit>()[..] else { panic!() };
    assert_eq!((exit.entity, exit.other), (hero, coin));
}

#[test]
fn a_blocked_move_is_a_hit() {
    let (mut game, hero, coin) = hero_and_coin();
    game.edit(coin).insert(BodyKind::Solid).observe(
        |hit: On<CollisionHit>, mut seen: ResMut<Seen>| {
            assert_eq!(hit.normal, Vec2::NEG_Y);
            seen.0.push((hit.entity, hit.other));
        },
    );
    game.step();
    game.walk(hero, 0.0, -100.0);
    let [hit] = game.messages::<CollisionHit>()[..] else { panic!() };
    assert_eq!((hit.entity, hit.other, hit.normal, hit.point.y), (hero, coin, Vec2::Y, -45.0));
    assert_eq!(game.world().resource::<Seen>().0, [(coin, hero)]);
}

#[test]
fn a_hitbox_strikes_once_an_attack_and_spares_its_own_side() {
    let (mut game, hero, victim) = hero_and_coin();
    game.edit(hero).insert(Hurtbox);
    game.edit(victim).insert(Hurtbox).observe(|strike: On<Strike>, mut seen: ResMut<Seen>| {
        seen.0.push((strike.attacker, strike.victim));
    });
    let spear = game.spawn((ChildOf(hero), Collider::rectangle(2.0, 50.0), at(0.0, -22.0)));
    let attack = |game: &mut Game| {
        game.edit(spear).insert(Hitbox::default());
        game.step();
        let strikes = game.messages::<Strike>();
        game.step();
        game.edit(spear).remove::<Hitbox>();
        game.step();
        strikes.iter().map(|it| (it.attacker, it.victim, it.normal)).collect::<Vec<_>>()
    };
    assert_eq!(attack(&mut game), [(spear, victim, Vec2::Y)]);
    assert_eq!(attack(&mut game), [(spear, victim, Vec2::Y)]);
    for entity in [spear, victim] {
        game.edit(entity).insert(Team::new("red"));
    }
    assert_eq!(attack(&mut game), []);
    assert_eq!(game.world().resource::<Seen>().0, [(spear, victim); 2]);
}

#[test]
fn two_hitboxes_clash() {
    let mut game = Game::new();
    let [a, b] = [0.0, 8.0].map(|y| game.spawn((square(), Hitbox::default(), at(0.0, y))));
    game.step();
    let [clash] = game.messages::<Clash>()[..] else { panic!() };
    assert_eq!((clash.entity, clash.other, clash.normal), (a, b, Vec2::NEG_Y));
}

#[test]
fn an_observer_may_despawn_the_other_side_and_spawn_a_collider() {
    let (mut game, hero, coin) = hero_and_coin();
    game.edit(hero).observe(|enter: On<CollisionEnter>, mut commands: Commands| {
        commands.entity(enter.other).despawn();
        commands.spawn((square(), at(70.0, 0.0)));
    });
    game.walk(hero, 0.0, -100.0);
    let [exit] = game.messages::<CollisionExit>()[..] else { panic!() };
    assert_eq!((exit.other, game.at_point(70.0, 0.0).len(), logged()), (coin, 1, vec![]));
}
