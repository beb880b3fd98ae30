//! Random maps against Tiled's own pictures of them.
//!
//! Each tile's image is its collision shape, so the painted pixels must be the solid ones.

use std::process::Command;

use carom::Circle;
use carom_levels::{Image, Level};
use fastrand::Rng;

use crate::images::png;
use crate::support::*;

/// A tileset of one tile: an L in the top-left corner of its image.
fn ell(folder: &std::path::Path, random: &mut Rng) -> String {
    let (width, height) = (8 * random.u32(2..6), 8 * random.u32(2..6));
    let is_set = |x, y| (x < 12 && y < 6) || (x < 6 && y < height - 2);
    let pixels = (0..width * height)
        .flat_map(|index| [0, 255 * u8::from(is_set(index % width, index / width))]);
    let image = png(
        (width, height),
        png::ColorType::GrayscaleAlpha,
        png::BitDepth::Eight,
        &pixels.collect::<Vec<_>>(),
        |_| {},
    );
    std::fs::write(folder.join("tile.png"), image).unwrap();
    let alignment = random.choice(["unspecified", "topleft", "center", "right", "bottom"]).unwrap();
    let (x, y, foot) = (random.i32(-5..5), random.i32(-5..5), height - 2);
    format!(
        r#"<tileset firstgid="1" name="set" tilewidth="{width}" tileheight="{height}" objectalignment="{alignment}">
        <tileoffset x="{x}" y="{y}"/><image source="tile.png" width="{width}" height="{height}"/>
        <tile id="0"><objectgroup><object><polygon points="0,0 12,0 12,6 6,6 6,{foot} 0,{foot}"/></object></objectgroup></tile></tileset>"#
    )
}

fn random_map(orientation: &str, set: &str, random: &mut Rng) -> String {
    let flags = if orientation.contains("hexagonal") { 0xf000_0000 } else { 0xe000_0000 };
    let cell = |random: &mut Rng| if random.u32(..3) == 0 { random.u32(..) & flags | 1 } else { 0 };
    let cells: Vec<String> = (0..8 * 7).map(|_| cell(random).to_string()).collect();
    let object = |_| {
        let [x, y, width, height] =
            [40..160, 40..160, 24..70, 24..70].map(|range| random.u32(range));
        let (id, degrees) = (random.u32(..) & 0xc000_0000 | 1, random.i32(-180..180));
        format!(
            r#"<object gid="{id}" x="{x}" y="{y}" width="{width}" height="{height}" rotation="{degrees}"/>"#
        )
    };
    format!(
        r#"<map version="1.8" {orientation} width="8" height="7" tilewidth="48" tileheight="32">{set}
        <layer name="a" width="8" height="7"><data encoding="csv">{}</data></layer>{}</map>"#,
        cells.join(","),
        objects("a", &(0..4).map(object).collect::<String>())
    )
}

#[test]
#[ignore = "needs Tiled's tmxrasterizer"]
fn solids_lie_where_tiled_paints_their_tiles() {
    let (folder, mut random) = (scratch("rasterizer"), Rng::with_seed(6));
    let orientations = [
        r#"orientation="orthogonal""#,
        r#"orientation="isometric""#,
        r#"orientation="staggered" staggeraxis="x" staggerindex="odd""#,
        r#"orientation="staggered" staggeraxis="y" staggerindex="even""#,
        r#"orientation="hexagonal" hexsidelength="20" staggeraxis="x" staggerindex="even""#,
        r#"orientation="hexagonal" hexsidelength="14" staggeraxis="y" staggerindex="odd""#,
    ];
    for orientation in orientations.repeat(3) {
        let text = random_map(orientation, &ell(&folder, &mut random), &mut random);
        std::fs::write(folder.join("map.tmx"), &text).unwrap();
        let mut tiled = Command::new("tmxrasterizer");
        tiled
            .args(["--no-smoothing", "map.tmx", "map.png"])
            .current_dir(&folder)
            .env("QT_QPA_PLATFORM", "offscreen");
        let output = tiled.output().expect("Tiled's tmxrasterizer is installed");
        assert!(output.status.success(), "{output:?}");

        let painted = Image::load(folder.join("map.png")).unwrap().mask(127).unwrap();
        let level = Level::load(folder.join("map.tmx"), &solid(&["a"])).unwrap();
        assert_eq!(
            level.bounds().size(),
            (painted.width() as i32, painted.height() as i32).into(),
            "{orientation}"
        );
        assert!(painted.count() > 1000);
        let world = world(&level);
        for (x, y) in (1..painted.height() as i32 - 1)
            .flat_map(|y| (1..painted.width() as i32 - 1).map(move |x| (x, y)))
        {
            let middle = (f64::from(x) + 0.5, f64::from(y) + 0.5);
            // Either may round an edge to the next pixel.
            let agrees = if painted.get((x, y)) {
                world.overlapping(&Circle::new(middle.0, middle.1, 1.1).unwrap()).any()
            } else {
                !world.at_point(middle).any()
                    || (0..9).any(|near| painted.get((x - 1 + near % 3, y - 1 + near / 3)))
            };
            assert!(agrees, "pixel ({x}, {y}) of {text}");
        }
    }
}
