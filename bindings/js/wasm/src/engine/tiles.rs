//! Tiles and tile maps. A tile travels as a map that holds it in cell (0, 0).

use carom::{Cell, Shape, Tile, TileMap, Vec2};

use crate::wire::{Give, Input, Output, Result, Take, written};

export!(tile_new, tile_one_way, tile_with, tile_shapes);
export!(map_new, map_from_rows, map_get, map_with_tiles, map_cells, map_cell_at);

impl Take<'_> for Tile {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        match input.take::<TileMap>()?.get((0, 0)) {
            Some(tile) => Ok(tile.clone()),
            None => Ok(Self::new(Vec::<Shape>::new())?),
        }
    }
}

impl Give for Tile {
    fn give(self, output: &mut Output) {
        let map = TileMap::new((1024, 1024));
        output.give(map.and_then(|mut map| map.set((0, 0), Some(&self)).map(|()| map)));
    }
}

fn tile_new(shapes: Option<Vec<Shape>>) -> carom::Result<Tile> {
    shapes.map_or_else(|| Ok(Tile::full()), Tile::new)
}

fn tile_one_way(tile: Tile, facing: Vec2) -> carom::Result<Tile> {
    tile.one_way(facing)
}

fn tile_with(tile: Tile, other: Tile) -> Tile {
    tile.with(&other)
}

fn tile_shapes(tile: Tile, cell_size: Vec2) -> Result<impl Give> {
    let cell_size = TileMap::new(cell_size)?.cell_size();
    Ok(written(move |output| output.list(tile.shapes(cell_size))))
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

/// A cell's tile is left out where it is that of the cell before.
fn map_cells(map: TileMap) -> impl Give {
    written(move |output| {
        let mut last = None;
        output.list(
            map.cells().map(|(cell, tile)| {
                (cell, (last.replace(tile) != Some(tile)).then(|| tile.clone()))
            }),
        );
    })
}

fn map_cell_at(map: TileMap, point: Vec2) -> Result<Option<Cell>> {
    Ok(map.cell_at(point.checked("point")?))
}
