//! Tiles and tile maps. A tile travels as a map that holds it in cell (0, 0).

use carom::{Cell, Shape, Tile, TileMap, Value, Vec2};

use super::handles::BodyArg;
use super::shape_codec::ShapeArg;
use super::tile_cache::{CachedTile, TileCache};
use crate::wire::{Decode, Encode, Input, Output, Result, encode_with};

export!(tile_new, tile_one_way, tile_with, tile_shapes);
export!(map_new, map_from_rows, map_get, map_with_tiles, map_cells, map_cell_at);
export!(map_tiles_in, body_tiles_in);

impl Decode<'_> for Tile {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        match input.read::<TileMap>()?.get((0, 0)) {
            Some(tile) => Ok(tile.clone()),
            None => Ok(Self::new(Vec::<Shape>::new())?),
        }
    }
}

impl Encode for Tile {
    fn encode(self, output: &mut Output) {
        let map = TileMap::new((1024, 1024));
        output.write(map.and_then(|mut map| map.set((0, 0), Some(&self)).map(|()| map)));
        output.write((self.name(), self.id(), self.properties(), self.is_full()));
    }
}

fn tile_new(
    shapes: Option<Vec<Shape>>,
    name: &str,
    id: Option<u32>,
    properties: Vec<(&str, Value)>,
) -> carom::Result<Tile> {
    let tile = shapes.map_or_else(|| Ok(Tile::full()), Tile::new)?.named(name);
    id.into_iter().fold(tile, |tile, id| tile.with_id(id)).with_properties(properties)
}

fn tile_one_way(tile: Tile, facing: Vec2) -> carom::Result<Tile> {
    tile.one_way(facing)
}

fn tile_with(tile: Tile, other: Tile) -> Tile {
    tile.with(&other)
}

fn tile_shapes(tile: Tile, cell_size: Vec2) -> Result<impl Encode> {
    let cell_size = TileMap::new(cell_size)?.cell_size();
    Ok(encode_with(move |output| output.list(tile.shapes(cell_size))))
}

fn map_new(cell_size: Vec2) -> carom::Result<TileMap> {
    TileMap::new(cell_size)
}

fn map_from_rows(rows: Vec<&str>, cell_size: Vec2) -> carom::Result<TileMap> {
    TileMap::from_rows(rows, cell_size)
}

fn map_get(map: TileMap, cell: Cell) -> Option<Tile> {
    map.get(cell).cloned()
}

fn map_with_tiles(mut map: TileMap, cells: Vec<(Cell, Option<Tile>)>) -> Result<TileMap> {
    for (cell, tile) in cells {
        map.set(cell, tile.as_ref())?;
    }
    Ok(map)
}

fn write_cells<'t>(cells: impl Iterator<Item = (Cell, &'t Tile)>, output: &mut Output) {
    let mut cache = TileCache::default();
    output.list(cells.map(|(cell, tile)| (cell, cache.name(Some(tile)))));
}

fn map_cells(map: TileMap) -> impl Encode {
    encode_with(move |output| write_cells(map.cells(), output))
}

fn map_tiles_in(map: TileMap, shape: ShapeArg) -> impl Encode {
    encode_with(move |output| write_cells(map.tiles_in(&shape).into_iter(), output))
}

fn body_tiles_in(body: BodyArg, shape: ShapeArg) -> Result<Vec<(Cell, CachedTile)>> {
    body.read(|map| {
        let cells = map.tiles_in(&shape).into_iter();
        cells.map(|(cell, tile)| (cell, body.world.name_tile(Some(tile)))).collect()
    })
}

fn map_cell_at(map: TileMap, point: Vec2) -> Result<Option<Cell>> {
    Ok(map.cell_at(point.checked("point")?))
}
