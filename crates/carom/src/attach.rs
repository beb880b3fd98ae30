//! Parent and child links: a child keeps its offset from its parent, or turns with it.

use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use crate::broad::Pair;
use crate::math::{MAX_COORDINATE, Motion, TurnStep, Vec2, clamp, max};
use crate::store::Store;

/// A child that swings round without turning goes along chords of this angle, in radians.
const CHORD_TURN: f64 = 1.0 / 64.0;

/// Who follows whom, by slot.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Attachments {
    /// Each child's parent, and its offset from it.
    pub parents: BTreeMap<u32, (u32, Vec2)>,
    /// For each child that turns with its parent, its position and angle in the parent's coordinates.
    pub turning: BTreeMap<u32, (Vec2, f64)>,
    /// The same links, each parent before its child.
    children: BTreeSet<Pair>,
}

impl Attachments {
    pub fn is_empty(&self) -> bool {
        self.parents.is_empty()
    }

    /// `child` must have no parent yet.
    pub fn insert(&mut self, child: u32, parent: u32, offset: Vec2) {
        self.parents.insert(child, (parent, offset));
        self.children.insert(Pair::new(parent, child));
    }

    pub fn parent(&self, child: u32) -> Option<u32> {
        self.parents.get(&child).map(|&(parent, _)| parent)
    }

    fn children_of(&self, parent: u32) -> impl Iterator<Item = u32> {
        let links = Pair::new(parent, 0)..=Pair::new(parent, u32::MAX);
        self.children.range(links).map(|link| link.second())
    }

    /// A body, its parent, and so on.
    pub fn lineage(&self, body: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(body), |&body| self.parent(body))
    }

    /// The root of a body's ancestors, or itself.
    pub fn leader(&self, body: u32) -> u32 {
        self.lineage(body).last().unwrap_or(body)
    }

    /// The furthest ancestor that `body` turns with, or itself.
    pub fn turning_root(&self, body: u32) -> u32 {
        let up = |body: &u32| self.turning.get(body).and(self.parent(*body));
        std::iter::successors(Some(body), up).last().unwrap_or(body)
    }

    /// Whether `body` is `leader` or follows it, however indirectly.
    pub fn follows(&self, body: u32, leader: u32) -> bool {
        self.lineage(body).any(|body| body == leader)
    }

    /// Links `child` to `parent` at its present offset. That must close no loop.
    pub fn attach(&mut self, store: &mut Store, child: u32, parent: u32, turns: bool) {
        self.detach(store, child);
        self.insert(child, parent, Vec2::ZERO);
        self.turning.extend(turns.then_some((child, (Vec2::ZERO, 0.0))));
        self.measure_link(store, child);
        self.update_flag(store, child);
        self.update_flag(store, parent);
    }

    pub fn detach(&mut self, store: &mut Store, child: u32) {
        if let Some((parent, _)) = self.parents.remove(&child) {
            self.turning.remove(&child);
            self.children.remove(&Pair::new(parent, child));
            self.update_flag(store, child);
            self.update_flag(store, parent);
        }
    }

    fn update_flag(&self, store: &mut Store, slot: u32) {
        store.states[slot as usize].is_attached =
            self.parent(slot).is_some() || self.children_of(slot).next().is_some();
    }

    /// Call before a body is removed.
    pub fn remove_body(&mut self, store: &mut Store, slot: u32) {
        if store.state(slot).is_attached {
            let children: Vec<u32> = self.children_of(slot).collect();
            children.into_iter().chain([slot]).for_each(|child| self.detach(store, child));
        }
    }

    /// Makes where a body is now its place on its parent, if it has one.
    fn measure_link(&mut self, store: &Store, child: u32) {
        let Some((parent, offset)) = self.parents.get_mut(&child) else { return };
        *offset = store.state(child).position - store.state(*parent).position;
        if let Some(local) = self.turning.get_mut(&child) {
            let (own, parent) = (store.collider(child), store.collider(*parent));
            *local = (parent.rotation.inverse().apply(*offset), own.angle - parent.angle);
        }
    }

    /// After `turned` has changed its angle, moves its descendants. A swept turn comes with the
    /// position that it began at and its length.
    pub fn swing_children(
        &mut self,
        store: &mut Store,
        turned: u32,
        swept: Option<(Vec2, TurnStep, f64)>,
    ) {
        self.measure_link(store, turned);
        // Each has the start of the nearest body up its line that turned, and whether that is itself.
        let start = swept.map_or(Vec2::ZERO, |(from, ..)| from);
        let mut leaders = SmallVec::<[(u32, Vec2, bool); 8]>::from_slice(&[(turned, start, true)]);
        while let Some((leader, anchor, has_turned)) = leaders.pop() {
            let children: SmallVec<[u32; 8]> = self.children_of(leader).collect();
            for child in children {
                let (from, mut angle) = (store.state(child).position, store.collider(child).angle);
                let local = self.turning.get(&child).filter(|_| has_turned);
                let Some((_, offset)) = self.parents.get_mut(&child) else { continue };
                if let Some(&(arm, relative)) = local {
                    let parent = store.collider(leader);
                    *offset = parent.rotation.apply(arm);
                    angle = clamp(parent.angle + relative, -MAX_COORDINATE, MAX_COORDINATE);
                }
                let position = (store.state(leader).position + *offset).within_range();
                match (swept, local.is_some()) {
                    (Some((start, step, length)), true) => {
                        let pivot = start + step.pivot - from;
                        store.turn(child, &TurnStep { position, angle, pivot, ..step }, length);
                    }
                    (Some((start, step, length)), false) => {
                        let arm = anchor - (start + step.pivot);
                        follow_arc(store, child, (step.motion, arm, length), position);
                    }
                    (None, turns) => {
                        if turns {
                            store.set_angle(child, angle);
                        }
                        if position != from && (turns || leader != turned) {
                            store.teleport(child, position);
                        }
                    }
                }
                leaders.push((child, if local.is_some() { from } else { anchor }, local.is_some()));
            }
        }
    }

    /// After `moved` has gone along `path`, or with none has teleported, moves its descendants.
    pub fn bring_children(&mut self, store: &mut Store, moved: u32, path: Option<&[Vec2]>) {
        let position = store.state(moved).position;
        self.measure_link(store, moved);
        let mut leaders = SmallVec::<[(u32, Vec2); 8]>::from_slice(&[(moved, Vec2::ZERO)]);
        while let Some((leader, lead)) = leaders.pop() {
            let children: SmallVec<[u32; 8]> = self.children_of(leader).collect();
            for child in children {
                let offset = lead + self.parents[&child].1;
                let shift = |corner: Vec2| (corner + offset).within_range();
                match path {
                    Some(path) => {
                        let own: SmallVec<[Vec2; 8]> = path.iter().copied().map(shift).collect();
                        store.travel(child, &own);
                    }
                    None => store.teleport(child, shift(position)),
                }
                leaders.push((child, offset));
            }
        }
    }
}

/// Takes a body that does not turn to `end`, alongside the point at `arm` from the pivot of `motion`.
fn follow_arc(store: &mut Store, slot: u32, (motion, arm, length): (Motion, Vec2, f64), end: Vec2) {
    let (start, angle) = (store.state(slot).position, store.collider(slot).angle);
    let bend = if arm == Vec2::ZERO { 0.0 } else { motion.turn.abs() };
    let chords = max(libm::ceil(bend / CHORD_TURN), 1.0) as u32;
    for chord in 1..=chords {
        let share = f64::from(chord) / f64::from(chords);
        let made = Motion::new(motion.shift * share, motion.turn * share).displacement_at(arm);
        let position = if chord == chords { end } else { (start + made).within_range() };
        let motion = Motion::from(position - store.state(slot).position);
        let step = TurnStep { position, angle, pivot: Vec2::ZERO, motion };
        store.turn(slot, &step, length / f64::from(chords));
    }
}
