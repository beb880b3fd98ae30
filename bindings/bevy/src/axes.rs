//! Conversions between Bevy's axes (`f32`, y up) and carom's (`f64`, y down).
//!
//! The carom world is the mirror image of the game's, so that its defaults for `up`, its tile maps
//! and its levels need no flipping. Every `carom::Vec2` in this crate is in carom's axes.

use std::f64::consts::FRAC_PI_2;

use bevy_math::{Quat, Rect, Vec2};

/// An `f32` angle this near a quarter turn means exactly that, so that boxes stay axis-aligned.
const QUARTER_TURN_TOLERANCE: f64 = 1e-6;

#[inline]
pub fn to_carom(vector: Vec2) -> carom::Vec2 {
    // Unlike negation, subtraction gives no -0.
    carom::Vec2::new(vector.x.into(), 0.0 - f64::from(vector.y))
}

#[inline]
pub fn to_bevy(vector: carom::Vec2) -> Vec2 {
    Vec2::new(vector.x as f32, (0.0 - vector.y) as f32)
}

pub fn rect_to_bevy(rect: carom::Rect) -> Rect {
    let (min, max) = ((rect.left(), rect.bottom()), (rect.right(), rect.top()));
    Rect { min: to_bevy(min.into()), max: to_bevy(max.into()) }
}

pub fn rect_to_carom(rect: Rect) -> carom::Result<carom::Rect> {
    let (min, max) = (to_carom(rect.min), to_carom(rect.max));
    carom::Rect::new(min.x, max.y, max.x - min.x, min.y - max.y)
}

pub fn angle_to_carom(angle: impl Into<f64>) -> f64 {
    let angle = angle.into();
    let snapped = (angle / FRAC_PI_2).round() * FRAC_PI_2;
    let is_near = (angle - snapped).abs() <= QUARTER_TURN_TOLERANCE * snapped.abs().min(1.0);
    0.0 - if is_near { snapped } else { angle }
}

pub fn angle_to_bevy(angle: f64) -> f32 {
    (0.0 - angle) as f32
}

/// carom's angle for a direction in Bevy's axes.
pub fn angle_of(x: f64, y: f64) -> f64 {
    if x > 0.0 && y.abs() <= x * QUARTER_TURN_TOLERANCE {
        return 0.0;
    }
    angle_to_carom(libm::atan2(y, x))
}

/// The rotation about z for one of carom's angles, with the same bits on every target.
pub fn rotation_to_bevy(angle: f64) -> Quat {
    let (sin, cos) = libm::sincos((0.0 - angle) / 2.0);
    Quat::from_xyzw(0.0, 0.0, sin as f32, cos as f32)
}
