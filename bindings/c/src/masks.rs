//! Pixel masks.

use carom::{Mask, Shape};

use crate::pointers::{Buffer, OptionalOut, Out, read, slice};
use crate::shape::{CaromShape, CaromShapeKind, SHAPES, ShapeArg, owned, store_all};
use crate::status::{CaromStatus, Error, Result, call};
use crate::types::{CaromCell, CaromRect, CaromVec2};

/// What is known of a mask as a whole.
#[repr(C)]
pub struct CaromMaskInfo {
    pub width: u32,
    pub height: u32,
    pub smoothing: u32,
    /// Where its top left corner lies.
    pub origin: CaromVec2,
    /// How many pixels are set.
    pub count: u64,
    pub reserved: [u64; 2],
}

fn not_a_mask() -> Error {
    Error::invalid("the shape must be a mask")
}

unsafe fn mask_of(mask: *const CaromShape) -> Result<Mask> {
    if let Shape::Mask(mask) = owned(mask)? { Ok(mask) } else { Err(not_a_mask()) }
}

/// Changes a mask where it is stored. Bodies that were made from it keep theirs.
unsafe fn edit<R>(
    mask: *const CaromShape,
    change: impl FnOnce(&mut Mask) -> carom::Result<R>,
) -> Result<R> {
    let handle = read(mask, "mask")?.handle_of(CaromShapeKind::CaromShapeMask);
    SHAPES.with(handle.ok_or_else(not_a_mask)?, |shape| match shape {
        Shape::Mask(mask) => Ok(change(mask)?),
        _ => Err(not_a_mask()),
    })
}

unsafe fn give(result: *mut CaromShape, mask: carom::Result<Mask>) -> Result {
    Out::new(result, "result")?.set(CaromShape::store(mask?)?)
}

/// A mask with every pixel set, or none. Its top left pixel is at (0, 0).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask(
    width: u32,
    height: u32,
    full: bool,
    result: *mut CaromShape,
) -> CaromStatus {
    call(|| give(result, if full { Mask::full(width, height) } else { Mask::new(width, height) }))
}

/// The pixels whose alpha is above `threshold`, from one byte a pixel, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_from_alpha(
    width: u32,
    height: u32,
    alpha: *const u8,
    count: usize,
    threshold: u8,
    result: *mut CaromShape,
) -> CaromStatus {
    call(|| give(result, Mask::from_alpha(width, height, slice(alpha, count, "alpha")?, threshold)))
}

/// The pixels whose alpha is above `threshold`, from red, green, blue and alpha bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_from_rgba(
    width: u32,
    height: u32,
    rgba: *const u8,
    count: usize,
    threshold: u8,
    result: *mut CaromShape,
) -> CaromStatus {
    call(|| give(result, Mask::from_rgba(width, height, slice(rgba, count, "rgba")?, threshold)))
}

/// The pixels whose colour is not `key`, which is 0xRRGGBB, from red, green, blue and alpha bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_from_color_key(
    width: u32,
    height: u32,
    rgba: *const u8,
    count: usize,
    key: u32,
    result: *mut CaromShape,
) -> CaromStatus {
    let [_, key @ ..] = key.to_be_bytes();
    call(|| give(result, Mask::from_color_key(width, height, slice(rgba, count, "rgba")?, key)))
}

/// The pixels whose centres are in a shape. The mask lies where the shape does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_from_shape(
    shape: *const CaromShape,
    result: *mut CaromShape,
) -> CaromStatus {
    call(|| give(result, Mask::from_shape(&ShapeArg::read(shape, "shape")?.placed()?)))
}

/// A mask's size, origin, smoothing and count of set pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_info(
    mask: *const CaromShape,
    info: *mut CaromMaskInfo,
) -> CaromStatus {
    call(|| {
        let mask = mask_of(mask)?;
        let (width, height, smoothing) = (mask.width(), mask.height(), mask.smoothing());
        let (origin, count) = (mask.origin().into(), mask.count());
        Out::new(info, "info")?.set(CaromMaskInfo {
            width,
            height,
            smoothing,
            origin,
            count,
            reserved: [0; _],
        })
    })
}

/// Whether a pixel is set. Those outside the mask are not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_get(
    mask: *const CaromShape,
    x: i32,
    y: i32,
    is_set: *mut bool,
) -> CaromStatus {
    call(|| Out::new(is_set, "is_set")?.set(mask_of(mask)?.get((x, y))))
}

/// Sets or clears a pixel. Bodies that were made from the mask keep theirs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_set(
    mask: *const CaromShape,
    x: i32,
    y: i32,
    value: bool,
) -> CaromStatus {
    call(|| edit(mask, |mask| mask.set((x, y), value)))
}

/// Sets or clears the pixels in a shape. `changed` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_paint(
    mask: *const CaromShape,
    shape: *const CaromShape,
    value: bool,
    changed: *mut u64,
) -> CaromStatus {
    call(|| {
        let shape = ShapeArg::read(shape, "shape")?;
        let shape = shape.placed()?;
        Out::optional(changed)
            .set(edit(mask, |mask| Ok(if value { mask.fill(&shape) } else { mask.erase(&shape) }))?)
    })
}

/// A new mask whose normals are smoothed over `radius` pixels, for terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_with_smoothing(
    mask: *const CaromShape,
    radius: u32,
    result: *mut CaromShape,
) -> CaromStatus {
    call(|| give(result, mask_of(mask)?.with_smoothing(radius)))
}

/// A new mask, mirrored within its own frame as a sprite is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_mirrored(
    mask: *const CaromShape,
    x: bool,
    y: bool,
    result: *mut CaromShape,
) -> CaromStatus {
    call(|| give(result, Ok(mask_of(mask)?.mirrored(x, y))))
}

/// A new mask, scaled by a factor on each axis.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_scaled(
    mask: *const CaromShape,
    x: f64,
    y: f64,
    result: *mut CaromShape,
) -> CaromStatus {
    call(|| give(result, mask_of(mask)?.scaled((x, y))))
}

/// A new mask of a part of this one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_cropped(
    mask: *const CaromShape,
    left: i32,
    top: i32,
    width: u32,
    height: u32,
    result: *mut CaromShape,
) -> CaromStatus {
    call(|| give(result, mask_of(mask)?.cropped(left, top, width, height)))
}

/// A new mask for each frame of a sprite sheet, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_frames(
    mask: *const CaromShape,
    width: u32,
    height: u32,
    frames: *mut CaromShape,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        Buffer::new(frames, capacity, count)?.fill(store_all(mask_of(mask)?.frames(width, height)?))
    })
}

/// A new mask for each connected group of pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_parts(
    mask: *const CaromShape,
    parts: *mut CaromShape,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| Buffer::new(parts, capacity, count)?.fill(store_all(mask_of(mask)?.parts())))
}

/// The mean of the set pixels, if there are any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_centroid(
    mask: *const CaromShape,
    centroid: *mut CaromVec2,
    found: *mut bool,
) -> CaromStatus {
    call(|| OptionalOut::new(centroid, found)?.set(mask_of(mask)?.centroid().map(Into::into)))
}

/// A new convex polygon around the set pixels. With none set, its `kind` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_convex_hull(
    mask: *const CaromShape,
    result: *mut CaromShape,
) -> CaromStatus {
    call(|| {
        Out::new(result, "result")?.set(
            mask_of(mask)?.convex_hull().map_or(Ok(CaromShape::default()), CaromShape::store)?,
        )
    })
}

/// A new polygon that follows the set pixels to within `tolerance`. With none set, its `kind` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_outline(
    mask: *const CaromShape,
    tolerance: f64,
    result: *mut CaromShape,
) -> CaromStatus {
    call(|| {
        Out::new(result, "result")?.set(
            mask_of(mask)?
                .outline(tolerance)?
                .map_or(Ok(CaromShape::default()), CaromShape::store)?,
        )
    })
}

unsafe fn overlap<R>(
    mask: *const CaromShape,
    other: *const CaromShape,
    measure: impl FnOnce(Mask, &carom::Placed) -> R,
) -> Result<R> {
    Ok(measure(mask_of(mask)?, &ShapeArg::read(other, "other")?.placed()?))
}

/// The first of the mask's pixels that `other` overlaps, if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_overlap_point(
    mask: *const CaromShape,
    other: *const CaromShape,
    pixel: *mut CaromCell,
    found: *mut bool,
) -> CaromStatus {
    call(|| {
        OptionalOut::new(pixel, found)?
            .set(overlap(mask, other, |mask, other| mask.overlap_point(other))?.map(Into::into))
    })
}

/// How many of the mask's pixels `other` overlaps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_overlap_area(
    mask: *const CaromShape,
    other: *const CaromShape,
    area: *mut u64,
) -> CaromStatus {
    call(|| {
        Out::new(area, "area")?.set(overlap(mask, other, |mask, other| mask.overlap_area(other))?)
    })
}

/// The box around the mask's pixels that `other` overlaps, if there are any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_overlap_bounds(
    mask: *const CaromShape,
    other: *const CaromShape,
    bounds: *mut CaromRect,
    found: *mut bool,
) -> CaromStatus {
    call(|| {
        OptionalOut::new(bounds, found)?
            .set(overlap(mask, other, |mask, other| mask.overlap_bounds(other))?.map(Into::into))
    })
}

/// A new mask of the pixels that `other` overlaps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_mask_overlap_mask(
    mask: *const CaromShape,
    other: *const CaromShape,
    result: *mut CaromShape,
) -> CaromStatus {
    call(|| give(result, Ok(overlap(mask, other, |mask, other| mask.overlap_mask(other))?)))
}
