//! Bodies that move on masks, with smoothed normals and without.

use carom::{
    Body, Capsule, Circle, Handle, Mask, Shape, Slide, Vec2, Walk, World, overlaps, raycast,
};
use fastrand::Rng;

use crate::rect;

/// Ground whose surface is at `height(x)`.
fn ground(height: impl Fn(f64) -> f64) -> Mask {
    let heights: Vec<_> = (0..400).map(|x| height(f64::from(x) + 0.5)).collect();
    let mask = Mask::from_fn(400, 400, |x, y| f64::from(y) + 0.5 > heights[x as usize] + 1e-9);
    mask.unwrap().with_smoothing(4).unwrap()
}

/// A slope through (200, 200) that rises to the right.
fn slope(degrees: f64) -> Mask {
    ground(|x| 200.0 - (x - 200.0) * degrees.to_radians().tan())
}

fn figures() -> [Shape; 3] {
    [
        rect(-4, -6, 8, 12).into(),
        Circle::new(0.0, 0.0, 5.0).unwrap().into(),
        Capsule::new((0, -3), (0, 3), 3.5).unwrap().into(),
    ]
}

struct Stage {
    world: World<()>,
    ground: Handle,
    hero: Handle,
}

impl Stage {
    /// With the figure set down on the ground at `x`.
    fn new(mask: &Mask, figure: &Shape, x: f64) -> Self {
        let mut world = World::new();
        let ground = world.add_solid(mask, ()).unwrap();
        let hero = world.add_actor(Body::new(figure).position((x, -20.0)), ()).unwrap();
        world.move_and_stop(hero, (0, 500)).unwrap();
        Self { world, ground, hero }
    }

    fn position(&self) -> Vec2 {
        self.world.body(self.hero).unwrap().position()
    }

    fn is_sunk(&self) -> bool {
        overlaps(&self.world.body(self.hero).unwrap(), &self.world.body(self.ground).unwrap())
    }

    fn walk(&mut self, delta: (f64, f64), options: Walk) -> carom::Move {
        let moved = self.world.move_and_walk(self.hero, delta, options).unwrap();
        assert!(!self.is_sunk() && !moved.started_inside());
        moved
    }
}

#[test]
fn a_pixel_slope_reports_its_angle() {
    for degrees in [0.0, 14.0, 30.0, 45.0, 60.0, 75.0, -38.0] {
        let (mask, expected) = (slope(degrees), Vec2::UP.rotated(-f64::to_radians(degrees)));
        for step in 0..100 {
            let origin = Vec2::new(170.03 + f64::from(step) * 0.6, -1.0);
            let normal = raycast(origin, (0, 400), &mask).unwrap().normal;
            assert!(normal.dot(expected) > f64::to_radians(3.0).cos(), "{degrees} {normal}");
            let turned = raycast(
                origin.rotated(1.0),
                Vec2::new(0.0, 400.0).rotated(1.0),
                &mask.at((0, 0), 1.0).unwrap(),
            );
            assert!((turned.unwrap().normal - normal.rotated(1.0)).length() < 1e-9);
            assert_eq!(
                raycast(origin, (0, 400), &mask.with_smoothing(0).unwrap()).unwrap().normal,
                Vec2::UP
            );
        }
    }
}

#[test]
fn ledges_and_thin_platforms_keep_their_normals_to_the_end() {
    for thickness in [1, 2, 30] {
        let platform = Mask::full(30, thickness).unwrap().with_smoothing(8).unwrap();
        for x in [0.01, 0.9, 2.5, 29.99] {
            assert_eq!(raycast((x, -5.0), (0, 9), &platform).unwrap().normal, Vec2::UP);
        }
    }
}

#[test]
fn a_grenade_bounces_off_a_pixel_slope_as_off_a_slope() {
    for (degrees, figure) in
        [20.0, 45.0, 63.0].into_iter().flat_map(|degrees| figures().map(|figure| (degrees, figure)))
    {
        let (mask, normal) = (slope(degrees), Vec2::UP.rotated(-f64::to_radians(degrees)));
        for step in 0..40 {
            let mut stage = Stage::new(&mask, &figure, 190.0 + f64::from(step) * 0.37);
            let velocity = -normal.rotated(f64::from(step - 20) * 0.06) * 40.0;
            stage
                .world
                .set_position(stage.hero, stage.position() + normal * 2.0 - velocity * 0.5)
                .unwrap();
            let moved = stage.world.move_and_bounce(stage.hero, velocity, 1.0).unwrap();
            let expected = velocity - normal * (2.0 * velocity.dot(normal));
            assert!(
                (moved.adjust(velocity) - expected).length() < 4.0,
                "{degrees} {figure:?} {step} {moved:?}"
            );
            assert!(moved.hits().len() == 1 && moved.remainder() == Vec2::ZERO && !stage.is_sunk());
        }
    }
}

#[test]
fn gentle_slopes_are_walked_at_full_speed_and_stood_on_without_creeping() {
    for (degrees, figure) in [5.0, 27.0, 40.0, 45.0]
        .into_iter()
        .flat_map(|degrees| figures().map(|figure| (degrees, figure)))
    {
        let mask = slope(degrees);
        for speed in [0.3, 2.0, -0.7, -3.0] {
            let mut stage = Stage::new(&mask, &figure, 200.2);
            for frame in 1..=40 {
                // As on any slope, a run downhill needs snapping.
                let snap = if speed < -1.0 { 3.0 } else { 0.0 };
                let moved = stage.walk((speed, 0.4), Walk::new().snap_distance(snap));
                let lag = moved.position().x - 200.2 - speed * f64::from(frame);
                assert!(
                    moved.on_floor() && !moved.on_wall() && lag.abs() < 1e-6,
                    "{degrees} {figure:?} {speed} {frame} {moved:?}"
                );
                assert_eq!(stage.walk((0.0, 0.4), Walk::new()).position(), moved.position());
            }
        }
    }
}

#[test]
fn steep_slopes_are_not_climbed_and_are_slid_down() {
    for (degrees, figure) in
        [50.0, 60.0, 76.0].into_iter().flat_map(|degrees| figures().map(|figure| (degrees, figure)))
    {
        let mask = slope(degrees);
        for (push, options) in
            [(0.0, Walk::new()), (2.0, Walk::new()), (2.0, Walk::new().step_height(4.0))]
        {
            let mut stage = Stage::new(&mask, &figure, 210.0);
            let start = stage.position();
            for _ in 0..40 {
                let moved = stage.walk((push, 1.0), options);
                assert!(!moved.on_floor(), "{degrees} {figure:?} {push} {moved:?}");
            }
            let fall = stage.position().y - start.y;
            assert!(fall > 18.0 && fall < 41.0, "{degrees} {figure:?} {push} {fall}");
        }
        let mut stage = Stage::new(&mask, &figure, 200.0);
        (0..10).for_each(|_| _ = stage.walk((2.0, 1.0), Walk::new().max_slope_degrees(80.0)));
        assert!(
            (stage.position().x - 220.0).abs() < 1e-6,
            "{degrees} {figure:?} {}",
            stage.position()
        );
    }
}

#[test]
fn a_body_comes_to_rest_at_the_foot_of_a_cliff_and_in_a_gully() {
    let cliff = ground(|x| f64::min(300.0, 300.0 - (x - 200.0) * 2.5));
    let gully = ground(|x| 350.0 - (x - 200.0).abs() * 2.0);
    for figure in figures() {
        for (mask, push) in [(&cliff, 1.5), (&gully, 0.0)] {
            let mut stage = Stage::new(mask, &figure, 180.0);
            (0..100).for_each(|_| _ = stage.walk((push, 1.0), Walk::new()));
            let rest = stage.position();
            for _ in 0..20 {
                let moved = stage.walk((push, 1.0), Walk::new());
                assert!(
                    moved.on_floor() && (moved.position() - rest).length() < 1e-6,
                    "{figure:?} {push} {rest} {moved:?}"
                );
            }
            assert!((rest.x - 200.0).abs() < 6.0);
        }
    }
}

#[test]
fn a_slide_follows_the_slope() {
    for figure in figures() {
        let mut stage = Stage::new(&slope(30.0), &figure, 100.0);
        let start = stage.position();
        (0..50).for_each(|_| {
            _ = stage.world.move_and_slide(stage.hero, (2, 0), Slide::new()).unwrap()
        });
        let expected =
            Vec2::RIGHT.rotated(-f64::to_radians(30.0)) * 100.0 * f64::to_radians(30.0).cos();
        assert!(
            (stage.position() - start - expected).length() < 3.0 && !stage.is_sunk(),
            "{}",
            stage.position() - start
        );
    }
}

#[test]
fn plain_pixels_are_walked_as_steps() {
    for figure in figures() {
        let mut stage = Stage::new(&slope(30.0).with_smoothing(0).unwrap(), &figure, 100.0);
        let options = Walk::new().step_height(2.0).snap_distance(3.0);
        assert!((0..50).all(|_| stage.walk((1.5, 0.5), options).on_floor()));
        assert!(stage.position().x > 170.0, "{figure:?} {}", stage.position());
    }
}

#[test]
fn nothing_sinks_into_cratered_ground() {
    let mut random = Rng::with_seed(1);
    for (smoothing, figure) in
        [0, 1, 6].into_iter().flat_map(|smoothing| figures().map(|figure| (smoothing, figure)))
    {
        let hills = ground(|x| 200.0 + 60.0 * (x * 0.03).sin()).with_smoothing(smoothing).unwrap();
        let mut stage = Stage::new(&hills, &figure, 200.0);
        stage.world.add_boundary(rect(0, -50, 400, 450), ()).unwrap();
        for step in 0..600 {
            let mut spread = |reach: f64| Vec2::new(random.f64() - 0.5, random.f64() - 0.4) * reach;
            let (crater, delta) = (stage.position() + spread(60.0), spread(25.0));
            if step % 10 == 0 {
                stage
                    .world
                    .erase(
                        stage.ground,
                        &Circle::new(crater.x, crater.y, random.f64() * 12.0).unwrap(),
                    )
                    .unwrap();
            }
            let moved = match step % 3 {
                0 => stage.world.move_and_walk(stage.hero, delta, Walk::new().step_height(3.0)),
                1 => stage.world.move_and_slide(stage.hero, delta, Slide::new()),
                _ => stage.world.move_and_bounce(stage.hero, delta, 0.5),
            };
            let moved = moved.unwrap();
            assert!(
                !stage.is_sunk() && moved.hits().len() < 100,
                "{smoothing} {figure:?} {moved:?}"
            );
        }
    }
}
