//! Tiles and tile maps.

use std::ffi::c_char;

use carom::{Cell, Shape, Tile, TileMap, Value, Vec2};

use crate::handles::{Kind, Table};
use crate::pointers::{
    Buffer, INITIALIZED, OptionalOut, Out, optional_text, options, read, slice, texts,
};
use crate::shape::{CaromShape, CaromShapeKind, SHAPES, ShapeArg, owned};
use crate::state::edit;
use crate::status::{CaromStatus, Error, Result, call};
use crate::types::{CaromBody, CaromCell, CaromVec2, CaromWorld};
use crate::values::{CaromValue, VALUES};

/// What a cell of a tile map holds. `carom_describe` gives its name, id and properties.
pub type CaromTile = u64;

pub static TILES: Table<Tile> = Table::new(Kind::Tile);

/// All of a new tile but its shapes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CaromTileOptions {
    pub initialized: u32,
    /// Such as "ice"; or NULL.
    pub name: *const c_char,
    /// A map, or 0.
    pub properties: CaromValue,
    /// The id that an editor shows, or -1.
    pub id: i64,
    /// The way that a one-way tile faces. (0, 0) blocks every way.
    pub one_way: CaromVec2,
    pub reserved: [u64; 4],
}

/// The default options of a tile.
#[unsafe(no_mangle)]
pub extern "C" fn carom_default_tile_options() -> CaromTileOptions {
    let (name, one_way) = (std::ptr::null(), CaromVec2::default());
    CaromTileOptions {
        initialized: INITIALIZED,
        name,
        properties: 0,
        id: -1,
        one_way,
        reserved: [0; _],
    }
}

/// One shape of a tile.
#[repr(C)]
pub struct CaromTilePart {
    /// A new shape.
    pub shape: CaromShape,
    pub one_way: CaromVec2,
}

/// A new tile of `count` shapes, in its cell's own pixels. With NULL for them, it fills its cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_tile(
    shapes: *const CaromShape,
    count: usize,
    tile_options: *const CaromTileOptions,
    tile: *mut CaromTile,
) -> CaromStatus {
    call(|| {
        let options = options(tile_options, carom_default_tile_options)?;
        let parts = slice(shapes, count, "shapes")?.iter().map(|shape| owned(shape));
        let mut made = if shapes.is_null() {
            Tile::full()
        } else {
            Tile::new(parts.collect::<Result<Vec<_>>>()?)?
        };
        if let Some(facing) = options.one_way.facing() {
            made = made.one_way(facing)?;
        }
        if let Ok(id) = options.id.try_into() {
            made = made.with_id(id);
        }
        made = match VALUES.get_optional(options.properties)? {
            Some(Value::Map(entries)) => made.with_properties(entries)?,
            Some(other) => {
                return Err(Error::invalid(format_args!(
                    "properties must be a map, but is {other:?}"
                )));
            }
            None => made,
        };
        let name = optional_text(options.name, "name")?.unwrap_or_default();
        Out::new(tile, "tile")?.set(TILES.insert(made.named(name))?)
    })
}

/// A new tile with the shapes of both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_tile_with(
    tile: CaromTile,
    other: CaromTile,
    both: *mut CaromTile,
) -> CaromStatus {
    call(|| Out::new(both, "both")?.set(TILES.insert(TILES.get(tile)?.with(&TILES.get(other)?))?))
}

/// A tile's shapes, as they lie in a cell of this size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_tile_shapes(
    tile: CaromTile,
    cell_width: f64,
    cell_height: f64,
    parts: *mut CaromTilePart,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        let shapes: Vec<_> =
            TILES.get(tile)?.shapes(TileMap::new((cell_width, cell_height))?.cell_size()).collect();
        Buffer::new(parts, capacity, count)?.fill(shapes.into_iter().map(|(shape, facing)| {
            CaromTilePart {
                shape: CaromShape::store(shape).unwrap_or_default(),
                one_way: facing.unwrap_or_default().into(),
            }
        }))
    })
}

pub fn describe(tile: &Tile) -> Value {
    let id = tile.id().map_or(Value::Null, |id| Value::Int(id.into()));
    let properties = tile.properties().clone();
    Value::map([
        ("name", tile.name().into()),
        ("id", id),
        ("properties", properties),
        ("is_full", tile.is_full().into()),
    ])
}

/// A tile map from `count` rows of text, which may be none: full `#`, slopes `/` and `\`, one-way `-`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_tile_map(
    rows: *const *const c_char,
    count: usize,
    cell_width: f64,
    cell_height: f64,
    map: *mut CaromShape,
) -> CaromStatus {
    call(|| {
        let made = TileMap::from_rows(texts(rows, count, "rows")?, (cell_width, cell_height))?;
        Out::new(map, "map")?.set(CaromShape::store(made)?)
    })
}

fn not_a_map() -> Error {
    Error::invalid("the shape must be a tile map")
}

/// A tile map as it is placed. It may be a body's.
unsafe fn map_of(map: *const CaromShape) -> Result<TileMap> {
    if let Shape::TileMap(map) = owned(map)? { Ok(map) } else { Err(not_a_map()) }
}

/// The size of a tile map's cells. In this and the next five calls, `map` may be a body as a shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_tile_map_cell_size(
    map: *const CaromShape,
    size: *mut CaromVec2,
) -> CaromStatus {
    call(|| Out::new(size, "size")?.set(map_of(map)?.cell_size().into()))
}

/// The cell that holds a point, unless that is out of range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_cell_at(
    map: *const CaromShape,
    x: f64,
    y: f64,
    cell: *mut CaromCell,
    found: *mut bool,
) -> CaromStatus {
    call(|| {
        OptionalOut::new(cell, found)?
            .set(map_of(map)?.cell_at(Vec2::new(x, y).checked("point")?).map(Into::into))
    })
}

unsafe fn tile_at(map: *const CaromShape, cell: Cell) -> Result<Option<Tile>> {
    Ok(ShapeArg::read(map, "map")?.placed()?.tile(cell).cloned())
}

/// A new copy of the tile in a cell, such as a hit's; or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_tile(
    map: *const CaromShape,
    column: i32,
    row: i32,
    tile: *mut CaromTile,
) -> CaromStatus {
    call(|| {
        Out::new(tile, "tile")?
            .set(tile_at(map, (column, row))?.map_or(Ok(0), |found| TILES.insert(found))?)
    })
}

/// The name of the tile in a cell, or "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_tile_name(
    map: *const CaromShape,
    column: i32,
    row: i32,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        Buffer::new(name, capacity, count)?
            .fill_text(tile_at(map, (column, row))?.as_ref().map_or("", Tile::name))
    })
}

/// Every cell that holds a tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_cells(
    map: *const CaromShape,
    cells: *mut CaromCell,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        let all: Vec<_> = map_of(map)?.cells().map(|(cell, _)| cell.into()).collect();
        Buffer::new(cells, capacity, count)?.fill(all.into_iter())
    })
}

/// The cells whose tiles a shape overlaps, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_tiles_in(
    map: *const CaromShape,
    shape: *const CaromShape,
    cells: *mut CaromCell,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        let (map, shape) = (ShapeArg::read(map, "map")?, ShapeArg::read(shape, "shape")?);
        let found = map.placed()?.tiles_in(&shape.placed()?);
        Buffer::new(cells, capacity, count)?.fill(found.iter().map(|&(cell, _)| cell.into()))
    })
}

/// Puts a tile in a cell of a map, or with 0 empties it. Bodies that were made from the map keep theirs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_tile_map_set(
    map: *const CaromShape,
    column: i32,
    row: i32,
    tile: CaromTile,
) -> CaromStatus {
    call(|| {
        let tile = TILES.get_optional(tile)?;
        let handle = read(map, "map")?.handle_of(CaromShapeKind::CaromShapeTileMap);
        SHAPES.with(handle.ok_or_else(not_a_map)?, |shape| match shape {
            Shape::TileMap(map) => Ok(map.set((column, row), tile.as_ref())?),
            _ => Err(not_a_map()),
        })
    })
}

/// Puts a tile in a cell of a body's map, or with 0 empties it.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_tile(
    world: CaromWorld,
    body: CaromBody,
    column: i32,
    row: i32,
    tile: CaromTile,
) -> CaromStatus {
    call(|| {
        let tile = TILES.get_optional(tile)?;
        edit(world, body, |world, body| world.set_tile(body, (column, row), tile.as_ref()))
    })
}
