//! Spreading a crowd.
//!
//! Each round steps downhill on the sum of the squared overlaps, never further than the steepest
//! direction allows. That sum only falls, so even a crowd with too little room comes to rest.

use crate::broad::LayerFilter;
use crate::handle::Handle;
use crate::math::{Aabb, EPSILON, STOP, SweptAabb, Vec2};
use crate::movement::{MoveRequest, slide_ignoring_overlap};
use crate::narrow::{Obstacles, contact};
use crate::scene::Scene;
use crate::store::BodyKind;

/// More rounds a call spread a dense crowd in fewer frames.
const ROUNDS: usize = 12;
/// How much of its last step a body that still overlaps keeps. It speeds up a long queue.
const MOMENTUM: f64 = 0.8;
/// How far about it, in its own sizes, a body looks for what it may be pushed into.
const LOOK_AROUND: f64 = 0.5;
/// The golden angle, which gives consecutive bodies directions far apart.
const SCATTER: f64 = 2.399_963_229_728_653;

pub(crate) fn separate(
    scene: &mut Scene,
    select: LayerFilter,
    overlapping: &[(Handle, Handle)],
    strength: f64,
) {
    let mut crowd = CrowdSolver::gather(scene, select, overlapping);
    for _ in 0..ROUNDS {
        if !crowd.press(scene) {
            break;
        }
        crowd.members.iter_mut().for_each(|member| member.step(scene));
    }
    crowd.members.sort_unstable_by_key(|member| member.slot);
    for CrowdMember { slot, shift, .. } in crowd.members {
        let delta = shift * strength;
        if delta != Vec2::ZERO && (scene.store.state(slot).position + delta).is_valid() {
            let made = scene.plan(slot, delta, false, slide_ignoring_overlap);
            scene.commit(slot, made.path(), made.hits());
            scene.end_ride_if_apart(slot);
        }
    }
}

#[derive(Default)]
struct CrowdMember {
    slot: u32,
    bounds: Aabb,
    is_fixed: bool,
    is_near_a_blocker: bool,
    /// How many others it overlapped at first.
    overlaps: u32,
    shift: Vec2,
    last_step: Vec2,
    /// The sum of this round's pushes.
    push: Vec2,
    /// The sum of the squares of their normals: `xx`, `xy` and `yy`.
    stiffness: [f64; 3],
}

impl CrowdMember {
    fn new(scene: &Scene, slot: u32) -> Self {
        let state = scene.store.state(slot);
        let is_fixed = state.kind == BodyKind::Solid;
        let mut member = Self { slot, bounds: state.bounds(), is_fixed, ..Self::default() };
        if !is_fixed {
            scene.blockers_of(slot, |_| false).visit(&member.surroundings(), &mut |_, _| {
                member.is_near_a_blocker = true;
                STOP
            });
        }
        member
    }

    fn surroundings(&self) -> SweptAabb {
        SweptAabb::still(self.bounds.inflated(self.bounds.size().longer_side() * LOOK_AROUND))
    }

    /// `share` is the part of the push that this body would make if the pair were alone.
    fn take(&mut self, normal: Vec2, depth: f64, share: f64) {
        self.push += normal * depth;
        let [xx, xy, yy] = &mut self.stiffness;
        let Vec2 { x, y } = normal;
        (*xx, *xy, *yy) = (*xx + x * x / share, *xy + x * y / share, *yy + y * y / share);
    }

    fn step(&mut self, scene: &Scene) {
        let (push, [xx, xy, yy]) =
            (std::mem::take(&mut self.push), std::mem::take(&mut self.stiffness));
        if self.is_fixed || xx + yy == 0.0 {
            self.last_step = Vec2::ZERO;
            return;
        }
        let steepest = (xx + yy) / 2.0 + Vec2::new((xx - yy) / 2.0, xy).length();
        let goes_on = if push.dot(self.last_step) > 0.0 { MOMENTUM } else { 0.0 };
        let mut delta = push / steepest + self.last_step * goes_on;
        if self.is_near_a_blocker {
            let (mover, home) = scene.store.mover(self.slot);
            let (from, blockers) = (home + self.shift, scene.blockers_of(self.slot, |_| false));
            delta = slide_ignoring_overlap(&MoveRequest::new(&mover, &blockers, from, delta))
                .position()
                - from;
        }
        (self.shift, self.last_step) = (self.shift + delta, delta);
    }
}

/// The overlapping bodies, and those about them.
struct CrowdSolver {
    members: Vec<CrowdMember>,
    /// The members that are near each other, in an order that depends on their slots alone.
    pairs: Vec<(usize, usize)>,
}

impl CrowdSolver {
    fn gather(scene: &Scene, select: LayerFilter, overlapping: &[(Handle, Handle)]) -> Self {
        let mut members = Vec::new();
        let mut numbers = vec![usize::MAX; scene.store.states.len()];
        let mut enrol = |members: &mut Vec<CrowdMember>, slot: u32| {
            if numbers[slot as usize] == usize::MAX {
                numbers[slot as usize] = members.len();
                members.push(CrowdMember::new(scene, slot));
            }
            numbers[slot as usize]
        };
        for body in overlapping.iter().flat_map(|&(a, b)| [a, b]) {
            let number = enrol(&mut members, body.slot);
            members[number].overlaps += 1;
        }
        let (mut pairs, mut done) = (Vec::new(), 0);
        // Those that overlap look around, and then their neighbours do.
        for _ in 0..2 {
            for number in std::mem::replace(&mut done, members.len())..members.len() {
                let (slot, around) = (members[number].slot, members[number].surroundings());
                scene.store.broad_phase.visit(&around, select, |other| {
                    if other != slot && scene.store.state(other).bounds().meets(&around.start) {
                        enrol(&mut members, other);
                        pairs.push((slot.min(other), slot.max(other)));
                    }
                    1.0
                });
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        let pairs =
            pairs.iter().map(|&(a, b)| (numbers[a as usize], numbers[b as usize])).collect();
        Self { members, pairs }
    }

    /// Adds up the pushes on each member. Gives whether there were any.
    fn press(&mut self, scene: &Scene) -> bool {
        let mut is_pressed = false;
        for &(a, b) in &self.pairs {
            let (first, second) = (&self.members[a], &self.members[b]);
            let here = first.bounds.translated(first.shift);
            let there = second.bounds.translated(second.shift);
            if here.depth_in(&there) <= EPSILON {
                continue;
            }
            let shifted = |member: &CrowdMember| {
                let placed = scene.store.placed(member.slot);
                placed.with_pose(placed.pose.translated(member.shift))
            };
            let Some(found) = contact(&shifted(first), &shifted(second)) else { continue };
            let (mut normal, mut depth) = (found.normal, found.depth);
            if (here.center() - there.center()).longer_side() <= EPSILON {
                // Bodies on one spot would all part along one line.
                let way = |member: &CrowdMember| Vec2::UP.rotated(SCATTER * f64::from(member.slot));
                normal = (way(first) - way(second)).normalized().unwrap_or(normal);
            } else if first.overlaps + second.overlaps > 2 && (normal.x == 0.0 || normal.y == 0.0) {
                let are_boxes =
                    scene.store.state(first.slot).is_box && scene.store.state(second.slot).is_box;
                (normal, depth) = sheared(normal, depth, (&here, &there), are_boxes);
            }
            let share = if first.is_fixed || second.is_fixed { 1.0 } else { 0.5 };
            self.members[a].take(normal, depth, share);
            self.members[b].take(-normal, depth, share);
            is_pressed = true;
        }
        is_pressed
    }
}

/// An axis-aligned push, tilted the way that the two are out of line. Pushed only along an axis, a
/// row of bodies would stay jammed between two walls.
fn sheared(
    normal: Vec2,
    depth: f64,
    (here, there): (&Aabb, &Aabb),
    are_boxes: bool,
) -> (Vec2, f64) {
    let across = normal.perp();
    let side = if (here.center() - there.center()).dot(across) < 0.0 { -across } else { across };
    let slant = depth / here.intersection(there).size().dot(across).abs();
    if !are_boxes || slant > 1.0 {
        return ((normal + side * 1e-4).normalized().unwrap_or(normal), depth);
    }
    // The slope of a smooth blend of the overlaps on both axes, so that each round still goes downhill.
    let slope = normal + side * (slant * slant * slant);
    let blend = 1.0 + slant * slant;
    (slope / slope.length(), depth * slope.length() / (blend * blend))
}
