//! JSON into a [`Value`].

use std::fmt;

use serde_core::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Value, as_cell};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::NESTING;

pub fn parse(text: &str) -> Result<Value> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value =
        ValueVisitor(0).deserialize(&mut reader).and_then(|value| reader.end().map(|()| value));
    value.map_err(|cause| {
        // Any JSON fits a `Value`, so the only fault of the data is its depth.
        if cause.is_data() {
            Error::new(ErrorKind::LimitExceeded, cause)
        } else {
            Error::invalid(format_args!("the JSON is damaged: {cause}"))
        }
    })
}

/// Reads a value at this depth.
#[derive(Clone, Copy)]
struct ValueVisitor(usize);

impl<'de> DeserializeSeed<'de> for ValueVisitor {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Value, D::Error> {
        if self.0 > NESTING {
            return Err(de::Error::custom(Error::limit("the nesting", NESTING)));
        }
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let (mut cells, mut items) = (Vec::new(), Vec::new());
        while let Some(item) = access.next_element_seed(Self(self.0 + 1))? {
            if let (Value::Number(number), true) = (&item, items.is_empty())
                && let Some(cell) = as_cell(*number)
            {
                cells.push(cell);
                continue;
            }
            items.extend(cells.drain(..).map(|cell| Value::Number(cell.into())));
            items.push(item);
        }
        Ok(if cells.is_empty() { Value::List(items) } else { Value::Cells(cells) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut fields = Vec::new();
        while let Some(key) = access.next_key()? {
            fields.push((key, access.next_value_seed(Self(self.0 + 1))?));
        }
        Ok(Value::Map(fields))
    }
}
