//! Pixel masks.

mod analyse;
mod block;
mod build;
mod contour;
mod overlap;
mod paint;
mod penetration;
mod rasterize;
mod resample;
mod row_spans;
mod search;
mod smooth;
mod transform;

use std::fmt;
use std::sync::{Arc, OnceLock};

use block::{Block, shifted};
pub(super) use block::{BlockIndex, Rows};
use row_spans::RowSpans;

use super::grid::{self, Grid};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::math::{Aabb, Pose, Rotation, Vec2};

/// A picture of set and clear pixels, as a shape. Each set pixel is a unit square.
///
/// The top left pixel starts at (0, 0). A clone is cheap, and shares whatever is not edited
/// afterwards.
///
/// ```
/// use carom::{Circle, Mask};
///
/// let mut ground = Mask::full(64, 32)?;
/// ground.erase(&Circle::new(32.0, 0.0, 10.0)?);
/// assert!(ground.contains((5.5, 5.5)) && !ground.contains((32.5, 5.5)));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("bitmask", "bitmap", "pixel_perfect"))]
pub struct Mask(Arc<MaskData>);

#[derive(Clone)]
struct MaskData {
    width: u32,
    height: u32,
    /// Where the frame of pixels lies. Quarter turns are applied to the pixels instead.
    pose: Pose,
    smoothing: u32,
    grid: Grid<Block>,
    /// The set pixels lie within it.
    extent: PixelRect,
    count: u64,
    /// The sum of a hash of each word that is not 0, which an edit can keep up.
    pixels_hash: u64,
    /// Made when first needed. Erasing leaves it loose but true; filling gives it up for good.
    spans: OnceLock<Option<Arc<RowSpans>>>,
}

/// A rectangle of pixels, without its right and bottom edges.
#[derive(Clone, Copy, Default)]
struct PixelRect {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

impl PixelRect {
    /// The pixels of `self` that `bounds` meets.
    fn near(self, bounds: &Aabb) -> Self {
        // Anything that truncation rounds the wrong way is cut off.
        let (min, max) = (bounds.min, bounds.max + Vec2::new(1.0, 1.0));
        self.common(Self {
            left: min.x as i32,
            top: min.y as i32,
            right: max.x as i32,
            bottom: max.y as i32,
        })
    }

    #[inline]
    fn common(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[inline]
    fn moved(self, (x, y): (i32, i32)) -> Self {
        Self {
            left: self.left + x,
            top: self.top + y,
            right: self.right + x,
            bottom: self.bottom + y,
        }
    }

    #[inline]
    fn is_empty(self) -> bool {
        (self.left >= self.right) | (self.top >= self.bottom)
    }

    /// The places of the blocks that hold its pixels, by rows.
    #[inline]
    fn places(self) -> impl Iterator<Item = BlockIndex> {
        let end = |last: i32| if self.is_empty() { i32::MIN } else { (last + 63) >> 6 };
        let columns = self.left >> 6..end(self.right);
        (self.top >> 6..end(self.bottom)).flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }
}

impl Mask {
    /// The largest width or height, in pixels.
    pub const MAX_SIDE: u32 = 16_384;

    /// The width of the frame of pixels, set or not.
    pub fn width(&self) -> u32 {
        self.0.width
    }

    /// The height of the frame of pixels, set or not.
    pub fn height(&self) -> u32 {
        self.0.height
    }

    /// Where pixel (0, 0) has its top left corner: (0, 0) unless the mask was moved.
    pub fn origin(&self) -> Vec2 {
        self.0.pose.position
    }

    /// The number of set pixels.
    pub fn count(&self) -> u64 {
        self.0.count
    }

    /// Whether the pixel in this column and row is set. Pixels outside the frame are clear.
    #[inline]
    pub fn get(&self, (x, y): (i32, i32)) -> bool {
        self.0.word(x >> 6, y) >> (x & 63) & 1 != 0
    }

    /// Sets or clears the pixel in this column and row, which must be inside the frame.
    pub fn set(&mut self, (x, y): (i32, i32), value: bool) -> Result<()> {
        let (width, height) = (self.0.width, self.0.height);
        if x as u32 >= width || y as u32 >= height {
            return Err(Error::invalid(format_args!(
                "the pixel must be inside the {width}x{height} mask, but is ({x}, {y})"
            )));
        }
        let mut stencil = [0; 64];
        stencil[(y & 63) as usize] = 1 << (x & 63);
        self.paint_block((x >> 6, y >> 6), &stencil, value);
        Ok(())
    }

    /// The radius, in pixels, over which normals are smoothed; 0 if they are not.
    pub fn smoothing(&self) -> u32 {
        self.0.smoothing
    }

    /// This mask with the normals of hits smoothed over `radius` pixels, up to 31.
    ///
    /// A staircase of pixels then reports the slope that it pictures. 0 turns smoothing off.
    pub fn with_smoothing(&self, radius: u32) -> Result<Self> {
        if radius > 31 {
            return Err(Error::invalid(format_args!(
                "smoothing must be from 0 to 31, but is {radius}"
            )));
        }
        Ok(MaskData { smoothing: radius, ..MaskData::clone(&self.0) }.into())
    }

    #[inline]
    pub(super) fn turned_bounds(&self, rotation: Rotation) -> Aabb {
        grid::turned_bounds(&self.0.grid.bounds(), &self.0.pose, rotation)
    }

    pub(super) fn content_hash(&self) -> u64 {
        let MaskData { width, height, ref pose, smoothing, pixels_hash, .. } = *self.0;
        Digest(pixels_hash).cell((width as i32, height as i32)).pose(pose).word(smoothing.into()).0
    }

    /// The blocks that have a pixel, by rows.
    pub(super) fn blocks(&self) -> impl Iterator<Item = (BlockIndex, &Rows)> {
        self.0.grid.chunks().into_iter().map(|(place, block)| (place, &block.rows))
    }
}

impl From<MaskData> for Mask {
    fn from(data: MaskData) -> Self {
        Self(Arc::new(data))
    }
}

impl MaskData {
    fn frame(&self) -> PixelRect {
        PixelRect { left: 0, top: 0, right: self.width as i32, bottom: self.height as i32 }
    }

    /// The pixels of row `y` in the block column `x`.
    #[inline]
    fn word(&self, x: i32, y: i32) -> u64 {
        self.grid.get((x, y >> 6)).map_or(0, |block| block.rows[(y & 63) as usize])
    }

    fn rows(&self, place: BlockIndex) -> &Rows {
        self.grid.get(place).map_or(&[0; 64], |block| &block.rows)
    }

    /// The 64 by 64 pixels whose top left one is `(left, top)`.
    fn window(&self, left: i32, top: i32) -> Rows {
        let mut rows = [0; 64];
        for (x, y) in (PixelRect { left, top, right: left + 64, bottom: top + 64 }).places() {
            let Some(block) = self.grid.get((x, y)) else { continue };
            let (right, down) = (x * 64 - left, y * 64 - top);
            let source = &block.rows[(-down).max(0) as usize..];
            for (row, &word) in rows[down.max(0) as usize..].iter_mut().zip(source) {
                *row |= shifted(word, right);
            }
        }
        rows
    }

    /// `rows` without the pixels that would lie outside the frame.
    fn clipped(&self, (x, y): BlockIndex, mut rows: Rows) -> Rows {
        let (columns, height) = (self.width as i32 - x * 64, self.height as i32 - y * 64);
        if columns < 64 {
            rows = rows.map(|row| row & !(u64::MAX << columns.max(0)));
        }
        rows[height.clamp(0, 64) as usize..].fill(0);
        rows
    }

    /// Replaces a block's pixels.
    fn put(&mut self, place: BlockIndex, rows: &Rows) {
        let (mut count, mut hash) = (self.count, self.pixels_hash);
        for (y, (&old, &new)) in (place.1 * 64..).zip(self.rows(place).iter().zip(rows)) {
            if old != new {
                let key = Digest::START.cell((place.0, y));
                let of = |word| if word == 0 { 0 } else { key.word(word).0 };
                count = count + u64::from(new.count_ones()) - u64::from(old.count_ones());
                hash = hash.wrapping_add(of(new)).wrapping_sub(of(old));
            }
        }
        (self.count, self.pixels_hash) = (count, hash);
        self.grid.edit(place, |block| *block = Block::new(place, rows));
        let Aabb { min, max } = if count == 0 { Aabb::default() } else { self.grid.bounds() };
        self.extent = PixelRect {
            left: min.x as i32,
            top: min.y as i32,
            right: max.x as i32,
            bottom: max.y as i32,
        };
    }
}

impl PartialEq for Mask {
    fn eq(&self, other: &Self) -> bool {
        let summary = |data: &MaskData| {
            (data.width, data.height, data.pose, data.smoothing, data.pixels_hash)
        };
        Arc::ptr_eq(&self.0, &other.0)
            || (summary(&self.0) == summary(&other.0) && self.blocks().eq(other.blocks()))
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Mask");
        fields.field("width", &self.0.width).field("height", &self.0.height);
        fields.field("count", &self.0.count).field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
