//! 2D transforms in `f64` and in carom's axes.

use std::f64::consts::FRAC_PI_2;

use bevy_math::{DVec3, Quat};
use bevy_transform::components::Transform;
use carom::Vec2;

use crate::axes::{angle_of, to_carom};
use crate::scale::{ONE, times};

/// The parts of a `Transform` that place a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Planar {
    pub translation: bevy_math::Vec2,
    pub scale: bevy_math::Vec2,
    pub rotation: Quat,
}

impl Planar {
    #[inline]
    pub fn of(transform: &Transform) -> Self {
        let Transform { translation, rotation, scale } = *transform;
        Self { translation: translation.truncate(), scale: scale.truncate(), rotation }
    }
}

/// A scale, then a rotation, then a translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec2,
    pub angle: f64,
    pub scale: Vec2,
    /// Whether an uneven scale lay askew to a rotation within it, and was left out.
    pub is_sheared: bool,
}

impl Pose {
    pub const IDENTITY: Self =
        Self { position: Vec2::ZERO, angle: 0.0, scale: ONE, is_sheared: false };

    pub fn of(local: &Planar) -> Result<Self, String> {
        let Planar { translation, scale, rotation } = *local;
        if !(translation.is_finite() && scale.is_finite()) {
            return Err(format!("translation {translation} and scale {scale} must be finite"));
        }
        let mut pose = Self::IDENTITY;
        (pose.position, pose.scale) = (to_carom(translation), scale.to_array().into());
        if let Some(angle) = angle_about_z(rotation) {
            pose.angle = angle;
        } else {
            let unit = bevy_math::DVec4::from(rotation.as_dquat()).normalize_or_zero();
            let unit = bevy_math::DQuat::from_vec4(unit);
            if !unit.is_normalized() || (unit * DVec3::Z).truncate().length() > 1e-3 {
                return Err(format!("rotation {rotation} does not stay in the xy plane"));
            }
            let x_axis = unit * DVec3::X;
            pose.angle = angle_of(x_axis.x, x_axis.y);
            if is_face_down(rotation) {
                pose.scale.y = -pose.scale.y;
            }
        }
        Ok(pose)
    }

    #[inline]
    pub fn apply(&self, point: Vec2) -> Vec2 {
        let point = times(point, self.scale);
        self.position + if self.angle == 0.0 { point } else { point.rotated(self.angle) }
    }

    /// The inverse of [`apply`](Self::apply). It is not finite if a scale is 0.
    #[inline]
    pub fn unapply(&self, point: Vec2) -> Vec2 {
        let point = (point - self.position).rotated(-self.angle);
        Vec2::new(point.x / self.scale.x, point.y / self.scale.y)
    }

    /// -1 if this pose mirrors, and so reverses the angles within it.
    #[inline]
    pub fn handedness(&self) -> f64 {
        if (self.scale.x < 0.0) == (self.scale.y < 0.0) { 1.0 } else { -1.0 }
    }

    /// The pose of a child that has the pose `local` within this one.
    pub fn compose(&self, local: &Self) -> Self {
        let Vec2 { x, y } = self.scale;
        let quarters = local.angle / FRAC_PI_2;
        let is_askew = (quarters - quarters.round()).abs() > 1e-9;
        let is_sheared = is_askew && x.abs() != y.abs();
        let size = match (is_sheared, quarters.round() % 2.0 == 0.0) {
            (true, _) => ONE,
            (false, true) => self.scale,
            (false, false) => Vec2::new(y, x),
        };
        Self {
            position: self.apply(local.position),
            angle: self.angle + self.handedness() * local.angle,
            scale: times(Vec2::new(size.x.copysign(x), size.y.copysign(y)), local.scale),
            is_sheared: is_sheared || self.is_sheared || local.is_sheared,
        }
    }
}

/// carom's angle for a rotation that is about z alone.
#[inline]
pub fn angle_about_z(rotation: Quat) -> Option<f64> {
    let [x, y, z, w] = rotation.to_array().map(f64::from);
    let is_about_z = x == 0.0 && y == 0.0 && (z * z + w * w).is_normal();
    is_about_z.then(|| angle_of(w * w - z * z, 2.0 * z * w))
}

/// Whether a rotation turns the plane over, as games do to mirror a sprite.
pub fn is_face_down(rotation: Quat) -> bool {
    rotation.x.abs() + rotation.y.abs() > rotation.z.abs() + rotation.w.abs()
}
