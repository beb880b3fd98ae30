//! How an actor moves when a solid carries or pushes it.

use smallvec::{SmallVec, smallvec};

use super::controller::MoveRequest;
use super::ground::{SlopeLimit, Surface};
use super::planes::along;
use crate::handle::Handle;
use crate::math::{EPSILON, Vec2};
use crate::narrow::{CastOptions, FlushHit, Hit, first_hit};
use crate::shape::Placed;

/// Enough to squeeze a round actor into a gap of its size. Then it goes with the solid, or is crushed.
const MOST_LEGS: usize = 128;
/// A wedge that would squirt the actor out faster than this, against the solid's speed, crushes it.
const MOST_SQUIRT: f64 = 4.0;

/// A solid at the start of its move, as one actor sees it.
pub(crate) struct Pusher<'p, 'a> {
    /// Its pieces, if it blocks this actor.
    pub pieces: Option<&'p dyn crate::narrow::Obstacles<'a>>,
    pub shape: Placed<'a>,
    /// Whether the actor goes with it.
    pub is_ridden: bool,
    /// The actor's up, if it rides anything.
    pub up: Option<Vec2>,
    /// The way out of the solid, for an actor that is already inside it.
    pub way_out: Option<Vec2>,
}

/// What became of the actor.
#[derive(Default)]
pub(crate) struct PushResult {
    /// The corners of its way, without the start.
    pub path: SmallVec<[Vec2; 4]>,
    pub hits: SmallVec<[Hit<Handle>; 2]>,
    /// The blocker that it was crushed against, and how far the solid went on after that.
    pub crush: Option<(Handle, f64)>,
    /// The other floor that it was set down on.
    pub set_down_on: Option<Handle>,
    /// The normal with which the solid last pushed it.
    pub pushed_along: Option<Vec2>,
}

/// A surface that the actor touches: the solid's, which moves, or another blocker's.
#[derive(Clone, Copy, PartialEq)]
struct Plane {
    normal: Vec2,
    other: Option<Handle>,
}

impl Plane {
    /// The least motion along the normal that keeps the actor out.
    fn least(&self, solid_motion: Vec2) -> f64 {
        if self.other.is_some() { 0.0 } else { self.normal.dot(solid_motion) }
    }
}

/// Moves the actor of `request` while the solid moves by `request.delta`. Both move together, so the
/// actor is swept against the solid by their relative motion and against the rest by its own.
pub(crate) fn push_actor<'a>(request: &MoveRequest<'_, 'a>, pusher: &Pusher<'_, 'a>) -> PushResult {
    let MoveRequest { mover, blockers, from, delta } = *request;
    let slope = pusher.up.map(|up| SlopeLimit { up, ..SlopeLimit::DEFAULT });
    let mut result = PushResult::default();
    let (mut position, mut solid_left, mut is_carried) = (from, delta, pusher.is_ridden);
    let mut planes = SmallVec::<[Plane; 4]>::new();
    planes.extend(pusher.way_out.map(|normal| Plane { normal, other: None }));
    for leg in 1..=MOST_LEGS {
        let last_push = result.pushed_along.filter(|_| leg == MOST_LEGS);
        if let Some(normal) = last_push {
            (planes, is_carried) = (smallvec![Plane { normal, other: None }], true);
        }
        let wish = if is_carried { solid_left } else { Vec2::ZERO };
        let Some(motion) = nearest_allowed(wish, solid_left, &planes, slope) else { break };
        let solid_shift = delta - solid_left;
        let normals =
            |is_other| planes.iter().filter(move |plane| plane.other.is_some() == is_other);
        let relative = straighten(motion - solid_left, solid_left, normals(false));
        let motion = straighten(motion, solid_left, normals(true));
        let on_solid = pusher.pieces.and_then(|pieces| {
            first_hit(mover, (position - solid_shift, relative), pieces, CastOptions::MOVE)
        });
        let on_other = first_hit(mover, (position, motion), blockers, CastOptions::MOVE);
        let is_sooner = |other: &FlushHit| {
            on_solid.is_none_or(|solid| other.hit.fraction <= solid.hit.fraction)
        };
        let (reached, fraction, plane) = match (on_other.filter(is_sooner), on_solid) {
            (Some(FlushHit { hit, position, .. }), _) => {
                let hit = hit.with_body(blockers.handle(hit.body));
                result.hits.push(hit);
                (position, hit.fraction, Some(Plane { normal: hit.normal, other: Some(hit.body) }))
            }
            (None, Some(FlushHit { hit, .. })) => {
                result.pushed_along = Some(hit.normal);
                let plane = Plane { normal: hit.normal, other: None };
                (position + motion * hit.fraction, hit.fraction, Some(plane))
            }
            (None, None) => (position + motion, 1.0, None),
        };
        if reached != position {
            position = reached;
            result.path.push(position);
        }
        if last_push.is_none() && (solid_left * fraction).longer_side() > EPSILON {
            // A solid that the actor is inside gives no hit by which to find it again.
            planes.retain(|plane| plane.other.is_none() && pusher.way_out == Some(plane.normal));
        }
        solid_left -= solid_left * fraction;
        let Some(plane) = plane else { break };
        let is_floor = slope.is_some_and(|slope| slope.surface(plane.normal) == Surface::Floor);
        if is_carried && is_floor && plane.other.is_some() && fraction < 1.0 {
            (is_carried, result.set_down_on) = (false, plane.other);
        }
        if planes.contains(&plane) {
            break;
        }
        planes.push(plane);
    }
    result.crush = crush(&planes, solid_left, &result);
    if result.crush.is_none() {
        rest_flush(request, pusher, position, &mut result);
    }
    result
}

/// `motion` without the slant into planes that rounding gives it, which would hit them again.
fn straighten<'p>(
    motion: Vec2,
    solid_motion: Vec2,
    planes: impl Iterator<Item = &'p Plane>,
) -> Vec2 {
    let rounding = 1e-11 * solid_motion.longer_side();
    if motion.longer_side() <= rounding {
        return Vec2::ZERO;
    }
    let mut grazed = planes.filter(|plane| motion.dot(plane.normal).abs() <= rounding);
    grazed.next().map_or(motion, |plane| along(motion, plane.normal))
}

/// What the solid, with `solid_left` still to go, presses the actor against.
fn crush(planes: &[Plane], solid_left: Vec2, so_far: &PushResult) -> Option<(Handle, f64)> {
    let pushes = planes.iter().filter(|plane| plane.other.is_none());
    let push = pushes.max_by(|a, b| a.least(solid_left).total_cmp(&b.least(solid_left)))?;
    let depth = push.least(solid_left);
    let others = planes.iter().filter(|plane| plane.other.is_some());
    let opposite =
        others.min_by(|a, b| a.normal.dot(push.normal).total_cmp(&b.normal.dot(push.normal)));
    let against =
        opposite.and_then(|plane| plane.other).or(so_far.hits.last().map(|hit| hit.body))?;
    (depth > EPSILON).then_some((against, depth))
}

/// Adding the same step to both can leave the actor a bit off the solid's face.
fn rest_flush<'a>(
    request: &MoveRequest<'_, 'a>,
    pusher: &Pusher<'_, 'a>,
    at: Vec2,
    result: &mut PushResult,
) {
    let Some(normal) = result.pushed_along.or(pusher.up.filter(|_| pusher.is_ridden)) else {
        return;
    };
    let arrived = pusher.shape.with_pose(pusher.shape.pose.translated(request.delta));
    let Some(flush) =
        first_hit(request.mover, (at, normal * -EPSILON), &arrived, CastOptions::MOVE)
    else {
        return;
    };
    let correction = flush.position - at;
    if correction != Vec2::ZERO && correction.longer_side() <= EPSILON / 4.0 {
        result.path.pop();
        result.path.push(flush.position);
    }
}

/// The motion nearest to `wish` that stays out of every plane.
fn nearest_allowed(
    wish: Vec2,
    solid_motion: Vec2,
    planes: &[Plane],
    slope: Option<SlopeLimit>,
) -> Option<Vec2> {
    let scale = solid_motion.length();
    let is_allowed = |motion: &Vec2| {
        let stays_out =
            |plane: &Plane| motion.dot(plane.normal) >= plane.least(solid_motion) - 1e-12 * scale;
        motion.length() <= MOST_SQUIRT * scale && planes.iter().all(stays_out)
    };
    // A floor that rises under a rider lifts it straight up, as gravity never moves it sideways.
    let lifted = |plane: &Plane| {
        let slope = slope.filter(|slope| slope.surface(plane.normal) == Surface::Floor)?;
        let shortfall = plane.least(solid_motion) - wish.dot(plane.normal);
        (plane.other.is_none() && shortfall > 0.0)
            .then(|| wish + slope.up * (shortfall / plane.normal.dot(slope.up)))
    };
    if let Some(motion) = planes.iter().filter_map(lifted).find(is_allowed) {
        return Some(motion);
    }
    let on_one = planes
        .iter()
        .map(|plane| along(wish, plane.normal) + plane.normal * plane.least(solid_motion));
    let on_two = planes.iter().enumerate().flat_map(|(index, a)| {
        planes[..index].iter().map(move |b| {
            let crossing = a.normal * b.least(solid_motion) - b.normal * a.least(solid_motion);
            crossing.perp() / a.normal.cross(b.normal)
        })
    });
    let allowed = [wish].into_iter().chain(on_one).chain(on_two).filter(is_allowed);
    allowed.min_by(|a, b| (*a - wish).length().total_cmp(&(*b - wish).length()))
}
