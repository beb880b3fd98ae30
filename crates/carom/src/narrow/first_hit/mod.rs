//! Shape cast against many convex pieces, without ghost collisions.
//!
//! It takes the time of impact on each piece and keeps the earliest. Where several are simultaneous,
//! as at the seam between two tiles, a hit on an internal edge gives way to one on an exposed face.
//! Box2D needs ghost vertices for this. Here a face is internal if a probe beside it overlaps another
//! piece, which also works between separate bodies.

mod collector;
mod exposed_faces;
mod pinches;

pub(crate) use collector::CastOptions;
use collector::{Candidate, Exposure, HitCollector, NEARLY_SAME, rank};
use smallvec::SmallVec;

use super::convex_results::{Cast, Feature};
use super::flush_hit::FlushHit;
use super::hit::Hit;
use super::internal_edges::{Graze, PROBE_ALONG, PROBE_OUT, is_buried, oblique_entry};
use super::obstacles::{Filtered, Mover, Obstacles};
use super::separation::separation_within;
use super::thin_walls::stop_short;
use super::time_of_impact::cast;
use super::{NOISE, SLOP};
use crate::math::{EPSILON, Vec2, max};
use crate::shape::Piece;

/// Sweeps `mover` from `position` by `delta`. The answer does not depend on the order in which the
/// obstacles are offered. A hit that starts inside has no useful normal.
pub(crate) fn first_hit<'a>(
    mover: &Mover<'a>,
    (position, delta): (Vec2, Vec2),
    obstacles: &dyn Obstacles<'a>,
    options: CastOptions,
) -> Option<FlushHit<'a>> {
    // A mover that lies still on a seam, or a segment that leaves along one, meets neither side.
    let across = mover.line().and_then(|(a, b)| (b - a).perp().normalized());
    let may_miss = (across.is_some() || delta == Vec2::ZERO) && !options.skips_overlapped;
    let needs_a_push = may_miss
        && is_buried(
            mover,
            position,
            &Filtered(obstacles, |_, piece: &Piece| {
                !(options.honours_one_way && piece.one_way.is_some())
            }),
        );
    let delta =
        if needs_a_push { across.unwrap_or(Vec2::new(0.6, 0.8)) * PROBE_OUT } else { delta };
    let mut search = HitCollector::new(mover, (position, delta), obstacles, options);
    let direction = search.direction;
    let mut grazes = SmallVec::<[Graze; 2]>::new();
    mover.visit_pairs((position, delta), 0.0, obstacles, |part, body, piece| {
        search.offered += 1;
        match cast(&part.translated(position), delta, &piece.convex) {
            Some(found) => search.offer(found, part, body, piece),
            None => {
                grazes.extend(Graze::find(part, (position, direction), body, piece));
                if options.skips_overlapped
                    && across.is_some()
                    && let Some(entry) = oblique_entry(part, (position, delta), (body, piece))
                {
                    search.offer_thin_wall_pinch((entry, entry.distance), part, (body, piece));
                }
            }
        }
        search.reach
    });
    if grazes.len() > 1 {
        search.offer_pinches(&mut grazes);
    }
    if options.skips_overlapped && mover.line().is_some() {
        for graze @ Graze { from, part, body, piece, .. } in &grazes {
            if let Some(entry) = graze.entry(direction) {
                search.offer_thin_wall_pinch((entry, *from), part, (*body, piece));
            }
        }
        return stop_short(mover, (position, delta), obstacles, search.finish());
    }
    search.finish()
}

/// [`first_hit`] of a convex mover with an area, when its `casts` on the obstacles are known.
pub(crate) fn first_hit_among<'p, 'a: 'p>(
    mover: &Mover<'a>,
    (position, delta): (Vec2, Vec2),
    obstacles: &dyn Obstacles<'a>,
    options: CastOptions,
    casts: impl Iterator<Item = (Cast, u32, &'p Piece<'a>)>,
) -> Option<FlushHit<'a>> {
    let part = mover.as_solid_convex()?;
    let mut search = HitCollector::new(mover, (position, delta), obstacles, options);
    casts.for_each(|(found, body, piece)| search.offer(found, part, body, piece));
    search.finish()
}

impl<'a> HitCollector<'_, 'a> {
    fn finish(&mut self) -> Option<FlushHit<'a>> {
        if self.candidates.len() > 1 {
            self.mark_internal_edges();
        }
        for index in 0..self.candidates.len() {
            if let Feature::Corner(other) = self.candidates[index].cast.feature {
                let (normal, exposure) = self.resolve_corner(&self.candidates[index].cast, other);
                let candidate = &mut self.candidates[index];
                (candidate.cast.normal, candidate.exposure) = (normal, exposure);
            }
        }
        let mut best = self.candidates.iter().min_by(|a, b| rank(a, b))?;
        if best.cast.feature == Feature::Arc {
            // Near a seam, the arc around the shared vertex has almost the normal of the true face.
            let is_true_face = |other: &&Candidate| {
                let (normal, near) = (other.cast.normal, best.cast.normal);
                other.cast.feature == Feature::Face
                    && normal != near
                    && normal.dot(near) > NEARLY_SAME
            };
            best = self
                .candidates
                .iter()
                .filter(is_true_face)
                .min_by(|a, b| rank(a, b))
                .unwrap_or(best);
        }
        let exposed = self.exposed_face_hit(best);
        let mut flush = self.flush_hit(exposed.as_ref().unwrap_or(best));
        let is_at_once = best.cast.fraction * self.length <= PROBE_ALONG;
        let may_be_buried =
            is_at_once && !self.options.skips_overlapped && !flush.hit.started_inside;
        if may_be_buried && is_buried(self.mover, self.position, &self.two_way()) {
            flush.hit = Hit { fraction: 0.0, started_inside: true, ..flush.hit };
        }
        Some(flush)
    }

    /// Whether correcting the penetration of one side of a tight gap, by moving to `position`, would
    /// push the mover too deep into the other side.
    #[cold]
    fn is_squeezed(&self, position: Vec2) -> bool {
        let mut is_squeezed = false;
        self.mover.visit_pairs((position, Vec2::ZERO), 0.0, &self.two_way(), |part, _, piece| {
            let found = separation_within(&part.translated(position), &piece.convex, -SLOP);
            // Anything deeper is a piece that the mover was already inside.
            is_squeezed |= found.is_some_and(|found| found.distance > -4.0 * EPSILON);
            1.0
        });
        is_squeezed
    }

    fn flush_hit(&self, best: &Candidate<'a>) -> FlushHit<'a> {
        let (part, obstacle) = (best.part, best.piece.convex);
        let name = (best.body, best.piece.cell);
        let mut flush =
            FlushHit::new(&best.cast, (self.position, self.delta), part, obstacle, name);
        let arrived = self.position + self.delta * best.cast.fraction;
        // Beside a corner, the face that is named may lie a little before the one that was hit.
        let is_lifted = best.cast.sunk > NOISE || (flush.position - arrived).longer_side() > NOISE;
        if is_lifted && self.is_squeezed(flush.position) {
            flush.position = arrived;
        }
        if let Some((point, _)) = self.mover.line().filter(|(a, b)| a == b) {
            flush.hit.point = point + flush.position;
        }
        let has_pinch = |is_closed| {
            self.candidates.iter().any(|other| other.exposure == Exposure::Pinched { is_closed })
        };
        if has_pinch(true) && !has_pinch(false) {
            // A point left exactly where two corners meet would not know which side it is on.
            let travel = max(self.length * best.cast.fraction - PROBE_OUT, 0.0);
            flush.position = self.position + self.direction * travel;
        }
        flush
    }
}
