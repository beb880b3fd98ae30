//! The blockers near one move, gathered from the broad phase once for all of its sweeps.
//!
//! Each piece is a [`PreparedPiece`] for the mover, so a sweep is a short loop over a flat list. One
//! clear hit is final. Simultaneous hits, corners and one-way pieces go on to the general rules.

use std::cell::Cell;

use smallvec::SmallVec;

use super::Blockers;
use crate::math::{Aabb, EPSILON, STOP, SweptAabb, Vec2, min};
use crate::narrow::{
    Cast, CastOptions, FaceList, Feature, Filtered, FlushHit, Hit, Mover, NOISE, Obstacles,
    PreparedMover, PreparedPiece, SEARCH_MARGIN, Undecided, cast, first_hit, first_hit_among,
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

struct CachedPiece<'a> {
    prepared: PreparedPiece,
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
    /// The positions for which the entries were gathered.
    positions: Aabb,
    /// Every piece that meets this region is among the entries.
    region: Aabb,
    entries: SmallVec<[CachedPiece<'a>; 24]>,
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
            positions: Aabb::EMPTY,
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
                    .unwrap_or_else(|| PreparedPiece::by_bounds(bounds, &size.translated(start)));
                *nearest = if prepared.distance < least { entries.len() } else { *nearest };
                least = min(prepared.distance, least);
                entries.push(CachedPiece { prepared, body, piece: *piece });
            }
            if entries.len() <= MAX_PIECES { 1.0 } else { STOP }
        });
        if entries.len() <= MAX_PIECES {
            (self.start, self.region) = (start, region);
            self.positions = positions.inflated(3.0 * SEARCH_MARGIN);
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
        let may_be_pixels = |CachedPiece { piece, .. }: &CachedPiece| {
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
        let is_clear = |entry: &CachedPiece| entry.prepared.distance >= least;
        let is_known = position == self.start && self.region.min.x <= self.region.max.x;
        let two_way = Filtered(self, |_, piece: &Piece| piece.one_way.is_none());
        !(is_known && self.entries.iter().all(is_clear))
            && overlaps_any(self.mover, position, &two_way)
    }

    /// The first blocker in the mover's way.
    pub fn sweep(&self, from: Vec2, delta: Vec2) -> Option<FlushHit<'a>> {
        let (Some(mover), true) = (&self.prepared, self.positions.encloses(&Aabb::at(from))) else {
            return first_hit(self.mover, (from, delta), self, self.options);
        };
        let length = delta.x.abs() + delta.y.abs();
        let slack = (from.x - self.start.x).abs() + (from.y - self.start.y).abs() + CONTACT_MARGIN;
        // Of the hits on pieces that block from every side, `first` is the earliest.
        let (mut first, mut earliest, mut next) = (None, f64::INFINITY, f64::INFINITY);
        let (entries, mut reach) = (&self.entries[..], slack + length);
        for turn in self.nearest..self.nearest + entries.len() {
            let entry = entries.get(turn).unwrap_or_else(|| &entries[turn - entries.len()]);
            if entry.prepared.distance > reach {
                continue;
            }
            let result = self.cast(mover, (from, delta), entry);
            let Ok(Some(found)) = &result else { continue };
            if matches!(found.feature, Feature::Inside) {
                continue;
            }
            if found.fraction < earliest && entry.piece.one_way.is_none() {
                (first, earliest, next) =
                    (Some((*found, entry)), found.fraction, min(earliest, next));
                reach = slack + length * earliest;
            } else {
                next = min(found.fraction, next);
            }
        }
        // A sweep may be asked to leave the region, as long as something stops it first.
        if !self.positions.encloses(&Aabb::at(from + delta * min(earliest, 1.0))) {
            return first_hit(self.mover, (from, delta), self, self.options);
        }
        match &first {
            None if next == f64::INFINITY => None,
            Some((found, entry))
                if (next - earliest) * delta.longer_side() > CONTACT_MARGIN
                    && !matches!(found.feature, Feature::Corner(_))
                    && found.sunk <= NOISE =>
            {
                FlushHit::sole(found, (from, delta), mover.convex, entry.body, &entry.piece)
            }
            _ => self.resolve(mover, (from, delta), reach),
        }
    }

    /// The hit on one piece. It is never [`Undecided`], but unwrapping it here would copy the cast.
    #[inline(always)]
    fn cast(
        &self,
        mover: &PreparedMover,
        path: (Vec2, Vec2),
        entry: &CachedPiece,
    ) -> Result<Option<Cast>, Undecided> {
        let mut result = mover.cast(path, &entry.prepared, &self.faces);
        if result.is_err() {
            result = Ok(cast_unprepared(mover.convex, path, &entry.piece.convex));
        }
        result
    }

    /// Applies the general rules to the hits on the pieces that are no further than `reach`.
    #[inline(never)]
    fn resolve(
        &self,
        mover: &PreparedMover,
        path: (Vec2, Vec2),
        reach: f64,
    ) -> Option<FlushHit<'a>> {
        let near = self.entries.iter().filter(|entry| entry.prepared.distance <= reach);
        let casts = near.filter_map(|entry| {
            Some((self.cast(mover, path, entry).ok()??, entry.body, &entry.piece))
        });
        first_hit_among(self.mover, path, self, self.options, casts)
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
    let mover = mover.translated(from);
    let way = SweptAabb { start: mover.bounds().inflated(SEARCH_MARGIN), delta }.bounds();
    way.meets(&piece.bounds()).then(|| cast(&mover, delta, piece))?
}

impl<'a> Obstacles<'a> for BlockerCache<'_, 'a> {
    fn visit(&self, swept_aabb: &SweptAabb, visit: &mut dyn FnMut(u32, &Piece<'a>) -> f64) {
        let covered = swept_aabb.bounds();
        if !self.region.encloses(&covered) {
            return self.blockers.visit(swept_aabb, visit);
        }
        for CachedPiece { prepared, body, piece } in &self.entries {
            if prepared.bounds.meets(&covered) && visit(*body, piece) == STOP {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests;
