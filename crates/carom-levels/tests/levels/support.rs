//! Small files, and short ways to ask about them.

use std::io::{self, Write};
use std::path::PathBuf;

use carom::{Rect, SOLIDS, World};
use carom_levels::{Error, Level, Object, Options, Outcome, WarningKind};

pub type Files<'a> = &'a [(&'a str, &'a str)];

pub fn no_files(_: &str) -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::NotFound.into())
}

/// Loads the first of some named files.
pub fn try_load(files: Files<'_>, options: &Options) -> Result<Level, Error> {
    Level::from_bytes(files[0].0, files[0].1.as_bytes(), options, |path| {
        let found = files.iter().find(|file| file.0 == path);
        found.map_or_else(|| no_files(path), |file| Ok(file.1.into()))
    })
}

pub fn load(text: &str, options: &Options) -> Level {
    try_load(&[("level", text)], options).unwrap()
}

pub fn solid(names: &[&str]) -> Options {
    Options::new().solid(names.iter().copied())
}

/// A map of 16 px cells.
pub fn map(width: u32, height: u32, content: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">{content}</map>"#
    )
}

pub fn tileset(content: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="set" tilewidth="16" tileheight="16">{content}</tileset>"#
    )
}

pub fn layer(name: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{csv}</data></layer>"#)
}

pub fn objects(name: &str, content: &str) -> String {
    format!(r#"<objectgroup name="{name}">{content}</objectgroup>"#)
}

pub fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn base64(bytes: &[u8]) -> String {
    base64::Engine::encode(&base64::engine::general_purpose::STANDARD, bytes)
}

pub fn sides(rect: Rect) -> [f64; 4] {
    [rect.x(), rect.y(), rect.width(), rect.height()]
}

/// The bounds of each object.
pub fn bounds(level: &Level) -> Vec<[f64; 4]> {
    level.objects().iter().map(|object| sides(object.bounds())).collect()
}

pub fn world(level: &Level) -> World<Object> {
    let mut world = World::new();
    level.add_to(&mut world, Object::clone).unwrap();
    world
}

/// The middles of a row of 16 px cells: `#` if solid, `o` if a plain body is there, else `.`.
pub fn row(level: &Level, row: i32, columns: i32) -> String {
    let world = world(level);
    let cell = |column| match (16 * column + 8, 16 * row + 8) {
        middle if world.at_point(middle).layers(SOLIDS).any() => '#',
        middle if world.at_point(middle).any() => 'o',
        _ => '.',
    };
    (0..columns).map(cell).collect()
}

pub fn named(level: &Level, outcome: Outcome) -> Vec<&str> {
    let decisions = level.decisions().iter().filter(|decision| decision.outcome == outcome);
    let mut names: Vec<&str> = decisions.map(|decision| &*decision.name).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// The folder of real editor files, which are not part of this project.
pub fn samples() -> PathBuf {
    std::env::var_os("CAROM_SAMPLES").expect("CAROM_SAMPLES names the folder").into()
}

pub fn try_fixture(name: &str, options: &Options) -> Result<Level, Error> {
    Level::load(fixture_path(name), options)
}

pub fn fixture(name: &str, options: &Options) -> Level {
    try_fixture(name, options).unwrap()
}

pub fn fixture_path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "fixtures", name].iter().collect()
}

/// The messages of a level's warnings of one kind.
pub fn warnings(level: &Level, kind: WarningKind) -> Vec<&str> {
    level.warnings().iter().filter(|it| it.kind == kind).map(|it| &*it.message).collect()
}

/// All rows of a level of 16 px cells, as [`row`] gives them.
pub fn picture(level: &Level) -> String {
    let size = level.bounds().size() / 16.0;
    (0..size.y as i32).map(|y| row(level, y, size.x as i32)).collect::<Vec<_>>().join("|")
}

/// An empty folder for one test.
pub fn scratch(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    if folder.exists() {
        std::fs::remove_dir_all(&folder).unwrap();
    }
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

#[track_caller]
pub fn assert_mentions(error: &Error, parts: &[&str]) {
    let message = error.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}
