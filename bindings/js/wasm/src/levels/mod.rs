//! The module behind `carom/levels`.

mod files;
mod image;
mod level;
mod sprite;

use carom::Shape;
use carom_levels::{Warning, WarningKind};

use crate::plain::Bytes;
use crate::wire::{Fault, Give, Output};

impl From<carom_levels::Error> for Fault {
    fn from(error: carom_levels::Error) -> Self {
        Self(error.to_string())
    }
}

/// A shape on its way to the other module.
fn saved(shape: impl Into<Shape>) -> Bytes {
    Bytes(shape.into().to_bytes())
}

impl Give for &Warning {
    fn give(self, output: &mut Output) {
        let kind = match self.kind {
            WarningKind::BadPolygon => "bad-polygon",
            WarningKind::NoCollision => "no-collision",
            WarningKind::Assumed => "assumed",
            _ => "unsupported",
        };
        output.give((kind, self.message.as_str(), self.position));
    }
}
