//! Numbers, and fixed-length sequences of them.

use std::fmt::Display;

use carom::{Cell, Vec2};
use pyo3::exceptions::PyOverflowError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyFrozenSet, PySet, PyString, PyTuple};
use smallvec::SmallVec;

use super::values::Any;
use crate::error::{Error, Result, describe};

#[inline]
pub fn number(value: &Any, name: impl Display) -> Result<f64> {
    value.extract().map_err(|error| refuse_number(error, value, &name, "a number"))
}

/// A whole number. A float with no fraction will do, since sizes come out of carom as floats.
pub fn integer<T: TryFrom<i64>>(value: &Any, name: impl Display) -> Result<T> {
    let whole = match value.extract::<i64>() {
        Ok(whole) => whole,
        Err(error) => match value.extract::<f64>() {
            Ok(float) if float.fract() == 0.0 && float.abs() < 9e15 => float as i64,
            _ => return Err(refuse_number(error, value, &name, "a whole number")),
        },
    };
    T::try_from(whole).map_err(|_| Error::value(format_args!("{name} is out of range: {whole}")))
}

#[cold]
fn refuse_number(error: PyErr, value: &Any, name: &dyn Display, wanted: &str) -> Error {
    if error.is_instance_of::<PyOverflowError>(value.py()) {
        return Error::value(format_args!("{name} is out of range: {}", describe(value)));
    }
    Error::from(error).or_if_wrong_type(value.py(), || Error::wrong_type(name, wanted, value))
}

/// The first few items of something ordered that is not text: enough to tell a pair from a rect.
pub fn items<'py>(value: &Any<'py>) -> Result<Option<SmallVec<[Any<'py>; 5]>>> {
    if let Ok(tuple) = value.cast::<PyTuple>() {
        return Ok(Some(tuple.iter().take(5).collect()));
    }
    let is_unsuited = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
        || value.is_instance_of::<PyDict>()
        || value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>();
    match value.try_iter() {
        Ok(iterator) if !is_unsuited => Ok(Some(iterator.take(5).collect::<PyResult<_>>()?)),
        _ => Ok(None),
    }
}

/// `parts` of `whole` as numbers. A wrong type is blamed on the whole.
#[inline]
pub fn numbers<const N: usize>(
    parts: [&Any; N],
    whole: &Any,
    name: &dyn Display,
    wanted: &str,
) -> Result<[f64; N]> {
    let mut numbers = [0.0; N];
    for (slot, part) in numbers.iter_mut().zip(parts) {
        *slot = part.extract().map_err(|error| refuse_number(error, whole, name, wanted))?;
    }
    Ok(numbers)
}

/// Any two numbers, finite or not.
#[inline]
pub fn pair(value: &Any, name: impl Display) -> Result<[f64; 2]> {
    const WANTED: &str = "a pair of numbers";
    if let Ok(tuple) = value.cast::<PyTuple>()
        && tuple.len() == 2
    {
        let (x, y) = (tuple.get_borrowed_item(0)?, tuple.get_borrowed_item(1)?);
        return numbers([&x, &y], value, &name, WANTED);
    }
    match items(value)?.as_deref() {
        Some([x, y]) => return numbers([x, y], value, &name, WANTED),
        Some(_) => {}
        None => {
            if let Some(x) = value.getattr_opt(intern!(value.py(), "x"))?
                && let Some(y) = value.getattr_opt(intern!(value.py(), "y"))?
            {
                return numbers([&x, &y], value, &name, WANTED);
            }
        }
    }
    Err(Error::wrong_type(name, WANTED, value))
}

/// A point or a vector that the core accepts.
#[inline]
pub fn vector(value: &Any, name: &str) -> Result<Vec2> {
    Ok(Vec2::from(pair(value, name)?).checked(name)?)
}

/// A column and a row.
pub fn cell(value: &Any, name: impl Display) -> Result<Cell> {
    match items(value)?.as_deref() {
        Some([column, row]) => Ok((integer(column, &name)?, integer(row, &name)?)),
        _ => Err(Error::wrong_type(name, "a pair of whole numbers", value)),
    }
}

/// One number for both axes, or one for each.
pub fn size(value: &Any, name: &str) -> Result<Vec2> {
    match items(value)? {
        Some(_) => vector(value, name),
        None => number(value, name).map(|side| Vec2::new(side, side)),
    }
}

/// Red, green and blue. An alpha after them is passed over.
pub fn color(value: &Any, name: &str) -> Result<[u8; 3]> {
    match items(value)?.as_deref() {
        Some([red, green, blue] | [red, green, blue, _]) => {
            Ok([integer(red, name)?, integer(green, name)?, integer(blue, name)?])
        }
        _ => Err(Error::wrong_type(name, "red, green and blue", value)),
    }
}
