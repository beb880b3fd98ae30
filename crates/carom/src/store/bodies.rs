//! Slot storage with generational handles. Every change to a body passes through here, which keeps
//! the broad phase and the journal up to date.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

use super::body::{Body, BodyKind};
use super::journal::Journal;
use super::layers::{Layer, LayerTable, Layers};
use super::records::{BodyState, Collider, ShapeClass, SlotHeader};
use crate::broad::{BroadPhase, LayerFilter};
use crate::error::{Error, ErrorKind, Result};
use crate::handle::Handle;
use crate::math::{Aabb, Pose, Rotation, Vec2, check};
use crate::shape::{Placed, Rect, Shape};

#[derive(Clone)]
pub(crate) struct Store {
    /// Tells this world's handles from another's. No result depends on it.
    pub id: u32,
    pub headers: Vec<SlotHeader>,
    pub states: Vec<BodyState>,
    pub colliders: Vec<Collider>,
    /// Dead slots. The last is used first.
    pub free: Vec<u32>,
    pub layers: LayerTable,
    /// The unit directions of one-way bodies, in their own coordinates.
    pub facings: BTreeMap<u32, Vec2>,
    pub journal: Journal,
    pub broad_phase: BroadPhase,
}

impl Store {
    pub fn new(layers: LayerTable) -> Self {
        static WORLDS: AtomicU32 = AtomicU32::new(0);
        Self::with_id(WORLDS.fetch_add(1, Ordering::Relaxed), layers)
    }

    pub fn with_id(id: u32, layers: LayerTable) -> Self {
        Self {
            id,
            headers: Vec::new(),
            states: Vec::new(),
            colliders: Vec::new(),
            free: Vec::new(),
            layers,
            facings: BTreeMap::new(),
            journal: Journal::default(),
            broad_phase: BroadPhase::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.states.len() - self.free.len()
    }

    #[inline]
    pub fn state(&self, slot: u32) -> &BodyState {
        &self.states[slot as usize]
    }

    #[inline]
    pub fn collider(&self, slot: u32) -> &Collider {
        &self.colliders[slot as usize]
    }

    #[inline]
    pub fn handle(&self, slot: u32) -> Handle {
        Handle { slot, generation: self.headers[slot as usize].generation, world: self.id }
    }

    #[inline]
    pub fn shape_class(&self, slot: u32) -> ShapeClass {
        self.headers[slot as usize].shape_class
    }

    #[inline]
    pub fn handle_from_bits(&self, bits: u64) -> Handle {
        Handle { slot: bits as u32, generation: (bits >> 32) as u32, world: self.id }
    }

    /// The slot of a living body of this world.
    #[inline]
    pub fn living(&self, body: Handle) -> Option<u32> {
        let SlotHeader { generation, is_alive, .. } = *self.headers.get(body.index())?;
        (is_alive & (generation == body.generation) & (body.world == self.id)).then_some(body.slot)
    }

    #[inline]
    pub fn slot(&self, body: Handle) -> Result<u32> {
        self.living(body).ok_or_else(|| self.refuse(body))
    }

    /// The slot of a body whose move by `delta` stays in range.
    #[inline]
    pub fn check_move(&self, body: Handle, delta: Vec2) -> Result<u32> {
        let slot = self.slot(body)?;
        (self.state(slot).position + delta.checked("delta")?).checked("position + delta")?;
        Ok(slot)
    }

    pub fn check_world(&self, body: Handle) -> Result<()> {
        if body.world == self.id { Ok(()) } else { Err(self.refuse(body)) }
    }

    /// A living body as an error message names it.
    #[cold]
    pub fn describe(&self, slot: u32) -> String {
        let BodyState { kind, layer, position, .. } = *self.state(slot);
        let kind = match kind {
            BodyKind::Plain => "plain body",
            BodyKind::Solid => "solid",
            BodyKind::Actor => "actor",
        };
        format!(
            "the {kind} on layer {:?} at {position}",
            self.layers.name(layer).unwrap_or_default()
        )
    }

    #[cold]
    pub fn refuse(&self, body: Handle) -> Error {
        if body.world == self.id {
            Error::new(ErrorKind::DeadBody, "the body is dead: it has been removed")
        } else {
            Error::new(ErrorKind::ForeignBody, "the body belongs to another world")
        }
    }

    #[cfg_attr(not(carom_small), inline(always))]
    pub fn placed(&self, slot: u32) -> Placed<'_> {
        let Collider { shape, rotation, .. } = self.collider(slot);
        Placed::new(shape, Pose { position: self.state(slot).position, rotation: *rotation })
    }

    #[inline]
    pub fn blocked_by(&self, slot: u32) -> Layers {
        let (layers, solids) =
            (self.collider(slot).blocked_by_layers, self.state(slot).is_blocked_by_solids);
        Layers(LayerFilter { layers, solids })
    }

    /// The direction in the world that a one-way body faces.
    #[inline]
    pub fn facing(&self, slot: u32) -> Option<Vec2> {
        let own = if self.state(slot).is_one_way { self.facings.get(&slot) } else { None };
        own.map(|&own| self.collider(slot).rotation.apply(own))
    }

    pub fn add(&mut self, body: Body, kind: BodyKind) -> Result<Handle> {
        let position = body.position.checked("position")?;
        let angle = check::coordinate("angle", body.angle)?;
        let facing = body.one_way.map(|facing| facing.checked_direction("one_way")).transpose()?;
        if self.len() >= BroadPhase::MAX_IDS {
            return Err(Error::new(ErrorKind::LimitExceeded, "a world has at most 2^29 bodies"));
        }
        let layer = self.layers.resolve(&body.layer)?;
        let slot = self.free.pop().unwrap_or(self.states.len() as u32);
        let state = BodyState {
            is_blocked_by_solids: body.blocked_by.0.solids,
            ..BodyState::new(position, layer, kind)
        };
        let collider = Collider {
            shape: body.shape,
            angle,
            rotation: Rotation::new(angle),
            blocked_by_layers: body.blocked_by.0.layers,
        };
        if slot as usize == self.states.len() {
            self.headers.push(SlotHeader {
                generation: 0,
                is_alive: true,
                shape_class: ShapeClass::Other,
            });
            self.states.push(state);
            self.colliders.push(collider);
        } else {
            self.headers[slot as usize].is_alive = true;
            (self.states[slot as usize], self.colliders[slot as usize]) = (state, collider);
        }
        self.measure(slot);
        self.set_facing(slot, facing);
        self.set_enabled(slot, body.enabled);
        Ok(self.handle(slot))
    }

    pub fn remove(&mut self, slot: u32) {
        self.note_edit(slot);
        self.set_enabled(slot, false);
        self.set_facing(slot, None);
        let header = &mut self.headers[slot as usize];
        (header.is_alive, header.generation) = (false, header.generation.wrapping_add(1));
        // A large shape must not outlive its body.
        self.colliders[slot as usize].shape = Rect::from_bounds(Aabb::default()).into();
        self.free.push(slot);
    }

    pub fn set_enabled(&mut self, slot: u32, enabled: bool) {
        if enabled != self.state(slot).is_enabled {
            self.note_edit(slot);
        }
        let state = &mut self.states[slot as usize];
        match (std::mem::replace(&mut state.is_enabled, enabled), enabled) {
            (false, true) => self.broad_phase.insert(slot, state.bounds(), state.filter_data()),
            (true, false) => self.broad_phase.remove(slot),
            _ => {}
        }
    }

    pub fn set_layer(&mut self, slot: u32, layer: Layer) {
        let BodyState { layer: before, is_enabled, .. } = *self.state(slot);
        if layer != before {
            self.note_edit(slot);
            self.set_enabled(slot, false);
            self.states[slot as usize].layer = layer;
            self.set_enabled(slot, is_enabled);
        }
    }

    pub fn set_facing(&mut self, slot: u32, facing: Option<Vec2>) {
        let was_one_way =
            std::mem::replace(&mut self.states[slot as usize].is_one_way, facing.is_some());
        if let Some(facing) = facing {
            self.facings.insert(slot, facing);
        } else if was_one_way {
            self.facings.remove(&slot);
        }
    }

    /// Changes a body's shape or angle. `change` must leave them as they were if it fails.
    pub fn reshape<R, E>(
        &mut self,
        slot: u32,
        change: impl FnOnce(&mut Collider) -> Result<R, E>,
    ) -> Result<R, E> {
        let is_noted = self.note_edit(slot);
        let result = change(&mut self.colliders[slot as usize]);
        if result.is_err() {
            if is_noted {
                self.journal.forget_edit();
            }
            return result;
        }
        self.measure(slot);
        self.put(slot, self.state(slot).position);
        result
    }

    /// Recomputes a body's local AABB and shape class.
    pub fn measure(&mut self, slot: u32) {
        let local = self.placed(slot).local_bounds();
        let Collider { shape, rotation, .. } = self.collider(slot);
        let is_box = matches!(shape, Shape::Rect(_)) && rotation.keeps_axes();
        let class = match shape {
            _ if is_box => ShapeClass::Box,
            // Far from its body's position, a circle's bounds have lost too much to rounding.
            Shape::Circle(circle) if circle.center().longer_side() <= 1e6 => ShapeClass::Circle,
            _ => ShapeClass::Other,
        };
        self.headers[slot as usize].shape_class = class;
        let state = &mut self.states[slot as usize];
        (state.local, state.is_box) = (local, is_box);
    }

    /// [`Self::teleport`] for each, as one batch for the broad phase.
    #[inline]
    pub fn teleport_each(&mut self, bodies: &[Handle], positions: &[impl Into<Vec2> + Copy]) {
        let (states, journal) = (&mut self.states[..], &mut self.journal);
        let positions = &positions[..bodies.len()];
        self.broad_phase.update_each(
            bodies.len(),
            #[inline(always)]
            |at| {
                let slot = bodies[at].slot;
                let state = &mut states[slot as usize];
                journal.note_teleport(slot, state);
                (state.position, state.is_riding, state.was_carried) =
                    (positions[at].into(), false, false);
                state.is_enabled.then_some((slot, state.bounds()))
            },
        );
    }

    #[inline]
    pub fn teleport(&mut self, slot: u32, position: Vec2) {
        let state = &mut self.states[slot as usize];
        self.journal.note_teleport(slot, state);
        (state.is_riding, state.was_carried) = (false, false);
        self.put(slot, position);
    }

    /// A swept move through the corners of `path`.
    #[inline]
    pub fn travel(&mut self, slot: u32, path: &[Vec2]) {
        if let Some(&end) = path.last() {
            self.journal.note_sweep(slot, &self.states[slot as usize], path);
            self.put(slot, end);
        }
    }

    /// Has a body's path kept whatever its layer, or only if that is watched.
    pub fn keep_path(&mut self, slot: u32, keeps_path: bool) {
        if !keeps_path {
            self.note_edit(slot);
        }
        self.states[slot as usize].keeps_path = keeps_path;
    }

    /// Call before any change to what a body overlaps, but of position. Gives whether the journal
    /// has a new entry.
    #[inline]
    pub fn note_edit(&mut self, slot: u32) -> bool {
        let at = slot as usize;
        self.journal.note_edit(
            (slot, self.headers[at].generation),
            &self.states[at],
            &self.colliders[at],
        )
    }

    #[inline]
    pub(super) fn put(&mut self, slot: u32, position: Vec2) {
        let state = &mut self.states[slot as usize];
        state.position = position;
        if state.is_enabled {
            self.broad_phase.update(slot, state.bounds());
        }
    }
}
