//! A move under way: the steps that every kind of move shares.

use super::Blockers;
use super::blocker_cache::BlockerCache;
use super::ground::{Stance, Surface};
use super::outcome::{Move, Response};
use super::planes::{Planes, along};
use super::relief::RELIEF;
use crate::math::{Aabb, EPSILON, Vec2};
use crate::narrow::{FlushHit, Hit, Mover, NOISE, escape};

/// A move that is asked for.
#[derive(Clone, Copy)]
pub(crate) struct MoveRequest<'r, 'a> {
    pub mover: &'r Mover<'a>,
    pub blockers: &'r dyn Blockers<'a>,
    pub from: Vec2,
    pub delta: Vec2,
}

pub(super) struct Journey<'r, 'a> {
    pub around: BlockerCache<'r, 'a>,
    pub outcome: Move,
    /// What is left of the move as it was asked for, before any surface turns it.
    pub wish: Vec2,
    /// The share of the whole move that is done.
    pub done: f64,
    pub planes: Planes,
    /// Whether it has hit a mask with smoothing.
    pub is_on_pixels: bool,
}

impl<'r, 'a> Journey<'r, 'a> {
    #[inline(always)]
    pub fn new(request: &MoveRequest<'r, 'a>, stance: Stance, response: Response) -> Self {
        let up = (response == Response::Walk).then_some(stance.up);
        Self {
            around: BlockerCache::new(request.mover, request.blockers, up),
            outcome: Move::unhindered(request.from, stance, response),
            wish: request.delta,
            done: 0.0,
            planes: Planes::default(),
            is_on_pixels: false,
        }
    }

    #[inline]
    pub fn position(&self) -> Vec2 {
        self.outcome.position
    }

    /// Gathers the blockers along the move, and as far as `extra` to each side of it.
    #[inline]
    pub fn look_around(&mut self, extra: Vec2) {
        let way = Aabb::spanning(self.position(), self.position() + self.wish);
        self.around.gather(&Aabb { min: way.min - extra, max: way.max + extra });
    }

    /// Leaves any blockers that the mover begins in. Gives `false` if it is stuck in them.
    #[inline]
    pub fn get_clear(&mut self) -> bool {
        !self.around.is_inside(self.position()) || self.escape()
    }

    #[cold]
    fn escape(&mut self) -> bool {
        let mover = self.around.mover;
        let way_out =
            escape(mover, self.position(), &self.around, mover.bounds.size().longer_side());
        self.outcome.started_inside = true;
        match way_out {
            Some(push) => self.go_to(self.position() + push),
            None => (self.outcome.stuck, self.outcome.remainder) = (true, self.wish),
        }
        way_out.is_some()
    }

    #[inline]
    pub fn go_to(&mut self, position: Vec2) {
        if position != self.position() {
            if (position - self.position()).longer_side() > 2.0 * EPSILON {
                self.planes.clear();
            }
            self.outcome.position = position;
            self.outcome.path.push(position);
        }
    }

    /// Marks `share` of what is left of the move as done.
    #[inline]
    pub fn spend(&mut self, share: f64) {
        self.wish -= self.wish * share;
        self.done += (1.0 - self.done) * share;
    }

    /// Sweeps by `leg`, which stands for `share` of what is left, and goes as far as it can.
    #[inline(always)]
    pub fn advance(&mut self, leg: Vec2, share: f64) -> Option<FlushHit<'a>> {
        let landing = self.around.sweep(self.position(), leg);
        match &landing {
            Some(landing) => {
                self.go_to(landing.position);
                self.spend(share * landing.hit.fraction);
            }
            None => {
                self.go_to(self.position() + leg);
                self.spend(share);
            }
        }
        landing
    }

    #[inline]
    pub fn name(&self, hit: &Hit<u32>) -> Hit<crate::Handle> {
        Hit { fraction: self.done, ..hit.with_body(self.around.blockers.handle(hit.body)) }
    }

    /// Lists a hit, unless the same surface is among the latest.
    #[inline]
    pub fn record(&mut self, hit: &Hit<u32>) {
        let is_same = |other: &Hit<crate::Handle>| {
            other.body.slot == hit.body && other.normal == hit.normal && other.cell == hit.cell
        };
        if !self.outcome.hits.iter().rev().take(3).any(is_same) {
            self.outcome.hits.push(self.name(hit));
        }
    }

    /// What the mover touches beneath it at `position`, be it a floor or not.
    #[inline(always)]
    pub fn underfoot(&self, position: Vec2) -> Option<FlushHit<'a>> {
        self.feel(position, self.outcome.stance.up * -EPSILON)
    }

    /// The floor, if what is underfoot is one, or is a steep slope that the mover cannot slide down.
    #[inline]
    pub fn as_floor(&self, touched: &FlushHit) -> Option<Hit<u32>> {
        if self.outcome.stance.surface(touched.hit.normal) == Surface::Floor {
            Some(touched.hit)
        } else {
            self.foot_of_slope(touched)
        }
    }

    fn foot_of_slope(&self, slope: &FlushHit) -> Option<Hit<u32>> {
        let (stance, normal) = (&self.outcome.stance, slope.hit.normal);
        let downhill = along(-stance.up, normal).normalized()?;
        // Among pixels, the way down begins with a step sideways.
        let is_on_pixels = self.around.blockers.smooth_normal(&slope.hit).is_some();
        let way = if is_on_pixels {
            stance.sideways(downhill).normalized()? * RELIEF
        } else {
            downhill * EPSILON
        };
        let other = self.feel(slope.position, way)?.hit;
        if stance.surface(other.normal) == Surface::Floor {
            return Some(other);
        }
        let lean = |normal: Vec2| normal.dot(stance.side());
        (lean(normal) * lean(other.normal) < 0.0).then_some(Hit { normal: stance.up, ..slope.hit })
    }

    /// Ends a move that judges floors by the defaults.
    #[inline]
    pub fn finish_plainly(&mut self, request: &MoveRequest) {
        self.mend_rounding(request);
        if !self.outcome.stance.goes_up(request.delta) && !self.outcome.stuck {
            let floor = self.underfoot(self.position()).and_then(|touched| self.as_floor(&touched));
            self.outcome.floor = floor.map(|hit| self.name(&hit));
        }
    }

    /// A move made in legs can miss its goal by a bit on an axis that nothing blocked.
    #[inline]
    pub fn mend_rounding(&mut self, request: &MoveRequest) {
        if self.outcome.path.len() < 2 {
            return;
        }
        let (goal, hits) = (request.from + request.delta, &self.outcome.hits);
        let mend = |at: f64, goal: f64, is_free: bool| {
            if is_free && (at - goal).abs() <= NOISE / 64.0 { goal } else { at }
        };
        let mended = Vec2::new(
            mend(self.position().x, goal.x, hits.iter().all(|hit| hit.normal.x == 0.0)),
            mend(self.position().y, goal.y, hits.iter().all(|hit| hit.normal.y == 0.0)),
        );
        self.outcome.position = mended;
        if let Some(last) = self.outcome.path.last_mut() {
            *last = mended;
        }
    }
}
