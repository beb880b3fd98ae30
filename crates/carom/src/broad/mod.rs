//! Indexes of bounds. They know no shapes, and they are caches: no result depends on their history.

mod index;
mod select;

pub(crate) use index::Index;
pub(crate) use select::{Select, Tag};
