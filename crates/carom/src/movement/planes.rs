//! Velocity clipping against contact planes: the surfaces that a mover touches at one position.

use smallvec::SmallVec;

use crate::math::Vec2;

/// The normals of the touched surfaces, oldest first.
#[derive(Default)]
pub(super) struct ContactPlanes(SmallVec<[Vec2; 4]>);

impl ContactPlanes {
    /// Adds a plane. Returns `false` if it was there already, which means that sliding along it failed.
    #[inline]
    pub fn add(&mut self, normal: Vec2) -> bool {
        let is_new = !self.0.contains(&normal);
        if is_new {
            self.0.push(normal);
        }
        is_new
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The first motion that `turn` gives for a surface, newest first, that enters none of the
    /// others; zero if there is none.
    #[inline]
    pub fn turn(&self, turn: impl Fn(Vec2) -> Vec2) -> Vec2 {
        let turned = self.0.iter().rev().map(|&normal| turn(normal));
        turned.into_iter().find(|&motion| self.allow(motion)).unwrap_or(Vec2::ZERO)
    }

    /// The motion nearest to `motion` that enters no surface.
    #[inline]
    pub fn clip(&self, motion: Vec2) -> Vec2 {
        if self.allow(motion) {
            return motion;
        }
        let pressed = self.0.iter().rev().filter(|&&normal| motion.dot(normal) < 0.0);
        let mut clipped = pressed.map(|&normal| along(motion, normal));
        clipped.find(|&motion| self.allow(motion)).unwrap_or(Vec2::ZERO)
    }

    #[inline]
    fn allow(&self, motion: Vec2) -> bool {
        let rounding = -1e-12 * motion.longer_side();
        self.0.iter().all(|&normal| motion.dot(normal) >= rounding)
    }
}

/// Projects `motion` onto a surface. Scaling the tangent, rather than subtracting the normal part,
/// leaves no rounding error that points into the surface.
#[inline]
pub(crate) fn along(motion: Vec2, normal: Vec2) -> Vec2 {
    normal.perp() * motion.dot(normal.perp())
}

/// `motion` after a bounce off a surface that it presses on.
#[inline]
pub(super) fn reflect(motion: Vec2, normal: Vec2, restitution: f64) -> Vec2 {
    let away = motion.dot(normal);
    if away < 0.0 { along(motion, normal) - normal * (away * restitution) } else { motion }
}

/// Whether `motion` presses on a surface by more than rounding.
#[inline]
pub(crate) fn opposes(normal: Vec2, motion: Vec2) -> bool {
    normal.dot(motion) < -1e-9 * motion.longer_side()
}
