//! Telling the formats apart, by their content.

use crate::aseprite::{self, Sprite};
use crate::error::{Error, Result, Within};
use crate::files::{Files, check_size, split_name};
use crate::image::{self, Image};
use crate::options::Options;
use crate::raw::RawLevel;
use crate::report::WarningKind;
use crate::tree::{self, Value};
use crate::{grid, image_level, ldtk, other_editors, text, tiled};

/// A file with one of these extensions is never a plain grid, however damaged it is.
const NOT_GRIDS: [&str; 16] = [
    "tmx", "tmj", "tsx", "tsj", "tx", "tj", "world", "json", "xml", "ldtk", "ldtkl", "png", "ase",
    "aseprite", "md", "html",
];

/// Reads the file at `path`, whose content is `bytes`.
pub fn read(
    bytes: &[u8],
    path: &str,
    options: &Options,
    files: &mut Files<'_>,
) -> Result<RawLevel> {
    check_size(bytes.len() as u64)?;
    let mut raw = RawLevel::new();
    let name = split_name(path).0;
    if image::is_png(bytes) {
        image_level::read_image(&Image::from_bytes(bytes)?, name, &mut raw)?;
    } else if aseprite::is_aseprite(bytes) {
        image_level::read_sprite(&Sprite::read(bytes, path, files)?, name, &mut raw)?;
    } else {
        let text = text::decode(bytes)?;
        let read = read_text(&text.content, path, options, files, &mut raw);
        // The invalid bytes may be the cause of the error.
        match &text.invalid_bytes {
            Some(message) => read.within(|| message)?,
            None => read?,
        }
        for message in text.invalid_bytes.into_iter().chain(files.warnings.drain(..)) {
            raw.invalid_bytes.get_or_insert_with(|| message.clone());
            raw.warn(WarningKind::Assumed, message, None);
        }
    }
    if raw.level_names.is_empty() {
        raw.level_names = raw.areas.iter().map(|area| area.name.clone()).collect();
        if let Some(name) = options.levels.iter().find(|name| !raw.level_names.contains(name)) {
            return Err(Error::unknown_name("level", name, &raw.level_names));
        }
    }
    Ok(raw)
}

fn read_text(
    text: &str,
    path: &str,
    options: &Options,
    files: &mut Files<'_>,
    raw: &mut RawLevel,
) -> Result<()> {
    let (name, extension) = split_name(path);
    let (trimmed, may_be_grid) = (text.trim(), !NOT_GRIDS.contains(&&*extension));
    if !trimmed.starts_with(['<', '{', '[']) {
        other_editors::refuse(text)?;
        if may_be_grid {
            return grid::read_text(text, name, options, raw);
        }
        let start = tree::quote(trimmed);
        return Err(Error::invalid(format_args!("line 1: {start} begins no format of level")));
    }
    let root = tree::parse_text(text);
    if root.is_err() {
        other_editors::refuse(text)?;
        // Rows pasted from a program have commas and quotes that JSON does not allow.
        if may_be_grid && grid::is_list_literal(text) {
            return grid::read_text(text, name, options, raw);
        }
    }
    match root? {
        Value::List(rows) => grid::read_rows(&rows, name, options, raw),
        root if ldtk::is_project(&root) || ldtk::is_level(&root) => {
            ldtk::read(&root, path, options, files, raw)
        }
        root if tiled::is_map(&root) || tiled::is_world(&root) => {
            tiled::read(&root, path, options, files, raw)
        }
        root if aseprite::is_export(&root) => {
            image_level::read_sprite(&Sprite::from_export(&root, path, files)?, name, raw)
        }
        root => other_editors::refuse(text).and(Err(Error::invalid(match root.text("type") {
            kind @ ("tileset" | "template") => {
                format!("it is a Tiled {kind}, not a level: load a map that uses it")
            }
            _ => "it is no Tiled map or world, LDtk project or Aseprite export".to_owned(),
        }))),
    }
}
