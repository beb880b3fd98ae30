//! parry2d's routines for two shapes of known types, with no dispatch in front.

use std::cell::RefCell;
use std::hint::black_box;

use parry2d::bounding_volume::{Aabb, BoundingVolume};
use parry2d::math::{Pose, Vector};
use parry2d::query::{
    ContactManifold, DefaultQueryDispatcher, NonlinearRigidMotion, ShapeCastOptions, details,
};
use parry2d::shape::{Ball, ConvexPolygon, Cuboid};
use scenes::{Contender, Duel, Duels, Form, Stance, Test};

use crate::parry::vector;

const NAME: &str = "parry2d";

/// `test` gets the second shape's pose and velocity as the first sees them.
pub fn contender<Shape: 'static>(
    name: &str,
    duels: &Duels,
    shape: impl Fn([f64; 2]) -> Shape,
    test: impl Fn(&Pose, Vector, &Shape, &Shape) -> bool + 'static,
) -> Contender {
    let shapes: Vec<_> = duels.half_sizes.iter().map(|&half| shape(half)).collect();
    let placed =
        |stance: Stance| (stance.shape, Pose::new(vector(stance.center), stance.angle as f32));
    let items =
        duels.duels.iter().map(|duel| (placed(duel.a), placed(duel.b), -vector(duel.delta)));
    let is_turned = duels.form == Form::Polygon;
    let lap = Duels::lap(items.collect(), move |&((a, pose_a), (b, pose_b), velocity)| {
        let (pose, velocity) = if is_turned {
            (pose_a.inv_mul(&pose_b), pose_a.rotation.inverse() * velocity)
        } else {
            (Pose::from_translation(pose_b.translation - pose_a.translation), velocity)
        };
        test(&pose, velocity, &shapes[a], &shapes[b])
    });
    Contender::repeating(name, Duels::LAPS, lap)
}

/// Upright boxes need no more than their bounds.
fn rect_overlap(duels: &Duels) -> Contender {
    let bounds = |stance: Stance| {
        Aabb::from_half_extents(vector(stance.center), vector(duels.half_sizes[stance.shape]))
    };
    let items = duels.duels.iter().map(|duel| (bounds(duel.a), bounds(duel.b)));
    Contender::repeating(NAME, Duels::LAPS, Duels::lap(items.collect(), |(a, b)| a.intersects(b)))
}

fn turn(duels: &Duels, shapes: Vec<ConvexPolygon>) -> Contender {
    let moving = |start: Stance, delta, turn: f64| {
        let pose = Pose::new(vector(start.center), start.angle as f32);
        (start.shape, NonlinearRigidMotion::new(pose, Vector::ZERO, vector(delta), turn as f32))
    };
    let item = |duel: &Duel| (moving(duel.a, duel.delta, duel.turn), moving(duel.b, [0.0; 2], 0.0));
    let lap = Duels::lap(
        duels.duels.iter().map(item).collect(),
        move |((a, motion_a), (b, motion_b))| {
            let (a, b, mode) =
                (&shapes[*a], &shapes[*b], details::NonlinearShapeCastMode::StopAtPenetration);
            black_box(details::cast_shapes_nonlinear_support_map_support_map(
                &DefaultQueryDispatcher,
                motion_a,
                a,
                a,
                motion_b,
                b,
                b,
                0.0,
                1.0,
                mode,
            ))
            .is_some()
        },
    );
    Contender::repeating(NAME, Duels::LAPS, lap)
}

pub fn enter(duels: &Duels) -> Contender {
    let cuboid = |half| Cuboid::new(vector(half));
    let ball = |[radius, _]: [f64; 2]| Ball::new(radius as f32);
    let polygon = |half| {
        let corners = duels.corners(half).into_iter().map(vector).collect();
        ConvexPolygon::from_convex_polyline(corners).expect("an 8-gon is convex")
    };
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    match (duels.form, duels.test) {
        (_, Test::Turn) => {
            turn(duels, duels.half_sizes.iter().map(|&half| polygon(half)).collect())
        }
        (Form::Rect, Test::Overlap) => rect_overlap(duels),
        // `contact_cuboid_cuboid` misses most overlaps of upright boxes. rapier uses this.
        (Form::Rect, Test::Contact) => {
            let manifold = RefCell::new(ContactManifold::<(), ()>::new());
            contender(NAME, duels, cuboid, move |pose, _, a, b| {
                let manifold = &mut *manifold.borrow_mut();
                manifold.points.clear();
                details::contact_manifold_cuboid_cuboid(pose, a, b, 0.0, manifold);
                black_box(manifold).points.iter().any(|point| point.dist < 0.0)
            })
        }
        (Form::Rect, Test::Sweep) => contender(NAME, duels, cuboid, move |pose, velocity, a, b| {
            black_box(details::cast_shapes_support_map_support_map(pose, velocity, a, b, options))
                .is_some()
        }),
        (Form::Circle, Test::Overlap) => contender(NAME, duels, ball, |pose, _, a, b| {
            details::intersection_test_ball_ball(pose.translation, a, b)
        }),
        (Form::Circle, Test::Contact) => contender(NAME, duels, ball, |pose, _, a, b| {
            black_box(details::contact_ball_ball(pose, a, b, 0.0)).is_some()
        }),
        (Form::Circle, Test::Sweep) => contender(NAME, duels, ball, move |pose, velocity, a, b| {
            black_box(details::cast_shapes_ball_ball(pose, velocity, a, b, options)).is_some()
        }),
        (Form::Polygon, Test::Overlap) => contender(NAME, duels, polygon, |pose, _, a, b| {
            details::intersection_test_support_map_support_map(pose, a, b)
        }),
        (Form::Polygon, Test::Contact) => contender(NAME, duels, polygon, |pose, _, a, b| {
            black_box(details::contact_support_map_support_map(pose, a, b, 0.0)).is_some()
        }),
        (Form::Polygon, Test::Sweep) => {
            contender(NAME, duels, polygon, move |pose, velocity, a, b| {
                black_box(details::cast_shapes_support_map_support_map(
                    pose, velocity, a, b, options,
                ))
                .is_some()
            })
        }
    }
}
