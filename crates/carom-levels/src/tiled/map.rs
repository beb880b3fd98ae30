//! A map and its layers.

use std::collections::BTreeSet;
use std::rc::Rc;

use carom::Vec2;

use super::object::{MapContext, describe};
use super::projection::{Orientation, Projection};
use super::tileset::ID_BITS;
use super::{Reader, data, label};
use crate::affine::Affine;
use crate::editor_shape::{around, corners};
use crate::error::{Result, Within};
use crate::files::split_name;
use crate::raw::{CellBlock, Grid, Item, Label, LayerKind, Palette, bits};
use crate::report::WarningKind;
use crate::tree::Value;

/// What a layer takes from the groups that hold it.
#[derive(Clone)]
struct Inherited {
    labels: Vec<Rc<Label>>,
    origin: Vec2,
    scrolling: Vec2,
}

const WITH_THE_LEVEL: Vec2 = Vec2::new(1.0, 1.0);

fn place(layer: &Value) -> String {
    format!("layer {:?}", layer.name("name"))
}

impl Reader<'_, '_> {
    /// Reads a map whose top-left corner is at `origin`.
    pub(super) fn map(&mut self, root: &Value, path: &str, origin: Vec2) -> Result<()> {
        let projection = Projection::of_map(root)?;
        self.count_cells(root, root)?;
        let tilesets = self.tileset_list(root.list("tilesets")?, path)?;
        let last = |key| Ok::<_, crate::Error>(root.whole_or(key, 1_i32)?.max(1) - 1);
        let bounds = projection.bounds((0, 0), (last("width")?, last("height")?))?;
        let properties = label::properties(root.get("properties"))?;
        self.raw.add_area(split_name(path).0, bounds.translated(origin)?).properties = properties;
        let map = MapContext { root, path, projection, tilesets };
        let first = self.raw.layers.len();
        self.layers(
            root,
            &map,
            &Inherited { labels: Vec::new(), origin, scrolling: WITH_THE_LEVEL },
        )?;

        let tilesets = map.tilesets.by_first_id.values();
        let classes: BTreeSet<&String> = tilesets.flat_map(|tileset| tileset.classes()).collect();
        for layer in self.raw.layers[first..].iter().filter(|layer| layer.role == LayerKind::Tiles)
        {
            self.raw.details.spend((classes.len() + map.tilesets.by_first_id.len()) as u64)?;
            for tileset in map.tilesets.by_first_id.values() {
                self.raw.defined.add_tileset(layer.name(), &tileset.name, tileset.id_count());
            }
            self.raw
                .defined
                .names
                .extend(classes.iter().map(|class| format!("{}/{class}", layer.name())));
        }
        Ok(())
    }

    /// Refuses a map with too many cells before any are unpacked.
    fn count_cells(&mut self, group: &Value, map: &Value) -> Result<()> {
        for layer in group.list("layers")? {
            if layer.text("type") == "tilelayer" {
                self.raw.cells.spend(data::declared_cells(layer, map).within(|| place(layer))?)?;
            }
            self.count_cells(layer, map)?;
        }
        Ok(())
    }

    fn layers(&mut self, group: &Value, map: &MapContext<'_>, outer: &Inherited) -> Result<()> {
        let mut layers = group.list("layers")?.iter();
        layers.try_for_each(|layer| self.layer(layer, map, outer).within(|| place(layer)))
    }

    fn layer(&mut self, layer: &Value, map: &MapContext<'_>, outer: &Inherited) -> Result<()> {
        let mut own = outer.clone();
        own.labels.insert(0, Rc::new(label::of_layer(layer)?));
        self.raw.details.spend(own.labels.iter().map(|label| label.weight()).sum())?;
        own.origin += layer.vector_or("offsetx", "offsety", Vec2::ZERO)?;
        let scrolling = layer.vector_or("parallaxx", "parallaxy", WITH_THE_LEVEL)?;
        own.scrolling = Affine::scale(scrolling.x, scrolling.y).vector(own.scrolling);
        let (role, items, grid) = match layer.text("type") {
            "group" => return self.layers(layer, map, &own),
            "imagelayer" => (LayerKind::Image, Vec::new(), None),
            "objectgroup" => {
                let name = layer.name("name");
                let objects = layer.list("objects")?.iter().map(|object| {
                    self.object(object, map, &name, own.origin).within(|| describe(object))
                });
                (LayerKind::Objects, objects.collect::<Result<_>>()?, None)
            }
            "tilelayer" => {
                let (items, grid) = self.tile_layer(layer, map, own.origin)?;
                (LayerKind::Tiles, items, Some(grid))
            }
            "" => return Err(layer.get("type").refuse("type", "a kind of layer")),
            kind => {
                let message = format!("{} is of the unknown type {kind:?}", place(layer));
                self.raw.warn(WarningKind::Unsupported, message, None);
                return Ok(());
            }
        };
        let added = self.raw.add_layer(own.labels, role, items);
        (added.grid, added.parallax) = (grid, own.scrolling != WITH_THE_LEVEL);
        Ok(())
    }

    fn tile_layer(
        &mut self,
        layer: &Value,
        map: &MapContext<'_>,
        origin: Vec2,
    ) -> Result<(Vec<Item>, Grid)> {
        let projection = &map.projection;
        let mut grid = Grid::new(origin, projection.spacing());
        let orthogonal = projection.orientation == Orientation::Orthogonal;
        if !orthogonal {
            // Diamonds fill half of their map's bounds, and staggered cells take two steps.
            grid.cell_area = match projection.orientation {
                Orientation::Staggered { .. } => 2.0 * grid.cell_area,
                _ => projection.tile.x * projection.tile.y,
            };
        }
        let mut blocks = data::blocks(layer, map.root)?;
        let (mut palette, mut loose) = (Palette::new(), Palette::new());
        for block in blocks.iter_mut().filter(|block| !block.cells.is_empty()) {
            for index in 0..block.cells.len() {
                let global_id = block.cells[index];
                if global_id & ID_BITS == 0 {
                    block.cells[index] = 0;
                    continue;
                }
                let mut item = |inset: Vec2| {
                    let position = origin + projection.corner(block.cell(index));
                    let pose = Affine::IDENTITY.shifted(position - inset);
                    let tile = map.tilesets.tile(global_id, projection, position, self.raw);
                    tile.in_cell(inset, pose, self.raw)
                };
                if orthogonal {
                    block.cells[index] = palette.number(global_id, || item(Vec2::ZERO))?;
                } else {
                    // Other cells do not lie in rows and columns, so each goes where its corner is.
                    let (cell, inset) = grid.locate(projection.corner(block.cell(index)));
                    grid.scattered
                        .push((cell, loose.number((global_id, bits(inset)), || item(inset))?));
                }
            }
            if layer.has("chunks") {
                self.widen_area(block, projection, origin)?;
            }
        }
        if orthogonal {
            grid.blocks = blocks;
        }
        Ok((if orthogonal { palette.items } else { loose.items }, grid))
    }

    /// An infinite map reaches as far as its tiles, which need not fill their chunks.
    fn widen_area(
        &mut self,
        chunk: &CellBlock,
        projection: &Projection,
        origin: Vec2,
    ) -> Result<()> {
        let filled = (0..chunk.cells.len()).filter(|index| chunk.cells[*index] != 0);
        let extent = filled.map(|index| (chunk.cell(index), chunk.cell(index))).reduce(
            |(low, high), (cell, _)| {
                ((low.0.min(cell.0), low.1.min(cell.1)), (high.0.max(cell.0), high.1.max(cell.1)))
            },
        );
        if let Some(((first, last), area)) = extent.zip(self.raw.areas.last_mut()) {
            let tiles = projection.bounds(first, last)?.translated(origin)?;
            area.bounds = around(corners(&area.bounds).into_iter().chain(corners(&tiles)))?;
        }
        Ok(())
    }
}
