//! Times a fixed step of 10,000 entities against the same frame on a bare `carom::World`.
//!
//! `cargo bench --no-default-features`. The two take turns, and each row gives their median frames.
//! Every body is a circle on one watched layer, so a frame includes its enter and exit events.

use std::time::{Duration, Instant};

use bevy_app::prelude::*;
use bevy_carom::carom;
use bevy_carom::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;

const COUNT: usize = 10_000;
const FRAMES: usize = 200;
const RADIUS: f32 = 4.0;
const SIDE: f32 = 2000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Motion {
    Unchanged,
    Teleported,
    TeleportedAndTurned,
    Swept,
}

#[derive(Component)]
struct Velocity(Vec2);

/// Each body's position and velocity, in 64ths so that `f32` and `f64` agree.
fn scene() -> Vec<(Vec2, Vec2)> {
    let mut seed = 1_u64;
    let mut random = |range: f32| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((seed >> 40) as f32 / 16_777_216.0 - 0.5) * range * 64.0).round() / 64.0
    };
    let mut vector = |range| Vec2::new(random(range), random(range));
    (0..COUNT).map(|_| (vector(SIDE), vector(2.0))).collect()
}

/// A function that runs one frame, and gives the number of enters.
fn in_bevy(motion: Motion) -> impl FnMut() -> usize {
    let (mut app, step) = (App::new(), Duration::from_millis(16));
    app.add_plugins((TimePlugin, CaromPlugin))
        .insert_resource(Time::<Fixed>::from_duration(step))
        .insert_resource(TimeUpdateStrategy::ManualDuration(step))
        .watch_layers("ball", "ball", Watch::new());
    for (position, velocity) in scene() {
        let transform = Transform::from_translation(position.extend(0.0));
        let layer = CollisionLayer::new("ball");
        app.world_mut().spawn((Collider::circle(RADIUS), layer, transform, Velocity(velocity)));
    }
    let teleport = move |mut balls: Query<(&mut Transform, &Velocity)>, mut angle: Local<f32>| {
        *angle += 0.01;
        let rotation = bevy_math::Quat::from_rotation_z(*angle);
        for (mut transform, velocity) in &mut balls {
            transform.translation += velocity.0.extend(0.0);
            if motion == Motion::TeleportedAndTurned {
                transform.rotation = rotation;
            }
        }
    };
    let sweep = |mut moves: Moves, balls: Query<(Entity, &Velocity)>| {
        for (entity, velocity) in &balls {
            moves.move_and_slide(entity, velocity.0, Slide::new());
        }
    };
    (0..2).for_each(|_| app.update());
    app.world_mut().resource_mut::<Messages<CollisionEnter>>().clear();
    match motion {
        Motion::Unchanged => &mut app,
        Motion::Swept => app.add_systems(FixedUpdate, sweep),
        _ => app.add_systems(FixedUpdate, teleport),
    };
    move || {
        app.update();
        app.world_mut().resource_mut::<Messages<CollisionEnter>>().drain().count()
    }
}

fn bare(motion: Motion) -> carom::Result<impl FnMut() -> carom::Result<usize>> {
    let mut world = carom::World::new();
    world.watch("ball", "ball", Watch::new())?;
    let (mut positions, velocities): (Vec<carom::Vec2>, Vec<carom::Vec2>) = scene()
        .iter()
        .map(|(p, v)| (carom::Vec2::from([p.x, -p.y]), carom::Vec2::from([v.x, -v.y])))
        .unzip();
    let ball = carom::Body::new(carom::Circle::new(0.0, 0.0, RADIUS.into())?).layer("ball");
    let bodies = positions.iter().map(|&position| world.add(ball.clone().position(position), ()));
    let bodies = bodies.collect::<carom::Result<Vec<_>>>()?;
    let (mut events, mut angle) = (world.end_frame(), 0.0);
    Ok(move || {
        if motion == Motion::Swept {
            for (&body, &velocity) in bodies.iter().zip(&velocities) {
                world.move_and_slide(body, velocity, carom::Slide::new())?;
            }
        } else if motion != Motion::Unchanged {
            positions.iter_mut().zip(&velocities).for_each(|(position, &by)| *position += by);
            world.set_positions(&bodies, &positions)?;
        }
        if motion == Motion::TeleportedAndTurned {
            angle -= 0.01;
            bodies.iter().try_for_each(|&body| world.set_angle(body, angle))?;
        }
        world.end_frame_into(&mut events);
        Ok(events.iter().filter(|event| event.kind == carom::EventKind::Enter).count())
    })
}

fn timed<T>(times: &mut Vec<f64>, frame: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = frame();
    times.push(start.elapsed().as_secs_f64() * 1e6);
    result
}

fn main() -> carom::Result<()> {
    use Motion::*;
    for motion in [Unchanged, Teleported, TeleportedAndTurned, Swept] {
        let (mut in_bevy, mut bare) = (in_bevy(motion), bare(motion)?);
        let mut times = [Vec::new(), Vec::new()];
        let mut enters = 0;
        for _ in 0..FRAMES {
            let found = timed(&mut times[0], &mut in_bevy);
            assert_eq!(found, timed(&mut times[1], &mut bare)?, "both must find the same enters");
            enters += found;
        }
        let [bevy, bare] = times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[FRAMES / 2]
        });
        let (ratio, enters) = (bevy / bare, enters / FRAMES);
        println!(
            "{motion:?}: {bevy:.0} µs, bare {bare:.0} µs, ratio {ratio:.2}, {enters} enters a frame"
        );
    }
    Ok(())
}
