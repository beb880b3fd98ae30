//! The pixels in Aseprite's own format. All are counted before any are unpacked.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::bytes::Bytes;
use super::document::{Cel, Document, Picture};
use crate::error::{Error, Result, Within};
use crate::limits::{Budget, image_pixels};
use crate::report::WarningKind;
use crate::unpack::unpack;

pub struct Cels<'a> {
    /// 1 for an index, 2 for grey and 4 for colour. The last byte of those two is alpha.
    pixel_bytes: usize,
    transparent_index: u8,
    /// The alpha of each index, from some frame on.
    palettes: BTreeMap<usize, [u8; 256]>,
    /// Whether each layer is the background, and its tileset if it is a tile map.
    layers: Vec<(bool, Option<u32>)>,
    tilesets: BTreeMap<u32, Tileset<'a>>,
    cels: Vec<PackedCel<'a>>,
    /// Indexes into `cels`, by frame and layer.
    places: HashMap<(usize, usize), usize>,
    pixels: Budget,
}

struct Tileset<'a> {
    count: u32,
    tile: (u32, u32),
    /// `None` if the tiles are in another file.
    data: Option<&'a [u8]>,
}

struct PackedCel<'a> {
    frame: usize,
    layer: usize,
    corner: (i32, i32),
    opacity: u8,
    /// In pixels.
    size: (u32, u32),
    content: CelData<'a>,
}

enum CelData<'a> {
    Raw(&'a [u8]),
    Zlib(&'a [u8]),
    /// The index of an earlier cel.
    Link(usize),
    /// The masks are those of a tile's id, and of its flips in x, in y and diagonally.
    Tiles {
        tileset: u32,
        across: u32,
        down: u32,
        tile_bytes: usize,
        masks: [u32; 4],
        data: &'a [u8],
    },
    Unknown(u16),
}

impl<'a> Cels<'a> {
    pub fn new(depth: u16, transparent_index: u8) -> Result<Self> {
        if !matches!(depth, 8 | 16 | 32) {
            return Err(Error::invalid(format_args!(
                "the colour depth must be 8, 16 or 32, but is {depth}"
            )));
        }
        Ok(Self {
            pixel_bytes: usize::from(depth / 8),
            transparent_index,
            palettes: BTreeMap::new(),
            layers: Vec::new(),
            tilesets: BTreeMap::new(),
            cels: Vec::new(),
            places: HashMap::new(),
            pixels: Budget::pixels(),
        })
    }

    pub fn add_layer(&mut self, background: bool, tileset: Option<u32>) {
        self.layers.push((background, tileset));
    }

    fn palette(&self, frame: usize) -> [u8; 256] {
        self.palettes.range(..=frame).next_back().map_or([u8::MAX; 256], |entry| *entry.1)
    }

    pub fn add_palette(&mut self, mut chunk: Bytes<'_>, frame: usize) -> Result<()> {
        let (_, first, last) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        chunk.take(8)?;
        let mut palette = self.palette(frame);
        for index in first..=last.min(255) {
            let has_name = chunk.word()? & 1 != 0;
            palette[index as usize] = chunk.take(4)?[3];
            if has_name {
                chunk.string()?;
            }
        }
        self.palettes.insert(frame, palette);
        Ok(())
    }

    pub fn add_tileset(&mut self, mut chunk: Bytes<'a>) -> Result<()> {
        let (id, flags, count) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        let tile: (u32, u32) = (chunk.word()?.into(), chunk.word()?.into());
        self.pixels.spend(image_pixels(tile.0, tile.1.saturating_mul(count))? as u64)?;
        chunk.take(16)?;
        chunk.string()?;
        chunk.take(if flags & 1 != 0 { 8 } else { 0 })?;
        let data =
            (flags & 2 != 0).then(|| chunk.dword().and_then(|size| chunk.take(size as usize)));
        self.tilesets.insert(id, Tileset { count, tile, data: data.transpose()? });
        Ok(())
    }

    pub fn add(&mut self, mut chunk: Bytes<'a>, frame: usize) -> Result<()> {
        let layer = usize::from(chunk.word()?);
        let missing = |what: String| {
            Error::invalid(format_args!("a cel refers to {what}, which is not there"))
        };
        let (_, tileset) =
            *self.layers.get(layer).ok_or_else(|| missing(format!("layer {layer}")))?;
        let corner = (chunk.short()?.into(), chunk.short()?.into());
        let (opacity, kind) = (chunk.byte()?, chunk.word()?);
        chunk.take(7)?;
        let mut pair = || Ok::<(u32, u32), Error>((chunk.word()?.into(), chunk.word()?.into()));
        let (size, content) = match kind {
            0 => (pair()?, CelData::Raw(chunk.0)),
            2 => (pair()?, CelData::Zlib(chunk.0)),
            1 => {
                let linked = usize::from(chunk.word()?);
                let index = self.places.get(&(linked, layer));
                let index = *index.ok_or_else(|| missing(format!("the cel of frame {linked}")))?;
                (self.cels[index].size, CelData::Link(index))
            }
            3 => {
                let ((across, down), tile_bytes) = (pair()?, usize::from(chunk.word()? / 8));
                let masks = [chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?];
                chunk.take(10)?;
                let known = tileset.and_then(|id| Some((id, self.tilesets.get(&id)?.tile)));
                let (tileset, tile) = known.ok_or_else(|| missing("a tileset".into()))?;
                if !(1..=4).contains(&tile_bytes) || tile.0 == 0 || tile.1 == 0 {
                    return Err(Error::invalid("a tile map's tiles have no usable size"));
                }
                let content =
                    CelData::Tiles { tileset, across, down, tile_bytes, masks, data: chunk.0 };
                ((across * tile.0, down * tile.1), content)
            }
            _ => ((0, 0), CelData::Unknown(kind)),
        };
        self.pixels
            .spend(image_pixels(size.0, size.1)? as u64 + u64::from(size.0) + u64::from(size.1))?;
        self.places.insert((frame, layer), self.cels.len());
        self.cels.push(PackedCel { frame, layer, corner, opacity, size, content });
        Ok(())
    }

    fn alpha(&self, pixels: &[u8], frame: usize, background: bool) -> Vec<u8> {
        let last_bytes = pixels.chunks_exact(self.pixel_bytes).map(|pixel| pixel[pixel.len() - 1]);
        if self.pixel_bytes > 1 {
            return last_bytes.collect();
        }
        let mut palette = self.palette(frame);
        if !background {
            palette[usize::from(self.transparent_index)] = 0;
        }
        last_bytes.map(|index| palette[usize::from(index)]).collect()
    }

    pub fn unpack_into(self, document: &mut Document) -> Result<()> {
        let mut strips = HashMap::new();
        for (id, tileset) in &self.tilesets {
            let Some(data) = tileset.data.filter(|_| tileset.count > 0) else {
                let message =
                    format!("tileset {id} has no tiles in this file, so its layers are empty");
                document.warn(WarningKind::Unsupported, message);
                continue;
            };
            let pixels =
                image_pixels(tileset.tile.0, tileset.tile.1.saturating_mul(tileset.count))?;
            let pixels = unpack("zlib", data, pixels * self.pixel_bytes)
                .within(|| format!("tileset {id}"))?;
            strips.insert(*id, (tileset.tile, self.alpha(&pixels, 0, false)));
        }
        let mut pictures: Vec<Arc<Picture>> = Vec::new();
        for cel in &self.cels {
            let place =
                format!("frame {}: layer {:?}", cel.frame, document.layers[cel.layer].names[0]);
            if let CelData::Unknown(kind) = cel.content {
                document.warn(
                    WarningKind::Unsupported,
                    format!("{place}: the cel's type {kind} is unknown"),
                );
            }
            let picture = match cel.content {
                CelData::Link(index) => pictures[index].clone(),
                _ => {
                    let alpha = Some(self.cel_alpha(cel, &strips).within(|| place)?);
                    Arc::new(Picture { width: cel.size.0, height: cel.size.1, alpha })
                }
            };
            pictures.push(picture.clone());
            let PackedCel { layer, corner, opacity, .. } = *cel;
            document.frames[cel.frame].cels.push(Cel { layer, corner, opacity, picture });
        }
        Ok(())
    }

    fn cel_alpha(&self, cel: &PackedCel<'_>, strips: &HashMap<u32, Strip>) -> Result<Vec<u8>> {
        let count = cel.size.0 as usize * cel.size.1 as usize;
        let alpha = |pixels: &[u8]| self.alpha(pixels, cel.frame, self.layers[cel.layer].0);
        match cel.content {
            CelData::Raw(data) => Bytes(data).take(count * self.pixel_bytes).map(alpha),
            CelData::Zlib(data) if count > 0 => {
                Ok(alpha(&unpack("zlib", data, count * self.pixel_bytes)?))
            }
            CelData::Tiles { tileset, across, down, tile_bytes, masks, data } if count > 0 => {
                let tiles = unpack("zlib", data, across as usize * down as usize * tile_bytes)?;
                let tiles = tiles.chunks_exact(tile_bytes);
                let tiles = tiles.map(|bytes| {
                    bytes.iter().rev().fold(0, |all, byte| all << 8 | u32::from(*byte))
                });
                let mut alpha = vec![0; count];
                if let Some(strip) = strips.get(&tileset) {
                    tiles.zip(0..).for_each(|(tile, index)| {
                        draw_tile(strip, tile, masks, index, across, &mut alpha)
                    });
                }
                Ok(alpha)
            }
            _ => Ok(Vec::new()),
        }
    }
}

/// A tileset's tile size, and the alpha of its tiles from top to bottom.
type Strip = ((u32, u32), Vec<u8>);

/// Draws the tile at `index` of a tile map that is `across` tiles wide.
fn draw_tile(
    strip: &Strip,
    tile: u32,
    masks: [u32; 4],
    index: usize,
    across: u32,
    alpha: &mut [u8],
) {
    let (width, height, across) = (strip.0.0 as usize, strip.0.1 as usize, across as usize);
    let [id, flip_x, flip_y, diagonal] = masks.map(|mask| tile & mask);
    let Some(pixels) = strip.1.chunks_exact(width * height).nth(id as usize) else { return };
    let start = (index / across * height * across + index % across) * width;
    for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
        let from_x = if flip_x != 0 { width - 1 - x } else { x };
        let from_y = if flip_y != 0 { height - 1 - y } else { y };
        let (from_x, from_y) = if diagonal != 0 { (from_y, from_x) } else { (from_x, from_y) };
        if from_x < width && from_y < height {
            alpha[start + y * across * width + x] = pixels[from_y * width + from_x];
        }
    }
}
