//! Tiled, LDtk and grid levels.

use std::ffi::c_char;

use carom_levels::{Level, Options, WarningKind};

use super::details::describe_object;
use super::files::{CaromFile, Files};
use crate::handles::{Kind, Table};
use crate::pointers::{Buffer, INITIALIZED, Out, options, slice, text, texts};
use crate::shape::CaromShape;
use crate::state::WORLDS;
use crate::status::{CaromStatus, Error, Result, call};
use crate::tiles::{CaromTile, TILES};
use crate::types::{CaromBody, CaromVec2, CaromWorld};
use crate::values::{CaromValue, VALUES};

/// The collision of an editor's file, as a list of objects that will become bodies.
pub type CaromLevel = u64;

pub static LEVELS: Table<Level> = Table::new(Kind::Level);

/// Puts the bodies of a layer or a part of one on another of the world's layers.
#[repr(C)]
pub struct CaromPartLayer {
    pub part: *const c_char,
    pub layer: *const c_char,
}

/// Gives a shape to the cells of a layer or a part of one.
#[repr(C)]
pub struct CaromPartShape {
    pub part: *const c_char,
    /// The tile, or 0 to use `symbol`.
    pub tile: CaromTile,
    /// Full `#`, slopes `/` and `\`, or one-way `-`.
    pub symbol: c_char,
}

/// How a level is read. Each list has its count after it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CaromLevelOptions {
    pub initialized: u32,
    /// The depth of LDtk's levels to load, if `has_depth`.
    pub depth: i32,
    pub has_depth: bool,
    /// The names of the layers and parts that are solid. With NULL the loader decides, and if it has
    /// to guess, it prints the list to write here on the standard error.
    pub solid: *const *const c_char,
    pub solid_count: usize,
    /// The levels of a world to load.
    pub levels: *const *const c_char,
    pub level_count: usize,
    pub layers: *const CaromPartLayer,
    pub layer_count: usize,
    pub shapes: *const CaromPartShape,
    pub shape_count: usize,
    /// The files to read from. With NULL they are read from the disk.
    pub files: *const CaromFile,
    pub file_count: usize,
    /// With `files`: the names in the folder, for a Tiled world that finds its maps by a pattern.
    pub folder: *const *const c_char,
    pub folder_count: usize,
    /// The size of a cell in a CSV or text grid. (0, 0) is the default.
    pub cell_size: CaromVec2,
    pub reserved: [u64; 8],
}

/// The default options of a level.
#[unsafe(no_mangle)]
pub extern "C" fn carom_default_level_options() -> CaromLevelOptions {
    // SAFETY: zero is a valid number, flag and pointer.
    CaromLevelOptions { initialized: INITIALIZED, ..unsafe { std::mem::zeroed() } }
}

unsafe fn read_options(it: &CaromLevelOptions) -> Result<Options> {
    let mut options = texts(it.levels, it.level_count, "levels")?
        .into_iter()
        .fold(Options::new(), Options::level);
    if !it.solid.is_null() || it.solid_count > 0 {
        options = options.solid(texts(it.solid, it.solid_count, "solid")?);
    }
    if !it.folder.is_null() {
        options = options.files(texts(it.folder, it.folder_count, "folder")?);
    }
    if it.has_depth {
        options = options.depth(it.depth);
    }
    if it.cell_size != CaromVec2::default() {
        options = options.cell_size(it.cell_size);
    }
    for entry in slice(it.layers, it.layer_count, "layers")? {
        options = options.layer(text(entry.part, "part")?, text(entry.layer, "layer")?);
    }
    for entry in slice(it.shapes, it.shape_count, "shapes")? {
        let part = text(entry.part, "part")?;
        options = match TILES.get_optional(entry.tile)? {
            Some(tile) => options.shape(part, tile),
            None => options.shape(part, char::from(entry.symbol as u8)),
        };
    }
    Ok(options)
}

/// Reads a level from Tiled, LDtk, a grid or an image.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_load_level(
    path: *const c_char,
    level_options: *const CaromLevelOptions,
    level: *mut CaromLevel,
) -> CaromStatus {
    call(|| {
        let (path, given) =
            (text(path, "path")?, options(level_options, carom_default_level_options)?);
        let (options, out) = (read_options(&given)?, Out::new(level, "level")?);
        let loaded = match Files::read(given.files, given.file_count)? {
            Some(files) => {
                Level::from_bytes(path, files.get(path)?, &options, |name| files.open(name))?
            }
            None => Level::load(path, &options)?,
        };
        for guess in loaded.warnings().iter().filter(|it| it.kind == WarningKind::GuessedSolid) {
            eprintln!("carom: {}", guess.message);
        }
        out.set(LEVELS.insert(loaded)?)
    })
}

/// Adds a level's objects to a world, shifted by (x, y). It lists their bodies in the objects' order,
/// unless `count` is NULL. Each body's `user_data` is its object's index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_add_level(
    world: CaromWorld,
    level: CaromLevel,
    x: f64,
    y: f64,
    bodies: *mut CaromBody,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        let level = LEVELS.with(level, |level| Ok(level.translated((x, y))?))?;
        let buffer =
            (!count.is_null()).then(|| Buffer::new(bodies, capacity, count)).transpose()?;
        buffer.iter().try_for_each(|buffer| buffer.check_room_for(level.objects().len()))?;
        WORLDS.with(world, |state| {
            state.check_room_for(level.objects().len())?;
            let mut indexes = 0..;
            let room = level.add_to(&mut state.world, |_| indexes.next().unwrap_or_default())?;
            buffer.map_or(Ok(()), |buffer| buffer.fill(state.pack_all(room.bodies())))
        })
    })
}

/// The indexes of a level's objects that have this name, class, id or tag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_level_find(
    level: CaromLevel,
    name: *const c_char,
    indexes: *mut usize,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        let name = text(name, "name")?;
        let found: Vec<_> = LEVELS.with(level, |level| {
            Ok((0..).zip(level.objects()).filter(|it| it.1.is_named(name)).map(|it| it.0).collect())
        })?;
        Buffer::new(indexes, capacity, count)?.fill(found.into_iter())
    })
}

/// A new copy of an object's shape, with its position and angle, and a new map of its `name`, `class`,
/// `id`, `tags`, `layer`, `level`, `solid`, `one_way`, `points` and `properties`. Either may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_level_object(
    level: CaromLevel,
    index: usize,
    shape: *mut CaromShape,
    details: *mut CaromValue,
) -> CaromStatus {
    call(|| {
        LEVELS.with(level, |level| {
            let refuse = || Error::invalid(format_args!("the level has no object {index}"));
            let object = level.objects().get(index).ok_or_else(refuse)?;
            if !shape.is_null() {
                let (position, angle) = (object.position().into(), object.angle());
                Out::optional(shape).set(CaromShape {
                    position,
                    angle,
                    ..CaromShape::store(object.shape().clone())?
                })?;
            }
            if !details.is_null() {
                Out::optional(details).set(VALUES.insert(describe_object(object))?)?;
            }
            Ok(())
        })
    })
}
