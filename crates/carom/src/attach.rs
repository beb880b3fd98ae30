//! Parent and child links: a child keeps its offset from its parent.

use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use crate::broad::Pair;
use crate::math::Vec2;
use crate::store::Store;

/// Who follows whom, by slot.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Attachments {
    /// Each child's parent, and its offset from it.
    pub parents: BTreeMap<u32, (u32, Vec2)>,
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

    /// The body at the head of those that `body` follows, or itself.
    pub fn leader(&self, body: u32) -> u32 {
        self.lineage(body).last().unwrap_or(body)
    }

    /// Whether `body` is `leader` or follows it, however indirectly.
    pub fn follows(&self, body: u32, leader: u32) -> bool {
        self.lineage(body).any(|body| body == leader)
    }

    /// Links `child` to `parent` at its present offset. That must close no loop.
    pub fn attach(&mut self, store: &mut Store, child: u32, parent: u32) {
        self.detach(store, child);
        self.insert(child, parent, store.state(child).position - store.state(parent).position);
        self.update_flag(store, child);
        self.update_flag(store, parent);
    }

    pub fn detach(&mut self, store: &mut Store, child: u32) {
        if let Some((parent, _)) = self.parents.remove(&child) {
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

    /// After `moved` has gone along `path`, or with none has teleported, moves its descendants.
    pub fn bring_children(&mut self, store: &mut Store, moved: u32, path: Option<&[Vec2]>) {
        let position = store.state(moved).position;
        if let Some((parent, offset)) = self.parents.get_mut(&moved) {
            *offset = position - store.states[*parent as usize].position;
        }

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
