//! What the usual names and properties say about a thing.

use carom::Vec2;

use crate::draft::Label;
use crate::property::Property;

/// What a name suggests. Where its words disagree, the first of these wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sense {
    /// Something to walk into: a ladder, water, a coin.
    Passable,
    /// Something to look at.
    Scenery,
    /// It exists for collision alone.
    Collision,
    /// Someone, or where someone appears.
    Actor,
    Wall,
    /// A platform or a slope, which shows that the game is seen from the side.
    Ledge,
    /// Solid in a platformer, but the floor in a game seen from above.
    Ground,
}

const SENSES: [(Sense, &str); 7] = [
    (
        Sense::Passable,
        "ladder climb climbable rope vine water liquid swim lava acid poison coin gem diamond star \
         key pickup collectible collectable powerup loot heart fruit spike hazard danger trap damage \
         death deadly kill killzone hurt trigger sensor checkpoint exit goal finish door portal warp \
         teleport teleporter switch lever button sign camera passable walkable nocollide nocollision \
         nonsolid touch",
    ),
    (
        Sense::Scenery,
        "background bg backdrop backwall back parallax sky cloud shadow shading light lighting torch \
         deco decor decal wallpaper empty air nav navigation path",
    ),
    (Sense::Collision, "collision collider collide collidable colision coll solid blocker physics"),
    (Sense::Actor, "player hero enemy enemie mob monster npc spawn spawner start"),
    (
        Sense::Wall,
        "wall obstacle barrier impassable blocked blocking bound boundary boundarie border",
    ),
    (Sense::Ledge, "platform plattform ledge slope ramp block brick crate ceiling"),
    (
        Sense::Ground,
        "ground floor terrain land dirt earth soil stone rock grass sand ice snow metal",
    ),
];

const SOLID_KEYS: &str = "solid collides collide collision collisions collidable collider \
    cancollide blocked blocking blocks block wall obstacle impassable";
const PASSABLE_KEYS: &str = "passable walkable sensor trigger nocollide nocollision";
const ONE_WAY: [&str; 8] = [
    "oneway",
    "jumpthrough",
    "jumpthru",
    "dropthrough",
    "fallthrough",
    "semisolid",
    "onesided",
    "passthroughplatform",
];

/// `"oneWay_Platforms2"` gives `one`, `way` and `platforms`.
pub fn words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut letters = name.chars().peekable();
    let mut last = ' ';
    while let Some(letter) = letters.next() {
        let ends_capitals =
            last.is_uppercase() && letters.peek().is_some_and(|next| next.is_lowercase());
        if !letter.is_alphabetic()
            || (letter.is_uppercase() && (last.is_lowercase() || ends_capitals))
        {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
            word.extend(letter.to_lowercase());
        }
        last = letter;
    }
    words.retain(|word| !word.is_empty());
    words
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn sense_of_word(word: &str) -> Option<Sense> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    let fits = |list| is_among(word, list) || is_among(singular, list);
    SENSES.iter().find(|(_, list)| fits(list)).map(|(sense, _)| *sense)
}

fn sense_of_name(name: &str) -> Option<Sense> {
    let words = words(name);
    let sense = words.iter().filter_map(|word| sense_of_word(word)).min();
    let denied = words.iter().any(|word| is_among(word, "no non not"));
    match sense {
        Some(Sense::Passable) if denied => Some(Sense::Wall),
        Some(_) if denied => Some(Sense::Scenery),
        None | Some(Sense::Actor) if is_one_way(&words.concat()) => Some(Sense::Ledge),
        _ => sense,
    }
}

/// The strongest sense among a label's names, and the name that has it.
pub fn sense(label: &Label) -> Option<(Sense, &str)> {
    label.names().filter_map(|name| Some((sense_of_name(name)?, name.as_str()))).min()
}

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
                truth(value)? && sense_of_name(text) != Some(Sense::Passable)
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

fn is_one_way(letters: &str) -> bool {
    ONE_WAY.iter().any(|usual| letters.contains(usual))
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
