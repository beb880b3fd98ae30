//! The tolerances of the narrow phase, all derived from [`EPSILON`].

use crate::math::{EPSILON, Vec2};

/// A cast that would penetrate no deeper than this misses, which bounds how far a body can sink.
pub(super) const SLOP: f64 = EPSILON / 2.0;
/// The largest rounding error in a length, at coordinates up to 1e8.
pub(crate) const NOISE: f64 = EPSILON / 16.0;
/// How far a search looks beyond a shape, so that it finds all that the shape touches.
pub(crate) const SEARCH_MARGIN: f64 = 2.0 * EPSILON;
/// A hit this near a sharp corner could belong to either face.
pub(super) const CORNER_REACH: f64 = 2.0 * EPSILON;
/// Unit normals whose dot product is at least this belong to one face.
pub(super) const SAME_FACE: f64 = 1.0 - 1e-12;

/// A move that approaches a face by no more than this is parallel to it, up to rounding.
#[inline]
pub(super) fn parallel_limit(delta: Vec2) -> f64 {
    8.0 * f64::EPSILON * (delta.x.abs() + delta.y.abs())
}
