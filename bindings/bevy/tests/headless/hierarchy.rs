use std::f32::consts::FRAC_PI_2;

use crate::game::*;

#[test]
fn a_collider_is_where_bevy_draws_it() {
    let mut seed = 1_u32;
    let mut random = move |count: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) % count
    };
    let tip = vec2(3.0, 1.0);
    let mut game =
        Game::with(|app| _ = app.add_plugins((TaskPoolPlugin::default(), TransformPlugin)));
    let nodes: Vec<Entity> = (0..8).map(|_| game.spawn(Transform::default())).collect();
    for round in 0..600 {
        let index = random(8);
        let node = nodes[index as usize];
        let number = random(20) as f32 - 10.0;
        // Any angle with even scales, and then any scale with quarter turns. Neither shears.
        let is_uneven = round >= 300;
        if round == 300 {
            nodes.iter().for_each(|&node| game.transform(node).rotation = Quat::IDENTITY);
        }
        match random(8) {
            0 => game.transform(node).translation = Vec3::new(number, 2.0 - number, 0.0),
            1 => game.transform(node).rotate_z(number * if is_uneven { FRAC_PI_2 } else { 0.3 }),
            2 => {
                let x = [0.5, 1.0, 1.5, -1.0][random(4) as usize];
                let y = if is_uneven { [0.5, -1.5][random(2) as usize] } else { f32::abs(x) };
                game.transform(node).scale = Vec3::new(x, y, 1.0);
            }
            3 if index > 0 => drop(game.edit(node).insert(ChildOf(nodes[random(index) as usize]))),
            4 if number > 5.0 => drop(game.edit(node).remove::<ChildOf>()),
            5 if number > 0.0 => drop(game.edit(node).remove::<Collider>()),
            6 => drop(game.moves(|it| it.move_and_stop(node, vec2(number, 1.0)))),
            _ => drop(game.edit(node).insert(Collider::segment(tip, tip))),
        }
        if random(3) == 0 {
            game.step();
            for &node in &nodes {
                let drawn = game.edit(node).get::<GlobalTransform>().copied().unwrap();
                let expected = drawn.transform_point(tip.extend(0.0)).truncate();
                if game.edit(node).contains::<Collider>() {
                    let found = game.bounds(node).center();
                    assert!(found.distance(expected) < 0.01, "round {round}: {found} {expected}");
                }
            }
        }
    }
}

#[test]
fn a_child_sweeps_with_its_parent_and_goes_with_it() {
    let mut game = Game::new();
    game.0.watch_layers("sword", "coin", Watch::new());
    let hero = game.hero(0.0, 0.0);
    let sword = game.spawn((ChildOf(hero), square(), CollisionLayer::new("sword"), at(0.0, 30.0)));
    let coin = game.spawn((square(), CollisionLayer::new("coin"), at(100.0, 30.0)));
    game.step();
    game.walk(hero, 200.0, 0.0);
    let enters = game.messages::<CollisionEnter>();
    assert_eq!((enters.len(), enters[0].entity, enters[0].other), (1, sword, coin));
    assert_eq!(game.translation(sword), vec2(0.0, 30.0));
    game.edit(hero).despawn();
    assert_eq!(game.at_point(200.0, 30.0), []);
}

#[test]
fn a_lifts_solid_children_carry_too() {
    let mut game = Game::new();
    let lift = game.spawn((BodyKind::Solid, square()));
    let shelf = game.spawn((ChildOf(lift), BodyKind::Solid, square(), at(50.0, 0.0)));
    let hero = game.hero(50.0, 10.0);
    game.step();
    game.walk(hero, 0.0, -1.0);
    game.moves(|it| it.move_and_carry(lift, vec2(3.0, 4.0)));
    assert_eq!(game.query().position(shelf), Some(vec2(53.0, 4.0)));
    assert_eq!(game.translation(shelf), vec2(50.0, 0.0));
    assert_eq!(game.translation(hero), vec2(53.0, 14.0));
    game.moves(|it| it.turn_and_carry(lift, Vec2::ZERO, FRAC_PI_2));
    assert_near(game.query().position(shelf).unwrap(), vec2(3.0, 54.0));
}

#[test]
fn a_childs_move_outlasts_a_change_to_its_parent_in_the_same_step() {
    type Change = fn(&mut EntityWorldMut);
    let changes: [(Change, Vec2); 4] = [
        (|it| it.get_mut::<Transform>().unwrap().scale.x = -1.0, vec2(-25.0, 0.0)),
        (|it| _ = it.insert(BodyKind::Solid), vec2(25.0, 0.0)),
        (|it| _ = it.remove::<Collider>(), vec2(25.0, 0.0)),
        (|it| _ = it.remove::<Collider>().insert(at(0.0, 7.0)), vec2(25.0, 7.0)),
    ];
    for (change, position) in changes {
        let mut game = Game::new();
        let parent = game.spawn(square());
        let child = game.spawn((ChildOf(parent), square(), at(20.0, 0.0)));
        game.0.add_systems(FixedUpdate, move |mut moves: Moves, mut commands: Commands| {
            moves.move_and_stop(child, vec2(5.0, 0.0));
            commands.entity(parent).queue(move |mut it: EntityWorldMut| change(&mut it));
        });
        game.step();
        assert_eq!(game.translation(child), vec2(25.0, 0.0));
        assert_eq!(game.query().position(child), Some(position));
    }
}

#[test]
fn a_child_moves_within_a_parent_that_the_game_keeps_moving() {
    let mut game = Game::new();
    let train = game.spawn(at(0.0, 0.0));
    let child = game.spawn((ChildOf(train), square()));
    game.0.add_systems(FixedUpdate, move |mut moves: Moves, mut all: Query<&mut Transform>| {
        all.get_mut(train).unwrap().translation.y += 10.0;
        all.get_mut(child).unwrap().rotate_z(FRAC_PI_2);
        moves.move_and_stop(child, Vec2::X);
    });
    (0..3).for_each(|_| game.step());
    assert_eq!(game.query().position(child), Some(vec2(3.0, 30.0)));
    assert_near(game.transform(child).transform_point(Vec3::X).truncate(), vec2(3.0, -1.0));
}

#[test]
fn a_batch_may_reparent_a_child_and_its_new_parent() {
    let mut game = Game::new();
    let [root, a, b] = [1.0, 10.0, 100.0].map(|x| game.spawn((square(), at(x, 0.0))));
    game.step();
    game.world().insert_batch([(a, ChildOf(root)), (b, ChildOf(a))]);
    game.step();
    assert_eq!(game.query().position(b), Some(vec2(111.0, 0.0)));
}

#[test]
fn a_cycle_of_parents_is_logged_and_moves_nothing() {
    let mut game = Game::new();
    let a = game.spawn((square(), at(1.0, 0.0)));
    let b = game.spawn((ChildOf(a), square(), at(10.0, 0.0)));
    game.edit(a).insert(ChildOf(b));
    game.step();
    assert_eq!((game.query().position(b), logged().len()), (Some(vec2(11.0, 0.0)), 2));
    game.edit(b).remove::<ChildOf>();
    assert_eq!([a, b].map(|it| game.query().position(it).unwrap().x), [11.0, 10.0]);
}

#[test]
fn a_solid_below_a_plain_child_carries_too() {
    let mut game = Game::new();
    let lift = game.spawn((BodyKind::Solid, square()));
    let arm = game.spawn((ChildOf(lift), square(), at(25.0, 0.0)));
    let shelf = game.spawn((ChildOf(arm), BodyKind::Solid, square(), at(25.0, 0.0)));
    let hero = game.hero(50.0, 10.0);
    game.walk(hero, 0.0, -1.0);
    game.moves(|it| it.move_and_carry(lift, vec2(3.0, 4.0)));
    assert_eq!(game.query().position(shelf), Some(vec2(53.0, 4.0)));
    assert_eq!(game.translation(hero), vec2(53.0, 14.0));
}

#[test]
fn a_turned_child_takes_its_parents_uneven_scale_anew() {
    let mut game = Game::new();
    let parent = game.spawn(Transform::from_scale(Vec3::new(2.0, 1.0, 1.0)));
    let child = game.spawn((ChildOf(parent), square()));
    game.step();
    game.moves(|it| it.turn_and_stop(child, FRAC_PI_2));
    assert_near(game.bounds(child).size(), vec2(20.0, 10.0));
}

#[test]
fn a_child_touches_nothing_as_it_is_despawned_or_unparented() {
    let mut game = Game::new();
    game.0.watch_layers("default", "coin", Watch::new());
    game.spawn((square(), CollisionLayer::new("coin"), Hurtbox));
    let [(first, _), (_, dropped)] = [100.0, 200.0].map(|x| {
        let hero = game.hero(x, 0.0);
        (hero, game.spawn((ChildOf(hero), square(), Hitbox::default())))
    });
    game.step();
    game.edit(first).despawn();
    game.edit(dropped).remove::<ChildOf>().insert(at(200.0, 0.0));
    game.walk(dropped, 1.0, 0.0);
    assert_eq!((game.messages::<CollisionEnter>(), game.messages::<Strike>()), (vec![], vec![]));
}

#[test]
fn a_child_that_has_not_moved_keeps_its_transform() {
    let mut game = Game::new();
    let (parent, other) = (game.hero(1000.0, 0.0), game.hero(0.0, 0.0));
    let child = game.spawn((ChildOf(parent), square(), at(8.0, 0.0)));
    game.walk(parent, 0.3, 0.0);
    // The child's exact place is now 8 from the parent's rounded one only roughly.
    game.edit(parent).remove::<Collider>();
    game.0.add_systems(FixedUpdate, move |mut moves: Moves, mut commands: Commands| {
        moves.move_and_stop(other, Vec2::X);
        commands.entity(child).insert(Mass(2.0));
    });
    game.step();
    assert_eq!(game.translation(child), vec2(8.0, 0.0));
}
