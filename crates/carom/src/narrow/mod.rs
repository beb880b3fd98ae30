//! The narrow phase: overlap, contact, distance and time of impact for two shapes.
//!
//! Every shape is a set of convex pieces, and every convex piece is a hull plus a radius. Queries on
//! two pieces have closed forms, from their Minkowski difference or the separating-axis test (SAT), so
//! nothing iterates as GJK and EPA do. The rest of this module makes a set of pieces behave as one
//! shape, with no ghost collisions on internal edges.

mod contact;
mod convex_contact;
mod convex_overlap;
mod convex_results;
mod crest;
mod depenetration;
mod distance;
mod first_hit;
mod flush_hit;
mod hit;
mod internal_edges;
mod manifold;
mod minkowski;
mod obstacles;
mod one_way;
mod overlap;
mod overlap_intervals;
mod ray;
mod response;
mod rotated_masks;
mod rotational;
mod sat;
mod separation;
mod support;
mod sweep;
#[cfg(test)]
mod tests;
mod thin_walls;
mod tiles_in;
mod time_of_impact;
mod tolerances;
mod widest_contact;

pub use contact::contact;
pub use convex_contact::Contact;
pub(crate) use convex_overlap::{convex_overlap, touches};
pub(crate) use convex_results::{Cast, Feature, Separation};
pub(crate) use crest::{ApproachFrame, Crest};
pub(crate) use depenetration::{depenetrate, nearest_free};
pub use distance::distance;
pub(crate) use first_hit::{CastOptions, first_hit, first_hit_among};
pub(crate) use flush_hit::FlushHit;
pub use hit::Hit;
pub(crate) use hit::HitKey;
pub(crate) use manifold::Manifold;
pub(crate) use minkowski::Hull;
pub(crate) use obstacles::{Filtered, Mover, Obstacles};
pub(crate) use one_way::is_blocking_face;
pub use overlap::overlaps;
pub(crate) use overlap::overlaps_any;
pub(crate) use overlap_intervals::{Interval, OverlapSweep, visit_convex_transitions};
pub(crate) use ray::RayCast;
pub use response::{push_apart, rebound};
pub(crate) use rotational::{
    MovingShape, first_turning_hit, first_turning_overlap, visit_turning_transitions,
};
pub(crate) use separation::{separation, separation_within};
pub use sweep::{raycast, sweep, sweep_both};
pub(crate) use time_of_impact::{FaceList, PreparedMover, PreparedPiece, Undecided, cast};
pub(crate) use widest_contact::{ContactSpan, widest_span};

use tolerances::SLOP;
pub(crate) use tolerances::{NOISE, SEARCH_MARGIN};
