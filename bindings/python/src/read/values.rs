//! Strings, iterables, mappings and instances of carom's classes.

use std::fmt::Display;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyList, PyMapping, PyString};
use pyo3::{PyClass, PyTypeInfo};

use crate::error::{Error, Result};

/// Any Python value.
pub type Any<'py> = Bound<'py, PyAny>;

pub fn text(value: &Any, name: impl Display) -> Result<PyBackedStr> {
    let text = value.cast::<PyString>().map_err(|_| Error::wrong_type(name, "a string", value))?;
    Ok(text.clone().try_into()?)
}

pub fn optional_text(value: Option<&Any>, name: &str) -> Result<Option<PyBackedStr>> {
    value.map(|value| text(value, name)).transpose()
}

/// One string or several.
pub fn texts(value: &Any, name: &str) -> Result<Vec<PyBackedStr>> {
    match value.is_instance_of::<PyString>() {
        true => Ok(vec![text(value, name)?]),
        false => each(value, name, "a string or several", |item, name| text(&item, name)),
    }
}

/// The keys and values of a mapping.
pub fn entries<'py>(value: &Any<'py>, name: &str) -> Result<Vec<(Any<'py>, Any<'py>)>> {
    let mapping =
        value.cast::<PyMapping>().map_err(|_| Error::wrong_type(name, "a dict", value))?;
    Ok(mapping.items()?.extract()?)
}

/// An instance of one of carom's classes.
pub fn instance<'a, 'py, T: PyClass + PyTypeInfo>(
    value: &'a Any<'py>,
    name: impl Display,
) -> Result<&'a Bound<'py, T>> {
    value.cast().map_err(|_| Error::wrong_type(name, &format!("a {}", <T as PyClass>::NAME), value))
}

/// Reads each item of an iterable that is not text. `read` is given the item and its name.
pub fn each<'py, T>(
    values: &Any<'py>,
    name: &str,
    wanted: &str,
    mut read: impl FnMut(Any<'py>, Item) -> Result<T>,
) -> Result<Vec<T>> {
    let mut all = Vec::new();
    if let Ok(list) = values.cast_exact::<PyList>() {
        all.reserve(list.len());
        for (index, value) in list.iter().enumerate() {
            all.push(read(value, Item(name, index))?);
        }
        return Ok(all);
    }
    let refuse = || Error::wrong_type(name, wanted, values);
    if values.is_instance_of::<PyString>() || values.is_instance_of::<PyBytes>() {
        return Err(refuse());
    }
    let iterator = values.try_iter();
    let iterator =
        iterator.map_err(|error| Error::from(error).or_if_wrong_type(values.py(), refuse))?;
    for (index, value) in iterator.enumerate() {
        all.push(read(value?, Item(name, index))?);
    }
    Ok(all)
}

/// The name of one item of an argument, which is spelled out only for an error.
#[derive(Clone, Copy)]
pub struct Item<'a>(&'a str, usize);

impl Display for Item<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}[{}]", self.0, self.1)
    }
}
