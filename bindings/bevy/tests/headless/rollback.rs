use bevy_ecs::entity::{EntityHashMap, MapEntities};

use crate::game::*;

#[test]
fn a_replay_gives_the_same_bits_and_events() {
    let mut game = Game::new();
    game.0.watch_layers("hero", "coin", Watch::new());
    let (lift, hero) = (game.floor(0.1), game.hero(0.0, 9.0));
    let coin = game.spawn((square(), CollisionLayer::new("coin"), at(30.0, 15.0)));
    game.step();
    game.walk(hero, 0.3, -9.0);
    // This change is still waiting when the state is saved.
    game.transform(coin).translation.x = 40.0;
    let saved = CollisionSnapshot::save(game.world());

    let play = |game: &mut Game| {
        let mut history = Vec::new();
        for tick in 0..30 {
            game.moves(|it| it.move_and_carry(lift, vec2(0.7, 0.3)));
            game.walk(hero, 1.3, -1.0);
            let enters = game.messages::<CollisionEnter>();
            history.push((game.query().checksum(), game.translation(hero), enters));
            if tick == 25 {
                game.edit(coin).insert((ColliderDisabled, Collider::circle(1.0)));
            }
        }
        history
    };
    let first = play(&mut game);
    assert_eq!(first.iter().flat_map(|tick| &tick.2).count(), 1);
    saved.restore(game.world());
    assert_eq!(game.query().checksum(), saved.checksum());
    assert_eq!(play(&mut game), first);
}

#[test]
fn entities_may_come_and_go_after_a_snapshot() {
    let mut game = Game::new();
    let [mapped, lost] = [0.0, 100.0].map(|x| game.hero(x, 0.0));
    game.step();
    let mut saved = CollisionSnapshot::save(game.world());
    game.edit(mapped).despawn();
    game.edit(lost).despawn();
    let newcomer = game.hero(200.0, 0.0);
    game.step();

    let respawned = game.world().spawn_empty().id();
    saved.map_entities(&mut EntityHashMap::from_iter([(mapped, respawned)]));
    saved.restore(game.world());
    assert_eq!(game.at_point(0.0, 0.0), [respawned]);
    game.walk(respawned, 1.0, 0.0);
    assert_eq!(game.translation(respawned), Vec2::X);
    assert_eq!((game.at_point(100.0, 0.0), game.at_point(200.0, 0.0)), (vec![], vec![newcomer]));
}
