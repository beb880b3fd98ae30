//! Rollback: the core's snapshot, with the Python objects that go with it.

use pyo3::PyVisit;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};

use crate::error::{Result, Traversal};
use crate::read::{self, Any};
use crate::release::release;
use crate::state::{Body, State, World};

/// A body's `id`, its object if that is known, and its `data`.
type Entry = (u64, Option<Py<Body>>, Data);
type Data = Option<Py<PyAny>>;

/// All of a world's state at one moment, from `World.snapshot`.
///
/// Its bytes hold no `data`. Its pickle holds the `data` that is plain: numbers, strings, bytes, and
/// lists, tuples and dicts of those.
#[pyclass(frozen, module = "carom")]
pub struct Snapshot {
    core: carom::Snapshot<()>,
    /// The living bodies, in the core's order.
    entries: Vec<Entry>,
    removed: Vec<Py<Body>>,
}

impl Drop for Snapshot {
    fn drop(&mut self) {
        self.entries.drain(..).for_each(|(_, _, data)| release(data));
    }
}

#[pymethods]
impl Snapshot {
    /// What `World.checksum` gave when this was taken.
    fn checksum(&self) -> u64 {
        self.core.checksum()
    }

    /// This snapshot as versioned bytes, which are the same on every machine and in every language.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.core.to_bytes())
    }

    /// The snapshot that `to_bytes` saved. Damaged bytes raise `ValueError`.
    #[staticmethod]
    fn from_bytes(data: &Any) -> Result<Self> {
        let core = carom::Snapshot::from_bytes(read::bytes(data, "data")?.as_bytes())?;
        let entries = core.data().map(|(id, ())| (id, None, None)).collect();
        Ok(Self { core, entries, removed: Vec::new() })
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Any<'py>, (Bound<'py, PyBytes>, Any<'py>))> {
        let bodies: Vec<_> = self.entries.iter().map(|(_, body, data)| (body, data)).collect();
        let packed = py.import("carom._pickling")?.call_method1("pack", (bodies,))?;
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (self.to_bytes(py), packed)))
    }

    #[classmethod]
    fn _unpickle(class: &Bound<PyType>, data: &Any, packed: &Any) -> Result<Self> {
        let mut snapshot = Self::from_bytes(data)?;
        let bodies = class.py().import("carom._pickling")?.call_method1("unpack", (packed,))?;
        let bodies: Vec<(Option<Py<Body>>, Data)> = bodies.extract()?;
        for (entry, (body, data)) in snapshot.entries.iter_mut().zip(bodies) {
            (entry.1, entry.2) = (body.filter(|body| body.get().id() == entry.0), data);
        }
        Ok(snapshot)
    }

    fn __copy__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __deepcopy__(slf: Py<Self>, _memo: &Any) -> Py<Self> {
        slf
    }

    fn __repr__(&self) -> String {
        format!("<Snapshot of {} bodies>", self.entries.len())
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        for (_, body, data) in &self.entries {
            visit.call(body)?;
            visit.call(data)?;
        }
        self.removed.iter().try_for_each(|body| visit.call(body))
    }
}

impl World {
    fn owns(&self, body: &Py<Body>) -> bool {
        std::ptr::eq(body.get().owner(), self)
    }

    /// The object and the data for an entry: its own object, or that of the body that has its id now,
    /// or a new one.
    fn rebind(slf: &Bound<Self>, (id, body, data): &Entry) -> Result<(Py<Body>, Data)> {
        let py = slf.py();
        let data = data.as_ref().map(|data| data.clone_ref(py));
        if let Some(body) = body.as_ref().filter(|body| slf.get().owns(body)) {
            return Ok((body.clone_ref(py), data));
        }
        let same_id = slf.get().lock()?.with_id(py, *id);
        Ok(match same_id {
            Some(body) => {
                let data = data.or_else(|| body.get().data(py));
                (body, data)
            }
            None => (Body::unregistered(slf, None)?, data),
        })
    }
}

#[pymethods]
impl World {
    /// All of the world's state, even in mid-frame. It shares unedited shapes and maps, so it is cheap.
    fn snapshot(&self, py: Python) -> Result<Snapshot> {
        let state = self.lock()?;
        let living = state.table.iter().map(|(_, body)| body);
        let entry =
            |body: &Py<Body>| (body.get().id(), Some(body.clone_ref(py)), body.get().data(py));
        Ok(Snapshot {
            core: state.core.snapshot(),
            entries: living.map(entry).collect(),
            removed: state.table.iter_removed().map(|(_, body)| body.clone_ref(py)).collect(),
        })
    }

    /// Brings back a snapshot: the same `Body` objects, with the `data` that they had.
    ///
    /// Bodies added since are dead. A snapshot from bytes or from another world keeps each body whose
    /// `id` it has, and makes new objects for the rest.
    fn restore(slf: &Bound<Self>, snapshot: &Any) -> Result {
        let (py, world) = (slf.py(), slf.get());
        let snapshot = read::instance::<Snapshot>(snapshot, "snapshot")?.get();
        let rebound = snapshot.entries.iter().map(|entry| Self::rebind(slf, entry));
        let mut rebound = rebound.collect::<Result<Vec<_>>>()?;

        let mut guard = world.lock()?;
        let State { core, table } = &mut *guard;
        for ((body, data), (id, ..)) in rebound.iter_mut().zip(&snapshot.entries) {
            body.get().mark_alive(core.handle_from_bits(*id));
            *data = body.get().swap_data(data.take());
        }
        let removed = snapshot.removed.iter().filter(|body| world.owns(body));
        let replaced = table.restore(
            (core, &snapshot.core),
            rebound.iter().map(|(body, _)| body.clone_ref(py)),
            removed.filter_map(|body| Some((body.get().handle()?, body.clone_ref(py)))),
            |old, new| old.is(new),
            |body, last| body.get().mark_dead(last.layer_name()),
        );
        // Dropping an object or its data may run the game's code, so the lock goes first.
        drop(guard);
        drop(replaced);
        Ok(())
    }

    /// A number that covers all of the world's state but `data`, and is the same on every machine.
    fn checksum(&self) -> Result<u64> {
        Ok(self.lock()?.core.checksum())
    }
}
