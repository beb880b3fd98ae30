//! The fast paths of `carom.sprite`.
//!
//! They give pygame's very answers, so they are taken only for sprites whose attributes can be read
//! without running any of the game's code. Anything else gives `None`, and pygame does the work.

mod attributes;
mod figure;
mod rects;
mod table;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::read::Any;
use figure::{Reader, Test};
use rects::RectTypes;
pub use table::Table;

/// What is known of the installed pygame.
#[pyclass(frozen, module = "carom._native")]
pub struct Pygame {
    rects: RectTypes,
    stock: Stock,
}

/// pygame's own objects. One that the game has replaced is `None`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Stock {
    collide_rect: Py<PyAny>,
    collide_rect_ratio: Py<PyAny>,
    collide_circle: Py<PyAny>,
    collide_circle_ratio: Py<PyAny>,
    collide_mask: Py<PyAny>,
    mask_type: Py<PyAny>,
    surface_type: Py<PyAny>,
    /// pygame-ce's properties of `Sprite`, each with the attribute that it merely returns.
    properties: Py<PyDict>,
}

#[pymethods]
impl Pygame {
    #[new]
    fn new(rect: &Any, float_rect: Option<&Any>, stock: Stock) -> PyResult<Self> {
        Ok(Self { rects: RectTypes::new(rect, float_rect)?, stock })
    }

    /// Whether `collided` is `None` or one of pygame's own tests.
    fn knows(&self, collided: Option<&Any>) -> bool {
        Test::of(collided, &self.stock).is_some()
    }

    /// The members that `sprite` collides with, or just the first; `None` if that is not sure.
    ///
    /// Like pygame it gives a default radius to sprites that have none, if it `may_write`.
    fn hits<'py>(
        &self,
        sprite: &Any<'py>,
        members: &Bound<'py, PyList>,
        collided: Option<&Any<'py>>,
        first_only: bool,
        may_write: bool,
    ) -> PyResult<Option<Vec<Any<'py>>>> {
        let Some(test) = Test::of(collided, &self.stock).filter(|_| !members.is_empty()) else {
            return Ok(None);
        };
        let mut reader = Reader::new(sprite.py(), self, test, may_write);
        let Some(figure) = reader.read(sprite) else { return Ok(None) };
        let mut hits = Vec::new();
        for member in members {
            let Some(other) = reader.read(&member) else { return Ok(None) };
            if test.collides((sprite, &figure), (&member, &other), collided)? {
                hits.push(member);
                if first_only {
                    break;
                }
            }
        }
        Ok(Some(hits))
    }

    /// The members as they are now, ready for many questions; `None` if one cannot be read safely.
    fn table(
        slf: &Bound<Self>,
        members: &Bound<PyList>,
        collided: Option<&Any>,
        may_write: bool,
    ) -> Option<Table> {
        Table::new(slf, members, collided, may_write)
    }
}
