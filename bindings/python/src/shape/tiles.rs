//! Tiles and tile maps.

use std::fmt::Display;

use carom::{Cell, Vec2};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyMapping, PyString, PyType};

use super::classes::{Shape, ShapeOut, TileMap, initializer};
use super::shape_like::ShapeLike;
use crate::error::{Error, Result};
use crate::read::{self, Any};
use crate::vec2::Vec2Out;
use crate::{record, value};

/// The shapes in one cell of a `TileMap`, in pixels from the cell's top left corner.
///
/// `name` and the dict `properties` tell the game which tile it is, and do not change collision.
/// A tile from a file compares by its shapes alone: tell those apart by `name` or `id`.
#[pyclass(frozen, eq, hash, module = "carom")]
#[derive(Clone, PartialEq, Hash)]
pub struct Tile(pub carom::Tile);

impl Tile {
    pub fn listed(tiles: Vec<(Cell, &carom::Tile)>) -> Vec<(Cell, Self)> {
        tiles.into_iter().map(|(cell, tile)| (cell, Self(tile.clone()))).collect()
    }

    fn described(tile: carom::Tile, name: Option<&Any>, properties: Option<&Any>) -> Result<Self> {
        let tile = match name {
            Some(name) => tile.named(&*read::text(name, "name")?),
            None => tile,
        };
        let Some(properties) = properties else { return Ok(Self(tile)) };
        let read =
            properties.is_instance_of::<PyMapping>().then(|| value::from_python(properties, 0));
        match read.transpose()? {
            Some(carom::Value::Map(entries)) => Ok(Self(tile.with_properties(entries)?)),
            _ => Err(Error::wrong_type("properties", "a dict", properties)),
        }
    }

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
    #[pyo3(signature = (shapes, name = None, properties = None), text_signature = "(shapes, name='', properties=None)")]
    fn new(shapes: &Any, name: Option<&Any>, properties: Option<&Any>) -> Result<Self> {
        if let Ok(shape) = shapes.cast::<Shape>() {
            return Self::described(carom::Tile::new([shape.get().0.clone()])?, name, properties);
        }
        let shapes = read::each(shapes, "shapes", "a shape or several", |shape, name| {
            ShapeLike::read(&shape, name)?.into_shape()
        })?;
        Self::described(carom::Tile::new(shapes)?, name, properties)
    }

    /// The tile that fills its cell, whatever its size.
    #[staticmethod]
    #[pyo3(signature = (name = None, properties = None), text_signature = "(name='', properties=None)")]
    fn full(name: Option<&Any>, properties: Option<&Any>) -> Result<Self> {
        Self::described(carom::Tile::full(), name, properties)
    }

    /// Its name: from a file, a Tiled class, an LDtk tag or IntGrid value, or a grid's symbol.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// Whether it fills its cell, whatever its name, id and properties.
    #[getter]
    fn is_full(&self) -> bool {
        self.0.is_full()
    }

    /// The id that its editor shows, or `None` if it is not from a file.
    #[getter]
    fn id(&self) -> Option<u32> {
        self.0.id()
    }

    /// A new dict of its properties.
    #[getter]
    fn properties<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        value::to_python(py, self.0.properties())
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
    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Result<record::Reduced<'py>> {
        let (py, tile) = (slf.py(), &slf.get().0);
        // A map holds no tile without shapes.
        if tile.shapes((1, 1)).next().is_none() {
            let arguments = (PyList::empty(py), tile.name(), slf.get().properties(py)?);
            return Ok((slf.get_type().into_any(), arguments.into_pyobject(py)?));
        }
        let mut map = carom::TileMap::new((1, 1))?;
        map.set((0, 0), Some(tile))?;
        Ok((py.get_type::<Self>().getattr("_from_map")?, (ShapeOut::of(map),).into_pyobject(py)?))
    }

    #[classmethod]
    fn _from_map(_class: &Bound<PyType>, map: &Bound<TileMap>) -> Result<Self> {
        let tile = TileMap::core(map).get((0, 0)).cloned();
        Ok(Self(tile.map_or_else(|| carom::Tile::new(None::<carom::Shape>), Ok)?))
    }

    fn __repr__(&self) -> String {
        if self.0.checksum() == carom::Tile::full().checksum() {
            return "Tile.full()".into();
        }
        let name =
            Some(self.name()).filter(|name| !name.is_empty()).map(|name| format!(" {name:?}"));
        let id = self.id().map(|id| format!(" (id {id})"));
        let shapes = self.0.shapes((1, 1)).count();
        format!("<Tile{}{} of {shapes} shapes>", name.unwrap_or_default(), id.unwrap_or_default())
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

    /// Each `(cell, tile)` that `shape` overlaps, row by row.
    fn tiles_in(slf: &Bound<Self>, shape: &Any) -> Result<Vec<(Cell, Tile)>> {
        Ok(Tile::listed(Self::core(slf).tiles_in(&ShapeLike::read(shape, "shape")?.placed()?)))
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
