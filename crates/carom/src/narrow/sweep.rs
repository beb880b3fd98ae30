//! Sweeps and rays against one shape.

use super::cast::{Cast, Feature, cast};
use super::contact::contact;
use super::first_hit::{CastOptions, first_hit};
use super::obstacles::Mover;
use super::small_hulls::{self, Verdict};
use super::support::touch_point;
use crate::math::Vec2;
use crate::shape::{AsShape, Cell, Convex, Placed};

/// Where a move or a ray first meets something. In a world, `B` is the handle of the body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<B = ()> {
    /// How much of the move is made before the hit, from 0 to 1.
    pub fraction: f64,
    /// The unit vector from the thing hit toward the mover.
    pub normal: Vec2,
    /// Where they touch.
    pub point: Vec2,
    /// Whether they overlapped before the move. The normal then points the way out.
    pub started_inside: bool,
    /// The body that was hit.
    pub body: B,
    /// The cell that was hit, in a tile map.
    pub cell: Option<Cell>,
}

impl<B> Hit<B> {
    #[inline]
    pub(crate) fn with_body<C>(self, body: C) -> Hit<C> {
        let Self { fraction, normal, point, started_inside, cell, .. } = self;
        Hit { fraction, normal, point, started_inside, body, cell }
    }

    /// Gives a hit on a mask with smoothing its smoothed normal, if that still faces the move.
    #[inline]
    pub(crate) fn smooth(&mut self, delta: Vec2, obstacle: &Placed) {
        let smoothed = obstacle.smooth_normal(self.point, self.normal);
        self.normal = smoothed.filter(|normal| normal.dot(delta) < 0.0).unwrap_or(self.normal);
    }

    /// Gives a hit that started inside the way out of the whole shape as its normal.
    #[cold]
    pub(crate) fn point_the_way_out(&mut self, mover: &Placed, delta: Vec2, obstacle: &Placed) {
        (self.normal, self.point) = match contact(mover, obstacle) {
            Some(found) => (found.normal, found.point),
            None => ((-delta).normalized().unwrap_or(Vec2::UP), mover.world_bounds().center()),
        };
    }
}

/// Moves `a` by `delta` and gives its first hit on `b`: the first moment from which going on would
/// overlap or pass through.
///
/// A move along or away from a touched face is no hit. A move that ends flush against a face that
/// it approaches hits at 1.
///
/// ```
/// use carom::{Rect, Vec2, sweep};
///
/// let bullet = Rect::new(0.0, 0.0, 4.0, 4.0)?;
/// let hit = sweep(&bullet, (1000.0, 0.0), &Rect::new(104.0, -50.0, 1.0, 100.0)?).unwrap();
/// assert_eq!((hit.fraction, hit.normal), (0.1, Vec2::LEFT));
/// # Ok::<(), carom::Error>(())
/// ```
#[cfg_attr(not(carom_small), inline(always))]
pub fn sweep(a: &impl AsShape, delta: impl Into<Vec2>, b: &impl AsShape) -> Option<Hit> {
    let (a, delta, b) = (a.placed(), delta.into(), b.placed());
    if !delta.is_valid() {
        return None;
    }
    if let (Some(part), Some(obstacle)) = (a.as_convex(), b.as_convex()) {
        let has_hull =
            matches!(part, Convex::Hull { .. }) || matches!(obstacle, Convex::Hull { .. });
        let verdict = if has_hull {
            small_hulls::cast(&part, delta, &obstacle, true)
        } else {
            Verdict::Unsure
        };
        let (Cast { fraction, normal, feature, .. }, point) = match verdict {
            Verdict::Unsure => (cast(&part, delta, &obstacle)?, None),
            Verdict::Apart => return None,
            Verdict::Met(found, point) => (found, point),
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
    sweep_wholes(&a, delta, &b)
}

fn sweep_wholes(a: &Placed, delta: Vec2, b: &Placed) -> Option<Hit> {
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
/// ```
/// use carom::{Circle, Vec2, raycast};
///
/// let hit = raycast((0.0, 0.0), (20.0, 0.0), &Circle::new(12.0, 0.0, 2.0)?).unwrap();
/// assert_eq!(hit.point, Vec2::new(10.0, 0.0));
/// # Ok::<(), carom::Error>(())
/// ```
pub fn raycast(origin: impl Into<Vec2>, delta: impl Into<Vec2>, b: &impl AsShape) -> Option<Hit> {
    let origin = Some(origin.into()).filter(|origin| origin.is_valid())?;
    sweep(&Placed::from_convex(&Convex::point(origin)), delta, b)
}
