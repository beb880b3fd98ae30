//! Contenders, and the rounds that they play.

use std::fmt;
use std::hint::black_box;
use std::time::Instant;

use crate::Scene;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Ratios are taken against the fastest of these.
    Peer,
    /// Shown beside the peers, with a ratio of its own.
    Reference,
}

#[derive(Default)]
pub struct Round {
    /// The nanoseconds that each frame, or other lap, took.
    pub laps: Vec<u64>,
    /// Pairs, events, hits or grounded moves, on which the contenders must agree.
    pub count: usize,
}

impl Round {
    /// Times `work`, which returns its count, as one more lap.
    pub fn lap(&mut self, work: impl FnOnce() -> usize) {
        let start = Instant::now();
        self.count += black_box(work());
        self.laps.push(start.elapsed().as_nanos() as u64);
    }

    /// Reads what `Display` wrote.
    pub fn parse(line: &str) -> Option<Self> {
        let mut numbers = line.split_whitespace();
        let count = numbers.next()?.parse().ok()?;
        Some(Self { count, laps: numbers.map(|lap| lap.parse().ok()).collect::<Option<_>>()? })
    }
}

impl fmt::Display for Round {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.count)?;
        self.laps.iter().try_for_each(|lap| write!(formatter, " {lap}"))
    }
}

/// Catches up with a scene that has just stepped, and returns the number of pairs or events.
pub trait Frame: FnMut(&Scene) -> usize + 'static {}
impl<F: FnMut(&Scene) -> usize + 'static> Frame for F {}

pub struct Contender {
    pub name: String,
    pub role: Role,
    pub play: Box<dyn FnMut() -> Round>,
}

impl Contender {
    /// One that times its own laps, so that it can leave work between them out.
    pub fn new(name: &str, play: impl FnMut() -> Round + 'static) -> Self {
        Self { name: name.to_owned(), role: Role::Peer, play: Box::new(play) }
    }

    /// One whose round is `laps` calls of `lap`, which returns its count.
    pub fn repeating(name: &str, laps: usize, mut lap: impl FnMut() -> usize + 'static) -> Self {
        Self::new(name, move || {
            let mut round = Round::default();
            (0..laps).for_each(|_| round.lap(&mut lap));
            round
        })
    }

    /// One that plays on its own copy of a scene. Stepping the scene is not timed; telling the
    /// contender about it is.
    pub fn following(name: &str, scene: &Scene, frames: usize, mut frame: impl Frame) -> Self {
        let mut scene = scene.clone();
        Self::new(name, move || {
            let mut round = Round::default();
            for _ in 0..frames {
                scene.step();
                round.lap(|| frame(&scene));
            }
            round
        })
    }

    pub fn into_reference(self) -> Self {
        Self { role: Role::Reference, ..self }
    }
}
