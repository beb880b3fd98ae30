//! A loaded level.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use carom::{Rect, Vec2, World};

use crate::editor_shape::{around, corners};
use crate::error::{Error, Result, Within};
use crate::files::{self, Files};
use crate::object::Object;
use crate::options::Options;
use crate::property::Properties;
use crate::raw::{Area, RawLevel};
use crate::report::{Decision, Warning, WarningKind};
use crate::room::Room;
use crate::{build, format, solidity};

/// The collision of a level file, ready to be added to any number of worlds.
#[derive(Clone, Debug)]
pub struct Level {
    objects: Vec<Object>,
    decisions: Vec<Decision>,
    warnings: Vec<Warning>,
    solid: Vec<String>,
    areas: Vec<Area>,
    level_names: Vec<String>,
    bounds: Rect,
}

impl Level {
    /// Loads a Tiled map or world, an LDtk project, an Aseprite file, a PNG, or a CSV or text grid.
    ///
    /// The format is known by the content. Tilesets, templates and level files are found beside it.
    pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        files::open(path.as_ref(), |bytes, name, files| {
            Self::build(format::read(bytes, name, options, files)?, options)
        })
    }

    /// Loads a level whose file is already in memory, for browsers and packed assets.
    ///
    /// `read` gives the bytes of each file that it refers to. It is asked for paths with forward
    /// slashes, joined to the folder in `name`: `maps/cave.tmx` may ask for `sets/rock.tsx`.
    ///
    /// ```
    /// use carom_levels::{Level, Options};
    ///
    /// let no_files = |_: &str| Err(std::io::ErrorKind::NotFound.into());
    /// let options = Options::new().solid(["tiles/1"]);
    /// let level = Level::from_bytes("room.csv", b"0,0,1\n1,1,1", &options, no_files)?;
    /// assert_eq!(level.bounds().width(), 48.0);
    /// # Ok::<(), carom_levels::Error>(())
    /// ```
    pub fn from_bytes(
        name: &str,
        bytes: &[u8],
        options: &Options,
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        let raw = format::read(bytes, name, options, &mut Files::from_resolver(&mut read));
        raw.and_then(|raw| Self::build(raw, options)).within(|| name)
    }

    fn build(mut raw: RawLevel, options: &Options) -> Result<Self> {
        let prepared = solidity::prepare(&mut raw, options);
        // A name with invalid bytes cannot be found, and the error must say why.
        match &raw.invalid_bytes {
            Some(message) => prepared.within(|| message)?,
            None => prepared?,
        }
        let solidity::Classification { layers, solid, guess } = solidity::classify(&raw, options);
        let objects = build::objects(&raw, &layers)?;
        let decisions = build::decisions(&raw, &layers);
        let solids = layers.iter().flatten().filter(|it| it.is_solid());
        let bad_solids: Vec<usize> =
            solids.flat_map(|it| it.part.pieces).filter_map(|it| it.warning).collect();
        let bounds = around(raw.areas.iter().flat_map(|area| corners(&area.bounds)))?;
        let wanted = options.solid.as_ref().is_none_or(|solid| !solid.is_empty());
        let no_collision =
            (wanted && !objects.iter().any(Object::is_solid)).then(|| no_collision(&raw));

        let RawLevel { mut warnings, areas, level_names, .. } = raw;
        bad_solids.into_iter().for_each(|index| warnings[index].in_solid = true);
        warnings.extend(no_collision.map(|it| Warning::new(WarningKind::NoCollision, it, None)));
        warnings.extend(guess.map(|it| Warning::new(WarningKind::GuessedSolid, it, None)));
        Ok(Self { objects, decisions, warnings, solid, areas, level_names, bounds })
    }

    /// This level moved by `delta`, with its objects, their points and its bounds: to add it to a
    /// world at another place than its editor gave it.
    #[doc(alias = "position", alias = "offset")]
    pub fn translated(&self, delta: impl Into<Vec2>) -> carom::Result<Self> {
        let delta = delta.into().checked("position")?;
        let mut level = self.clone();
        for object in &mut level.objects {
            *object = object.translated(delta)?;
        }
        for area in &mut level.areas {
            area.bounds = area.bounds.translated(delta)?;
            area.properties.values_mut().for_each(|value| value.translate(delta));
        }
        level.warnings.iter_mut().filter_map(|it| it.position.as_mut()).for_each(|at| *at += delta);
        level.bounds = level.bounds.translated(delta)?;
        Ok(level)
    }

    /// Adds a body for each of its objects, with the data that `data` makes from the object.
    ///
    /// If the world cannot take all its layers, nothing is added.
    pub fn add_to<T>(
        &self,
        world: &mut World<T>,
        data: impl FnMut(&Object) -> T,
    ) -> carom::Result<Room> {
        Room::add(&self.objects, world, data)
    }

    /// What will become bodies, in the file's order.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// What each layer and part became, and why.
    pub fn decisions(&self) -> &[Decision] {
        &self.decisions
    }

    /// The names that [`Options::solid`] was given, or else those that give what the loader chose.
    pub fn solid(&self) -> &[String] {
        &self.solid
    }

    /// A Tiled map's own properties, or an LDtk level's fields. Of several, they are the first one's.
    pub fn properties(&self) -> &Properties {
        &self.areas[0].properties
    }

    /// The same for one of its [`areas`](Self::areas).
    pub fn properties_of(&self, area: &str) -> Result<&Properties> {
        let found = self.areas.iter().find(|it| it.name == area);
        let unknown =
            || Error::unknown_name("loaded level", area, self.areas.iter().map(|it| &it.name));
        found.map(|area| &area.properties).ok_or_else(unknown)
    }

    /// What was odd about the file, or is not supported.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The extent of all that was loaded, as the editor frames it. Objects may lie outside.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The name and the extent of each LDtk level or map that was loaded.
    pub fn areas(&self) -> impl ExactSizeIterator<Item = (&str, Rect)> {
        self.areas.iter().map(|area| (area.name.as_str(), area.bounds))
    }

    /// Every level or map in the file, loaded or not, as [`Options::level`] names it.
    pub fn level_names(&self) -> &[String] {
        &self.level_names
    }
}

fn no_collision(raw: &RawLevel) -> String {
    let filled = raw.layers.iter().filter(|layer| !layer.items.is_empty());
    let names: BTreeSet<String> = filled.map(|layer| format!("{:?}", layer.name())).collect();
    if names.is_empty() {
        return "the level has no collision, since it is empty".to_owned();
    }
    let names = Vec::from_iter(names.into_iter().take(20)).join(", ");
    format!("the level has no collision; `solid` names the layers that should be, out of {names}")
}
