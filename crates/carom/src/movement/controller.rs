//! The state of a move in progress, and the steps that every kind of move shares.

use super::Blockers;
use super::blocker_cache::BlockerCache;
use super::outcome::Move;
use super::planes::{ContactPlanes, opposes};
use super::response::Response;
use crate::math::{Aabb, EPSILON, Vec2};
use crate::narrow::{FlushHit, Hit, Mover, NOISE, depenetrate};

/// The input of a move.
#[derive(Clone, Copy)]
pub(crate) struct MoveRequest<'r, 'a> {
    pub mover: &'r Mover<'a>,
    pub blockers: &'r dyn Blockers<'a>,
    pub from: Vec2,
    pub delta: Vec2,
    /// Where the mover's centre was, if a change of its shape or angle has put it in a blocker.
    pub former_center: Option<Vec2>,
}

impl<'r, 'a> MoveRequest<'r, 'a> {
    #[inline]
    pub fn new(
        mover: &'r Mover<'a>,
        blockers: &'r dyn Blockers<'a>,
        from: Vec2,
        delta: Vec2,
    ) -> Self {
        Self { mover, blockers, from, delta, former_center: None }
    }
}

/// A move in progress.
pub(super) struct Controller<'r, 'a> {
    pub nearby: BlockerCache<'r, 'a>,
    /// Filled in place, because it is too large to copy cheaply.
    pub outcome: &'r mut Move,
    /// What is left of the move as it was asked for, before any surface deflects it.
    pub remaining: Vec2,
    /// The share of the whole move that is done.
    pub done: f64,
    pub planes: ContactPlanes,
    /// Whether it has hit a mask with smoothing.
    pub is_on_smoothed_mask: bool,
}

impl<'r, 'a> Controller<'r, 'a> {
    #[inline(always)]
    pub fn new(request: &MoveRequest<'r, 'a>, outcome: &'r mut Move) -> Self {
        let up = matches!(outcome.response, Response::Walk).then_some(outcome.slope.up);
        Self {
            nearby: BlockerCache::new(request.mover, request.blockers, up),
            outcome,
            remaining: request.delta,
            done: 0.0,
            planes: ContactPlanes::default(),
            is_on_smoothed_mask: false,
        }
    }

    #[inline]
    pub fn position(&self) -> Vec2 {
        self.outcome.position
    }

    /// Gathers the blockers along the move, and as far as it may stray by either of two offsets.
    #[inline]
    pub fn gather_blockers(&mut self, a: Vec2, b: Vec2) {
        let extra = Aabb::spanning(a, b);
        let way = Aabb::spanning(self.position(), self.position() + self.remaining);
        self.nearby
            .gather(self.position(), &Aabb { min: way.min + extra.min, max: way.max + extra.max });
    }

    /// Leaves any blockers that the mover begins in. Gives `false` if it is stuck in them.
    #[inline]
    pub fn depenetrate(&mut self, request: &MoveRequest) -> bool {
        !self.nearby.is_inside(self.position()) || self.leave_overlap(request.former_center)
    }

    #[cold]
    fn leave_overlap(&mut self, former_center: Option<Vec2>) -> bool {
        let mover = self.nearby.mover;
        let push = depenetrate(
            mover,
            self.position(),
            former_center,
            &self.nearby,
            mover.bounds.size().longer_side(),
        );
        self.outcome.started_inside = true;
        match push {
            Some(push) => self.move_to(self.position() + push),
            None => (self.outcome.stuck, self.outcome.remainder) = (true, self.remaining),
        }
        push.is_some()
    }

    #[inline]
    pub fn move_to(&mut self, position: Vec2) {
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
    pub fn consume(&mut self, share: f64) {
        self.remaining -= self.remaining * share;
        self.done += (1.0 - self.done) * share;
    }

    /// Sweeps by `leg`, which stands for `share` of what is left, and goes as far as it can.
    #[inline(always)]
    pub fn advance(&mut self, leg: Vec2, share: f64) -> Option<FlushHit<'a>> {
        let mut contact = self.nearby.sweep(self.position(), leg);
        self.arrive(contact.as_mut(), leg, share);
        contact
    }

    /// Goes to where a sweep by `leg` has ended.
    #[inline]
    pub fn arrive(&mut self, contact: Option<&mut FlushHit<'a>>, leg: Vec2, share: f64) {
        match contact {
            Some(contact) => {
                // The other kinds of surface get their own hits, if the move goes on to press on them.
                let slope = &self.outcome.slope;
                let surface = slope.surface(contact.hit.normal);
                contact.choose_widest(self.nearby.mover, &self.nearby, |normal| {
                    opposes(normal, leg) && slope.surface(normal) == surface
                });
                self.move_to(contact.position);
                self.consume(share * contact.hit.fraction);
            }
            None => {
                self.move_to(self.position() + leg);
                self.consume(share);
            }
        }
    }

    /// The hit as the caller sees it: with a handle, and a fraction of the whole move.
    #[inline]
    pub fn public_hit(&self, hit: &Hit<u32>) -> Hit<crate::Handle> {
        Hit { fraction: self.done, ..hit.with_body(self.nearby.blockers.handle(hit.body)) }
    }

    /// Lists a hit, unless the same surface is among the latest.
    #[inline]
    pub fn record(&mut self, hit: &Hit<u32>) {
        let is_same = |other: &Hit<crate::Handle>| {
            other.body.slot == hit.body && other.normal == hit.normal && other.cell == hit.cell
        };
        if !self.outcome.hits.iter().rev().take(3).any(is_same) {
            self.outcome.hits.push(self.public_hit(hit));
        }
    }

    /// Removes the rounding error that summing legs leaves on an axis that nothing blocked.
    #[inline]
    pub fn correct_rounding(&mut self, request: &MoveRequest) {
        if self.outcome.path.len() < 2 {
            return;
        }
        let (goal, hits) = (request.from + request.delta, &self.outcome.hits);
        let correct = |at: f64, goal: f64, is_free: bool| {
            if is_free && (at - goal).abs() <= NOISE / 64.0 { goal } else { at }
        };
        let corrected = Vec2::new(
            correct(self.position().x, goal.x, hits.iter().all(|hit| hit.normal.x == 0.0)),
            correct(self.position().y, goal.y, hits.iter().all(|hit| hit.normal.y == 0.0)),
        );
        self.outcome.position = corrected;
        if let Some(last) = self.outcome.path.last_mut() {
            *last = corrected;
        }
    }
}
