//! Hitboxes, hurtboxes and their animations. The files here hold them as plain values, and
//! [`fighters`] puts them on bodies.

mod box_set;
mod boxes;
mod document;
mod document_reader;
mod document_shape;
mod fighters;
#[cfg(feature = "json")]
mod json;
mod stored;
mod value;

pub use box_set::{Animation, BoxSet, Frame};
pub use boxes::{Hitbox, Hurtbox, Repeat};
pub(crate) use fighters::{BoxContact, Combat, Fighter, Playback};
pub use fighters::{Clash, FighterRef, Strike};
pub(crate) use stored::{StoredBox, StoredHitbox, StoredSet};
pub use value::Value;

use crate::error::Error;

/// `error`, saying where it happened.
#[cold]
fn within(place: impl std::fmt::Display, error: Error) -> Error {
    Error::new(error.kind(), format_args!("{place}: {error}"))
}

/// The places of `names`, in the order of the names.
fn in_order(names: &[&str]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..names.len()).collect();
    places.sort_unstable_by_key(|&place| names[place]);
    places
}

/// A name that stands twice among `names`.
fn repeated<'n>(names: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    let names: Vec<&str> = names.collect();
    in_order(&names).windows(2).find(|two| names[two[0]] == names[two[1]]).map(|two| names[two[0]])
}
