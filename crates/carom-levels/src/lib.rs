//! Collision for [`carom`] from the files that editors save: Tiled, LDtk, Aseprite, PNG and CSV.
#![forbid(unsafe_code)]

mod affine;
mod aseprite;
mod build;
mod draft;
mod error;
mod figure;
mod files;
mod format;
mod image;
mod ldtk;
mod level;
mod limits;
mod object;
mod options;
mod picture;
mod plain;
mod property;
mod report;
mod room;
mod solidity;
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
