//! What the usual English names of layers and objects suggest. Words match whole.

/// What a name suggests. Where its words disagree, the first of these wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameCategory {
    /// Something to walk into: a ladder, water, a coin.
    Passable,
    /// Something to look at.
    Scenery,
    /// A character, or where one appears.
    Actor,
    /// It exists for collision alone.
    Collision,
    Wall,
    /// Often solid, but not always.
    Obstacle,
    /// A platform or a slope, which shows that the game is seen from the side.
    Platform,
    /// Solid in a platformer, but the floor in a game seen from above.
    Ground,
    /// A level's main layer, whatever that holds.
    Main,
}

const CATEGORIES: [(NameCategory, &str); 9] = [
    (
        NameCategory::Passable,
        "ladder climb climbable rope vine water liquid swim lava acid poison coin gem diamond star \
         key item loot pickup collectible collectable powerup heart fruit spike hazard danger trap \
         damage death deadly kill killing killzone hurt trigger event sensor checkpoint exit goal \
         finish door portal warp teleport teleporter transition switch lever button sign camera \
         passable walkable nocollide nocollision nonsolid touch",
    ),
    (
        NameCategory::Scenery,
        "background bg backdrop backwall back parallax sky cloud shadow shading light lighting torch \
         deco decor decoration decal detail overlay wallpaper empty air nav navigation path waypoint",
    ),
    (
        NameCategory::Actor,
        "player hero enemy enemie mob monster npc spawn spawner spawnpoint start",
    ),
    (NameCategory::Collision, "collision collider collide collidable colision coll solid"),
    (NameCategory::Wall, "wall"),
    (
        NameCategory::Obstacle,
        "obstacle barrier impassable blocker blocked blocking physics bound boundary boundarie border",
    ),
    (NameCategory::Platform, "platform plattform ledge slope ramp block brick crate ceiling"),
    (
        NameCategory::Ground,
        "ground floor terrain land dirt earth soil stone rock grass sand ice snow metal",
    ),
    (NameCategory::Main, "main world level map"),
];

/// These only say where a solid is, or what it is for: `Sky Platforms`, `Water Collision`.
const QUALIFIERS: &str = "sky cloud air water lava start exit goal finish player hero";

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

impl NameCategory {
    pub fn is_solid(self) -> bool {
        self >= Self::Collision
    }
}

/// What one name suggests.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct NameMeaning<'a> {
    pub category: NameCategory,
    /// Some of its words suggest a solid, and others the opposite.
    pub mixed: bool,
    /// It has words that suggest nothing, so it may be a phrase: `Go to second floor`.
    pub partial: bool,
    pub name: &'a str,
}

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

pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

pub fn of_word(word: &str) -> Option<NameCategory> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    let fits = |list| is_among(word, list) || is_among(singular, list);
    CATEGORIES.iter().find(|(_, list)| fits(list)).map(|(category, _)| *category)
}

pub fn of_name(name: &str) -> Option<NameMeaning<'_>> {
    let words = words(name);
    let meaning = |category, mixed, partial| Some(NameMeaning { category, mixed, partial, name });
    let negated = words.windows(2).filter(|pair| is_among(&pair[0], "no non not"));
    if let Some(category) = negated.filter_map(|pair| of_word(&pair[1])).min() {
        return match &*words.concat() {
            _ if category.is_solid() => meaning(NameCategory::Scenery, false, false),
            joined if joined.ends_with("walkable") || joined.ends_with("passable") => {
                meaning(NameCategory::Obstacle, false, false)
            }
            _ => None,
        };
    }
    let one_way = is_one_way(&words.concat());
    let all = || words.iter().filter_map(|word| of_word(word));
    let solid =
        all().chain(one_way.then_some(NameCategory::Platform)).filter(|it| it.is_solid()).min();
    let solid = solid.filter(|it| *it != NameCategory::Main);
    let counted = words.iter().filter(|word| solid.is_none() || !is_among(word, QUALIFIERS));
    let category = counted.filter_map(|word| of_word(word)).chain(solid).min()?;
    let mixed = solid.is_some() && all().any(|it| !it.is_solid());
    meaning(category, mixed, !one_way && all().count() < words.len())
}

pub fn is_one_way(letters: &str) -> bool {
    ONE_WAY.iter().any(|usual| letters.contains(usual))
}
