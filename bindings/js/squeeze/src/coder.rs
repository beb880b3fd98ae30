//! Arithmetic coding of yes-or-no answers.

/// Chances are whole numbers between 0 and this, both left out.
pub const CERTAIN: u32 = 1 << 16;

pub trait Coder {
    /// Writes `answer`, or ignores it and reads one. Either way it gives the true answer.
    fn code(&mut self, chance_of_yes: u32, answer: bool) -> bool;
}

/// The numbers that agree with the answers so far, less the leading bytes that they all share.
pub struct Interval {
    pub low: u32,
    high: u32,
}

impl Interval {
    pub const ALL: Self = Self { low: 0, high: u32::MAX };

    /// The last number that means yes.
    pub fn middle(&self, chance_of_yes: u32) -> u32 {
        let share = u64::from(self.high - self.low) * u64::from(chance_of_yes) / u64::from(CERTAIN);
        self.low + share as u32
    }

    pub fn narrow(&mut self, middle: u32, answer: bool) {
        self.high = if answer { middle } else { self.high };
        self.low = if answer { self.low } else { middle + 1 };
    }

    pub fn take_settled_byte(&mut self) -> Option<u8> {
        let byte = self.low >> 24;
        (byte == self.high >> 24).then(|| {
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
            byte as u8
        })
    }
}

pub struct Decoder<'a> {
    interval: Interval,
    number: u32,
    rest: core::slice::Iter<'a, u8>,
}

impl<'a> Decoder<'a> {
    pub fn new(packed: &'a [u8]) -> Self {
        let mut decoder = Self { interval: Interval::ALL, number: 0, rest: packed.iter() };
        (0..4).for_each(|_| decoder.read_byte());
        decoder
    }

    fn read_byte(&mut self) {
        let byte = self.rest.next().expect("the packed bytes are whole");
        self.number = self.number << 8 | u32::from(*byte);
    }
}

impl Coder for Decoder<'_> {
    fn code(&mut self, chance_of_yes: u32, _: bool) -> bool {
        let middle = self.interval.middle(chance_of_yes);
        let answer = self.number <= middle;
        self.interval.narrow(middle, answer);
        while self.interval.take_settled_byte().is_some() {
            self.read_byte();
        }
        answer
    }
}
