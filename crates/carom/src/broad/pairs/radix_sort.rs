//! LSD radix sort of pairs, on the leading bits in which they differ. A comparison sort would spend
//! its time on mispredicted branches.

use fearless_simd::{Level, Simd, dispatch};

use super::pair::Pair;
use crate::broad::simd::{prefix_sum, scratch};

#[derive(Default)]
pub(super) struct RadixSorter {
    spare: Vec<Pair>,
    cursors: Vec<u32>,
}

/// Turns a pair into a key that has the bits in which the pairs differ at its top, and back.
#[derive(Clone, Copy)]
struct KeyPacking {
    /// The leading bits of each id that all the pairs share.
    shared_bits: [u32; 2],
    shared: u64,
}

impl KeyPacking {
    #[inline]
    fn new(pairs: &[Pair]) -> Self {
        let differing =
            Pair(pairs.iter().fold(Pair::new(1, 1).0, |bits, pair| bits | (pair.0 ^ pairs[0].0)));
        let shared_bits = [differing.first(), differing.second()].map(u32::leading_zeros);
        let own = Pair::new(u32::MAX >> shared_bits[0], u32::MAX >> shared_bits[1]);
        Self { shared_bits, shared: pairs[0].0 & !own.0 }
    }

    #[inline]
    fn pack(self, pair: u64) -> u64 {
        let own = pair ^ self.shared;
        (own & !0xffff_ffff | (own & 0xffff_ffff) << self.shared_bits[1]) << self.shared_bits[0]
    }

    #[inline]
    fn unpack(self, key: u64) -> u64 {
        let own = key >> self.shared_bits[0];
        own & !0xffff_ffff | (own & 0xffff_ffff) >> self.shared_bits[1] | self.shared
    }
}

impl RadixSorter {
    /// Sorts, and removes duplicates.
    pub fn sort(&mut self, level: Level, pairs: &mut Vec<Pair>) {
        match pairs.len() {
            0..100 => {
                pairs.sort_unstable();
                pairs.dedup();
            }
            100..2000 => dispatch!(level, simd => self.sort_by_digits::<_, 2, 256>(simd, pairs)),
            2000..60_000 => {
                dispatch!(level, simd => self.sort_by_digits::<_, 2, 2048>(simd, pairs))
            }
            _ => dispatch!(level, simd => self.sort_by_digits::<_, 3, 1024>(simd, pairs)),
        }
    }

    /// Radix sorts by the leading bits, and then sorts the few runs of ties by comparison.
    #[inline(always)]
    fn sort_by_digits<S: Simd, const PASSES: usize, const DIGITS: usize>(
        &mut self,
        simd: S,
        pairs: &mut Vec<Pair>,
    ) {
        let packing = KeyPacking::new(pairs);
        let lead = |key: Pair| key.0 >> (64 - PASSES as u32 * DIGITS.ilog2());
        let digit = |key: Pair, pass: usize| {
            (lead(key) >> (pass as u32 * DIGITS.ilog2())) as usize % DIGITS
        };
        let (mut to, mut from) = (scratch(&mut self.spare, pairs.len()), &mut pairs[..]);
        if PASSES % 2 == 1 {
            to.iter_mut().zip(&*from).for_each(|(key, pair)| key.0 = packing.pack(pair.0));
            std::mem::swap(&mut from, &mut to);
        } else {
            from.iter_mut().for_each(|pair| pair.0 = packing.pack(pair.0));
        }

        let cursors =
            &mut scratch(&mut self.cursors, PASSES * DIGITS).as_chunks_mut::<DIGITS>().0[..PASSES];
        cursors.as_flattened_mut().fill(0);
        for &key in &*from {
            for (pass, cursors) in cursors.iter_mut().enumerate() {
                cursors[digit(key, pass)] += 1;
            }
        }
        for (pass, cursors) in cursors.iter_mut().enumerate() {
            prefix_sum(simd, cursors);
            for &key in &*from {
                let cursor = &mut cursors[digit(key, pass)];
                to[std::mem::replace(cursor, *cursor + 1) as usize] = key;
            }
            std::mem::swap(&mut from, &mut to);
        }

        let (mut at, mut has_repeats) = (0, false);
        while let Some(step) = first_disorder(&from[at..]) {
            at += step;
            let tie = lead(from[at]);
            let is_tied = |key: &&Pair| lead(**key) == tie;
            let start = at - from[..at].iter().rev().take_while(is_tied).count();
            at += from[at..].iter().take_while(is_tied).count();
            from[start..at].sort_unstable();
            has_repeats |= !from[start..at].is_sorted_by(|a, b| a < b);
        }
        from.iter_mut().for_each(|key| key.0 = packing.unpack(key.0));
        if has_repeats {
            pairs.dedup();
        }
    }
}

/// The index of the first key that is not less than the next.
#[inline(always)]
fn first_disorder(keys: &[Pair]) -> Option<usize> {
    const STRIDE: usize = 16;
    let mut start = 0;
    while let Some(window) = keys.get(start..=start + STRIDE) {
        let disorders =
            (0..STRIDE).fold(0u32, |bits, k| bits | u32::from(window[k] >= window[k + 1]) << k);
        if disorders != 0 {
            return Some(start + disorders.trailing_zeros() as usize);
        }
        start += STRIDE;
    }
    Some(start + keys.get(start..)?.windows(2).position(|two| two[0] >= two[1])?)
}
