//! Strikes and clashes, as events report them.

use crate::combat::{Hitbox, Hurtbox};
use crate::handle::Handle;
use crate::math::Vec2;

/// A hitbox has met a hurtbox.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias("hit", "damage"))]
#[non_exhaustive]
pub struct Strike {
    /// The body with the hitbox. It is dead if it was removed in this frame.
    pub attacker: Handle,
    /// The body with the hurtbox.
    pub victim: Handle,
    /// The box that struck.
    pub hitbox: Hitbox,
    /// The box that was struck.
    pub hurtbox: Hurtbox,
    /// Where they met.
    pub point: Vec2,
    /// The unit vector from the hurtbox toward the hitbox.
    pub normal: Vec2,
    /// When in the frame they met, from 0 to 1.
    pub fraction: f64,
}

/// Two hitboxes have met.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias("clank", "parry"))]
#[non_exhaustive]
pub struct Clash {
    /// The body with the lesser handle.
    pub a: Handle,
    /// The other body.
    pub b: Handle,
    /// The box of `a`.
    pub hitbox_a: Hitbox,
    /// The box of `b`.
    pub hitbox_b: Hitbox,
    /// Where they met.
    pub point: Vec2,
    /// The unit vector from `hitbox_b` toward `hitbox_a`.
    pub normal: Vec2,
    /// When in the frame they met, from 0 to 1.
    pub fraction: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BoxContact {
    Strike(Strike),
    Clash(Clash),
}

impl BoxContact {
    /// The priority that decides, and that which settles a tie.
    pub fn priorities(&self) -> (i32, i32) {
        match self {
            Self::Strike(strike) => (strike.hitbox.priority(), strike.hurtbox.priority()),
            Self::Clash(clash) => {
                let (a, b) = (clash.hitbox_a.priority(), clash.hitbox_b.priority());
                (a.max(b), a.min(b))
            }
        }
    }

    pub fn bodies(&self) -> (Handle, Handle) {
        let (Self::Strike(Strike { attacker: a, victim: b, .. }) | Self::Clash(Clash { a, b, .. })) =
            self;
        (*a, *b)
    }

    pub fn fraction(&self) -> f64 {
        let (Self::Strike(Strike { fraction, .. }) | Self::Clash(Clash { fraction, .. })) = self;
        *fraction
    }
}
