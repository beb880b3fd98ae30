//! Fighters: bodies with hitboxes and hurtboxes, and the strikes between them.

mod detect;
mod fighter;
mod hit_list;
mod playback;
mod state;
mod stored;
mod strike;
mod swing;
mod tick;
mod view;

pub(crate) use fighter::Fighter;
pub(crate) use playback::Playback;
pub(crate) use state::Combat;
pub(crate) use strike::BoxContact;
pub use strike::{Clash, Strike};
pub use view::FighterRef;
