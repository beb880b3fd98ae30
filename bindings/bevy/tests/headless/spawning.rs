use bevy_ecs::entity_disabling::Disabled;

use crate::game::*;

#[derive(Component)]
struct Bullet;

fn fly(mut moves: Moves, bullets: Query<Entity, With<Bullet>>) {
    for bullet in &bullets {
        moves.move_and_stop(bullet, vec2(0.0, -100.0));
    }
}

#[test]
fn a_bullet_moves_in_the_step_that_spawns_it() {
    let mut game = Game::new();
    game.floor(0.0);
    let shoot = |mut commands: Commands| {
        commands.spawn((Bullet, square(), at(0.0, 50.0)));
    };
    game.0.add_systems(FixedUpdate, (shoot, fly).chain());
    game.step();
    let bullet = game.at_point(0.0, 5.0)[0];
    assert_eq!((game.translation(bullet), logged()), (vec2(0.0, 5.0), vec![]));
}

#[test]
fn an_entity_that_is_built_in_parts_touches_nothing_on_the_way() {
    let mut game = Game::new();
    game.0.watch_layers("hero", "coin", Watch::new());
    game.0.watch_layers("default", "coin", Watch::new());
    game.spawn((square(), CollisionLayer::new("coin"), Hurtbox));
    game.step();
    let build = |mut commands: Commands| {
        let mut entity = commands.spawn((Bullet, square(), Hitbox::default()));
        entity.insert(CollisionLayer::new("hero")).insert(BodyKind::Actor).insert(at(500.0, 0.0));
    };
    game.0.add_systems(FixedUpdate, (build, fly).chain());
    game.step();
    assert_eq!(game.at_point(500.0, -100.0).len(), 1);
    assert_eq!((game.messages::<CollisionEnter>(), game.messages::<Strike>()), (vec![], vec![]));
}

#[test]
fn inserting_and_removing_count_without_a_step() {
    let mut game = Game::new();
    let entity = game.spawn(square());
    assert_eq!(game.at_point(0.0, 0.0), [entity]);
    game.edit(entity).insert(at(50.0, 0.0));
    assert_eq!(game.at_point(50.0, 0.0), [entity]);
    game.edit(entity).insert(Disabled);
    assert_eq!(game.at_point(50.0, 0.0), []);
    game.edit(entity).remove::<Disabled>();
    let child = game.spawn((ChildOf(entity), square(), at(0.0, 20.0)));
    assert_eq!([game.at_point(50.0, 0.0), game.at_point(50.0, 20.0)], [[entity], [child]]);

    game.world().spawn_batch((0..3).map(|_| (square(), at(-50.0, 0.0))));
    assert_eq!(game.at_point(-50.0, 0.0).len(), 3);
    game.edit(entity).despawn();
    assert_eq!((game.at_point(50.0, 20.0), logged()), (vec![], vec![]));
}

#[test]
fn an_arrow_that_loses_its_collider_stays_where_it_hit() {
    let mut game = Game::new();
    game.floor(0.0);
    let arrow = game.spawn((Bullet, square(), at(0.0, 50.0)));
    let stick = move |mut commands: Commands| _ = commands.entity(arrow).remove::<Collider>();
    game.0.add_systems(FixedUpdate, (fly, stick).chain());
    game.step();
    assert_eq!(game.translation(arrow), vec2(0.0, 5.0));
}
