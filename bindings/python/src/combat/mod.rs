//! Hitboxes, hurtboxes and box sets, which are immutable values.

mod box_set;
mod boxes;

pub use box_set::{Animation, BoxSet, Frame};
pub use boxes::{Hitbox, Hurtbox};
