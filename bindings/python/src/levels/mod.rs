//! Levels, sprites and images, from the files that editors save.

mod files;
mod images;
mod level;
mod object;
mod room;

pub use images::{Image, Sprite, SpriteAnimation, SpriteBox, load_image, load_sprite};
pub use level::{Decision, Level, LevelWarning, load_level};
pub use object::LevelObject;
pub use room::Room;
