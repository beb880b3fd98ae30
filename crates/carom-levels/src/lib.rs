//! Collision for [`carom`] from the files that editors save: Tiled, LDtk, Aseprite, PNG and CSV.
#![forbid(unsafe_code)]

mod affine;
mod aseprite;
mod build;
mod catalog;
mod editor_shape;
mod error;
mod files;
mod format;
mod grid;
mod image;
mod image_level;
mod ldtk;
mod level;
mod limits;
mod object;
mod options;
mod other_editors;
mod property;
mod raw;
mod report;
mod room;
mod solidity;
mod text;
mod tiled;
mod tree;
mod unpack;

pub use aseprite::{BoxRole, Sprite, SpriteAnimation, SpriteBox, SpriteFrame};
pub use error::{Error, ErrorKind, Result};
pub use image::Image;
pub use level::Level;
pub use object::Object;
pub use options::{CellShape, Options};
pub use property::{Properties, Property};
pub use report::{Decision, Outcome, Warning, WarningKind};
pub use room::Room;
#[doc(hidden)] // For the command, whose names must split as the loader's do.
pub use solidity::words as name_words;
