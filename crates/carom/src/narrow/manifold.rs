//! The contact manifold of two touching pieces: how their facing edges overlap along the tangent.
//!
//! It gives the width of a contact, and how far a mover can slide before the contact normal changes.

use super::NOISE;
use super::flush_hit::FlushHit;
use super::support::{support, touch_point};
use crate::math::{EPSILON, Vec2, max, min};
use crate::shape::Convex;

/// A slide must end this far from the end of a face to be sure that it is still on it.
const END_MARGIN: f64 = 4.0 * EPSILON;

/// The facing edges of a mover and an obstacle, as intervals along `normal.perp()`. A vertex or an
/// arc is an interval with no length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Manifold {
    pub(super) mover: (f64, f64),
    obstacle: (f64, f64),
    /// The distance between the two along the normal.
    pub(super) gap: f64,
}

impl Manifold {
    /// The manifold of `part`, placed at `position`, and `obstacle`. It is measured from `position`.
    #[inline]
    pub(super) fn new(part: &Convex, position: Vec2, obstacle: &Convex, normal: Vec2) -> Self {
        let (a, b) = (support(part, -normal, Vec2::ZERO), support(obstacle, normal, position));
        Self { mover: (-a.to, -a.from), obstacle: (b.from, b.to), gap: -a.reach - b.reach }
    }

    /// Where the two edges overlap.
    #[inline]
    pub(super) fn span(&self) -> (f64, f64) {
        (max(self.mover.0, self.obstacle.0), min(self.mover.1, self.obstacle.1))
    }

    /// Whether the normal stays the same when the mover slides `shift` along the tangent.
    #[inline]
    pub fn persists(&self, shift: f64) -> bool {
        (self.mover.1 + shift > self.obstacle.0 + END_MARGIN)
            & (self.mover.0 + shift < self.obstacle.1 - END_MARGIN)
    }
}

impl FlushHit<'_> {
    /// The manifold of this hit, unless it is on an arc.
    #[inline]
    pub fn manifold(&self) -> Option<Manifold> {
        (!self.is_on_arc)
            .then(|| Manifold::new(&self.part, self.position, &self.obstacle, self.hit.normal))
    }

    /// Whether the mover touches the same face at `position`. That saves a sweep to find it again.
    #[inline]
    pub fn persists_at(&self, manifold: &Manifold, position: Vec2) -> bool {
        let (offset, normal) = (position - self.position, self.hit.normal);
        let rise = offset.dot(normal);
        // A contact with an axis-aligned face is exact, and must stay so.
        let is_flush = if normal.x == 0.0 || normal.y == 0.0 {
            rise == 0.0
        } else {
            (manifold.gap + rise).abs() <= NOISE
        };
        is_flush && manifold.persists(normal.cross(offset))
    }

    /// Moves this hit along its face, to a `position` at which it [persists](Self::persists_at).
    #[inline]
    pub fn slide_to(&mut self, manifold: &Manifold, position: Vec2) {
        let normal = self.hit.normal;
        self.hit.point = if let (Convex::Box(_), Convex::Box(_)) = (&self.part, &self.obstacle) {
            touch_point(&self.part.translated(position), &self.obstacle, normal)
        } else {
            let shift = normal.cross(position - self.position);
            let mover = (manifold.mover.0 + shift, manifold.mover.1 + shift);
            let (before, after) = (manifold.span(), Manifold { mover, ..*manifold }.span());
            self.hit.point + normal.perp() * ((after.0 + after.1 - before.0 - before.1) * 0.5)
        };
        self.position = position;
        // A flat face may have slid onto a neighbour.
        self.is_sole &= manifold.mover.0 == manifold.mover.1;
    }
}
