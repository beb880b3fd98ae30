//! Collects the earliest hits of a cast on many pieces.

use std::cmp::Ordering;

use smallvec::SmallVec;

use crate::math::{EPSILON, Vec2, min};
use crate::narrow::convex_results::{Cast, Feature};
use crate::narrow::hit::HitKey;
use crate::narrow::obstacles::{Filtered, Mover, Obstacles};
use crate::narrow::one_way;
use crate::shape::{Convex, Piece};

/// Hits this near each other along the move are simultaneous.
const SIMULTANEOUS: f64 = EPSILON / 4.0;

/// Unit normals with a dot product above this differ only as an arc does from the face beside it.
pub(super) const NEARLY_SAME: f64 = 1.0 - 1e-5;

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
pub(super) enum Exposure {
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
pub(super) struct Candidate<'a> {
    pub cast: Cast,
    pub exposure: Exposure,
    /// The mover's part, at (0, 0).
    pub part: Convex<'a>,
    pub body: u32,
    pub piece: Piece<'a>,
}

/// The hits of one cast that are, so far, simultaneous with its earliest.
pub(super) struct HitCollector<'s, 'a> {
    pub mover: &'s Mover<'a>,
    pub position: Vec2,
    pub delta: Vec2,
    pub direction: Vec2,
    pub length: f64,
    pub obstacles: &'s dyn Obstacles<'a>,
    pub options: CastOptions,
    /// The last fraction that counts as together with the earliest so far.
    pub reach: f64,
    /// How many pairs of pieces have been tried.
    pub offered: u32,
    pub candidates: SmallVec<[Candidate<'a>; 4]>,
}

impl<'s, 'a> HitCollector<'s, 'a> {
    #[inline]
    pub fn new(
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

    pub fn facing(&self, piece: &Piece) -> Option<Vec2> {
        piece.one_way.filter(|_| self.options.honours_one_way)
    }

    pub fn offer(&mut self, found: Cast, part: &Convex<'a>, body: u32, piece: &Piece<'a>) {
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

    pub fn keep(&mut self, candidate: Candidate<'a>) {
        let reach = min(self.reach, candidate.cast.fraction + SIMULTANEOUS / self.length);
        if reach < self.reach {
            self.reach = reach;
            self.candidates.retain(|kept| kept.cast.fraction <= reach);
        }
        if candidate.cast.fraction <= reach {
            self.candidates.push(candidate);
        }
    }

    pub fn two_way(&self) -> impl Obstacles<'a> + '_ {
        Filtered(self.obstacles, |_, piece: &Piece| self.facing(piece).is_none())
    }
}

pub(super) fn rank(a: &Candidate, b: &Candidate) -> Ordering {
    let key = |Candidate { cast, body, piece, .. }: &Candidate| {
        HitKey::new(cast.fraction, cast.normal, *body, piece.cell, &piece.convex.bounds())
    };
    a.exposure.cmp(&b.exposure).then_with(|| key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal))
}
