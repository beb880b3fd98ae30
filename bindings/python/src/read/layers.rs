//! Layers as Python names them: one name, `SOLIDS`, or several of those.

use carom::{LayerCreator, Layers, SOLIDS, World};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFrozenSet, PySet, PyString};
use smallvec::SmallVec;

use super::values::{Any, each, text};
use crate::error::{Error, Result};

/// The type of `SOLIDS`, which stands for every solid, whatever its layer.
#[pyclass(frozen, module = "carom")]
pub struct Solids;

impl Solids {
    pub fn object(py: Python<'_>) -> PyResult<&Bound<'_, Self>> {
        static OBJECT: PyOnceLock<Py<Solids>> = PyOnceLock::new();
        Ok(OBJECT.get_or_try_init(py, || Py::new(py, Self))?.bind(py))
    }
}

#[pymethods]
impl Solids {
    fn __repr__(&self) -> &'static str {
        "carom.SOLIDS"
    }

    fn __reduce__(&self) -> &'static str {
        "SOLIDS"
    }
}

#[derive(Default)]
pub struct LayerNames {
    pub names: SmallVec<[PyBackedStr; 2]>,
    pub has_solids: bool,
}

impl LayerNames {
    pub fn read(value: &Any, name: &str) -> Result<Self> {
        let mut layers = Self::default();
        if !layers.take(value)? {
            let wanted = "a layer's name, SOLIDS, or several of those";
            each(value, name, wanted, |item, name| match layers.take(&item)? {
                true => Ok(()),
                false => Err(Error::wrong_type(name, "a layer's name or SOLIDS", &item)),
            })?;
            // A set's order differs from run to run, and the order of a world's layers must not.
            if value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
                layers.names.sort_unstable();
            }
        }
        Ok(layers)
    }

    /// The `layers` argument of a query.
    #[inline]
    pub fn read_optional(value: Option<&Any>, name: &str) -> Result<Option<Self>> {
        value.map(|value| Self::read(value, name)).transpose()
    }

    /// The `blocked_by` of a body. `None` is refused: it could mean nothing, or the default.
    pub fn read_blockers(value: &Any) -> Result<Self> {
        if value.is_none() {
            return Err(Error::wrong_type(
                "blocked_by",
                "layers, SOLIDS, or () for nothing",
                value,
            ));
        }
        Self::read(value, "blocked_by")
    }

    pub fn only_solids() -> Self {
        Self { has_solids: true, ..Self::default() }
    }

    fn take(&mut self, value: &Any) -> Result<bool> {
        if value.is_instance_of::<PyString>() {
            self.names.push(text(value, "layer")?);
        } else if value.is_instance_of::<Solids>() {
            self.has_solids = true;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Those that `world` has.
    pub fn find(&self, world: &World) -> Result<Layers> {
        Ok(world.find_layers(&self.names)? | self.solids())
    }

    /// Those that `world` has, or every layer if none are given.
    #[inline]
    pub fn find_or_all(names: &Option<Self>, world: &World) -> Result<Layers> {
        names.as_ref().map_or(Ok(Layers::ALL), |names| names.find(world))
    }

    /// Creates all of them, or on an error none.
    pub fn create(&self, world: &mut World) -> Result<Layers> {
        Ok(world.create_layers(&self.names)? | self.solids())
    }

    pub fn create_for_body(&self, layers: &mut LayerCreator) -> carom::Result<Layers> {
        Ok(layers.create(&self.names)? | self.solids())
    }

    fn solids(&self) -> Layers {
        if self.has_solids { SOLIDS } else { Layers::NONE }
    }
}
