//! Drawing in a game's own coordinates. Colours are 0xRRGGBB.

use carom::{AsShape, Drawing, Mask, Outline, Vec2};
use macroquad::prelude as mq;

pub const NIGHT: u32 = 0x14171f;
pub const SHADOW: u32 = 0x232838;
pub const STONE: u32 = 0x4a5470;
pub const GREY: u32 = 0x8f9ab5;
pub const WHITE: u32 = 0xf2f2f2;
pub const RED: u32 = 0xe5484d;
pub const ORANGE: u32 = 0xf08c3a;
pub const GOLD: u32 = 0xf5cf4b;
pub const GREEN: u32 = 0x4fbf6b;
pub const BLUE: u32 = 0x4da3f5;
pub const VIOLET: u32 = 0xa678e8;
pub const BROWN: u32 = 0x7d5a3c;
pub const RAINBOW: [u32; 6] = [RED, ORANGE, GOLD, GREEN, BLUE, VIOLET];

/// Text is rendered this much larger and then shrunk, so that it is sharp in a large window.
const TEXT_DETAIL: f32 = 3.0;

fn point(at: impl Into<Vec2>) -> mq::Vec2 {
    let Vec2 { x, y } = at.into();
    mq::vec2(x as f32, y as f32)
}

pub fn rect(corner: impl Into<Vec2>, size: impl Into<Vec2>, color: u32) {
    let (corner, size) = (point(corner), point(size));
    mq::draw_rectangle(corner.x, corner.y, size.x, size.y, mq::Color::from_hex(color));
}

/// Dims all that is drawn in a rectangle.
pub fn veil(corner: impl Into<Vec2>, size: impl Into<Vec2>, opacity: f32) {
    let (corner, size) = (point(corner), point(size));
    let color = mq::Color { a: opacity, ..mq::Color::from_hex(NIGHT) };
    mq::draw_rectangle(corner.x, corner.y, size.x, size.y, color);
}

pub fn disc(center: impl Into<Vec2>, radius: f64, color: u32) {
    let center = point(center);
    mq::draw_poly(center.x, center.y, 32, radius as f32, 0.0, mq::Color::from_hex(color));
}

pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>, width: f64, color: u32) {
    let (from, to) = (point(from), point(to));
    mq::draw_line(from.x, from.y, to.x, to.y, width as f32, mq::Color::from_hex(color));
}

/// Fills a shape or a body. Each of its parts must be in full view of its own middle.
pub fn fill(shape: &impl AsShape, color: u32) {
    for outline in Drawing::new().shape(shape, "").outlines().filter(Outline::closed) {
        let corners = outline.points();
        let middle =
            corners.iter().map(|&corner| point(corner)).sum::<mq::Vec2>() / corners.len() as f32;
        for (from, to) in outline.lines() {
            mq::draw_triangle(middle, point(from), point(to), mq::Color::from_hex(color));
        }
    }
}

/// Tints all that `eye` sees, given the outline of that.
pub fn light(eye: Vec2, outline: &[Vec2], color: u32) {
    let color = mq::Color { a: 0.25, ..mq::Color::from_hex(color) };
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        mq::draw_triangle(point(eye), point(from), point(to), color);
    }
}

pub fn stroke(shape: &impl AsShape, color: u32) {
    let mut drawing = Drawing::new();
    let lines = drawing.shape(shape, "").outlines().flat_map(Outline::lines);
    lines.for_each(|(from, to)| line(from, to, 1.0, color));
}

/// Draws a mask's pixels, each row in its own colour.
pub fn pixels(mask: &Mask, position: Vec2, color_of_row: impl Fn(i32) -> u32) {
    for y in 0..mask.height() as i32 {
        let mut start = 0;
        for x in (0..=mask.width() as i32).filter(|&x| !mask.get((x, y))) {
            if x > start {
                rect(position + mask.origin() + (start, y).into(), (x - start, 1), color_of_row(y));
            }
            start = x + 1;
        }
    }
}

/// Two eyes about `center`, turned toward `look`.
pub fn eyes(center: Vec2, look: Vec2, size: f64) {
    for side in [-1.2, 1.2] {
        let eye = center + Vec2::new(side, 0.0) * size;
        disc(eye, size, WHITE);
        disc(eye + look.normalized().unwrap_or_default() * (size * 0.45), size * 0.55, NIGHT);
    }
}

pub fn coin(center: Vec2, radius: f64) {
    disc(center, radius, ORANGE);
    disc(center, radius * 0.75, GOLD);
}

pub fn outlines(drawing: &Drawing) {
    for outline in drawing.outlines() {
        let [red, green, blue] = outline.color();
        let color = u32::from_be_bytes([0, red, green, blue]);
        outline.lines().for_each(|(from, to)| line(from, to, 0.8, color));
    }
}

/// Writes from `start`, which is on the baseline.
pub fn text(words: &str, start: impl Into<Vec2>, size: f32, color: u32) {
    let (start, font_size, color) =
        (point(start), (size * TEXT_DETAIL) as u16, mq::Color::from_hex(color));
    let style =
        mq::TextParams { font_size, font_scale: 1.0 / TEXT_DETAIL, color, ..Default::default() };
    mq::draw_text_ex(words, start.x, start.y, style);
}

pub fn centered_text(words: &str, middle: impl Into<Vec2>, size: f32, color: u32) {
    let width = mq::measure_text(words, None, (size * TEXT_DETAIL) as u16, 1.0 / TEXT_DETAIL).width;
    text(words, middle.into() - Vec2::new(f64::from(width) / 2.0, 0.0), size, color);
}
