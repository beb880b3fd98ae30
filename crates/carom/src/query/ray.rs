//! The usual ray: one that meets a box or a circle squarely, with nothing else in the running.

use super::{OneWay, Query};
use crate::math::{Aabb, EPSILON, STOP, SweptAabb, Vec2};
use crate::narrow::{Cast, Feature, FlushHit, Hit, SEARCH_MARGIN, cast};
use crate::shape::Convex;
use crate::store::ShapeClass;

/// Within this of a body, a ray may be stopped by a seam, or hit two bodies together.
const NEAR: f64 = 64.0 * EPSILON;

/// Only the full search can tell.
pub(super) struct Ambiguous;

/// The first hit of a ray, with the same bits as the full search gives.
pub(super) fn try_simple_ray<Q>(
    query: &Query<Q>,
    from: Vec2,
    delta: Vec2,
) -> Result<Option<Hit<u32>>, Ambiguous> {
    let (store, point) = (query.store, Convex::point(Vec2::ZERO + from));
    let wide = SweptAabb { start: Aabb::at(from).inflated(NEAR), delta };
    let together = NEAR / delta.longer_side();
    let (mut best, mut reach) = (None::<(Cast, u32, Convex)>, 1.0);
    let mut is_ambiguous = false;
    let swept_aabb = SweptAabb { start: Aabb::at(from).inflated(SEARCH_MARGIN), delta };
    store.broad_phase.visit(&swept_aabb, query.select(), |slot| {
        if query.skips(slot) {
            return reach;
        }
        let bounds = store.broad_phase.bounds(slot);
        let convex = match store.shape_class(slot) {
            _ if query.one_way != OneWay::Solid && store.state(slot).is_one_way => None,
            ShapeClass::Box => Some(Convex::Box(*bounds)),
            ShapeClass::Circle if passes_circle(bounds, from, delta) => return reach,
            ShapeClass::Circle => store.placed(slot).as_convex(),
            ShapeClass::Other => None,
        };
        match convex.and_then(|convex| Some((cast(&point, delta, &convex)?, slot, convex))) {
            Some((found, ..)) if found.fraction > reach => {}
            Some(hit @ (found, ..)) => {
                is_ambiguous = !matches!(found.feature, Feature::Face | Feature::Arc)
                    || found.fraction <= together
                    || best.is_some_and(|(other, ..)| other.fraction <= found.fraction + together);
                (best, reach) = (Some(hit), crate::math::min(found.fraction + together, 1.0));
            }
            None => is_ambiguous = wide.span_in(bounds).is_some_and(|(first, _)| first <= reach),
        }
        if is_ambiguous { STOP } else { reach }
    });
    if is_ambiguous {
        return Err(Ambiguous);
    }
    Ok(best.map(|(found, slot, convex)| {
        let origin = Convex::point(Vec2::ZERO);
        let landing = FlushHit::new(&found, (from, delta), origin, convex, (slot, None));
        Hit { point: Vec2::ZERO + landing.position, ..landing.hit }
    }))
}

/// Whether the ray's line is well clear of the circle that has these bounds.
#[inline(always)]
fn passes_circle(bounds: &Aabb, from: Vec2, delta: Vec2) -> bool {
    let rounding =
        1e-12 * (bounds.min.longer_side() + bounds.max.longer_side() + from.longer_side());
    let (side, clear) =
        (delta.cross(bounds.center() - from), bounds.size().x * 0.5 + NEAR + rounding);
    side * side > clear * clear * delta.dot(delta)
}
