//! Aseprite's JSON export, with its sprite sheet if that is at hand.

use std::collections::HashMap;
use std::sync::Arc;

use carom::{Rect, Vec2};

use super::document::{Cel, Document, Frame, Key, Layer, Picture, Slice, Tag};
use crate::error::{Error, ErrorKind, Result, Within};
use crate::files::{Files, join, split_name};
use crate::image::Image;
use crate::limits::{Budget, NESTING, image_pixels};
use crate::report::WarningKind;
use crate::tree::Value;

pub fn is_export(root: &Value) -> bool {
    root.has("frames") && root.has("meta")
}

pub fn read(root: &Value, path: &str, files: &mut Files<'_>) -> Result<Document> {
    let meta = root.get("meta");
    let mut document = Document::default();
    let sheet = sheet(meta.text("image"), path, files, &mut document)?;
    let entries: Vec<(&str, &Value)> = match root.get("frames") {
        Value::Map(frames) => frames.iter().map(|(name, frame)| (&**name, frame)).collect(),
        _ => root.list("frames")?.iter().map(|frame| (frame.text("filename"), frame)).collect(),
    };
    let mut layers = Layers::new(meta.list("layers")?, &entries);
    let (mut pixels, mut frames) = (Budget::pixels(), Budget::frames());
    for (name, entry) in &entries {
        let size = |key| entry.get("frame").whole::<u32>(key).within(|| format!("frame {name:?}"));
        pixels.spend(
            image_pixels(size("w")?, size("h")?)? as u64 + u64::from(size("w")?.max(size("h")?)),
        )?;
    }
    for (name, entry) in entries {
        let (layer, frame) = layers.place(name, &mut document);
        frames.spend(frame.saturating_add(1).saturating_sub(document.frames.len()) as u64)?;
        add_cel(entry, layer, frame, sheet.as_ref(), &mut document)
            .within(|| format!("frame {name:?}"))?;
    }
    for tag in meta.list("frameTags")? {
        document.tags.push(read_tag(tag).within(|| format!("tag {:?}", tag.name("name")))?);
    }
    for slice in meta.list("slices")? {
        let name = slice.name("name");
        let keys = slice.list("keys")?.iter().map(read_key).collect::<Result<_>>();
        let keys = keys.within(|| format!("slice {name:?}"))?;
        document.slices.push(Slice { name, text: slice.name("data"), keys });
    }
    if !layers.split
        && meta
            .list("layers")?
            .iter()
            .any(|it| super::role::of_layer_name(it.text("name")).is_some())
    {
        let message = "the export merges its layers, so they give no boxes: use Split Layers";
        document.warn(WarningKind::Unsupported, message.to_owned());
    }
    document.finish()
}

/// The sheet, where the export says or else beside it. Boxes need none, so its lack is a warning.
fn sheet(
    name: &str,
    path: &str,
    files: &mut Files<'_>,
    document: &mut Document,
) -> Result<Option<Image>> {
    // Older versions write the absolute path on the artist's machine.
    let bare = name.rsplit(['/', '\\']).next().unwrap_or(name);
    for candidate in [name, bare].into_iter().filter(|name| split_name(name).1 == "png") {
        let path = join(path, candidate);
        match files.bytes(&path) {
            Ok(bytes) => return Image::from_bytes(&bytes).within(|| path).map(Some),
            Err(error) if error.kind() == ErrorKind::Unreadable => {}
            Err(error) => return Err(error),
        }
    }
    let message = format!(
        "the sheet {name:?} is missing or no PNG, so each picture counts as its whole rectangle"
    );
    document.warn(WarningKind::Assumed, message);
    Ok(None)
}

/// Tells which layer and frame an entry is of. With Split Layers it is named `hero (hitbox) 3.ase`.
struct Layers<'a> {
    groups: HashMap<&'a str, &'a str>,
    split: bool,
    /// For each name, the layer's index and how many entries it has had.
    seen: HashMap<&'a str, (usize, usize)>,
}

/// The last part of a name in round brackets, and what follows it.
fn bracketed(name: &str) -> Option<(&str, &str)> {
    let (before, after) = name.rsplit_once(')')?;
    Some((before.rsplit_once('(')?.1, after))
}

impl<'a> Layers<'a> {
    fn new(listed: &'a [Value], entries: &[(&str, &Value)]) -> Self {
        let groups: HashMap<_, _> =
            listed.iter().map(|it| (it.text("name"), it.text("group"))).collect();
        let names: Vec<_> = entries.iter().map(|entry| bracketed(entry.0).map(|it| it.0)).collect();
        let known = |name: &Option<&str>| name.is_some_and(|name| groups.contains_key(name));
        let several =
            names.iter().all(Option::is_some) && names.windows(2).any(|pair| pair[0] != pair[1]);
        Self { split: several || names.iter().all(known), groups, seen: HashMap::new() }
    }

    fn place(&mut self, name: &'a str, document: &mut Document) -> (usize, usize) {
        let (layer, rest) = bracketed(name).filter(|_| self.split).unwrap_or_default();
        let (index, count) = self.seen.entry(layer).or_insert_with(|| {
            let outward =
                |name: &&'a str| self.groups.get(name).copied().filter(|group| !group.is_empty());
            let names =
                std::iter::successors(Some(layer), outward).take(NESTING).map(Arc::from).collect();
            document.layers.push(Layer { names, opacity: u8::MAX });
            (document.layers.len() - 1, 0)
        });
        *count += 1;
        // Ignore Empty leaves frames out, so the number in the name is better than a count.
        let number = rest.split('.').next().and_then(|number| number.trim().parse().ok());
        (*index, number.unwrap_or(*count - 1))
    }
}

fn add_cel(
    entry: &Value,
    layer: usize,
    frame: usize,
    sheet: Option<&Image>,
    document: &mut Document,
) -> Result<()> {
    let (source, trimmed) = (entry.get("frame"), entry.get("spriteSourceSize"));
    let (left, top): (u32, u32) = (source.whole("x")?, source.whole("y")?);
    let outer: (u32, u32) = (source.whole("w")?, source.whole("h")?);
    let (width, height) = (
        trimmed.whole_or("w", outer.0)?.min(outer.0),
        trimmed.whole_or("h", outer.1)?.min(outer.1),
    );
    document.width = document.width.max(entry.get("sourceSize").whole_or("w", width)?);
    document.height = document.height.max(entry.get("sourceSize").whole_or("h", height)?);
    image_pixels(document.width, document.height)?;
    if entry.flag("rotated") == Some(true) {
        return Err(Error::invalid("it is rotated in its sheet, which Aseprite never does"));
    }
    let alpha = sheet.map(|sheet| {
        if left.saturating_add(outer.0) > sheet.width()
            || top.saturating_add(outer.1) > sheet.height()
        {
            return Err(Error::invalid("it lies outside the sheet"));
        }
        // Inner padding surrounds the picture evenly.
        let (left, top) = (left + (outer.0 - width) / 2, top + (outer.1 - height) / 2);
        let rows =
            (top..top + height).map(|y| (left..left + width).map(move |x| sheet.pixel(x, y)[3]));
        Ok(rows.flatten().collect())
    });
    let picture = Arc::new(Picture { width, height, alpha: alpha.transpose()? });
    let corner = (trimmed.whole_or("x", 0)?, trimmed.whole_or("y", 0)?);
    let milliseconds = entry.whole_or("duration", 100)?;
    if document.frames.len() <= frame {
        document.frames.resize(frame + 1, Frame { milliseconds, cels: Vec::new() });
    }
    document.frames[frame].milliseconds = milliseconds;
    document.frames[frame].cels.push(Cel { layer, corner, opacity: u8::MAX, picture });
    Ok(())
}

fn read_tag(tag: &Value) -> Result<Tag> {
    let direction = tag.text("direction");
    Ok(Tag {
        name: tag.name("name"),
        first: tag.whole("from")?,
        last: tag.whole("to")?,
        reverse: direction.ends_with("reverse"),
        ping_pong: direction.starts_with("pingpong"),
        repeat: tag.whole_or("repeat", 0)?,
    })
}

fn read_key(key: &Value) -> Result<Key> {
    let side = |name| key.get("bounds").number(name);
    let bounds = Rect::new(side("x")?, side("y")?, side("w")?, side("h")?)?;
    let pivot =
        key.get("pivot").vector_or("x", "y", Vec2::ZERO)? + Vec2::new(bounds.x(), bounds.y());
    Ok(Key { frame: key.whole_or("frame", 0)?, bounds, pivot: key.has("pivot").then_some(pivot) })
}
