//! Boxes for every frame of every state.

use pyo3::prelude::*;

use super::boxes::{Hitbox, Hurtbox};
use crate::error::{Error, Result};
use crate::read::{self, Any, named};
use crate::record::{self, Reduced};
use crate::shape::Shape;

/// The boxes of one picture of an animation, which lasts `ticks` calls of `end_frame`.
///
/// `hitboxes` and `hurtboxes` are each a box or several. Bare shapes will do.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Frame(carom::Frame);

fn one_or_several<T>(
    boxes: Option<&Any>,
    name: &str,
    read_one: impl Fn(&Any, &dyn std::fmt::Display) -> Result<T>,
) -> Result<Vec<T>> {
    let Some(boxes) = boxes else { return Ok(Vec::new()) };
    if boxes.is_instance_of::<Shape>() || boxes.try_iter().is_err() {
        return Ok(vec![read_one(boxes, &name)?]);
    }
    read::each(boxes, name, "a box or several", |item, name| read_one(&item, &name))
}

#[pymethods]
impl Frame {
    #[new]
    #[pyo3(
        signature = (ticks = 1, hitboxes = None, hurtboxes = None),
        text_signature = "(ticks=1, hitboxes=(), hurtboxes=())"
    )]
    fn new(
        #[pyo3(from_py_with = named::ticks)] ticks: u32,
        hitboxes: Option<&Any>,
        hurtboxes: Option<&Any>,
    ) -> Result<Self> {
        let hitboxes = one_or_several(hitboxes, "hitboxes", |it, name| Hitbox::read(it, name))?;
        let hurtboxes = one_or_several(hurtboxes, "hurtboxes", |it, name| Hurtbox::read(it, name))?;
        let frame = hitboxes.into_iter().fold(carom::Frame::new(ticks), carom::Frame::hitbox);
        Ok(Self(hurtboxes.into_iter().fold(frame, carom::Frame::hurtbox)))
    }

    /// How long it lasts.
    #[getter]
    fn ticks(&self) -> u32 {
        self.0.ticks()
    }

    /// Its hitboxes.
    #[getter]
    fn hitboxes(&self) -> Vec<Hitbox> {
        self.0.hitboxes().iter().cloned().map(Hitbox).collect()
    }

    /// Its hurtboxes.
    #[getter]
    fn hurtboxes(&self) -> Vec<Hurtbox> {
        self.0.hurtboxes().iter().cloned().map(Hurtbox).collect()
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        record::reduce(slf, &["ticks", "hitboxes", "hurtboxes"])
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        record::repr(slf, &["ticks", "hitboxes", "hurtboxes"])
    }
}

/// The frames of one state, such as running or punching.
///
/// After its last frame it starts again if it `loops`, gives way to the state `next`, or stays.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Animation(carom::Animation);

#[pymethods]
impl Animation {
    #[new]
    #[pyo3(signature = (name, frames, loops = false, next = None))]
    fn new(
        name: &Any,
        frames: &Any,
        #[pyo3(from_py_with = named::flag)] loops: bool,
        next: Option<&Any>,
    ) -> Result<Self> {
        let frames = read::each(frames, "frames", "a list of frames", |frame, name| {
            Ok(read::instance::<Frame>(&frame, name)?.get().0.clone())
        })?;
        let animation = carom::Animation::new(&*read::text(name, "name")?, frames);
        Ok(Self(match (loops, read::optional_text(next, "next")?) {
            (true, Some(_)) => return Err(Error::value("a state that loops has no next")),
            (true, None) => animation.looping(),
            (false, Some(next)) => animation.then(&*next),
            (false, None) => animation,
        }))
    }

    /// The state's name.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// Its frames.
    #[getter]
    fn frames(&self) -> Vec<Frame> {
        self.0.frames().iter().cloned().map(Frame).collect()
    }

    /// Whether it starts again after its last frame.
    #[getter]
    fn loops(&self) -> bool {
        self.0.loops()
    }

    /// The other state that follows it, or `None`.
    #[getter]
    fn next(&self) -> Option<&str> {
        self.0.next()
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        record::reduce(slf, &["name", "frames", "loops", "next"])
    }

    fn __repr__(&self) -> String {
        format!("<Animation {:?} of {} frames>", self.name(), self.0.frames().len())
    }
}

/// A character's boxes for every frame of every state. A fighter begins in the first state.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct BoxSet(pub carom::BoxSet);

#[pymethods]
impl BoxSet {
    #[new]
    fn new(states: &Any) -> Result<Self> {
        let states = read::each(states, "states", "a list of animations", |state, name| {
            Ok(read::instance::<Animation>(&state, name)?.get().0.clone())
        })?;
        Ok(Self(carom::BoxSet::new(states)?))
    }

    /// Its states, in the order given.
    #[getter]
    fn states(&self) -> Vec<Animation> {
        self.0.states().iter().cloned().map(Animation).collect()
    }

    /// The state of this name.
    fn state(&self, name: &Any) -> Result<Animation> {
        Ok(Animation(self.0.state(&read::text(name, "name")?)?.clone()))
    }

    /// This set as versioned JSON, laid out for people to read and edit.
    fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// The set in JSON text. An error says where in the text the fault is.
    #[staticmethod]
    fn from_json(text: &Any) -> Result<Self> {
        Ok(Self(carom::BoxSet::from_json(&read::text(text, "text")?)?))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        record::reduce(slf, &["states"])
    }

    fn __repr__(&self) -> String {
        let names: Vec<&str> = self.0.states().iter().map(carom::Animation::name).collect();
        format!("<BoxSet of {names:?}>")
    }
}
