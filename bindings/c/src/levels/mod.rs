//! The readers of levels, sprites and images.

mod details;
mod files;
mod level;
mod sprite;

pub use details::{describe_image, describe_level, describe_sprite};
pub use level::LEVELS;
pub use sprite::{IMAGES, SPRITES};
