//! Shape cast against many convex pieces, without ghost collisions.
//!
//! It takes the time of impact on each piece and keeps the earliest. Where several are simultaneous,
//! as at the seam between two tiles, a hit on an internal edge gives way to one on an exposed face.
//! Box2D needs ghost vertices for this. Here a face is internal if a probe beside it overlaps another
//! piece, which also works between separate bodies.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::convex_overlap::overlaps_a_piece;
use super::convex_results::{Cast, Feature};
use super::flush_hit::FlushHit;
use super::hit::{Hit, HitKey};
use super::internal_edges::{
    Graze, GrazeEntry, PROBE_ALONG, PROBE_OUT, is_buried, is_within_one_face, oblique_entry,
    open_faces, visit_pinches,
};
use super::obstacles::{Filtered, Mover, Obstacles};
use super::separation::separation_within;
use super::thin_walls::{rests_on_thin_wall, stop_short};
use super::time_of_impact::cast;
use super::tolerances::SAME_FACE;
use super::{NOISE, SLOP, one_way};
use crate::math::{EPSILON, Vec2, max, min};
use crate::shape::{Convex, Piece};

/// Hits this near each other along the move are simultaneous.
const SIMULTANEOUS: f64 = EPSILON / 4.0;

/// Unit normals with a dot product above this differ only as an arc does from the face beside it.
const NEARLY_SAME: f64 = 1.0 - 1e-5;

/// What a cast counts as a hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CastOptions {
    /// Whether one-way pieces block from their front alone.
    pub honours_one_way: bool,
    /// Whether pieces that the mover begins inside are passed over.
    pub skips_overlapped: bool,
    /// A hit exactly on a corner goes to the face that lies more across this direction, or with none
    /// to the face that holds the move back less.
    pub up: Option<Vec2>,
}

impl CastOptions {
    pub const QUERY: Self = Self { honours_one_way: false, skips_overlapped: false, up: None };
    pub const MOVE: Self = Self { honours_one_way: true, skips_overlapped: true, up: None };
}

/// How exposed the face of a hit is. Of simultaneous hits, the first kind here wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exposure {
    Inside,
    Open,
    /// Between two pieces. `is_closed` when they meet at one point only.
    Pinched {
        is_closed: bool,
    },
    /// On an internal edge: a face that a neighbouring piece covers.
    Covered,
}

#[derive(Clone, Copy)]
struct Candidate<'a> {
    cast: Cast,
    exposure: Exposure,
    /// The mover's part, at (0, 0).
    part: Convex<'a>,
    body: u32,
    piece: Piece<'a>,
}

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

struct HitCollector<'s, 'a> {
    mover: &'s Mover<'a>,
    position: Vec2,
    delta: Vec2,
    direction: Vec2,
    length: f64,
    obstacles: &'s dyn Obstacles<'a>,
    options: CastOptions,
    /// The last fraction that counts as together with the earliest so far.
    reach: f64,
    /// How many pairs of pieces have been tried.
    offered: u32,
    candidates: SmallVec<[Candidate<'a>; 4]>,
}

impl<'s, 'a> HitCollector<'s, 'a> {
    #[inline]
    fn new(
        mover: &'s Mover<'a>,
        (position, delta): (Vec2, Vec2),
        obstacles: &'s dyn Obstacles<'a>,
        options: CastOptions,
    ) -> Self {
        let length = delta.length();
        let direction = if length > 0.0 { delta / length } else { Vec2::DOWN };
        Self {
            mover,
            position,
            delta,
            direction,
            length,
            obstacles,
            options,
            reach: 1.0,
            offered: 0,
            candidates: SmallVec::new(),
        }
    }

    fn facing(&self, piece: &Piece) -> Option<Vec2> {
        piece.one_way.filter(|_| self.options.honours_one_way)
    }

    fn offer(&mut self, found: Cast, part: &Convex<'a>, body: u32, piece: &Piece<'a>) {
        let is_inside = found.feature == Feature::Inside;
        if found.fraction > self.reach || (is_inside && self.options.skips_overlapped) {
            return;
        }
        let admitted = self.facing(piece).map_or(Some(found), |facing| {
            let moving = (&part.translated(self.position), self.delta);
            one_way::admit(found, moving, (&piece.convex, facing), self.obstacles)
        });
        if let Some(cast) = admitted {
            let exposure = if is_inside { Exposure::Inside } else { Exposure::Open };
            self.keep(Candidate { cast, exposure, part: *part, body, piece: *piece });
        }
    }

    fn keep(&mut self, candidate: Candidate<'a>) {
        let reach = min(self.reach, candidate.cast.fraction + SIMULTANEOUS / self.length);
        if reach < self.reach {
            self.reach = reach;
            self.candidates.retain(|kept| kept.cast.fraction <= reach);
        }
        if candidate.cast.fraction <= reach {
            self.candidates.push(candidate);
        }
    }

    #[cold]
    fn offer_pinches(&mut self, grazes: &mut [Graze<'a>]) {
        visit_pinches(grazes, |pinch| {
            let Graze { from, part, body, piece, .. } = *pinch.closer;
            let is_inside = from < -EPSILON;
            let fraction = if from > 0.0 { min(from / self.length, 1.0) } else { 0.0 };
            if from > self.length + NOISE || fraction > self.reach {
                return;
            }
            if !is_inside && self.length == 0.0 || is_inside && self.options.skips_overlapped {
                return;
            }
            let normal = pinch.closer.entry_normal(self.direction);
            if self
                .facing(&piece)
                .is_some_and(|facing| is_inside || !one_way::is_front(normal, facing))
            {
                return;
            }
            let (feature, exposure) = if is_inside {
                (Feature::Inside, Exposure::Inside)
            } else {
                (Feature::Face, Exposure::Pinched { is_closed: pinch.to - from <= EPSILON })
            };
            let cast = Cast { fraction, normal, feature, sunk: 0.0 };
            self.keep(Candidate { cast, exposure, part, body, piece });
        });
    }

    /// A thin wall that the mover slides on is the other side of a pinch with what stands on it. The
    /// two meet at the distance `along` the move.
    fn offer_thin_wall_pinch(
        &mut self,
        (entry, along): (GrazeEntry, f64),
        part: &Convex<'a>,
        (body, piece): (u32, &Piece<'a>),
    ) {
        let (normal, beside) = (entry.normal, self.position + self.direction * max(along, 0.0));
        if self.length > 0.0
            && entry.distance <= self.length
            && self.facing(piece).is_none_or(|facing| one_way::is_front(normal, facing))
            && rests_on_thin_wall(self.mover, (beside, entry.outward), self.obstacles)
        {
            let fraction = max(entry.distance, 0.0) / self.length;
            let cast = Cast { fraction, normal, feature: Feature::Face, sunk: 0.0 };
            let exposure = Exposure::Pinched { is_closed: entry.is_closed };
            self.keep(Candidate { cast, exposure, part: *part, body, piece: *piece });
        }
    }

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

    /// Marks hits on internal edges at a concave corner. A piece behind the corner touches the mover
    /// too, with a face that neighbours cover in both directions.
    fn mark_internal_edges(&mut self) {
        for index in 0..self.candidates.len() {
            let Candidate { cast, exposure, part, piece, .. } = &self.candidates[index];
            let are_boxes = matches!((part, &piece.convex), (Convex::Box(_), Convex::Box(_)));
            let differs = |other: &Candidate| other.cast.normal.dot(cast.normal) < NEARLY_SAME;
            let is_covered = |along: Vec2| self.is_covered_along(cast.fraction, cast.normal, along);
            if (cast.feature, *exposure, are_boxes) == (Feature::Face, Exposure::Open, false)
                && self.candidates.iter().any(differs)
                && is_covered(cast.normal.perp())
                && is_covered(-cast.normal.perp())
            {
                self.candidates[index].exposure = Exposure::Covered;
            }
        }
    }

    /// At a vertex that several pieces share, a ray can hit one that has no exposed face. This finds
    /// the hit on the exposed face at that vertex.
    fn exposed_face_hit(&self, best: &Candidate<'a>) -> Option<Candidate<'a>> {
        let is_plain = (best.exposure, best.cast.feature) == (Exposure::Open, Feature::Face)
            && matches!(best.piece.convex, Convex::Box(_))
            || best.cast.feature == Feature::Arc;
        if is_plain
            || self.offered < 2
            || best.exposure == Exposure::Inside
            || self.facing(&best.piece).is_some()
        {
            return None;
        }
        let (tip, tail) = self.mover.line()?;
        let arrived = self.position + self.delta * best.cast.fraction;
        let is_lone_face = matches!(self.candidates[..], [Candidate { cast, exposure: Exposure::Open, .. }] if cast.feature == Feature::Face);
        if is_lone_face
            && tip == tail
            && best.cast.fraction > 0.0
            && is_within_one_face(&best.piece.convex, tip + arrived)
        {
            return None;
        }
        let mut faces = open_faces(self.mover, arrived, self.direction, &self.two_way());
        faces.retain(|face| !self.is_beyond_thin_wall(best.cast.fraction, face.0));
        let is_named =
            |(normal, ..): &(Vec2, u32, Piece)| normal.dot(best.cast.normal) >= SAME_FACE;
        if faces.iter().any(|face| is_named(face) && face.2 == best.piece) {
            return None;
        } else if faces.iter().any(is_named) {
            faces.retain(|face| is_named(face));
        }
        let hits = faces.into_iter().map(|(normal, body, piece)| {
            let cast = Cast { normal, feature: Feature::Face, sunk: 0.0, ..best.cast };
            Candidate { cast, body, piece, ..*best }
        });
        hits.reduce(|best, other| if rank(&other, &best).is_lt() { other } else { best })
    }

    fn two_way(&self) -> impl Obstacles<'a> + '_ {
        Filtered(self.obstacles, |_, piece: &Piece| self.facing(piece).is_none())
    }

    /// Which face of a corner the hit belongs to.
    fn resolve_corner(&self, found: &Cast, other: Vec2) -> (Vec2, Exposure) {
        let preference = |normal: Vec2| match self.options.up {
            Some(up) => normal.dot(up).abs(),
            None => normal.dot(self.direction) + 1e-9 * normal.y.abs(),
        };
        let (first, second) = if preference(other) > preference(found.normal) {
            (other, found.normal)
        } else {
            (found.normal, other)
        };
        let faces = [(first, second), (second, first)];
        if let Some(&(_, normal)) =
            faces.iter().find(|face| self.is_beyond_thin_wall(found.fraction, face.0))
        {
            return (normal, Exposure::Open);
        }
        let goes_on = |normal: Vec2| {
            let mut others =
                self.candidates.iter().filter(|other| other.exposure == Exposure::Open);
            others.any(|other| other.cast.feature == Feature::Face && other.cast.normal == normal)
        };
        let open = faces.iter().find(|(normal, _)| goes_on(*normal)).or_else(|| {
            faces.iter().find(|&&(normal, beside)| !self.is_covered(found.fraction, normal, beside))
        });
        open.map_or((first, Exposure::Covered), |&(normal, _)| (normal, Exposure::Open))
    }

    /// Whether a corner's face lies on the far side of a thin wall that the mover rests on. So does the
    /// end of one wall where it joins another at an acute angle.
    fn is_beyond_thin_wall(&self, fraction: f64, normal: Vec2) -> bool {
        let arrived = self.position + self.delta * fraction;
        self.options.skips_overlapped
            && self
                .mover
                .line()
                .is_some_and(|(a, b)| a != b && (b - a).dot(normal).abs() <= EPSILON)
            && rests_on_thin_wall(self.mover, (arrived, normal), self.obstacles)
    }

    /// Whether the mover would be in another piece a little way along a corner's face.
    fn is_covered(&self, fraction: f64, normal: Vec2, beside: Vec2) -> bool {
        let along = if normal.perp().dot(beside) < 0.0 { normal.perp() } else { -normal.perp() };
        self.is_covered_along(fraction, normal, along)
    }

    fn is_covered_along(&self, fraction: f64, normal: Vec2, along: Vec2) -> bool {
        let out = if self.mover.line().is_some() { PROBE_OUT } else { 0.0 };
        let probe = self.position + self.delta * fraction + along * PROBE_ALONG + normal * out;
        overlaps_a_piece(self.mover, probe, &self.two_way())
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

fn rank(a: &Candidate, b: &Candidate) -> Ordering {
    let key = |Candidate { cast, body, piece, .. }: &Candidate| {
        HitKey::new(cast.fraction, cast.normal, *body, piece.cell, &piece.convex.bounds())
    };
    a.exposure.cmp(&b.exposure).then_with(|| key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal))
}
