//! All pairs of bounds that meet.
//!
//! Pairs come sorted by id, so the way in which they were found never shows.

mod finder;
mod ring;
mod sieve;
mod slanted;
mod sort;
mod sweep;
mod team;
mod tracker;

pub(crate) use finder::{PairFinder, Scene};
pub(crate) use slanted::Plank;
pub(crate) use team::{Pair, Side, Team};
pub(crate) use tracker::{Judge, PairTracker};
