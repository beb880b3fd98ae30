//! The ways to make a mask.

use std::sync::OnceLock;

use super::rasterize::{Coverage, Rasterizer};
use super::{BlockIndex, Mask, MaskData, PixelRect, Rows};
use crate::error::{Error, ErrorKind, Result};
use crate::math::{EPSILON, Pose, Vec2};
use crate::shape::AsShape;
use crate::shape::grid::Grid;

impl MaskData {
    /// A frame with no pixel set.
    pub(super) fn blank(width: impl Into<f64>, height: impl Into<f64>) -> Result<Self> {
        let (width, height, limit) = (width.into(), height.into(), Mask::MAX_SIDE);
        if width > f64::from(limit) || height > f64::from(limit) {
            let message = format!(
                "a mask can be {limit} pixels a side at most, but this is {width}x{height}"
            );
            return Err(Error::new(ErrorKind::LimitExceeded, message));
        }
        Ok(Self::sized(width as u32, height as u32))
    }

    /// As [`blank`](Self::blank), for a size that is known to be within the limit.
    pub(super) fn sized(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            pose: Pose::IDENTITY,
            smoothing: 0,
            grid: Grid::default(),
            extent: PixelRect::default(),
            count: 0,
            pixels_hash: 0,
            spans: OnceLock::new(),
        }
    }

    /// The mask of this frame, with the pixels that `block` gives for each place.
    pub(super) fn drawn(mut self, mut block: impl FnMut(BlockIndex) -> Rows) -> Mask {
        for place in self.frame().places() {
            let rows = self.clipped(place, block(place));
            if rows != [0; 64] {
                self.put(place, &rows);
            }
        }
        self.into()
    }
}

impl Mask {
    /// A mask with no pixel set. A side longer than [`MAX_SIDE`](Self::MAX_SIDE) is an error.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        MaskData::blank(width, height).map(Self::from)
    }

    /// A mask with every pixel set.
    pub fn full(width: u32, height: u32) -> Result<Self> {
        Ok(MaskData::blank(width, height)?.drawn(|_| [u64::MAX; 64]))
    }

    /// The pixels for whose column and row `is_set` is true. They are asked about in no set order.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut is_set: impl FnMut(u32, u32) -> bool,
    ) -> Result<Self> {
        Ok(MaskData::blank(width, height)?.drawn(|(x, y)| {
            let (left, top, mut rows) = (x as u32 * 64, y as u32 * 64, [0; 64]);
            for (y, row) in (top..height).zip(&mut rows) {
                for x in left..width.min(left + 64) {
                    *row |= u64::from(is_set(x, y)) << (x - left);
                }
            }
            rows
        }))
    }

    /// The mask of these rows, each of whole words with its first pixel in the lowest bit. The size
    /// is within the limit.
    pub(crate) fn from_words(width: u32, height: u32, words: &[u64]) -> Self {
        let stride = width.div_ceil(64) as usize;
        MaskData::sized(width, height).drawn(|(x, y)| {
            let word = |row| words.get((y as usize * 64 + row) * stride + x as usize);
            std::array::from_fn(|row| word(row).copied().unwrap_or(0))
        })
    }

    /// The pixels whose alpha is above `threshold`, from one byte a pixel, row by row.
    pub fn from_alpha(width: u32, height: u32, alpha: &[u8], threshold: u8) -> Result<Self> {
        Self::from_pixels(width, height, alpha, |&[alpha]| alpha > threshold)
    }

    /// The pixels whose alpha is above `threshold`, from red, green, blue and alpha bytes.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8], threshold: u8) -> Result<Self> {
        Self::from_pixels(width, height, rgba, |&[_, _, _, alpha]| alpha > threshold)
    }

    /// The pixels whose colour is not `key`, from red, green, blue and alpha bytes.
    pub fn from_color_key(width: u32, height: u32, rgba: &[u8], key: [u8; 3]) -> Result<Self> {
        Self::from_pixels(width, height, rgba, |&[red, green, blue, _]| [red, green, blue] != key)
    }

    fn from_pixels<const SIZE: usize>(
        width: u32,
        height: u32,
        bytes: &[u8],
        is_set: impl Fn(&[u8; SIZE]) -> bool,
    ) -> Result<Self> {
        let data = MaskData::blank(width, height)?;
        let (stride, needed) = (width as usize, width as usize * height as usize * SIZE);
        if bytes.len() != needed {
            return Err(Error::invalid(format_args!(
                "a {width}x{height} mask needs {needed} bytes, but got {}",
                bytes.len()
            )));
        }
        let pixels = bytes.as_chunks::<SIZE>().0;
        Ok(data.drawn(|(x, y)| {
            let mut rows = [0; 64];
            for (row, line) in
                rows.iter_mut().zip(pixels[y as usize * 64 * stride..].chunks(stride))
            {
                let mut flags = [0; 64];
                for (flag, pixel) in flags.iter_mut().zip(&line[x as usize * 64..]) {
                    *flag = u8::from(is_set(pixel));
                }
                *row = pack(&flags);
            }
            rows
        }))
    }

    /// The pixels whose centres are in `shape`, or that it passes through where it has no width.
    ///
    /// The mask lies where the shape does, so its [`origin`](Self::origin) is the top left corner of
    /// the shape's bounds, rounded down.
    pub fn from_shape(shape: &impl AsShape) -> Result<Self> {
        let shape = shape.placed();
        let bounds = shape.world_bounds();
        let corner =
            Vec2::new(libm::floor(bounds.min.x + EPSILON), libm::floor(bounds.min.y + EPSILON));
        let size = bounds.max - corner;
        let side = |length: f64| crate::math::max(libm::ceil(length - EPSILON), 1.0);
        let pose = Pose::at(corner.checked("the shape's corner")?);
        let stencil = Rasterizer::new(shape, &pose, Coverage::Centers);
        Ok(MaskData { pose, ..MaskData::blank(side(size.x), side(size.y))? }
            .drawn(|place| stencil.block(place)))
    }

    /// A mask from the blocks and the pose that were stored.
    pub(in crate::shape) fn from_blocks(
        (width, height): (u32, u32),
        pose: Pose,
        blocks: impl Iterator<Item = (BlockIndex, Rows)>,
    ) -> Result<Self> {
        if pose.rotation.keeps_axes() && !pose.rotation.is_identity() {
            return Err(Error::invalid("a mask's quarter turns belong in its pixels"));
        }
        let mut data = MaskData { pose, ..MaskData::blank(width, height)? };
        for (place, rows) in blocks {
            if data.clipped(place, rows) != rows {
                return Err(Error::invalid(format_args!(
                    "block {place:?} has pixels outside the mask"
                )));
            }
            data.put(place, &rows);
        }
        Ok(data.into())
    }

    pub(in crate::shape) fn pose(&self) -> &Pose {
        &self.0.pose
    }
}

/// Bytes of 0 or 1, as bits.
#[inline]
fn pack(flags: &[u8; 64]) -> u64 {
    // The product gathers the lowest bit of each byte in the top byte.
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | gather(eight))
}
