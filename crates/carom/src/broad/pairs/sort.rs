//! Sorts pairs by counting. A comparison sort would spend its time on mispredicted branches.

use super::Pair;
use crate::broad::simd::scratch;

const MAX_DIGIT_BITS: u32 = 11;
const COMPARED_UP_TO: usize = 64;

#[derive(Default)]
pub(super) struct Sorter {
    spare: Vec<Pair>,
    cursors: Vec<u32>,
}

impl Sorter {
    /// Sorts, and drops repeats and the pairs of an id with itself.
    pub fn sort(&mut self, pairs: &mut Vec<Pair>) {
        if pairs.len() <= COMPARED_UP_TO || u32::try_from(pairs.len()).is_err() {
            pairs.sort_unstable();
        } else if pairs.len() < 1 << 18 {
            self.sort_in_passes::<2>(pairs);
        } else {
            self.sort_in_passes::<3>(pairs);
        }
        let mut last = Pair::default();
        keep(pairs, |pair| {
            (std::mem::replace(&mut last, pair) != pair) & (pair.first() != pair.second())
        });
    }

    /// Counts only by the leading bits that differ. Those leave few ties, which are then compared.
    fn sort_in_passes<const PASSES: usize>(&mut self, pairs: &mut [Pair]) {
        let differing = Pair(pairs.iter().fold(0, |bits, pair| bits | (pair.0 ^ pairs[0].0)));
        let [first_bits, second_bits] =
            [differing.first(), differing.second()].map(|bits| u32::BITS - bits.leading_zeros());
        let digit_bits = (pairs.len().ilog2() - 1).min(MAX_DIGIT_BITS);
        let lead_bits = digit_bits * PASSES as u32;
        // Closes the gap between the two ids, and moves the first differing bit to the top.
        let lead = |pair: Pair| {
            let second = u64::from(pair.second()) << (32 - second_bits);
            let both = pair.0 & !0xffff_ffff | second & 0xffff_ffff;
            (both << (32 - first_bits) >> (64 - lead_bits)) as usize
        };

        const DIGITS: usize = 1 << MAX_DIGIT_BITS;
        let (cursors, _) = scratch(&mut self.cursors, PASSES * DIGITS).as_chunks_mut::<DIGITS>();
        let cursors = &mut cursors[..PASSES];
        let mask = ((1 << digit_bits) - 1) % DIGITS;
        let digit = |lead: usize, pass: usize| lead >> (pass as u32 * digit_bits) & mask;
        cursors.iter_mut().for_each(|cursors| cursors[..=mask].fill(0));
        for &pair in &*pairs {
            let lead = lead(pair);
            for (pass, cursors) in cursors.iter_mut().enumerate() {
                cursors[digit(lead, pass)] += 1;
            }
        }

        let (mut to, mut from) = (scratch(&mut self.spare, pairs.len()), &mut *pairs);
        for (pass, cursors) in cursors.iter_mut().enumerate() {
            let mut total = 0;
            for cursor in &mut cursors[..=mask] {
                total += std::mem::replace(cursor, total);
            }
            for &pair in &*from {
                let cursor = &mut cursors[digit(lead(pair), pass)];
                to[*cursor as usize] = pair;
                *cursor += 1;
            }
            std::mem::swap(&mut from, &mut to);
        }
        if PASSES % 2 == 1 {
            to.copy_from_slice(from);
        }

        let mut at = 1;
        while let Some(step) = pairs[at - 1..].windows(2).position(|two| two[0] > two[1]) {
            at += step;
            let tie = lead(pairs[at]);
            let is_tied = |pair: &&Pair| lead(**pair) == tie;
            let start = at - pairs[..at].iter().rev().take_while(is_tied).count();
            at += pairs[at..].iter().take_while(is_tied).count();
            pairs[start..at].sort_unstable();
        }
    }
}

/// As `Vec::retain`, but with no branch to mispredict.
#[inline(always)]
pub(super) fn keep(pairs: &mut Vec<Pair>, mut is_kept: impl FnMut(Pair) -> bool) {
    let (all, mut kept) = (&mut pairs[..], 0);
    for at in 0..all.len() {
        let pair = all[at];
        all[kept] = pair;
        kept += usize::from(is_kept(pair));
    }
    pairs.truncate(kept);
}
