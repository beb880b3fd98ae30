//! A look at a body's combat state.

use std::fmt;

use super::fighter::Fighter;
use super::state::Combat;
use crate::combat::{BoxSet, Hitbox, Hurtbox};
use crate::math::Pose;
use crate::shape::Placed;
use crate::store::Store;

/// The combat state of a body, borrowed from its world.
#[derive(Clone, Copy)]
pub struct FighterRef<'w> {
    fighter: &'w Fighter,
    box_pose: Pose,
}

impl fmt::Debug for FighterRef<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("FighterRef");
        fields.field("state", &self.state()).field("frame", &self.frame()).finish_non_exhaustive()
    }
}

impl<'w> FighterRef<'w> {
    pub(crate) fn new(combat: &'w Combat, store: &Store, slot: u32) -> Self {
        static DEFAULT: Fighter = Fighter::DEFAULT;
        let fighter = combat.fighters.get(&slot).unwrap_or(&DEFAULT);
        let axis = || fighter.mirror_axis(&store.collider(slot).shape);
        Self { fighter, box_pose: fighter.box_pose(store.placed(slot).pose, axis) }
    }

    /// Its live hitboxes, each with its shape as it lies in the world.
    pub fn hitboxes(self) -> impl Iterator<Item = (&'w Hitbox, Placed<'w>)> {
        self.fighter.hitboxes().map(move |hitbox| {
            (hitbox, Placed::new(hitbox.region.facing(self.mirrored()), self.box_pose))
        })
    }

    /// Its live hurtboxes, each with its shape as it lies in the world.
    pub fn hurtboxes(self) -> impl Iterator<Item = (&'w Hurtbox, Placed<'w>)> {
        self.fighter.hurtboxes().map(move |hurtbox| {
            (hurtbox, Placed::new(hurtbox.region.facing(self.mirrored()), self.box_pose))
        })
    }

    /// Its box set.
    pub fn box_set(&self) -> Option<&'w BoxSet> {
        self.fighter.playback.as_ref().map(|playback| &playback.set)
    }

    /// The state that it is in, if it has a box set.
    pub fn state(&self) -> Option<&'w str> {
        self.fighter.playback.as_ref().map(|playback| playback.animation().name())
    }

    /// The frame that it is on, counted from 0. After `end_frame` it is the one that was judged.
    pub fn frame(&self) -> usize {
        self.fighter.playback.as_ref().map_or(0, |playback| playback.frame as usize)
    }

    /// Whether it is in a state that does not loop, and the last frame has had all its ticks.
    pub fn finished(&self) -> bool {
        self.fighter.playback.as_ref().is_some_and(|playback| playback.is_finished())
    }

    /// Whether ticks leave its animation where it is.
    pub fn paused(&self) -> bool {
        self.fighter.settings.is_paused
    }

    /// Whether its boxes are mirrored.
    pub fn mirrored(&self) -> bool {
        self.fighter.settings.is_mirrored
    }

    /// The x about which they are mirrored, if one was set.
    pub fn mirror_axis(&self) -> Option<f64> {
        self.fighter.settings.mirror_axis
    }

    /// Its team.
    pub fn team(&self) -> Option<&'w str> {
        self.fighter.settings.team.as_deref()
    }

    /// For how many more ticks nothing strikes it.
    pub fn invulnerable(&self) -> u32 {
        self.fighter.settings.invulnerable
    }

    /// For how many ticks a strike makes it invulnerable.
    pub fn grace(&self) -> u32 {
        self.fighter.settings.grace
    }
}
