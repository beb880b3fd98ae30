//! A platformer with slopes, a lift and coins. The arrow keys run and drop, and space jumps.
//!
//! `cargo run --example platformer --features example-window`

use bevy::prelude::*;
use bevy_carom::prelude::*;

const LEVEL: [&str; 9] = [
    r"#......................#",
    r"#......................#",
    r"#......................#",
    r"#..................#####",
    r"#..........----........#",
    r"#......................#",
    r"#...../##\.............#",
    r"#..../####\............#",
    r"################...#####",
];

#[derive(Component, Default)]
struct Hero {
    velocity: Vec2,
}

#[derive(Component)]
struct Lift;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, CaromPlugin, CaromDebugPlugin))
        .watch_layers("hero", "coin", Watch::new())
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, (raise_lift, run_and_jump).chain())
        .run();
}

fn setup(mut commands: Commands) {
    let at = |x, y| Transform::from_xyz(x, y, 0.0);
    commands.spawn((Camera2d, at(576.0, -216.0)));
    commands.spawn((BodyKind::Solid, Collider::tiles(LEVEL, Vec2::splat(48.0))));
    commands.spawn((Lift, BodyKind::Solid, Collider::rectangle(144.0, 16.0), at(840.0, -392.0)));
    commands.spawn((
        Hero::default(),
        BodyKind::Actor,
        Collider::capsule(14.0, 20.0),
        CollisionLayer::new("hero"),
        TransformInterpolation::default(),
        at(100.0, -300.0),
    ));
    for place in [at(180.0, -360.0), at(384.0, -264.0), at(624.0, -168.0), at(1056.0, -120.0)] {
        commands.spawn((Collider::circle(10.0), CollisionLayer::new("coin"), place)).observe(
            |enter: On<CollisionEnter>, mut commands: Commands| {
                commands.entity(enter.entity).despawn();
            },
        );
    }
}

fn raise_lift(mut moves: Moves, lift: Single<(Entity, &Transform), With<Lift>>, time: Res<Time>) {
    let (lift, transform) = *lift;
    let height = -272.0 - 120.0 * ops::cos(time.elapsed_secs() * 0.8);
    moves.move_and_carry(lift, Vec2::new(0.0, height - transform.translation.y));
}

fn run_and_jump(
    mut moves: Moves,
    hero: Single<(Entity, &mut Hero)>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
) {
    let (entity, mut hero) = hero.into_inner();
    let held = |key| f32::from(keys.pressed(key));
    hero.velocity.x = 260.0 * (held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft));
    hero.velocity.y -= 1800.0 * time.delta_secs();

    let walk = Walk::new().snap_distance(8.0).drop_through(keys.pressed(KeyCode::ArrowDown));
    let delta = hero.velocity * time.delta_secs();
    let Some(step) = moves.move_and_walk(entity, delta, walk) else { return };
    hero.velocity = step.adjust(hero.velocity);
    if step.on_floor() && keys.pressed(KeyCode::Space) {
        hero.velocity.y = 680.0;
    }
    if step.position().y < -800.0 {
        moves.teleport(entity, Vec2::new(100.0, -300.0));
    }
}
