//! Loading a level.

use std::fmt::Display;

use carom_levels::{CellShape, Options, WarningKind};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::files::{read_file, read_path, with_resolver};
use super::object::{LevelObject, dict_of};
use crate::error::{Error, Result};
use crate::read::{self, Any};
use crate::record;
use crate::shape::{ShapeOut, Tile};
use crate::vec2::Vec2Out;

/// `solid`, `level`, `layers`, `shapes`, `depth` and `cell_size`.
fn read_options(
    [solid, level, layers, shapes, depth, cell_size]: [Option<&Any>; 6],
) -> Result<Options> {
    let mut options = Options::new();
    if let Some(solid) = solid {
        options = options.solid(read::texts(solid, "solid")?.iter().map(|name| &**name));
    }
    for name in level.map_or(Ok(Vec::new()), |level| read::texts(level, "level"))? {
        options = options.level(&*name);
    }
    for (name, layer) in layers.map_or(Ok(Vec::new()), |layers| read::entries(layers, "layers"))? {
        let name = read::text(&name, "a key of layers")?;
        options =
            options.layer(&*name, &*read::text(&layer, format_args!("layers[{:?}]", &*name))?);
    }
    for (name, shape) in shapes.map_or(Ok(Vec::new()), |shapes| read::entries(shapes, "shapes"))? {
        let name = read::text(&name, "a key of shapes")?;
        options = options.shape(&*name, read_cell_shape(&shape, &format!("shapes[{:?}]", &*name))?);
    }
    if let Some(depth) = depth {
        options = options.depth(read::integer(depth, "depth")?);
    }
    if let Some(size) = cell_size {
        options = options.cell_size(read::size(size, "cell_size")?);
    }
    Ok(options)
}

fn read_cell_shape(shape: &Any, name: &str) -> Result<CellShape> {
    if shape.is_instance_of::<PyString>() {
        let symbol = shape.extract::<char>();
        return symbol.map(CellShape::from).map_err(|_| {
            Error::value(format_args!("{name} must be one symbol, but is {shape:?}"))
        });
    }
    let tile = Tile::read(shape, name)?;
    Ok(tile.ok_or_else(|| Error::wrong_type(name, "a symbol, a Tile or a shape", shape))?.into())
}

/// Loads a Tiled map or world, an LDtk project, an Aseprite file, a PNG, or a CSV or text grid.
///
/// `solid` names the editor's layers, or parts such as "Collisions/dirt", that block; left out, the
/// loader decides, says why in `decisions`, and gives a `SolidWarning` if it guessed. Tiles are also
/// named by id: "World/24-47". `level` names what to load from a file of several.
/// `layers` puts a part on a layer of its own, and `shapes` gives its cells a `Tile` or a symbol of
/// `TileMap.from_rows`. `depth` is LDtk's, and `cell_size` is for grids that state none.
#[pyfunction]
#[pyo3(signature = (
    path, solid = None, level = None, layers = None, *, shapes = None, depth = None, cell_size = None
))]
pub fn load_level(
    path: &Any,
    solid: Option<&Any>,
    level: Option<&Any>,
    layers: Option<&Any>,
    shapes: Option<&Any>,
    depth: Option<&Any>,
    cell_size: Option<&Any>,
) -> Result<Level> {
    let (py, path) = (path.py(), read_path(path)?);
    let options = read_options([solid, level, layers, shapes, depth, cell_size])?;
    announce(py, path.display(), py.detach(|| carom_levels::Level::load(&path, &options))?)
}

/// Passes on to Python's `warnings` what `solid` would settle.
fn announce(py: Python, file: impl Display, level: carom_levels::Level) -> Result<Level> {
    for warning in level.warnings() {
        if matches!(warning.kind, WarningKind::GuessedSolid | WarningKind::NoCollision) {
            let category = py.import("carom._levels")?.getattr("SolidWarning")?;
            let message = format!("{file}: {}: {warning}", warning.kind);
            py.import("warnings")?.call_method1("warn", (message, category))?;
        }
    }
    Ok(Level(level))
}

/// The collision of a level file, ready for `World.add_level` in any number of worlds.
#[pyclass(frozen, module = "carom")]
pub struct Level(pub carom_levels::Level);

#[pymethods]
impl Level {
    /// `load_level` for a file that is in memory, under the path `name`.
    ///
    /// `read` gives the bytes of each file that it refers to: a function of the path, or a dict.
    #[staticmethod]
    #[pyo3(signature = (
        name, data, read = None, *, solid = None, level = None, layers = None, shapes = None,
        depth = None, cell_size = None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn from_bytes(
        name: &Any,
        data: &Any,
        read: Option<&Any>,
        solid: Option<&Any>,
        level: Option<&Any>,
        layers: Option<&Any>,
        shapes: Option<&Any>,
        depth: Option<&Any>,
        cell_size: Option<&Any>,
    ) -> Result<Self> {
        let py = name.py();
        let (name, data) = (read::text(name, "name")?, read_file(data, "data")?);
        let options = read_options([solid, level, layers, shapes, depth, cell_size])?;
        with_resolver(read, |read| carom_levels::Level::from_bytes(&name, &data, &options, read))
            .and_then(|level| announce(py, &*name, level))
    }

    /// What will become bodies, in the file's order.
    #[getter]
    fn objects(&self) -> Vec<LevelObject> {
        self.0.objects().iter().cloned().map(LevelObject).collect()
    }

    /// What each layer and part became, and why.
    #[getter]
    fn decisions(&self) -> Vec<Decision> {
        self.0.decisions().iter().cloned().map(Decision).collect()
    }

    /// The names that `solid` was given, or else those that give what the loader chose.
    #[getter]
    fn solid(&self) -> &[String] {
        self.0.solid()
    }

    /// A dict of a Tiled map's own properties, or an LDtk level's fields; of several, the first one's.
    #[getter]
    fn properties<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        dict_of(py, self.0.properties())
    }

    /// The same for one of its `areas`.
    fn properties_of<'py>(&self, area: &Any<'py>) -> Result<Any<'py>> {
        Ok(dict_of(area.py(), self.0.properties_of(&read::text(area, "area")?)?)?)
    }

    /// What was odd about the file, or is not supported.
    #[getter]
    fn warnings(&self) -> Vec<LevelWarning> {
        self.0.warnings().iter().map(LevelWarning::new).collect()
    }

    /// The extent of all that was loaded, as the editor frames it.
    #[getter]
    fn bounds(&self) -> ShapeOut {
        ShapeOut::of(self.0.bounds())
    }

    /// The name and the extent of each LDtk level or map that was loaded.
    #[getter]
    fn areas(&self) -> Vec<(&str, ShapeOut)> {
        self.0.areas().map(|(name, bounds)| (name, ShapeOut::of(bounds))).collect()
    }

    /// Every level or map in the file, loaded or not, as `level=` names it.
    #[getter]
    fn level_names(&self) -> &[String] {
        self.0.level_names()
    }

    fn __repr__(&self) -> String {
        let (objects, size) = (self.0.objects().len(), self.0.bounds().size());
        format!("<Level of {objects} objects, {}x{}>", size.x, size.y)
    }
}

/// What the loader made of some cells or objects, and why.
#[pyclass(frozen, module = "carom")]
pub struct Decision(carom_levels::Decision);

#[pymethods]
impl Decision {
    /// The layer or part, as `solid=` would name it.
    #[getter]
    fn name(&self) -> &str {
        &self.0.name
    }

    /// "solid", "one-way", "plain" or "ignored".
    #[getter]
    fn outcome(&self) -> String {
        self.0.outcome.to_string()
    }

    /// Why, in words.
    #[getter]
    fn reason(&self) -> &str {
        &self.0.reason
    }

    /// How many cells or objects this is about.
    #[getter]
    fn count(&self) -> u64 {
        self.0.count
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        record::repr(slf, &["name", "outcome", "reason", "count"])
    }
}

/// Something in a file that did not stop it from loading, but that its maker should know.
#[pyclass(frozen, get_all, module = "carom")]
pub struct LevelWarning {
    /// "bad-polygon", "no-collision", "guessed-solid", "unsupported" or "assumed".
    kind: String,
    /// What and where, in words.
    message: String,
    /// Where in the level, or `None`.
    position: Option<Vec2Out>,
}

impl LevelWarning {
    pub fn new(warning: &carom_levels::Warning) -> Self {
        let (message, position) = (warning.message.clone(), warning.position.map(Vec2Out));
        Self { kind: warning.kind.to_string(), message, position }
    }
}

#[pymethods]
impl LevelWarning {
    fn __str__(&self) -> &str {
        &self.message
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        record::repr(slf, &["kind", "message", "position"])
    }
}
