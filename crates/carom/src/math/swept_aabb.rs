//! The swept AABB: the region that a moving box covers, which is what every spatial query takes.

use super::{Aabb, Pose, Vec2, max, min};

/// The reach with which a visitor ends a search.
///
/// A visitor returns its *reach*, as a Box2D ray cast callback returns a maximum fraction: the
/// fraction of the move beyond which it wants nothing more.
/// `1.0` asks for everything. A search may still offer things beyond the reach, but not after `STOP`.
pub(crate) const STOP: f64 = -1.0;

/// A box and its move. With no move it is a plain region.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SweptAabb {
    pub start: Aabb,
    pub delta: Vec2,
}

impl SweptAabb {
    #[inline]
    pub fn still(region: Aabb) -> Self {
        Self { start: region, delta: Vec2::ZERO }
    }

    /// The bounds of the whole move.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.start.union(&self.start.translated(self.delta))
    }

    /// The first and last fractions, within 0 to 1, at which the moving box meets `target`.
    #[inline]
    pub fn span_in(&self, target: &Aabb) -> Option<(f64, f64)> {
        let (low, high) = (target.min - self.start.max, target.max - self.start.min);
        let (mut first, mut last) = (0.0, 1.0);
        for (low, high, step) in [(low.x, high.x, self.delta.x), (low.y, high.y, self.delta.y)] {
            if step != 0.0 {
                let (near, far) = if step > 0.0 { (low, high) } else { (high, low) };
                first = max(first, near / step);
                last = min(last, far / step);
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (first <= last).then_some((first, last))
    }

    /// A swept AABB in the coordinates of something placed at `pose` that covers this one.
    #[inline]
    pub fn local_to(&self, pose: &Pose) -> Self {
        let back = pose.rotation.inverse();
        Self {
            start: back.apply_to_bounds(&self.start.translated(-pose.position)),
            delta: back.apply(self.delta),
        }
    }
}
