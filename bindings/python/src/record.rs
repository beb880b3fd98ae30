//! Printing, comparing and pickling results by their fields.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// `Class(field=value, ...)`.
pub fn repr<T>(record: &Bound<T>, fields: &[&str]) -> PyResult<String> {
    let record = record.as_any();
    let shown =
        fields.iter().map(|field| Ok(format!("{field}={}", record.getattr(field)?.repr()?)));
    let shown = shown.collect::<PyResult<Vec<_>>>()?;
    Ok(format!("{}({})", record.get_type().name()?, shown.join(", ")))
}

pub fn equal<T>(first: &Bound<T>, second: &Bound<T>, fields: &[&str]) -> PyResult<bool> {
    for field in fields {
        if first.as_any().getattr(field)?.ne(second.as_any().getattr(field)?)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A variant's name as Python spells it: `OneWay` is "one-way".
pub fn word(variant: impl std::fmt::Debug) -> String {
    let mut word = String::new();
    for letter in format!("{variant:?}").chars() {
        if letter.is_uppercase() && !word.is_empty() {
            word.push('-');
        }
        word.push(letter.to_ascii_lowercase());
    }
    word
}

/// What `__reduce__` returns for a class whose constructor takes its `fields` in order.
pub fn reduce<'py, T>(record: &Bound<'py, T>, fields: &[&str]) -> PyResult<Reduced<'py>> {
    let record = record.as_any();
    let values = fields.iter().map(|field| record.getattr(field)).collect::<PyResult<Vec<_>>>()?;
    Ok((record.get_type().into_any(), PyTuple::new(record.py(), values)?))
}

pub type Reduced<'py> = (Bound<'py, PyAny>, Bound<'py, PyTuple>);
