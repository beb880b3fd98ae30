//! Worlds large enough for every index and shortcut to be in use.

mod crowd;
mod impacts;
#[cfg(not(feature = "parallel"))]
mod memory;
mod pairs;
mod rays;
#[cfg(feature = "parallel")]
mod threads;
