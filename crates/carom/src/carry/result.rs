//! The result of a solid's move.

use crate::handle::Handle;
use crate::math::Vec2;

/// What a solid's move did to the actors about it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Carry {
    /// Where the solid is now. Of several solids, it is the first in the list.
    pub position: Vec2,
    /// The actors that could not give way, in the order of their handles.
    pub crushed: Vec<Crush>,
    /// The actors that it pushed, directly or through others, in the order of their handles. A
    /// rider that is only carried is not among them.
    pub pushed: Vec<Push>,
}

/// An actor caught between a moving solid and another blocker, with which it stays flush.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("squish", "squash"))]
#[non_exhaustive]
pub struct Crush {
    /// The actor.
    pub actor: Handle,
    /// The other blocker. In a row or a stack that cannot give way, it is the next actor.
    pub against: Handle,
    /// How far the solid has gone into the actor.
    pub depth: f64,
}

/// An actor that a moving surface pushed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Push {
    /// The actor.
    pub actor: Handle,
    /// The unit vector from the surface toward the actor, at the last push.
    pub normal: Vec2,
    /// The velocity of the surface there, in distance a move.
    pub velocity: Vec2,
}
