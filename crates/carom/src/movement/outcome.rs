//! The result of a move.

use smallvec::SmallVec;

use super::response::Response;
use super::slope_limit::{SlopeLimit, Surface};
use crate::handle::Handle;
use crate::math::Vec2;
use crate::narrow::Hit;

/// What happened in a move. It borrows nothing.
#[doc(alias("KinematicCollision2D", "EffectiveCharacterMovement", "CollisionFlags"))]
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub(super) position: Vec2,
    pub(super) remainder: Vec2,
    pub(super) hits: SmallVec<[Hit<Handle>; 2]>,
    pub(super) floor: Option<Hit<Handle>>,
    /// Where each straight leg of the move ended.
    pub(super) path: SmallVec<[Vec2; 4]>,
    pub(super) slope: SlopeLimit,
    pub(super) response: Response,
    pub(super) started_inside: bool,
    pub(super) stuck: bool,
    pub(crate) carried: Vec2,
    pub(crate) pushed: Vec<Handle>,
}

impl Move {
    /// A move that is at `position` and has hit nothing.
    #[inline]
    pub(super) fn at(position: Vec2, slope: SlopeLimit, response: Response) -> Self {
        Self {
            position,
            remainder: Vec2::ZERO,
            hits: SmallVec::new(),
            floor: None,
            path: SmallVec::new(),
            slope,
            response,
            started_inside: false,
            stuck: false,
            carried: Vec2::ZERO,
            pushed: Vec::new(),
        }
    }

    /// A stop, slide or bounce that met nothing.
    #[inline(always)]
    pub(crate) fn unobstructed(from: Vec2, to: Vec2) -> Self {
        let mut made = Self::at(to, SlopeLimit::DEFAULT, Response::Clip);
        made.path = SmallVec::from_buf_and_len([to; 4], usize::from(to != from));
        made
    }

    /// Where the body is now.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// What the move met, in order. Each fraction is of the whole move.
    #[doc(alias("collisions", "get_slide_collision"))]
    #[inline]
    pub fn hits(&self) -> &[Hit<Handle>] {
        &self.hits
    }

    /// What was left of the move when something stopped it; zero if it ran to its end.
    #[inline]
    pub fn remainder(&self) -> Vec2 {
        self.remainder
    }

    /// How far the body was carried between its own last move and this one. Divided by the time
    /// between them, it is the velocity that a jump from a lift keeps. A teleport resets it.
    #[doc(alias("get_platform_velocity", "lift_boost"))]
    #[inline]
    pub fn carried(&self) -> Vec2 {
        self.carried
    }

    /// The actors that the move pushed, directly or through others, in the order of their handles.
    /// See [`Body::pushes`](crate::Body::pushes).
    #[inline]
    pub fn pushed(&self) -> &[Handle] {
        &self.pushed
    }

    /// Whether the body began inside a blocker.
    #[inline]
    pub fn started_inside(&self) -> bool {
        self.started_inside
    }

    /// Whether it began inside and found no way out, and so stayed where it was.
    #[inline]
    pub fn stuck(&self) -> bool {
        self.stuck
    }

    /// Whether the move was not asked to go up, and ended on a floor or wedged between steep slopes.
    #[doc(alias("is_on_floor", "grounded", "is_grounded"))]
    #[inline]
    pub fn on_floor(&self) -> bool {
        self.floor.is_some()
    }

    /// Whether the move hit a wall.
    #[doc(alias = "is_on_wall")]
    #[inline]
    pub fn on_wall(&self) -> bool {
        self.wall().is_some()
    }

    /// Whether the move hit a ceiling.
    #[doc(alias = "is_on_ceiling")]
    #[inline]
    pub fn on_ceiling(&self) -> bool {
        self.ceiling().is_some()
    }

    /// The floor that the body stands on. In a wedge, its normal is `up`.
    #[doc(alias("ground", "get_floor_normal"))]
    #[inline]
    pub fn floor(&self) -> Option<&Hit<Handle>> {
        self.floor.as_ref()
    }

    /// The last wall that the move hit.
    #[inline]
    pub fn wall(&self) -> Option<&Hit<Handle>> {
        self.hits_on(Surface::Wall).next_back()
    }

    /// The last ceiling that the move hit.
    #[inline]
    pub fn ceiling(&self) -> Option<&Hit<Handle>> {
        self.hits_on(Surface::Ceiling).next_back()
    }

    #[inline]
    fn hits_on(&self, surface: Surface) -> impl DoubleEndedIterator<Item = &Hit<Handle>> {
        self.hits.iter().filter(move |hit| self.slope.surface(hit.normal) == surface)
    }

    /// What the surfaces leave of `velocity`: clipped after a stop or a slide, and reflected after a
    /// bounce. After a walk, a floor keeps its sideways part and drops its downward part.
    #[doc(alias("clip_velocity", "project_velocity"))]
    #[must_use]
    pub fn adjust(&self, velocity: impl Into<Vec2>) -> Vec2 {
        let normals = self.hits.iter().map(|hit| hit.normal);
        self.response.adjust(velocity.into(), normals, &self.slope, self.on_floor())
    }

    /// The vertices of the path that the body took, without its start. The last is its position.
    #[inline]
    pub(crate) fn path(&self) -> &[Vec2] {
        &self.path
    }
}
