//! Sharp hulls of a few corners, with a vector lane for each face. Merging their edges is less
//! work, but its branches cost more. Every set of vector instructions gives the same bits.
//!
//! Only code inlined into `dispatch!` uses the instructions found at run time.

use fearless_simd::{dispatch, f64x8, prelude::*};

use super::SLOP;
use super::cast::{CORNER_REACH, Cast, Feature, SAME_FACE, parallel_limit};
use super::difference::Hull;
use super::separation::Separation;
use crate::math::{EPSILON, Pose, Rotation, Vec2, clamp, max, min};
use crate::shape::{Convex, Vertex};

const LANES: usize = 8;

/// What the lanes make of two pieces.
pub(super) enum Verdict<T> {
    /// They are not small sharp hulls, or this is a case for the general way.
    Unsure,
    Apart,
    /// With the point where they meet, if it was asked for and is a single corner.
    Met(T, Option<Vec2>),
}

/// The separation of two pieces that are no further apart than `within`, which is 0 or less.
pub(super) fn separate(
    a: &Convex,
    b: &Convex,
    within: f64,
    wants_point: bool,
) -> Verdict<Separation> {
    with_hulls(
        a,
        b,
        |a, b| dispatch!(crate::simd::level(), simd => separate_in_lanes(Lanes::new(simd, a), Lanes::new(simd, b), within, wants_point)),
    )
}

/// The sweep of `a` against `b`.
pub(super) fn cast(a: &Convex, delta: Vec2, b: &Convex, wants_point: bool) -> Verdict<Cast> {
    if delta == Vec2::ZERO {
        return Verdict::Unsure;
    }
    with_hulls(
        a,
        b,
        |a, b| dispatch!(crate::simd::level(), simd => cast_in_lanes(Lanes::new(simd, a), delta, Lanes::new(simd, b), wants_point)),
    )
}

#[inline(always)]
fn with_hulls<T>(
    a: &Convex,
    b: &Convex,
    judge: impl FnOnce(&Hull, &Hull) -> Verdict<T>,
) -> Verdict<T> {
    let is_round =
        |convex: &Convex| matches!(convex, Convex::Circle { .. } | Convex::Capsule { .. });
    if is_round(a) || is_round(b) {
        return Verdict::Unsure;
    }
    let (mut first_room, mut second_room) = Default::default();
    let (a, b) = (Hull::of(a, &mut first_room), Hull::of(b, &mut second_room));
    let is_small = |hull: &Hull| (hull.radius == 0.0) & (3..=LANES).contains(&hull.vertices.len());
    if is_small(&a) & is_small(&b) { judge(&a, &b) } else { Verdict::Unsure }
}

/// A vector in each lane.
#[derive(Clone, Copy)]
struct Vectors<S: Simd> {
    x: f64x8<S>,
    y: f64x8<S>,
}

impl<S: Simd> Vectors<S> {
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
struct Lanes<'a, S: Simd> {
    vertices: &'a [Vertex],
    pose: &'a Pose,
    corners: Vectors<S>,
    normals: Vectors<S>,
}

impl<'a, S: Simd> Lanes<'a, S> {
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
        let (corners, normals) = (Vectors { x, y }, Vectors { x: normal_x, y: normal_y });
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

    /// The corner that reaches further along `direction` than any other.
    #[cfg_attr(not(carom_small), inline(always))]
    fn lone_tip(&self, direction: Vec2) -> Option<Vec2> {
        let along = self.corners.dot(self.local(direction));
        let near = along.simd_ge(along.reduce_max() - EPSILON).to_bitmask();
        let near = near & ((1 << self.vertices.len()) - 1);
        near.is_power_of_two().then(|| self.pose.apply(self.vertex(near.trailing_zeros()).point))
    }
}

#[inline(always)]
fn separate_in_lanes<S: Simd>(
    a: Lanes<S>,
    b: Lanes<S>,
    within: f64,
    wants_point: bool,
) -> Verdict<Separation> {
    let (on_a, on_b) = (a.gaps(&b), b.gaps(&a));
    let distance = on_a.max(on_b).reduce_max() + 0.0;
    if distance > within {
        return Verdict::Apart;
    }
    let is_on_b = on_b.simd_eq(distance).any_true();
    let (crosser, out) = if is_on_b {
        (&a, b.normal_where(on_b, distance))
    } else {
        (&b, a.normal_where(on_a, distance))
    };
    let normal = if is_on_b { out.without_negative_zero() } else { -out };
    let mut point = None;
    if wants_point && let Some(tip) = crosser.lone_tip(-out) {
        // Halfway from the deepest corner to the face that it has crossed.
        let midway = tip - out * (distance * 0.5);
        let is_outside = a.gaps_to(midway).max(b.gaps_to(midway)).simd_gt(0.0).any_true();
        point = (!is_outside).then_some(midway);
    }
    Verdict::Met(Separation { distance, normal }, point)
}

/// The faces of one hull as a move approaches them: the general sweep's tests, lane by lane.
#[derive(Clone, Copy)]
struct Approaches<S: Simd> {
    gap: f64x8<S>,
    closing: f64x8<S>,
}

impl<S: Simd> Approaches<S> {
    #[inline(always)]
    fn part(self, parallel: f64) -> bool {
        let Self { gap, closing } = self;
        let leaves = closing.simd_le(parallel) & (gap - closing.max(0.0)).simd_ge(-EPSILON);
        (leaves | (closing.simd_gt(0.0) & (gap - closing).simd_gt(super::NOISE))).any_true()
    }

    #[inline(always)]
    fn lateness(self) -> f64x8<S> {
        let Self { gap, closing } = self;
        let never = f64x8::splat(gap.simd, f64::NEG_INFINITY);
        closing.simd_gt(0.0).select(gap.simd_gt(0.0).select(gap / closing, gap), never)
    }

    /// Whether a face is as good as hit at `fraction`, though its `likeness` to the hit one is less.
    #[inline(always)]
    fn share_corner(self, fraction: f64, likeness: f64x8<S>) -> bool {
        let is_near = (self.gap - self.closing * fraction).simd_ge(-CORNER_REACH);
        (self.closing.simd_gt(0.0) & is_near & likeness.simd_lt(SAME_FACE)).any_true()
    }
}

#[inline(always)]
fn cast_in_lanes<S: Simd>(
    a: Lanes<S>,
    delta: Vec2,
    b: Lanes<S>,
    wants_point: bool,
) -> Verdict<Cast> {
    let (delta_a, delta_b) = (a.local(delta), b.local(delta));
    let (across_a, across_b) = (a.corners.dot(delta_a.perp()), b.corners.dot(delta_b.perp()));
    let offset = delta.cross(b.pose.position - a.pose.position);
    let left = across_a.reduce_max() - across_b.reduce_min() - offset;
    let right = across_b.reduce_max() - across_a.reduce_min() + offset;
    if min(left, right) <= SLOP * delta.length() {
        return Verdict::Apart;
    }
    let on_a = Approaches { gap: a.gaps(&b), closing: a.normals.dot(delta_a) };
    let on_b = Approaches { gap: b.gaps(&a), closing: b.normals.dot(-delta_b) };
    if on_a.part(parallel_limit(delta)) | on_b.part(parallel_limit(delta)) {
        return Verdict::Apart;
    }
    let (late_a, late_b) = (on_a.lateness(), on_b.lateness());
    let lateness = late_a.max(late_b).reduce_max();
    if lateness < -EPSILON {
        return Verdict::Met(Cast::INSIDE, None);
    }
    let is_on_b = late_b.simd_eq(lateness).any_true();
    let normal =
        if is_on_b { b.normal_where(late_b, lateness) } else { -a.normal_where(late_a, lateness) };
    let fraction = clamp(lateness, 0.0, 1.0);
    if on_a.share_corner(fraction, a.normals.dot(a.local(-normal)))
        | on_b.share_corner(fraction, b.normals.dot(b.local(normal)))
    {
        return Verdict::Unsure;
    }
    let point = match (wants_point, is_on_b) {
        (false, _) => None,
        (true, true) => a.lone_tip(-normal).map(|tip| tip + delta * fraction),
        (true, false) => b.lone_tip(normal),
    };
    let (normal, sunk) = (normal.without_negative_zero(), max(-lateness, 0.0));
    Verdict::Met(Cast { fraction, normal, feature: Feature::Face, sunk }, point)
}
