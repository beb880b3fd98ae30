//! What combat reports.

use crate::combat::{Hitbox, Hurtbox};
use crate::handle::Handle;
use crate::math::Vec2;
use crate::world::Layer;
use crate::world::events::{Event, EventKind};

/// Among the events of one pair at one fraction, clashes and then strikes come last.
const FIRST_CLASH_RANK: u32 = 2 << 30;
const FIRST_STRIKE_RANK: u32 = 3 << 30;

/// A hitbox has met a hurtbox.
#[derive(Clone, Debug, PartialEq)]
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
pub(in crate::world) enum Blow {
    Strike(Strike),
    Clash(Clash),
}

impl Blow {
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

    pub fn fraction(&self) -> f64 {
        let (Self::Strike(Strike { fraction, .. }) | Self::Clash(Clash { fraction, .. })) = self;
        *fraction
    }

    /// The event of the frame's blow number `index`.
    pub fn into_event(self, layers: (Layer, Layer), index: u32) -> Event {
        let (kind, bodies, point, normal, first_rank) = match self {
            Self::Strike(Strike { attacker, victim, point, normal, .. }) => {
                (EventKind::Strike, (attacker, victim), point, normal, FIRST_STRIKE_RANK)
            }
            Self::Clash(Clash { a, b, point, normal, .. }) => {
                (EventKind::Clash, (a, b), point, normal, FIRST_CLASH_RANK)
            }
        };
        let event = Event::new(kind, bodies, layers, self.priorities().0);
        Event {
            fraction: self.fraction(),
            point: Some(point),
            normal: Some(normal),
            rank: first_rank.saturating_add(index),
            blow: Some(Box::new(self)),
            ..event
        }
    }
}

impl Event {
    /// The boxes and the rest of a strike, if this is one.
    pub fn strike(&self) -> Option<&Strike> {
        if let Blow::Strike(strike) = self.blow.as_deref()? { Some(strike) } else { None }
    }

    /// The boxes and the rest of a clash, if this is one.
    pub fn clash(&self) -> Option<&Clash> {
        if let Blow::Clash(clash) = self.blow.as_deref()? { Some(clash) } else { None }
    }
}
