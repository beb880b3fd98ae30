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
