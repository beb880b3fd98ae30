//! All pairs of bounds that meet.
//!
//! Pairs come sorted by id, so the way in which they were found never shows.

mod deal;
mod finder;
mod judge;
mod ring;
mod scout;
mod seeker;
mod sieve;
mod slanted;
mod sort;
mod sweep;
mod team;
mod threads;
mod tracker;

pub(crate) use finder::PairFinder;
pub(crate) use judge::{PairFilter, retain};
pub(crate) use slanted::Obb;
pub(crate) use team::{Pair, PairSide, ProxySet};
pub(crate) use tracker::PairTracker;
