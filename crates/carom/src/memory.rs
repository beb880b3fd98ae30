//! Refuses an answer that is too large for memory, before building it would abort the process.
//!
//! The number of overlapping pairs can be quadratic in the number of bodies, so a small world can
//! ask for terabytes. Rust aborts when a `Vec` cannot grow, and so would a binding that makes an
//! object for each pair. One trial allocation of the whole amount covers all of those.

use std::hint::black_box;

use crate::error::{Error, ErrorKind};

/// Smaller amounts are not checked, so that an ordinary frame allocates nothing.
const MIN_CHECKED_BYTES: usize = 16 << 20;

/// A search was abandoned after finding this many pairs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooManyPairs(pub usize);

/// Checks that `count` items of `bytes_each` could be allocated now. The pages are never touched.
pub(crate) fn check_room(count: usize, bytes_each: usize) -> Result<(), TooManyPairs> {
    let bytes = count.saturating_mul(bytes_each);
    if bytes < MIN_CHECKED_BYTES {
        return Ok(());
    }
    let mut trial = Vec::<u8>::new();
    let result = trial.try_reserve_exact(bytes);
    // Otherwise the compiler may remove the allocation, and assume that it succeeds.
    black_box(&trial);
    result.map_err(|_| TooManyPairs(count))
}

impl From<TooManyPairs> for Error {
    fn from(TooManyPairs(count): TooManyPairs) -> Self {
        let cause = "too many bodies lie on top of one another";
        Self::new(
            ErrorKind::OutOfMemory,
            format_args!("not enough memory for {count} or more overlapping pairs: {cause}"),
        )
    }
}
