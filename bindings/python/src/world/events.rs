//! Watches, and the events of a frame.

use std::collections::BTreeMap;
use std::sync::Arc;

use carom::{Cell, EventKind, Handle, Layer, Watch};
use pyo3::prelude::*;
use pyo3::types::PyString;
use pyo3::{PyVisit, intern};

use crate::combat::{Hitbox, Hurtbox};
use crate::error::{Result, Traversal};
use crate::read::{self, Any, named};
use crate::record;
use crate::shape::Tile;
use crate::state::{Body, World};
use crate::vec2::Vec2Out;

/// The names of a world's layers, as they were at the end of one frame.
#[derive(Clone)]
struct LayerTable(Arc<[(Layer, String)]>);

impl LayerTable {
    fn name(&self, layer: Layer) -> &str {
        self.0.iter().find(|(known, _)| *known == layer).map_or("", |(_, name)| name)
    }
}

/// Something that happened between two bodies during a frame. Either may be dead by now.
#[pyclass(frozen, module = "carom")]
pub struct Event {
    pub event: carom::Event,
    /// The body on the watch's first layer; in a strike, the attacker.
    #[pyo3(get)]
    a: Py<Body>,
    /// The body on the watch's second layer; in a strike, the victim.
    #[pyo3(get)]
    b: Py<Body>,
    table: LayerTable,
    /// In a hit on a tile map, the `Tile` in its cell as the frame ended.
    #[pyo3(get)]
    tile: Option<Tile>,
}

#[pymethods]
impl Event {
    /// "enter", "exit" or "hit"; from combat, "strike" or "clash".
    #[getter]
    fn kind<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        match self.event.kind {
            EventKind::Enter => intern!(py, "enter").clone(),
            EventKind::Exit => intern!(py, "exit").clone(),
            kind => PyString::new(py, &record::word(kind)),
        }
    }

    /// The layers that `a` and `b` were on.
    #[getter]
    fn layers(&self) -> (&str, &str) {
        (self.table.name(self.event.layers.0), self.table.name(self.event.layers.1))
    }

    /// When in the frame it happened, from 0 to 1.
    #[getter]
    fn fraction(&self) -> f64 {
        self.event.fraction
    }

    /// The priority of the watch, or of the hitbox.
    #[getter]
    fn priority(&self) -> i32 {
        self.event.priority
    }

    /// In a hit, a strike or a clash, the unit vector from `b` toward `a`.
    #[getter]
    fn normal(&self) -> Option<Vec2Out> {
        self.event.normal.map(Vec2Out)
    }

    /// In a hit, a strike or a clash, where they touched.
    #[getter]
    fn point(&self) -> Option<Vec2Out> {
        self.event.point.map(Vec2Out)
    }

    /// In a hit on a tile map, the `(column, row)`.
    #[getter]
    fn cell(&self) -> Option<Cell> {
        self.event.cell
    }

    /// In a strike, the body with the hitbox.
    #[getter]
    fn attacker(&self) -> Option<&Py<Body>> {
        self.event.strike().map(|_| &self.a)
    }

    /// In a strike, the body with the hurtbox.
    #[getter]
    fn victim(&self) -> Option<&Py<Body>> {
        self.event.strike().map(|_| &self.b)
    }

    /// In a strike, the box that struck.
    #[getter]
    fn hitbox(&self) -> Option<Hitbox> {
        self.event.strike().map(|strike| Hitbox(strike.hitbox.clone()))
    }

    /// In a strike, the box that was struck.
    #[getter]
    fn hurtbox(&self) -> Option<Hurtbox> {
        self.event.strike().map(|strike| Hurtbox(strike.hurtbox.clone()))
    }

    /// In a clash, the box of `a`.
    #[getter]
    fn hitbox_a(&self) -> Option<Hitbox> {
        self.event.clash().map(|clash| Hitbox(clash.hitbox_a.clone()))
    }

    /// In a clash, the box of `b`.
    #[getter]
    fn hitbox_b(&self) -> Option<Hitbox> {
        self.event.clash().map(|clash| Hitbox(clash.hitbox_b.clone()))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.event == other.event && self.a.is(&other.a) && self.b.is(&other.b)
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        record::repr(slf, &["kind", "a", "b", "fraction"])
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        visit.call(&self.a).and_then(|()| visit.call(&self.b))
    }
}

#[pymethods]
impl World {
    /// Asks `end_frame` for the events between layers `a` and `b`, or within one layer.
    ///
    /// Events of a higher `priority` come first. With `hits`, a blocked move gives a "hit". With
    /// `once`, each body on `b` gives one enter and its exit, and then nothing until it is rearmed.
    #[pyo3(signature = (a, b = None, priority = 0, hits = false, once = false))]
    fn watch(
        &self,
        a: &Any,
        b: Option<&Any>,
        #[pyo3(from_py_with = named::priority)] priority: i32,
        #[pyo3(from_py_with = named::flag)] hits: bool,
        #[pyo3(from_py_with = named::flag)] once: bool,
    ) -> Result {
        let (a, b) = (read::text(a, "a")?, read::text(b.unwrap_or(a), "b")?);
        let options = Watch::new().priority(priority).hits(hits).once(once);
        Ok(self.lock()?.core.watch(&*a, &*b, options)?)
    }

    /// Ends a watch, and returns whether there was one. Its enters still get their exits.
    #[pyo3(signature = (a, b = None))]
    fn unwatch(&self, a: &Any, b: Option<&Any>) -> Result<bool> {
        let (a, b) = (read::text(a, "a")?, read::text(b.unwrap_or(a), "b")?);
        Ok(self.lock()?.core.unwatch(&*a, &*b)?)
    }

    /// Ends the frame and returns its events: higher priority first, then by fraction.
    ///
    /// A world that watches or has hitboxes must call it on every frame. Others never need to.
    /// If the events do not fit in memory it raises `MemoryError`, and the frame has not ended.
    fn end_frame(slf: &Bound<Self>) -> Result<Vec<Event>> {
        let mut state = slf.get().lock()?;
        let mut events = Vec::new();
        state.core.try_end_frame_into(&mut events)?;
        let find = |event: &carom::Event| {
            let tile = event.tile(&state.core).cloned().map(Tile);
            ([event.a, event.b].map(|body| state.find(slf.py(), body)), tile)
        };
        let bodies: Vec<_> = events.iter().map(find).collect();
        let table =
            LayerTable(state.core.layers().map(|(layer, name)| (layer, name.into())).collect());
        let removed = state.table.end_frame();
        drop(state);
        drop(removed);

        // A snapshot from bytes has no objects for the bodies that were removed earlier in its frame.
        let mut strangers = BTreeMap::<Handle, Py<Body>>::new();
        let mut stranger = |handle, layer| -> Result<Py<Body>> {
            if let Some(body) = strangers.get(&handle) {
                return Ok(body.clone_ref(slf.py()));
            }
            let body = Body::unregistered(slf, None)?;
            body.get().mark_alive(handle);
            body.get().mark_dead(table.name(layer));
            strangers.insert(handle, body.clone_ref(slf.py()));
            Ok(body)
        };
        let mut all = Vec::with_capacity(events.len());
        for (event, ([a, b], tile)) in events.into_iter().zip(bodies) {
            let a = a.map_or_else(|| stranger(event.a, event.layers.0), Ok)?;
            let b = b.map_or_else(|| stranger(event.b, event.layers.1), Ok)?;
            all.push(Event { event, a, b, table: table.clone(), tile });
        }
        Ok(all)
    }
}

#[pymethods]
impl Body {
    /// The bodies that overlap this zone now, on the layers that are watched together with its own.
    fn inside(&self, py: Python) -> Result<Vec<Py<Self>>> {
        self.with(|state, handle| state.bodies(py, &state.core.inside(handle)?))
    }

    /// Lets a zone that has fired its `once` fire again.
    fn rearm(&self) -> Result {
        self.call(|core, handle| core.rearm(handle))
    }
}
