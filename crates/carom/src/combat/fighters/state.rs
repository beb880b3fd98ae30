//! A world's fighters, by slot.

use std::collections::BTreeMap;

use super::fighter::Fighter;
use crate::attach::Attachments;
use crate::digest::Digest;
use crate::store::Store;

/// All of a world's combat state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Combat {
    /// By slot.
    pub fighters: BTreeMap<u32, Fighter>,
    pub(super) removed: Vec<RemovedFighter>,
}

/// A fighter that moved in this frame and was then removed. Its hitboxes still count along its path.
#[derive(Clone, Debug)]
pub(super) struct RemovedFighter {
    /// Its handle's bits.
    pub body: u64,
    pub angle: f64,
    /// The slot of the root of its attachments.
    pub leader: u32,
    /// Its mirror axis is always set, as there is no shape left to find it from.
    pub fighter: Fighter,
}

impl Combat {
    pub fn is_empty(&self) -> bool {
        self.fighters.is_empty() && self.removed.is_empty()
    }

    /// Call before a body is removed.
    pub fn remove_body(&mut self, store: &Store, attachments: &Attachments, slot: u32) {
        let Some(mut fighter) = self.fighters.remove(&slot) else { return };
        if store.journal.has_sweeps {
            fighter.settings.mirror_axis = Some(fighter.mirror_axis(&store.collider(slot).shape));
            let (angle, leader) = (store.collider(slot).angle, attachments.leader(slot));
            self.removed.push(RemovedFighter {
                body: store.handle(slot).to_bits(),
                angle,
                leader,
                fighter,
            });
        }
    }

    /// Equal for equal states, on every target.
    pub fn content_hash(&self) -> u64 {
        let living = self.fighters.iter().fold(Digest::START, |digest, (&slot, fighter)| {
            fighter.digest(digest.word(slot.into()))
        });
        let digest = self.removed.iter().fold(living.word(u64::MAX), |digest, gone| {
            gone.fighter.digest(digest.word(gone.body).number(gone.angle).word(gone.leader.into()))
        });
        digest.0
    }
}
