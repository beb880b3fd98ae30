//! One level's layers.

use std::collections::HashMap;
use std::rc::Rc;

use carom::{Rect, Vec2};

use super::definitions::Definitions;
use crate::affine::Affine;
use crate::editor_shape::{EditorShape, rectangle};
use crate::error::{Error, Result, Within};
use crate::limits::layer_cells;
use crate::options::Options;
use crate::property::{Properties, Property};
use crate::raw::{
    CellBlock, EditorId, Grid, Item, Label, LayerKind, Palette, Placement, RawLevel, RawShape, bits,
};
use crate::report::WarningKind;
use crate::tree::Value;

/// Reads a level whose top-left corner is at `origin`.
pub fn read(
    level: &Value,
    origin: Vec2,
    definitions: &Definitions<'_>,
    options: &Options,
    raw: &mut RawLevel,
) -> Result<()> {
    if !level.has("layerInstances") {
        return Err(Value::Null.refuse("layerInstances", "a list"));
    }
    let bounds = Rect::new(origin.x, origin.y, level.number("pxWid")?, level.number("pxHei")?)?;
    // A level's own points are cells of the project's default grid.
    let properties = fields(level, origin, definitions.default_grid_size)?;
    raw.add_area(&level.name("identifier"), bounds).properties = properties;
    for node in level.list("layerInstances")? {
        Layer::new(node, origin, definitions)
            .and_then(|layer| layer.read(options, raw))
            .within(|| format!("layer {:?}", node.name("__identifier")))?;
    }
    Ok(())
}

/// The fields of a level or an entity, whose points are cells of a grid at `origin`.
fn fields(node: &Value, origin: Vec2, cell_size: f64) -> Result<Properties> {
    let field = |field: &Value| {
        let floats = matches!(field.text("__type"), "Float" | "Array<Float>");
        let mut value = Property::from_value(field.get("__value"), floats);
        value.place_points(origin, cell_size);
        (field.name("__identifier"), value)
    };
    Ok(node.list("fieldInstances")?.iter().map(field).collect())
}

struct Layer<'a> {
    node: &'a Value,
    uid: i64,
    tileset: i64,
    origin: Vec2,
    cell_size: Vec2,
    definitions: &'a Definitions<'a>,
}

/// One tile that a layer draws.
struct TileInstance {
    id: u32,
    flips: u8,
    position: Vec2,
}

impl<'a> Layer<'a> {
    fn new(node: &'a Value, origin: Vec2, definitions: &'a Definitions<'a>) -> Result<Self> {
        let offset = node.vector_or("pxOffsetX", "pxOffsetY", Vec2::ZERO)?;
        let size = node.size("__gridSize")?;
        Ok(Self {
            node,
            uid: node.whole_or("layerDefUid", -1)?,
            tileset: node.whole_or("__tilesetDefUid", -1)?,
            origin: origin + node.vector_or("__pxTotalOffsetX", "__pxTotalOffsetY", offset)?,
            cell_size: Vec2::new(size, size),
            definitions,
        })
    }

    fn read(&self, options: &Options, raw: &mut RawLevel) -> Result<()> {
        let name = self.node.name("__identifier");
        let (role, (items, grid)) = match self.node.text("__type") {
            "IntGrid" => (LayerKind::Values, self.values(options, raw)?),
            "Tiles" | "AutoLayer" => (LayerKind::Art, self.tiles()?),
            "Entities" => {
                let entities =
                    self.node.list("entityInstances")?.iter().zip(0..).map(|(node, index)| {
                        let place = || format!("entity {index} ({:?})", node.name("__identifier"));
                        self.entity(node, raw).within(place)
                    });
                (LayerKind::Objects, (entities.collect::<Result<_>>()?, None))
            }
            kind => {
                let message = format!("layer {name:?} is of the unknown type {kind:?}");
                raw.warn(WarningKind::Unsupported, message, None);
                return Ok(());
            }
        };
        let definition = self.definitions.layer(self.uid);
        let parallax = definition.vector_or("parallaxFactorX", "parallaxFactorY", Vec2::ZERO)?;
        let layer = raw.add_layer(vec![Rc::new(Label::named(name))], role, items);
        (layer.grid, layer.parallax) = (grid, parallax != Vec2::ZERO);
        Ok(())
    }

    fn values(&self, options: &Options, raw: &mut RawLevel) -> Result<(Vec<Item>, Option<Grid>)> {
        let width = self.node.whole("__cWid")?;
        let count = layer_cells(width, self.node.whole("__cHei")?)?;
        raw.cells.spend(count as u64)?;
        let mut grid = Grid::new(self.origin, self.cell_size);
        let mut block = CellBlock { corner: (0, 0), width, cells: self.cells(count)? };

        // Where a rule draws a tile whose tag the options name, the cell takes that tag.
        let mut tagged = HashMap::new();
        if options.names().next().is_some() {
            for instance in self.instances("autoLayerTiles")? {
                let label = self.definitions.tile(self.tileset, instance.id);
                let is_wanted =
                    |tag: &String| options.names().any(|it| it.rsplit('/').next() == Some(tag));
                if label.is_some_and(|label| label.names().any(is_wanted)) {
                    tagged.insert(grid.locate(instance.position).0, (instance.id, instance.flips));
                }
            }
        }
        let mut palette = Palette::new();
        for index in 0..count {
            let value = block.cells[index];
            if value == 0 {
                continue;
            }
            let tile =
                if tagged.is_empty() { None } else { tagged.get(&block.cell(index)).copied() };
            block.cells[index] = palette.number((value, tile), || {
                let mut item = Item::cell(self.definitions.value(self.uid, value), self.cell_size)?;
                item.id = Some(EditorId::bare(value));
                raw.details.spend(item.label.weight())?;
                if let Some((id, flips)) = tile {
                    let tags = self.definitions.tile(self.tileset, id).into_iter();
                    Rc::make_mut(&mut item.label)
                        .tags
                        .extend(tags.flat_map(|it| it.names()).cloned());
                    item.view = flipped(flips);
                }
                Ok(item)
            })?;
        }
        grid.blocks.push(block);
        Ok((palette.items, Some(grid)))
    }

    fn cells(&self, count: usize) -> Result<Vec<u32>> {
        if self.node.has("intGridCsv") || !self.node.has("intGrid") {
            let cells = self.node.whole_numbers("intGridCsv")?;
            if cells.len() != count {
                let found = cells.len();
                return Err(Error::invalid(format!(
                    "intGridCsv has {found} cells instead of {count}"
                )));
            }
            return Ok(cells.to_vec());
        }
        // Before LDtk 0.8, only filled cells were listed, and values began at 0.
        let mut cells = vec![0; count];
        for filled in self.node.list("intGrid")? {
            let outside = || filled.get("coordId").refuse("coordId", "inside the layer");
            let cell = cells.get_mut(filled.whole::<usize>("coordId")?).ok_or_else(outside)?;
            *cell = u32::try_from(i64::from(filled.whole::<i32>("v")?) + 1).unwrap_or(0);
        }
        Ok(cells)
    }

    fn instances(&self, key: &str) -> Result<Vec<TileInstance>> {
        let instance = |tile: &Value| {
            let (id, flips) = (tile.whole_or("t", 0)?, tile.whole_or("f", 0)?);
            Ok(TileInstance { id, flips, position: tile.pair("px")? })
        };
        self.node.list(key)?.iter().map(instance).collect::<Result<_>>().within(|| key)
    }

    fn tiles(&self) -> Result<(Vec<Item>, Option<Grid>)> {
        let side =
            self.definitions.tileset(self.tileset).number_or("tileGridSize", self.cell_size.x)?;
        let size = Vec2::new(side, side);
        let tileset: Rc<str> = self.definitions.tileset(self.tileset).text("identifier").into();
        let pivot =
            self.definitions.layer(self.uid).vector_or("tilePivotX", "tilePivotY", Vec2::ZERO)?;
        let mut grid = Grid::new(self.origin, self.cell_size);
        let mut palette = Palette::new();
        for instance in
            self.instances("gridTiles")?.into_iter().chain(self.instances("autoLayerTiles")?)
        {
            let label = self.definitions.tile(self.tileset, instance.id);
            let (cell, inset) = grid.locate(instance.position);
            let inset = inset + pivot * (self.cell_size.x - side);
            let key = (instance.id, instance.flips, bits(inset));
            let number = palette.number(key, || {
                let pieces = vec![RawShape::new(rectangle(size, Affine::IDENTITY.shifted(inset))?)];
                let place = Placement { position: inset, ..Placement::default() };
                let item = Item::new(label.cloned().unwrap_or_default(), pieces);
                let id = Some(EditorId { tileset: tileset.clone(), number: instance.id });
                Ok(Item { id, view: flipped(instance.flips), place, ..item })
            })?;
            grid.scattered.push((cell, number));
        }
        Ok((palette.items, Some(grid)))
    }

    fn entity(&self, node: &Value, raw: &mut RawLevel) -> Result<Item> {
        // Old versions keep the size, the pivot and the tags only in the definition.
        let definition = self.definitions.entity(node.whole_or("defUid", -1)?);
        let size = definition.vector_or("width", "height", self.cell_size)?;
        let size = node.vector_or("width", "height", size)?;
        let pivot = match node.get("__pivot") {
            Value::Null => definition.vector_or("pivotX", "pivotY", Vec2::ZERO)?,
            _ => node.pair("__pivot")?,
        };
        let tags =
            if node.has("__tags") { node.list("__tags")? } else { definition.list("tags")? };
        let name = node.name("__identifier");
        let mut label = Label { class: name.clone(), ..Label::named(name) };
        for tag in tags {
            if let Value::Text(tag) = tag {
                label.tags.push(tag.clone());
            }
        }
        label.properties = fields(node, self.origin, self.cell_size.x)?;
        raw.details.spend(label.weight())?;

        let round = definition.text("renderMode") == "Ellipse";
        let figure = if round { EditorShape::Ellipse(size) } else { EditorShape::Box(size) };
        let view = Affine::IDENTITY.shifted(-Vec2::new(pivot.x * size.x, pivot.y * size.y));
        let pieces = figure.draw(view)?.shapes.into_iter().map(RawShape::new).collect();
        let position = (self.origin + node.pair("px")?).checked("its position")?;
        let place = Placement { id: node.name("iid"), position, ..Placement::default() };
        Ok(Item { place, ..Item::new(Rc::new(label), pieces) })
    }
}

fn flipped(flips: u8) -> Affine {
    Affine::flip(flips & 1 != 0, flips & 2 != 0)
}
