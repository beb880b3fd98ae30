//! Swept rotation.

mod carrying;
mod events;
mod one_body;
mod soak;
mod substeps;

use carom::{Body, Handle, Segment, Shape, Vec2, World};

use crate::stage::Stage;

fn segment(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Shape {
    Segment::new(a, b).unwrap().into()
}

/// The point `distance` from (0, 0) at `angle`.
fn polar(distance: f64, angle: f64) -> Vec2 {
    Vec2::new(distance, 0.0).rotated(angle)
}

fn add_on(world: &mut World, layer: &str, shape: Shape, position: impl Into<Vec2>) -> Handle {
    world.add(Body::new(shape).position(position).layer(layer), ()).unwrap()
}

#[track_caller]
fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

impl Stage {
    fn turn_and_stop(&mut self, body: Handle, turn: f64) -> carom::Turn {
        self.world.turn_and_stop(body, self.frame.turn(turn)).unwrap()
    }

    fn turn_and_slide(&mut self, body: Handle, turn: f64) -> carom::Turn {
        self.world.turn_and_slide(body, self.frame.turn(turn)).unwrap()
    }

    #[track_caller]
    fn assert_angle(&self, body: Handle, expected: f64, tolerance: f64) {
        let found = self.frame.local_angle(self.world.body(body).unwrap().angle());
        assert!(
            (found - expected).abs() <= tolerance,
            "{found} is not {expected} in {:?}",
            self.frame
        );
    }
}
