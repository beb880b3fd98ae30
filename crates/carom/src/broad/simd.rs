//! Which vector instructions an index uses. Every level gives the same answers.
//!
//! Only code inlined into `dispatch!` is compiled for the level found at run time, which is why
//! the hot functions of this module's siblings are `inline(always)`.

use std::cell::Cell;

use fearless_simd::{Level, prelude::*, u32x16};

thread_local! {
    static FORCED: Cell<Option<Level>> = const { Cell::new(None) };
}

/// The level that was in force when this was made: by default the best that the processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vectors(pub Level);

impl Default for Vectors {
    fn default() -> Self {
        Self(FORCED.get().unwrap_or_else(Level::new))
    }
}

/// For carom's own tests: calls `run` with the name of each set of vector instructions that this
/// processor has. A world that `run` makes uses that set.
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

/// The places of the set bits, lowest first.
#[inline(always)]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// Replaces each count by the sum of those before it. The length must be a multiple of 16.
#[inline(always)]
pub(super) fn counts_to_starts<S: Simd>(simd: S, counts: &mut [u32]) {
    let (zero, mut total) = (u32x16::splat(simd, 0), 0);
    for chunk in counts.as_chunks_mut::<16>().0 {
        let own = u32x16::load_array_ref(simd, chunk);
        let mut sums = own + zero.slide::<15>(own);
        sums += zero.slide::<14>(sums);
        sums += zero.slide::<12>(sums);
        sums += zero.slide::<8>(sums);
        (sums - own + total).store_array(chunk);
        total += sums[15];
    }
}

/// The first `len` items of a buffer that only grows, so that no frame pays to clear it.
#[inline(always)]
pub(super) fn scratch<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        grow(buffer, len);
    }
    &mut buffer[..len]
}

/// Leaves room for the next frames to need a little more, without the waste of doubling.
#[cold]
#[inline(never)]
fn grow<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) {
    if buffer.capacity() < len {
        buffer.reserve_exact(len + len / 8 + 256 - buffer.len());
    }
    buffer.resize(buffer.capacity(), T::default());
}
