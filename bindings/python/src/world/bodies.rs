//! Making a `World`, and adding and listing its bodies.

use std::sync::Mutex;

use carom::{BodyKind, Vec2};
use pyo3::PyVisit;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple};

use super::body::read_one_way;
use crate::error::{Result, Traversal};
use crate::read::{self, Any, LayerNames, named};
use crate::shape::shape_like::{self, ShapeLike};
use crate::state::{Body, State, World};
use crate::vec2::Vec2Out;

/// The arguments of `add`, `add_solid` and `add_actor`.
struct BodyArguments<'a, 'py> {
    shape: carom::Shape,
    position: Vec2,
    angle: f64,
    layer: Option<&'a Any<'py>>,
    data: Option<Py<PyAny>>,
    blocked_by: LayerNames,
    one_way: Option<&'a Any<'py>>,
    enabled: bool,
    pushes: Option<&'a Any<'py>>,
    carries: bool,
    mass: Option<f64>,
}

impl BodyArguments<'_, '_> {
    fn add_to(self, world: &Bound<World>, kind: BodyKind) -> Result<Py<Body>> {
        let layer = read::optional_text(self.layer, "layer")?;
        let layer = layer.as_deref().unwrap_or("default");
        let blockers = self.blocked_by;
        let mut body = carom::Body::new(self.shape).position(self.position).angle(self.angle);
        body = body.layer(layer).enabled(self.enabled).carries(self.carries);
        if let Some(facing) = self.one_way {
            body = body.one_way(read_one_way(facing)?);
        }
        if let Some(mass) = self.mass {
            body = body.mass(mass);
        }
        let pushed = LayerNames::read_optional(self.pushes, "pushes")?.unwrap_or_default();
        let object = Body::unregistered(world, self.data)?;

        let mut state = world.get().lock()?;
        let handle = state.core.add_with(kind, (), |layers| {
            Ok(body
                .blocked_by(blockers.create_for_body(layers)?)
                .pushes(pushed.create_for_body(layers)?))
        })?;
        state.register(world.py(), &object, handle);
        Ok(object)
    }
}

macro_rules! additions {
    ($($(#[$doc:meta])* $name:ident $kind:ident)*) => {
        #[pymethods]
        impl World {$(
            $(#[$doc])*
            #[pyo3(
                signature = (
                    shape, position = Vec2::ZERO, angle = 0.0, layer = None, data = None, *,
                    blocked_by = LayerNames::only_solids(), one_way = None, enabled = true,
                    pushes = None, carries = false, mass = None
                ),
                text_signature = "($self, shape, position=(0, 0), angle=0, layer='default', \
                    data=None, *, blocked_by=..., one_way=None, enabled=True, pushes=None, \
                    carries=False, mass=1)"
            )]
            #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
            fn $name<'py>(
                slf: &Bound<'py, Self>,
                shape: &Any<'py>,
                #[pyo3(from_py_with = named::position)] position: Vec2,
                #[pyo3(from_py_with = named::angle)] angle: f64,
                layer: Option<&Any<'py>>,
                data: Option<Py<PyAny>>,
                #[pyo3(from_py_with = named::blocked_by)] blocked_by: LayerNames,
                one_way: Option<&Any<'py>>,
                #[pyo3(from_py_with = named::flag)] enabled: bool,
                pushes: Option<&Any<'py>>,
                #[pyo3(from_py_with = named::flag)] carries: bool,
                #[pyo3(from_py_with = named::mass)] mass: Option<f64>,
            ) -> Result<Py<Body>> {
                let shape = ShapeLike::read_for(slf.get(), shape, "shape")?.into_shape()?;
                BodyArguments {
                    shape, position, angle, layer, data, blocked_by, one_way, enabled, pushes,
                    carries, mass,
                }
                .add_to(slf, BodyKind::$kind)
            }
        )*}
    };
}

additions! {
    /// Adds a plain body, which queries and events find.
    ///
    /// `shape` is in the body's own coordinates. `blocked_by` is what stops its moves: `SOLIDS`, or
    /// any mix of that and layers. `one_way` is the direction that a platform faces: `(0, -1)`.
    /// Its own moves push the actors on its `pushes` layers, and take its riders along if it
    /// `carries`. `separate` splits each overlap by inverse `mass`.
    add Plain
    /// Adds a solid, which also blocks moves. The arguments are those of `add`.
    add_solid Solid
    /// Adds an actor, which solids also carry and push. The arguments are those of `add`.
    add_actor Actor
}

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (layers = None))]
    fn new(layers: Option<&Any>) -> Result<Self> {
        let core = match LayerNames::read_optional(layers, "layers")? {
            Some(layers) => carom::World::with_layers(&layers.names)?,
            None => carom::World::new(),
        };
        Ok(Self { state: Mutex::new(State { core, ..State::default() }) })
    }

    /// Adds a solid that keeps bodies inside the rectangle `area`.
    #[pyo3(
        signature = (area, position = Vec2::ZERO, angle = 0.0, layer = None, data = None, *, enabled = true),
        text_signature = "($self, area, position=(0, 0), angle=0, layer='default', data=None, *, \
            enabled=True)"
    )]
    fn add_boundary<'py>(
        slf: &Bound<'py, Self>,
        area: &Any<'py>,
        #[pyo3(from_py_with = named::position)] position: Vec2,
        #[pyo3(from_py_with = named::angle)] angle: f64,
        layer: Option<&Any<'py>>,
        data: Option<Py<PyAny>>,
        #[pyo3(from_py_with = named::flag)] enabled: bool,
    ) -> Result<Py<Body>> {
        let shape = carom::Boundary::new(shape_like::rect(area, "area")?).into();
        let (blocked_by, one_way) = (LayerNames::only_solids(), None);
        BodyArguments {
            shape,
            position,
            angle,
            layer,
            data,
            blocked_by,
            one_way,
            enabled,
            pushes: None,
            carries: false,
            mass: None,
        }
        .add_to(slf, BodyKind::Solid)
    }

    /// Every body, disabled ones too, in the order that settles ties.
    #[getter]
    fn bodies(&self, py: Python) -> Result<Vec<Py<Body>>> {
        Ok(self.lock()?.table.iter().map(|(_, body)| body.clone_ref(py)).collect())
    }

    /// The names of the layers, oldest first.
    #[getter]
    fn layers<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyTuple>> {
        let names: Vec<String> = self.lock()?.core.layers().map(|(_, name)| name.into()).collect();
        Ok(PyTuple::new(py, names)?)
    }

    /// The living body with this `Body.id`, or `None`.
    fn get(&self, id: &Any) -> Result<Option<Py<Body>>> {
        let bits = read::integer(id, "id")?;
        Ok(self.lock()?.with_id(id.py(), bits))
    }

    /// Teleports each body to its row of `xy`, an `(n, 2)` array or a sequence of pairs.
    fn set_positions(&self, bodies: &Any, xy: &Any) -> Result {
        let positions = read::vectors(xy, "xy")?;
        let handles = self.handles(bodies, "bodies")?;
        Ok(self.lock()?.core.set_positions(&handles, &positions)?)
    }

    /// A list of the bodies' positions. Given an `(n, 2)` array as `out`, it fills and returns that.
    #[pyo3(signature = (bodies, out = None))]
    fn positions<'py>(&self, bodies: &Any<'py>, out: Option<Any<'py>>) -> Result<Any<'py>> {
        let handles = self.handles(bodies, "bodies")?;
        let positions = self.lock()?.core.positions(&handles)?;
        match out {
            Some(out) => read::write_vectors(&positions, &out, "out").map(|()| out),
            None => Ok(PyList::new(bodies.py(), positions.into_iter().map(Vec2Out))?.into_any()),
        }
    }

    fn __len__(&self) -> Result<usize> {
        Ok(self.lock()?.core.len())
    }

    /// An empty world is still a world, in `world or World()`.
    fn __bool__(&self) -> bool {
        true
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyIterator>> {
        Ok(PyList::new(py, self.bodies(py)?)?.try_iter()?)
    }

    fn __contains__(&self, body: &Any) -> bool {
        body.cast_exact::<Body>().is_ok_and(|body| body.get().handle_in(self, "body").is_ok())
    }

    fn __repr__(&self, py: Python) -> Result<String> {
        Ok(format!("<World of {} bodies on {}>", self.__len__()?, self.layers(py)?.repr()?))
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        let Ok(state) = self.state.try_lock() else { return Ok(()) };
        state.objects().try_for_each(|body| visit.call(body))
    }

    fn __clear__(&self) {
        drop(self.lock().map(|mut state| std::mem::take(&mut *state)));
    }
}
