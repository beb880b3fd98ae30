//! What a slice or a layer is for, by its name.

/// What a slice or a layer of a sprite is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoxRole {
    /// It deals damage.
    Hitbox,
    /// It takes damage.
    Hurtbox,
    /// It is no part of combat and no part of the picture: a pivot, say, or the body that moves.
    Other,
}

fn letters(name: &str) -> String {
    name.to_lowercase().chars().filter(|letter| letter.is_alphabetic()).collect()
}

/// Most layers are art, and may well be called "attack", so only a plain name makes boxes.
pub fn of_layer_name(name: &str) -> Option<BoxRole> {
    let name = letters(name);
    let is = |short: &str, long: &[&str]| name == short || long.iter().any(|it| name.contains(it));
    if is("hurt", &["hurtbox", "vulnerable"]) {
        Some(BoxRole::Hurtbox)
    } else if is("hit", &["hitbox", "attackbox", "damagebox"]) {
        Some(BoxRole::Hitbox)
    } else {
        is("boxes", &["collision", "collider", "pushbox"]).then_some(BoxRole::Other)
    }
}

/// What the name or the user data of a slice says, if anything.
pub fn of_slice_name(name: &str) -> Option<BoxRole> {
    let words: Vec<String> = crate::solidity::words(name);
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    of_layer_name(name).or(if has(&["hurt"]) {
        Some(BoxRole::Hurtbox)
    } else if has(&["hit", "attack", "atk", "damage", "strike", "weapon", "sword", "punch", "kick"])
    {
        Some(BoxRole::Hitbox)
    } else {
        has(&["pivot", "origin", "anchor", "muzzle"]).then_some(BoxRole::Other)
    })
}
