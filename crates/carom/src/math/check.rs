//! Checks on the numbers that come in, with errors that name them.

use super::{MAX_COORDINATE, MAX_TURN, Vec2};
use crate::error::{Error, Result};

/// A finite number within ±[`MAX_COORDINATE`].
#[inline]
pub(crate) fn coordinate(name: &str, value: f64) -> Result<f64> {
    if value.abs() <= MAX_COORDINATE {
        Ok(value)
    } else {
        Err(refuse(name, "within ±1e15", value))
    }
}

/// A coordinate that is not negative.
#[inline]
pub(crate) fn length(name: &str, value: f64) -> Result<f64> {
    if coordinate(name, value)? < 0.0 { Err(refuse(name, "0 or more", value)) } else { Ok(value) }
}

/// An angle within ±[`MAX_TURN`].
#[inline]
pub(crate) fn turn(name: &str, value: f64) -> Result<f64> {
    if value.abs() <= MAX_TURN {
        Ok(value)
    } else {
        Err(refuse(name, "within ±64 revolutions, in radians", value))
    }
}

/// A number from `low` to `high`, inclusive.
#[inline]
pub(crate) fn between(name: &str, value: f64, low: f64, high: f64) -> Result<f64> {
    if (low..=high).contains(&value) {
        Ok(value)
    } else {
        Err(refuse(name, &format!("from {low} to {high}"), value))
    }
}

/// A vector of length 1.
pub(crate) fn unit(name: &str, vector: Vec2) -> Result<Vec2> {
    let refuse = || Error::invalid(format_args!("{name} must be a unit vector, but is {vector}"));
    ((vector.length() - 1.0).abs() < 1e-9).then_some(vector).ok_or_else(refuse)
}

#[cold]
fn refuse(name: &str, rule: &str, value: f64) -> Error {
    let rule = if value.is_finite() { rule } else { "a finite number" };
    Error::invalid(format_args!("{name} must be {rule}, but is {value:?}"))
}
