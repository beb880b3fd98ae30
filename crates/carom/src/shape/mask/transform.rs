//! New masks from old: moved, mirrored, scaled, cut up, grown and shrunk.

use super::block::transposed;
use super::rasterize::{Coverage, Rasterizer};
use super::{Mask, MaskData};
use crate::error::{Error, ErrorKind, Result};
use crate::math::{MAX_COORDINATE, Pose, Vec2, check};
use crate::shape::{AsShape, grid, mirror};

/// More would mean a mistaken frame size, and could use up the memory.
const MOST_FRAMES: u32 = 1 << 18;

impl Mask {
    fn size(&self) -> Vec2 {
        (self.0.width, self.0.height).into()
    }

    fn with_pose(&self, pose: Pose) -> Self {
        MaskData { pose, ..MaskData::clone(&self.0) }.into()
    }

    pub(in crate::shape) fn moved(&self, outer: &Pose) -> Result<Self> {
        let pose = grid::moved_pose(&self.0.pose, outer)?;
        let rotation = pose.rotation;
        if rotation.is_identity() || !rotation.keeps_axes() {
            return Ok(self.with_pose(pose));
        }
        // Turning the pixels themselves keeps them in words that other masks can be tested against.
        let turned = if rotation.cos == 0.0 {
            let swapped = self.0.sibling(self.0.height, self.0.width, Vec2::ZERO);
            let swapped = swapped.drawn(|(x, y)| transposed(*self.0.rows((y, x))));
            swapped.mirrored(rotation.sin > 0.0, rotation.sin < 0.0)
        } else {
            self.mirrored(true, true)
        };
        Ok(turned.with_pose(Pose::at(pose.position + rotation.apply(self.size()).min(Vec2::ZERO))))
    }

    /// This mask mirrored within its frame, as a sprite is: left for right if `x`, top for bottom
    /// if `y`.
    pub fn mirrored(&self, x: bool, y: bool) -> Self {
        let start = |block: i32, side: u32, flip| {
            if flip { side as i32 - 64 * (block + 1) } else { 64 * block }
        };
        let (width, height) = (self.0.width, self.0.height);
        self.0.sibling(width, height, Vec2::ZERO).drawn(|place| {
            let mut rows = self.0.window(start(place.0, width, x), start(place.1, height, y));
            if y {
                rows.reverse();
            }
            if x { rows.map(u64::reverse_bits) } else { rows }
        })
    }

    /// This mask mirrored about (0, 0), like any shape: left for right if `x`, top for bottom if
    /// `y`. To keep it within its frame, use [`mirrored`](Self::mirrored).
    pub fn flipped(&self, x: bool, y: bool) -> Self {
        let pose = grid::mirror_pose(&self.0.pose, x, y);
        let position = pose.apply(mirror(self.size(), x, y).min(Vec2::ZERO));
        self.mirrored(x, y).with_pose(Pose { position, ..pose })
    }

    /// This mask stretched about (0, 0) by a factor along its rows and one along its columns.
    ///
    /// Each new pixel copies the old one under its centre.
    pub fn scaled(&self, factors: impl Into<Vec2>) -> Result<Self> {
        let factors = factors.into();
        check::between("the x factor", factors.x, 0.0, MAX_COORDINATE)?;
        check::between("the y factor", factors.y, 0.0, MAX_COORDINATE)?;
        let stretch = |vector: Vec2| Vec2::new(vector.x * factors.x, vector.y * factors.y);
        let size = stretch(self.size());
        let MaskData { width, height, .. } =
            MaskData::blank(libm::round(size.x), libm::round(size.y))?;
        let rotation = self.0.pose.rotation;
        let position =
            rotation.apply(stretch(rotation.inverse().apply(self.origin()))).checked("origin")?;
        let sources = |new: u32, old: u32| {
            (0..new).map(|at| ((2 * at + 1) * old / (2 * new)) as i32).collect::<Vec<_>>()
        };
        let (columns, rows) = (sources(width, self.0.width), sources(height, self.0.height));
        let scaled =
            Self::from_fn(width, height, |x, y| self.get((columns[x as usize], rows[y as usize])))?;
        scaled.with_pose(Pose { position, rotation }).with_smoothing(self.0.smoothing)
    }

    /// A rectangle of this mask's pixels, as a new mask that starts at (0, 0).
    ///
    /// It may reach outside the frame, where pixels are clear.
    pub fn cropped(&self, left: i32, top: i32, width: u32, height: u32) -> Result<Self> {
        let [left, top] = [left, top].map(|start| start.clamp(-(1 << 20), 1 << 20));
        let data = MaskData { smoothing: self.0.smoothing, ..MaskData::blank(width, height)? };
        Ok(data.drawn(|(x, y)| self.0.window(left + x * 64, top + y * 64)))
    }

    /// The frames of a sprite sheet, row by row. What is left over at the right and bottom is dropped.
    pub fn frames(&self, width: u32, height: u32) -> Result<Vec<Self>> {
        let (across, down) = (self.0.width.checked_div(width), self.0.height.checked_div(height));
        let (Some(across @ 1..), Some(down @ 1..)) = (across, down) else {
            return Err(Error::invalid(format_args!(
                "a frame must be from 1x1 to {}x{} pixels, but is {width}x{height}",
                self.0.width, self.0.height
            )));
        };
        if across * down > MOST_FRAMES {
            let message = format!(
                "a sheet can have {MOST_FRAMES} frames at most, but this has {across}x{down}"
            );
            return Err(Error::new(ErrorKind::LimitExceeded, message));
        }
        let corners =
            (0..down).flat_map(|row| (0..across).map(move |column| (column * width, row * height)));
        corners.map(|(left, top)| self.cropped(left as i32, top as i32, width, height)).collect()
    }

    /// This mask with every pixel whose centre is within `margin` of it, in a frame grown to fit.
    ///
    /// A negative margin clears the pixels whose centres are that near to clear space.
    pub fn inflated(&self, margin: f64) -> Result<Self> {
        let (width, height) = (self.0.width, self.0.height);
        if check::coordinate("margin", margin)? < 0.0 {
            let clear = MaskData::sized(width + 2, height + 2);
            let clear =
                clear.drawn(|(x, y)| self.0.window(x * 64 - 1, y * 64 - 1).map(|word| !word));
            let stencil =
                Rasterizer::new(clear.placed(), &Pose::at(Vec2::new(1.0, 1.0)), Coverage::Centers)
                    .grown(-margin);
            let shrunk = self.0.sibling(width, height, Vec2::ZERO);
            return Ok(shrunk.drawn(|place| stencil.block(place).map(|word| !word)));
        }
        let border = Vec2::new(1.0, 1.0) * libm::round(margin);
        let size = self.size() + border * 2.0;
        let MaskData { width, height, .. } = MaskData::blank(size.x, size.y)?;
        let pixels = self.with_pose(Pose::at(border));
        let stencil =
            Rasterizer::new(pixels.placed(), &Pose::IDENTITY, Coverage::Centers).grown(margin);
        Ok(self.0.sibling(width, height, -border).drawn(|place| stencil.block(place)))
    }
}
