//! The module behind `carom/levels`.

mod files;
mod image;
mod level;
mod sprite;

use carom::Shape;
use carom_levels::Warning;

use crate::values::Bytes;
use crate::wire::{CallError, Encode, Output};

impl From<carom_levels::Error> for CallError {
    fn from(error: carom_levels::Error) -> Self {
        Self(error.to_string().into())
    }
}

/// A shape on its way to the other module.
fn shape_bytes(shape: impl Into<Shape>) -> Bytes {
    Bytes(shape.into().to_bytes())
}

impl Encode for &Warning {
    fn encode(self, output: &mut Output) {
        output.write((self.kind.to_string(), self.message.as_str(), self.position));
    }
}
