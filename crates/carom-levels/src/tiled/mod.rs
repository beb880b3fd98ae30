//! Tiled's maps and worlds.

mod data;
mod label;
mod map;
mod object;
mod projection;
mod tileset;
mod world;

use std::collections::HashMap;
use std::rc::Rc;

use carom::Vec2;
pub use tileset::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, ID_BITS};

use crate::error::Result;
use crate::files::Files;
use crate::options::Options;
use crate::raw::RawLevel;
use crate::tree::Value;

/// One load, with the tilesets and templates that its maps share.
struct Reader<'a, 'files> {
    raw: &'a mut RawLevel,
    files: &'a mut Files<'files>,
    tilesets: HashMap<String, Rc<tileset::Tileset>>,
    templates: HashMap<String, Rc<object::Template>>,
}

pub fn is_map(root: &Value) -> bool {
    let untyped = !root.has("type") && root.has("layers") && root.has("tilewidth");
    root.text("type") == "map" || untyped
}

pub fn is_world(root: &Value) -> bool {
    root.text("type") == "world"
        || (!root.has("type") && (root.has("maps") || root.has("patterns")))
}

/// Reads the map or the world `root`, which is the file at `path`.
pub fn read(
    root: &Value,
    path: &str,
    options: &Options,
    files: &mut Files<'_>,
    raw: &mut RawLevel,
) -> Result<()> {
    let mut reader = Reader { raw, files, tilesets: HashMap::new(), templates: HashMap::new() };
    if is_map(root) {
        reader.map(root, path, Vec2::ZERO)
    } else {
        reader.world(root, path, options)
    }
}
