//! Deals a large crowd into hands that each fit the cache, and can each be searched alone.
//!
//! The plane is cut into squares many bodies wide, and each square belongs to one hand. A body goes
//! into the hand of every square that it reaches, so two that meet share a hand.

use fearless_simd::{Level, dispatch, prelude::*};

use super::team::{PairSide, ProxySet, headcount};
use crate::broad::simd::ones;
use crate::broad::ticks::{LANES, OVERSIZE, Scale, Ticks, square_hash, square_hashes};
use crate::math::Aabb;

pub(super) const HAND_SIZE: usize = 6000;
/// A square's side, in bits of ticks.
const SQUARE_BITS: u32 = 11;

#[derive(Default)]
#[repr(align(128))]
pub(super) struct Dealer {
    /// By side, and then by hand.
    hands: [Vec<Vec<u32>>; 3],
    /// How many more ids may go into a second hand before dealing is given up.
    allowance: isize,
}

impl Dealer {
    pub fn is_complete(&self) -> bool {
        self.allowance >= 0
    }

    pub fn hand(&self, hand: usize) -> impl Iterator<Item = ProxySet<'_>> {
        let teams = PairSide::ALL
            .into_iter()
            .zip(&self.hands)
            .map(move |(side, hands)| ProxySet { ids: &hands[hand], side });
        teams.filter(|team| !team.ids.is_empty())
    }

    pub fn deal(
        &mut self,
        level: Level,
        scale: Scale,
        teams: &[ProxySet],
        bounds: &[Aabb],
        count: usize,
    ) {
        for hands in &mut self.hands {
            hands.resize_with(count.max(hands.len()), Vec::new);
            hands.iter_mut().for_each(Vec::clear);
        }
        self.allowance = (headcount(teams) / 2) as isize;
        for team in teams {
            let hands = &mut self.hands[team.side as usize - 1][..count];
            let allowance = &mut self.allowance;
            dispatch!(level, simd => for ids in team.ids.chunks(LANES) {
                if *allowance < 0 {
                    return;
                }
                let Ticks { x, y, width, height, present, .. } = Ticks::load(simd, scale, ids, bounds);
                let homes = square_hashes(x >> SQUARE_BITS, y >> SQUARE_BITS, count as u32);
                for (&id, &home) in ids.iter().zip(homes.as_array()) {
                    hands[home as usize].push(id);
                }
                let straddles = ((x ^ (x + width)) | (y ^ (y + height))).simd_ge(1 << SQUARE_BITS);
                for at in ones(straddles.to_bitmask() & present) {
                    *allowance -= deal_further(ids[at], [x[at], y[at], width[at], height[at]], hands);
                }
            });
        }
    }
}

/// Gives a body, which its first hand has, to its others. Returns how many they were.
fn deal_further(id: u32, [x, y, width, height]: [u32; 4], hands: &mut [Vec<u32>]) -> isize {
    let (count, mut given) = (hands.len() as u32, 0);
    let hand_of = |x: u32, y: u32| square_hash(x >> SQUARE_BITS, y >> SQUARE_BITS, count);
    let home = hand_of(x, y);
    let mut give = |hand: u32| {
        if hand != home && hands[hand as usize].last() != Some(&id) {
            hands[hand as usize].push(id);
            given += 1;
        }
    };
    let squares = |low: u32, size: u32| {
        let last = (low % (1 << SQUARE_BITS) + size) >> SQUARE_BITS;
        (0..last + 1).map(move |step| low.wrapping_add(step << SQUARE_BITS))
    };
    if width.max(height) >= OVERSIZE {
        (0..count).for_each(give);
    } else {
        for y in squares(y, height) {
            squares(x, width).for_each(|x| give(hand_of(x, y)));
        }
    }
    given
}
