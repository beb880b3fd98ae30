//! SIMD separating-axis test (SAT) for sharp polygons of up to 8 vertices, static and swept.
//!
//! Each lane holds one face. Merging edges into a Minkowski difference is less arithmetic, but its
//! branches cost more at this size. Every SIMD level gives the same bits: see [`crate::simd`].

use fearless_simd::{dispatch, f64x8, prelude::*};

use super::SLOP;
use super::convex_results::{Cast, Feature, Separation};
use super::minkowski::Hull;
use super::tolerances::{CORNER_REACH, SAME_FACE, parallel_limit};
use crate::math::{EPSILON, Pose, Rotation, Vec2, clamp, max, min};
use crate::shape::{Convex, Vertex};

const LANES: usize = 8;

/// The outcome of the separating-axis test.
pub(super) enum SatResult<T> {
    /// The Minkowski difference must decide: a piece is round or too large, or a cast hits a corner.
    Unsupported,
    Separated,
    /// With the contact point, if it was asked for and is a single vertex.
    Hit(T, Option<Vec2>),
}

/// The separation of two pieces that are no further apart than `within`, which is 0 or less.
pub(super) fn separate(
    a: &Convex,
    b: &Convex,
    within: f64,
    wants_point: bool,
) -> SatResult<Separation> {
    with_hulls(
        a,
        b,
        |a, b| dispatch!(crate::simd::level(), simd => separate_wide(WideHull::new(simd, a), WideHull::new(simd, b), within, wants_point)),
    )
}

/// The sweep of `a` against `b`.
pub(super) fn cast(a: &Convex, delta: Vec2, b: &Convex, wants_point: bool) -> SatResult<Cast> {
    if delta == Vec2::ZERO {
        return SatResult::Unsupported;
    }
    with_hulls(
        a,
        b,
        |a, b| dispatch!(crate::simd::level(), simd => cast_wide(WideHull::new(simd, a), delta, WideHull::new(simd, b), wants_point)),
    )
}

#[inline(always)]
fn with_hulls<T>(
    a: &Convex,
    b: &Convex,
    query: impl FnOnce(&Hull, &Hull) -> SatResult<T>,
) -> SatResult<T> {
    let is_round =
        |convex: &Convex| matches!(convex, Convex::Circle { .. } | Convex::Capsule { .. });
    if is_round(a) || is_round(b) {
        return SatResult::Unsupported;
    }
    let (mut first_buffer, mut second_buffer) = Default::default();
    let (a, b) = (Hull::of(a, &mut first_buffer), Hull::of(b, &mut second_buffer));
    let is_small = |hull: &Hull| (hull.radius == 0.0) & (3..=LANES).contains(&hull.vertices.len());
    if is_small(&a) & is_small(&b) { query(&a, &b) } else { SatResult::Unsupported }
}

/// A vector in each lane.
#[derive(Clone, Copy)]
struct Vec2x8<S: Simd> {
    x: f64x8<S>,
    y: f64x8<S>,
}

impl<S: Simd> Vec2x8<S> {
    #[inline(always)]
    fn dot(self, vector: Vec2) -> f64x8<S> {
        self.x * vector.x + self.y * vector.y
    }

    #[cfg_attr(not(carom_small), inline(always))]
    fn turned(self, Rotation { cos, sin }: Rotation) -> Self {
        Self { x: self.x * cos - self.y * sin, y: self.x * sin + self.y * cos }
    }
}

/// A hull in its own coordinates. One with fewer corners than lanes repeats its last.
#[derive(Clone, Copy)]
struct WideHull<'a, S: Simd> {
    vertices: &'a [Vertex],
    pose: &'a Pose,
    corners: Vec2x8<S>,
    normals: Vec2x8<S>,
}

impl<'a, S: Simd> WideHull<'a, S> {
    #[cfg_attr(not(carom_small), inline(always))]
    fn new(simd: S, hull: &'a Hull) -> Self {
        let mut flat = [0.0; 4 * LANES];
        for (lane, numbers) in flat.chunks_exact_mut(4).enumerate() {
            let Vertex { point, normal } = hull.vertices[lane.min(hull.vertices.len() - 1)];
            numbers.copy_from_slice(&[point.x, point.y, normal.x, normal.y]);
        }
        let (a, b) = (f64x8::from_slice(simd, &flat[..8]), f64x8::from_slice(simd, &flat[8..16]));
        let (c, d) = (f64x8::from_slice(simd, &flat[16..24]), f64x8::from_slice(simd, &flat[24..]));
        let ((front_x, front_y), (back_x, back_y)) = (a.deinterleave(b), c.deinterleave(d));
        let ((x, normal_x), (y, normal_y)) =
            (front_x.deinterleave(back_x), front_y.deinterleave(back_y));
        let (corners, normals) = (Vec2x8 { x, y }, Vec2x8 { x: normal_x, y: normal_y });
        Self { vertices: hull.vertices, pose: &hull.pose, corners, normals }
    }

    #[inline(always)]
    fn local(&self, vector: Vec2) -> Vec2 {
        self.pose.rotation.inverse().apply(vector)
    }

    #[inline(always)]
    fn vertex(&self, lane: u32) -> &Vertex {
        &self.vertices[(lane as usize).min(self.vertices.len() - 1)]
    }

    /// In the world, the normal of the first face whose lane holds `value`.
    #[cfg_attr(not(carom_small), inline(always))]
    fn normal_where(&self, lanes: f64x8<S>, value: f64) -> Vec2 {
        let lane = lanes.simd_eq(value).to_bitmask().trailing_zeros();
        self.pose.rotation.apply(self.vertex(lane).normal)
    }

    /// How far `point` lies outside each face.
    #[cfg_attr(not(carom_small), inline(always))]
    fn gaps_to(&self, point: Vec2) -> f64x8<S> {
        let point = self.pose.to_local(point);
        self.normals.dot(point)
            - (self.normals.x * self.corners.x + self.normals.y * self.corners.y)
    }

    /// How far `other` lies outside each face.
    #[cfg_attr(not(carom_small), inline(always))]
    fn gaps(&self, other: &Self) -> f64x8<S> {
        let normals = self.normals.turned(self.pose.rotation.then(other.pose.rotation.inverse()));
        let mut least = normals.dot(other.vertices[0].point);
        for vertex in &other.vertices[1..] {
            least = least.min(normals.dot(vertex.point));
        }
        least + self.gaps_to(other.pose.position)
    }

    /// The support vertex along `direction`, unless an edge faces that way.
    #[cfg_attr(not(carom_small), inline(always))]
    fn support_vertex(&self, direction: Vec2) -> Option<Vec2> {
        let along = self.corners.dot(self.local(direction));
        let near = along.simd_ge(along.reduce_max() - EPSILON).to_bitmask();
        let near = near & ((1 << self.vertices.len()) - 1);
        near.is_power_of_two().then(|| self.pose.apply(self.vertex(near.trailing_zeros()).point))
    }
}

#[inline(always)]
fn separate_wide<S: Simd>(
    a: WideHull<S>,
    b: WideHull<S>,
    within: f64,
    wants_point: bool,
) -> SatResult<Separation> {
    let (on_a, on_b) = (a.gaps(&b), b.gaps(&a));
    let distance = on_a.max(on_b).reduce_max() + 0.0;
    if distance > within {
        return SatResult::Separated;
    }
    let is_on_b = on_b.simd_eq(distance).any_true();
    let (incident, out) = if is_on_b {
        (&a, b.normal_where(on_b, distance))
    } else {
        (&b, a.normal_where(on_a, distance))
    };
    let normal = if is_on_b { out.without_negative_zero() } else { -out };
    let mut point = None;
    if wants_point && let Some(tip) = incident.support_vertex(-out) {
        // Halfway from the deepest corner to the face that it has crossed.
        let midway = tip - out * (distance * 0.5);
        let is_outside = a.gaps_to(midway).max(b.gaps_to(midway)).simd_gt(0.0).any_true();
        point = (!is_outside).then_some(midway);
    }
    SatResult::Hit(Separation { distance, normal }, point)
}

/// The faces of one hull as a move approaches them: the general sweep's tests, lane by lane.
#[derive(Clone, Copy)]
struct Approaches<S: Simd> {
    gap: f64x8<S>,
    closing: f64x8<S>,
}

impl<S: Simd> Approaches<S> {
    #[inline(always)]
    fn separate(self, parallel: f64) -> bool {
        let Self { gap, closing } = self;
        let leaves = closing.simd_le(parallel) & (gap - closing.max(0.0)).simd_ge(-EPSILON);
        (leaves | (closing.simd_gt(0.0) & (gap - closing).simd_gt(super::NOISE))).any_true()
    }

    #[inline(always)]
    fn entry(self) -> f64x8<S> {
        let Self { gap, closing } = self;
        let never = f64x8::splat(gap.simd, f64::NEG_INFINITY);
        closing.simd_gt(0.0).select(gap.simd_gt(0.0).select(gap / closing, gap), never)
    }

    /// Whether a second face is hit at `fraction`. `alignment` is each normal's dot product with the first's.
    #[inline(always)]
    fn share_corner(self, fraction: f64, alignment: f64x8<S>) -> bool {
        let is_near = (self.gap - self.closing * fraction).simd_ge(-CORNER_REACH);
        (self.closing.simd_gt(0.0) & is_near & alignment.simd_lt(SAME_FACE)).any_true()
    }
}

#[inline(always)]
fn cast_wide<S: Simd>(
    a: WideHull<S>,
    delta: Vec2,
    b: WideHull<S>,
    wants_point: bool,
) -> SatResult<Cast> {
    let (delta_a, delta_b) = (a.local(delta), b.local(delta));
    let (across_a, across_b) = (a.corners.dot(delta_a.perp()), b.corners.dot(delta_b.perp()));
    let offset = delta.cross(b.pose.position - a.pose.position);
    let left = across_a.reduce_max() - across_b.reduce_min() - offset;
    let right = across_b.reduce_max() - across_a.reduce_min() + offset;
    if min(left, right) <= SLOP * delta.length() {
        return SatResult::Separated;
    }
    let on_a = Approaches { gap: a.gaps(&b), closing: a.normals.dot(delta_a) };
    let on_b = Approaches { gap: b.gaps(&a), closing: b.normals.dot(-delta_b) };
    if on_a.separate(parallel_limit(delta)) | on_b.separate(parallel_limit(delta)) {
        return SatResult::Separated;
    }
    let (entry_a, entry_b) = (on_a.entry(), on_b.entry());
    let entry = entry_a.max(entry_b).reduce_max();
    if entry < -EPSILON {
        return SatResult::Hit(Cast::INSIDE, None);
    }
    let is_on_b = entry_b.simd_eq(entry).any_true();
    let normal =
        if is_on_b { b.normal_where(entry_b, entry) } else { -a.normal_where(entry_a, entry) };
    let fraction = clamp(entry, 0.0, 1.0);
    if on_a.share_corner(fraction, a.normals.dot(a.local(-normal)))
        | on_b.share_corner(fraction, b.normals.dot(b.local(normal)))
    {
        return SatResult::Unsupported;
    }
    let point = match (wants_point, is_on_b) {
        (false, _) => None,
        (true, true) => a.support_vertex(-normal).map(|tip| tip + delta * fraction),
        (true, false) => b.support_vertex(normal),
    };
    let (normal, sunk) = (normal.without_negative_zero(), max(-entry, 0.0));
    SatResult::Hit(Cast { fraction, normal, feature: Feature::Face, sunk }, point)
}
