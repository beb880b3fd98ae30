//! Collision response for velocities: what the surfaces that a move hit leave of one.

use super::planes::{ContactPlanes, reflect};
use super::slope_limit::{SlopeLimit, Surface};
use crate::math::Vec2;

/// How a move responds to the surfaces that it hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Response {
    Clip,
    Walk,
    /// `delta` is the whole move, whose speed decides which hits are too slow to bounce.
    Bounce {
        rule: BounceRule,
        delta: Vec2,
    },
}

impl Response {
    /// Applies this response to `velocity`, for hits with these normals.
    pub fn adjust(
        &self,
        velocity: Vec2,
        normals: impl Iterator<Item = Vec2> + Clone,
        slope: &SlopeLimit,
        on_floor: bool,
    ) -> Vec2 {
        match *self {
            Self::Clip => {
                let mut planes = ContactPlanes::default();
                normals.for_each(|normal| _ = planes.add(normal));
                planes.clip(velocity)
            }
            Self::Walk => adjust_to_walk(velocity, normals, slope, on_floor),
            Self::Bounce { rule, delta } => {
                let (mut moved, mut given) =
                    (BounceVelocity::new(delta), BounceVelocity::new(velocity));
                for normal in normals {
                    let restitution = rule.restitution_at(moved.current(), normal);
                    moved.hit(normal, restitution);
                    given.hit(normal, restitution);
                }
                given.current()
            }
        }
        .without_negative_zero()
    }
}

fn adjust_to_walk(
    mut velocity: Vec2,
    normals: impl Iterator<Item = Vec2> + Clone,
    slope: &SlopeLimit,
    on_floor: bool,
) -> Vec2 {
    let hits_on = |surface| normals.clone().filter(move |&normal| slope.surface(normal) == surface);
    if on_floor || hits_on(Surface::Floor).next().is_some() {
        velocity = slope.cancel_vertical(velocity, slope.up);
    }
    if hits_on(Surface::Ceiling).next().is_some() {
        velocity = slope.cancel_vertical(velocity, -slope.up);
    }
    for normal in hits_on(Surface::Wall) {
        if velocity.dot(normal) < 0.0 {
            velocity = slope.deflect(velocity, normal);
        }
    }
    velocity
}

/// Restitution with a velocity threshold, below which a contact rests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct BounceRule {
    pub restitution: f64,
    pub rest_speed: f64,
}

impl BounceRule {
    /// The restitution of a hit at `velocity`, or `None` if it is too slow to bounce.
    #[inline]
    pub fn restitution_at(&self, velocity: Vec2, normal: Vec2) -> Option<f64> {
        let leaving = -velocity.dot(normal) * self.restitution;
        (self.rest_speed == 0.0 || leaving >= self.rest_speed).then_some(self.restitution)
    }
}

/// A velocity in the course of a bouncing move.
pub(super) struct BounceVelocity {
    /// As the last true bounce left it.
    free: Vec2,
    /// The resting contacts since then. They clip it together, or a ball would jitter in a corner.
    resting: ContactPlanes,
}

impl BounceVelocity {
    #[inline]
    pub fn new(free: Vec2) -> Self {
        Self { free, resting: ContactPlanes::default() }
    }

    #[inline]
    pub fn current(&self) -> Vec2 {
        self.resting.clip(self.free)
    }

    /// Bounces off a surface, or with no restitution rests on it.
    #[inline]
    pub fn hit(&mut self, normal: Vec2, restitution: Option<f64>) {
        match restitution {
            Some(restitution) => *self = Self::new(reflect(self.current(), normal, restitution)),
            None => _ = self.resting.add(normal),
        }
    }
}
