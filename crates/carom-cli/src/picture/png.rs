//! A picture as a PNG.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};
use tiny_skia::{
    FillRule, LineJoin, Paint, PathBuilder, Pixmap, PremultipliedColorU8, Stroke, Transform,
};

use super::{BACKGROUND, Color, LETTER, Mark, Picture, TEXT};
use crate::Result;

pub fn encode(picture: &Picture) -> Result<Vec<u8>> {
    let mut pixmap = Pixmap::new(picture.size.x as u32, picture.size.y as u32)
        .ok_or("the picture has no size")?;
    pixmap.fill(color(BACKGROUND, 1.0));
    picture.marks.iter().for_each(|mark| draw(mark, &mut pixmap));
    for (corner, text) in &picture.texts {
        for (letter, index) in text.chars().zip(0..) {
            write(
                letter,
                (corner.x + f64::from(index) * LETTER) as u32,
                corner.y as u32,
                &mut pixmap,
            );
        }
    }
    Ok(pixmap.encode_png()?)
}

fn color([red, green, blue]: Color, opacity: f32) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, (opacity * 255.0) as u8)
}

fn draw(mark: &Mark, pixmap: &mut Pixmap) {
    let mut path = PathBuilder::new();
    for figure in &mark.figures {
        path.move_to(figure[0].x as f32, figure[0].y as f32);
        figure[1..].iter().for_each(|point| path.line_to(point.x as f32, point.y as f32));
        if mark.closed {
            path.close();
        }
    }
    let Some(path) = path.finish() else { return };
    let mut paint = Paint { anti_alias: !mark.crisp, ..Paint::default() };
    if mark.style.fill > 0.0 {
        paint.set_color(color(mark.style.color, mark.style.fill));
        pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
    }
    if mark.style.stroke > 0.0 {
        paint.set_color(color(mark.style.color, 1.0));
        let stroke =
            Stroke { width: mark.style.stroke, line_join: LineJoin::Bevel, ..Stroke::default() };
        pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
    }
}

fn write(letter: char, left: u32, top: u32, pixmap: &mut Pixmap) {
    let raster = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size16);
    let Some(glyph) = raster(letter).or_else(|| raster('?')) else { return };
    let (width, height) = (pixmap.width(), pixmap.height());
    for (row, y) in glyph.rows().zip(top..height) {
        for (ink, x) in row.iter().zip(left..width) {
            let pixel = &mut pixmap.pixels_mut()[y as usize * width as usize + x as usize];
            let mix = |under: u8, over: u8| {
                ((u32::from(under) * u32::from(255 - ink) + u32::from(over) * u32::from(*ink))
                    / 255) as u8
            };
            let (red, green, blue) = (
                mix(pixel.red(), TEXT[0]),
                mix(pixel.green(), TEXT[1]),
                mix(pixel.blue(), TEXT[2]),
            );
            *pixel = PremultipliedColorU8::from_rgba(red, green, blue, u8::MAX).unwrap_or(*pixel);
        }
    }
}
