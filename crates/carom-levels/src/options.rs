//! What the caller can say about a level.

use carom::{Tile, TileMap, Vec2};

use crate::error::{Error, Result};

/// How to load a level. Without [`solid`](Self::solid) the loader decides, and warns if it guessed.
///
/// A *name* is that of an editor layer (`"Collisions"`) or of a part of one: an IntGrid value
/// (`"Collisions/dirt"`), a class of objects (`"Entities/Door"`), a class or tag of tiles, or ids
/// (`"World/7"`, `"World/24-47"`, `"World/terrain:7"` with the tileset). A name that is not in the
/// file is an error that lists those that are.
///
/// ```
/// use carom_levels::Options;
///
/// let options = Options::new()
///     .solid(["Collisions/dirt", "Collisions/ramp", "Entities/Door"])
///     .shape("Collisions/ramp", '/')
///     .layer("Collisions/ladder", "ladder")
///     .level("Cave");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) solid: Option<Vec<String>>,
    pub(crate) levels: Vec<String>,
    pub(crate) files: Option<Vec<String>>,
    pub(crate) depth: Option<i32>,
    pub(crate) layers: Vec<(String, String)>,
    pub(crate) shapes: Vec<(String, CellShape)>,
    pub(crate) cell_size: Option<Vec2>,
}

impl Options {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes these layers and parts solid, and no others. An empty list makes nothing solid.
    ///
    /// `!` takes a part out again: `["Collisions", "!Collisions/ladder"]`.
    pub fn solid(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.solid.get_or_insert_default().extend(names.into_iter().map(Into::into));
        self
    }

    /// Loads this LDtk level or world, or this map of a Tiled world. Call it again to load several.
    pub fn level(mut self, name: impl Into<String>) -> Self {
        self.levels.push(name.into());
        self
    }

    /// The names of the files beside a Tiled world, for its patterns to match. Without them
    /// [`Level::load`](crate::Level::load) lists the folder.
    pub fn files(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let files = self.files.get_or_insert_default();
        files.extend(names.into_iter().map(Into::into));
        files.sort();
        files.dedup();
        self
    }

    /// Loads the levels at this depth of an LDtk world, instead of depth 0.
    pub fn depth(mut self, depth: i32) -> Self {
        self.depth = Some(depth);
        self
    }

    /// Puts the bodies of the layer or part `name` on the world's layer `layer`.
    pub fn layer(mut self, name: impl Into<String>, layer: impl Into<String>) -> Self {
        self.layers.push((name.into(), layer.into()));
        self
    }

    /// Gives a shape to the cells of the layer or part `name`. A part may also be named alone.
    pub fn shape(mut self, name: impl Into<String>, shape: impl Into<CellShape>) -> Self {
        self.shapes.push((name.into(), shape.into()));
        self
    }

    /// The size of a cell in a CSV or text grid, which does not state one. The default is 16 by 16.
    pub fn cell_size(mut self, size: impl Into<Vec2>) -> Self {
        self.cell_size = Some(size.into());
        self
    }

    /// Every name of a layer or part that these options use.
    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        let (layers, shapes) = (self.layers.iter(), self.shapes.iter());
        self.solid.iter().flatten().chain(layers.map(|it| &it.0)).chain(shapes.map(|it| &it.0))
    }
}

/// A shape for [`Options::shape`]: a [`Tile`] in the cell's own pixels, or a symbol of
/// [`TileMap::from_rows`], which fits any cell: full `#`, slopes `/` and `\`, one-way `-`.
#[derive(Clone, Debug)]
pub struct CellShape(CellShapeKind);

#[derive(Clone, Debug)]
enum CellShapeKind {
    Symbol(char),
    Tile(Tile),
}

impl From<char> for CellShape {
    fn from(symbol: char) -> Self {
        Self(CellShapeKind::Symbol(symbol))
    }
}

impl From<Tile> for CellShape {
    fn from(tile: Tile) -> Self {
        Self(CellShapeKind::Tile(tile))
    }
}

impl CellShape {
    pub(crate) fn tile(&self, cell_size: Vec2) -> Result<Tile> {
        match &self.0 {
            CellShapeKind::Tile(tile) => Ok(tile.clone()),
            CellShapeKind::Symbol(symbol) => {
                let map = TileMap::from_rows([symbol.to_string()], cell_size)?;
                let empty = || Error::invalid(format_args!("the symbol {symbol:?} has no shape"));
                map.get((0, 0)).cloned().ok_or_else(empty)
            }
        }
    }
}
