//! Reads typed fields from a JSON document. An error gives the path to the field.

use super::{Value, repeated};
use crate::error::{Error, Result};

/// `error`, with one more step at the front of the path to its place, such as `.frames[2].ticks`.
fn at_step(step: std::fmt::Arguments<'_>, error: Error) -> Error {
    let colon = if error.to_string().starts_with(['.', '[']) { "" } else { ": " };
    Error::invalid(format_args!("{step}{colon}{error}"))
}

/// The error for a value that is not what its place asks for.
pub(super) fn mismatch(wanted: &str, found: &Value) -> Error {
    let found = match found {
        Value::Null => "null".into(),
        Value::Bool(truth) => truth.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Float(number) => format!("{number:?}"),
        Value::Text(text) => format!("{:?}", text.chars().take(40).collect::<String>()),
        Value::List(items) => format!("a list of {}", items.len()),
        Value::Map(_) => "an object".into(),
    };
    Error::invalid(format_args!("expected {wanted}, but found {found}"))
}

pub(super) fn text(value: &Value) -> Result<&str> {
    value.as_str().ok_or_else(|| mismatch("a string", value))
}

pub(super) fn truth(value: &Value) -> Result<bool> {
    value.as_bool().ok_or_else(|| mismatch("true or false", value))
}

pub(super) fn count(value: &Value) -> Result<u32> {
    let number = value.as_i64().and_then(|number| number.try_into().ok());
    number.ok_or_else(|| mismatch("a whole number from 0 to 2^32 - 1", value))
}

pub(super) fn priority(value: &Value) -> Result<i32> {
    let number = value.as_i64().and_then(|number| number.try_into().ok());
    number.ok_or_else(|| mismatch("a whole number within ±2^31", value))
}

pub(super) fn list<'v, R>(value: &'v Value, read: fn(&'v Value) -> Result<R>) -> Result<Vec<R>> {
    let items = value.as_list().ok_or_else(|| mismatch("a list", value))?;
    let read_item =
        |(index, item)| read(item).map_err(|error| at_step(format_args!("[{index}]"), error));
    items.iter().enumerate().map(read_item).collect()
}

/// An object whose keys have been checked.
pub(super) struct CheckedObject<'v>(pub &'v Value);

impl<'v> CheckedObject<'v> {
    /// A key that is not known is an error, because it is most likely a misspelling.
    pub fn new(value: &'v Value, known: &[&str]) -> Result<Self> {
        let Value::Map(entries) = value else { return Err(mismatch("an object", value)) };
        let keys = || entries.iter().map(|(key, _)| key.as_str());
        if let Some(key) = keys().find(|key| !known.contains(key)) {
            return Err(Error::invalid(format_args!("{key:?} is not one of the keys {known:?}")));
        }
        match repeated(keys()) {
            Some(key) => Err(Error::invalid(format_args!("the key {key:?} stands twice"))),
            None => Ok(Self(value)),
        }
    }

    pub fn optional<R>(
        &self,
        key: &str,
        read: impl FnOnce(&'v Value) -> Result<R>,
    ) -> Result<Option<R>> {
        self.0
            .get(key)
            .map(read)
            .transpose()
            .map_err(|error| at_step(format_args!(".{key}"), error))
    }

    pub fn required<R>(&self, key: &str, read: impl FnOnce(&'v Value) -> Result<R>) -> Result<R> {
        self.optional(key, read)?.ok_or_else(|| Error::invalid(format_args!("{key:?} is missing")))
    }
}
