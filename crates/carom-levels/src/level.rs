//! A loaded level.

use std::io;
use std::path::Path;

use carom::{Rect, World};

use crate::draft::Draft;
use crate::error::{Result, Within};
use crate::figure::{around, corners};
use crate::files::{self, Files};
use crate::object::Object;
use crate::options::Options;
use crate::report::{Decision, Warning, WarningKind};
use crate::room::Room;
use crate::{build, format, solidity};

/// The collision of a level file, ready to be added to any number of worlds.
#[derive(Clone, Debug)]
pub struct Level {
    objects: Vec<Object>,
    decisions: Vec<Decision>,
    warnings: Vec<Warning>,
    areas: Vec<(String, Rect)>,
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
    /// let level = Level::from_bytes("room.csv", b"0,0,1\n1,1,1", &Options::new(), no_files)?;
    /// assert_eq!(level.bounds().width(), 48.0);
    /// # Ok::<(), carom_levels::Error>(())
    /// ```
    pub fn from_bytes(
        name: &str,
        bytes: &[u8],
        options: &Options,
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        let draft = format::read(bytes, name, options, &mut Files::from_resolver(&mut read));
        draft.and_then(|draft| Self::build(draft, options)).within(|| name)
    }

    fn build(mut draft: Draft, options: &Options) -> Result<Self> {
        solidity::prepare(&mut draft, options)?;
        let rulings = solidity::decide(&draft, options);
        let objects = build::objects(&draft, &rulings)?;
        let decisions = build::decisions(&draft, &rulings);
        let wanted = options.solid.as_ref().is_none_or(|solid| !solid.is_empty());
        if wanted && !objects.iter().any(Object::is_solid) {
            let message = "the level has no collision; `solid` names the layers that should be";
            draft.warn(WarningKind::NoCollision, message.to_owned(), None);
        }
        let bounds = around(draft.areas.iter().flat_map(|area| corners(&area.1)))?;
        let Draft { warnings, areas, level_names, .. } = draft;
        Ok(Self { objects, decisions, warnings, areas, level_names, bounds })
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
        self.areas.iter().map(|(name, bounds)| (name.as_str(), *bounds))
    }

    /// Every level or map in the file, loaded or not, as [`Options::level`] names it.
    pub fn level_names(&self) -> &[String] {
        &self.level_names
    }
}
