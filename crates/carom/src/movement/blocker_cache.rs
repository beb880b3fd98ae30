//! The blockers near one move, gathered once for all of its sweeps.

use smallvec::SmallVec;

use super::Blockers;
use crate::math::{Aabb, EPSILON, STOP, SweptAabb, Vec2};
use crate::narrow::{
    Cast, CastOptions, Feature, Filtered, FlushHit, HitKey, Mover, NOISE, Obstacles, SEARCH_MARGIN,
    cast_boxes, first_hit, overlaps_any,
};
use crate::shape::{Cell, Convex, Piece};

/// With more than these nearby, each sweep is better off asking the index.
const MOST_BLOCKS: usize = 16;
const MOST_PIECES: usize = 12;
/// So is a move that covers this many times the mover's size.
const MOST_SIZES: f64 = 6.0;

/// A plain axis-aligned blocker: what most levels are made of.
#[derive(Clone, Copy)]
struct Block {
    bounds: Aabb,
    body: u32,
    cell: Option<Cell>,
}

impl Block {
    #[inline]
    fn key(&self, cast: &Cast) -> HitKey {
        HitKey::new(cast.fraction, cast.normal, self.body, self.cell, &self.bounds)
    }
}

pub(super) struct BlockerCache<'s, 'a> {
    pub mover: &'s Mover<'a>,
    pub blockers: &'s dyn Blockers<'a>,
    rules: CastOptions,
    is_box: bool,
    /// Everything that meets this region is in the two lists.
    region: Aabb,
    blocks: SmallVec<[Block; MOST_BLOCKS]>,
    pieces: SmallVec<[(u32, Piece<'a>); MOST_PIECES]>,
}

impl<'s, 'a> BlockerCache<'s, 'a> {
    #[inline(always)]
    pub fn new(mover: &'s Mover<'a>, blockers: &'s dyn Blockers<'a>, up: Option<Vec2>) -> Self {
        Self {
            mover,
            blockers,
            rules: CastOptions { up, ..CastOptions::MOVE },
            is_box: mover.is_full_box(),
            region: Aabb::EMPTY,
            blocks: SmallVec::new(),
            pieces: SmallVec::new(),
        }
    }

    /// Gathers what the mover could meet while its position stays within `positions`.
    #[inline]
    pub fn gather(&mut self, positions: &Aabb) {
        let size = self.mover.bounds;
        if positions.size().longer_side() > MOST_SIZES * size.size().longer_side() {
            return;
        }
        let covered = Aabb { min: size.min + positions.min, max: size.max + positions.max };
        let region = covered.inflated(4.0 * SEARCH_MARGIN);
        let (blocks, pieces) = (&mut self.blocks, &mut self.pieces);
        let mut is_complete = true;
        self.blockers.visit(&SweptAabb::still(region), &mut |body, piece| {
            match *piece {
                Piece { convex: Convex::Box(bounds), cell, one_way: None }
                    if blocks.len() < MOST_BLOCKS && has_area(&bounds) =>
                {
                    blocks.push(Block { bounds, body, cell });
                }
                _ if pieces.len() < MOST_PIECES => pieces.push((body, *piece)),
                _ => is_complete = false,
            }
            if is_complete { 1.0 } else { STOP }
        });
        if is_complete {
            self.region = region;
        }
    }

    /// Whether a box that covers `covered` can meet nothing but the gathered blocks.
    #[inline(always)]
    fn has_only_blocks(&self, covered: &Aabb) -> bool {
        let covered = covered.inflated(SEARCH_MARGIN);
        self.is_box
            && self.region.encloses(&covered)
            && self.pieces.iter().all(|(_, piece)| !piece.convex.bounds().meets(&covered))
    }

    /// Whether a mover that covers `covered` is known to meet nothing.
    #[inline]
    fn is_open(&self, covered: &Aabb) -> bool {
        let covered = covered.inflated(SEARCH_MARGIN);
        self.region.encloses(&covered)
            && self.blocks.iter().all(|block| !block.bounds.meets(&covered))
            && self.pieces.iter().all(|(_, piece)| !piece.convex.bounds().meets(&covered))
    }

    /// Whether anything near could be a mask.
    #[inline]
    pub fn may_hold_pixels(&self) -> bool {
        self.region == Aabb::EMPTY
            || self.blocks.iter().any(|block| block.cell.is_none())
            || self.pieces.iter().any(|(_, piece)| piece.cell.is_none())
    }

    /// Whether the mover overlaps a blocker that is not one-way.
    #[inline]
    pub fn is_inside(&self, position: Vec2) -> bool {
        let here = self.mover.bounds.translated(position);
        if self.has_only_blocks(&here) {
            return self.blocks.iter().any(|block| here.depth_in(&block.bounds) > EPSILON);
        }
        let two_way = Filtered(self, |_, piece: &Piece| piece.one_way.is_none());
        !self.is_open(&here) && overlaps_any(self.mover, position, &two_way)
    }

    /// The first blocker in the mover's way.
    pub fn sweep(&self, from: Vec2, delta: Vec2) -> Option<FlushHit<'a>> {
        let here = self.mover.bounds.translated(from);
        let covered = SweptAabb { start: here, delta }.bounds();
        if self.has_only_blocks(&covered) {
            let (found, block) = self.first_block(&here, delta)?;
            if found.feature == Feature::Face && found.sunk <= NOISE {
                let (part, obstacle) = (Convex::Box(self.mover.bounds), Convex::Box(block.bounds));
                let name = (block.body, block.cell);
                return Some(FlushHit::new(&found, (from, delta), part, obstacle, name));
            }
        } else if self.is_open(&covered) {
            return None;
        }
        first_hit(self.mover, (from, delta), self, self.rules)
    }

    #[inline]
    fn first_block(&self, here: &Aabb, delta: Vec2) -> Option<(Cast, &Block)> {
        let mut first: Option<(Cast, &Block)> = None;
        for block in &self.blocks {
            if let Some(found) = cast_boxes(here, delta, &block.bounds)
                && found.feature != Feature::Inside
                && first.as_ref().is_none_or(|(rival, other)| block.key(&found) < other.key(rival))
            {
                first = Some((found, block));
            }
        }
        first
    }

    /// The first blocker in the way of a ray that starts outside them all.
    pub fn ray(&self, origin: Vec2, delta: Vec2) -> Option<FlushHit<'a>> {
        let rules = CastOptions { skips_overlapped: false, ..self.rules };
        first_hit(&Mover::point(), (origin, delta), self, rules)
            .filter(|found| !found.hit.started_inside)
    }
}

#[inline]
fn has_area(bounds: &Aabb) -> bool {
    (bounds.size().x > EPSILON) & (bounds.size().y > EPSILON)
}

impl<'a> Obstacles<'a> for BlockerCache<'_, 'a> {
    fn visit(&self, swept_aabb: &SweptAabb, visit: &mut dyn FnMut(u32, &Piece<'a>) -> f64) {
        let covered = swept_aabb.bounds();
        if !self.region.encloses(&covered) {
            return self.blockers.visit(swept_aabb, visit);
        }
        for &Block { bounds, body, cell } in &self.blocks {
            let piece = Piece { convex: Convex::Box(bounds), cell, one_way: None };
            if bounds.meets(&covered) && visit(body, &piece) == STOP {
                return;
            }
        }
        for (body, piece) in &self.pieces {
            if piece.convex.bounds().meets(&covered) && visit(*body, piece) == STOP {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests;
