//! A group that is read once and then asked about many sprites.

use carom::{Handle, Rect, World};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::collider::{Callback, Collider, ColliderReader, aabbs_overlap};
use super::pygame::Pygame;
use crate::error::Result;
use crate::read::Any;

/// Building an index costs about as much as this many scans of the members.
const SCANS_PER_INDEX: usize = 64;

/// The members of a group. It is valid for as long as none of the game's code runs.
#[pyclass(module = "carom._native")]
pub struct GroupIndex {
    pygame: Py<Pygame>,
    test: Callback,
    collided: Option<Py<PyAny>>,
    may_write: bool,
    members: Vec<(Py<PyAny>, Collider)>,
    /// The members' AABBs, contiguous for linear scans.
    aabbs: Vec<[f64; 4]>,
    is_killed: Vec<bool>,
    survivors: usize,
    /// The AABBs as bodies, for the core's broad phase. Handles sort in the order of adding, which is the group's.
    index: Option<World>,
    scans: usize,
}

fn rect_of([left, top, right, bottom]: [f64; 4]) -> Result<Rect> {
    Ok(Rect::new(left, top, right - left, bottom - top)?)
}

impl GroupIndex {
    pub fn new(
        pygame: &Bound<Pygame>,
        sprites: &Bound<PyList>,
        collided: Option<&Any>,
        may_write: bool,
    ) -> Option<Self> {
        let test = Callback::of(collided, &pygame.get().builtins)?;
        let mut reader = ColliderReader::new(pygame.py(), pygame.get(), test, may_write);
        let mut members = Vec::with_capacity(sprites.len());
        for sprite in sprites {
            let collider = reader.read(&sprite)?;
            members.push((sprite.unbind(), collider));
        }
        Some(Self {
            pygame: pygame.clone().unbind(),
            test,
            collided: collided.map(|collided| collided.clone().unbind()),
            may_write,
            aabbs: members.iter().map(|(_, collider)| collider.aabb).collect(),
            is_killed: vec![false; members.len()],
            survivors: members.len(),
            members,
            index: None,
            scans: 0,
        })
    }

    /// Fills `near` with the members whose AABBs overlap `aabb`, in order.
    fn find_near(
        &mut self,
        aabb: [f64; 4],
        handles: &mut Vec<Handle>,
        near: &mut Vec<usize>,
    ) -> Result {
        // A group that has been queried several times is likely to be queried again.
        if self.scans == SCANS_PER_INDEX / 4 && self.members.len() > SCANS_PER_INDEX {
            let mut index = World::new();
            for &aabb in &self.aabbs {
                index.add(rect_of(aabb)?, ())?;
            }
            self.index = Some(index);
        }
        self.scans += 1;
        near.clear();
        match &self.index {
            Some(index) => {
                index.overlapping(&rect_of(aabb)?).fill(handles);
                near.extend(handles.iter().map(|handle| handle.index()));
            }
            None => near
                .extend((0..self.aabbs.len()).filter(|&at| aabbs_overlap(&aabb, &self.aabbs[at]))),
        }
        Ok(())
    }
}

#[pymethods]
impl GroupIndex {
    /// Goes through `sprites` from `start`, and puts each one's hits in `found`.
    ///
    /// Returns where it stopped, which is at the end, or at a sprite that cannot be read safely. With
    /// no `found` it also stops at a sprite with hits, and returns them too.
    fn scan<'py>(
        &mut self,
        sprites: &Bound<'py, PyList>,
        start: usize,
        found: Option<&Any<'py>>,
    ) -> Result<(usize, Option<Bound<'py, PyList>>)> {
        let py = sprites.py();
        // With no members pygame gives no sprite a radius, but it may still look at rects.
        let may_write = self.may_write && self.survivors > 0;
        let (pygame, collided) = (self.pygame.bind(py).clone(), self.collided.as_ref());
        let collided = collided.map(|collided| collided.bind(py).clone());
        let mut reader = ColliderReader::new(py, pygame.get(), self.test, may_write);
        let (mut handles, mut near, mut hits) = (Vec::new(), Vec::new(), Vec::new());
        for at in start..sprites.len() {
            let sprite = sprites.get_item(at)?;
            let Some(collider) = reader.read(&sprite) else { return Ok((at, None)) };
            self.find_near(collider.aabb, &mut handles, &mut near)?;
            for &member in near.iter().filter(|&&member| !self.is_killed[member]) {
                let (member, other) = &self.members[member];
                let member = member.bind(py);
                if self.test.collides((&sprite, &collider), (member, other), collided.as_ref())? {
                    hits.push(member.clone());
                }
            }
            if !hits.is_empty() {
                let hits = PyList::new(py, hits.drain(..))?;
                let Some(found) = found else { return Ok((at, Some(hits))) };
                found.set_item(sprite, hits)?;
            }
        }
        Ok((sprites.len(), None))
    }

    /// Forgets a member that has left the group.
    fn discard(&mut self, sprite: &Any) {
        let at = self.members.iter().position(|(member, _)| member.is(sprite));
        if let Some(at) = at.filter(|&at| !self.is_killed[at]) {
            self.is_killed[at] = true;
            self.survivors -= 1;
        }
    }
}
