//! Bodies that follow others.

use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use super::World;
use super::scene::Scene;
use crate::broad::Pair;
use crate::error::{Error, Result};
use crate::handle::Handle;
use crate::math::Vec2;

/// Who follows whom, by slot.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Attachments {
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

    /// The body at the head of those that `body` follows, or itself.
    pub fn leader(&self, body: u32) -> u32 {
        std::iter::successors(Some(body), |&body| self.parent(body)).last().unwrap_or(body)
    }

    /// Whether `body` is `leader` or follows it, however indirectly.
    pub fn follows(&self, body: u32, leader: u32) -> bool {
        std::iter::successors(Some(body), |&body| self.parent(body)).any(|body| body == leader)
    }
}

impl<T> World<T> {
    /// Makes `child` follow `parent` at its present offset, along the same swept paths and through
    /// the same teleports. Nothing blocks it on the way, and it does not block its parent. It does not
    /// turn with its parent. Moving the child itself changes the offset. An attached solid neither
    /// carries nor pushes: to make it do so, give it its own [`move_and_carry`](Self::move_and_carry).
    pub fn attach(&mut self, child: Handle, parent: Handle) -> Result<()> {
        let scene = &mut self.scene;
        let (follower, leader) = (scene.slot(child)?, scene.slot(parent)?);
        if scene.attachments.follows(leader, follower) {
            let message = format!("attaching {child:?} to {parent:?} would make it follow itself");
            return Err(Error::invalid(message));
        }
        scene.detach(follower);
        let offset = scene.place(follower).position - scene.place(leader).position;
        scene.attachments.insert(follower, leader, offset);
        scene.note_attachment(follower);
        scene.note_attachment(leader);
        Ok(())
    }

    /// Lets a body go its own way again. Removing its parent does the same.
    pub fn detach(&mut self, child: Handle) -> Result<()> {
        self.scene.detach(self.scene.slot(child)?);
        Ok(())
    }
}

impl Scene {
    fn detach(&mut self, child: u32) {
        if let Some((parent, _)) = self.attachments.parents.remove(&child) {
            self.attachments.children.remove(&Pair::new(parent, child));
            self.note_attachment(child);
            self.note_attachment(parent);
        }
    }

    fn note_attachment(&mut self, slot: u32) {
        let links = &self.attachments;
        self.places[slot as usize].is_attached =
            links.parent(slot).is_some() || links.children_of(slot).next().is_some();
    }

    pub fn cut_attachments(&mut self, slot: u32) {
        if self.place(slot).is_attached {
            let children: Vec<u32> = self.attachments.children_of(slot).collect();
            children.into_iter().chain([slot]).for_each(|child| self.detach(child));
        }
    }

    /// After `moved` has gone along `path`, or with none has jumped, brings all that follows it.
    pub fn bring_children(&mut self, moved: u32, path: Option<&[Vec2]>) {
        let position = self.place(moved).position;
        if let Some((parent, offset)) = self.attachments.parents.get_mut(&moved) {
            *offset = position - self.places[*parent as usize].position;
        }

        let mut leaders = SmallVec::<[(u32, Vec2); 8]>::from_slice(&[(moved, Vec2::ZERO)]);
        while let Some((leader, lead)) = leaders.pop() {
            let children: SmallVec<[u32; 8]> = self.attachments.children_of(leader).collect();
            for child in children {
                let offset = lead + self.attachments.parents[&child].1;
                let shift = |corner: Vec2| (corner + offset).within_range();
                match path {
                    Some(path) => {
                        let own: SmallVec<[Vec2; 8]> = path.iter().copied().map(shift).collect();
                        self.travel_alone(child, &own);
                    }
                    None => self.teleport_alone(child, shift(position)),
                }
                leaders.push((child, offset));
            }
        }
    }
}
