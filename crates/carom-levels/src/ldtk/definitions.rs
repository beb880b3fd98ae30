//! What a project defines once for all its levels.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use crate::error::{Result, Within};
use crate::property::Property;
use crate::raw::{Label, RawLevel};
use crate::tree::Value;

#[derive(Default)]
pub struct Definitions<'a> {
    pub default_grid_size: f64,
    layers: HashMap<i64, &'a Value>,
    entities: HashMap<i64, &'a Value>,
    tilesets: HashMap<i64, &'a Value>,
    /// By layer and IntGrid value.
    values: HashMap<(i64, u32), Rc<Label>>,
    /// By tileset and tile.
    tiles: HashMap<(i64, u32), Rc<Label>>,
}

impl<'a> Definitions<'a> {
    /// Also tells `raw` each name that options may use.
    pub fn parse(project: &'a Value, raw: &mut RawLevel) -> Result<Self> {
        let defs = project.get("defs");
        let by_uid = |key| -> Result<HashMap<i64, &'a Value>> {
            defs.list(key)?
                .iter()
                .map(|node| Ok((node.whole("uid").within(|| key)?, node)))
                .collect()
        };
        let mut definitions = Self {
            default_grid_size: project.number_or("defaultGridSize", 16.0)?,
            layers: by_uid("layers")?,
            entities: by_uid("entities")?,
            tilesets: by_uid("tilesets")?,
            ..Self::default()
        };
        for tileset in defs.list("tilesets")? {
            definitions.add_tiles(tileset, raw)?;
        }
        for layer in defs.list("layers")? {
            let name = layer.name("identifier");
            let mut parts = BTreeSet::new();
            let kind = if layer.has("__type") { layer.text("__type") } else { layer.text("type") };
            if kind == "IntGrid" {
                parts = definitions.add_values(layer).within(|| format!("layer {name:?}"))?;
            } else if kind == "Entities" {
                parts.extend(defs.list("entities")?.iter().map(|entity| entity.name("identifier")));
            }
            for key in ["tilesetDefUid", "autoTilesetDefUid"] {
                let tileset = definitions.tileset(layer.whole_or(key, -1)?);
                if kind != "IntGrid" && tileset.has("uid") {
                    let count = tileset
                        .whole_or("__cWid", 0_u32)?
                        .checked_mul(tileset.whole_or("__cHei", 0)?);
                    raw.defined.add_tileset(&name, tileset.text("identifier"), count);
                }
                let tags = tileset.list("enumTags")?;
                parts.extend(tags.iter().map(|tag| tag.name("enumValueId")));
            }
            raw.details.spend(parts.len() as u64)?;
            raw.defined.names.extend(parts.iter().map(|part| format!("{name}/{part}")));
            raw.defined.names.insert(name);
        }
        Ok(definitions)
    }

    /// Labels a layer's IntGrid values, and gives all their names.
    fn add_values(&mut self, layer: &Value) -> Result<BTreeSet<String>> {
        let groups = layer.list("intGridValuesGroups")?.iter();
        let groups: HashMap<String, String> =
            groups.map(|group| (group.name("uid"), group.name("identifier"))).collect();
        let mut names = BTreeSet::new();
        // Before LDtk 0.8, a value was its place in this list.
        for (node, place) in layer.list("intGridValues")?.iter().zip(1..) {
            let value = node.whole_or("value", place)?;
            let mut label = unnamed_value(value);
            if !node.name("identifier").is_empty() {
                label.tags.push(std::mem::replace(&mut label.name, node.name("identifier")));
            }
            label.class = groups.get(&node.name("groupUid")).cloned().unwrap_or_default();
            names.extend(label.names().cloned());
            self.values.insert((layer.whole("uid")?, value), Rc::new(label));
        }
        Ok(names)
    }

    fn add_tiles(&mut self, tileset: &Value, raw: &mut RawLevel) -> Result<()> {
        let uid = tileset.whole("uid")?;
        for tag in tileset.list("enumTags")? {
            let label = Label::named(tag.name("enumValueId"));
            for &tile in tag.whole_numbers("tileIds")? {
                raw.details.spend(label.weight())?;
                let known = Rc::make_mut(self.tiles.entry((uid, tile)).or_default());
                if known.name.is_empty() {
                    known.name.clone_from(&label.name);
                } else {
                    known.tags.push(label.name.clone());
                }
            }
        }
        for custom in tileset.list("customData")? {
            let label = Rc::make_mut(self.tiles.entry((uid, custom.whole("tileId")?)).or_default());
            label.properties.insert("data".into(), Property::Text(custom.name("data")));
        }
        Ok(())
    }

    pub fn layer(&self, uid: i64) -> &'a Value {
        self.layers.get(&uid).copied().unwrap_or(&Value::Null)
    }

    pub fn entity(&self, uid: i64) -> &'a Value {
        self.entities.get(&uid).copied().unwrap_or(&Value::Null)
    }

    pub fn tileset(&self, uid: i64) -> &'a Value {
        self.tilesets.get(&uid).copied().unwrap_or(&Value::Null)
    }

    pub fn value(&self, layer: i64, value: u32) -> Rc<Label> {
        self.values.get(&(layer, value)).cloned().unwrap_or_else(|| Rc::new(unnamed_value(value)))
    }

    /// The label of a tile that has tags or custom data.
    pub fn tile(&self, tileset: i64, tile: u32) -> Option<&Rc<Label>> {
        self.tiles.get(&(tileset, tile))
    }
}

fn unnamed_value(value: u32) -> Label {
    let properties = [("value".to_owned(), Property::Int(value.into()))].into();
    Label { properties, ..Label::named(value.to_string()) }
}
