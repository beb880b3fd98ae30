//! The game's own data on a box or a tile.

pub(crate) mod stored;

use std::ops::Index;

use crate::digest::Digest;
use crate::error::{Error, Result};

/// Plain data, as JSON has it, so that it can be saved and can cross into other languages.
///
/// ```
/// use carom::Value;
///
/// let data = Value::map([("damage", 12.into()), ("knockback", [3.5, -2.0].into())]);
/// assert_eq!(data["damage"].as_i64(), Some(12));
/// assert_eq!(data["knockback"][0].as_f64(), Some(3.5));
/// assert_eq!(data["poison"], Value::Null);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// Nothing.
    #[default]
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number. A box takes only finite ones.
    Float(f64),
    /// A string.
    Text(String),
    /// Values in order.
    List(Vec<Value>),
    /// Named values in order. A box takes each name only once.
    Map(Vec<(String, Value)>),
}

impl Value {
    /// How deep lists and maps may nest in a box's data.
    pub const MAX_DEPTH: usize = 32;

    /// A map of these entries.
    pub fn map(entries: impl IntoIterator<Item = (impl Into<String>, Value)>) -> Self {
        Self::Map(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    /// A map's entry.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let Self::Map(entries) = self else { return None };
        entries.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// The truth, if this is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(truth) = self { Some(*truth) } else { None }
    }

    /// The number, if this is a whole one of either kind.
    pub fn as_i64(&self) -> Option<i64> {
        match *self {
            Self::Int(number) => Some(number),
            Self::Float(number) if number.abs() < 9e18 && number as i64 as f64 == number => {
                Some(number as i64)
            }
            _ => None,
        }
    }

    /// The number, if this is one of either kind.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// The string, if this is one.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The items, if this is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// Checks that JSON can hold this, which lies within `depth` lists and maps.
    pub(crate) fn check(&self, depth: usize) -> Result<()> {
        match self {
            Self::Float(number) if !number.is_finite() => Err(Error::invalid(format_args!(
                "data must hold finite numbers, but holds {number}"
            ))),
            Self::List(_) | Self::Map(_) if depth >= Self::MAX_DEPTH => {
                Err(Error::invalid(format_args!("data may nest {} deep at most", Self::MAX_DEPTH)))
            }
            Self::List(items) => items.iter().try_for_each(|item| item.check(depth + 1)),
            Self::Map(entries) => match repeated(entries.iter().map(|(key, _)| key.as_str())) {
                Some(key) => Err(Error::invalid(format_args!("data has the key {key:?} twice"))),
                None => entries.iter().try_for_each(|(_, value)| value.check(depth + 1)),
            },
            _ => Ok(()),
        }
    }

    pub(crate) fn digest(&self, digest: Digest) -> Digest {
        // JavaScript cannot tell 1 from 1.0, so they hash alike.
        if let Some(whole) = self.as_i64() {
            return digest.word(0).word(whole as u64);
        }
        match self {
            Self::Null | Self::Int(_) => digest.word(1),
            Self::Bool(truth) => digest.word(2).word(u64::from(*truth)),
            Self::Float(number) => digest.word(3).number(*number),
            Self::Text(text) => digest.word(4).text(text),
            Self::List(items) => items
                .iter()
                .fold(digest.word(5).word(items.len() as u64), |digest, item| item.digest(digest)),
            Self::Map(entries) => entries
                .iter()
                .fold(digest.word(6).word(entries.len() as u64), |digest, (key, value)| {
                    value.digest(digest.text(key))
                }),
        }
    }
}

/// A map's entry, or [`Value::Null`] if there is none.
impl Index<&str> for Value {
    type Output = Value;

    fn index(&self, key: &str) -> &Value {
        self.get(key).unwrap_or(&Value::Null)
    }
}

/// A list's item, or [`Value::Null`] if there is none.
impl Index<usize> for Value {
    type Output = Value;

    fn index(&self, index: usize) -> &Value {
        self.as_list().and_then(|items| items.get(index)).unwrap_or(&Value::Null)
    }
}

macro_rules! conversions {
    ($($from:ty => $variant:ident),+) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}

conversions!(bool => Bool, i32 => Int, u32 => Int, i64 => Int, f64 => Float);
conversions!(&str => Text, String => Text);

impl<V: Into<Value>> FromIterator<V> for Value {
    fn from_iter<I: IntoIterator<Item = V>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl<V: Into<Value>, const N: usize> From<[V; N]> for Value {
    fn from(items: [V; N]) -> Self {
        items.into_iter().collect()
    }
}

/// The places of `names`, in the order of the names.
pub(crate) fn in_order(names: &[&str]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..names.len()).collect();
    places.sort_unstable_by_key(|&place| names[place]);
    places
}

/// A name that stands twice among `names`.
pub(crate) fn repeated<'n>(names: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    let names: Vec<&str> = names.collect();
    in_order(&names).windows(2).find(|two| names[two[0]] == names[two[1]]).map(|two| names[two[0]])
}
