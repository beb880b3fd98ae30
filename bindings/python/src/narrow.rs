//! Narrow-phase queries on two shapes.

use pyo3::prelude::*;

use crate::error::Result;
use crate::hit::{Contact, Hit};
use crate::read::{Any, named, vector};
use crate::shape::shape_like::ShapeLike;
use crate::vec2::Vec2Out;

#[inline]
fn with_both<T>(
    a: &Any,
    b: &Any,
    query: impl FnOnce(&carom::Placed, &carom::Placed) -> T,
) -> Result<T> {
    let (a, b) = (ShapeLike::read(a, "a")?, ShapeLike::read(b, "b")?);
    Ok(query(&a.placed()?, &b.placed()?))
}

/// Whether `a` and `b` overlap. Touching is not overlapping.
#[pyfunction]
pub fn overlaps(a: &Any, b: &Any) -> Result<bool> {
    with_both(a, b, |a, b| carom::overlaps(a, b))
}

/// How `a` and `b` overlap, or `None`. Moving `a` by `normal * depth` parts them.
#[pyfunction]
pub fn contact(a: &Any, b: &Any) -> Result<Option<Contact>> {
    with_both(a, b, |a, b| carom::contact(a, b).map(Contact))
}

/// The length of the gap between `a` and `b`: 0 when they touch or overlap.
#[pyfunction]
pub fn distance(a: &Any, b: &Any) -> Result<f64> {
    with_both(a, b, |a, b| carom::distance(a, b))
}

/// The first hit on `b` if `a` moved by `delta`, or `None`. It also turns by `turn` about its (0, 0).
#[pyfunction]
#[pyo3(signature = (a, delta, b, turn = 0.0))]
pub fn sweep(
    a: &Any,
    delta: &Any,
    b: &Any,
    #[pyo3(from_py_with = named::turn)] turn: f64,
) -> Result<Option<Hit>> {
    let delta = carom::Motion::new(vector(delta, "delta")?, turn).checked()?;
    with_both(a, b, |a, placed| {
        carom::sweep(a, delta, placed).map(|hit| Hit::on_shape(&hit, b, placed))
    })
}

/// `sweep` with both shapes moving. The point is where they are when they meet.
#[pyfunction]
pub fn sweep_both(a: &Any, delta_a: &Any, b: &Any, delta_b: &Any) -> Result<Option<Hit>> {
    let (delta_a, delta_b) = (vector(delta_a, "delta_a")?, vector(delta_b, "delta_b")?);
    with_both(a, b, |a, placed| {
        carom::sweep_both(a, delta_a, placed, delta_b).map(|hit| Hit::on_shape(&hit, b, placed))
    })
}

/// The first hit on `b` of the ray from `origin` to `origin + delta`, or `None`.
#[pyfunction]
pub fn raycast(origin: &Any, delta: &Any, b: &Any) -> Result<Option<Hit>> {
    let (origin, delta) = (vector(origin, "origin")?, vector(delta, "delta")?);
    let shape = ShapeLike::read(b, "b")?;
    let placed = shape.placed()?;
    Ok(carom::raycast(origin, delta, &placed).map(|hit| Hit::on_shape(&hit, b, &placed)))
}

/// The two velocities after a collision. `normal` points from the second body toward the first.
///
/// A mass may be `math.inf`. `restitution` is 1 for a perfect bounce and 0 for none.
#[pyfunction]
#[pyo3(
    signature = (velocity_a, velocity_b, normal, masses = [1.0, 1.0], restitution = 1.0),
    text_signature = "(velocity_a, velocity_b, normal, masses=(1, 1), restitution=1)"
)]
pub fn rebound(
    velocity_a: &Any,
    velocity_b: &Any,
    normal: &Any,
    #[pyo3(from_py_with = named::masses)] masses: [f64; 2],
    #[pyo3(from_py_with = named::restitution)] restitution: f64,
) -> Result<(Vec2Out, Vec2Out)> {
    let (a, b) = (vector(velocity_a, "velocity_a")?, vector(velocity_b, "velocity_b")?);
    let (a, b) = carom::rebound(a, b, vector(normal, "normal")?, masses.into(), restitution)?;
    Ok((Vec2Out(a), Vec2Out(b)))
}

/// The two moves that part `a` and `b`, shared so that the lighter moves further.
#[pyfunction]
#[pyo3(signature = (a, b, masses = [1.0, 1.0]), text_signature = "(a, b, masses=(1, 1))")]
pub fn push_apart(
    a: &Any,
    b: &Any,
    #[pyo3(from_py_with = named::masses)] masses: [f64; 2],
) -> Result<(Vec2Out, Vec2Out)> {
    let (a, b) = with_both(a, b, |a, b| carom::push_apart(a, b, masses.into()))??;
    Ok((Vec2Out(a), Vec2Out(b)))
}
