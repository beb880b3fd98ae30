//! Trigger (sensor) events between watched layers: enters, exits and hits.
//!
//! At the end of a frame, a watch whose bodies only teleported compares its overlapping pairs with
//! the previous frame's ([`discrete`]). Otherwise each pair is followed along its paths
//! ([`continuous`]), so that nothing tunnels through a trigger.

mod candidates;
mod continuous;
mod discrete;
mod event;
mod frame;
mod hits;
mod order;
mod proxies;
mod routing;
#[cfg(test)]
mod tests;
mod watch;

pub use event::{Event, EventKind};
pub(crate) use frame::Events;
pub use watch::Watch;
pub(crate) use watch::{WatchStage, WatchState};
