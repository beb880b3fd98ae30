//! The plugin in an app without a window.

#[cfg(feature = "debug-plugin")]
mod debug;
mod events;
mod game;
mod hierarchy;
mod interpolation;
#[cfg(feature = "levels")]
mod levels;
mod moves;
mod queries;
mod rollback;
mod spawning;
mod transforms;
mod warnings;
