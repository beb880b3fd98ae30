//! Numbers, text, lists and other plain values on the wire. JavaScript has checked their types, and
//! the range of each whole number.

use carom::{Rect, Value, Vec2};

use crate::wire::{Decode, Encode, Input, Output, Result};

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Decode<'_> for $number {
            fn decode(input: &mut Input<'_>) -> Result<Self> {
                Ok(input.number() as Self)
            }
        }

        impl Encode for $number {
            fn encode(self, output: &mut Output) {
                output.number(self as f64);
            }
        }
    )+};
}

numbers!(f64, i32, u32, u64, usize);

impl Encode for () {
    fn encode(self, _: &mut Output) {}
}

impl Decode<'_> for bool {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        Ok(input.number() != 0.0)
    }
}

impl Encode for bool {
    fn encode(self, output: &mut Output) {
        output.number(self.into());
    }
}

impl Decode<'_> for Vec2 {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        Ok(Self::new(input.number(), input.number()))
    }
}

impl Encode for Vec2 {
    fn encode(self, output: &mut Output) {
        output.write((self.x, self.y));
    }
}

impl Encode for Rect {
    fn encode(self, output: &mut Output) {
        output.write((self.x(), self.y(), self.size()));
    }
}

impl<'a> Decode<'a> for &'a [u8] {
    fn decode(input: &mut Input<'a>) -> Result<Self> {
        Ok(input.bytes())
    }
}

/// The contents of a `Float64Array`, as pairs.
impl<'a> Decode<'a> for &'a [[f64; 2]] {
    fn decode(input: &mut Input<'a>) -> Result<Self> {
        Ok(bytemuck::cast_slice(input.bytes()))
    }
}

/// As a result, a `Uint8Array`.
pub struct Bytes(pub Vec<u8>);

impl Encode for Bytes {
    fn encode(self, output: &mut Output) {
        output.bytes(&self.0);
    }
}

impl<'a> Decode<'a> for &'a str {
    fn decode(input: &mut Input<'a>) -> Result<Self> {
        Ok(str::from_utf8(input.bytes()).expect("JavaScript sends UTF-8"))
    }
}

impl Encode for &str {
    fn encode(self, output: &mut Output) {
        output.bytes(self.as_bytes());
    }
}

impl Encode for String {
    fn encode(self, output: &mut Output) {
        output.write(self.as_str());
    }
}

impl<'a, T: Decode<'a>> Decode<'a> for Option<T> {
    fn decode(input: &mut Input<'a>) -> Result<Self> {
        if input.read()? { input.read().map(Some) } else { Ok(None) }
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(self, output: &mut Output) {
        output.write(self.is_some());
        if let Some(value) = self {
            output.write(value);
        }
    }
}

impl<'a, T: Decode<'a>> Decode<'a> for Vec<T> {
    fn decode(input: &mut Input<'a>) -> Result<Self> {
        let count = input.number() as usize;
        let mut items = Self::with_capacity(count);
        for _ in 0..count {
            items.push(input.read()?);
        }
        Ok(items)
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(self, output: &mut Output) {
        output.list(self);
    }
}

impl Decode<'_> for Value {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        Ok(match input.read::<u32>()? {
            0 => Self::Null,
            1 => Self::Bool(input.read()?),
            2 => Self::Int(input.number() as i64),
            3 => Self::Float(input.read()?),
            4 => Self::Text(input.read::<&str>()?.to_owned()),
            5 => Self::List(input.read()?),
            _ => Self::map(input.read::<Vec<(&str, Self)>>()?),
        })
    }
}

impl Encode for &Value {
    fn encode(self, output: &mut Output) {
        match self {
            Value::Bool(truth) => output.write((1, *truth)),
            Value::Int(number) => output.write((2, *number as f64)),
            Value::Float(number) => output.write((3, *number)),
            Value::Text(text) => output.write((4, text.as_str())),
            Value::List(items) => {
                output.write(5);
                output.list(items);
            }
            Value::Map(entries) => {
                output.write(6);
                output.list(entries.iter().map(|(key, value)| (key.as_str(), value)));
            }
            _ => output.write(0),
        }
    }
}

impl Encode for Value {
    fn encode(self, output: &mut Output) {
        output.write(&self);
    }
}
