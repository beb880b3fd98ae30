//! The classes and functions of the installed pygame.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::rects::RectTypes;
use crate::read::Any;

/// What is known of the installed pygame.
#[pyclass(frozen, module = "carom._native")]
pub struct Pygame {
    pub rects: RectTypes,
    pub builtins: Builtins,
}

/// pygame's own objects. One that the game has replaced is `None`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Builtins {
    pub collide_rect: Py<PyAny>,
    pub collide_rect_ratio: Py<PyAny>,
    pub collide_circle: Py<PyAny>,
    pub collide_circle_ratio: Py<PyAny>,
    pub collide_mask: Py<PyAny>,
    pub mask_type: Py<PyAny>,
    pub surface_type: Py<PyAny>,
    /// pygame-ce's properties of `Sprite`, each with the attribute that it merely returns.
    pub properties: Py<PyDict>,
}

#[pymethods]
impl Pygame {
    #[new]
    fn new(rect: &Any, float_rect: Option<&Any>, builtins: Builtins) -> PyResult<Self> {
        Ok(Self { rects: RectTypes::new(rect, float_rect)?, builtins })
    }
}
