//! The public shape casts and ray casts against one shape.

use smallvec::SmallVec;

use super::contact::contact;
use super::convex_results::{Cast, Feature};
use super::first_hit::{CastOptions, first_hit};
use super::hit::Hit;
use super::internal_edges::PROBE_OUT;
use super::minkowski::MinkowskiDifference;
use super::obstacles::Mover;
use super::rotational::{MovingShape, sweep_turning};
use super::sat::{self, SatResult};
use super::support::touch_point;
use super::time_of_impact::cast;
use crate::math::{Motion, STOP, Trajectory, Vec2};
use crate::shape::{AsShape, Convex, Placed};

impl<B> Hit<B> {
    /// Gives a hit on a mask with smoothing its smoothed normal, if that still faces the move.
    #[inline]
    pub(crate) fn smooth(&mut self, delta: Vec2, obstacle: &Placed) {
        let smoothed = obstacle.smooth_normal(self.point, self.normal);
        self.normal = smoothed.filter(|normal| normal.dot(delta) < 0.0).unwrap_or(self.normal);
    }

    /// Gives a hit that started inside the way out of the whole shape as its normal.
    #[cold]
    pub(crate) fn point_the_way_out(&mut self, mover: &Placed, delta: Vec2, obstacle: &Placed) {
        let bounds = mover.world_bounds();
        let found = if bounds.min == bounds.max && obstacle.max_piece_count() > FEW_PIECES {
            nearest_exposed_face(bounds.min, obstacle).map(|normal| (normal, bounds.min))
        } else {
            contact(mover, obstacle).map(|found| (found.normal, found.point))
        };
        let backward = || ((-delta).normalized().unwrap_or(Vec2::UP), bounds.center());
        (self.normal, self.point) = found.unwrap_or_else(backward);
    }
}

/// Up to this many pieces, a ray that starts inside a shape looks for the shortest way out of all.
const FEW_PIECES: u64 = 8;

/// The normal of a near face, of the piece that holds `point`, that no other piece covers.
fn nearest_exposed_face(point: Vec2, shape: &Placed) -> Option<Vec2> {
    let (tip, mut faces) = (Convex::point(point), SmallVec::<[(f64, Vec2); 8]>::new());
    let mut probes = 0;
    Mover::point().visit_pairs((point, Vec2::ZERO), 0.0, shape, |_, _, piece| {
        if !Placed::from_convex(&piece.convex).contains(point) {
            return 1.0;
        }
        // A polygon's pieces can be long slivers, which makes each probe of it dear.
        let is_in_grid = piece.cell.is_some() || shape.as_mask().is_some();
        probes = if is_in_grid { 4 } else { 1 };
        MinkowskiDifference::with(&tip, &piece.convex, |difference| {
            difference.faces(|face| faces.push((difference.radius - face.gap(), face.normal)));
        });
        STOP
    });
    faces.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.y.total_cmp(&b.1.y)));
    let is_exposed =
        |&&(depth, normal): &&(f64, Vec2)| !shape.contains(point + normal * (depth + PROBE_OUT));
    faces.iter().take(probes).find(is_exposed).map(|(_, normal)| normal.without_negative_zero())
}

/// Moves `a` by `delta` and gives its first hit on `b`: the first moment from which going on would
/// overlap or pass through.
///
/// A move along or away from a touched face is no hit. A move that ends flush against a face that
/// it approaches hits at 1. With a [`Motion`] as its `delta`, `a` also turns about its own (0, 0).
///
/// ```
/// use carom::{Rect, Vec2, sweep};
///
/// let bullet = Rect::new(0.0, 0.0, 4.0, 4.0)?;
/// let hit = sweep(&bullet, (1000.0, 0.0), &Rect::new(104.0, -50.0, 1.0, 100.0)?).unwrap();
/// assert_eq!((hit.fraction, hit.normal), (0.1, Vec2::LEFT));
/// # Ok::<(), carom::Error>(())
/// ```
#[doc(alias("shape_cast", "cast_shape", "time_of_impact", "toi", "ccd"))]
#[cfg_attr(not(carom_small), inline(always))]
pub fn sweep(a: &impl AsShape, delta: impl Into<Motion>, b: &impl AsShape) -> Option<Hit> {
    let (a, motion, b) = (a.placed(), delta.into(), b.placed());
    let delta = motion.shift;
    if motion.turns() {
        return turning_sweep(&a, motion, &b);
    } else if !delta.is_valid() {
        return None;
    }
    if let (Some(part), Some(obstacle)) = (a.as_convex(), b.as_convex()) {
        let has_hull =
            matches!(part, Convex::Hull { .. }) || matches!(obstacle, Convex::Hull { .. });
        let verdict = if has_hull {
            sat::cast(&part, delta, &obstacle, true)
        } else {
            SatResult::Unsupported
        };
        let (Cast { fraction, normal, feature, .. }, point) = match verdict {
            SatResult::Unsupported => (cast(&part, delta, &obstacle)?, None),
            SatResult::Separated => return None,
            SatResult::Hit(found, point) => (found, point),
        };
        if matches!(feature, Feature::Face | Feature::Arc) {
            let point = match point {
                Some(point) => point,
                None => touch_point(&part.translated(delta * fraction), &obstacle, normal),
            };
            return Some(Hit {
                fraction,
                normal,
                point,
                started_inside: false,
                body: (),
                cell: None,
            });
        }
    }
    compound_sweep(&a, delta, &b)
}

fn turning_sweep(a: &Placed, motion: Motion, b: &Placed) -> Option<Hit> {
    let path = Trajectory { pivot: a.pose.position, motion: motion.checked().ok()? };
    let mut hit = sweep_turning(&MovingShape { shape: *a, path }, b)?;
    if hit.started_inside {
        hit.point_the_way_out(a, motion.shift, b);
    } else {
        hit.smooth(path.velocity_at(hit.point, hit.fraction), b);
    }
    Some(hit.with_body(()))
}

fn compound_sweep(a: &Placed, delta: Vec2, b: &Placed) -> Option<Hit> {
    let mut hit = first_hit(&Mover::new(a), (a.pose.position, delta), b, CastOptions::QUERY)?.hit;
    if hit.started_inside {
        hit.point_the_way_out(a, delta, b);
    } else {
        hit.smooth(delta, b);
    }
    Some(hit.with_body(()))
}

/// [`sweep`] with both shapes moving. The point is where they are when they meet.
///
/// ```
/// use carom::{Rect, sweep_both};
///
/// let (a, b) = (Rect::new(0.0, 0.0, 10.0, 10.0)?, Rect::new(90.0, 0.0, 10.0, 10.0)?);
/// assert_eq!(sweep_both(&a, (100.0, 0.0), &b, (-100.0, 0.0)).unwrap().fraction, 0.4);
/// # Ok::<(), carom::Error>(())
/// ```
#[doc(alias("cast_shapes", "time_of_impact"))]
pub fn sweep_both(
    a: &impl AsShape,
    delta_a: impl Into<Vec2>,
    b: &impl AsShape,
    delta_b: impl Into<Vec2>,
) -> Option<Hit> {
    let delta_b = delta_b.into();
    let hit = sweep(a, delta_a.into() - delta_b, b)?;
    Some(Hit { point: hit.point + delta_b * hit.fraction, ..hit })
}

/// The [`sweep`] of a point from `origin` to `origin + delta`. A ray along an outer face misses.
///
/// A ray that starts deep inside a tile map, a mask or a large concave polygon has the normal that
/// points against it. [`contact`] gives the shortest way out, at a higher cost.
///
/// ```
/// use carom::{Circle, Vec2, raycast};
///
/// let hit = raycast((0.0, 0.0), (20.0, 0.0), &Circle::new(12.0, 0.0, 2.0)?).unwrap();
/// assert_eq!(hit.point, Vec2::new(10.0, 0.0));
/// # Ok::<(), carom::Error>(())
/// ```
#[doc(alias("cast_ray", "ray_cast", "linecast"))]
pub fn raycast(origin: impl Into<Vec2>, delta: impl Into<Vec2>, b: &impl AsShape) -> Option<Hit> {
    let origin = Some(origin.into()).filter(|origin| origin.is_valid())?;
    sweep(&Placed::from_convex(&Convex::point(origin)), delta.into(), b)
}
