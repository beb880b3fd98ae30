//! Aseprite's JSON export, with its sprite sheet if that is at hand.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use carom::{Rect, Vec2};

use super::document::{Cel, Document, Frame, Layer, Picture, Slice, SliceKey, Tag};
use super::entry_names::{self, EntryPosition, Layout};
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

    let (mut pixels, mut frames) = (Budget::pixels(), Budget::frames());
    for (name, entry) in &entries {
        let size = |key| entry.get("frame").whole::<u32>(key).within(|| format!("frame {name:?}"));
        pixels.spend(
            image_pixels(size("w")?, size("h")?)? as u64 + u64::from(size("w")?.max(size("h")?)),
        )?;
    }
    let read_tag = |tag: &Value| read_tag(tag).within(|| format!("tag {:?}", tag.name("name")));
    let tags = meta.list("frameTags")?.iter().map(read_tag).collect::<Result<Vec<_>>>()?;
    let listed = meta.list("layers")?;
    let names: Vec<&str> = entries.iter().map(|entry| entry.0).collect();
    let layer_names: Vec<&str> = listed.iter().map(|layer| layer.text("name")).collect();
    let layout = entry_names::layout(&names, &layer_names, &tags);
    let (mut layers, mut filled) = (HashMap::new(), HashSet::new());
    for ((name, entry), &EntryPosition { layer, frame }) in entries.iter().zip(&layout.slots) {
        let layer = *layers.entry(layer).or_insert_with(|| {
            let names = layer.map_or(vec![Arc::from("")], |layer| names_with_groups(layer, listed));
            document.layers.push(Layer { names, opacity: u8::MAX });
            document.layers.len() - 1
        });
        frames.spend(frame.saturating_add(1).saturating_sub(document.frames.len()) as u64)?;
        // With Split Tags, a frame comes once for each tag that it is in.
        if filled.insert((layer, frame)) {
            add_cel(entry, layer, frame, sheet.as_ref(), &mut document)
                .within(|| format!("frame {name:?}"))?;
        }
    }
    for slice in meta.list("slices")? {
        let name = slice.name("name");
        let keys = slice.list("keys")?.iter().map(read_key).collect::<Result<_>>();
        let keys = keys.within(|| format!("slice {name:?}"))?;
        document.slices.push(Slice { name, text: slice.name("data"), keys });
    }
    add_tags(&layout, &tags, meta.text("version"), &mut document);
    let is_merged = layout.slots.iter().all(|slot| slot.layer.is_none());
    if is_merged && layer_names.iter().any(|name| super::role::of_layer_name(name).is_some()) {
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

/// A layer's name, and then those of the groups that hold it.
fn names_with_groups((name, earlier): (&str, usize), listed: &[Value]) -> Vec<Arc<str>> {
    let place = |name: &str, earlier| {
        listed.iter().enumerate().filter(|it| it.1.text("name") == name).nth(earlier).map(|it| it.0)
    };
    // A group is listed before its layers.
    let group = |index: &usize| {
        listed[..*index].iter().rposition(|it| it.text("name") == listed[*index].text("group"))
    };
    let outward = std::iter::successors(place(name, earlier), group).take(NESTING);
    let groups = outward.map(|index| listed[index].text("group")).filter(|name| !name.is_empty());
    [name].into_iter().chain(groups).map(Arc::from).collect()
}

/// Before 1.2.35, Ignore Empty renumbered the frames in the tags, but not in the slices.
fn renumbers_tags(version: &str) -> bool {
    let numbers =
        version.split(|letter: char| !letter.is_ascii_digit()).filter_map(|it| it.parse().ok());
    match numbers.take(3).collect::<Vec<u32>>()[..] {
        [1, 3, beta] if version.contains("1.3-beta") => beta < 15,
        [1, minor, patch] => (minor, patch) < (2, 35),
        _ => false,
    }
}

/// Adds the tags that the export has frames of, and warns of what the export does not tell.
fn add_tags(layout: &Layout<'_>, tags: &[Tag], version: &str, document: &mut Document) {
    let exported: BTreeSet<usize> = layout.slots.iter().map(|slot| slot.frame).collect();
    let in_order = Vec::from_iter(&exported);
    let is_whole = !layout.by_tags && layout.slots.iter().all(|slot| slot.layer.is_none());
    for tag in tags.iter().chain(&layout.unlisted_tags) {
        let mut tag = tag.clone();
        if is_whole && renumbers_tags(version) {
            let frame = |place: usize| in_order.get(place).map_or(place, |frame| **frame);
            (tag.first, tag.last) = (frame(tag.first), frame(tag.last));
        }
        let has_frames = exported.range(tag.first..).next().is_some_and(|first| *first <= tag.last);
        if has_frames || !layout.by_tags {
            document.tags.push(tag);
        }
    }
    let count = document.frames.len();
    let is_played = |frame: &usize| {
        document.tags.is_empty()
            || document.tags.iter().take(1024).any(|it| (it.first..=it.last).contains(frame))
    };
    let missing = (0..count).filter(|frame| !exported.contains(frame)).find(is_played);
    let has_keys = document.slices.iter().flat_map(|slice| &slice.keys).any(|key| key.frame > 0);
    let mut warn = |message: String| document.warn(WarningKind::Assumed, message);
    if let Some(frame) = missing {
        warn(format!(
            "the export leaves out frame {frame}, so it is taken to last as long as the next: \
             export without Ignore Empty"
        ));
    }
    if has_keys && !layout.unlisted_tags.is_empty() {
        warn("the export does not list its tags, so slices may be on the wrong frames: tick Tags under Meta".into());
    }
    let is_named = layout.by_tags || layout.is_irregular;
    if !layout.numbered && is_named && (has_keys || !tags.is_empty()) {
        warn(
            "the entries' names do not tell their frames, so they are taken in order: \
              export one sprite with the default Item Filename, and without Split Grid"
                .into(),
        );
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
    // Trim Cels keeps one transparent pixel of an empty cel, and only the sheet shows that.
    let is_empty = sheet.is_none()
        && entry.flag("trimmed") == Some(true)
        && (corner, width, height) == ((0, 0), 1, 1);
    if !is_empty {
        document.frames[frame].cels.push(Cel { layer, corner, opacity: u8::MAX, picture });
    }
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

fn read_key(key: &Value) -> Result<SliceKey> {
    let side = |name| key.get("bounds").number(name);
    let bounds = Rect::new(side("x")?, side("y")?, side("w")?, side("h")?)?;
    let pivot =
        key.get("pivot").vector_or("x", "y", Vec2::ZERO)? + Vec2::new(bounds.x(), bounds.y());
    Ok(SliceKey {
        frame: key.whole_or("frame", 0)?,
        bounds,
        pivot: key.has("pivot").then_some(pivot),
    })
}
