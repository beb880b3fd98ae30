//! Tiled and LDtk levels as assets, with an entity for each object.

mod loader;
mod spawn;

use bevy_app::prelude::*;
use bevy_asset::{AssetApp, AssetServer};

pub use loader::{CollisionLevel, LevelSettings};
pub use spawn::{LevelObject, LevelRoot, LevelSpawned};

pub fn add_to(app: &mut App) {
    app.add_message::<LevelSpawned>();
    if app.world().contains_resource::<AssetServer>() {
        app.init_asset::<CollisionLevel>()
            .register_asset_loader(loader::LevelLoader)
            .add_systems(PreUpdate, spawn::spawn_levels)
            .add_observer(spawn::despawn_level);
    }
}
