//! Checks on the fields of a stored form.

use std::fmt::Display;

use crate::error::{Error, Result};
use crate::math::{MAX_COORDINATE, Vec2};
use crate::shape::Shape;
use crate::store::{Layer, Store};

pub(super) type StoredVec2 = [f64; 2];

/// A push or a carry can take a body some way beyond the positions that a game may ask for.
const FURTHEST: f64 = 1024.0 * MAX_COORDINATE;

pub(super) fn require(holds: bool, otherwise: impl Display) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(otherwise)) }
}

pub(super) fn point(name: &str, point: StoredVec2) -> Result<Vec2> {
    let is_near = point.iter().all(|part| part.abs() <= FURTHEST);
    require(is_near, format_args!("{name} is out of range: {point:?}")).map(|()| point.into())
}

pub(super) fn shape(shapes: &[Shape], number: u64) -> Result<Shape> {
    let found = usize::try_from(number).ok().and_then(|number| shapes.get(number));
    found.cloned().ok_or_else(|| Error::invalid(format_args!("there is no shape {number}")))
}

pub(super) fn layer(store: &Store, number: u8) -> Result<Layer> {
    let exists = store.layers.name(Layer(number)).is_some();
    require(exists, format_args!("there is no layer {number}")).map(|()| Layer(number))
}

pub(super) fn layers(store: &Store, (a, b): (u8, u8)) -> Result<(Layer, Layer)> {
    Ok((layer(store, a)?, layer(store, b)?))
}

pub(super) fn slot(store: &Store, slot: u32) -> Result<u32> {
    let exists = (slot as usize) < store.states.len();
    require(exists, format_args!("there is no slot {slot}")).map(|()| slot)
}

pub(super) fn living(store: &Store, slot: u32) -> Result<u32> {
    let is_alive = store.headers.get(slot as usize).is_some_and(|header| header.is_alive);
    require(is_alive, format_args!("there is no body in slot {slot}")).map(|()| slot)
}
