//! Deals a large crowd into hands that each fit the cache, and can each be searched alone.
//!
//! The plane is cut into squares many bodies wide, and each square belongs to one hand. A body goes
//! into the hand of every square that it reaches, so two that meet share a hand.

use fearless_simd::{Level, dispatch};

use super::team::{Side, Team, headcount};
use super::ticks::{BLOCK, Block, OVERSIZE, Scale};
use crate::math::Bounds;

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

/// Spreads any patch of squares evenly over the hands.
#[inline(always)]
fn hand_of([x, y]: [u32; 2], hands: u32) -> u32 {
    let across = (x >> SQUARE_BITS).wrapping_mul(0xC13F_A9A9);
    let turn = across.wrapping_add((y >> SQUARE_BITS).wrapping_mul(0x91E1_0DA5));
    (((turn >> 14) * (hands % (1 << 14))) >> 18) % (1 << 14)
}

impl Dealer {
    pub fn is_complete(&self) -> bool {
        self.allowance >= 0
    }

    pub fn hand(&self, hand: usize) -> impl Iterator<Item = Team<'_>> {
        let teams = Side::ALL
            .into_iter()
            .zip(&self.hands)
            .map(move |(side, hands)| Team { ids: &hands[hand], side });
        teams.filter(|team| !team.ids.is_empty())
    }

    pub fn deal(
        &mut self,
        level: Level,
        scale: Scale,
        teams: &[Team],
        bounds: &[Bounds],
        count: usize,
    ) {
        for hands in &mut self.hands {
            hands.resize_with(count.max(hands.len()), Vec::new);
            hands.iter_mut().for_each(Vec::clear);
        }
        self.allowance = (headcount(teams) / 2) as isize;
        let mut block = Block::new();
        for team in teams {
            let hands = &mut self.hands[team.side as usize - 1][..count];
            for ids in team.ids.chunks(BLOCK) {
                self.allowance -= dispatch!(level, _ => {
                    block.load(scale, ids, bounds);
                    deal_block(&block, ids, hands)
                }) as isize;
                if self.allowance < 0 {
                    return;
                }
            }
        }
    }
}

/// Returns how many times it gave an id to a further hand.
#[inline(always)]
fn deal_block(block: &Block, ids: &[u32], hands: &mut [Vec<u32>]) -> usize {
    let (mut homes, mut straddles) = ([0; BLOCK], [false; BLOCK]);
    for at in 0..BLOCK {
        let ([x, y], [width, height]) = (block.corners[at], block.sizes[at]);
        homes[at] = hand_of([x, y], hands.len() as u32);
        straddles[at] =
            ((x ^ x.wrapping_add(width)) | (y ^ y.wrapping_add(height))) >> SQUARE_BITS != 0;
    }
    for (&id, &home) in ids.iter().zip(&homes) {
        hands[home as usize].push(id);
    }
    let mut repeats = 0;
    for (at, &id) in ids.iter().enumerate().filter(|&(at, _)| straddles[at % BLOCK]) {
        let ([x, y], [width, height]) = (block.corners[at], block.sizes[at]);
        let count = hands.len() as u32;
        let mut give = |hand: u32| {
            let is_new = hand != homes[at] && hands[hand as usize].last() != Some(&id);
            if is_new {
                hands[hand as usize].push(id);
                repeats += 1;
            }
        };
        if width.max(height) >= OVERSIZE {
            (0..count).for_each(give);
            continue;
        }
        let steps = |low: u32, size: u32| {
            (0..=(low % (1 << SQUARE_BITS) + size) >> SQUARE_BITS)
                .map(move |step| low.wrapping_add(step << SQUARE_BITS))
        };
        for y in steps(y, height) {
            steps(x, width).for_each(|x| give(hand_of([x, y], count)));
        }
    }
    repeats
}
