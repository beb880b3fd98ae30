//! Writes Aseprite files, as its specification lays them out.

use crate::support::zlib;

pub type Chunk = (u16, Vec<u8>);

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| (*value as u16).to_le_bytes()).collect()
}

fn dwords(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as i32]), text.into()].concat()
}

fn sized(content: &[u8]) -> Vec<u8> {
    [&dwords(&[content.len() as i32 + 4]), content].concat()
}

/// A grey sprite. Each frame is its milliseconds and its chunks.
pub fn file(width: i32, height: i32, frames: &[(i32, Vec<Chunk>)]) -> Vec<u8> {
    let mut bytes =
        [words(&[0xa5e0, frames.len() as i32, width, height, 16]), dwords(&[1])].concat();
    bytes.resize(124, 0);
    for (milliseconds, chunks) in frames {
        let mut frame = words(&[0xf1fa, chunks.len() as i32, *milliseconds, 0, 0, 0]);
        frame.extend(
            chunks.iter().flat_map(|(kind, data)| sized(&[&kind.to_le_bytes()[..], data].concat())),
        );
        bytes.extend(sized(&frame));
    }
    sized(&bytes)
}

/// `kind` is 0 for an image, 1 for a group and 2 for a map of tileset 0.
pub fn layer(name: &str, visible: bool, kind: i32, depth: i32, opacity: i32) -> Chunk {
    (
        0x2004,
        [words(&[visible.into(), kind, depth, 0, 0, 0, opacity, 0]), string(name), dwords(&[0])]
            .concat(),
    )
}

fn any_cel(layer: i32, (x, y): (i32, i32), kind: i32, rest: &[u8]) -> Chunk {
    (0x2005, [&words(&[layer, x, y])[..], &[255], &words(&[kind]), &[0; 7], rest].concat())
}

fn pixels(rows: &[&str]) -> Vec<u8> {
    zlib(
        &rows
            .concat()
            .bytes()
            .flat_map(|symbol| [9, 255 * u8::from(symbol == b'#')])
            .collect::<Vec<_>>(),
    )
}

pub fn cel(layer: i32, corner: (i32, i32), rows: &[&str]) -> Chunk {
    any_cel(
        layer,
        corner,
        2,
        &[words(&[rows[0].len() as i32, rows.len() as i32]), pixels(rows)].concat(),
    )
}

pub fn link(layer: i32, corner: (i32, i32), frame: i32) -> Chunk {
    any_cel(layer, corner, 1, &words(&[frame]))
}

/// Square tiles, one under another.
pub fn tileset(rows: &[&str]) -> Chunk {
    let (side, data) = (rows[0].len() as i32, pixels(rows));
    let head = [
        dwords(&[0, 2, rows.len() as i32 / side]),
        words(&[side, side, 1]),
        vec![0; 14],
        string(""),
    ];
    (0x2023, [head.concat(), dwords(&[data.len() as i32]), data].concat())
}

/// One row of tiles, whose top three bits flip them in x, in y and diagonally.
pub fn tiles(layer: i32, tiles: &[u32]) -> Chunk {
    let masks = dwords(&[0x1fff_ffff, i32::MIN, 1 << 30, 1 << 29]);
    let data = zlib(&tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect::<Vec<_>>());
    any_cel(
        layer,
        (0, 0),
        3,
        &[words(&[tiles.len() as i32, 1, 32]), masks, vec![0; 10], data].concat(),
    )
}

/// Each is its name, its first and last frames, its direction and its repeat count.
pub fn tags(tags: &[(&str, i32, i32, u8, i32)]) -> Chunk {
    let mut data = words(&[tags.len() as i32, 0, 0, 0, 0]);
    for (name, first, last, direction, repeat) in tags {
        data.extend(
            [
                words(&[*first, *last]),
                vec![*direction],
                words(&[*repeat]),
                vec![0; 10],
                string(name),
            ]
            .concat(),
        );
    }
    (0x2018, data)
}

/// Each key is its frame, and then x, y, width and height.
pub fn slice(name: &str, keys: &[[i32; 5]]) -> Chunk {
    (
        0x2022,
        [dwords(&[keys.len() as i32, 0, 0]), string(name), dwords(keys.as_flattened())].concat(),
    )
}

pub fn user_data(text: &str) -> Chunk {
    (0x2020, [dwords(&[1]), string(text)].concat())
}
