//! Turning the core's errors into Python's.

use std::fmt::Display;

use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    carom,
    LevelError,
    PyValueError,
    "A file cannot be read as a level, a sprite or an image. The message names the file and place."
);

/// What `__traverse__` returns.
pub type Traversal = std::result::Result<(), pyo3::PyTraverseError>;

pub type Result<T = ()> = std::result::Result<T, Error>;

/// A Python exception that `?` also makes from the core's errors.
pub struct Error(Box<PyErr>);

impl Error {
    #[cold]
    pub fn value(message: impl Display) -> Self {
        PyValueError::new_err(message.to_string()).into()
    }

    #[cold]
    pub fn dead(name: impl Display) -> Self {
        Self::value(format_args!("{name} is dead: it has been removed"))
    }

    /// The `TypeError` for an argument that is not what is `wanted`.
    #[cold]
    pub fn wrong_type(name: impl Display, wanted: &str, given: &Bound<PyAny>) -> Self {
        PyTypeError::new_err(format!("{name} must be {wanted}, but is {}", describe(given))).into()
    }

    /// This error, if it is not the `TypeError` of a failed conversion; else `clearer`.
    #[cold]
    pub fn or_if_wrong_type(self, py: Python, clearer: impl FnOnce() -> Self) -> Self {
        if self.0.is_instance_of::<PyTypeError>(py) { clearer() } else { self }
    }
}

/// A value's repr, or its type where that is long.
pub fn describe(value: &Bound<PyAny>) -> String {
    match value.repr().map(|text| text.to_string()) {
        Ok(text) if text.len() <= 60 => text,
        _ => value.get_type().name().map_or_else(|_| "?".into(), |name| format!("a {name}")),
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(Box::new(error))
    }
}

impl From<carom::Error> for Error {
    fn from(error: carom::Error) -> Self {
        match error.kind() {
            carom::ErrorKind::OutOfMemory => PyMemoryError::new_err(error.to_string()).into(),
            _ => Self::value(error),
        }
    }
}

impl From<carom_levels::Error> for Error {
    fn from(error: carom_levels::Error) -> Self {
        LevelError::new_err(error.to_string()).into()
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        *error.0
    }
}
