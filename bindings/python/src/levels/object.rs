//! A level's objects.

use carom_levels::{Properties, Property};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::Result;
use crate::read::{self, Any};
use crate::record;
use crate::shape::ShapeOut;
use crate::vec2::Vec2Out;

/// An editor's object or entity, or the cells of a layer that belong together: its body's `data`.
#[pyclass(frozen, module = "carom")]
pub struct LevelObject(pub carom_levels::Object);

pub fn dict_of<'py>(py: Python<'py>, properties: &Properties) -> PyResult<Any<'py>> {
    let dict = PyDict::new(py);
    properties.iter().try_for_each(|(name, value)| dict.set_item(name, value_of(py, value)?))?;
    Ok(dict.into_any())
}

fn value_of<'py>(py: Python<'py>, property: &Property) -> PyResult<Any<'py>> {
    match property {
        Property::Bool(truth) => truth.into_bound_py_any(py),
        Property::Int(number) => number.into_bound_py_any(py),
        Property::Float(number) => number.into_bound_py_any(py),
        Property::Text(text) => text.into_bound_py_any(py),
        Property::List(items) => {
            let items = items.iter().map(|item| value_of(py, item));
            items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Property::Map(members) => match property.as_point() {
            Some(place) => {
                let [cx, cy] = ["cx", "cy"].map(|key| members[key].as_i64());
                py.import("carom._levels")?.call_method1("level_point", (Vec2Out(place), cx, cy))
            }
            None => dict_of(py, members),
        },
        _ => Ok(py.None().into_bound(py)),
    }
}

#[pymethods]
impl LevelObject {
    /// A Tiled object's name, an entity's identifier or an IntGrid value's name.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// A Tiled class, an entity's identifier or an IntGrid value's group. It may be empty.
    #[getter]
    fn class_(&self) -> &str {
        self.0.class()
    }

    /// A Tiled object's id or an entity's `iid`. It may be empty.
    #[getter]
    fn id(&self) -> &str {
        self.0.id()
    }

    /// An entity's tags. For cells, their layer's name and the names of all that they hold.
    #[getter]
    fn tags(&self) -> &[String] {
        self.0.tags()
    }

    /// A dict of its properties or fields, with those of its template and its tile.
    #[getter]
    fn properties<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        dict_of(py, self.0.properties())
    }

    /// The world's layer that its body goes on.
    #[getter]
    fn layer(&self) -> &str {
        self.0.layer()
    }

    /// The LDtk level or the map that it is in.
    #[getter]
    fn level(&self) -> &str {
        self.0.level()
    }

    /// Its shape, in its own coordinates.
    #[getter]
    fn shape(&self) -> ShapeOut {
        ShapeOut(self.0.shape().clone())
    }

    /// The point that the editor shows as its position.
    #[getter]
    fn position(&self) -> Vec2Out {
        Vec2Out(self.0.position())
    }

    /// Its turn about its position, in radians.
    #[getter]
    fn angle(&self) -> f64 {
        self.0.angle()
    }

    /// Its bounds in the level.
    #[getter]
    fn bounds(&self) -> ShapeOut {
        ShapeOut::of(self.0.bounds())
    }

    /// The points of a polyline or a polygon, in the level: a patrol's path, for instance.
    #[getter]
    fn points(&self) -> Vec<Vec2Out> {
        self.0.points().iter().copied().map(Vec2Out).collect()
    }

    /// Whether its body blocks moves.
    #[getter]
    fn solid(&self) -> bool {
        self.0.is_solid()
    }

    /// The direction that it faces if it is a one-way solid; else `None`.
    #[getter]
    fn one_way(&self) -> Option<Vec2Out> {
        self.0.one_way().map(Vec2Out)
    }

    /// Whether `name` is its name, its class, its id or one of its tags.
    fn is_named(&self, name: &Any) -> Result<bool> {
        Ok(self.0.is_named(&read::text(name, "name")?))
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        record::repr(slf, &["name", "class_", "layer", "position", "properties"])
    }
}
