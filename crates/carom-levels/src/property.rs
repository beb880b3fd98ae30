//! The values that an editor's user attaches to things.

use std::collections::BTreeMap;

use carom::Vec2;

use crate::tree::Value;

/// Properties, or LDtk's fields, by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of one property. Colours, paths and enum values are text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A field that was left unset.
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number, or the id of a Tiled object.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// Text.
    Text(String),
    /// A list.
    List(Vec<Property>),
    /// The members of a Tiled class, or an LDtk point, tile or entity reference.
    Map(Properties),
}

impl Property {
    /// The value, if it is true or false.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(flag) = self { Some(*flag) } else { None }
    }

    /// The value, if it is a whole number.
    pub fn as_i64(&self) -> Option<i64> {
        if let Self::Int(number) = self { Some(*number) } else { None }
    }

    /// The value, if it is a number of either kind.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(*number as f64),
            Self::Float(number) => Some(*number),
            _ => None,
        }
    }

    /// The value, if it is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The place in the world, if this is an LDtk point: the middle of its cell.
    ///
    /// As a map, a point has that as `x` and `y`, beside its cell in the level as `cx` and `cy`.
    pub fn as_point(&self) -> Option<Vec2> {
        let Self::Map(members) = self else { return None };
        let number = |key: &str| members.get(key)?.as_f64();
        number("cx").and(number("cy")).and(number("x").zip(number("y"))).map(Vec2::from)
    }

    /// Gives each LDtk point in this value its place, from its cell.
    pub(crate) fn place_points(&mut self, origin: Vec2, cell_size: f64) {
        self.set_points(&|point| {
            let Self::Map(members) = point else { return None };
            let middle = |key: &str| Some((members.get(key)?.as_f64()? + 0.5) * cell_size);
            Some(origin + Vec2::new(middle("cx")?, middle("cy")?))
        });
    }

    pub(crate) fn translate(&mut self, delta: Vec2) {
        self.set_points(&|point| Some(point.as_point()? + delta));
    }

    fn set_points(&mut self, place: &dyn Fn(&Self) -> Option<Vec2>) {
        match (place(self), self) {
            (Some(Vec2 { x, y }), Self::Map(members)) => {
                members.extend([("x".into(), Self::Float(x)), ("y".into(), Self::Float(y))]);
            }
            (_, Self::List(items)) => items.iter_mut().for_each(|item| item.set_points(place)),
            _ => {}
        }
    }

    /// JSON does not tell 1 from 1.0, so `floats` says what the editor declared.
    pub(crate) fn from_value(value: &Value, floats: bool) -> Self {
        let number = |number: f64| {
            let whole = !floats && number as i64 as f64 == number;
            if whole { Self::Int(number as i64) } else { Self::Float(number) }
        };
        let inner = |value| Self::from_value(value, floats);
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Number(value) => number(*value),
            Value::Text(text) => Self::Text(text.clone()),
            Value::Cells(cells) => Self::List(cells.iter().map(|n| number((*n).into())).collect()),
            Value::List(items) => Self::List(items.iter().map(inner).collect()),
            Value::Map(fields) => Self::Map(
                fields.iter().map(|(key, value)| (key.to_string(), inner(value))).collect(),
            ),
        }
    }

    /// The same as the core's plain data, which holds only finite numbers. Others become text.
    pub(crate) fn to_plain(&self) -> carom::Value {
        match self {
            Self::Null => carom::Value::Null,
            Self::Bool(flag) => (*flag).into(),
            Self::Int(number) => (*number).into(),
            Self::Float(number) if number.is_finite() => (*number).into(),
            Self::Float(number) => number.to_string().into(),
            Self::Text(text) => text.as_str().into(),
            Self::List(items) => items.iter().map(Self::to_plain).collect(),
            Self::Map(members) => {
                carom::Value::map(members.iter().map(|(key, it)| (key, it.to_plain())))
            }
        }
    }

    /// Roughly how many small values a copy of this costs.
    fn weight(&self) -> u64 {
        match self {
            Self::Text(text) => text_weight(text),
            Self::List(items) => 1 + items.iter().map(Self::weight).sum::<u64>(),
            Self::Map(members) => 1 + weight(members),
            _ => 1,
        }
    }
}

pub(crate) fn text_weight(text: &str) -> u64 {
    1 + text.len() as u64 / 64
}

pub(crate) fn weight(properties: &Properties) -> u64 {
    properties.iter().map(|(name, value)| text_weight(name) - 1 + value.weight()).sum()
}
