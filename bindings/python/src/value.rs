//! A box's `data` and a tile's `properties`, which are plain so that they can be saved.

use carom::Value;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyMapping, PyString};

use crate::error::{Error, Result};
use crate::read::{self, Any};

pub fn from_python(value: &Any, depth: usize) -> Result<Value> {
    const WANTED: &str = "plain, as JSON is: None, a bool, number or string, a list or a dict";
    if depth > Value::MAX_DEPTH {
        return Err(Error::value(format_args!("data nests more than {} deep", Value::MAX_DEPTH)));
    }
    Ok(if value.is_none() {
        Value::Null
    } else if let Ok(truth) = value.cast::<PyBool>() {
        Value::Bool(truth.is_true())
    } else if value.is_instance_of::<PyString>() {
        Value::Text(read::text(value, "data")?.to_string())
    } else if value.is_instance_of::<PyInt>() || value.extract::<i64>().is_ok() {
        Value::Int(read::integer(value, "data")?)
    } else if value.is_instance_of::<PyMapping>() {
        let entries = read::entries(value, "data")?.into_iter().map(|(key, value)| {
            Ok((read::text(&key, "a key of data")?.to_string(), from_python(&value, depth + 1)?))
        });
        Value::Map(entries.collect::<Result<_>>()?)
    } else if !value.is_instance_of::<PyFloat>() && read::items(value)?.is_some() {
        Value::List(read::each(value, "data", WANTED, |item, _| from_python(&item, depth + 1))?)
    } else {
        Value::Float(read::numbers([value], value, &"data", WANTED)?[0])
    })
}

pub fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Any<'py>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Int(number) => number.into_bound_py_any(py),
        Value::Float(number) => number.into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::List(items) => {
            let items = items.iter().map(|item| to_python(py, item));
            items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Value::Map(entries) => {
            let dict = PyDict::new(py);
            entries
                .iter()
                .try_for_each(|(key, value)| dict.set_item(key, to_python(py, value)?))?;
            Ok(dict.into_any())
        }
    }
}
