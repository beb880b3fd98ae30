//! What Aseprite's own format and its JSON export both hold.

use std::sync::Arc;

use carom::{Mask, Rect, Vec2};

use crate::error::{Error, Result};
use crate::report::{Warning, WarningKind};

#[derive(Clone, Debug, Default)]
pub struct Document {
    pub width: u32,
    pub height: u32,
    pub frames: Vec<Frame>,
    pub layers: Vec<Layer>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub milliseconds: u32,
    pub cels: Vec<Cel>,
}

#[derive(Clone, Debug)]
pub struct Layer {
    /// Its own name, and then those of the groups that hold it.
    pub names: Vec<Arc<str>>,
    /// 0 if it, or a group that holds it, is hidden.
    pub opacity: u8,
}

/// One layer's picture on one frame.
#[derive(Clone, Debug)]
pub struct Cel {
    pub layer: usize,
    pub corner: (i32, i32),
    pub opacity: u8,
    pub picture: Arc<Picture>,
}

pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Row by row; `None` where the file gives only the picture's extent.
    pub alpha: Option<Vec<u8>>,
}

#[derive(Clone, Debug)]
pub struct Tag {
    pub name: String,
    pub first: usize,
    pub last: usize,
    pub reverse: bool,
    pub ping_pong: bool,
    /// How many passes it plays; 0 for ever.
    pub repeat: u16,
}

#[derive(Clone, Debug)]
pub struct Slice {
    pub name: String,
    /// What its user typed into its properties.
    pub text: String,
    /// In order of their frames.
    pub keys: Vec<SliceKey>,
}

/// A slice's place from one frame until its next key.
#[derive(Clone, Debug)]
pub struct SliceKey {
    pub frame: usize,
    pub bounds: Rect,
    /// In the sprite's pixels.
    pub pivot: Option<Vec2>,
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Picture({} by {})", self.width, self.height)
    }
}

impl Picture {
    pub fn alpha_at(&self, x: u32, y: u32) -> u8 {
        let index = y as usize * self.width as usize + x as usize;
        self.alpha.as_ref().map_or(u8::MAX, |alpha| alpha[index])
    }
}

impl Tag {
    /// The frames of one loop, or of all its passes. A ping-pong plays each end once at a turn.
    pub fn playback(&self) -> Vec<usize> {
        let mut pass: Vec<usize> = (self.first..=self.last).collect();
        if self.reverse {
            pass.reverse();
        }
        let turns = self.ping_pong && pass.len() > 1;
        let mut frames = pass.clone();
        for _ in 1..if self.repeat == 0 { 1 + u16::from(turns) } else { self.repeat } {
            if turns {
                pass.reverse();
            }
            frames.extend(&pass[usize::from(turns)..]);
        }
        frames.truncate(frames.len() - usize::from(turns && self.repeat == 0));
        frames
    }
}

impl Slice {
    /// Its key on a frame, unless it has not begun or is hidden by a key without a size.
    pub fn key_on(&self, frame: usize) -> Option<&SliceKey> {
        let key = self.keys[..self.keys.partition_point(|key| key.frame <= frame)].last();
        key.filter(|key| key.bounds.width() > 0.0 && key.bounds.height() > 0.0)
    }
}

impl Document {
    pub fn warn(&mut self, kind: WarningKind, message: String) {
        self.warnings.push(Warning::new(kind, message, None));
    }

    /// Puts keys in order, and keeps tags within the frames, as Aseprite does on loading.
    pub fn finish(mut self) -> Result<Self> {
        let last =
            self.frames.len().checked_sub(1).ok_or_else(|| Error::invalid("it has no frames"))?;
        self.slices.iter_mut().for_each(|slice| slice.keys.sort_by_key(|key| key.frame));
        for mut tag in std::mem::take(&mut self.tags) {
            if tag.first > tag.last || tag.last > last {
                let Tag { name, first, last: end, .. } = &tag;
                let message = format!(
                    "tag {name:?} runs from {first} to {end}, but the last frame is {last}"
                );
                self.warn(WarningKind::Assumed, message);
                tag.last = tag.last.min(last);
            }
            if tag.first <= tag.last {
                self.tags.push(tag);
            }
        }
        Ok(self)
    }

    pub fn frame(&self, frame: usize) -> Result<&Frame> {
        let count = self.frames.len();
        let refuse = || Error::invalid(format_args!("frame must be below {count}, but is {frame}"));
        self.frames.get(frame).ok_or_else(refuse)
    }

    /// The pixels of a frame whose alpha is above `threshold`, with each cel at the opacity given.
    pub fn flatten(
        &self,
        frame: usize,
        threshold: u8,
        opacity: impl Fn(&Cel) -> u8,
    ) -> Result<Mask> {
        let frame = self.frame(frame)?;
        Mask::new(self.width, self.height)?;
        let mut canvas = vec![0; self.width as usize * self.height as usize];
        for cel in &frame.cels {
            let opacity = opacity(cel);
            let inside = |start: i32, side: u32, limit: u32| {
                let spots =
                    (0..side).map(move |at| (at, u32::try_from(i64::from(start) + i64::from(at))));
                spots.filter_map(move |(at, spot)| {
                    Some((at, spot.ok().filter(|spot| *spot < limit)? as usize))
                })
            };
            for (y, row) in
                inside(cel.corner.1, cel.picture.height, self.height).filter(|_| opacity > 0)
            {
                for (x, column) in inside(cel.corner.0, cel.picture.width, self.width) {
                    let under = &mut canvas[row * self.width as usize + column];
                    let over = multiply(cel.picture.alpha_at(x, y), opacity);
                    *under += over - multiply(*under, over);
                }
            }
        }
        Ok(Mask::from_alpha(self.width, self.height, &canvas, threshold)?)
    }
}

/// The product of two opacities.
pub fn multiply(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}
