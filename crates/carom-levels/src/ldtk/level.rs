//! One level's layers.

use std::collections::HashMap;
use std::rc::Rc;

use carom::{Rect, Vec2};

use super::definitions::Definitions;
use crate::affine::Affine;
use crate::draft::{Block, Draft, Grid, Item, Label, Palette, Piece, Place, Role, bits};
use crate::error::{Error, Result, Within};
use crate::figure::{Figure, rectangle};
use crate::limits::layer_cells;
use crate::options::Options;
use crate::property::Property;
use crate::report::WarningKind;
use crate::tree::Value;

/// Reads a level whose top-left corner is at `origin`.
pub fn read(
    level: &Value,
    origin: Vec2,
    definitions: &Definitions<'_>,
    options: &Options,
    draft: &mut Draft,
) -> Result<()> {
    if !level.has("layerInstances") {
        return Err(Value::Null.refuse("layerInstances", "a list"));
    }
    let bounds = Rect::new(origin.x, origin.y, level.number("pxWid")?, level.number("pxHei")?)?;
    draft.areas.push((level.name("identifier"), bounds));
    for node in level.list("layerInstances")? {
        Layer::new(node, origin, definitions)
            .and_then(|layer| layer.read(options, draft))
            .within(|| format!("layer {:?}", node.name("__identifier")))?;
    }
    Ok(())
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
struct Stamp {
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

    fn read(&self, options: &Options, draft: &mut Draft) -> Result<()> {
        let name = self.node.name("__identifier");
        let (role, (items, grid)) = match self.node.text("__type") {
            "IntGrid" => (Role::Values, self.values(options, draft)?),
            "Tiles" | "AutoLayer" => (Role::Art, self.tiles()?),
            "Entities" => {
                let entities =
                    self.node.list("entityInstances")?.iter().zip(0..).map(|(node, index)| {
                        let place = || format!("entity {index} ({:?})", node.name("__identifier"));
                        self.entity(node, draft).within(place)
                    });
                (Role::Objects, (entities.collect::<Result<_>>()?, None))
            }
            kind => {
                let message = format!("layer {name:?} is of the unknown type {kind:?}");
                draft.warn(WarningKind::Unsupported, message, None);
                return Ok(());
            }
        };
        let definition = self.definitions.layer(self.uid);
        let parallax = definition.vector_or("parallaxFactorX", "parallaxFactorY", Vec2::ZERO)?;
        let layer = draft.add_layer(vec![Rc::new(Label::named(name))], role, items);
        (layer.grid, layer.parallax) = (grid, parallax != Vec2::ZERO);
        Ok(())
    }

    fn values(&self, options: &Options, draft: &mut Draft) -> Result<(Vec<Item>, Option<Grid>)> {
        let width = self.node.whole("__cWid")?;
        let count = layer_cells(width, self.node.whole("__cHei")?)?;
        draft.cells.spend(count as u64)?;
        let mut grid = Grid::new(self.origin, self.cell_size);
        let mut block = Block { corner: (0, 0), width, cells: self.cells(count)? };

        // Where a rule draws a tile whose tag the options name, the cell takes that tag.
        let mut tagged = HashMap::new();
        if options.names().next().is_some() {
            for stamp in self.stamps("autoLayerTiles")? {
                let label = self.definitions.tile(self.tileset, stamp.id);
                let is_wanted =
                    |tag: &String| options.names().any(|it| it.rsplit('/').next() == Some(tag));
                if label.is_some_and(|label| label.names().any(is_wanted)) {
                    tagged.insert(grid.locate(stamp.position).0, (stamp.id, stamp.flips));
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
                draft.details.spend(item.label.weight())?;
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

    fn stamps(&self, key: &str) -> Result<Vec<Stamp>> {
        let stamp = |tile: &Value| {
            let (id, flips) = (tile.whole_or("t", 0)?, tile.whole_or("f", 0)?);
            Ok(Stamp { id, flips, position: tile.pair("px")? })
        };
        self.node.list(key)?.iter().map(stamp).collect::<Result<_>>().within(|| key)
    }

    fn tiles(&self) -> Result<(Vec<Item>, Option<Grid>)> {
        let side =
            self.definitions.tileset(self.tileset).number_or("tileGridSize", self.cell_size.x)?;
        let size = Vec2::new(side, side);
        let pivot =
            self.definitions.layer(self.uid).vector_or("tilePivotX", "tilePivotY", Vec2::ZERO)?;
        let mut grid = Grid::new(self.origin, self.cell_size);
        let mut palette = Palette::new();
        for stamp in self.stamps("gridTiles")?.into_iter().chain(self.stamps("autoLayerTiles")?) {
            let label = self.definitions.tile(self.tileset, stamp.id);
            let (cell, inset) = grid.locate(stamp.position);
            let inset = inset + pivot * (self.cell_size.x - side);
            // Tiles without a label are all alike.
            let key = (label.map(|_| stamp.id), stamp.flips, bits(inset));
            let number = palette.number(key, || {
                let pieces = vec![Piece::new(rectangle(size, Affine::IDENTITY.shifted(inset))?)];
                let place = Place { position: inset, ..Place::default() };
                let item = Item::new(label.cloned().unwrap_or_default(), pieces);
                Ok(Item { view: flipped(stamp.flips), place, ..item })
            })?;
            grid.scattered.push((cell, number));
        }
        Ok((palette.items, Some(grid)))
    }

    fn entity(&self, node: &Value, draft: &mut Draft) -> Result<Item> {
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
        for field in node.list("fieldInstances")? {
            let floats = matches!(field.text("__type"), "Float" | "Array<Float>");
            let value = Property::from_value(field.get("__value"), floats);
            label.properties.insert(field.name("__identifier"), value);
        }
        draft.details.spend(label.weight())?;

        let round = definition.text("renderMode") == "Ellipse";
        let figure = if round { Figure::Ellipse(size) } else { Figure::Box(size) };
        let view = Affine::IDENTITY.shifted(-Vec2::new(pivot.x * size.x, pivot.y * size.y));
        let pieces = figure.draw(view)?.shapes.into_iter().map(Piece::new).collect();
        let position = (self.origin + node.pair("px")?).checked("its position")?;
        let place = Place { id: node.name("iid"), position, ..Place::default() };
        Ok(Item { place, ..Item::new(Rc::new(label), pieces) })
    }
}

fn flipped(flips: u8) -> Affine {
    Affine::flip(flips & 1 != 0, flips & 2 != 0)
}
