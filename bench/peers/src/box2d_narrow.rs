//! Box2D's routines for two shapes, with no world around them.
//!
//! Safety, throughout: every pointer outlives its call.

use std::hint::black_box;

use boxdd_sys::ffi::*;
use parry2d::math::{Pose, Vector};
use scenes::{Contender, Duel, Duels, Form, Stance, Test};

use crate::box2d::vec2;
use crate::parry::vector;
use crate::parry_narrow::contender;

const NAME: &str = "Box2D";

fn transform(pose: &Pose) -> b2Transform {
    b2Transform { p: vec2(pose.translation), q: b2Rot { c: pose.rotation.re, s: pose.rotation.im } }
}

fn sweep(start: Stance, delta: [f64; 2], turn: f64) -> b2Sweep {
    let rotation = |angle: f64| b2Rot { c: angle.cos() as f32, s: angle.sin() as f32 };
    b2Sweep {
        localCenter: vec2(Vector::ZERO),
        c1: vec2(vector(start.center)),
        c2: vec2(vector(start.center) + vector(delta)),
        q1: rotation(start.angle),
        q2: rotation(start.angle + turn),
    }
}

/// Box2D also reports points that are only near.
fn is_touching(manifold: b2LocalManifold) -> bool {
    let manifold = black_box(manifold);
    manifold.points[..manifold.pointCount as usize].iter().any(|point| point.separation < 0.0)
}

pub fn enter(duels: &Duels) -> Contender {
    unsafe { b2SetLengthUnitsPerMeter(1.0) };
    let corners =
        |half| duels.corners(half).into_iter().map(|at| vec2(vector(at))).collect::<Vec<_>>();
    let circle =
        |[radius, _]: [f64; 2]| b2Circle { center: vec2(Vector::ZERO), radius: radius as f32 };
    let polygon = |half| {
        let corners = corners(half);
        unsafe { b2MakePolygon(&b2ComputeHull(corners.as_ptr(), corners.len() as i32), 0.0) }
    };
    let proxy = |half: [f64; 2]| {
        let (corners, radius) =
            (corners(half), if duels.form == Form::Circle { half[0] } else { 0.0 });
        unsafe { b2MakeProxy(corners.as_ptr(), corners.len() as i32, radius as f32) }
    };
    match (duels.form, duels.test) {
        (_, Test::Turn) => {
            let proxies: Vec<_> = duels.half_sizes.iter().map(|&half| proxy(half)).collect();
            let item = |duel: &Duel| {
                (
                    (duel.a.shape, sweep(duel.a, duel.delta, duel.turn)),
                    (duel.b.shape, sweep(duel.b, [0.0; 2], 0.0)),
                )
            };
            let lap = Duels::lap(duels.duels.iter().map(item).collect(), move |&(a, b)| {
                let input = b2TOIInput {
                    proxyA: proxies[a.0],
                    proxyB: proxies[b.0],
                    sweepA: a.1,
                    sweepB: b.1,
                    maxFraction: 1.0,
                };
                black_box(unsafe { b2TimeOfImpact(&input) }).state
                    != b2TOIState_b2_toiStateSeparated
            });
            Contender::repeating(NAME, Duels::LAPS, lap)
        }
        (_, Test::Sweep) => contender(NAME, duels, proxy, |pose, velocity, a, b| {
            let input = b2ShapeCastPairInput {
                proxyA: *a,
                proxyB: *b,
                transform: transform(pose),
                translationB: vec2(velocity),
                maxFraction: 1.0,
                canEncroach: false,
            };
            black_box(unsafe { b2ShapeCast(&input) }).hit
        }),
        (Form::Circle, _) => contender(NAME, duels, circle, |pose, _, a, b| {
            is_touching(unsafe { b2CollideCircles(a, b, transform(pose)) })
        }),
        (_, Test::Contact) => contender(NAME, duels, polygon, |pose, _, a, b| {
            is_touching(unsafe { b2CollidePolygons(a, b, transform(pose)) })
        }),
        (_, Test::Overlap) => contender(NAME, duels, proxy, |pose, _, a, b| {
            let input = b2DistanceInput {
                proxyA: *a,
                proxyB: *b,
                transform: transform(pose),
                useRadii: false,
            };
            let mut cache = b2SimplexCache { count: 0, indexA: [0; 3], indexB: [0; 3] };
            unsafe { b2ShapeDistance(&input, &mut cache, std::ptr::null_mut(), 0) }.distance < 1e-4
        }),
    }
}
