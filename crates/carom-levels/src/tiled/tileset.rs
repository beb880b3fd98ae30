//! Tilesets, and how a tile's pixels land where it is drawn.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_3;
use std::rc::Rc;

use carom::Vec2;

use super::label;
use super::projection::{Orientation, Projection};
use crate::affine::Affine;
use crate::editor_shape::{EditorShape, rectangle};
use crate::error::{Error, Result, Within};
use crate::raw::{EditorId, Item, Label, RawLevel, RawShape};
use crate::report::WarningKind;
use crate::solidity::is_about_collision;
use crate::tree::Value;

pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
/// On hexagonal maps, a turn of 60 degrees instead.
pub const FLIP_DIAGONAL: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;
/// The bits of a global id that are not flags.
pub const ID_BITS: u32 = TURN_120 - 1;

#[derive(Default)]
pub struct Tileset {
    pub name: Rc<str>,
    tile_size: Vec2,
    offset: Vec2,
    /// How many tiles it has, if that is known.
    count: Option<u32>,
    /// Which point of a tile object is at its position, as shares of its size.
    alignment: Option<Vec2>,
    fits_grid: bool,
    keeps_aspect: bool,
    /// What tiles without an entry have.
    label: Rc<Label>,
    tiles: BTreeMap<u32, TileDefinition>,
}

struct TileDefinition {
    label: Rc<Label>,
    size: Vec2,
    /// Its own image, if the file does not give the size of that.
    unsized_image: Option<String>,
    shapes: Vec<CollisionShape>,
}

pub struct CollisionShape {
    pub figure: EditorShape,
    /// From the figure's own coordinates to the tile's pixels.
    pub view: Affine,
    pub label: Rc<Label>,
}

impl Tileset {
    /// `shape` reads one of a tile's collision objects.
    pub fn parse(
        node: &Value,
        mut shape: impl FnMut(&Value, &Projection) -> Result<CollisionShape>,
    ) -> Result<Self> {
        // Tiled's tiles inherit nothing from their tileset, but a tileset marked solid means its tiles.
        let mut properties = label::properties(node.get("properties"))?;
        properties.retain(|name, value| is_about_collision(name, value));
        let mut tileset = Self {
            name: node.name("name").into(),
            tile_size: node.vector_or("tilewidth", "tileheight", Vec2::ZERO)?,
            offset: node.get("tileoffset").vector_or("x", "y", Vec2::ZERO)?,
            count: node.has("tilecount").then(|| node.whole("tilecount")).transpose()?,
            alignment: alignment(node.text("objectalignment")),
            fits_grid: node.text("tilerendersize") == "grid",
            keeps_aspect: node.text("fillmode") == "preserve-aspect-fit",
            label: Rc::new(Label { properties, ..Label::default() }),
            tiles: BTreeMap::new(),
        };
        for (id, tile) in entries(node)? {
            let entry = tileset.entry(tile, node.get("grid"), &mut shape);
            tileset.tiles.insert(id, entry.within(|| format!("tile {id}"))?);
        }
        // Before Tiled 1.2, JSON kept the tiles' properties apart from the tiles.
        for (id, properties) in node.get("tileproperties").fields() {
            let blank = tileset.entry(&Value::Null, &Value::Null, &mut shape)?;
            let entry = tileset.tiles.entry(parse_id(id)?).or_insert(blank);
            Rc::make_mut(&mut entry.label).properties = label::properties(properties)?;
        }
        Ok(tileset)
    }

    fn entry(
        &self,
        tile: &Value,
        grid: &Value,
        shape: &mut impl FnMut(&Value, &Projection) -> Result<CollisionShape>,
    ) -> Result<TileDefinition> {
        let image = tile.vector_or("imagewidth", "imageheight", self.tile_size)?;
        let size = tile.vector_or("width", "height", image)?;
        let projection = if grid.text("orientation") == "isometric" {
            let cell = Vec2::new(grid.size("width")?, grid.size("height")?);
            let mut projection = Projection::isometric(cell, 1.0);
            projection.objects.shift.y += size.y - cell.y;
            projection
        } else {
            Projection::orthogonal(size)
        };
        let objects = tile.get("objectgroup").list("objects")?;
        let shapes = objects.iter().map(|object| shape(object, &projection));
        let label = Rc::new(label::of_thing(tile)?);
        let has_size = tile.has("imagewidth") || tile.has("width");
        let unsized_image = (tile.has("image") && !has_size).then(|| tile.name("image"));
        Ok(TileDefinition { label, size, unsized_image, shapes: shapes.collect::<Result<_>>()? })
    }

    /// Takes the size of each tile that states none from its image, where `measure` can.
    pub fn measure_images(&mut self, mut measure: impl FnMut(&str) -> Option<Vec2>) {
        for entry in self.tiles.values_mut() {
            if let Some(size) = entry.unsized_image.as_deref().and_then(&mut measure) {
                (entry.size, entry.unsized_image) = (size, None);
            }
        }
    }

    /// One more than its highest id, if that is known. A collection of images may skip ids.
    pub fn id_count(&self) -> Option<u32> {
        Some(self.count?.max(self.tiles.keys().next_back().map_or(0, |id| id.saturating_add(1))))
    }

    /// The classes and the true properties of its tiles.
    pub fn classes(&self) -> impl Iterator<Item = &String> {
        self.tiles.values().flat_map(|entry| entry.label.selectors())
    }
}

/// A tileset's entries with their ids: a list, or before Tiled 1.2 a record by id.
fn entries(node: &Value) -> Result<Vec<(u32, &Value)>> {
    match node.get("tiles") {
        Value::Map(tiles) => tiles.iter().map(|(id, tile)| Ok((parse_id(id)?, tile))).collect(),
        _ => node.list("tiles")?.iter().map(|tile| Ok((tile.whole("id")?, tile))).collect(),
    }
}

fn parse_id(id: &str) -> Result<u32> {
    id.parse().map_err(|_| Error::invalid(format_args!("{id:?} is no tile id")))
}

fn alignment(name: &str) -> Option<Vec2> {
    let share = |low, high| match name {
        _ if name.contains(low) => 0.0,
        _ if name.contains(high) => 1.0,
        _ => 0.5,
    };
    (!matches!(name, "" | "unspecified"))
        .then(|| Vec2::new(share("left", "right"), share("top", "bottom")))
}

/// Tilesets by their first global id.
#[derive(Default)]
pub struct Tilesets {
    pub by_first_id: BTreeMap<u32, Rc<Tileset>>,
    /// Stands for the tileset of an id that has none.
    none: Tileset,
}

/// A tile, with the flips of one use of it.
pub struct TileUse<'a> {
    tileset: &'a Tileset,
    entry: Option<&'a TileDefinition>,
    id: u32,
    global_id: u32,
    projection: &'a Projection,
}

impl Tilesets {
    /// The tile with a global id. One that no tileset has is taken as a plain tile, with a warning.
    pub fn tile<'a>(
        &'a self,
        global_id: u32,
        projection: &'a Projection,
        position: Vec2,
        raw: &mut RawLevel,
    ) -> TileUse<'a> {
        let bare = global_id & ID_BITS;
        let found = self.by_first_id.range(..=bare).next_back();
        let (tileset, id) = found.map_or((&self.none, bare), |(first, set)| (set, bare - first));
        let entry = tileset.tiles.get(&id);
        if found.is_none() || (entry.is_none() && tileset.count.is_some_and(|count| id >= count)) {
            let message = format!("no tileset has the tile id {bare}, so it is a plain tile");
            raw.warn(WarningKind::Assumed, message, Some(position));
        }
        if let Some(TileDefinition { unsized_image: Some(image), size, .. }) = entry {
            let message = format!(
                "the tileset gives no size for {image:?}, which cannot be read as a PNG, so it is taken as {} by {}",
                size.x, size.y
            );
            raw.warn(WarningKind::Assumed, message, Some(position));
        }
        TileUse { tileset, entry, id, global_id, projection }
    }
}

impl TileUse<'_> {
    /// The size of its picture.
    pub fn size(&self) -> Vec2 {
        let size = self.entry.map_or(self.tileset.tile_size, |entry| entry.size);
        if size.x > 0.0 && size.y > 0.0 { size } else { self.projection.tile }
    }

    /// The tile in a cell whose box has its top-left corner at `corner`.
    pub fn in_cell(&self, corner: Vec2, pose: Affine, raw: &mut RawLevel) -> Result<Item> {
        let cell = self.projection.tile;
        let size = if self.tileset.fits_grid { cell } else { self.size() };
        let view = self.view(corner + Vec2::new(0.0, cell.y - size.y), size);
        let mut item = self.item(view, pose, raw)?;
        item.place.position = corner;
        if let Some(footprint) = self.projection.footprint().filter(|_| !item.shaped) {
            let drawing = footprint.draw(Affine::IDENTITY.shifted(corner))?;
            item.pieces = drawing.shapes.into_iter().map(RawShape::new).collect();
        }
        Ok(item)
    }

    /// The tile as an object of this size, whose position is the origin.
    pub fn as_object(&self, size: Vec2, pose: Affine, raw: &mut RawLevel) -> Result<Item> {
        let isometric = self.projection.orientation == Orientation::Isometric;
        let usual = Vec2::new(if isometric { 0.5 } else { 0.0 }, 1.0);
        let anchor = self.tileset.alignment.unwrap_or(usual);
        let corner = -Vec2::new(anchor.x * size.x, anchor.y * size.y);
        self.item(self.view(corner, size), pose, raw)
    }

    /// From the tile's pixels to a box of `size` at `corner`.
    fn view(&self, corner: Vec2, size: Vec2) -> Affine {
        let flag = |bit: u32| self.global_id & bit != 0;
        let picture = self.size();
        let (mut x, mut y) = (size.x / picture.x, size.y / picture.y);
        if self.tileset.keeps_aspect {
            (x, y) = (x.min(y), x.min(y));
        }
        let stretch = Affine::scale(x, y);
        let flips = Affine::flip(flag(FLIP_X), flag(FLIP_Y));
        let mut center = corner + size / 2.0 + stretch.vector(self.tileset.offset);
        let turn = match self.projection.orientation {
            Orientation::Staggered { hexagonal: true, .. } => {
                let sixths = u8::from(flag(FLIP_DIAGONAL)) + 2 * u8::from(flag(TURN_120));
                flips.then(Affine::turn(f64::from(sixths) * FRAC_PI_3))
            }
            _ if flag(FLIP_DIAGONAL) => {
                // A picture that is not square keeps its bottom-left corner when it is laid over.
                center += Vec2::new(1.0, 1.0) * (size.y - size.x) / 2.0;
                Affine::TRANSPOSE.then(flips)
            }
            _ => flips,
        };
        Affine::IDENTITY.shifted(-picture / 2.0).then(stretch).then(turn).shifted(center)
    }

    fn item(&self, view: Affine, pose: Affine, raw: &mut RawLevel) -> Result<Item> {
        let mut label = self.entry.map_or(&self.tileset.label, |entry| &entry.label).clone();
        raw.details.spend(1 + label.weight() + self.tileset.label.weight())?;
        if self.entry.is_some() && !self.tileset.label.properties.is_empty() {
            Rc::make_mut(&mut label).inherit(&self.tileset.label);
        }
        let what = || format!("tileset {:?}: tile {}", self.tileset.name, self.id);
        let mut pieces = Vec::new();
        // A point on a tile marks a place on it, such as a muzzle or a pivot.
        let is_point =
            |shape: &CollisionShape| matches!(shape.figure, EditorShape::Box(Vec2::ZERO));
        for shape in self.entry.iter().flat_map(|entry| &entry.shapes).filter(|it| !is_point(it)) {
            let drawn = raw.draw(&shape.figure, shape.view.then(view), pose, what).within(what)?;
            let label = Some(&shape.label);
            pieces
                .extend(drawn.into_iter().map(|piece| RawShape { label: label.cloned(), ..piece }));
        }
        let shaped = !pieces.is_empty();
        if !shaped {
            pieces.push(RawShape::new(rectangle(self.size(), view)?));
        }
        let id = Some(EditorId { tileset: self.tileset.name.clone(), number: self.id });
        Ok(Item { id, shaped, view, ..Item::new(label, pieces) })
    }
}
