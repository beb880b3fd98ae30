//! Two shapes: overlap, contact, distance and sweep.
//!
//! Every shape is a set of convex pieces, and every convex piece is a hull plus a radius. Two pieces
//! are judged in closed form by their Minkowski difference. The rest of this module makes a set of
//! pieces behave as one shape with no seams.

mod cast;
mod contact;
mod depenetration;
mod difference;
mod distance;
mod first_hit;
mod landing;
mod obstacles;
mod one_way;
mod overlap;
mod passage;
mod piece_overlap;
mod response;
mod seam;
mod separation;
mod small_hulls;
mod support;
mod sweep;

pub(crate) use cast::{Cast, Feature, cast, cast_boxes};
pub use contact::{Contact, contact};
pub(crate) use depenetration::depenetrate;
pub use distance::distance;
pub(crate) use first_hit::{CastOptions, first_hit};
pub(crate) use landing::FlushHit;
pub(crate) use obstacles::{Filtered, Mover, Obstacles};
pub use overlap::overlaps;
pub(crate) use overlap::overlaps_any;
pub(crate) use passage::{Interval, OverlapSweep, visit_convex_transitions};
pub(crate) use piece_overlap::touches;
pub use response::{push_apart, rebound};
pub use sweep::{Hit, raycast, sweep, sweep_both};

use crate::math::EPSILON;

/// A move that would go no deeper than this into a shape passes it. This bounds sinking.
const SLOP: f64 = EPSILON / 2.0;
/// A length that rounding alone can give, at coordinates up to 1e8.
pub(crate) const NOISE: f64 = EPSILON / 16.0;
/// How far a search looks beyond a shape, so that it finds all that the shape touches.
pub(crate) const SEARCH_MARGIN: f64 = 2.0 * EPSILON;
