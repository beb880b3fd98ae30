//! The blockers near one move, gathered from the broad phase once for all of its sweeps.
//!
//! Each piece is [`Prepared`] for the mover, so that a sweep is a short loop over a flat list. One
//! clear hit is final. Simultaneous hits, corners and one-way pieces go on to the general rules.

use smallvec::SmallVec;

use super::Blockers;
use crate::math::{Aabb, STOP, SweptAabb, Vec2, min};
use crate::narrow::{
    Cast, CastOptions, FaceList, Feature, Filtered, FlushHit, Mover, NOISE, Obstacles, Prepared,
    PreparedMover, SEARCH_MARGIN, SIMULTANEOUS, cast, first_hit, first_hit_among, overlaps_any,
};
use crate::shape::{Convex, Piece};

/// With more pieces than this nearby, each sweep is better off asking the broad phase.
const MAX_PIECES: usize = 64;
/// So is a move that covers this many times the mover's size.
const MAX_SIZES: f64 = 6.0;

struct Entry<'a> {
    bounds: Aabb,
    prepared: Prepared,
    body: u32,
    piece: Piece<'a>,
}

pub(super) struct BlockerCache<'s, 'a> {
    pub mover: &'s Mover<'a>,
    pub blockers: &'s dyn Blockers<'a>,
    options: CastOptions,
    /// `None` for a mover that has many pieces, or no area.
    prepared: Option<PreparedMover<'a>>,
    /// Every piece that meets this region is among the entries.
    region: Aabb,
    entries: SmallVec<[Entry<'a>; 16]>,
    faces: FaceList,
}

impl<'s, 'a> BlockerCache<'s, 'a> {
    #[inline(always)]
    pub fn new(mover: &'s Mover<'a>, blockers: &'s dyn Blockers<'a>, up: Option<Vec2>) -> Self {
        Self {
            mover,
            blockers,
            options: CastOptions { up, ..CastOptions::MOVE },
            prepared: mover.as_solid_convex().map(|convex| PreparedMover::new(*convex)),
            region: Aabb::EMPTY,
            entries: SmallVec::new(),
            faces: FaceList::new(),
        }
    }

    /// Gathers what the mover could meet while its position stays within `positions`.
    pub fn gather(&mut self, positions: &Aabb) {
        let size = self.mover.bounds;
        if positions.size().longer_side() > MAX_SIZES * size.size().longer_side() {
            return;
        }
        let covered = Aabb { min: size.min + positions.min, max: size.max + positions.max };
        let region = covered.inflated(4.0 * SEARCH_MARGIN);
        let Self { prepared, entries, faces, .. } = self;
        if let Some(mover) = prepared {
            mover.confine_to(positions);
        }
        self.blockers.visit(&SweptAabb::still(region), &mut |body, piece| {
            let bounds = piece.convex.bounds();
            if bounds.meets(&region) {
                let prepare = |mover: &PreparedMover| mover.prepare(&piece.convex, faces);
                let prepared = prepared.as_ref().map_or(Prepared::Unprepared, prepare);
                entries.push(Entry { bounds, prepared, body, piece: *piece });
            }
            if entries.len() <= MAX_PIECES { 1.0 } else { STOP }
        });
        if entries.len() <= MAX_PIECES {
            self.region = region;
        }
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
        let here = self.mover.bounds.translated(position).inflated(SEARCH_MARGIN);
        let is_clear = |entry: &Entry| match &self.prepared {
            Some(mover) => {
                entry.piece.one_way.is_some()
                    || mover.is_clear(position, (&entry.prepared, &entry.bounds), &self.faces)
            }
            None => !entry.bounds.meets(&here),
        };
        let two_way = Filtered(self, |_, piece: &Piece| piece.one_way.is_none());
        !(self.region.encloses(&here) && self.entries.iter().all(is_clear))
            && overlaps_any(self.mover, position, &two_way)
    }

    /// The first blocker in the mover's way.
    pub fn sweep(&self, from: Vec2, delta: Vec2) -> Option<FlushHit<'a>> {
        let start = self.mover.bounds.translated(from).inflated(SEARCH_MARGIN);
        let covered = SweptAabb { start, delta }.bounds();
        let Some(mover) = self.prepared.as_ref().filter(|_| self.region.encloses(&covered)) else {
            return first_hit(self.mover, (from, delta), self, self.options);
        };
        let mut hits = SmallVec::<[(Cast, &Entry); 8]>::new();
        let (mut first, mut earliest, mut next) = (0, f64::INFINITY, f64::INFINITY);
        for entry in &self.entries {
            if !entry.bounds.meets(&covered) {
                continue;
            }
            let found = mover
                .cast((from, delta), (&entry.prepared, &entry.bounds), &self.faces)
                .unwrap_or_else(|_| cast_unprepared(mover, (from, delta), &entry.piece));
            if let Some(found) = found.filter(|found| found.feature != Feature::Inside) {
                first = if found.fraction < earliest { hits.len() } else { first };
                next = min(next, crate::math::max(earliest, found.fraction));
                earliest = min(earliest, found.fraction);
                hits.push((found, entry));
            }
        }
        let (found, Entry { body, piece, .. }) = hits.get(first)?;
        let is_alone = (next - earliest) * delta.longer_side() > SIMULTANEOUS;
        let is_plain = !matches!(found.feature, Feature::Corner(_)) & piece.one_way.is_none();
        if is_alone & is_plain & (found.sunk <= NOISE) {
            let name = (*body, piece.cell);
            return Some(FlushHit::new(found, (from, delta), mover.convex, piece.convex, name));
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
fn cast_unprepared(
    mover: &PreparedMover,
    (from, delta): (Vec2, Vec2),
    piece: &Piece,
) -> Option<Cast> {
    cast(&mover.convex.translated(from), delta, &piece.convex)
}

impl<'a> Obstacles<'a> for BlockerCache<'_, 'a> {
    fn visit(&self, swept_aabb: &SweptAabb, visit: &mut dyn FnMut(u32, &Piece<'a>) -> f64) {
        let covered = swept_aabb.bounds();
        if !self.region.encloses(&covered) {
            return self.blockers.visit(swept_aabb, visit);
        }
        for Entry { bounds, body, piece, .. } in &self.entries {
            if bounds.meets(&covered) && visit(*body, piece) == STOP {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests;
