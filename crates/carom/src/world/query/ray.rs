//! The usual ray: one that meets a box or a circle squarely, with nothing else in the running.

use super::Query;
use super::sweep::Sweep;
use crate::math::{Aabb, EPSILON, STOP, SweptAabb, Vec2};
use crate::narrow::{Cast, Feature, FlushHit, Hit, SEARCH_MARGIN, cast};
use crate::shape::Convex;
use crate::world::scene::Form;

/// Within this of a body, a ray may be stopped by a seam, or hit two bodies together.
const NEAR: f64 = 64.0 * EPSILON;

/// Only the full search can tell.
pub(super) struct Doubt;

impl Query<'_, Sweep<'_>> {
    /// The first hit of a ray, with the same bits as the full search gives.
    pub(super) fn plain_ray(&self, from: Vec2, delta: Vec2) -> Result<Option<Hit<u32>>, Doubt> {
        let (scene, point) = (self.scene, Convex::point(Vec2::ZERO + from));
        let wide = SweptAabb { start: Aabb::at(from).inflated(NEAR), delta };
        let together = NEAR / delta.longer_side();
        let (mut best, mut reach) = (None::<(Cast, u32, Convex)>, 1.0);
        let mut is_in_doubt = false;
        let swept_aabb = SweptAabb { start: Aabb::at(from).inflated(SEARCH_MARGIN), delta };
        scene.index.visit(&swept_aabb, self.select(), |slot| {
            if self.skips(slot) {
                return reach;
            }
            let bounds = scene.index.bounds(slot);
            let convex = match scene.form(slot) {
                Form::Box => Some(Convex::Box(*bounds)),
                Form::Circle if passes_circle(bounds, from, delta) => return reach,
                Form::Circle => scene.placed(slot).as_convex(),
                Form::Other => None,
            };
            match convex.and_then(|convex| Some((cast(&point, delta, &convex)?, slot, convex))) {
                Some((found, ..)) if found.fraction > reach => {}
                Some(hit @ (found, ..)) => {
                    is_in_doubt = !matches!(found.feature, Feature::Face | Feature::Arc)
                        || found.fraction <= together
                        || best
                            .is_some_and(|(other, ..)| other.fraction <= found.fraction + together);
                    (best, reach) = (Some(hit), crate::math::min(found.fraction + together, 1.0));
                }
                None => is_in_doubt = wide.span_in(bounds).is_some_and(|(first, _)| first <= reach),
            }
            if is_in_doubt { STOP } else { reach }
        });
        if is_in_doubt {
            return Err(Doubt);
        }
        Ok(best.map(|(found, slot, convex)| {
            let origin = Convex::point(Vec2::ZERO);
            let landing = FlushHit::new(&found, (from, delta), origin, convex, (slot, None));
            Hit { point: Vec2::ZERO + landing.position, ..landing.hit }
        }))
    }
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
