//! Fighters: bodies with hitboxes and hurtboxes, and the strikes between them.

mod arena;
mod blow;
mod commands;
mod fight;
mod fighter;
mod memory;
mod playback;
mod stored;
mod view;

use std::collections::BTreeMap;

pub(super) use blow::Blow;
pub use blow::{Clash, Strike};
pub use view::FighterRef;

use super::scene::Scene;
use crate::digest::Digest;
use fighter::Fighter;

/// All of a world's combat state.
#[derive(Clone, Debug, Default)]
pub(super) struct Combat {
    /// By slot.
    fighters: BTreeMap<u32, Fighter>,
    departed: Vec<Departed>,
}

/// A fighter that moved in this frame and was then removed. Its hitboxes still count along its path.
#[derive(Clone, Debug)]
struct Departed {
    /// Its handle's bits.
    body: u64,
    angle: f64,
    /// The slot of the body that it followed.
    leader: u32,
    /// Its mirror axis is always set, as there is no shape left to find it from.
    fighter: Fighter,
}

impl Combat {
    pub fn is_empty(&self) -> bool {
        self.fighters.is_empty() && self.departed.is_empty()
    }

    /// Equal for equal states, on every target.
    pub fn content_hash(&self) -> u64 {
        let living = self.fighters.iter().fold(Digest::START, |digest, (&slot, fighter)| {
            fighter.digest(digest.word(slot.into()))
        });
        let digest = self.departed.iter().fold(living.word(u64::MAX), |digest, gone| {
            gone.fighter.digest(digest.word(gone.body).number(gone.angle).word(gone.leader.into()))
        });
        digest.0
    }
}

impl Scene {
    /// Called before a body is removed.
    pub fn retire_fighter(&mut self, slot: u32) {
        let Some(mut fighter) = self.combat.fighters.remove(&slot) else { return };
        let body = self.handle(slot);
        if self.journal.has_sweeps {
            fighter.stance.mirror_axis = Some(self.mirror_axis(slot, &fighter));
            let (angle, leader) = (self.detail(slot).angle, self.attachments.leader(slot));
            self.combat.departed.push(Departed { body: body.to_bits(), angle, leader, fighter });
        }
    }

    /// The x, in a body's own coordinates, about which its boxes are mirrored.
    fn mirror_axis(&self, slot: u32, fighter: &Fighter) -> f64 {
        fighter.stance.mirror_axis.unwrap_or_else(|| self.detail(slot).shape.bounds().center().x)
    }
}
