//! Small routines that the SIMD kernels of the broad phase share.

use fearless_simd::{prelude::*, u32x16};

/// The indices of the set bits, lowest first.
#[inline]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// Exclusive prefix sum, in place. The length must be a multiple of 16.
#[inline(always)]
pub(super) fn prefix_sum<S: Simd>(simd: S, counts: &mut [u32]) {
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
#[inline]
pub(super) fn scratch<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        grow(buffer, len);
    }
    &mut buffer[..len]
}

/// Grows by an eighth, which leaves room for later frames without the waste of doubling.
#[cold]
#[inline(never)]
fn grow<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) {
    if buffer.capacity() < len {
        buffer.reserve_exact(len + len / 8 + 256 - buffer.len());
    }
    buffer.resize(buffer.capacity(), T::default());
}
