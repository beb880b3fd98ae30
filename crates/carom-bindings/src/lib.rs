//! What carom's language bindings share.
#![forbid(unsafe_code)]

mod body_table;

pub use body_table::BodyTable;
