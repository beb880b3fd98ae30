//! What levels, sprites and images say of themselves, as values.

use carom::{Rect, Value, Vec2};
use carom_levels::{Image, Level, Object, Properties, Property, Sprite, Warning};

use crate::status::Result;

fn list<T>(items: impl IntoIterator<Item = T>, convert: impl FnMut(T) -> Value) -> Value {
    Value::List(items.into_iter().map(convert).collect())
}

fn texts(items: &[String]) -> Value {
    list(items, |text| text.as_str().into())
}

fn count(count: impl TryInto<i64>) -> Value {
    count.try_into().map_or(Value::Null, Value::Int)
}

fn point(point: Vec2) -> Value {
    Value::map([("x", point.x.into()), ("y", point.y.into())])
}

fn rect(rect: Rect) -> Value {
    let sides =
        [("x", rect.x()), ("y", rect.y()), ("width", rect.width()), ("height", rect.height())];
    Value::map(sides.map(|(name, number)| (name, number.into())))
}

fn properties(properties: &Properties) -> Value {
    Value::map(properties.iter().map(|(name, value)| (name, property(value))))
}

fn property(value: &Property) -> Value {
    match value {
        Property::Bool(flag) => Value::Bool(*flag),
        Property::Int(number) => Value::Int(*number),
        Property::Float(number) => Value::Float(*number),
        Property::Text(text) => text.as_str().into(),
        Property::List(items) => list(items, property),
        Property::Map(entries) => properties(entries),
        _ => Value::Null,
    }
}

fn warning(warning: &Warning) -> Value {
    Value::map([
        ("kind", warning.kind.to_string().into()),
        ("message", warning.message.as_str().into()),
        ("position", warning.position.map_or(Value::Null, point)),
    ])
}

pub(super) fn describe_object(object: &Object) -> Value {
    Value::map([
        ("name", object.name().into()),
        ("class", object.class().into()),
        ("id", object.id().into()),
        ("tags", texts(object.tags())),
        ("layer", object.layer().into()),
        ("level", object.level().into()),
        ("solid", object.is_solid().into()),
        ("one_way", object.one_way().map_or(Value::Null, point)),
        ("points", list(object.points().iter().copied(), point)),
        ("properties", properties(object.properties())),
    ])
}

pub fn describe_level(level: &mut Level) -> Result<Value> {
    let area = |(name, bounds): (&str, Rect)| {
        let own = level.properties_of(name).map_or(Value::Null, properties);
        Value::map([("name", name.into()), ("bounds", rect(bounds)), ("properties", own)])
    };
    let decisions = list(level.decisions(), |it| {
        let (outcome, reason) = (it.outcome.to_string().into(), it.reason.as_str().into());
        Value::map([
            ("name", it.name.as_str().into()),
            ("outcome", outcome),
            ("reason", reason),
            ("count", count(it.count)),
        ])
    });
    Ok(Value::map([
        ("bounds", rect(level.bounds())),
        ("properties", properties(level.properties())),
        ("solid", texts(level.solid())),
        ("objects", list(level.objects(), describe_object)),
        ("areas", list(level.areas(), area)),
        ("level_names", texts(level.level_names())),
        ("decisions", decisions),
        ("warnings", list(level.warnings(), warning)),
    ]))
}

pub fn describe_sprite(sprite: &mut Sprite) -> Result<Value> {
    let animations = list(sprite.animations()?, |it| {
        let frames = list(it.frames, |it| {
            Value::map([("frame", count(it.frame)), ("milliseconds", count(it.milliseconds))])
        });
        Value::map([("name", it.name.into()), ("frames", frames), ("loops", it.loops.into())])
    });
    Ok(Value::map([
        ("width", count(sprite.width())),
        ("height", count(sprite.height())),
        ("frame_count", count(sprite.frame_count())),
        ("animations", animations),
        ("warnings", list(sprite.warnings(), warning)),
    ]))
}

pub fn describe_image(image: &mut Image) -> Result<Value> {
    Ok(Value::map([("width", count(image.width())), ("height", count(image.height()))]))
}
