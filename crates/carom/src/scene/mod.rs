//! The bodies together with the links between them, and the moves that respect those links.
//!
//! A feature that moves bodies takes a [`Scene`]. One that only reads them takes the [`Store`].

mod blockers;
mod moves;
mod reshape;
mod riders;
mod turns;

use std::collections::BTreeMap;

use crate::attach::Attachments;
use crate::handle::Handle;
use crate::ignore::Ignores;
use crate::mass::{DEFAULT_MASS, Masses};
use crate::math::Vec2;
use crate::push_settings::{PushSettings, Pushers};
use crate::ride::Rides;
use crate::store::Store;

#[derive(Clone)]
pub(crate) struct Scene {
    pub store: Store,
    pub attachments: Attachments,
    pub rides: Rides,
    pub ignores: Ignores,
    pub pushers: Pushers,
    /// By slot, as offsets from the position. See [`Self::reshape`].
    pub former_centers: BTreeMap<u32, Vec2>,
    pub masses: Masses,
}

impl Scene {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            attachments: Attachments::default(),
            rides: Rides::default(),
            ignores: Ignores::default(),
            pushers: Pushers::default(),
            former_centers: BTreeMap::new(),
            masses: Masses::default(),
        }
    }

    /// A copy with an empty broad phase.
    pub fn without_caches(&self) -> Self {
        let mut copy = Self::new(self.store.without_caches());
        copy.copy_links(self);
        copy
    }

    pub fn restore(&mut self, saved: &Self) {
        self.store.restore(&saved.store);
        self.copy_links(saved);
    }

    fn copy_links(&mut self, other: &Self) {
        // Every field is named, so that a new one cannot be forgotten.
        let Self { store: _, former_centers, attachments, rides, ignores, pushers, masses } = other;
        self.former_centers.clone_from(former_centers);
        self.masses.clone_from(masses);
        self.ignores.clone_from(ignores);
        self.pushers.clone_from(pushers);
        self.attachments.clone_from(attachments);
        self.rides.clone_from(rides);
    }

    pub fn remove(&mut self, slot: u32) {
        self.attachments.remove_body(&mut self.store, slot);
        self.ignores.remove_body(&mut self.store, slot);
        self.pushers.set(&mut self.store, slot, PushSettings::default());
        self.forget_former_center(slot);
        self.masses.set(slot, DEFAULT_MASS);
        self.store.remove(slot);
    }

    /// Teleports a body and its descendants.
    #[inline]
    pub fn teleport(&mut self, slot: u32, position: Vec2) {
        self.forget_former_center(slot);
        self.store.teleport(slot, position);
        if self.store.state(slot).is_attached {
            self.attachments.bring_children(&mut self.store, slot, None);
        }
    }

    /// [`Self::teleport`] for each, as one batch if nothing is attached.
    #[inline]
    pub fn teleport_each(&mut self, bodies: &[Handle], positions: &[impl Into<Vec2> + Copy]) {
        if self.attachments.is_empty() {
            if !self.former_centers.is_empty() {
                bodies.iter().for_each(|body| self.forget_former_center(body.slot));
            }
            return self.store.teleport_each(bodies, positions);
        }
        for (body, &position) in bodies.iter().zip(positions) {
            self.teleport(body.slot, position.into());
        }
    }

    /// Moves a body through the corners of `path`, and its descendants alongside.
    #[inline]
    pub fn travel(&mut self, slot: u32, path: &[Vec2]) {
        if !path.iter().all(|corner| corner.is_valid()) {
            // A surface has deflected the move out of range.
            let clamped: Vec<Vec2> = path.iter().map(|corner| corner.within_range()).collect();
            return self.travel(slot, &clamped);
        }
        self.store.travel(slot, path);
        if self.store.state(slot).is_attached && !path.is_empty() {
            self.attachments.bring_children(&mut self.store, slot, Some(path));
        }
        if self.store.state(slot).has_ignores {
            self.ignores.end_move(&mut self.store, slot);
        }
    }

    /// Call after a swept move that is no walk.
    #[inline]
    pub fn end_ride_if_apart(&mut self, slot: u32) {
        self.rides.end_if_apart(&mut self.store, slot);
    }
}
