//! Converts vectors to Python. `carom.Vec2` is a named tuple, so that every library takes it.

use carom::Vec2;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};

use crate::error::Result;
use crate::read::{self, Any};

/// Becomes a `carom.Vec2`.
#[derive(Clone, Copy)]
pub struct Vec2Out(pub Vec2);

impl<'py> IntoPyObject<'py> for Vec2Out {
    type Target = PyAny;
    type Output = Any<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Any<'py>> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        // This bypasses the named tuple's own `__new__`, which is written in Python.
        let new = NEW.get_or_try_init(py, || {
            py.get_type::<PyTuple>().getattr(intern!(py, "__new__")).map(Bound::unbind)
        })?;
        new.bind(py).call1((CLASS.import(py, "carom._vec2", "Vec2")?, (self.0.x, self.0.y)))
    }
}

/// Backs `Vec2.rotated`, whose bits must be the core's.
#[pyfunction]
pub fn _rotated(vector: &Any, angle: &Any) -> Result<Vec2Out> {
    Ok(Vec2Out(Vec2::from(read::pair(vector, "vector")?).rotated(read::number(angle, "angle")?)))
}

/// Backs `Vec2.normalized`.
#[pyfunction]
pub fn _normalized(vector: &Any) -> Result<Option<Vec2Out>> {
    Ok(Vec2::from(read::pair(vector, "vector")?).normalized().map(Vec2Out))
}
