//! What custom properties say about collision.

use carom::Vec2;

use super::words::{NameCategory, is_among, is_one_way, of_name, words};
use crate::property::Property;
use crate::raw::Label;

const SOLID_KEYS: &str = "solid collides collide collision collisions collidable collider \
    cancollide blocked blocking blocks block wall obstacle impassable";
const PASSABLE_KEYS: &str = "passable walkable sensor trigger nocollide nocollision";

/// A property's name in plain letters, without `is` or `has` in front.
fn key(name: &str) -> String {
    let words = words(name);
    words.iter().skip_while(|word| is_among(word, "is has")).map(String::as_str).collect()
}

/// Whether a value means yes. Old maps have only text, and may just name the property.
fn truth(value: &Property) -> Option<bool> {
    match value {
        Property::Bool(flag) => Some(*flag),
        Property::Text(text) => Some(!is_among(&text.trim().to_lowercase(), "false no 0 none off")),
        _ => value.as_f64().map(|number| number != 0.0),
    }
}

/// Whether a label's properties call it solid, and which of them does.
pub fn solid_by_property(label: &Label) -> Option<(bool, &str)> {
    let verdicts = label.properties.iter().filter_map(|(name, value)| {
        let (key, text) = (key(name), value.as_str().unwrap_or_default());
        let solid = match &*key {
            "bodytype" => match &*text.to_lowercase() {
                "static" | "kinematic" => true,
                "dynamic" => false,
                _ => return None,
            },
            "walkable" | "passable" => !truth(value)?,
            _ if is_among(&key, PASSABLE_KEYS) => truth(value)?.then_some(false)?,
            _ if is_among(&key, SOLID_KEYS) => {
                truth(value)?
                    && of_name(text).is_none_or(|it| it.category != NameCategory::Passable)
            }
            _ if is_one_way(&key) => truth(value)?.then_some(true)?,
            _ => return None,
        };
        // `solid = false` beside `oneway = true` is a platform, but a sensor never blocks.
        let rank = if key == "sensor" || key == "trigger" { 0 } else { 2 - u8::from(solid) };
        Some((rank, solid, name.as_str()))
    });
    verdicts.min().map(|(_, solid, name)| (solid, name))
}

/// Whether a property bears on what is solid.
pub fn is_about_collision(name: &str, value: &Property) -> bool {
    let label = Label { properties: [(name.to_owned(), value.clone())].into(), ..Label::default() };
    solid_by_property(&label).is_some() || one_way(&label).is_some()
}

fn direction(name: &str) -> Option<Vec2> {
    words(name).iter().find_map(|word| match &**word {
        "up" | "top" | "north" => Some(Vec2::UP),
        "down" | "bottom" | "south" => Some(Vec2::DOWN),
        "left" | "west" => Some(Vec2::LEFT),
        "right" | "east" => Some(Vec2::RIGHT),
        _ => None,
    })
}

/// What a label says of being one-way, if anything: the facing, or `None` for "it is not".
pub fn one_way(label: &Label) -> Option<Option<Vec2>> {
    let by_property = label.properties.iter().find_map(|(name, value)| {
        let (key, text) = (key(name), value.as_str().unwrap_or_default());
        if is_one_way(&key) {
            return Some(truth(value)?.then(|| direction(text).unwrap_or(Vec2::UP)));
        }
        let names_a_kind = is_among(&key, SOLID_KEYS) || is_among(&key, "type kind collisiontype");
        (names_a_kind && is_one_way(&words(text).concat())).then_some(Some(Vec2::UP))
    });
    // `oneway_left` may well be the left end of a platform, so a name always faces up.
    let by_name = || label.names().any(|name| is_one_way(&words(name).concat()));
    by_property.or_else(|| by_name().then_some(Some(Vec2::UP)))
}
