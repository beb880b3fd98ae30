//! Platforms that turn under their riders, against the same platforms when they only shift.

use std::f64::consts::TAU;

use carom::{Body, Capsule, Circle, Motion, Rect, Shape, Vec2, Walk, World};
use scenes::Contender;

use super::{CAROM, Row};
use crate::race::Race;

const PLATFORMS: usize = 200;
const RIDERS_EACH: usize = 5;
/// The frames of one swing, there and back.
const PERIOD: usize = 100;
const MOST_TILT: f64 = 0.35;
/// About as far as the tilt takes the average rider.
const MOST_SHIFT: Vec2 = Vec2::new(4.0, 9.0);

pub fn rows() -> Vec<Row> {
    let race = || {
        let turning = contender(CAROM, |swing| Motion::turning(MOST_TILT * swing));
        let shifting = contender("carom, only shifting", |swing| (MOST_SHIFT * swing).into());
        Race::new(turning, PERIOD * PLATFORMS * RIDERS_EACH).against(shifting)
    };
    vec![Row::new("frames/wheels", race)]
}

/// Each frame, every platform moves and every rider walks under gravity. It counts those on a floor.
fn contender(name: &str, motion: fn(f64) -> Motion) -> Contender {
    let shapes: [Shape; 3] = [
        Rect::new(-5.0, -20.0, 10.0, 20.0).unwrap().into(),
        Capsule::new((0, -14), (0, -6), 6.0).unwrap().into(),
        Circle::new(0.0, -6.0, 6.0).unwrap().into(),
    ];
    let (mut world, mut platforms, mut riders) = (World::new(), Vec::new(), Vec::new());
    for index in 0..PLATFORMS {
        let hub = Vec2::new((index % 20) as f64, (index / 20) as f64) * 160.0;
        let plank = Body::new(Rect::new(-60.0, 0.0, 120.0, 8.0).unwrap()).position(hub);
        platforms.push(world.add_solid(plank, ()).unwrap());
        for place in 0..RIDERS_EACH {
            let feet = hub + Vec2::new(22.0 * place as f64 - 44.0, 0.0);
            let rider = Body::new(&shapes[riders.len() % shapes.len()]).position(feet);
            riders.push(world.add_actor(rider, ()).unwrap());
        }
    }
    let swing = |frame: usize| (TAU * frame as f64 / PERIOD as f64).sin();
    Contender::repeating(name, 1, move || {
        let mut standing = 0;
        for frame in 0..PERIOD {
            for &rider in &riders {
                let made = world.move_and_walk(rider, (0.0, 0.5), Walk::new()).unwrap();
                standing += usize::from(made.on_floor());
            }
            let motion = motion(swing(frame + 1) - swing(frame));
            for &platform in &platforms {
                world.move_and_carry(platform, motion).unwrap();
            }
        }
        standing
    })
}
