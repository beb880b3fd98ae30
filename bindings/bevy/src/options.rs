//! The options of the moves. Each wraps carom's, which holds the defaults.

use bevy_math::Vec2;

use crate::axes::to_carom;

macro_rules! setters {
    ($($(#[$doc:meta])+ $name:ident($value:ident: $type:ty);)+) => {
        /// The defaults.
        pub fn new() -> Self {
            Self::default()
        }
        $(
            $(#[$doc])+
            #[must_use]
            pub fn $name(self, $value: $type) -> Self {
                Self(self.0.$name($value.into()))
            }
        )+
    };
}

/// The options of [`Moves::move_and_walk`](crate::Moves::move_and_walk).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Walk(pub(crate) carom::Walk);

impl Walk {
    setters! {
        /// The steepest surface that is a floor, from 0 to 90. The default is 45.
        max_slope_degrees(degrees: f32);
        /// How far a body that began on a floor follows it down. The default is 0.
        snap_distance(distance: f32);
        /// The highest ledge that a body on a floor climbs. The default is 0.
        step_height(height: f32);
        /// Lets a jump shift this far sideways to clear a corner overhead. The default is 0.
        corner_nudge(distance: f32);
        /// Whether this move ignores one-way solids. The default is `false`.
        drop_through(drop_through: bool);
        /// Whether a body is as fast along a slope as on level ground. The default is `false`.
        constant_speed(constant_speed: bool);
    }

    /// The direction away from the floor. The default is `Vec2::Y`.
    #[must_use]
    pub fn up(self, up: Vec2) -> Self {
        Self(self.0.up(to_carom(up)))
    }
}

/// The options of [`Moves::move_and_slide`](crate::Moves::move_and_slide).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slide(pub(crate) carom::Slide);

impl Slide {
    setters! {
        /// Lets a blocked move shift this far sideways to clear a corner. The default is 0.
        corner_nudge(distance: f32);
    }
}

/// The options of [`Moves::move_and_bounce`](crate::Moves::move_and_bounce).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounce(pub(crate) carom::Bounce);

impl Bounce {
    setters! {
        /// The share of its speed into a surface that the body leaves with. The default is 1.
        restitution(restitution: f32);
        /// A bounce slower than this, as a distance per move, slides instead. The default is 0.
        rest_speed(rest_speed: f32);
    }
}
