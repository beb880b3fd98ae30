//! Predicts each byte of a script, and learns from it.
//!
//! A byte is found by yes-or-no questions: first a guess, if enough memories agree on one, and
//! then those of its field's [`Tree`]. Every clue picks one weight for a question. Their sum is the
//! log of the odds of a yes, and then they all move toward the answer. Only `+`, `-`, `*` and `/`
//! touch a float, so every processor gets the same bits.

use alloc::boxed::Box;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use crate::coder::{CERTAIN, Coder};
use crate::history::{CLUES, Clues, FIELDS, Field, RARE_CLUES};
use crate::memory::{Memories, VERDICTS, filled};
use crate::tree::Tree;

/// For each field: the guess, a tree's first question, its second, and all later ones.
const STAGES: usize = 4;
const COMMON_BITS: u32 = 18;
const RARE_PACE: Pace = Pace { first: 0.15, slowing: 0.4 };
const COMMON_PACE: Pace = Pace { first: 0.5, slowing: 0.7 };
const TRUST_PACE: f32 = 0.03;
/// Smaller errors are many, and take longer to learn from than they are worth.
const NEGLIGIBLE_ERROR: f32 = 0.015;
/// The chances are tabled for logs of odds up to this, either way.
const MAX_LOG: f32 = 11.0;
const STEPS_PER_LOG: f32 = 64.0;
const CHANCES: usize = (2.0 * MAX_LOG * STEPS_PER_LOG) as usize + 1;

/// How far a new weight moves for each unit of error, and how quickly errors slow it down.
struct Pace {
    first: f32,
    slowing: f32,
}

/// A value, and the share of its pace of learning that it has lost.
type Weight = [f32; 2];

#[inline(always)]
fn learn([value, lost]: &mut Weight, error: f32, Pace { first, slowing }: Pace) {
    let step = (1.0 - *lost) * error;
    *value += first * step;
    *lost += slowing * step * step * (1.0 - *lost);
}

pub struct Model {
    trees: Box<[Tree; FIELDS]>,
    memories: Memories,
    /// By stage and clue, and then by verdict.
    rare_weights: Box<[Weight; FIELDS * STAGES * RARE_CLUES * VERDICTS]>,
    common_weights: Box<[Weight; 1 << COMMON_BITS]>,
    /// By stage and by how many memories are in the running: how much each clue counts.
    trust: Box<[[f32; CLUES]; FIELDS * STAGES * CLUES]>,
    chances: Box<[u16; CHANCES]>,
}

impl Model {
    pub fn new() -> Self {
        let mut chances: Box<[u16; CHANCES]> = filled(0);
        let mut odds: f32 = 1.0 / 59_874.0; // e to the minus `MAX_LOG`
        for chance in chances.iter_mut() {
            *chance = (odds / (1.0 + odds) * (CERTAIN - 2) as f32) as u16 + 1;
            odds *= 1.015_747_7; // e to one step
        }
        Self {
            trees: filled(Tree::new(&[1; 256])),
            memories: Memories::new(),
            rare_weights: filled([0.0; 2]),
            common_weights: filled([0.0; 2]),
            trust: filled([1.0; CLUES]),
            chances,
        }
    }

    /// Takes every field's grades, for [`Tree::new`], from `code`.
    pub fn read_trees(&mut self, mut code: impl FnMut(&mut Self, Field, &Clues) -> u8) {
        for field in 0..FIELDS {
            let (mut grades, mut last) = ([0; 256], 0);
            for grade in &mut grades {
                last = code(self, Field::Section, &[u32::from(last) << 24; CLUES]);
                *grade = last;
            }
            self.trees[field] = Tree::new(&grades);
        }
    }

    /// Writes `byte`, or ignores it and reads one. Either way it gives the true byte.
    #[inline(never)] // An engine speeds a function up only between its calls.
    pub fn code(&mut self, coder: &mut impl Coder, field: Field, clues: &Clues, byte: u8) -> u8 {
        dispatch!(Level::baseline(), simd => self.code_with(simd, coder, field, clues, byte))
    }

    #[inline(always)]
    fn code_with<S: Simd>(
        &mut self,
        simd: S,
        coder: &mut impl Coder,
        field: Field,
        clues: &Clues,
        byte: u8,
    ) -> u8 {
        let mut recall = self.memories.recall(simd, clues);
        let tree = &self.trees[field as usize];
        let mut found = tree.lowest;
        let (mut asked, mut depth) = recall.guess().map_or((tree.first, 1), |guess| (guess, 0));
        while depth == 0 || asked > 0 {
            let (is_guess, stage) = (depth == 0, field as usize * STAGES + depth.min(STAGES - 1));
            let opinions = recall.opinions(asked, is_guess);
            let verdicts = *recall.verdicts(opinions).as_array();
            let rare_weights = &mut self.rare_weights[stage * RARE_CLUES * VERDICTS..];
            let rare_weights = &mut rare_weights[..RARE_CLUES * VERDICTS];
            let rare = |clue: usize| clue * VERDICTS + usize::from(verdicts[clue]) % VERDICTS;
            let question = usize::from(asked) + usize::from(is_guess) * 256;
            let common = |clue: usize| {
                ((clues[clue] >> (32 - COMMON_BITS)) as usize + question) % (1 << COMMON_BITS)
            };
            let weights = lanes!(|clue| match clue {
                ..RARE_CLUES => rare_weights[rare(clue)][0],
                _ => self.common_weights[common(clue)][0],
            });
            let weights = f32x16::load_array(simd, weights);
            let stored_trust = &mut self.trust[stage * CLUES + recall.in_the_running()];
            let trust = f32x16::load_array_ref(simd, stored_trust);
            let step = (weights * trust).reduce_sum() * STEPS_PER_LOG + CHANCES as f32 / 2.0;
            let chance = self.chances[(step as usize).min(CHANCES - 1)];
            let is_yes = coder.code(chance.into(), byte == asked || (byte > asked && !is_guess));

            let error = f32::from(is_yes) - f32::from(chance) / CERTAIN as f32;
            if error.abs() > NEGLIGIBLE_ERROR {
                (trust + weights * (error * TRUST_PACE)).store_array(stored_trust);
                for clue in 0..RARE_CLUES {
                    learn(&mut rare_weights[rare(clue)], error, RARE_PACE);
                }
                for clue in RARE_CLUES..CLUES {
                    learn(&mut self.common_weights[common(clue)], error, COMMON_PACE);
                }
            }
            found = if is_yes { asked } else { found };
            if is_guess && is_yes {
                break;
            }
            recall.hear(opinions, is_yes);
            let next = tree.next[usize::from(asked)][usize::from(is_yes)];
            (asked, depth) = (if is_guess { tree.first } else { next }, depth + 1);
        }
        self.memories.learn(clues, &recall, found);
        found
    }
}
