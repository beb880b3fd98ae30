//! 2D collision for [Bevy](https://bevy.org): a character controller without tile seams, triggers,
//! hitboxes, and Tiled and LDtk levels. `docs/bevy.md` in the repository is the manual.
//!
//! Add [`CaromPlugin`], give entities a [`Collider`], and move them with [`Moves`] in `FixedUpdate`.
//! Every vector and angle is in Bevy's axes: y points up, and angles turn counterclockwise.
#![forbid(unsafe_code)]

mod axes;
mod collider;
mod components;
#[cfg(feature = "debug-plugin")]
mod debug;
mod events;
mod interpolation;
mod layers;
#[cfg(feature = "levels")]
mod levels;
mod moves;
mod options;
mod outcomes;
mod plugin;
mod pose;
mod queries;
mod scale;
mod settings;
mod snapshot;
mod sync;
mod world;

pub use carom;
#[cfg(feature = "levels")]
pub use carom_levels;
pub use prelude::*;

/// All that a game needs.
pub mod prelude {
    pub use carom::{Repeat, Until, Watch};

    pub use crate::collider::Collider;
    pub use crate::components::{
        BlockedBy, BodyKind, CarriesRiders, ColliderDisabled, Hitbox, Hurtbox, Mass, OneWay,
        Pushes, Team,
    };
    #[cfg(feature = "debug-plugin")]
    pub use crate::debug::{CaromDebugPlugin, CollisionGizmos};
    pub use crate::events::{Clash, CollisionEnter, CollisionExit, CollisionHit, Strike};
    pub use crate::interpolation::TransformInterpolation;
    pub use crate::layers::{CollisionLayer, LayerMask};
    #[cfg(feature = "levels")]
    pub use crate::levels::{CollisionLevel, LevelObject, LevelRoot, LevelSettings, LevelSpawned};
    pub use crate::moves::Moves;
    pub use crate::options::{Bounce, Slide, Walk};
    pub use crate::outcomes::{Carry, Crush, Hit, Move, Push, Turn};
    pub use crate::plugin::{CaromPlugin, CaromSystems, WatchLayers};
    pub use crate::queries::{SpatialQuery, SpatialQueryFilter};
    pub use crate::snapshot::CollisionSnapshot;
    pub use crate::world::CollisionWorld;
}

#[cfg(all(doctest, feature = "levels"))]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
