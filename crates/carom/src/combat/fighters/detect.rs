//! Hit detection: a broad phase over each box's swept AABB, then a time of impact by relative
//! motion along the two fighters' paths, so that a fast attack does not tunnel.

use std::collections::BTreeMap;

use super::fighter::Fighter;
use super::state::Combat;
use super::strike::{BoxContact, Clash, Strike};
use super::swing::{Swing, starting_angles};
use crate::attach::Attachments;
use crate::broad::{PairFilter, PairFinder, PairSide, ProxySet};
use crate::combat::{Hitbox, Hurtbox};
use crate::handle::Handle;
use crate::math::{Aabb, Pose, Rotation, Vec2};
use crate::memory::{TooManyPairs, check_room};
use crate::narrow::{OverlapSweep, SEARCH_MARGIN, contact, first_turning_overlap, sweep_both};
use crate::shape::{Placed, Shape};
use crate::store::{Layer, PathSegment, PathSpan, Paths, Store, visit_spans};

/// What a pair of boxes may need: its contact, its event, and an object in a binding.
const BOX_PAIR_BYTES: usize = 1024;

/// A strike or a clash, which counts unless an earlier one has put its victim on the hit list.
pub(crate) struct BoxPair {
    pub box_contact: BoxContact,
    pub layers: (Layer, Layer),
    /// For each of its two bodies that was removed in this frame, its index in `Combat::removed`.
    pub removed: [Option<usize>; 2],
}

struct FighterPath<'c> {
    body: Handle,
    fighter: &'c Fighter,
    removed: Option<usize>,
    /// The slot of the root of its attachments.
    leader: u32,
    /// The pose of its boxes when its body is at (0, 0).
    pose: Pose,
    angle: f64,
    /// Empty if it made no swept move.
    swept: &'c [PathSegment],
    /// Where it is now. It has no layer if it is disabled or removed.
    rest: PathSegment,
}

impl FighterPath<'_> {
    /// A body that only teleported counts only where it is now.
    fn segments(&self) -> &[PathSegment] {
        if self.swept.is_empty() { std::slice::from_ref(&self.rest) } else { self.swept }
    }
}

#[derive(Clone, Copy)]
enum BoxKind<'c> {
    Hit(&'c Hitbox),
    Hurt(&'c Hurtbox),
}

struct LiveBox<'c> {
    kind: BoxKind<'c>,
    owner: usize,
    shape: &'c Shape,
    /// Its offset at the start of the frame, which falls to zero by the end.
    trail: Vec2,
    swing: Swing,
}

/// When, where and on which layers two boxes first overlap.
struct FirstContact {
    fraction: f64,
    point: Vec2,
    normal: Vec2,
    layers: (Layer, Layer),
}

pub(super) struct BoxDetector<'c> {
    store: &'c Store,
    attachments: &'c Attachments,
    /// Filled when a hitbox with a trail first needs it.
    starting_angles: Option<BTreeMap<(u32, u32), Option<f64>>>,
    owners: Vec<FighterPath<'c>>,
    boxes: Vec<LiveBox<'c>>,
    /// Each box's AABB over the whole frame.
    bounds: Vec<Aabb>,
    /// The hitboxes that do not clash, those that do, and the hurtboxes.
    sides: [Vec<u32>; 3],
}

impl<'c> BoxDetector<'c> {
    pub fn new(
        store: &'c Store,
        attachments: &'c Attachments,
        combat: &'c Combat,
        paths: &'c Paths,
    ) -> Self {
        let mut detector = Self {
            store,
            attachments,
            starting_angles: None,
            owners: Vec::new(),
            boxes: Vec::new(),
            bounds: Vec::new(),
            sides: Default::default(),
        };
        let swept_segments = |body: Handle| {
            paths
                .life(body)
                .filter(|life| life.is_swept)
                .map_or(&[][..], |life| paths.segments(life))
        };
        let turn = |rotation| Pose { position: Vec2::ZERO, rotation };
        for (&slot, fighter) in &combat.fighters {
            let (body, state) = (store.handle(slot), store.state(slot));
            let axis = || fighter.mirror_axis(&store.collider(slot).shape);
            detector.admit(FighterPath {
                body,
                fighter,
                removed: None,
                leader: attachments.leader(slot),
                pose: fighter.box_pose(turn(store.collider(slot).rotation), axis),
                angle: store.collider(slot).angle,
                swept: swept_segments(body),
                rest: PathSegment::still(state.position, state.is_enabled.then_some(state.layer)),
            });
        }
        for (index, gone) in combat.removed.iter().enumerate() {
            let (body, fighter) = (store.handle_from_bits(gone.body), &gone.fighter);
            let axis = || fighter.settings.mirror_axis.unwrap_or(0.0);
            detector.admit(FighterPath {
                body,
                fighter,
                removed: Some(index),
                leader: gone.leader,
                pose: fighter.box_pose(turn(Rotation::new(gone.angle)), axis),
                angle: gone.angle,
                swept: swept_segments(body),
                rest: PathSegment::still(Vec2::ZERO, None),
            });
        }
        detector
    }

    fn admit(&mut self, owner: FighterPath<'c>) {
        let segments =
            owner.swept.iter().chain([&owner.rest]).filter(|segment| segment.layer.is_some());
        let way = Aabb::around(segments.flat_map(|segment| [segment.from, segment.to]));
        if way == Aabb::EMPTY {
            return;
        }
        let FighterPath { fighter, pose, .. } = owner;
        let is_open = owner.rest.layer.is_some() && fighter.settings.invulnerable == 0;
        let hurtboxes = fighter.hurtboxes().filter(|_| is_open).map(BoxKind::Hurt);
        for kind in fighter.hitboxes().map(BoxKind::Hit).chain(hurtboxes) {
            let (region, trail, side) = match kind {
                BoxKind::Hit(it) => (&it.region, fighter.trail_of(it), usize::from(it.clashes())),
                BoxKind::Hurt(it) => (&it.region, None, 2),
            };
            let began = trail.and_then(|_| self.starting_angle(owner.body, owner.angle));
            let body = (owner.body, owner.angle);
            let swing = Swing::new((self.store, self.attachments), body, owner.swept, began);
            let (shape, trail) = (
                region.facing(fighter.settings.is_mirrored),
                pose.rotation.apply(trail.unwrap_or_default()),
            );
            let own = Placed::new(shape, pose).world_bounds();
            let own = own.union(&own.translated(trail)).inflated(SEARCH_MARGIN);
            let own = if swing.turns() { swing.widen(&own, self.store, owner.swept) } else { own };
            self.sides[side].push(self.boxes.len() as u32);
            self.bounds.push(Aabb { min: own.min + way.min, max: own.max + way.max });
            self.boxes.push(LiveBox { kind, owner: self.owners.len(), shape, trail, swing });
        }
        self.owners.push(owner);
    }

    /// The angle at which a body began the tick, unless it was disabled then.
    fn starting_angle(&mut self, body: Handle, now: f64) -> Option<f64> {
        let angles = self.starting_angles.get_or_insert_with(|| starting_angles(self.store));
        angles.get(&(body.slot, body.generation)).copied().unwrap_or(Some(now))
    }

    /// Every overlap of a hitbox with a box of an opponent.
    pub fn box_pairs(&self, finder: &mut PairFinder) -> Result<Vec<BoxPair>, TooManyPairs> {
        let [quiet, clashing, hurtboxes] = &self.sides;
        let proxy_sets =
            [(quiet, PairSide::First), (clashing, PairSide::Either), (hurtboxes, PairSide::Second)];
        let mut pairs = Vec::new();
        if hurtboxes.len() < self.boxes.len() {
            finder.find(
                &self.bounds,
                &proxy_sets.map(|(ids, side)| ProxySet { ids, side }),
                self,
                &mut pairs,
            )?;
        }
        check_room(pairs.len(), BOX_PAIR_BYTES)?;
        Ok(pairs
            .into_iter()
            .filter_map(|pair| self.box_pair(pair.first(), pair.second()))
            .collect())
    }

    fn entry(&self, id: u32) -> (&LiveBox<'c>, &FighterPath<'c>) {
        let live = &self.boxes[id as usize];
        (live, &self.owners[live.owner])
    }

    fn box_pair(&self, first: u32, second: u32) -> Option<BoxPair> {
        let ((own, of_own), (other, of_other)) = (self.entry(first), self.entry(second));
        let (a, b) = (of_own.body, of_other.body);
        if matches!(other.kind, BoxKind::Hit(_)) && b < a {
            return self.box_pair(second, first);
        }
        let BoxKind::Hit(hitbox) = own.kind else { return None };
        let FirstContact { fraction, point, normal, layers } =
            first_contact(self.store, (own, of_own), (other, of_other))?;
        let box_contact = match other.kind {
            BoxKind::Hurt(hurtbox) => {
                let (attacker, victim, hitbox, hurtbox) = (a, b, hitbox.clone(), hurtbox.clone());
                BoxContact::Strike(Strike {
                    attacker,
                    victim,
                    hitbox,
                    hurtbox,
                    point,
                    normal,
                    fraction,
                })
            }
            BoxKind::Hit(theirs) => {
                let (hitbox_a, hitbox_b) = (hitbox.clone(), theirs.clone());
                BoxContact::Clash(Clash { a, b, hitbox_a, hitbox_b, point, normal, fraction })
            }
        };
        Some(BoxPair { box_contact, layers, removed: [of_own.removed, of_other.removed] })
    }
}

impl PairFilter for BoxDetector<'_> {
    fn is_pair(&self, first: u32, second: u32) -> bool {
        let ((a, of_a), (b, of_b)) = (self.entry(first), self.entry(second));
        let are_opponents = match (&of_a.fighter.settings.team, &of_b.fighter.settings.team) {
            (Some(team_a), Some(team_b)) => team_a != team_b,
            _ => of_a.leader != of_b.leader,
        };
        are_opponents
            && match (a.kind, b.kind) {
                (BoxKind::Hit(a), BoxKind::Hit(b)) => a.clashes() && b.clashes(),
                (BoxKind::Hit(a), BoxKind::Hurt(b)) => {
                    of_a.fighter.hit_list.may_strike(a, of_b.body, b)
                }
                (BoxKind::Hurt(_), _) => false,
            }
    }
}

/// Follows two boxes through the frame, by their relative motion, and then to where they rest.
fn first_contact(store: &Store, a: OwnedBox, b: OwnedBox) -> Option<FirstContact> {
    let during = |span: &PathSpan| {
        let layers = span.a.layer.zip(span.b.layer)?;
        let turns = a.0.swing.turns() || b.0.swing.turns();
        let (share, point, normal) = if turns {
            first_swung_overlap(store, span, a, b)
        } else {
            first_shifted_overlap(span, a, b)
        }?;
        Some(FirstContact { fraction: span.fraction(share), point, normal, layers })
    };
    let mut first = None;
    visit_spans(a.1.segments(), b.1.segments(), |span| {
        first = first.take().or_else(|| during(span))
    });
    let at_rest = PathSpan { start: 1.0, end: 1.0, a: a.1.rest, b: b.1.rest, since: [0.0; 2] };
    first.or_else(|| during(&at_rest))
}

type OwnedBox<'b, 'c> = (&'b LiveBox<'c>, &'b FighterPath<'c>);

/// How far through `span` two boxes first overlap, and the point and normal there, if either turns.
fn first_swung_overlap(
    store: &Store,
    span: &PathSpan,
    a: OwnedBox,
    b: OwnedBox,
) -> Option<(f64, Vec2, Vec2)> {
    let bodies = span.moving_shapes(store, (a.1.body.slot, b.1.body.slot));
    let [a, b] = [(a, &bodies[0]), (b, &bodies[1])].map(|((live, owner), body)| {
        let own = |vector: Vec2| owner.pose.rotation.inverse().apply(vector);
        let in_body = (live.shape, own(owner.pose.position), own(live.trail));
        live.swing.during(in_body, body, (span.start, span.end))
    });
    let met = || first_turning_overlap(&a, &b).map(|hit| (hit.fraction, hit.point, hit.normal));
    overlap_at(0.0, &a.shape, &b.shape).or_else(met)
}

/// The same for two boxes that do not turn.
fn first_shifted_overlap(span: &PathSpan, a: OwnedBox, b: OwnedBox) -> Option<(f64, Vec2, Vec2)> {
    let PathSpan { start, end, a: segment_a, b: segment_b, .. } = *span;
    let [ends_a, ends_b] = [(a, segment_a), (b, segment_b)].map(|((live, owner), segment)| {
        [(segment.from, start), (segment.to, end)].map(|(position, time)| {
            Placed::new(live.shape, owner.pose.translated(position + live.trail * (1.0 - time)))
        })
    });
    first_overlap(ends_a, ends_b)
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
