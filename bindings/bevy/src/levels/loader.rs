//! The level asset and its loader.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, AssetPath, LoadContext};
use bevy_ecs::error::{BevyError, Result};
use bevy_math::Rect;
use bevy_reflect::TypePath;
use carom_levels::{Level, Options};
use serde::{Deserialize, Serialize};

use crate::axes::rect_to_bevy;

/// The collision of a Tiled map or world, or of an LDtk project. [`LevelRoot`](crate::LevelRoot)
/// spawns it.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct CollisionLevel(Level);

impl CollisionLevel {
    /// Its extent, relative to its root. The editor's (0, 0) is the top left, so y is negative.
    pub fn bounds(&self) -> Rect {
        rect_to_bevy(self.0.bounds())
    }

    /// The level in the editor's axes, with its properties, warnings and decisions.
    pub fn level(&self) -> &Level {
        &self.0
    }
}

impl From<Level> for CollisionLevel {
    fn from(level: Level) -> Self {
        Self(level)
    }
}

/// How to load a level. Each field is the [`carom_levels::Options`] of that name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LevelSettings {
    /// The editor layers and parts that are solid. With `None` the loader decides, and warns if it
    /// had to guess.
    pub solid: Option<Vec<String>>,
    /// The LDtk levels, or the maps of a Tiled world, to load in place of the default ones.
    pub levels: Vec<String>,
    /// The depth of an LDtk world to load.
    pub depth: Option<i32>,
    /// Editor layers or parts, each with the collision layer to put it on.
    pub layers: Vec<(String, String)>,
    /// Editor layers or parts, each with the shape of its cells: `#`, `/`, `\` or `-`.
    pub shapes: Vec<(String, char)>,
    /// The files beside a Tiled world, for its patterns to match.
    pub files: Option<Vec<String>>,
}

impl LevelSettings {
    fn options(&self) -> Options {
        let Self { solid, levels, depth, layers, shapes, files } = self.clone();
        let options = solid.into_iter().fold(Options::new(), Options::solid);
        let options = levels.into_iter().fold(options, Options::level);
        let options = depth.into_iter().fold(options, Options::depth);
        let options = layers.into_iter().fold(options, |it, (name, layer)| it.layer(name, layer));
        let options = shapes.into_iter().fold(options, |it, (name, shape)| it.shape(name, shape));
        files.into_iter().fold(options, Options::files)
    }
}

#[derive(TypePath)]
pub struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = CollisionLevel;
    type Settings = LevelSettings;
    type Error = BevyError;

    /// carom reads the files that a level refers to synchronously, and Bevy asynchronously. So the
    /// level is parsed again until it asks for no new file. Bevy reloads it when any of them changes.
    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<CollisionLevel> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let (path, options) = (context.path().clone(), settings.options());
        let name = path.path().to_string_lossy();
        let mut files = HashMap::<String, Result<Vec<u8>, String>>::new();
        let level = loop {
            let mut wanted = Vec::new();
            let level = Level::from_bytes(&name, &bytes, &options, |file| {
                let Some(read) = files.get(file) else {
                    wanted.push(file.to_owned());
                    return Err(io::ErrorKind::NotFound.into());
                };
                read.clone().map_err(io::Error::other)
            });
            if wanted.is_empty() {
                break level?;
            }
            for file in wanted {
                let asset = AssetPath::from(PathBuf::from(&file));
                let asset = asset.with_source(path.source().clone_owned());
                let read = if asset.is_unapproved() {
                    Err("it is outside the assets folder".to_owned())
                } else {
                    context.read_asset_bytes(asset).await.map_err(|error| error.to_string())
                };
                files.insert(file, read);
            }
        };
        level.warnings().iter().for_each(|warning| log::warn!("{path}: {warning}"));
        Ok(CollisionLevel(level))
    }

    fn extensions(&self) -> &[&str] {
        &["tmx", "tmj", "world", "ldtk"]
    }
}
