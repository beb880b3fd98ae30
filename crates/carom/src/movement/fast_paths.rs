//! Fast paths for the commonest moves: through open air, and a box along a level floor.
//!
//! One broad-phase query settles either. The tests check that both equal the general path.

use smallvec::SmallVec;

use super::Blockers;
use super::outcome::Move;
use crate::math::{Aabb, EPSILON, STOP, SweptAabb, Vec2, max, min};
use crate::narrow::{ContactSpan, Hit, SEARCH_MARGIN, widest_span};
use crate::shape::{Convex, Piece, Vertex};

/// A contact narrower than this could be a corner.
const MIN_CONTACT_WIDTH: f64 = 4.0 * EPSILON;

/// The boxes whose tops touch the mover's feet, each with its bounds.
type Floors = SmallVec<[ContactSpan<Aabb>; 4]>;

/// The hit on the widest of the floors. A floor of several pieces is left to the full walk.
#[inline]
fn floor_hit(floors: &mut Floors, mover: &Aabb, fraction: f64, normal: Vec2) -> Option<Hit<u32>> {
    let (&[ContactSpan { body, cell, piece, .. }], _) = widest_span(floors) else { return None };
    let point = piece.nearest_point(mover.intersection(&piece).center());
    Some(Hit { fraction, normal, point, started_inside: false, body, cell })
}

/// What the query found.
#[derive(Default)]
struct NearbyFloors {
    /// Whether anything lies along the move as it was asked for.
    is_near: bool,
    /// Whether the full walk is needed, whatever else is found.
    needs_full_walk: bool,
    at_start: Floors,
    at_end: Floors,
}

impl NearbyFloors {
    /// Notes a piece that is no box. A slope that only reaches up to the feet, at its top vertex,
    /// neither hinders a walk over a level floor nor bears it.
    #[inline]
    fn note_other(&mut self, piece: &Convex, way: &Aabb, feet: f64, down: f64) {
        let bounds = piece.bounds();
        if bounds.meets(way) {
            let top = if down > 0.0 { bounds.min.y } else { bounds.max.y };
            let is_sloped = |vertex: &Vertex| vertex.normal.y * down > -0.999;
            let is_peak = matches!(piece, Convex::Hull { vertices, pose, radius: 0.0 }
                if top == feet && pose.rotation.is_identity() && vertices.iter().all(is_sloped));
            self.is_near = true;
            self.needs_full_walk |= !is_peak;
        }
    }
}

/// Makes the walk of the box `body` from `result.position`, if it is one of the two plain kinds.
/// The result is written in place because copying it would cost as much as the walk.
#[inline]
pub(crate) fn try_flat_walk<'a>(
    body: &Aabb,
    delta: Vec2,
    blockers: &impl Blockers<'a>,
    result: &mut Move,
) -> bool {
    let (from, slope, size) = (result.position, result.slope, body.size());
    let is_short = delta.longer_side() <= size.longer_side();
    if !((slope.up.x == 0.0) & (min(size.x, size.y) > EPSILON) & is_short) {
        return false;
    }
    let mut scan = NearbyFloors::default();
    scan_floor(body, (from, delta), -slope.up.y, blockers, &mut scan);
    let mut position = from + delta;
    if scan.needs_full_walk {
        return false;
    } else if scan.is_near && !slope.goes_up(delta) {
        let fall = -delta.y * slope.up.y;
        let (normal, done) =
            (slope.up.without_negative_zero(), f64::from(u8::from(delta.x != 0.0)));
        position.y = from.y;
        let first = floor_hit(&mut scan.at_start, &body.translated(from), 0.0, normal);
        let last = floor_hit(&mut scan.at_end, &body.translated(position), done, normal);
        let (Some(first), Some(last), true) = (first, last, fall >= 0.0) else { return false };
        let is_smoothed = |hit: Hit<u32>| hit.cell.is_none() && blockers.is_smoothed(hit.body);
        if is_smoothed(first) || is_smoothed(last) {
            return false;
        }
        if fall > 0.0 {
            result.hits.push(first.with_body(blockers.handle(first.body)));
        }
        result.floor = Some(last.with_body(blockers.handle(last.body)));
    }
    if position != from {
        result.position = position;
        result.path.push(position);
    }
    true
}

/// Whether no blocker comes near the move of a body with these bounds. Every kind of move is then
/// [`Move::unobstructed`].
#[inline(always)]
pub(crate) fn is_unobstructed<'a>(
    body: &Aabb,
    (from, delta): (Vec2, Vec2),
    blockers: &impl Blockers<'a>,
) -> bool {
    let swept_aabb = SweptAabb { start: body.translated(from).inflated(SEARCH_MARGIN), delta };
    let (way, mut is_near) = (swept_aabb.bounds(), false);
    blockers.visit(&swept_aabb, &mut |_, piece| {
        is_near |= piece.convex.bounds().meets(&way);
        if is_near { STOP } else { 1.0 }
    });
    !is_near
}

/// `down` is 1 or -1, along the y axis.
#[inline]
fn scan_floor<'a>(
    body: &Aabb,
    (from, delta): (Vec2, Vec2),
    down: f64,
    blockers: &impl Blockers<'a>,
    scan: &mut NearbyFloors,
) {
    let (start, end) = (&body.translated(from), body.translated(from + Vec2::new(delta.x, 0.0)));
    let way = SweptAabb { start: *start, delta }.bounds().inflated(SEARCH_MARGIN);
    let local_feet = if down > 0.0 { body.max.y } else { body.min.y };
    let (feet, fall, speed) = (local_feet + from.y, delta.y * down, delta.x.abs() + delta.y.abs());
    blockers.visit(&SweptAabb::still(way), &mut |body, piece| {
        let Piece { convex: Convex::Box(bounds), cell, one_way } = *piece else {
            scan.note_other(&piece.convex, &way, feet, down);
            return if scan.needs_full_walk { STOP } else { 1.0 };
        };
        if !bounds.meets(&way) {
            return if scan.needs_full_walk { STOP } else { 1.0 };
        }
        scan.is_near = true;
        let top = if down > 0.0 { bounds.min.y } else { bounds.max.y };
        let is_level = (top == feet) & (from.y == top - local_feet);
        let is_plain = one_way.is_none_or(|facing| facing == Vec2::new(0.0, -down))
            & (min(bounds.size().x, bounds.size().y) > MIN_CONTACT_WIDTH);
        if is_level & is_plain {
            let hold = |mover: &Aabb| min(mover.max.x - bounds.min.x, bounds.max.x - mover.min.x);
            let (before, after) = (hold(start), hold(&end));
            let is_glancing =
                (before > 0.0) & (fall > 0.0) & (before * fall <= MIN_CONTACT_WIDTH * speed);
            scan.needs_full_walk |=
                (min(before.abs(), after.abs()) <= MIN_CONTACT_WIDTH) | is_glancing;
            // Spans run along the tangent, as the full walk measures them.
            let span = |mover: &Aabb| {
                let (left, right) =
                    (max(mover.min.x, bounds.min.x), min(mover.max.x, bounds.max.x));
                let (from, to) = if down > 0.0 { (left, right) } else { (-right, -left) };
                ContactSpan { body, cell, from, to, piece: bounds }
            };
            if before > 0.0 {
                scan.at_start.push(span(start));
            }
            if after > 0.0 {
                scan.at_end.push(span(&end));
            }
        } else {
            scan.needs_full_walk |= (top - feet) * down <= MIN_CONTACT_WIDTH;
        }
        if scan.needs_full_walk { STOP } else { 1.0 }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::movement::response::Response;
    use crate::movement::{Bounce, MoveRequest, Slide, Walk, bounce, slide, stop, walk};
    use crate::narrow::Mover;
    use crate::shape::{AsShape, Placed, TileMap};

    impl<'a> Blockers<'a> for Placed<'a> {
        fn handle(&self, slot: u32) -> crate::Handle {
            crate::Handle { slot, generation: 0, world: 0 }
        }

        fn is_smoothed(&self, _: u32) -> bool {
            false
        }

        fn smooth_normal(&self, _: &Hit<u32>) -> Option<Vec2> {
            None
        }
    }

    #[test]
    fn the_flat_walk_equals_the_full_walk() {
        let mut rng = fastrand::Rng::with_seed(1);
        let rows =
            ["############", "#..........#", "#.--..#....#", "#...../##\\.#", "############"];
        let map = TileMap::from_rows(rows, (16, 16)).unwrap();
        let mover = Mover::whole(Convex::Box(Aabb::spanning((-5, -6).into(), (5, 6).into())));
        let (mut from, mut on_floors, mut in_the_air) = (Vec2::new(40.0, 40.0), 0, 0);
        for round in 0..40_000 {
            let up = if round / 500 % 2 == 0 { Vec2::UP } else { Vec2::DOWN };
            let mut number =
                |most: f64| [rng.f64() * most, (rng.f64() * most).round()][rng.usize(..2)];
            let delta = Vec2::new(number(8.0) - 4.0, 0.0) + up * (1.0 - number(4.0));
            let options = Walk::new().up(up).snap_distance(number(4.0)).step_height(number(4.0));
            let blockers = map.placed();
            let request = MoveRequest::new(&mover, &blockers, from, delta);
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

    #[test]
    fn the_free_move_equals_a_full_stop_slide_or_bounce() {
        let mut rng = fastrand::Rng::with_seed(2);
        let rows = ["########", "#......#", "#.--...#", "#..../##", "########"];
        let map = TileMap::from_rows(rows, (16, 16)).unwrap();
        let shapes = [
            Convex::Box(Aabb::spanning((-3, -4).into(), (3, 4).into())),
            Convex::Circle { center: Vec2::ZERO, radius: 4.0 },
            Convex::point(Vec2::ZERO),
        ];
        let mut free = 0;
        for mover in shapes.map(Mover::whole) {
            let mut from = Vec2::new(40.0, 24.0);
            for _ in 0..2000 {
                let mut number = || [rng.f64() * 12.0, rng.i32(0..=12).into()][rng.usize(..2)];
                let delta = Vec2::new(number() - 6.0, number() - 6.0);
                let blockers = map.placed();
                let request = MoveRequest::new(&mover, &blockers, from, delta);
                let full = slide(&request, Slide::new().corner_nudge(2.0));
                if is_unobstructed(&mover.bounds, (from, delta), &map.placed()) {
                    let quick = Move::unobstructed(from, from + delta);
                    assert_eq!(quick, full, "from {from} by {delta}");
                    assert_eq!(quick, stop(&request));
                    // With no hit, the response changes nothing that can be observed.
                    assert_eq!(
                        quick,
                        Move { response: Response::Clip, ..bounce(&request, Bounce::new()) }
                    );
                    free += 1;
                }
                from = full.position;
            }
        }
        assert!(free > 2000, "{free}");
    }
}
