//! Trees of data like JSON's: a box's data, a tile's properties, a level's details.

use std::ffi::c_char;

use carom::Value;

use crate::handles::{Kind, Table};
use crate::pointers::{Buffer, Out, optional_text, text};
use crate::status::{CaromStatus, Error, Result, call};

/// Data like JSON's: nothing, a flag, a number, text, a list or a map.
pub type CaromValue = u64;

pub static VALUES: Table<Value> = Table::new(Kind::Value);

/// What a `CaromValue` is.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum CaromValueKind {
    CaromValueNull,
    CaromValueBool,
    CaromValueInteger,
    CaromValueFloat,
    CaromValueText,
    CaromValueList,
    CaromValueMap,
}

use CaromValueKind::*;

/// A value's kind, and its content if that is a flag or a number.
#[repr(C)]
pub struct CaromValueInfo {
    pub kind: CaromValueKind,
    /// A flag as 0 or 1, or a number of either kind.
    pub number: f64,
    /// An integer, exactly.
    pub integer: i64,
    /// How many items a list or a map has.
    pub count: usize,
}

/// A new value of a `CaromValueKind`. A flag or a number takes `number`, and text takes `content`,
/// which may otherwise be NULL. A list or a map begins empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_value(
    kind: u32,
    number: f64,
    content: *const c_char,
    value: *mut CaromValue,
) -> CaromStatus {
    call(|| {
        let kinds = [
            CaromValueNull,
            CaromValueBool,
            CaromValueInteger,
            CaromValueFloat,
            CaromValueText,
            CaromValueList,
            CaromValueMap,
        ];
        let made = match kinds.get(kind as usize) {
            Some(CaromValueNull) => Value::Null,
            Some(CaromValueBool) => Value::Bool(number != 0.0),
            Some(CaromValueInteger) if number as i64 as f64 == number => Value::Int(number as i64),
            Some(CaromValueInteger) => {
                return Err(Error::invalid(format_args!("{number} is no integer")));
            }
            Some(CaromValueFloat) => Value::Float(number),
            Some(CaromValueText) => Value::Text(text(content, "content")?.into()),
            Some(CaromValueList) => Value::List(Vec::new()),
            Some(CaromValueMap) => Value::Map(Vec::new()),
            None => return Err(Error::invalid(format_args!("{kind} is no CaromValueKind"))),
        };
        Out::new(value, "value")?.set(VALUES.insert(made)?)
    })
}

fn depth(value: &Value) -> usize {
    let deepest = match value {
        Value::List(items) => items.iter().map(depth).max(),
        Value::Map(entries) => entries.iter().map(|(_, item)| depth(item)).max(),
        _ => return 0,
    };
    deepest.unwrap_or(0) + 1
}

/// Puts a copy of `item` at the end of a list, with a NULL `key`, or in a map under `key`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_value_push(
    value: CaromValue,
    key: *const c_char,
    item: CaromValue,
) -> CaromStatus {
    call(|| {
        let (key, item, limit) =
            (optional_text(key, "key")?, VALUES.get(item)?, 2 * Value::MAX_DEPTH);
        if depth(&item) >= limit {
            return Err(Error::new(
                CaromStatus::CaromLimitExceeded,
                format_args!("a value can be {limit} levels deep at most"),
            ));
        }
        VALUES.with(value, |value| {
            match (value, key) {
                (Value::List(items), None) => items.push(item),
                (Value::Map(entries), Some(key)) => {
                    entries.retain(|(other, _)| other != key);
                    entries.push((key.into(), item));
                }
                _ => return Err(Error::invalid("the value must be a list, or with a key a map")),
            }
            Ok(())
        })
    })
}

/// Reads a value, or its entry under `key`. A missing entry is null.
unsafe fn with_entry<R>(
    value: CaromValue,
    key: *const c_char,
    read: impl FnOnce(&Value) -> Result<R>,
) -> Result<R> {
    let key = optional_text(key, "key")?;
    VALUES
        .with(value, |value| read(key.map_or(value, |key| value.get(key).unwrap_or(&Value::Null))))
}

/// The kind and number of a map's entry under `key`, or with a NULL key of the value itself. A
/// missing entry is `CAROM_VALUE_NULL`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_value_info(
    value: CaromValue,
    key: *const c_char,
    info: *mut CaromValueInfo,
) -> CaromStatus {
    call(|| {
        with_entry(value, key, |value| {
            let (kind, count) = match value {
                Value::Bool(_) => (CaromValueBool, 0),
                Value::Int(_) => (CaromValueInteger, 0),
                Value::Float(_) => (CaromValueFloat, 0),
                Value::Text(_) => (CaromValueText, 0),
                Value::List(items) => (CaromValueList, items.len()),
                Value::Map(entries) => (CaromValueMap, entries.len()),
                _ => (CaromValueNull, 0),
            };
            let number = value.as_f64().or(value.as_bool().map(f64::from)).unwrap_or(0.0);
            Out::new(info, "info")?.set(CaromValueInfo {
                kind,
                number,
                integer: value.as_i64().unwrap_or(0),
                count,
            })
        })
    })
}

/// The text of a map's entry under `key`, or with a NULL key of the value itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_value_text(
    value: CaromValue,
    key: *const c_char,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        with_entry(value, key, |value| {
            let refuse =
                || Error::invalid(format_args!("the value must be text, but is {value:?}"));
            Buffer::new(text, capacity, count)?.fill_text(value.as_str().ok_or_else(refuse)?)
        })
    })
}

/// A new value that is a copy of a map's entry under `key`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_value_get(
    value: CaromValue,
    key: *const c_char,
    entry: *mut CaromValue,
) -> CaromStatus {
    call(|| {
        Out::new(entry, "entry")?.set(VALUES.insert(with_entry(value, key, |it| Ok(it.clone()))?)?)
    })
}

fn item_at(value: &Value, index: usize) -> Result<(&str, &Value)> {
    let item = match value {
        Value::Map(entries) => entries.get(index).map(|(key, item)| (key.as_str(), item)),
        _ => value.as_list().and_then(|items| Some(("", items.get(index)?))),
    };
    item.ok_or_else(|| Error::invalid(format_args!("the value has no item {index}")))
}

/// A new value that is a copy of an item of a list or a map, counted from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_value_at(
    value: CaromValue,
    index: usize,
    item: *mut CaromValue,
) -> CaromStatus {
    call(|| {
        Out::new(item, "item")?
            .set(VALUES.insert(VALUES.with(value, |value| Ok(item_at(value, index)?.1.clone()))?)?)
    })
}

/// The key of an item of a map, counted from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_value_key(
    value: CaromValue,
    index: usize,
    key: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        VALUES.with(value, |value| {
            Buffer::new(key, capacity, count)?.fill_text(item_at(value, index)?.0)
        })
    })
}
