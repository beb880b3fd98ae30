//! Casts whose Minkowski difference is an AABB, sharp or rounded, by the slab method.
//!
//! That covers every pair of boxes, circles and axis-aligned capsules.

use super::approach::{ApproachedFace, Undecided, is_crossed};
use super::circle::cast_at_vertex;
use crate::math::{Aabb, EPSILON, Vec2, max, min};
use crate::narrow::convex_results::{Cast, Feature};
use crate::narrow::tolerances::{NOISE, parallel_limit};

/// An AABB as a ray from the origin meets it, mirrored so that the ray goes right and down. That
/// picks the front faces with no branch to mispredict.
struct Slabs {
    /// The front faces, inflated by the radius.
    x: ApproachedFace,
    y: ApproachedFace,
    /// How far the origin lies outside the front and the back faces, without the radius.
    front: Vec2,
    back: Vec2,
}

impl Slabs {
    #[inline]
    fn new(core: &Aabb, radius: f64, delta: Vec2) -> Self {
        let sign = Vec2::new(1_f64.copysign(delta.x), 1_f64.copysign(delta.y));
        let ahead = |offset: Vec2| Vec2::new(offset.x * sign.x, offset.y * sign.y);
        let (near, far) = (ahead(core.min), ahead(core.max));
        let (front, back) = (near.min(far), -near.max(far));
        let face = |gap: f64, closing: f64, normal| ApproachedFace {
            gap: gap - radius,
            closing: closing.abs(),
            normal,
        };
        let x = face(front.x, delta.x, Vec2::new(-sign.x, 0.0));
        let y = face(front.y, delta.y, Vec2::new(0.0, -sign.y));
        Self { x, y, front, back }
    }

    /// Whether one face is a separating axis for the whole move.
    #[inline]
    fn separate(&self, radius: f64, parallel: f64) -> bool {
        (max(self.back.x, self.back.y) - radius >= -EPSILON)
            | self.x.separates(parallel)
            | self.y.separates(parallel)
    }

    /// Whether the ray's line passes through the box, and does not just graze it.
    #[inline]
    fn are_crossed(&self, radius: f64, delta: Vec2) -> bool {
        let Self { x, y, front, back } = self;
        // How far the two outermost corners lie on either side of the line, times the ray's length.
        let clearance = min(
            -back.y * x.closing - front.x * y.closing,
            -back.x * y.closing - front.y * x.closing,
        );
        is_crossed(clearance, radius, delta)
    }
}

/// The time of impact of two AABBs.
#[cfg_attr(not(carom_small), inline(always))]
pub(super) fn cast_boxes(a: &Aabb, delta: Vec2, b: &Aabb) -> Option<Cast> {
    let slabs = Slabs::new(&b.minkowski_difference(a), 0.0, delta);
    let is_inside = max(slabs.front.x, slabs.front.y) < -EPSILON;
    if slabs.separate(0.0, parallel_limit(delta)) || !(slabs.are_crossed(0.0, delta) | is_inside) {
        return None;
    } else if is_inside {
        return Some(Cast::INSIDE);
    }
    let Slabs { x, y, .. } = slabs;
    let (entry_x, entry_y) = (x.entry(), y.entry());
    Some(if entry_x > entry_y { x.into_cast(entry_x, &y) } else { y.into_cast(entry_y, &x) })
}

/// A ray from the origin against `core`, inflated by a `radius` of more than [`EPSILON`].
///
/// The ray enters the sharp box around it first. It does so either abreast of a face, which it then
/// hits, or beside a vertex.
#[cfg_attr(not(carom_small), inline(always))]
pub(super) fn cast_at_rounded_box(
    core: &Aabb,
    radius: f64,
    delta: Vec2,
) -> Result<Option<Cast>, Undecided> {
    let (slabs, parallel) = (Slabs::new(core, radius, delta), parallel_limit(delta));
    if slabs.separate(radius, parallel) {
        return Ok(None);
    }
    let entry = |face: &ApproachedFace| if face.gap > 0.0 { face.gap / face.closing } else { 0.0 };
    let fraction = max(entry(&slabs.x), entry(&slabs.y));
    let travel = Vec2::new(slabs.x.closing, slabs.y.closing) * fraction;
    let outside = (slabs.front - travel).max(slabs.back + travel);
    let (face, width) =
        if outside.x > outside.y { (slabs.x, core.size().y) } else { (slabs.y, core.size().x) };
    if fraction > 1.0 + NOISE {
        Err(Undecided)
    } else if (min(outside.x, outside.y) > NOISE)
        | (width == 0.0) & (max(outside.x, outside.y) > 0.0)
    {
        let found = cast_at_vertex(core.nearest_point(delta * fraction), radius, delta);
        found.or_else(
            |tangent| if slabs.are_crossed(radius, delta) { Err(tangent) } else { Ok(None) },
        )
    } else if max(outside.x, outside.y) - radius < -EPSILON {
        Ok(Some(Cast::INSIDE))
    } else if face.closing <= parallel {
        Err(Undecided)
    } else {
        Ok(slabs.are_crossed(radius, delta).then(|| Cast {
            fraction: min(fraction, 1.0),
            normal: face.normal.without_negative_zero(),
            feature: Feature::Face,
            sunk: max(-face.gap, 0.0),
        }))
    }
}
