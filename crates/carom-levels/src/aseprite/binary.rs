//! Aseprite's own format: its frames and their chunks.

use std::sync::Arc;

use carom::{Rect, Vec2};

use super::bytes::Bytes;
use super::cels::Cels;
use super::document::{Document, Frame, Layer, Slice, SliceKey, Tag, multiply};
use crate::error::{Error, Result, Within};
use crate::limits::{NESTING, image_pixels};

const FILE_MAGIC: [u8; 2] = [0xe0, 0xa5];
const FRAME_MAGIC: u16 = 0xf1fa;

const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const USER_DATA: u16 = 0x2020;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

pub fn is_aseprite(bytes: &[u8]) -> bool {
    // The depth's high byte is zero, which no text has.
    bytes.get(4..6) == Some(&FILE_MAGIC) && bytes.get(13).is_none_or(|byte| *byte == 0)
}

struct Reader<'a> {
    document: Document,
    cels: Cels<'a>,
    flags: u32,
    /// The groups that are open, outermost first.
    groups: Vec<Layer>,
    last_chunk: u16,
}

pub fn read(bytes: &[u8]) -> Result<Document> {
    let mut file = Bytes(bytes);
    let mut header = Bytes(file.take(128).within(|| "the header")?);
    header.take(6)?;
    let (frames, width, height) = (header.word()?, header.word()?.into(), header.word()?.into());
    image_pixels(width, height)?;
    let (depth, flags, usual_milliseconds) = (header.word()?, header.dword()?, header.word()?);
    header.take(8)?;
    let mut reader = Reader {
        document: Document { width, height, ..Document::default() },
        cels: Cels::new(depth, header.byte()?)?,
        flags,
        groups: Vec::new(),
        last_chunk: 0,
    };
    for frame in 0..frames {
        let offset = bytes.len() - file.0.len();
        let read = file.sized().and_then(|content| reader.frame(content, usual_milliseconds));
        read.within(|| format!("frame {frame}, from byte {offset}"))?;
    }
    reader.cels.unpack_into(&mut reader.document)?;
    reader.document.finish()
}

impl<'a> Reader<'a> {
    fn frame(&mut self, mut frame: Bytes<'a>, usual_milliseconds: u16) -> Result<()> {
        if frame.word()? != FRAME_MAGIC {
            return Err(Error::invalid("it does not begin as a frame does"));
        }
        let (few_chunks, milliseconds) = (frame.word()?, frame.word()?);
        frame.take(2)?;
        let chunks = Some(frame.dword()?).filter(|count| *count != 0).unwrap_or(few_chunks.into());
        let milliseconds = if milliseconds == 0 { usual_milliseconds } else { milliseconds }.into();
        self.document.frames.push(Frame { milliseconds, cels: Vec::new() });
        (0..chunks).try_for_each(|index| {
            frame.sized().and_then(|chunk| self.chunk(chunk)).within(|| format!("chunk {index}"))
        })
    }

    fn chunk(&mut self, mut chunk: Bytes<'a>) -> Result<()> {
        let kind = chunk.word()?;
        match (kind, std::mem::replace(&mut self.last_chunk, kind)) {
            (LAYER, _) => self.layer(chunk),
            (CEL, _) => self.cels.add(chunk, self.document.frames.len() - 1),
            (TAGS, _) => self.tags(chunk),
            (PALETTE, _) => self.cels.add_palette(chunk, self.document.frames.len() - 1),
            (SLICE, _) => self.slice(chunk),
            (TILESET, _) => self.cels.add_tileset(chunk),
            (USER_DATA, SLICE) => {
                if let Some(slice) = self.document.slices.last_mut()
                    && chunk.dword()? & 1 != 0
                {
                    slice.text = chunk.string()?;
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn layer(&mut self, mut chunk: Bytes<'_>) -> Result<()> {
        let (flags, kind, depth) = (chunk.word()?, chunk.word()?, usize::from(chunk.word()?));
        let [visible, background, reference] = [1, 8, 64].map(|bit| flags & bit != 0);
        let (is_group, is_tilemap) = (kind == 1, kind == 2);
        chunk.take(6)?;
        let opacity = chunk.byte()?;
        chunk.take(3)?;
        let name: Arc<str> = chunk.string()?.into();
        if depth > NESTING {
            return Err(Error::limit("the nesting", NESTING));
        }
        self.cels.add_layer(background, is_tilemap.then(|| chunk.dword()).transpose()?);

        let has_opacity = self.flags & if is_group { 2 } else { 1 } != 0 && !background;
        let opacity = if has_opacity { opacity } else { u8::MAX };
        let mut layer =
            Layer { names: vec![name], opacity: opacity * u8::from(visible && !reference) };
        self.groups.truncate(depth);
        if let Some(group) = self.groups.last() {
            layer.names.extend_from_slice(&group.names);
            layer.opacity = multiply(layer.opacity, group.opacity);
        }
        if is_group {
            self.groups.push(layer.clone());
        }
        self.document.layers.push(layer);
        Ok(())
    }

    fn tags(&mut self, mut chunk: Bytes<'_>) -> Result<()> {
        let count = chunk.word()?;
        chunk.take(8)?;
        for _ in 0..count {
            let (first, last) = (chunk.word()?.into(), chunk.word()?.into());
            let (direction, repeat) = (chunk.byte()?, chunk.word()?);
            chunk.take(10)?;
            let (reverse, ping_pong) = (matches!(direction, 1 | 3), matches!(direction, 2 | 3));
            self.document.tags.push(Tag {
                name: chunk.string()?,
                first,
                last,
                reverse,
                ping_pong,
                repeat,
            });
        }
        Ok(())
    }

    fn slice(&mut self, mut chunk: Bytes<'_>) -> Result<()> {
        let (count, flags, _) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        let (has_center, has_pivot) = (flags & 1 != 0, flags & 2 != 0);
        let mut slice = Slice { name: chunk.string()?, text: String::new(), keys: Vec::new() };
        for _ in 0..count {
            let (frame, x, y) =
                (chunk.dword()? as usize, chunk.long()?.into(), chunk.long()?.into());
            let bounds = Rect::new(x, y, chunk.dword()?.into(), chunk.dword()?.into())?;
            chunk.take(if has_center { 16 } else { 0 })?;
            let mut pivot = || {
                Ok::<_, Error>(Vec2::new(
                    x + f64::from(chunk.long()?),
                    y + f64::from(chunk.long()?),
                ))
            };
            slice.keys.push(SliceKey {
                frame,
                bounds,
                pivot: has_pivot.then(&mut pivot).transpose()?,
            });
        }
        self.document.slices.push(slice);
        Ok(())
    }
}
