//! Numbers, text, lists and other plain values on the wire. JavaScript has checked their types, and
//! the range of each whole number.

use carom::{Rect, Value, Vec2};

use crate::wire::{Give, Input, Output, Result, Take};

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Take<'_> for $number {
            fn take(input: &mut Input<'_>) -> Result<Self> {
                Ok(input.number() as Self)
            }
        }

        impl Give for $number {
            fn give(self, output: &mut Output) {
                output.number(self as f64);
            }
        }
    )+};
}

numbers!(f64, i32, u32, u64, usize);

impl Give for () {
    fn give(self, _: &mut Output) {}
}

impl Take<'_> for bool {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        Ok(input.number() != 0.0)
    }
}

impl Give for bool {
    fn give(self, output: &mut Output) {
        output.number(self.into());
    }
}

impl Take<'_> for Vec2 {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        Ok(Self::new(input.number(), input.number()))
    }
}

impl Give for Vec2 {
    fn give(self, output: &mut Output) {
        output.give((self.x, self.y));
    }
}

impl Give for Rect {
    fn give(self, output: &mut Output) {
        output.give((self.x(), self.y(), self.size()));
    }
}

impl<'a> Take<'a> for &'a [u8] {
    fn take(input: &mut Input<'a>) -> Result<Self> {
        Ok(input.bytes())
    }
}

/// The contents of a `Float64Array`, as pairs.
impl<'a> Take<'a> for &'a [[f64; 2]] {
    fn take(input: &mut Input<'a>) -> Result<Self> {
        Ok(bytemuck::cast_slice(input.bytes()))
    }
}

/// As an answer, a `Uint8Array`.
pub struct Bytes(pub Vec<u8>);

impl Give for Bytes {
    fn give(self, output: &mut Output) {
        output.bytes(&self.0);
    }
}

impl<'a> Take<'a> for &'a str {
    fn take(input: &mut Input<'a>) -> Result<Self> {
        Ok(str::from_utf8(input.bytes()).expect("JavaScript sends UTF-8"))
    }
}

impl Give for &str {
    fn give(self, output: &mut Output) {
        output.bytes(self.as_bytes());
    }
}

impl Give for String {
    fn give(self, output: &mut Output) {
        output.give(self.as_str());
    }
}

impl<'a, T: Take<'a>> Take<'a> for Option<T> {
    fn take(input: &mut Input<'a>) -> Result<Self> {
        if input.take()? { input.take().map(Some) } else { Ok(None) }
    }
}

impl<T: Give> Give for Option<T> {
    fn give(self, output: &mut Output) {
        output.give(self.is_some());
        if let Some(value) = self {
            output.give(value);
        }
    }
}

impl<'a, T: Take<'a>> Take<'a> for Vec<T> {
    fn take(input: &mut Input<'a>) -> Result<Self> {
        let count = input.number() as usize;
        let mut items = Self::with_capacity(count);
        for _ in 0..count {
            items.push(input.take()?);
        }
        Ok(items)
    }
}

impl<T: Give> Give for Vec<T> {
    fn give(self, output: &mut Output) {
        output.list(self);
    }
}

impl Take<'_> for Value {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        Ok(match input.take::<u32>()? {
            0 => Self::Null,
            1 => Self::Bool(input.take()?),
            2 => Self::Int(input.number() as i64),
            3 => Self::Float(input.take()?),
            4 => Self::Text(input.take::<&str>()?.to_owned()),
            5 => Self::List(input.take()?),
            _ => Self::map(input.take::<Vec<(&str, Self)>>()?),
        })
    }
}

impl Give for &Value {
    fn give(self, output: &mut Output) {
        match self {
            Value::Bool(truth) => output.give((1, *truth)),
            Value::Int(number) => output.give((2, *number as f64)),
            Value::Float(number) => output.give((3, *number)),
            Value::Text(text) => output.give((4, text.as_str())),
            Value::List(items) => {
                output.give(5);
                output.list(items);
            }
            Value::Map(entries) => {
                output.give(6);
                output.list(entries.iter().map(|(key, value)| (key.as_str(), value)));
            }
            _ => output.give(0),
        }
    }
}

impl Give for Value {
    fn give(self, output: &mut Output) {
        output.give(&self);
    }
}
