//! The last three bytes that came with each rare clue.

use alloc::boxed::Box;
use alloc::vec;

use fearless_simd::{mask8x16, prelude::*, u8x16, u8x64, u32x16};

use crate::history::{Clues, RARE_CLUES, WIDE_CLUES};

/// Every verdict is less than this.
pub const VERDICTS: usize = 128;
const PLACE_BITS: u32 = 22;
/// Clues with few values at a time share a part of the table that stays in the cache.
const NARROW_BITS: u32 = 16;
/// How many memories must agree on a guess. Fewer would make unpacking faster, and the pack larger.
const QUORUM: u32 = 5;

/// An array that is too large for the stack.
pub fn filled<T: Clone, const N: usize>(item: T) -> Box<[T; N]> {
    vec![item; N].try_into().unwrap_or_else(|_| unreachable!("it has N items"))
}

/// A memory holds, from its lowest bits up: three bytes, the newest first; two bits that count
/// them; and six bits of its clue, which tell it from most others that fall in the same place.
pub struct Memories(Box<[u32; 1 << PLACE_BITS]>);

#[inline(always)]
fn place(clues: &Clues, lane: usize) -> usize {
    let bits = if lane < WIDE_CLUES { PLACE_BITS } else { NARROW_BITS };
    (clues[lane] >> (32 - bits)) as usize
}

/// The memories of one byte's clues, a lane each.
pub struct Recall<S: Simd> {
    memories: u32x16<S>,
    counts: u8x16<S>,
    /// By age.
    bytes: [u8x16<S>; 3],
    /// Which bytes agree with the answers so far.
    are_possible: [mask8x16<S>; 3],
}

impl Memories {
    pub fn new() -> Self {
        let mut all: Box<[u32; _]> = filled(0);
        // A page that is first read and then written is set up twice.
        all.iter_mut().step_by(1024).for_each(|memory| *memory = 1);
        Self(all)
    }

    #[inline(always)]
    pub fn recall<S: Simd>(&self, simd: S, clues: &Clues) -> Recall<S> {
        let found = u32x16::load_array(
            simd,
            lanes!(|lane| if lane < RARE_CLUES { self.0[place(clues, lane)] } else { 0 }),
        );
        let blank = u32x16::load_array_ref(simd, clues) >> (26 - PLACE_BITS) << 26;
        let memories = ((found ^ blank) >> 26).simd_eq(0).select(found, blank);
        // Lanes of four bytes become four vectors of bytes.
        let (low, high) = memories.bitcast::<u8x64<S>>().split();
        let (even, odd) = low.deinterleave(high);
        let ((a, b), (c, d)) = (even.split(), odd.split());
        let ((newest, oldest), (middle, heads)) = (a.deinterleave(b), c.deinterleave(d));
        let counts = heads & 3;
        let has = |count: u8| counts.simd_ge(count);
        Recall {
            memories,
            counts: counts << 5,
            bytes: [newest, middle, oldest],
            are_possible: [has(1), has(2), has(3)],
        }
    }

    #[inline(always)]
    pub fn learn<S: Simd>(&mut self, clues: &Clues, recall: &Recall<S>, byte: u8) {
        let old = recall.memories;
        let counts = ((old & 3 << 24) + (1 << 24)).min(3 << 24);
        let new = old & 63 << 26 | counts | (old & 0xffff) << 8 | u32::from(byte);
        lanes!(|lane| if lane < RARE_CLUES {
            self.0[place(clues, lane)] = new[lane]
        });
    }
}

/// Which of a [`Recall`]'s bytes would answer yes.
type Opinions<S> = [mask8x16<S>; 3];

impl<S: Simd> Recall<S> {
    /// The newest byte of the first memory that has one, if enough others agree.
    #[inline(always)]
    pub fn guess(&self) -> Option<u8> {
        let known = self.are_possible[0].to_bitmask() as u32;
        let guess = self.bytes[0].as_array()[known.trailing_zeros() as usize % 16];
        let support = known & self.bytes[0].simd_eq(guess).to_bitmask() as u32;
        (support.count_ones() >= QUORUM).then_some(guess)
    }

    /// For "is the byte this?", or else for "is it at least this?".
    #[inline(always)]
    pub fn opinions(&self, asked: u8, is_guess: bool) -> Opinions<S> {
        let most = if is_guess { 0 } else { u8::MAX - asked };
        let [a, b, c] = self.bytes;
        [(a - asked).simd_le(most), (b - asked).simd_le(most), (c - asked).simd_le(most)]
    }

    /// How many bytes each memory has, and for each of them no, yes, or that it is ruled out.
    #[inline(always)]
    pub fn verdicts(&self, opinions: Opinions<S>) -> u8x16<S> {
        let digit = |age: usize, unit: u8| {
            let all = |value: u8| u8x16::splat(self.counts.token(), value);
            self.are_possible[age].select(opinions[age].select(all(2 * unit), all(unit)), all(0))
        };
        self.counts + digit(0, 1) + digit(1, 3) + digit(2, 9)
    }

    /// How many memories' newest byte is still possible.
    #[inline(always)]
    pub fn in_the_running(&self) -> usize {
        self.are_possible[0].to_bitmask().count_ones() as usize
    }

    #[inline(always)]
    pub fn hear(&mut self, opinions: Opinions<S>, is_yes: bool) {
        let is_no = mask8x16::splat(self.counts.token(), !is_yes);
        let [a, b, c] = self.are_possible;
        self.are_possible =
            [a & (opinions[0] ^ is_no), b & (opinions[1] ^ is_no), c & (opinions[2] ^ is_no)];
    }
}
