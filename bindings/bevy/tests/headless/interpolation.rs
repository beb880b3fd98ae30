use bevy_time::TimeUpdateStrategy;

use crate::game::*;

/// A hero who moves 8 a step, in a game that draws four frames a step.
fn runner() -> (Game, Entity) {
    let mut game = Game::new();
    let hero = game.hero(0.0, 0.0);
    game.edit(hero).insert(TransformInterpolation::default());
    game.0.insert_resource(TimeUpdateStrategy::ManualDuration(STEP / 4));
    game.0.add_systems(FixedUpdate, move |mut moves: Moves, shown: Single<&Transform>| {
        assert_eq!(moves.position(hero), Some(shown.translation.truncate()));
        moves.move_and_stop(hero, vec2(8.0, 0.0));
    });
    (game, hero)
}

fn frames(game: &mut Game, hero: Entity, count: usize) -> Vec<f32> {
    let frame = |_| {
        game.step();
        game.translation(hero).x
    };
    (0..count).map(frame).collect()
}

#[test]
fn frames_between_steps_are_evenly_spaced() {
    let (mut game, hero) = runner();
    assert_eq!(frames(&mut game, hero, 10), [0.0, 0.0, 0.0, 0.0, 2.0, 4.0, 6.0, 8.0, 10.0, 12.0]);
    assert_eq!(game.query().position(hero), Some(vec2(16.0, 0.0)));
}

#[test]
fn a_teleport_is_not_smoothed() {
    let (mut game, hero) = runner();
    frames(&mut game, hero, 5);
    game.transform(hero).translation.x = 100.0;
    assert_eq!(frames(&mut game, hero, 5), [100.0, 100.0, 100.0, 102.0, 104.0]);
}

#[test]
fn inserting_a_component_between_steps_is_no_teleport() {
    let (mut game, hero) = runner();
    frames(&mut game, hero, 5);
    game.edit(hero).insert(Mass(2.0));
    assert_eq!(game.query().position(hero), Some(vec2(8.0, 0.0)));
    assert_eq!(frames(&mut game, hero, 4), [4.0, 6.0, 8.0, 10.0]);
}

#[test]
fn a_snapshot_between_steps_holds_the_true_transform() {
    let (mut game, hero) = runner();
    frames(&mut game, hero, 5);
    let saved = CollisionSnapshot::save(game.world());
    frames(&mut game, hero, 8);
    saved.restore(game.world());
    assert_eq!(frames(&mut game, hero, 4), [8.0, 8.0, 8.0, 10.0]);
}

#[test]
fn replacing_or_removing_the_interpolation_between_steps_is_no_teleport() {
    let (mut game, hero) = runner();
    frames(&mut game, hero, 5);
    game.edit(hero).insert(TransformInterpolation::default());
    assert_eq!(frames(&mut game, hero, 4), [8.0, 8.0, 8.0, 10.0]);
    game.edit(hero).remove::<TransformInterpolation>();
    assert_eq!(frames(&mut game, hero, 3), [16.0, 16.0, 24.0]);
}

#[test]
fn a_frame_of_several_steps_shows_the_last() {
    let (mut game, hero) = runner();
    game.0.insert_resource(TimeUpdateStrategy::ManualDuration(STEP * 5 / 2));
    assert_eq!(frames(&mut game, hero, 3), [12.0, 32.0, 52.0]);
}
