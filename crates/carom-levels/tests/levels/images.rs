//! Masks from PNG files.

use carom::Mask;
use carom_levels::{Image, Level, Options};
use png::{BitDepth, ColorType, Encoder};

use crate::support::*;

pub fn png(
    size: (u32, u32),
    color: ColorType,
    depth: BitDepth,
    data: &[u8],
    more: impl Fn(&mut Encoder<'_, &mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, size.0, size.1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    more(&mut encoder);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

/// A PNG that is opaque where the rows have `#`.
pub fn drawn(rows: &[&str]) -> Vec<u8> {
    let pixels: Vec<u8> =
        rows.concat().bytes().flat_map(|symbol| [0, 255 * u8::from(symbol == b'#')]).collect();
    png(
        (rows[0].len() as u32, rows.len() as u32),
        ColorType::GrayscaleAlpha,
        BitDepth::Eight,
        &pixels,
        |_| {},
    )
}

pub fn text(mask: &Mask) -> String {
    let row = |y| {
        (0..mask.width() as i32)
            .map(|x| if mask.get((x, y)) { '#' } else { '.' })
            .collect::<String>()
    };
    (0..mask.height() as i32).map(row).collect::<Vec<_>>().join("|")
}

#[test]
fn every_kind_of_png_has_its_transparency() {
    use {BitDepth::*, ColorType::*};
    let kinds: [(ColorType, BitDepth, &[u8], &[u8]); 9] = [
        (Rgba, Eight, &[1, 1, 1, 128, 1, 1, 1, 127, 0, 0, 0, 255], &[]),
        (
            Rgba,
            Sixteen,
            &[0, 0, 0, 0, 0, 0, 128, 0, 9, 9, 9, 9, 9, 9, 0, 255, 0, 0, 0, 0, 0, 0, 255, 255],
            &[],
        ),
        (GrayscaleAlpha, Sixteen, &[0, 0, 200, 0, 9, 9, 0, 200, 0, 0, 255, 255], &[]),
        (Rgb, Eight, &[255, 0, 254, 255, 0, 255, 0, 0, 0], &[0, 255, 0, 0, 0, 255]),
        (Grayscale, Eight, &[0, 7, 255], &[0, 7]),
        (Grayscale, Sixteen, &[7, 0, 7, 1, 0, 1], &[7, 1]),
        (Grayscale, One, &[0b1010_0000], &[0, 0]),
        (Indexed, Eight, &[0, 1, 2], &[255, 10]),
        (Indexed, Two, &[0b0001_1000], &[200, 0]),
    ];
    for (color, depth, data, transparency) in kinds {
        let bytes = png((3, 1), color, depth, data, |encoder| {
            if color == Indexed {
                encoder.set_palette(vec![0; 9]);
            }
            if !transparency.is_empty() {
                encoder.set_trns(transparency.to_vec());
            }
        });
        assert_eq!(
            text(&Image::from_bytes(&bytes).unwrap().mask(127).unwrap()),
            "#.#",
            "{color:?} {depth:?}"
        );
    }
}

#[test]
fn an_opaque_image_is_read_by_a_colour_key_or_by_darkness() {
    let bytes = png(
        (3, 1),
        ColorType::Rgb,
        BitDepth::Eight,
        &[255, 0, 255, 0, 0, 0, 255, 255, 255],
        |_| {},
    );
    assert_eq!(
        text(&Image::from_bytes(&bytes).unwrap().mask_without([255, 0, 255]).unwrap()),
        ".##"
    );
    let level = Level::from_bytes("cave.png", &bytes, &Options::new(), no_files).unwrap();
    assert_eq!(
        (bounds(&level), level.objects()[0].is_solid(), level.warnings().len()),
        (vec![[1.0, 0.0, 1.0, 1.0]], true, 1)
    );
}

#[test]
fn a_sheet_is_cut_by_its_margin_and_spacing() {
    let sheet = Image::from_bytes(&drawn(&["#######", "##.#.##", "#######", "#..####"])).unwrap();
    let frames: Vec<String> = sheet.frames((2, 1), 1, 1, 127).unwrap().iter().map(text).collect();
    assert_eq!(frames, ["#.", ".#", "..", "##"]);
    for size in [(0, 1), (8, 1), (u32::MAX, u32::MAX)] {
        assert_mentions(&sheet.frames(size, 0, 0, 127).unwrap_err(), &["7 by 4"]);
    }
}
