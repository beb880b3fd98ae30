//! Masks from PNG files and sprite sheets.

use std::io::Cursor;
use std::path::Path;

use carom::Mask;
use png::{Decoder, Limits, Transformations};

use crate::error::{Error, Result, Within};
use crate::files;
use crate::limits::{IMAGE_BYTES, image_pixels};

/// The alpha above which a pixel is set, where the caller gives none.
pub(crate) const HALF_OPAQUE: u8 = 127;

/// A decoded PNG of any kind: indexed, grey or colour, 1 to 16 bits, with alpha or `tRNS`.
#[derive(Clone)]
pub struct Image {
    width: u32,
    height: u32,
    /// Grey or red, green and blue, and then alpha if the count is even.
    channels: usize,
    samples: Vec<u8>,
}

pub(crate) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// The width and height in a PNG's header.
pub(crate) fn png_size(bytes: &[u8]) -> Option<(u32, u32)> {
    Decoder::new(Cursor::new(bytes)).read_header_info().ok().map(png::Info::size)
}

impl Image {
    /// Reads a PNG file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(&files::read(path.as_ref())?).within(|| path.as_ref().display())
    }

    /// Decodes a PNG.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let damaged = |cause| Error::invalid(format_args!("the PNG is damaged: {cause}"));
        let mut decoder =
            Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: IMAGE_BYTES });
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        let pixels = image_pixels(width, height)?;
        let mut reader = decoder.read_info().map_err(damaged)?;
        let channels = reader.output_color_type().0.samples();
        // Deflate packs 1,032 bytes into one at best, and a byte holds 8 pixels at most.
        if pixels / (8 * 1032) > bytes.len() {
            return Err(Error::invalid(format_args!(
                "the PNG is too short for {width} by {height} pixels"
            )));
        }
        let mut samples = vec![0; pixels * channels];
        reader.next_frame(&mut samples).map_err(damaged)?;
        Ok(Self { width, height, channels, samples })
    }

    /// Its width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Its height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The pixels whose alpha is above `threshold`.
    pub fn mask(&self, threshold: u8) -> Result<Mask> {
        self.select(|[.., alpha]| alpha > threshold)
    }

    /// The pixels of any colour but `key`, without those that are wholly transparent.
    pub fn mask_without(&self, key: [u8; 3]) -> Result<Mask> {
        self.select(|[red, green, blue, alpha]| alpha > 0 && [red, green, blue] != key)
    }

    /// The frames of a sprite sheet, row by row, each with its top-left pixel at (0, 0).
    ///
    /// The first frame is `margin` pixels from the top and left, and frames are `spacing` apart.
    /// What is left over at the right and the bottom is dropped.
    pub fn frames(
        &self,
        size: (u32, u32),
        margin: u32,
        spacing: u32,
        threshold: u8,
    ) -> Result<Vec<Mask>> {
        let (width, height) = size;
        let starts = |whole: u32, side: u32| {
            let last = whole.checked_sub(side).filter(|last| side > 0 && *last >= margin)?;
            Some((margin..=last).step_by(side.saturating_add(spacing) as usize))
        };
        let (Some(lefts), Some(tops)) = (starts(self.width, width), starts(self.height, height))
        else {
            return Err(Error::invalid(format_args!(
                "a frame of {width} by {height} with a margin of {margin} does not fit a sheet of {} by {}",
                self.width, self.height
            )));
        };
        crate::limits::Budget::frames()
            .spend(lefts.clone().count() as u64 * tops.clone().count() as u64)?;
        let sheet = self.mask(threshold)?;
        let corners = tops.flat_map(|top| lefts.clone().map(move |left| (left as i32, top as i32)));
        corners.map(|(left, top)| Ok(sheet.cropped(left, top, width, height)?)).collect()
    }

    pub(crate) fn select(&self, is_set: impl Fn([u8; 4]) -> bool) -> Result<Mask> {
        Ok(Mask::from_fn(self.width, self.height, |x, y| is_set(self.pixel(x, y)))?)
    }

    /// Red, green, blue and alpha.
    pub(crate) fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let start = (y as usize * self.width as usize + x as usize) * self.channels;
        match self.samples[start..start + self.channels] {
            [grey] => [grey, grey, grey, u8::MAX],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, u8::MAX],
            [red, green, blue, alpha] => [red, green, blue, alpha],
            _ => [0; 4],
        }
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Image({} by {})", self.width, self.height)
    }
}
