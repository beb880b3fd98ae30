//! The bodies of a world, without the game's data. Every change to a body passes through here.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

use super::attach::Attachments;
use super::body::{Body, BodyKind};
use super::combat::Combat;
use super::events::FrameCache;
use super::events::journal::Journal;
use super::events::watch::Watcher;
use super::layers::{Layer, LayerTable, Layers};
use super::pairs::PairCache;
use crate::broad::{BroadPhase, FilterData, LayerFilter};
use crate::error::{Error, ErrorKind, Result};
use crate::handle::Handle;
use crate::math::{Aabb, Pose, Rotation, Vec2, check};
use crate::shape::{Placed, Rect, Shape};

/// What a body's bounds tell of its shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    /// The shape fills them.
    Box,
    Circle,
    Other,
}

/// What checking a handle and judging a pair read of a body: little enough to stay in the cache.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Identity {
    pub generation: u32,
    pub is_alive: bool,
    pub form: Form,
}

/// What every move and query reads of a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    pub position: Vec2,
    /// The bounds of the turned shape at position (0, 0).
    pub local: Aabb,
    pub layer: Layer,
    pub kind: BodyKind,
    /// Never true of a dead body. Exactly the enabled bodies are in the index.
    pub is_enabled: bool,
    /// Whether the shape fills its bounds.
    pub is_box: bool,
    pub is_one_way: bool,
    /// Whether it has a parent or children.
    pub is_attached: bool,
    pub is_riding: bool,
    /// Whether the ride was asked for, and so needs no floor.
    pub is_holding_on: bool,
    pub is_blocked_by_solids: bool,
    /// Whether its path is kept even if its layer is not watched.
    pub keeps_path: bool,
}

impl Place {
    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        self.local.translated(self.position)
    }

    #[inline(always)]
    fn jump(&mut self, slot: u32, position: Vec2, journal: &mut Journal) {
        journal.note_jump(slot, self);
        (self.position, self.is_riding) = (position, false);
    }

    #[inline]
    pub fn tag(&self) -> FilterData {
        FilterData { layer: self.layer.0, solid: self.kind == BodyKind::Solid }
    }
}

/// The solid that an actor rides. It counts only while [`Place::is_riding`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Ride {
    pub slot: u32,
    pub generation: u32,
    /// The `up` of the actor's last walk, which tells floors from walls when it is carried.
    pub up: [f32; 2],
}

/// The rest of a body.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Detail {
    pub shape: Shape,
    pub angle: f64,
    pub rotation: Rotation,
    pub blocked_by_layers: u64,
    pub ride: Ride,
}

#[derive(Clone)]
pub(super) struct Scene {
    /// Tells this world's handles from another's. No result depends on it.
    pub id: u32,
    pub identities: Vec<Identity>,
    pub places: Vec<Place>,
    pub details: Vec<Detail>,
    /// Dead slots. The last is used first.
    pub free: Vec<u32>,
    pub layers: LayerTable,
    /// The unit directions of one-way bodies, in their own coordinates.
    pub facings: BTreeMap<u32, Vec2>,
    pub attachments: Attachments,
    pub watchers: Vec<Watcher>,
    pub journal: Journal,
    pub combat: Combat,
    pub frame_cache: FrameCache,
    pub index: BroadPhase,
    /// Belongs with `index`: replace both or neither.
    pub pair_cache: PairCache,
}

impl Scene {
    pub fn new(layers: LayerTable) -> Self {
        static WORLDS: AtomicU32 = AtomicU32::new(0);
        Self::with_id(WORLDS.fetch_add(1, Ordering::Relaxed), layers)
    }

    pub fn with_id(id: u32, layers: LayerTable) -> Self {
        Self {
            id,
            identities: Vec::new(),
            places: Vec::new(),
            details: Vec::new(),
            free: Vec::new(),
            layers,
            facings: BTreeMap::new(),
            attachments: Attachments::default(),
            watchers: Vec::new(),
            journal: Journal::default(),
            combat: Combat::default(),
            frame_cache: FrameCache::default(),
            index: BroadPhase::default(),
            pair_cache: PairCache::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.places.len() - self.free.len()
    }

    #[inline]
    pub fn place(&self, slot: u32) -> &Place {
        &self.places[slot as usize]
    }

    #[inline]
    pub fn detail(&self, slot: u32) -> &Detail {
        &self.details[slot as usize]
    }

    #[inline]
    pub fn handle(&self, slot: u32) -> Handle {
        Handle { slot, generation: self.identities[slot as usize].generation, world: self.id }
    }

    #[inline]
    pub fn form(&self, slot: u32) -> Form {
        self.identities[slot as usize].form
    }

    #[inline]
    pub fn handle_from_bits(&self, bits: u64) -> Handle {
        Handle { slot: bits as u32, generation: (bits >> 32) as u32, world: self.id }
    }

    /// The slot of a living body of this world.
    #[inline(always)]
    pub fn living(&self, body: Handle) -> Option<u32> {
        let Identity { generation, is_alive, .. } = *self.identities.get(body.index())?;
        (is_alive & (generation == body.generation) & (body.world == self.id)).then_some(body.slot)
    }

    #[inline]
    pub fn slot(&self, body: Handle) -> Result<u32> {
        self.living(body).ok_or_else(|| self.refuse(body))
    }

    pub fn check_world(&self, body: Handle) -> Result<()> {
        if body.world == self.id { Ok(()) } else { Err(self.refuse(body)) }
    }

    #[cold]
    pub fn refuse(&self, body: Handle) -> Error {
        if body.world == self.id {
            Error::new(ErrorKind::DeadBody, format_args!("{body:?} is dead: it has been removed"))
        } else {
            Error::new(ErrorKind::ForeignBody, format_args!("{body:?} belongs to another world"))
        }
    }

    #[cfg_attr(not(carom_small), inline(always))]
    pub fn placed(&self, slot: u32) -> Placed<'_> {
        let Detail { shape, rotation, .. } = self.detail(slot);
        Placed::new(shape, Pose { position: self.place(slot).position, rotation: *rotation })
    }

    #[inline]
    pub fn blocked_by(&self, slot: u32) -> Layers {
        let (layers, solids) =
            (self.detail(slot).blocked_by_layers, self.place(slot).is_blocked_by_solids);
        Layers(LayerFilter { layers, solids })
    }

    /// The direction in the world that a one-way body faces.
    #[inline]
    pub fn facing(&self, slot: u32) -> Option<Vec2> {
        let own = if self.place(slot).is_one_way { self.facings.get(&slot) } else { None };
        own.map(|&own| self.detail(slot).rotation.apply(own))
    }

    pub fn add(&mut self, body: Body, kind: BodyKind) -> Result<Handle> {
        let position = body.position.checked("position")?;
        let angle = check::coordinate("angle", body.angle)?;
        let facing = body.one_way.map(|facing| facing.checked_direction("one_way")).transpose()?;
        if self.len() >= BroadPhase::MAX_IDS {
            return Err(Error::new(ErrorKind::LimitExceeded, "a world has at most 2^29 bodies"));
        }
        let layer = self.layers.resolve(&body.layer)?;
        let slot = self.free.pop().unwrap_or(self.places.len() as u32);
        let place = Place {
            position,
            local: Aabb::default(),
            layer,
            kind,
            is_enabled: false,
            is_box: false,
            is_one_way: false,
            is_attached: false,
            is_riding: false,
            is_holding_on: false,
            is_blocked_by_solids: body.blocked_by.0.solids,
            keeps_path: false,
        };
        let detail = Detail {
            shape: body.shape,
            angle,
            rotation: Rotation::new(angle),
            blocked_by_layers: body.blocked_by.0.layers,
            ride: Ride::default(),
        };
        if slot as usize == self.places.len() {
            self.identities.push(Identity { generation: 0, is_alive: true, form: Form::Other });
            self.places.push(place);
            self.details.push(detail);
        } else {
            self.identities[slot as usize].is_alive = true;
            (self.places[slot as usize], self.details[slot as usize]) = (place, detail);
        }
        self.measure(slot);
        self.set_facing(slot, facing);
        self.set_enabled(slot, body.enabled);
        Ok(self.handle(slot))
    }

    pub fn remove(&mut self, slot: u32) {
        self.retire_fighter(slot);
        self.note_change(slot);
        self.set_enabled(slot, false);
        self.set_facing(slot, None);
        self.cut_attachments(slot);
        let identity = &mut self.identities[slot as usize];
        (identity.is_alive, identity.generation) = (false, identity.generation.wrapping_add(1));
        // A large shape must not outlive its body.
        self.details[slot as usize].shape = Rect::from_bounds(Aabb::default()).into();
        self.free.push(slot);
    }

    pub fn set_enabled(&mut self, slot: u32, enabled: bool) {
        if enabled != self.place(slot).is_enabled {
            self.note_change(slot);
        }
        let place = &mut self.places[slot as usize];
        match (std::mem::replace(&mut place.is_enabled, enabled), enabled) {
            (false, true) => self.index.insert(slot, place.bounds(), place.tag()),
            (true, false) => self.index.remove(slot),
            _ => {}
        }
    }

    pub fn set_layer(&mut self, slot: u32, layer: Layer) {
        let Place { layer: before, is_enabled, .. } = *self.place(slot);
        if layer != before {
            self.note_change(slot);
            self.set_enabled(slot, false);
            self.places[slot as usize].layer = layer;
            self.set_enabled(slot, is_enabled);
        }
    }

    pub fn set_facing(&mut self, slot: u32, facing: Option<Vec2>) {
        let was_one_way =
            std::mem::replace(&mut self.places[slot as usize].is_one_way, facing.is_some());
        if let Some(facing) = facing {
            self.facings.insert(slot, facing);
        } else if was_one_way {
            self.facings.remove(&slot);
        }
    }

    /// Changes a body's shape or angle. `change` must leave them as they were if it fails.
    pub fn reshape<R>(
        &mut self,
        slot: u32,
        change: impl FnOnce(&mut Detail) -> Result<R>,
    ) -> Result<R> {
        let is_noted = self.note_change(slot);
        let result = change(&mut self.details[slot as usize]);
        if result.is_err() {
            if is_noted {
                self.forget_change();
            }
            return result;
        }
        self.measure(slot);
        self.put(slot, self.place(slot).position);
        result
    }

    /// Brings what a body's place says of its shape up to date.
    pub fn measure(&mut self, slot: u32) {
        let local = self.placed(slot).local_bounds();
        let Detail { shape, rotation, .. } = self.detail(slot);
        let is_box = matches!(shape, Shape::Rect(_)) && rotation.keeps_axes();
        let form = match shape {
            _ if is_box => Form::Box,
            // Far from its body's position, a circle's bounds have lost too much to rounding.
            Shape::Circle(circle) if circle.center().longer_side() <= 1e6 => Form::Circle,
            _ => Form::Other,
        };
        self.identities[slot as usize].form = form;
        let place = &mut self.places[slot as usize];
        (place.local, place.is_box) = (local, is_box);
    }

    /// A jump to `position`, with all that is attached.
    #[inline]
    pub fn teleport(&mut self, slot: u32, position: Vec2) {
        self.teleport_alone(slot, position);
        if self.place(slot).is_attached {
            self.bring_children(slot, None);
        }
    }

    /// [`Self::teleport`] for each, in a loop that is tight if nothing is attached.
    #[inline]
    pub fn teleport_each(&mut self, bodies: &[Handle], positions: &[impl Into<Vec2> + Copy]) {
        if !self.attachments.is_empty() {
            let jumps = bodies.iter().zip(positions);
            return jumps.for_each(|(body, &position)| self.teleport(body.slot, position.into()));
        }
        let (places, journal) = (&mut self.places[..], &mut self.journal);
        let positions = &positions[..bodies.len()];
        self.index.update_each(
            bodies.len(),
            #[inline(always)]
            |at| {
                let slot = bodies[at].slot;
                let place = &mut places[slot as usize];
                place.jump(slot, positions[at].into(), journal);
                place.is_enabled.then_some((slot, place.bounds()))
            },
        );
    }

    #[inline]
    pub fn teleport_alone(&mut self, slot: u32, position: Vec2) {
        self.places[slot as usize].jump(slot, position, &mut self.journal);
        self.put(slot, position);
    }

    /// A swept move through the corners of `path`, with all that is attached.
    #[inline]
    pub fn travel(&mut self, slot: u32, path: &[Vec2]) {
        if !path.iter().all(|corner| corner.is_valid()) {
            // A surface has turned the move out of range.
            return self.travel(
                slot,
                &path.iter().map(|corner| corner.within_range()).collect::<Vec<_>>(),
            );
        }
        self.travel_alone(slot, path);
        if self.place(slot).is_attached && !path.is_empty() {
            self.bring_children(slot, Some(path));
        }
    }

    #[inline]
    pub fn travel_alone(&mut self, slot: u32, path: &[Vec2]) {
        if let Some(&end) = path.last() {
            self.note_sweep(slot, path);
            self.put(slot, end);
        }
    }

    #[inline]
    fn put(&mut self, slot: u32, position: Vec2) {
        let place = &mut self.places[slot as usize];
        place.position = position;
        if place.is_enabled {
            self.index.update(slot, place.bounds());
        }
    }
}
