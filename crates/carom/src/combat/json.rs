//! A box set as JSON text.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::document::unreadable;
use super::{BoxSet, Value};
use crate::error::Result;

/// A list or an object is printed on one line if that takes no more than this.
const LINE: usize = 100;

impl BoxSet {
    /// This set as versioned JSON, laid out for people to read and edit.
    ///
    /// ```
    /// use carom::{Animation, BoxSet, Frame, Rect};
    ///
    /// let frame = Frame::new(1).hurtbox(Rect::new(0.0, 0.0, 16.0, 32.0)?);
    /// let set = BoxSet::new([Animation::new("idle", [frame])])?;
    /// assert!(set.to_json().contains(r#""rect": [0, 0, 16, 32]"#));
    /// assert_eq!(BoxSet::from_json(&set.to_json())?, set);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn to_json(&self) -> String {
        print(&self.to_value(), 0) + "\n"
    }

    /// The set in JSON text. An error says where in the text the fault is.
    pub fn from_json(text: &str) -> Result<Self> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let OrderedValue(document) = serde_json::from_str(text).map_err(unreadable)?;
        Self::from_value(&document)
    }
}

fn print(value: &Value, indent: usize) -> String {
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let entry = |(key, value): &(String, Value)| quoted(key) + ": " + &print(value, indent + 2);
    let (open, items, close): (_, Vec<String>, _) = match value {
        Value::Null => return "null".into(),
        Value::Bool(truth) => return truth.to_string(),
        Value::Int(number) => return number.to_string(),
        Value::Float(number) => return format!("{number:?}"),
        Value::Text(text) => return quoted(text),
        Value::List(items) => {
            ('[', items.iter().map(|item| print(item, indent + 2)).collect(), ']')
        }
        Value::Map(entries) => ('{', entries.iter().map(entry).collect(), '}'),
    };
    let line = items.join(", ");
    // Strings one below another, so that a mask's rows make its picture.
    let is_picture = items.len() > 1 && value[0].as_str().is_some();
    if indent > 0 && indent + line.len() <= LINE && !line.contains('\n') && !is_picture {
        return format!("{open}{line}{close}");
    }
    let margin = " ".repeat(indent);
    format!("{open}\n{margin}  {}\n{margin}{close}", items.join(&format!(",\n{margin}  ")))
}

/// A value read with its keys in order, which `serde_json::Value` would sort.
struct OrderedValue(Value);

impl<'de> Deserialize<'de> for OrderedValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue).map(Self)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(truth.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(i64::try_from(number).map_or(Value::Float(number as f64), Value::Int))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(OrderedValue(item)) = access.next_element()? {
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, OrderedValue(value))) = access.next_entry()? {
            entries.push((key, value));
        }
        Ok(Value::Map(entries))
    }
}
