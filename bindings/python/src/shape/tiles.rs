//! Tiles and tile maps.

use std::fmt::Display;

use carom::{Cell, Vec2};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};

use super::classes::{Shape, ShapeOut, TileMap, initializer};
use super::shape_like::ShapeLike;
use crate::error::{Error, Result};
use crate::read::{self, Any};
use crate::vec2::Vec2Out;

/// The shapes in one cell of a `TileMap`, in pixels from the cell's top left corner.
#[pyclass(frozen, eq, hash, module = "carom")]
#[derive(PartialEq, Hash)]
pub struct Tile(pub carom::Tile);

impl Tile {
    /// A `Tile`, a shape for a tile of that one shape, or `None` for an empty cell.
    pub fn read(value: &Any, name: impl Display) -> Result<Option<carom::Tile>> {
        if value.is_none() {
            return Ok(None);
        }
        if let Ok(tile) = value.cast::<Self>() {
            return Ok(Some(tile.get().0.clone()));
        }
        let shape = ShapeLike::read(value, &name).map_err(|error| {
            let refuse = || Error::wrong_type(&name, "a Tile, a shape or None", value);
            error.or_if_wrong_type(value.py(), refuse)
        })?;
        Ok(Some(carom::Tile::new([shape.into_shape()?])?))
    }
}

#[pymethods]
impl Tile {
    #[new]
    fn new(shapes: &Any) -> Result<Self> {
        if let Ok(shape) = shapes.cast::<Shape>() {
            return Ok(Self(carom::Tile::new([shape.get().0.clone()])?));
        }
        let shapes = read::each(shapes, "shapes", "a shape or several", |shape, name| {
            ShapeLike::read(&shape, name)?.into_shape()
        })?;
        Ok(Self(carom::Tile::new(shapes)?))
    }

    /// The tile that fills its cell, whatever its size.
    #[staticmethod]
    fn full() -> Self {
        Self(carom::Tile::full())
    }

    /// This tile with every shape one-way: `facing` is `(0, -1)` for a platform.
    fn one_way(&self, facing: &Any) -> Result<Self> {
        Ok(Self(self.0.one_way(read::vector(facing, "facing")?)?))
    }

    /// Each shape as it lies in a cell of `cell_size`, with its facing if it is one-way.
    fn shapes(&self, cell_size: &Any) -> Result<Vec<(ShapeOut, Option<Vec2Out>)>> {
        let cell_size = carom::TileMap::new(read::size(cell_size, "cell_size")?)?.cell_size();
        let shapes = self.0.shapes(cell_size);
        Ok(shapes.map(|(shape, facing)| (ShapeOut(shape), facing.map(Vec2Out))).collect())
    }

    /// A tile with the shapes of both, each one-way or not as it was.
    fn __add__(&self, other: &Self) -> Self {
        Self(self.0.with(&other.0))
    }

    /// A tile travels in a map of one cell, which has a stored form.
    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Any<'py>, (ShapeOut,))> {
        let mut map = carom::TileMap::new((1, 1))?;
        map.set((0, 0), Some(&self.0))?;
        Ok((py.get_type::<Self>().getattr("_from_map")?, (ShapeOut::of(map),)))
    }

    #[classmethod]
    fn _from_map(_class: &Bound<PyType>, map: &Bound<TileMap>) -> Result<Self> {
        let tile = TileMap::core(map).get((0, 0)).cloned();
        Ok(Self(tile.map_or_else(|| carom::Tile::new(None::<carom::Shape>), Ok)?))
    }

    fn __repr__(&self) -> String {
        match self.0 == carom::Tile::full() {
            true => "Tile.full()".into(),
            false => format!("<Tile of {} shapes>", self.0.shapes((1, 1)).count()),
        }
    }
}

impl TileMap {
    fn fill(mut map: carom::TileMap, tiles: &Any) -> Result<carom::TileMap> {
        for (cell, tile) in read::entries(tiles, "tiles")? {
            let cell = read::cell(&cell, "a key of tiles")?;
            map.set(cell, Tile::read(&tile, format_args!("tiles[{cell:?}]"))?.as_ref())?;
        }
        Ok(map)
    }
}

#[pymethods]
impl TileMap {
    #[new]
    #[pyo3(signature = (size, tiles = None))]
    fn new(size: &Any, tiles: Option<&Any>) -> Result<PyClassInitializer<Self>> {
        let map = carom::TileMap::new(read::size(size, "size")?)?;
        Ok(initializer(
            Self,
            match tiles {
                Some(tiles) => Self::fill(map, tiles)?,
                None => map,
            },
        ))
    }

    /// A map drawn as text: `#` is full, `/` and `\` are slopes, `-` is one-way, `.` is empty.
    ///
    /// `rows` is a list of strings, or one string of lines.
    #[staticmethod]
    #[pyo3(signature = (rows, size = None), text_signature = "(rows, size=16)")]
    fn from_rows(rows: &Any, size: Option<&Any>) -> Result<ShapeOut> {
        let size = size.map_or(Ok(Vec2::new(16.0, 16.0)), |size| read::size(size, "size"))?;
        if rows.is_instance_of::<PyString>() {
            return Ok(ShapeOut::of(carom::TileMap::from_rows(
                read::text(rows, "rows")?.lines(),
                size,
            )?));
        }
        let rows =
            read::each(rows, "rows", "a list of strings", |row, name| read::text(&row, name))?;
        Ok(ShapeOut::of(carom::TileMap::from_rows(rows, size)?))
    }

    /// The width and height of a cell.
    #[getter]
    fn cell_size(slf: &Bound<Self>) -> Vec2Out {
        Vec2Out(Self::core(slf).cell_size())
    }

    /// The number of cells that hold a tile.
    #[getter]
    fn count(slf: &Bound<Self>) -> usize {
        Self::core(slf).len()
    }

    /// The tile in `(column, row)`, or `None`.
    fn get(slf: &Bound<Self>, cell: &Any) -> Result<Option<Tile>> {
        Ok(Self::core(slf).get(read::cell(cell, "cell")?).cloned().map(Tile))
    }

    /// A dict of every cell that holds a tile, row by row.
    fn cells<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let cells = PyDict::new(slf.py());
        for (cell, tile) in Self::core(slf).cells() {
            cells.set_item(cell, Tile(tile.clone()))?;
        }
        Ok(cells)
    }

    /// The `(column, row)` that `point` is in, filled or not; `None` if it is beyond all cells.
    fn cell_at(slf: &Bound<Self>, point: &Any) -> Result<Option<Cell>> {
        Ok(Self::core(slf).cell_at(read::vector(point, "point")?))
    }

    /// This map with `tile` in `cell`. `None` empties it. `Body.set_tile` edits a map in a world.
    fn with_tile(slf: &Bound<Self>, cell: &Any, tile: &Any) -> Result<ShapeOut> {
        let mut map = Self::core(slf).clone();
        map.set(read::cell(cell, "cell")?, Tile::read(tile, "tile")?.as_ref())?;
        Ok(ShapeOut::of(map))
    }

    /// This map with each tile of a dict in its cell.
    fn with_tiles(slf: &Bound<Self>, tiles: &Any) -> Result<ShapeOut> {
        Ok(ShapeOut::of(Self::fill(Self::core(slf).clone(), tiles)?))
    }

    fn __repr__(slf: &Bound<Self>) -> String {
        let (size, count) = (Self::core(slf).cell_size(), Self::count(slf));
        format!("<TileMap of {count} tiles, each {}x{}>", size.x, size.y)
    }
}
