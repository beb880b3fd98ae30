//! A level in a world.

use pyo3::PyVisit;
use pyo3::prelude::*;

use super::level::Level;
use super::object::LevelObject;
use crate::error::{Error, Result, Traversal};
use crate::read::{self, Any};
use crate::state::{Body, World};

/// The bodies that one level added to a world.
#[pyclass(frozen, module = "carom")]
pub struct Room {
    /// Bodies are kept as objects, since a restore can give their handles to others.
    bodies: Vec<Py<Body>>,
    level: Py<Level>,
}

impl Room {
    fn members(&self) -> impl Iterator<Item = (&Py<Body>, &carom_levels::Object)> {
        self.bodies.iter().zip(self.level.get().0.objects())
    }
}

#[pymethods]
impl Room {
    /// Every body that it added, alive or not, in the order of `Level.objects`.
    #[getter]
    fn bodies(&self) -> &[Py<Body>] {
        &self.bodies
    }

    /// A list of the bodies whose object has this name, class, id or tag.
    fn find(&self, name: &Any) -> Result<Vec<&Py<Body>>> {
        let name = read::text(name, "name")?;
        Ok(self
            .members()
            .filter(|(_, object)| object.is_named(&name))
            .map(|(body, _)| body)
            .collect())
    }

    /// The object that `body` was made from, or `None` if it is not one of these.
    fn object(&self, body: &Any) -> Result<Option<LevelObject>> {
        let body = read::instance::<Body>(body, "body")?;
        Ok(self
            .members()
            .find(|(own, _)| own.is(body))
            .map(|(_, object)| LevelObject(object.clone())))
    }

    /// Removes those of its bodies that are still alive.
    fn remove(&self) -> Result {
        self.bodies.iter().try_for_each(|body| body.get().remove())
    }

    fn __repr__(&self) -> String {
        format!("<Room of {} bodies>", self.bodies.len())
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        self.bodies.iter().try_for_each(|body| visit.call(body))
    }
}

#[pymethods]
impl World {
    /// Adds a body for each of a level's objects, and returns them as a `Room`.
    ///
    /// Each body's `data` is its `LevelObject`, or what the function `data` makes of that.
    /// `position` moves the whole level, with the places and points in its objects.
    #[pyo3(signature = (level, data = None, position = None), text_signature = "($self, level, data=None, position=...)")]
    fn add_level(
        slf: &Bound<Self>,
        level: &Any,
        data: Option<&Any>,
        position: Option<&Any>,
    ) -> Result<Room> {
        let (py, mut level) = (slf.py(), read::instance::<Level>(level, "level")?.clone());
        if let Some(position) = position {
            level = Bound::new(
                py,
                Level(level.get().0.translated(read::vector(position, "position")?)?),
            )?;
        }
        if let Some(data) = data.filter(|data| !data.is_callable()) {
            return Err(Error::wrong_type("data", "a function", data));
        }
        let make = |object: &carom_levels::Object| {
            let object = Py::new(py, LevelObject(object.clone()))?.into_any();
            let data = match data {
                Some(make) => make.call1((object,))?.unbind(),
                None => object,
            };
            Body::unregistered(slf, Some(data))
        };
        let bodies = level.get().0.objects().iter().map(make).collect::<PyResult<Vec<_>>>()?;

        let mut state = slf.get().lock()?;
        let room = level.get().0.add_to(&mut state.core, |_| ())?;
        bodies
            .iter()
            .zip(room.bodies())
            .for_each(|(body, &handle)| state.register(py, body, handle));
        Ok(Room { bodies, level: level.unbind() })
    }
}
