//! The boxes of one tick, on their way through the frame, and where they meet.

use super::blow::{Blow, Clash, Strike};
use super::{Combat, Fighter};
use crate::broad::{PairFilter, PairFinder, PairSide, ProxySet};
use crate::combat::{Hitbox, Hurtbox};
use crate::handle::Handle;
use crate::math::{Aabb, Pose, Rotation, Vec2};
use crate::narrow::{OverlapSweep, SEARCH_MARGIN, contact, sweep_both};
use crate::shape::{Placed, Shape};
use crate::world::Layer;
use crate::world::events::paths::{Leg, Paths, visit_stretches};
use crate::world::scene::Scene;

/// A blow that counts unless another has used up its attack.
pub(super) struct Meeting {
    pub blow: Blow,
    pub layers: (Layer, Layer),
    /// The place among the departed of each of its two bodies that has one.
    pub departed: [Option<usize>; 2],
}

struct Entrant<'c> {
    body: Handle,
    fighter: &'c Fighter,
    departed: Option<usize>,
    /// The slot of the body at the head of its attachments.
    leader: u32,
    /// The pose of its boxes when its body is at (0, 0).
    pose: Pose,
    /// Empty if it made no swept move.
    swept: &'c [Leg],
    /// Where it is now. It has no layer if it is disabled or removed.
    rest: Leg,
}

impl Entrant<'_> {
    /// A body that only jumped has left its old place for good: no new hitbox may find it there.
    fn legs(&self) -> &[Leg] {
        if self.swept.is_empty() { std::slice::from_ref(&self.rest) } else { self.swept }
    }
}

#[derive(Clone, Copy)]
enum Kind<'c> {
    Hit(&'c Hitbox),
    Hurt(&'c Hurtbox),
}

struct LiveBox<'c> {
    kind: Kind<'c>,
    entrant: usize,
    shape: &'c Shape,
    /// How far off its place it begins the frame.
    trail: Vec2,
}

/// When, where and on which layers two boxes first overlap.
struct Touch {
    fraction: f64,
    point: Vec2,
    normal: Vec2,
    layers: (Layer, Layer),
}

#[derive(Default)]
pub(super) struct Arena<'c> {
    entrants: Vec<Entrant<'c>>,
    boxes: Vec<LiveBox<'c>>,
    /// Around each box's whole way.
    bounds: Vec<Aabb>,
    /// The hitboxes that do not clash, those that do, and the hurtboxes.
    sides: [Vec<u32>; 3],
}

impl<'c> Arena<'c> {
    pub fn new(scene: &Scene, combat: &'c Combat, paths: &'c Paths) -> Self {
        let mut arena = Self::default();
        let swept_legs = |body: Handle| {
            paths.life(body).filter(|life| life.is_swept).map_or(&[][..], |life| paths.legs(life))
        };
        let turn = |rotation| Pose { position: Vec2::ZERO, rotation };
        for (&slot, fighter) in &combat.fighters {
            let (body, place) = (scene.handle(slot), scene.place(slot));
            let axis = || scene.mirror_axis(slot, fighter);
            arena.admit(Entrant {
                body,
                fighter,
                departed: None,
                leader: scene.attachments.leader(slot),
                pose: fighter.box_pose(turn(scene.detail(slot).rotation), axis),
                swept: swept_legs(body),
                rest: Leg::still(place.position, place.is_enabled.then_some(place.layer)),
            });
        }
        for (index, gone) in combat.departed.iter().enumerate() {
            let (body, fighter) = (scene.handle_from_bits(gone.body), &gone.fighter);
            let axis = || fighter.stance.mirror_axis.unwrap_or(0.0);
            arena.admit(Entrant {
                body,
                fighter,
                departed: Some(index),
                leader: gone.leader,
                pose: fighter.box_pose(turn(Rotation::new(gone.angle)), axis),
                swept: swept_legs(body),
                rest: Leg::still(Vec2::ZERO, None),
            });
        }
        arena
    }

    fn admit(&mut self, entrant: Entrant<'c>) {
        let legs = entrant.swept.iter().chain([&entrant.rest]).filter(|leg| leg.layer.is_some());
        let way = Aabb::around(legs.flat_map(|leg| [leg.from, leg.to]));
        if way == Aabb::EMPTY {
            return;
        }
        let Entrant { fighter, pose, .. } = entrant;
        let is_open = entrant.rest.layer.is_some() && fighter.stance.invulnerable == 0;
        let hurtboxes = fighter.hurtboxes().filter(|_| is_open).map(Kind::Hurt);
        for kind in fighter.hitboxes().map(Kind::Hit).chain(hurtboxes) {
            let (region, trail, side) = match kind {
                Kind::Hit(it) => (&it.region, fighter.trail_of(it), usize::from(it.clashes())),
                Kind::Hurt(it) => (&it.region, Vec2::ZERO, 2),
            };
            let (shape, trail) =
                (region.facing(fighter.stance.is_mirrored), pose.rotation.apply(trail));
            let own = Placed::new(shape, pose).world_bounds();
            let own = own.union(&own.translated(trail)).inflated(SEARCH_MARGIN);
            self.sides[side].push(self.boxes.len() as u32);
            self.bounds.push(Aabb { min: own.min + way.min, max: own.max + way.max });
            self.boxes.push(LiveBox { kind, entrant: self.entrants.len(), shape, trail });
        }
        self.entrants.push(entrant);
    }

    /// Every meeting of a hitbox with a box of an opponent.
    pub fn meetings(&self, finder: &mut PairFinder) -> Vec<Meeting> {
        let [quiet, clashing, hurtboxes] = &self.sides;
        let teams =
            [(quiet, PairSide::First), (clashing, PairSide::Either), (hurtboxes, PairSide::Second)];
        let mut pairs = Vec::new();
        if hurtboxes.len() < self.boxes.len() {
            finder.find(
                &self.bounds,
                &teams.map(|(ids, side)| ProxySet { ids, side }),
                self,
                &mut pairs,
            );
        }
        pairs.into_iter().filter_map(|pair| self.meeting(pair.first(), pair.second())).collect()
    }

    fn entry(&self, id: u32) -> (&LiveBox<'c>, &Entrant<'c>) {
        let live = &self.boxes[id as usize];
        (live, &self.entrants[live.entrant])
    }

    fn meeting(&self, first: u32, second: u32) -> Option<Meeting> {
        let ((own, of_own), (other, of_other)) = (self.entry(first), self.entry(second));
        let (a, b) = (of_own.body, of_other.body);
        if matches!(other.kind, Kind::Hit(_)) && b < a {
            return self.meeting(second, first);
        }
        let Kind::Hit(hitbox) = own.kind else { return None };
        let Touch { fraction, point, normal, layers } =
            first_touch((own, of_own), (other, of_other))?;
        let blow = match other.kind {
            Kind::Hurt(hurtbox) => {
                let (attacker, victim, hitbox, hurtbox) = (a, b, hitbox.clone(), hurtbox.clone());
                Blow::Strike(Strike { attacker, victim, hitbox, hurtbox, point, normal, fraction })
            }
            Kind::Hit(theirs) => {
                let (hitbox_a, hitbox_b) = (hitbox.clone(), theirs.clone());
                Blow::Clash(Clash { a, b, hitbox_a, hitbox_b, point, normal, fraction })
            }
        };
        Some(Meeting { blow, layers, departed: [of_own.departed, of_other.departed] })
    }
}

impl PairFilter for Arena<'_> {
    fn is_pair(&self, first: u32, second: u32) -> bool {
        let ((a, of_a), (b, of_b)) = (self.entry(first), self.entry(second));
        let are_opponents = match (&of_a.fighter.stance.team, &of_b.fighter.stance.team) {
            (Some(team_a), Some(team_b)) => team_a != team_b,
            _ => of_a.leader != of_b.leader,
        };
        are_opponents
            && match (a.kind, b.kind) {
                (Kind::Hit(a), Kind::Hit(b)) => a.clashes() && b.clashes(),
                (Kind::Hit(a), Kind::Hurt(b)) => of_a.fighter.memory.may_strike(a, of_b.body, b),
                (Kind::Hurt(_), _) => false,
            }
    }
}

/// Follows two boxes through the frame, by their relative motion, and then to where they rest.
fn first_touch(a: (&LiveBox, &Entrant), b: (&LiveBox, &Entrant)) -> Option<Touch> {
    let during = |(start, end): (f64, f64), leg_a: &Leg, leg_b: &Leg| {
        let layers = leg_a.layer.zip(leg_b.layer)?;
        let [ends_a, ends_b] = [(a, leg_a), (b, leg_b)].map(|((live, entrant), leg)| {
            [(leg.from, start), (leg.to, end)].map(|(position, time)| {
                Placed::new(
                    live.shape,
                    entrant.pose.translated(position + live.trail * (1.0 - time)),
                )
            })
        });
        let (share, point, normal) = first_overlap(ends_a, ends_b)?;
        Some(Touch {
            fraction: crate::math::min(start + (end - start) * share, end),
            point,
            normal,
            layers,
        })
    };
    let mut first = None;
    visit_stretches(a.1.legs(), b.1.legs(), |stretch| {
        first =
            first.take().or_else(|| during((stretch.start, stretch.end), &stretch.a, &stretch.b));
    });
    first.or_else(|| during((1.0, 1.0), &a.1.rest, &b.1.rest))
}

/// How far along two straight moves, each given by its ends, the shapes first overlap, and the
/// point and normal there.
fn first_overlap([a, a_end]: [Placed; 2], [b, b_end]: [Placed; 2]) -> Option<(f64, Vec2, Vec2)> {
    let (delta_a, delta_b) =
        (a_end.pose.position - a.pose.position, b_end.pose.position - b.pose.position);
    let at_start = overlap_at(0.0, &a, &b);
    if at_start.is_some() || delta_a == delta_b {
        return at_start;
    }
    // A sweep also hits where a move ends flush, which is only a touch.
    let (at_end, mut meets) = (overlap_at(1.0, &a_end, &b_end), false);
    let (delta, ends_inside) = (delta_a - delta_b, at_end.is_some());
    OverlapSweep { mover: a, delta, other: b, starts_inside: false, ends_inside }
        .visit_transitions(&mut Vec::new(), |_| meets = true);
    let hit = meets.then(|| sweep_both(&a, delta_a, &b, delta_b))?;
    hit.map(|hit| (hit.fraction, hit.point, hit.normal)).or(at_end)
}

/// `contact` is large and always inlined, and one copy is enough here.
#[inline(never)]
fn overlap_at(share: f64, a: &Placed, b: &Placed) -> Option<(f64, Vec2, Vec2)> {
    contact(a, b).map(|found| (share, found.point, found.normal))
}
