//! The first hit of a ray, without the cost of the general shape cast.

use super::{OneWay, Query};
use crate::math::{Aabb, STOP, SweptAabb, Vec2};
use crate::narrow::{Hit, RayCast, SEARCH_MARGIN, Undecided};
use crate::shape::{Convex, Piece};
use crate::store::ShapeClass;

/// The first hit of a ray, if [`RayCast`] can tell it. Its normal is not yet smoothed.
#[inline]
pub(super) fn try_simple_ray<Q>(
    query: &Query<Q>,
    from: Vec2,
    delta: Vec2,
) -> Result<Option<Hit<u32>>, Undecided> {
    let (store, mut ray) = (query.store, RayCast::new(from, delta));
    let swept_aabb = SweptAabb { start: Aabb::at(from).inflated(SEARCH_MARGIN), delta };
    store.broad_phase.visit(&swept_aabb, query.select(), |slot| {
        if query.skips(slot) {
            return ray.reach;
        }
        let bounds = store.broad_phase.bounds(slot);
        let is_one_way = query.one_way != OneWay::Solid && store.state(slot).is_one_way;
        match store.shape_class(slot) {
            ShapeClass::Box if !is_one_way => return ray.offer(&Convex::Box(*bounds), slot, None),
            ShapeClass::Circle if ray.passes_circle(bounds) => return ray.reach,
            _ => {}
        }
        store.placed(slot).visit_pieces(&swept_aabb, &mut |piece: &Piece| {
            match query.one_way {
                OneWay::Skip if is_one_way || piece.one_way.is_some() => {}
                OneWay::Facing if is_one_way || piece.one_way.is_some() => ray.reach = STOP,
                _ => _ = ray.offer(&piece.convex, slot, piece.cell),
            }
            ray.reach
        });
        ray.reach
    });
    ray.finish()
}
