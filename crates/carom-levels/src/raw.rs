//! A level as its editor drew it, before anything is decided. Every reader makes one.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::rc::Rc;

use carom::{Rect, Shape, Tile, Vec2};

use crate::affine::Affine;
use crate::catalog::Catalog;
use crate::editor_shape::EditorShape;
use crate::error::Result;
use crate::limits::Budget;
use crate::property::{Properties, Property, text_weight, weight};
use crate::report::{Warning, WarningKind};

/// A file with more warnings than this has one fault many times over.
const MOST_WARNINGS: usize = 1000;

pub struct RawLevel {
    pub areas: Vec<Area>,
    /// Every level or map in the file, read or not.
    pub level_names: Vec<String>,
    pub layers: Vec<Layer>,
    /// Layers and parts that the file defines, whether or not the levels that were read use them.
    pub defined: Catalog,
    pub warnings: Vec<Warning>,
    /// The first warning that a file is not valid text.
    pub invalid_bytes: Option<String>,
    pub cells: Budget,
    pub details: Budget,
}

/// An LDtk level or a map that was read.
#[derive(Clone, Debug)]
pub struct Area {
    pub name: String,
    pub bounds: Rect,
    pub properties: Properties,
}

/// The number that an editor shows for a tile, an IntGrid value or a Tiled object.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct EditorId {
    /// Empty for what is in no tileset.
    pub tileset: Rc<str>,
    pub number: u32,
}

impl EditorId {
    pub fn bare(number: u32) -> Self {
        Self { tileset: Rc::default(), number }
    }
}

/// What the editor's user called a thing, and said about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub name: String,
    pub class: String,
    /// Other names that it answers to.
    pub tags: Vec<String>,
    pub properties: Properties,
}

pub struct Layer {
    /// Its index in [`RawLevel::areas`].
    pub area: usize,
    /// Its own label, and then those of the groups that hold it, inmost first.
    pub labels: Vec<Rc<Label>>,
    pub role: LayerKind,
    /// It scrolls at another speed than the level.
    pub parallax: bool,
    /// Its objects, or each different thing that its cells hold.
    pub items: Vec<Item>,
    pub grid: Option<Grid>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerKind {
    Objects,
    /// Cells that mean something to the game, or an image: never a mere picture.
    Values,
    /// Tiled's tiles, which are both the picture and, often, the collision.
    Tiles,
    /// LDtk's tiles, which are the picture over an IntGrid.
    Art,
    /// An image layer.
    Image,
}

/// An object, or the content of some cells.
#[derive(Clone)]
pub struct Item {
    pub label: Rc<Label>,
    pub id: Option<EditorId>,
    /// In the object's own coordinates, or from the cell's top-left corner.
    pub pieces: Vec<RawShape>,
    /// The pieces are collision shapes that were drawn for a tile, and not just its extent.
    pub shaped: bool,
    /// How the tile is flipped and placed: from its own pixels to those of `pieces`.
    pub view: Affine,
    /// Why it is a wall, where the format has a convention about that.
    pub convention: Option<&'static str>,
    /// How many cells hold it. An object counts 1.
    pub count: u64,
    pub place: Placement,
}

#[derive(Clone)]
pub struct RawShape {
    pub shape: Shape,
    /// That of a tile's collision shape.
    pub label: Option<Rc<Label>>,
    /// The side from which it blocks, if that is part of its shape.
    pub one_way: Option<Vec2>,
    /// The index of the warning about its outline.
    pub warning: Option<usize>,
}

/// Where an object is. For a cell, only how far its tile lies off the grid.
#[derive(Clone, Default)]
pub struct Placement {
    pub id: String,
    pub position: Vec2,
    pub angle: f64,
    pub points: Vec<Vec2>,
    /// A point or a text, which marks a place and is no obstacle.
    pub marker: bool,
}

/// Cells hold 0 for nothing, or an index into [`Layer::items`] plus one.
pub struct Grid {
    pub origin: Vec2,
    pub cell_size: Vec2,
    /// How much of the level one of the editor's cells covers.
    pub cell_area: f64,
    pub blocks: Vec<CellBlock>,
    /// Single cells, which may come more than once.
    pub scattered: Vec<((i32, i32), u32)>,
}

/// A rectangle of cells, row by row.
pub struct CellBlock {
    pub corner: (i32, i32),
    pub width: u32,
    pub cells: Vec<u32>,
}

impl RawLevel {
    pub fn new() -> Self {
        Self {
            areas: Vec::new(),
            level_names: Vec::new(),
            layers: Vec::new(),
            defined: Catalog::default(),
            warnings: Vec::new(),
            invalid_bytes: None,
            cells: Budget::cells(),
            details: Budget::details(),
        }
    }

    /// Adds a warning, unless one has the same words.
    pub fn warn(&mut self, kind: WarningKind, message: String, position: Option<Vec2>) {
        let room = self.warnings.len() < MOST_WARNINGS;
        if room && self.warnings.iter().all(|warning| warning.message != message) {
            self.warnings.push(Warning::new(kind, message, position));
        }
    }

    /// Every layer, group and part that options may name.
    pub fn catalog(&self) -> Catalog {
        let Catalog { mut names, mut ids } = self.defined.clone();
        for layer in &self.layers {
            let pieces = layer.items.iter().flat_map(|item| &item.pieces);
            let labels = pieces
                .filter_map(|it| it.label.as_ref())
                .chain(layer.items.iter().map(|it| &it.label));
            let parts: BTreeSet<&String> = labels.flat_map(|label| label.selectors()).collect();
            names.extend(parts.iter().map(|part| format!("{}/{part}", layer.name())));
            names.extend(layer.labels.iter().map(|label| label.name.clone()));
            let used = layer.items.iter().filter_map(|item| item.id.as_ref());
            ids.extend(
                used.map(|id| (layer.name().into(), id.tileset.to_string(), id.number, id.number)),
            );
        }
        Catalog { names, ids }
    }

    pub fn add_area(&mut self, name: &str, bounds: Rect) -> &mut Area {
        let index = self.areas.len();
        self.areas.push(Area { name: name.to_owned(), bounds, properties: Properties::new() });
        &mut self.areas[index]
    }

    /// Adds a layer to the area that was added last.
    pub fn add_layer(
        &mut self,
        labels: Vec<Rc<Label>>,
        role: LayerKind,
        items: Vec<Item>,
    ) -> &mut Layer {
        let (area, index) = (self.areas.len() - 1, self.layers.len());
        self.layers.push(Layer { area, labels, role, parallax: false, items, grid: None });
        &mut self.layers[index]
    }

    /// A figure's pieces. A defect becomes a warning about `what`, placed in the level by `pose`.
    pub fn draw(
        &mut self,
        figure: &EditorShape,
        view: Affine,
        pose: Affine,
        what: impl FnOnce() -> String,
    ) -> Result<Vec<RawShape>> {
        self.details.spend(1 + figure.points().len() as u64)?;
        let drawing = figure.draw(view)?;
        let warning = drawing.defect.and_then(|defect| {
            let message = format!("{}: the polygon {}", what(), defect.what);
            self.warn(WarningKind::BadPolygon, message.clone(), Some(pose.point(defect.position)));
            self.warnings.iter().position(|warning| warning.message == message)
        });
        Ok(drawing
            .shapes
            .into_iter()
            .map(|shape| RawShape { warning, ..RawShape::new(shape) })
            .collect())
    }
}

impl Label {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Its class, name and tags, without the empty ones.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        [&self.class, &self.name].into_iter().chain(&self.tags).filter(|name| !name.is_empty())
    }

    /// Its properties that are true, by which options may name it too: `World/collides`.
    pub fn flags(&self) -> impl Iterator<Item = &String> {
        let is_true = |value: &Property| value.as_bool().unwrap_or(value.as_str() == Some("true"));
        self.properties.iter().filter(move |it| is_true(it.1)).map(|it| it.0)
    }

    /// All that options may name it by.
    pub fn selectors(&self) -> impl Iterator<Item = &String> {
        self.names().chain(self.flags())
    }

    /// Fills in what it leaves out from a template's label, or a tile's.
    pub fn inherit(&mut self, base: &Self) {
        for (own, inherited) in [(&mut self.name, &base.name), (&mut self.class, &base.class)] {
            if own.is_empty() {
                own.clone_from(inherited);
            }
        }
        for (name, value) in &base.properties {
            self.properties.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }

    /// What a copy costs, for [`RawLevel::details`].
    pub fn weight(&self) -> u64 {
        weight(&self.properties) + self.names().map(|name| text_weight(name)).sum::<u64>()
    }
}

impl Layer {
    pub fn name(&self) -> &str {
        &self.labels[0].name
    }
}

impl RawShape {
    pub fn new(shape: Shape) -> Self {
        Self { shape, label: None, one_way: None, warning: None }
    }

    pub fn all_of(tile: &Tile, cell_size: Vec2) -> Vec<Self> {
        tile.shapes(cell_size)
            .map(|(shape, one_way)| Self { one_way, ..Self::new(shape) })
            .collect()
    }
}

impl Item {
    pub fn new(label: Rc<Label>, pieces: Vec<RawShape>) -> Self {
        let (view, place) = (Affine::IDENTITY, Placement::default());
        Self { label, id: None, pieces, shaped: false, view, convention: None, count: 1, place }
    }

    /// The whole of a cell.
    pub fn cell(label: Rc<Label>, size: Vec2) -> Result<Self> {
        Ok(Self::new(label, vec![RawShape::new(Rect::new(0.0, 0.0, size.x, size.y)?.into())]))
    }
}

impl Grid {
    pub fn new(origin: Vec2, cell_size: Vec2) -> Self {
        let cell_area = cell_size.x * cell_size.y;
        Self { origin, cell_size, cell_area, blocks: Vec::new(), scattered: Vec::new() }
    }

    /// The index of the item in the cell at a point of the level. Scattered cells are not searched.
    pub fn item_at(&self, point: Vec2) -> Option<usize> {
        let (column, row) = self.locate(point - self.origin).0;
        let number = self.blocks.iter().find_map(|block| {
            let offset =
                |cell: i32, corner: i32| usize::try_from(i64::from(cell) - i64::from(corner)).ok();
            let column = offset(column, block.corner.0).filter(|it| *it < block.width as usize)?;
            let start = offset(row, block.corner.1)?.checked_mul(block.width as usize)?;
            block.cells.get(start.checked_add(column)?)
        });
        (*number? as usize).checked_sub(1)
    }

    /// The cell that holds a point given from the origin, and where in the cell the point is.
    pub fn locate(&self, point: Vec2) -> ((i32, i32), Vec2) {
        let size = self.cell_size;
        let cell = ((point.x / size.x).floor() as i32, (point.y / size.y).floor() as i32);
        (cell, point - Vec2::new(f64::from(cell.0) * size.x, f64::from(cell.1) * size.y))
    }
}

impl CellBlock {
    /// The column and row of the cell at `index`.
    pub fn cell(&self, index: usize) -> (i32, i32) {
        let (column, row) = (index as u32 % self.width, index as u32 / self.width);
        (self.corner.0.saturating_add_unsigned(column), self.corner.1.saturating_add_unsigned(row))
    }
}

/// Numbers the different things that a layer's cells hold, and counts them.
pub struct Palette<K> {
    pub items: Vec<Item>,
    numbers: HashMap<K, u32>,
    /// Cells come in runs, so this saves most look-ups.
    last: Option<(K, u32)>,
}

impl<K: Copy + Eq + Hash> Palette<K> {
    pub fn new() -> Self {
        Self { items: Vec::new(), numbers: HashMap::new(), last: None }
    }

    /// What a grid stores for `key`. The first use of a key makes its item.
    pub fn number(&mut self, key: K, make: impl FnOnce() -> Result<Item>) -> Result<u32> {
        let recent = self.last.filter(|last| last.0 == key).map(|last| last.1);
        let number = match recent.or_else(|| self.numbers.get(&key).copied()) {
            Some(number) => number,
            None => {
                self.items.push(Item { count: 0, ..make()? });
                self.numbers.insert(key, self.items.len() as u32);
                self.items.len() as u32
            }
        };
        self.last = Some((key, number));
        self.items[number as usize - 1].count += 1;
        Ok(number)
    }
}

/// A vector as part of a [`Palette`]'s key.
pub fn bits(vector: Vec2) -> [u64; 2] {
    [vector.x.to_bits(), vector.y.to_bits()]
}
