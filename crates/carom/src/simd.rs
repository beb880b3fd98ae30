//! The choice of SIMD instruction set, for both the broad and the narrow phase. Results are
//! deterministic: every level gives the same bits.
//!
//! Only code inlined into `dispatch!` is compiled for the level found at run time, so SIMD kernels
//! and all that they call are `inline(always)`.

use std::cell::Cell;

use fearless_simd::Level;

thread_local! {
    static FORCED: Cell<Option<Level>> = const { Cell::new(None) };
}

/// The level to dispatch on: the best that the processor has, unless a test has forced another.
#[inline]
pub(crate) fn level() -> Level {
    FORCED.get().unwrap_or_else(Level::new)
}

/// The [`level`] at the time that this was made, for a structure to keep and share between threads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SimdLevel(pub Level);

impl Default for SimdLevel {
    fn default() -> Self {
        Self(level())
    }
}

/// For carom's own tests: calls `run` with the name of each SIMD level that this processor has.
/// The queries that `run` makes, and the worlds that it creates, use that level.
#[doc(hidden)]
pub fn for_each_simd_level(mut run: impl FnMut(&str)) {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        ("baseline", Some(Level::baseline())),
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
        ("avx2", best.as_avx2().map(Level::Avx2)),
        ("avx512", best.as_avx512().map(Level::Avx512)),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [("baseline", Some(best))];
    for (name, level) in levels.into_iter().filter(|(_, level)| level.is_some()) {
        let before = FORCED.replace(level);
        run(name);
        FORCED.set(before);
    }
}
