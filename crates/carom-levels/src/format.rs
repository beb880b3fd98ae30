//! Telling the formats apart, by their content.

use crate::aseprite::{self, Sprite};
use crate::draft::Draft;
use crate::error::{Error, Result};
use crate::files::{Files, check_size, split_name};
use crate::image::{self, Image};
use crate::options::Options;
use crate::tree::{self, Value};
use crate::{ldtk, picture, plain, tiled};

/// A file with one of these extensions is never a plain grid, however damaged it is.
const NOT_GRIDS: [&str; 16] = [
    "tmx", "tmj", "tsx", "tsj", "tx", "tj", "world", "json", "xml", "ldtk", "ldtkl", "png", "ase",
    "aseprite", "md", "html",
];

/// Reads the file at `path`, whose content is `bytes`.
pub fn read(bytes: &[u8], path: &str, options: &Options, files: &mut Files<'_>) -> Result<Draft> {
    check_size(bytes.len() as u64)?;
    let mut draft = Draft::new();
    let name = split_name(path).0;
    if image::is_png(bytes) {
        picture::read_image(&Image::from_bytes(bytes)?, name, &mut draft)?;
    } else if aseprite::is_aseprite(bytes) {
        picture::read_sprite(&Sprite::read(bytes, path, files)?, name, &mut draft)?;
    } else {
        read_text(&tree::decode(bytes)?, path, options, files, &mut draft)?;
    }
    if draft.level_names.is_empty() {
        draft.level_names = draft.areas.iter().map(|area| area.0.clone()).collect();
        if let Some(name) = options.levels.iter().find(|name| !draft.level_names.contains(name)) {
            return Err(Error::unknown_name("level", name, &draft.level_names));
        }
    }
    Ok(draft)
}

fn read_text(
    text: &str,
    path: &str,
    options: &Options,
    files: &mut Files<'_>,
    draft: &mut Draft,
) -> Result<()> {
    let (name, extension) = split_name(path);
    let (trimmed, may_be_grid) = (text.trim(), !NOT_GRIDS.contains(&&*extension));
    if !trimmed.starts_with(['<', '{', '[']) {
        if may_be_grid {
            return plain::read_text(text, name, options, draft);
        }
        let start = tree::quote(trimmed);
        return Err(Error::invalid(format_args!("line 1: {start} begins no format of level")));
    }
    let root = tree::parse_text(text);
    // Rows pasted from a program have commas where JSON allows none.
    if may_be_grid
        && root.is_err()
        && trimmed.starts_with('[')
        && trimmed.ends_with(']')
        && trimmed.contains('\n')
    {
        return plain::read_text(&text.replace(['[', ']'], ""), name, options, draft);
    }
    match root? {
        Value::List(rows) => plain::read_rows(&rows, name, options, draft),
        root if ldtk::is_project(&root) || ldtk::is_level(&root) => {
            ldtk::read(&root, path, options, files, draft)
        }
        root if tiled::is_map(&root) || tiled::is_world(&root) => {
            tiled::read(&root, path, options, files, draft)
        }
        root if aseprite::is_export(&root) => {
            picture::read_sprite(&Sprite::from_export(&root, path, files)?, name, draft)
        }
        root => Err(Error::invalid(match root.text("type") {
            kind @ ("tileset" | "template") => {
                format!("it is a Tiled {kind}, not a level: load a map that uses it")
            }
            _ => "it is no Tiled map or world, LDtk project or Aseprite export".to_owned(),
        })),
    }
}
