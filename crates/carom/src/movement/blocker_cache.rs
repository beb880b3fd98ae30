//! The blockers near one move, gathered from the broad phase once for all of its sweeps.
//!
//! Each piece is [`Prepared`] for the mover, so that a sweep is a short loop over a flat list. One
//! clear hit is final. Simultaneous hits, corners and one-way pieces go on to the general rules.

use std::cell::Cell;

use smallvec::SmallVec;

use super::Blockers;
use crate::math::{Aabb, EPSILON, STOP, SweptAabb, Vec2, max, min};
use crate::narrow::{
    Cast, CastOptions, FaceList, Feature, Filtered, FlushHit, Hit, Mover, NOISE, Obstacles,
    Prepared, PreparedMover, SEARCH_MARGIN, Undecided, cast, first_hit, first_hit_among,
    overlaps_any,
};
use crate::shape::{Convex, Piece};

/// With more pieces than this nearby, each sweep is better off asking the broad phase.
const MAX_PIECES: usize = 64;
/// So is a move that covers this many times the mover's size.
const MAX_SIZES: f64 = 6.0;

/// A second hit this near the first could be part of the same contact.
const CONTACT_MARGIN: f64 = 8.0 * EPSILON;

/// The body, point and normal of a hit.
type HitPlace = (u32, Vec2, Vec2);

struct Entry<'a> {
    prepared: Prepared,
    body: u32,
    piece: Piece<'a>,
}

pub(super) struct BlockerCache<'s, 'a> {
    pub mover: &'s Mover<'a>,
    pub blockers: &'s dyn Blockers<'a>,
    options: CastOptions,
    /// `None` for a mover that has many pieces, or no area.
    prepared: Option<PreparedMover<'s, 'a>>,
    /// Where the mover was when the entries were gathered.
    start: Vec2,
    /// Every piece that meets this region is among the entries.
    region: Aabb,
    entries: SmallVec<[Entry<'a>; 24]>,
    /// The entry that is nearest at the start. It is tried first, and its hit rules out most others.
    nearest: usize,
    faces: FaceList,
    /// The last hit that was smoothed, and its smoothed normal.
    last_smoothed: Cell<Option<(HitPlace, Option<Vec2>)>>,
}

impl<'s, 'a> BlockerCache<'s, 'a> {
    #[inline(always)]
    pub fn new(mover: &'s Mover<'a>, blockers: &'s dyn Blockers<'a>, up: Option<Vec2>) -> Self {
        Self {
            mover,
            blockers,
            options: CastOptions { up, ..CastOptions::MOVE },
            prepared: None,
            start: Vec2::ZERO,
            region: Aabb::EMPTY,
            entries: SmallVec::new(),
            nearest: 0,
            faces: FaceList::new(),
            last_smoothed: Cell::new(None),
        }
    }

    /// Gathers what the mover, now at `start`, could meet while it stays within `positions`.
    pub fn gather(&mut self, start: Vec2, positions: &Aabb) {
        let size = self.mover.bounds;
        if positions.size().longer_side() > MAX_SIZES * size.size().longer_side() {
            return;
        }
        let covered = Aabb { min: size.min + positions.min, max: size.max + positions.max };
        let region = covered.inflated(4.0 * SEARCH_MARGIN);
        let Self { prepared: mover, entries, nearest, faces, .. } = self;
        if let Some(convex) = self.mover.as_solid_convex() {
            *mover = Some(PreparedMover::new(convex, start, positions));
        }
        let mut least = f64::INFINITY;
        self.blockers.visit(&SweptAabb::still(region), &mut |body, piece| {
            let bounds = piece.convex.bounds();
            if bounds.meets(&region) {
                let prepared = (mover.as_ref())
                    .and_then(|mover| mover.prepare(&piece.convex, bounds, faces))
                    .unwrap_or_else(|| Prepared::by_bounds(bounds, &size.translated(start)));
                *nearest = if prepared.distance < least { entries.len() } else { *nearest };
                least = min(prepared.distance, least);
                entries.push(Entry { prepared, body, piece: *piece });
            }
            if entries.len() <= MAX_PIECES { 1.0 } else { STOP }
        });
        if entries.len() <= MAX_PIECES {
            (self.start, self.region) = (start, region);
        }
    }

    /// The smoothed normal of a hit on a mask. A move often asks about one hit twice in a row.
    pub fn smooth_normal(&self, hit: &Hit<u32>) -> Option<Vec2> {
        let place = (hit.body, hit.point, hit.normal);
        let known = self.last_smoothed.get().filter(|(last, _)| *last == place);
        let normal = known.map_or_else(|| self.blockers.smooth_normal(hit), |(_, normal)| normal);
        self.last_smoothed.set(Some((place, normal)));
        normal
    }

    /// Whether anything near could be a mask.
    #[inline]
    pub fn may_hold_pixels(&self) -> bool {
        let may_be_pixels = |Entry { piece, .. }: &Entry| {
            piece.cell.is_none()
                && matches!(piece.convex, Convex::Box(_) | Convex::TurnedBox { .. })
        };
        self.region == Aabb::EMPTY || self.entries.iter().any(may_be_pixels)
    }

    /// Whether the mover overlaps a blocker that is not one-way.
    #[inline]
    pub fn is_inside(&self, position: Vec2) -> bool {
        // A mover without an area can be inside pieces that it only touches.
        let least = if self.prepared.is_some() { -EPSILON / 2.0 } else { SEARCH_MARGIN };
        let is_clear = |entry: &Entry| entry.prepared.distance >= least;
        let is_known = position == self.start && self.region.min.x <= self.region.max.x;
        let two_way = Filtered(self, |_, piece: &Piece| piece.one_way.is_none());
        !(is_known && self.entries.iter().all(is_clear))
            && overlaps_any(self.mover, position, &two_way)
    }

    /// The first blocker in the mover's way.
    pub fn sweep(&self, from: Vec2, delta: Vec2) -> Option<FlushHit<'a>> {
        let start = self.mover.bounds.translated(from).inflated(SEARCH_MARGIN);
        let Some(mover) = self.prepared.as_ref().filter(|_| self.region.encloses(&start)) else {
            return first_hit(self.mover, (from, delta), self, self.options);
        };
        let covered = SweptAabb { start, delta }.bounds();
        let length = delta.x.abs() + delta.y.abs();
        let slack = (from.x - self.start.x).abs() + (from.y - self.start.y).abs() + CONTACT_MARGIN;
        let (entries, mut hits) = (&self.entries[..], SmallVec::<[(Cast, &Entry); 8]>::new());
        let (mut first, mut earliest, mut next) = (0, f64::INFINITY, f64::INFINITY);
        let mut reach = slack + length;
        for turn in 0..entries.len() {
            let at = turn + self.nearest;
            let entry = &entries[if at < entries.len() { at } else { at - entries.len() }];
            if entry.prepared.distance > reach || !entry.prepared.bounds.meets(&covered) {
                continue;
            }
            let found = match mover.cast((from, delta), &entry.prepared, &self.faces) {
                Ok(None) => continue,
                Ok(found) => found,
                Err(Undecided) => cast_unprepared(mover.convex, (from, delta), &entry.piece.convex),
            };
            if let Some(found) = found.filter(|found| found.feature != Feature::Inside) {
                first = if found.fraction < earliest { hits.len() } else { first };
                (earliest, next) =
                    (min(earliest, found.fraction), min(next, max(earliest, found.fraction)));
                if entry.piece.one_way.is_none() {
                    reach = min(reach, slack + length * found.fraction);
                }
                hits.push((found, entry));
            }
        }
        // A sweep may be asked to leave the region, as long as something stops it first.
        let is_stopped = || {
            let last = hits
                .iter()
                .map(|(found, entry)| entry.piece.one_way.map_or(found.fraction, |_| 1.0));
            self.region.encloses(&start.translated(delta * last.fold(1.0, min)))
        };
        if !self.region.encloses(&covered) && !is_stopped() {
            return first_hit(self.mover, (from, delta), self, self.options);
        }
        let (found, Entry { body, piece, .. }) = hits.get(first)?;
        let is_alone = (next - earliest) * delta.longer_side() > CONTACT_MARGIN;
        let is_plain = !matches!(found.feature, Feature::Corner(_)) && piece.one_way.is_none();
        if is_alone && is_plain && found.sunk <= NOISE {
            return FlushHit::sole(found, (from, delta), mover.convex, *body, piece);
        }
        let casts = hits.iter().map(|(found, entry)| (*found, entry.body, &entry.piece));
        first_hit_among(self.mover, (from, delta), self, self.options, casts)
    }

    /// The first blocker in the way of a ray that starts outside them all.
    pub fn ray(&self, origin: Vec2, delta: Vec2) -> Option<FlushHit<'a>> {
        let options = CastOptions { skips_overlapped: false, ..self.options };
        first_hit(&Mover::point(), (origin, delta), self, options)
            .filter(|found| !found.hit.started_inside)
    }
}

#[inline(never)]
fn cast_unprepared(mover: &Convex, (from, delta): (Vec2, Vec2), piece: &Convex) -> Option<Cast> {
    cast(&mover.translated(from), delta, piece)
}

impl<'a> Obstacles<'a> for BlockerCache<'_, 'a> {
    fn visit(&self, swept_aabb: &SweptAabb, visit: &mut dyn FnMut(u32, &Piece<'a>) -> f64) {
        let covered = swept_aabb.bounds();
        if !self.region.encloses(&covered) {
            return self.blockers.visit(swept_aabb, visit);
        }
        for Entry { prepared, body, piece } in &self.entries {
            if prepared.bounds.meets(&covered) && visit(*body, piece) == STOP {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests;
