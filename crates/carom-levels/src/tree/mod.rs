//! One tree for XML and JSON, so that each format's logic stands once.

mod json;

mod tmx;

use carom::{MAX_COORDINATE, Vec2};

use crate::error::{Error, Result};

/// A parsed file, or a part of one. Tiled's XML is arranged as Tiled's JSON is.
#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    /// A list of whole numbers, at four bytes each: a layer has millions.
    Cells(Vec<u32>),
    List(Vec<Value>),
    /// Fields in the file's order.
    Map(Vec<(Box<str>, Value)>),
}

/// Parses a file as XML or JSON, by its content.
pub fn parse_text(text: &str) -> Result<Value> {
    if text.trim_start().starts_with('<') { tmx::parse(text) } else { json::parse(text) }
}

impl Value {
    /// A field, or `Null` if there is none.
    pub fn get(&self, key: &str) -> &Self {
        self.fields().iter().find(|field| *field.0 == *key).map_or(&Self::Null, |field| &field.1)
    }

    /// Moves a field out.
    pub fn take(&mut self, key: &str) -> Self {
        let Self::Map(fields) = self else { return Self::Null };
        let field = fields.iter_mut().find(|field| *field.0 == *key);
        field.map(|field| std::mem::take(&mut field.1)).unwrap_or_default()
    }

    pub fn fields(&self) -> &[(Box<str>, Self)] {
        if let Self::Map(fields) = self { fields } else { &[] }
    }

    pub fn has(&self, key: &str) -> bool {
        !matches!(self.get(key), Self::Null)
    }

    /// A text field, or `""`.
    pub fn text(&self, key: &str) -> &str {
        if let Self::Text(text) = self.get(key) { text } else { "" }
    }

    /// A text or number field as text, or `""`.
    pub fn name(&self, key: &str) -> String {
        match self.get(key) {
            Self::Number(number) => number.to_string(),
            _ => self.text(key).to_owned(),
        }
    }

    /// A field that is true or false, in any of the ways that editors write it.
    pub fn flag(&self, key: &str) -> Option<bool> {
        match self.get(key) {
            Self::Bool(flag) => Some(*flag),
            Self::Number(number) => Some(*number != 0.0),
            Self::Text(text) => Some(!matches!(text.trim(), "" | "0" | "false")),
            _ => None,
        }
    }

    /// The items of a list field. A missing list is empty.
    pub fn list(&self, key: &str) -> Result<&[Self]> {
        match self.get(key) {
            Self::List(items) => Ok(items),
            Self::Null => Ok(&[]),
            other => Err(other.refuse(key, "a list of records")),
        }
    }

    /// The items of a field that lists whole numbers. A missing list is empty.
    pub fn whole_numbers(&self, key: &str) -> Result<&[u32]> {
        match self.get(key) {
            Self::Cells(cells) => Ok(cells),
            Self::Null => Ok(&[]),
            Self::List(items) => {
                let is_whole =
                    |item: &Self| matches!(item, Self::Number(n) if as_cell(*n).is_some());
                let Some(index) = items.iter().position(|item| !is_whole(item)) else {
                    return Ok(&[]);
                };
                Err(items[index].refuse(&format!("{key}[{index}]"), "a whole number from 0"))
            }
            other => Err(other.refuse(key, "a list of whole numbers")),
        }
    }

    /// This value as a coordinate. `name` is what an error calls it.
    pub fn as_number(&self, name: &str) -> Result<f64> {
        let number = match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        number
            .filter(|number: &f64| number.abs() <= MAX_COORDINATE)
            .ok_or_else(|| self.refuse(name, "a number within ±1e15"))
    }

    pub fn number(&self, key: &str) -> Result<f64> {
        self.get(key).as_number(key)
    }

    pub fn number_or(&self, key: &str, default: f64) -> Result<f64> {
        if self.has(key) { self.number(key) } else { Ok(default) }
    }

    /// Two fields as a vector.
    pub fn vector_or(&self, x: &str, y: &str, default: Vec2) -> Result<Vec2> {
        Ok(Vec2::new(self.number_or(x, default.x)?, self.number_or(y, default.y)?))
    }

    /// A field that is a list of two numbers.
    pub fn pair(&self, key: &str) -> Result<Vec2> {
        match self.get(key) {
            Self::Cells(items) if items.len() == 2 => {
                Ok(Vec2::new(items[0].into(), items[1].into()))
            }
            Self::List(items) if items.len() == 2 => {
                Ok(Vec2::new(items[0].as_number(key)?, items[1].as_number(key)?))
            }
            other => Err(other.refuse(key, "a pair of numbers")),
        }
    }

    /// A field that is a size above zero.
    pub fn size(&self, key: &str) -> Result<f64> {
        let size = self.number(key)?;
        if size > 0.0 { Ok(size) } else { Err(self.get(key).refuse(key, "above zero")) }
    }

    /// A field that is a whole number which fits `T`.
    pub fn whole<T: TryFrom<i64>>(&self, key: &str) -> Result<T> {
        let number = self.number(key)?;
        let whole = (number.fract() == 0.0).then(|| T::try_from(number as i64).ok()).flatten();
        whole.ok_or_else(|| self.get(key).refuse(key, "a whole number in its usual range"))
    }

    pub fn whole_or<T: TryFrom<i64>>(&self, key: &str, default: T) -> Result<T> {
        if self.has(key) { self.whole(key) } else { Ok(default) }
    }

    /// The error for this value being other than `wanted`.
    pub fn refuse(&self, name: &str, wanted: &str) -> Error {
        let found = match self {
            Self::Null => "missing".to_owned(),
            Self::Bool(flag) => flag.to_string(),
            Self::Number(number) => format!("{number:?}"),
            Self::Text(text) => quote(text),
            Self::Cells(_) | Self::List(_) => "another list".to_owned(),
            Self::Map(_) => "a record".to_owned(),
        };
        Error::invalid(format_args!("{name} must be {wanted}, but is {found}"))
    }
}

/// The start of some text from a file, for a message.
pub fn quote(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

fn as_cell(number: f64) -> Option<u32> {
    (f64::from(number as u32) == number).then_some(number as u32)
}
