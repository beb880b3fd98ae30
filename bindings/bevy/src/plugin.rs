//! The plugin and its schedule.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use carom::Watch;

use crate::events::{self, Clash, CollisionEnter, CollisionExit, CollisionHit, Strike};
use crate::world::CollisionWorld;
use crate::{interpolation, sync};

/// Gives each [`Collider`](crate::Collider) a body, and sends the events of each fixed step. Add it
/// after Bevy's own plugins: it loads levels only if there is an `AssetPlugin`.
#[derive(Clone, Debug, Default)]
pub struct CaromPlugin;

/// The plugin's systems, for ordering a game's own around them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CaromSystems {
    /// In `FixedPreUpdate` and again in `FixedPostUpdate`: bodies take up what the game has changed
    /// in place, and transforms take up the moves.
    Sync,
    /// In `FixedPostUpdate`, after `Sync`: messages are written and observers run.
    Events,
    /// In `RunFixedMainLoop`, after the fixed steps: transforms are interpolated.
    Interpolate,
}

impl Plugin for CaromPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<CollisionWorld>()
            .add_message::<CollisionEnter>()
            .add_message::<CollisionExit>()
            .add_message::<CollisionHit>()
            .add_message::<Strike>()
            .add_message::<Clash>()
            .add_observer(interpolation::restore_on_discard)
            .add_systems(FixedFirst, interpolation::begin_step)
            .add_systems(FixedPreUpdate, sync::run.in_set(CaromSystems::Sync))
            .add_systems(
                FixedPostUpdate,
                (sync::run.in_set(CaromSystems::Sync), events::send.in_set(CaromSystems::Events))
                    .chain(),
            )
            .add_systems(
                RunFixedMainLoop,
                (
                    interpolation::restore_true_transforms
                        .before(RunFixedMainLoopSystems::BeforeFixedMainLoop),
                    interpolation::interpolate
                        .in_set(CaromSystems::Interpolate)
                        .after(RunFixedMainLoopSystems::FixedMainLoop)
                        .before(RunFixedMainLoopSystems::AfterFixedMainLoop),
                ),
            );
        sync::add_observers(app.world_mut());
        #[cfg(feature = "levels")]
        crate::levels::add_to(app);
    }
}

/// Adds [`watch_layers`](Self::watch_layers) to `App`.
pub trait WatchLayers {
    /// Asks for the events between two layers, or within one. See [`CollisionWorld::watch`].
    #[doc(alias("CollisionEventsEnabled"))]
    fn watch_layers(&mut self, a: &str, b: &str, options: Watch) -> &mut Self;
}

impl WatchLayers for App {
    fn watch_layers(&mut self, a: &str, b: &str, options: Watch) -> &mut Self {
        self.world_mut().get_resource_or_init::<CollisionWorld>().watch(a, b, options);
        self
    }
}
