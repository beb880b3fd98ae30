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

pub use box_set::{Animation, BoxSet, Frame};
pub use boxes::{Hitbox, Hurtbox, Repeat};
pub(crate) use fighters::{BoxContact, Combat, Fighter, Playback};
pub use fighters::{Clash, FighterRef, Strike};
pub(crate) use stored::{StoredBox, StoredHitbox, StoredSet};

use crate::error::Error;
use crate::value::{Value, in_order, repeated};

/// `error`, saying where it happened.
#[cold]
fn within(place: impl std::fmt::Display, error: Error) -> Error {
    Error::new(error.kind(), format_args!("{place}: {error}"))
}
