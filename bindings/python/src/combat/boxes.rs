//! Hitboxes and hurtboxes.

use std::fmt::Display;

use carom::Repeat;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::error::{Error, Result};
use crate::read::{self, Any, named};
use crate::record::{self, Reduced};
use crate::shape::ShapeOut;
use crate::shape::shape_like::ShapeLike;
use crate::value;

/// A shape that deals strikes, in the coordinates of the body that has it.
///
/// Where several boxes connect on one tick, the highest `priority` counts. `data` is plain, as JSON
/// is. `repeat` is "once" an attack, once a "part", or a number of ticks. Hitboxes of one `group` are
/// one attack. With `trail`, it is also swept from where the box of its name was on the tick before.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Hitbox(pub carom::Hitbox);

/// A shape that takes strikes, in the coordinates of the body that has it.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Hurtbox(pub carom::Hurtbox);

macro_rules! what_both_have {
    ($($class:ident $fields:expr;)*) => {$(
        impl $class {
            /// A box, or a bare shape for one with the defaults.
            pub fn read(value: &Any, name: impl Display) -> Result<carom::$class> {
                match value.cast::<Self>() {
                    Ok(given) => Ok(given.get().0.clone()),
                    Err(_) => Ok(carom::$class::new(ShapeLike::read(value, name)?.into_shape()?)),
                }
            }

            fn begin(shape: &Any, name: Option<&Any>, priority: i32, data: Option<&Any>) -> Result<carom::$class> {
                let mut made = carom::$class::new(ShapeLike::read(shape, "shape")?.into_shape()?);
                if let Some(name) = read::optional_text(name, "name")? {
                    made = made.named(&*name);
                }
                if let Some(data) = data {
                    made = made.with_data(value::from_python(data, 0)?);
                }
                Ok(made.with_priority(priority))
            }
        }

        #[pymethods]
        impl $class {
            /// Its shape, as it was given: not mirrored, and not placed.
            #[getter]
            fn shape(&self) -> ShapeOut {
                ShapeOut(self.0.shape().clone())
            }

            /// Its name.
            #[getter]
            fn name(&self) -> &str {
                self.0.name()
            }

            /// Its priority.
            #[getter]
            fn priority(&self) -> i32 {
                self.0.priority()
            }

            /// A copy of the game's own data, such as damage and knockback.
            #[getter]
            fn data<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
                value::to_python(py, self.0.data())
            }

            fn __hash__(&self, py: Python) -> PyResult<isize> {
                (self.name(), self.shape()).into_pyobject(py)?.hash()
            }

            fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
                record::reduce(slf, &$fields)
            }

            fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
                record::repr(slf, &$fields)
            }
        }
    )*};
}

what_both_have! {
    Hitbox ["shape", "name", "priority", "data", "repeat", "group", "clashes", "trail"];
    Hurtbox ["shape", "name", "priority", "data"];
}

fn read_repeat(repeat: &Any) -> Result<Repeat> {
    if !repeat.is_instance_of::<PyString>() {
        return Ok(Repeat::Every(read::integer(repeat, "repeat")?));
    }
    match &*read::text(repeat, "repeat")? {
        "once" => Ok(Repeat::Once),
        "part" => Ok(Repeat::OncePerPart),
        other => Err(Error::value(format_args!(
            "repeat must be \"once\", \"part\" or a number of ticks, but is {other:?}"
        ))),
    }
}

#[pymethods]
impl Hitbox {
    #[new]
    #[pyo3(
        signature = (
            shape, name = None, priority = 0, data = None, repeat = None, group = 0, clashes = true,
            trail = false
        ),
        text_signature = "(shape, name='hit', priority=0, data=None, repeat='once', group=0, \
            clashes=True, trail=False)"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        shape: &Any,
        name: Option<&Any>,
        #[pyo3(from_py_with = named::priority)] priority: i32,
        data: Option<&Any>,
        repeat: Option<&Any>,
        #[pyo3(from_py_with = named::group)] group: u32,
        #[pyo3(from_py_with = named::flag)] clashes: bool,
        #[pyo3(from_py_with = named::flag)] trail: bool,
    ) -> Result<Self> {
        let repeat = repeat.map_or(Ok(Repeat::Once), read_repeat)?;
        let hitbox =
            Self::begin(shape, name, priority, data)?.with_repeat(repeat).with_group(group);
        Ok(Self(hitbox.with_clashes(clashes).with_trail(trail).checked()?))
    }

    /// How often it strikes one victim: "once", "part", or a number of ticks.
    #[getter]
    fn repeat<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        match self.0.repeat() {
            Repeat::Every(ticks) => ticks.into_bound_py_any(py),
            Repeat::OncePerPart => "part".into_bound_py_any(py),
            _ => "once".into_bound_py_any(py),
        }
    }

    /// The attack that it is part of.
    #[getter]
    fn group(&self) -> u32 {
        self.0.group()
    }

    /// Whether it clashes with other hitboxes.
    #[getter]
    fn clashes(&self) -> bool {
        self.0.clashes()
    }

    /// Whether it is swept from frame to frame.
    #[getter]
    fn trail(&self) -> bool {
        self.0.trail()
    }
}

#[pymethods]
impl Hurtbox {
    #[new]
    #[pyo3(
        signature = (shape, name = None, priority = 0, data = None),
        text_signature = "(shape, name='hurt', priority=0, data=None)"
    )]
    fn new(
        shape: &Any,
        name: Option<&Any>,
        #[pyo3(from_py_with = named::priority)] priority: i32,
        data: Option<&Any>,
    ) -> Result<Self> {
        Ok(Self(Self::begin(shape, name, priority, data)?.checked()?))
    }
}
