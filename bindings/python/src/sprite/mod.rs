//! The fast paths of `carom.sprite`.
//!
//! They give exactly pygame's answers, so they are taken only for sprites whose attributes can be read
//! without running any of the game's code. Anything else gives `None`, and pygame does the work.

mod attributes;
mod collider;
mod group_index;
mod pygame;
mod rects;
mod spritecollide;

pub use group_index::GroupIndex;
pub use pygame::Pygame;
