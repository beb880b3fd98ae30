//! The combat state of one body.

use serde::{Deserialize, Serialize};

use super::hit_list::HitList;
use super::playback::Playback;
use crate::combat::{Frame, Hitbox, Hurtbox};
use crate::digest::Digest;
use crate::math::{Pose, Vec2};
use crate::shape::Shape;

#[derive(Clone, Debug)]
pub(crate) struct Fighter {
    /// The hitboxes given one by one, each with the ticks that it has left if it ends by itself.
    pub own_hitboxes: Vec<(Hitbox, Option<u32>)>,
    pub own_hurtboxes: Vec<Hurtbox>,
    pub playback: Option<Playback>,
    pub settings: FighterSettings,
    pub hit_list: HitList,
    /// The name of each hitbox that had a trail on the last tick, and the middle of its shape.
    pub trails: Vec<(String, [f64; 2])>,
}

/// A fighter's plain settings. They are saved in this order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FighterSettings {
    pub is_paused: bool,
    pub is_mirrored: bool,
    pub mirror_axis: Option<f64>,
    pub team: Option<String>,
    /// For how many more ticks nothing strikes it.
    pub invulnerable: u32,
    pub grace: u32,
}

impl Fighter {
    /// The state of a body that has been given none.
    pub const DEFAULT: Self = Self {
        own_hitboxes: Vec::new(),
        own_hurtboxes: Vec::new(),
        playback: None,
        settings: FighterSettings {
            is_paused: false,
            is_mirrored: false,
            mirror_axis: None,
            team: None,
            invulnerable: 0,
            grace: 0,
        },
        hit_list: HitList::EMPTY,
        trails: Vec::new(),
    };

    fn frame(&self) -> Option<&Frame> {
        self.playback.as_ref().map(Playback::current)
    }

    pub fn hitboxes(&self) -> impl Iterator<Item = &Hitbox> {
        let own = self.own_hitboxes.iter().map(|(hitbox, _)| hitbox);
        self.frame().into_iter().flat_map(Frame::hitboxes).chain(own)
    }

    pub fn hurtboxes(&self) -> impl Iterator<Item = &Hurtbox> {
        self.frame().into_iter().flat_map(Frame::hurtboxes).chain(&self.own_hurtboxes)
    }

    /// The x about which its boxes are mirrored, on a body of this shape.
    pub fn mirror_axis(&self, shape: &Shape) -> f64 {
        self.settings.mirror_axis.unwrap_or_else(|| shape.bounds().center().x)
    }

    /// The pose of its boxes' shapes, mirrored or not as it is, when its body is at `body`.
    pub fn box_pose(&self, body: Pose, mirror_axis: impl FnOnce() -> f64) -> Pose {
        if self.settings.is_mirrored {
            body.translated(body.rotation.apply(Vec2::new(2.0 * mirror_axis(), 0.0)))
        } else {
            body
        }
    }

    /// Puts it at the start of a state. That ends every attack that its own hitboxes are no part of.
    pub fn begin(&mut self, playback: Option<Playback>) {
        self.playback = playback;
        self.settings.is_paused = false;
        self.end_animated_attacks();
    }

    fn end_animated_attacks(&mut self) {
        let live = || self.own_hitboxes.iter().filter(|(_, left)| *left != Some(0));
        self.hit_list.forget(|group| live().all(|(hitbox, _)| hitbox.group() != group));
        self.trails.retain(|(name, _)| live().any(|(hitbox, _)| hitbox.name() == name));
    }

    /// Adds a hitbox, or replaces the one of its name.
    pub fn hold(&mut self, hitbox: Hitbox, ticks: Option<u32>) {
        match self.own_hitboxes.iter_mut().find(|(held, _)| held.name() == hitbox.name()) {
            Some(held) => *held = (hitbox, ticks),
            None => self.own_hitboxes.push((hitbox, ticks)),
        }
    }

    /// Brings its boxes to those of a new tick.
    pub fn begin_tick(&mut self) {
        self.own_hitboxes.retain(|(_, left)| *left != Some(0));
        if !self.settings.is_paused && self.playback.as_mut().is_some_and(Playback::advance) {
            self.end_animated_attacks();
        }
        for (_, left) in &mut self.own_hitboxes {
            *left = left.map(|ticks| ticks - 1);
        }
        let mut hit_list = std::mem::take(&mut self.hit_list);
        hit_list.forget(|group| self.hitboxes().all(|hitbox| hitbox.group() != group));
        self.hit_list = hit_list;
    }

    /// `is_alive` tells, from a handle's bits, whether a body is still worth remembering.
    pub fn end_tick(&mut self, is_alive: impl Fn(u64) -> bool) {
        self.hit_list.age(is_alive);
        self.settings.invulnerable = self.settings.invulnerable.saturating_sub(1);
        let trail = |hitbox: &Hitbox| (hitbox.name().into(), middle(hitbox).into());
        self.trails = self.hitboxes().filter(|hitbox| hitbox.trail()).map(trail).collect();
    }

    /// From where a hitbox is now to where it was on the last tick, in its body's coordinates. `None`
    /// if it has no trail, or is new.
    pub fn trail_of(&self, hitbox: &Hitbox) -> Option<Vec2> {
        if !hitbox.trail() {
            return None;
        }
        // Boxes may share a name: the first follows the first, and so on.
        let namesakes = self.hitboxes().filter(|it| it.trail() && it.name() == hitbox.name());
        let before = self.trails.iter().filter(|(name, _)| name == hitbox.name());
        let (_, (_, at)) = namesakes.zip(before).find(|(it, _)| std::ptr::eq(*it, hitbox))?;
        let Vec2 { x, y } = Vec2::from(*at) - middle(hitbox);
        Some(Vec2::new(if self.settings.is_mirrored { -x } else { x }, y))
    }

    pub fn digest(&self, digest: Digest) -> Digest {
        let FighterSettings { is_paused, is_mirrored, mirror_axis, team, invulnerable, grace } =
            &self.settings;
        let flags = [*is_paused, *is_mirrored, mirror_axis.is_some(), self.playback.is_some()];
        let mut digest = digest
            .word(flags.into_iter().fold(0, |word, flag| word << 1 | u64::from(flag)))
            .number(mirror_axis.unwrap_or(0.0))
            .optional_text(team.as_deref())
            .word(u64::from(*invulnerable) << 32 | u64::from(*grace));
        if let Some(Playback { set, state, frame, elapsed }) = &self.playback {
            digest = digest.word(set.content_hash()).word((*state).into());
            digest = digest.word((*frame).into()).word((*elapsed).into());
        }
        for length in [self.own_hitboxes.len(), self.own_hurtboxes.len(), self.trails.len()] {
            digest = digest.word(length as u64);
        }
        for (hitbox, left) in &self.own_hitboxes {
            digest = hitbox.digest(digest).word(left.map_or(u64::MAX, u64::from));
        }
        for hurtbox in &self.own_hurtboxes {
            digest = hurtbox.digest(digest);
        }
        for (name, middle) in &self.trails {
            digest = digest.text(name).point((*middle).into());
        }
        self.hit_list.digest(digest)
    }
}

fn middle(hitbox: &Hitbox) -> Vec2 {
    hitbox.shape().bounds().center()
}
