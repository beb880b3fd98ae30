//! What format 2 adds to format 1: a list of records, each a piece of state that is not at its
//! default. A snapshot in format 1 is one with an empty list, and has the same checksum as before.
//!
//! To save more state, add a variant at the end of [`Extension`].

use serde::{Deserialize, Serialize};

use super::fields::{self, StoredVec2, require};
use super::state::{SavedState, StateRef};
use crate::broad::LayerFilter;
use crate::error::Result;
use crate::ignore::Until;
use crate::mass::Masses;
use crate::math::{MAX_COORDINATE, check};
use crate::movement::SlopeLimit;
use crate::push_settings::PushSettings;
use crate::ride::Ride;
use crate::store::Layers;

#[derive(Serialize, Deserialize)]
pub(super) enum Extension {
    Ignore { slots: (u32, u32), until_clear: bool },
    EndedIgnore { bodies: (u64, u64), entry: u32 },
    Pusher { slot: u32, layers: u64, solids: bool, carries: bool },
    RideSlope { slot: u32, floor_cosine: f64 },
    Carried { slot: u32, shift: StoredVec2 },
    TurningChild { slot: u32, offset: StoredVec2, angle: f64 },
    FormerCenter { slot: u32, offset: StoredVec2 },
    Mass { slot: u32, mass: f64 },
}

impl Extension {
    /// The records of a state, in an order that depends on that state alone.
    pub fn all_of(state: StateRef) -> Vec<Self> {
        let (scene, mut records) = (state.scene, Vec::new());
        for (a, b, until) in scene.ignores.iter() {
            records.push(Self::Ignore { slots: (a, b), until_clear: until == Until::Clear });
        }
        for (&bodies, &entry) in &scene.ignores.ended {
            records.push(Self::EndedIgnore { bodies, entry });
        }
        for (slot, PushSettings { pushes, carries }) in scene.pushers.iter() {
            records.push(Self::Pusher {
                slot,
                layers: pushes.0.layers,
                solids: pushes.0.solids,
                carries,
            });
        }
        for (slot, _) in (0..).zip(&scene.store.headers).filter(|(_, header)| header.is_alive) {
            if let Some(&Ride { floor_cosine, .. }) = scene.rides.get(&scene.store, slot)
                && floor_cosine != SlopeLimit::DEFAULT.floor_cosine
            {
                records.push(Self::RideSlope { slot, floor_cosine });
            }
            if let Some(shift) = scene.rides.carried(&scene.store, slot) {
                records.push(Self::Carried { slot, shift: shift.into() });
            }
        }
        for (&slot, &(offset, angle)) in &scene.attachments.turning {
            records.push(Self::TurningChild { slot, offset: offset.into(), angle });
        }
        for (&slot, &offset) in &scene.former_centers {
            records.push(Self::FormerCenter { slot, offset: offset.into() });
        }
        records.extend(scene.masses.iter().map(|(slot, mass)| Self::Mass { slot, mass }));
        records
    }

    /// Checks this record, and adds it to a state that has all of format 1.
    pub fn apply(self, state: &mut SavedState) -> Result<()> {
        let scene = &mut state.scene;
        match self {
            Self::Ignore { slots: (a, b), until_clear } => {
                let (a, b) = (fields::living(&scene.store, a)?, fields::living(&scene.store, b)?);
                require(a != b, "a body ignores itself")?;
                let until = if until_clear { Until::Clear } else { Until::Unignored };
                scene.ignores.insert(&mut scene.store, a, b, until);
            }
            Self::FormerCenter { slot, offset } => {
                let offset = fields::point("a former centre", offset)?;
                scene.former_centers.insert(fields::living(&scene.store, slot)?, offset);
            }
            Self::EndedIgnore { bodies, entry } => _ = scene.ignores.ended.insert(bodies, entry),
            Self::TurningChild { slot, offset, angle } => {
                require(scene.attachments.parent(slot).is_some(), "a turning child has no parent")?;
                require(angle.abs() <= 2.0 * MAX_COORDINATE, "a child's angle is out of range")?;
                scene
                    .attachments
                    .turning
                    .insert(slot, (fields::point("an offset", offset)?, angle));
            }
            Self::Pusher { slot, layers, solids, carries } => {
                let slot = fields::living(&scene.store, slot)?;
                let pushes = Layers(LayerFilter { layers, solids });
                scene.pushers.set(&mut scene.store, slot, PushSettings { pushes, carries });
            }
            Self::RideSlope { slot, floor_cosine } => {
                let floor_cosine = check::between("a slope limit", floor_cosine, 1e-6, 1.0)?;
                if let Some(&ride) =
                    scene.rides.get(&scene.store, fields::living(&scene.store, slot)?)
                {
                    scene.rides.set(slot, Ride { floor_cosine, ..ride });
                }
            }
            Self::Carried { slot, shift } => {
                let slot = fields::living(&scene.store, slot)?;
                scene.rides.add_carried(
                    &mut scene.store,
                    slot,
                    fields::point("a carried distance", shift)?,
                );
            }
            Self::Mass { slot, mass } => {
                scene.masses.set(fields::living(&scene.store, slot)?, Masses::checked(mass)?);
            }
        }
        Ok(())
    }
}
