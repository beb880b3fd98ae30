//! Levels, which cross to JavaScript whole.

use carom::{Shape, Tile, Value, Vec2};
use carom_levels::{CellShape, Level, Object, Options, Outcome, Properties, Property};

use super::files::{Attempt, Files};
use super::shape_bytes;
use crate::wire::{Decode, Encode, Input, Output, Result};

export!(level_read);

fn level_read(files: Files<'_>, options: Options) -> Result<Attempt<Level>> {
    files.read(|name, bytes, resolve| Level::from_bytes(name, bytes, &options, resolve))
}

/// A symbol, or the bytes of a map that holds a tile in cell (0, 0).
impl Decode<'_> for CellShape {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        if !input.read::<bool>()? {
            return Ok(char::from_u32(input.read()?).unwrap_or_default().into());
        }
        let tile = match Shape::from_bytes(input.bytes())? {
            Shape::TileMap(map) => map.get((0, 0)).cloned(),
            _ => None,
        };
        Ok(tile.map_or_else(|| Tile::new(Vec::<Shape>::new()), Ok)?.into())
    }
}

impl Decode<'_> for Options {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        let mut options = Self::new();
        options = input.read::<Option<Vec<&str>>>()?.into_iter().fold(options, Self::solid);
        options = input.read::<Vec<&str>>()?.into_iter().fold(options, Self::level);
        options = input.read::<Option<i32>>()?.into_iter().fold(options, Self::depth);
        for (name, layer) in input.read::<Vec<(&str, &str)>>()? {
            options = options.layer(name, layer);
        }
        for (name, shape) in input.read::<Vec<(&str, CellShape)>>()? {
            options = options.shape(name, shape);
        }
        options = input.read::<Option<Vec2>>()?.into_iter().fold(options, Self::cell_size);
        Ok(input.read::<Option<Vec<&str>>>()?.into_iter().fold(options, Self::files))
    }
}

fn map_of(properties: &Properties) -> Value {
    Value::map(properties.iter().map(|(name, property)| (name, value_of(property))))
}

fn value_of(property: &Property) -> Value {
    match property {
        Property::Bool(truth) => Value::Bool(*truth),
        Property::Int(number) => Value::Int(*number),
        Property::Float(number) => Value::Float(*number),
        Property::Text(text) => Value::Text(text.clone()),
        Property::List(items) => items.iter().map(value_of).collect(),
        Property::Map(members) => map_of(members),
        _ => Value::Null,
    }
}

impl Encode for &Object {
    fn encode(self, output: &mut Output) {
        output.write((self.name(), self.class(), self.id()));
        output.list(self.tags().iter().map(String::as_str));
        output.write((map_of(self.properties()), self.layer(), self.level()));
        output.write((shape_bytes(self.shape()), self.position(), self.angle(), self.bounds()));
        output.list(self.points().iter().copied());
        output.write((self.is_solid(), self.one_way()));
    }
}

impl Encode for Level {
    fn encode(self, output: &mut Output) {
        output.list(self.objects());
        output.list(self.decisions().iter().map(|decision| {
            let outcome = match decision.outcome {
                Outcome::Solid => "solid",
                Outcome::OneWay => "one-way",
                Outcome::Plain => "plain",
                _ => "ignored",
            };
            (decision.name.as_str(), outcome, decision.reason.as_str(), decision.count)
        }));
        output.list(self.warnings());
        output.write(self.bounds());
        output.list(
            self.areas().map(|(name, bounds)| (name, bounds, self.properties_of(name).map(map_of))),
        );
        output.write(map_of(self.properties()));
        output.list(self.solid().iter().map(String::as_str));
        output.list(self.level_names().iter().map(String::as_str));
    }
}
