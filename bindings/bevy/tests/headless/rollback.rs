use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::system::SystemState;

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

/// One step of random edits and moves. Each of `slots` holds an entity, which may be despawned.
fn play_randomly(
    game: &mut Game,
    slots: &mut [Entity; 8],
    mut seed: u32,
) -> impl PartialEq + std::fmt::Debug + use<> {
    let mut random = move |count: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) as usize % count as usize
    };
    for _ in 0..6 {
        let index = random(8);
        let (entity, parent) = (slots[index], slots[random(index.max(1) as u32)]);
        let delta = vec2(random(40) as f32 - 19.7, random(40) as f32 - 20.1);
        let kind = [BodyKind::Plain, BodyKind::Solid, BodyKind::Actor][random(3)];
        if game.world().get_entity(entity).is_err() {
            slots[index] = game.spawn((square(), kind, Hurtbox, at(delta.x, delta.y)));
            continue;
        }
        let may_adopt = index > 0 && game.world().get_entity(parent).is_ok();
        let mut state = SystemState::<Moves>::new(game.world());
        let mut moves = state.get_mut(game.world()).unwrap();
        match random(14) {
            0..3 => _ = moves.move_and_walk(entity, delta, Walk::new()),
            3 => _ = moves.turn_and_carry(entity, delta, 0.1),
            4 => _ = moves.turn_and_stop(entity, delta.x / 9.0),
            5 => game.edit(entity).despawn(),
            6 => _ = game.edit(entity).insert((kind, Hitbox::default())),
            7 | 8 if may_adopt => _ = game.edit(entity).insert(ChildOf(parent)),
            9 => _ = game.edit(entity).remove::<(ChildOf, ColliderDisabled)>(),
            10 => game.transform(entity).scale.x = [-1.0, 1.0, 2.0, 0.0][random(4)],
            11 => game.transform(entity).rotate_z(delta.x),
            12 => _ = game.edit(entity).insert(ColliderDisabled),
            _ => game.transform(entity).translation = delta.extend(0.0),
        }
    }
    game.step();
    let transforms = slots.map(|entity| game.world().get::<Transform>(entity).copied());
    (game.query().checksum(), transforms, game.messages::<CollisionEnter>().len())
}

#[test]
fn a_replay_of_random_spawns_and_edits_gives_the_same_checksums() {
    let mut game = Game::new();
    game.0.watch_layers("default", "default", Watch::new());
    let mut slots = [Entity::PLACEHOLDER; 8];
    for round in 0..100_u32 {
        let seeds = [0, 1, 2].map(|step| (round * 3 + step).wrapping_mul(2_654_435_761));
        let (mut saved, before) = (CollisionSnapshot::save(game.world()), slots);
        let children = before.map(|it| {
            let entity = game.world().get_entity(it).ok()?;
            Some(entity.get::<Children>().map_or(Vec::new(), |children| children.to_vec()))
        });
        let first = seeds.map(|seed| play_randomly(&mut game, &mut slots, seed));

        // The game's share: which entities exist, and the hierarchy.
        slots.iter().for_each(|&it| _ = game.world().try_despawn(it));
        slots = children
            .each_ref()
            .map(|it| it.as_ref().map_or(Entity::PLACEHOLDER, |_| game.spawn(())));
        let mut map = EntityHashMap::from_iter(before.into_iter().zip(slots));
        for (parent, children) in slots.into_iter().zip(children) {
            for child in children.into_iter().flatten() {
                game.edit(map[&child]).insert(ChildOf(parent));
            }
        }
        saved.map_entities(&mut map);
        saved.restore(game.world());
        for (seed, first) in seeds.into_iter().zip(first) {
            assert_eq!(play_randomly(&mut game, &mut slots, seed), first, "round {round}");
        }
    }
}
