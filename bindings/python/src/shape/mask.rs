//! Pixel masks.

use carom::Cell;
use pyo3::prelude::*;

use super::classes::{Mask, ShapeOut, initializer};
use super::shape_like::{self, ShapeLike};
use crate::error::Result;
use crate::read::{self, Any, integer, named};
use crate::vec2::Vec2Out;

fn read_size(width: &Any, height: &Any) -> Result<(u32, u32)> {
    Ok((integer(width, "width")?, integer(height, "height")?))
}

#[pymethods]
impl Mask {
    /// The largest width or height, in pixels.
    #[classattr]
    const MAX_SIDE: u32 = carom::Mask::MAX_SIDE;

    #[new]
    fn new(width: &Any, height: &Any) -> Result<PyClassInitializer<Self>> {
        let (width, height) = read_size(width, height)?;
        Ok(initializer(Self, carom::Mask::new(width, height)?))
    }

    /// A mask with every pixel set.
    #[staticmethod]
    fn full(width: &Any, height: &Any) -> Result<ShapeOut> {
        let (width, height) = read_size(width, height)?;
        Ok(ShapeOut::of(carom::Mask::full(width, height)?))
    }

    /// The pixels whose alpha is above `threshold`, from one number a pixel, row by row.
    #[staticmethod]
    #[pyo3(signature = (width, height, alpha_bytes, threshold = 127))]
    fn from_alpha(
        width: &Any,
        height: &Any,
        alpha_bytes: &Any,
        #[pyo3(from_py_with = named::threshold)] threshold: u8,
    ) -> Result<ShapeOut> {
        let (width, height) = read_size(width, height)?;
        let alpha = read::pixels(alpha_bytes, "alpha_bytes", (width, height))?;
        Ok(ShapeOut::of(carom::Mask::from_alpha(width, height, &alpha, threshold)?))
    }

    /// The pixels whose alpha is above `threshold`, from red, green, blue and alpha bytes.
    #[staticmethod]
    #[pyo3(signature = (width, height, rgba_bytes, threshold = 127))]
    fn from_rgba(
        width: &Any,
        height: &Any,
        rgba_bytes: &Any,
        #[pyo3(from_py_with = named::threshold)] threshold: u8,
    ) -> Result<ShapeOut> {
        let (width, height) = read_size(width, height)?;
        let rgba = read::pixels(rgba_bytes, "rgba_bytes", (width, height))?;
        Ok(ShapeOut::of(carom::Mask::from_rgba(width, height, &rgba, threshold)?))
    }

    /// The pixels whose colour is not `key`, from red, green, blue and alpha bytes.
    #[staticmethod]
    fn from_color_key(width: &Any, height: &Any, rgba_bytes: &Any, key: &Any) -> Result<ShapeOut> {
        let (width, height) = read_size(width, height)?;
        let rgba = read::pixels(rgba_bytes, "rgba_bytes", (width, height))?;
        let key = read::color(key, "key")?;
        Ok(ShapeOut::of(carom::Mask::from_color_key(width, height, &rgba, key)?))
    }

    /// The pixels that `pygame.mask.from_surface` sets: by colour key, or by alpha.
    #[staticmethod]
    #[pyo3(signature = (surface, threshold = 127))]
    fn from_surface(
        surface: &Any,
        #[pyo3(from_py_with = named::threshold)] threshold: u8,
    ) -> Result<ShapeOut> {
        Ok(ShapeOut::of(shape_like::mask_of_surface(surface, threshold)?))
    }

    /// The pixels whose centres are in `shape`, which may be a `pygame.Mask`. It lies where that does.
    #[staticmethod]
    fn from_shape(shape: &Any) -> Result<ShapeOut> {
        Ok(match ShapeLike::read(shape, "shape")? {
            ShapeLike::Made(mask @ carom::Shape::Mask(_)) => ShapeOut(mask),
            shape => ShapeOut::of(carom::Mask::from_shape(&shape.placed()?)?),
        })
    }

    /// The width of the frame of pixels, set or not.
    #[getter]
    fn width(slf: &Bound<Self>) -> u32 {
        Self::core(slf).width()
    }

    /// The height of the frame of pixels, set or not.
    #[getter]
    fn height(slf: &Bound<Self>) -> u32 {
        Self::core(slf).height()
    }

    /// Where pixel (0, 0) has its top left corner.
    #[getter]
    fn origin(slf: &Bound<Self>) -> Vec2Out {
        Vec2Out(Self::core(slf).origin())
    }

    /// The number of set pixels.
    #[getter]
    fn count(slf: &Bound<Self>) -> u64 {
        Self::core(slf).count()
    }

    /// The radius over which the normals of hits are smoothed; 0 if they are not.
    #[getter]
    fn smoothing(slf: &Bound<Self>) -> u32 {
        Self::core(slf).smoothing()
    }

    /// Whether the pixel in `(column, row)` is set. Pixels outside the frame are clear.
    fn get(slf: &Bound<Self>, pixel: &Any) -> Result<bool> {
        Ok(Self::core(slf).get(read::cell(pixel, "pixel")?))
    }

    /// The mean of the set pixels' centres, or `None`.
    #[getter]
    fn centroid(slf: &Bound<Self>) -> Option<Vec2Out> {
        Self::core(slf).centroid().map(Vec2Out)
    }

    /// A mask for each group of pixels that are joined by sides or corners, lying where it does.
    fn parts(slf: &Bound<Self>) -> Vec<ShapeOut> {
        Self::core(slf).parts().into_iter().map(ShapeOut::of).collect()
    }

    /// The smallest convex `Polygon` around the set pixels, or `None`.
    fn convex_hull(slf: &Bound<Self>) -> Option<ShapeOut> {
        Self::core(slf).convex_hull().map(ShapeOut::of)
    }

    /// A `Polygon` within `tolerance` of the edge of the largest part, or `None`.
    #[pyo3(signature = (tolerance = 1.0))]
    fn outline(
        slf: &Bound<Self>,
        #[pyo3(from_py_with = named::tolerance)] tolerance: f64,
    ) -> Result<Option<ShapeOut>> {
        Ok(Self::core(slf).outline(tolerance)?.map(ShapeOut::of))
    }

    /// The `(column, row)` of the first pixel that `other` overlaps, or `None`.
    fn overlap_point(slf: &Bound<Self>, other: &Any) -> Result<Option<Cell>> {
        Ok(Self::core(slf).overlap_point(&ShapeLike::read(other, "other")?.placed()?))
    }

    /// The number of pixels that `other` overlaps.
    fn overlap_area(slf: &Bound<Self>, other: &Any) -> Result<u64> {
        Ok(Self::core(slf).overlap_area(&ShapeLike::read(other, "other")?.placed()?))
    }

    /// The bounds of the pixels that `other` overlaps, or `None`.
    fn overlap_bounds(slf: &Bound<Self>, other: &Any) -> Result<Option<ShapeOut>> {
        let other = ShapeLike::read(other, "other")?;
        Ok(Self::core(slf).overlap_bounds(&other.placed()?).map(ShapeOut::of))
    }

    /// This mask with only the pixels that `other` overlaps.
    fn overlap_mask(slf: &Bound<Self>, other: &Any) -> Result<ShapeOut> {
        Ok(ShapeOut::of(Self::core(slf).overlap_mask(&ShapeLike::read(other, "other")?.placed()?)))
    }

    /// This mask with one pixel set or cleared.
    #[pyo3(signature = (pixel, value = true))]
    fn with_pixel(
        slf: &Bound<Self>,
        pixel: &Any,
        #[pyo3(from_py_with = named::flag)] value: bool,
    ) -> Result<ShapeOut> {
        let mut mask = Self::core(slf).clone();
        mask.set(read::cell(pixel, "pixel")?, value)?;
        Ok(ShapeOut::of(mask))
    }

    /// This mask without the pixels in `shape`. `Body.erase` edits a mask in a world.
    fn erased(slf: &Bound<Self>, shape: &Any) -> Result<ShapeOut> {
        let mut mask = Self::core(slf).clone();
        mask.erase(&ShapeLike::read(shape, "shape")?.placed()?);
        Ok(ShapeOut::of(mask))
    }

    /// This mask with the pixels in `shape` set, as far as they are inside the frame.
    fn filled(slf: &Bound<Self>, shape: &Any) -> Result<ShapeOut> {
        let mut mask = Self::core(slf).clone();
        mask.fill(&ShapeLike::read(shape, "shape")?.placed()?);
        Ok(ShapeOut::of(mask))
    }

    /// This mask with normals smoothed over `radius` pixels, so that a staircase acts as a slope.
    fn with_smoothing(slf: &Bound<Self>, radius: &Any) -> Result<ShapeOut> {
        Ok(ShapeOut::of(Self::core(slf).with_smoothing(integer(radius, "radius")?)?))
    }

    /// This mask mirrored within its frame, as `pygame.transform.flip` mirrors a sprite.
    #[pyo3(signature = (x = false, y = false))]
    fn mirrored(
        slf: &Bound<Self>,
        #[pyo3(from_py_with = named::flag)] x: bool,
        #[pyo3(from_py_with = named::flag)] y: bool,
    ) -> ShapeOut {
        ShapeOut::of(Self::core(slf).mirrored(x, y))
    }

    /// This mask stretched about (0, 0) by one factor, or by one for each axis.
    fn scaled(slf: &Bound<Self>, factors: &Any) -> Result<ShapeOut> {
        Ok(ShapeOut::of(Self::core(slf).scaled(read::size(factors, "factors")?)?))
    }

    /// A rectangle of this mask's pixels, as a new mask that starts at (0, 0).
    fn cropped(
        slf: &Bound<Self>,
        left: &Any,
        top: &Any,
        width: &Any,
        height: &Any,
    ) -> Result<ShapeOut> {
        let (left, top) = (integer(left, "left")?, integer(top, "top")?);
        let (width, height) = read_size(width, height)?;
        Ok(ShapeOut::of(Self::core(slf).cropped(left, top, width, height)?))
    }

    /// The frames of a sprite sheet, row by row.
    fn frames(slf: &Bound<Self>, width: &Any, height: &Any) -> Result<Vec<ShapeOut>> {
        let (width, height) = read_size(width, height)?;
        Ok(Self::core(slf).frames(width, height)?.into_iter().map(ShapeOut::of).collect())
    }

    fn __repr__(slf: &Bound<Self>) -> String {
        let mask = Self::core(slf);
        format!("<Mask {}x{} with {} pixels set>", mask.width(), mask.height(), mask.count())
    }
}
