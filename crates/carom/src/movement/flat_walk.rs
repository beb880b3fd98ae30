//! The moves that a body makes nearly every frame: through open air, and along a level floor. One
//! look at the blockers settles either, with the same result as the full move.

use super::Blockers;
use super::ground::Stance;
use super::outcome::{Move, Response};
use crate::math::{Aabb, EPSILON, STOP, SweptAabb, Vec2, min};
use crate::narrow::{Hit, SEARCH_MARGIN};
use crate::shape::{Cell, Convex, Piece};

/// A foothold narrower than this could be a corner.
const LEAST_FOOTHOLD: f64 = 4.0 * EPSILON;

/// A block whose top is level with the mover's feet.
#[derive(Clone, Copy)]
struct Foothold {
    body: u32,
    cell: Option<Cell>,
    bounds: Aabb,
}

impl Foothold {
    /// Keeps the one that a sweep would name.
    #[inline(always)]
    fn offer(self, best: &mut Option<Self>) {
        let key =
            |it: &Self| (it.body, it.cell.map(|(column, row)| (row, column)), it.bounds.min.x);
        if best.as_ref().is_none_or(|best| key(&self) < key(best)) {
            *best = Some(self);
        }
    }

    #[inline(always)]
    fn hit(&self, mover: &Aabb, fraction: f64, normal: Vec2) -> Hit<u32> {
        let point = self.bounds.nearest_point(mover.intersection(&self.bounds).center());
        Hit { fraction, normal, point, started_inside: false, body: self.body, cell: self.cell }
    }
}

/// What one look finds.
#[derive(Default)]
struct View {
    /// Whether anything lies along the move as it was asked for.
    is_met: bool,
    /// Whether the full walk is needed, whatever else is found.
    is_unclear: bool,
    at_start: Option<Foothold>,
    at_end: Option<Foothold>,
}

/// Makes the walk of the box `body` from `made.position`, if it is one of the two plain kinds.
/// The result is written in place because copying it would cost as much as the walk.
#[inline(always)]
pub(crate) fn try_flat_walk<'a>(
    body: &Aabb,
    delta: Vec2,
    blockers: &impl Blockers<'a>,
    made: &mut Move,
) -> bool {
    let (from, stance, size) = (made.position, made.stance, body.size());
    let is_short = delta.longer_side() <= size.longer_side();
    if !((stance.up.x == 0.0) & (min(size.x, size.y) > EPSILON) & is_short) {
        return false;
    }
    let mut view = View::default();
    look(body, (from, delta), -stance.up.y, blockers, &mut view);
    let mut position = from + delta;
    if view.is_unclear {
        return false;
    } else if view.is_met && !stance.goes_up(delta) {
        let fall = -delta.y * stance.up.y;
        let (Some(first), Some(last), true) = (&view.at_start, &view.at_end, fall >= 0.0) else {
            return false;
        };
        let (normal, done) =
            (stance.up.without_negative_zero(), f64::from(u8::from(delta.x != 0.0)));
        position.y = from.y;
        let first = first.hit(&body.translated(from), 0.0, normal);
        let last = last.hit(&body.translated(position), done, normal);
        let is_smoothed =
            |hit: Hit<u32>| hit.cell.is_none() && blockers.smooth_normal(&hit).is_some();
        if is_smoothed(first) || is_smoothed(last) {
            return false;
        }
        if fall > 0.0 {
            made.hits.push(first.with_body(blockers.handle(first.body)));
        }
        made.floor = Some(last.with_body(blockers.handle(last.body)));
    }
    if position != from {
        made.position = position;
        made.path.push(position);
    }
    true
}

/// Any move of a body with these bounds, if no blocker comes near it.
#[inline(always)]
pub(crate) fn try_free_move<'a>(
    body: &Aabb,
    (from, delta): (Vec2, Vec2),
    blockers: &impl Blockers<'a>,
) -> Option<Move> {
    let swept_aabb = SweptAabb { start: body.translated(from).inflated(SEARCH_MARGIN), delta };
    let (way, mut is_met) = (swept_aabb.bounds(), false);
    blockers.visit(&swept_aabb, &mut |_, piece| {
        is_met |= piece.convex.bounds().meets(&way);
        if is_met { STOP } else { 1.0 }
    });
    (!is_met).then(|| {
        let mut made = Move::unhindered(from + delta, Stance::DEFAULT, Response::Clip);
        if made.position != from {
            made.path.push(made.position);
        }
        made
    })
}

/// `down` is 1 or -1, along the y axis.
#[inline(always)]
fn look<'a>(
    body: &Aabb,
    (from, delta): (Vec2, Vec2),
    down: f64,
    blockers: &impl Blockers<'a>,
    view: &mut View,
) {
    let (start, end) = (&body.translated(from), body.translated(from + Vec2::new(delta.x, 0.0)));
    let way = SweptAabb { start: *start, delta }.bounds().inflated(SEARCH_MARGIN);
    let soles = if down > 0.0 { body.max.y } else { body.min.y };
    let (feet, fall, speed) = (soles + from.y, delta.y * down, delta.x.abs() + delta.y.abs());
    blockers.visit(&SweptAabb::still(way), &mut |body, piece| {
        let Piece { convex: Convex::Box(bounds), cell, one_way } = *piece else {
            view.is_unclear |= piece.convex.bounds().meets(&way);
            return if view.is_unclear { STOP } else { 1.0 };
        };
        if !bounds.meets(&way) {
            return if view.is_unclear { STOP } else { 1.0 };
        }
        view.is_met = true;
        let top = if down > 0.0 { bounds.min.y } else { bounds.max.y };
        let is_level = (top == feet) & (from.y == top - soles);
        let is_plain = one_way.is_none_or(|facing| facing == Vec2::new(0.0, -down))
            & (min(bounds.size().x, bounds.size().y) > LEAST_FOOTHOLD);
        if is_level & is_plain {
            let hold = |mover: &Aabb| min(mover.max.x - bounds.min.x, bounds.max.x - mover.min.x);
            let (before, after) = (hold(start), hold(&end));
            let is_glancing =
                (before > 0.0) & (fall > 0.0) & (before * fall <= LEAST_FOOTHOLD * speed);
            view.is_unclear |= (min(before.abs(), after.abs()) <= LEAST_FOOTHOLD) | is_glancing;
            let foothold = Foothold { body, cell, bounds };
            if before > 0.0 {
                foothold.offer(&mut view.at_start);
            }
            if after > 0.0 {
                foothold.offer(&mut view.at_end);
            }
        } else {
            view.is_unclear |= (top - feet) * down <= LEAST_FOOTHOLD;
        }
        if view.is_unclear { STOP } else { 1.0 }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::movement::{MoveRequest, Walk, walk};
    use crate::narrow::Mover;
    use crate::shape::{AsShape, Placed, TileMap};

    impl<'a> Blockers<'a> for Placed<'a> {
        fn handle(&self, slot: u32) -> crate::Handle {
            crate::Handle { slot, generation: 0, world: 0 }
        }

        fn smooth_normal(&self, _: &Hit<u32>) -> Option<Vec2> {
            None
        }
    }

    #[test]
    fn a_stroll_is_the_full_walk() {
        let mut rng = fastrand::Rng::with_seed(1);
        let rows = ["############", "#..........#", "#.--..#....#", "#...../##..#", "############"];
        let map = TileMap::from_rows(rows, (16, 16)).unwrap();
        let mover = Mover::whole(Convex::Box(Aabb::spanning((-5, -6).into(), (5, 6).into())));
        let (mut from, mut on_floors, mut in_the_air) = (Vec2::new(40.0, 40.0), 0, 0);
        for round in 0..40_000 {
            let up = if round / 500 % 2 == 0 { Vec2::UP } else { Vec2::DOWN };
            let mut number =
                |most: f64| [rng.f64() * most, (rng.f64() * most).round()][rng.usize(..2)];
            let delta = Vec2::new(number(8.0) - 4.0, 0.0) + up * (1.0 - number(4.0));
            let options = Walk::new().up(up).snap_distance(number(4.0)).step_height(number(4.0));
            let request = MoveRequest { mover: &mover, blockers: &map.placed(), from, delta };
            let full = walk(&request, &options);
            let mut quick = options.begin(from);
            if try_flat_walk(&mover.bounds, delta, &map.placed(), &mut quick) {
                assert_eq!(quick, full, "from {from} by {delta}");
                *(if quick.on_floor() { &mut on_floors } else { &mut in_the_air }) += 1;
            }
            from = full.position;
        }
        assert!(on_floors > 5000 && in_the_air > 5000, "{on_floors} {in_the_air}");
    }
}
