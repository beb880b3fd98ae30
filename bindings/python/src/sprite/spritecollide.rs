//! The entry points that `carom.sprite` calls.

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::collider::{Callback, ColliderReader};
use super::group_index::GroupIndex;
use super::pygame::Pygame;
use crate::read::Any;

#[pymethods]
impl Pygame {
    /// Whether `collided` is `None` or one of pygame's own tests.
    fn knows(&self, collided: Option<&Any>) -> bool {
        Callback::of(collided, &self.builtins).is_some()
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
        let Some(test) = Callback::of(collided, &self.builtins).filter(|_| !members.is_empty())
        else {
            return Ok(None);
        };
        let mut reader = ColliderReader::new(sprite.py(), self, test, may_write);
        let Some(collider) = reader.read(sprite) else { return Ok(None) };
        let mut hits = Vec::new();
        for member in members {
            let Some(other) = reader.read(&member) else { return Ok(None) };
            if test.collides((sprite, &collider), (&member, &other), collided)? {
                hits.push(member);
                if first_only {
                    break;
                }
            }
        }
        Ok(Some(hits))
    }

    /// The members as they are now, ready for many questions; `None` if one cannot be read safely.
    fn index(
        slf: &Bound<Self>,
        members: &Bound<PyList>,
        collided: Option<&Any>,
        may_write: bool,
    ) -> Option<GroupIndex> {
        GroupIndex::new(slf, members, collided, may_write)
    }
}
