//! Pixel masks.

use carom::{Mask, Polygon, Rect, Result, Vec2};

use super::shape_codec::ShapeArg;

type Pixel = (i32, i32);

export!(mask_new, mask_from_alpha, mask_from_rgba, mask_from_color_key, mask_from_shape);
export!(mask_get, mask_centroid, mask_parts, mask_convex_hull, mask_outline);
export!(mask_overlap_point, mask_overlap_area, mask_overlap_bounds, mask_overlap_mask);
export!(mask_with_pixel, mask_with_smoothing, mask_painted);
export!(mask_mirrored, mask_scaled, mask_cropped, mask_frames);

fn mask_new(width: u32, height: u32, is_full: bool) -> Result<Mask> {
    if is_full { Mask::full(width, height) } else { Mask::new(width, height) }
}

fn mask_from_alpha(width: u32, height: u32, alpha: &[u8], threshold: u32) -> Result<Mask> {
    Mask::from_alpha(width, height, alpha, threshold as u8)
}

fn mask_from_rgba(width: u32, height: u32, rgba: &[u8], threshold: u32) -> Result<Mask> {
    Mask::from_rgba(width, height, rgba, threshold as u8)
}

fn mask_from_color_key(width: u32, height: u32, rgba: &[u8], key: u32) -> Result<Mask> {
    let [_, key @ ..] = key.to_be_bytes();
    Mask::from_color_key(width, height, rgba, key)
}

fn mask_from_shape(shape: ShapeArg) -> Result<Mask> {
    Mask::from_shape(&shape)
}

fn mask_get(mask: Mask, pixel: Pixel) -> bool {
    mask.get(pixel)
}

fn mask_centroid(mask: Mask) -> Option<Vec2> {
    mask.centroid()
}

fn mask_parts(mask: Mask) -> Vec<Mask> {
    mask.parts()
}

fn mask_convex_hull(mask: Mask) -> Option<Polygon> {
    mask.convex_hull()
}

fn mask_outline(mask: Mask, tolerance: f64) -> Result<Option<Polygon>> {
    mask.outline(tolerance)
}

fn mask_overlap_point(mask: Mask, other: ShapeArg) -> Option<Pixel> {
    mask.overlap_point(&other)
}

fn mask_overlap_area(mask: Mask, other: ShapeArg) -> u64 {
    mask.overlap_area(&other)
}

fn mask_overlap_bounds(mask: Mask, other: ShapeArg) -> Option<Rect> {
    mask.overlap_bounds(&other)
}

fn mask_overlap_mask(mask: Mask, other: ShapeArg) -> Mask {
    mask.overlap_mask(&other)
}

fn mask_with_pixel(mut mask: Mask, pixel: Pixel, value: bool) -> Result<Mask> {
    mask.set(pixel, value)?;
    Ok(mask)
}

fn mask_with_smoothing(mask: Mask, radius: u32) -> Result<Mask> {
    mask.with_smoothing(radius)
}

fn mask_painted(mut mask: Mask, shape: ShapeArg, fills: bool) -> Mask {
    _ = if fills { mask.fill(&shape) } else { mask.erase(&shape) };
    mask
}

fn mask_mirrored(mask: Mask, x: bool, y: bool) -> Mask {
    mask.mirrored(x, y)
}

fn mask_scaled(mask: Mask, factors: Vec2) -> Result<Mask> {
    mask.scaled(factors)
}

fn mask_cropped(mask: Mask, (left, top): Pixel, width: u32, height: u32) -> Result<Mask> {
    mask.cropped(left, top, width, height)
}

fn mask_frames(mask: Mask, width: u32, height: u32) -> Result<Vec<Mask>> {
    mask.frames(width, height)
}
