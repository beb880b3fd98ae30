//! Keeps a moving point or segment on its own side of a segment.
//!
//! The Minkowski difference of a point and a segment, or of two parallel segments, has no thickness. A
//! mover that lay flush on it would be on both sides at once, and its next move could pass. So a move
//! stops a little short, and the sign of that gap tells the side.

use super::NOISE;
use super::convex_results::{Cast, Feature};
use super::flush_hit::FlushHit;
use super::hit::HitKey;
use super::obstacles::{Mover, Obstacles, line_of};
use super::one_way::is_front;
use super::separation::separation_within;
use crate::math::{EPSILON, Vec2, clamp, max, min};
use crate::shape::Piece;

/// How far short a move stops. One that would end within half of this is a hit.
const GAP: f64 = EPSILON / 4.0;
/// A mover nearer than this was put on the wall, and has no side.
const NO_SIDE: f64 = NOISE / 4.0;
/// A mover this near is resting against the wall.
const RESTING: f64 = 8.0 * EPSILON;

/// Where a move comes within [`GAP`] of a thin wall.
struct Crossing {
    fraction: f64,
    normal: Vec2,
    /// The gap before the move.
    gap: f64,
    /// Whether the move only grazes an end of the wall, and goes on past it.
    is_graze: bool,
}

/// The earlier of `hit`, which the general cast found, and the first hit on a thin wall.
pub(super) fn stop_short<'a>(
    mover: &Mover<'a>,
    (position, delta): (Vec2, Vec2),
    obstacles: &dyn Obstacles<'a>,
    hit: Option<FlushHit<'a>>,
) -> Option<FlushHit<'a>> {
    let reach = hit.map_or(1.0, |hit| hit.hit.fraction);
    let Some((mut short, gap)) = first_crossing(mover, (position, delta), obstacles, reach) else {
        // Lifting the mover out of what it hit must not put it on a thin wall.
        let arrived = position + delta * reach;
        let crosses = |lift| first_crossing(mover, (arrived, lift), obstacles, 1.0).is_some();
        return hit.map(|hit| {
            if crosses(hit.position - arrived) {
                FlushHit { position: arrived, ..hit }
            } else {
                hit
            }
        });
    };
    // Rounding wears the gap down in a long slide. It is restored, unless another wall is as near.
    let restore = short.hit.normal * (GAP - gap);
    if gap < 0.75 * GAP && first_crossing(mover, (position, restore), obstacles, 1.0).is_none() {
        short.position = position + restore;
    }
    Some(short)
}

/// Whether the mover, at `position`, rests on a thin wall that lies in the unit direction `toward`.
pub(super) fn rests_on_thin_wall<'a>(
    mover: &Mover<'a>,
    (position, toward): (Vec2, Vec2),
    obstacles: &dyn Obstacles<'a>,
) -> bool {
    first_crossing(mover, (position, toward * (2.0 * EPSILON)), obstacles, 1.0).is_some()
}

/// The first hit on a thin wall no later than `reach`, and the gap to it before the move.
fn first_crossing<'a>(
    mover: &Mover<'a>,
    (position, delta): (Vec2, Vec2),
    obstacles: &dyn Obstacles<'a>,
    reach: f64,
) -> Option<(FlushHit<'a>, f64)> {
    let ends = mover.line()?;
    let mut first: Option<(HitKey, FlushHit, f64)> = None;
    mover.visit_pairs((position, delta), 0.0, obstacles, |part, body, piece| {
        if let Some(Crossing { fraction, normal, gap, is_graze }) =
            crossing(ends, (position, delta), piece)
            && fraction <= reach
            && (!is_graze || is_at_joint(mover, position + delta * fraction, piece, obstacles))
        {
            let key = HitKey::new(fraction, normal, body, piece.cell, &piece.convex.bounds());
            if first.as_ref().is_none_or(|(earliest, ..)| key < *earliest) {
                let cast = Cast { fraction, normal, feature: Feature::Face, sunk: 0.0 };
                let name = (body, piece.cell);
                let flush = FlushHit::new(&cast, (position, delta), *part, piece.convex, name);
                first =
                    Some((key, FlushHit { position: position + delta * fraction, ..flush }, gap));
            }
        }
        reach
    });
    first.map(|(_, hit, gap)| (hit, gap))
}

/// How the mover with these `ends` meets `piece`, if the two have no thickness between them.
fn crossing(
    (a, b): (Vec2, Vec2),
    (position, delta): (Vec2, Vec2),
    piece: &Piece,
) -> Option<Crossing> {
    let (c, d) = line_of(&piece.convex)?;
    let (c, d) = (c - position, d - position);
    let longer = if (b - a).length() > (d - c).length() { b - a } else { d - c };
    let along = longer.normalized()?;
    // The translations along `axis` at which the two overlap.
    let range = |axis: Vec2| {
        let [a, b, c, d] = [a, b, c, d].map(|end| end.dot(axis));
        (min(c, d) - max(a, b), max(c, d) - min(a, b))
    };
    let (near, far) = range(along.perp());
    let (normal, gap) = match piece.one_way {
        Some(facing) if is_front(along.perp(), facing) && far <= NOISE => (along.perp(), -far),
        Some(facing) if is_front(-along.perp(), facing) && near >= -NOISE => (-along.perp(), near),
        None if far < -NO_SIDE => (along.perp(), -far),
        None if near > NO_SIDE => (-along.perp(), near),
        _ => return None,
    };
    let closing = -delta.dot(normal);
    if far - near > 4.0 * EPSILON || closing <= 0.0 || gap - closing >= GAP / 2.0 {
        return None;
    }
    let fraction_at = |left: f64| clamp((gap - left) / closing, 0.0, 1.0);
    let [enters, leaves] = [GAP / 2.0, 0.0].map(|left| delta.dot(along) * fraction_at(left));
    let (start, end) = range(along);
    let overlap = min(max(enters, leaves) - start, end - min(enters, leaves));
    // A move that begins or ends at the wall's very end would lose its side there.
    let is_graze = overlap < NOISE && gap > RESTING && closing - gap > RESTING;
    let normal = normal.without_negative_zero();
    (overlap >= -NOISE).then(|| Crossing { fraction: fraction_at(GAP), normal, gap, is_graze })
}

/// Whether the mover, which touches `wall` at `position`, touches another thin wall there too. A free
/// end may be grazed, but a joint is sealed.
fn is_at_joint(mover: &Mover, position: Vec2, wall: &Piece, obstacles: &dyn Obstacles) -> bool {
    let mut is_joined = false;
    mover.visit_pairs((position, Vec2::ZERO), RESTING, obstacles, |part, _, piece| {
        is_joined |= piece.convex != wall.convex
            && piece.one_way.is_none()
            && line_of(&piece.convex).is_some()
            && separation_within(&part.translated(position), &piece.convex, RESTING).is_some();
        1.0
    });
    is_joined
}
