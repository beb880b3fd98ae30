//! Aseprite's sprites: frames as masks, and slices and named layers as boxes.

mod binary;
mod box_set;
mod bytes;
mod cels;
mod document;
mod entry_names;
mod export;
mod role;

use std::io;
use std::path::Path;

pub(crate) use binary::is_aseprite;
use carom::{Mask, Shape, Vec2};
use document::{Document, Layer, Tag, multiply};
pub(crate) use export::is_export;
pub use role::BoxRole;

use crate::error::{Error, Result, Within};
use crate::files::{self, Files};
use crate::limits::Budget;
use crate::report::{Warning, WarningKind};
use crate::text;
use crate::tree::{self, Value};

/// An Aseprite file, or its JSON export.
///
/// Frames count from 0, and coordinates are the sprite's pixels from its top-left corner.
#[derive(Clone, Debug)]
pub struct Sprite {
    document: Document,
    /// The caller's word on some slices and layers, latest last.
    roles: Vec<(String, BoxRole)>,
}

/// A slice on one frame, or one patch of pixels on a layer of boxes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteBox {
    /// The name of its slice or layer.
    pub name: String,
    /// What it is for.
    pub role: BoxRole,
    /// A rect, or a mask for a patch that is neither a rectangle nor the outline of one.
    pub shape: Shape,
    /// A slice's pivot.
    pub pivot: Option<Vec2>,
    /// A slice's user data.
    pub text: String,
}

/// The frames of a tag, in the order in which they play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpriteAnimation {
    /// The tag's name.
    pub name: String,
    /// Its frames. One that plays twice is listed twice.
    pub frames: Vec<SpriteFrame>,
    /// Whether it starts again at its end, as a tag without a repeat count does.
    pub loops: bool,
}

/// One frame of an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpriteFrame {
    /// Its number in the sprite.
    pub frame: usize,
    /// How long it lasts.
    pub milliseconds: u32,
}

impl Sprite {
    /// Reads an Aseprite file, or a JSON export with its sheet.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::open(path.as_ref(), Self::read)
    }

    /// Reads a sprite that is already in memory. `read` gives the sheet of a JSON export, as in
    /// [`Level::from_bytes`](crate::Level::from_bytes).
    pub fn from_bytes(
        name: &str,
        bytes: &[u8],
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        Self::read(bytes, name, &mut Files::from_resolver(&mut read)).within(|| name)
    }

    /// Whether these bytes are an Aseprite file or its JSON export, sound or not.
    pub fn recognizes(bytes: &[u8]) -> bool {
        // Looking for the field first saves parsing a large level twice.
        let may_be = |text: &str| text.contains("\"frames\"") && text.contains("\"meta\"");
        let exported = |text: &str| tree::parse_text(text).is_ok_and(|root| is_export(&root));
        is_aseprite(bytes)
            || text::decode(bytes).is_ok_and(|it| may_be(&it.content) && exported(&it.content))
    }

    pub(crate) fn read(bytes: &[u8], path: &str, files: &mut Files<'_>) -> Result<Self> {
        files::check_size(bytes.len() as u64)?;
        if is_aseprite(bytes) {
            return Ok(Self { document: binary::read(bytes)?, roles: Vec::new() });
        }
        let text = text::decode(bytes)?;
        let mut sprite = Self::from_export(&tree::parse_text(&text.content)?, path, files)?;
        if let Some(message) = text.invalid_bytes {
            sprite.document.warn(WarningKind::Assumed, message);
        }
        Ok(sprite)
    }

    pub(crate) fn from_export(root: &Value, path: &str, files: &mut Files<'_>) -> Result<Self> {
        if !is_export(root) {
            return Err(Error::invalid("it is no Aseprite file or export"));
        }
        Ok(Self { document: export::read(root, path, files)?, roles: Vec::new() })
    }

    /// Says what the slice, layer or group `name` is for, whatever its name suggests.
    pub fn with_role(mut self, name: &str, role: BoxRole) -> Result<Self> {
        let mut known = self.layer_names();
        known.extend(self.document.slices.iter().map(|slice| slice.name.clone()));
        if !known.iter().any(|known| known == name) {
            return Err(Error::unknown_name("slice or layer", name, &known));
        }
        self.roles.push((name.to_owned(), role));
        Ok(self)
    }

    /// The width of its canvas.
    pub fn width(&self) -> u32 {
        self.document.width
    }

    /// The height of its canvas.
    pub fn height(&self) -> u32 {
        self.document.height
    }

    /// How many frames it has.
    pub fn frame_count(&self) -> usize {
        self.document.frames.len()
    }

    /// What was odd about the file, or is not supported.
    pub fn warnings(&self) -> &[Warning] {
        &self.document.warnings
    }

    /// The pixels of a frame's picture whose alpha is above `threshold`. Hidden layers and layers of
    /// boxes are no part of it.
    pub fn mask(&self, frame: usize, threshold: u8) -> Result<Mask> {
        self.document.flatten(frame, threshold, |cel| {
            let layer = &self.document.layers[cel.layer];
            if self.role_of(layer).is_some() { 0 } else { multiply(cel.opacity, layer.opacity) }
        })
    }

    /// The same for one layer or group, hidden or not, at full opacity.
    pub fn layer_mask(&self, layer: &str, frame: usize, threshold: u8) -> Result<Mask> {
        let is_in = |found: &Layer| found.names.iter().any(|name| **name == *layer);
        if !self.document.layers.iter().any(is_in) {
            return Err(Error::unknown_name("layer", layer, &self.layer_names()));
        }
        let layers = &self.document.layers;
        self.document.flatten(frame, threshold, |cel| u8::MAX * u8::from(is_in(&layers[cel.layer])))
    }

    /// The boxes on a frame: its slices, and then the patches on its layers of boxes.
    pub fn boxes(&self, frame: usize) -> Result<Vec<SpriteBox>> {
        let mut boxes = Vec::new();
        let cels = &self.document.frame(frame)?.cels;
        for slice in &self.document.slices {
            let Some(key) = slice.key_on(frame) else { continue };
            let (name, text) = (slice.name.clone(), slice.text.clone());
            let usual = || role::of_slice_name(&name).or_else(|| role::of_slice_name(&text));
            let role = self.given_role(&name).or_else(usual).unwrap_or(BoxRole::Hurtbox);
            boxes.push(SpriteBox { name, role, shape: key.bounds.into(), pivot: key.pivot, text });
        }
        for cel in cels {
            let layer = &self.document.layers[cel.layer];
            let Some(role) = self.role_of(layer) else { continue };
            let picture = &cel.picture;
            let painted =
                Mask::from_fn(picture.width, picture.height, |x, y| picture.alpha_at(x, y) > 0)?;
            for patch in painted.parts() {
                let shape = if has_whole_border(&patch) {
                    patch.bounds().into()
                } else {
                    Shape::from(patch)
                };
                let shape = shape.translated(cel.corner)?;
                let name = layer.names[0].to_string();
                boxes.push(SpriteBox { name, role, shape, pivot: None, text: String::new() });
            }
        }
        Ok(boxes)
    }

    /// One animation for each tag. Without tags, all frames loop under the name `"default"`.
    pub fn animations(&self) -> Result<Vec<SpriteAnimation>> {
        let (name, last) = ("default".to_owned(), self.frame_count() - 1);
        let whole = [Tag { name, first: 0, last, reverse: false, ping_pong: false, repeat: 0 }];
        let tags = if self.document.tags.is_empty() { &whole[..] } else { &self.document.tags };
        let mut budget = Budget::frames();
        let animation = |tag: &Tag| {
            budget.spend((tag.last - tag.first + 1) as u64 * u64::from(tag.repeat.max(2)))?;
            let timed = |frame: usize| SpriteFrame {
                frame,
                milliseconds: self.document.frames[frame].milliseconds,
            };
            let frames = tag.playback().into_iter().map(timed).collect();
            Ok(SpriteAnimation { name: tag.name.clone(), frames, loops: tag.repeat == 0 })
        };
        tags.iter().map(animation).collect()
    }

    fn layer_names(&self) -> Vec<String> {
        let mut names: Vec<String> = self
            .document
            .layers
            .iter()
            .flat_map(|layer| &layer.names)
            .map(|name| name.to_string())
            .collect();
        names.sort();
        names.dedup();
        names
    }

    fn given_role(&self, name: &str) -> Option<BoxRole> {
        self.roles.iter().rfind(|given| given.0 == name).map(|given| given.1)
    }

    /// `None` for a layer of the picture.
    fn role_of(&self, layer: &Layer) -> Option<BoxRole> {
        let given = layer.names.iter().find_map(|name| self.given_role(name));
        given.or_else(|| layer.names.iter().find_map(|name| role::of_layer_name(name)))
    }
}

/// Artists draw a box either filled or as an outline.
fn has_whole_border(patch: &Mask) -> bool {
    let (right, bottom) = (patch.width() as i32 - 1, patch.height() as i32 - 1);
    (0..=right).all(|x| patch.get((x, 0)) && patch.get((x, bottom)))
        && (0..=bottom).all(|y| patch.get((0, y)) && patch.get((right, y)))
}
